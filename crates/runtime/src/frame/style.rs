//! The style pass, as the frame runs it.

use uitk_asset::Change;
use uitk_layout::{LayoutPass, NodeId};
use uitk_style::{ReferenceSizes, Restyled, StylePass, StyleTree};

use crate::content::Placing;
use crate::event::CustomStyleResolved;
use crate::event::dispatch::Dispatcher;
use crate::tree::{Flags, ROOT, Tree, node_at};
use crate::{MAX_LAYOUT_PASSES, Ui};

pub(crate) struct Hierarchy<'a> {
    tree: &'a Tree,
    layout: &'a LayoutPass,
    scale: f32,
}

impl StyleTree for Hierarchy<'_> {
    #[inline]
    fn parent(&self, element: usize) -> Option<usize> {
        self.tree[node_at(element)].parent.map(NodeId::index)
    }

    #[inline]
    fn logical_parent(&self, element: usize) -> Option<usize> {
        self.tree[node_at(element)].logical_parent.map(NodeId::index)
    }

    #[inline]
    fn children(&self, element: usize) -> impl Iterator<Item = usize> {
        self.tree[node_at(element)].children.iter().map(|child| child.index())
    }

    #[inline]
    fn child_count(&self, element: usize) -> usize {
        self.tree[node_at(element)].children.len()
    }

    #[inline]
    fn child(&self, element: usize, index: usize) -> Option<usize> {
        self.tree[node_at(element)].children.get(index).map(|child| child.index())
    }

    fn virtual_children(&self, element: usize) -> Option<(usize, usize)> {
        self.tree.virtual_children.get(&node_at(element)).copied()
    }

    fn is_empty(&self, element: usize) -> bool {
        let container = &self.tree[self.tree.content_container(node_at(element))];
        container.children.is_empty()
            && container.content.text.as_ref().is_none_or(|text| text.source.is_empty())
    }

    fn reference_sizes(&self, element: usize) -> Option<ReferenceSizes> {
        let own = Some(self.layout.layout_box(node_at(element))).filter(|own| own.displayed)?;
        let parent = self.layout.layout_box(self.tree[node_at(element)].parent?);
        let (outer, inset) = (parent.rect.size(), parent.spacing.inset().total());
        Some(ReferenceSizes {
            own: own.rect.size().map(|side| side / self.scale),
            parent: [0, 1].map(|axis| (outer[axis] - inset[axis]) / self.scale),
        })
    }
}

impl Dispatcher<'_> {
    pub(super) fn restyle(&mut self) {
        self.ui.follow_viewport();
        self.ui.share_viewport();
        self.ui.show_focus_in_text_field();
        // A control may answer its data or its custom properties by changing things again.
        for _ in 0..MAX_LAYOUT_PASSES {
            self.run_bindings();
            self.ui.follow_font_faces();
            self.ui.follow_images();
            if !self.ui.style.is_dirty() && !self.ui.has_stale_bindings() {
                return;
            }
            let mut restyled = std::mem::take(&mut self.ui.restyled);
            self.timed(|times| &mut times.style, |this| this.ui.run_style(&mut restyled));
            for Restyled { element, .. } in restyled.drain(..).filter(|restyled| restyled.custom_properties) {
                let node = &self.ui.tree[node_at(element)];
                if node.control.is_some() || node.flags.intersects(Flags::OBSERVED) {
                    self.ui.send(self.ui.tree.id(node_at(element)), CustomStyleResolved);
                }
            }
            self.ui.restyled = restyled;
            self.flush();
        }
    }

    pub(crate) fn run_bindings(&mut self) {
        self.timed(|times| &mut times.bindings, |this| this.ui.update_bindings());
        self.flush();
    }
}

impl Ui {
    pub(crate) fn hierarchy(&self) -> Hierarchy<'_> {
        Hierarchy { tree: &self.tree, layout: &self.layout, scale: self.scale() }
    }

    /// The style pass, to be changed, beside the hierarchy that it reads.
    pub(crate) fn style_and_hierarchy(&mut self) -> (&mut StylePass, Hierarchy<'_>) {
        let scale = self.scale();
        (&mut self.style, Hierarchy { tree: &self.tree, layout: &self.layout, scale })
    }

    fn follow_font_faces(&mut self) {
        if self.style.take_font_faces().is_some_and(|rules| self.text.set_font_faces(rules)) {
            self.invalidate_all(Change::TEXT);
        }
    }

    fn run_style(&mut self, restyled: &mut Vec<Restyled>) {
        let _span = tracing::info_span!("style").entered();
        let (style, hierarchy) = self.style_and_hierarchy();
        style.run(&hierarchy, ROOT.index(), restyled);
        for Restyled { element, change, .. } in restyled.iter() {
            self.invalidate(node_at(*element), *change);
        }
        self.send_transition_events();
    }

    /// Tells the later passes what has become stale for an element.
    #[inline]
    pub(crate) fn invalidate(&mut self, element: NodeId, change: Change) {
        self.touch(element);
        let content = &mut self.tree[element].content;
        if change.contains(Change::LAYOUT) {
            self.layout.style_changed(element);
        }
        if let Some(text) = content.text.as_mut().filter(|_| change.contains(Change::TEXT)) {
            text.shaped = None;
        }
        if change.contains(Change::TEXT) && (content.text.is_some() || content.graphics.is_some()) {
            self.layout.content_changed(element);
        }
        if let Some(placing) = content.text.as_ref().and_then(|text| text.baseline_is_for)
            && placing != Placing::of(self.style.computed(element.index()))
        {
            self.layout.content_changed(element);
        }
        let has_text = content.text.is_some();
        let moves_ink = has_text && change.intersects(Change::TEXT | Change::INK);
        self.repaint.invalidate(element, if has_text { change } else { change - Change::TEXT }, moves_ink);
        if change.contains(Change::ORDER) {
            self.restack(element);
        }
        self.has_moved |= change.contains(Change::PICK);
    }

    pub(crate) fn invalidate_text(&mut self, element: NodeId) {
        // An element outside the panel is invalidated whole by its first style pass inside.
        if self.tree[element].flags.contains(Flags::ATTACHED) {
            self.invalidate(element, Change::TEXT);
            self.note_contents(element);
        }
    }
}
