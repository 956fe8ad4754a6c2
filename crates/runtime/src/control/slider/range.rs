//! The arithmetic of sliders. It is in `f64`, since a Scroller's range can be too long for an `f32`.

use crate::Modifiers;

/// The values that a slider can take. `low` may exceed `high`.
#[derive(Clone, Copy)]
pub(in crate::control) struct ValueRange {
    pub low: f64,
    pub high: f64,
    pub is_whole: bool,
}

impl ValueRange {
    /// Negative if `low` exceeds `high`.
    pub fn span(self) -> f64 {
        self.high - self.low
    }

    /// The nearest value that it holds.
    pub fn clamp(self, value: f64) -> f64 {
        let value = if self.is_whole { value.round() } else { value };
        value.max(self.low.min(self.high)).min(self.low.max(self.high))
    }

    pub fn fraction_of(self, value: f64) -> f64 {
        if self.span() == 0.0 { 1.0 } else { (value - self.low) / self.span() }
    }

    /// The value at a fraction of a track, with only as many decimals as one of its pixels can tell apart.
    pub fn value_at(self, fraction: f64, pixels: f64) -> f64 {
        let value = self.low + fraction * self.span();
        if !(fraction > 0.0 && fraction < 1.0) {
            return self.clamp(value);
        }
        let decimals = -(self.span() / pixels).abs().log10().floor();
        let factor = 10f64.powf(decimals.clamp(0.0, 15.0));
        self.clamp((value * factor).round() / factor)
    }

    /// The step of a key: the power of ten nearest to a hundredth of the range.
    pub fn step(self) -> f64 {
        let exponent = (self.span().abs() / 100.0).log10().round();
        10f64.powf(exponent.max(if self.is_whole { 0.0 } else { -40.0 }))
    }

    /// The value that lies some steps of a key toward `high`.
    pub fn stepped(self, value: f64, steps: f64, modifiers: Modifiers) -> f64 {
        let step = self.step() * if modifiers.contains(Modifiers::SHIFT) { 10.0 } else { 1.0 };
        self.clamp((value / step + steps * self.span().signum()).round() * step)
    }
}
