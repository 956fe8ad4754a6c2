//! Selector matching, the cascade, the computed-style cache, transitions and animations of uitk.
//!
//! ```text
//! element ─ match ─► matched rules ─ cache ─► base style ─ inline values, motion ─► computed style
//!                    (interned)        ▲
//!                                      └─ the parent's inherited values and variables
//! ```
//!
//! [`StylePass`] keeps what it needs of each element in an array of its own, indexed by the element's slot,
//! and sees the hierarchy through [`StyleTree`]. Each edit marks the earliest of the three steps that it
//! can affect, on the elements that it can affect.

mod animation;
mod cache;
mod cascade;
mod element;
mod explain;
mod matching;
mod overrides;
mod pass;
mod restyle;
mod sheets;
mod siblings;
mod transition;
mod variables;
mod viewport;

pub use animation::{AnimationEvent, AnimationPhase};
pub use cascade::ComputedStyle;
pub use element::{Identity, States};
pub use explain::{Declared, MatchedRule, Origin};
pub use pass::{Restyled, StyleCounters, StylePass};
pub use transition::{ReferenceSizes, TransitionEvent, TransitionPhase};

/// The hierarchy, as the style pass sees it. Elements are named by their slots.
pub trait StyleTree {
    /// The element that `element` is a child of. Inheritance and sheets follow these.
    fn parent(&self, element: usize) -> Option<usize>;

    /// The ancestor that `element` was added to, before a content container took it. Selectors follow these.
    fn logical_parent(&self, element: usize) -> Option<usize>;

    /// The children, in order.
    fn children(&self, element: usize) -> impl Iterator<Item = usize>;

    /// How many children there are.
    fn child_count(&self, element: usize) -> usize;

    /// The child at an index.
    fn child(&self, element: usize, index: usize) -> Option<usize>;

    /// If the children stand for a part of a longer list: the index there of the first, and its length.
    fn virtual_children(&self, element: usize) -> Option<(usize, usize)>;

    /// Whether the element is `:empty`.
    fn is_empty(&self, element: usize) -> bool;

    /// What the element's percentages refer to, if it has been laid out.
    fn reference_sizes(&self, element: usize) -> Option<ReferenceSizes>;
}
