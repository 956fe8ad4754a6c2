//! uitk against Blitz, on the same scene in the same run.

mod check;
pub mod engine;
pub mod scenario;

use anyhow::Result;

use self::engine::{Blitz, Engine, Uitk};
use self::scenario::{Change, SCENARIOS, Scenario};
use crate::scene::SCENES;
use crate::timing::{best_of, time};

/// The scenario that has no document to begin with.
pub const COLD: &str = "cold";
const COLD_TARGETS: [f64; 2] = [3.0, 4.0];

/// How much care a run takes. Every scenario is timed whole either way.
#[derive(Clone, Copy)]
pub struct Effort {
    /// How often each engine runs each scenario.
    pub rounds: usize,
    /// In how many of a scenario's frames the engines are checked against each other.
    pub checked_frames: usize,
}

/// One scenario at one size.
pub struct Comparison {
    /// The scenario's name.
    pub scenario: &'static str,
    /// The scene's size.
    pub elements: usize,
    /// Seconds per frame.
    pub uitk: f64,
    /// Seconds per frame.
    pub blitz: f64,
    /// The ratio that uitk aims for.
    pub target: Option<f64>,
}

/// Checks and times the scenarios that `is_chosen`, at each size.
pub fn compare(effort: Effort, is_chosen: impl Fn(&str) -> bool) -> Result<Vec<Comparison>> {
    let mut rows = Vec::new();
    for (size, scene) in SCENES.into_iter().enumerate() {
        let (files, page) = (Uitk::prepare(scene), Blitz::prepare(scene));
        // While one of its documents lives, Blitz keeps its default sheet's index for the next.
        let first_of_blitz = Blitz::load(&page);
        check::first_frames(scene, &Uitk::load(&files), &first_of_blitz)?;
        check::first_frames(scene, &Uitk::load_from_source(&files), &first_of_blitz)?;

        let mut add_row = |scenario, uitk, blitz, target| {
            eprintln!("timed {scenario} at {} elements", scene.elements());
            rows.push(Comparison { scenario, elements: scene.elements(), uitk, blitz, target });
        };
        if is_chosen(COLD) {
            let from_bundle = &mut || time(|| Uitk::load(&files));
            let from_source = &mut || time(|| Uitk::load_from_source(&files));
            let [from_bundle, from_source, blitz] =
                best_of(effort.rounds, [from_bundle, from_source, &mut || time(|| Blitz::load(&page))])?;
            add_row(COLD, from_bundle, blitz, Some(COLD_TARGETS[size]));
            add_row("from source", from_source, blitz, None);
        }
        for scenario in SCENARIOS.iter().filter(|scenario| is_chosen(scenario.name)) {
            let changes = (scenario.changes)(scene);
            let checked = &changes[..effort.checked_frames.min(changes.len())];
            check::scenario::<Uitk, Blitz>(scenario, checked, &files, &page)?;
            let ours = &mut || time_frames::<Uitk>(&files, scenario, &changes);
            let theirs = &mut || time_frames::<Blitz>(&page, scenario, &changes);
            let [uitk, blitz] = best_of(effort.rounds, [ours, theirs])?;
            add_row(scenario.name, uitk, blitz, Some(scenario.targets[size]));
        }
    }
    Ok(rows)
}

/// The mean time of a scenario's frames, on a new document.
pub(crate) fn time_frames<E: Engine>(input: &E::Input, scenario: &Scenario, changes: &[Change]) -> f64 {
    let (mut engine, subject) = E::start(input, scenario);
    // Reading the clock takes longer than the shortest frames do, so it is read once for all of them.
    time(|| changes.iter().for_each(|change| engine.frame(subject, change))) / changes.len() as f64
}
