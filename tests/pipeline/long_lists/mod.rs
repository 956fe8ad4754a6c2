//! Long lists of children, which culling, picking, extents and navigation search through an index.

mod cost;
mod plain;
mod plain_navigation;
mod random;
