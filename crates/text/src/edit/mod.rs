//! Editing, with no knowledge of elements or input.
//!
//! A [`TextEditor`] holds the characters, the selection and the history, and knows only their logical order.
//! A [`CaretMap`] knows where a shaped text shows them. Positions are byte offsets between graphemes.

mod boundaries;
mod carets;
mod cells;
mod editor;
mod history;

pub use boundaries::{Unit, grapheme_boundaries, truncated};
pub use carets::{Caret, CaretMap};
pub use editor::TextEditor;
pub use history::EditKind;
