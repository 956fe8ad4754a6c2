//! A variable font at one weight and slant. Each instance is a face of its own, so shaping, metrics and glyph
//! keys need know nothing of axes.

use read_fonts::model::Font;
use read_fonts::types::Tag;

use super::{FamilyId, FontLibrary};

pub(super) const WEIGHT: Tag = Tag::new(b"wght");
/// The axes that make a font lean, each with the value that CSS asks of it.
pub(super) const SLANTS: [(Tag, f32); 2] = [(Tag::new(b"ital"), 1.0), (Tag::new(b"slnt"), -14.0)];

/// Weights are rounded to a multiple of this, so that an animation passes through the same 200 instances at
/// most. In Inter the rounding moves the end of a line of 1,000 pixels by half a pixel.
const WEIGHT_STEP: f32 = 5.0;

impl FontLibrary {
    /// `base` itself, if it has no axis for either.
    pub(super) fn instance(&mut self, base: FamilyId, weight: f32, italic: bool) -> FamilyId {
        let entry = self.entry(base);
        let step = entry.face.weight_axis.map(|[lightest, heaviest]| {
            (weight.max(lightest).min(heaviest).clamp(0.0, 1000.0) / WEIGHT_STEP).round() as u16
        });
        let leans = italic && entry.face.has_slant_axis;
        if step.is_none() && !leans {
            return base;
        } else if let Some(&known) = self.instances.get(&(base, step, leans)) {
            return known;
        }
        let weight = step.map(|step| (WEIGHT, f32::from(step) * WEIGHT_STEP));
        let slant =
            SLANTS.into_iter().find(|(tag, _)| leans && entry.face.font.axes().get_by_tag(*tag).is_some());
        let font = moved(&entry.face.font, &weight.into_iter().chain(slant).collect::<Vec<_>>());
        let instance = self.open(Some(font), entry.settings.clone()).unwrap_or(base);
        self.instances.insert((base, step, leans), instance);
        instance
    }
}

/// `font` with some axes set, and the others where it has them.
fn moved(font: &Font, settings: &[(Tag, f32)]) -> Font {
    let target = font.instance_builder().variations(settings.iter().copied()).build();
    let coordinates = font.axes().iter().map(|axis| {
        let source = if settings.iter().any(|(tag, _)| *tag == axis.tag()) { &target } else { font };
        source.normalized_coords().get(axis.index() as usize).copied().unwrap_or_default()
    });
    font.instance_builder().normalized_coords(coordinates).build()
}
