//! Unity's easing curves. They are closed formulas, not the Bézier curves of CSS.

use std::f64::consts::{FRAC_PI_2, TAU};

use uitk_asset::Easing;

/// The eased progress at time `t`, which runs from 0 to 1.
pub(super) fn ease(easing: Easing, t: f64) -> f64 {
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
