//! What `vw`, `vh`, `env()` and `rem` refer to.

use uitk_asset::Needs;

use crate::StylePass;
use crate::element::Stale;
use crate::matching::KeySet;

/// In UI pixels.
#[derive(Default)]
pub(crate) struct Viewport {
    pub size: [f32; 2],
    pub safe_area: [f32; 4],
}

impl StylePass {
    /// Sets the panel's size, and the insets of its safe area from the top clockwise, in UI pixels. Only the
    /// elements whose values depend on what changed are styled again.
    pub fn set_viewport(&mut self, size: [f32; 2], safe_area: [f32; 4]) {
        let old = std::mem::replace(&mut self.viewport, Viewport { size, safe_area });
        let mut changed = Needs::empty();
        changed.set(Needs::VIEWPORT_WIDTH, old.size[0] != size[0]);
        changed.set(Needs::VIEWPORT_HEIGHT, old.size[1] != size[1]);
        changed.set(Needs::SAFE_AREA, old.safe_area != safe_area);
        if !changed.intersects(self.needs | self.cache.needs) {
            return;
        }
        self.cache.forget(changed);
        self.needs = Needs::empty();
        for element in 0..self.elements.len() {
            let needs = self.elements[element].computed.needs;
            self.needs |= needs;
            if needs.intersects(changed) {
                self.mark(element, Stale::BASE, KeySet::EMPTY);
            }
        }
    }

    /// Makes the element's font size `1rem`, for itself and its descendants.
    pub fn make_root(&mut self, element: usize) {
        self.overrides_mut(element).is_root = true;
    }
}
