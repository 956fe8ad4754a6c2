//! Finding the rules that match an element, and the elements that a change can affect.

mod font_faces;
mod index;
mod invalidation;
mod key;
mod library;
mod memo;
mod revision;
mod scope;
mod selector;

pub(crate) use invalidation::{Effect, Reach, Targets, Trigger};
pub(crate) use key::{Key, KeySet};
pub(crate) use library::{AttachedSheet, Replacements, SheetLibrary};
pub(crate) use memo::Memo;
pub(crate) use scope::{Matcher, Scope};
pub(crate) use selector::Matching;
