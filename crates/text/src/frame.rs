//! What decides where a shaped text goes and how it looks, read from its style.

use uitk_asset::{
    Color, InheritedStyle, Length, LineAlign, TextAutoSize, TextBoxStyle, TextOverflow, TextOverflowPosition,
};

use crate::geometry::TextRect;
use crate::markup::Alignment;
use crate::style::{MAX_FONT_SIZE, bounded, whole_font_size};

const MAX_BOX_SIDE: f32 = 1e8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Shadow {
    pub offset: [f32; 2],
    pub blur: f32,
    pub color: Color,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Outline {
    pub width: f32,
    pub color: Color,
}

/// A content box, with the properties that change how text is painted but not its glyphs: colour, alignment,
/// auto size, shadow, outline and ellipsis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextFrame {
    pub(crate) size: [f32; 2],
    pub(crate) alignment: Alignment,
    /// The share of the free room that goes above the text.
    pub(crate) share_above: f32,
    pub(crate) auto_size: Option<[f32; 2]>,
    pub(crate) ellipsis: Option<TextOverflowPosition>,
    pub(crate) color: Color,
    pub(crate) shadow: Option<Shadow>,
    pub(crate) outline: Option<Outline>,
    pub(crate) raster_scale: f32,
    pub(crate) seen: Option<TextRect>,
}

impl TextFrame {
    /// `size` is the content box in physical pixels, and `scale` the physical pixels per UI pixel.
    pub fn new(size: [f32; 2], style: &InheritedStyle, scale: f32) -> Self {
        let physical = |length: f32| bounded(length * scale, -MAX_FONT_SIZE, MAX_FONT_SIZE);
        let font_size = |size: Length| {
            whole_font_size(size.resolve(style.font_size.pixels()).unwrap_or(0.0) * scale).max(1.0)
        };
        let shadow = style.text_shadow;
        let shadow = Shadow {
            offset: [shadow.x, shadow.y].map(physical),
            blur: physical(shadow.blur).max(0.0),
            color: shadow.color,
        };
        let outline =
            Outline { width: physical(style.text_outline_width.pixels()), color: style.text_outline_color };
        // The nine alignments are numbered row by row.
        let anchor = style.text_align as u8;
        Self {
            size: size.map(|side| bounded(side, 0.0, MAX_BOX_SIDE)),
            alignment: match style.line_align {
                LineAlign::Auto => Alignment::Share(f32::from(anchor % 3) / 2.0),
                LineAlign::Left => Alignment::Share(0.0),
                LineAlign::Center => Alignment::Share(0.5),
                LineAlign::Right => Alignment::Share(1.0),
                LineAlign::Start => Alignment::FromStart(0.0),
                LineAlign::End => Alignment::FromStart(1.0),
                LineAlign::Justify => Alignment::Justified,
            },
            share_above: f32::from(anchor / 3) / 2.0,
            auto_size: match style.text_auto_size {
                TextAutoSize::None => None,
                TextAutoSize::BestFit(smallest, largest) => Some([smallest, largest].map(font_size)),
            },
            ellipsis: None,
            color: style.color,
            shadow: Some(shadow).filter(|shadow| shadow.color.a > 0),
            outline: Some(outline).filter(|outline| outline.width > 0.0 && outline.color.a > 0),
            raster_scale: 1.0,
            seen: None,
        }
    }

    /// Obeys `text-overflow`. Call it only for an element that clips its own text with `overflow: hidden`.
    pub fn clipped(mut self, style: &TextBoxStyle) -> Self {
        self.ellipsis =
            (style.text_overflow == TextOverflow::Ellipsis).then_some(style.text_overflow_position);
        self
    }

    /// Asks for glyph images `scale` times as fine, for text under a scaling transform. Layout is unchanged.
    ///
    /// Each value has its own images, so a scale that animates should be rounded to a few steps.
    pub fn raster_scale(mut self, scale: f32) -> Self {
        self.raster_scale = bounded(scale, 1.0 / 64.0, 64.0);
        self
    }

    /// Lets a [long](crate::ShapedText::is_long) text leave out what cannot reach into `area` when it is painted.
    pub fn seen_within(mut self, area: TextRect) -> Self {
        self.seen = Some(area);
        self
    }

    /// How far the shadow and the outline can reach beyond a glyph.
    pub(crate) fn effect_reach(&self) -> f32 {
        let shadow =
            self.shadow.map_or(0.0, |Shadow { offset: [x, y], blur, .. }| x.abs().max(y.abs()) + 1.5 * blur);
        shadow + self.outline.map_or(0.0, |outline| outline.width)
    }
}
