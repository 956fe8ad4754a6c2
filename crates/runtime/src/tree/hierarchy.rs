//! Creating, moving and removing elements, and telling each pass.

use uitk_asset::{Declarations, MAX_DEPTH};
use uitk_layout::NodeId;
use uitk_style::{Identity, States};

use super::{Flags, ROOT, Walk};
use crate::event::dispatch::Dispatcher;
use crate::event::queue::Queued;
use crate::event::{AttachToPanel, ChildrenChanged, DetachFromPanel};
use crate::{ElementId, Error, Event, Result, Ui};

/// Searching a list of this many children is cheap, however far they have shifted.
const QUICKLY_SEARCHED: usize = 64;

/// Holds the place of a [`ChildrenChanged`] in the queue, so that adding many children sends one.
struct PendingChildrenChange;

impl Queued for PendingChildrenChange {
    fn dispatch(self: Box<Self>, dispatcher: &mut Dispatcher, target: ElementId) {
        if let Ok(node) = dispatcher.ui.tree.resolve(target) {
            dispatcher.ui.tree[node].flags.remove(Flags::CHILDREN_CHANGED);
            dispatcher.deliver(target, ChildrenChanged, ChildrenChanged::ROUTE);
        }
    }
}

impl Ui {
    pub(crate) fn create_node(
        &mut self,
        identity: Identity,
        style_attribute: Option<Declarations>,
    ) -> NodeId {
        let node = self.tree.allocate();
        self.style.create(node.index(), identity, style_attribute);
        self.layout.node_created(node);
        self.repaint.create(node);
        node
    }

    /// Makes `child` a child of `parent`, at `index` among the others or else last. A refusal changes nothing.
    pub(crate) fn insert_node(
        &mut self,
        parent: NodeId,
        logical_parent: NodeId,
        index: Option<usize>,
        child: NodeId,
    ) -> Result {
        let tree = &self.tree;
        let length = tree[parent].children.len() - usize::from(tree[child].parent == Some(parent));
        let index = index.unwrap_or(length);
        if child == ROOT {
            return Err(Error::PanelRoot);
        } else if index > length {
            return Err(Error::OutOfRange { index, length });
        } else if tree.holds(child, parent) {
            return Err(Error::Cycle);
        }
        let below = tree[child].children.iter().flat_map(|inner| tree.subtree(*inner));
        let height = below.map(|node| tree[node].depth - tree[child].depth).max().unwrap_or(0);
        if usize::from(tree[parent].depth + 1 + height) > MAX_DEPTH {
            return Err(Error::TooDeep);
        }

        // Reordering keeps hover, captures and transitions.
        if (tree[child].parent, tree[child].logical_parent) == (Some(parent), Some(logical_parent)) {
            self.unlink(child);
        } else {
            self.detach_node(child)?;
        }
        self.tree[parent].children.insert(index, child);
        self.tree[child].parent = Some(parent);
        self.tree[child].logical_parent = Some(logical_parent);
        self.note_child(parent, index);
        self.layout.child_inserted(parent, index, child);
        self.children_changed(parent, index);
        self.inherit_from_ancestors(child);
        if self.tree[parent].flags.contains(Flags::ATTACHED) {
            self.style.attach(child.index());
        }
        // Outside the panel too, since a parent that joins it at the same size is not measured again.
        if self.tree[parent].flags.contains(Flags::ATTACHED) || self.layout.layout_box(child).displayed {
            self.repaint.attach(child);
        }
        Ok(())
    }

    pub(crate) fn detach_node(&mut self, node: NodeId) -> Result {
        if node == ROOT {
            return Err(Error::PanelRoot);
        }
        if self.unlink(node) {
            self.inherit_from_ancestors(node);
        }
        Ok(())
    }

    pub(crate) fn remove_node(&mut self, node: NodeId) -> Result {
        let mut parts = Vec::new();
        self.destroy_subtree(node, &mut parts)?;
        while let Some(part) = parts.pop() {
            // Most have gone with the subtree.
            self.tree.resolve(part).and_then(|part| self.destroy_subtree(part, &mut parts)).ok();
        }
        Ok(())
    }

    /// Adds to `parts` what the destroyed elements owned, which may lie anywhere.
    fn destroy_subtree(&mut self, top: NodeId, parts: &mut Vec<ElementId>) -> Result {
        if self.building.elements.iter().any(|built| self.tree.holds(top, *built)) {
            return Err(Error::BeingBuilt);
        }
        self.detach_node(top)?;
        for node in self.tree.subtree(top).collect::<Vec<_>>() {
            let element = self.tree.id(node);
            let is_still_owned = |part: &&ElementId| self.tree[part.node].owner == Some(element);
            parts.extend(self.tree[node].parts.iter().filter(is_still_owned));
            if self.tree[node].flags.contains(Flags::HAS_HANDLERS) {
                self.events.orphaned_handlers.push(element);
            }
            self.forget_bindings(element);
            self.localization.forget(element);
            self.style.free(node.index());
            self.layout.node_removed(node);
            self.repaint.destroy(node, self.tree[node].children.len());
            self.tree.release(node);
        }
        Ok(())
    }

    /// Where a child is among its siblings.
    pub(crate) fn position_in(&self, parent: NodeId, child: NodeId) -> usize {
        self.layout.position(&self.tree[parent].children, child)
    }

    /// The same, for one of a run of edits. Each shifts the children further from where the search for them
    /// starts, so after about √n searches their positions are noted anew, which balances the two costs.
    pub(crate) fn position_for_edit(&mut self, parent: NodeId, child: NodeId) -> usize {
        let children = &self.tree[parent].children;
        if children.len() > QUICKLY_SEARCHED && self.layout.position_if_unmoved(children, child).is_none() {
            let is_due = self.tree.missed_positions >= children.len().isqrt();
            if is_due {
                children.iter().enumerate().for_each(|(at, child)| self.layout.note_position(*child, at));
            }
            self.tree.missed_positions = if is_due { 0 } else { self.tree.missed_positions + 1 };
        }
        self.position_in(parent, child)
    }

    /// Returns whether it had a parent.
    fn unlink(&mut self, node: NodeId) -> bool {
        let Some(parent) = self.tree[node].parent else { return false };
        let position = self.position_for_edit(parent, node);
        self.note_child(parent, position);
        self.tree[parent].children.remove(position);
        self.layout.child_removed(parent, position);
        // A list that is emptied from the front asks for this one next.
        self.tree[parent].children.get(position).inspect(|next| self.layout.note_position(**next, position));
        (self.tree[node].parent, self.tree[node].logical_parent) = (None, None);
        self.repaint.unlink(parent, node);
        self.children_changed(parent, position);
        true
    }

    fn children_changed(&mut self, parent: NodeId, position: usize) {
        self.note_extent_change(parent);
        self.note_contents(parent);
        self.touch(parent);
        self.repaint.children_changed(parent, position, self.tree[parent].children.len());
        let flags = &mut self.tree[parent].flags;
        if flags.contains(Flags::WATCHED) && !flags.contains(Flags::CHILDREN_CHANGED) {
            flags.insert(Flags::CHILDREN_CHANGED);
            self.events.sent.push((self.tree.id(parent), Box::new(PendingChildrenChange)));
        }
    }

    /// Brings up to date what the elements under `top` derive from their ancestors.
    pub(crate) fn inherit_from_ancestors(&mut self, top: NodeId) {
        let mut walk = Walk::from(top);
        while let Some(node) = walk.next(&self.tree) {
            let parent = self.tree[node].parent;
            self.tree[node].depth = parent.map_or(0, |parent| self.tree[parent].depth + 1);

            // An inner container that leaves its control takes the control's content with it.
            if let Some(logical_parent) =
                self.tree[node].logical_parent.filter(|logical| Some(*logical) != parent)
                && !self.tree.holds(logical_parent, node)
            {
                self.tree[node].logical_parent = parent;
            }

            let is_attached =
                parent.map_or(node == ROOT, |parent| self.tree[parent].flags.contains(Flags::ATTACHED));
            match (self.tree[node].flags.contains(Flags::ATTACHED), is_attached) {
                (true, false) => self.leave_panel(node),
                (false, true) => self.tell_observers(node, AttachToPanel),
                _ => {}
            }
            let flags = self.tree[node].flags;
            if flags.contains(Flags::BOUND) && flags.contains(Flags::ATTACHED) != is_attached {
                self.rebind(self.tree.id(node));
            }
            self.tree[node].flags.set(Flags::ATTACHED, is_attached);
            self.inherit_disabled_state(node);
            self.inherit_direction(node);
        }
    }

    fn inherit_direction(&mut self, node: NodeId) {
        let inherited = self.tree[node].parent.map(|parent| self.tree[parent].direction);
        let element = &mut self.tree[node];
        let direction = element.own_direction.or(inherited).unwrap_or_default();
        if std::mem::replace(&mut element.direction, direction) != direction
            && let Some(text) = &mut element.content.text
        {
            text.options.direction = direction;
            self.invalidate_text(node);
        }
    }

    fn inherit_disabled_state(&mut self, node: NodeId) {
        let is_disabled = |node: NodeId| self.style.identity(node.index()).states.contains(States::DISABLED);
        let from_above = self.tree[node].parent.is_some_and(is_disabled);
        let from_itself = self.tree[node].flags.contains(Flags::DISABLED);
        if from_above || from_itself || is_disabled(node) {
            self.style.set_states(node.index(), States::DISABLED, from_above || from_itself);
            // Only the outermost one has the class, so that the theme dims it once.
            self.style.set_class(node.index(), &"unity-disabled".into(), from_itself && !from_above);
            self.has_moved = true;
            self.touch(node);
            if from_above || from_itself {
                self.lose_focus(node);
            }
        }
    }

    fn tell_observers(&mut self, node: NodeId, event: impl Event) {
        if self.tree[node].flags.intersects(Flags::OBSERVED) {
            self.send(self.tree.id(node), event);
        }
    }

    fn leave_panel(&mut self, node: NodeId) {
        self.lose_focus(node);
        self.tell_observers(node, DetachFromPanel);
        self.style.leave_panel(node.index());
        self.send_transition_events();
        self.style.set_states(node.index(), States::HOVER | States::ACTIVE, false);
        self.pointers.forget(self.tree.id(node));
        self.repaint.leave_panel(node);
    }
}
