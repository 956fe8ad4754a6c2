//! Taking on other bundles while the panel lives.

mod bundles;
mod changes;

use std::sync::Arc;

use uitk_asset::{Bundle, Change};

pub use self::bundles::BundleId;
use self::bundles::Bundles;
use self::changes::Changes;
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
}

impl Reload {
    pub fn new(bundle: Bundle) -> Self {
        Self { bundles: Bundles::new(bundle) }
    }
}

impl Ui {
    /// Brings everything in line with the panel's bundles.
    fn reload(&mut self) {
        let _span = tracing::info_span!("reload").entered();
        let old = std::mem::replace(&mut self.bundle, self.reload.bundles.combined());
        let changes = Changes::between(&old, &self.bundle);
        self.repaint.data.set_bundle(self.bundle.clone());
        if self.text.set_bundle(&self.bundle) {
            self.invalidate_all(Change::TEXT);
        }
        if changes.is_empty() {
            return;
        }
        if !changes.sheets.is_empty() {
            self.reload_sheets(|name| changes.sheets.contains(name));
        }
        if !changes.images.is_empty() {
            self.images_changed(|name| changes.images.contains(name));
        }
        self.send(self.root(), Reloaded::default());
    }
}
