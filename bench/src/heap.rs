//! Counts of the heap, which a program of their own takes.
//!
//! Counting slows every allocation, which in the timed runs would count against the engine that allocates more.

use std::collections::BTreeMap;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::report::Finding;
use crate::wide::workload::FRAMES;

/// What `src/bin/heap.rs` prints.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Heap {
    /// The live bytes that each further element costs uitk, then Blitz.
    pub bytes_per_element: [f64; 2],
    /// How often each steady workload allocates in all its frames, once it is warm.
    pub allocations: BTreeMap<String, usize>,
}

impl Heap {
    /// Builds and runs that program.
    pub fn count() -> Result<Self> {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["run", "--quiet", "--release", "--bin", "heap"]).current_dir(env!("CARGO_MANIFEST_DIR"));
        let output = cargo.stderr(Stdio::inherit()).output().context("cannot run cargo")?;
        ensure!(output.status.success(), "the heap count failed");
        Ok(serde_json::from_slice(&output.stdout)?)
    }

    /// The allocations, against their target.
    pub fn findings(&self) -> impl Iterator<Item = Finding> {
        self.allocations.iter().map(|(name, &count)| Finding {
            work: format!("Allocations in {FRAMES} frames of {name}"),
            figure: count.to_string(),
            target: "none".into(),
            is_met: count == 0,
        })
    }
}
