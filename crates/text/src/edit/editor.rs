//! A text with a selection.

use std::ops::Range;

use super::history::{History, Step};
use super::{Caret, EditKind, Unit};

/// A text being edited. Whatever offsets it is given, its selection stays between graphemes.
#[derive(Default)]
pub struct TextEditor {
    text: String,
    anchor: usize,
    caret: Caret,
    history: History,
}

impl TextEditor {
    /// The text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The end of the selection that moves.
    pub fn caret(&self) -> Caret {
        self.caret
    }

    /// The end of the selection that stays.
    pub fn anchor(&self) -> usize {
        self.anchor
    }

    /// The selected bytes, which are none when there is only a caret.
    pub fn selection(&self) -> Range<usize> {
        self.anchor.min(self.caret.index)..self.anchor.max(self.caret.index)
    }

    /// Replaces a text that differs, and forgets the history. A caret at the end stays at the end.
    pub fn reset(&mut self, text: &str) {
        if self.text != text {
            let keep = |index| if index == self.text.len() { text.len() } else { index };
            let (anchor, caret) = (keep(self.anchor), keep(self.caret.index));
            (self.text, self.history) = (text.into(), History::default());
            self.select(anchor, Caret::before(caret));
        }
    }

    /// Leaves nothing to undo or redo.
    pub fn forget_history(&mut self) {
        self.history = History::default();
    }

    /// Selects from `anchor` to `caret`.
    pub fn select(&mut self, anchor: usize, caret: Caret) {
        let snap = |index| Unit::Grapheme.around(&self.text, index).start;
        (self.anchor, self.caret) = (snap(anchor), Caret { index: snap(caret.index), ..caret });
        self.history.close();
    }

    /// Replaces some bytes, and leaves the caret after the new ones. Returns whether the text changed.
    pub fn replace(&mut self, range: Range<usize>, text: &str, kind: EditKind) -> bool {
        let end = self.text.floor_char_boundary(range.end);
        let range = self.text.floor_char_boundary(range.start).min(end)..end;
        let (at, removed) = (range.start, self.text[range.clone()].to_owned());
        let is_change = removed != text;
        if is_change {
            let selection = [self.anchor, self.caret.index];
            self.history.record(Step { at, removed, inserted: text.into(), selection }, kind);
            self.text.replace_range(range, text);
        }
        self.place_after(at + text.len());
        is_change
    }

    /// Takes back the last step. Returns whether there was one.
    pub fn undo(&mut self) -> bool {
        let Some(step) = self.history.undo() else { return false };
        self.text.replace_range(step.at..step.at + step.inserted.len(), &step.removed);
        let [anchor, caret] = step.selection;
        self.select(anchor, Caret::before(caret));
        true
    }

    /// Repeats the last step that was taken back. Returns whether there was one.
    pub fn redo(&mut self) -> bool {
        let Some(step) = self.history.redo() else { return false };
        self.text.replace_range(step.at..step.at + step.removed.len(), &step.inserted);
        let end = step.at + step.inserted.len();
        self.place_after(end);
        true
    }

    /// An edit can join what follows it to its own last grapheme. The caret then goes after that.
    fn place_after(&mut self, index: usize) {
        let grapheme = Unit::Grapheme.around(&self.text, index);
        self.anchor = if grapheme.start == index { index } else { grapheme.end };
        self.caret = Caret::after(self.anchor);
    }
}
