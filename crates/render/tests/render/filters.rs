//! Filter layers.

use glam::{Affine2, Vec2};
use uitk_asset::{Color, Filter};
use uitk_render::{ClipId, NodeId, filter_reach};

use crate::scene::*;

/// Puts all the blocks so far in one layer.
fn filtered(scene: &mut Scene, filters: &[Filter], clip: ClipId) -> Pictures {
    let node = scene.data.create_node(NodeId::ROOT);
    scene.data.set_filters(node, filters, 1.0);
    let mut order = scene.data.order();
    order.begin_layer(node, clip);
    scene.blocks.iter().for_each(|block| order.block(block));
    drop(order);
    scene.render_as_ordered()
}

#[test]
fn each_colour_filter_matches_its_formula() {
    for (filters, [r, g, b]) in [
        (&[Filter::Opacity(0.5)][..], [100, 50, 25]),
        (&[Filter::Tint(Color::rgb(255, 128, 0))], [200, 50, 0]),
        (&[Filter::Grayscale(1.0)], [118, 118, 118]),
        (&[Filter::Grayscale(0.5)], [159, 109, 84]),
        (&[Filter::Sepia(7.0)], [165, 147, 114]),
        (&[Filter::Invert(1.0)], [55, 155, 205]),
        (&[Filter::Invert(0.25)], [164, 114, 89]),
        (&[Filter::Contrast(2.0)], [255, 73, 0]),
        (&[Filter::HueRotate(90.0)], [50, 146, 35]),
        (&[Filter::Contrast(2.0), Filter::Custom, Filter::Invert(1.0)], [0, 182, 255]),
    ] {
        let mut scene = Scene::new(12, 12);
        scene.paint().fill(rect(2, 2, 8, 8), Color::rgb(200, 100, 50));
        filtered(&mut scene, filters, ClipId::NONE).expect_rects(&[(rect(2, 2, 8, 8), Color::rgb(r, g, b))]);
    }
}

#[test]
fn the_opacity_filter_fades_the_group_as_one() {
    let mut scene = Scene::new(30, 10);
    scene.paint().fill(rect(0, 0, 20, 10), WHITE);
    scene.paint().fill(rect(10, 0, 20, 10), WHITE);
    filtered(&mut scene, &[Filter::Opacity(0.5)], ClipId::NONE)
        .expect_rects(&[(rect(0, 0, 30, 10), grey(128))]);
}

#[test]
fn a_blur_is_gaussian_reaches_in_from_outside_and_is_cut_by_the_clip() {
    assert_eq!(filter_reach(&[Filter::Blur(2.0)], 2.0), 13.0);
    for sigma in [1.5, 4.0, 10.0, 30.0] {
        let mut scene = Scene::new(120, 20);
        scene.paint().fill(rect(-200, -200, 260, 400), WHITE);
        let clip = scene.enter_clip(rect(0, 0, 120, 10));
        let weight = |distance: i32| (-0.5 * (distance as f32 / sigma).powi(2)).exp();
        let blurred = |x: i32| {
            (-200..60).map(|from| weight(from - x)).sum::<f32>() / (-200..200).map(weight).sum::<f32>()
        };
        filtered(&mut scene, &[Filter::Blur(sigma)], clip).expect_all(|at| {
            Some(if at.y > 10.0 { BLACK } else { grey((blurred(at.x as i32) * 255.0).round() as u8) })
        });
    }
}

#[test]
fn inverting_and_then_blurring_draws_no_halo() {
    let mut scene = Scene::new(40, 40);
    scene.paint().fill(rounded(rect(10, 10, 20, 20), 10.0), WHITE);
    filtered(&mut scene, &[Filter::Invert(1.0), Filter::Blur(2.0)], ClipId::NONE).expect_rects(&[]);
}

#[test]
fn layers_nest_and_are_kept_until_their_content_changes() {
    let mut scene = Scene::new(50, 10);
    let [outer, inner, apart] = [(); 3].map(|()| scene.data.create_node(NodeId::ROOT));
    for (index, node) in (0..).zip([NodeId::ROOT, outer, inner, outer, apart]) {
        scene.node = node;
        scene.paint().fill(rect(index * 10, 0, 10, 10), RED);
    }
    scene.data.set_filters(outer, &[Filter::Invert(1.0)], 1.0);
    scene.data.set_filters(inner, &[Filter::Tint(BLACK)], 1.0);
    let mut order = scene.data.order();
    for (index, block) in scene.blocks.iter().enumerate() {
        match index {
            1 | 2 => order.begin_layer([outer, inner][index - 1], ClipId::NONE),
            3 | 4 => order.end_layer(),
            _ => {}
        }
        order.block(block);
    }
    drop(order);
    let check = |scene: &mut Scene, colors: [Color; 5], layers_drawn| {
        let pictures = scene.render_as_ordered();
        pictures.expect_all(|at| Some(colors[at.x as usize / 10])).expect_draw_calls(3);
        assert_eq!(
            pictures.submission.map_or(layers_drawn, |submission| submission.layers_drawn),
            layers_drawn
        );
    };
    let cyan = Color::rgb(0, 255, 255);
    check(&mut scene, [RED, cyan, WHITE, cyan, RED], 2);
    check(&mut scene, [RED, cyan, WHITE, cyan, RED], 0);
    scene.data.set_node(apart, NodeId::ROOT, Affine2::from_translation(Vec2::Y * 50.0), 1.0);
    check(&mut scene, [RED, cyan, WHITE, cyan, BLACK], 0);
    scene.data.set_filters(outer, &[], 1.0);
    check(&mut scene, [RED, RED, BLACK, RED, BLACK], 1);
    scene.data.set_filters(inner, &[Filter::Invert(1.0)], 1.0);
    check(&mut scene, [RED, RED, cyan, RED, BLACK], 2);
    scene.node = inner;
    scene.repaint(2).fill(rect(20, 0, 10, 10), BLUE);
    check(&mut scene, [RED, RED, YELLOW, RED, BLACK], 2);
}
