//! Drawing without a window, for the command line and for tests.

use std::sync::{Arc, OnceLock};

use glam::UVec2;
use image::RgbaImage;
use uitk_asset::Color;

use super::mirror::texture_descriptor;
use super::pipeline::begin_pass;
use super::{Renderer, Submission};
use crate::RenderData;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// Why nothing could be drawn offscreen.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OffscreenError {
    /// The machine has no GPU, real or emulated.
    #[error("there is no graphics adapter: {0}")]
    NoAdapter(#[from] wgpu::RequestAdapterError),
    /// The adapter refused a device with the default limits.
    #[error("the graphics adapter cannot be used: {0}")]
    NoDevice(#[from] wgpu::RequestDeviceError),
    /// The picture has no pixels, or more than the device can hold.
    #[error("the graphics device cannot draw a picture of {} by {} pixels", .0.x, .0.y)]
    UnsupportedSize(UVec2),
    /// The device was lost, ran out of memory or refused a command. Make another [`Offscreen`].
    #[error("the graphics device has failed: {0}")]
    DeviceFailed(String),
}

/// A device of its own that draws to pictures in memory. Its calls block, so it is of no use in a browser.
pub struct Offscreen {
    device: wgpu::Device,
    queue: wgpu::Queue,
    adapter: wgpu::AdapterInfo,
    /// The device's first error.
    failure: Arc<OnceLock<String>>,
    /// Made when first needed, so that asking about the adapter compiles no shader.
    renderer: Option<Renderer>,
}

impl Offscreen {
    /// Opens the machine's best adapter, which may be a software one. wgpu's environment variables apply.
    pub fn new() -> Result<Self, OffscreenError> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&options))?;
        let (device, queue) = pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor::default()))?;
        let failure = super::watch_for_failure(&device);
        Ok(Self { device, queue, adapter: adapter.get_info(), failure, renderer: None })
    }

    /// Whether the adapter is a real GPU.
    pub fn is_hardware(&self) -> bool {
        self.adapter.device_type != wgpu::DeviceType::Cpu
    }

    /// The device, for making textures to supply as images.
    pub fn device(&self) -> &wgpu::Device {
        &self.device
    }

    /// Its queue.
    pub fn queue(&self) -> &wgpu::Queue {
        &self.queue
    }

    /// Draws render data over a background colour, to straight-alpha sRGB. Blending is on encoded values.
    pub fn render(
        &mut self,
        data: &RenderData,
        size: impl Into<UVec2>,
        background: Color,
    ) -> Result<(RgbaImage, Submission), OffscreenError> {
        let (size, limits) = (size.into(), self.device.limits());
        if size.min_element() == 0 || size.max_element() > limits.max_texture_dimension_2d {
            return Err(OffscreenError::UnsupportedSize(size));
        }
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let texture = self
            .device
            .create_texture(&wgpu::TextureDescriptor { usage, ..texture_descriptor(size.into(), FORMAT) });
        let renderer = self.renderer.get_or_insert_with(|| Renderer::new(&self.device, FORMAT));
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let submission = renderer.prepare(&self.device, &self.queue, &mut encoder, data, size);
        let [r, g, b, a] = background.to_array().map(|channel| f64::from(channel) / 255.0);
        let clear = wgpu::Color { r: r * a, g: g * a, b: b * a, a };
        renderer.draw(
            &mut begin_pass(&mut encoder, &texture.create_view(&Default::default()), Some(clear)),
            data,
        );
        self.queue.submit([encoder.finish()]);

        let mut pixels = self.read(&texture)?;
        for [color @ .., alpha] in
            pixels.as_chunks_mut::<4>().0.iter_mut().filter(|pixel| (1..255).contains(&pixel[3]))
        {
            let alpha = u32::from(*alpha);
            *color = color.map(|channel| ((u32::from(channel) * 255 + alpha / 2) / alpha).min(255) as u8);
        }
        let image =
            RgbaImage::from_raw(size.x, size.y, pixels).expect("the texture has four bytes for each pixel");
        Ok((image, submission))
    }

    /// The bytes of a colour texture on this device, row by row without padding. It needs `COPY_SRC` usage.
    pub fn read(&self, texture: &wgpu::Texture) -> Result<Vec<u8>, OffscreenError> {
        let row = texture.width() * texture.format().block_copy_size(None).unwrap_or(4);
        let stride = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let size = u64::from(stride) * u64::from(texture.height());
        if size > self.device.limits().max_buffer_size {
            return Err(OffscreenError::UnsupportedSize(UVec2::new(texture.width(), texture.height())));
        }
        let usage = wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST;
        let buffer = &self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("uitk"),
            size,
            usage,
            mapped_at_creation: false,
        });
        let layout =
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(stride), rows_per_image: None };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer, layout },
            texture.size(),
        );
        self.queue.submit([encoder.finish()]);

        if let Some(failure) = self.failure.get() {
            return Err(OffscreenError::DeviceFailed(failure.clone()));
        }
        // A failure to map shows when the range is asked for.
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        let failed = |error: &dyn std::error::Error| OffscreenError::DeviceFailed(error.to_string());
        self.device.poll(wgpu::PollType::wait_indefinitely()).map_err(|error| failed(&error))?;
        let mapped = buffer.get_mapped_range(..).map_err(|error| failed(&error))?;
        Ok(mapped.chunks(stride as usize).map(|padded| &padded[..row as usize]).collect::<Vec<_>>().concat())
    }
}
