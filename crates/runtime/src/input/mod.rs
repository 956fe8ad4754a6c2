//! What the host feeds to a panel.

mod gesture;
mod key;
mod keyboard;
mod pick;
mod pointer;
mod stick;

use std::ops::Range;

pub use key::{Direction, Key, Modifiers};
pub(crate) use pointer::{Pointers, Press};
pub use stick::Stick;

use crate::event::dispatch::Dispatcher;
use crate::event::{Composition, KeyUp, NavigationCancel, NavigationSubmit, TextInput, Wheel};

/// Positions and turns of the wheel stop here, so that sums and products of them stay finite.
const FAR_AWAY: f32 = 1e9;

/// How many lines a notch of the wheel stands for.
pub(crate) const LINES_PER_NOTCH: f32 = 3.0;

/// How far a line of [`Input::Wheel`] scrolls, in UI pixels, as in Unity's runtime theme. Divide a touchpad's
/// distances by it.
pub const LINE_HEIGHT: f32 = 36.0;

/// One input from the host. Positions are physical pixels from the panel's top left corner; one that is not
/// finite is over no element.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Input {
    /// A pointer is now at this position.
    PointerMove(PointerId, [f32; 2]),
    /// A button went down, or a finger touched, at this position.
    PointerDown(PointerId, [f32; 2], PointerButton),
    /// A button went up, or a finger lifted, at this position.
    PointerUp(PointerId, [f32; 2], PointerButton),
    /// The system took a pointer away, or the window lost focus: its gesture ends with no click.
    PointerCancel(PointerId),
    /// A pointer left the panel.
    PointerLeave(PointerId),
    /// The wheel turned by this many lines, across and down. A notch is usually three.
    Wheel([f32; 2]),
    /// These modifier keys are held from now on.
    Modifiers(Modifiers),
    /// A key went down, or repeated.
    KeyDown(Key),
    /// A key went up.
    KeyUp(Key),
    /// Text was typed, or an input method committed it.
    Text(String),
    /// An input method's unfinished text, with the bytes of it that are selected. Empty text ends it.
    Composition(String, Option<Range<usize>>),
    /// The whole text of the field that is being edited, from an on-screen keyboard.
    ReplaceText(String),
    /// A gamepad's stick or d-pad.
    Navigate(Direction),
    /// A gamepad's south button.
    Submit,
    /// A gamepad's east button.
    Cancel,
    /// A request from assistive technology.
    #[cfg(feature = "accessibility")]
    Accessibility(accesskit::ActionRequest),
}

impl Dispatcher<'_> {
    /// Returns whether the UI took the input.
    pub fn input(&mut self, input: Input) -> bool {
        self.ui.note_input_device(&input);
        let dismisses_tooltip = self.ui.tell_tooltip(&input);
        let is_taken = self.route(input);
        if dismisses_tooltip && is_taken {
            self.ui.dismiss_tooltip();
        }
        self.ui.release_passive_focus();
        self.flush();
        is_taken
    }

    fn route(&mut self, input: Input) -> bool {
        let (modifiers, focus_at_key) = (self.ui.modifiers, self.ui.focus_at_key.take());
        match input {
            // The key that opens a chat box is not typed into it.
            Input::Text(_) if focus_at_key.is_some_and(|focused| focused != self.ui.focused()) => true,
            Input::Wheel(delta) => self.ui.under_mouse().is_some_and(|target| {
                let delta =
                    delta.map(|lines| if lines.is_finite() { lines.clamp(-FAR_AWAY, FAR_AWAY) } else { 0.0 });
                self.dispatch(target, Wheel { delta, modifiers });
                true
            }),
            Input::Modifiers(held) => {
                self.ui.modifiers = held;
                false
            }
            Input::KeyDown(key) => self.key_down(key),
            Input::KeyUp(key) => self.dispatch_to_focus(KeyUp { key, modifiers }),
            Input::Text(text) => self.dispatch_to_focus(TextInput { text }),
            Input::Composition(text, cursor) => self.dispatch_to_focus(Composition { text, cursor }),
            Input::ReplaceText(text) => self.dispatch_to_focus(crate::event::ReplaceText { text }),
            Input::Navigate(direction) => self.navigate(direction),
            Input::Submit => self.dispatch_navigation(NavigationSubmit),
            Input::Cancel => self.dispatch_navigation(NavigationCancel),
            #[cfg(feature = "accessibility")]
            Input::Accessibility(request) => self.perform(request),
            pointer => self.pointer_input(&pointer),
        }
    }
}

/// Which pointer. Each has its own hover, press and capture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PointerId {
    /// The mouse.
    Mouse,
    /// A finger or a pen, by the host's own number. It stops hovering when it lifts.
    Touch(u64),
}

/// A button of a pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PointerButton {
    /// The left mouse button, or a touch.
    Primary,
    /// The right mouse button.
    Secondary,
    /// The wheel's button.
    Middle,
}
