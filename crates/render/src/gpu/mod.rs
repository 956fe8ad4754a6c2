//! Drawing with wgpu. A [`Renderer`] mirrors the render data in four buffers and two atlases, and draws it with
//! one pipeline. It needs no optional feature and no more than the default limits.

mod backdrop;
mod batches;
mod effects;
mod failure;
mod filters;
mod mirror;
mod offscreen;
mod panel;
mod pipeline;
mod textures;
mod variant;

use std::sync::{Arc, Weak};

use glam::{Mat4, UVec2};

#[doc(hidden)]
pub use self::failure::watch_for_failure;
use self::mirror::Uploader;
pub use self::offscreen::{Offscreen, OffscreenError};
use self::panel::Panel;
use self::pipeline::Pipelines;
pub use self::textures::HostTexture;
use self::variant::Variant;
use crate::RenderData;

/// The attachments of the host's render pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    /// The format of the colour view, which must be blendable. Blending is in linear light if it is sRGB or
    /// float, and otherwise on encoded values. The output is premultiplied.
    pub format: wgpu::TextureFormat,
    /// Samples per pixel.
    pub sample_count: u32,
    /// The format of the depth and stencil attachment, if there is one. Neither is ever written.
    pub depth_stencil: Option<wgpu::TextureFormat>,
    /// The depth test, for panels that the scene can hide.
    pub depth_compare: wgpu::CompareFunction,
}

impl From<wgpu::TextureFormat> for Target {
    /// One sample per pixel, no depth attachment, and a depth test that always passes.
    fn from(format: wgpu::TextureFormat) -> Self {
        Self { format, sample_count: 1, depth_stencil: None, depth_compare: wgpu::CompareFunction::Always }
    }
}

/// Where a panel goes in the target.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum View {
    /// Over the pass's whole viewport, which has this size.
    Screen(UVec2),
    /// Somewhere in a scene.
    World {
        /// The panel's size in its own physical pixels.
        panel_size: UVec2,
        /// From `(x, y, 0, 1)` in those pixels to clip space.
        matrix: Mat4,
        /// The size of the pass's viewport.
        viewport_size: UVec2,
    },
}

impl From<UVec2> for View {
    fn from(size: UVec2) -> Self {
        Self::Screen(size)
    }
}

impl From<[u32; 2]> for View {
    fn from(size: [u32; 2]) -> Self {
        Self::Screen(size.into())
    }
}

/// What preparing a panel did, and what drawing it will.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Submission {
    /// Bytes sent to buffers and textures.
    pub bytes_uploaded: u64,
    /// Draw calls in the host's pass.
    pub draw_calls: u32,
    /// Filter layers drawn anew.
    pub layers_drawn: u32,
    /// Times that the scene was filtered: once for each distinct `backdrop-filter`.
    pub backdrops_drawn: u32,
    /// Pipelines compiled because the panel holds a kind of content that it did not before.
    pub pipelines_compiled: u32,
}

/// Draws any number of panels into render passes of one kind.
///
/// It holds only copies: after a lost device, make another and prepare the same render data.
pub struct Renderer {
    pipelines: Pipelines,
    /// What a new panel starts with.
    least_variant: Variant,
    belt: wgpu::util::StagingBelt,
    panels: Vec<(Weak<()>, Panel)>,
}

impl Renderer {
    /// A renderer for a kind of pass. A bare texture format will do for `target`.
    ///
    /// Each panel is drawn by a shader that has only what the panel has needed so far, so
    /// [`prepare`](Self::prepare) compiles a pipeline when a panel first shows a new kind of content.
    pub fn new(device: &wgpu::Device, target: impl Into<Target>) -> Self {
        let belt = wgpu::util::StagingBelt::new(device.clone(), mirror::STAGING_CHUNK as u64);
        let pipelines = Pipelines::new(device, target.into());
        Self { pipelines, least_variant: Variant::default(), belt, panels: Vec::new() }
    }

    /// A renderer that compiles all its pipelines now and none later, for a game that cannot afford a pause.
    /// Its one shader can draw anything, which costs more for each pixel.
    pub fn precompiled(device: &wgpu::Device, target: impl Into<Target>) -> Self {
        let renderer = Self { least_variant: Variant::COMPLETE, ..Self::new(device, target) };
        let pipelines = &renderer.pipelines;
        for target in [pipelines.host, pipelines.layer_format.into()] {
            pipelines.drawing(device, Variant::COMPLETE, target);
        }
        pipelines.filter(device);
        renderer
    }

    /// Uploads what changed since this panel was last prepared, and draws its filter layers and backdrops.
    /// Call it before the render pass begins, and submit the encoder. A bare size will do for `view`.
    pub fn prepare(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        data: &RenderData,
        view: impl Into<View>,
    ) -> Submission {
        data.assert_committed();
        self.panels.retain(|(identity, _)| identity.strong_count() > 0);
        let index = self.index_of(data).unwrap_or_else(|| {
            self.panels.push((Arc::downgrade(&data.identity), Panel::new(self.least_variant)));
            self.panels.len() - 1
        });
        let mut uploader = Uploader { device, queue, encoder, belt: &mut self.belt, bytes: 0 };
        let compiled_before = self.pipelines.compiled();
        let submission = self.panels[index].1.prepare(&mut uploader, &self.pipelines, data, view.into());
        let pipelines_compiled = (self.pipelines.compiled() - compiled_before) as u32;
        Submission { bytes_uploaded: uploader.finish(), pipelines_compiled, ..submission }
    }

    /// Draws a panel as it was when last prepared, or nothing if it never was. It sets the pass's pipeline and
    /// bind groups 0 and 1.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, data: &RenderData) {
        if let Some(index) = self.index_of(data) {
            self.panels[index].1.draw(pass);
        }
    }

    fn index_of(&self, data: &RenderData) -> Option<usize> {
        self.panels.iter().position(|(identity, _)| identity.as_ptr() == Arc::as_ptr(&data.identity))
    }
}
