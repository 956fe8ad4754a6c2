//! UXML, in two steps.
//!
//! [`read_document`] turns one file into a [`Document`], in which instances only name their templates.
//! [`expand`] then builds the stored tree from a document and those that it names. So a template is parsed
//! once however often it is used, and a change to it does not parse its users again.

mod attributes;
pub(crate) mod catalog;
mod expand;
mod read;
mod size;
mod slips;
mod sprites;
mod structure;
pub(crate) mod xml;

use rustc_hash::FxHashMap;
use uitk_asset::{Declarations, Name};

use crate::diagnostic::Span;

pub(crate) use expand::{Expansion, expand};
pub(crate) use read::{DocumentSettings, read_document};
pub(crate) use size::Sizes;

pub(crate) type Attributes = Vec<(Name, Name)>;

/// One file. Its first element is the root, which stands for the container.
pub(crate) struct Document {
    pub elements: Vec<Element>,
    /// The documents that it declares as templates.
    pub templates: Vec<(Name, Span)>,
    pub has_content_container: bool,
}

#[derive(Default)]
pub(crate) struct Element {
    pub span: Span,
    /// Nothing for the root.
    pub type_name: Option<Name>,
    pub base_type: Option<Name>,
    pub name: Option<Name>,
    pub classes: Vec<Name>,
    pub sheets: Vec<Name>,
    pub style: Option<Declarations>,
    pub attributes: Attributes,
    /// Its data children, each after the one that holds it.
    pub objects: Vec<Object>,
    pub children: Vec<usize>,
    pub instance: Option<Box<Instance>>,
    pub is_content_container: bool,
    /// The slot that it offers.
    pub slot_name: Option<Name>,
    /// The slot of its parent's template that it goes into.
    pub slot: Option<Name>,
}

pub(crate) struct Object {
    /// A position among the objects of the same element.
    pub parent: Option<usize>,
    pub type_name: Name,
    pub attributes: Attributes,
}

pub(crate) struct Instance {
    /// The name of the template's document.
    pub template: Name,
    /// By the names in `element-name`, in the order written.
    pub overrides: FxHashMap<Vec<Name>, Attributes>,
    pub written_overrides: Vec<WrittenOverride>,
}

impl Instance {
    fn of(template: Name) -> Box<Self> {
        Box::new(Self { template, overrides: FxHashMap::default(), written_overrides: Vec::new() })
    }
}

/// Where the names in an `<AttributeOverrides>` are, to check them once the template is known.
pub(crate) struct WrittenOverride {
    pub path: Vec<Name>,
    pub span: Span,
    pub attributes: Vec<(Name, Span)>,
}

impl Default for Document {
    fn default() -> Self {
        let elements = vec![Element::default()];
        Self { elements, templates: Vec::new(), has_content_container: false }
    }
}
