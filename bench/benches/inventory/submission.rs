//! What it costs the host's thread to hand uitk's frames to wgpu: `prepare`, `draw` and the queue's `submit`.

use anyhow::Result;
use uitk::render::gpu::{Offscreen, OffscreenError, Renderer};
use uitk::render::wgpu;
use uitk_bench::engine::{Engine, Uitk};
use uitk_bench::scenario::SCENARIOS;
use uitk_bench::scene::SIZE;

use crate::COLD;
use crate::table::{Row, Subject};
use crate::timing::time;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// Fills in the rows' submission times, if the machine has an adapter.
pub fn add_to(rows: &mut [Row]) -> Result<()> {
    let mut host = match Offscreen::new() {
        Err(error @ OffscreenError::NoAdapter(_)) => {
            eprintln!("skipped: wgpu submission, as {error}");
            return Ok(());
        }
        gpu => Host::new(gpu?),
    };
    for row in rows {
        let Subject::Time(scene) = row.subject else { continue };
        let files = Uitk::prepare(scene);
        if row.name == COLD {
            // A driver may put off compiling the pipeline until the first draw.
            host.submit(&Uitk::load(&files))?;
            row.submission = Some(host.submit(&Uitk::load(&files))?);
        } else if let Some(scenario) = SCENARIOS.iter().find(|scenario| scenario.name == row.name) {
            let (mut uitk, subject) = Uitk::start(&files, scenario);
            host.submit(&uitk)?;
            let changes = (scenario.changes)(scene);
            let times = changes.iter().map(|change| {
                uitk.frame(subject, change);
                host.submit(&uitk)
            });
            row.submission = Some(times.sum::<Result<f64>>()? / changes.len() as f64);
        }
    }
    Ok(())
}

struct Host {
    gpu: Offscreen,
    renderer: Renderer,
    target: wgpu::TextureView,
}

impl Host {
    fn new(gpu: Offscreen) -> Self {
        let texture = gpu.device().create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: SIZE[0], height: SIZE[1], depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        let target = texture.create_view(&Default::default());
        Self { renderer: Renderer::new(gpu.device(), FORMAT), target, gpu }
    }

    /// Returns the time that it took, without the wait for the device to finish.
    fn submit(&mut self, uitk: &Uitk) -> Result<f64> {
        let (device, queue, data) = (self.gpu.device(), self.gpu.queue(), uitk.render_data());
        let seconds = time(|| {
            let mut encoder = device.create_command_encoder(&Default::default());
            self.renderer.prepare(device, queue, &mut encoder, data, uitk.size());
            let attachment = wgpu::RenderPassColorAttachment {
                view: &self.target,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations::default(),
            };
            let pass =
                wgpu::RenderPassDescriptor { color_attachments: &[Some(attachment)], ..Default::default() };
            self.renderer.draw(&mut encoder.begin_render_pass(&pass), data);
            queue.submit([encoder.finish()])
        });
        device.poll(wgpu::PollType::wait_indefinitely())?;
        Ok(seconds)
    }
}
