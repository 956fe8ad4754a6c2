//! What decides the glyphs of a text, read from its style.

use uitk_asset::{FontFamily, FontSlant, FontWeight, InheritedStyle, Length, LineHeight, List, WhiteSpace};

use crate::font::{Cut, FamilyId, MAX_FAMILIES, Request};
use crate::layout::LineSpacing;

pub(crate) const MAX_FONT_SIZE: f32 = 16_384.0;

/// The base direction of a text's paragraphs. It orders runs; it does not change alignment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TextDirection {
    /// Left to right.
    #[default]
    LeftToRight,
    /// Right to left.
    RightToLeft,
    /// That of each paragraph's first letter.
    Auto,
}

/// How to read a string. The default takes it as plain text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TextOptions {
    /// Obey tags such as `<b>`. Leave it off for text that a player wrote.
    pub rich: bool,
    /// Replace `\n`, `\r`, `\t`, `\v`, `\\`, `\uXXXX` and `\UXXXXXXXX`.
    pub parse_escapes: bool,
    /// The base direction.
    pub direction: TextDirection,
    /// Keep a line for the caret in empty text and after a final line break, as an input field does.
    pub editable: bool,
}

/// Every number is finite. Spacings are in em.
#[derive(Clone, PartialEq)]
pub(crate) struct ShapingStyle {
    /// Nothing for an empty list.
    pub families: Option<List<FontFamily>>,
    pub font: FamilyId,
    /// Whole physical pixels.
    pub size: f32,
    pub cut: Cut,
    /// Nothing where lines are as high as Unity makes them.
    pub line_spacing: Option<LineSpacing>,
    pub letter_spacing: f32,
    pub word_spacing: f32,
    pub paragraph_spacing: f32,
    pub wraps: bool,
    pub counts_trailing_spaces: bool,
    pub direction: TextDirection,
    pub editable: bool,
}

/// `value` within the bounds, with not-a-number as zero.
pub(crate) fn bounded(value: f32, lowest: f32, highest: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value }.clamp(lowest, highest)
}

/// Unity sets text at a whole number of physical pixels, rounding halves up.
pub(crate) fn whole_font_size(pixels: f32) -> f32 {
    (bounded(pixels, 0.0, MAX_FONT_SIZE) + 0.5001).floor()
}

impl ShapingStyle {
    pub fn new(style: &InheritedStyle, font: FamilyId, scale: f32, options: TextOptions) -> Self {
        // Spacings are written as pixels, but Unity reads them as hundredths of an em.
        let ems = |spacing: Length| bounded(spacing.pixels() / 100.0, -1e3, 1e3);
        let families = (!style.font_family.is_empty()).then(|| style.font_family.clone());
        let physical = |pixels: f32| bounded(pixels * scale, 0.0, 16.0 * MAX_FONT_SIZE);
        let font_size = style.font_size.pixels();
        let line_spacing = match &style.line_height {
            LineHeight::Normal => families.as_ref().map(|_| LineSpacing::Normal),
            LineHeight::Factor(factor) => Some(LineSpacing::Relative(physical(factor * font_size))),
            LineHeight::Length(length) => {
                Some(LineSpacing::Fixed(physical(length.resolve(font_size).unwrap_or(0.0))))
            }
        };
        let cut = Cut {
            weight: bounded(style.weight(), 1.0, 1000.0).round() as u16,
            italic: style.is_italic(),
            uses_axes: families.is_some()
                || matches!(style.font_weight, FontWeight::Number(_))
                || style.font_slant != FontSlant::Auto,
        };
        Self {
            families,
            font,
            cut,
            line_spacing,
            size: whole_font_size(font_size * scale),
            letter_spacing: ems(style.letter_spacing),
            word_spacing: ems(style.word_spacing),
            paragraph_spacing: ems(style.paragraph_spacing),
            wraps: matches!(style.white_space, WhiteSpace::Normal | WhiteSpace::PreWrap),
            counts_trailing_spaces: matches!(style.white_space, WhiteSpace::Pre | WhiteSpace::PreWrap),
            direction: options.direction,
            editable: options.editable,
        }
    }

    pub fn request(&self) -> Request<'_> {
        let families = self.families.as_deref().unwrap_or_default();
        Request { families: &families[..families.len().min(MAX_FAMILIES)], font: self.font, cut: self.cut }
    }
}
