//! Pointer input, propagation and handlers.

use std::sync::Arc;
use std::time::Duration;

use uitk::event::*;
use uitk::{Color, Input, Panel, PointerButton, PointerId, Problem, States};

use crate::support::*;

type Log = Vec<String>;

const ELEMENTS: &str = r#"
    <VisualElement name="outer"><VisualElement name="a"/><VisualElement name="b"/><Button name="button"/></VisualElement>"#;
const SHEET: &str =
    "#outer { flex-direction: row; width: 300px } #outer > * { width: 100px; height: 50px; margin: 0 }";
const A: [f32; 2] = [50.0, 25.0];
const B: [f32; 2] = [150.0, 25.0];
const BUTTON: [f32; 2] = [250.0, 25.0];
const NOTHING: [f32; 2] = [350.0, 250.0];

fn record<E: Event>(panel: &mut Panel<Log>, label: &'static str, names: &[&'static str]) {
    for &name in names {
        let element = panel.find(name).unwrap();
        panel.on(element, move |log, _, _: &E| {
            log.push(format!("{label} {name}"));
            Ok(())
        });
    }
}

fn feed(panel: &mut Panel<Log>, inputs: &[Input]) -> Log {
    let mut log = Log::new();
    inputs.iter().for_each(|input| _ = panel.input_with(input.clone(), &mut log));
    log
}

#[test]
fn a_button_is_hovered_pressed_and_clicked() {
    let mut panel = panel(ELEMENTS, SHEET);
    let mut step = |input| {
        panel.input(input);
        frame(&mut panel);
        (value(&panel, "button", "background-color"), panel.drain::<Clicked>().len())
    };
    let [plain, hovered, pressed] = ["#bcbcbcff", "#d1d1d1ff", "#959595ff"].map(String::from);
    assert_eq!(step(move_to(BUTTON)), (hovered.clone(), 0));
    assert_eq!(step(press(BUTTON)), (pressed.clone(), 0));
    assert_eq!(step(move_to(A)), (plain.clone(), 0));
    assert_eq!(step(move_to(BUTTON)), (pressed.clone(), 0));
    assert_eq!(step(release(BUTTON)), (hovered, 1));
    assert_eq!(step(press(BUTTON)), (pressed, 0));
    assert_eq!(step(release(A)), (plain, 0));
}

#[test]
fn a_button_does_not_click_when_disabled_cancelled_or_pressed_with_another_button() {
    let mut panel = unstarted(ELEMENTS, SHEET);
    record::<Clicked>(&mut panel, "clicked", &["button"]);
    let right = [Input::PointerDown, Input::PointerUp]
        .map(|input| input(PointerId::Mouse, BUTTON, PointerButton::Secondary));
    assert!(feed(&mut panel, &right).is_empty());
    assert!(
        feed(&mut panel, &[press(BUTTON), Input::PointerCancel(PointerId::Mouse), release(BUTTON)])
            .is_empty()
    );
    assert!(!named(&panel, "button").states().contains(States::ACTIVE));
    edit(&mut panel, "outer").set_enabled(false);
    assert!(feed(&mut panel, &[press(BUTTON), release(BUTTON)]).is_empty());
    edit(&mut panel, "outer").set_enabled(true);
    assert_eq!(feed(&mut panel, &[press(BUTTON), release(BUTTON)]), ["clicked button"]);
}

#[test]
fn the_host_learns_whether_the_ui_took_the_input() {
    let mut panel = panel(ELEMENTS, SHEET);
    let inputs = [
        press(NOTHING),
        release(NOTHING),
        move_to(A),
        press(BUTTON),
        move_to(NOTHING),
        release(NOTHING),
        move_to(NOTHING),
    ];
    assert_eq!(inputs.map(|input| panel.input(input)), [false, false, true, true, true, true, false]);
    // A game that saw a button go down has to see it go up.
    assert_eq!(
        [press(NOTHING), release(A), press(A), release(A)].map(|input| panel.input(input)),
        [false, false, true, true]
    );
}

#[test]
fn events_trickle_then_bubble_until_stopped() {
    let mut panel = unstarted::<Log>(ELEMENTS, SHEET);
    let [outer, b] = ["outer", "b"].map(|name| panel.find(name).unwrap());
    record::<PointerDown>(&mut panel, "bubble", &["outer", "a", "button"]);
    panel.on_trickle(outer, |log, _, _: &PointerDown| {
        log.push("trickle outer".into());
        Ok(())
    });
    panel.on(b, |_, cx, _: &PointerDown| {
        cx.stop_propagation();
        Ok(())
    });
    record::<PointerDown>(&mut panel, "bubble", &["b"]);
    assert_eq!(feed(&mut panel, &[press(A)]), ["trickle outer", "bubble a", "bubble outer"]);
    assert_eq!(feed(&mut panel, &[press(B)]), ["trickle outer", "bubble b"]);
    assert_eq!(feed(&mut panel, &[press(BUTTON)]), ["trickle outer"]);
}

#[test]
fn crossing_sends_out_over_leave_enter_and_a_click_goes_to_the_common_ancestor() {
    let mut panel = unstarted(ELEMENTS, SHEET);
    record::<PointerOut>(&mut panel, "out", &["a"]);
    record::<PointerOver>(&mut panel, "over", &["b"]);
    record::<PointerLeave>(&mut panel, "leave", &["outer", "a", "b"]);
    record::<PointerEnter>(&mut panel, "enter", &["outer", "a", "b"]);
    record::<Click>(&mut panel, "click", &["outer", "a", "b"]);
    assert_eq!(feed(&mut panel, &[press(A)]), ["enter outer", "enter a"]);
    assert_eq!(feed(&mut panel, &[release(B)]), ["out a", "over b", "leave a", "enter b", "click outer"]);
    assert_eq!(feed(&mut panel, &[Input::PointerLeave(PointerId::Mouse)]), ["leave b", "leave outer"]);
}

#[test]
fn hover_follows_elements_that_move_under_a_still_pointer() {
    let mut panel = panel(ELEMENTS, SHEET);
    panel.input(move_to(B));
    edit(&mut panel, "outer").style().translate((100, 0));
    frame(&mut panel);
    assert_eq!(["a", "b"].map(|name| named(&panel, name).states()), [States::HOVER, States::empty()]);
}

#[test]
fn each_finger_presses_on_its_own_and_stops_hovering_when_lifted() {
    let mut panel = panel(r#"<Button name="one"/><Button name="two"/>"#, "");
    let fingers = [(1, "one"), (2, "two")]
        .map(|(id, name)| (PointerId::Touch(id), named(&panel, name).rect().center()));
    fingers.iter().for_each(|(id, at)| _ = panel.input(Input::PointerDown(*id, *at, PointerButton::Primary)));
    assert_eq!(
        ["one", "two"].map(|name| named(&panel, name).states() - States::FOCUS - States::FOCUS_WITHIN),
        [States::HOVER | States::ACTIVE; 2]
    );
    fingers.iter().for_each(|(id, at)| _ = panel.input(Input::PointerUp(*id, *at, PointerButton::Primary)));
    assert_eq!(
        ["one", "two"].map(|name| named(&panel, name).states() - States::FOCUS - States::FOCUS_WITHIN),
        [States::empty(); 2]
    );
    assert_eq!(panel.drain::<Clicked>().len(), 2);
}

#[test]
fn picking_respects_transforms_clips_visibility_and_picking_mode() {
    let picked = |rules: &str, point| {
        let panel = panel(ELEMENTS, &format!("{SHEET} {rules}"));
        panel.pick(point).map(|hit| panel.get(hit).unwrap().name().to_owned())
    };
    assert_eq!(picked("", [100.0, 0.0]).unwrap(), "b");
    assert_eq!(picked("", [100.0, 50.0]), None);
    assert_eq!(picked("#outer #a { rotate: 90deg }", [50.0, 70.0]).unwrap(), "a");
    assert_eq!(picked("#outer #a { rotate: 90deg }", [10.0, 25.0]).unwrap(), "outer");
    assert_eq!(picked("#a { rotate: 90deg } #outer { overflow: hidden }", [50.0, 70.0]), None);
    assert_eq!(picked("#a { scale: 0 }", A).unwrap(), "outer");
    assert_eq!(picked("#a { opacity: 0 }", A).unwrap(), "a");
    assert_eq!(picked("#outer { visibility: hidden } #b { visibility: visible }", A), None);
    assert_eq!(picked("#outer { visibility: hidden } #b { visibility: visible }", B).unwrap(), "b");
    let panel = panel(r#"<VisualElement picking-mode="Ignore" style="height: 50px"/>"#, "");
    assert_eq!(panel.pick(A), None);
}

#[test]
fn a_handler_can_remove_its_own_element_and_is_dropped_with_it() {
    let mut panel = unstarted::<Log>(ELEMENTS, SHEET);
    let [outer, button] = ["outer", "button"].map(|name| panel.find(name).unwrap());
    let witness = Arc::new(());
    let held = witness.clone();
    panel.on(button, move |log, cx, _: &Clicked| {
        log.push(format!("{}", Arc::strong_count(&held)));
        cx.remove(outer)?;
        cx.edit(button).map(drop)
    });
    record::<Clicked>(&mut panel, "too late for", &["button"]);
    assert_eq!(feed(&mut panel, &[press(BUTTON), release(BUTTON), move_to(A)]), ["2"]);
    assert_eq!(Arc::strong_count(&witness), 1);
    assert!(
        matches!(panel.problems(), [Problem::Handler { error, .. }] if error == "the element has been removed")
    );
}

#[test]
fn handlers_added_during_an_event_wait_for_the_next() {
    let mut panel = unstarted::<Log>(ELEMENTS, SHEET);
    let a = panel.find("a").unwrap();
    let adder = panel.on(a, move |_, cx, _: &PointerDown| {
        cx.on(a, |log, _, _: &PointerDown| {
            log.push("added".into());
            Ok(())
        });
        Ok(())
    });
    assert!(feed(&mut panel, &[press(A)]).is_empty());
    panel.off(adder);
    assert_eq!(feed(&mut panel, &[press(A), press(A)]), ["added", "added"]);
}

#[test]
fn events_that_nobody_polls_do_not_pile_up() {
    let mut panel = panel(ELEMENTS, SHEET);
    for _ in 0..50 {
        panel.input(move_to(A));
        frame(&mut panel);
    }
    assert_eq!(panel.drain::<PointerMove>().len(), 1);
}

#[test]
fn a_control_hears_when_its_own_colour_changes_a_custom_property() {
    let sheet =
        "#a { color: black; --unity-image-tint-color: currentColor } .eased { transition: color 1s linear }";
    let mut panel = panel(r#"<Image name="a"/>"#, sheet);
    let tint_after = |panel: &mut Panel, milliseconds| {
        panel.update(Duration::from_millis(milliseconds));
        named(panel, "a").picture().unwrap().tint
    };
    edit(&mut panel, "a").style().color(Color::rgb(200, 0, 0));
    assert_eq!(tint_after(&mut panel, 0), Color::rgb(200, 0, 0));
    edit(&mut panel, "a").add_class("eased").style().color(Color::BLACK);
    let reds = [0, 250, 250, 500].map(|milliseconds| tint_after(&mut panel, milliseconds).r);
    assert_eq!(reds, [200, 150, 100, 0]);
}

#[test]
fn a_control_hears_when_the_panel_changes_a_custom_property() {
    let sheet = ":root { --gap: env(safe-area-inset-top) } #a { --size: 10vw } #b { --size: var(--gap) }";
    let mut panel =
        unstarted::<String>(r#"<Box name="a"/><Box name="b" style="--own: 1"/><Box name="c"/>"#, sheet);
    for name in ["a", "b", "c"] {
        let element = panel.find(name).unwrap();
        panel.on(element, move |heard, _, _: &CustomStyleResolved| {
            *heard += name;
            Ok(())
        });
    }
    let heard = |panel: &mut Panel<String>| {
        let mut heard = String::new();
        panel.update_with(Duration::ZERO, &mut heard);
        heard
    };
    assert_eq!([heard(&mut panel), heard(&mut panel)], ["ab", ""]);
    for width in [500, 600] {
        panel.set_size([width, 300]);
        assert_eq!(heard(&mut panel), "a");
        panel.set_safe_area(uitk::layout::Edges { top: width as f32 / 10.0, ..Default::default() });
        assert!(heard(&mut panel).contains('b'));
    }
}

#[test]
fn two_taps_are_a_double_tap() {
    let mut panel = panel(ELEMENTS, SHEET);
    for (finger, at) in [(1, A), (2, [A[0] + 8.0, A[1]])] {
        for input in [Input::PointerDown, Input::PointerUp] {
            panel.input(input(PointerId::Touch(finger), at, PointerButton::Primary));
        }
    }
    assert_eq!(panel.drain::<Click>().iter().map(|(_, click)| click.click_count).collect::<Vec<_>>(), [1, 2]);
}

#[test]
fn a_timer_that_is_cancelled_in_the_frame_that_it_is_due_does_not_fire() {
    let mut panel = panel(ELEMENTS, SHEET);
    let [a, b] = ["a", "b"].map(|name| panel.find(name).unwrap());
    let [_, second] = [a, b].map(|element| panel.schedule(element, Default::default(), None));
    panel.on(a, move |_, cx, _: &Tick| {
        cx.cancel(second);
        Ok(())
    });
    frame(&mut panel);
    assert_eq!(panel.drain::<Tick>().iter().map(|(element, _)| *element).collect::<Vec<_>>(), [a]);
}
