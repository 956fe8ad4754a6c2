//! What to draw for a text, back to front: highlights, shadows, outlines, then glyphs and their lines.

use std::ops::Range;

use uitk_asset::Color;

use crate::font::BOLD_GROWTH;
use crate::frame::TextFrame;
use crate::geometry::TextRect;
use crate::layout::{ArrangedLine, Arrangement, Line, Placed};
use crate::markup::{Object, SPRITE_DEPTH, Sprite};
use crate::raster::{Form, GlyphKey, KEY_STEPS, MAX_RASTER_SIZE, SUBPIXEL_BINS};
use crate::shaped::{Flags, Run, RunKind, ShapedText};

/// Above this size a quarter pixel of position cannot be seen, and one image a glyph is enough.
const MAX_SUBPIXEL_SIZE: f32 = 48.0;

/// One thing to draw. Colours are final, with straight alpha.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TextPaint<'a> {
    /// A glyph, or its shadow or outline.
    Glyph(PlacedGlyph),
    /// An underline, a strike or a highlight, on the raster's pixel grid.
    Rect(TextRect, Color),
    /// A `<sprite>`: the square to fit its picture in, and its tint.
    Sprite(TextRect, Color, &'a Sprite),
}

/// A glyph image and its place.
///
/// The image's top left corner goes at `(x + image.left, y + image.top) * pixel_size` in the content box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlacedGlyph {
    /// For [`TextEngine::rasterize`](crate::TextEngine::rasterize).
    pub key: GlyphKey,
    /// The glyph's origin, in image pixels.
    pub x: i32,
    /// Its baseline, in image pixels.
    pub y: i32,
    /// Physical pixels per image pixel: one over the raster scale, or more for a glyph above 512 pixels.
    pub pixel_size: f32,
    /// The style's colour or the one that rich text sets.
    pub color: Color,
}

#[derive(Clone, Copy, PartialEq)]
enum Layer {
    Highlight,
    Shadow,
    Outline,
    Body,
}

/// A rectangle that runs on from cluster to cluster.
#[derive(Clone, Copy)]
enum Band {
    Highlight,
    Underline,
    Strike,
}

/// How the glyphs of one run are drawn in one layer.
#[derive(Clone, Copy)]
struct Brush {
    key: GlyphKey,
    color: Color,
    /// Image pixels per physical pixel.
    density: f32,
    /// Whether glyphs start on whole image pixels.
    snaps: bool,
    /// In physical pixels.
    offset: [f32; 2],
}

struct Painter<'a, 'f, F> {
    arrangement: &'f Arrangement<'a>,
    frame: &'f TextFrame,
    layer: Layer,
    brush: Option<(&'a Run, Brush)>,
    /// For each [`Band`], the one that the next cluster may extend.
    open_rects: [Option<(TextRect, Color)>; 3],
    visit: &'f mut F,
}

/// Rounds halves up. `floor` is a library call on baseline x86-64, and took a sixth of painting.
#[inline]
fn nearest(value: f32) -> i32 {
    const BIAS: i32 = 1 << 29;
    (f64::from(value) + (f64::from(BIAS) + 0.5)).clamp(0.0, f64::from(2 * BIAS)) as i32 - BIAS
}

impl ShapedText {
    /// Visits what to draw, in paint order. The content box should start on a whole physical pixel.
    pub fn paint<'a>(&'a self, frame: &TextFrame, mut visit: impl FnMut(TextPaint<'a>)) {
        let arrangement = &Arrangement::new(&self.0, frame);
        let has_highlight =
            self.0.extras.iter().flat_map(|extras| &extras.spans).any(|span| span.highlight.is_some());
        let seen = frame.seen.filter(|_| self.is_long());
        let seen =
            seen.map(|seen| seen.grown(arrangement.ink_margin(frame)).scaled(arrangement.zoom.recip()));
        let is_line_seen = |line: &Line<'_>| {
            seen.is_none_or(|seen| line.bottom() >= seen.top && line.baseline - line.ascent <= seen.bottom)
        };
        let layers = [
            (Layer::Highlight, has_highlight),
            (Layer::Shadow, frame.shadow.is_some()),
            (Layer::Outline, frame.outline.is_some()),
            (Layer::Body, true),
        ];
        for (layer, _) in layers.into_iter().filter(|&(_, present)| present) {
            let mut painter =
                Painter { arrangement, frame, layer, brush: None, open_rects: [None; 3], visit: &mut visit };
            for (index, line) in arrangement.breaks().filter(|(_, line)| is_line_seen(line)) {
                let arranged = arrangement.arrange(index, line);
                if seen.is_none() && painter.plain_line(&arranged) {
                    continue;
                }
                arrangement.place(&arranged, |placed| {
                    let reach = placed.width.abs();
                    if seen.is_none_or(|seen| {
                        placed.left + reach >= seen.left && placed.left - reach <= seen.right
                    }) {
                        painter.cluster(&arranged.line, &placed);
                    }
                });
                for band in [Band::Highlight, Band::Underline, Band::Strike] {
                    painter.close_rect(band);
                }
            }
        }
    }
}

impl<'a, F: FnMut(TextPaint<'a>)> Painter<'a, '_, F> {
    /// Paints a line if it is one run from left to right with no tags and nothing left out, as most are.
    fn plain_line(&mut self, arranged: &ArrangedLine<'a>) -> bool {
        let (shaped, line) = (self.arrangement.shaped, &arranged.line);
        let run = &shaped.runs[line.start.run];
        let is_plain = (run.kind, run.level, run.paragraph_level) == (RunKind::Text, 0, 0)
            && line.end.next.glyph <= run.end as usize
            && arranged.replaced.is_none()
            && !shaped.has_spans();
        if !is_plain {
            return false;
        }
        let (brush, left, mut cursor) = (self.brush(run), line.start.pen + arranged.shift, line.start);
        while cursor.glyph < line.end.visible_end {
            let before = cursor;
            if !cursor.step(shaped, run, line.track).contains(Flags::BLANK) {
                let pen = left + (before.pen - line.start.pen);
                self.glyphs(brush, before.glyph..cursor.glyph, [pen, line.baseline]);
            }
        }
        true
    }

    #[inline]
    fn brush(&mut self, run: &'a Run) -> Brush {
        match self.brush {
            Some((last, brush)) if std::ptr::eq(last, run) => brush,
            _ => self.brush.insert((run, self.brush_for(run))).1,
        }
    }

    #[inline(always)]
    fn glyphs(&mut self, brush: Brush, glyphs: Range<usize>, [mut pen, baseline]: [f32; 2]) {
        let shaped = self.arrangement.shaped;
        for index in glyphs {
            let [right, down] = shaped.offset(index);
            self.glyph(brush, shaped.glyphs[index].id, [pen + right, baseline + down]);
            pen += shaped.glyphs[index].advance;
        }
    }

    #[inline]
    fn cluster(&mut self, line: &Line<'_>, placed: &Placed<'a>) {
        let (shaped, run) = (self.arrangement.shaped, placed.run);
        let style = shaped.style(run);
        if placed.hangs {
            return;
        }
        if self.layer == Layer::Highlight {
            if let Some(color) = style.highlight {
                self.extend_rect(Band::Highlight, line.cell(placed), color);
            }
            return;
        }
        let brush = self.brush(run);
        let baseline = line.baseline - style.rise();
        let mut pen = placed.left;
        if let Some(marker) = placed.marker {
            for _ in 0..marker.count {
                self.glyph(brush, marker.glyph, [pen, baseline]);
                pen += placed.width / f32::from(marker.count);
            }
        } else if run.kind == RunKind::Text && !placed.flags.contains(Flags::BLANK) {
            self.glyphs(brush, placed.glyphs.clone(), [pen, baseline]);
        }
        if self.layer == Layer::Body && shaped.has_spans() {
            self.decorate(placed, line.cell(placed), baseline, brush.color);
        }
    }

    /// Sprites, underlines and strikes.
    #[inline(never)]
    fn decorate(&mut self, placed: &Placed<'a>, cell: TextRect, baseline: f32, color: Color) {
        let (shaped, run) = (self.arrangement.shaped, placed.run);
        let style = shaped.style(run);
        if let (Some(Object::Sprite(index)), Some(extras), None) =
            (style.object, &shaped.extras, placed.marker)
        {
            let sprite = &extras.sprites[index as usize];
            let bottom = baseline + SPRITE_DEPTH * run.size;
            let rect =
                TextRect { left: cell.left, top: bottom - run.size, right: cell.left + run.size, bottom };
            (self.visit)(TextPaint::Sprite(
                rect.scaled(self.arrangement.zoom),
                sprite.tint_with(color),
                sprite,
            ));
        }
        let metrics = &run.face.metrics;
        for (band, shown, [height, thickness]) in [
            (Band::Underline, style.underline, metrics.underline),
            (Band::Strike, style.strike, metrics.strike),
        ] {
            if shown {
                let top = baseline - height * run.size;
                self.extend_rect(band, TextRect { top, bottom: top + thickness * run.size, ..cell }, color);
            }
        }
    }

    #[inline(never)]
    fn brush_for(&self, run: &Run) -> Brush {
        let (frame, face, style) = (self.frame, &*run.face, self.arrangement.shaped.style(run));
        let size = run.size * self.arrangement.zoom;
        let density = frame.raster_scale.min(MAX_RASTER_SIZE / size);
        let steps = |length: f32| (length * density * KEY_STEPS).round();
        let effect_limit = face.synthesis.effect_limit * size;
        let outline = frame.outline.map_or(0.0, |outline| outline.width.min(effect_limit));
        let weight = if run.thickened { BOLD_GROWTH * size } else { 0.0 };

        let (mut form, mut growth, mut spread, mut offset) =
            (Form::Body, weight + outline / 2.0, 0.0, [0.0; 2]);
        let mut color = style.color_over(frame.color);
        match (self.layer, frame.shadow, frame.outline) {
            (Layer::Shadow, Some(shadow), _) => {
                offset = shadow.offset.map(|length| length.clamp(-effect_limit, effect_limit));
                spread = shadow.blur.min(effect_limit);
                color = style.faded(shadow.color);
                // A sharp shadow of a plain glyph shares the glyph's own image.
                if spread > 0.0 || face.has_color {
                    form = Form::Shadow;
                }
            }
            (Layer::Outline, _, Some(ring)) => {
                (form, spread, color) = (Form::Ring, outline, style.faded(ring.color))
            }
            _ => growth -= outline,
        }
        let key = GlyphKey {
            face: face.id,
            glyph: 0,
            size: steps(size) as u16,
            growth: steps(growth) as i16,
            spread: steps(spread) as u16,
            rotation: style.rotation,
            slant: if run.sheared { face.synthesis.slant } else { 0 },
            subpixel: 0,
            form,
        };
        // Emoji are costly to draw and to store, and too wide for a quarter pixel to show.
        let snaps = size * density > MAX_SUBPIXEL_SIZE || face.has_color;
        Brush { key, color, density, snaps, offset }
    }

    #[inline(always)]
    fn glyph(&mut self, brush: Brush, id: u16, origin: [f32; 2]) {
        let Brush { mut key, color, density, snaps, offset } = brush;
        let (x, y) =
            (origin[0] * self.arrangement.zoom * density, origin[1] * self.arrangement.zoom * density);

        let (x, subpixel) = if snaps {
            (nearest(x) + nearest(offset[0] * density), 0)
        } else {
            let quarters = nearest((x + offset[0] * density) * SUBPIXEL_BINS as f32);
            (quarters.div_euclid(SUBPIXEL_BINS), quarters.rem_euclid(SUBPIXEL_BINS) as u8)
        };
        (key.glyph, key.subpixel) = (id, subpixel);
        let y = nearest(y) + nearest(offset[1] * density);
        (self.visit)(TextPaint::Glyph(PlacedGlyph { key, x, y, pixel_size: 1.0 / density, color }));
    }

    fn extend_rect(&mut self, band: Band, rect: TextRect, color: Color) {
        if let Some((open, open_color)) = &mut self.open_rects[band as usize]
            && (open.top, open.bottom, *open_color) == (rect.top, rect.bottom, color)
            && rect.left <= open.right + 0.01
            && open.left <= rect.right + 0.01
        {
            *open = open.union(rect);
        } else {
            self.close_rect(band);
            self.open_rects[band as usize] = Some((rect, color));
        }
    }

    fn close_rect(&mut self, band: Band) {
        if let Some((rect, color)) = self.open_rects[band as usize].take() {
            let rect = rect.scaled(self.arrangement.zoom * self.frame.raster_scale);
            let (left, top, right) = (rect.left.round(), rect.top.round(), rect.right.round());
            let bottom = top + (rect.bottom - rect.top).round().max(1.0);
            let rect = TextRect { left, top, right, bottom }.scaled(1.0 / self.frame.raster_scale);
            (self.visit)(TextPaint::Rect(rect, color));
        }
    }
}
