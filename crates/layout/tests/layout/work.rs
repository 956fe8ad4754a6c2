//! A run costs what changed.

use uitk_asset::{Align, Display, FlexDirection, FlexWrap, Justify, LayoutStyle, Overflow};
use uitk_layout::{LayoutCounters, NodeId};

use crate::incremental::assert_same_boxes;
use crate::random::Random;
use crate::scene::{ROOT, Scene, TAFFY, Text};

/// A title over a clipped grid of cards, ten nodes each. Returns the cards' names too.
fn inventory(cards: usize) -> (Scene, Vec<NodeId>) {
    let mut scene = Scene::new(TAFFY);
    scene.tree.size = [1920.0, 1080.0];
    let label = || style! { flex_shrink: 0.0 };
    let row = || style! { flex_direction: FlexDirection::Row };
    scene.add_text(ROOT, LayoutStyle { height: 40.into(), ..label() }, 1, [80.0, 14.0]);
    let viewport = scene.add(ROOT, style! { flex_grow: 1.0, overflow: Overflow::Hidden });
    let grid = scene.add(viewport, LayoutStyle { flex_wrap: FlexWrap::Wrap, flex_shrink: 0.0, ..row() });
    let mut names = Vec::new();
    for _ in 0..cards {
        let card =
            style! { width: 180, margin_left: 8, margin_top: 8, padding_left: 12, border_top_width: 2 };
        let card = scene.add(grid, card);
        let header = scene.add(card, LayoutStyle { align_items: Align::Center, ..row() });
        scene.add(header, style! { width: 24, height: 24 });
        names.push(scene.add_text(header, LayoutStyle { flex_grow: 1.0, ..label() }, 2, [25.0, 14.0]));
        scene.add_text(header, label(), 1, [21.0, 14.0]);
        scene.add_text(card, label(), 12, [35.0, 14.0]);
        let track = scene.add(card, style! { height: 6 });
        scene.add(track, style! { width: uitk_asset::Length::Percent(60.0), height: 6 });
        let button = scene
            .add(card, style! { height: 22, align_items: Align::Center, justify_content: Justify::Center });
        scene.add_text(button, label(), 1, [33.0, 14.0]);
    }
    (scene, names)
}

fn work(scene: &mut Scene) -> LayoutCounters {
    scene.run();
    scene.pass.counters()
}

#[test]
fn a_first_layout_places_each_node_once_and_an_idle_one_none() {
    let (mut scene, _) = inventory(100);
    let first = work(&mut scene);
    assert_eq!(first.nodes_laid_out, scene.tree.nodes.len() - 1);
    // A width and a height for each of a card's four texts, at most.
    assert!(first.measure_calls <= 100 * 4 * 2, "{first:?}");
    assert_eq!(work(&mut scene), LayoutCounters::default());
}

#[test]
fn a_text_that_keeps_its_card_the_same_size_costs_the_same_among_any_number() {
    for cards in [10, 1000] {
        let (mut scene, names) = inventory(cards);
        for step in 0..10 {
            scene.tree.size[0] -= 7.0;
            scene.run();
            scene.set_text(names[5], Some(Text { words: 2, word_size: [26.0 + step as f32, 14.0] }));
            // The text's width and height, and the three items of its header.
            let work = work(&mut scene);
            assert_eq!((work.measure_calls, work.nodes_laid_out), (2, 3));
            // At most those, and the way down to them.
            assert!(work.nodes_snapped <= 8, "{work:?}");
        }
    }
}

#[test]
fn a_resize_moves_cards_without_looking_inside_them() {
    let (mut scene, _) = inventory(200);
    scene.run();
    for step in 1..20 {
        scene.tree.size = [1920.0 - 61.0 * step as f32, 1080.0 - 13.0 * step as f32];
        let work = work(&mut scene);
        assert_eq!((work.nodes_laid_out, work.measure_calls), (203, 0));
        assert!(work.nodes_snapped <= 204, "{work:?}");
    }
    assert_same_boxes(&scene, TAFFY, "resized");
}

#[test]
fn hidden_and_detached_text_is_not_measured() {
    let mut scene = Scene::new(TAFFY);
    let parents = [(); 2].map(|()| scene.add(ROOT, style! {}));
    let texts = parents.map(|parent| scene.add_text(parent, style! {}, 1, [10.0; 2]));
    scene.run();
    scene.restyle(parents[0], |style| style.display = Display::None);
    scene.detach(parents[1]);
    scene.run();
    texts.into_iter().for_each(|text| scene.set_text(text, Some(Text { words: 1, word_size: [20.0; 2] })));
    assert_eq!(work(&mut scene).measure_calls, 0);
}

#[test]
fn measuring_nested_rows_and_columns_is_at_most_quadratic() {
    for align_items in [Align::Stretch, Align::FlexStart] {
        for flex_wrap in [FlexWrap::NoWrap, FlexWrap::Wrap] {
            for size in [[400.0, 300.0], [5000.0, 5000.0], [100_000.0, 300.0]] {
                for depth in [10, 25, 100] {
                    let mut scene = Scene::new(TAFFY);
                    scene.tree.size = size;
                    (0..depth).fold(ROOT, |parent, level| {
                        let direction = [FlexDirection::Row, FlexDirection::Column][level % 2];
                        let style = style! { flex_direction: direction, align_items: align_items, flex_wrap: flex_wrap,
                            padding_left: 1, margin_top: 1 };
                        let node = scene.add(parent, style);
                        scene.add_text(node, style! {}, 5 + level as u32 % 7, [23.0, 14.0]);
                        node
                    });
                    let calls = work(&mut scene).measure_calls;
                    assert!(
                        calls <= 3 * depth + depth * depth / 4,
                        "{calls} at {depth} deep: {align_items} {flex_wrap} {size:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn an_absolute_node_changes_without_its_siblings() {
    let mut scene = Scene::new(TAFFY);
    let style = style! { position: uitk_asset::Position::Absolute, right: 0 };
    let markers: Vec<_> = (0..500).map(|_| scene.add_text(ROOT, style.clone(), 1, [10.0; 2])).collect();
    scene.run();
    scene.restyle(markers[7], |style| style.top = 40.into());
    scene.set_text(markers[7], Some(Text { words: 3, word_size: [10.0; 2] }));
    assert_eq!(
        work(&mut scene),
        LayoutCounters { nodes_laid_out: 1, children_read: 0, measure_calls: 2, nodes_snapped: 2 }
    );
    assert_eq!(scene.rect(markers[7]), [370.0, 40.0, 30.0, 10.0]);
}

#[test]
fn no_mix_of_styles_makes_measuring_exponential() {
    const DEPTH: usize = 100;
    for seed in 0..400 {
        let (mut scene, mut random) = (Scene::new(TAFFY), Random::new(seed, false));
        scene.tree.size = [[500.0, 400.0], [4000.0, 3000.0]][seed as usize % 2];
        // A few styles repeat all the way down, so that whatever one of them multiplies is compounded.
        let has_grids = seed % 4 >= 2;
        let styles = [has_grids, false, has_grids].map(|is_grid| LayoutStyle {
            display: if is_grid { Display::Grid } else { Display::Flex },
            ..random.style()
        });
        let grids = [(); 3].map(|()| random.grid_style());
        (0..DEPTH).fold(ROOT, |parent, level| {
            let kind = level % (1 + seed as usize % 3);
            let node = scene.add(parent, styles[kind].clone());
            scene.restyle_grid(node, |style| *style = grids[kind].clone());
            scene.add_text(node, style! {}, 6, [23.0, 14.0]);
            node
        });
        let calls = work(&mut scene).measure_calls;
        assert!(calls <= DEPTH * DEPTH, "seed {seed}: {calls}");
    }
}

#[test]
fn a_node_takes_under_400_bytes() {
    let (mut scene, _) = inventory(1000);
    let kept = allocation_counter::measure(|| scene.run()).bytes_current as usize;
    assert!(kept < 400 * scene.tree.nodes.len(), "{} bytes a node", kept / scene.tree.nodes.len());
}

#[test]
fn steady_changes_allocate_only_inside_taffy() {
    let (mut scene, names) = inventory(100);
    // With nothing left to grow or centre, no change below calls taffy.
    let viewport = scene.tree.node(ROOT).children[1];
    scene.restyle(viewport, |style| (style.flex_grow, style.flex_shrink) = (0.0, 0.0));
    scene.restyle(names[5], |style| style.flex_grow = 0.0);
    let mut change = |step: u32| {
        scene.tree.size[0] = 1900.0 - 9.0 * step as f32;
        scene.set_text(names[5], Some(Text { words: 1 + step % 3, word_size: [20.0, 14.0] }));
        scene.run();
    };
    (0..10).for_each(&mut change);
    assert_eq!(allocation_counter::measure(|| (10..60).for_each(change)).count_total, 0);
}
