//! The layout processors of uitk and its pixel grid.
//!
//! A [`LayoutPass`] is told what changed in a [`LayoutTree`]. It has its [`LayoutProcessor`] solve the tree
//! in fractions of a pixel, snaps the result to whole ones, and lists the boxes that differ from before.
//!
//! Styles are in UI pixels. **Everything else here is in physical pixels**, with y pointing down.

mod alignment;
mod geometry;
mod pass;
mod pixel_grid;
mod processor;
mod slots;
mod snap;
mod solver;
mod spacing;
mod trail;
mod tree;
#[cfg(feature = "yoga")]
mod yoga;

pub use geometry::{Edges, Rect};
pub use pass::{LayoutCounters, LayoutPass};
pub use processor::{Invalidation, LayoutContext, LayoutProcessor, Unsupported};
pub use snap::{BoxChange, LayoutBox};
pub use solver::TaffyProcessor;
pub use spacing::Spacing;
pub use tree::{Constraint, LayoutTree, NodeId};
#[cfg(feature = "yoga")]
pub use yoga::YogaProcessor;
