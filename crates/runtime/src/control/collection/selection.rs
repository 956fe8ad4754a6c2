//! Which items are selected.

use std::collections::BTreeSet;

use super::CollectionView;
use super::events::SelectionChanged;
use super::settings::SelectionType;
use crate::{Modifiers, Ui};

/// How many items the user can select, or ask to have removed, at once.
pub(super) const MAX_SELECTED: usize = 10_000_000;

#[derive(Default)]
pub(super) struct Selection {
    pub items: BTreeSet<usize>,
    /// The item that keys go on from.
    pub cursor: Option<usize>,
    /// The item that Shift extends from.
    anchor: Option<usize>,
    /// Whether it may hold items that are not there.
    pub needs_pruning: bool,
}

impl Selection {
    pub fn replace(&mut self, items: impl IntoIterator<Item = usize>) {
        let mut last = None;
        self.items = items.into_iter().inspect(|item| last = Some(*item)).collect();
        (self.cursor, self.anchor, self.needs_pruning) = (last, last, true);
    }
}

impl CollectionView {
    /// It waits for the update, so that a selection can be set before the items are.
    pub(super) fn prune_selection(&mut self) {
        if self.items.are_given() && std::mem::take(&mut self.selection.needs_pruning) {
            self.selection.items.retain(|item| self.items.contains(*item));
            self.selection.cursor.take_if(|item| !self.items.contains(*item));
        }
    }

    /// Does what a click on an item does.
    pub(super) fn select_for_user(&mut self, ui: &mut Ui, item: usize, modifiers: Modifiers) {
        let is_multiple = self.settings.selection == SelectionType::Multiple;
        let anchor = self.selection.anchor.filter(|_| is_multiple && modifiers.contains(Modifiers::SHIFT));
        let range =
            anchor.and_then(|anchor| self.items.position_of(anchor)).zip(self.items.position_of(item));
        let items = match range {
            Some((a, b)) => self.items_in(a.min(b)..a.max(b) + 1),
            None if is_multiple && modifiers.has_command() => &self.selection.items ^ &BTreeSet::from([item]),
            None => BTreeSet::from([item]),
        };
        (self.selection.cursor, self.selection.anchor) = (Some(item), range.and(anchor).or(Some(item)));
        self.change_selection(ui, items);
    }

    /// The items at some positions, up to as many as can be selected.
    pub(super) fn items_in(&self, positions: std::ops::Range<usize>) -> BTreeSet<usize> {
        positions.take(MAX_SELECTED).map(|position| self.items.at(position)).collect()
    }

    /// Returns whether that was a change.
    pub(super) fn change_selection(&mut self, ui: &mut Ui, items: BTreeSet<usize>) -> bool {
        if self.settings.selection == SelectionType::None || items == self.selection.items {
            return false;
        }
        let index = self.selection.cursor.filter(|cursor| items.contains(cursor)).or(items.last().copied());
        self.selection.items = items;
        ui.send(self.element, SelectionChanged { index });
        self.invalidate(ui);
        true
    }
}
