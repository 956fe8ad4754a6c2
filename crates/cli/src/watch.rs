//! Doing a command's work once, or with `--watch` after each change.

use std::path::Path;

use anyhow::Result;
use uitk_importer::{Import, Importer, Watcher};

use crate::{Outcome, WrongCall, console};

/// Has the work done again when one more file changes.
pub type AlsoWatch<'a> = &'a mut dyn FnMut(&Path);

/// Imports, prints the diagnostics and calls `work`. When watching, it returns only if the call is wrong from
/// the start: what a save brings about, another save can undo.
pub fn run(
    importer: Importer,
    is_watching: bool,
    outputs: &[&Path],
    further_files: &[&Path],
    mut work: impl FnMut(&Import, AlsoWatch) -> Result<Outcome>,
) -> Result<Outcome> {
    let mut work = |import: Import, also_watch: AlsoWatch| {
        console::diagnostics(&import.diagnostics);
        work(&import, also_watch)
    };
    if !is_watching {
        return work(console::import_with_progress(importer), &mut |_| {});
    }
    let mut watcher = Watcher::new(importer);
    outputs.iter().for_each(|output| watcher.ignore(output));
    further_files.iter().for_each(|file| watcher.also_watch(file));
    let first = console::with_progress(|progress| watcher.import(progress));
    let mut outcome = work(first, &mut |file| watcher.also_watch(file));
    if outcome.as_ref().is_err_and(|error| error.is::<WrongCall>()) {
        return outcome;
    }
    loop {
        outcome.err().iter().for_each(console::failure);
        console::note("waiting for changes");
        let import = watcher.wait();
        outcome = work(import, &mut |file| watcher.also_watch(file));
    }
}
