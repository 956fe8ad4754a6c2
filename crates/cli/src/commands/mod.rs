//! One module for each command.

pub mod check;
pub mod import;
pub mod inspect;
pub mod preview;
pub mod render;
