//! The repaint pass: from styled, laid out elements to retained render data.
//!
//! Only elements that can be seen are *listed*: they alone have a place in the paint order and hold render
//! data. A frame visits the listed elements that changed, and goes on to their children only if what those
//! inherit (origin, spatial node, clip, visible area) differs. Only when an element comes into view, leaves
//! it or is added does a walk over all listed elements write the order anew, and that walk too repaints
//! only what changed.

mod backdrop;
mod bounds;
mod canvas;
mod paint;
mod stacking;
mod walk;

use glam::Vec2;
use uitk_asset::Change;
use uitk_layout::NodeId;
use uitk_render::{Block, ClipId, Rect, RenderData};

pub use canvas::Canvas;
use stacking::Stacking;

type SpatialId = uitk_render::NodeId;

#[derive(Default)]
pub(crate) struct Repaint {
    pub data: RenderData,
    slots: Vec<Slot>,
    /// The listed elements, in no order. Entries are reused, so scrolling does not allocate.
    listed: Vec<Option<Listed>>,
    vacancies: Vec<u32>,
    /// The entries of elements that have left. They last until the next repaint, as the host may draw first.
    departed: Vec<u32>,
    /// The elements to visit.
    changed: Vec<NodeId>,
    /// The elements whose bounds may no longer hold all that they paint.
    outgrown: Vec<NodeId>,
    order: Vec<OrderStep>,
    stacking: Stacking,
    needs_listing: bool,
    /// Counts the walks that list.
    listing: u32,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    /// Holds the element's box and all that its subtree paints, in its own space. It may be too large.
    bounds: Rect,
    listed: Option<u32>,
    stale: Stale,
    /// Whether `stacking` counts it.
    has_z_index: bool,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Default, PartialEq)]
    struct Stale: u8 {
        /// The element is in `changed`.
        const VISIT = 1;
        /// Its primitives, clip and masks.
        const PAINT = 1 << 1;
        /// Its ancestors' bounds. The element is in `outgrown`.
        const ANCESTOR_BOUNDS = 1 << 2;
        /// Its own bounds too.
        const BOUNDS = 1 << 3;
    }
}

/// Where an element's primitives go.
#[derive(Clone, Copy, PartialEq)]
struct Place {
    node: SpatialId,
    clip: ClipId,
    /// The element's top left corner in the node's space.
    origin: Vec2,
    /// How much finer than the node's pixels glyphs are rasterised.
    raster_scale: f32,
}

/// What an element passes to its children.
#[derive(Clone, Copy, PartialEq)]
struct Surroundings {
    place: Place,
    /// Nothing outside this part of the node's space can be seen.
    visible: Rect,
    /// The most that the node's transforms stretch anything.
    magnification: f32,
    /// Whether they turn it off the pixel grid.
    is_turned: bool,
}

struct Listed {
    element: NodeId,
    /// The last walk that listed it.
    listing: u32,
    block: Block,
    node: Option<OwnNode>,
    /// Its level if it is a stacking context, while the panel uses `z-index`.
    level: Option<i32>,
    /// For `mask-image`, which acts on the element itself too.
    outer_mask: Option<ClipId>,
    /// For `overflow`.
    clip: Option<ClipId>,
    /// For a background that masks the content.
    inner_mask: Option<ClipId>,
    /// Where it was painted, and what its children were told; nothing before its first visit.
    painted: Option<(Place, Surroundings)>,
    /// The part of the node's space that a long text was painted for.
    text_area: Option<Rect>,
}

#[derive(Clone, Copy)]
struct OwnNode {
    id: SpatialId,
    /// What its content was culled to.
    visible: Option<Rect>,
    /// The clip of its filter layer, if it has one.
    layer: Option<ClipId>,
}

#[derive(Clone, Copy)]
enum OrderStep {
    Block(u32),
    BeginLayer(SpatialId, ClipId),
    EndLayer,
    /// The steps from here up to `end` are those of a stacking context.
    Context {
        level: i32,
        end: u32,
    },
}

impl Repaint {
    pub fn create(&mut self, element: NodeId) {
        self.slots.resize(self.slots.len().max(element.index() + 1), Slot::default());
        self.slots[element.index()] = Slot::default();
    }

    pub fn attach(&mut self, element: NodeId) {
        self.mark(element, Stale::ANCESTOR_BOUNDS);
    }

    pub fn leave_panel(&mut self, element: NodeId) {
        let slot = &mut self.slots[element.index()];
        self.stacking.count(&mut slot.has_z_index, false);
        self.departed.extend(slot.listed.take());
    }

    pub fn children_changed(&mut self, parent: NodeId) {
        self.needs_listing |= self.slots[parent.index()].listed.is_some();
    }

    /// Says what changed about an element. With `has_content`, what it paints may reach beyond its box.
    #[inline]
    pub fn invalidate(&mut self, element: NodeId, change: Change, has_content: bool) {
        let repaints = change.intersects(Change::PAINT | Change::TEXT | Change::CLIP);
        let mut stale = Stale::empty();
        stale.set(Stale::PAINT, repaints);
        stale.set(Stale::BOUNDS, change.contains(Change::CLIP) || repaints && has_content);
        stale.set(Stale::ANCESTOR_BOUNDS, change.intersects(Change::TRANSFORM | Change::EFFECT));
        if !stale.is_empty() {
            self.mark(element, stale);
        }
    }

    /// Says that layout moved an element, and perhaps resized it.
    pub fn moved(&mut self, element: NodeId, is_resized: bool) {
        self.mark(element, if is_resized { Stale::PAINT | Stale::BOUNDS } else { Stale::ANCESTOR_BOUNDS });
    }

    pub fn bounds(&self, element: NodeId) -> Rect {
        self.slots[element.index()].bounds
    }

    #[inline]
    fn mark(&mut self, element: NodeId, mut stale: Stale) {
        let held = &mut self.slots[element.index()].stale;
        if stale.intersects(Stale::BOUNDS | Stale::ANCESTOR_BOUNDS) && !held.contains(Stale::ANCESTOR_BOUNDS)
        {
            stale |= Stale::ANCESTOR_BOUNDS;
            self.outgrown.push(element);
        }
        if !held.contains(Stale::VISIT) {
            self.changed.push(element);
        }
        *held |= stale | Stale::VISIT;
    }

    fn list(&mut self, element: NodeId) -> u32 {
        let entry = self.vacancies.pop().unwrap_or_else(|| {
            self.listed.push(None);
            self.listed.len() as u32 - 1
        });
        self.listed[entry as usize] = Some(Listed {
            element,
            listing: self.listing,
            block: Block::default(),
            node: None,
            level: None,
            outer_mask: None,
            clip: None,
            inner_mask: None,
            painted: None,
            text_area: None,
        });
        self.slots[element.index()].listed = Some(entry);
        entry
    }

    fn unlist(&mut self, entry: u32) {
        let Some(listed) = self.listed[entry as usize].take() else { return };
        self.slots[listed.element.index()].listed = None;
        self.vacancies.push(entry);
        self.data.release(listed.block);
        for clip in [listed.inner_mask, listed.clip, listed.outer_mask].into_iter().flatten() {
            self.data.free_clip(clip);
        }
        if let Some(node) = listed.node {
            self.data.free_node(node.id);
        }
    }

    fn entry(&mut self, entry: u32) -> &mut Listed {
        self.listed[entry as usize].as_mut().expect("a slot names only an entry that is in use")
    }
}
