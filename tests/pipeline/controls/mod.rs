//! The built-in controls, driven through real input.

mod classes;
mod columns;
mod containers;
mod dropdown;
mod hostile;
mod limits;
mod lists;
mod number_fields;
mod scrolling;
mod sliders;
mod text_caret;
pub mod text_field;
mod toggles;
mod trees;
