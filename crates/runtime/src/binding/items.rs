//! The list that a collection view's `itemsSource` is bound to.

use super::path::DataPath;
use super::target::ITEMS_PROPERTY;
use super::{BindingMode, LiveBinding};
use crate::event::DataEdited;
use crate::{Data, ElementId, Result, Ui};

impl Ui {
    fn items_binding(&self, view: ElementId) -> Option<&LiveBinding> {
        let bindings = &self.bindings.elements.get(&view)?.bindings;
        bindings.iter().find(|binding| binding.declared.property == ITEMS_PROPERTY)
    }

    /// What is at a path in each item of the list that an element's `itemsSource` is bound to, if it is.
    pub fn bound_items(
        &self,
        view: ElementId,
        path: &str,
    ) -> Option<impl ExactSizeIterator<Item = &Data> + use<'_>> {
        let (holder, list) = self.items_binding(view)?.place.as_ref()?;
        let items = self.source(*holder)?.data.pointer(list.pointer())?.as_array()?;
        let path = DataPath::parse(path);
        Some(items.iter().map(move |item| item.pointer(path.pointer()).unwrap_or(&Data::Null)))
    }

    /// How long that list is now, if the binding follows it. The element is told only when bindings next run.
    pub fn bound_item_count(&self, view: ElementId) -> Option<usize> {
        let follows =
            matches!(self.items_binding(view)?.declared.mode, BindingMode::TwoWay | BindingMode::ToTarget);
        self.bound_items(view, "").filter(|_| follows).map(|items| items.len())
    }

    /// Changes that list on the user's behalf, if the binding lets edits flow back.
    pub fn edit_bound_items(&mut self, view: ElementId, edit: impl FnOnce(&mut Vec<Data>)) -> Result {
        let writes = |binding: &&LiveBinding| {
            matches!(binding.declared.mode, BindingMode::TwoWay | BindingMode::ToSource)
        };
        let place = self.items_binding(view).filter(writes).and_then(|binding| binding.place.clone());
        let Some(((holder, path), items)) = place.zip(self.bound_items(view, "")) else { return Ok(()) };
        let mut items = items.cloned().collect();
        edit(&mut items);
        self.write_data(holder, &path, Data::Array(items))?;
        self.send(holder, DataEdited { path: path.to_string() });
        Ok(())
    }
}
