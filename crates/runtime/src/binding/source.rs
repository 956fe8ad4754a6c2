//! The data that elements are bound to.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::path::DataPath;
use crate::{Data, ElementId, Error, Result, Ui};

#[derive(Default)]
pub(super) struct Source {
    pub data: Data,
    /// The elements that are bound to each path, with how many of their bindings are.
    watchers: BTreeMap<DataPath, FxHashMap<ElementId, u32>>,
}

impl Source {
    pub fn watch(&mut self, path: &DataPath, element: ElementId) {
        *self.watchers.entry(path.clone()).or_default().entry(element).or_default() += 1;
    }

    pub fn unwatch(&mut self, path: &DataPath, element: ElementId) {
        let Some(elements) = self.watchers.get_mut(path) else { return };
        match elements.get_mut(&element) {
            Some(count @ 2..) => *count -= 1,
            _ => _ = elements.remove(&element),
        }
        if elements.is_empty() {
            self.watchers.remove(path);
        }
    }

    /// Replaces the value at a path, and lists the elements that show a part that differs.
    pub fn write(&mut self, path: &DataPath, value: Data, affected: &mut Vec<ElementId>) -> Result {
        let held =
            self.data.pointer_mut(path.pointer()).ok_or_else(|| Error::NoSuchData(path.to_string()))?;
        if *held != value {
            let old = std::mem::replace(held, value);
            let above = path.with_ancestors().filter_map(|ancestor| self.watchers.get(&ancestor));
            let below = self.watchers.range(path.descendants()).filter(|(inner, _)| {
                old.pointer(&inner.pointer()[path.pointer().len()..]) != self.data.pointer(inner.pointer())
            });
            affected.extend(above.chain(below.map(|(_, elements)| elements)).flat_map(FxHashMap::keys));
        }
        Ok(())
    }
}

impl Ui {
    /// Gives an element and its descendants their data, or says that it has changed. Only the properties whose
    /// values differ from last time are touched.
    pub fn set_data(&mut self, element: ElementId, data: &impl Serialize) -> Result {
        let data = to_data(data)?;
        let source = &mut self.bound_mut(element)?.source;
        if source.is_some() {
            return self.write_data(element, &DataPath::default(), data);
        }
        *source = Some(Source { data, watchers: BTreeMap::new() });
        self.rebind_subtree(element);
        Ok(())
    }

    /// Says that one part of an element's data has changed, such as `stats.health`, at the cost of that part.
    pub fn set_data_at(&mut self, element: ElementId, path: &str, value: &impl Serialize) -> Result {
        self.write_data(element, &DataPath::parse(path), to_data(value)?)
    }

    /// The data that an element was given, with the user's edits. Each edit also sends it a
    /// [`DataEdited`](crate::event::DataEdited).
    pub fn data<T: DeserializeOwned>(&self, element: ElementId) -> Result<T> {
        self.data_at(element, "")
    }

    /// One part of that data.
    pub fn data_at<T: DeserializeOwned>(&self, element: ElementId, path: &str) -> Result<T> {
        self.tree.resolve(element)?;
        let value =
            self.source(element).and_then(|source| source.data.pointer(DataPath::parse(path).pointer()));
        Ok(T::deserialize(value.ok_or_else(|| Error::NoSuchData(path.into()))?)?)
    }

    pub(super) fn source(&self, element: ElementId) -> Option<&Source> {
        self.bindings.elements.get(&element)?.source.as_ref()
    }

    pub(super) fn write_data(&mut self, element: ElementId, path: &DataPath, value: Data) -> Result {
        self.tree.resolve(element)?;
        let source = self.bindings.elements.get_mut(&element).and_then(|bound| bound.source.as_mut());
        source.ok_or_else(|| Error::NoSuchData(path.to_string()))?.write(
            path,
            value,
            &mut self.bindings.stale,
        )
    }
}

fn to_data(value: &impl Serialize) -> Result<Data> {
    Ok(serde_json::to_value(value)?)
}
