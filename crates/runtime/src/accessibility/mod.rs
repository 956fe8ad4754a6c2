//! The AccessKit tree, for screen readers and other assistive technology.
//!
//! Each displayed element is a node, except the inner parts of a control such as a Toggle, which is one node.
//! Bounds are relative to the parent, so scrolling changes a single node. Nothing is tracked until the host
//! first asks for the tree; from then on, whatever touches an element marks it, and an update describes the
//! marked elements again and holds those that came out differently.

mod action;
mod built_in;
mod describe;
mod text;

pub use accesskit;
use accesskit::{Node, Role, TreeId, TreeInfo, TreeUpdate};
use rustc_hash::{FxHashMap, FxHashSet};
use uitk_layout::NodeId;

pub use action::ActionRequested;
pub use text::set_text_selection;

use crate::tree::ROOT;
use crate::{ElementId, Ui};

/// What the host has been told.
#[derive(Default)]
pub(crate) struct Mirror {
    nodes: FxHashMap<accesskit::NodeId, (ElementId, Node)>,
    touched: FxHashSet<NodeId>,
    focus: Option<accesskit::NodeId>,
}

impl Mirror {
    pub fn touch(&mut self, node: NodeId) {
        self.touched.insert(node);
    }

    fn get(&self, element: ElementId) -> Option<&Node> {
        self.nodes.get(&element.into()).map(|(_, node)| node)
    }

    /// Returns the node again, if it is news.
    fn record(
        &mut self,
        id: accesskit::NodeId,
        element: ElementId,
        node: Node,
    ) -> Option<(accesskit::NodeId, Node)> {
        let is_news = self.nodes.get(&id).is_none_or(|(_, held)| *held != node);
        is_news.then(|| {
            self.nodes.insert(id, (element, node.clone()));
            (id, node)
        })
    }

    fn forget_subtrees(&mut self, mut tops: Vec<accesskit::NodeId>) {
        while let Some(top) = tops.pop() {
            if let Some((_, node)) = self.nodes.remove(&top) {
                tops.extend(node.children());
            }
        }
    }
}

impl From<ElementId> for accesskit::NodeId {
    fn from(element: ElementId) -> Self {
        Self(element.to_bits())
    }
}

impl Ui {
    /// What has changed in the AccessKit tree, to be asked after each update. The first call gives the whole
    /// tree. Bounds are in physical pixels. Requests come back as [`Input::Accessibility`](crate::Input).
    pub fn accessibility_update(&mut self) -> Option<TreeUpdate> {
        let is_first = self.accessibility.is_none();
        let mut mirror = self.accessibility.take().unwrap_or_default();
        self.read_tags(&mirror, is_first);
        let mut pending = if is_first {
            vec![(ROOT, self.describe_node(ROOT))]
        } else {
            self.describe_touched(&mut mirror)
        };
        let mut nodes = Vec::new();
        while let Some((node, description)) = pending.pop() {
            let element = self.tree.id(node);
            if let Some(run) = text::run_of(&description) {
                nodes.extend(mirror.record(text::run_id(element), element, run));
            } else if !description.children().is_empty() {
                let new =
                    self.displayed_children(node).filter(|child| mirror.get(self.tree.id(*child)).is_none());
                pending.extend(new.map(|child| (child, self.describe_node(child))));
            }
            nodes.extend(mirror.record(element.into(), element, description));
        }

        let focused = self.focused.and_then(|focused| self.tree.attached(focused)).unwrap_or(ROOT);
        let focused = built_in::announced_focus(self.element(focused)).node;
        let focus = self.tree.id(self.told_of(&mirror, focused)).into();
        let has_news = mirror.focus.replace(focus) != Some(focus) || !nodes.is_empty();
        self.accessibility = Some(mirror);
        let tree = is_first.then(|| TreeInfo {
            toolkit_name: Some("uitk".into()),
            toolkit_version: Some(env!("CARGO_PKG_VERSION").into()),
            ..TreeInfo::new(self.root().into())
        });
        has_news.then_some(TreeUpdate { nodes, tree, tree_id: TreeId::ROOT, focus })
    }

    /// Stops tracking changes, for when no screen reader listens. The next update is the whole tree again.
    pub fn reset_accessibility(&mut self) {
        self.accessibility = None;
    }

    /// Tags come out of a text when it is shaped, which one that is out of view may not have been.
    fn read_tags(&mut self, mirror: &Mirror, is_first: bool) {
        let all: Vec<_> = if is_first { self.tree.subtree(ROOT).collect() } else { Vec::new() };
        for &node in all.iter().chain(&mirror.touched) {
            let (is_displayed, scale) = (self.element(node).is_displayed(), self.scale());
            let text = self.tree[node].content.text.as_mut();
            if let Some(text) = text.filter(|text| is_displayed && text.source.contains(['<', '\\'])) {
                text.shaped(&mut self.text, self.style.computed(node.index()), scale);
            }
        }
    }

    /// The element itself, or the nearest one around it, that is a node.
    fn told_of(&self, mirror: &Mirror, node: NodeId) -> NodeId {
        self.tree.path_up(node).find(|node| mirror.get(self.tree.id(*node)).is_some()).unwrap_or(ROOT)
    }

    /// Describes the nodes that may have changed, and forgets the children that they have lost, so that one
    /// which has moved is new under its new parent.
    fn describe_touched(&self, mirror: &mut Mirror) -> Vec<(NodeId, Node)> {
        let mut stale = FxHashSet::default();
        let touched = std::mem::take(&mut mirror.touched);
        for node in touched.into_iter().filter(|node| self.element(*node).is_attached()) {
            let node = self.told_of(mirror, node);
            if !stale.insert(node) {
                continue;
            }
            // A plain container only lists its children. A group takes its label from one, and a row from all below.
            let role =
                |node: &NodeId| mirror.get(self.tree.id(*node)).map_or(Role::GenericContainer, Node::role);
            stale.extend(self.tree[node].parent.filter(|parent| role(parent) != Role::GenericContainer));
            stale.extend(self.tree.path_up(node).filter(|ancestor| built_in::is_row(role(ancestor))));
            stale.extend(self.tree[node].parent.filter(|_| !self.element(node).is_displayed()));
        }

        let mut described: Vec<_> = stale.into_iter().map(|node| (node, self.describe_node(node))).collect();
        let mut lost = Vec::new();
        for (node, description) in &described {
            let held = mirror.get(self.tree.id(*node)).map_or(&[][..], Node::children);
            if held != description.children() {
                let kept: FxHashSet<_> = description.children().iter().collect();
                lost.extend(held.iter().filter(|child| !kept.contains(child)));
            }
        }
        mirror.forget_subtrees(lost);
        described.retain(|(node, _)| mirror.get(self.tree.id(*node)).is_some());
        described
    }
}
