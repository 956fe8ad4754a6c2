//! Repeats one scenario or workload for a few seconds, for a profiler to watch, and prints the time of a frame.

use std::time::Duration;

use anyhow::{Result, bail};
use clap::Parser;
use cpu_time::ThreadTime;
use uitk_bench::peer::engine::{Engine, Uitk};
use uitk_bench::peer::scenario::SCENARIOS;
use uitk_bench::scene::{CARD_PARTS, Scene};
use uitk_bench::wide::screen::{Screen, Shape};
use uitk_bench::wide::workload::{BUSY, FRAMES, Running, SMALL_CHANGES};

#[derive(Parser)]
struct Arguments {
    /// `cold`, `source`, a scenario or a workload
    name: String,
    #[arg(default_value_t = 10_000)]
    elements: usize,
    /// The screen of a small change
    #[arg(value_enum, default_value_t = Shape::Cards)]
    shape: Shape,
}

fn repeat(frames_per_run: usize, mut work: impl FnMut()) {
    let (start, mut frames) = (ThreadTime::now(), 0);
    while start.elapsed() < Duration::from_secs(2) {
        work();
        frames += frames_per_run as u32;
    }
    println!("{:?} a frame", start.elapsed() / frames);
}

fn main() -> Result<()> {
    let Arguments { name, elements, shape } = Arguments::parse();
    let repeat_rounds = |mut running: Running| repeat(FRAMES, || _ = running.round());
    let scene = Scene { cards: elements / CARD_PARTS.len() };
    if let Some(workload) = SMALL_CHANGES.iter().find(|workload| workload.name == name) {
        repeat_rounds(workload.start(Screen::new(shape, elements).show()));
    } else if let Some(busy) = BUSY.iter().find(|busy| busy.workload.name == name) {
        repeat_rounds(busy.workload.start((busy.screen)().show()));
    } else if let Some(scenario) = SCENARIOS.iter().find(|scenario| scenario.name == name) {
        // One document serves every run, or loading would drown the frames.
        let (mut uitk, subject) = Uitk::start(&Uitk::prepare(scene), scenario);
        let changes = (scenario.changes)(scene);
        repeat(changes.len(), || changes.iter().for_each(|change| uitk.frame(subject, change)));
    } else {
        let files = Uitk::prepare(scene);
        match name.as_str() {
            "cold" => repeat(1, || drop(Uitk::load(&files))),
            "source" => repeat(1, || drop(Uitk::load_from_source(&files))),
            _ => bail!("there is no scenario or workload `{name}`"),
        }
    }
    Ok(())
}
