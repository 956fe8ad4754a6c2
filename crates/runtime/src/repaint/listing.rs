//! The listed elements, linked into a tree of their own, and the paint order that follows from it.

use uitk_layout::NodeId;
use uitk_render::{Block, ClipId, Rect};

use super::{OrderStep, Place, Repaint, SpatialId, Surroundings};
use crate::Ui;
use crate::tree::ROOT;

/// An index into [`Repaint::listed`] and [`Repaint::links`].
pub(super) type Entry = u32;

/// The part of an entry that each new order reads, kept apart so that all of them fit the processor's cache.
#[derive(Default)]
pub(super) struct Link {
    pub first_child: Option<Entry>,
    next_sibling: Option<Entry>,
    pub block: Block,
    pub has_layer: bool,
    /// Whether its parent's children are being listed anew, and it has not come up yet.
    is_in_doubt: bool,
}

#[derive(Default)]
pub(super) struct Listed {
    /// The slot of its element.
    slot: u32,
    pub node: Option<OwnNode>,
    /// Its level if it is a stacking context, while the panel uses `z-index`.
    pub level: Option<i32>,
    /// For `mask-image`, which acts on the element itself too.
    pub outer_mask: Option<ClipId>,
    /// For `overflow`.
    pub clip: Option<ClipId>,
    /// For a background that masks the content.
    pub inner_mask: Option<ClipId>,
    /// Where it was painted, and what its children were told; nothing before its first visit.
    pub painted: Option<(Place, Surroundings)>,
    /// The part of the node's space that a long text was painted for.
    pub text_area: Option<Rect>,
}

#[derive(Clone, Copy)]
pub(super) struct OwnNode {
    pub id: SpatialId,
    /// What its content was culled to.
    pub visible: Option<Rect>,
    /// The clip of its filter layer, if it has one.
    pub layer: Option<ClipId>,
}

impl Repaint {
    #[inline]
    pub(super) fn entry(&mut self, entry: Entry) -> &mut Listed {
        &mut self.listed[entry as usize]
    }

    #[inline]
    pub(super) fn link_of(&mut self, entry: Entry) -> &mut Link {
        &mut self.links[entry as usize]
    }

    pub(super) fn list(&mut self, element: NodeId) -> Entry {
        let entry = self.vacancies.pop().unwrap_or_else(|| {
            self.listed.push(Listed::default());
            self.links.push(Link::default());
            self.listed.len() as Entry - 1
        });
        self.entry(entry).slot = element.0;
        self.slots[element.index()].listed = Some(entry);
        entry
    }

    /// Frees an entry and those of its descendants.
    pub(super) fn unlist(&mut self, entry: Entry) {
        let Link { first_child: mut next, block, .. } = std::mem::take(self.link_of(entry));
        while let Some(child) = next {
            next = self.link_of(child).next_sibling;
            self.unlist(child);
        }
        let listed = std::mem::take(self.entry(entry));
        // An element that has moved to another parent may have a new entry by now.
        self.slots[listed.slot as usize].listed.take_if(|held| *held == entry);
        self.vacancies.push(entry);
        self.data.release(block);
        for clip in [listed.inner_mask, listed.clip, listed.outer_mask].into_iter().flatten() {
            self.data.free_clip(clip);
        }
        if let Some(node) = listed.node {
            self.data.free_node(node.id);
        }
    }

    /// Puts the listed children of `parent` in doubt. Returns the mark to give to [`Self::drop_doubted`].
    pub(super) fn doubt_children(&mut self, parent: Entry) -> usize {
        let (mark, mut next) = (self.doubted.len(), self.link_of(parent).first_child);
        while let Some(child) = next {
            self.doubted.push(child);
            self.link_of(child).is_in_doubt = true;
            next = self.link_of(child).next_sibling;
        }
        mark
    }

    /// Makes `next` follow `previous` among the children of `parent`, or else begin them.
    #[inline]
    pub(super) fn link(&mut self, parent: Entry, previous: Option<Entry>, next: Option<Entry>) {
        let link = match previous {
            Some(previous) => &mut self.link_of(previous).next_sibling,
            None => &mut self.link_of(parent).first_child,
        };
        self.needs_order |= std::mem::replace(link, next) != next;
        next.inspect(|next| self.link_of(*next).is_in_doubt = false);
    }

    /// Unlists the children that are still in doubt.
    pub(super) fn drop_doubted(&mut self, mark: usize) {
        for position in mark..self.doubted.len() {
            let child = self.doubted[position];
            if self.link_of(child).is_in_doubt {
                self.unlist(child);
            }
        }
        self.doubted.truncate(mark);
    }
}

impl Ui {
    pub(super) fn write_order(&mut self) {
        self.repaint.order.clear();
        if let Some(root) = self.repaint.slots[ROOT.index()].listed {
            self.add_steps(root);
        }
        let repaint = &mut self.repaint;
        repaint.stacking.sort(&mut repaint.order);
        let mut order = repaint.data.order();
        for step in &repaint.order {
            match *step {
                OrderStep::Block(entry) => order.block(&repaint.links[entry as usize].block),
                OrderStep::BeginLayer(node, clip) => order.begin_layer(node, clip),
                OrderStep::EndLayer => order.end_layer(),
                OrderStep::Context { .. } => {}
            }
        }
    }

    /// Adds those of a subtree, in tree order.
    #[inline]
    fn add_steps(&mut self, entry: Entry) {
        if self.repaint.link_of(entry).has_layer || self.uses_z_index() {
            return self.add_bracketed_steps(entry);
        }
        self.add_blocks(entry);
    }

    #[inline]
    fn add_blocks(&mut self, entry: Entry) {
        self.repaint.order.push(OrderStep::Block(entry));
        let mut next = self.repaint.link_of(entry).first_child;
        while let Some(child) = next {
            next = self.repaint.link_of(child).next_sibling;
            self.add_steps(child);
        }
    }

    #[inline(never)]
    fn add_bracketed_steps(&mut self, entry: Entry) {
        let &mut Listed { slot, node, .. } = self.repaint.entry(entry);
        let (level, start) = (self.level_in_use(NodeId(slot)), self.repaint.order.len());
        let layer = node.and_then(|node| Some((node.id, node.layer?)));
        self.repaint.entry(entry).level = level;
        self.repaint.order.extend(level.map(|level| OrderStep::Context { level, end: 0 }));
        self.repaint.order.extend(layer.map(|(node, clip)| OrderStep::BeginLayer(node, clip)));
        self.add_blocks(entry);
        self.repaint.order.extend(layer.map(|_| OrderStep::EndLayer));
        if let Some(level) = level {
            self.repaint.order[start] = OrderStep::Context { level, end: self.repaint.order.len() as u32 };
        }
    }

    #[inline]
    pub(super) fn level_in_use(&self, element: NodeId) -> Option<i32> {
        self.uses_z_index().then(|| self.stacking_level(element))?
    }
}
