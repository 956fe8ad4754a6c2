//! What a game calls on a collection view. None of it sends the events that stand for the user's doing.

use std::cmp::Ordering;

use super::heights::MAX_ROWS;
use super::tree::Tree;
use super::{CollectionView, Column, SortKey};
use crate::{ElementId, Error, Result, Ui};

impl CollectionView {
    /// Says how many items a list has, up to 2³¹ − 1, and has its rows bound again.
    pub fn set_item_count(&mut self, ui: &mut Ui, count: usize) -> Result {
        if self.items.tree.is_some() {
            return Err(self.is_not(ui, "list"));
        }
        if self.items.set_count(count.min(MAX_ROWS)) {
            self.follow_new_items(ui)?;
        }
        self.refresh(ui)
    }

    /// Gives a tree its items, each as an id and the id of its parent, which has to come before it. Items that
    /// were there before stay open or closed, and selected.
    pub fn set_tree(
        &mut self,
        ui: &mut Ui,
        items: impl IntoIterator<Item = (usize, Option<usize>)>,
    ) -> Result {
        self.edit_tree(ui, |tree| tree.replace(items))??;
        self.follow_new_items(ui)?;
        self.refresh(ui)
    }

    /// How many items a list has, or how many of a tree's are not inside closed ones.
    pub fn item_count(&self) -> usize {
        self.items.len()
    }

    /// Has all rows bound again at the next update, for data that has changed.
    pub fn refresh(&mut self, ui: &mut Ui) -> Result {
        if let Some(header) = &mut self.header {
            header.sorting.follow_new_data();
        }
        self.rows.iter_mut().for_each(|row| row.is_outdated = true);
        self.invalidate(ui);
        Ok(())
    }

    /// The same for one item, if it is in view.
    pub fn refresh_item(&mut self, ui: &mut Ui, index: usize) -> Result {
        if let Some(row) = self.rows.iter_mut().find(|row| row.item == Some(index)) {
            row.is_outdated = true;
            self.invalidate(ui);
        }
        Ok(())
    }

    /// Makes rows of this element type, such as a custom control, in place of Labels. An `item-template` wins.
    pub fn set_item_type(&mut self, ui: &mut Ui, type_name: &str) -> Result {
        self.change_settings(ui, |settings| settings.item_type = Some(type_name.into()))
    }

    /// The rows that show an item, from top to bottom: each with its item, as [`BindRow`](crate::event::BindRow)
    /// gave them.
    pub fn bound_rows(&self) -> impl Iterator<Item = (ElementId, usize)> {
        self.rows
            .iter()
            .filter_map(|row| Some((row.content, row.item.filter(|item| self.items.contains(*item))?)))
    }

    /// The item of the row that an element is in, as for the handler of a button there.
    pub fn item_of(&self, ui: &Ui, element: ElementId) -> Option<usize> {
        let path = ui.get(element).ok()?.with_ancestors();
        let row = path
            .filter(|element| element.parent().is_some_and(|parent| parent.id() == self.container))
            .last()?;
        self.rows.iter().find(|held| held.element == row.id())?.item.filter(|item| self.items.contains(*item))
    }

    /// The ScrollView that holds the rows.
    pub fn scroll_view(&self) -> ElementId {
        self.scroll_view
    }

    /// Scrolls the least distance that reveals an item, at the next update. In a tree, its ancestors open.
    pub fn scroll_to_item(&mut self, ui: &mut Ui, index: usize) -> Result {
        if self.items.tree.is_some() && self.items.position_of(index).is_none() {
            self.edit_tree(ui, |tree| {
                for ancestor in tree.ancestors(index).collect::<Vec<_>>() {
                    tree.set_expanded(ancestor, true, false);
                }
            })?;
        }
        self.window.aim_at(index);
        self.invalidate(ui);
        Ok(())
    }

    /// The selected items, in ascending order.
    pub fn selection(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.selection.items.iter().copied().filter(|item| self.items.contains(*item))
    }

    /// Selects these items and no others. Keys go on from the last.
    pub fn set_selection(&mut self, ui: &mut Ui, indices: impl IntoIterator<Item = usize>) -> Result {
        self.selection.replace(indices);
        self.invalidate(ui);
        Ok(())
    }

    /// Whether an item of a tree is open.
    pub fn is_expanded(&self, id: usize) -> bool {
        self.items.tree.as_ref().is_some_and(|tree| tree.is_expanded(id))
    }

    /// Opens or closes items of a tree.
    pub fn set_expanded(
        &mut self,
        ui: &mut Ui,
        ids: impl IntoIterator<Item = usize>,
        is_expanded: bool,
    ) -> Result {
        self.edit_tree(ui, |tree| ids.into_iter().for_each(|id| tree.set_expanded(id, is_expanded, false)))
    }

    /// The columns as the user has arranged and sized them, the hidden ones last.
    pub fn columns(&self) -> impl Iterator<Item = &Column> {
        self.header.iter().flat_map(|header| header.columns())
    }

    /// Replaces the columns of a multi-column view, which can have up to 1,000.
    pub fn set_columns(&mut self, ui: &mut Ui, columns: impl IntoIterator<Item = Column>) -> Result {
        let Some(header) = &mut self.header else { return Err(self.is_not(ui, "multi-column view")) };
        let outcome = header.set_columns(ui, columns);
        self.discard_rows(ui);
        outcome
    }

    /// The columns that the rows are to be sorted by, the most significant first.
    pub fn sort_keys(&self) -> &[SortKey] {
        self.header.as_ref().map_or(&[], |header| &header.sorting.keys)
    }

    /// Sets those, and sends [`SortRequested`](crate::event::SortRequested) at the next update.
    pub fn set_sort_keys(&mut self, ui: &mut Ui, keys: impl IntoIterator<Item = SortKey>) -> Result {
        let Some(header) = &mut self.header else { return Err(self.is_not(ui, "multi-column view")) };
        header.set_sort_keys(ui, keys.into_iter().collect())?;
        self.refresh(ui)
    }

    /// Shows the items in the order of the sort keys, and leaves the game's data as it is. `compare` gets a
    /// column's name and two items, and gives their ascending order. As for [`slice::sort_by`], that has to be a
    /// total order, so compare floats with `total_cmp`.
    pub fn sort_by(
        &mut self,
        ui: &mut Ui,
        mut compare: impl FnMut(&str, usize, usize) -> Ordering,
    ) -> Result {
        self.end_drag(ui)?;
        let keys = self.sort_keys().to_vec();
        self.items.sort((!keys.is_empty()).then_some(|a: &usize, b: &usize| {
            let order = |key: &SortKey| {
                if key.is_descending { compare(&key.column, *b, *a) } else { compare(&key.column, *a, *b) }
            };
            keys.iter().map(order).find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
        }));
        self.invalidate(ui);
        Ok(())
    }

    /// Positions change, so a drag cannot go on.
    pub(super) fn edit_tree<T>(&mut self, ui: &mut Ui, edit: impl FnOnce(&mut Tree) -> T) -> Result<T> {
        self.end_drag(ui)?;
        self.invalidate(ui);
        self.items.edit_tree(edit).ok_or_else(|| self.is_not(ui, "tree"))
    }

    /// Drops what referred to items that may be gone.
    fn follow_new_items(&mut self, ui: &mut Ui) -> Result {
        self.selection.needs_pruning = true;
        self.end_drag(ui)?;
        self.follow_new_count(ui)
    }

    fn is_not(&self, ui: &Ui, expected: &'static str) -> Error {
        let element = ui.get(self.element).map(|element| element.to_string()).unwrap_or_default();
        Error::WrongControl { element, expected }
    }
}
