//! The built-in controls, driven through real input.

mod containers;
mod dropdown;
mod toggles;
