//! Arrays that can say what changed since any earlier moment.
//!
//! Writers stamp what they change with a clock. A reader keeps the clock's value from its last visit, so any
//! number of submitters can follow the same data through a shared reference, and a new one starts from 0.

use std::ops::{Deref, Range};

use bytemuck::Pod;

const FAN_OUT: usize = 32;
const LEVELS: usize = 3;

/// When each item last changed, under coarser levels that let a search skip quiet stretches.
#[derive(Default)]
pub(crate) struct Stamps {
    levels: [Vec<u64>; LEVELS],
    clock: u64,
}

impl Stamps {
    pub fn clock(&self) -> u64 {
        self.clock
    }

    #[inline]
    pub fn mark(&mut self, mut index: usize) {
        if index >= self.levels[0].len() {
            return self.mark_all(index..index + 1);
        }
        self.clock += 1;
        for level in &mut self.levels {
            level[index] = self.clock;
            index /= FAN_OUT;
        }
    }

    #[inline]
    fn mark_all(&mut self, mut indices: Range<usize>) {
        self.clock += 1;
        for level in &mut self.levels {
            if level.len() < indices.end {
                level.resize(indices.end, 0);
            }
            level[indices.clone()].fill(self.clock);
            indices = indices.start / FAN_OUT..indices.end.div_ceil(FAN_OUT);
        }
    }

    /// Visits the runs of items changed after `since`, in order.
    pub fn changed_since(&self, since: u64, mut visit: impl FnMut(Range<usize>)) {
        if since == self.clock {
            return;
        }
        let newer = |level: usize, range: Range<usize>| {
            let stamps = &self.levels[level];
            (range.start..range.end.min(stamps.len())).filter(move |&index| stamps[index] > since)
        };
        let beneath = |index: usize| index * FAN_OUT..(index + 1) * FAN_OUT;
        let mut run = 0..0;
        for index in
            newer(2, 0..usize::MAX).flat_map(|i| newer(1, beneath(i))).flat_map(|i| newer(0, beneath(i)))
        {
            if index != run.end {
                let finished = std::mem::replace(&mut run, index..index);
                if !finished.is_empty() {
                    visit(finished);
                }
            }
            run.end = index + 1;
        }
        if !run.is_empty() {
            visit(run);
        }
    }
}

/// An array mirrored on the GPU. Writing what is already there changes nothing.
#[derive(Default)]
pub(crate) struct Tracked<T> {
    items: Vec<T>,
    stamps: Stamps,
}

impl<T: Pod> Tracked<T> {
    /// Items that share a stamp: about a cache line's worth.
    const GROUP: usize = if size_of::<T>() > 32 { 1 } else { 64 / size_of::<T>() };

    pub fn clock(&self) -> u64 {
        self.stamps.clock
    }

    /// Stores `items` from `start` on, growing to fit, and says whether that changed anything.
    pub fn write(&mut self, start: usize, items: &[T]) -> bool {
        let (known, end, before) = (self.items.len(), start + items.len(), self.clock());
        if known < end {
            self.items.resize(end, T::zeroed());
        }
        let mut at = start;
        while at < end {
            let group = at / Self::GROUP;
            let next = end.min((group + 1) * Self::GROUP);
            let (stored, new) = (&mut self.items[at..next], &items[at - start..next - start]);
            if next > known || differ(stored, new) {
                stored.copy_from_slice(new);
                self.stamps.mark(group);
            }
            at = next;
        }
        self.clock() != before
    }

    /// The same with no comparing, for items that are unlikely to be there already.
    pub fn overwrite(&mut self, start: usize, items: &[T]) {
        let end = start + items.len();
        if self.items.len() < end {
            self.items.resize(end, T::zeroed());
        }
        self.items[start..end].copy_from_slice(items);
        self.stamps.mark_all(start / Self::GROUP..end.div_ceil(Self::GROUP));
    }

    #[inline]
    pub fn set(&mut self, index: usize, item: T) -> bool {
        let Some(held) = self.items.get_mut(index) else { return self.write(index, &[item]) };
        let differs = differ(std::slice::from_ref(held), &[item]);
        if differs {
            *held = item;
            self.stamps.mark(index / Self::GROUP);
        }
        differs
    }

    pub fn truncate(&mut self, length: usize) {
        if length < self.items.len() {
            self.items.truncate(length);
            self.stamps.mark(length / Self::GROUP);
        }
    }

    /// Whether any of these items may have changed after `since`.
    pub fn touched_since(&self, range: Range<usize>, since: u64) -> bool {
        let groups = range.start / Self::GROUP..range.end.div_ceil(Self::GROUP);
        self.stamps.levels[0].get(groups).is_none_or(|stamps| stamps.iter().any(|&stamp| stamp > since))
    }

    /// Visits the runs of items changed after `since`, in order.
    pub fn changed_since(&self, since: u64, mut visit: impl FnMut(Range<usize>)) {
        self.stamps.changed_since(since, |groups| {
            let range = groups.start * Self::GROUP..self.items.len().min(groups.end * Self::GROUP);
            if !range.is_empty() {
                visit(range);
            }
        });
    }
}

/// For the few items of a group, a call to `memcmp` costs more than the comparison.
#[inline]
fn differ<T: Pod>(old: &[T], new: &[T]) -> bool {
    let pairs = bytemuck::cast_slice::<T, u32>(old).iter().zip(bytemuck::cast_slice::<T, u32>(new));
    pairs.fold(0, |bits, (old, new)| bits | (old ^ new)) != 0
}

impl<T> Deref for Tracked<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items
    }
}
