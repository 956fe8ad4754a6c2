//! The measurements remembered for one node.
//!
//! An answer depends on the node's style, on its subtree, and on the [`Question`], and nothing else: the
//! question is compared bit for bit, and `refresh` deals with the other two.

use smallvec::SmallVec;

/// An optional length in four bytes, compared by its bits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Known(u32);

impl Known {
    /// A NaN, which no length is.
    pub const NOTHING: Self = Self(u32::MAX);

    #[inline]
    pub fn get(self) -> Option<f32> {
        (self != Self::NOTHING).then_some(f32::from_bits(self.0))
    }
}

impl Default for Known {
    fn default() -> Self {
        Self::NOTHING
    }
}

impl From<Option<f32>> for Known {
    #[inline]
    fn from(length: Option<f32>) -> Self {
        length.map_or(Self::NOTHING, |length| Self(length.to_bits()))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Width,
    Height,
    /// The least width that breaks no word.
    Narrowest,
    /// Of a node whose height is `limit`.
    Baseline {
        unbounded: [bool; 2],
    },
}

/// How large does the node's content make it along one axis, or where is its baseline?
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Question {
    pub kind: Kind,
    /// The space on offer along that axis. Infinite means "bounded, but ample".
    pub limit: Known,
    /// The node's size along the other axis. A height is only ever asked for a known width.
    pub across: Known,
    pub parent_size: [Known; 2],
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Answer {
    pub size: f32,
    /// For an ample limit: the least limit that would squeeze nothing inside the node.
    pub room: f32,
}

/// Wrapping text in a row takes three: its full width, its width under the limit, and its height.
const KEPT: usize = 3;

#[derive(Default)]
pub(super) struct Cache {
    pub entries: SmallVec<[(Question, Answer); KEPT]>,
    /// Whether an answer that the parent may have relied on was dropped.
    pub is_incomplete: bool,
    last_stored_in: u32,
}

impl Cache {
    #[inline]
    pub fn get(&self, question: &Question) -> Option<Answer> {
        self.entries.iter().find(|entry| entry.0 == *question).map(|entry| entry.1)
    }

    /// Only answers of earlier runs make way. Dropping one that this run needs again would repeat the work
    /// of a whole subtree, at every level.
    pub fn store(&mut self, question: Question, answer: Answer, run: u32) {
        if self.last_stored_in != run && self.entries.len() >= KEPT {
            self.entries.clear();
            self.is_incomplete = true;
        }
        self.last_stored_in = run;
        self.entries.push((question, answer));
    }

    pub fn clear(&mut self) {
        self.entries.clear();
        self.is_incomplete = false;
    }
}
