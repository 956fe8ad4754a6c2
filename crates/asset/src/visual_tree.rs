//! Documents.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::sheet::validate_declarations;
use crate::{Declarations, Name};

/// How deep elements may nest, in a document and in a panel. Real documents stay under 20.
pub const MAX_DEPTH: usize = 256;
/// The elements of one document, with its templates expanded.
pub const MAX_ELEMENTS: usize = 500_000;
/// The attributes of one element, and likewise its classes and its sheets. They are searched one by one.
pub const MAX_ATTRIBUTES: usize = 256;
/// The parts of all documents of one import, with their templates expanded. An element is eight parts. A class, a
/// sheet, an attribute and each byte of its value are one, and each of its `choices` is 32.
pub const MAX_EXPANSION: usize = 20_000_000;

/// An imported `.uxml` file, with its templates expanded.
///
/// The importer has applied attribute overrides, slots and the templates' content containers, so making
/// the elements is one pass over `nodes`, and no bundle can hold a cycle or a template that explodes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct VisualTreeAsset {
    /// Each distinct string, once.
    pub texts: Vec<Name>,
    /// Each distinct `style` attribute, once, so that like elements share a computed style.
    pub styles: Vec<Declarations>,
    /// The elements, each after its parent and its earlier siblings.
    ///
    /// The first stands for the container that the document is built into. Only its classes, sheets and
    /// content container count.
    pub nodes: Vec<Node>,
    /// The children that describe data, such as bindings and columns, each after the one that holds it.
    pub objects: Vec<DataObject>,
}

/// A position in [`VisualTreeAsset::texts`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TextIndex(pub u32);

/// One element.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Node {
    /// The node that this one is added to. If that has a content container, the element goes there.
    pub parent: u32,
    /// Whether to put the element directly into `parent` even so, as a template's own elements are.
    pub bypasses_content_container: bool,
    /// The type with its namespace, such as `UnityEngine.UIElements.Label`.
    pub type_name: TextIndex,
    /// The type to behave as if nobody registers `type_name`.
    pub base_type: Option<TextIndex>,
    /// The `name` attribute.
    pub name: Option<TextIndex>,
    /// The `class` attribute.
    pub classes: SmallVec<[TextIndex; 4]>,
    /// The names of the sheets attached to it, in order.
    pub sheets: SmallVec<[TextIndex; 4]>,
    /// The `style` attribute, as a position in [`VisualTreeAsset::styles`].
    pub style: Option<u32>,
    /// The other attributes: name, then value. One that refers to an asset holds the asset's name.
    pub attributes: SmallVec<[(TextIndex, TextIndex); 2]>,
    /// The descendant that receives the children added to this element.
    pub content_container: Option<u32>,
}

impl Node {
    /// What is held to [`MAX_ATTRIBUTES`].
    #[doc(hidden)]
    pub fn longest_list(&self) -> usize {
        self.attributes.len().max(self.classes.len()).max(self.sheets.len())
    }
}

/// A child in UXML that creates no element.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DataObject {
    /// The node that owns it.
    pub owner: u32,
    /// The object that it is written in, if any.
    pub parent: Option<u32>,
    /// The type with its namespace, or the bare tag of a wrapper such as `Bindings`.
    pub type_name: TextIndex,
    /// Its attributes: name, then value.
    pub attributes: Vec<(TextIndex, TextIndex)>,
}

impl VisualTreeAsset {
    /// The namespace of the built-in element types, with its final dot.
    pub const BUILT_IN_NAMESPACE: &str = "UnityEngine.UIElements.";

    /// The string at `index`.
    ///
    /// # Panics
    /// If the index is not one of this asset's. Those of an asset in a bundle have been checked.
    #[inline]
    pub fn text(&self, index: TextIndex) -> &Name {
        &self.texts[index.0 as usize]
    }

    /// What an attribute counts toward [`MAX_EXPANSION`]. A value is stored once, but each element that has it
    /// shapes it, or makes four more elements for each of its choices.
    #[doc(hidden)]
    pub fn parts_of_attribute(name: &str, value: &str) -> usize {
        let choices = if name == "choices" { value.split(',').count() } else { 0 };
        1 + value.len() + choices.saturating_mul(32)
    }

    pub(crate) fn validate(&self) -> Result<(), &'static str> {
        self.styles.iter().try_for_each(|style| validate_declarations(style))?;
        self.validate_nodes()?;
        self.validate_objects()?;
        self.validate_size().ok_or("it has more elements, attributes or text than the limits allow")
    }

    fn validate_nodes(&self) -> Result<(), &'static str> {
        for (position, node) in self.nodes.iter().enumerate() {
            let is_element = position > 0;
            let texts = node.classes.iter().chain(&node.sheets).chain(&node.name).chain(&node.base_type);
            if !self.has_texts(texts.chain(is_element.then_some(&node.type_name)), &node.attributes) {
                return Err("an element refers to a text that is not there");
            }
            if node.style.is_some_and(|style| style as usize >= self.styles.len()) {
                return Err("an element refers to a style that is not there");
            }
            if is_element && node.parent as usize >= position {
                return Err("an element comes before its parent");
            }
            if node.content_container.is_some_and(|inner| !self.is_inside(inner as usize, position)) {
                return Err("a content container is not inside its element");
            }
        }
        Ok(())
    }

    fn validate_objects(&self) -> Result<(), &'static str> {
        const DANGLING: &str = "a data object refers to something that is not there";
        let mut depths = Vec::with_capacity(self.objects.len());
        for object in &self.objects {
            if object.owner as usize >= self.nodes.len()
                || !self.has_texts([&object.type_name], &object.attributes)
            {
                return Err(DANGLING);
            }
            match object.parent.map_or(Some(&0), |parent| depths.get(parent as usize)) {
                None => return Err(DANGLING),
                Some(&MAX_DEPTH) => return Err("its data objects nest deeper than the limit"),
                Some(depth) => depths.push(depth + 1),
            }
        }
        Ok(())
    }

    fn has_texts<'a>(
        &self,
        texts: impl IntoIterator<Item = &'a TextIndex>,
        attributes: &'a [(TextIndex, TextIndex)],
    ) -> bool {
        let of_attributes = attributes.iter().flat_map(|(name, value)| [name, value]);
        texts.into_iter().chain(of_attributes).all(|index| (index.0 as usize) < self.texts.len())
    }

    fn validate_size(&self) -> Option<()> {
        let lists = self.nodes.iter().map(Node::longest_list);
        let longest = lists.chain(self.objects.iter().map(|object| object.attributes.len())).max();
        (longest <= Some(MAX_ATTRIBUTES)).then_some(())?;
        let of_objects = self.objects.iter().flat_map(|object| &object.attributes);
        let mut attributes = self.nodes.iter().flat_map(|node| &node.attributes).chain(of_objects);
        attributes.try_fold(MAX_EXPANSION, |left, (name, value)| {
            left.checked_sub(Self::parts_of_attribute(self.text(*name), self.text(*value)))
        })?;
        // The first node is no element.
        (self.nodes.len() <= MAX_ELEMENTS + 1).then_some(())
    }

    fn is_inside(&self, inner: usize, outer: usize) -> bool {
        let parent =
            |node: &usize| self.nodes.get(*node).filter(|_| *node > outer).map(|node| node.parent as usize);
        std::iter::successors(parent(&inner), parent).take(MAX_DEPTH).any(|ancestor| ancestor == outer)
    }
}
