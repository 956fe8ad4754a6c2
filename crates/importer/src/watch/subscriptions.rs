//! Which folders are watched, and which of their entries an import depends on.
//!
//! Only the folders that an import looks at are watched, each by itself. That leaves out `.git`, `target` and
//! `Library` with no list of names, and takes in packages and the targets of links wherever they are.

use std::path::{Component, Path, PathBuf};
use std::sync::mpsc::Sender;

use notify::{Config, ErrorKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher, WatcherKind};
use rustc_hash::FxHashSet;

use super::Message;
use crate::files::{FileKind, Look};
use crate::project::is_hidden;

/// How many links a path may lead through, as on Linux.
const MAX_LINKS: usize = 40;

/// All paths in it are real, but for their last part.
#[derive(Default)]
pub(super) struct Subscriptions {
    watcher: Option<RecommendedWatcher>,
    watched: FxHashSet<PathBuf>,
    /// What was looked at, found or not, with the folders and links on the way.
    known: FxHashSet<PathBuf>,
    links: FxHashSet<PathBuf>,
    listed: FxHashSet<PathBuf>,
    /// Why some changes will be missed.
    pub failure: Option<notify::Error>,
}

pub(super) fn is_inotify() -> bool {
    RecommendedWatcher::kind() == WatcherKind::Inotify
}

impl Subscriptions {
    pub fn new(sender: Sender<Message>) -> Self {
        // Without the events for opening and reading, an import does not cause the next.
        let config = Config::default().with_event_kinds(EventKindMask::CORE | EventKindMask::ACCESS_CLOSE);
        match RecommendedWatcher::new(move |event| _ = sender.send(Message::Event(event)), config) {
            Ok(watcher) => Self { watcher: Some(watcher), ..Self::default() },
            Err(error) => Self { failure: Some(error), ..Self::default() },
        }
    }

    pub fn add(&mut self, path: &Path, look: Look) {
        // Unity's copies of packages never change, and hold thousands of folders.
        if path.ancestors().any(|folder| folder.ends_with("Library/PackageCache")) {
            return;
        }
        let real = self.follow(path, &mut { MAX_LINKS });
        if look == Look::Into {
            self.watch(&real);
            self.listed.insert(real);
        }
    }

    /// Watches each step on the way to `path`, any of which may be replaced, and returns where it leads.
    fn follow(&mut self, path: &Path, links_left: &mut usize) -> PathBuf {
        if self.known.contains(path) && !self.links.contains(path) {
            return path.to_owned();
        }
        let (Some(folder), Some(last)) = (path.parent(), path.components().next_back()) else {
            return path.to_owned();
        };
        let folder = self.follow(folder, links_left);
        if last == Component::ParentDir {
            return folder.parent().unwrap_or(&folder).to_owned();
        }
        self.watch(&folder);
        let entry = folder.join(last);
        self.known.insert(entry.clone());
        match entry.read_link() {
            Ok(target) if *links_left > 0 => {
                *links_left -= 1;
                self.links.insert(entry);
                self.follow(&folder.join(target), links_left)
            }
            _ => entry,
        }
    }

    fn watch(&mut self, folder: &Path) {
        let Some(watcher) = &mut self.watcher else { return };
        // macOS watches all that is below a folder, whatever it is asked.
        let is_too_wide =
            || !is_inotify() && std::env::home_dir().is_some_and(|home| home.starts_with(folder));
        if !self.watched.insert(folder.to_owned()) || is_too_wide() {
            return;
        }
        // A folder that is absent or closed to us is covered by the watch on the one above.
        if let Err(error) = watcher.watch(folder, RecursiveMode::NonRecursive)
            && matches!(error.kind, ErrorKind::MaxFilesWatch)
        {
            self.failure = Some(error);
        }
    }

    /// Returns once the events that have happened so far have been sent.
    pub fn flush(&mut self) {
        // Before it adds a watch, notify empties inotify's queue.
        if let Some(watcher) = self.watcher.as_mut().filter(|_| is_inotify()) {
            watcher.watch(Path::new("/"), RecursiveMode::NonRecursive).ok();
        }
    }

    pub fn is_known(&self, path: &Path) -> bool {
        self.known.contains(path)
    }

    /// Whether a walk that was taken would go differently with, or without, this entry.
    pub fn would_be_listed(&self, path: &Path) -> bool {
        path.parent().is_some_and(|folder| self.listed.contains(folder))
            && !path.file_name().is_some_and(is_hidden)
            && (FileKind::of(path).is_some() || path.is_dir())
    }
}
