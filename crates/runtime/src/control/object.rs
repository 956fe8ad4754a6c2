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

    pub(crate) fn attribute(self, name: &str) -> Option<Attribute<'a>> {
        self.attributes().find(|attribute| attribute.name == name)
    }

    /// Whether it is written directly in its element.
    pub(crate) fn is_outermost(self) -> bool {
        self.data().parent.is_none()
    }

    /// Itself, then the objects in it at any depth, each with how far before it its holder is.
    fn flattened(self) -> impl Iterator<Item = (Option<u32>, Self)> {
        let later = (0..).zip(&self.document.objects).skip(self.position as usize + 1);
        let inner = later.map_while(move |(position, object)| {
            let holder = object.parent.filter(|holder| *holder >= self.position)?;
            Some((Some(position - holder), Self { position, ..self }))
        });
        std::iter::once((None, self)).chain(inner)
    }

    /// The objects written directly in it.
    pub fn children(self) -> impl Iterator<Item = Self> {
        let is_child =
            move |(distance, inner): &(Option<u32>, Self)| *distance == Some(inner.position - self.position);
        self.flattened().filter(is_child).map(|(_, child)| child)
    }
}

/// Two are equal if they and the objects in them are written alike.
impl PartialEq for Object<'_> {
    fn eq(&self, other: &Self) -> bool {
        let [a, b] = [*self, *other].map(|object| {
            object.flattened().flat_map(|(distance, inner)| {
                let attributes =
                    inner.attributes().map(|attribute| (None, attribute.name, Some(attribute.as_str())));
                std::iter::once((distance, inner.type_name(), None)).chain(attributes)
            })
        });
        a.eq(b)
    }
}
