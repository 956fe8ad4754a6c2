//! Files that the preview reads besides the document's sources.

use std::collections::BTreeSet;
use std::io;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};

use uitk::Ui;
use uitk_importer::{Importer, Options, Watcher, WatcherThread};

#[derive(Default)]
pub struct Followed {
    files: BTreeSet<PathBuf>,
    watching: Option<(Receiver<()>, WatcherThread)>,
}

impl Followed {
    /// From now on, a change to one of these too wakes the panel's window.
    pub fn add(&mut self, files: impl IntoIterator<Item = PathBuf>, ui: &Ui) -> io::Result<()> {
        let count = self.files.len();
        self.files.extend(files);
        if self.files.len() > count {
            let mut watcher = Watcher::new(Importer::new(None::<PathBuf>, Options::default()));
            self.files.iter().for_each(|file| watcher.also_watch(file));
            watcher.import(|_| {});
            let ((sender, changes), wake) = (channel(), ui.waker());
            let thread = watcher.spawn(move |_| _ = sender.send(()).map(|()| wake()))?;
            self.watching = Some((changes, thread));
        }
        Ok(())
    }

    /// Whether any has changed since the last call.
    pub fn take_change(&self) -> bool {
        self.watching.as_ref().is_some_and(|(changes, _)| changes.try_iter().count() > 0)
    }
}
