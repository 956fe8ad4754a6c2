//! What a view does by itself when its `itemsSource` is bound to data.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use super::CollectionView;
use crate::{Binding, BindingMode, Data, ElementId, Result, Ui};

impl CollectionView {
    pub(super) fn follow_binding(&mut self, ui: &mut Ui) -> Result {
        // The game may already have selected, or scrolled to, an item that it has just added.
        if let Some(count) = ui.bound_item_count(self.element)
            && self.items.tree.is_none()
            && count != self.items.len()
        {
            self.set_item_count(ui, count)?;
        }
        // Rows that were made before the data came lack their bindings.
        let is_bound = ui.bound_items(self.element, "").is_some();
        if is_bound && !std::mem::replace(&mut self.is_bound, true) {
            self.discard_rows(ui);
        }
        Ok(())
    }

    /// Has a plain Label show a part of its row's item.
    pub(super) fn bind_label(&self, ui: &mut Ui, label: ElementId, path: Option<&str>) -> Result {
        let Some(path) = path.filter(|_| self.is_bound) else { return Ok(()) };
        ui.bind(label, Binding { mode: BindingMode::ToTarget, ..Binding::new("text", path) })
    }

    /// Sorts by the values at the columns' binding paths.
    pub(super) fn sort_bound_items(&mut self, ui: &mut Ui) -> Result {
        // A count that the data does not bear out could be billions.
        let length = ui.bound_items(self.element, "").map_or(0, |items| items.len());
        if self.items.tree.is_none() && self.items.len() > length {
            return Ok(());
        }
        let columns =
            self.columns().filter(|column| self.sort_keys().iter().any(|key| key.column == column.name));
        let values: FxHashMap<_, Vec<_>> = columns
            .filter_map(|column| {
                let values = ui.bound_items(self.element, column.binding_path.as_deref()?)?;
                Some((column.name.clone(), values.cloned().collect()))
            })
            .collect();
        self.sort_by(ui, |column, a, b| {
            values.get(column).map_or(Ordering::Equal, |values| compare(values.get(a), values.get(b)))
        })
    }
}

/// Numbers and booleans by value, then texts without regard to case.
fn compare(a: Option<&Data>, b: Option<&Data>) -> Ordering {
    fn text(value: Option<&Data>) -> impl Iterator<Item = char> {
        value.and_then(Data::as_str).unwrap_or_default().chars().flat_map(char::to_lowercase)
    }
    let number = |value: Option<&Data>| {
        value.and_then(|value| value.as_f64().or(value.as_bool().map(f64::from))).unwrap_or(f64::INFINITY)
    };
    number(a).total_cmp(&number(b)).then_with(|| text(a).cmp(text(b)))
}
