//! Clips and masks.

use glam::{Affine2, Vec2};
use uitk_asset::{
    ClipPadding, ClipSoftness, Color, FillOrigin, ImageType, Mask, OverflowClipBox, VisualStyle,
};
use uitk_render::{BoxGeometry, ClipId, NodeId};

use crate::scene::*;

fn overflowing(geometry: BoxGeometry, style: &VisualStyle) -> Pictures {
    let mut scene = Scene::new(60, 60);
    scene.clip = scene.data.create_clip(geometry.overflow_clip(style, NodeId::ROOT, ClipId::NONE));
    scene.paint().fill(rect(-10, -10, 80, 80), WHITE);
    scene.render()
}

#[test]
fn overflow_clips_to_the_padding_box_or_the_content_box() {
    let geometry = BoxGeometry {
        border: [1.0, 2.0, 3.0, 4.0],
        padding: [5.0; 4],
        ..BoxGeometry::new(rect(10, 10, 40, 40))
    };
    let mut style = VisualStyle::default();
    overflowing(geometry, &style).expect_rects(&[(rect(14, 11, 34, 36), WHITE)]);
    style.overflow_clip_box = OverflowClipBox::ContentBox;
    overflowing(geometry, &style).expect_rects(&[(rect(19, 16, 24, 26), WHITE)]);
}

#[test]
fn a_rounded_clip_follows_the_inner_edge_of_the_border() {
    overflowing(bordered(rect(0, 0, 60, 60), 10.0), &with_radius(30.into(), VisualStyle::default()))
        .expect_all(|at| either_side((at - 30.0).length() - 20.0, WHITE, BLACK));
}

#[test]
fn clips_have_padding_and_softness() {
    let geometry = BoxGeometry::new(rect(10, 10, 40, 40));
    let mut style =
        VisualStyle { clip_padding: ClipPadding([2.0, -4.0, 0.0, 10.0]), ..VisualStyle::default() };
    overflowing(geometry, &style).expect_rects(&[(rect(20, 12, 34, 38), WHITE)]);
    style.clip_softness = ClipSoftness([10.0, 0.0]);
    overflowing(geometry, &style)
        .expect(19, 30, BLACK)
        .expect(22, 30, grey(64))
        .expect(35, 12, WHITE)
        .expect(46, 30, grey(191));
}

#[test]
fn a_half_clipped_rounded_box_is_cropped_and_not_reshaped() {
    let mut scene = Scene::new(60, 60);
    scene.enter_clip(rect(0, 0, 30, 60));
    scene.paint().fill(rounded(rect(5, 5, 50, 50), 25.0), WHITE);
    scene.render().expect_all(|at| {
        if at.x > 30.0 { Some(BLACK) } else { either_side((at - 30.0).length() - 25.0, WHITE, BLACK) }
    });
}

#[test]
fn a_rotated_clip_turns_with_its_node_and_intersects_its_parent() {
    let mut scene = Scene::new(60, 60);
    scene.enter_clip(rect(0, 0, 60, 40));
    scene.enter_node(turned(45.0, 30.0, 30.0), 1.0);
    scene.enter_clip(rect(10, 10, 40, 40));
    scene.node = NodeId::ROOT;
    scene.paint().fill(rect(0, 0, 60, 60), WHITE);
    let from_diamond = |at: Vec2| (at - 30.0).abs().element_sum() / 2f32.sqrt() - 20.0;
    scene
        .render()
        .expect_all(|at| if at.y > 40.0 { Some(BLACK) } else { either_side(from_diamond(at), WHITE, BLACK) });
}

#[test]
fn a_block_can_change_clip() {
    let mut scene = Scene::new(40, 20);
    let own = scene.enter_clip(rect(5, 5, 10, 10));
    scene.leave_all();
    let mut painter = scene.paint();
    painter.fill(rect(0, 0, 20, 20), RED);
    painter.set_clip(own);
    painter.fill(rect(0, 0, 40, 20), GREEN);
    painter.finish();
    scene.render().expect_rects(&[(rect(0, 0, 20, 20), RED), (rect(5, 5, 10, 10), GREEN)]);
}

#[test]
fn sixteen_nested_masks_multiply_in_one_draw_call() {
    let mut scene = Scene::new(100, 20);
    scene.add_sharp("veil", pixels(4, 4, |_, _| Color::rgba(9, 9, 9, 240)));
    for depth in 0..16 {
        scene.enter_mask(rect(depth * 2, 0, 100 - depth * 4, 20), &showing("veil"));
    }
    scene.paint().fill(rect(0, 0, 100, 20), WHITE);
    let through_all = grey((255.0 * (240.0f32 / 255.0).powi(16)).round() as u8);
    scene.render().expect_rects(&[(rect(30, 0, 40, 20), through_all)]).expect_draw_calls(1);
}

#[test]
fn clips_and_nodes_nest_without_limit() {
    let mut scene = Scene::new(300, 4);
    for _ in 0..250 {
        scene.enter_node(Affine2::from_translation(Vec2::X), 1.0);
        scene.enter_clip(rect(0, 0, 280, 4));
    }
    scene.paint().fill(rect(-300, 0, 600, 4), WHITE);
    scene.render().expect_rects(&[(rect(250, 0, 31, 4), WHITE)]);
}

#[test]
fn a_mask_has_no_fringe_of_its_own_colour() {
    let mut scene = Scene::new(60, 60);
    let style = with_radius(
        25.into(),
        VisualStyle { background_color: RED, mask: Mask::GraphicHidden, ..VisualStyle::default() },
    );
    scene.plain(rect(5, 5, 50, 50), &style);
    scene.enter_mask(rect(5, 5, 50, 50), &style);
    scene.paint().fill(rect(0, 0, 60, 60), GREEN);
    let pictures = scene.render();
    pictures.expect_all(|at| either_side((at - 30.0).length() - 25.0, GREEN, BLACK));
    for (_, picture) in &pictures.all {
        assert!(picture.pixels().all(|pixel| pixel[0] == 0));
        assert!(picture.pixels().any(|pixel| (64..192).contains(&pixel[1])), "the edge is smooth");
    }
}

#[test]
fn a_mask_can_be_filled_emptied_and_removed() {
    let mut scene = Scene::new(40, 40);
    let style = VisualStyle {
        background_color: WHITE,
        image_type: ImageType::Filled,
        image_fill_origin: FillOrigin::Top,
        image_fill_amount: 0.25,
        ..VisualStyle::default()
    };
    let clip = scene.enter_mask(rect(0, 0, 40, 40), &style);
    scene.paint().fill(rect(0, 0, 40, 40), GREEN);
    scene.render().expect_rects(&[(rect(20, 0, 20, 20), GREEN)]);
    scene.data.paint_mask(clip).finish();
    scene.render().expect_rects(&[]);
    scene.data.clear_mask(clip);
    scene.render().expect_rects(&[(rect(0, 0, 40, 40), GREEN)]);
}

#[test]
fn a_mask_image_is_stretched_over_the_box_and_a_missing_one_hides_nothing() {
    let mut scene = Scene::new(40, 10);
    scene.add_sharp("fade", pixels(600, 1, |x, _| Color::rgba(0, 0, 0, if x < 300 { 255 } else { 64 })));
    let geometry = BoxGeometry::new(rect(0, 0, 40, 10));
    scene.clip = scene.data.create_clip(geometry.mask_clip(NodeId::ROOT, ClipId::NONE));
    scene.paint().fill(geometry.rect, WHITE);
    for (name, right) in [("fade", grey(64)), ("absent", WHITE)] {
        let style = VisualStyle { mask_image: name.into(), ..VisualStyle::default() };
        scene.data.paint_mask(scene.clip).mask_image(&geometry, &style);
        scene.render().expect(5, 5, WHITE).expect(35, 5, right);
    }
}

#[test]
fn seven_nested_large_masks_are_right_and_more_are_reported() {
    let mut scene = Scene::new(90, 10);
    scene.add_sharp("content", pixels(300, 2, |_, _| GREEN));
    // Each mask hides one more column.
    let add_mask = |scene: &mut Scene, column: u32| {
        let name = format!("{column}");
        scene.add_sharp(
            &name,
            pixels(360, 2, |x, _| if x / 40 == column { Color::TRANSPARENT } else { WHITE }),
        );
        scene.enter_mask(rect(0, 0, 90, 10), &showing(&name));
    };
    (0..7).for_each(|column| add_mask(&mut scene, column));
    // A picture that is used again takes no further slot.
    scene.enter_mask(rect(0, 0, 90, 10), &showing("0"));
    scene.plain(rect(0, 0, 90, 10), &showing("content"));
    scene.render().expect_rects(&[(rect(70, 0, 20, 10), GREEN)]).expect_draw_calls(1);
    assert_eq!(scene.data.take_problems().count(), 0);

    add_mask(&mut scene, 7);
    scene.data.commit();
    assert!(scene.data.take_problems().eq([uitk_render::Problem::TooManyLargeMasks]));
}
