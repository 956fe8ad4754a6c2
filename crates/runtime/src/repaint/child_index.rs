//! Searching long lists of children, for culling, picking, extents and navigation.
//!
//! ```text
//! level 2   [              all              ]
//! level 1   [  0..8  ] [  8..16  ] [ 16..20 ]      each the reach around up to eight below
//! level 0   0 1 2 ...                      19      each child's reach, in its parent's space
//! ```
//!
//! Siblings that are next to each other mostly lie next to each other, so a search passes whole groups by.
//! A child that comes or goes cuts the index off there. The children beyond count as possibly anywhere, until
//! the next update of bounds takes them in again. That also regroups the children that have moved, each group
//! once. Short lists have no index.

use std::ops::Range;

use rustc_hash::FxHashMap;
use uitk_layout::NodeId;

use super::Reach;
use crate::Ui;

/// An element with more children than this has an index.
const SHORT_LIST: usize = 32;
const FAN_OUT: usize = 8;

#[derive(Default)]
pub(super) struct ChildIndices {
    by_parent: FxHashMap<NodeId, ChildIndex>,
    /// The parents whose index has been cut off, or has children that moved.
    incomplete: Vec<NodeId>,
}

struct ChildIndex {
    levels: Vec<Vec<Reach>>,
    /// The positions of the children with a new reach, which their groups do not hold yet.
    moved: Vec<usize>,
    is_complete: bool,
}

/// One child, or a group of them in an index.
#[derive(Clone, Copy)]
pub(crate) struct Stretch {
    level: usize,
    index: usize,
}

impl Stretch {
    /// The position of the child, if it is a single one.
    pub fn position(self) -> Option<usize> {
        (self.level == 0).then_some(self.index)
    }
}

impl ChildIndices {
    /// For a child that has come or gone at `position`, which leaves `count` of them.
    #[inline]
    pub fn cut(&mut self, parent: NodeId, position: usize, count: usize) {
        if count == SHORT_LIST {
            self.by_parent.remove(&parent);
        } else if count > SHORT_LIST {
            let new = || ChildIndex { levels: vec![Vec::new()], moved: Vec::new(), is_complete: true };
            let index = self.by_parent.entry(parent).or_insert_with(new);
            index.levels[0].truncate(position);
            if std::mem::take(&mut index.is_complete) {
                self.incomplete.push(parent);
            }
        }
    }

    /// For an element that is destroyed with `count` children.
    #[inline]
    pub fn forget(&mut self, parent: NodeId, count: usize) {
        if count > SHORT_LIST {
            self.by_parent.remove(&parent);
        }
    }

    /// For a child that the index holds.
    pub fn set(&mut self, parent: NodeId, position: usize, reach: Reach) {
        let Some(index) = self.by_parent.get_mut(&parent) else { return };
        if std::mem::replace(&mut index.levels[0][position], reach) != reach {
            index.moved.push(position);
            if std::mem::take(&mut index.is_complete) {
                self.incomplete.push(parent);
            }
        }
    }
}

impl ChildIndex {
    /// Works out the groups anew, from the one around the child at `position` on.
    fn regroup(&mut self, mut position: usize) {
        let mut level = 0;
        while self.levels[level].len() > 1 {
            self.levels.resize_with(self.levels.len().max(level + 2), Vec::new);
            let (lower, upper) = self.levels.split_at_mut(level + 1);
            position = upper[0].len().min(position / FAN_OUT);
            upper[0].truncate(position);
            upper[0].extend(lower[level][position * FAN_OUT..].chunks(FAN_OUT).map(around_all));
            level += 1;
        }
        self.levels.truncate(level + 1);
    }

    /// Works out anew the groups around the children that have moved.
    fn regroup_moved(&mut self) {
        self.moved.retain(|position| *position < self.levels[0].len());
        self.moved.sort_unstable();
        for level in 1..self.levels.len() {
            self.moved.iter_mut().for_each(|index| *index /= FAN_OUT);
            self.moved.dedup();
            for &group in &self.moved {
                let below = &self.levels[level - 1];
                self.levels[level][group] = around_all(&below[members(group, below.len())]);
            }
        }
        self.moved.clear();
    }

    /// The first wanted child of a range that has been taken in.
    fn first(&self, range: Range<usize>, is_wanted: impl Fn(&Reach) -> bool) -> Option<usize> {
        let (mut level, mut index) = (0, range.start);
        loop {
            if !is_wanted(self.levels[level].get(index)?) {
                index += 1;
                while index % FAN_OUT == 0 && level + 1 < self.levels.len() {
                    (level, index) = (level + 1, index / FAN_OUT);
                }
            } else if level == 0 {
                return range.contains(&index).then_some(index);
            } else {
                (level, index) = (level - 1, index * FAN_OUT);
            }
        }
    }

    /// The last one.
    fn last(&self, range: Range<usize>, is_wanted: impl Fn(&Reach) -> bool) -> Option<usize> {
        let (mut level, mut end) = (0, range.end);
        loop {
            let index = end.checked_sub(1)?;
            if !is_wanted(&self.levels[level][index]) {
                end = index;
                while end % FAN_OUT == 0 && level + 1 < self.levels.len() {
                    (level, end) = (level + 1, end / FAN_OUT);
                }
            } else if level == 0 {
                return range.contains(&index).then_some(index);
            } else {
                (level, end) = (level - 1, members(index, self.levels[level - 1].len()).end);
            }
        }
    }
}

/// Those below a group, on a level of this length.
fn members(group: usize, length: usize) -> Range<usize> {
    group * FAN_OUT..length.min((group + 1) * FAN_OUT)
}

#[inline]
fn around_all(reaches: &[Reach]) -> Reach {
    reaches.iter().copied().fold(Reach::NOTHING, Reach::around)
}

impl Ui {
    #[inline]
    fn child_index(&self, parent: NodeId) -> Option<&ChildIndex> {
        let is_long = self.tree[parent].children.len() > SHORT_LIST;
        is_long.then(|| self.repaint.indices.by_parent.get(&parent))?
    }

    /// The position of the first child from `start` on whose reach may be wanted. `is_wanted` must hold for
    /// the reach around any such child.
    #[inline]
    pub(crate) fn next_child(
        &self,
        parent: NodeId,
        start: usize,
        is_wanted: impl Fn(&Reach) -> bool,
    ) -> Option<usize> {
        let found = self.child_index(parent).map_or(start, |index| {
            let known = index.levels[0].len();
            index.first(start..known, is_wanted).unwrap_or(known.max(start))
        });
        (found < self.tree[parent].children.len()).then_some(found)
    }

    /// The same for the last child before `end`.
    #[inline]
    pub(crate) fn previous_child(
        &self,
        parent: NodeId,
        end: usize,
        is_wanted: impl Fn(&Reach) -> bool,
    ) -> Option<usize> {
        match self.child_index(parent).filter(|index| end <= index.levels[0].len()) {
            Some(index) => index.last(0..end, is_wanted),
            None => end.checked_sub(1),
        }
    }

    /// What a group of children, or else all of them, divides into. Bounds must be up to date.
    pub(crate) fn stretches(
        &self,
        parent: NodeId,
        group: Option<Stretch>,
    ) -> impl Iterator<Item = (Stretch, Reach)> {
        let (children, levels) = (&self.tree[parent].children, self.child_index(parent).map(|it| &it.levels));
        let (level, range) = levels.map_or((0, 0..children.len()), |levels| {
            let Stretch { level, index } = group.unwrap_or(Stretch { level: levels.len() - 1, index: 0 });
            (level - 1, members(index, levels[level - 1].len()))
        });
        range.map(move |index| {
            let reach = levels.map_or_else(|| self.reach_of(children[index]), |levels| levels[level][index]);
            (Stretch { level, index }, reach)
        })
    }

    /// Where a child is among its siblings, if an index holds it.
    #[inline]
    pub(super) fn indexed_position(&self, parent: NodeId, child: NodeId) -> Option<usize> {
        let known = self.child_index(parent)?.levels[0].len();
        self.layout.position_if_unmoved(&self.tree[parent].children[..known], child)
    }

    /// The reach around all children of an element.
    #[inline]
    pub(super) fn reach_of_children(&mut self, parent: NodeId) -> Reach {
        self.complete_index(parent);
        match self.child_index(parent).and_then(|index| index.levels.last()) {
            Some(top) => around_all(top),
            None => {
                let reaches = self.tree[parent].children.iter().map(|child| self.reach_of(*child));
                reaches.fold(Reach::NOTHING, Reach::around)
            }
        }
    }

    pub(crate) fn complete_indices(&mut self) {
        while let Some(parent) = self.repaint.indices.incomplete.pop() {
            self.complete_index(parent);
        }
    }

    #[inline]
    fn complete_index(&mut self, parent: NodeId) {
        if self.child_index(parent).is_none_or(|index| index.is_complete) {
            return;
        }
        let Some(mut index) = self.repaint.indices.by_parent.remove(&parent) else { return };
        let (known, children) = (index.levels[0].len(), &self.tree[parent].children);
        index.levels[0].extend(children[known..].iter().map(|child| self.reach_of(*child)));
        for (position, child) in children.iter().enumerate().skip(known) {
            self.layout.note_position(*child, position);
        }
        index.regroup(known);
        index.regroup_moved();
        index.is_complete = true;
        self.repaint.indices.by_parent.insert(parent, index);
    }
}
