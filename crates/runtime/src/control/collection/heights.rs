//! Where each row begins.
//!
//! A row that has not been measured counts as `estimate`, which with fixed heights is all there is to it. The
//! measured ones are summed in a Fenwick tree that holds only the nodes in use, so neither memory nor time
//! depends on the number of rows.

use rustc_hash::FxHashMap;

const LEVELS: u32 = 31;
/// The most rows that a view can have.
pub(super) const MAX_ROWS: usize = (1 << LEVELS) - 1;
/// The estimate is the mean of the first rows measured. If it went on changing, the dragger would wander.
const SAMPLES: usize = 64;

#[derive(Default)]
pub(super) struct Heights {
    pub estimate: f64,
    measured: FxHashMap<usize, f64>,
    /// Node `n` holds the total height and the number of the measured rows among the `lowest_bit(n)` before `n`.
    nodes: FxHashMap<usize, (f64, usize)>,
}

fn lowest_bit(node: usize) -> usize {
    1 << node.trailing_zeros()
}

impl Heights {
    pub fn uniform(height: f64) -> Self {
        Self { estimate: height, ..Self::default() }
    }

    fn span(&self, node: usize) -> f64 {
        let (height, count) = self.nodes.get(&node).copied().unwrap_or_default();
        height + (lowest_bit(node) - count) as f64 * self.estimate
    }

    pub fn top_of(&self, position: usize) -> f64 {
        let (mut node, mut top) = (position.min(MAX_ROWS), 0.0);
        while node > 0 {
            top += self.span(node);
            node -= lowest_bit(node);
        }
        top
    }

    pub fn height_of(&self, position: usize) -> f64 {
        self.measured.get(&position).copied().unwrap_or(self.estimate)
    }

    /// The row that holds a height, if rows went on for ever.
    pub fn position_at(&self, mut height: f64) -> usize {
        let mut position = 0;
        for step in (0..LEVELS).rev().map(|level| 1 << level) {
            let span = self.span(position + step);
            if span <= height {
                (position, height) = (position + step, height - span);
            }
        }
        position
    }

    /// Returns whether that was news.
    pub fn measure(&mut self, position: usize, height: f64) -> bool {
        let before = self.measured.insert(position, height);
        if before == Some(height) {
            return false;
        }
        let mut node = position + 1;
        while node <= MAX_ROWS {
            let (total, count) = self.nodes.entry(node).or_default();
            *total += height - before.unwrap_or(0.0);
            *count += usize::from(before.is_none());
            node += lowest_bit(node);
        }
        if self.measured.len() <= SAMPLES {
            self.estimate =
                (self.measured.values().sum::<f64>() / self.measured.len() as f64).round().max(1.0);
        }
        true
    }
}
