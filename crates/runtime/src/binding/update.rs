//! The binding pass: the user's edits go to the data, then the data goes to the elements.

use std::mem::take;

use super::BindingMode;
use super::convert::coerce;
use super::path::DataPath;
use super::target::ITEMS_PROPERTY;
use crate::controls::DropdownField;
use crate::event::DataEdited;
use crate::tree::Flags;
use crate::{Data, ElementId, Error, Problem, Result, Ui};

/// Where a binding's value is.
struct Location {
    /// The element that has the data.
    holder: ElementId,
    path: DataPath,
    /// The path of the item that the binding's row shows, if it is in one.
    item: Option<DataPath>,
}

impl Ui {
    pub(crate) fn has_stale_bindings(&self) -> bool {
        !self.bindings.stale.is_empty() || !self.bindings.stale_subtrees.is_empty()
    }

    pub(crate) fn write_back_edits(&mut self) {
        while let Some(field) = self.bindings.edited.pop() {
            self.for_each_binding(field, Self::write_back);
        }
    }

    pub(crate) fn update_bindings(&mut self) {
        if !self.has_stale_bindings() {
            return;
        }
        let _span = tracing::info_span!("bindings").entered();
        for element in self.take_stale_elements() {
            self.unwatch(element);
            self.for_each_binding(element, Self::read);
        }
    }

    /// Those in the panel, outermost first: a list learns its length before its rows look for their items.
    fn take_stale_elements(&mut self) -> Vec<ElementId> {
        let (mut stale, tops) = (take(&mut self.bindings.stale), take(&mut self.bindings.stale_subtrees));
        let tree = &self.tree;
        stale.retain(|element| tree.attached(*element).is_some());
        for top in tops.iter().filter_map(|top| tree.attached(*top)) {
            if !tree.path_up(top).skip(1).any(|ancestor| tops.contains(&tree.id(ancestor))) {
                let bound = tree.subtree(top).filter(|node| tree[*node].flags.contains(Flags::BOUND));
                stale.extend(bound.map(|node| tree.id(node)));
            }
        }
        stale.sort_unstable_by_key(|element| (tree[element.node].depth, element.node));
        stale.dedup();
        stale
    }

    fn for_each_binding(&mut self, element: ElementId, step: fn(&mut Self, ElementId, usize) -> Result) {
        let mut index = 0;
        while self.bindings.elements.get(&element).is_some_and(|bound| index < bound.bindings.len()) {
            if let Err(error) = step(self, element, index) {
                let binding =
                    self.bindings.elements.get(&element).and_then(|bound| bound.bindings.get(index));
                let property = binding.map(|binding| binding.declared.property.clone()).unwrap_or_default();
                self.problems.report(Problem::Binding {
                    element: self.describe(element),
                    property,
                    error: error.to_string(),
                });
            }
            index += 1;
        }
    }

    pub(super) fn unwatch(&mut self, element: ElementId) {
        let Some(bound) = self.bindings.elements.get_mut(&element) else { return };
        let places: Vec<_> = bound.bindings.iter_mut().filter_map(|binding| binding.place.take()).collect();
        for (holder, path) in places {
            if let Some(source) =
                self.bindings.elements.get_mut(&holder).and_then(|bound| bound.source.as_mut())
            {
                source.unwatch(&path, element);
            }
        }
    }

    /// Nothing while no data is around the element.
    fn locate(&self, element: ElementId, index: usize) -> Result<Option<Location>> {
        let binding = &self.bindings.elements[&element].bindings[index];
        let (mut path, mut is_complete, mut item) = (binding.path.clone(), binding.restarts_path, None);
        for node in
            self.tree.path_up(element.node).filter(|node| self.tree[*node].flags.contains(Flags::BOUND))
        {
            let holder = self.tree.id(node);
            let bound = &self.bindings.elements[&holder];
            let items = bound.bindings.iter().find(|binding| binding.declared.property == ITEMS_PROPERTY);
            if let Some((index, items)) = item.zip(items) {
                let Some((holder, list)) = &items.place else { return Ok(None) };
                let item = list.join(&DataPath::item(index))?;
                return Ok(Some(Location { holder: *holder, path: item.join(&path)?, item: Some(item) }));
            }
            if !is_complete && item.is_none() {
                path = bound.path.join(&path)?;
                (is_complete, item) = (bound.restarts_path, bound.item.filter(|_| !bound.restarts_path));
            }
            if bound.source.is_some() {
                return Ok(Some(Location { holder, path, item: None }));
            }
        }
        Ok(None)
    }

    fn read(&mut self, element: ElementId, index: usize) -> Result {
        // With no source yet, the element keeps what its document says.
        let Some(Location { holder, path, item }) = self.locate(element, index)? else { return Ok(()) };
        let Some(source) = &mut self.bound_mut(holder)?.source else { return Ok(()) };
        source.watch(&path, element);
        self.bound_mut(element)?.bindings[index].place = Some((holder, path.clone()));
        self.counters.bindings_read += 1;

        let Some(source) = self.source(holder) else { return Ok(()) };
        let binding = &self.bindings.elements[&element].bindings[index];
        let is_wanted = match binding.declared.mode {
            BindingMode::TwoWay | BindingMode::ToTarget => true,
            BindingMode::ToTargetOnce => binding.shown.is_none() || binding.shown_item != item,
            BindingMode::ToSource => false,
        };
        let value = match source.data.pointer(path.pointer()) {
            // A list's rows have bindings of their own, so the list itself needs only its length.
            Some(Data::Array(items)) if binding.declared.property == ITEMS_PROPERTY => items.len().into(),
            Some(value) => self.convert(value.clone(), &binding.declared.converters)?,
            // The row is past the end of a list that has just shrunk, and is about to go.
            None if item.as_ref().is_some_and(|item| source.data.pointer(item.pointer()).is_none()) => {
                return Ok(());
            }
            // The path leads through an `Option` that is `None`.
            None if path
                .with_ancestors()
                .map_while(|above| source.data.pointer(above.pointer()))
                .any(Data::is_null) =>
            {
                Data::Null
            }
            None => return Err(Error::NoSuchData(path.to_string())),
        };
        let binding = &mut self.bound_mut(element)?.bindings[index];
        binding.shown_item = item;
        if is_wanted && binding.shown.as_ref() != Some(&value) {
            binding.shown = Some(value.clone());
            let property = binding.declared.property.clone();
            self.set_bound_property(element, &property, value)?;
        }
        Ok(())
    }

    fn write_back(&mut self, field: ElementId, index: usize) -> Result {
        let binding = &self.bindings.elements[&field].bindings[index];
        let edited: Data = match (binding.declared.property.as_str(), self.control::<DropdownField>(field)) {
            ("value", _) => self.value(field)?,
            ("index", Ok(dropdown)) => dropdown.index().map_or((-1).into(), Data::from),
            _ => return Ok(()),
        };
        let writes = matches!(binding.declared.mode, BindingMode::TwoWay | BindingMode::ToSource);
        let (place, converters) =
            (binding.place.clone().filter(|_| writes), binding.declared.converters_back.clone());
        self.bound_mut(field)?.bindings[index].shown = Some(edited.clone());

        let Some((holder, path)) = place else { return Ok(()) };
        let held = self.source(holder).and_then(|source| source.data.pointer(path.pointer()));
        let held = held.ok_or_else(|| Error::NoSuchData(path.to_string()))?;
        let value = self.convert(edited, &converters)?;
        let value = if converters.is_empty() { coerce(value, held)? } else { value };
        if value != *held {
            self.write_data(holder, &path, value)?;
            self.send(holder, DataEdited { path: path.to_string() });
        }
        Ok(())
    }

    fn convert(&self, value: Data, converters: &[String]) -> Result<Data> {
        converters.iter().try_fold(value, |value, name| {
            Ok(self.bindings.converters.get(name).ok_or_else(|| Error::NoSuchConverter(name.clone()))?(value))
        })
    }
}
