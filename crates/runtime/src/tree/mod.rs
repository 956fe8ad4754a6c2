//! The elements of a panel, in a generational arena.
//!
//! Each pass keeps its own array beside this one, indexed by the same slots.

mod hierarchy;
mod instantiate;
mod structure;

use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use uitk_asset::VisualTreeAsset;
use uitk_layout::NodeId;
use uitk_text::TextDirection;

pub(crate) use self::instantiate::Building;
use crate::annotations::Annotations;
use crate::content::{Content, Text};
use crate::localization::OwnTexts;
use crate::{Control, Error, Focusing, Result};

/// A handle to an element, to copy and keep. Once the element is removed, calls with it give [`Error::Removed`].
///
/// It never comes to mean another element of its panel. It means nothing to other panels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ElementId {
    pub(crate) node: NodeId,
    generation: NonZeroU32,
}

#[cfg(feature = "accessibility")]
impl ElementId {
    pub(crate) fn to_bits(self) -> u64 {
        u64::from(self.generation.get()) << 32 | u64::from(self.node.0)
    }
}

pub(crate) const ROOT: NodeId = NodeId(0);

pub(crate) fn node_at(slot: usize) -> NodeId {
    NodeId(slot as u32)
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Flags: u16 {
        /// The panel's root is this element or one of its ancestors.
        const ATTACHED = 1;
        const IGNORES_PICKING = 1 << 1;
        /// This element itself was disabled, whatever its ancestors are.
        const DISABLED = 1 << 2;
        /// A handler has been registered on it.
        const HAS_HANDLERS = 1 << 3;
        /// Its control or owner wants its geometry, attach and detach events.
        const WATCHED = 1 << 4;
        /// It has bindings, data or a path into data.
        const BOUND = 1 << 5;
        /// Its control sets `:hover`, and pointers do not.
        const OWNS_HOVER = 1 << 6;
        /// A `ChildrenChanged` is on its way to it.
        const CHILDREN_CHANGED = 1 << 7;
        /// Its `overflow` acts on layout alone.
        const NEVER_CLIPS = 1 << 8;
        const WATCHES_EXTENT = 1 << 9;
        /// It is owed a `LayoutSettled`.
        const AWAITS_LAYOUT = 1 << 10;
        const OBSERVED = Self::HAS_HANDLERS.bits() | Self::WATCHED.bits();
    }
}

#[derive(Default)]
pub(crate) struct Node {
    pub parent: Option<NodeId>,
    pub logical_parent: Option<NodeId>,
    pub children: SmallVec<[NodeId; 4]>,
    pub content_container: Option<ElementId>,
    /// How many ancestors it has.
    pub depth: u16,
    pub flags: Flags,
    /// The `language-direction` set on it, and the one in force.
    pub own_direction: Option<TextDirection>,
    pub direction: TextDirection,
    pub focusing: Focusing,
    /// The control that it is a part of.
    pub owner: Option<ElementId>,
    /// The parts that it owns, in the tree or not.
    pub parts: Vec<ElementId>,
    pub own_texts: OwnTexts,
    pub content: Content,
    pub annotations: Option<Box<Annotations>>,
    pub control: Option<Box<dyn Control>>,
    /// The document that it was made from, and its position there.
    pub source: Option<(Arc<VisualTreeAsset>, u32)>,
}

impl Node {
    /// Its text, which is made empty if it had none.
    pub fn text_mut(&mut self) -> &mut Text {
        self.content.text.get_or_insert_with(|| Text::new(self.direction))
    }
}

#[derive(Default)]
pub(crate) struct Tree {
    nodes: Vec<Node>,
    /// Odd while the slot holds an element, so that not even another panel's handle leads to a free one.
    generations: Vec<NonZeroU32>,
    free: Vec<NodeId>,
    /// How often a child of a long list was not where it had been noted, since positions were last noted anew.
    missed_positions: usize,
    /// For the few elements whose children stand for a part of a list: the index of the first, and its length.
    pub virtual_children: FxHashMap<NodeId, (usize, usize)>,
}

impl Tree {
    /// How many slots `additional` more elements would add.
    pub fn reserve(&mut self, additional: usize) -> usize {
        let slots = additional.saturating_sub(self.free.len());
        self.nodes.reserve(slots);
        self.generations.reserve(slots);
        slots
    }

    pub fn allocate(&mut self) -> NodeId {
        if let Some(node) = self.free.pop() {
            self.next_generation(node);
            return node;
        }
        self.nodes.push(Node::default());
        self.generations.push(NonZeroU32::MIN);
        node_at(self.nodes.len() - 1)
    }

    pub fn release(&mut self, node: NodeId) {
        self[node] = Node::default();
        if !self.virtual_children.is_empty() {
            self.virtual_children.remove(&node);
        }
        // A slot that has run out of generations is retired, so that no old handle comes back to life.
        if self.next_generation(node) < u32::MAX - 1 {
            self.free.push(node);
        }
    }

    fn next_generation(&mut self, node: NodeId) -> u32 {
        let generation = &mut self.generations[node.index()];
        *generation = generation.saturating_add(1);
        generation.get()
    }

    pub fn len(&self) -> usize {
        self.nodes.len() - self.free.len()
    }

    pub fn id(&self, node: NodeId) -> ElementId {
        ElementId { node, generation: self.generations[node.index()] }
    }

    /// A handle for every slot. Free slots hold nothing.
    pub fn ids(&self) -> impl Iterator<Item = ElementId> {
        (0..self.nodes.len()).map(|slot| self.id(node_at(slot)))
    }

    pub fn resolve(&self, id: ElementId) -> Result<NodeId> {
        if self.generations.get(id.node.index()) == Some(&id.generation) {
            Ok(id.node)
        } else {
            Err(Error::Removed)
        }
    }

    /// The element, if it still exists and is in the panel.
    pub fn attached(&self, id: ElementId) -> Option<NodeId> {
        self.resolve(id).ok().filter(|node| self[*node].flags.contains(Flags::ATTACHED))
    }

    /// `node`, then its ancestors.
    pub fn path_up(&self, node: NodeId) -> impl Iterator<Item = NodeId> + Clone {
        std::iter::successors(Some(node), |node| self[*node].parent)
    }

    /// Whether `inner` is `outer` or one of its descendants.
    pub fn holds(&self, outer: NodeId, inner: NodeId) -> bool {
        self.path_up(inner).any(|node| node == outer)
    }

    /// The innermost element of the panel that is, or holds, both.
    pub fn common_ancestor(&self, a: ElementId, b: ElementId) -> Option<ElementId> {
        let (a, b) = (self.attached(a)?, self.attached(b)?);
        self.path_up(a).find(|node| self.holds(*node, b)).map(|common| self.id(common))
    }

    /// `node` and its descendants, parents first.
    pub fn subtree(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let mut walk = Walk::from(node);
        std::iter::from_fn(move || walk.next(self))
    }

    /// The element that holds the text of `node`.
    pub fn text_holder(&self, node: NodeId) -> NodeId {
        self[node].content.text_part.and_then(|part| self.resolve(part).ok()).unwrap_or(node)
    }

    /// The element that receives the children added to `node`.
    pub fn content_container(&self, mut node: NodeId) -> NodeId {
        // A container that has since been moved out of its element no longer counts.
        while let Some(inner) = self[node].content_container.and_then(|inner| self.resolve(inner).ok())
            && self.path_up(inner).skip(1).any(|ancestor| ancestor == node)
        {
            node = inner;
        }
        node
    }
}

impl Index<NodeId> for Tree {
    type Output = Node;

    #[inline]
    fn index(&self, node: NodeId) -> &Node {
        &self.nodes[node.index()]
    }
}

impl IndexMut<NodeId> for Tree {
    #[inline]
    fn index_mut(&mut self, node: NodeId) -> &mut Node {
        &mut self.nodes[node.index()]
    }
}

/// A walk over a subtree, parents first, that does not borrow the tree between steps.
pub(crate) struct Walk {
    start: Option<NodeId>,
    /// Each open ancestor, and how many of its children have been visited.
    open: SmallVec<[(NodeId, u32); 16]>,
}

impl From<NodeId> for Walk {
    fn from(start: NodeId) -> Self {
        Self { start: Some(start), open: SmallVec::new() }
    }
}

impl Walk {
    #[inline]
    pub fn next(&mut self, tree: &Tree) -> Option<NodeId> {
        let mut next = self.start.take();
        while next.is_none() {
            let (parent, visited) = self.open.last_mut()?;
            next = tree[*parent].children.get(*visited as usize).copied();
            *visited += 1;
            if next.is_none() {
                self.open.pop();
            }
        }
        next.inspect(|node| self.open.push((*node, 0)))
    }
}
