//! Which parts of the shader a panel needs.
//!
//! A shader takes the registers of its largest branch, and a software rasteriser runs every branch for every
//! pixel. So the pipeline is compiled with the parts that a panel does not use switched off. A panel's variant
//! only grows, so content that comes and goes compiles nothing twice.

use super::View;
use crate::RenderData;
use crate::mask_limit::SLOT_COUNT;
use crate::store::features::Features;
use crate::store::record::kind;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Variant {
    drawn: Features,
    masks: Features,
    /// Whether some clip does more than crop quads, which the vertex stage does.
    has_clips: bool,
    has_layers: bool,
    slots: usize,
}

impl Variant {
    pub const COMPLETE: Self = Self {
        drawn: Features::ALL,
        masks: Features::ALL,
        has_clips: true,
        has_layers: true,
        slots: SLOT_COUNT,
    };

    /// The smallest variant that has all of this one, and can draw the data.
    pub fn grown_for(self, data: &RenderData, view: View) -> Self {
        let is_off_grid = data.nodes.has_left_the_grid
            || data.features.has_kind(kind::TRIANGLE)
            || matches!(view, View::World { .. });
        let has_layers = !data.order.layers.is_empty();
        // A layer is drawn from the first slot, beside the pictures of its masks.
        let slots = match data.pictures.textures_in_use.len() {
            0 => 0,
            pictures => (pictures + usize::from(has_layers)).next_power_of_two().min(SLOT_COUNT),
        };
        Self {
            drawn: Features(self.drawn.0 | data.features.0),
            masks: Features(self.masks.0 | data.mask_features.0),
            has_clips: self.has_clips
                || data.clips.has_had_shapes
                || is_off_grid && data.clips.records.len() > 1,
            has_layers: self.has_layers || has_layers,
            slots: self.slots.max(slots),
        }
    }

    /// Whether this can draw all that `other` can.
    pub fn covers(self, other: Self) -> bool {
        other.drawn.0 & !self.drawn.0 == 0
            && other.masks.0 & !self.masks.0 == 0
            && (self.has_clips || !other.has_clips)
            && (self.has_layers || !other.has_layers)
            && self.slots >= other.slots
    }

    /// A rough measure of its cost.
    pub fn size(self) -> usize {
        (self.drawn.0.count_ones() + self.masks.0.count_ones()) as usize
            + usize::from(self.has_clips)
            + self.slots
    }

    /// The shader's `override` constants.
    pub fn constants(self) -> [(&'static str, f64); 5] {
        [
            ("DRAWN_FEATURES", self.drawn.0.into()),
            ("MASK_FEATURES", self.masks.0.into()),
            ("HAS_CLIPS", self.has_clips.into()),
            ("HAS_LAYERS", self.has_layers.into()),
            ("SLOTS", self.slots as f64),
        ]
    }
}
