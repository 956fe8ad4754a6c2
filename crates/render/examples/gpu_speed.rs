//! Times the wgpu submitter on frames of 1920 by 1080 pixels, the reading back included.

use std::time::Instant;

use glam::Vec2;
use uitk_asset::{Color, TextureFilter, VisualStyle};
use uitk_render::gpu::{Offscreen, OffscreenError};
use uitk_render::kurbo::{Circle, Shape};
use uitk_render::{
    Block, BoxGeometry, Clip, ClipId, FillRule, GlyphImage, NodeId, Painter, Rect, RenderData, RgbaImage,
    RoundedRect,
};

const SCREEN: Rect = Rect { min: Vec2::ZERO, max: Vec2::new(1920.0, 1080.0) };
const GLASS: Color = Color::rgba(60, 120, 200, 128);

type Paint = fn(&mut Painter);

fn main() -> Result<(), OffscreenError> {
    let mut gpu = Offscreen::new()?;
    let scenes: [(&str, Paint); 5] = [
        ("nothing", |_| ()),
        ("a plain fill", |painter| painter.fill(SCREEN, GLASS)),
        ("10,000 rounded boxes", |painter| cells().for_each(|cell| painter.fill(rounded(cell), GLASS))),
        ("10,000 boxes with borders and glyphs", |painter| cells().for_each(|cell| slot(painter, cell))),
        ("a picture", |painter| picture(painter, "large", SCREEN)),
    ];
    for (name, paint) in scenes {
        let (mut data, mut block) = (RenderData::default(), Block::default());
        data.set_picture(&"large".into(), RgbaImage::new(1024, 1024), TextureFilter::Smooth);
        paint(&mut data.paint(&mut block, NodeId::ROOT, ClipId::NONE));
        data.order().block(&block);
        let alone = best_milliseconds(&mut gpu, &mut data)?;
        add_one_of_each(&mut data);
        let mixed = best_milliseconds(&mut gpu, &mut data)?;
        println!("{name}: {alone:.0} ms, or {mixed:.0} ms in a panel with masks, paths and pictures");
    }
    Ok(())
}

fn best_milliseconds(gpu: &mut Offscreen, data: &mut RenderData) -> Result<f64, OffscreenError> {
    data.commit();
    let mut best = f64::INFINITY;
    for _ in 0..4 {
        let start = Instant::now();
        gpu.render(data, SCREEN.max.as_uvec2(), Color::BLACK)?;
        best = best.min(start.elapsed().as_secs_f64() * 1000.0);
    }
    Ok(best)
}

fn cells() -> impl Iterator<Item = Rect> {
    (0..10_000).map(|index| Rect::new((index % 125 * 15) as f32, (index / 125 * 13) as f32, 14.0, 12.0))
}

fn rounded(rect: Rect) -> RoundedRect {
    RoundedRect::new(rect, [Vec2::splat(4.0); 4])
}

fn slot(painter: &mut Painter, cell: Rect) {
    let style = VisualStyle { border_top_color: Color::WHITE, ..VisualStyle::default() };
    painter.fill(rounded(cell), GLASS);
    painter.border(&BoxGeometry { border: [1.0; 4], ..BoxGeometry::new(cell) }, &style);
    painter.scaled_glyph(0, cell.min + 2.0, 1.0, Color::WHITE, || {
        Some(GlyphImage { left: 0, top: 0, width: 8, height: 8, colored: false, pixels: [128; 64] })
    });
}

fn picture(painter: &mut Painter, name: &str, rect: Rect) {
    let style = VisualStyle { background_image: name.into(), ..VisualStyle::default() };
    painter.background(&BoxGeometry::new(rect), &style, None);
}

/// Stores primitives that are not drawn, but that the shader has to be ready for.
fn add_one_of_each(data: &mut RenderData) {
    let small = Rect::new(0.0, 0.0, 16.0, 16.0);
    let clip = data.create_clip(Clip { shape: rounded(small), ..Clip::default() });
    picture(&mut data.paint_mask(clip), "large", small);
    let mut painter = data.paint(&mut Block::default(), NodeId::ROOT, clip);
    slot(&mut painter, small);
    picture(&mut painter, "large", small);
    let circle = Circle::new((8.0, 8.0), 8.0).to_path(0.1);
    painter.fill_path(&circle, glam::Affine2::IDENTITY, FillRule::NonZero, &GLASS.into());
}
