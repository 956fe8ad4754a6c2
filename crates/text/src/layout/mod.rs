//! From a shaped text to lines and positions. Nothing here is stored or allocated: choosing the breaks
//! again costs a few nanoseconds a glyph, far less than keeping them for every element would.

mod arrange;
mod leading;
mod lines;
mod measure;
mod pieces;

pub(crate) use arrange::Arrangement;
pub(crate) use leading::{LineBox, LineSpacing};
pub(crate) use lines::Line;
pub(crate) use pieces::Placed;
