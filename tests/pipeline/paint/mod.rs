//! What the extended dialect adds to painting.

mod z_index;
