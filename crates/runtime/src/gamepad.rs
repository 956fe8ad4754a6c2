//! Input from gamepads, through gilrs.

use std::collections::BTreeMap;
use std::time::Duration;

pub use gilrs;
use gilrs::{Axis, Button, EventType};

use crate::{Input, Stick};

/// Turns gilrs's events into a panel's input: the left stick and the d-pad navigate, the south button
/// submits, the east one cancels, and the shoulder buttons are left to the game.
#[derive(Debug, Default)]
pub struct GamepadAdapter {
    pads: BTreeMap<usize, Pad>,
}

#[derive(Debug, Default)]
struct Pad {
    left_stick: [f32; 2],
    /// Left, right, up and down.
    d_pad: [bool; 4],
    stick: Stick,
}

impl GamepadAdapter {
    /// The input that an event stands for, if any. `gamepad` is the event's `id`.
    pub fn translate(&mut self, gamepad: impl Into<usize>, event: EventType) -> Option<Input> {
        let pad = self.pads.entry(gamepad.into()).or_default();
        match event {
            EventType::ButtonPressed(Button::South, _) => return Some(Input::Submit),
            EventType::ButtonPressed(Button::East, _) => return Some(Input::Cancel),
            EventType::ButtonPressed(button, _) => pad.d_pad[d_pad_index(button)?] = true,
            EventType::ButtonReleased(button, _) => pad.d_pad[d_pad_index(button)?] = false,
            EventType::AxisChanged(Axis::LeftStickX, value, _) => pad.left_stick[0] = value,
            EventType::AxisChanged(Axis::LeftStickY, value, _) => pad.left_stick[1] = -value,
            EventType::Disconnected => *pad = Pad::default(),
            _ => return None,
        }
        let [left, right, up, down] = pad.d_pad.map(f32::from);
        pad.stick.tilt(if pad.d_pad.contains(&true) { [right - left, down - up] } else { pad.left_stick })
    }

    /// The repeats of held directions. Call it once a frame, before that frame's events.
    pub fn advance(&mut self, elapsed: Duration) -> Vec<Input> {
        self.pads.values_mut().filter_map(|pad| pad.stick.advance(elapsed)).collect()
    }
}

fn d_pad_index(button: Button) -> Option<usize> {
    [Button::DPadLeft, Button::DPadRight, Button::DPadUp, Button::DPadDown]
        .iter()
        .position(|held| *held == button)
}
