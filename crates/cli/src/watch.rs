//! Doing a command's work once, or with `--watch` after each change.

use std::path::{Path, PathBuf};

use anyhow::Result;
use uitk_importer::{Import, Importer, Watcher};

use crate::{Outcome, WrongCall, console};

/// Imports, prints the diagnostics and calls `work`, which lists any files that it reads besides `further_files`.
/// When watching, it returns only for a wrong call.
pub fn run(
    importer: Importer,
    is_watching: bool,
    outputs: &[&Path],
    further_files: &[&Path],
    mut work: impl FnMut(&Import, &mut Vec<PathBuf>) -> Result<Outcome>,
) -> Result<Outcome> {
    let mut work = |import: Import, files_read: &mut Vec<PathBuf>| {
        console::diagnostics(&import.diagnostics);
        work(&import, files_read)
    };
    let mut files_read = Vec::new();
    if !is_watching {
        return work(console::import_with_progress(importer), &mut files_read);
    }
    let mut watcher = Watcher::new(importer);
    outputs.iter().for_each(|output| watcher.ignore(output));
    further_files.iter().for_each(|file| watcher.also_watch(file));
    let mut import = console::with_progress(|progress| watcher.import(progress));
    loop {
        match work(import, &mut files_read) {
            Err(error) if error.is::<WrongCall>() => return Err(error),
            Err(error) => console::error(format_args!("{error:#}")),
            Ok(_) => {}
        }
        files_read.drain(..).for_each(|file| watcher.also_watch(file));
        console::note("waiting for changes");
        import = watcher.wait();
    }
}
