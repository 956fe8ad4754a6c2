//! Reads the bytes of pictures and fonts, and flattens Photoshop files, on every core.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use uitk_asset::{FontSource, Image};

use super::Run;
use crate::files::Files;
use crate::media;
use crate::workspace::{Content, Unit};

impl Run<'_> {
    pub(super) fn read_bodies(&mut self) {
        if self.workspace.options.check_only {
            return;
        }
        let units: Vec<_> = self.units.values().filter(|unit| has_body(unit)).cloned().collect();
        let unread: Vec<_> = units.iter().filter(|unit| unit.body.get().is_none()).collect();
        read_in_parallel(&self.workspace.files, &unread);
        for unit in &units {
            self.report(unit, unit.body.get().and_then(|body| body.as_ref().err().cloned()));
        }
    }
}

fn has_body(unit: &Unit) -> bool {
    match &unit.content {
        Content::Images(images) => matches!(*images.main, Image::Texture(_)),
        Content::Font(font) => matches!(&font.source, FontSource::File { file, .. } if *file == unit.name),
        _ => false,
    }
}

/// The threads last only this long, so that a game that hot-reloads is left with no pool.
fn read_in_parallel(files: &Files, units: &[&Arc<Unit>]) {
    let next = AtomicUsize::new(0);
    let read_the_rest = &|files: &Files| {
        while let Some(unit) = units.get(next.fetch_add(1, Ordering::Relaxed)) {
            unit.body.get_or_init(|| media::read_body(files, &unit.file.path));
        }
    };
    let cores = thread::available_parallelism().map_or(1, usize::from);
    thread::scope(|scope| {
        for _ in 1..cores.min(units.len()) {
            // Each of these files is on record already, since its header has been read.
            let files = files.off_the_record();
            // What a thread that cannot start would have read is left for the others.
            thread::Builder::new().spawn_scoped(scope, move || read_the_rest(&files)).ok();
        }
        read_the_rest(files);
    });
}
