//! The life of keyframe animations. Their values over time are compared with Chromium's.

use std::sync::Arc;
use std::time::Duration;

use uitk::asset::{Assets, Dialect, Keyframes, LineAlign, List, Name, PlayState};
use uitk::event::{AnimationCancel, AnimationEnd, AnimationIteration, AnimationStart, TransitionRun};
use uitk::{Bundle, Frame, Panel};

use crate::support::*;

const BOX: &str = r#"<VisualElement name="outer"><VisualElement><VisualElement name="box"/></VisualElement></VisualElement>"#;
const GROW: &str = "@keyframes grow { from { flex-grow: 0 } to { flex-grow: 100 } } .gone { display: none }";

fn playing(declarations: &str) -> Panel {
    panel(BOX, &format!("{GROW} #box {{ {declarations} }}"))
}

fn wait(panel: &mut Panel, milliseconds: u64) -> Frame {
    panel.update(Duration::from_millis(milliseconds))
}

fn after(panel: &mut Panel, milliseconds: u64) -> f32 {
    wait(panel, milliseconds);
    value(panel, "box", "flex-grow").parse::<f32>().unwrap().round()
}

fn events(panel: &mut Panel) -> Vec<String> {
    let mut heard = Vec::new();
    macro_rules! hear {
        ($($event:ident)*) => {$(
            for (_, $event { name, elapsed }) in panel.drain::<$event>() {
                heard.push(format!("{} {name} {elapsed}", stringify!($event)));
            }
        )*};
    }
    hear!(AnimationCancel AnimationStart AnimationIteration AnimationEnd);
    heard
}

fn is_idle(panel: &mut Panel) -> bool {
    (0..3).for_each(|_| _ = frame(panel));
    let frame = wait(panel, 16);
    !frame.needs_update && !frame.needs_redraw
}

#[test]
fn events_mark_the_start_each_iteration_and_the_end_after_which_the_panel_is_idle() {
    let mut panel = playing("animation: grow 1s 500ms 3 linear forwards");
    let expected = [
        (400, None),
        (200, Some("AnimationStart grow 0")),
        (1000, Some("AnimationIteration grow 1")),
        (100, None),
        (5000, Some("AnimationEnd grow 3")),
    ];
    for (milliseconds, event) in expected {
        wait(&mut panel, milliseconds);
        assert_eq!(events(&mut panel), Vec::from_iter(event));
    }
    assert!(is_idle(&mut panel));
    edit(&mut panel, "box").style().width(5);
    assert_eq!((after(&mut panel, 100), events(&mut panel)), (100.0, vec![]));
}

#[test]
fn a_paused_animation_is_idle_and_resumes_where_it_was() {
    let mut panel = playing("animation: grow 1s linear");
    assert_eq!(after(&mut panel, 300), 30.0);
    edit(&mut panel, "box").style().animation_play_state([PlayState::Paused]);
    assert!(is_idle(&mut panel));
    edit(&mut panel, "box").style().clear();
    assert_eq!([9000, 200].map(|milliseconds| after(&mut panel, milliseconds)), [30.0, 50.0]);
}

#[test]
fn hiding_an_ancestor_or_leaving_the_panel_cancels_and_coming_back_starts_afresh() {
    let mut panel = playing("flex-grow: 7; animation: grow 1s linear infinite");
    for hidden in ["box", "outer"] {
        assert_eq!(after(&mut panel, 250), 25.0);
        events(&mut panel);
        edit(&mut panel, hidden).add_class("gone");
        assert_eq!(
            (after(&mut panel, 0), events(&mut panel)),
            (7.0, vec!["AnimationCancel grow 0.25".to_owned()])
        );
        assert!(is_idle(&mut panel));
        edit(&mut panel, hidden).remove_class("gone");
        assert_eq!(after(&mut panel, 5000), 0.0);
    }
    wait(&mut panel, 500);
    let element = edit(&mut panel, "box").detach().unwrap().id();
    assert!(is_idle(&mut panel));
    edit(&mut panel, "outer").insert(0, element).unwrap();
    assert_eq!([0, 100].map(|milliseconds| after(&mut panel, milliseconds)), [0.0, 10.0]);
}

#[test]
fn an_animation_wins_over_code_and_transitions_and_sets_none_off() {
    let mut panel = playing("animation: grow 1s linear; transition: flex-grow 2s linear");
    assert_eq!([500, 600].map(|milliseconds| after(&mut panel, milliseconds)), [50.0, 0.0]);
    frame(&mut panel);
    assert!(panel.drain::<TransitionRun>().is_empty() && is_idle(&mut panel));

    let mut panel = playing("animation: grow 1s linear; transition: flex-grow 2s linear");
    edit(&mut panel, "box").style().flex_grow(40.0);
    assert_eq!([0, 500, 1000].map(|milliseconds| after(&mut panel, milliseconds)), [0.0, 50.0, 30.0]);
}

#[test]
fn a_running_animation_follows_its_variables_its_timing_and_the_viewport() {
    let sheet = "@keyframes to { to { flex-grow: var(--end); width: 100vw } }
        :root { --end: 100 } .far { --end: 200 } #box { width: 0; animation: to 1s linear }";
    let mut panel = panel(BOX, sheet);
    assert_eq!(after(&mut panel, 500), 50.0);
    edit(&mut panel, "outer").add_class("far");
    assert_eq!(after(&mut panel, 0), 100.0);
    edit(&mut panel, "box").style().animation_duration([2.0]);
    assert_eq!(after(&mut panel, 0), 50.0);
    panel.set_size([800, 300]);
    frame(&mut panel);
    assert_eq!(value(&panel, "box", "width"), "200px");
}

#[test]
fn keyframes_follow_a_new_bundle_and_media_conditions_without_starting_again() {
    let mut panel = playing("animation: grow 1s linear");
    assert_eq!(after(&mut panel, 500), 50.0);
    let sheet = GROW.replace("100", "40")
        + "#box { animation: grow 1s linear } @media (min-width: 500px) { @keyframes grow { to { flex-grow: 8 } } }";
    let main = document(BOX);
    panel.replace_bundle(bundle_of(
        &[("main.uxml", main.as_bytes()), ("main.uss", sheet.as_bytes())],
        Dialect::Extended,
    ));
    assert_eq!(after(&mut panel, 0), 20.0);
    panel.set_size([600, 300]);
    assert_eq!(after(&mut panel, 0), 4.0);
}

#[test]
fn unitys_properties_in_a_keyframe_win_over_their_counterparts_below() {
    let sheet = "#box { font-weight: 300; font-style: italic; text-align: right; animation: shout 1s linear }
        @keyframes shout { from, to { -unity-font-style: bold; -unity-text-align: middle-center } }";
    let mut panel = panel(BOX, sheet);
    for (milliseconds, expected) in
        [(500, (700.0, false, LineAlign::Auto)), (600, (300.0, true, LineAlign::Right))]
    {
        wait(&mut panel, milliseconds);
        let text = &named(&panel, "box").style().inherited;
        assert_eq!((text.weight(), text.is_italic(), text.line_align), expected);
    }
}

#[test]
fn every_colour_keeps_its_hue_on_the_way_from_transparent() {
    for (property, form) in [
        ("color", "COLOR"),
        ("outline-color", "COLOR"),
        ("text-shadow", "1px 1px 0px COLOR"),
        ("box-shadow", "1px 1px 0px 0px COLOR"),
        ("filter", "tint(COLOR) drop-shadow(1px 1px 0px COLOR)"),
    ] {
        let [from, to, half] = ["transparent", "red", "#ff000080"].map(|color| form.replace("COLOR", color));
        let keyframes =
            format!("@keyframes fade {{ from {{ {property}: {from} }} to {{ {property}: {to} }} }}");
        let mut panel = panel(BOX, &format!("{keyframes} #box {{ animation: fade 1s linear }}"));
        wait(&mut panel, 500);
        assert_eq!(value(&panel, "box", property), half);
    }
}

/// Looking up every name would take ten billion steps.
#[test]
fn names_past_the_limit_are_not_looked_up() {
    const COUNT: usize = 100_000;
    let mut assets = Assets::clone(playing("animation: grow 1s linear").bundle());
    let other = Arc::new(Keyframes { name: "other".into(), media: None, frames: Vec::new() });
    Arc::make_mut(assets.sheets.get_mut("main.uss").unwrap()).keyframes.extend(vec![other; COUNT]);
    let mut panel = show(Bundle::new(assets).unwrap());
    edit(&mut panel, "box").style().animation_name(List::from_iter(vec![Name::new("grow"); COUNT]));
    assert_eq!([0, 500].map(|milliseconds| after(&mut panel, milliseconds)), [0.0, 50.0]);
}

#[test]
fn transitions_take_curves_and_steps() {
    // The first is CSS's `ease`, which Chromium has at 0.8024 half way.
    for (easing, expected) in [
        ("cubic-bezier(0.25, 0.1, 0.25, 1)", [0.0, 80.0]),
        ("steps(3)", [0.0, 33.0]),
        ("step-start", [100.0; 2]),
    ] {
        let mut panel = playing(&format!("transition: flex-grow 1s {easing}"));
        edit(&mut panel, "box").style().flex_grow(100.0);
        assert_eq!([0, 500].map(|milliseconds| after(&mut panel, milliseconds)), expected, "{easing}");
    }
}

#[test]
fn animating_runs_no_cascade_or_layout_and_allocates_nothing() {
    let sheet = "@keyframes spin { to { rotate: 1turn; translate: calc(50% + 1px) 0; background-color: red; image-fill-amount: 0;
            filter: blur(2px) sepia(1); box-shadow: 0 0 4px red; color: red } }
        .item { position: absolute; width: 1em; height: 1em; background-color: blue; animation: spin 300ms infinite alternate }";
    let mut panel = panel(&r#"<VisualElement class="item"/>"#.repeat(50), sheet);
    // The measured frames span several iterations, each with its event.
    (0..185).for_each(|_| _ = wait(&mut panel, 10));
    let allocations = allocation_counter::measure(|| {
        for frame in (0..70).map(|_| wait(&mut panel, 10)) {
            let counters = frame.counters;
            assert!(frame.needs_redraw && frame.needs_update);
            assert_eq!(
                (counters.style_cache_hits, counters.style_cache_misses, counters.layout_passes),
                (0, 0, 0)
            );
        }
    });
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn wrong_keyframes_are_reported() {
    let sheets = [
        "@keyframes { to { top: 0 } }",
        "@keyframes none { }",
        "@keyframes a { 101% { top: 0 } }",
        "@keyframes a { to }",
        "@keyframes a { to { --b: 1 } }",
        "@keyframes a { to { display: none } }",
        "a { @keyframes b { } }",
        "a { animation: b -1s -1s }",
        "a { animation: b 1s cubic-bezier(2, 0, 0, 0) }",
        "a { animation: b 1s steps(1, jump-none) }",
    ];
    for sheet in sheets {
        let import = uitk_importer::import_sources([("main.uss", sheet.as_bytes())], Dialect::Extended);
        assert_eq!(import.diagnostics.len(), 1, "{sheet}");
    }
}
