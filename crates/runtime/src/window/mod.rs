//! Input from winit, and a ready-made window.

mod adapter;
mod cursor;
#[cfg(feature = "gilrs")]
mod gamepads;
mod keyboard;
mod output;
mod screen;
#[cfg(feature = "screen-reader")]
mod screen_reader;

use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{WindowAttributes, WindowId};

pub use adapter::WindowAdapter;
pub use screen::Screen;
pub use winit;

use self::output::Output;
use crate::tree::ROOT;
use crate::{Color, ElementMut, Panel};

/// The time between updates while something is going on that has not yet changed the picture.
const TICK: Duration = Duration::from_millis(8);

/// What other threads wake the event loop with.
enum Message {
    /// Asks only for the update that follows any event.
    #[cfg_attr(not(feature = "hot-reload"), expect(dead_code))]
    Wake,
    #[cfg(feature = "screen-reader")]
    ScreenReader(accesskit_winit::Event),
}

/// What leaves room for the inspector's tree and pages, however small the panel is.
#[cfg(feature = "inspector")]
const MIN_DOCKED_HEIGHT: u32 = 720;

const LONG_SLEEP: Duration = Duration::from_millis(100);

/// Why a window could not be shown.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WindowError {
    /// There is no display to connect to.
    #[error("cannot reach a display: {0}")]
    EventLoop(#[from] winit::error::EventLoopError),
    /// The system refused the window.
    #[error("cannot open a window: {0}")]
    Window(#[from] winit::error::OsError),
    /// No GPU, not even a software one, can draw to it.
    #[error("cannot draw to the window: {0}")]
    Graphics(String),
    /// The GPU was lost, or refused what it was given.
    #[error("the graphics device failed: {0}")]
    DeviceFailed(String),
}

impl WindowError {
    fn graphics(cause: impl ToString) -> Self {
        Self::Graphics(cause.to_string())
    }
}

/// What a window does after a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Next {
    /// Sleep until there is input or a transition to show.
    Wait,
    /// Run another frame soon.
    Continue,
    /// Close.
    Exit,
}

/// A window that shows one panel and nothing else.
///
/// With the `gilrs` feature it takes gamepads, with `screen-reader` it talks to one, and with `inspector` F12
/// opens that.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Window {
    /// Its title.
    pub title: String,
    /// What shows behind the panel.
    pub background: Color,
    /// Whether the panel's [problems](crate::Ui::problems) go to standard error, as they do by default in a program
    /// with no `tracing` subscriber.
    pub prints_problems: bool,
}

impl Window {
    /// A window with a dark grey background. It opens at the panel's size.
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), background: Color::rgb(56, 56, 56), prints_problems: true }
    }

    /// Shows the panel until the window is closed. Call it on the main thread, once in a process.
    ///
    /// `before_update` runs before each of the panel's updates, and is where to poll events and edit the UI.
    pub fn run<Game>(
        self,
        panel: &mut Panel<Game>,
        game: &mut Game,
        mut before_update: impl FnMut(&mut Panel<Game>, &mut Game) -> Next,
    ) -> Result<(), WindowError> {
        let before_update = &mut before_update;
        if self.prints_problems {
            panel.problems.start_printing();
        }
        ElementMut::new(panel, ROOT).set_accessible_label(&self.title);
        if !panel.render_data().has_backdrop() {
            panel.set_backdrop_color(Color { a: 255, ..self.background });
        }
        #[cfg(feature = "inspector")]
        if panel.inspector().is_none() {
            panel.set_inspector(crate::Inspector::new());
        }
        let event_loop = EventLoop::<Message>::with_user_event().build()?;
        #[cfg(feature = "hot-reload")]
        {
            let proxy = event_loop.create_proxy();
            panel.set_waker(move || _ = proxy.send_event(Message::Wake));
        }
        let mut running = Running {
            options: self,
            panel,
            game,
            before_update,
            open: None,
            last_update: Instant::now(),
            outcome: Ok(()),
            is_gamepad_in_use: false,
            #[cfg(feature = "gilrs")]
            gamepads: gamepads::Gamepads::open(),
            #[cfg(feature = "screen-reader")]
            proxy: event_loop.create_proxy(),
            #[cfg(feature = "screen-reader")]
            screen_reader: None,
        };
        event_loop.run_app(&mut running)?;
        running.outcome
    }
}

struct Running<'a, Game> {
    options: Window,
    panel: &'a mut Panel<Game>,
    game: &'a mut Game,
    before_update: &'a mut dyn FnMut(&mut Panel<Game>, &mut Game) -> Next,
    open: Option<(Output, WindowAdapter)>,
    last_update: Instant,
    outcome: Result<(), WindowError>,
    /// Whether the window has set the flag. One that only the game has set is left alone.
    is_gamepad_in_use: bool,
    #[cfg(feature = "gilrs")]
    gamepads: Option<gamepads::Gamepads>,
    #[cfg(feature = "screen-reader")]
    proxy: winit::event_loop::EventLoopProxy<Message>,
    #[cfg(feature = "screen-reader")]
    screen_reader: Option<screen_reader::ScreenReader>,
}

impl<Game> Running<'_, Game> {
    fn draw(&mut self, event_loop: &ActiveEventLoop) {
        let Some((output, adapter)) = self.open.take() else { return };
        match output.draw(self.panel, self.options.background) {
            Ok(output) => self.open = Some((output, adapter)),
            Err(error) => self.fail(event_loop, error),
        }
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, error: WindowError) {
        self.outcome = Err(error);
        event_loop.exit();
    }

    /// Feeds the panel, and returns how soon to do it again.
    #[cfg(feature = "gilrs")]
    fn poll_gamepads(&mut self) -> Option<Duration> {
        let gamepads = self.gamepads.as_mut()?;
        for input in gamepads.poll(self.last_update.elapsed()) {
            self.is_gamepad_in_use = true;
            self.panel.set_media_flag(crate::MediaFlag::GAMEPAD, true);
            self.panel.input_with(input, self.game);
        }
        Some(gamepads.next_poll())
    }

    #[cfg(not(feature = "gilrs"))]
    fn poll_gamepads(&mut self) -> Option<Duration> {
        None
    }
}

impl<Game> ApplicationHandler<Message> for Running<'_, Game> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let attributes = WindowAttributes::default()
            // A screen reader has to be connected before the window shows.
            .with_visible(false)
            .with_title(&self.options.title)
            .with_inner_size(winit::dpi::PhysicalSize::<u32>::from(first_size(self.panel, event_loop)));
        match Screen::open(event_loop, attributes) {
            Ok(screen) => {
                let adapter = WindowAdapter::new(&screen.window, &mut *self.panel);
                #[cfg(feature = "screen-reader")]
                self.screen_reader.replace(screen_reader::ScreenReader::new(
                    event_loop,
                    &screen.window,
                    self.proxy.clone(),
                ));
                screen.window.set_visible(true);
                self.open = Some((Output::new(screen), adapter));
                // The first redraw can come before the loop would next update.
                self.about_to_wait(event_loop);
            }
            Err(error) => self.fail(event_loop, error),
        }
    }

    #[cfg(feature = "screen-reader")]
    fn user_event(&mut self, _: &ActiveEventLoop, message: Message) {
        if let (Message::ScreenReader(event), Some(screen_reader)) = (message, &mut self.screen_reader) {
            screen_reader.handle(event, self.panel, self.game);
        }
    }

    /// After a sleep the panel's clock is behind, and input would be dated wrongly.
    fn new_events(&mut self, event_loop: &ActiveEventLoop, _: winit::event::StartCause) {
        if self.last_update.elapsed() > LONG_SLEEP {
            self.about_to_wait(event_loop);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some((Output { screen, .. }, adapter)) = &mut self.open else { return };
        #[cfg(feature = "screen-reader")]
        if let Some(screen_reader) = &mut self.screen_reader {
            screen_reader.adapter.process_event(&screen.window, &event);
        }
        if matches!(
            event,
            WindowEvent::KeyboardInput { .. } | WindowEvent::MouseInput { .. } | WindowEvent::Touch(_)
        ) && std::mem::take(&mut self.is_gamepad_in_use)
        {
            self.panel.set_media_flag(crate::MediaFlag::GAMEPAD, false);
        }
        match event {
            WindowEvent::CloseRequested => event_loop.exit(),
            WindowEvent::RedrawRequested => self.draw(event_loop),
            WindowEvent::Occluded(false) => screen.window.request_redraw(),
            event => _ = adapter.handle(&event, &mut *self.panel, self.game),
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let next_poll = self.poll_gamepads();
        let Some((Output { screen, .. }, adapter)) = &mut self.open else { return };
        let next = (self.before_update)(self.panel, self.game);
        let now = Instant::now();
        let frame = self.panel.update_with(now - std::mem::replace(&mut self.last_update, now), self.game);
        adapter.update_window(event_loop, &screen.window, &mut *self.panel);
        #[cfg(feature = "screen-reader")]
        if let Some(screen_reader) = &mut self.screen_reader {
            screen_reader.update(self.panel);
        }
        if frame.needs_redraw {
            screen.window.request_redraw();
        }
        match next {
            Next::Exit => event_loop.exit(),
            Next::Wait if !frame.needs_update => {
                let wait = frame.next_timer.into_iter().chain(next_poll).min();
                let due = wait.and_then(|wait| now.checked_add(wait.max(TICK)));
                event_loop.set_control_flow(due.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
            }
            _ => event_loop.set_control_flow(ControlFlow::WaitUntil(now + TICK)),
        }
    }
}

/// The panel's size, unless a docked inspector lets the window be one that fits the monitor.
fn first_size<Game>(panel: &Panel<Game>, _event_loop: &ActiveEventLoop) -> [u32; 2] {
    #[cfg(feature = "inspector")]
    if let Some(([width, height], _)) = panel.docked_window() {
        let monitor = _event_loop.primary_monitor().or_else(|| _event_loop.available_monitors().next());
        let room = monitor.map(|monitor| monitor.size()).filter(|room| room.width > 0 && room.height > 0);
        let [width, height] = [width, height.max(MIN_DOCKED_HEIGHT)];
        return room.map_or([width, height], |room| {
            [width.min(room.width / 10 * 9), height.min(room.height / 10 * 9)]
        });
    }
    panel.size()
}
