//! Snapping to physical pixels.

use uitk_asset::{Align, FlexDirection, Justify, Length};

use crate::scene::{ROOT, on_every_processor};

#[test]
fn thirds_share_the_odd_pixel() {
    on_every_processor(|scene| {
        let row = scene.add(ROOT, style! { flex_direction: FlexDirection::Row, width: 100, height: 1 });
        let thirds = [(); 3].map(|()| scene.add(row, style! { flex_grow: 1.0 }));
        let spans = thirds.map(|id| scene.rect(id)).map(|[x, _, width, _]| (x, width));
        assert_eq!(spans, [(0.0, 33.0), (33.0, 34.0), (67.0, 33.0)]);
    });
}

#[test]
fn halves_go_up_in_panel_space() {
    on_every_processor(|scene| {
        let outer = scene.add(ROOT, style! { height: 31, justify_content: Justify::Center });
        let middle = scene.add(outer, style! { height: 24, justify_content: Justify::Center });
        let inner = scene.add(middle, style! { height: 17 });
        // At 3.5 and at 7 in the panel.
        assert_eq!([scene.rect(middle)[1], scene.rect(inner)[1]], [4.0, 3.0]);
    });
}

#[test]
fn spacing_is_snapped_before_layout_and_a_border_never_vanishes() {
    on_every_processor(|scene| {
        let boxes =
            [(); 3].map(|()| scene.add(ROOT, style! { height: 10, margin_top: 0.4, border_left_width: 0.1 }));
        let inside = scene.add(boxes[2], style! { flex_grow: 1.0, margin_top: 1.5 });
        assert_eq!(scene.rect(boxes[2]), [0.0, 20.0, 400.0, 10.0]);
        assert_eq!(scene.rect(inside), [1.0, 2.0, 399.0, 8.0]);
        scene.tree.scale = 2.0;
        assert_eq!(scene.rect(boxes[2]), [0.0, 43.0, 400.0, 20.0]);
    });
}

#[test]
fn boxes_that_touch_leave_no_seam_at_any_scale() {
    on_every_processor(|scene| {
        let row = scene.add(ROOT, style! { flex_direction: FlexDirection::Row, width: 233.3, left: 7.7 });
        let cells: Vec<_> =
            (0..23).map(|index| scene.add(row, style! { flex_grow: 1.0 + index as f32 % 3.0 })).collect();
        let fillings: Vec<_> =
            cells.iter().map(|id| scene.add(*id, style! { width: Length::Percent(100.0) })).collect();
        for step in 0..300 {
            scene.tree.scale = 0.5 + step as f32 / 100.0;
            let mut edge = 0.0;
            for (cell, filling) in cells.iter().zip(&fillings) {
                let [x, _, width, _] = scene.rect(*cell);
                assert_eq!((x, scene.rect(*filling)[2]), (edge, width), "at {}", scene.tree.scale);
                edge += width;
            }
            assert_eq!(edge, scene.rect(row)[2], "at {}", scene.tree.scale);
        }
    });
}

#[test]
fn text_is_rounded_up_and_its_limit_down() {
    on_every_processor(|scene| {
        let parent = scene.add(ROOT, style! { width: 54.9, align_items: Align::FlexStart });
        let single = scene.add_text(parent, style! {}, 1, [27.01, 16.2]);
        let double = scene.add_text(parent, style! {}, 2, [27.2, 10.0]);
        assert_eq!(scene.rect(single), [0.0, 0.0, 28.0, 17.0]);
        assert_eq!(scene.rect(double), [0.0, 17.0, 28.0, 20.0]);
    });
}
