//! The built-in controls, driven through real input.

mod columns;
mod containers;
mod dropdown;
mod lists;
mod number_fields;
mod scrolling;
mod sliders;
mod text_caret;
pub mod text_field;
mod toggles;
mod trees;
