//! Checks and times uitk, and prints the results.

use anyhow::{Result, ensure};
use clap::builder::PossibleValuesParser;
use clap::{Parser, ValueEnum};
use uitk_bench::heap::Heap;
use uitk_bench::peer::scenario::SCENARIOS;
use uitk_bench::peer::{self, COLD, Comparison, Effort};
use uitk_bench::report::Report;
use uitk_bench::scene::SCENES;
use uitk_bench::wide::{self, Conditions};

const HEAP: &str = "heap";
/// A smaller ratio of times in the large scene fails the run.
const LEAST_RATIO: f64 = 2.0;

/// Times uitk against Blitz, and against its other targets.
#[derive(Parser)]
struct Arguments {
    /// The rows to run; all if none is named
    #[arg(value_parser = row_names())]
    rows: Vec<String>,
    /// Only the comparison with Blitz, in fewer rounds
    #[arg(long)]
    quick: bool,
    #[arg(long, value_enum, default_value_t = Format::Table)]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Table,
    Json,
}

fn row_names() -> PossibleValuesParser {
    let scenarios = SCENARIOS.iter().map(|scenario| scenario.name);
    PossibleValuesParser::new(
        [COLD, HEAP].into_iter().chain(scenarios).chain(wide::GROUPS.map(|(name, _)| name)),
    )
}

fn main() -> Result<()> {
    let Arguments { rows, quick, format } = Arguments::parse();
    let is_named = |name: &str| rows.iter().any(|row| row == name);
    let is_chosen = |name: &str| rows.is_empty() || is_named(name);
    let groups: Vec<_> =
        wide::GROUPS.iter().filter(|(name, _)| is_named(name) || is_chosen(name) && !quick).collect();
    let effort = if quick {
        Effort { rounds: 3, checked_frames: 4 }
    } else {
        Effort { rounds: 7, checked_frames: usize::MAX }
    };

    // Blitz's cold load is the yardstick of the other targets.
    let comparisons = peer::compare(effort, |name| is_chosen(name) || name == COLD && !groups.is_empty())?;
    let heap = is_chosen(HEAP).then(Heap::count).transpose()?;
    let findings = heap.iter().filter(|_| !quick).flat_map(Heap::findings).collect();
    let mut report = Report { comparisons, heap, findings };
    let is_large = |row: &&Comparison| row.elements == SCENES[1].elements();
    if let Some(cold) = report.comparisons.iter().filter(is_large).find(|row| row.scenario == COLD) {
        let conditions = Conditions::new(effort.rounds, cold.blitz);
        for (name, measure) in groups {
            report.findings.extend(measure(conditions)?);
            eprintln!("timed {name}");
        }
    }
    match format {
        Format::Table => report.print_tables(),
        Format::Json => report.print_json(),
    }

    let too_slow =
        report.comparisons.iter().filter(is_large).filter(|row| row.blitz / row.uitk < LEAST_RATIO);
    let too_slow: Vec<_> = too_slow.map(|row| row.scenario).collect();
    ensure!(too_slow.is_empty(), "under {LEAST_RATIO} times Blitz's speed: {}", too_slow.join("; "));
    Ok(())
}
