//! How far an element's descendants reach, and telling a control once layout has settled.

use glam::Vec2;
use uitk_layout::NodeId;

use crate::event::LayoutSettled;
use crate::event::dispatch::Dispatcher;
use crate::tree::Flags;
use crate::{Element, ElementId, ElementMut, Ui};

#[derive(Default)]
pub(crate) struct Settling {
    /// The elements that are owed a [`LayoutSettled`].
    pub waiting: Vec<ElementId>,
    /// Until an element watches its extent, layout need not look for changes to one.
    has_watchers: bool,
    pub(super) rests: u64,
}

impl Ui {
    /// A number that grows whenever layout has come to rest. While it stays the same, a control that reacts to
    /// layout is still in the same round of reactions, and so can tell that it goes in circles.
    pub fn layout_rests(&self) -> u64 {
        self.settling.rests
    }
}

impl Element<'_> {
    /// The width and height that hold the element and its descendants, from its top left corner. Transforms
    /// play no part, nor does what a descendant clips away.
    pub fn extent(self) -> [f32; 2] {
        let (ui, node) = (self.ui, self.node);
        let size = ui.layout.layout_box(node).rect.size().into();
        (ui.extend_by_children(node, Vec2::ZERO, size) / ui.scale()).into()
    }
}

impl ElementMut<'_> {
    /// Has it sent one [`LayoutSettled`], as soon as style and layout are up to date.
    pub fn await_layout(&mut self) -> &mut Self {
        self.ui.await_layout(self.node);
        self
    }

    /// Has it sent [`LayoutSettled`] whenever its [`extent`](Element::extent) may have changed.
    pub fn watch_extent(&mut self) -> &mut Self {
        self.ui.tree[self.node].flags.insert(Flags::WATCHES_EXTENT);
        self.ui.settling.has_watchers = true;
        self
    }
}

impl Dispatcher<'_> {
    /// Returns whether any element was waiting.
    pub(super) fn announce_settled_layout(&mut self) -> bool {
        let count = self.ui.settling.waiting.len();
        for element in &self.ui.settling.waiting {
            if let Ok(node) = self.ui.tree.resolve(*element) {
                self.ui.tree[node].flags.remove(Flags::AWAITS_LAYOUT);
            }
        }
        for position in 0..count {
            let element = self.ui.settling.waiting[position];
            // One that has asked again meanwhile has changed something, and waits for the layout of that.
            let tree = &self.ui.tree;
            if tree.resolve(element).is_ok_and(|node| !tree[node].flags.contains(Flags::AWAITS_LAYOUT)) {
                self.dispatch(element, LayoutSettled);
                // An outer ScrollView has to see how far an inner one has just scrolled.
                self.restyle();
            }
        }
        self.ui.settling.waiting.drain(..count);
        count > 0
    }
}

impl Ui {
    fn await_layout(&mut self, node: NodeId) {
        if !self.tree[node].flags.contains(Flags::AWAITS_LAYOUT) {
            self.tree[node].flags.insert(Flags::AWAITS_LAYOUT);
            self.settling.waiting.push(self.tree.id(node));
        }
    }

    /// The last children mostly reach furthest, so they go first and spare the others the walk.
    fn extend_by_children(&self, parent: NodeId, origin: Vec2, mut extent: Vec2) -> Vec2 {
        let mut end = self.tree[parent].children.len();
        let sticks_out = |corner: Vec2, extent: Vec2| (origin + corner).cmpgt(extent).any();
        while let Some(position) = self.previous_child(parent, end, |reach| sticks_out(reach.corner, extent))
        {
            let child = self.tree[parent].children[position];
            let layout = self.layout.layout_box(child);
            let place = Vec2::from(layout.rect.position());
            self.repaint.count_searched();
            if layout.displayed && sticks_out(place + self.repaint.reach(child).corner, extent) {
                extent = extent.max(origin + place + Vec2::from(layout.rect.size()));
                if !self.confines_content(child) {
                    extent = self.extend_by_children(child, origin + place, extent);
                }
            }
            end = position;
        }
        extent
    }

    /// Tells the watcher, if there is one, whose extent depends on the children of `parent`.
    pub(crate) fn note_extent_change(&mut self, parent: NodeId) {
        if !self.settling.has_watchers {
            return;
        }
        let watches = |node: &NodeId| self.tree[*node].flags.contains(Flags::WATCHES_EXTENT);
        let limit = self.tree.path_up(parent).find(|node| watches(node) || self.confines_content(*node));
        if let Some(watcher) = limit.filter(watches) {
            self.await_layout(watcher);
        }
    }

    /// Goes through the last layout's changes. One that stays inside its parent's box changes no extent.
    pub(super) fn note_extent_changes(&mut self) {
        if !self.settling.has_watchers {
            return;
        }
        for position in 0..self.layout.changes().len() {
            let change = self.layout.changes()[position];
            if self.tree[change.node].flags.contains(Flags::WATCHES_EXTENT) {
                self.await_layout(change.node);
            }
            let Some(parent) = self.tree[change.node].parent else { continue };
            let room = Vec2::from(self.layout.layout_box(parent).rect.size());
            let reach = self.repaint.reach(change.node).corner.max(change.old_rect.size().into());
            let corner = Vec2::from(self.layout.layout_box(change.node).rect.position())
                .max(change.old_rect.position().into());
            if (corner + reach).cmpgt(room).any() {
                self.note_extent_change(parent);
            }
        }
    }
}
