//! Blocks: each element's primitives, side by side in one heap of words.

use std::ops::Range;

use super::record::{Head, Record, Word, flag, words_of};
use super::slab::Slab;
use super::tracked::Tracked;

/// The 128 MiB that every device can bind as one buffer.
pub(crate) const HEAP_LIMIT: usize = (128 << 20) / size_of::<Word>();

/// One element's primitives. The default is a block that was never painted and takes no room.
///
/// Hand it back with [`RenderData::release`](crate::RenderData::release) when the element goes.
#[derive(Debug, Default)]
pub struct Block(pub(crate) u32);

#[derive(Default)]
pub(crate) struct Extent {
    start: u32,
    length: u32,
    capacity: u32,
    /// The length of its records if they all have one and are all drawn, as a label's glyphs are. Otherwise 0.
    pub stride: u32,
    /// Its index in the last paint order that it was in.
    pub place: u32,
}

impl Extent {
    pub fn words(&self) -> Range<usize> {
        self.start as usize..(self.start + self.length) as usize
    }
}

pub(crate) struct Blocks {
    /// Starts with a record of no area, which the gaps in the draw list point at.
    pub words: Tracked<Word>,
    pub extents: Slab<Extent>,
    /// The starts of freed ranges, by size class.
    free: Vec<Vec<u32>>,
    end: usize,
}

impl Default for Blocks {
    fn default() -> Self {
        let mut words = Tracked::default();
        words.write(0, words_of(&Head::default()));
        Self { end: words.len(), words, extents: Slab::reserving_zero(), free: Vec::new() }
    }
}

/// The class and capacity for a length. Capacities run 4, 6, 8, 12, 16, 24, ...
fn size_class(length: usize) -> (usize, usize) {
    let power = length.max(4).next_power_of_two();
    let class = 2 * power.ilog2() as usize;
    if power > 4 && length <= power / 4 * 3 { (class - 1, power / 4 * 3) } else { (class, power) }
}

impl Blocks {
    /// A block's index, which it is given when first painted.
    pub fn ensure(&mut self, block: &mut Block) -> u32 {
        if block.0 == 0 {
            block.0 = self.extents.insert(Extent::default());
        }
        block.0
    }

    /// With a stride, the processor need not wait for one record to learn where the next is.
    #[inline]
    pub fn records(&self, block: u32) -> impl Iterator<Item = Record<'_>> {
        let (words, stride) = (self.extents[block].words(), self.extents[block].stride as usize);
        let (even, uneven) = if stride == 0 { (0..0, words) } else { (words, 0..0) };
        let even = even.step_by(stride.max(1)).map(|offset| Record::at(&self.words, offset));
        even.chain(Record::all(&self.words, uneven))
    }

    /// Adds the offsets of a block's records that are drawn.
    #[inline]
    pub fn list_drawn(&self, block: u32, offsets: &mut Vec<u32>) {
        let Extent { start, length, stride, .. } = self.extents[block];
        if let Some(count) = length.checked_div(stride) {
            return offsets.extend((0..count).map(|index| start + index * stride));
        }
        let drawn = self.records(block).filter(|record| !record.head.has(flag::SOURCE));
        offsets.extend(drawn.map(|record| record.offset as u32));
    }

    #[inline]
    pub fn holds(&self, block: u32, words: &[Word]) -> bool {
        self.words[self.extents[block].words()] == *words
    }

    /// Replaces a block's words. If the heap is full, the block is left empty and this returns `false`.
    pub fn store(&mut self, block: u32, words: &[Word]) -> bool {
        let extent = &mut self.extents[block];
        let capacity = extent.capacity as usize;
        if words.len() > capacity || words.len() <= capacity / 4 {
            if capacity != 0 {
                self.free[size_class(capacity).0].push(extent.start);
            }
            (extent.start, extent.length, extent.capacity) = (0, 0, 0);
            if words.is_empty() {
                return true;
            }
            let (class, capacity) = size_class(words.len());
            if self.free.len() <= class {
                self.free.resize_with(class + 1, Vec::new);
            }
            extent.start = match self.free[class].pop() {
                Some(start) => start,
                None if self.end + capacity > HEAP_LIMIT => return false,
                None => {
                    self.end += capacity;
                    (self.end - capacity) as u32
                }
            };
            extent.capacity = capacity as u32;
            self.words.overwrite(extent.start as usize, words);
        } else {
            self.words.write(extent.start as usize, words);
        }
        extent.length = words.len() as u32;
        true
    }
}
