//! A panel's side of hot reload: taking what has been imported, between frames.

use std::collections::BTreeMap;
use std::sync::Arc;

use uitk_asset::{Assets, Bundle};
use uitk_importer::{Diagnostic, Severity};

use super::feed::{Feed, Origin, Waker, lock};
use super::overlay::Overlay;
use crate::{BundleId, Ui};

#[derive(Default)]
pub(crate) struct Following {
    followed: Vec<Followed>,
    pub(super) waker: Arc<Waker>,
    overlay: Overlay,
}

struct Followed {
    /// `None` is the bundle that the panel was made with.
    bundle: Option<BundleId>,
    feed: Arc<Feed>,
    version: u64,
    diagnostics: Arc<[Diagnostic]>,
}

impl Following {
    pub fn set_waker(&mut self, wake: Box<dyn Fn() + Send>) {
        *lock(&self.waker) = Some(wake);
    }
}

impl Ui {
    pub(super) fn follow(&mut self, bundle: Option<BundleId>, origin: &Origin) {
        let Some(feed) = origin.feed() else { return };
        feed.add_waker(&self.following.waker);
        self.following.followed.retain(|other| other.bundle != bundle);
        self.following.followed.push(Followed { bundle, feed, version: 0, diagnostics: Arc::default() });
        self.take_saves();
    }

    /// Merges what has been saved since the last call.
    pub(crate) fn take_saves(&mut self) {
        let mut followed = std::mem::take(&mut self.following.followed);
        let mut has_news = false;
        followed.retain_mut(|followed| {
            let (version, held) = (followed.feed.version(), self.held_bundle(followed.bundle));
            let Some(held) = held else {
                has_news = true;
                return false;
            };
            if std::mem::replace(&mut followed.version, version) != version {
                let latest = followed.feed.latest();
                (has_news, followed.diagnostics) = (true, latest.diagnostics);
                match (latest.good_bundle.map(|good| with_vanished_assets(good, held)), followed.bundle) {
                    (None, _) => {}
                    (Some(bundle), None) => self.replace_bundle(bundle),
                    (Some(bundle), Some(id)) => _ = self.replace_added_bundle(id, bundle),
                }
            }
            true
        });
        let mut overlay = std::mem::take(&mut self.following.overlay);
        if has_news {
            let diagnostics = followed.iter().flat_map(|followed| &*followed.diagnostics);
            overlay.set_errors(diagnostics.filter(|diagnostic| diagnostic.severity == Severity::Error));
        }
        overlay.update(self);
        self.following.overlay = overlay;
        // A control may have begun to follow something while it was rebuilt.
        followed.append(&mut self.following.followed);
        self.following.followed = followed;
    }
}

/// A file that only code names can be deleted without an error. It may come back, as after a switch of
/// branches, so what was made from it has to stay.
fn with_vanished_assets(new: Bundle, old: &Bundle) -> Bundle {
    fn keep<T: Clone>(new: &mut BTreeMap<String, T>, old: &BTreeMap<String, T>) -> bool {
        let count = new.len();
        for (name, asset) in old {
            if !new.contains_key(name) {
                new.insert(name.clone(), asset.clone());
            }
        }
        new.len() > count
    }
    for name in old.documents.keys().filter(|name| !new.documents.contains_key(*name)) {
        tracing::warn!("`{name}` is not among the sources, so its last version stays");
    }
    let mut assets = Assets::clone(&new);
    let has_kept = keep(&mut assets.documents, &old.documents)
        | keep(&mut assets.setups, &old.setups)
        | keep(&mut assets.sheets, &old.sheets)
        | keep(&mut assets.images, &old.images)
        | keep(&mut assets.fonts, &old.fonts)
        | keep(&mut assets.panels, &old.panels)
        | keep(&mut assets.files, &old.files);
    if has_kept { Bundle::new(assets).unwrap_or(new) } else { new }
}
