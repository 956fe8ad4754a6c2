//! Memory stays steady in a long run, and no small input takes much of it.

use glam::{Affine2, IVec2};
use uitk_asset::{Filter, Filters, ImageType, TextureFilter, VisualStyle};
use uitk_render::gpu::Offscreen;
use uitk_render::kurbo::BezPath;
use uitk_render::{BoxGeometry, ClipId, FillRule, NodeId, Problem, cpu};

use crate::content::polygon;
use crate::scene::*;

/// The bytes of a device's buffers and textures, where it can tell.
fn device_bytes(gpu: &Offscreen) -> u64 {
    gpu.device().generate_allocator_report().map_or(0, |report| report.total_allocated_bytes)
}

/// Replaces all that a scene shows by glyphs, pictures, a mask and a layer that it has not had before.
fn turn_over(scene: &mut Scene, round: u32) {
    let mut name = |prefix: &str, width: u32| {
        let [old, new] = [round.wrapping_sub(1), round].map(|round| format!("{prefix}{round:04}"));
        scene.data.remove_picture(&old.into());
        let picture = pixels(width + round % 7, 40, |_, _| RED);
        scene.data.set_picture(&new.as_str().into(), picture, TextureFilter::Smooth);
        new
    };
    let (small, large) = (name("small", 100), name("large", 300));
    scene.blocks.drain(..).for_each(|block| scene.data.release(block));
    scene.data.free_clip(scene.clip);
    scene.data.free_node(scene.node);
    scene.leave_all();

    let node = scene.enter_node(Affine2::IDENTITY, 1.0);
    scene.data.set_filters(node, &[Filter::Opacity(1.0)], 1.0);
    scene.enter_mask(rect(0, 0, 16, 16), &showing(&small));
    scene.plain(rect(0, 0, 16, 16), &showing(&large));
    for letter in 0..5 + round % 5 {
        let key = (round * 10 + letter).into();
        scene.paint().glyph(key, IVec2::new(8, 90), GREEN, || square_glyph(100));
    }
    let mut order = scene.data.order();
    order.begin_layer(node, ClipId::NONE);
    scene.blocks.iter().for_each(|block| order.block(block));
    drop(order);
    scene.data.commit();
}

#[test]
fn content_that_comes_and_goes_holds_steady_memory() {
    let mut scene = Scene::new(16, 16);
    (0..70).for_each(|round| turn_over(&mut scene, round));
    let before = scene.data.stats();
    let used = allocation_counter::measure(|| (70..350).for_each(|round| turn_over(&mut scene, round)));
    assert!(used.bytes_current < 16 << 10, "{used:?}");
    let after = scene.data.stats();
    assert_eq!(
        (after.atlas_pages, after.pictures_held, after.primitive_bytes),
        (before.atlas_pages, 2, before.primitive_bytes)
    );

    let Some(mut gpu) = gpu() else { return };
    let [early, late] = [350..385, 385..455].map(|rounds| {
        for round in rounds {
            turn_over(&mut scene, round);
            let picture = gpu.render(&scene.data, scene.size, BLACK).unwrap().0;
            assert_eq!([picture[(4, 8)].0, picture[(12, 8)].0], [RED, GREEN].map(|color| color.to_array()));
        }
        device_bytes(&gpu)
    });
    assert!(late <= early, "{early} {late}");
}

#[test]
fn uploads_that_keep_growing_reuse_their_staging_buffers() {
    let Some(mut gpu) = gpu() else { return };
    let mut scene = Scene::new(8, 8);
    scene.paint().finish();
    let [early, late] = [0..5, 5..25].map(|rounds| {
        for round in rounds {
            // 32 bytes each, and all of them differ from the last round's.
            let mut painter = scene.repaint(0);
            (0..9000 + round * 10).for_each(|_| painter.fill(rect(10 + round, 0, 1, 1), RED));
            painter.fill(rect(0, 0, 8, 8), grey(round as u8));
            painter.finish();
            scene.order_all();
            scene.data.commit();
            assert_eq!(gpu.render(&scene.data, scene.size, BLACK).unwrap().0[(4, 4)][0], round as u8);
        }
        device_bytes(&gpu)
    });
    assert!(late <= early, "{early} {late}");
}

#[test]
fn the_cpu_keeps_no_mask_that_it_has_left() {
    let mut scene = Scene::new(512, 512);
    for index in 0..100 {
        scene
            .enter_mask(rect(0, 0, 512, 512), &VisualStyle { background_color: WHITE, ..Default::default() });
        scene.paint().fill(rect(index, 0, 1, 1), RED);
        scene.leave_all();
    }
    scene.order_all();
    scene.data.commit();
    let used = allocation_counter::measure(|| {
        assert_eq!(cpu::render(&scene.data, scene.size, BLACK)[(99, 0)].0, RED.to_array());
    });
    assert!(used.bytes_max < 10 << 20, "{used:?}");
}

#[test]
fn a_block_that_outgrows_the_heap_is_reported_and_left_out() {
    let zigzag: Vec<_> = (0..200_000).map(|index| [(index % 2 * 10) as f32, index as f32 / 2e4]).collect();
    let mut scene = Scene::new(16, 16);
    scene.add_image("intricate", polygon(&zigzag, WHITE.into()));
    // Its 4,096 tiles would take 16 GB.
    let tiled = VisualStyle { image_type: ImageType::Tiled, ..showing("intricate") };
    scene.plain(rect(0, 0, 640, 640), &tiled);
    scene.paint().fill(rect(0, 0, 4, 4), RED);
    scene.render().expect_rects(&[(rect(0, 0, 4, 4), RED)]);
    assert!(scene.data.take_problems().eq([Problem::OutOfRoom]));
}

#[test]
fn a_path_of_tall_segments_is_stored_in_few_bands() {
    let mut path = BezPath::new();
    path.move_to((0.0, 0.0));
    (1..200_000).for_each(|index| path.line_to((f64::from(index) / 100.0, f64::from(index % 2) * 2000.0)));
    let mut scene = Scene::new(1, 1);
    scene.paint().fill_path(&path, Affine2::IDENTITY, FillRule::NonZero, &WHITE.into());
    assert!((3 << 20..24 << 20).contains(&scene.data.stats().primitive_bytes));
}

#[test]
fn layers_past_the_budget_are_left_out() {
    // Each spans 1,000 by 1,000 pixels, so 113 fit with their margins.
    let mut scene = Scene::new(1200, 1000);
    for index in 0..200 {
        let mut painter = scene.paint();
        painter.fill(rect(index, 0, 1, 1), RED);
        painter.fill(rect(index + 999, 999, 1, 1), RED);
    }
    let mut order = scene.data.order();
    for block in &scene.blocks {
        order.begin_layer(NodeId::ROOT, ClipId::NONE);
        order.block(block);
        order.end_layer();
    }
    drop(order);
    scene.data.commit();
    let pictures =
        Pictures { all: vec![("cpu", cpu::render(&scene.data, scene.size, BLACK))], submission: None };
    pictures.expect(112, 0, RED).expect(113, 0, BLACK);
}

#[test]
fn backdrops_past_the_limit_are_reported_and_draw_nothing() {
    let mut scene = Scene::new(70, 2);
    scene.data.set_backdrop(Some(pixels(1, 1, |_, _| WHITE)));
    for index in 0..70 {
        let backdrop_filter = Filters::from([Filter::Contrast(1.0 + index as f32)]);
        let geometry = BoxGeometry::new(rect(index, 0, 1, 2));
        scene.paint().underlay(&geometry, &VisualStyle { backdrop_filter, ..Default::default() });
    }
    scene.render().expect_all(|at| Some(if at.x < 64.0 { WHITE } else { BLACK }));
    assert!(scene.data.take_problems().eq([Problem::TooManyBackdrops]));
}
