//! What a collection view tells the game. Each event's target is the view.
//!
//! An `index` is an item's place in the game's list, or its id in a tree. Sorting does not change it.

use std::sync::Arc;

use crate::event::Route;
use crate::{ElementId, Event};

/// A collection view has made a row, which it will use for many items. Add its parts and handlers now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RowCreated {
    /// As in [`BindRow`].
    pub row: ElementId,
}

/// A row of a collection view is to show an item. It still holds whatever it showed before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BindRow {
    /// A Label, an instance of the `item-template`, or the element that holds a row's cells.
    pub row: ElementId,
    /// The item's index, or its id in a tree.
    pub index: usize,
}

/// A cell of a multi-column view is to show a part of an item.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BindCell {
    /// A Label, or an instance of the column's `cell-template`.
    pub cell: ElementId,
    /// The item's index, or its id in a tree.
    pub index: usize,
    /// The column's name.
    pub column: Arc<str>,
}

/// The user changed which items of a collection view are selected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SelectionChanged {
    /// The one selected last, if any is. [`selection`](super::CollectionView::selection) has them all.
    pub index: Option<usize>,
}

/// The user double-clicked an item of a collection view, or pressed Submit on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ItemChosen {
    /// The item's index, or its id in a tree.
    pub index: usize,
}

/// The user reordered a list. The game is to do the same: `remove(from)`, then `insert(to, ..)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ItemMoved {
    /// The item's index before.
    pub from: usize,
    /// Its index now.
    pub to: usize,
}

/// The user dragged an item of a tree elsewhere. The view already shows it there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TreeItemMoved {
    /// The item.
    pub id: usize,
    /// Its parent now, unless it is at the top.
    pub parent: Option<usize>,
    /// How many of its siblings come before it.
    pub position: usize,
}

/// The user opened or closed an item of a tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExpansionChanged {
    /// The item.
    pub id: usize,
    /// Whether its children now show.
    pub is_expanded: bool,
}

/// The user wants more items at the end of a list. The game adds them, and sets the item count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AddRequested {
    /// How many.
    pub count: usize,
}

/// The user wants items of a list removed. The game removes them, and sets the item count.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RemoveRequested {
    /// From the last to the first, so that they can be removed one by one.
    pub indices: Vec<usize>,
}

/// The rows of a multi-column view are to be sorted. The game calls
/// [`sort_by`](super::CollectionView::sort_by), or sorts its own data by the
/// [`sort_keys`](super::CollectionView::sort_keys).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SortRequested;

/// They do not bubble, so that the handlers of a list never hear a list inside one of its rows.
macro_rules! sent_to_the_view {
    ($($event:ident)*) => {$(
        impl Event for $event {
            const ROUTE: Route = Route::POLLED;
        }
    )*};
}

sent_to_the_view! {
    RowCreated BindRow BindCell SelectionChanged ItemChosen ItemMoved TreeItemMoved ExpansionChanged
    AddRequested RemoveRequested SortRequested
}
