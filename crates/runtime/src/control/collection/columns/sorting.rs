//! Which columns the rows are sorted by.

use std::sync::Arc;

use crate::event::SortRequested;
use crate::{ElementId, Modifiers, Ui};

/// A column that rows are sorted by.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SortKey {
    /// Its name.
    pub column: Arc<str>,
    /// Whether the greatest comes first.
    pub is_descending: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum SortingMode {
    #[default]
    None,
    /// The view keeps an order of its own, which new data makes stale.
    Default,
    /// The game sorts its data.
    Custom,
}

#[derive(Default)]
pub(in crate::control::collection) struct Sorting {
    pub keys: Vec<SortKey>,
    pub(super) mode: SortingMode,
    pub(super) is_due: bool,
    /// Whether the game is answering a request. What it changes meanwhile does not call for another.
    is_under_way: bool,
}

impl Sorting {
    pub fn keeps_order(&self) -> bool {
        self.mode == SortingMode::Default
    }

    pub fn follow_new_data(&mut self) {
        self.is_due |= self.keeps_order() && !self.keys.is_empty();
    }

    /// Asks the game to sort, if that is due. Returns whether it did.
    pub fn request(&mut self, ui: &mut Ui, view: ElementId) -> bool {
        self.is_under_way =
            std::mem::take(&mut self.is_due) && !self.is_under_way && self.mode != SortingMode::None;
        if self.is_under_way {
            ui.send(view, SortRequested);
        }
        self.is_under_way
    }

    /// The keys after a click on a column's header.
    pub(super) fn keys_after_click(&self, column: &Arc<str>, modifiers: Modifiers) -> Vec<SortKey> {
        let mut keys = self.keys.clone();
        if modifiers.contains(Modifiers::SHIFT) {
            keys.retain(|key| key.column != *column);
            return keys;
        }
        keys.retain(|key| key.column == *column || modifiers.has_command());
        match keys.iter_mut().find(|key| key.column == *column) {
            Some(key) => key.is_descending = !key.is_descending,
            None => keys.push(SortKey { column: column.clone(), is_descending: false }),
        }
        keys
    }
}
