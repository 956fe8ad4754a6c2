//! The paint order, and the draw list made from it: one `u32` per primitive, the offset of its record.
//!
//! The list has a small gap every so often. A block that gains primitives pushes its neighbours only as far as
//! the next gap, and one that loses some leaves a gap, so a label's new text uploads a few entries. In a
//! new order too, blocks keep their entries where they can, until the list is too sparse and is packed again.

use std::ops::Range;

use super::blocks::Blocks;
use super::tracked::Tracked;
use crate::{Block, ClipId, NodeId};

const ENTRIES_BETWEEN_GAPS: usize = 64;
const GAP: usize = 8;

#[derive(Clone, Copy, Default)]
struct Place {
    block: u32,
    /// Its first entry. It owns those up to the next place's.
    start: u32,
    /// How many of them are its primitives; nothing while the list lacks those.
    length: Option<u32>,
}

impl Place {
    /// Adds its entries to those that will be written from `from` on.
    fn list(&mut self, from: usize, entries: &mut Vec<u32>, blocks: &Blocks) {
        let before = entries.len();
        blocks.list_drawn(self.block, entries);
        (self.start, self.length) = ((from + before) as u32, Some((entries.len() - before) as u32));
    }
}

/// A stretch of the paint order that is drawn apart and filtered.
#[derive(Clone, PartialEq)]
pub(crate) struct Layer {
    pub node: NodeId,
    pub clip: ClipId,
    places: Range<usize>,
    /// The index after the last layer nested in this one. Layers are listed in the order that they begin.
    pub nested_end: usize,
}

#[derive(Default)]
pub(crate) struct Order {
    pub entries: Tracked<u32>,
    pub layers: Vec<Layer>,
    /// Advances when the layers' places, nodes or clips may have changed.
    pub layer_clock: u64,
    places: Vec<Place>,
    previous_places: Vec<Place>,
    previous_layers: Vec<Layer>,
    open_layers: Vec<usize>,
    stale: Vec<u32>,
    is_reordered: bool,
    scratch: Vec<u32>,
}

/// Takes the blocks to draw, back to front. Made by [`RenderData::order`](crate::RenderData::order); the order
/// is complete when this is dropped.
pub struct OrderBuilder<'a> {
    order: &'a mut Order,
    blocks: &'a mut Blocks,
}

impl OrderBuilder<'_> {
    /// Draws a block next. It must have been painted, if only with nothing, or it is left out.
    #[inline]
    pub fn block(&mut self, &Block(block): &Block) {
        let (order, index) = (&mut *self.order, &mut self.blocks.extents[block].place);
        let among = |places: &[Place]| places.get(*index as usize).copied().filter(|it| it.block == block);
        if block != 0 && among(&order.places).is_none() {
            let place = among(&order.previous_places).unwrap_or(Place { block, ..Place::default() });
            *index = order.places.len() as u32;
            order.places.push(place);
        }
    }

    /// Draws the blocks up to the matching [`end_layer`](Self::end_layer) apart, runs the filters of `node`
    /// over them, and cuts the result by `clip`.
    pub fn begin_layer(&mut self, node: NodeId, clip: ClipId) {
        let order = &mut *self.order;
        order.open_layers.push(order.layers.len());
        order.layers.push(Layer {
            node,
            clip,
            places: order.places.len()..order.places.len(),
            nested_end: 0,
        });
    }

    /// Ends the innermost open layer.
    pub fn end_layer(&mut self) {
        if let Some(index) = self.order.open_layers.pop() {
            self.order.layers[index].places.end = self.order.places.len();
            self.order.layers[index].nested_end = self.order.layers.len();
        }
    }
}

impl Drop for OrderBuilder<'_> {
    fn drop(&mut self) {
        while !self.order.open_layers.is_empty() {
            self.end_layer();
        }
        self.order.layer_clock += u64::from(self.order.layers != self.order.previous_layers);
    }
}

impl Order {
    pub fn rebuild<'a>(&'a mut self, blocks: &'a mut Blocks) -> OrderBuilder<'a> {
        std::mem::swap(&mut self.places, &mut self.previous_places);
        self.places.clear();
        std::mem::swap(&mut self.layers, &mut self.previous_layers);
        self.layers.clear();
        self.is_reordered = true;
        OrderBuilder { order: self, blocks }
    }

    /// Notes that a block has other primitives, if `place` is still its own.
    #[inline]
    pub fn touch(&mut self, block: u32, place: u32) {
        if let Some(held) = self.places.get_mut(place as usize).filter(|held| held.block == block) {
            held.length = None;
            self.stale.push(place);
        }
    }

    /// Takes an empty block out of the order, on the same terms.
    #[inline]
    pub fn vacate(&mut self, block: u32, place: u32) {
        if let Some(held) = self.places.get_mut(place as usize).filter(|held| held.block == block) {
            held.block = 0;
        }
    }

    pub fn is_settled(&self) -> bool {
        !self.is_reordered && self.stale.is_empty()
    }

    pub fn entries_of(&self, layer: &Layer) -> Range<usize> {
        self.start(layer.places.start)..self.start(layer.places.end)
    }

    fn start(&self, place: usize) -> usize {
        self.places.get(place).map_or(self.entries.len(), |place| place.start as usize)
    }

    pub fn commit(&mut self, blocks: &Blocks) {
        if std::mem::take(&mut self.is_reordered) {
            if !self.fit_in(blocks) {
                self.pack(blocks);
            }
        } else {
            self.stale.sort_unstable();
            let mut done = 0;
            for index in 0..self.stale.len() {
                let place = self.stale[index] as usize;
                if place >= done {
                    done = self.rewrite_from(place, blocks);
                }
            }
        }
        self.stale.clear();
    }

    /// Writes the places of a new order around those that can stay where they are. Returns `false`, perhaps
    /// midway, if too many would have to move or too much of the list would be gaps.
    fn fit_in(&mut self, blocks: &Blocks) -> bool {
        let (known, scratch) = (self.entries.len(), &mut self.scratch);
        let (mut from, mut last_gap, mut moved, mut drawn) = (0, known, 0, 0);
        scratch.clear();
        for place in &mut self.places {
            let start = place.start as usize;
            if let Some(length) = place.length.filter(|_| start >= from + scratch.len()) {
                if start > from {
                    scratch.resize(start - from, 0);
                    self.entries.write(from, scratch);
                    scratch.clear();
                }
                from = start + length as usize;
            } else {
                moved += place.length.unwrap_or(0) as usize;
                if moved > known / 4 + ENTRIES_BETWEEN_GAPS {
                    return false;
                }
                place.list(from, scratch, blocks);
                leave_gap(from, scratch, &mut last_gap);
            }
            drawn += place.length.unwrap_or(0) as usize;
        }
        scratch.resize(scratch.len().max(known - from), 0);
        self.entries.write(from, scratch);
        self.entries.len() <= drawn + drawn / 2
    }

    fn pack(&mut self, blocks: &Blocks) {
        self.scratch.clear();
        let mut last_gap = 0;
        for place in &mut self.places {
            place.list(0, &mut self.scratch, blocks);
            leave_gap(0, &mut self.scratch, &mut last_gap);
        }
        self.entries.write(0, &self.scratch);
        self.entries.truncate(self.scratch.len());
    }

    /// Rewrites a place and those that it pushes along, and returns the first one left alone.
    fn rewrite_from(&mut self, mut place: usize, blocks: &Blocks) -> usize {
        let start = self.start(place);
        self.scratch.clear();
        loop {
            self.places[place].list(start, &mut self.scratch, blocks);
            place += 1;
            if place == self.places.len() || start + self.scratch.len() <= self.start(place) {
                break;
            }
        }
        self.scratch.resize(self.scratch.len().max(self.start(place) - start), 0);
        self.entries.write(start, &self.scratch);
        place
    }
}

/// Adds a gap to entries that will be written from `from` on, if the last one ended far enough back.
fn leave_gap(from: usize, entries: &mut Vec<u32>, last_gap: &mut usize) {
    if from + entries.len() >= *last_gap + ENTRIES_BETWEEN_GAPS {
        entries.resize(entries.len() + GAP, 0);
        *last_gap = from + entries.len();
    }
}
