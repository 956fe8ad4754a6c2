//! Easing curves. Unity's named ones are closed formulas, not the Bézier curves of CSS.

use std::f64::consts::{FRAC_PI_2, TAU};

use uitk_asset::{Easing, StepPosition, TimingFunction};

/// Follows curves, and remembers its last answer: what started together asks the same question.
#[derive(Default)]
pub(crate) struct Curves(Option<((f64, bool, TimingFunction), f64)>);

impl Curves {
    /// The eased progress at time `t`, which runs from 0 to 1.
    #[inline]
    pub fn ease(&mut self, function: &TimingFunction, t: f64, is_short_of_step: bool) -> f64 {
        match &self.0 {
            Some(((time, is_short, curve), answer))
                if (*time, *is_short, curve) == (t, is_short_of_step, function) =>
            {
                *answer
            }
            _ => self.0.insert(((t, is_short_of_step, *function), ease(*function, t, is_short_of_step))).1,
        }
    }
}

fn ease(function: TimingFunction, t: f64, is_short_of_step: bool) -> f64 {
    match function {
        TimingFunction::Named(easing) => named(easing, t),
        TimingFunction::CubicBezier(points) => bezier(points, t),
        TimingFunction::Steps(count, position) => steps(count, position, t, is_short_of_step),
    }
}

/// Unity has no keyframes, so there the names that CSS has mean its curves.
pub(crate) fn in_keyframes(function: TimingFunction) -> TimingFunction {
    TimingFunction::CubicBezier(match function {
        TimingFunction::Named(Easing::Ease) => [0.25, 0.1, 0.25, 1.0],
        TimingFunction::Named(Easing::EaseIn) => [0.42, 0.0, 1.0, 1.0],
        TimingFunction::Named(Easing::EaseOut) => [0.0, 0.0, 0.58, 1.0],
        TimingFunction::Named(Easing::EaseInOut) => [0.42, 0.0, 0.58, 1.0],
        _ => return function,
    })
}

fn steps(count: u32, position: StepPosition, t: f64, is_short_of_step: bool) -> f64 {
    let count = f64::from(count.max(1));
    let (at_start, jumps) = match position {
        StepPosition::End => (0.0, count),
        StepPosition::Start => (1.0, count),
        StepPosition::Both => (1.0, count + 1.0),
        StepPosition::Neither => (0.0, (count - 1.0).max(1.0)),
    };
    // Offsets of keyframes are `f32`, whose error must not put a step off.
    let slack = count * if is_short_of_step { -1e-6 } else { 1e-6 };
    ((t * count + slack).floor() + at_start).clamp(0.0, jumps) / jumps
}

fn bezier(points: [f32; 4], t: f64) -> f64 {
    if t <= 0.0 || t >= 1.0 {
        return t;
    }
    let [x1, y1, x2, y2] =
        points.map(|coordinate| f64::from(if coordinate.is_finite() { coordinate } else { 0.0 }));
    let terms =
        |first: f64, second: f64| [1.0 + 3.0 * (first - second), 3.0 * (second - 2.0 * first), 3.0 * first];
    let at = |[a, b, c]: [f64; 3], along: f64| ((a * along + b) * along + c) * along;
    let across @ [a, b, c] = terms(x1, x2);

    // Newton's method, which halves the bracket wherever it would leave it.
    let (mut low, mut along, mut high) = (0.0, t, 1.0);
    for _ in 0..40 {
        let error = at(across, along) - t;
        if error.abs() < 1e-8 {
            break;
        }
        *(if error < 0.0 { &mut low } else { &mut high }) = along;
        let next = along - error / ((3.0 * a * along + 2.0 * b) * along + c);
        along = if low < next && next < high { next } else { (low + high) / 2.0 };
    }
    at(terms(y1, y2), along)
}

fn named(easing: Easing, t: f64) -> f64 {
    match easing {
        Easing::Linear => t,
        Easing::Ease => t * (1.8 - t * (0.6 + 0.2 * t)),
        Easing::EaseIn => quadratic(t),
        Easing::EaseOut => out(quadratic, t),
        Easing::EaseInOut => in_out(quadratic, t),
        Easing::EaseInSine => sine(t),
        Easing::EaseOutSine => out(sine, t),
        Easing::EaseInOutSine => in_out(sine, t),
        Easing::EaseInCubic => cubic(t),
        Easing::EaseOutCubic => out(cubic, t),
        Easing::EaseInOutCubic => in_out(cubic, t),
        Easing::EaseInCirc => circle(t),
        Easing::EaseOutCirc => out(circle, t),
        Easing::EaseInOutCirc => in_out(circle, t),
        Easing::EaseInBack => back(t),
        Easing::EaseOutBack => out(back, t),
        Easing::EaseInOutBack => in_out(back, t),
        Easing::EaseInElastic => elastic(t),
        Easing::EaseOutElastic => out(elastic, t),
        Easing::EaseInOutElastic => in_out(elastic, t),
        Easing::EaseInBounce => bounce(t),
        Easing::EaseOutBounce => out(bounce, t),
        Easing::EaseInOutBounce => in_out(bounce, t),
    }
}

fn out(curve: fn(f64) -> f64, t: f64) -> f64 {
    1.0 - curve(1.0 - t)
}

fn in_out(curve: fn(f64) -> f64, t: f64) -> f64 {
    if t < 0.5 { curve(2.0 * t) / 2.0 } else { 1.0 - curve(2.0 - 2.0 * t) / 2.0 }
}

fn quadratic(t: f64) -> f64 {
    t * t
}

fn sine(t: f64) -> f64 {
    1.0 - (t * FRAC_PI_2).cos()
}

fn cubic(t: f64) -> f64 {
    t * t * t
}

fn circle(t: f64) -> f64 {
    1.0 - (1.0 - t * t).sqrt()
}

fn back(t: f64) -> f64 {
    t * t * (2.70158 * t - 1.70158)
}

fn elastic(t: f64) -> f64 {
    if t == 0.0 { 0.0 } else { (10.0 * (t - 1.0)).exp2() * (TAU * (t - 1.0) / 0.3).cos() }
}

fn bounce(t: f64) -> f64 {
    let u = 2.75 * (1.0 - t);
    let (middle, floor) = match u {
        ..1.0 => (0.0, 0.0),
        ..2.0 => (1.5, 0.75),
        ..2.5 => (2.25, 0.9375),
        _ => (2.625, 0.984375),
    };
    1.0 - ((u - middle).powi(2) + floor)
}
