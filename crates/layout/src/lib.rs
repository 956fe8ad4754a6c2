//! The layout processors of uitk and its pixel grid.
