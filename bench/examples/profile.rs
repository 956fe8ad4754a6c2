//! Repeats uitk's side of one scenario in the large scene for a few seconds, for a profiler to watch.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use uitk_bench::engine::{Engine, Uitk};
use uitk_bench::scenario::SCENARIOS;
use uitk_bench::scene::SCENES;

fn repeat(mut work: impl FnMut()) {
    let (start, mut runs) = (Instant::now(), 0);
    while start.elapsed() < Duration::from_secs(3) {
        work();
        runs += 1;
    }
    println!("{runs} runs");
}

fn main() -> Result<()> {
    let name = std::env::args().nth(1).context("name a scenario, `cold` or `source`")?;
    let [.., scene] = SCENES;
    let files = Uitk::prepare(scene);
    match name.as_str() {
        "cold" => repeat(|| drop(Uitk::load(&files))),
        "source" => repeat(|| drop(Uitk::load_from_source(&files))),
        _ => {
            let scenario = SCENARIOS.iter().find(|scenario| scenario.name == name);
            let scenario = scenario.with_context(|| format!("there is no scenario `{name}`"))?;
            // One document serves every run, or loading would drown the frames.
            let (mut uitk, subject) = Uitk::start(&files, scenario);
            let changes = (scenario.changes)(scene);
            repeat(|| changes.iter().for_each(|change| uitk.frame(subject, change)));
        }
    }
    Ok(())
}
