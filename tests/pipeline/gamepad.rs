//! Sticks and gamepads, with no device.

use std::time::Duration;

use uitk::Direction::*;
use uitk::{Input, Stick};

#[test]
fn a_stick_counts_past_its_threshold_along_the_dominant_axis_and_ignores_trembling() {
    let mut stick = Stick::default();
    let tilts = [
        ([0.0, 0.59], None),
        ([0.0, 0.61], Some(Down)),
        ([0.0, 0.58], None),
        ([0.0, 0.62], None),
        ([0.71, 0.7], None),
        ([0.9, 0.3], Some(Right)),
        ([f32::NAN, 0.0], None),
        ([-0.4, -0.5], Some(Up)),
    ];
    for (position, direction) in tilts {
        assert_eq!(stick.tilt(position), direction.map(Input::Navigate), "{position:?}");
    }
}

#[test]
fn a_held_stick_repeats_after_half_a_second_ten_times_a_second() {
    let mut stick = Stick::default();
    stick.tilt([-1.0, 0.0]);
    let repeats: Vec<_> = (1..=40).filter(|_| stick.advance(Duration::from_millis(20)).is_some()).collect();
    assert_eq!(repeats, [25, 30, 35, 40]);
    stick.tilt([0.0, 0.0]);
    assert_eq!(stick.advance(Duration::MAX), None);
}

#[cfg(feature = "gilrs")]
#[test]
fn gilrs_events_become_navigation() {
    use uitk::gamepad::GamepadAdapter;
    use uitk::gamepad::gilrs::EventType::*;
    use uitk::gamepad::gilrs::{Axis, Button};

    let code = Button::South.to_nec().unwrap();
    let mut adapter = GamepadAdapter::default();
    let events = [
        (ButtonPressed(Button::South, code), Some(Input::Submit)),
        (ButtonPressed(Button::East, code), Some(Input::Cancel)),
        (ButtonPressed(Button::Start, code), None),
        (ButtonPressed(Button::DPadLeft, code), Some(Input::Navigate(Left))),
        (ButtonReleased(Button::DPadLeft, code), None),
        (AxisChanged(Axis::LeftStickY, 0.9, code), Some(Input::Navigate(Up))),
    ];
    for (event, input) in events {
        assert_eq!(adapter.translate(0usize, event), input, "{event:?}");
    }
    assert_eq!(adapter.translate(1usize, AxisChanged(Axis::LeftStickY, 0.0, code)), None);
    assert_eq!(adapter.advance(Duration::from_secs(1)), [Input::Navigate(Up)]);
    adapter.translate(0usize, Disconnected);
    assert_eq!(adapter.advance(Duration::from_secs(1)), []);
}
