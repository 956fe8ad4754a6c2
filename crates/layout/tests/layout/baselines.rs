//! Baselines, and the other alignments that Unity lacks. Words stand four fifths of the way down their line.

use uitk_asset::{Align, AlignContent, Display, FlexDirection, FlexWrap, Justify, LayoutStyle};

use crate::scene::{ROOT, Scene, TAFFY, Text, on_every_processor};

fn baseline_row() -> LayoutStyle {
    style! { flex_direction: FlexDirection::Row, align_items: Align::Baseline }
}

#[test]
fn texts_boxes_and_nested_texts_share_a_baseline() {
    on_every_processor(|scene| {
        let row = scene.add(ROOT, baseline_row());
        let large = scene.add_text(row, style! {}, 1, [20.0, 50.0]);
        let padded = scene.add_text(row, style! { padding_top: 3, padding_bottom: 30 }, 1, [20.0, 10.0]);
        let empty = scene.add(row, style! { width: 10, height: 15 });
        let card = scene.add(row, style! { padding_top: 5 });
        let inner = scene.add(card, style! { margin_top: 2 });
        let title = scene.add_text(inner, style! {}, 1, [20.0, 20.0]);
        scene.add_text(card, style! {}, 1, [20.0, 10.0]);
        assert_eq!([large, padded, empty, card].map(|id| scene.rect(id)[1]), [0.0, 29.0, 25.0, 17.0]);
        assert_eq!(scene.rect(row)[3], 29.0 + 43.0);
        scene.set_text(title, Some(Text { words: 1, word_size: [20.0, 30.0] }));
        assert_eq!(scene.rect(card)[1], 9.0);
    });
}

#[test]
fn a_baseline_that_moves_inside_a_box_of_fixed_size_moves_the_box() {
    on_every_processor(|scene| {
        let row = scene.add(ROOT, baseline_row());
        scene.add_text(row, style! {}, 1, [20.0, 50.0]);
        let card = scene.add(row, style! { width: 40, height: 40 });
        let text = scene.add_text(card, style! {}, 1, [20.0, 10.0]);
        assert_eq!(scene.rect(card)[1], 32.0);
        scene.restyle(text, |style| style.margin_top = 6.into());
        assert_eq!(scene.rect(card)[1], 26.0);
    });
}

#[test]
fn start_and_end_ignore_reversal_and_lines_can_be_spread() {
    on_every_processor(|scene| {
        let style = style! { height: 100, flex_direction: FlexDirection::RowReverse, flex_wrap: FlexWrap::WrapReverse,
        justify_content: Justify::Start, align_content: AlignContent::Start };
        let row = scene.add(ROOT, style);
        let items = [(); 2].map(|()| scene.add(row, style! { width: 300, height: 20 }));
        assert_eq!(items.map(|id| scene.rect(id)), [[0.0, 20.0, 300.0, 20.0], [0.0, 0.0, 300.0, 20.0]]);
        for (align, tops) in [
            (AlignContent::SpaceBetween, [0.0, 80.0]),
            (AlignContent::SpaceAround, [15.0, 65.0]),
            (AlignContent::SpaceEvenly, [20.0, 60.0]),
        ] {
            scene.restyle(row, |style| (style.flex_wrap, style.align_content) = (FlexWrap::Wrap, align));
            assert_eq!(items.map(|id| scene.rect(id)[1]), tops, "{align}");
        }
    });
}

#[test]
fn deeply_nested_baselines_are_right_and_at_most_quadratic() {
    const DEPTH: usize = 250;
    for display in [Display::Flex, Display::Grid] {
        let mut scene = Scene::new(TAFFY);
        let mut texts = Vec::new();
        (0..DEPTH).fold(ROOT, |parent, _| {
            let row = scene.add(parent, LayoutStyle { display, flex_shrink: 0.0, ..baseline_row() });
            scene.restyle_grid(row, |style| style.grid_auto_flow = uitk_asset::GridAutoFlow::Column);
            texts.push(scene.add_text(row, style! {}, 1, [1.0, 10.0]));
            row
        });
        scene.restyle(texts[DEPTH - 1], |style| style.padding_top = 7.into());
        let thread = std::thread::Builder::new().stack_size(1 << 20).spawn(move || {
            scene.run();
            (scene.pass.counters().measure_calls, scene.rect(texts[0])[1])
        });
        let (calls, top) = thread.unwrap().join().unwrap();
        assert!(calls <= DEPTH * DEPTH / 4, "{display}: {calls}");
        assert_eq!(top, 7.0, "{display}");
    }
}
