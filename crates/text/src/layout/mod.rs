//! From a shaped text to lines and positions. Only a long text stores its breaks: choosing them again costs a few
//! nanoseconds a glyph, far less than keeping them for every label would.

mod arrange;
mod intrinsic;
mod leading;
mod lines;
mod measure;
mod pieces;
mod wrappings;

pub(crate) use arrange::{ArrangedLine, Arrangement};
pub(crate) use leading::{LineBox, LineSpacing};
pub(crate) use lines::Line;
pub(crate) use pieces::Placed;
pub(crate) use wrappings::{Splice, Wrappings};
