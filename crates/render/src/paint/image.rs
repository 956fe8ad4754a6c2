//! Finds images by name, and paints them where a [`Placement`] says.

use std::sync::Arc;

use glam::{Affine2, Vec2};
use kurbo::PathEl;
use uitk_asset::{Color, Image, ImageFit, ImageType, Name, Sprite, VectorImage, VisualStyle};

use super::path::point;
use super::placement::{self, Placement};
use super::{Cut, Painter, fill};
use crate::store::found::Found;
use crate::store::record::{self, Axis, Texels, kind};
use crate::{BoxGeometry, FillRule, Problem, Rect};

/// A vector image is stored once for each tile, so there are at most this many on an axis.
const VECTOR_TILE_LIMIT: usize = 64;

/// What an Image element shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ImageContent<'a> {
    /// The image's name.
    pub source: &'a Name,
    /// How it is fitted into the content box, unless `image-type` says otherwise.
    pub fit: ImageFit,
    /// Multiplies every texel.
    pub tint: Color,
    /// The part to show, in fractions of the image from its bottom left, as in Unity.
    pub uv: Rect,
}

impl<'a> ImageContent<'a> {
    /// The whole of an image, untinted and scaled to fit.
    pub fn new(source: &'a Name) -> Self {
        Self { source, fit: ImageFit::ScaleToFit, tint: Color::WHITE, uv: Rect::new(0.0, 0.0, 1.0, 1.0) }
    }
}

/// An image that is ready to paint.
pub(super) struct Source<'a> {
    name: &'a Name,
    /// The natural size in UI pixels.
    pub size: Vec2,
    /// Nothing for a plain picture, whose texels say all.
    asset: Option<Arc<Image>>,
    /// Nothing for a vector image.
    texels: Option<Texels>,
    /// The part to show, in texels or in the vector image's space. It runs backward on a mirrored axis.
    region: Rect,
    /// The region of the whole image.
    whole: Rect,
}

impl Source<'_> {
    pub fn sprite(&self) -> Option<&Sprite> {
        if let Image::Texture(texture) = self.asset.as_deref()? { texture.sprite.as_ref() } else { None }
    }
}

impl Painter<'_> {
    /// Paints the picture of an Image element in its content box.
    pub fn image(&mut self, geometry: &BoxGeometry, style: &VisualStyle, content: &ImageContent) {
        let rect = geometry.content_rect();
        let is_seen = !rect.is_empty() && content.tint.a != 0;
        let Some(mut source) = is_seen.then(|| self.source(content.source, geometry.scale)).flatten() else {
            return;
        };
        let (Rect { min, max }, whole) = (content.uv, source.whole);
        let at = |u: f32, v: f32| whole.min + whole.size() * Vec2::new(u, 1.0 - v);
        source.region = Rect { min: at(min.x, max.y), max: at(max.x, min.y) };
        source.size *= content.uv.size().abs();
        let placement = match style.image_type {
            ImageType::Auto => {
                placement::stretched(placement::fitted(rect, source.size, content.fit.into()), source.size)
            }
            _ => placement::typed(&source, rect, geometry, style),
        };
        self.place_styled(&source, placement, rect.into(), style, content.tint);
    }

    /// Paints as much of an image as its fill, or its sprite's outline, lets through.
    pub(super) fn place_styled(
        &mut self,
        source: &Source,
        placement: Placement,
        cut: Cut,
        style: &VisualStyle,
        tint: Color,
    ) {
        let (rect, is_tight) =
            (placement.rect(), style.image_type == ImageType::Simple && style.image_sprite_mesh);
        let Some(sprite) = source.sprite().filter(|sprite| is_tight && !sprite.outline.is_empty()) else {
            return self.place(source, placement, fill::for_type(cut, rect, style), tint);
        };
        let onto = |rect: Rect| Affine2::from_scale_angle_translation(rect.size(), 0.0, rect.min);
        let corners = sprite.outline.iter().flat_map(|polygon| polygon.iter().enumerate());
        let elements = corners.map(|(index, &corner)| {
            (if index == 0 { PathEl::MoveTo } else { PathEl::LineTo })(point(corner.into()))
        });
        let transform = onto(rect) * onto(source.region).inverse() * onto(source.whole);
        self.push_outlined(elements, transform, FillRule::NonZero, cut.within(rect), |painter, cut| {
            painter.place_picture(source, placement, cut, tint)
        });
    }

    /// Finds an image, decoding it if need be. Above scale 1 a texture's `@2x` twin gives the texels.
    #[inline]
    pub(super) fn source<'n>(&mut self, name: &'n Name, scale: f32) -> Option<Source<'n>> {
        let data = &mut *self.data;
        let Found { size, asset, texels, region } =
            data.pictures.find(name, scale > 1.0, &mut data.glyphs, &mut data.problems)?;
        Some(Source { name, size, asset, texels, region, whole: region })
    }

    /// Returns where the record starts, if the image is a picture and anything of it shows.
    #[inline]
    pub(super) fn place_picture(
        &mut self,
        source: &Source,
        placement: Placement,
        cut: Cut,
        tint: Color,
    ) -> Option<usize> {
        let (texels, axes) = (source.texels?, in_region(source, placement)?);
        let start = self.push(kind::IMAGE, cut, tint, &[record::Image { texels, axes }])?;
        self.data.pictures.retain(texels.id);
        Some(start)
    }

    #[inline]
    pub(super) fn place(&mut self, source: &Source, placement: Placement, cut: Cut, tint: Color) {
        let cut = cut.within(placement.rect());
        if let Some(Image::Vector(vector)) = source.asset.as_deref()
            && let Some(axes) = in_region(source, placement)
        {
            if axes.iter().any(|axis| middle_tiles(axis).count() > VECTOR_TILE_LIMIT) {
                Problem::TooManyTiles(source.name.clone()).report(&mut self.data.problems);
            }
            self.place_vector(vector, &axes, cut, tint);
        } else {
            self.place_picture(source, placement, cut, tint);
        }
    }

    fn place_vector(&mut self, vector: &VectorImage, [across, down]: &[Axis; 2], cut: Cut, tint: Color) {
        for (column, row) in cells(down).flat_map(|row| cells(across).map(move |column| (column, row))) {
            if across.hollow != 0.0 && column.part == 1 && row.part == 1 {
                continue;
            }
            let shown = Rect {
                min: Vec2::new(column.shown[0], row.shown[0]),
                max: Vec2::new(column.shown[1], row.shown[1]),
            };
            let scale = Vec2::new(column.scale, row.scale);
            let transform =
                Affine2::from_scale_angle_translation(scale, 0.0, Vec2::new(column.shift, row.shift));
            for shape in &vector.shapes {
                self.vector_shape(shape, transform, cut.within(shown), tint);
            }
        }
    }
}

/// The axes with their texels moved into the source's region, unless any number is not finite.
#[inline]
fn in_region(source: &Source, placement: Placement) -> Option<[Axis; 2]> {
    let density = source.region.size() / source.size;
    let axes = [0, 1].map(|axis| {
        let texels = placement.0[axis].texels.map(|texel| source.region.min[axis] + texel * density[axis]);
        Axis { texels, ..placement.0[axis] }
    });
    bytemuck::cast_slice::<Axis, f32>(&axes)
        .iter()
        .fold(true, |all, number| all & (number.abs() < 1e9))
        .then_some(axes)
}

/// One slice or tile along an axis.
#[derive(Clone, Copy)]
struct Cell {
    part: usize,
    shown: [f32; 2],
    /// From the image to the box.
    scale: f32,
    shift: f32,
}

/// Where each copy of the middle starts and ends, up to one more than the limit.
fn middle_tiles(axis: &Axis) -> impl Iterator<Item = [f32; 2]> {
    let repeats = axis.period > 0.0;
    let first = if repeats { ((axis.edges[1] - axis.origin) / axis.period).floor() } else { 0.0 };
    (0..=if repeats { VECTOR_TILE_LIMIT } else { 0 })
        .map(move |index| axis.origin + (first + index as f32) * axis.period)
        .take_while(|&start| start < axis.edges[2])
        .map(|start| [start, start + axis.tile])
}

fn cells(axis: &Axis) -> impl Iterator<Item = Cell> {
    let Axis { edges, texels, .. } = *axis;
    // Cells meet on whole pixels, as two soft edges would leave a seam.
    let snapped = move |at: f32| if edges[0] < at && at < edges[3] { at.round() } else { at };
    let middle = middle_tiles(axis).take(VECTOR_TILE_LIMIT).map(|span| (1, span));
    [(0, [edges[0], edges[1]]), (2, [edges[2], edges[3]])].into_iter().chain(middle).filter_map(
        move |(part, span)| {
            let [start, end] = span.map(snapped);
            let scale = (end - start) / (texels[part + 1] - texels[part]);
            let shown = [start.max(snapped(edges[part])), end.min(snapped(edges[part + 1]))];
            (shown[0] < shown[1]).then_some(Cell { part, shown, scale, shift: start - texels[part] * scale })
        },
    )
}
