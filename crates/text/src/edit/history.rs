//! Undo and redo. Each step holds only the characters that it changed.

use std::collections::VecDeque;

const MAX_STEPS: usize = 256;

/// Whether an edit may join the one before it as one step of undo.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EditKind {
    /// Typing, which is undone a word at a time.
    Typing,
    /// Backspace or Delete, whose repeats are undone together.
    Erasing,
    /// Pasting, cutting, or anything else that is a step of its own.
    Separate,
}

pub(super) struct Step {
    pub at: usize,
    pub removed: String,
    pub inserted: String,
    /// The anchor and the caret before it.
    pub selection: [usize; 2],
}

#[derive(Default)]
pub(super) struct History {
    done: VecDeque<Step>,
    undone: Vec<Step>,
    /// The kind of the last step, while more may join it.
    open: Option<EditKind>,
}

impl History {
    pub fn record(&mut self, step: Step, kind: EditKind) {
        self.undone.clear();
        let continues = self.open.replace(kind) == Some(kind);
        if continues && self.done.back_mut().is_some_and(|last| last.absorb(&step, kind)) {
            return;
        }
        if self.done.len() == MAX_STEPS {
            self.done.pop_front();
        }
        self.done.push_back(step);
    }

    /// Makes the next edit a new step.
    pub fn close(&mut self) {
        self.open = None;
    }

    pub fn undo(&mut self) -> Option<&Step> {
        self.close();
        self.undone.push(self.done.pop_back()?);
        self.undone.last()
    }

    pub fn redo(&mut self) -> Option<&Step> {
        self.close();
        self.done.push_back(self.undone.pop()?);
        self.done.back()
    }
}

impl Step {
    /// Returns whether `next` has become a part of this step.
    fn absorb(&mut self, next: &Self, kind: EditKind) -> bool {
        let starts_word =
            self.inserted.ends_with(char::is_whitespace) && !next.inserted.starts_with(char::is_whitespace);
        let follows = next.at == self.at + self.inserted.len();
        let only_removes = self.inserted.is_empty() && next.inserted.is_empty();
        match kind {
            EditKind::Typing if follows && next.removed.is_empty() && !starts_word => {
                self.inserted.push_str(&next.inserted);
            }
            EditKind::Erasing if only_removes && follows => self.removed.push_str(&next.removed),
            EditKind::Erasing if only_removes && next.at + next.removed.len() == self.at => {
                self.removed.insert_str(0, &next.removed);
                self.at = next.at;
            }
            _ => return false,
        }
        true
    }
}
