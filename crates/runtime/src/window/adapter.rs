//! From winit's events to a panel's input.

use winit::dpi::PhysicalPosition;
use winit::event::{ElementState, MouseButton, TouchPhase, WindowEvent};
use winit::window::Window;

use crate::{Input, Panel, PointerButton, PointerId, Ui};

/// The density that a scale factor of 1 stands for.
const BASE_DPI: f64 = 96.0;

/// Feeds a winit window's events to a panel, for a host that runs its own event loop.
#[derive(Debug, Default)]
pub struct WindowAdapter {
    /// winit's button events carry no position.
    cursor: [f32; 2],
}

impl WindowAdapter {
    /// Gives the panel the window's size and density, and follows them from now on.
    pub fn new(window: &Window, ui: &mut Ui) -> Self {
        ui.set_size(window.inner_size().into());
        ui.set_dpi((window.scale_factor() * BASE_DPI) as f32);
        Self::default()
    }

    /// Passes on one event. Returns whether the UI took it; if not, it is for the game.
    pub fn handle<Game>(&mut self, event: &WindowEvent, panel: &mut Panel<Game>, game: &mut Game) -> bool {
        match event {
            WindowEvent::Resized(size) => panel.set_size((*size).into()),
            WindowEvent::ScaleFactorChanged { scale_factor, .. } => {
                panel.set_dpi((scale_factor * BASE_DPI) as f32)
            }
            _ => {}
        }
        self.translate(event).is_some_and(|input| panel.input_with(input, game))
    }

    fn translate(&mut self, event: &WindowEvent) -> Option<Input> {
        let point = |position: PhysicalPosition<f64>| [position.x as f32, position.y as f32];
        Some(match *event {
            WindowEvent::CursorMoved { position, .. } => {
                self.cursor = point(position);
                Input::PointerMove(PointerId::Mouse, self.cursor)
            }
            WindowEvent::CursorLeft { .. } => Input::PointerLeave(PointerId::Mouse),
            WindowEvent::Focused(false) => Input::PointerCancel(PointerId::Mouse),
            WindowEvent::MouseInput { state, button, .. } => {
                let button = match button {
                    MouseButton::Left => PointerButton::Primary,
                    MouseButton::Right => PointerButton::Secondary,
                    MouseButton::Middle => PointerButton::Middle,
                    _ => return None,
                };
                match state {
                    ElementState::Pressed => Input::PointerDown(PointerId::Mouse, self.cursor, button),
                    ElementState::Released => Input::PointerUp(PointerId::Mouse, self.cursor, button),
                }
            }
            WindowEvent::Touch(touch) => {
                let (finger, position) = (PointerId::Touch(touch.id), point(touch.location));
                match touch.phase {
                    TouchPhase::Started => Input::PointerDown(finger, position, PointerButton::Primary),
                    TouchPhase::Moved => Input::PointerMove(finger, position),
                    TouchPhase::Ended => Input::PointerUp(finger, position, PointerButton::Primary),
                    TouchPhase::Cancelled => Input::PointerCancel(finger),
                }
            }
            _ => return None,
        })
    }
}
