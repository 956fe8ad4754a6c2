//! What matching remembers, so that N siblings cost N steps rather than N squared.

use rustc_hash::FxHashMap;

use crate::StyleTree;

/// The maps are keyed by the address of a part of a selector, and hold while the tree is not edited.
#[derive(Default)]
pub(crate) struct Memo {
    pub positions: Positions,
    /// Whether an element, as the root or not, matches a list.
    pub(super) lists: FxHashMap<(usize, usize, bool), bool>,
    /// How many children of a parent `~` has searched, and whether the last of them matched.
    pub(super) searches: FxHashMap<(usize, usize), (usize, bool)>,
    /// The indexes of the children of a parent that `:nth-child(... of ...)` does not count.
    pub(super) misfits: FxHashMap<(usize, usize), Vec<usize>>,
    pub(super) spare_lists: Vec<Vec<usize>>,
}

impl Memo {
    /// Forgets what an edit of the tree can change.
    pub fn clear(&mut self) {
        self.lists.clear();
        self.searches.clear();
        for (_, mut list) in self.misfits.drain() {
            list.clear();
            self.spare_lists.push(list);
        }
    }
}

/// Where elements stand among their siblings. It stays empty until a selector asks.
#[derive(Default)]
pub(crate) struct Positions {
    slots: Vec<Slot>,
    /// How many siblings have been looked at.
    pub visits: usize,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    /// A guess, which is checked against the tree at each use.
    index: u32,
    /// The positions from the start and from the end that matching last read. The first is 0 if it has not.
    read: [u32; 2],
    has_read_children: bool,
}

impl Positions {
    /// The element's parent, and its index there.
    pub fn find(&mut self, element: usize, tree: &impl StyleTree) -> Option<(usize, usize)> {
        let parent = tree.parent(element)?;
        if tree.child(parent, self.slot(element).index as usize) != Some(element) {
            // An edit moves the siblings after it, so this stops where they have not moved.
            let mut is_found = false;
            for index in (0..tree.child_count(parent)).rev() {
                self.visits += 1;
                let child = tree.child(parent, index)?;
                if std::mem::replace(&mut self.slot(child).index, index as u32) == index as u32 && is_found {
                    break;
                }
                is_found |= child == element;
            }
        }
        Some((parent, self.slot(element).index as usize))
    }

    /// The element's positions from the start and from the end, which some style may depend on from now.
    pub fn read(&mut self, element: usize, tree: &impl StyleTree) -> [u32; 2] {
        let Some((parent, index)) = self.find(element, tree) else { return [1, 1] };
        let positions = positions_at(parent, index, tree);
        self.slot(parent).has_read_children = true;
        self.slot(element).read = positions;
        positions
    }

    pub fn has_read_children(&self, parent: usize) -> bool {
        self.slots.get(parent).is_some_and(|slot| slot.has_read_children)
    }

    /// The positions that were last read of a child, if any were, and those that it has now.
    pub fn refresh(&mut self, parent: usize, index: usize, tree: &impl StyleTree) -> Option<[[u32; 2]; 2]> {
        self.visits += 1;
        let slot = self.slots.get_mut(tree.child(parent, index)?).filter(|slot| slot.read[0] != 0)?;
        let new = positions_at(parent, index, tree);
        slot.index = index as u32;
        Some([std::mem::replace(&mut slot.read, new), new])
    }

    fn slot(&mut self, element: usize) -> &mut Slot {
        if element >= self.slots.len() {
            self.slots.resize(element + 1, Slot::default());
        }
        &mut self.slots[element]
    }
}

fn positions_at(parent: usize, index: usize, tree: &impl StyleTree) -> [u32; 2] {
    let (first, count) = tree.virtual_children(parent).unwrap_or((0, tree.child_count(parent)));
    let index = first.saturating_add(index);
    [index.saturating_add(1), count.saturating_sub(index)]
        .map(|position| position.try_into().unwrap_or(u32::MAX))
}
