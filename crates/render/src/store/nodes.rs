//! Spatial nodes: the transforms and opacities that primitives and clips refer to.

use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Mat2, Vec2};

use super::slab::Slab;
use super::tracked::Tracked;
use crate::filter::Effect;
use crate::geometry::saturate;

/// A coordinate space with an opacity. Moving or fading it rewrites no primitive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct NodeId(pub(crate) u32);

impl NodeId {
    /// The panel's own space, which cannot be changed or freed.
    pub const ROOT: Self = Self(0);
}

/// A node with its ancestors multiplied in.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct WorldNode {
    linear: [f32; 4],
    inverse: [f32; 4],
    translation: Vec2,
    pub opacity: f32,
    unused: f32,
}

impl WorldNode {
    /// A transform without an inverse shows nothing.
    fn new(transform: Affine2, opacity: f32) -> Self {
        let inverse = transform.matrix2.inverse();
        if !(transform.is_finite() && inverse.is_finite() && inverse.determinant().is_normal()) {
            return Self::default();
        }
        Self {
            linear: transform.matrix2.to_cols_array(),
            inverse: inverse.to_cols_array(),
            translation: transform.translation,
            opacity,
            unused: 0.0,
        }
    }

    fn is_on_the_grid(&self) -> bool {
        self.linear == Mat2::IDENTITY.to_cols_array() && self.translation == self.translation.floor()
    }

    pub fn transform(&self) -> Affine2 {
        Affine2::from_mat2_translation(Mat2::from_cols_array(&self.linear), self.translation)
    }
}

/// The root is nobody's child or sibling, so 0 ends those links.
#[derive(Default)]
struct Node {
    parent: u32,
    first_child: u32,
    previous: u32,
    next: u32,
    transform: Affine2,
    opacity: f32,
    filters: Vec<Effect>,
    alive: bool,
    stale: bool,
}

pub(crate) struct Nodes {
    pub world: Tracked<WorldNode>,
    pub filter_clock: u64,
    /// Whether any node has done more than move by whole pixels.
    pub has_left_the_grid: bool,
    nodes: Slab<Node>,
    stale: Vec<u32>,
    pending: Vec<u32>,
    /// The emptied lists of freed nodes, since an animation frees its node each time that it passes through rest.
    spare_filters: Vec<Vec<Effect>>,
}

impl Default for Nodes {
    fn default() -> Self {
        let mut world = Tracked::default();
        world.set(0, WorldNode::new(Affine2::IDENTITY, 1.0));
        Self {
            world,
            filter_clock: 0,
            has_left_the_grid: false,
            nodes: Slab::reserving_zero(),
            stale: Vec::new(),
            pending: Vec::new(),
            spare_filters: Vec::new(),
        }
    }
}

impl Nodes {
    pub fn create(&mut self, parent: NodeId) -> NodeId {
        let parent = self.living(parent).unwrap_or(0);
        let filters = self.spare_filters.pop().unwrap_or_default();
        let id = self.nodes.insert(Node { opacity: 1.0, alive: true, filters, ..Node::default() });
        self.link(id, parent);
        NodeId(id)
    }

    pub fn set(&mut self, id: NodeId, parent: NodeId, transform: Affine2, opacity: f32) {
        let Some(id) = self.living(id) else { return };
        let (parent, opacity) = (self.living(parent).unwrap_or(0), saturate(opacity));
        if parent != self.nodes[id].parent && !self.ancestry(parent).any(|ancestor| ancestor == id) {
            self.unlink(id);
            self.link(id, parent);
        }
        let node = &mut self.nodes[id];
        if (node.transform, node.opacity) != (transform, opacity) {
            (node.transform, node.opacity) = (transform, opacity);
            self.mark(id);
        }
    }

    pub fn filters(&self, id: NodeId) -> &[Effect] {
        &self.nodes[id.0].filters
    }

    pub fn set_filters(&mut self, id: NodeId, filters: impl Iterator<Item = Effect> + Clone) {
        if self.living(id).is_some() && !self.filters(id).iter().copied().eq(filters.clone()) {
            self.nodes[id.0].filters.clear();
            self.nodes[id.0].filters.extend(filters);
            self.filter_clock += 1;
        }
    }

    pub fn free(&mut self, id: NodeId) {
        self.set_filters(id, std::iter::empty());
        let Some(id) = self.living(id) else { return };
        while let child @ 1.. = self.nodes[id].first_child {
            self.unlink(child);
            self.link(child, self.nodes[id].parent);
        }
        self.unlink(id);
        self.spare_filters.extend(Some(self.nodes.remove(id).filters).filter(|list| list.capacity() > 0));
    }

    pub fn is_settled(&self) -> bool {
        self.stale.is_empty()
    }

    /// Brings the world transforms up to date, and counts those that changed.
    pub fn commit(&mut self) -> u64 {
        let before = self.world.clock();
        // Oldest first: parents are mostly set before their children, which then need no search upward.
        for index in 0..self.stale.len() {
            let id = self.stale[index];
            while self.nodes[id].stale {
                let topmost = self.ancestry(id).filter(|&node| self.nodes[node].stale).last();
                self.pending.extend(topmost);
                self.resolve_pending();
            }
        }
        self.stale.clear();
        self.world.clock() - before
    }

    fn resolve_pending(&mut self) {
        while let Some(id) = self.pending.pop() {
            let node = &mut self.nodes[id];
            node.stale = false;
            let parent = self.world[node.parent as usize];
            let world = WorldNode::new(parent.transform() * node.transform, parent.opacity * node.opacity);
            self.has_left_the_grid |= !world.is_on_the_grid();
            let mut child = if self.world.set(id as usize, world) { node.first_child } else { 0 };
            while child != 0 {
                self.pending.push(child);
                child = self.nodes[child].next;
            }
        }
    }

    fn living(&self, id: NodeId) -> Option<u32> {
        self.nodes.items.get(id.0 as usize)?.alive.then_some(id.0)
    }

    fn ancestry(&self, id: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(id), |&id| Some(self.nodes[id].parent)).take_while(|&id| id != 0)
    }

    fn mark(&mut self, id: u32) {
        if self.world.len() <= id as usize {
            self.world.set(id as usize, WorldNode::default());
        }
        if !std::mem::replace(&mut self.nodes[id].stale, true) {
            self.stale.push(id);
        }
    }

    fn link(&mut self, id: u32, parent: u32) {
        let next = std::mem::replace(&mut self.nodes[parent].first_child, id);
        self.nodes[next].previous = id;
        let node = &mut self.nodes[id];
        (node.parent, node.previous, node.next) = (parent, 0, next);
        self.mark(id);
    }

    fn unlink(&mut self, id: u32) {
        let Node { parent, previous, next, .. } = self.nodes[id];
        self.nodes[next].previous = previous;
        match previous {
            0 => self.nodes[parent].first_child = next,
            _ => self.nodes[previous].next = next,
        }
    }
}
