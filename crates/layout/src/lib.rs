//! The layout processors of uitk and its pixel grid.
//!
//! A panel's [`LayoutProcessor`] reads the tree through a [`LayoutContext`], and places its nodes in fractions of
//! a pixel. The panel snaps the result to whole ones. [`TaffyProcessor`] is the default.
//!
//! Styles are in UI pixels. **Everything else here is in physical pixels**, with y pointing down.

// A panel drives all this through a `LayoutPass`. That and what else is `#[doc(hidden)]` may change in any release.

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
