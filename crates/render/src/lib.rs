//! The retained render data of uitk, and its wgpu and CPU submitters.
//!
//! All coordinates are physical pixels, with y pointing down. A panel owns one [`RenderData`], which holds
//!
//! - **spatial nodes** ([`NodeId`]): nested transforms and opacities;
//! - **clips** ([`Clip`]): chains of shapes, each in a node's space and with an optional alpha mask;
//! - **blocks** ([`Block`]): each element's primitives, written by a [`Painter`];
//! - **the paint order** ([`OrderBuilder`]): the blocks to draw, and the filter layers among them.
//!
//! Each refers to the others by index, so changing one rewrites and uploads nothing else.
//!
//! ```
//! use uitk_asset::Color;
//! use uitk_render::{Block, ClipId, NodeId, Rect, RenderData};
//!
//! let mut data = RenderData::default();
//! let mut block = Block::default();
//! data.paint(&mut block, NodeId::ROOT, ClipId::NONE).fill(Rect::new(8.0, 8.0, 40.0, 20.0), Color::WHITE);
//! data.order().block(&block);
//! data.commit();
//! assert_eq!(data.stats().primitives_written, 1);
//! ```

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
pub use filter::filter_reach;
pub use geometry::{Rect, RoundedRect};
pub use glam;
pub use image::RgbaImage;
pub use kurbo;
pub use paint::Painter;
pub use paint::boxes::BoxGeometry;
pub use paint::image::ImageContent;
pub use paint::mesh::{Mesh, MeshModifier, Outline, Shadow, Vertex};
pub use paint::path::FillRule;
pub use problem::Problem;
pub use store::blocks::Block;
pub use store::clips::{Clip, ClipId};
pub use store::glyphs::GlyphImage;
pub use store::nodes::NodeId;
pub use store::order::OrderBuilder;
#[cfg(feature = "wgpu")]
pub use wgpu;
pub use world::{panel_point_of_ray, panel_point_of_screen};
