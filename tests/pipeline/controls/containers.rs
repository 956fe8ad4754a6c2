//! The boxes, ProgressBar, TabView and TwoPaneSplitView.

use std::time::Duration;

use uitk::controls::TwoPaneSplitView;
use uitk::event::{TabClosed, TabClosing, TabReordered};
use uitk::{Harness, Input, Problem};

use crate::support::*;

fn parts(ui: &Harness, name: &str) -> Vec<String> {
    named(ui, name).children().map(|part| part.classes().last().unwrap_or(part.name()).to_owned()).collect()
}

#[test]
fn optional_parts_come_and_go_with_their_attributes() {
    let mut ui = harness(
        r#"<GroupBox name="g"><VisualElement name="child"/></GroupBox><HelpBox name="h" message-type="Info"/>
           <PopupWindow name="p" text="Title"><Label name="inside"/></PopupWindow>"#,
        "",
    );
    let [group, help] = ["g", "h"].map(|name| ui.find(name).unwrap());
    ui.set_attribute(group, "text", "Sound").unwrap();
    ui.set_attribute(help, "message-type", "Error").unwrap();
    assert_eq!(parts(&ui, "g"), ["unity-group-box__label", "child"]);
    assert_eq!(parts(&ui, "h")[0], "unity-help-box__icon--error");
    assert_eq!(with_class(&ui, "unity-help-box__icon--info"), []);
    ui.set_attribute(group, "text", "").unwrap();
    ui.set_attribute(help, "message-type", "None").unwrap();
    assert_eq!([parts(&ui, "g").len(), parts(&ui, "h").len()], [1, 1]);
    assert!(named(&ui, "inside").parent().unwrap().has_class("unity-popup-window__content-container"));
}

#[test]
fn a_progress_bar_in_the_editors_namespace_fills_within_its_range() {
    let mut ui = harness(r#"<e:ProgressBar xmlns:e="UnityEditor.UIElements" name="p" value="0.1"/>"#, "");
    assert_eq!(read::<f64>(&ui, "p"), 0.1);
    let bar = ui.find("p").unwrap();
    // The fill is 390 long when full, less its margins.
    for (value, high, width) in
        [(50.0, "100", 191.0), (1e30, "100", 386.0), (-5.0, "100", 0.0), (0.0, "0", 0.0)]
    {
        ui.set_attribute(bar, "high-value", high).unwrap();
        write(&mut ui, "p", value);
        assert_eq!(ui.get(with_class(&ui, "unity-progress-bar__progress")[0]).unwrap().rect().width, width);
    }
}

fn tab_view(attributes: &str) -> Harness {
    let tabs =
        ["a", "b", "c"].map(|name| format!(r#"<Tab name="{name}" label="Tab {name}" closeable="true"/>"#));
    harness(&format!(r#"<TabView name="v" {attributes}>{}</TabView>"#, tabs.concat()), "")
}

fn shown(ui: &Harness) -> String {
    named(ui, "v")
        .content_container()
        .children()
        .filter(|tab| tab.is_displayed())
        .map(|tab| tab.name())
        .collect()
}

fn header_texts(ui: &Harness) -> String {
    let labels = with_class(ui, "unity-tab__header-label").into_iter();
    labels.map(|label| &ui.get(label).unwrap().text().unwrap()[4..]).collect()
}

#[test]
fn headers_change_the_tab_by_pointer_and_by_gamepad() {
    let mut ui = tab_view("");
    assert_eq!(shown(&ui), "a");
    ui.click(with_class(&ui, "unity-tab__header")[1]).unwrap();
    assert_eq!(shown(&ui), "b");
    ui.input(Input::Navigate(uitk::Direction::Right));
    ui.input(Input::Submit);
    assert_eq!(changes::<i32>(&mut ui).last(), Some(&("v".into(), 2)));
    write(&mut ui, "v", 0);
    assert_eq!(shown(&ui), "a");
    let view = ui.find("v").unwrap();
    assert!(ui.set_value(view, 3).is_err());
}

#[test]
fn a_tab_closes_unless_a_handler_refuses() {
    let mut ui = tab_view("");
    let [first, second] = ["a", "b"].map(|name| ui.find(name).unwrap());
    ui.on(second, |_, cx, _: &TabClosing| {
        cx.stop_propagation();
        Ok(())
    });
    for index in [1, 0] {
        ui.click(with_class(&ui, "unity-tab__close-button")[index]).unwrap();
    }
    assert_eq!(ui.drain::<TabClosed>(), [(ui.find("v").unwrap(), TabClosed { tab: first, index: 0 })]);
    assert_eq!([header_texts(&ui), shown(&ui)], ["bc", "b"]);

    // A tab that is taken out gets its header back.
    ui.edit(second).unwrap().detach().unwrap();
    frame(&mut ui);
    assert_eq!([header_texts(&ui), shown(&ui)], ["c", "c"]);
    assert_eq!(ui.get(second).unwrap().children().next().unwrap().name(), "unity-tab__header");
    assert_eq!(ui.problems(), []);
}

#[test]
fn dragging_a_handle_reorders_tabs() {
    let mut ui = tab_view(r#"reorderable="true""#);
    ui.press("unity-tab__reorderable-handle").unwrap();
    ui.hover([390.0, 10.0]).unwrap();
    assert_eq!(with_class(&ui, "unity-tab--dragging").len(), 1);
    ui.release();
    assert_eq!(ui.drain::<TabReordered>()[0].1, TabReordered { from: 0, to: 2 });
    assert_eq!([header_texts(&ui), shown(&ui)], ["bca", "a"]);
    assert_eq!((read::<i32>(&ui, "v"), with_class(&ui, "unity-tab--dragging")), (2, vec![]));
}

#[test]
fn headers_that_overflow_scroll_by_the_two_buttons() {
    let mut ui = tab_view(r#"style="width: 150px""#);
    let [previous, next] =
        ["previous", "next"].map(|way| with_class(&ui, &format!("unity-tab-view__{way}-button"))[0]);
    let showing = |ui: &Harness| [previous, next].map(|button| ui.get(button).unwrap().is_displayed());
    assert_eq!(showing(&ui), [false, true]);
    for (button, expected) in [(next, [true, true]), (next, [true, false]), (previous, [true, true])] {
        ui.click(button).unwrap();
        ui.wait(Duration::from_secs(1));
        assert_eq!(showing(&ui), expected);
    }
    write(&mut ui, "v", 0);
    assert_eq!(showing(&ui), [false, true]);
}

fn split_view(attributes: &str, sheet: &str) -> Harness {
    let panes = r#"<VisualElement name="a"/><VisualElement name="b"/>"#;
    harness(&format!(r#"<TwoPaneSplitView name="v" {attributes}>{panes}</TwoPaneSplitView>"#), sheet)
}

fn pane_rects(ui: &Harness) -> [[f32; 4]; 2] {
    ["a", "b"].map(|name| named(ui, name).rect().to_array())
}

#[test]
fn dragging_the_line_resizes_panes_within_their_minimums() {
    let mut ui = split_view("", "#a { min-width: 50px; } #b { min-width: 99px; }");
    assert_eq!(pane_rects(&ui), [[0.0, 0.0, 100.0, 300.0], [101.0, 0.0, 299.0, 300.0]]);
    for (x, width) in [(150.5, 150.0), (5.0, 50.0), (390.0, 300.0)] {
        ui.drag("unity-dragline", [x, 150.0]).unwrap();
        assert_eq!([pane_rects(&ui)[0][2], named(&ui, "unity-dragline-anchor").rect().x], [width; 2]);
        assert_eq!(read::<f32>(&ui, "v"), width);
    }
    for (panel_width, width) in [(300, 200.0), (400, 300.0)] {
        ui.set_size([panel_width, 300]);
        frame(&mut ui);
        assert_eq!(pane_rects(&ui)[0][2], width);
    }
    assert_eq!(ui.problems(), []);
    assert!(!frame(&mut ui).needs_update);
}

#[test]
fn the_second_pane_can_be_the_fixed_one_and_either_can_collapse() {
    let mut ui = split_view(r#"fixed-pane-index="1" fixed-pane-initial-dimension="80""#, "");
    let view = ui.find("v").unwrap();
    ui.set_attribute(view, "orientation", "Vertical").unwrap();
    frame(&mut ui);
    let before = pane_rects(&ui);
    assert_eq!(before, [[0.0, 0.0, 400.0, 219.0], [0.0, 220.0, 400.0, 80.0]]);
    assert_eq!(named(&ui, "unity-dragline-anchor").rect().to_array(), [0.0, 219.0, 400.0, 1.0]);
    for (pane, second) in [(Some(0), [0.0, 0.0, 400.0, 300.0]), (None, before[1])] {
        ui.with_control(view, |view: &mut TwoPaneSplitView, ui| view.collapse(ui, pane)).unwrap();
        frame(&mut ui);
        assert_eq!(pane_rects(&ui)[1], second);
    }
    edit(&mut ui, "v").add_new("Label").unwrap();
    frame(&mut ui);
    assert!(matches!(ui.problems(), [Problem::Handler { error, .. }] if error.contains("exactly two")));
}
