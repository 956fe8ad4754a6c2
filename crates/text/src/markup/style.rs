//! What rich text tags can set.

use uitk_asset::Color;

/// How far a sprite reaches below the baseline, in ems. This centres it on capital letters.
pub(crate) const SPRITE_DEPTH: f32 = 0.15;

/// Pixels plus a share of something that is known later.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Length {
    pub pixels: f32,
    pub share: f32,
}

impl Length {
    pub const ZERO: Self = Self { pixels: 0.0, share: 0.0 };

    pub fn resolve(self, whole: f32) -> f32 {
        if self.share != 0.0 && whole.is_finite() { self.pixels + self.share * whole } else { self.pixels }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Alignment {
    /// This share of the free room goes before the line.
    Share(f32),
    /// The same, counted from the side at which the paragraph starts.
    FromStart(f32),
    Justified,
    /// Justified, the last line too.
    Flush,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Case {
    AsWritten,
    Upper,
    Lower,
    SmallCapitals,
}

/// What a placeholder character stands for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Object {
    Sprite(u32),
    Space(f32),
    /// Moves the pen to a distance from the left margin.
    Jump(Length),
}

/// Declares each field once, with the [`Setting`] that a tag puts in it and a closing tag takes out.
macro_rules! span_style {
    ($($(#[$meta:meta])* $variant:ident => $field:ident: $type:ty = $plain:expr,)*) => {
        /// The tags in force over a stretch of text. Lengths are physical pixels.
        #[derive(Clone, Copy, PartialEq)]
        pub(crate) struct SpanStyle {
            $($(#[$meta])* pub $field: $type,)*
            pub object: Option<Object>,
        }

        #[derive(Clone, Copy)]
        pub(super) enum Setting {
            $($variant($type),)*
        }

        impl SpanStyle {
            pub const PLAIN: Self = Self { $($field: $plain,)* object: None };

            /// Applies a setting and returns the one that undoes it.
            pub(super) fn swap(&mut self, setting: Setting) -> Setting {
                match setting {
                    $(Setting::$variant(value) => {
                        Setting::$variant(std::mem::replace(&mut self.$field, value))
                    })*
                }
            }
        }
    };
}

span_style! {
    Bold => bold: bool = false,
    Weight => weight: Option<u16> = None,
    Italic => italic: bool = false,
    Underline => underline: bool = false,
    Strike => strike: bool = false,
    /// An index into the text's font names.
    Font => font: Option<u32> = None,
    Size => size: Option<f32> = None,
    /// The factor on the size and the rise of subscripts and superscripts.
    Script => script: [f32; 2] = [1.0, 0.0],
    Raise => raise: f32 = 0.0,
    Color => color: Option<Color> = None,
    Alpha => alpha: Option<u8> = None,
    Highlight => highlight: Option<Color> = None,
    Case => case: Case = Case::AsWritten,
    Spacing => spacing: f32 = 0.0,
    Monospace => monospace: Option<f32> = None,
    NoBreak => no_break: bool = false,
    Rotation => rotation: u16 = 0,
    Link => link: Option<u32> = None,
    Alignment => alignment: Option<Alignment> = None,
    Indent => indent: Length = Length::ZERO,
    LineIndent => line_indent: Length = Length::ZERO,
    MarginLeft => margin_left: Length = Length::ZERO,
    MarginRight => margin_right: Length = Length::ZERO,
    Width => width: Option<Length> = None,
    LineHeight => line_height: Option<Length> = None,
}

impl SpanStyle {
    pub fn font_size(&self, base: f32) -> f32 {
        self.size.unwrap_or(base) * self.script[0]
    }

    /// Of the baseline, upward.
    #[inline]
    pub fn rise(&self) -> f32 {
        self.raise + self.script[1]
    }

    pub fn color_over(&self, inherited: Color) -> Color {
        let color = self.color.unwrap_or(inherited);
        Color { a: self.alpha.unwrap_or(color.a), ..color }
    }

    /// Text that tags make translucent takes its shadow and outline with it.
    pub fn faded(&self, effect: Color) -> Color {
        let alpha = self.color_over(Color::WHITE).a;
        Color { a: (u16::from(effect.a) * u16::from(alpha) / 255) as u8, ..effect }
    }
}

/// The target of an `<a href>` or the id of a `<link>`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// As written, without quotes.
    pub target: Box<str>,
    /// Whether it came from `<a>`.
    pub is_url: bool,
}

/// A `<sprite>` tag. It takes up a square of one em; the caller finds its picture.
#[derive(Clone, Debug, PartialEq)]
pub struct Sprite {
    /// The sprite asset named by `<sprite="...">`.
    pub asset: Option<Box<str>>,
    /// From `name="..."`.
    pub name: Option<Box<str>>,
    /// From `index=3` or `<sprite=3>`.
    pub index: Option<u32>,
    pub(super) color: Option<Color>,
    pub(super) takes_text_color: bool,
}

impl Sprite {
    pub(crate) fn tint_with(&self, text: Color) -> Color {
        self.color.unwrap_or(if self.takes_text_color { text } else { Color { a: text.a, ..Color::WHITE } })
    }
}
