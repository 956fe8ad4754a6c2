//! Between the `f32` that fields hold and the `f64` of data and arithmetic.

use crate::{Data, Result};

/// The `f64` that is written as `number` is: 0.1 stays 0.1.
pub(super) fn widen(number: f32) -> f64 {
    number.to_string().parse().unwrap_or_default()
}

/// The nearest finite `f32` to a number of data, which could not hold an infinite one again.
pub(super) fn narrow(data: Data) -> Result<f32> {
    Ok(serde_json::from_value::<f32>(data)?.clamp(f32::MIN, f32::MAX))
}

/// Rounds to as many digits as an `f32` can be trusted for.
pub(super) fn to_seven_digits(number: f64) -> f64 {
    format!("{number:.6e}").parse().unwrap_or_default()
}
