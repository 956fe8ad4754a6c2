//! Importing again whenever a source changes.
//!
//! ```text
//! import ─ each path, before it is read ─► subscriptions ─► events ─► changes ─ quiet ─► import
//! ```

mod changes;
mod subscriptions;

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use uitk_asset::{Assets, Bundle};

use crate::diagnostic::{Code, Finding, Severity};
use crate::files::{Look, canonical, normalize};
use crate::{Import, Importer, Progress};
use changes::{Changes, PATIENCE};
use subscriptions::Subscriptions;

enum Message {
    Event(notify::Result<notify::Event>),
    Stop,
}

/// An [`Importer`] that knows when to run again.
///
/// It watches all that an import looked at or looked for, and waits until an editor has finished saving.
///
/// ```no_run
/// use uitk_importer::{Importer, Options, Watcher};
///
/// let mut watcher = Watcher::new(Importer::new(["ui"], Options::default()));
/// let mut import = watcher.import(|_| {});
/// loop {
///     println!("{} documents", import.bundle.documents.len());
///     import = watcher.wait();
/// }
/// ```
pub struct Watcher {
    importer: Importer,
    /// Shared with the importer's observer, on the same thread.
    subscriptions: Arc<Mutex<Subscriptions>>,
    sender: Sender<Message>,
    receiver: Receiver<Message>,
    changes: Changes,
    outputs: Vec<PathBuf>,
    further_files: BTreeSet<PathBuf>,
    last: Option<Import>,
}

/// The thread of [`Watcher::spawn`], which ends when this is dropped.
pub struct WatcherThread(Sender<Message>);

impl Drop for WatcherThread {
    fn drop(&mut self) {
        self.0.send(Message::Stop).ok();
    }
}

fn lock(subscriptions: &Mutex<Subscriptions>) -> MutexGuard<'_, Subscriptions> {
    subscriptions.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Watcher {
    /// Prepares to watch. Watching starts with the first [`import`](Self::import).
    pub fn new(mut importer: Importer) -> Self {
        let subscriptions = Arc::<Mutex<Subscriptions>>::default();
        let shared = subscriptions.clone();
        importer.files().observer.replace(Some(Box::new(move |path, look| lock(&shared).add(path, look))));
        importer.start_afresh();
        let (sender, receiver) = channel();
        let (outputs, further_files) = Default::default();
        Self {
            importer,
            subscriptions,
            sender,
            receiver,
            changes: Changes::default(),
            outputs,
            further_files,
            last: None,
        }
    }

    /// Names a file or folder that the caller writes, so that writing it is not taken for a new source.
    pub fn ignore(&mut self, output: impl AsRef<Path>) {
        let output = self.absolute(output.as_ref());
        let real = |known: &Path| Some(canonical(known).ok()?.join(output.strip_prefix(known).ok()?));
        self.outputs.extend(output.ancestors().find_map(real));
    }

    /// Makes a change to some other file end the [`wait`](Self::wait) too. Call it before reading that file.
    pub fn also_watch(&mut self, file: impl AsRef<Path>) {
        let file = self.absolute(file.as_ref());
        lock(&self.subscriptions).add(&file, Look::At);
        self.further_files.insert(file);
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        self.importer.files().working_folder.join(path)
    }

    /// Imports now, and calls `progress` before each file. If the system cannot watch the files, a warning
    /// among the diagnostics says why.
    pub fn import(&mut self, progress: impl FnMut(Progress)) -> Import {
        let import = self.run(progress);
        self.last.insert(import).clone()
    }

    /// Blocks until the files give other assets or diagnostics than last time.
    ///
    /// The assets that are as they were are the same `Arc`s.
    pub fn wait(&mut self) -> Import {
        self.next().expect("only a `WatcherThread` stops a watcher")
    }

    /// Waits again and again on a thread of its own, and calls `on_import` there.
    ///
    /// # Errors
    /// If the system refuses a thread.
    pub fn spawn(mut self, on_import: impl FnMut(Import) + Send + 'static) -> io::Result<WatcherThread> {
        let thread = WatcherThread(self.sender.clone());
        let watch = move || std::iter::from_fn(|| self.next()).for_each(on_import);
        std::thread::Builder::new().name("uitk watcher".into()).spawn(watch)?;
        Ok(thread)
    }

    fn run(&mut self, progress: impl FnMut(Progress)) -> Import {
        // Folders may have been replaced, and a watch follows the old one.
        if self.importer.is_fresh() {
            let mut subscriptions = lock(&self.subscriptions);
            *subscriptions = Subscriptions::new(self.sender.clone());
            self.further_files.iter().for_each(|file| subscriptions.add(file, Look::At));
        }
        let mut import = self.importer.run_with_progress(progress);
        lock(&self.subscriptions).flush();
        self.receive_until(Some(Instant::now()));
        // One part of the import may have found a file that another missed, and its arrival would pass for an edit.
        if self.changes.has_moves {
            self.importer.start_afresh();
        }
        if let Some(failure) = &lock(&self.subscriptions).failure {
            let message = format!("changes to the files may go unnoticed: {failure}");
            let finding = Finding::new(Code::LimitExceeded, message).severity(Severity::Warning);
            import.diagnostics.push(self.importer.files().whole(Path::new(".")).place(finding));
        }
        import
    }

    fn next(&mut self) -> Option<Import> {
        if self.last.is_none() {
            return Some(self.import(|_| {}));
        }
        let (mut held_since, mut has_further_change) = (None, false);
        loop {
            self.wait_for_quiet()?;
            has_further_change |= self.invalidate();
            let mut import = self.run(|_| {});

            // A save that began during the import may have been read half-way.
            let is_overdue = held_since.get_or_insert_with(Instant::now).elapsed() > PATIENCE;
            if !self.changes.is_empty() && (!is_overdue || self.changes.unfinished_until().is_some()) {
                continue;
            }
            held_since = None;
            let last = self.last.as_ref()?;
            import.bundle = sharing_assets(&import.bundle, &last.bundle);
            let is_new = !std::ptr::eq::<Assets>(&*import.bundle, &*last.bundle)
                || import.diagnostics != last.diagnostics;
            if is_new || has_further_change {
                return Some(self.last.insert(import).clone());
            }
        }
    }

    fn wait_for_quiet(&mut self) -> Option<()> {
        loop {
            let quiet_at = self.changes.quiet_at();
            let until = match quiet_at {
                Some(quiet_at) if quiet_at <= Instant::now() => match self.changes.unfinished_until() {
                    None => return Some(()),
                    until => until,
                },
                _ => quiet_at,
            };
            self.receive_until(until)?;
        }
    }

    /// Waits for an event, and notes it with all those behind it. `None` is for a stop.
    fn receive_until(&mut self, until: Option<Instant>) -> Option<()> {
        let first = match until {
            Some(until) => self.receiver.recv_timeout(until.saturating_duration_since(Instant::now())).ok(),
            None => self.receiver.recv().ok(),
        };
        for message in first.into_iter().chain(self.receiver.try_iter()) {
            let Message::Event(event) = message else {
                // It holds for every later wait too.
                self.sender.send(Message::Stop).ok();
                return None;
            };
            self.changes.add(event, &lock(&self.subscriptions), &self.outputs);
        }
        Some(())
    }

    /// Tells the importer of the changes, and returns whether one bears on a further file.
    fn invalidate(&mut self) -> bool {
        let Changes { paths, has_gaps, .. } = std::mem::take(&mut self.changes);
        let all_are_understood = paths.keys().all(|path| self.importer.invalidate(path));
        if has_gaps || !all_are_understood {
            self.importer.start_afresh();
        }
        let has_changed = |file: &PathBuf| {
            let forms = [canonical(file).ok(), Some(normalize(file))];
            has_gaps
                || forms.iter().flatten().any(|file| file.ancestors().any(|path| paths.contains_key(path)))
        };
        self.further_files.iter().any(has_changed)
    }
}

/// `new` with the `Arc`s of `old` wherever they hold the same, and `old` itself if all do.
fn sharing_assets(new: &Bundle, old: &Bundle) -> Bundle {
    fn share<T: PartialEq + Clone>(
        new: &mut BTreeMap<String, T>,
        old: &BTreeMap<String, T>,
        is_identical: fn(&T, &T) -> bool,
    ) -> bool {
        let mut shared = 0;
        for (name, asset) in &mut *new {
            if let Some(old) = old.get(name).filter(|old| is_identical(old, asset) || *old == asset) {
                asset.clone_from(old);
                shared += 1;
            }
        }
        shared == new.len() && shared == old.len()
    }
    let mut assets = Assets::clone(new);
    let is_same = share(&mut assets.documents, &old.documents, Arc::ptr_eq)
        & share(&mut assets.sheets, &old.sheets, Arc::ptr_eq)
        & share(&mut assets.images, &old.images, Arc::ptr_eq)
        & share(&mut assets.fonts, &old.fonts, Arc::ptr_eq)
        & share(&mut assets.panels, &old.panels, Arc::ptr_eq)
        & share(&mut assets.setups, &old.setups, Arc::ptr_eq)
        & share(&mut assets.files, &old.files, |a, b| std::ptr::eq::<[u8]>(&**a, &**b));
    if is_same { old.clone() } else { Bundle::new(assets).expect("the assets are equal to a bundle's") }
}
