//! Where an image goes in a box: the rules for size, position, repeat, slices and tiles.
//!
//! Every rule comes down to one [`Axis`] across and one down, whatever the number of tiles.

use glam::Vec2;
use uitk_asset::{
    BackgroundPosition, BackgroundRepeat, BackgroundSize, Edge, ImageType, Length, Repeat, SliceType,
    VisualStyle,
};

use super::boxes::from_left;
use super::image::Source;
use crate::geometry::non_negative;
use crate::store::record::Axis;
use crate::{BoxGeometry, Rect};

/// Lengths this close to a whole number of pixels count as one.
const WHOLE_TOLERANCE: f32 = 1e-3;

/// The two axes, with `texels` in the pixels of the image's natural size.
#[derive(Clone, Copy)]
pub(super) struct Placement(pub [Axis; 2]);

impl Placement {
    /// The area that the image covers.
    pub fn rect(&self) -> Rect {
        let [x, y] = self.0.map(|axis| axis.edges);
        Rect { min: Vec2::new(x[0], y[0]), max: Vec2::new(x[3], y[3]) }
    }
}

fn stretched_axis(start: f32, end: f32, length: f32) -> Axis {
    let (edges, texels) = ([start, start, end, end], [0.0, 0.0, length, length]);
    Axis { edges, texels, origin: start, tile: end - start, period: 0.0, hollow: 0.0 }
}

pub(super) fn stretched(rect: Rect, size: Vec2) -> Placement {
    Placement([0, 1].map(|axis| stretched_axis(rect.min[axis], rect.max[axis], size[axis])))
}

/// An image of the given shape, centred in `rect` under one of the three scale modes.
pub(super) fn fitted(rect: Rect, shape: Vec2, fit: BackgroundSize) -> Rect {
    let size = match fit {
        BackgroundSize::Cover => shape * (rect.size() / shape).max_element(),
        BackgroundSize::Contain => shape * (rect.size() / shape).min_element(),
        BackgroundSize::Size(..) => return rect,
    };
    Rect::at(rect.center() - size * 0.5, size)
}

/// What the style says of one layer of the background.
struct Layer {
    positions: [BackgroundPosition; 2],
    repeat: BackgroundRepeat,
    size: BackgroundSize,
}

impl Layer {
    fn of(style: &VisualStyle, layer: usize) -> Self {
        Self {
            positions: [&style.background_position_x, &style.background_position_y]
                .map(|all| *all.of_layer(layer)),
            repeat: *style.background_repeat.of_layer(layer),
            size: *style.background_size.of_layer(layer),
        }
    }
}

/// UI Toolkit's own rules.
pub(super) fn background(
    source: &Source,
    geometry: &BoxGeometry,
    style: &VisualStyle,
    layer: usize,
) -> Placement {
    let (rect, layer) = (geometry.rect, Layer::of(style, layer));
    let slices = Slices::new(source, geometry, style);
    if slices.has_borders() {
        let is_scale_mode = layer.repeat == BackgroundRepeat::NONE
            && layer.positions.iter().all(|position| position.edge == Edge::Center);
        let rect = if is_scale_mode { fitted(rect, source.size, layer.size) } else { rect };
        return slices.place(rect, style.slice_type == SliceType::Tiled, false);
    }
    tiled(source.size, geometry, &layer)
}

/// A gradient is placed in the padding box, as in CSS. One that fills that goes on beneath the border.
pub(super) fn gradient(geometry: &BoxGeometry, style: &VisualStyle, layer: usize) -> Placement {
    let (inner, mut layer) = (geometry.rect.inset(geometry.border_widths()), Layer::of(style, layer));
    // It has no size or shape of its own.
    let or_whole = |length| if length == Length::Auto { Length::Percent(100.0) } else { length };
    layer.size = match layer.size {
        BackgroundSize::Size(width, height) => BackgroundSize::Size(or_whole(width), or_whole(height)),
        _ => BackgroundSize::STRETCH,
    };
    let Placement(mut axes) = tiled(Vec2::ONE, &BoxGeometry { rect: inner, ..*geometry }, &layer);
    for (index, axis) in axes.iter_mut().enumerate() {
        let is_at = |edge: f32, inner: Vec2| (edge - inner[index]).abs() < WHOLE_TOLERANCE;
        if is_at(axis.edges[0], inner.min) && is_at(axis.edges[3], inner.max) {
            let (start, end) = (geometry.rect.min[index], geometry.rect.max[index]);
            axis.edges = [start, start, end, end];
        }
    }
    Placement(axes)
}

/// Tiles of an image whose natural size is `natural`.
fn tiled(natural: Vec2, geometry: &BoxGeometry, layer: &Layer) -> Placement {
    let (rect, positions, repeats) = (geometry.rect, layer.positions, [layer.repeat.x, layer.repeat.y]);
    let tile = tile_size(natural * geometry.scale, geometry, layer.size, repeats);
    Placement([0, 1].map(|axis| {
        let (start, end, tile, position) = (rect.min[axis], rect.max[axis], tile[axis], positions[axis]);
        let count = ((end - start) / tile + WHOLE_TOLERANCE).floor();
        let positioned = start + offset(position, end - start - tile, tile, geometry);
        let single = |origin| stretched_axis(origin, origin + tile, natural[axis]);
        let repeated =
            |origin, period| Axis { origin, tile, period, ..stretched_axis(start, end, natural[axis]) };
        match repeats[axis] {
            _ if tile < WHOLE_TOLERANCE => stretched_axis(start, start, 0.0),
            Repeat::NoRepeat => single(positioned),
            Repeat::Repeat => repeated(start + (positioned - start) % tile, tile),
            Repeat::Round => repeated(start, tile),
            Repeat::Space if count >= 2.0 => {
                repeated(start, ((end - start - tile) / (count - 1.0)).max(tile))
            }
            Repeat::Space => single(if position.edge == Edge::Center { positioned } else { start }),
        }
    }))
}

fn tile_size(natural: Vec2, geometry: &BoxGeometry, size: BackgroundSize, repeats: [Repeat; 2]) -> Vec2 {
    let room = geometry.rect.size();
    let mut lengths = match size {
        BackgroundSize::Size(Length::Percent(100.0), Length::Percent(100.0)) => room.to_array().map(Some),
        BackgroundSize::Size(width, height) => {
            [geometry.resolve(width, room.x), geometry.resolve(height, room.y)]
        }
        _ => fitted(Rect::at(Vec2::ZERO, room), natural, size).size().to_array().map(Some),
    };
    let keeping_shape = |lengths: [Option<f32>; 2]| match lengths {
        [Some(width), Some(height)] => Vec2::new(width, height),
        [Some(width), None] => natural * (width / natural.x),
        [None, Some(height)] => natural * (height / natural.y),
        [None, None] => natural,
    };
    let tile = keeping_shape(lengths);
    for axis in [0, 1] {
        if repeats[axis] == Repeat::Round && tile[axis] > 0.0 {
            lengths[axis] = Some(room[axis] / (room[axis] / tile[axis]).round().max(1.0));
        }
    }
    keeping_shape(lengths).map(non_negative)
}

/// How far a tile is from the start of a box that leaves it `room` to spare.
fn offset(position: BackgroundPosition, room: f32, tile: f32, geometry: &BoxGeometry) -> f32 {
    let inward = geometry.resolve(position.offset, room).unwrap_or(0.0);
    let offset = match position.edge {
        Edge::Center => room * 0.5,
        Edge::Left | Edge::Top => inward,
        Edge::Right | Edge::Bottom => room - inward,
    };
    let is_share = position.edge == Edge::Center || position.offset.is_proportional();
    if is_share && (tile - tile.round()).abs() < WHOLE_TOLERANCE {
        (offset - WHOLE_TOLERANCE).ceil()
    } else {
        offset
    }
}

/// The rules of an `image-type` other than `auto`.
pub(super) fn typed(source: &Source, rect: Rect, geometry: &BoxGeometry, style: &VisualStyle) -> Placement {
    match style.image_type {
        ImageType::Tiled | ImageType::Sliced => {
            let mut slices = Slices::new(source, geometry, style);
            slices.pixel_size /= style.image_pixels_per_unit_multiplier;
            let is_tiled = style.image_type == ImageType::Tiled;
            slices.place(rect, is_tiled, !style.image_fill_center && (is_tiled || slices.has_borders()))
        }
        _ if style.image_preserve_aspect => {
            stretched(fitted(rect, source.size, BackgroundSize::Contain), source.size)
        }
        _ => stretched(rect, source.size),
    }
}

struct Slices {
    /// Left, top, right, bottom, in the image's pixels.
    borders: [f32; 4],
    size: Vec2,
    /// The physical pixels that one of those covers.
    pixel_size: f32,
}

/// Shrinks a pair of lengths in proportion until they fit.
fn fitting(pair: [f32; 2], room: f32) -> [f32; 2] {
    let total = pair[0] + pair[1];
    if total > room { pair.map(|length| length * room / total) } else { pair }
}

impl Slices {
    fn new(source: &Source, geometry: &BoxGeometry, style: &VisualStyle) -> Self {
        let styled = [style.slice_left, style.slice_top, style.slice_right, style.slice_bottom];
        let borders = match source.sprite() {
            Some(sprite) if styled == [0; 4] => from_left(sprite.border),
            _ => styled.map(|slice| slice as f32),
        };
        let unit =
            source.sprite().map_or(1.0, |sprite| geometry.reference_pixels_per_unit / sprite.pixels_per_unit);
        Self {
            borders: borders.map(non_negative),
            size: source.size,
            pixel_size: style.slice_scale * unit * geometry.scale,
        }
    }

    fn has_borders(&self) -> bool {
        self.borders != [0.0; 4]
    }

    fn place(&self, rect: Rect, tiled: bool, hollow: bool) -> Placement {
        let pixel_size = non_negative(self.pixel_size);
        Placement([0, 1].map(|axis| {
            let (start, end, length) = (rect.min[axis], rect.max[axis], self.size[axis]);
            let borders = [self.borders[axis], self.borders[axis + 2]];
            let drawn = fitting(borders.map(|border| border * pixel_size), end - start);
            let borders = fitting(borders, length);
            let edges = [start, start + drawn[0], (end - drawn[1]).max(start + drawn[0]), end];
            let texels = [0.0, borders[0], length - borders[1], length];
            let middle =
                Axis { edges, texels, hollow: hollow.into(), ..stretched_axis(edges[1], edges[2], 0.0) };
            let tile = (texels[2] - texels[1]) * pixel_size;
            // Tiles start at the bottom left.
            let origin = [edges[1], edges[2] - tile][axis];
            if tiled && tile > WHOLE_TOLERANCE {
                Axis { origin, tile, period: tile, ..middle }
            } else {
                middle
            }
        }))
    }
}
