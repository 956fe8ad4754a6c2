//! A window's surface and the device that draws to it.

use std::sync::{Arc, OnceLock};

use uitk_render::wgpu;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Window, WindowAttributes};

use super::WindowError;

/// A window with a wgpu device and surface, for a small host that has none of its own.
pub struct Screen {
    /// The window.
    pub window: Arc<Window>,
    /// The device.
    pub device: wgpu::Device,
    /// Its queue.
    pub queue: wgpu::Queue,
    surface: wgpu::Surface<'static>,
    configuration: wgpu::SurfaceConfiguration,
    /// The device's first error, or why it was lost.
    failure: Arc<OnceLock<String>>,
}

impl Screen {
    /// Opens a window. Its format is a plain one where possible, so that blending is that of UI Builder.
    pub fn open(event_loop: &ActiveEventLoop, attributes: WindowAttributes) -> Result<Self, WindowError> {
        Self::for_window(Arc::new(event_loop.create_window(attributes)?))
    }

    /// The same window with a new device, after the old one has failed. Make renderers and textures again.
    pub fn renew(self) -> Result<Self, WindowError> {
        let window = self.window.clone();
        // A window can have only one surface.
        drop(self);
        Self::for_window(window)
    }

    fn for_window(window: Arc<Window>) -> Result<Self, WindowError> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let surface = instance.create_surface(window.clone()).map_err(WindowError::graphics)?;
        let options =
            wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
        let adapter =
            pollster::block_on(instance.request_adapter(&options)).map_err(WindowError::graphics)?;
        let required_limits = wgpu::Limits::default().using_resolution(adapter.limits());
        let descriptor = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
        let (device, queue) =
            pollster::block_on(adapter.request_device(&descriptor)).map_err(WindowError::graphics)?;
        let failure = uitk_render::gpu::watch_for_failure(&device);

        let mut configuration = surface
            .get_default_config(&adapter, 0, 0)
            .ok_or_else(|| WindowError::graphics("the adapter cannot draw to this window"))?;
        let plain = configuration.format.remove_srgb_suffix();
        if surface.get_capabilities(&adapter).formats.contains(&plain) {
            configuration.format = plain;
        }
        configuration.present_mode = wgpu::PresentMode::AutoVsync;
        Ok(Self { window, device, queue, surface, configuration, failure })
    }

    /// The format of the views that [`draw`](Self::draw) hands out.
    pub fn format(&self) -> wgpu::TextureFormat {
        self.configuration.format
    }

    /// Has `record` fill the window's next picture, and shows that. A window that is hidden is skipped.
    ///
    /// Once the device is lost or has reported an error, this fails until the screen is [renewed](Self::renew).
    pub fn draw(
        &mut self,
        record: impl FnOnce(&Self, &mut wgpu::CommandEncoder, &wgpu::TextureView),
    ) -> Result<(), WindowError> {
        self.present(record);
        self.failure.get().map_or(Ok(()), |cause| Err(WindowError::DeviceFailed(cause.clone())))
    }

    fn present(&mut self, record: impl FnOnce(&Self, &mut wgpu::CommandEncoder, &wgpu::TextureView)) {
        let size: [u32; 2] = self.window.inner_size().into();
        if size.contains(&0) {
            return;
        }
        let [width, height] = size.map(|side| side.min(self.device.limits().max_texture_dimension_2d));
        if (width, height) != (self.configuration.width, self.configuration.height) {
            (self.configuration.width, self.configuration.height) = (width, height);
            self.surface.configure(&self.device, &self.configuration);
        }
        use wgpu::CurrentSurfaceTexture::*;
        let picture = match self.surface.get_current_texture() {
            Success(picture) | Suboptimal(picture) => picture,
            Occluded | Validation => return,
            Timeout | Outdated | Lost => {
                // No size matches this, so the next attempt configures the surface again.
                self.configuration.width = 0;
                return self.window.request_redraw();
            }
        };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        record(self, &mut encoder, &picture.texture.create_view(&Default::default()));
        self.queue.submit([encoder.finish()]);
        self.window.pre_present_notify();
        self.queue.present(picture);
    }
}
