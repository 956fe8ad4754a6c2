//! Finding the rules that match an element, and the elements that a change can affect.

mod index;
mod invalidation;
mod key;
mod library;
mod revision;
mod scope;
mod selector;

pub(crate) use invalidation::Reach;
pub(crate) use key::{Key, KeySet};
pub(crate) use library::{AttachedSheet, SheetLibrary};
pub(crate) use scope::{Matcher, Scope};
pub(crate) use selector::matches;
