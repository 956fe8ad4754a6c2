//! No number in content makes anything panic or hang.

use fastrand::Rng;
use glam::{Affine2, UVec2, Vec2};
use uitk_asset::{
    BackgroundPosition, BackgroundRepeat, BackgroundSize, ClipPadding, ClipSoftness, Edge, Filter, Gradient,
    ImageType, Length, Repeat, Sprite, VectorPaint, VisualStyle,
};
use uitk_render::kurbo::{BezPath, Stroke};
use uitk_render::{
    BoxGeometry, ClipId, FillRule, ImageContent, Mesh, MeshModifier, NodeId, Rect, Shadow, Vertex, cpu,
};

use crate::content::polygon;
use crate::scene::*;

const AWKWARD: [f32; 11] =
    [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -1e30, 1e9, 5e6, -3.0, 0.0, 1e-4, 1e-30];

fn awkward_scene(seed: u64) -> Scene {
    let mut random = Rng::with_seed(seed);
    let mut numbers = random.fork();
    let rarity = random.u8(4..40);
    let mut number =
        |usual: f32| if numbers.u8(..rarity) == 0 { AWKWARD[numbers.usize(..AWKWARD.len())] } else { usual };
    let mut scene = Scene::new(32, 32);
    scene.add_texture("picture", quarters(7, 5), |texture| {
        texture.region = texture.region.map(&mut number);
        texture.size = texture.size.map(&mut number);
        texture.sprite = Some(Sprite {
            border: [0.0; 4].map(&mut number),
            pixels_per_unit: number(100.0),
            outline: vec![[[0.0, 0.0], [1.0, 0.0], [0.5, 1.0]].map(|at| at.map(&mut number)).into()],
        });
    });
    let gradient = Gradient {
        transform: [9.0, 0.0, 0.0, 9.0, 0.0, 0.0].map(&mut number),
        stops: vec![(number(0.0), RED), (number(1.0), BLUE)],
    };
    let paint = VectorPaint::Radial(gradient);
    scene.add_image(
        "vector",
        polygon(&[[0.0, 0.0], [9.0, 2.0], [3.0, 9.0]].map(|at| at.map(&mut number)), paint.clone()),
    );

    let image = ["picture", "vector"][random.usize(..2)];
    let repeat = [Repeat::NoRepeat, Repeat::Repeat, Repeat::Space, Repeat::Round][random.usize(..4)];
    let style = VisualStyle {
        background_color: GREEN,
        background_size: BackgroundSize::Size(number(9.0).into(), Length::Percent(number(50.0))).into(),
        background_position_x: BackgroundPosition { edge: Edge::Left, offset: number(1.0).into() }.into(),
        background_repeat: BackgroundRepeat { x: repeat, y: repeat }.into(),
        slice_left: [0, 0, 2, -4, i32::MAX][random.usize(..5)],
        slice_scale: number(1.0),
        image_type: [
            ImageType::Auto,
            ImageType::Simple,
            ImageType::Sliced,
            ImageType::Tiled,
            ImageType::Filled,
        ][random.usize(..5)],
        image_sprite_mesh: true,
        image_fill_amount: number(0.6),
        image_pixels_per_unit_multiplier: number(1.0),
        clip_padding: ClipPadding([0.0; 4].map(&mut number)),
        clip_softness: ClipSoftness([0.0; 2].map(&mut number)),
        ..with_border([RED, BLUE, RED, RED], with_radius(number(5.0).into(), showing(image)))
    };
    let geometry = BoxGeometry {
        rect: Rect::new(number(1.0), number(1.0), number(30.0), number(30.0)),
        border: [2.0; 4].map(&mut number),
        padding: [1.0; 4].map(&mut number),
        scale: number(1.0),
        reference_pixels_per_unit: number(100.0),
    };
    let mut transform = || Affine2::from_cols_array(&[1.0, 0.0, 0.0, 1.0, 0.0, 0.0].map(&mut number));
    let (placed, path_transform) = (transform(), transform());
    let node = scene.enter_node(placed, number(1.0));
    scene.data.set_filters(
        node,
        &[Filter::Blur(number(0.0)), Filter::Contrast(number(1.0)), Filter::HueRotate(number(9.0))],
        1.0,
    );
    scene.element(geometry, &style);
    scene.clip = scene.data.create_clip(geometry.overflow_clip(&style, node, ClipId::NONE));
    if random.bool() {
        scene.data.paint_mask(scene.clip).background(&geometry, &style, None);
    }

    let mut at = |x, y| Vec2::new(number(x), number(y));
    let mut path = BezPath::new();
    let [start, first, second, end] = [at(2.0, 2.0), at(30.0, 2.0), at(2.0, 30.0), at(30.0, 30.0)];
    path.move_to((start.x, start.y));
    path.curve_to((first.x, first.y), (second.x, second.y), (end.x, end.y));
    let vertices = [start, first, end].map(|position| Vertex::textured(position, RED, at(0.5, 0.5))).into();
    let (name, uv, shadow) = (
        image.into(),
        Rect { min: at(0.0, 0.0), max: at(1.0, 1.0) },
        Shadow { offset: at(1.0, 1.0), color: BLUE },
    );
    let mut painter = scene.paint();
    painter.image(&geometry, &style, &ImageContent { uv, ..ImageContent::new(&name) });
    painter.scaled_glyph(1, at(5.0, 9.0), number(1.0), WHITE, || square_glyph(4));
    painter.fill_path(&path, path_transform, FillRule::EvenOdd, &paint);
    let stroke = Stroke::new(number(2.0).into())
        .with_dashes(number(0.0).into(), [number(3.0), number(2.0)].map(f64::from));
    painter.stroke_path(&path, path_transform, &stroke, &paint);
    painter.mesh(&Mesh { vertices, indices: vec![0, 1, 2, 1] }, Some(&name));
    painter.modify(seed.is_multiple_of(8).then_some(&shadow as &dyn MeshModifier), 1.0);
    painter.finish();

    scene.leave_all();
    scene.paint().fill(rect(0, 0, 2, 2), YELLOW);
    let mut order = scene.data.order();
    order.begin_layer(node, ClipId::NONE);
    scene.blocks[..2].iter().for_each(|block| order.block(block));
    order.end_layer();
    order.block(&scene.blocks[2]);
    drop(order);
    scene.data.commit();
    scene
}

#[test]
fn awkward_numbers_spoil_nothing_else() {
    for seed in 0..400 {
        println!("seed {seed}");
        let scene = awkward_scene(seed);
        let mut all = vec![("cpu", cpu::render(&scene.data, scene.size, BLACK))];
        all.extend(gpu().map(|mut gpu| ("gpu", gpu.render(&scene.data, scene.size, BLACK).unwrap().0)));
        Pictures { all, submission: None }.expect(1, 1, YELLOW);
    }
}

#[test]
fn a_ring_of_clips_and_stale_ids_do_no_harm() {
    let mut scene = Scene::new(20, 20);
    let outer = scene.enter_clip(rect(0, 0, 10, 20));
    let inner = scene.enter_clip(rect(0, 0, 20, 10));
    scene.paint().fill(rect(0, 0, 20, 20), RED);
    scene.data.set_clip(
        outer,
        uitk_render::Clip { parent: inner, shape: rect(0, 0, 10, 20).into(), ..Default::default() },
    );
    let (node, clip) = (scene.data.create_node(NodeId::ROOT), scene.data.create_clip(Default::default()));
    for _ in 0..2 {
        scene.data.free_node(node);
        scene.data.free_clip(clip);
        scene.data.free_node(NodeId::ROOT);
    }
    scene.data.paint_mask(clip).fill(rect(0, 0, 5, 5), WHITE);
    scene.data.paint_mask(ClipId::NONE).fill(rect(0, 0, 5, 5), WHITE);
    scene.render().expect_rects(&[(rect(0, 0, 10, 10), RED)]);
}

#[test]
fn the_cpu_draws_empty_and_very_wide_pictures() {
    let mut scene = Scene::new(1, 1);
    scene.render().expect_rects(&[]).expect_draw_calls(0);
    scene.paint().fill(rect(69_000, 0, 10, 2), RED);
    scene.order_all();
    scene.data.commit();
    assert!(cpu::render(&scene.data, UVec2::new(0, 9), BLACK).is_empty());
    let wide = cpu::render(&scene.data, UVec2::new(70_000, 2), BLACK);
    Pictures { all: vec![("cpu", wide)], submission: None }.expect_rects(&[(rect(69_000, 0, 10, 2), RED)]);
}
