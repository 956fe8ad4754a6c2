//! uitk alone, on other inputs and at other sizes: the corners where it could be slow.

mod commands;
mod frames;
mod reload;
pub mod screen;
mod submission;
pub mod workload;

use anyhow::Result;

use crate::report::Finding;

/// Blitz's cold load of 10,000 elements, in seconds, on the machine that the limits are stated for.
const REFERENCE_COLD_LOAD: f64 = 0.120;

type Measure = fn(Conditions) -> Result<Vec<Finding>>;

/// Each group of findings, by its name on the command line.
///
/// Those that start threads come last, since none may run beside the frames that are timed.
pub const GROUPS: [(&str, Measure); 7] = [
    ("small-changes", frames::small_changes),
    ("large", frames::large_scene),
    ("nesting", frames::nesting),
    ("busy", frames::busy_screens),
    ("reload", reload::measure),
    ("commands", commands::measure),
    ("submission", submission::measure),
];

/// What the groups share.
#[derive(Clone, Copy)]
pub struct Conditions {
    rounds: usize,
    slowness: f64,
}

impl Conditions {
    /// From the number of rounds, and the seconds that Blitz's cold load of 10,000 elements took in this run.
    pub fn new(rounds: usize, cold_load_of_blitz: f64) -> Self {
        Self { rounds, slowness: cold_load_of_blitz / REFERENCE_COLD_LOAD }
    }

    /// A limit in milliseconds, as seconds on this machine.
    fn limit(self, milliseconds: f64) -> f64 {
        milliseconds / 1e3 * self.slowness
    }
}
