//! The changes since the last import, and whether the editor has finished making them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use notify::event::ModifyKind;
use notify::{Event, EventKind};

use super::subscriptions::{Subscriptions, is_inotify};

/// The pause after which a save counts as done. The steps of one save are far closer together.
const QUIET: Duration = Duration::from_millis(8);

/// How long a file may stay empty, absent or open for writing before that is taken to be meant. Changes that
/// never pause are also imported this often.
pub(super) const PATIENCE: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Changes {
    pub paths: BTreeMap<PathBuf, Change>,
    /// Whether the system has dropped events, so that anything may have changed.
    pub has_gaps: bool,
    /// Whether anything was made, moved or removed.
    pub has_moves: bool,
    first_and_last: Option<(Instant, Instant)>,
}

pub(super) struct Change {
    at: Instant,
    /// Whether the last import looked at the path.
    is_known: bool,
    is_being_written: bool,
}

impl Change {
    fn is_unfinished(&self, path: &Path) -> bool {
        self.is_being_written
            || path.metadata().map_or(self.is_known, |file| file.is_file() && file.len() == 0)
    }
}

impl Changes {
    pub fn is_empty(&self) -> bool {
        self.first_and_last.is_none()
    }

    pub fn add(&mut self, event: notify::Result<Event>, subscriptions: &Subscriptions, outputs: &[PathBuf]) {
        let Some(Event { kind, paths, .. }) = event.ok().filter(|event| !event.need_rescan()) else {
            self.has_gaps = true;
            return self.restart_clock();
        };
        let is_write = matches!(kind, EventKind::Modify(ModifyKind::Data(_) | ModifyKind::Any));
        let is_attribute = matches!(kind, EventKind::Modify(ModifyKind::Metadata(_)));
        let comes_or_goes = !is_write && !is_attribute && !kind.is_access();
        for path in paths {
            let (is_known, earlier) = (subscriptions.is_known(&path), self.paths.get(&path));
            let matters = if is_known {
                // Windows reports a write to a folder for each change inside it.
                !(is_write && path.is_dir())
            } else {
                let is_output = outputs.iter().any(|output| path.starts_with(output));
                earlier.is_some() || comes_or_goes && !is_output && subscriptions.would_be_listed(&path)
            };
            if matters {
                let was_being_written = earlier.is_some_and(|earlier| earlier.is_being_written);
                // Only inotify says when a writer closes the file.
                let is_being_written = is_write && is_inotify() || is_attribute && was_being_written;
                self.paths.insert(path, Change { at: Instant::now(), is_known, is_being_written });
                self.has_moves |= comes_or_goes;
                self.restart_clock();
            }
        }
    }

    fn restart_clock(&mut self) {
        let now = Instant::now();
        self.first_and_last.get_or_insert((now, now)).1 = now;
    }

    /// When to look at the files, unless there are more changes by then.
    pub fn quiet_at(&self) -> Option<Instant> {
        self.first_and_last.map(|(first, last)| (last + QUIET).min(first + PATIENCE))
    }

    /// If a save seems to be under way, until when to wait for the rest of it.
    pub fn unfinished_until(&self) -> Option<Instant> {
        let mut recent = self.paths.iter().filter(|(_, change)| change.at.elapsed() < PATIENCE);
        recent.find(|(path, change)| change.is_unfinished(path)).map(|(_, change)| change.at + PATIENCE)
    }
}
