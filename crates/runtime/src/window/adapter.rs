//! Between a winit window and the panels in it.

use uitk_asset::Cursor;
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::{ElementState, Ime, KeyEvent, MouseButton, MouseScrollDelta, TouchPhase, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::window::{ImePurpose, Window};

use super::{cursor, keyboard};
use crate::input::{LINE_HEIGHT, LINES_PER_NOTCH};
use crate::{ElementId, Input, Modifiers, Panel, PointerButton, PointerId, Rect, Stack, TextKind};

/// The density that a scale factor of 1 stands for.
const BASE_DPI: f64 = 96.0;

/// A cursor, and how often its panel's images had been edited.
type CursorVersion = (Cursor, u64);

/// Connects a winit window to a panel or a [`Stack`], for a host that runs its own event loop.
#[derive(Debug, Default)]
pub struct WindowAdapter {
    /// winit's button events carry no position.
    mouse: [f32; 2],
    modifiers: Modifiers,
    /// What the window was last told.
    cursor: Option<CursorVersion>,
    edited_field: Option<ElementId>,
    caret: Option<[f32; 4]>,
}

impl WindowAdapter {
    /// Gives the panels the window's size and density, and with the `system-clipboard` feature its clipboard.
    pub fn new<'a, Game: 'a>(window: &Window, panels: impl Into<Stack<'a, Game>>) -> Self {
        for panel in panels.into().panels {
            follow_window(panel, Some(window.inner_size()), Some(window.scale_factor()));
            #[cfg(feature = "system-clipboard")]
            if let Some(clipboard) = crate::SystemClipboard::open() {
                panel.set_clipboard(clipboard);
            }
        }
        Self::default()
    }

    /// Passes on one event. Returns whether the UI took it; if not, it is for the game.
    pub fn handle<'a, Game: 'a>(
        &mut self,
        event: &WindowEvent,
        panels: impl Into<Stack<'a, Game>>,
        game: &mut Game,
    ) -> bool {
        let mut stack = panels.into();
        match event {
            WindowEvent::Resized(size) => {
                stack.panels.iter_mut().for_each(|panel| follow_window(panel, Some(*size), None))
            }
            WindowEvent::ScaleFactorChanged { scale_factor, .. } => {
                stack.panels.iter_mut().for_each(|panel| follow_window(panel, None, Some(*scale_factor)));
            }
            // The game has to hear of this too.
            WindowEvent::Focused(false) => _ = stack.input_with(Input::PointerCancel(PointerId::Mouse), game),
            // Those are the keys that were already down when the window was switched to.
            WindowEvent::KeyboardInput { event, is_synthetic: true, .. } if event.state.is_pressed() => {}
            WindowEvent::KeyboardInput { event, .. } => {
                let inputs = self.keystroke(event).into_iter().flatten();
                return inputs.fold(false, |is_taken, input| is_taken | stack.input_with(input, game));
            }
            _ => {
                let scale = stack.panel_with_mouse().map_or(1.0, |panel| panel.scale());
                return self.translate(event, scale).is_some_and(|input| stack.input_with(input, game));
            }
        }
        false
    }

    /// Call it after each update. It sets the window's cursor while the mouse is over the UI, and has the input
    /// method on, at the caret, while a field is being edited.
    pub fn update_window<'a, Game: 'a>(
        &mut self,
        event_loop: &ActiveEventLoop,
        window: &Window,
        panels: impl Into<Stack<'a, Game>>,
    ) {
        let stack = panels.into();
        // Over the game, the game's own cursor is left alone.
        if self.follow_cursor(&stack) {
            let shown = stack.cursor().zip(stack.panel_with_mouse());
            window.set_cursor(shown.map_or_else(Default::default, |(shown, panel)| {
                cursor::convert(shown, panel.bundle(), event_loop)
            }));
        }

        let editing = stack.focused_panel().and_then(|panel| Some((panel.text_editing()?, panel)));
        let field = editing.map(|(editing, _)| editing.element);
        if self.edited_field != field {
            // Turning it off between two fields drops what was being composed in the first.
            if std::mem::replace(&mut self.edited_field, field).is_some() {
                window.set_ime_allowed(false);
            }
            self.caret = None;
            if let Some((editing, _)) = editing {
                window.set_ime_allowed(true);
                let is_secret = editing.kind == TextKind::Password;
                window.set_ime_purpose(if is_secret { ImePurpose::Password } else { ImePurpose::Normal });
            }
        }
        let caret = editing.map(|(editing, panel)| in_window(editing.caret, panel));
        if std::mem::replace(&mut self.caret, caret) != caret
            && let Some([x, y, width, height]) = caret
        {
            window.set_ime_cursor_area(PhysicalPosition::new(x, y), PhysicalSize::new(width, height));
        }
    }

    /// Returns whether the window has to be given another cursor.
    fn follow_cursor<Game>(&mut self, stack: &Stack<Game>) -> bool {
        let image_edits = stack.panel_with_mouse().map(|panel| panel.reload.image_edits);
        let wanted = stack.cursor().cloned().zip(image_edits);
        std::mem::replace(&mut self.cursor, wanted) != self.cursor
    }

    fn keystroke(&self, event: &KeyEvent) -> [Option<Input>; 2] {
        let key = keyboard::key(&event.logical_key, event.physical_key, self.modifiers);
        let text = event.text.as_ref().and_then(|text| keyboard::text(text, self.modifiers));
        match event.state {
            ElementState::Pressed => [key.map(Input::KeyDown), text.map(Input::Text)],
            ElementState::Released => [key.map(Input::KeyUp), None],
        }
    }

    fn translate(&mut self, event: &WindowEvent, scale: f32) -> Option<Input> {
        let point = |position: PhysicalPosition<f64>| [position.x as f32, position.y as f32];
        Some(match *event {
            WindowEvent::CursorMoved { position, .. } => {
                self.mouse = point(position);
                Input::PointerMove(PointerId::Mouse, self.mouse)
            }
            WindowEvent::CursorLeft { .. } => Input::PointerLeave(PointerId::Mouse),
            WindowEvent::MouseInput { state, button, .. } => {
                let button = match button {
                    MouseButton::Left => PointerButton::Primary,
                    MouseButton::Right => PointerButton::Secondary,
                    MouseButton::Middle => PointerButton::Middle,
                    _ => return None,
                };
                match state {
                    ElementState::Pressed => Input::PointerDown(PointerId::Mouse, self.mouse, button),
                    ElementState::Released => Input::PointerUp(PointerId::Mouse, self.mouse, button),
                }
            }
            // winit says which way the content moves.
            WindowEvent::MouseWheel { delta, .. } => Input::Wheel(match delta {
                MouseScrollDelta::LineDelta(x, y) => [x, y].map(|notches| -notches * LINES_PER_NOTCH),
                MouseScrollDelta::PixelDelta(by) => point(by).map(|pixels| -pixels / scale / LINE_HEIGHT),
            }),
            WindowEvent::Touch(touch) => {
                let (finger, position) = (PointerId::Touch(touch.id), point(touch.location));
                match touch.phase {
                    TouchPhase::Started => Input::PointerDown(finger, position, PointerButton::Primary),
                    TouchPhase::Moved => Input::PointerMove(finger, position),
                    TouchPhase::Ended => Input::PointerUp(finger, position, PointerButton::Primary),
                    TouchPhase::Cancelled => Input::PointerCancel(finger),
                }
            }
            WindowEvent::ModifiersChanged(modifiers) => {
                self.modifiers = keyboard::modifiers(modifiers.state());
                Input::Modifiers(self.modifiers)
            }
            WindowEvent::Ime(Ime::Preedit(ref text, cursor)) => {
                Input::Composition(text.clone(), cursor.map(|(start, end)| start..end))
            }
            WindowEvent::Ime(Ime::Commit(ref text)) => Input::Text(text.clone()),
            WindowEvent::Ime(Ime::Disabled) => Input::Composition(String::new(), None),
            _ => return None,
        })
    }
}

/// A docked inspector takes the window's size and density in the panel's stead.
fn follow_window<Game>(panel: &mut Panel<Game>, size: Option<PhysicalSize<u32>>, scale_factor: Option<f64>) {
    let (size, dpi) = (size.map(<[u32; 2]>::from), scale_factor.map(|factor| (factor * BASE_DPI) as f32));
    #[cfg(feature = "inspector")]
    if let Some((old_size, old_dpi)) = panel.docked_window()
        && let Some(inspector) = panel.inspector_mut()
    {
        return inspector.set_window(size.unwrap_or(old_size), dpi.unwrap_or(old_dpi));
    }
    size.inspect(|size| panel.set_size(*size));
    dpi.inspect(|dpi| panel.set_dpi(*dpi));
}

/// A rectangle of the panel, in the window's physical pixels.
fn in_window<Game>(rect: Rect, panel: &Panel<Game>) -> [f32; 4] {
    let ([x, y], scale) = ([0.0; 2], panel.scale());
    #[cfg(feature = "inspector")]
    let ([x, y], scale) = (panel.inspector().map(crate::Inspector::placement))
        .map_or(([x, y], scale), |placement| (placement.origin.into(), scale * placement.zoom));
    [x + rect.x * scale, y + rect.y * scale, rect.width * scale, rect.height * scale]
}

#[cfg(test)]
mod tests {
    use uitk_asset::{Assets, Bundle, Image, VectorImage};
    use winit::event::DeviceId;

    use super::*;

    #[test]
    fn the_cursor_is_made_anew_when_its_image_is_edited() -> crate::Result {
        let bundle = |side| {
            let image = Image::Vector(VectorImage { size: [side; 2], shapes: Vec::new() });
            Bundle::new(Assets { images: [("hand".into(), image.into())].into(), ..Assets::default() })
        };
        let (mut panel, mut adapter) = (Panel::new(bundle(16.0)?), WindowAdapter::default());
        let root = panel.root();
        panel.edit(root)?.set_pickable(true).style().cursor(Cursor::Image("hand".into(), [0; 2]));
        panel.input(Input::PointerMove(PointerId::Mouse, [5.0; 2]));
        for (side, is_new) in [(16.0, true), (16.0, false), (32.0, true), (32.0, false)] {
            panel.replace_bundle(bundle(side)?);
            panel.update(Default::default());
            assert_eq!(adapter.follow_cursor(&Stack::from(&mut panel)), is_new);
        }
        Ok(())
    }

    #[test]
    fn the_wheel_counts_lines_toward_later_content() {
        let lines = |delta| {
            let event =
                WindowEvent::MouseWheel { device_id: DeviceId::dummy(), delta, phase: TouchPhase::Moved };
            WindowAdapter::default().translate(&event, 2.0)
        };
        assert_eq!(lines(MouseScrollDelta::LineDelta(0.0, -1.0)), Some(Input::Wheel([0.0, 3.0])));
        assert_eq!(
            lines(MouseScrollDelta::PixelDelta((72.0, -144.0).into())),
            Some(Input::Wheel([-1.0, 2.0]))
        );
    }
}
