//! Vector images, paths, meshes and mesh modifiers.

use glam::{Affine2, IVec2, Vec2};
use uitk_asset::{
    Color, Gradient, Image, ImageType, Overflow, PathStep, VectorImage, VectorPaint, VectorShape, VisualStyle,
};
use uitk_render::kurbo::{BezPath, Cap, Circle, Join, Shape, Stroke};
use uitk_render::{FillRule, Mesh, MeshModifier, Outline, Shadow, Vertex};

use crate::scene::*;

const SOLID: VectorPaint = VectorPaint::Solid(WHITE);

/// One polygon in a space of 10 by 10.
pub fn polygon(points: &[[f32; 2]], paint: VectorPaint) -> Image {
    let path = std::iter::once(PathStep::Move(points[0]))
        .chain(points[1..].iter().map(|&to| PathStep::Line(to)))
        .collect();
    Image::Vector(VectorImage { size: [10.0; 2], shapes: vec![VectorShape { path, even_odd: false, paint }] })
}

const DIAMOND: [[f32; 2]; 4] = [[5.0, 0.0], [10.0, 5.0], [5.0, 10.0], [0.0, 5.0]];
const SQUARE: [[f32; 2]; 4] = [[0.0, 0.0], [10.0, 0.0], [10.0, 10.0], [0.0, 10.0]];

fn in_diamond(at: Vec2, radius: f32, color: Color) -> Option<Color> {
    either_side(((at - radius).abs().element_sum() - radius) / 2f32.sqrt(), color, BLACK)
}

#[test]
fn a_vector_image_is_sharp_at_any_size_and_under_any_scale() {
    for scale in [1, 10] {
        let mut scene = Scene::new(200, 200);
        scene.add_image("diamond", polygon(&DIAMOND, SOLID));
        scene.enter_node(Affine2::from_scale(Vec2::splat(scale as f32)), 1.0);
        scene.plain(
            rect(0, 0, 200 / scale, 200 / scale),
            &VisualStyle { background_tint: RED, ..showing("diamond") },
        );
        // The edge runs through the centre of this pixel.
        scene.render().expect_all(|at| in_diamond(at, 100.0, RED)).expect(49, 50, Color::rgb(128, 0, 0));
    }
}

#[test]
fn a_vector_image_is_sliced_tiled_and_cut_like_any_other() {
    let mut scene = Scene::new(40, 40);
    scene.add_image("diamond", polygon(&DIAMOND, SOLID));
    scene.plain(rect(0, 0, 40, 40), &VisualStyle { image_type: ImageType::Tiled, ..showing("diamond") });
    scene.render().expect_all(|at| in_diamond(at % 10.0, 5.0, WHITE));

    let mut scene = Scene::new(40, 40);
    scene.add_image("square", polygon(&SQUARE, SOLID));
    let sliced = VisualStyle { slice_left: 3, slice_top: 3, slice_scale: 3.5, ..showing("square") };
    scene.plain(rect(0, 0, 40, 40), &with_radius(20.into(), sliced));
    scene.render().expect_all(|at| either_side((at - 20.0).length() - 20.0, WHITE, BLACK));
}

#[test]
fn a_vector_background_masks_on_an_element_that_clips() {
    let mut scene = Scene::new(40, 40);
    scene.add_image("diamond", polygon(&DIAMOND, SOLID));
    assert!(scene.data.background_masks(&showing("diamond"), Overflow::Hidden));
    assert!(!scene.data.background_masks(&showing("diamond"), Overflow::Visible));
    scene.enter_mask(rect(0, 0, 40, 40), &showing("diamond"));
    scene.paint().fill(rect(0, 0, 40, 40), GREEN);
    scene.render().expect_all(|at| in_diamond(at, 20.0, GREEN));
}

#[test]
fn gradients_run_through_their_stops() {
    let stops = vec![(0.2, BLACK), (0.6, WHITE), (1.0, grey(0))];
    let expected =
        |offset: f32| Some(grey(((1.0 - (offset - 0.6).abs() / 0.4).max(0.0) * 255.0).round() as u8));
    let mut scene = Scene::new(100, 100);
    let linear = Gradient { transform: [0.0, 10.0, -10.0, 0.0, 0.0, 0.0], stops: stops.clone() };
    scene.add_image("linear", polygon(&SQUARE, VectorPaint::Linear(linear)));
    scene.plain(rect(0, 0, 100, 100), &showing("linear"));
    scene.render().expect_all(|at| expected(at.y / 100.0));
    let radial = Gradient { transform: [5.0, 0.0, 0.0, 5.0, 5.0, 5.0], stops };
    scene.add_image("radial", polygon(&SQUARE, VectorPaint::Radial(radial)));
    scene.plain(rect(0, 0, 100, 100), &showing("radial"));
    scene.render().expect_all(|at| expected((at - 50.0).length() / 50.0));
}

#[test]
fn fill_rules() {
    let circles = [28.0, 14.0].map(|radius| Circle::new((30.0, 30.0), radius).to_path(0.01));
    let path: BezPath = circles.into_iter().flatten().collect();
    for (rule, hole) in [(FillRule::NonZero, -9.0), (FillRule::EvenOdd, 14.0)] {
        let mut scene = Scene::new(60, 60);
        scene.paint().fill_path(&path, Affine2::IDENTITY, rule, &SOLID);
        scene.render().expect_all(|at| {
            either_side(((at - 30.0).length() - 28.0).max(hole - (at - 30.0).length()), WHITE, BLACK)
        });
    }
}

#[test]
fn strokes_have_joins_caps_and_dashes() {
    let corner = BezPath::from_svg("M5 5 H15 V15").unwrap();
    let stroked = |stroke: Stroke| {
        let mut scene = Scene::new(40, 40);
        scene.paint().stroke_path(&corner, Affine2::from_scale(Vec2::splat(2.0)), &stroke, &SOLID);
        scene.render()
    };
    let mitred = Stroke::new(4.0).with_join(Join::Miter).with_caps(Cap::Butt);
    stroked(mitred.clone()).expect_rects(&[(rect(10, 6, 24, 8), WHITE), (rect(26, 6, 8, 24), WHITE)]);
    stroked(mitred.clone().with_caps(Cap::Square))
        .expect_rects(&[(rect(6, 6, 28, 8), WHITE), (rect(26, 6, 8, 28), WHITE)]);
    stroked(Stroke::new(4.0)).expect(33, 6, BLACK).expect(7, 10, WHITE).expect(6, 6, BLACK);
    stroked(mitred.with_dashes(0.0, [2.0, 2.0]))
        .expect(12, 10, WHITE)
        .expect(16, 10, BLACK)
        .expect(20, 10, WHITE);
}

fn quad(vertex: impl Fn(Vec2) -> Vertex) -> Mesh {
    Mesh {
        vertices: [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(vertex).into(),
        indices: vec![0, 1, 2, 0, 2, 3, 0, 1, 99],
    }
}

#[test]
fn a_mesh_blends_its_vertex_colours_and_covers_each_pixel_once() {
    let mut scene = Scene::new(32, 32);
    scene
        .paint()
        .mesh(&quad(|corner| Vertex::new(corner * 32.0, Color::rgba(255 * corner.x as u8, 0, 0, 128))), None);
    scene.render().expect_all(|at| Some(Color::rgb((at.x * 4.0) as u8, 0, 0)));
}

#[test]
fn a_mesh_shows_a_picture_and_is_clipped() {
    let mut scene = Scene::new(32, 32);
    scene.add_sharp("quarters", quarters(4, 4));
    scene.enter_clip(rect(0, 0, 32, 20));
    let mirrored = quad(|corner| Vertex::textured(corner * 32.0, WHITE, Vec2::new(1.0 - corner.x, corner.y)));
    scene.paint().mesh(&mirrored, Some(&"quarters".into()));
    let expected = [
        (rect(0, 0, 16, 16), GREEN),
        (rect(16, 0, 16, 16), RED),
        (rect(0, 16, 16, 4), YELLOW),
        (rect(16, 16, 16, 4), BLUE),
    ];
    scene.render().expect_rects(&expected);
    let one_texel = quad(|corner| Vertex::textured(corner * 32.0, WHITE, Vec2::splat(0.8)));
    scene.repaint(0).mesh(&one_texel, Some(&"quarters".into()));
    scene.render().expect_rects(&[(rect(0, 0, 32, 20), YELLOW)]);
}

#[test]
fn shadow_and_outline_put_tinted_copies_beneath() {
    let modified = |modifier: &dyn MeshModifier| {
        let mut scene = Scene::new(50, 30);
        let mut painter = scene.paint();
        painter.fill(rect(10, 10, 10, 10), RED);
        painter.glyph(1, IVec2::new(30, 20), GREEN, || square_glyph(10));
        painter.modify([modifier], 2.0);
        painter.finish();
        scene.render()
    };
    let expected = |beneath: [_; 2]| {
        [(beneath[0], BLUE), (beneath[1], BLUE), (rect(10, 10, 10, 10), RED), (rect(30, 10, 10, 10), GREEN)]
    };
    modified(&Shadow { offset: Vec2::new(1.0, 2.0), color: BLUE })
        .expect_rects(&expected([rect(12, 14, 10, 10), rect(32, 14, 10, 10)]));
    modified(&Outline { distance: Vec2::ONE, color: BLUE })
        .expect_rects(&expected([rect(8, 8, 14, 14), rect(28, 8, 14, 14)]));
}

#[test]
fn a_modifier_moves_vertices_and_the_shape_follows() {
    struct Widen;
    impl MeshModifier for Widen {
        fn modify(&self, mesh: &mut Mesh, _: f32) {
            mesh.vertices.iter_mut().for_each(|vertex| vertex.position *= 2.0);
        }
    }
    let mut scene = Scene::new(60, 60);
    let mut painter = scene.paint();
    painter.fill(rounded(rect(0, 0, 30, 30), 15.0), RED);
    painter.modify([&Widen as &dyn MeshModifier], 1.0);
    painter.finish();
    scene.render().expect_all(|at| either_side((at - 30.0).length() - 30.0, RED, BLACK));
}
