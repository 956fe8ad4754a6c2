//! Checks and times uitk against Blitz, and prints a Markdown table. Arguments name the rows to run.

#[cfg(feature = "wgpu")]
mod submission;
mod table;
mod timing;

use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use uitk_bench::check;
use uitk_bench::engine::{Blitz, Engine, Uitk};
use uitk_bench::scenario::SCENARIOS;
use uitk_bench::scene::SCENES;

use crate::table::{Row, Subject};
use crate::timing::{best_of, time, time_frames};

const COLD: &str = "cold";
const HEAP: &str = "heap";
const COLD_TARGETS: [f64; 2] = [3.0, 4.0];
const HEAP_TARGET: f64 = 2.0;
/// A smaller ratio of times in the large scene fails the run.
const LEAST_RATIO: f64 = 2.0;

fn main() -> Result<()> {
    let names = chosen_names()?;
    let mut rows = Vec::new();
    for size in 0..SCENES.len() {
        time_scene(size, &names, &mut rows)?;
    }
    if names.contains(&HEAP) {
        rows.push(count_heap()?);
    }
    // Last, because a driver's threads must not run beside the frames.
    #[cfg(feature = "wgpu")]
    submission::add_to(&mut rows)?;
    table::print(&rows);

    let is_too_slow = |row: &&Row| row.subject == Subject::Time(SCENES[1]) && row.ratio() < LEAST_RATIO;
    let too_slow: Vec<_> = rows.iter().filter(is_too_slow).map(|row| row.name).collect();
    ensure!(too_slow.is_empty(), "under {LEAST_RATIO} times Blitz's speed: {}", too_slow.join("; "));
    Ok(())
}

fn chosen_names() -> Result<Vec<&'static str>> {
    let known: Vec<_> = SCENARIOS.iter().map(|scenario| scenario.name).chain([COLD, HEAP]).collect();
    let mut chosen = Vec::new();
    // Cargo adds `--bench`.
    for argument in std::env::args().skip(1).filter(|argument| argument != "--bench") {
        match known.iter().find(|name| **name == argument) {
            Some(name) => chosen.push(*name),
            None => bail!("there is no scenario `{argument}`; there are: {}", known.join(", ")),
        }
    }
    Ok(if chosen.is_empty() { known } else { chosen })
}

fn time_scene(size: usize, names: &[&str], rows: &mut Vec<Row>) -> Result<()> {
    let scene = SCENES[size];
    let (files, page) = (Uitk::prepare(scene), Blitz::prepare(scene));
    // While one of its documents lives, Blitz keeps its default sheet's index for the next.
    let first_of_blitz = Blitz::load(&page);
    check::first_frames(scene, &Uitk::load(&files), &first_of_blitz)?;
    check::first_frames(scene, &Uitk::load_from_source(&files), &first_of_blitz)?;

    let mut add_row = |name, uitk, blitz, target| {
        eprintln!("timed {name} at {} elements", scene.elements());
        rows.push(Row { name, subject: Subject::Time(scene), uitk, blitz, target, submission: None });
    };
    if names.contains(&COLD) {
        let [from_bundle, from_source, blitz] =
            best_of([&|| time(|| Uitk::load(&files)), &|| time(|| Uitk::load_from_source(&files)), &|| {
                time(|| Blitz::load(&page))
            }])?;
        add_row(COLD, from_bundle, blitz, Some(COLD_TARGETS[size]));
        add_row("cold, from source", from_source, blitz, None);
    }
    for scenario in SCENARIOS.iter().filter(|scenario| names.contains(&scenario.name)) {
        let changes = (scenario.changes)(scene);
        check::scenario::<Uitk, Blitz>(scenario, &changes, &files, &page)?;
        let ours = || time_frames::<Uitk>(&files, scenario, &changes);
        let theirs = || time_frames::<Blitz>(&page, scenario, &changes);
        let [uitk, blitz] = best_of([&ours, &theirs])?;
        add_row(scenario.name, uitk, blitz, Some(scenario.targets[size]));
    }
    Ok(())
}

fn count_heap() -> Result<Row> {
    let output = Command::new(env!("CARGO_BIN_EXE_heap")).output().context("cannot run the heap count")?;
    ensure!(output.status.success(), "the heap count failed: {}", String::from_utf8_lossy(&output.stderr));
    let printed = String::from_utf8(output.stdout)?;
    let (uitk, blitz) = printed.trim().split_once(' ').context("the heap count printed no figures")?;
    Ok(Row {
        name: HEAP,
        subject: Subject::BytesPerElement,
        uitk: uitk.parse()?,
        blitz: blitz.parse()?,
        target: Some(HEAP_TARGET),
        submission: None,
    })
}
