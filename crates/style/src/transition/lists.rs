//! Room for the lists of filters and shadows that an element shows on its way from one list to another.

use uitk_asset::{BoxShadow, Filter, Filters, List, PropertyType, Value};

/// The lists made for one element. One that nothing shows any more is written over, so an animation takes
/// turns between two and allocates nothing after its second frame.
#[derive(Default)]
pub(crate) struct Lists(Vec<Value>);

pub(super) trait Reusable: PropertyType + FromIterator<Self::Item> {
    type Item;

    /// The items of `value`, if it is such a list and is not shared.
    fn items_of(value: &mut Value) -> Option<&mut [Self::Item]>;
}

impl Reusable for Filters {
    type Item = Filter;

    fn items_of(value: &mut Value) -> Option<&mut [Filter]> {
        if let Value::Filters(filters) = value { filters.get_mut() } else { None }
    }
}

impl Reusable for List<BoxShadow> {
    type Item = BoxShadow;

    fn items_of(value: &mut Value) -> Option<&mut [BoxShadow]> {
        if let Value::BoxShadows(shadows) = value { shadows.get_mut() } else { None }
    }
}

impl Lists {
    /// A list of `items`, unless one of them is missing.
    #[inline(never)]
    pub(super) fn of<L: Reusable>(
        &mut self,
        items: impl ExactSizeIterator<Item = Option<L::Item>>,
    ) -> Option<Value> {
        for list in &mut self.0 {
            if let Some(room) = L::items_of(list).filter(|room| room.len() == items.len()) {
                for (held, item) in room.iter_mut().zip(items) {
                    *held = item?;
                }
                return Some(list.clone());
            }
        }
        self.0.push(items.collect::<Option<L>>()?.into_value());
        self.0.last().cloned()
    }
}
