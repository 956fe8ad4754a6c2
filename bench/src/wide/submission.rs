//! Handing frames to wgpu: `prepare`, `draw` and the queue's `submit`.

use std::time::Instant;

use anyhow::Result;
use uitk::Panel;
use uitk::render::gpu::{Offscreen, OffscreenError, Renderer, Submission};
use uitk::render::wgpu;

use super::Conditions;
use super::screen::{Screen, Shape};
use super::workload::STEADY;
use crate::peer::engine::{Engine, Uitk};
use crate::report::Finding;
use crate::scene::{SCENES, SIZE, Scene};
use crate::timing::{median, time};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
/// A software adapter takes tens of milliseconds for each.
const FRAMES: usize = 24;

pub fn measure(_: Conditions) -> Result<Vec<Finding>> {
    let mut host = match Offscreen::new() {
        Err(error @ OffscreenError::NoAdapter(_)) => {
            eprintln!("skipped: submission, as {error}");
            return Ok(Vec::new());
        }
        gpu => Host::new(gpu?),
    };
    let mut findings = unchanged_frames(&mut host)?;
    findings.extend(uploads(&mut host)?);
    Ok(findings)
}

fn unchanged_frames(host: &mut Host) -> Result<Vec<Finding>> {
    let mut frames_of = |scene| -> Result<Vec<Submitted>> {
        let uitk = Uitk::load(&Uitk::prepare(scene));
        host.submit(uitk.panel())?;
        (0..FRAMES).map(|_| host.submit(uitk.panel())).collect()
    };
    let frames = [frames_of(SCENES[0])?, frames_of(Scene { cards: 10_000 })?];
    let all = || frames.iter().flatten().map(|frame| frame.submission);
    let draw_calls = all().map(|frame| frame.draw_calls).max().unwrap_or_default();
    let bytes: u64 = all().map(|frame| frame.bytes_uploaded).sum();
    let host_times =
        frames.each_ref().map(|frames| median(frames.iter().map(|frame| frame.host_time).collect()));

    let mut findings = vec![
        Finding::growth("Submitting an unchanged frame, at 1,000 and 100,000 elements", host_times, 1.5),
        Finding {
            work: "Its draw calls and uploads".into(),
            figure: format!("{draw_calls}, {bytes} B"),
            target: "1, 0 B".into(),
            is_met: (draw_calls, bytes) == (1, 0),
        },
    ];
    let adapter = host.gpu.device().adapter_info();
    if adapter.device_type == wgpu::DeviceType::Cpu {
        eprintln!("skipped: GPU time, as {} is a software adapter", adapter.name);
    } else {
        // The wait also holds the driver's latency, so it is an upper bound.
        let wait = median(frames[1].iter().map(|frame| frame.wait).collect());
        findings.push(Finding::time(format!("Waiting for {} to draw it", adapter.name), wait, 0.2e-3));
    }
    Ok(findings)
}

fn uploads(host: &mut Host) -> Result<Vec<Finding>> {
    let screens = [1_000, 100_000].map(|elements| Screen::new(Shape::Cards, elements));
    let mut findings = Vec::new();
    for workload in STEADY {
        let mut bytes_per_frame = |screen: &Screen| -> Result<u64> {
            let mut running = workload.start(screen.show());
            running.round();
            host.submit(&running.panel)?;
            let bytes = (0..FRAMES).map(|_| {
                running.frame();
                Ok(host.submit(&running.panel)?.submission.bytes_uploaded)
            });
            Ok(bytes.sum::<Result<u64>>()?.div_ceil(FRAMES as u64))
        };
        let (small, large) = (bytes_per_frame(&screens[0])?, bytes_per_frame(&screens[1])?);
        findings.push(Finding {
            work: format!("Uploaded in a frame of {}, at 1,000 and 100,000 elements", workload.name),
            figure: format!("{small} B, then {large} B"),
            target: "at most 2x".into(),
            is_met: large <= 2 * small,
        });
    }
    Ok(findings)
}

struct Submitted {
    submission: Submission,
    /// Seconds of the calling thread's CPU time.
    host_time: f64,
    /// Seconds from then until the device had finished.
    wait: f64,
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

    /// Draws a panel, and waits for the device.
    fn submit(&mut self, panel: &Panel) -> Result<Submitted> {
        let (device, queue, data) = (self.gpu.device(), self.gpu.queue(), panel.render_data());
        let mut submission = Submission::default();
        let host_time = time(|| {
            let mut encoder = device.create_command_encoder(&Default::default());
            submission = self.renderer.prepare(device, queue, &mut encoder, data, panel.size());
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
        let start = Instant::now();
        device.poll(wgpu::PollType::wait_indefinitely())?;
        Ok(Submitted { submission, host_time, wait: start.elapsed().as_secs_f64() })
    }
}
