//! The paint order, and the draw list made from it: one `u32` per primitive, the offset of its record.
//!
//! The list has a small gap every so often. A block that gains primitives pushes its neighbours only as far as
//! the next gap, and one that loses some leaves a gap, so a label's new text uploads a few entries.

use std::ops::Range;

use super::blocks::Blocks;
use super::record::flag;
use super::tracked::Tracked;
use crate::{Block, ClipId, NodeId};

const ENTRIES_BETWEEN_GAPS: usize = 64;
const GAP: usize = 8;

struct Place {
    block: u32,
    /// Its first entry. It owns those up to the next place's.
    start: usize,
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
    previous_layers: Vec<Layer>,
    open_layers: Vec<usize>,
    stale: Vec<u32>,
    repack: bool,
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
    pub fn block(&mut self, block: &Block) {
        let place = &mut self.blocks.extents[block.0].place;
        if block.0 != 0 && place.is_none() {
            *place = Some(self.order.places.len() as u32);
            self.order.places.push(Place { block: block.0, start: 0 });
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
        for place in self.places.drain(..) {
            blocks.extents[place.block].place = None;
        }
        std::mem::swap(&mut self.layers, &mut self.previous_layers);
        self.layers.clear();
        self.repack = true;
        OrderBuilder { order: self, blocks }
    }

    /// Notes that the block at a place has other primitives.
    pub fn touch(&mut self, place: u32) {
        self.stale.push(place);
    }

    pub fn vacate(&mut self, place: u32) {
        self.places[place as usize].block = 0;
        self.touch(place);
    }

    pub fn is_settled(&self) -> bool {
        !self.repack && self.stale.is_empty()
    }

    pub fn entries_of(&self, layer: &Layer) -> Range<usize> {
        self.start(layer.places.start)..self.start(layer.places.end)
    }

    fn start(&self, place: usize) -> usize {
        self.places.get(place).map_or(self.entries.len(), |place| place.start)
    }

    pub fn commit(&mut self, blocks: &Blocks) {
        if std::mem::take(&mut self.repack) {
            self.pack(blocks);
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

    fn list(scratch: &mut Vec<u32>, blocks: &Blocks, block: u32) {
        let drawn = blocks.records(block).filter(|record| !record.head.has(flag::SOURCE));
        scratch.extend(drawn.map(|record| record.offset as u32));
    }

    fn pack(&mut self, blocks: &Blocks) {
        self.scratch.clear();
        let mut last_gap = 0;
        for place in &mut self.places {
            place.start = self.scratch.len();
            Self::list(&mut self.scratch, blocks, place.block);
            if self.scratch.len() >= last_gap + ENTRIES_BETWEEN_GAPS {
                last_gap = self.scratch.len() + GAP;
                self.scratch.resize(last_gap, 0);
            }
        }
        self.entries.write(0, &self.scratch);
        self.entries.truncate(self.scratch.len());
    }

    /// Rewrites a place and those that it pushes along, and returns the first one left alone.
    fn rewrite_from(&mut self, mut place: usize, blocks: &Blocks) -> usize {
        let start = self.start(place);
        self.scratch.clear();
        loop {
            self.places[place].start = start + self.scratch.len();
            Self::list(&mut self.scratch, blocks, self.places[place].block);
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
