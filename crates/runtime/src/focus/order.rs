//! The tab order.

use uitk_layout::NodeId;

use crate::tree::ROOT;
use crate::{Direction, Ui};

impl Ui {
    /// Moves focus as navigation does. Returns whether there was anywhere to go.
    pub fn move_focus(&mut self, direction: Direction) -> bool {
        let is_stop = |node: &NodeId| {
            let focusing = self.tree[*node].focusing;
            focusing.tab_index >= 0 && !focusing.delegates && self.can_take_focus(*node)
        };
        let mut stops: Vec<_> = self.tree.subtree(ROOT).filter(is_stop).collect();
        stops.sort_by_key(|node| (self.tree[*node].focusing.tab_index as u32).wrapping_sub(1));
        if matches!(direction, Direction::Previous | Direction::Left | Direction::Up) {
            stops.reverse();
        }
        let current = stops.iter().position(|node| Some(self.tree.id(*node)) == self.focused);
        let Some(next) = current.and_then(|current| stops.get(current + 1)).or(stops.first()) else {
            return false;
        };
        self.set_focus(Some(*next));
        true
    }
}
