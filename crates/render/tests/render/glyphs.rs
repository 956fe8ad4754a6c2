//! Glyphs and their atlas.

use glam::{Affine2, IVec2, Vec2};
use uitk_asset::Color;
use uitk_render::{GlyphImage, Painter, Problem};

use crate::scene::*;

#[test]
fn coverage_takes_the_text_colour_and_colour_glyphs_only_its_alpha() {
    let mut scene = Scene::new(20, 10);
    let mut painter = scene.paint();
    let ramp = GlyphImage { left: 1, top: 3, width: 2, height: 1, colored: false, pixels: [255, 128] };
    painter.glyph(1, IVec2::new(2, 8), RED, || Some(ramp));
    let emoji = GlyphImage { left: -1, top: 0, width: 1, height: 1, colored: true, pixels: [0, 128, 0, 128] };
    painter.glyph(2, IVec2::new(10, 8), Color::rgba(255, 0, 0, 128), || Some(emoji));
    painter.finish();
    let expected = [
        (rect(3, 5, 1, 1), RED),
        (rect(4, 5, 1, 1), Color::rgb(128, 0, 0)),
        (rect(9, 8, 1, 1), Color::rgb(0, 64, 0)),
    ];
    scene.render().expect_rects(&expected);
}

#[test]
fn each_glyph_is_rasterised_once_even_if_blank() {
    let mut scene = Scene::new(20, 10);
    for _ in 0..3 {
        let mut painter = scene.paint();
        painter.glyph(1, IVec2::new(0, 8), WHITE, || square_glyph(4));
        painter.glyph(2, IVec2::new(8, 8), WHITE, || square_glyph(0));
    }
    assert_eq!(scene.data.stats().glyphs_rasterized, 2);
    scene.render().expect_rects(&[(rect(0, 4, 4, 4), WHITE)]);
}

#[test]
fn a_glyph_rasterised_for_its_nodes_scale_is_crisp() {
    let mut scene = Scene::new(30, 30);
    scene.enter_node(Affine2::from_scale(Vec2::splat(3.0)), 1.0);
    scene.paint().scaled_glyph(1, Vec2::new(2.0, 8.0), 1.0 / 3.0, WHITE, || square_glyph(12));
    scene.render().expect_rects(&[(rect(6, 12, 12, 12), WHITE)]);
}

#[test]
fn the_atlas_stays_bounded_and_keeps_the_glyphs_in_use() {
    let mut scene = Scene::new(140, 70);
    scene.paint().glyph(0, IVec2::new(0, 20), RED, || square_glyph(20));
    scene.paint().finish();
    // Together these would fill about seven pages.
    for key in 1..2000 {
        let size = 40 + key % 30;
        scene.repaint(1).glyph(key as u128, IVec2::new(60, 70), GREEN, || square_glyph(size as u32));
        if key % 400 == 0 {
            scene
                .render()
                .expect_rects(&[(rect(0, 0, 20, 20), RED), (rect(60, 70 - size, size, size), GREEN)]);
        }
    }
    assert_eq!(scene.data.stats().atlas_pages, 1);
}

#[test]
fn pages_are_added_for_glyphs_that_are_all_in_use() {
    let mut scene = Scene::new(60, 10);
    for key in 0..6 {
        scene
            .paint()
            .glyph(key as u128, IVec2::new(key * 10, 600), grey(40 * key as u8), || square_glyph(600));
        scene
            .render()
            .expect(key as u32 * 10 + 5, 5, grey(40 * key as u8))
            .expect(5, 5, BLACK)
            .expect_draw_calls(1);
    }
    assert_eq!(scene.data.stats().atlas_pages, 6);
}

#[test]
fn an_oversized_or_malformed_glyph_is_reported() {
    let mut scene = Scene::new(10, 10);
    scene.paint().glyph(1, IVec2::new(0, 10), WHITE, || square_glyph(1500));
    scene
        .paint()
        .glyph(2, IVec2::new(0, 10), WHITE, || Some(GlyphImage { colored: true, ..square_glyph(4)? }));
    scene.render().expect_rects(&[]);
    let dropped = |size| Problem::GlyphDropped { width: size, height: size };
    assert_eq!(scene.data.take_problems().collect::<Vec<_>>(), [dropped(1500), dropped(4)]);
}

#[test]
fn a_glyph_that_finds_the_atlas_full_is_reported_and_comes_back_once_there_is_room() {
    let mut scene = Scene::new(10, 10);
    let paint = |mut painter: Painter, key, color| {
        painter.glyph(key, IVec2::new(0, 600), color, || square_glyph(600))
    };
    // Each takes a page.
    (0..256).for_each(|key| paint(scene.paint(), key, RED));
    paint(scene.paint(), 256, GREEN);
    scene.blocks.rotate_left(255);
    let mut order = scene.data.order();
    scene.blocks[..2].iter().for_each(|block| order.block(block));
    drop(order);
    scene.render_as_ordered().expect(5, 5, RED);
    assert!(scene.data.take_problems().eq([Problem::GlyphDropped { width: 600, height: 600 }]));

    scene.repaint(2).finish();
    paint(scene.repaint(1), 256, GREEN);
    scene.render_as_ordered().expect(5, 5, GREEN);
    assert_eq!(scene.data.stats().atlas_pages, 256);
}
