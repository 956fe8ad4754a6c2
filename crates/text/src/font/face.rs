//! One font file with its settings, checked and turned into ems.

use std::sync::OnceLock;

use read_fonts::TableProvider;
use read_fonts::model::Font;
use read_fonts::tables::gpos::PositionSubtables;
use read_fonts::types::{F48Dot16, Tag};
use uitk_asset::FontMetrics;

use super::File;
use super::instance::{SLANTS, WEIGHT};
use crate::shaped::Run;
use crate::style::bounded;

/// How far synthesised bold moves each edge, in em.
pub(crate) const BOLD_GROWTH: f32 = 0.02;

/// In ems of the face.
pub(crate) struct Metrics {
    /// A factor on the font size.
    pub scale: f32,
    pub ascent: f32,
    pub descent: f32,
    pub line_gap: f32,
    pub tab_interval: f32,
    /// The height of the line's top edge above the baseline, and its thickness.
    pub underline: [f32; 2],
    pub strike: [f32; 2],
    /// No ink is further than this from its glyph's origin, however the glyph is styled.
    pub reach: f32,
}

impl Metrics {
    pub fn pitch(&self) -> f32 {
        self.ascent + self.descent + self.line_gap
    }
}

/// How a face spaces its letters and imitates styles, in ems.
pub(crate) struct Synthesis {
    pub spacing: f32,
    pub bold_spacing: f32,
    /// In hundredths.
    pub slant: i8,
    /// The widest outline, and the furthest and softest shadow.
    pub effect_limit: f32,
}

/// An ellipsis or a hyphen that wrapping adds: one glyph, `count` times.
#[derive(Clone, Copy, Default)]
pub(crate) struct Marker {
    pub glyph: u16,
    pub count: u8,
    advance: f32,
}

impl Marker {
    pub fn width(self, run: &Run) -> f32 {
        f32::from(self.count) * (self.advance * run.size + run.spacing).max(0.0)
    }
}

pub(crate) struct Face {
    /// Unique within an engine for its whole life.
    pub id: u32,
    pub font: Font,
    pub ems_per_unit: f32,
    pub metrics: Metrics,
    pub synthesis: Synthesis,
    pub has_color: bool,
    pub contextual_alternates: bool,
    /// The lightest and the heaviest weight of a variable font.
    pub weight_axis: Option<[f32; 2]>,
    pub has_slant_axis: bool,
    /// What the file says of itself.
    pub is_bold: bool,
    pub is_italic: bool,
    /// Which ASCII characters are printable and have a glyph.
    ascii: [bool; 256],
    kerns_only_pairs: OnceLock<bool>,
}

impl Face {
    pub fn new(id: u32, font: Font, settings: &uitk_asset::Font) -> Option<Self> {
        let ems_per_unit = 1.0 / f32::from(font.units_per_em().max(1));
        let ems = |units: F48Dot16| bounded(units.to_f32() * ems_per_unit, -16.0, 16.0);
        let charmap = font.charmap();
        let line = settings.metrics.or_else(|| {
            let line = font.metrics().h_line()?;
            let (ascent, descent) = (ems(line.ascender), -ems(line.descender));
            let space = charmap
                .map_unicode(' ')
                .map_or(0.25, |space| font.glyph_metrics().h_advance(space) * ems_per_unit);
            Some(FontMetrics {
                ascent,
                descent,
                line_height: ascent + descent + ems(line.line_gap),
                tab_width: space,
            })
        })?;
        let [ascent, descent, line_height, tab_width] =
            [line.ascent, line.descent, line.line_height, line.tab_width].map(|ems| bounded(ems, 0.0, 16.0));

        let synthesis = Synthesis {
            spacing: bounded(settings.spacing, -16.0, 16.0),
            bold_spacing: bounded(settings.bold_spacing, -16.0, 16.0),
            slant: (settings.italic_slant * 100.0).round() as i8,
            effect_limit: bounded(settings.effect_limit, 0.0, 0.5),
        };
        let bounds = font.metrics().bounds;
        // The stated bounds are those of the default instance.
        let slack = if font.normalized_coords().is_empty() { 1.0 } else { 1.5 };
        // Bitmap fonts state no bounds, and their emoji are about 1.25 em wide.
        let [across, up] = [[bounds.x_min, bounds.x_max], [bounds.y_min, bounds.y_max]]
            .map(|[low, high]| slack * (-ems(low)).max(ems(high)).max(1.3));
        let styles = font.style_metrics();
        let [underline, strike] =
            [(styles.underline, -0.1), (styles.strike_through, 0.3)].map(|(line, height)| {
                line.map_or([height, 0.06], |line| [ems(line.position), ems(line.thickness)])
            });
        let metrics = Metrics {
            scale: bounded(settings.scale, 0.0, 16.0),
            ascent,
            descent,
            line_gap: line_height - ascent - descent,
            tab_interval: tab_width * bounded(settings.tab_multiple, 0.0, 255.0),
            underline,
            strike,
            reach: across.max(up) + up * f32::from(synthesis.slant).abs() / 100.0 + BOLD_GROWTH,
        };
        let attributes = font.default_attributes();
        Some(Self {
            id,
            ems_per_unit,
            metrics,
            synthesis,
            has_color: !font.color_glyphs().is_empty()
                || !font.bitmap_strikes().is_empty() && font.tables().eblc().is_err(),
            contextual_alternates: true,
            weight_axis: font.axes().get_by_tag(WEIGHT).map(|axis| [axis.min_value(), axis.max_value()]),
            has_slant_axis: SLANTS.iter().any(|(tag, _)| font.axes().get_by_tag(*tag).is_some()),
            is_bold: attributes.weight.value() >= super::Cut::BOLD_FROM.into(),
            is_italic: attributes.style != Default::default(),
            ascii: std::array::from_fn(|code| {
                (0x20..0x7F).contains(&code) && glyph(&font, code as u8 as char).is_some()
            }),
            kerns_only_pairs: OnceLock::new(),
            font,
        })
    }

    /// Whether `text` is printable ASCII that needs no other font.
    pub fn covers_ascii(&self, text: &str) -> bool {
        text.bytes().fold(true, |covered, byte| covered & self.ascii[usize::from(byte)])
    }

    /// The shaper makes up spaces of any width from the plain one, and a non-breaking hyphen from a hyphen.
    pub fn covers(&self, character: char) -> bool {
        let has = |character| glyph(&self.font, character).is_some();
        has(character)
            || character.is_whitespace() && character != '\u{1680}' && has(' ')
            || character == '\u{2011}' && has('\u{2010}')
    }

    fn marker(&self, character: char, count: u8) -> Option<Marker> {
        let glyph = glyph(&self.font, character)?;
        Some(Marker {
            glyph,
            count,
            advance: self.font.glyph_metrics().h_advance(glyph.into()) * self.ems_per_unit,
        })
    }

    pub fn hyphen(&self) -> Marker {
        self.marker('-', 1).unwrap_or_default()
    }

    pub fn dots(&self) -> Marker {
        self.marker('.', 3).unwrap_or_default()
    }

    pub fn ellipsis(&self) -> Marker {
        self.marker('…', 1).unwrap_or_else(|| self.dots())
    }

    /// Whether no kerning rule looks at more than two glyphs.
    pub fn kerns_only_pairs(&self) -> bool {
        *self.kerns_only_pairs.get_or_init(|| match self.font.tables().gpos() {
            Err(_) => self.font.tables().kerx().is_err(),
            Ok(gpos) => {
                gpos.feature_list().ok().zip(gpos.lookup_list().ok()).is_some_and(|(features, lookups)| {
                    let kerning = features
                        .feature_records()
                        .iter()
                        .filter(|record| record.feature_tag() == Tag::new(b"kern"));
                    kerning
                        .flat_map(|record| record.feature(features.offset_data()))
                        .flat_map(|feature| feature.lookup_list_indices())
                        .all(|index| {
                            let subtables = lookups
                                .lookups()
                                .get(index.get().into())
                                .and_then(|lookup| lookup.subtables());
                            matches!(subtables, Ok(PositionSubtables::Pair(_)))
                        })
                })
            }
        })
    }
}

/// Opens a face of a file. As in FreeType, and so in Unity's font assets, the upper half of `index` counts
/// the named instances of a variable font from 1.
pub(super) fn read(file: File, index: u32) -> Option<Font> {
    let font = Font::new(file, index & 0xFFFF)
        .filter(|font| font.num_glyphs() > 0 && font.charmap().has_unicode())?;
    Some(match (index >> 16).checked_sub(1) {
        Some(instance) => font.instance_builder().named_instance(instance).build(),
        None => font,
    })
}

/// Opens a font that no asset describes. Some variable fonts are hairline by default, so it asks for regular.
pub(super) fn read_fallback(file: File, index: u32) -> Option<Font> {
    Some(read(file, index)?.instance_builder().variations([("wght", 400.0)]).build())
}

fn glyph(font: &Font, character: char) -> Option<u16> {
    u16::try_from(font.charmap().map_unicode(character)?.to_u32()).ok().filter(|&glyph| glyph != 0)
}
