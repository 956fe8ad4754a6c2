//! The conversions that need no converter.

use serde::de::Error as _;

use crate::{Data, Result};

pub(super) fn mismatch(value: &Data, wanted: &str) -> crate::Error {
    // Its beginning is enough to know it by.
    serde_json::Error::custom(format_args!("{:.80} is not {wanted}", value.to_string())).into()
}

/// A value as a person or an attribute would write it. A list has commas between its items.
pub(super) fn to_text(value: &Data) -> String {
    match value {
        Data::Null => String::new(),
        Data::String(text) => text.clone(),
        Data::Number(number) => match number.as_f64().filter(|_| number.is_f64()) {
            // Serialising widens an `f32`, which must not show as 0.10000000149.
            Some(wide) if f64::from(wide as f32) == wide => (wide as f32).to_string(),
            Some(wide) => wide.to_string(),
            None => number.to_string(),
        },
        Data::Array(items) => {
            items.iter().map(|item| to_text(item).replace(',', "%2C")).collect::<Vec<_>>().join(",")
        }
        Data::Bool(_) | Data::Object(_) => value.to_string(),
    }
}

/// A whole number, or the text of one, without the rounding of a float.
fn exact_integer(value: &Data) -> Option<Data> {
    let number = value.as_number().cloned().or_else(|| value.as_str()?.trim().parse().ok())?;
    (!number.is_f64()).then_some(Data::Number(number))
}

/// `value` as the same kind of thing as `like`, among booleans, whole numbers, numbers and strings.
pub(super) fn coerce(value: Data, like: &Data) -> Result<Data> {
    let number = || match &value {
        Data::Null => Some(0.0),
        Data::Bool(flag) => Some(f64::from(*flag)),
        Data::String(text) => text.trim().parse().ok().filter(|number: &f64| number.is_finite()),
        _ => value.as_f64(),
    };
    let converted = match like {
        Data::String(_) => Some(to_text(&value).into()),
        Data::Bool(_) => to_text(&value)
            .to_lowercase()
            .parse::<bool>()
            .ok()
            .or(number().map(|number| number != 0.0))
            .map(Data::from),
        Data::Number(held) if held.is_f64() => number().map(Data::from),
        Data::Number(_) => exact_integer(&value).or(number().map(|number| Data::from(number.round() as i64))),
        Data::Null | Data::Array(_) | Data::Object(_) => return Ok(value),
    };
    converted.ok_or_else(|| mismatch(&value, if like.is_boolean() { "true or false" } else { "a number" }))
}
