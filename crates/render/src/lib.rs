//! Drawing a panel, with wgpu or on the CPU. A game reaches this crate as `uitk::render`.
//!
//! | For | Use |
//! | --- | --- |
//! | Drawing a panel's [`RenderData`] into the host's render pass | `gpu::Renderer`, with the `wgpu` feature |
//! | Drawing it into an image | `cpu::render`, with the `cpu` feature, or `gpu::Offscreen` |
//! | An element's own drawing | [`kurbo`], [`FillRule`], [`Mesh`] and [`MeshModifier`] |
//! | Pointing at a panel in a scene | [`panel_point_of_ray`] and [`panel_point_of_screen`] |
//!
//! Lengths are physical pixels, with y pointing down, unless they are said to be UI pixels.

#![cfg_attr(not(all(feature = "cpu", feature = "wgpu")), allow(dead_code, reason = "read by the submitters"))]

mod backdrop;
#[cfg(feature = "cpu")]
pub mod cpu;
mod data;
mod filter;
mod geometry;
#[cfg(feature = "wgpu")]
pub mod gpu;
mod layers;
mod mask_limit;
mod paint;
mod problem;
mod store;
mod world;

pub use data::{RenderData, Stats};
pub use glam;
pub use image::RgbaImage;
pub use kurbo;
pub use paint::mesh::{Mesh, MeshModifier, Outline, Shadow, Vertex};
pub use paint::path::FillRule;
#[cfg(feature = "wgpu")]
pub use wgpu;
pub use world::{panel_point_of_ray, panel_point_of_screen};

// What the runtime writes render data with, as `data.rs` describes. It may change in any release.
#[doc(hidden)]
pub use self::{
    filter::filter_reach,
    geometry::{Rect, RoundedRect},
    paint::{Painter, boxes::BoxGeometry, image::ImageContent},
    problem::Problem,
    store::{
        blocks::Block, clips::Clip, clips::ClipId, glyphs::GlyphImage, nodes::NodeId, order::OrderBuilder,
    },
};
