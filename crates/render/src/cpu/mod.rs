//! Drawing without a GPU.

mod backdrop;
mod canvas;
mod gradient;
mod patch;
mod sample;
mod shade;
mod shadow;

use glam::{UVec2, Vec2};
use image::RgbaImage;
use uitk_asset::Color;
use vello_cpu::peniko::ImageAlphaType;

use self::backdrop::Backdrops;
use self::canvas::Canvas;
use self::patch::Patch;
use crate::layers::Step;
use crate::{Rect, RenderData};

/// Larger pictures are drawn in pieces of this size, as the rasteriser counts pixels in 16 bits.
const PIECE_SIZE: u32 = 8192;

/// Draws render data over a background colour, to straight-alpha sRGB. Blending is on encoded values.
///
/// The same data always gives the same pixels. A texture of the host's own is left out.
pub fn render(data: &RenderData, size: impl Into<UVec2>, background: Color) -> RgbaImage {
    let size = size.into();
    data.assert_committed();
    let backdrops = &Backdrops::new(data, size.as_vec2());
    if size.min_element() > 0 && size.max_element() <= PIECE_SIZE {
        return render_piece(data, backdrops, Rect::at(Vec2::ZERO, size.as_vec2()), background);
    }
    let mut whole = RgbaImage::new(size.x, size.y);
    let starts = |length| (0..length).step_by(PIECE_SIZE as usize);
    for corner in starts(size.y).flat_map(|y| starts(size.x).map(move |x| UVec2::new(x, y))) {
        let area = Rect::at(corner.as_vec2(), (size - corner).min(UVec2::splat(PIECE_SIZE)).as_vec2());
        image::imageops::replace(
            &mut whole,
            &render_piece(data, backdrops, area, background),
            corner.x.into(),
            corner.y.into(),
        );
    }
    whole
}

fn render_piece(data: &RenderData, backdrops: &Backdrops, area: Rect, background: Color) -> RgbaImage {
    let mut areas = Vec::new();
    data.layer_areas(area, &mut areas);
    let mut layers: Vec<Option<Patch>> = areas.iter().map(|_| None).collect();
    let draw = |canvas: &mut Canvas, layer, layers: &mut [Option<Patch>]| {
        for step in data.steps(layer) {
            match step {
                Step::Entries(entries) => data.drawn(entries).for_each(|(_, record)| canvas.draw(record)),
                Step::Layer(nested) => {
                    if let Some(patch) = layers[nested].take() {
                        canvas.draw_layer(patch, data.order.layers[nested].clip.0);
                    }
                }
            }
        }
    };
    for (layer, &area) in areas.iter().enumerate().rev().filter(|(_, area)| !area.is_empty()) {
        let mut canvas = Canvas::new(data, backdrops, area, [0; 4]);
        draw(&mut canvas, Some(layer), &mut layers);
        layers[layer] = Some(data.filters(layer).fold(canvas.finish(), Patch::filtered));
    }
    let mut canvas = Canvas::new(data, backdrops, area, background.to_array());
    draw(&mut canvas, None, &mut layers);
    canvas.finish().into_image(ImageAlphaType::Alpha)
}
