//! Which item stands at each position of a view.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use super::tree::Tree;

#[derive(Default)]
pub(super) struct Items {
    /// A list's length. Nothing until the game has given the view its items.
    count: Option<usize>,
    pub tree: Option<Tree>,
    /// Nothing while positions are indices, as in a list that is not sorted.
    order: Option<Order>,
}

struct Order {
    items: Vec<usize>,
    positions: FxHashMap<usize, usize>,
}

impl Items {
    pub fn of_tree() -> Self {
        Self { tree: Some(Tree::default()), ..Self::default() }
    }

    pub fn are_given(&self) -> bool {
        self.count.is_some()
    }

    pub fn is_sorted_list(&self) -> bool {
        self.tree.is_none() && self.order.is_some()
    }

    /// How many have a position, which those inside a closed item of a tree do not.
    pub fn len(&self) -> usize {
        self.count.unwrap_or(0)
    }

    pub fn contains(&self, item: usize) -> bool {
        self.tree.as_ref().map_or(item < self.len(), |tree| tree.get(item).is_some())
    }

    /// The position must be below [`len`](Self::len).
    pub fn at(&self, position: usize) -> usize {
        self.order.as_ref().map_or(position, |order| order.items[position])
    }

    pub fn position_of(&self, item: usize) -> Option<usize> {
        let unsorted = (item < self.len()).then_some(item);
        self.order.as_ref().map_or(unsorted, |order| order.positions.get(&item).copied())
    }

    /// Returns whether that was a change.
    pub fn set_count(&mut self, count: usize) -> bool {
        let is_new = self.count.replace(count) != Some(count);
        self.order.take_if(|_| is_new);
        is_new
    }

    /// Changes the tree, if this is one.
    pub fn edit_tree<T>(&mut self, edit: impl FnOnce(&mut Tree) -> T) -> Option<T> {
        let tree = self.tree.as_mut()?;
        let outcome = edit(tree);
        let items = tree.shown_items();
        self.set_order(items);
        Some(outcome)
    }

    /// With no comparison, the order is the game's own.
    pub fn sort(&mut self, compare: Option<impl FnMut(&usize, &usize) -> Ordering>) {
        if self.tree.is_some() {
            self.edit_tree(|tree| tree.sort(compare));
        } else if let Some(compare) = compare.filter(|_| self.are_given()) {
            let mut items: Vec<_> = (0..self.len()).collect();
            items.sort_by(compare);
            self.set_order(items);
        } else {
            self.order = None;
        }
    }

    fn set_order(&mut self, items: Vec<usize>) {
        self.count = Some(items.len());
        self.order = Some(Order { positions: items.iter().copied().zip(0..).collect(), items });
    }
}
