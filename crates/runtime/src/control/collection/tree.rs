//! The ids of a tree view. Nothing here recurses, so a tree can be of any depth.

use std::cmp::Ordering;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Error, Result};

#[derive(Default)]
pub(super) struct Tree {
    roots: Vec<usize>,
    nodes: FxHashMap<usize, Node>,
    /// Whether the items that the user has not opened or closed are open.
    pub expands_by_default: bool,
}

#[derive(Default)]
pub(super) struct Node {
    pub parent: Option<usize>,
    pub children: Vec<usize>,
    /// Up to date only while the item has a position.
    pub depth: usize,
    is_expanded: Option<bool>,
    /// Its place in the order that the game gave.
    serial: usize,
}

impl Tree {
    /// Replaces the items. Those that stay keep their expansion, and a refusal changes nothing.
    pub fn replace(&mut self, items: impl IntoIterator<Item = (usize, Option<usize>)>) -> Result {
        let mut new = Self { expands_by_default: self.expands_by_default, ..Self::default() };
        for (serial, (id, parent)) in items.into_iter().enumerate() {
            let siblings = new
                .children_mut(parent)
                .ok_or(Error::BadTreeItem { id, reason: "comes before its parent" })?;
            siblings.push(id);
            let is_expanded = self.get(id).and_then(|node| node.is_expanded);
            if new.nodes.insert(id, Node { parent, is_expanded, serial, ..Node::default() }).is_some() {
                return Err(Error::BadTreeItem { id, reason: "is there twice" });
            }
        }
        *self = new;
        Ok(())
    }

    pub fn get(&self, id: usize) -> Option<&Node> {
        self.nodes.get(&id)
    }

    /// Those of no parent are the items at the top.
    pub fn children(&self, parent: Option<usize>) -> &[usize] {
        parent.map_or(&self.roots, |parent| self.get(parent).map_or(&[], |node| &node.children))
    }

    fn children_mut(&mut self, parent: Option<usize>) -> Option<&mut Vec<usize>> {
        parent.map_or(Some(&mut self.roots), |parent| {
            self.nodes.get_mut(&parent).map(|node| &mut node.children)
        })
    }

    pub fn has_children(&self, id: usize) -> bool {
        !self.children(Some(id)).is_empty()
    }

    /// An item's parent, and so on to the top.
    pub fn ancestors(&self, id: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(id), |id| self.get(*id)?.parent).skip(1)
    }

    pub fn is_expanded(&self, id: usize) -> bool {
        self.get(id).is_some_and(|node| node.is_expanded.unwrap_or(self.expands_by_default))
    }

    pub fn set_expanded(&mut self, id: usize, is_expanded: bool, with_descendants: bool) {
        let mut pending = vec![id];
        while let Some(node) = pending.pop().and_then(|id| self.nodes.get_mut(&id)) {
            node.is_expanded = Some(is_expanded);
            pending.extend(node.children.iter().filter(|_| with_descendants));
        }
    }

    /// The items whose ancestors are all open, from top to bottom.
    pub fn shown_items(&mut self) -> Vec<usize> {
        let mut shown = Vec::new();
        let mut pending: Vec<_> = self.roots.iter().rev().map(|id| (*id, 0)).collect();
        while let Some((id, depth)) = pending.pop() {
            shown.push(id);
            if self.is_expanded(id) {
                pending.extend(self.children(Some(id)).iter().rev().map(|child| (*child, depth + 1)));
            }
            self.nodes.entry(id).and_modify(|node| node.depth = depth);
        }
        shown
    }

    /// Sorts each item's children. Ties, and all of them without a comparison, are in the game's order.
    pub fn sort(&mut self, mut compare: Option<impl FnMut(&usize, &usize) -> Ordering>) {
        let serials: FxHashMap<_, _> = self.nodes.iter().map(|(id, node)| (*id, node.serial)).collect();
        for siblings in self.nodes.values_mut().map(|node| &mut node.children).chain([&mut self.roots]) {
            siblings.sort_by_key(|id| serials[id]);
            if let Some(compare) = &mut compare {
                siblings.sort_by(compare);
            }
        }
    }

    /// Puts items among the children of `parent`, before `next` or else last. Neither may be, or be inside, one
    /// of them. Returns the position that each would get there, if they were moved one after the other.
    pub fn move_items(&mut self, ids: &[usize], parent: Option<usize>, next: Option<usize>) -> Vec<usize> {
        let is_before_gap = |sibling: &usize| Some(*sibling) != next;
        let before_gap: FxHashSet<_> =
            self.children(parent).iter().copied().take_while(is_before_gap).collect();
        let moved: FxHashSet<_> = ids.iter().collect();
        let adopt = |id| Some(std::mem::replace(&mut self.nodes.get_mut(id)?.parent, parent));
        for old_parent in ids.iter().filter_map(adopt).collect::<FxHashSet<_>>() {
            if let Some(siblings) = self.children_mut(old_parent) {
                siblings.retain(|sibling| !moved.contains(sibling));
            }
        }
        if let Some(siblings) = self.children_mut(parent) {
            let gap = siblings.iter().copied().take_while(is_before_gap).count();
            siblings.splice(gap..gap, ids.iter().copied());
        }
        let positions = ids.iter().scan(before_gap.len(), |gap, id| {
            *gap += usize::from(!before_gap.contains(id));
            Some(*gap - 1)
        });
        positions.collect()
    }
}
