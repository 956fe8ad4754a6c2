//! The results, as Markdown.

use uitk_bench::scene::Scene;

/// What a row's figures are.
#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    /// Seconds per frame.
    Time(Scene),
    BytesPerElement,
}

pub struct Row {
    pub name: &'static str,
    pub subject: Subject,
    pub uitk: f64,
    pub blitz: f64,
    /// The ratio that uitk aims for.
    pub target: Option<f64>,
    /// Seconds per frame that handing uitk's render data to wgpu takes.
    pub submission: Option<f64>,
}

impl Row {
    pub fn ratio(&self) -> f64 {
        self.blitz / self.uitk
    }

    fn cells(&self) -> [String; 7] {
        let (elements, figure): (_, fn(f64) -> String) = match self.subject {
            Subject::Time(scene) => (scene.elements().to_string(), duration),
            Subject::BytesPerElement => ("each".into(), |bytes| format!("{bytes:.0} B")),
        };
        let verdict = |target| if self.ratio() >= target { "met" } else { "missed" };
        [
            self.name.into(),
            elements,
            figure(self.uitk),
            figure(self.blitz),
            format!("{}x", three_digits(self.ratio())),
            self.target.map(|target| format!("{target}x, {}", verdict(target))).unwrap_or_default(),
            self.submission.map(duration).unwrap_or_default(),
        ]
    }
}

pub fn print(rows: &[Row]) {
    let headings = ["Scenario", "Elements", "uitk", "Blitz", "Ratio", "Target", "wgpu submission"];
    let columns = headings.len() - usize::from(rows.iter().all(|row| row.submission.is_none()));
    println!("| {} |", headings[..columns].join(" | "));
    println!("| --- |{}", " --: |".repeat(columns - 1));
    for row in rows {
        println!("| {} |", row.cells()[..columns].join(" | "));
    }
}

fn duration(seconds: f64) -> String {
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
