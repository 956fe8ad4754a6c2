//! Documents and panels on top of one another.

use std::time::Duration;

use uitk::event::*;
use uitk::{Direction, Display, Input, Panel, Stack, States};

use crate::support::*;

const SHARED: [f32; 2] = [20.0, 10.0];
const LOWER_ONLY: [f32; 2] = [300.0, 10.0];

/// An upper panel with a narrow button, over one with two wide ones.
fn panels() -> [Panel; 2] {
    let mut upper =
        panel(r#"<VisualElement name="box" style="width: 100px"><Button name="a"/></VisualElement>"#, "");
    upper.set_sorting_order(1.0);
    [upper, panel(r#"<Button name="a"/><Button name="b"/>"#, "")]
}

fn feed(panels: &mut [Panel; 2], inputs: &[Input]) -> bool {
    let mut stack = Stack::new(panels);
    let is_taken = inputs.iter().fold(false, |_, input| stack.input_with(input.clone(), &mut ()));
    stack.update_with(Duration::ZERO, &mut ());
    is_taken
}

fn in_state(panels: &[Panel; 2], state: States) -> [bool; 2] {
    panels.each_ref().map(|panel| named(panel, "a").states().contains(state))
}

#[test]
fn documents_lie_by_their_order() {
    let mut panel = panel(r#"<Button/>"#, "");
    let first = panel.get(panel.root()).unwrap().children().next().unwrap().id();
    panel.set_document_order(first, 5.0).unwrap();
    let [second, third] = [(); 2].map(|()| panel.add_document("main.uxml").unwrap());
    let order = |panel: &Panel| -> Vec<_> {
        panel.get(panel.root()).unwrap().children().map(|root| root.id()).collect()
    };
    assert_eq!(order(&panel), [second, third, first]);
    panel.set_document_order(third, -1.0).unwrap();
    panel.set_document_order(second, 5.0).unwrap();
    assert_eq!(order(&panel), [third, first, second]);
    frame(&mut panel);
    assert_eq!(panel.get(panel.pick(SHARED).unwrap()).unwrap().parent().unwrap().id(), second);
}

#[test]
fn a_pointer_falls_through_and_hovers_in_one_panel_only() {
    let panels = &mut panels();
    assert!(feed(panels, &[move_to(LOWER_ONLY)]));
    assert_eq!(in_state(panels, States::HOVER), [false, true]);
    assert!(feed(panels, &[press(SHARED), release(SHARED)]));
    assert_eq!(in_state(panels, States::HOVER), [true, false]);
    assert_eq!(panels.each_mut().map(|panel| panel.drain::<Clicked>().len()), [1, 0]);
    for (display, hover) in [(Display::None, [false, true]), (Display::Flex, [true, false])] {
        edit(&mut panels[0], "box").style().display(display);
        feed(panels, &[]);
        assert_eq!(in_state(panels, States::HOVER), hover);
    }
    assert!(!feed(panels, &[press([300.0, 250.0])]));
}

#[test]
fn a_capture_in_a_lower_panel_holds_under_an_upper_one() {
    let panels = &mut panels();
    feed(panels, &[press(LOWER_ONLY), move_to(SHARED)]);
    assert_eq!(in_state(panels, States::HOVER | States::ACTIVE), [false, true]);
    feed(panels, &[release(SHARED)]);
    assert_eq!(panels.each_mut().map(|panel| panel.drain::<Clicked>().len()), [0, 1]);
    assert_eq!(in_state(panels, States::HOVER), [true, false]);
}

#[test]
fn keys_go_to_the_panel_with_focus_and_never_below_a_trap() {
    let panels = &mut panels();
    let down = Input::Navigate(Direction::Down);
    feed(panels, &[press(SHARED), release(SHARED), press(LOWER_ONLY), release(LOWER_ONLY), down.clone()]);
    assert_eq!(panels.each_ref().map(|panel| panel.focused()), [None, panels[1].find("b").ok()]);

    edit(&mut panels[0], "box").set_focus_scope(uitk::FocusScope::Trap);
    assert!(feed(panels, &[down.clone(), press(SHARED), release(SHARED), down.clone()]));
    assert_eq!(in_state(panels, States::FOCUS), [true, false]);
    edit(&mut panels[0], "box").style().display(Display::None);
    feed(panels, &[down]);
    assert_eq!(in_state(panels, States::FOCUS), [false, true]);
}
