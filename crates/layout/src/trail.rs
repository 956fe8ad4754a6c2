//! The ways from the root down to the boxes that snapping has to visit.

use crate::{LayoutTree, NodeId};

/// Listing and sorting children pays while they are at most one in this many.
const SPARSE: usize = 8;

/// A node that is further than this from its noted position shows that its siblings' are out of date too.
const FAR: usize = 64;

/// Which of a node's children snapping must visit. If any, the node's ancestors all have a trail too.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Trail {
    #[default]
    None,
    Child(NodeId),
    /// An index into [`Trails::lists`].
    Listed(u32),
    AllChildren,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    trail: Trail,
    /// Where the node was among its siblings when that was last known.
    position: u32,
}

#[derive(Default)]
pub(crate) struct Trails {
    slots: Vec<Slot>,
    lists: Vec<Vec<NodeId>>,
    free_lists: Vec<u32>,
}

impl Trails {
    /// Makes the slot of `node` as new.
    pub fn clear(&mut self, node: NodeId) {
        self.slots.resize(self.slots.len().max(node.index() + 1), Slot::default());
        self.set(node, Trail::None);
    }

    #[inline]
    fn set(&mut self, node: NodeId, trail: Trail) {
        let old = std::mem::replace(&mut self.slots[node.index()].trail, trail);
        self.release(old);
    }

    /// Takes a node's trail away, to be [released](Self::release) once it has been followed.
    #[inline]
    pub fn take(&mut self, node: NodeId) -> Trail {
        std::mem::take(&mut self.slots[node.index()].trail)
    }

    #[inline]
    pub fn release(&mut self, trail: Trail) {
        if let Trail::Listed(list) = trail {
            self.lists[list as usize].clear();
            self.free_lists.push(list);
        }
    }

    pub fn lead_everywhere(&mut self) {
        (0..self.slots.len() as u32).for_each(|index| self.set(NodeId(index), Trail::AllChildren));
    }

    /// Keeps a trail, such as waits in a detached subtree, from naming a child that has left.
    pub fn forget_children(&mut self, node: NodeId) {
        if self.slots[node.index()].trail != Trail::None {
            self.set(node, Trail::AllChildren);
        }
    }

    pub fn lead_to_children(&mut self, tree: &dyn LayoutTree, node: NodeId) {
        self.set(node, Trail::AllChildren);
        self.lead_to(tree, node);
    }

    pub fn lead_to(&mut self, tree: &dyn LayoutTree, mut node: NodeId) {
        while let Some(parent) = tree.parent(node) {
            match self.slots[parent.index()].trail {
                Trail::None => self.slots[parent.index()].trail = Trail::Child(node),
                Trail::AllChildren => return,
                Trail::Child(child) if child == node => return,
                trail => return self.add_another(parent, trail, node, tree.children(parent).len()),
            }
            node = parent;
        }
    }

    fn add_another(&mut self, parent: NodeId, trail: Trail, child: NodeId, child_count: usize) {
        let listed = if let Trail::Listed(list) = trail { self.lists[list as usize].len() } else { 1 };
        match trail {
            _ if (listed + 1) * SPARSE > child_count => self.set(parent, Trail::AllChildren),
            Trail::Child(first) => {
                let list = self.free_lists.pop().unwrap_or(self.lists.len() as u32);
                self.lists.resize_with(self.lists.len().max(list as usize + 1), Vec::new);
                self.lists[list as usize].extend([first, child]);
                self.set(parent, Trail::Listed(list));
            }
            Trail::Listed(list) => self.lists[list as usize].push(child),
            Trail::None | Trail::AllChildren => {}
        }
    }

    /// Puts a list into the order of `children`, each child once. Returns its length.
    pub fn sort(&mut self, list: u32, children: &[NodeId]) -> usize {
        let mut listed = std::mem::take(&mut self.lists[list as usize]);
        listed.iter().for_each(|child| _ = self.position(children, *child));
        listed.sort_unstable_by_key(|child| self.slots[child.index()].position);
        listed.dedup();
        self.lists[list as usize] = listed;
        self.lists[list as usize].len()
    }

    pub fn listed(&self, list: u32, index: usize) -> NodeId {
        self.lists[list as usize][index]
    }

    #[inline]
    pub fn note_position(&mut self, node: NodeId, position: usize) {
        self.slots[node.index()].position = position as u32;
    }

    /// Where `node` was among its siblings when that was last noted.
    #[inline]
    pub fn noted_position(&self, node: NodeId) -> usize {
        self.slots[node.index()].position as usize
    }

    /// Where `node` is among `siblings`. It is no further from where it was than siblings have come and gone.
    pub fn find(&self, siblings: &[NodeId], node: NodeId) -> usize {
        let last = self.noted_position(node).min(siblings.len());
        let mut nearby =
            (0..=siblings.len()).flat_map(|distance| [last + distance, last.wrapping_sub(distance)]);
        nearby.find(|position| siblings.get(*position) == Some(&node)).unwrap_or(0)
    }

    /// The same, noted for the next time.
    pub fn position(&mut self, siblings: &[NodeId], node: NodeId) -> usize {
        let position = self.find(siblings, node);
        if position.abs_diff(self.noted_position(node)) > FAR {
            siblings
                .iter()
                .enumerate()
                .for_each(|(position, sibling)| self.note_position(*sibling, position));
        }
        self.note_position(node, position);
        position
    }
}
