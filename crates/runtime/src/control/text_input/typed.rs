//! The types of value that can be typed.

use std::convert::identity;

use serde::de::Error as _;

use super::expression::evaluate;
use crate::control::number::{to_seven_digits, widen};
use crate::{Data, ElementId, Result, TextKind, Ui};

const ARITHMETIC: &str = "0123456789.,+-*/%^() abcdefghijklmnopqrstuvwxyz";
/// A pixel of dragging is worth this much of the square root of the starting magnitude.
const DRAG_RATE: f64 = 0.03;

pub(super) trait Typed: Clone + Default + PartialEq + Send + 'static {
    const KIND: TextKind = TextKind::Number;

    /// All that may be typed, in lower case, if not everything may.
    fn alphabet(takes_expressions: bool) -> Option<&'static str>;

    fn parse(text: &str, takes_expressions: bool) -> Option<Self>;

    fn format(&self) -> String;

    fn to_data(&self) -> Data {
        self.format().into()
    }

    fn from_data(data: Data) -> Result<Self>;

    /// The value after its label has been dragged, if it is a number.
    fn dragged(&self, _pixels: f32) -> Option<Self> {
        None
    }

    fn notify_change(ui: &mut Ui, field: ElementId, old: Self, new: Self) {
        ui.notify_change(field, old, new);
    }
}

impl Typed for String {
    const KIND: TextKind = TextKind::Text;

    fn alphabet(_: bool) -> Option<&'static str> {
        None
    }

    fn parse(text: &str, _: bool) -> Option<Self> {
        Some(text.into())
    }

    fn format(&self) -> String {
        self.clone()
    }

    fn from_data(data: Data) -> Result<Self> {
        Ok(serde_json::from_value(data)?)
    }
}

/// Outside its field, it is a `String` of 32 hexadecimal digits.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Hash128(u128);

impl Typed for Hash128 {
    const KIND: TextKind = TextKind::Text;

    fn alphabet(_: bool) -> Option<&'static str> {
        Some("0123456789abcdef")
    }

    fn parse(text: &str, _: bool) -> Option<Self> {
        u128::from_str_radix(text.trim(), 16).ok().map(Self)
    }

    fn format(&self) -> String {
        format!("{:032x}", self.0)
    }

    fn from_data(data: Data) -> Result<Self> {
        let parsed = Self::parse(&String::from_data(data)?, false);
        Ok(parsed.ok_or_else(|| serde_json::Error::custom("expected up to 32 hexadecimal digits"))?)
    }

    fn notify_change(ui: &mut Ui, field: ElementId, old: Self, new: Self) {
        ui.notify_change(field, old.format(), new.format());
    }
}

/// Infinity and not-a-number do not parse: no game expects them from a player, and [`Data`] has neither.
fn parse_float(text: &str, takes_expressions: bool) -> Option<f64> {
    let text = text.trim().replace(',', ".");
    let number = text.parse().ok().or_else(|| takes_expressions.then(|| evaluate(&text))?);
    number.filter(|number| number.is_finite())
}

fn format_float(number: f64) -> String {
    if number == 0.0 || (1e-5..1e15).contains(&number.abs()) {
        (number + 0.0).to_string()
    } else {
        format!("{number:e}")
    }
}

fn drag_step(start: f64) -> f64 {
    start.abs().sqrt().max(1.0) * DRAG_RATE
}

macro_rules! integers {
    ($($integer:ty: $digits:literal,)*) => {$(
        impl Typed for $integer {
            fn alphabet(takes_expressions: bool) -> Option<&'static str> {
                Some(if takes_expressions { ARITHMETIC } else { $digits })
            }

            /// Plain digits are read exactly, which a float could not do. What is too large saturates.
            fn parse(text: &str, takes_expressions: bool) -> Option<Self> {
                text.trim().parse().ok().or_else(|| Some(parse_float(text, takes_expressions)? as Self))
            }

            fn format(&self) -> String {
                self.to_string()
            }

            fn to_data(&self) -> Data {
                (*self).into()
            }

            fn from_data(data: Data) -> Result<Self> {
                Ok(serde_json::from_value(data.clone()).or_else(|error| data.as_f64().map(|number| number as Self).ok_or(error))?)
            }

            fn dragged(&self, pixels: f32) -> Option<Self> {
                let change = drag_step(*self as f64).floor().max(1.0) * f64::from(pixels);
                let sum = i128::from(*self).saturating_add(change.round() as i128);
                Some(sum.clamp(Self::MIN.into(), Self::MAX.into()) as Self)
            }
        }
    )*};
}

integers! {
    i32: "-0123456789",
    i64: "-0123456789",
    u32: "0123456789",
    u64: "0123456789",
}

macro_rules! floats {
    ($($float:ty: $widen:path, $round:path;)*) => {$(
        impl Typed for $float {
            fn alphabet(takes_expressions: bool) -> Option<&'static str> {
                Some(if takes_expressions { ARITHMETIC } else { "-.,0123456789" })
            }

            fn parse(text: &str, takes_expressions: bool) -> Option<Self> {
                Some(parse_float(text, takes_expressions)?.clamp(Self::MIN.into(), Self::MAX.into()) as Self)
            }

            fn format(&self) -> String {
                format_float($round(f64::from(*self)))
            }

            fn to_data(&self) -> Data {
                $widen(*self).into()
            }

            fn from_data(data: Data) -> Result<Self> {
                Ok(serde_json::from_value::<Self>(data)?.clamp(Self::MIN, Self::MAX))
            }

            /// It keeps only the decimals that a step can change.
            fn dragged(&self, pixels: f32) -> Option<Self> {
                let (start, step) = (f64::from(*self), drag_step(f64::from(*self)));
                let decimals = -step.log10().floor().min(0.0) as usize;
                Self::parse(&format!("{:.decimals$}", start + step * f64::from(pixels)), false)
            }
        }
    )*};
}

floats! {
    f32: widen, to_seven_digits;
    f64: identity, identity;
}
