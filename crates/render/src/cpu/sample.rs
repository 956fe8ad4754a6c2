//! The paints that read texels: glyphs and pictures. Each has a twin in `gpu/primitives.wgsl`.

use glam::{Mat2, Vec2};

use super::patch::{Patch, Pixel, faded};
use super::shade::Frame;
use crate::RenderData;
use crate::geometry::saturate;
use crate::store::bitmap::{Bitmap, Lanes};
use crate::store::record::{Axis, Image, Record, Texels};

/// Decides for a pixel whose centre is on the edge of a texel or a tile, where rounding errors otherwise would.
pub(super) const TIE_BREAK: f32 = 1.0 / 256.0;

/// Two neighbouring texels on one axis, and the second one's weight out of 256.
#[derive(Clone, Copy)]
struct Tap {
    first: usize,
    second: usize,
    weight: u32,
}

impl Tap {
    /// For a position of at least half a texel.
    fn at(position: f32) -> Self {
        let fixed = ((position - 0.5) * 256.0 + 0.5) as usize;
        Self { first: fixed / 256, second: fixed.div_ceil(256), weight: (fixed % 256) as u32 }
    }

    #[inline(always)]
    fn blend(self, texel: impl Fn(usize) -> Lanes) -> Lanes {
        texel(self.first).mix(texel(self.second), self.weight)
    }
}

/// Shows a picture that is stretched over a panel of this size.
pub(super) fn stretched(patch: &mut Patch, picture: &Patch, panel: Vec2) {
    let (size, texels) = (picture.area.size(), picture.pixels_from(picture.area.min));
    patch.update(|at, _| {
        let [across, down] =
            (at / panel * size).max(Vec2::splat(0.5)).min(size - 0.5).to_array().map(Tap::at);
        down.blend(|y| across.blend(|x| texels[y * size.x as usize + x].into())).into()
    });
}

pub(super) fn glyph(patch: &mut Patch, frame: &Frame, record: Record, data: &RenderData) {
    let (texels, rect) = (record.body::<Texels>(), record.head.rect);
    let atlas = if texels.has(Texels::COLORED) { &data.glyphs.color } else { &data.glyphs.coverage };
    let texel = |x, y| {
        let texel = &atlas.pixels[atlas.index(texels.page, [x, y])..][..atlas.channels];
        Lanes::from(Pixel::try_from(texel).unwrap_or([texel[0]; 4]))
    };
    let (origin, density) = (Vec2::from(texels.origin.map(f32::from)), texels.size() / rect.size());
    let corner = frame.local(patch.area.min) - rect.min;
    let is_in_gutter =
        corner.min_element() >= -1.0 && (corner + patch.area.size() - texels.size()).max_element() <= 1.0;
    if frame.to_local.matrix2 == Mat2::IDENTITY
        && density == Vec2::ONE
        && corner == corner.round()
        && is_in_gutter
    {
        // Most text is on the pixel grid, where the patch is a part of the glyph and its gutter.
        let [left, top] = (origin + corner).as_usizevec2().to_array();
        for (y, (_, row)) in patch.rows_mut().enumerate() {
            let source =
                &atlas.pixels[atlas.index(texels.page, [left, top + y])..][..row.len() * atlas.channels];
            match atlas.channels {
                1 => row.iter_mut().zip(source).for_each(|(pixel, &coverage)| *pixel = [coverage; 4]),
                _ => row.as_flattened_mut().copy_from_slice(source),
            }
        }
        return;
    }
    patch.update(|at, _| {
        let at = ((frame.local(at) - rect.min) * density).max(Vec2::splat(-0.5)).min(texels.size() + 0.5);
        // Rounded first, so that the sum is exact and the glyph's place in the atlas cannot show.
        let at = origin + (at * 256.0).round() / 256.0;
        let (column, row) = (Tap::at(at.x), Tap::at(at.y));
        row.blend(|y| column.blend(|x| texel(x, y))).into()
    });
}

/// What one axis of a picture shows at a pixel.
#[derive(Clone, Copy)]
struct Place {
    texel: f32,
    /// The texels that may be read.
    limits: [f32; 2],
    texels_per_pixel: f32,
    /// Below 1 in the gaps between spaced tiles.
    coverage: f32,
    /// How much of the pixel is in a hollow middle.
    hollow: f32,
}

fn span(at: f32, start: f32, end: f32, footprint: f32) -> f32 {
    (saturate((at - start) / footprint + 0.5) + saturate((end - at) / footprint + 0.5) - 1.0).max(0.0)
}

impl Place {
    fn new(axis: &Axis, at: f32, footprint: f32) -> Self {
        let Axis { edges, texels, .. } = *axis;
        let (mut limits, mut coverage) = ([texels[0], texels[3]], 1.0);
        let (part, offset, length) = if at < edges[1] && edges[0] < edges[1] {
            (0, at - edges[0], edges[1] - edges[0])
        } else if at >= edges[2] && edges[2] < edges[3] {
            (2, at - edges[2], edges[3] - edges[2])
        } else if axis.period > 0.0 {
            let margin = (axis.period - axis.tile) * 0.5;
            let offset = (at - axis.origin + margin + TIE_BREAK).rem_euclid(axis.period) - margin - TIE_BREAK;
            limits = [texels[1], texels[2]];
            coverage = if margin > 0.0 { span(offset, 0.0, axis.tile, footprint) } else { 1.0 };
            (1, offset, axis.tile)
        } else {
            (1, at - axis.origin, axis.tile)
        };
        let density = (texels[part + 1] - texels[part]) / length.max(1e-6);
        let hollow = axis.hollow * span(at, edges[1], edges[2], footprint);
        Self {
            texel: texels[part] + offset * density,
            limits,
            texels_per_pixel: density.abs() * footprint,
            coverage,
            hollow,
        }
    }

    /// `length` is that of the mip level.
    fn tap(&self, level: usize, length: u32, nearest: bool) -> Tap {
        let scale = 1.0 / (1 << level) as f32;
        let [from, to] = self.limits.map(|limit| limit * scale);
        let (low, high) = (from.min(to), from.max(to));
        let at = if nearest { (self.texel * scale + TIE_BREAK).floor() + 0.5 } else { self.texel * scale };
        let (first, last) = ((low - 0.01).ceil() + 0.5, (high + 0.01).floor() - 0.5);
        let at = if first <= last { at.max(first).min(last) } else { (low + high) * 0.5 };
        Tap::at(at.max(0.5).min(length as f32 - 0.5))
    }
}

/// A mip level, and the next one's weight out of 256.
#[derive(Clone, Copy)]
struct Detail {
    level: usize,
    weight: u32,
    nearest: bool,
}

struct Sampler<'a> {
    image: &'a Image,
    bitmap: &'a Bitmap,
}

impl Sampler<'_> {
    fn detail(&self, column: &Place, row: &Place) -> Detail {
        let is_sliced =
            self.image.axes.iter().any(|axis| axis.edges[0] < axis.edges[1] || axis.edges[2] < axis.edges[3]);
        let (across, down) = (column.texels_per_pixel, row.texels_per_pixel);
        let rate = if is_sliced { across.min(down) } else { (across * down).sqrt() };
        let level = (rate.log2() - 0.5).max(0.0).min((self.bitmap.level_count() - 1) as f32);
        let nearest = self.image.texels.has(Texels::POINT_FILTERED) && level == 0.0;
        Detail { level: level as usize, weight: (level.fract() * 256.0) as u32, nearest }
    }

    fn tap(&self, place: &Place, axis: usize, level: usize, nearest: bool) -> Tap {
        let size: [u32; 2] = self.bitmap.level(level).dimensions().into();
        place.tap(level, size[axis], nearest)
    }

    /// Fills a run of pixels in one row that share a level of detail. `taps` gives their columns in a level.
    fn run(&self, pixels: &mut [Pixel], row: &Place, detail: Detail, taps: [&[Tap]; 2]) {
        let lines = |level| {
            let (image, tap) = (self.bitmap.level(level), self.tap(row, 1, level, detail.nearest));
            let line =
                |y: usize| &image.as_chunks::<4>().0[y * image.width() as usize..][..image.width() as usize];
            let (upper, lower) = (line(tap.first), line(tap.second));
            move |column: &Tap| match column.weight | tap.weight {
                0 => upper[column.first].into(),
                _ => column.blend(|x| upper[x].into()).mix(column.blend(|x| lower[x].into()), tap.weight),
            }
        };
        let fine = lines(detail.level);
        pixels.iter_mut().zip(taps[0]).for_each(|(pixel, column)| *pixel = Pixel::from(fine(column)));
        if detail.weight != 0 {
            let coarse = lines(detail.level + 1);
            for (pixel, column) in pixels.iter_mut().zip(taps[1]) {
                *pixel = Lanes::from(*pixel).mix(coarse(column), detail.weight).into();
            }
        }
    }

    fn column_tap(&self, column: &Place, detail: Detail, step: usize) -> Tap {
        self.tap(column, 0, detail.level + if detail.weight != 0 { step } else { 0 }, detail.nearest)
    }
}

fn cut(pixel: Pixel, column: &Place, row: &Place) -> Pixel {
    faded(pixel, column.coverage * row.coverage * (1.0 - column.hollow * row.hollow))
}

pub(super) fn image(patch: &mut Patch, frame: &Frame, image: &Image, data: &RenderData) {
    let Some(bitmap) = data.pictures.get(image.texels.id).bitmap() else { return };
    let sampler = Sampler { image, bitmap };
    let place =
        |axis: usize, at: Vec2| Place::new(&image.axes[axis], frame.local(at)[axis], frame.footprint[axis]);
    if !frame.is_upright() {
        return patch.update(|at, mut pixel| {
            let (column, row) = (place(0, at), place(1, at));
            let detail = sampler.detail(&column, &row);
            let [fine, coarse] = [0, 1].map(|step| [sampler.column_tap(&column, detail, step)]);
            sampler.run(std::slice::from_mut(&mut pixel), &row, detail, [&fine, &coarse]);
            cut(pixel, &column, &row)
        });
    }

    // Upright, every row has the same columns, whose taps change only where the rows' scale does.
    let left = patch.area.min + 0.5;
    let columns: Vec<Place> =
        (0..patch.pixmap.width()).map(|x| place(0, left + Vec2::X * f32::from(x))).collect();
    let has_cuts = image.axes.iter().any(|axis| axis.hollow != 0.0 || axis.period > axis.tile);
    let mut runs: Vec<(Detail, [Vec<Tap>; 2])> = Vec::new();
    let mut runs_rate = f32::NAN;
    for (first, pixels) in patch.rows_mut() {
        let row = place(1, first);
        if std::mem::replace(&mut runs_rate, row.texels_per_pixel) != row.texels_per_pixel {
            runs.clear();
            runs.extend(columns.chunk_by(|a, b| a.texels_per_pixel == b.texels_per_pixel).map(|run| {
                let detail = sampler.detail(&run[0], &row);
                (
                    detail,
                    [0, 1].map(|step| {
                        run.iter().map(|column| sampler.column_tap(column, detail, step)).collect()
                    }),
                )
            }));
        }
        let mut start = 0;
        for (detail, [fine, coarse]) in &runs {
            sampler.run(&mut pixels[start..][..fine.len()], &row, *detail, [fine, coarse]);
            start += fine.len();
        }
        if has_cuts {
            pixels.iter_mut().zip(&columns).for_each(|(pixel, column)| *pixel = cut(*pixel, column, &row));
        }
    }
}
