//! How far each pass over a long container had come, every few children.
//!
//! ```text
//! children  |0 .. 15|16 .. 31|32 .. 47|48 .. 52|
//! chunks    ^before ^before  ^before  ^before  ^total
//!                             stale
//! ```
//!
//! A chunk's result depends on its own children, on the [`Progress`] before it, and on the ledger's [`Key`]. In
//! a container that wraps, it also depends on the next chunk's first child, which is what ended its last line.

use std::ops::Range;

use super::rigid::{LineSum, Pen, Stack};
use crate::geometry::{Axis, X, Y};
use crate::{Constraint, Edges};

/// A node is asked three or four questions in a run, and arranged once.
const KEPT: usize = 5;

/// What a pass is for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Size(Axis),
    Places,
}

/// All that a pass depends on besides the container's style and children.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Key {
    pub purpose: Purpose,
    pub space: [Constraint; 2],
    pub unbounded: [bool; 2],
    pub gap: [f32; 2],
    pub inset: Edges,
}

/// All that a pass carries from one child to the next.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Progress {
    pub sum: LineSum,
    pub pen: Pen,
    pub stack: Stack,
    pub largest: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Chunk {
    /// The position of its first child.
    pub start: usize,
    pub before: Progress,
    /// The room that its own items need, on the axes that the pass has a use for.
    pub room: [f32; 2],
    pub is_stale: bool,
    /// Whether it has absolute children.
    pub has_absolute: bool,
    /// Whether it was passed over again, and its absolute children are yet to be placed.
    pub is_fresh: bool,
}

pub(super) struct Ledger {
    pub key: Key,
    /// In order, from child 0. None if nothing is known.
    pub chunks: Vec<Chunk>,
    /// The chunks that are about to replace stale ones.
    pub fresh: Vec<Chunk>,
    /// Holds every stale chunk.
    pub stale: Range<usize>,
    pub total: Progress,
    /// The most that any chunk needs.
    pub room: [f32; 2],
    /// The size that the absolute children were placed in.
    pub size: [f32; 2],
    /// Whether any chunk may have absolute children.
    pub has_absolute: bool,
    /// Whether any item may have a percentage of the length that grows as items are added.
    pub follows_length: bool,
}

impl Ledger {
    /// Makes everything stale.
    pub fn restart(&mut self) {
        self.chunks.clear();
        let before = Progress::default();
        self.chunks.push(Chunk {
            start: 0,
            before,
            room: [0.0; 2],
            is_stale: true,
            has_absolute: false,
            is_fresh: false,
        });
        self.room = [0.0; 2];
        (self.stale, self.has_absolute, self.follows_length) = (0..1, false, false);
    }

    /// Puts the fresh chunks in the place of these.
    pub fn replace(&mut self, old: Range<usize>) {
        let most =
            |chunks: &[Chunk], axis: Axis| chunks.iter().fold(0.0, |most, chunk| chunk.room[axis].max(most));
        let rooms = [X, Y].map(|axis| (most(&self.chunks[old.clone()], axis), most(&self.fresh, axis)));
        self.chunks.splice(old, self.fresh.drain(..));
        for (axis, (before, now)) in rooms.into_iter().enumerate() {
            let has_lost_most = now < before && before == self.room[axis];
            self.room[axis] = if has_lost_most { most(&self.chunks, axis) } else { self.room[axis].max(now) };
        }
    }

    /// Marks what depends on the child at `position`. Returns the chunks after that child's.
    fn mark(&mut self, position: usize) -> &mut [Chunk] {
        let end = self.chunks.partition_point(|chunk| chunk.start <= position);
        if let Some(own) = end.checked_sub(1) {
            let start = own.saturating_sub(usize::from(self.chunks[own].start == position));
            self.chunks[start..end].iter_mut().for_each(|chunk| chunk.is_stale = true);
            self.stale = if self.stale.is_empty() {
                start..end
            } else {
                self.stale.start.min(start)..self.stale.end.max(end)
            };
        }
        &mut self.chunks[end..]
    }
}

/// One container's ledgers, the least recently used first.
#[derive(Default)]
pub(super) struct Ledgers(Vec<Ledger>);

impl Ledgers {
    /// Takes out the ledger that comes closest to `key`, to be [put back](Self::put_back). There is one at most
    /// for placing, since the children hold only one set of places.
    pub fn take(&mut self, key: Key, can_serve: impl Fn(&Ledger) -> bool) -> Ledger {
        let places = |ledger: &Ledger| ledger.key.purpose == Purpose::Places;
        let same = self
            .0
            .iter()
            .position(|ledger| can_serve(ledger) || (key.purpose == Purpose::Places && places(ledger)));
        let spare = || self.0.iter().position(|ledger| !places(ledger)).filter(|_| self.0.len() >= KEPT);
        match same.or_else(spare) {
            Some(index) => self.0.remove(index),
            None => Ledger {
                key,
                chunks: Vec::new(),
                fresh: Vec::new(),
                stale: 0..0,
                total: Progress::default(),
                room: [0.0; 2],
                size: [0.0; 2],
                has_absolute: false,
                follows_length: false,
            },
        }
    }

    pub fn put_back(&mut self, ledger: Ledger) {
        self.0.push(ledger);
    }

    pub fn clear(&mut self) {
        self.0.iter_mut().for_each(|ledger| ledger.chunks.clear());
    }

    /// Notes that the child at `position` changed (0), came (1) or went (-1).
    pub fn note(&mut self, position: usize, growth: isize) {
        for ledger in &mut self.0 {
            let later = ledger.mark(position);
            if growth != 0 {
                later.iter_mut().for_each(|chunk| chunk.start = chunk.start.saturating_add_signed(growth));
            }
        }
    }
}
