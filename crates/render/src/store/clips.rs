//! Clips: shapes in a spatial node, chained to their parents.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::slab::Slab;
use super::tracked::Tracked;
use crate::geometry::non_negative;
use crate::{Block, NodeId, RoundedRect};

/// A clip, and through it the chain of its parents.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ClipId(pub(crate) u32);

impl ClipId {
    /// No clipping.
    pub const NONE: Self = Self(0);
}

/// What a clip lets through.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Clip {
    /// The space that `shape` is in.
    pub node: NodeId,
    /// A further clip, which applies as well.
    pub parent: ClipId,
    /// The area that shows.
    pub shape: RoundedRect,
    /// Over how many pixels, in x and y, content fades toward the edges.
    pub softness: Vec2,
}

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ClipRecord {
    pub shape: RoundedRect,
    pub node: u32,
    pub parent: u32,
    /// The words of the primitives whose alpha is the mask. An end of 0 means that there is no mask.
    mask: [u32; 2],
    pub softness: Vec2,
    unused: Vec2,
}

impl ClipRecord {
    pub fn mask(&self) -> Option<Range<usize>> {
        (self.mask[1] != 0).then_some(self.mask[0] as usize..self.mask[1] as usize)
    }
}

pub(crate) struct Clips {
    pub records: Tracked<ClipRecord>,
    /// Whether any clip has been more than a rectangle of whole pixels.
    pub has_had_shapes: bool,
    /// Whether any mask has shown a picture with a texture of its own.
    pub has_had_large_masks: bool,
    /// Whether a mask has gained a large picture, or a clip another parent, since the masks were checked.
    pub have_large_masks_changed: bool,
    /// The block behind each living clip's mask.
    masks: Slab<Option<Block>>,
}

impl Default for Clips {
    fn default() -> Self {
        let mut records = Tracked::default();
        records.set(0, ClipRecord::default());
        Self {
            records,
            has_had_shapes: false,
            has_had_large_masks: false,
            have_large_masks_changed: false,
            masks: Slab::reserving_zero(),
        }
    }
}

impl Clips {
    pub fn create(&mut self, clip: Clip) -> ClipId {
        let id = ClipId(self.masks.insert(Some(Block::default())));
        self.records.set(id.0 as usize, ClipRecord::default());
        self.set(id, clip);
        id
    }

    pub fn set(&mut self, id: ClipId, clip: Clip) {
        if self.mask_block(id).is_none() {
            return;
        }
        let old = self.records[id.0 as usize];
        let softness = clip.softness.map(non_negative);
        self.has_had_shapes |= softness != Vec2::ZERO
            || clip.shape.is_rounded()
            || clip.shape.rect != clip.shape.rect.rounded_out();
        self.have_large_masks_changed |= self.has_had_large_masks && old.parent != clip.parent.0;
        let new = ClipRecord { shape: clip.shape, node: clip.node.0, parent: clip.parent.0, softness, ..old };
        self.records.set(id.0 as usize, new);
    }

    pub fn mask_block(&mut self, id: ClipId) -> Option<&mut Block> {
        self.masks.items.get_mut(id.0 as usize)?.as_mut()
    }

    pub fn set_mask(&mut self, id: ClipId, words: Option<Range<usize>>) {
        self.has_had_shapes |= words.is_some();
        // An empty mask hides everything, so it must not look like none.
        let mask = words.map_or([0, 0], |words| [words.start.max(1) as u32, words.end.max(1) as u32]);
        self.records.set(id.0 as usize, ClipRecord { mask, ..self.records[id.0 as usize] });
    }

    pub fn free(&mut self, id: ClipId) {
        if self.mask_block(id).is_some() {
            self.masks.remove(id.0);
        }
    }

    /// A clip and its ancestors, innermost first. It ends even if the parents form a ring.
    pub fn chain(&self, id: u32) -> impl Iterator<Item = (u32, &ClipRecord)> {
        let link = |id: u32| (id != 0).then(|| (id, &self.records[id as usize]));
        std::iter::successors(link(id), move |(_, clip)| link(clip.parent)).take(self.records.len())
    }
}
