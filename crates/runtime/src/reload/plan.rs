//! How one version of a document becomes another. It is worked out once for all instances.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use uitk_asset::{Declarations, Name, Node, TextIndex, VisualTreeAsset};

use super::matching::match_elements;
use super::outline::Outline;
use super::sequence::keep_rising;
use crate::Object;

pub(super) struct Plan {
    pub old: Version,
    pub new: Version,
    /// One for each new element.
    pub steps: Vec<Step>,
    /// Whether each old element lives on.
    pub survives: Vec<bool>,
}

#[derive(Clone, Copy)]
pub(super) struct Step {
    /// The old element that it continues, or whose name it takes as another type.
    pub old: Option<u32>,
    /// Whether anything but its place or its children differs.
    pub is_edited: bool,
    /// Whether it has the same parent, and did not move among its siblings.
    pub keeps_place: bool,
}

impl Plan {
    pub fn new(old: Arc<VisualTreeAsset>, new: Arc<VisualTreeAsset>) -> Self {
        let (old, new) = (Version::new(old), Version::new(new));
        let (before, after) = (Outline::new(&old.document), Outline::new(&new.document));
        let old_of = match_elements(&before, &after);
        let mut survives = vec![false; old.document.nodes.len()];
        let mut steps = Vec::with_capacity(old_of.len());
        for (position, earlier) in (0..).zip(&old_of) {
            let is_edited = earlier.is_some_and(|earlier| {
                let (a, b) = (old.element(earlier), new.element(position));
                survives[earlier as usize] = position == 0 || a.types() == b.types();
                !a.is_like(b)
            });
            steps.push(Step { old: *earlier, is_edited, keeps_place: false });
        }

        let mut staying = Vec::new();
        for (parent, old_parent) in (0..).zip(&old_of) {
            let pairs = after.children(parent).iter().filter_map(|new| Some((old_of[*new as usize]?, *new)));
            staying.extend(pairs.filter(|(old, _)| Some(before.parent(*old)) == *old_parent));
            keep_rising(&mut staying, |(old, _)| *old);
            staying.drain(..).for_each(|(_, new)| steps[new as usize].keeps_place = true);
        }
        Self { old, new, steps, survives }
    }
}

/// A document, with its data objects filed by owner.
pub(super) struct Version {
    pub document: Arc<VisualTreeAsset>,
    objects: FxHashMap<u32, Vec<u32>>,
}

impl Version {
    fn new(document: Arc<VisualTreeAsset>) -> Self {
        let document = if document.nodes.is_empty() { empty_document() } else { document };
        let mut objects = FxHashMap::<_, Vec<_>>::default();
        for (position, object) in (0..).zip(&document.objects) {
            objects.entry(object.owner).or_default().push(position);
        }
        Self { document, objects }
    }

    pub fn element(&self, position: u32) -> Written<'_> {
        Written { version: self, position }
    }
}

pub(super) fn empty_document() -> Arc<VisualTreeAsset> {
    VisualTreeAsset { nodes: vec![Node::default()], ..VisualTreeAsset::default() }.into()
}

/// An element as one version of its document has it.
#[derive(Clone, Copy)]
pub(super) struct Written<'a> {
    version: &'a Version,
    pub position: u32,
}

impl<'a> Written<'a> {
    pub fn document(self) -> &'a Arc<VisualTreeAsset> {
        &self.version.document
    }

    pub fn node(self) -> &'a Node {
        &self.document().nodes[self.position as usize]
    }

    fn text(self, index: TextIndex) -> &'a Name {
        self.document().text(index)
    }

    /// Its type, and the one that stands in for that.
    pub fn types(self) -> (&'a Name, Option<&'a Name>) {
        (self.text(self.node().type_name), self.node().base_type.map(|base| self.text(base)))
    }

    pub fn name(self) -> Option<&'a Name> {
        self.node().name.map(|name| self.text(name))
    }

    pub fn classes(self) -> impl Iterator<Item = &'a Name> {
        self.node().classes.iter().map(move |class| self.text(*class))
    }

    pub fn sheets(self) -> impl Iterator<Item = &'a Name> {
        self.node().sheets.iter().map(move |sheet| self.text(*sheet))
    }

    pub fn style(self) -> Option<&'a Declarations> {
        self.node().style.map(|style| &self.document().styles[style as usize])
    }

    pub fn attributes(self) -> impl Iterator<Item = (&'a Name, &'a Name)> {
        self.node().attributes.iter().map(move |(name, value)| (self.text(*name), self.text(*value)))
    }

    pub fn attribute(self, name: &str) -> Option<&'a Name> {
        self.attributes().find(|(key, _)| *key == name).map(|(_, value)| value)
    }

    /// Those inside others included.
    pub fn objects(self) -> impl Iterator<Item = Object<'a>> {
        let positions = self.version.objects.get(&self.position).into_iter().flatten();
        positions.map(move |position| Object::new(self.document(), *position))
    }

    fn is_like(self, other: Self) -> bool {
        self.name() == other.name()
            && self.classes().eq(other.classes())
            && self.sheets().eq(other.sheets())
            && self.attributes().eq(other.attributes())
            && self.style() == other.style()
            && self.objects().eq(other.objects())
    }
}
