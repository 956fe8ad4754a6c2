//! The ready-made window's picture, which outlives a lost device.

use uitk_render::gpu::Renderer;
use uitk_render::wgpu;

use super::{Screen, WindowError};
use crate::{Color, Panel};

pub(super) struct Output {
    pub screen: Screen,
    renderer: Renderer,
}

impl Output {
    pub fn new(screen: Screen) -> Self {
        Self { renderer: Renderer::new(&screen.device, screen.format()), screen }
    }

    /// If the device has failed, a new one gets one try.
    pub fn draw<Game>(mut self, panel: &Panel<Game>, background: Color) -> Result<Self, WindowError> {
        if let Err(error) = self.try_to_draw(panel, background) {
            tracing::warn!("{error}; opening another");
            self = Self::new(self.screen.renew()?);
            self.try_to_draw(panel, background)?;
        }
        Ok(self)
    }

    fn try_to_draw<Game>(&mut self, panel: &Panel<Game>, background: Color) -> Result<(), WindowError> {
        let [r, g, b, _] = background.to_array().map(|channel| f64::from(channel) / 255.0);
        let load = wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 });
        self.screen.draw(|screen, encoder, view| {
            for (data, view) in panel.layers() {
                self.renderer.prepare(&screen.device, &screen.queue, encoder, data, view);
            }
            let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
            let attachment =
                wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
            let descriptor =
                wgpu::RenderPassDescriptor { color_attachments: &[Some(attachment)], ..Default::default() };
            let mut pass = encoder.begin_render_pass(&descriptor);
            panel.layers().for_each(|(data, _)| self.renderer.draw(&mut pass, data));
        })
    }
}
