//! The tables behind [`RenderData`](crate::RenderData).

pub(crate) mod atlas;
pub(crate) mod bitmap;
pub(crate) mod blocks;
pub(crate) mod clips;
pub(crate) mod features;
pub(crate) mod found;
pub(crate) mod glyphs;
pub(crate) mod nodes;
pub(crate) mod order;
pub(crate) mod pictures;
pub(crate) mod record;
mod slab;
pub(crate) mod tracked;
