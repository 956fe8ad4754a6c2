//! Images.

mod backgrounds;
mod pictures;
mod types;
