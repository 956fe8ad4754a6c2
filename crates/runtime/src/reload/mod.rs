//! Taking on other bundles while the panel lives.
//!
//! A document is merged three ways: what differs between its old and its new version is applied to the live
//! elements, and nothing else is touched. Where the file and the game changed the same text, value or place, the
//! game wins, as it would after a restart.
//!
//! ```text
//! two bundles ─► changes ─► for each document: outline ─► matching ─► plan
//!                           for each instance: merge (the hierarchy) ─► element, objects, rebuild
//! ```

mod bundles;
mod changes;
mod defaults;
mod element;
mod instances;
mod matching;
mod merge;
mod objects;
mod outline;
mod plan;
mod rebuild;
mod sequence;
mod settings;

use std::sync::Arc;

use uitk_asset::{Bundle, Change};

pub use self::bundles::BundleId;
use self::bundles::Bundles;
use self::changes::Changes;
pub(crate) use self::instances::Instance;
use self::settings::SettingsOrigin;
use crate::tree::ROOT;
use crate::{ElementId, Event, Ui};

/// Sent to the panel's root after a bundle was replaced, added or removed, if that changed any asset.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Reloaded {
    /// The elements that the documents gained, parents first. They have no handlers yet.
    pub added: Arc<[ElementId]>,
    /// The elements that they lost. These handles are stale.
    pub removed: Arc<[ElementId]>,
}

impl Event for Reloaded {}

pub(crate) struct Reload {
    bundles: Bundles,
    pub settings: SettingsOrigin,
    /// How many reloads have changed an image, for a host that has made a cursor of one.
    pub image_edits: u64,
}

/// What becomes of the elements of a document that the bundles no longer have.
#[derive(Clone, Copy)]
enum Vanished {
    /// A file can be missing for a while, and its elements must not lose their handlers meanwhile.
    Stays,
    Goes,
}

impl Reload {
    pub fn new(bundle: Bundle) -> Self {
        Self { bundles: Bundles::new(bundle), settings: SettingsOrigin::default(), image_edits: 0 }
    }
}

impl Ui {
    /// Brings everything in line with the panel's bundles.
    fn reload(&mut self, vanished: Vanished) {
        let _span = tracing::info_span!("reload").entered();
        let old = std::mem::replace(&mut self.bundle, self.reload.bundles.combined());
        let changes = Changes::between(&old, &self.bundle);
        self.repaint.data.set_bundle(self.bundle.clone());
        if self.text.set_bundle(&self.bundle) {
            // Glyphs hold their fonts, also in elements outside the panel.
            for element in self.tree.ids().collect::<Vec<_>>() {
                self.tree[element.node].content.text.iter_mut().for_each(|text| text.shaped = None);
            }
            self.invalidate_all(Change::TEXT);
            self.repaint.data.release_unused_glyphs();
        }
        if changes.is_empty() {
            return;
        }
        if !changes.sheets.is_empty() {
            self.reload_sheets(|name| changes.sheets.contains(name));
            // An inspector shows each rule's line, which can change while no style does.
            self.touch(ROOT);
        }
        self.reload.image_edits += u64::from(!changes.images.is_empty());
        self.changed_images.extend(changes.images.iter().cloned());
        self.reload_settings();
        let merged = self.reload_documents(&changes, vanished);
        self.style.release_unused_styles();
        self.send(self.root(), Reloaded { added: merged.added.into(), removed: merged.removed.into() });
    }
}
