//! Finding elements.

use uitk_asset::Selector;

use crate::{Element, ElementId, Error, Result};

/// What to look for.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Query<'a> {
    /// The elements with this name.
    Name(&'a str),
    /// The elements with this class.
    Class(&'a str),
    /// The elements of exactly this type, written without its namespace.
    Type(&'a str),
    /// The elements that match a compiled selector. `:root` is where the search starts.
    Selector(&'a Selector),
}

impl<'a> Element<'a> {
    /// Itself and its descendants, in hierarchy order.
    pub fn subtree(self) -> impl Iterator<Item = Self> {
        self.ui.tree.subtree(self.node).map(|node| self.ui.element(node))
    }

    /// Those of itself and its descendants that fit a query, in hierarchy order.
    pub fn query(self, query: Query<'a>) -> impl Iterator<Item = ElementId> {
        let selector = if let Query::Selector(selector) = query { Some(selector) } else { None };
        let mut test = selector.map(|selector| self.ui.style.selector_test(selector, &[], self.node.index()));
        let fits = move |element: &Self| match query {
            Query::Name(name) => element.name() == name,
            Query::Class(class) => element.has_class(class),
            Query::Type(type_name) => element.type_name() == type_name,
            Query::Selector(_) => {
                test.as_mut().is_some_and(|test| test(element.node.index(), &self.ui.hierarchy()))
            }
        };
        self.subtree().filter(fits).map(Self::id)
    }

    /// The first of itself and its descendants with this name.
    pub fn find(self, name: &str) -> Result<ElementId> {
        self.query(Query::Name(name)).next().ok_or_else(|| Error::NoSuchElement(name.into()))
    }
}
