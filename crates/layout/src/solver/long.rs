//! Measuring and arranging a long container at the cost of what changed in it.
//!
//! Where nothing flexes, a pass over the children carries only a few running sums. It takes up from the
//! [`Ledger`] at the first stale chunk, and skips to the next one as soon as the sums are what they were. The
//! sums are the very ones of a full pass, so the results are the same to the bit.

use std::ops::Range;

use uitk_asset::LayoutStyle;

use super::Solver;
use super::cache::Answer;
use super::container::Container;
use super::ledger::{Chunk, Key, Ledger, Progress, Purpose};
use crate::geometry::{Axis, X, Y};
use crate::spacing::{any_percentage, offsets};
use crate::{Edges, NodeId};

/// How many children a change makes a pass go over again, at least.
const CHUNK: usize = 16;

/// With fewer children, a ledger saves nothing.
const LONG: usize = 2 * CHUNK;

/// How far a pass has read ahead of the lines that it has finished.
struct Cursor {
    /// The first child that is not collected.
    child: usize,
    /// The first item that is in no line.
    item: usize,
}

impl Solver<'_, '_> {
    /// Whether the node has enough children for a ledger.
    #[inline]
    pub fn is_long(&mut self, node: NodeId) -> bool {
        let is_long = self.context.children(node).len() >= LONG && !self.plain;
        if !is_long {
            self.nodes[node.index()].ledgers = None;
        }
        is_long
    }

    /// The size that a full pass would find, given a container without items; nothing if one is needed.
    #[inline(never)]
    pub fn measure_long(&mut self, node: NodeId, mut container: Container, axis: Axis) -> Option<Answer> {
        let mut ledger = self.take_ledger(node, &container, Purpose::Size(axis), Edges::default());
        let total = self.catch_up(node, &mut container, &mut ledger).map(|_| (ledger.total, ledger.room));
        self.close(&container);
        self.put_back(node, ledger);
        let (Progress { sum, stack, largest, .. }, room) = total?;
        container.room = room;
        let size = match axis == container.main {
            true => container.size_for(sum),
            false if container.wraps() => stack.size(&container),
            false => largest,
        };
        Some(Answer { size, room: container.room[axis] })
    }

    /// Arranges the children that need it, given a container without items. Returns false if a full pass is needed.
    #[inline(never)]
    pub fn arrange_long(&mut self, node: NodeId, mut container: Container, size: [f32; 2]) -> bool {
        let mut ledger = self.take_ledger(node, &container, Purpose::Places, self.sizing(node).inset);
        let redone = self.catch_up(node, &mut container, &mut ledger);
        if let Some(fresh) = redone.clone() {
            self.place_items(node, &container);
            let is_resized = std::mem::replace(&mut ledger.size, size) != size;
            let chunks = if is_resized { 0..ledger.chunks.len() } else { fresh };
            for index in chunks.take_while(|_| ledger.has_absolute) {
                let Chunk { start, has_absolute, .. } = ledger.chunks[index];
                if (std::mem::take(&mut ledger.chunks[index].is_fresh) || is_resized) && has_absolute {
                    let end = ledger
                        .chunks
                        .get(index + 1)
                        .map_or(self.context.children(node).len(), |next| next.start);
                    self.arrange_absolute_children(node, start..end, size);
                }
            }
        }
        self.close(&container);
        self.put_back(node, ledger);
        redone.is_some()
    }

    fn take_ledger(&mut self, node: NodeId, container: &Container, purpose: Purpose, inset: Edges) -> Ledger {
        let Container { space, unbounded, gap, .. } = *container;
        let key = Key { purpose, space, unbounded, gap, inset };
        // Adding an item lengthens the container. That is nothing to the others, unless the length squeezes one.
        let axis = container.growing_axis();
        let can_serve = |ledger: &Ledger| {
            let needed = ledger.room[axis] * 1.001 + 1.0;
            let is_ample = |key: Key| {
                key.space[axis].exact().is_some_and(|length| length > needed || !container.limits_items(axis))
            };
            let mut lengthened = ledger.key;
            if purpose.flexes(container) && !ledger.follows_length && is_ample(key) && is_ample(ledger.key) {
                lengthened.space[axis] = space[axis];
            }
            lengthened == key
        };
        let mut ledger = self.nodes[node.index()].ledgers.get_or_insert_default().take(key, can_serve);
        if !can_serve(&ledger) || ledger.chunks.is_empty() {
            ledger.restart();
        }
        ledger.key = key;
        ledger
    }

    fn put_back(&mut self, node: NodeId, ledger: Ledger) {
        self.nodes[node.index()].ledgers.get_or_insert_default().put_back(ledger);
    }

    /// Goes over the stale chunks, whose items stay in the container. Returns a range that holds the new chunks;
    /// nothing, and an empty ledger, if something flexes.
    fn catch_up(
        &mut self,
        node: NodeId,
        container: &mut Container,
        ledger: &mut Ledger,
    ) -> Option<Range<usize>> {
        let fresh = self.redo_stale_chunks(node, container, ledger).filter(|_| {
            let length = container.space[container.main].exact();
            !ledger.key.purpose.flexes(container)
                || container.wraps()
                || length.is_some_and(|length| !ledger.total.sum.flexes(container, length))
        });
        if fresh.is_none() {
            ledger.chunks.clear();
            ledger.fresh.clear();
        }
        fresh
    }

    fn redo_stale_chunks(
        &mut self,
        node: NodeId,
        container: &mut Container,
        ledger: &mut Ledger,
    ) -> Option<Range<usize>> {
        let wraps_columns = container.wraps() && container.main == Y;
        if ledger.key.purpose.flexes(container) && (wraps_columns || !container.starts_at_top_left()) {
            return None;
        }
        let stale = std::mem::take(&mut ledger.stale);
        // Replacing chunks renumbers the later ones, but leaves as many after the last stale one.
        let (mut index, untouched) = (stale.start, ledger.chunks.len() - stale.end);
        while index + untouched < ledger.chunks.len() {
            index = if ledger.chunks[index].is_stale {
                self.redo_from(node, container, ledger, index)?
            } else {
                index + 1
            };
        }
        Some(stale.start..index)
    }

    /// Replaces the chunks from `first` until one is as it was. Returns the index of that one.
    fn redo_from(
        &mut self,
        node: NodeId,
        container: &mut Container,
        ledger: &mut Ledger,
        first: usize,
    ) -> Option<usize> {
        let count = self.context.children(node).len();
        let Chunk { mut start, before: mut progress, .. } = ledger.chunks[first];
        let mut cursor = Cursor { child: start, item: container.items.end };
        let mut old = first;
        loop {
            // Ending where a chunk ended before gives the two a chance to meet.
            let old_end =
                ledger.chunks[old..].iter().map(|chunk| chunk.start).find(|next| *next > start + CHUNK / 2);
            let wanted_end = old_end.filter(|end| *end <= start + LONG).unwrap_or(start + CHUNK).min(count);
            let before = progress;
            let end = self.pass_over(node, container, ledger, &mut cursor, wanted_end, &mut progress)?;
            let has_absolute = container.has_absolute_children
                && self.context.children(node)[start..end]
                    .iter()
                    .any(|child| self.sizing(*child).is_absolute);
            ledger.has_absolute |= has_absolute;
            let room = [X, Y].map(|axis| {
                if ledger.key.purpose.needs_room(container, axis) { container.room[axis] } else { 0.0 }
            });
            ledger.fresh.push(Chunk {
                start,
                before,
                room,
                is_stale: false,
                has_absolute,
                is_fresh: has_absolute,
            });
            start = end;
            if end == count {
                (ledger.total, old) = (progress, ledger.chunks.len());
                break;
            }
            old += ledger.chunks[old..].iter().take_while(|chunk| chunk.start < end).count();
            if ledger
                .chunks
                .get(old)
                .is_some_and(|next| (next.start, next.is_stale, next.before) == (end, false, progress))
            {
                break;
            }
        }
        self.items.truncate(cursor.item);
        container.items.end = cursor.item;
        let next = first + ledger.fresh.len();
        ledger.replace(first..old);
        Some(next)
    }

    /// Carries `progress` up to the child `wanted_end`, or on to the end of a line. Returns where it stopped.
    fn pass_over(
        &mut self,
        node: NodeId,
        container: &mut Container,
        ledger: &mut Ledger,
        cursor: &mut Cursor,
        wanted_end: usize,
        progress: &mut Progress,
    ) -> Option<usize> {
        let purpose = ledger.key.purpose;
        container.room = [0.0; 2];
        self.read_up_to(node, container, ledger, cursor, wanted_end)?;
        let mut end = wanted_end;
        if purpose.flexes(container) && container.wraps() {
            let (count, length) =
                (self.context.children(node).len(), container.line_length(container.space[X].exact()?));
            loop {
                let (line_end, sum) = self.end_of_line(container, cursor.item, length);
                if line_end == container.items.end && cursor.child < count {
                    let further = (cursor.child + CHUNK.max(sum.count)).min(count);
                    self.read_up_to(node, container, ledger, cursor, further)?;
                    continue;
                } else if sum.flexes(container, length) {
                    return None;
                } else if sum.count > 0 {
                    self.stack_line(container, cursor.item..line_end, &mut progress.stack);
                }
                cursor.item = line_end;
                end = self.items.get(line_end).map_or(count, |next| next.place as usize);
                if end >= wanted_end {
                    break;
                }
            }
        } else {
            self.extend_line(container, cursor.item..container.items.end, purpose, progress)?;
            cursor.item = container.items.end;
        }
        Some(end)
    }

    /// Carries `progress` over some items of the only line.
    fn extend_line(
        &mut self,
        container: &mut Container,
        items: Range<usize>,
        purpose: Purpose,
        progress: &mut Progress,
    ) -> Option<()> {
        if purpose.is_widest(container) {
            progress.largest = progress.largest.max(self.widest_item(container, items));
            return Some(());
        }
        for item in &self.items[items.clone()] {
            progress.sum.add(container, item, self.sizing(item.node));
        }
        if purpose.flexes(container) {
            if progress.sum.flexes(container, container.space[container.main].exact()?) {
                return None;
            }
            let line_size = self.measure_line(container, items.clone());
            progress.largest = progress.largest.max(line_size);
            self.place_line(container, items, line_size, [0.0; 2], &mut progress.pen);
        }
        Some(())
    }

    /// Collects the children before `end`, with their bases; nothing if one calls for taffy.
    fn read_up_to(
        &mut self,
        node: NodeId,
        container: &mut Container,
        ledger: &mut Ledger,
        cursor: &mut Cursor,
        end: usize,
    ) -> Option<()> {
        let (purpose, first) = (ledger.key.purpose, container.items.end);
        self.collect(node, cursor.child.min(end)..end, container);
        cursor.child = cursor.child.max(end);
        for index in first..container.items.end {
            let child = self.items[index].node;
            let sizing = self.sizing(child);
            if purpose.flexes(container) && (container.needs_taffy || sizing.grow > 0.0) {
                return None;
            }
            ledger.follows_length |= (sizing.has_percentages || sizing.has_offsets)
                && follows_length(self.context.style(child), container, sizing.has_percentages);
        }
        if !purpose.is_widest(container) {
            self.find_bases_of(container, first..container.items.end);
        }
        Some(())
    }
}

impl Purpose {
    /// Whether it is the width of a column that does not wrap, which needs no bases.
    fn is_widest(self, container: &Container) -> bool {
        self == Self::Size(X) && container.main == Y && !container.wraps()
    }

    /// Whether the room along `axis` is part of the answer, or tells if a longer container changes nothing.
    fn needs_room(self, container: &Container, axis: Axis) -> bool {
        self == Self::Size(axis) || (self.flexes(container) && axis == container.growing_axis())
    }

    /// Whether it needs the items' final main sizes.
    fn flexes(self, container: &Container) -> bool {
        self != Self::Size(container.main) && !self.is_widest(container)
    }
}

/// Whether an item has a percentage of the length along which its container grows.
fn follows_length(style: &LayoutStyle, container: &Container, has_percentages: bool) -> bool {
    let axis = container.growing_axis();
    any_percentage(&[offsets(style)[axis], offsets(style)[axis + 2]])
        || (axis == X && has_percentages)
        || any_percentage(&[style.height, style.min_height, style.max_height])
        || (axis == container.main && any_percentage(&[style.flex_basis]))
}
