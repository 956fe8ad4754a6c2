//! Where Unity leaves CSS. Rules that Yoga 3 shares are tested on every processor.

use uitk_asset::{Align, Display, FlexDirection, FlexWrap, LayoutStyle, Length, Overflow, Position};
use uitk_layout::NodeId;

use crate::scene::{ROOT, Scene, TAFFY, on_every_processor};

fn row(scene: &mut Scene, width: i32, height: i32) -> NodeId {
    scene.add(ROOT, style! { flex_direction: FlexDirection::Row, width: width, height: height })
}

#[test]
fn items_shrink_below_their_content() {
    on_every_processor(|scene| {
        let column = scene.add(ROOT, style! { height: 100 });
        let labels = [(); 4].map(|()| scene.add_text(column, style! {}, 1, [10.0, 40.0]));
        assert_eq!(labels.map(|id| scene.rect(id)[3]), [25.0; 4]);
    });
}

#[test]
fn shrinking_is_weighed_by_the_whole_basis() {
    on_every_processor(|scene| {
        let row = row(scene, 100, 10);
        let items = [0, 40].map(|padding| scene.add(row, style! { width: 100, padding_left: padding }));
        assert_eq!(items.map(|id| scene.rect(id)[2]), [50.0; 2]);
    });
}

#[test]
fn a_minimum_raises_the_basis_before_space_is_shared() {
    on_every_processor(|scene| {
        let column = scene.add(ROOT, style! { height: 100 });
        let items = [0, 70].map(|min| scene.add(column, style! { flex_grow: 1.0, min_height: min }));
        assert_eq!(items.map(|id| scene.rect(id)[3]), [15.0, 85.0]);
    });
}

#[test]
fn content_behind_a_zero_basis_does_not_size_the_parent() {
    on_every_processor(|scene| {
        let parent = scene.add(ROOT, style! {});
        scene.add_text(parent, style! { flex_grow: 1.0, flex_basis: 0 }, 1, [10.0, 20.0]);
        assert_eq!(scene.rect(parent)[3], 0.0);
    });
}

#[test]
fn with_no_bound_items_of_zero_basis_keep_their_contents_sizes() {
    on_every_processor(|scene| {
        let popup = scene.add(ROOT, style! { position: Position::Absolute });
        let list = scene.add(ROOT, style! { overflow: Overflow::Scroll });
        let entry = scene.add(list, style! {});
        for parent in [popup, entry] {
            let style = style! { flex_grow: 1.0, flex_basis: 0 };
            let items = [20.0, 50.0].map(|height| scene.add_text(parent, style.clone(), 1, [10.0, height]));
            assert_eq!([parent, items[0], items[1]].map(|id| scene.rect(id)[3]), [70.0, 20.0, 50.0]);
        }
    });
}

#[test]
fn text_is_capped_by_its_parent_on_both_axes() {
    on_every_processor(|scene| {
        let parent = row(scene, 100, 20);
        let style =
            style! { flex_shrink: 0.0, align_self: Align::FlexStart, margin_top: 4, margin_bottom: 2 };
        let label = scene.add_text(parent, style, 1, [300.0, 25.0]);
        assert_eq!(scene.rect(label), [0.0, 4.0, 100.0, 14.0]);

        let parent = row(scene, 100, 20);
        let labels = [300.0, 100.0].map(|width| scene.add_text(parent, style! {}, 1, [width, 10.0]));
        assert_eq!(labels.map(|id| scene.rect(id)[2]), [50.0; 2]);
    });
}

#[test]
fn scrolling_lifts_the_cap_along_the_items_and_keeps_to_it_across() {
    on_every_processor(|scene| {
        let viewport = scene.add(ROOT, style! { width: 100, height: 50, overflow: Overflow::Hidden });
        let content = scene.add(viewport, style! { overflow: Overflow::Scroll, flex_shrink: 0.0 });
        let labels = [(); 2].map(|()| scene.add_text(content, style! {}, 1, [80.0, 70.0]));
        assert_eq!([content, labels[0], labels[1]].map(|id| scene.rect(id)[3]), [140.0, 70.0, 70.0]);

        scene.restyle(content, |style| {
            (style.flex_direction, style.flex_wrap) = (FlexDirection::Row, FlexWrap::Wrap)
        });
        assert_eq!(scene.rect(content)[3], 50.0);
    });
}

#[test]
fn a_node_with_children_ignores_its_own_text() {
    on_every_processor(|scene| {
        let button = scene.add_text(ROOT, style! { align_self: Align::FlexStart }, 1, [60.0, 17.0]);
        let icon = scene.add(button, style! { width: 16, height: 16 });
        assert_eq!(scene.rect(button), [0.0, 0.0, 16.0, 16.0]);
        scene.remove(icon);
        assert_eq!(scene.rect(button), [0.0, 0.0, 60.0, 17.0]);
    });
}

#[test]
fn aspect_ratio_overrides_an_explicit_cross_size() {
    on_every_processor(|scene| {
        let row = row(scene, 300, 30);
        let item = scene.add(row, style! { aspect_ratio: 0.5, height: 30, min_width: 20 });
        assert_eq!(scene.rect(item), [0.0, 0.0, 20.0, 40.0]);

        let column = scene.add(ROOT, style! { width: 200, height: 50 });
        let item = scene.add(column, style! { aspect_ratio: 2.0 });
        assert_eq!(scene.rect(item), [0.0, 0.0, 100.0, 50.0]);
    });
}

#[test]
fn absolute_text_wraps_in_a_column_but_not_in_a_row() {
    on_every_processor(|scene| {
        let parent = scene.add(ROOT, style! { width: 100, height: 5 });
        let text = scene.add_text(parent, style! { position: Position::Absolute }, 3, [100.0, 10.0]);
        assert_eq!(scene.rect(text)[2..], [100.0, 30.0]);
        scene.restyle(parent, |style| style.flex_direction = FlexDirection::Row);
        assert_eq!(scene.rect(text)[2..], [300.0, 10.0]);
    });
}

#[test]
fn a_percentage_of_no_size_stays_unresolved() {
    let mut scene = Scene::new(TAFFY);
    let parent = scene.add(ROOT, style! { align_self: Align::FlexStart });
    let child = scene.add(parent, style! { width: Length::Percent(50.0), height: Length::Percent(50.0) });
    assert_eq!([parent, child].map(|id| scene.rect(id)), [[0.0; 4]; 2]);
}

#[test]
fn the_one_flexible_child_spares_a_sidebar_unless_another_follows_it() {
    let sidebar_width = |last: LayoutStyle| {
        let mut scene = Scene::new(TAFFY);
        let row = row(&mut scene, 300, 10);
        let sidebar = scene.add(row, style! { width: 100 });
        scene.add(row, style! { width: 500, flex_grow: 1.0 });
        scene.add(row, last);
        scene.rect(sidebar)[2]
    };
    assert_eq!(sidebar_width(style! { flex_shrink: 0.0 }), 100.0);
    assert_eq!(sidebar_width(style! { position: Position::Absolute }), 100.0);
    assert_eq!(sidebar_width(style! { flex_grow: 1.0 }), 50.0);
    assert_eq!(sidebar_width(style! { display: Display::None }), 50.0);
}

#[test]
fn items_that_just_fit_do_not_wrap() {
    let mut scene = Scene::new(TAFFY);
    let row = scene.add(ROOT, style! { flex_direction: FlexDirection::Row, flex_wrap: FlexWrap::Wrap });
    for _ in 0..10 {
        scene.add(row, style! { width: Length::Percent(10.0), height: 10 });
    }
    for width in 1..4000 {
        scene.tree.size[0] = width as f32;
        assert_eq!(scene.rect(row)[3], 10.0, "{width} wide");
    }
}
