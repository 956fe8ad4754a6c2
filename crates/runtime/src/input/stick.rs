//! From a held stick or d-pad to steps of navigation.

use std::time::Duration;

use glam::Vec2;

use super::{Direction, Input};

const THRESHOLD: f32 = 0.6;
/// A held direction lasts this much longer, so that a trembling thumb does not step again and again.
const HYSTERESIS: f32 = 0.1;
const REPEAT_DELAY: Duration = Duration::from_millis(500);
const REPEAT_INTERVAL: Duration = Duration::from_millis(100);

const AXES: [(Direction, Vec2); 4] = [
    (Direction::Left, Vec2::NEG_X),
    (Direction::Right, Vec2::X),
    (Direction::Up, Vec2::NEG_Y),
    (Direction::Down, Vec2::Y),
];

/// Turns the position of a stick or d-pad into [`Input::Navigate`], for a host with any gamepad library.
///
/// A tilt counts past 0.6, along its dominant axis. Held, it repeats after half a second, ten times a second.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stick {
    /// The direction, and the time until it repeats.
    held: Option<(Direction, Duration)>,
}

impl Stick {
    /// Takes the new position: from -1 to 1, across and down.
    pub fn tilt(&mut self, position: [f32; 2]) -> Option<Input> {
        let (position, held) = (Vec2::from(position), self.held.map(|(direction, _)| direction));
        let bonus = |direction| if Some(direction) == held { HYSTERESIS } else { 0.0 };
        let along = AXES.map(|(direction, axis)| (direction, position.dot(axis) + bonus(direction)));
        let (dominant, _) = along.into_iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
        let direction = (position.length() + bonus(dominant) > THRESHOLD).then_some(dominant);
        if direction == held {
            return None;
        }
        self.held = direction.map(|direction| (direction, REPEAT_DELAY));
        direction.map(Input::Navigate)
    }

    /// Lets time pass. Call it once a frame; repeats that a slow frame misses are not made up.
    pub fn advance(&mut self, elapsed: Duration) -> Option<Input> {
        let (direction, wait) = self.held.as_mut()?;
        if elapsed < *wait {
            *wait -= elapsed;
            return None;
        }
        *wait = REPEAT_INTERVAL.checked_sub(elapsed - *wait).unwrap_or(REPEAT_INTERVAL);
        Some(Input::Navigate(*direction))
    }
}
