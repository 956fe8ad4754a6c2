//! Where an animation stands at a given time, by the timing model of Web Animations.

use uitk_asset::{AnimationDirection, BehaviorStyle, FillMode};

/// One entry of a style's animation lists. Times are milliseconds.
#[derive(Clone, Copy)]
pub(super) struct Timing {
    duration: f64,
    pub delay: f64,
    count: f64,
    direction: AnimationDirection,
    fill_mode: FillMode,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Phase {
    Before,
    /// In this iteration, counted from 0.
    Active(u64),
    After,
}

/// How far the keyframes have been gone through.
#[derive(Clone, Copy)]
pub(super) struct Progress {
    pub offset: f64,
    /// Whether a step that falls exactly on `offset` has not been taken.
    pub is_short_of_step: bool,
}

impl Timing {
    pub fn new(style: &BehaviorStyle, position: usize) -> Self {
        Self {
            duration: f64::from(style.animation_duration.cycled(position).milliseconds).max(0.0),
            delay: style.animation_delay.cycled(position).milliseconds.into(),
            count: f64::from(style.animation_iteration_count.cycled(position).0).max(0.0),
            direction: style.animation_direction.cycled(position),
            fill_mode: style.animation_fill_mode.cycled(position),
        }
    }

    /// The length of all iterations together.
    pub fn active_duration(&self) -> f64 {
        if self.duration == 0.0 { 0.0 } else { self.duration * self.count }
    }

    pub fn start_of(&self, iteration: u64) -> f64 {
        iteration as f64 * self.duration
    }

    /// The phase at `time` since the animation was applied, and its progress if it has an effect then.
    pub fn at(&self, time: f64) -> (Phase, Option<Progress>) {
        let running = time - self.delay;
        let (phase, iteration, within, has_effect) = if running < 0.0 {
            (Phase::Before, 0, 0.0, matches!(self.fill_mode, FillMode::Backwards | FillMode::Both))
        } else if running < self.active_duration() {
            let iterations = running / self.duration;
            let whole = iterations as u64;
            (Phase::Active(whole), whole, iterations - whole as f64, true)
        } else {
            let count = if self.count.is_finite() { self.count } else { 1.0 };
            let last = (count.ceil() - 1.0).max(0.0);
            (
                Phase::After,
                last as u64,
                count - last,
                matches!(self.fill_mode, FillMode::Forwards | FillMode::Both),
            )
        };
        let is_reversed = match self.direction {
            AnimationDirection::Normal => false,
            AnimationDirection::Reverse => true,
            AnimationDirection::Alternate => iteration % 2 == 1,
            AnimationDirection::AlternateReverse => iteration % 2 == 0,
        };
        let progress = Progress {
            offset: if is_reversed { 1.0 - within } else { within },
            is_short_of_step: phase == if is_reversed { Phase::After } else { Phase::Before },
        };
        (phase, has_effect.then_some(progress))
    }
}
