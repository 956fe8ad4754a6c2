//! Coverage of a glyph's outline.

use read_fonts::model::Font;
use read_fonts::model::glyph::outline::{DrawMemory, DrawOptions, PathSink, TransformSink};
use read_fonts::types::{GlyphId, Matrix};
use zeno::{Command, Mask, PathBuilder};

use super::{Area, GlyphFormat, GlyphImage};

/// A closed shape in pixels.
#[derive(Default)]
pub(super) struct Shape {
    commands: Vec<Command>,
    points: Vec<(f32, f32)>,
}

impl Shape {
    pub fn of_glyph(font: &Font, glyph: GlyphId, transform: Matrix<f32>) -> Option<Self> {
        let mut sink = TransformSink::new(Self::default(), transform);
        font.outline_glyphs().get(glyph)?.draw(&DrawOptions::new(), DrawMemory::Scratch, &mut sink).ok()?;
        Some(sink.into_inner())
    }

    pub fn area(&self) -> Option<Area> {
        Area::around(self.points.iter().copied())
    }

    pub fn coverage(&self, area: Area) -> Vec<u8> {
        let mut pixels = vec![0; area.width * area.height];
        Mask::new(&self.commands)
            .offset((-area.left as f32, -area.top as f32))
            .size(area.width as u32, area.height as u32)
            .render_into(&mut pixels, None);
        pixels
    }
}

impl PathSink for Shape {
    fn move_to(&mut self, x: f32, y: f32) {
        self.points.push((x, y));
        self.commands.move_to((x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.points.push((x, y));
        self.commands.line_to((x, y));
    }

    fn quad_to(&mut self, control_x: f32, control_y: f32, x: f32, y: f32) {
        self.points.extend([(control_x, control_y), (x, y)]);
        self.commands.quad_to((control_x, control_y), (x, y));
    }

    fn curve_to(&mut self, x0: f32, y0: f32, x1: f32, y1: f32, x: f32, y: f32) {
        self.points.extend([(x0, y0), (x1, y1), (x, y)]);
        self.commands.curve_to((x0, y0), (x1, y1), (x, y));
    }

    fn close(&mut self) {
        self.commands.close();
    }
}

pub(super) fn draw(font: &Font, glyph: GlyphId, transform: Matrix<f32>) -> Option<GlyphImage> {
    let shape = Shape::of_glyph(font, glyph, transform)?;
    let area = shape.area()?;
    Some(area.image(GlyphFormat::Coverage, shape.coverage(area)))
}
