//! The ready-made window's link to the system's screen reader.

use accesskit_winit::{Adapter, Event, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::window::Window;

use super::Message;
use crate::{Input, Panel, Ui};

impl From<Event> for Message {
    fn from(event: Event) -> Self {
        Self::ScreenReader(event)
    }
}

pub(super) struct ScreenReader {
    pub adapter: Adapter,
    is_listening: bool,
}

impl ScreenReader {
    /// The window must not have been shown yet.
    pub fn new(event_loop: &ActiveEventLoop, window: &Window, proxy: EventLoopProxy<Message>) -> Self {
        Self { adapter: Adapter::with_event_loop_proxy(event_loop, window, proxy), is_listening: false }
    }

    pub fn handle<Game>(&mut self, event: Event, panel: &mut Panel<Game>, game: &mut Game) {
        match event.window_event {
            WindowEvent::ActionRequested(request) => {
                _ = panel.input_with(Input::Accessibility(request), game)
            }
            change => {
                self.is_listening = matches!(change, WindowEvent::InitialTreeRequested);
                panel.reset_accessibility();
            }
        }
    }

    pub fn update(&mut self, ui: &mut Ui) {
        if let Some(update) = self.is_listening.then(|| ui.accessibility_update()).flatten() {
            self.adapter.update_if_active(|| update);
        }
    }
}
