//! Transitions on a fixed clock, against the formulas of Unity's easings and reversal.

use std::time::Duration;

use uitk::asset::{Declaration, Dialect, Value};
use uitk::event::{TransitionCancel, TransitionEnd, TransitionRun, TransitionStart};
use uitk::{Event, Panel, Property};

use crate::support::*;

const BOX: &str = r#"<VisualElement name="box"><Label name="child"/></VisualElement>"#;

/// A panel whose box has just gone from the first declarations to the second.
fn started(from: &str, to: &str) -> Panel {
    let mut panel = panel(BOX, &format!("#box {{ {from} }} #box.on {{ {to} }}"));
    switch(&mut panel);
    panel
}

fn switch(panel: &mut Panel) {
    edit(panel, "box").toggle_class("on");
    frame(panel);
}

fn after(panel: &mut Panel, milliseconds: u64, property: &str) -> String {
    panel.update(Duration::from_millis(milliseconds));
    value(panel, "box", property)
}

#[test]
fn easings_follow_their_formulas() {
    // At t = 0.25 and t = 0.8, worked out from the closed formulas.
    let curves = [
        ("linear", [0.25, 0.8]),
        ("ease", [0.409375, 0.9536]),
        ("ease-in", [0.0625, 0.64]),
        ("ease-out", [0.4375, 0.96]),
        ("ease-in-out", [0.125, 0.92]),
        ("ease-in-sine", [0.07612, 0.69098]),
        ("ease-in-out-sine", [0.14645, 0.90451]),
        ("ease-in-cubic", [0.015625, 0.512]),
        ("ease-out-circ", [0.66144, 0.97980]),
        ("ease-in-back", [-0.06414, 0.29420]),
        ("ease-out-elastic", [0.91161, 1.00195]),
        ("ease-out-bounce", [0.47266, 0.94]),
    ];
    for (easing, expected) in curves {
        let mut panel = started(&format!("flex-grow: 0; transition: flex-grow 1s {easing}"), "flex-grow: 1");
        for (elapsed, expected) in [250, 550].into_iter().zip(expected) {
            let found: f32 = after(&mut panel, elapsed, "flex-grow").parse().unwrap();
            assert!((found - expected).abs() < 1e-4, "{easing}: {found}, not {expected}");
        }
        assert_eq!(after(&mut panel, 200, "flex-grow"), "1");
        assert!(!frame(&mut panel).needs_update);
    }
}

#[test]
fn each_kind_of_value_is_interpolated_or_jumps() {
    let cases = [
        ("width", "100px", "200px", "125px"),
        ("width", "100px", "50%", "31.25%"),
        ("width", "auto", "200px", "200px"),
        ("background-color", "transparent", "white", "#40404040"),
        ("translate", "0 0", "40px 100%", "10px 25%"),
        ("rotate", "0deg", "720deg", "180deg"),
        ("scale", "1", "3 5", "1.5 2"),
        ("-unity-slice-top", "0", "10", "3"),
        ("filter", "none", "blur(8px) opacity(0)", "blur(2px) opacity(0.75)"),
        ("filter", "sepia(1)", "blur(8px)", "blur(8px)"),
        ("text-shadow", "0 0 black", "4px 8px 4px black", "1px 2px 1px #000000ff"),
        ("flex-direction", "column", "row", "column"),
        ("display", "flex", "none", "none"),
    ];
    for (property, from, to, expected) in cases {
        let mut panel =
            started(&format!("{property}: {from}; transition: all 1s linear"), &format!("{property}: {to}"));
        assert_eq!(after(&mut panel, 250, property), expected, "{property} from {from} to {to}");
    }
}

#[test]
fn a_discrete_value_flips_half_way() {
    let mut panel = started("transition: visibility 1s linear", "visibility: hidden");
    assert_eq!([499, 1].map(|time| after(&mut panel, time, "visibility")), ["visible", "hidden"]);
}

#[test]
fn delays_hold_the_start_or_skip_ahead() {
    let mut held = started("width: 0; transition: width 1s 500ms linear", "width: 100px");
    assert_eq!([500, 250].map(|time| after(&mut held, time, "width")), ["0px", "25px"]);
    let mut skipped = started("width: 0; transition: width 1s -500ms linear", "width: 100px");
    assert_eq!([0, 250].map(|time| after(&mut skipped, time, "width")), ["50px", "75px"]);
}

#[test]
fn a_reversal_is_as_short_as_the_way_back() {
    let mut panel = started("width: 0; transition: width 1s linear", "width: 128px");
    assert_eq!(after(&mut panel, 250, "width"), "32px");
    switch(&mut panel);
    assert_eq!(after(&mut panel, 125, "width"), "16px");
    // The factor is now |0.5 * 0.25 + 1 - 0.25| = 0.875, so 112 px take 875 ms.
    switch(&mut panel);
    assert_eq!([250, 625].map(|time| after(&mut panel, time, "width")), ["48px", "128px"]);
}

#[test]
fn lists_repeat_and_the_last_entry_that_takes_time_wins() {
    let from = "margin: 0; width: 0; transition-property: all, margin, width; transition-duration: 1s, 2s, 0s; transition-timing-function: linear";
    let mut panel = started(from, "margin: 80px; width: 80px");
    assert_eq!(after(&mut panel, 500, "margin-top"), "20px");
    assert_eq!(after(&mut panel, 0, "width"), "40px");
}

#[test]
fn code_starts_transitions_and_children_inherit_the_value_in_between() {
    let mut panel = panel(BOX, "#box { font-size: 10px; transition: font-size 1s linear }");
    edit(&mut panel, "box").style().font_size(30);
    frame(&mut panel);
    after(&mut panel, 500, "font-size");
    assert_eq!(value(&panel, "child", "font-size"), "20px");
}

#[test]
fn nothing_transitions_in_the_first_pass_after_attaching() {
    let mut panel = started("width: 0; transition: width 1s linear", "width: 100px");
    let (element, parent) = (panel.find("box").unwrap(), panel.find("main-container").unwrap());
    panel.edit(element).unwrap().detach().unwrap();
    panel.edit(parent).unwrap().add(element).unwrap();
    assert_eq!(after(&mut panel, 0, "width"), "100px");
}

#[test]
fn time_that_the_host_slept_does_not_count_against_a_transition_that_input_starts() {
    let mut panel =
        panel(BOX, "#box { width: 100px; transition: width 1s linear } #box:hover { width: 200px }");
    panel.input(move_to([5.0, 5.0]));
    panel.input(move_to([6.0, 5.0]));
    assert_eq!([60_000, 250].map(|time| after(&mut panel, time, "width")), ["100px", "125px"]);
}

#[test]
fn events_tell_each_step_once() {
    fn count<E: Event>(panel: &mut Panel) -> usize {
        panel.drain::<E>().len()
    }
    let step = |panel: &mut Panel, milliseconds| {
        panel.update(Duration::from_millis(milliseconds));
        [
            count::<TransitionRun>(panel),
            count::<TransitionStart>(panel),
            count::<TransitionEnd>(panel),
            count::<TransitionCancel>(panel),
        ]
    };
    let panel = &mut started("width: 0; transition: width 1s 100ms linear", "width: 100px");
    assert_eq!([50, 100, 100].map(|time| step(panel, time)), [[1, 0, 0, 0], [0, 1, 0, 0], [0; 4]]);
    edit(panel, "box").toggle_class("on");
    assert_eq!([0, 10].map(|time| step(panel, time)), [[0, 0, 0, 1], [1, 0, 0, 0]]);
    assert_eq!([5000, 10].map(|time| step(panel, time)), [[0, 0, 1, 0], [0; 4]]);
}

#[test]
fn a_value_that_is_not_a_number_comes_to_rest() {
    let mut panel = panel(BOX, "#box { width: 10px; transition: width 1s }");
    edit(&mut panel, "box").style().width(f32::NAN);
    assert_eq!(after(&mut panel, 0, "width"), "10px");
    assert!(!frame(&mut panel).needs_update);
}

#[test]
fn a_declared_value_that_is_not_a_number_comes_to_rest() {
    let mut panel = panel(BOX, "#box { transition: opacity 1s }");
    edit(&mut panel, "box")
        .add_declarations(&[Declaration::Value(Property::Opacity, Value::Number(f32::NAN))]);
    (0..4).for_each(|_| _ = after(&mut panel, 2000, "opacity"));
    assert!(!frame(&mut panel).needs_update);
}

#[test]
fn a_size_that_overshoots_zero_stays_there() {
    let mut panel = started("width: 0; transition: width 1s ease-in-back", "width: 100px");
    after(&mut panel, 250, "width");
    assert_eq!(named(&panel, "box").layout().width, 0.0);
}

#[test]
fn a_host_that_polls_is_woken_for_an_end_that_changes_no_pixel() {
    let mut panel = started("opacity: 1; transition: opacity 1s", "opacity: 0.5");
    assert_eq!(panel.drain::<TransitionEnd>(), []);
    assert!(panel.update(Duration::from_secs(2)).needs_update);
    assert_eq!(panel.drain::<TransitionEnd>().len(), 1);
    assert!(!frame(&mut panel).needs_update);
}

#[test]
fn a_shorthand_that_unity_lacks_transitions_only_in_the_extended_dialect() {
    for (dialect, color) in [(Dialect::Extended, "#444444ff"), (Dialect::Unity, "#888888ff")] {
        let mut panel = panel(
            BOX,
            "#box { background-color: #000; left: 0 } #box.on { background-color: #888; left: 8px }",
        );
        let lists =
            "transition: 1s linear; transition-property: background, left; transition-duration: 1s, 2s";
        edit(&mut panel, "box").add_declarations(&uitk_importer::parse_declarations(lists, dialect).0);
        switch(&mut panel);
        assert_eq!(after(&mut panel, 500, "background-color"), color);
        assert_eq!(value(&panel, "box", "left"), "2px");
    }
}

#[test]
fn each_layer_of_a_background_moves_to_its_size() {
    let mut panel = started(
        "background-size: 0 10%, cover; transition: all 1s linear",
        "background-size: 8px 30%, cover",
    );
    assert_eq!(after(&mut panel, 500, "background-size"), "4px 20%, cover");
}
