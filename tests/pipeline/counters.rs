//! A frame costs what changed.

use std::time::Duration;

use uitk::{Color, Counters, Panel, Query};

use crate::support::*;

const SHEET: &str = "
    :root { --ink: white; } .light { --ink: black; }
    #view { overflow: hidden; height: 300px; } #list { flex-shrink: 0; }
    .row { height: 20px; flex-direction: row; color: var(--ink); background-color: #333; }
    .row:hover { background-color: #555; } .row.chosen { background-color: blue; }
    .row.wide .icon { width: 30px; } .icon { width: 10px; background-color: red; } Label { flex-grow: 1; }
    .fades { transition: opacity 1s, translate 1s, background-color 1s, image-fill-amount 1s; image-type: filled; }
    .faded { opacity: 0.2; translate: 5px 0; background-color: green; image-fill-amount: 0.5; }";

fn list(rows: usize) -> Panel {
    let row = |index| {
        format!(
            r#"<VisualElement name="row{index}" class="row"><VisualElement class="icon"/><Label name="label{index}" text="Row"/></VisualElement>"#
        )
    };
    let rows: String = (0..rows).map(row).collect();
    panel(
        &format!(
            r#"<VisualElement name="view"><VisualElement name="list">{rows}</VisualElement></VisualElement>"#
        ),
        SHEET,
    )
}

/// The work that an edit causes, which must be the same in a long list as in a short one.
#[track_caller]
fn cost(change: impl Fn(&mut Panel)) -> Counters {
    let [short, long] = [100, 2000].map(|rows| {
        let mut panel = list(rows);
        change(&mut panel);
        frame(&mut panel).counters
    });
    assert_eq!(short, long);
    short
}

#[test]
fn an_idle_frame_does_nothing() {
    let mut panel = list(100);
    panel.input(move_to([5.0, 5.0]));
    assert!(frame(&mut panel).needs_redraw);
    let allocations = allocation_counter::measure(|| {
        let idle = panel.update(Duration::from_millis(16));
        assert_eq!(
            (idle.needs_redraw, idle.needs_update, idle.counters),
            (false, false, Counters::default())
        );
    });
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn five_thousand_like_elements_are_resolved_once() {
    let mut panel =
        panel(r#"<VisualElement name="list"/>"#, ".item { width: 5px; color: var(--absent, red) }");
    for _ in 0..5000 {
        edit(&mut panel, "list").add_new("VisualElement").unwrap().add_class("item");
    }
    let counters = frame(&mut panel).counters;
    assert_eq!((counters.style_cache_misses, counters.style_cache_hits), (1, 4999));

    let like = r#"<VisualElement style="color: red"><VisualElement/></VisualElement>"#;
    let misses = |count| frame(&mut unstarted(&like.repeat(count), "")).counters.style_cache_misses;
    assert_eq!(misses(5000), misses(1));
}

#[test]
fn a_change_of_colour_lays_out_and_shapes_nothing() {
    let by_class = cost(|panel| _ = edit(panel, "row3").add_class("chosen"));
    let by_code = cost(|panel| _ = edit(panel, "row3").style().background_color(Color::WHITE));
    let by_hover = cost(|panel| _ = panel.input(move_to([200.0, 70.0])));
    for counters in [by_class, by_code, by_hover] {
        assert_eq!((counters.layout_passes, counters.texts_shaped), (0, 0));
        assert_eq!((counters.elements_painted, counters.primitives_written), (1, 1));
    }
    assert_eq!([by_class, by_code, by_hover].map(|counters| counters.elements_matched), [1, 0, 1]);
}

#[test]
fn a_change_that_no_rule_cares_about_is_free() {
    let counters = cost(|panel| {
        edit(panel, "list").add_class("unknown").set_checked(true);
        edit(panel, "label3").set_text("Row");
    });
    assert_eq!(counters, Counters::default());
}

#[test]
fn a_class_on_an_ancestor_matches_only_the_subjects_that_it_can_reach() {
    assert_eq!(cost(|panel| _ = edit(panel, "row3").add_class("wide")).elements_matched, 1);
}

#[test]
fn a_new_text_shapes_and_paints_one_label() {
    let counters = cost(|panel| _ = edit(panel, "label3").set_text("Another"));
    assert_eq!((counters.texts_shaped, counters.elements_painted, counters.elements_matched), (1, 1, 0));
}

#[test]
fn new_variables_match_nothing_again() {
    let mut panel = list(500);
    edit(&mut panel, "view").add_class("light");
    let counters = frame(&mut panel).counters;
    assert_eq!((counters.elements_matched, counters.layout_passes), (1, 0));
    assert!(counters.style_cache_misses <= 5, "{counters:?}");
    assert!(
        panel
            .query(Query::Type("Label"))
            .all(|label| panel.get(label).unwrap().style().inherited.color == Color::BLACK)
    );
}

#[test]
fn only_what_can_be_seen_is_painted() {
    let mut panel = list(2000);
    edit(&mut panel, "row1500").add_class("chosen");
    assert!(!frame(&mut panel).needs_redraw);
}

#[test]
fn scrolling_moves_one_node_and_hovering_and_scrolling_allocate_nothing() {
    let mut panel = list(2000);
    let list = panel.find("list").unwrap();
    let mut scroll_to = |offset: i32| {
        panel.edit(list).unwrap().style().translate((0, -offset));
        panel.input(move_to([200.0, (offset % 300) as f32]));
        frame(&mut panel).counters
    };
    (0..400).for_each(|step| _ = scroll_to(step * 3));
    let mut repainting_frames = 0;
    let allocations = allocation_counter::measure(|| {
        for counters in (400..700).map(|step| scroll_to(step * 3)) {
            assert_eq!((counters.layout_passes, counters.texts_shaped), (0, 0));
            // Two rows change their hover at most.
            repainting_frames += usize::from(counters.elements_painted > 2);
        }
    });
    assert_eq!(allocations.count_total, 0);
    assert!(repainting_frames <= 30, "{repainting_frames} of 300 frames painted new rows");
}

#[test]
fn cheap_transitions_run_no_layout_and_allocate_nothing() {
    let mut panel = list(100);
    edit(&mut panel, "row3").add_class("fades").add_class("faded");
    let mut tick = || panel.update(Duration::from_millis(10));
    (0..5).for_each(|_| _ = tick());
    let allocations = allocation_counter::measure(|| {
        for frame in (0..50).map(|_| tick()) {
            assert!(frame.needs_redraw && frame.needs_update);
            assert_eq!(
                (frame.counters.layout_passes, frame.counters.texts_shaped, frame.counters.elements_matched),
                (0, 0, 0)
            );
            assert_eq!(frame.counters.elements_painted, 1);
        }
    });
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn a_long_run_of_new_elements_and_inherited_values_holds_steady_memory() {
    let mut panel = list(3);
    let mut churn = |rounds: std::ops::Range<u32>| {
        allocation_counter::measure(|| {
            for round in rounds {
                let label = edit(&mut panel, "list")
                    .add_new("Label")
                    .unwrap()
                    .set_name(&format!("n{round}"))
                    .set_text(format!("{}", round % 50))
                    .id();
                panel.on(label, |_, _, _: &uitk::event::Click| Ok(()));
                edit(&mut panel, "list").style().color(Color::from(round.to_le_bytes()));
                frame(&mut panel);
                panel.remove(label).unwrap();
            }
        })
    };
    let warming = churn(0..3000).bytes_max as i64;
    assert!(churn(3000..12_000).bytes_current < warming);
}

#[test]
fn the_gpu_is_sent_only_what_changed_in_one_draw_call() {
    let Some(mut gpu) = gpu() else { return };
    let mut panel = list(2000);
    let mut submit = |panel: &Panel| gpu.render(panel.render_data(), panel.size(), Color::BLACK).unwrap().1;
    assert_eq!(submit(&panel).draw_calls, 1);
    frame(&mut panel);
    assert_eq!(submit(&panel).bytes_uploaded, 0);
    edit(&mut panel, "row3").add_class("chosen");
    frame(&mut panel);
    assert!((1..=256).contains(&submit(&panel).bytes_uploaded));
}

#[test]
fn switching_a_class_allocates_nothing() {
    let mut panel =
        panel(r#"<VisualElement name="a"/>"#, "#a { height: 9px } .lit { background-color: red }");
    let element = panel.find("a").unwrap();
    let mut switch_twice = || {
        for _ in 0..2 {
            panel.edit(element).unwrap().toggle_class("lit");
            assert!(frame(&mut panel).needs_redraw);
        }
    };
    (0..3).for_each(|_| switch_twice());
    assert_eq!(allocation_counter::measure(switch_twice).count_total, 0);
}
