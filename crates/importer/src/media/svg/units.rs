//! How large `%` and `em` may make a radius. Only usvg knows what they stand for, so this is an upper bound.

use quick_xml::events::BytesStart;
use svgtypes::{Length, LengthListParser, LengthUnit, NumberListParser};

use super::arcs::{for_radius, lengths};
use super::survey::{Fault, values};
use crate::limits::MAX_SVG_NESTING;

/// An inch, which is the longest absolute unit.
const LONGEST_UNIT: f64 = 96.0;
/// What `xx-large` multiplies a font size by.
const LARGEST_KEYWORD: f64 = 1.75;

/// A size that an element either sets, or takes from the one around it and multiplies.
struct Inherited {
    largest: f64,
    growth: f64,
}

impl Default for Inherited {
    fn default() -> Self {
        // Neither the viewport nor the font starts larger.
        Self { largest: 100.0, growth: 1.0 }
    }
}

impl Inherited {
    /// For a length that up to `times` nested elements may have.
    fn note(&mut self, length: Length, times: usize) {
        match (factor(length), length.unit) {
            (Some(factor), _) => self.growth *= factor.max(1.0).powi(times as i32),
            (None, LengthUnit::None | LengthUnit::Px) => self.largest = self.largest.max(length.number.abs()),
            (None, _) => self.largest = self.largest.max(length.number.abs() * LONGEST_UNIT),
        }
    }

    fn most(&self) -> f64 {
        self.largest * self.growth
    }
}

/// What a relative length multiplies by.
fn factor(length: Length) -> Option<f64> {
    match length.unit {
        LengthUnit::Percent => Some(length.number.abs() / 100.0),
        _ => follows_font(length).then_some(length.number.abs()),
    }
}

fn follows_font(length: Length) -> bool {
    matches!(length.unit, LengthUnit::Em | LengthUnit::Ex)
}

#[derive(Default)]
pub(super) struct Units {
    viewport: Inherited,
    font: Inherited,
    /// Whether a viewport or a round shape is measured by the font.
    uses_font: bool,
    /// The round shapes that have a relative length, and the largest factor of one.
    shapes: usize,
    largest_factor: f64,
}

impl Units {
    pub fn note(&mut self, tag: &BytesStart) -> Result<(), Fault> {
        match tag.local_name().into_inner() {
            "svg" | "symbol" | "use" => self.note_viewport(tag)?,
            "rect" if lengths(tag, &["rx", "ry"])?.is_empty() => {}
            "circle" | "ellipse" | "rect" => self.note_shape(tag)?,
            _ => {}
        }
        match [values(tag, "font-size"), values(tag, "font"), values(tag, "style")] {
            [Ok(sizes), Ok(fonts), Ok(styles)] => {
                sizes.iter().chain(&fonts).for_each(|value| self.note_font(value, 1));
                for style in styles.iter().filter(|style| style.contains("font")) {
                    self.note_declarations(simplecss::DeclarationTokenizer::from(style.as_str()), 1);
                }
            }
            // An entity can hold any size.
            _ => self.font.largest = f64::INFINITY,
        }
        Ok(())
    }

    /// How many more segments than usual the shapes may take, if `<use>` repeats this many elements.
    pub fn extra_segments(mut self, sheets: &[String], copies: usize) -> usize {
        if self.shapes == 0 {
            return 0;
        }
        for rule in sheets.iter().flat_map(|sheet| simplecss::StyleSheet::parse(sheet).rules) {
            self.note_declarations(rule.declarations.into_iter(), MAX_SVG_NESTING);
        }
        let font = if self.uses_font { self.font.most() } else { 0.0 };
        let unit = self.viewport.largest.max(font) * self.viewport.growth;
        for_radius(self.largest_factor * unit).saturating_mul(self.shapes + copies)
    }

    fn note_viewport(&mut self, tag: &BytesStart) -> Result<(), Fault> {
        for side in lengths(tag, &["width", "height"])? {
            self.uses_font |= follows_font(side);
            self.viewport.note(side, 1);
        }
        for view_box in values(tag, "viewBox")? {
            for side in NumberListParser::from(view_box.as_str()).map_while(Result::ok).skip(2) {
                self.viewport.note(Length::new_number(side), 1);
            }
        }
        Ok(())
    }

    fn note_shape(&mut self, tag: &BytesStart) -> Result<(), Fault> {
        let lengths = lengths(tag, &["r", "rx", "ry", "width", "height"])?;
        self.uses_font |= lengths.iter().copied().any(follows_font);
        if let Some(largest) = lengths.into_iter().filter_map(factor).reduce(f64::max) {
            self.shapes += 1;
            self.largest_factor = self.largest_factor.max(largest);
        }
        Ok(())
    }

    fn note_declarations<'a>(&mut self, all: impl Iterator<Item = simplecss::Declaration<'a>>, times: usize) {
        for declaration in all.filter(|declaration| matches!(declaration.name, "font" | "font-size")) {
            self.note_font(declaration.value, times);
        }
    }

    /// Any word of the value is taken for a size.
    fn note_font(&mut self, value: &str, times: usize) {
        for word in value.split_whitespace() {
            let keyword = word.contains("large").then(|| Length::new(LARGEST_KEYWORD, LengthUnit::Em));
            if let Some(size) = LengthListParser::from(word).next().and_then(Result::ok).or(keyword) {
                self.font.note(size, times);
            }
        }
    }
}
