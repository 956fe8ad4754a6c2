//! A game HUD over the program's own 3D scene, in its own event loop and render pass.

mod hud;
mod scene;
mod ui {
    uitk::include_ui!("hud");
}

use std::time::Instant;

use anyhow::Result;
use uitk::render::gpu::Renderer;
use uitk::render::wgpu;
use uitk::window::winit::application::ApplicationHandler;
use uitk::window::winit::dpi::LogicalSize;
use uitk::window::winit::event::WindowEvent;
use uitk::window::winit::event_loop::{ActiveEventLoop, EventLoop};
use uitk::window::winit::window::{WindowAttributes, WindowId};
use uitk::window::{Screen, WindowAdapter};

use crate::hud::{Game, Hud};
use crate::scene::Scene;

fn main() -> Result<()> {
    let mut launcher = Launcher { app: None, outcome: Ok(()) };
    EventLoop::new()?.run_app(&mut launcher)?;
    launcher.outcome
}

struct App {
    screen: Screen,
    scene: Scene,
    game: Game,
    hud: Hud,
    adapter: WindowAdapter,
    renderer: Renderer,
    last_frame: Instant,
}

impl App {
    fn open(event_loop: &ActiveEventLoop) -> Result<Self> {
        let window =
            WindowAttributes::default().with_title("HUD").with_inner_size(LogicalSize::new(1280, 720));
        let screen = Screen::open(event_loop, window)?;
        let mut hud = Hud::new()?;
        // F12 opens it.
        hud.panel.set_inspector(uitk::Inspector::new());
        Ok(Self {
            // The renderer is made for the attachments of the pass that it will draw into.
            renderer: Renderer::new(&screen.device, screen.format()),
            adapter: WindowAdapter::new(&screen.window, &mut hud.panel),
            scene: Scene::new(&screen.device, screen.format()),
            game: Game::default(),
            last_frame: Instant::now(),
            screen,
            hud,
        })
    }

    fn handle(&mut self, event_loop: &ActiveEventLoop, event: &WindowEvent) -> Result<()> {
        // This returns whether the UI took the event. A game would aim and shoot with the others.
        self.adapter.handle(event, &mut self.hud.panel, &mut self.game);
        if *event == WindowEvent::RedrawRequested {
            self.frame()?;
            self.adapter.update_window(event_loop, &self.screen.window, &mut self.hud.panel);
            self.screen.window.request_redraw();
        }
        Ok(())
    }

    fn frame(&mut self) -> Result<()> {
        let Self { screen, scene, game, hud, renderer, last_frame, .. } = self;
        let elapsed = std::mem::replace(last_frame, Instant::now()).elapsed();
        game.advance(elapsed.as_secs_f32());
        hud.show(game);
        // The cards are frosted glass, so the panel needs the scene as a texture.
        let [scene_texture, _] = scene.attachments(screen, hud.panel.size());
        hud.panel.set_backdrop_texture(scene_texture);
        hud.panel.update_with(elapsed, game);

        screen.draw(|screen, encoder, view| {
            scene.draw(screen, encoder, view, game);
            // Uploads and the blur go before the pass, and the UI is one draw call inside it.
            for (layer, place) in hud.panel.layers() {
                renderer.prepare(&screen.device, &screen.queue, encoder, layer, place);
            }
            let ops = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
            let over_scene =
                wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(over_scene)],
                ..Default::default()
            });
            hud.panel.layers().for_each(|(layer, _)| renderer.draw(&mut pass, layer));
        })?;
        Ok(())
    }
}

/// winit gives out windows only once its loop is running.
struct Launcher {
    app: Option<App>,
    outcome: Result<()>,
}

impl Launcher {
    fn stop(&mut self, event_loop: &ActiveEventLoop, outcome: Result<()>) {
        (self.app, self.outcome) = (None, outcome);
        event_loop.exit();
    }
}

impl ApplicationHandler for Launcher {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        match App::open(event_loop) {
            Ok(app) => self.app = Some(app),
            Err(error) => self.stop(event_loop, Err(error)),
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(app) = &mut self.app else { return };
        let outcome = app.handle(event_loop, &event);
        if outcome.is_err() || event == WindowEvent::CloseRequested {
            self.stop(event_loop, outcome);
        }
    }
}
