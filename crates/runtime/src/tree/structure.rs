//! What `:nth-child()`, `:empty`, `+` and their like need to be told of the hierarchy.

use uitk_layout::NodeId;

use crate::{ElementMut, Ui};

impl ElementMut<'_> {
    /// Says that the children in its content container are the rows from `first` on, of a list of `count`.
    /// `:nth-child()`, `:last-child` and their like then count in that list, so stripes stay as it scrolls.
    pub fn set_virtual_children(&mut self, first: usize, count: usize) -> &mut Self {
        let container = self.ui.tree.content_container(self.node);
        if self.ui.tree.virtual_children.insert(container, (first, count)) != Some((first, count)) {
            let (style, hierarchy) = self.ui.style_and_hierarchy();
            style.virtual_children_changed(container.index(), &hierarchy);
        }
        self
    }
}

impl Ui {
    /// For a child that has just been inserted, or is about to be taken out.
    #[inline]
    pub(super) fn note_child(&mut self, parent: NodeId, index: usize) {
        if self.style.asks_about_siblings() {
            let (style, hierarchy) = self.style_and_hierarchy();
            style.child_comes_or_goes(parent.index(), index, &hierarchy);
        }
    }

    /// For a change of the children, the text or the content container of `node`.
    #[inline]
    pub(crate) fn note_contents(&mut self, node: NodeId) {
        if !self.style.asks_about_emptiness() {
            return;
        }
        let has_few = self.tree[node].children.len() <= 1;
        for holder in self.tree.path_up(node) {
            let is_affected = match self.tree[holder].content_container {
                // The container itself may be what came or went.
                Some(_) => has_few || holder == node || self.tree.content_container(holder) != node,
                None => has_few && holder == node,
            };
            if is_affected {
                self.style.emptiness_changed(holder.index());
            }
        }
    }
}
