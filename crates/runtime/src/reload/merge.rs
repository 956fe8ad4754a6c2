//! Bringing the elements of one instance in line with a new version of their document.
//!
//! Elements are placed in the document's order, parents first, as a cold load adds them. So a new container is
//! in the panel before anything moves into it, and what the document lost is removed only after all that
//! survives has left it.

use uitk_layout::NodeId;

use super::defaults::Defaults;
use super::plan::{Plan, Written};
use crate::{ElementId, Result, Ui};

/// What the merges of one reload share.
#[derive(Default)]
pub(super) struct Merging {
    pub defaults: Defaults,
    pub added: Vec<ElementId>,
    pub removed: Vec<ElementId>,
}

struct Merge<'a> {
    ui: &'a mut Ui,
    plan: &'a Plan,
    merging: &'a mut Merging,
    /// The elements of each version. One that code has removed stays removed, and keeps its stale handle.
    old: &'a [ElementId],
    new: Vec<ElementId>,
    /// For each new element, the child that was placed last.
    last_children: Vec<Option<ElementId>>,
}

impl Ui {
    /// Takes the elements of the plan's old version, the container first, and returns those of the new one.
    pub(super) fn merge(&mut self, plan: &Plan, old: &[ElementId], merging: &mut Merging) -> Vec<ElementId> {
        let (new, last_children) = (Vec::with_capacity(plan.steps.len()), vec![None; plan.steps.len()]);
        let mut merge = Merge { ui: self, plan, merging, old, new, last_children };
        merge.run();
        merge.new
    }

    /// Makes an element as its document has it, without its children.
    pub(super) fn build_written(&mut self, written: Written) -> ElementId {
        let element_type = self.type_of(written);
        let node = self.build_element(written.document(), written.position, &element_type);
        let element = self.tree.id(node);
        written.objects().for_each(|object| self.add_object(element, object));
        element
    }

    /// Runs `edit`, in which an element that leaves the panel for a moment keeps focus.
    pub(super) fn keeping_focus<T>(&mut self, edit: impl FnOnce(&mut Self) -> T) -> T {
        let focused = self.focused.take();
        let result = edit(self);
        self.focused = self.focused.or(focused);
        if self.focused.is_some_and(|focused| self.tree.attached(focused).is_none()) {
            self.set_focus(None);
        }
        result
    }

    /// The children that were added to an element, as opposed to those that its content container has of its own.
    pub(super) fn content_of(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let children = self.tree[self.tree.content_container(node)].children.iter().copied();
        children.filter(move |child| self.tree[*child].logical_parent == Some(node))
    }
}

impl Merge<'_> {
    fn run(&mut self) {
        // Moving a content container changes the logical parents inside it, so these are read first.
        let is_moved: Vec<_> = (0..self.old.len()).map(|old| self.is_moved_by_code(old)).collect();
        let guests = self.guests();

        for (position, step) in (0..).zip(&self.plan.steps) {
            let written = self.plan.new.element(position);
            let survivor = step.old.filter(|old| self.plan.survives[*old as usize]);
            let element = match survivor {
                Some(old) => self.update(self.plan.old.element(old), written, step.is_edited),
                None => self.create(written),
            };
            self.new.push(element);
            if position > 0 && !survivor.is_some_and(|old| is_moved[old as usize]) {
                let outcome = self.place(written, element, step.keeps_place);
                if outcome.is_err() && survivor.is_none() {
                    self.ui.remove(element).ok();
                }
                self.ui.report_failure(self.new[0], outcome);
            }
            self.ui.adopt_content_container(written.document(), &self.new);
        }
        for (position, guest) in guests {
            self.rehouse(self.new[position], guest).ok();
        }
        self.remove_lost();
    }

    /// The position of a node in the old version, if it is one of this instance's.
    fn old_position(&self, node: NodeId) -> Option<usize> {
        let position = self.ui.tree[node].source.as_ref()?.1 as usize;
        (self.old.get(position) == Some(&self.ui.tree.id(node))).then_some(position)
    }

    /// One that code has put inside an element that is about to go returns to the document's care.
    fn is_moved_by_code(&self, old: usize) -> bool {
        let tree = &self.ui.tree;
        let Ok(node) = tree.resolve(self.old[old]) else { return false };
        let Some(parent) = self.old.get(self.plan.old.document.nodes[old].parent as usize) else {
            return false;
        };
        let holder = || tree.path_up(node).skip(1).find_map(|ancestor| self.old_position(ancestor));
        tree[node].logical_parent.map(|parent| tree.id(parent)) != Some(*parent)
            && holder().is_none_or(|holder| self.plan.survives[holder])
    }

    /// The children added from code that may have to move, each with the new position of its parent: that of an
    /// element that changes its type, or to which the document gives a content container.
    fn guests(&self) -> Vec<(usize, ElementId)> {
        let (tree, mut guests) = (&self.ui.tree, Vec::new());
        for (position, step) in self.plan.steps.iter().enumerate() {
            let Some(old) = step.old.map(|old| old as usize) else { continue };
            let versions = [&self.plan.old.document.nodes[old], &self.plan.new.document.nodes[position]];
            if (!self.plan.survives[old] || versions.iter().any(|node| node.content_container.is_some()))
                && let Ok(host) = tree.resolve(self.old[old])
                // The children of a control without a content container are likely to be its parts.
                && (tree[host].control.is_none() || tree.content_container(host) != host)
            {
                let is_guest =
                    |child: &NodeId| tree[*child].owner.is_none() && self.old_position(*child).is_none();
                guests.extend(
                    self.ui.content_of(host).filter(is_guest).map(|guest| (position, tree.id(guest))),
                );
            }
        }
        guests
    }

    fn rehouse(&mut self, host: ElementId, guest: ElementId) -> Result {
        let tree = &self.ui.tree;
        let (host, guest) = (tree.resolve(host)?, tree.resolve(guest)?);
        let holder = tree.content_container(host);
        if (tree[guest].parent, tree[guest].logical_parent) == (Some(holder), Some(host)) {
            return Ok(());
        }
        self.ui.keeping_focus(|ui| ui.insert_node(holder, host, None, guest))
    }

    fn update(&mut self, old: Written, new: Written, is_edited: bool) -> ElementId {
        let element = self.old[old.position as usize];
        let Ok(node) = self.ui.tree.resolve(element) else { return element };
        let live = &mut self.ui.tree[node];
        if let Some(inner) = old.node().content_container {
            live.content_container.take_if(|held| *held == self.old[inner as usize]);
        }
        if new.position > 0 {
            live.source = Some((new.document().clone(), new.position));
        }
        if is_edited {
            let defaults = &mut self.merging.defaults;
            self.ui.while_building(node, |ui| ui.update_element(element, [old, new], defaults));
        }
        element
    }

    fn create(&mut self, written: Written) -> ElementId {
        let parent = self.new[written.node().parent as usize];
        if self.ui.tree.resolve(parent).is_err() {
            return parent;
        }
        let element = self.ui.build_written(written);
        self.merging.added.push(element);
        element
    }

    fn place(&mut self, written: Written, element: ElementId, keeps_place: bool) -> Result {
        let (tree, parent_position) = (&self.ui.tree, written.node().parent as usize);
        let (Ok(node), Ok(parent)) = (tree.resolve(element), tree.resolve(self.new[parent_position])) else {
            return Ok(());
        };
        let holder =
            if written.node().bypasses_content_container { parent } else { tree.content_container(parent) };
        let previous = self.last_children[parent_position].replace(element);
        if keeps_place && (tree[node].parent, tree[node].logical_parent) == (Some(holder), Some(parent)) {
            return Ok(());
        }
        let is_in_holder = |node: &NodeId| tree[*node].parent == Some(holder);
        let previous = previous.and_then(|previous| tree.resolve(previous).ok()).filter(is_in_holder);
        let is_sibling = is_in_holder(&node);
        let index = match previous {
            Some(previous) => self.ui.position_for_edit(holder, previous) + 1,
            None => self.first_index(written, parent, holder),
        };
        let is_earlier = is_sibling && self.ui.position_for_edit(holder, node) < index;
        let index = index - usize::from(is_earlier);
        self.ui.keeping_focus(|ui| ui.insert_node(holder, parent, Some(index), node))
    }

    /// Where the first child that a document gives `parent` goes: after any parts, and before what code added.
    fn first_index(&mut self, written: Written, parent: NodeId, holder: NodeId) -> usize {
        let (tree, written_parent) = (&self.ui.tree, self.plan.new.element(written.node().parent));
        let (siblings, count) = (&tree[holder].children, tree[holder].children.len());
        let is_added_to_parent = |child: &NodeId| tree[*child].logical_parent == Some(parent);
        let is_sibling = |child: &NodeId| is_added_to_parent(child) && self.old_position(*child).is_some();
        if let Some(index) = siblings.iter().position(is_sibling) {
            index
        } else if holder != parent && written_parent.node().content_container.is_some() {
            siblings.iter().position(is_added_to_parent).unwrap_or(count)
        } else if holder != parent || tree[parent].control.is_none() || count == 0 {
            0
        } else if written_parent.position == 0
            || self.plan.steps[written_parent.position as usize].old.is_none()
        {
            count
        } else {
            // Only a twin can tell a control's parts from the children that code added to it.
            let twin = self.ui.build_written(written_parent);
            let parts = self.ui.tree[twin.node].children.len();
            self.ui.remove(twin).ok();
            parts.min(self.ui.tree[holder].children.len())
        }
    }

    fn remove_lost(&mut self) {
        let lost = self.old.iter().zip(&self.plan.survives).filter(|(_, survives)| !**survives);
        let start = self.merging.removed.len();
        self.merging
            .removed
            .extend(lost.map(|(old, _)| *old).filter(|old| self.ui.tree.resolve(*old).is_ok()));
        for element in self.merging.removed[start..].iter().rev() {
            // It may have gone with another.
            self.ui.remove(*element).ok();
        }
    }
}
