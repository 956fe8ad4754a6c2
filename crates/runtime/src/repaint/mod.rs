//! The repaint pass: from styled, laid out elements to retained render data.
//!
//! Only elements that can be seen are *listed*: they alone have a place in the paint order and hold render
//! data. A frame visits the listed elements that changed, and goes on to their children only if what those
//! inherit (origin, spatial node, clip, visible area) differs, or one of them comes into view or leaves it.
//! Only then is the order written anew, from the links between the listed elements.

mod backdrop;
mod bounds;
mod canvas;
mod child_index;
mod listing;
mod paint;
mod reach;
mod stacking;
mod walk;

use std::cell::Cell;

use glam::Vec2;
use uitk_asset::Change;
use uitk_layout::NodeId;
use uitk_render::{ClipId, Rect, RenderData};

pub use canvas::Canvas;
use child_index::ChildIndices;
pub(crate) use child_index::Stretch;
use listing::{Entry, Link, Listed, OwnNode};
pub(crate) use reach::{Reach, Stops, with_tolerance};
use stacking::Stacking;

type SpatialId = uitk_render::NodeId;

#[derive(Default)]
pub(crate) struct Repaint {
    pub data: RenderData,
    slots: Vec<Slot>,
    /// The listed elements, in no order. Entries are reused, so scrolling does not allocate.
    /// That of an element that has left lasts until the next repaint, as the host may draw first.
    listed: Vec<Listed>,
    links: Vec<Link>,
    vacancies: Vec<Entry>,
    /// The former children of each element whose children are being listed anew.
    doubted: Vec<Entry>,
    indices: ChildIndices,
    /// The elements to visit.
    changed: Vec<NodeId>,
    /// The elements whose bounds may no longer hold all that they paint.
    outgrown: Vec<NodeId>,
    order: Vec<OrderStep>,
    stacking: Stacking,
    needs_order: bool,
    /// For [`Counters::elements_searched`](crate::Counters::elements_searched).
    pub searched: Cell<usize>,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    /// That of its subtree, in its own space.
    reach: Reach,
    listed: Option<Entry>,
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
        /// Which of its children are listed, and in which order.
        const CHILDREN = 1 << 4;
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
    /// The element's size if it clips, and otherwise infinite.
    room: Vec2,
}

#[derive(Clone, Copy)]
enum OrderStep {
    Block(Entry),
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
        slot.listed = None;
    }

    /// For a child that is taken from its parent, if only to go back at another position.
    pub fn unlink(&mut self, parent: NodeId, child: NodeId) {
        if self.slots[child.index()].listed.is_some() {
            self.mark(parent, Stale::CHILDREN);
        }
    }

    /// For a child that has come or gone at `position`, which leaves `count` of them.
    pub fn children_changed(&mut self, parent: NodeId, position: usize, count: usize) {
        self.indices.cut(parent, position, count);
    }

    pub fn destroy(&mut self, element: NodeId, child_count: usize) {
        self.indices.forget(element, child_count);
    }

    /// Says that an element may take another part in focus.
    pub fn refocus(&mut self, element: NodeId) {
        self.mark(element, Stale::BOUNDS);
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

    #[inline]
    pub fn reach(&self, element: NodeId) -> Reach {
        self.slots[element.index()].reach
    }

    #[inline]
    pub fn count_searched(&self) {
        self.searched.set(self.searched.get() + 1);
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
}
