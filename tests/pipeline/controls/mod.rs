//! The built-in controls, driven through real input.

mod containers;
mod dropdown;
mod number_fields;
mod text_caret;
mod text_field;
mod toggles;
