//! Lengths that mix pixels and percentages.
//!
//! Sums, `min()` and `max()` of such lengths, however they nest, are straight lines that meet at corners when
//! drawn against what 100% is. A [`Calc`] holds those lines rather than the expression. So a `Length` stays a
//! small value that is copied, and resolving or animating one never allocates.

use std::fmt;

use serde::{Deserialize, Serialize};
use smallvec::{SmallVec, smallvec};

use crate::Length;

/// What `calc()`, `min()`, `max()` or `clamp()` comes to while the size that percentages refer to is unknown.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Calc(Shape);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Shape {
    Straight {
        percent: f32,
        pixels: f32,
    },
    /// From the smallest basis to the largest. With one corner, the last line repeats.
    Bent([PackedLine; 3]),
}

impl Calc {
    pub(super) fn straight(percent: f32, pixels: f32) -> Self {
        Self(Shape::Straight { percent, pixels })
    }

    /// The distance where 100% is `basis`, and a UI pixel is `scale`.
    #[inline(never)]
    pub(super) fn resolve(self, basis: f32, scale: f32) -> f32 {
        let (basis, [first, second, third]) = (f64::from(basis / scale), self.lines());
        let is_past = |left: Line, right: Line| basis > left.crossing(right) && left.percent != right.percent;
        let line = if is_past(second, third) {
            third
        } else if is_past(first, second) {
            second
        } else {
            first
        };
        line.at(basis) as f32 * scale
    }

    fn lines(self) -> [Line; 3] {
        match self.0 {
            Shape::Straight { percent, pixels } => [Line::new(percent, pixels); 3],
            Shape::Bent(lines) => lines.map(PackedLine::unpack),
        }
    }
}

impl fmt::Display for Calc {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [a, b, c] = self.lines();
        let corner = |left: Line, right: Line| if left.percent < right.percent { "max" } else { "min" };
        match (corner(a, b), corner(b, c)) {
            _ if a == b => write!(f, "calc({a})"),
            (only, _) if b == c => write!(f, "{only}({a}, {b})"),
            (first, second) if first == second => write!(f, "{first}({a}, {b}, {c})"),
            ("max", _) if a.percent <= c.percent => write!(f, "clamp({a}, {b}, {c})"),
            (first, second) if first == corner(a, c) => write!(f, "{first}({a}, {second}({b}, {c}))"),
            (first, second) => write!(f, "{second}({first}({a}, {b}), {c})"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Line {
    percent: f64,
    pixels: f64,
}

impl Line {
    fn new(percent: impl Into<f64>, pixels: impl Into<f64>) -> Self {
        Self { percent: percent.into(), pixels: pixels.into() }
    }

    fn at(self, basis: f64) -> f64 {
        self.percent * basis / 100.0 + self.pixels
    }

    /// The basis at which both are equal; not finite if they are parallel.
    fn crossing(self, other: Self) -> f64 {
        (other.pixels - self.pixels) * 100.0 / (self.percent - other.percent)
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.percent as f32, self.pixels as f32) {
            (0.0, pixels) => write!(f, "{pixels}px"),
            (percent, 0.0) => write!(f, "{percent}%"),
            (percent, pixels @ ..0.0) => write!(f, "{percent}% - {}px", -pixels),
            (percent, pixels) => write!(f, "{percent}% + {pixels}px"),
        }
    }
}

/// A line in fixed point, in which thirds and hundredths of a percent and hundredths of a pixel are exact.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct PackedLine([u8; 5]);

impl PackedLine {
    const PERCENT_BITS: u32 = 18;
    const PIXEL_BITS: u32 = 22;
    const STEPS_PER_PERCENT: f64 = 300.0;
    const STEPS_PER_PIXEL: f64 = 100.0;

    /// Nothing for a percentage out of range. Pixels out of range stand for "no limit", and saturate.
    fn pack(line: Line) -> Option<Self> {
        let largest = |bits: u32| (1_i64 << (bits - 1)) - 1;
        // Rounded down, so that seven sevenths of a row still fit into it.
        let percent = (line.percent * Self::STEPS_PER_PERCENT + 0.02).floor() as i64;
        let most_pixels = largest(Self::PIXEL_BITS);
        let pixels = ((line.pixels * Self::STEPS_PER_PIXEL).round() as i64).clamp(-most_pixels, most_pixels);
        let bits = (percent << Self::PIXEL_BITS) | (pixels & ((1 << Self::PIXEL_BITS) - 1));
        let [a, b, c, d, e, ..] = bits.to_le_bytes();
        (percent.saturating_abs() <= largest(Self::PERCENT_BITS)).then_some(Self([a, b, c, d, e]))
    }

    fn unpack(self) -> Line {
        let [a, b, c, d, e] = self.0;
        let bits = i64::from_le_bytes([0, 0, 0, a, b, c, d, e]);
        let percent = bits >> (i64::BITS - Self::PERCENT_BITS);
        let pixels = (bits << Self::PERCENT_BITS) >> (i64::BITS - Self::PIXEL_BITS);
        Line::new(percent as f64 / Self::STEPS_PER_PERCENT, pixels as f64 / Self::STEPS_PER_PIXEL)
    }
}

/// A length being worked out: lines in order, each with the basis up to which it holds.
#[derive(Clone)]
pub(crate) struct Polyline(SmallVec<[(Line, f64); 6]>);

impl Polyline {
    pub fn straight(percent: f64, pixels: f64) -> Self {
        Self(smallvec![(Line::new(percent, pixels), f64::INFINITY)])
    }

    /// Nothing for a keyword.
    pub fn of(length: Length) -> Option<Self> {
        Some(match length {
            Length::Px(pixels) => Self::straight(0.0, pixels.into()),
            Length::Percent(percent) => Self::straight(percent.into(), 0.0),
            Length::Calc(calc) => {
                let ([a, b, c], mut polyline) = (calc.lines(), Self(SmallVec::new()));
                for (line, next) in [(a, b), (b, c)].into_iter().filter(|(line, next)| line != next) {
                    polyline.push(line, line.crossing(next));
                }
                polyline.push(c, f64::INFINITY);
                polyline
            }
            Length::Auto | Length::None => return None,
        })
    }

    pub fn scaled(mut self, factor: f64) -> Self {
        for (line, _) in &mut self.0 {
            *line = Line::new(line.percent * factor, line.pixels * factor);
        }
        self
    }

    pub fn plus(&self, other: &Self) -> Self {
        self.combine(other, |sum, a, b, end| {
            sum.push(Line::new(a.percent + b.percent, a.pixels + b.pixels), end)
        })
    }

    pub fn min(&self, other: &Self) -> Self {
        self.combine(other, |least, a, b, end| {
            let (steep, flat) = if (a.percent, a.pixels) > (b.percent, b.pixels) { (a, b) } else { (b, a) };
            if steep.percent != flat.percent {
                least.push(steep, steep.crossing(flat).min(end));
            }
            least.push(flat, end);
        })
    }

    pub fn max(&self, other: &Self) -> Self {
        self.clone().scaled(-1.0).min(&other.clone().scaled(-1.0)).scaled(-1.0)
    }

    /// Nothing if it has more than two corners.
    pub fn to_length(&self) -> Option<Length> {
        // Only the position of a background that overflows has a negative basis, so those lines go first.
        let negative = self.0.iter().take_while(|(_, end)| *end <= 0.0).count();
        let bent = |[a, b, c]: [Line; 3]| {
            let lines = [PackedLine::pack(a)?, PackedLine::pack(b)?, PackedLine::pack(c)?];
            Some(Length::Calc(Calc(Shape::Bent(lines))))
        };
        match self.0[negative.min(self.0.len().saturating_sub(3))..] {
            [(line, _)] => Some(Length::calc(finite(line.percent), finite(line.pixels))),
            [(a, _), (b, _)] => bent([a, b, b]),
            [(a, _), (b, _), (c, _)] => bent([a, b, c]),
            _ => None,
        }
    }

    /// Calls `join` for each stretch over which both are straight.
    fn combine(&self, other: &Self, join: impl Fn(&mut Self, Line, Line, f64)) -> Self {
        let (mut combined, mut left, mut right) = (Self(SmallVec::new()), &self.0[..], &other.0[..]);
        while let ([(a, a_end), ..], [(b, b_end), ..]) = (left, right) {
            let end = a_end.min(*b_end);
            join(&mut combined, *a, *b, end);
            (left, right) = (&left[usize::from(*a_end == end)..], &right[usize::from(*b_end == end)..]);
        }
        combined
    }

    /// Goes on along `line`, unless `end` has been passed.
    fn push(&mut self, line: Line, end: f64) {
        let is_ahead = end > self.0.last().map_or(f64::NEG_INFINITY, |(_, reached)| reached + 1e-6);
        match self.0.last_mut() {
            _ if !is_ahead => {}
            Some((last, reached)) if (last.percent - line.percent).abs() < 1e-9 => *reached = end,
            _ => self.0.push((line, end)),
        }
    }
}

/// As in CSS, NaN becomes zero, and infinity a large number.
pub(crate) fn finite(number: f64) -> f32 {
    if number.is_nan() { 0.0 } else { number.clamp(-1e30, 1e30) as f32 + 0.0 }
}
