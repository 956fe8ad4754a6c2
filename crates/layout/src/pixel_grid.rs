//! The pixel grid: rounding to whole physical pixels, and the range of lengths.

use uitk_asset::Length;

/// The largest length. Up to here `f32` holds every whole number, and sums of such lengths stay finite.
const LARGEST: f32 = 16_777_216.0;

/// How far float error may have carried a value from the whole or half pixel that it stands for.
const NOISE: f32 = 1.0 / 256.0;

/// `value` brought into the range of lengths, with NaN as zero.
#[inline]
pub(crate) fn tame(value: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value.clamp(-LARGEST, LARGEST) }
}

/// A length in physical pixels. A keyword, NaN, and a percentage of an unknown `whole` give nothing.
#[inline]
pub(crate) fn resolve(length: Length, scale: f32, whole: Option<f32>) -> Option<f32> {
    let pixels = match length {
        Length::Px(pixels) => pixels * scale,
        Length::Percent(_) | Length::Calc(_) => length.resolve_scaled(whole?, scale)?,
        Length::Auto | Length::None => return None,
    };
    (!pixels.is_nan()).then(|| pixels.clamp(-LARGEST, LARGEST))
}

/// As [`resolve`], for a length that means nothing when negative. A calculation stops at zero instead.
#[inline]
pub(crate) fn resolve_size(length: Length, scale: f32, whole: Option<f32>) -> Option<f32> {
    let size = resolve(length, scale, whole)?;
    if size >= 0.0 { Some(size) } else { matches!(length, Length::Calc(_)).then_some(0.0) }
}

/// As [`resolve_size`], for a gap or a minimum size. Of an unknown `whole` a percentage is zero, and the pixels
/// beside it in a calculation still count.
#[inline]
pub(crate) fn resolve_least(length: Length, scale: f32, whole: Option<f32>) -> f32 {
    resolve_size(length, scale, whole.or(Some(0.0))).unwrap_or(0.0)
}

#[inline]
pub(crate) fn round_down(value: f32) -> f32 {
    // `f32::floor` is a library call on baseline x86-64.
    let value = value + NOISE;
    let whole = value as i32 as f32;
    if whole > value { whole - 1.0 } else { whole }
}

#[inline]
pub(crate) fn round_up(value: f32) -> f32 {
    0.0 - round_down(-value)
}

/// The nearest whole pixel, with halves going up.
#[inline]
pub(crate) fn round(value: f32) -> f32 {
    round_down(value + 0.5)
}
