//! The children in UXML that describe data and make no element.

use uitk_asset::{DataObject, VisualTreeAsset};

use crate::Attribute;

/// A child in UXML that makes no element, such as `<Columns>`. See [`Control::add_object`](crate::Control::add_object).
#[derive(Clone, Copy)]
pub struct Object<'a> {
    document: &'a VisualTreeAsset,
    position: u32,
}

impl<'a> Object<'a> {
    pub(crate) fn new(document: &'a VisualTreeAsset, position: u32) -> Self {
        Self { document, position }
    }

    fn data(self) -> &'a DataObject {
        &self.document.objects[self.position as usize]
    }

    /// Its type or tag, without the namespace.
    pub fn type_name(self) -> &'a str {
        self.document.text(self.data().type_name).rsplit('.').next().unwrap_or_default()
    }

    /// Its attributes, in the order written.
    pub fn attributes(self) -> impl Iterator<Item = Attribute<'a>> {
        let text = |index| self.document.text(index);
        self.data().attributes.iter().map(move |(name, value)| Attribute::new(text(*name), text(*value)))
    }

    /// The objects written directly in it.
    pub fn children(self) -> impl Iterator<Item = Self> {
        let own = Some(self.position);
        let later = (0..).zip(&self.document.objects).skip(self.position as usize + 1);
        let descendants = later.take_while(move |(_, object)| object.parent >= own);
        let children = descendants.filter(move |(_, object)| object.parent == own);
        children.map(move |(position, _)| Self { position, ..self })
    }
}
