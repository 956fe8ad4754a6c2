//! One scene with everything in it.

use glam::{Affine2, IVec2, Vec2};
use uitk_asset::{Color, FillOrigin, Gradient, ImageType, Length, VectorPaint, VisualStyle};
use uitk_render::kurbo::{BezPath, Stroke};
use uitk_render::{BoxGeometry, GlyphImage, MeshModifier, Outline};

use crate::content::polygon;
use crate::scene::*;

/// A soft ring, which stands in for a letter.
fn ring() -> Option<GlyphImage> {
    let coverage =
        |index: i32| 1.5 - ((IVec2::new(index % 12, index / 12).as_vec2() - 5.5).length() - 4.0).abs();
    let pixels = (0..144).map(|index| (coverage(index) * 255.0) as u8).collect();
    Some(GlyphImage { left: 0, top: 12, width: 12, height: 12, colored: false, pixels })
}

pub fn showcase() -> Scene {
    let mut scene = Scene::new(720, 480);
    scene.add_texture("sky", pixels(512, 300, |x, y| Color::rgb((x / 8) as u8, (y / 4) as u8, 90)), |_| ());
    scene.add_texture("face", pixels(64, 64, |x, y| Color::rgb(4 * x as u8, 4 * y as u8, 200)), |_| ());
    scene.add_texture("tile", quarters(12, 12), |_| ());
    let gradient =
        Gradient { transform: [10.0, 0.0, 0.0, 10.0, 0.0, 0.0], stops: vec![(0.0, YELLOW), (1.0, RED)] };
    scene.add_image(
        "star",
        polygon(
            &[[5.0, 0.0], [8.0, 10.0], [0.0, 3.7], [10.0, 3.7], [2.0, 10.0]],
            VectorPaint::Linear(gradient),
        ),
    );
    scene.plain(rect(0, 0, 720, 480), &showing("sky"));

    for index in 0..300 {
        let area = rect(10 + index % 25 * 28, 8 + index / 25 * 26, 24, 24);
        let sweep = VisualStyle {
            background_color: WHITE,
            image_type: ImageType::Filled,
            image_fill_origin: FillOrigin::Top,
            image_fill_amount: (index + 20) as f32 / 260.0,
            ..VisualStyle::default()
        };
        scene.enter_mask(area, &with_radius(Length::Percent(50.0), sweep));
        scene.plain(area, &showing("face"));
        scene.leave_all();
    }

    let wave = BezPath::from_svg("M0 0 C20 -40 40 40 60 0 S90 -10 100 10").unwrap();
    for (index, degrees, scale) in [(0, 0.0, 1.0), (1, 12.0, 0.9), (2, -30.0, 0.7), (3, 0.0, 1.13)] {
        let center = Vec2::new(90.0 + 175.0 * index as f32, 400.0);
        scene.enter_node(
            Affine2::from_scale_angle_translation(Vec2::splat(scale), f32::to_radians(degrees), center),
            1.0,
        );
        let card = BoxGeometry { border: [3.0, 6.0, 9.0, 6.0], ..BoxGeometry::new(rect(-75, -60, 150, 120)) };
        let style = VisualStyle { background_color: grey(40), ..VisualStyle::default() };
        let style = with_border([WHITE, YELLOW, GREEN, RED], with_radius(24.into(), style));
        scene.element(card, &style);
        scene.clip = scene.data.create_clip(card.overflow_clip(&style, scene.node, scene.clip));
        scene.plain(rect(-80, -65, 70, 50), &VisualStyle { image_type: ImageType::Tiled, ..showing("tile") });
        scene.plain(rect(10, -55, 70, 70), &showing("star"));
        let mut painter = scene.paint();
        (0..12).for_each(|letter| painter.glyph(1, IVec2::new(letter * 13 - 80, 45), WHITE, ring));
        let outline = Outline { distance: Vec2::ONE, color: BLUE };
        painter.modify((index % 2 == 0).then_some(&outline as &dyn MeshModifier), 1.0);
        painter.stroke_path(
            &wave,
            Affine2::from_translation(Vec2::new(-60.0, 10.0)),
            &Stroke::new(3.0),
            &VectorPaint::Solid(GREEN),
        );
        painter.finish();
        scene.leave_all();
    }
    scene
}

#[test]
fn masks_clips_tiles_fills_vectors_and_text_are_one_draw_call() {
    showcase().render().expect_draw_calls(1).expect(90, 341, WHITE);
}
