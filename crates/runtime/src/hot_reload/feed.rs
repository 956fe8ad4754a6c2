//! The latest import of some sources, as the watcher's thread hands it to panels.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use uitk_asset::Bundle;
use uitk_importer::{Diagnostic, Import, Importer, Options, Severity, Watcher, WatcherThread};

/// What a panel is woken with. The host may set it after the panel has begun to follow.
pub(super) type Waker = Mutex<Option<Box<dyn Fn() + Send>>>;

/// No holder of these locks leaves its data half-changed.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn wake(waker: &Waker) {
    lock(waker).iter().for_each(|wake| wake());
}

pub(super) enum Origin {
    Nothing,
    Folder(&'static str, Mutex<Weak<Feed>>),
    Running(Arc<Feed>),
}

impl Origin {
    pub const fn folder(path: Option<&'static str>) -> Self {
        match path {
            Some(path) => Self::Folder(path, Mutex::new(Weak::new())),
            None => Self::Nothing,
        }
    }

    pub fn feed(&self) -> Option<Arc<Feed>> {
        match self {
            Self::Nothing => None,
            Self::Running(feed) => Some(feed.clone()),
            Self::Folder(path, running) => {
                let mut running = lock(running);
                let feed = running.upgrade().or_else(|| {
                    // A debug build on another machine is no broken save.
                    if !std::path::Path::new(path).exists() {
                        tracing::warn!("hot reload is off, because there is no {path}");
                        return None;
                    }
                    Some(Feed::start(Importer::new([path], Options::default()), print_diagnostics))
                })?;
                *running = Arc::downgrade(&feed);
                Some(feed)
            }
        }
    }
}

#[derive(Default)]
pub(super) struct Feed {
    /// How many imports there have been, for a frame to read without the lock.
    version: AtomicU64,
    latest: Mutex<Latest>,
    wakers: Mutex<Vec<Weak<Waker>>>,
    thread: Mutex<Option<WatcherThread>>,
}

#[derive(Clone, Default)]
pub(super) struct Latest {
    /// From the last import that had no error.
    pub good_bundle: Option<Bundle>,
    pub diagnostics: Arc<[Diagnostic]>,
}

impl Feed {
    pub fn start(importer: Importer, mut on_import: impl FnMut(&Import) + Send + 'static) -> Arc<Self> {
        let feed = Arc::<Self>::default();
        let weak = Arc::downgrade(&feed);
        let mut publish = move |import: Import| {
            on_import(&import);
            if let Some(feed) = weak.upgrade() {
                feed.publish(import);
            }
        };
        let mut watcher = Watcher::new(importer);
        publish(watcher.import(|_| {}));
        let thread =
            watcher.spawn(publish).inspect_err(|error| tracing::error!("hot reload is off: {error}"));
        *lock(&feed.thread) = thread.ok();
        feed
    }

    pub fn version(&self) -> u64 {
        self.version.load(Ordering::Acquire)
    }

    pub fn latest(&self) -> Latest {
        lock(&self.latest).clone()
    }

    pub fn add_waker(&self, waker: &Arc<Waker>) {
        let mut wakers = lock(&self.wakers);
        wakers.retain(|other| other.strong_count() > 0 && other.as_ptr() != Arc::as_ptr(waker));
        wakers.push(Arc::downgrade(waker));
    }

    fn publish(&self, import: Import) {
        let earlier = self.latest();
        log(&import.diagnostics, &earlier.diagnostics);
        let good_bundle = if import.has_errors() { earlier.good_bundle } else { Some(import.bundle) };
        *lock(&self.latest) = Latest { good_bundle, diagnostics: import.diagnostics.into() };
        self.version.fetch_add(1, Ordering::Release);

        let wakers: Vec<_> = lock(&self.wakers).iter().filter_map(Weak::upgrade).collect();
        wakers.iter().for_each(|waker| wake(waker));
    }
}

/// For sources whose imports the game has no callback for.
fn print_diagnostics(import: &Import) {
    if !import.diagnostics.is_empty() {
        crate::terminal::print_if_unheard(
            uitk_importer::render_diagnostics(&import.diagnostics, false).trim_end(),
        );
    }
}

/// Every error, since each keeps a save from showing, and the other diagnostics when they are new.
fn log(diagnostics: &[Diagnostic], earlier: &[Diagnostic]) {
    let earlier: rustc_hash::FxHashSet<_> =
        earlier.iter().map(|known| (&known.file, &known.message)).collect();
    for diagnostic in diagnostics {
        let text = || uitk_importer::render_diagnostics(std::slice::from_ref(diagnostic), false);
        match diagnostic.severity {
            Severity::Error => tracing::error!("{}", text().trim_end()),
            _ if earlier.contains(&(&diagnostic.file, &diagnostic.message)) => {}
            Severity::Warning => tracing::warn!("{}", text().trim_end()),
            Severity::Note => tracing::info!("{}", text().trim_end()),
        }
    }
}
