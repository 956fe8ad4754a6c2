//! Data binding: properties of elements that follow the game's data.
//!
//! The game hands over a serialised copy of its data, and that call is the signal: nothing is read at any other
//! time. Each source files its bindings by path, so a change visits only those that it can affect.

mod convert;
mod declared;
mod items;
mod path;
mod source;
mod target;
mod update;

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use uitk_asset::MAX_ATTRIBUTES;

use self::path::DataPath;
use self::source::Source;
use crate::tree::Flags;
use crate::{Data, ElementId, Error, Result, Ui};

/// Which way values flow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BindingMode {
    /// From the data to the element, and the user's edits of a field's `value` back.
    #[default]
    TwoWay,
    /// Only the user's edits, to the data.
    ToSource,
    /// Only from the data to the element.
    ToTarget,
    /// From the data to the element, the first time only.
    ToTargetOnce,
}

/// A tie between one property of an element and a place in its data, as `<DataBinding>` declares it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Binding {
    /// Such as `text`, `value`, `highValue`, `enabledSelf`, `itemsSource` or `style.backgroundColor`.
    pub property: String,
    /// Such as `items[2].name`, from where the element's ancestors lead. Empty is that place itself.
    pub path: String,
    /// Which way values flow.
    pub mode: BindingMode,
    /// The names of the converters that a value passes on its way to the element, in order.
    pub converters: Vec<String>,
    /// The same, on its way back.
    pub converters_back: Vec<String>,
}

impl Binding {
    /// A two-way binding with no converter.
    pub fn new(property: &str, path: &str) -> Self {
        Self { property: property.into(), path: path.into(), ..Self::default() }
    }
}

type Converter = dyn Fn(Data) -> Data + Send + Sync;

#[derive(Default)]
pub(crate) struct Bindings {
    elements: FxHashMap<ElementId, BoundElement>,
    converters: FxHashMap<String, Arc<Converter>>,
    /// The elements whose bindings must find their place again and be read.
    stale: Vec<ElementId>,
    /// The elements for whose whole subtrees that holds.
    stale_subtrees: FxHashSet<ElementId>,
    /// The fields that the user has changed.
    edited: Vec<ElementId>,
}

/// What an element with [`Flags::BOUND`] has.
#[derive(Default)]
struct BoundElement {
    source: Option<Source>,
    /// Its `data-source-path`.
    path: DataPath,
    /// Whether it names a `data-source` asset, so that its ancestors' paths do not count.
    restarts_path: bool,
    /// The item that it shows, if it is a row of a collection view.
    item: Option<usize>,
    bindings: Vec<LiveBinding>,
}

struct LiveBinding {
    declared: Binding,
    path: DataPath,
    /// Whether it names a `data-source` asset of its own.
    restarts_path: bool,
    /// The element that has its source, and its whole path there.
    place: Option<(ElementId, DataPath)>,
    /// What the element has been given, or has given.
    shown: Option<Data>,
    /// The item of a list that it was last read for.
    shown_item: Option<DataPath>,
}

impl Ui {
    /// Binds a property of an element, in place of any binding that the property has.
    pub fn bind(&mut self, element: ElementId, binding: Binding) -> Result {
        self.add_binding(element, binding, false)
    }

    /// Drops the binding of a property. The element keeps the value that it shows.
    pub fn unbind(&mut self, element: ElementId, property: &str) -> Result {
        self.unwatch(element);
        self.bound_mut(element)?.bindings.retain(|binding| binding.declared.property != property);
        if property == target::ITEMS_PROPERTY {
            self.rebind_subtree(element)
        } else {
            self.bindings.stale.push(element)
        }
        Ok(())
    }

    /// Names a function for bindings to pass values through.
    pub fn register_converter(&mut self, name: &str, convert: impl Fn(Data) -> Data + Send + Sync + 'static) {
        self.bindings.converters.insert(name.into(), Arc::new(convert));
        self.bindings.stale.extend(self.bindings.elements.keys());
    }

    /// Sets an element's `data-source-path`, which its own bindings and its descendants' start from.
    pub fn set_data_path(&mut self, element: ElementId, path: &str) -> Result {
        let path = DataPath::parse(path);
        if std::mem::replace(&mut self.bound_mut(element)?.path, path.clone()) != path {
            self.rebind_subtree(element);
        }
        Ok(())
    }

    /// Says which item of the nearest `itemsSource` binding an element shows, as collection views do for
    /// their rows. Its bindings and its descendants' start from that item.
    pub fn set_data_item(&mut self, element: ElementId, index: usize) -> Result {
        if self.bound_mut(element)?.item.replace(index) != Some(index) {
            self.rebind_subtree(element);
        }
        Ok(())
    }

    fn add_binding(&mut self, element: ElementId, declared: Binding, restarts_path: bool) -> Result {
        self.unbind(element, &declared.property)?;
        let path = DataPath::parse(&declared.path);
        let bindings = &mut self.bound_mut(element)?.bindings;
        if bindings.len() >= MAX_ATTRIBUTES {
            return Err(Error::OverLimit { what: "bindings on the element", limit: MAX_ATTRIBUTES });
        }
        bindings.push(LiveBinding {
            declared,
            path,
            restarts_path,
            place: None,
            shown: None,
            shown_item: None,
        });
        Ok(())
    }

    fn bound_mut(&mut self, element: ElementId) -> Result<&mut BoundElement> {
        let node = self.tree.resolve(element)?;
        self.tree[node].flags.insert(Flags::BOUND);
        Ok(self.bindings.elements.entry(element).or_default())
    }

    fn rebind_subtree(&mut self, top: ElementId) {
        self.bindings.stale_subtrees.insert(top);
    }

    /// For a bound element that joins or leaves the panel.
    pub(crate) fn rebind(&mut self, element: ElementId) {
        self.unwatch(element);
        self.bindings.stale.push(element);
    }

    /// For a bound element that is destroyed.
    pub(crate) fn forget_bindings(&mut self, element: ElementId) {
        self.bindings.elements.remove(&element);
    }

    /// For a field whose value the user has changed.
    pub(crate) fn note_edit(&mut self, field: ElementId) {
        if self.bindings.elements.contains_key(&field) {
            self.bindings.edited.push(field);
        }
    }
}
