//! The results, as Markdown or JSON.

use serde_json::json;

use crate::heap::Heap;
use crate::peer::Comparison;

/// How many times less memory than Blitz uitk aims to use.
const HEAP_TARGET: f64 = 2.0;

/// A measurement of uitk alone.
#[derive(serde::Serialize)]
pub struct Finding {
    /// What was done.
    pub work: String,
    /// What it took.
    pub figure: String,
    /// What it may take.
    pub target: String,
    /// Whether the figure is within that.
    pub is_met: bool,
}

impl Finding {
    /// A time that has to stay under a limit, both in seconds.
    pub fn time(work: impl Into<String>, seconds: f64, limit: f64) -> Self {
        let target = format!("under {}", duration(limit));
        Self { work: work.into(), figure: duration(seconds), target, is_met: seconds < limit }
    }

    /// A time at a small size and at a large one, which may be at most `factor` times as long.
    pub fn growth(work: impl Into<String>, [small, large]: [f64; 2], factor: f64) -> Self {
        Self {
            work: work.into(),
            figure: format!("{}, then {} ({:.1}x)", duration(small), duration(large), large / small),
            target: format!("at most {factor}x"),
            is_met: large <= small * factor,
        }
    }
}

/// All that a run measured.
pub struct Report {
    /// The times against Blitz.
    pub comparisons: Vec<Comparison>,
    /// The memory against Blitz.
    pub heap: Option<Heap>,
    /// The other targets.
    pub findings: Vec<Finding>,
}

impl Report {
    /// Prints a table against Blitz, and one of the other targets.
    pub fn print_tables(&self) {
        println!(
            "| Scenario | Elements | uitk | Blitz | Ratio | Target |\n| --- | --: | --: | --: | --: | --: |"
        );
        for row in &self.comparisons {
            print_ratio(row.scenario, &row.elements.to_string(), [row.uitk, row.blitz], duration, row.target);
        }
        if let Some(heap) = &self.heap {
            print_ratio(
                "heap",
                "each",
                heap.bytes_per_element,
                |bytes| format!("{bytes:.0} B"),
                Some(HEAP_TARGET),
            );
        }
        if !self.findings.is_empty() {
            println!("\n| Work | Figure | Target |\n| --- | --: | --: |");
        }
        for Finding { work, figure, target, is_met } in &self.findings {
            println!("| {work} | {figure} | {target}, {} |", verdict(*is_met));
        }
    }

    /// Prints the same as one line of JSON.
    pub fn print_json(&self) {
        let result = |row: &Comparison| {
            let (uitk, blitz) = (row.uitk * 1e3, row.blitz * 1e3);
            json!({"scenario": row.scenario, "elements": row.elements, "uitk_ms": uitk, "blitz_ms": blitz})
        };
        let mut report = json!({"results": self.comparisons.iter().map(result).collect::<Vec<_>>()});
        if let Some(Heap { bytes_per_element: [uitk, blitz], .. }) = &self.heap {
            report["bytes_per_element"] = json!({"uitk": uitk, "blitz": blitz});
        }
        if !self.findings.is_empty() {
            report["findings"] = json!(self.findings);
        }
        println!("{report}");
    }
}

fn print_ratio(
    name: &str,
    elements: &str,
    [uitk, blitz]: [f64; 2],
    figure: fn(f64) -> String,
    target: Option<f64>,
) {
    let ratio = blitz / uitk;
    let target = target.map(|target| format!("{target}x, {}", verdict(ratio >= target))).unwrap_or_default();
    println!(
        "| {name} | {elements} | {} | {} | {}x | {target} |",
        figure(uitk),
        figure(blitz),
        three_digits(ratio)
    );
}

fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "missed" }
}

/// Seconds, in the unit that suits them.
pub(crate) fn duration(seconds: f64) -> String {
    let (factor, unit) = match seconds {
        ..1e-6 => (1e9, "ns"),
        ..1e-3 => (1e6, "µs"),
        _ => (1e3, "ms"),
    };
    format!("{} {unit}", three_digits(seconds * factor))
}

fn three_digits(value: f64) -> String {
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$}")
}
