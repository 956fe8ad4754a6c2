//! Pixel and counter tests. Every picture is drawn by both submitters, which must agree.
//!
//! Set `UITK_SAVE_PICTURES` to a folder to look at them.

mod boxes;
mod clips;
mod content;
mod filters;
mod glyphs;
mod images;
mod memory;
mod retained;
mod robustness;
mod scene;
mod showcase;
mod targets;
