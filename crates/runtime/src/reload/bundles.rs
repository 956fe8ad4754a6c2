//! The bundles of one panel.

use uitk_asset::Bundle;

use super::Vanished;
use crate::{Error, Result, Ui};

/// A handle to a bundle that was added to a panel. It never comes to mean another one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BundleId(u64);

pub(super) struct Bundles {
    first: Bundle,
    /// The latest last.
    added: Vec<(BundleId, Bundle)>,
    next_id: u64,
}

impl Bundles {
    pub fn new(first: Bundle) -> Self {
        Self { first, added: Vec::new(), next_id: 0 }
    }

    pub fn combined(&self) -> Bundle {
        self.added.iter().fold(self.first.clone(), |lower, (_, upper)| lower.overlaid_with(upper))
    }

    fn position(&self, id: BundleId) -> Result<usize> {
        self.added.iter().position(|(held, _)| *held == id).ok_or(Error::BundleRemoved)
    }
}

impl Ui {
    /// One that was added and not removed, or for `None` the one that the panel was made with.
    #[cfg(feature = "hot-reload")]
    pub(crate) fn held_bundle(&self, id: Option<BundleId>) -> Option<&Bundle> {
        let bundles = &self.reload.bundles;
        id.map_or(Some(&bundles.first), |id| Some(&bundles.added[bundles.position(id).ok()?].1))
    }

    /// Takes on a new version of the bundle that the panel was made with, as a merge: what the files changed
    /// takes effect, while handles, handlers and all that code or the player has changed stay.
    ///
    /// The work is in proportion to what differs. If anything does, the root is sent [`Reloaded`](crate::event::Reloaded).
    pub fn replace_bundle(&mut self, bundle: Bundle) {
        self.reload.bundles.first = bundle;
        self.reload(Vanished::Stays);
    }

    /// Adds the assets of another bundle, such as a mod's. Each hides any earlier one of the same kind and
    /// name, and what is on screen follows as in [`replace_bundle`](Self::replace_bundle).
    pub fn add_bundle(&mut self, bundle: Bundle) -> BundleId {
        let bundles = &mut self.reload.bundles;
        let id = BundleId(bundles.next_id);
        bundles.next_id += 1;
        bundles.added.push((id, bundle));
        self.reload(Vanished::Stays);
        id
    }

    /// As [`replace_bundle`](Self::replace_bundle), for one that was added. It keeps its rank among the others.
    pub fn replace_added_bundle(&mut self, id: BundleId, bundle: Bundle) -> Result {
        let position = self.reload.bundles.position(id)?;
        self.reload.bundles.added[position].1 = bundle;
        self.reload(Vanished::Stays);
        Ok(())
    }

    /// Takes an added bundle away. The assets that it hid come back, and the elements made from its other
    /// documents are removed. Its memory is free after the next update.
    pub fn remove_bundle(&mut self, id: BundleId) -> Result {
        let position = self.reload.bundles.position(id)?;
        self.reload.bundles.added.remove(position);
        self.reload(Vanished::Goes);
        Ok(())
    }
}
