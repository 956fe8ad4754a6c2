//! A change in a long container costs what it moves, and gives the boxes of a full layout.

use uitk_asset::{Align, Display, FlexDirection, FlexWrap, LayoutStyle, Length, Overflow, Position};
use uitk_layout::{LayoutCounters, NodeId};

use crate::incremental::{PLAIN_TAFFY, assert_same_boxes, run_and_check_changes};
use crate::random::Random;
use crate::scene::{ROOT, Scene, TAFFY, Text};

/// A column, a row, and a row that wraps, as a scroll view or a plain parent holds each.
fn list(scene: &mut Scene, kind: usize) -> NodeId {
    let row = style! { flex_direction: FlexDirection::Row };
    let (viewport, style) = match kind % 3 {
        0 => (style! {}, style! { align_items: Align::FlexStart }),
        1 => (row.clone(), LayoutStyle { align_items: Align::FlexStart, ..row }),
        _ => (style! {}, LayoutStyle { flex_wrap: FlexWrap::Wrap, ..row }),
    };
    let overflow = [Overflow::Scroll, Overflow::Visible][kind / 3 % 2];
    let viewport = scene.add(ROOT, LayoutStyle { overflow, ..viewport });
    scene.add(
        viewport,
        LayoutStyle { flex_shrink: 0.0, overflow, row_gap: 2.into(), column_gap: 2.into(), ..style },
    )
}

/// The work of each edit that moves no other child, among `count` children.
fn work_among(count: usize, kind: usize) -> Vec<(&'static str, LayoutCounters)> {
    let mut scene = Scene::new(TAFFY);
    let list = list(&mut scene, kind);
    // In the row that wraps, ten fit a line.
    let item = style! { min_width: 38, min_height: 20, max_width: 38 };
    let add = |scene: &mut Scene| scene.add_text(list, item.clone(), 1, [10.0; 2]);
    let children: Vec<_> = (0..count).map(|_| add(&mut scene)).collect();
    scene.run();
    let mut work = Vec::new();
    let mut note = |scene: &mut Scene, edit| {
        scene.run();
        work.push((edit, scene.pass.counters()));
    };
    let last = add(&mut scene);
    note(&mut scene, "append");
    scene.remove(last);
    note(&mut scene, "remove the last");
    let marker = scene.add(list, style! { position: Position::Absolute, bottom: 0, width: 5, height: 5 });
    scene.attach(marker, list, count / 2 + 3);
    note(&mut scene, "insert an absolute child");
    add(&mut scene);
    note(&mut scene, "append beside an absolute child");
    scene.remove(marker);
    note(&mut scene, "remove an absolute child");
    for child in [children[3], children[count - 45]] {
        scene.set_text(child, Some(Text { words: 2, word_size: [10.0; 2] }));
    }
    note(&mut scene, "two texts that keep their size");
    for child in [children[3], children[count - 45]] {
        scene.restyle(child, |style| match kind % 3 {
            0 => style.min_width = 30.into(),
            _ => (style.min_height, style.align_self) = (15.into(), Align::Center),
        });
    }
    note(&mut scene, "two cross sizes");
    if count < 2000 {
        assert_same_boxes(&scene, PLAIN_TAFFY, "after all edits");
    }
    work
}

#[test]
fn an_edit_that_moves_nothing_else_costs_the_same_among_any_number() {
    for (kind, many) in [(0, 100_000), (1, 4000), (2, 100_000), (3, 4000), (4, 4000), (5, 4000)] {
        let few = work_among(960, kind);
        assert_eq!(few, work_among(many, kind), "kind {kind}");
        for (edit, work) in few {
            assert!(
                work.nodes_laid_out <= 80 && work.children_read <= 300 && work.nodes_snapped <= 6,
                "{edit}, kind {kind}: {work:?}"
            );
        }
    }
}

#[test]
fn appending_and_removing_allocate_nothing() {
    for kind in 0..6 {
        let mut scene = Scene::new(TAFFY);
        let list = list(&mut scene, kind);
        let viewport = scene.tree.node(ROOT).children[0];
        scene.restyle(viewport, |style| style.flex_shrink = 0.0);
        let children: Vec<_> = (0..200).map(|_| scene.add_text(list, style! {}, 2, [19.0, 10.0])).collect();
        let mut change = |_| {
            children[170..].iter().for_each(|child| scene.detach(*child));
            scene.run();
            for child in &children[170..] {
                scene.attach(*child, list, usize::MAX);
                scene.run();
            }
        };
        (0..3).for_each(&mut change);
        assert_eq!(allocation_counter::measure(|| (0..5).for_each(change)).count_total, 0, "kind {kind}");
    }
}

/// Searching for each of these rows from the place where it was inserted would take billions of steps.
#[test]
fn many_rows_are_put_in_front_at_once() {
    const ROWS: usize = 60_000;
    let mut scene = Scene::new(TAFFY);
    let list = list(&mut scene, 0);
    let old = [(); 40].map(|()| scene.add(list, style! { height: 1 }));
    scene.run();
    for _ in 0..ROWS {
        let row = scene.add(list, style! {});
        scene.restyle(row, |style| style.height = 1.into());
        scene.attach(row, list, 0);
    }
    assert_eq!(scene.rect(old[0])[1], 3.0 * ROWS as f32);
}

/// Mostly a style that keeps its container rigid, so that most runs take the shortcut.
fn item_style(random: &mut Random, shrink: f32) -> LayoutStyle {
    let mut style = style! { flex_shrink: shrink, margin_top: random.pick(&[0, 0, 3, -2]) };
    match random.rng.u32(..40) {
        0..3 => style.position = Position::Absolute,
        3..6 => (style.position, style.bottom) = (Position::Absolute, 1.into()),
        6..9 => style.display = Display::None,
        9..14 => style.width = random.pick(&[20.0, 33.3, 61.0]).into(),
        14..17 => style.align_self = random.pick(&[Align::Center, Align::FlexEnd, Align::Stretch]),
        17 if random.rng.u32(..4) == 0 => style.padding_left = Length::Percent(2.0),
        18 => random.tweak(&mut style),
        _ => {}
    }
    style
}

#[test]
fn long_containers_equal_plain_taffy_after_any_edits() {
    let (mut runs, mut short_runs) = (0, 0);
    for seed in 0..60 {
        let (mut scene, mut random) = (Scene::new(TAFFY), Random::new(seed, seed % 16 == 15));
        let (list, shrink) = (list(&mut scene, seed as usize), random.pick(&[0.0, 1.0]));
        scene.restyle(list, |style| (0..random.rng.u32(..3)).for_each(|_| random.tweak(style)));
        let add = |scene: &mut Scene, random: &mut Random, position| {
            let child = scene.add(list, item_style(random, shrink));
            let holder = if random.rng.u32(..6) == 0 { scene.add(child, style! {}) } else { child };
            scene.set_text(holder, random.text());
            scene.attach(child, list, position);
        };
        (0..random.rng.usize(25..110)).for_each(|_| add(&mut scene, &mut random, usize::MAX));
        for step in 0..40 {
            let case = format!("seed {seed}, step {step}");
            run_and_check_changes(&mut scene, &case);
            assert_same_boxes(&scene, PLAIN_TAFFY, &case);
            let placed = scene.pass.counters().nodes_laid_out;
            runs += 1;
            short_runs += usize::from((8..scene.tree.node(list).children.len() / 2).contains(&placed));
            for _ in 0..random.pick(&[1, 1, 1, 2, 3, 20]) {
                let children = &scene.tree.node(list).children;
                let (anywhere, last) = (random.rng.usize(..children.len()), children.len() - 1);
                let position = random.pick(&[anywhere, anywhere, anywhere / 16 * 16, last]);
                let (child, viewport) = (children[position], scene.tree.node(ROOT).children[0]);
                match random.rng.u32(..40) {
                    0..9 => add(&mut scene, &mut random, position + step % 2),
                    9..18 if last > 0 => scene.remove(child),
                    18..24 => scene.restyle(child, |style| *style = item_style(&mut random, shrink)),
                    24..26 => scene.attach(child, list, anywhere),
                    26 => scene.tree.size[step % 2] = random.pick(&[30.0, 250.0, 400.5, 5000.0]),
                    27 => scene.restyle(viewport, |style| {
                        style.display = random.pick(&[Display::None, Display::Flex, Display::Flex])
                    }),
                    28 => scene.restyle(viewport, |style| style.display = Display::Flex),
                    _ => scene.set_text(scene.tree.subtree(child)[0], random.text()),
                }
            }
        }
    }
    assert!(short_runs * 10 > runs, "only {short_runs} of {runs} runs took the shortcut");
}
