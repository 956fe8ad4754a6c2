//! Focus, the tab order, directional navigation and focus scopes.

use uitk::Direction::{self, *};
use uitk::event::*;
use uitk::{Display, Harness, Neighbor, States};

use crate::support::*;

/// The name of the focused element, or of the nearest named one around it.
fn focused(ui: &Harness) -> String {
    let element = ui.focused().map(|focused| ui.get(focused).unwrap());
    let mut around = std::iter::successors(element, |element| element.parent());
    around.find(|element| !element.name().is_empty()).map_or("", |element| element.name()).into()
}

fn walk(ui: &mut Harness, directions: &[Direction]) -> String {
    let step = |direction: &Direction| {
        ui.nav(*direction);
        focused(ui)
    };
    directions.iter().map(step).collect::<Vec<_>>().join(" ")
}

fn set_displayed(ui: &mut Harness, changes: &[(&str, bool)]) {
    for (name, is_displayed) in changes {
        edit(ui, name).style().display(if *is_displayed { Display::Flex } else { Display::None });
    }
    frame(ui);
}

/// Buttons of 40 by 20 at these positions.
fn buttons_at(places: &[(&str, i32, i32)]) -> String {
    let button = |(name, x, y): &(&str, i32, i32)| {
        let place = format!("position: absolute; left: {x}px; top: {y}px; width: 40px; height: 20px");
        format!(r#"<Button name="{name}" style="{place}; margin: 0; padding: 0"/>"#)
    };
    places.iter().map(button).collect()
}

#[test]
fn tab_takes_positive_indices_first_skips_what_cannot_take_focus_and_wraps() {
    let mut ui = harness(
        r#"<Button name="a"/><Button name="second" tabindex="2"/><Button name="out" tabindex="-1"/>
           <Button name="off" enabled="false"/><Button style="display: none"/><Button style="visibility: hidden"/>
           <Button name="b"/><Button name="first" tabindex="1"/><Label/>"#,
        "",
    );
    assert_eq!(walk(&mut ui, &[Next; 5]), "first second a b first");
    ui.key("Shift+Tab").unwrap();
    assert_eq!(focused(&ui), "b");
    ui.focus("out").unwrap();
    assert_eq!(walk(&mut ui, &[Next]), "b");
    ui.focus("out").unwrap();
    assert_eq!(walk(&mut ui, &[Previous]), "second");
}

#[test]
fn composites_and_content_containers_order_their_contents_apart() {
    let mut ui = harness(
        r#"<Button name="a"/><Toggle name="early" tabindex="1"/><Toggle tabindex="-1"/><Toggle focusable="false"/>
           <Foldout name="fold"><Button name="y"/><Button name="x" tabindex="1"/></Foldout><Button name="z"/>"#,
        "",
    );
    assert_eq!(walk(&mut ui, &[Next; 7]), "early a fold x y z early");
    assert_eq!(ui.focused_control(), ui.find("early").ok());
    assert_ne!(ui.focused(), ui.focused_control());
    assert!(named(&ui, "early").states().contains(States::FOCUS));
}

#[test]
fn focus_events_come_in_unitys_order() {
    let mut ui = Harness::with_game(unstarted(r#"<Button name="a"/><Button name="b"/>"#, ""), Vec::new());
    ui.focus("a").unwrap();
    fn record<E: Event>(ui: &mut Harness<Vec<String>>, label: &'static str) {
        let root = ui.root();
        ui.on_trickle(root, move |log, cx, _: &E| {
            log.push(format!("{label} {}", cx.get(cx.target())?.name()));
            Ok(())
        });
    }
    record::<Focus>(&mut ui, "focus");
    record::<Blur>(&mut ui, "blur");
    record::<FocusIn>(&mut ui, "in");
    record::<FocusOut>(&mut ui, "out");
    ui.click("b").unwrap();
    ui.click([390.0, 290.0]).unwrap();
    assert_eq!(ui.game, ["out a", "in b", "blur a", "focus b", "out b", "blur b"]);
}

#[test]
fn hiding_or_disabling_blurs_and_navigation_goes_on_from_there() {
    let mut ui = harness(r#"<Button name="a"/><Button name="b"/><Button name="c"/>"#, "");
    ui.focus("b").unwrap();
    edit(&mut ui, "b").set_enabled(false);
    assert_eq!(ui.focused(), None);
    assert_eq!(walk(&mut ui, &[Down]), "c");
    set_displayed(&mut ui, &[("c", false)]);
    assert_eq!(ui.focused(), None);
    assert_eq!(walk(&mut ui, &[Down]), "a");
}

#[test]
fn arrows_go_straight_then_diagonally_then_wrap() {
    let grid = buttons_at(&[("a", 0, 0), ("b", 40, 0), ("c", 80, 0), ("d", 0, 20), ("e", 40, 20)]);
    let mut ui = harness(&grid, "");
    assert_eq!(walk(&mut ui, &[Down, Right, Right, Right, Down, Down, Left]), "a b c a d a c");
    assert_eq!(walk(&mut ui, &[Down, Up]), "e b");

    let mut ui = harness(&buttons_at(&[("a", 0, 0), ("b", 100, 50), ("c", 200, 100)]), "");
    assert_eq!(walk(&mut ui, &[Right, Right, Down, Up, Left]), "a b c b a");
}

#[test]
fn a_field_counts_with_its_label() {
    let mut ui = harness(
        r#"<Button name="a" style="width: 40px"/><Toggle name="b" label="Label"/><Button name="c" style="width: 40px"/>"#,
        "",
    );
    assert_eq!(walk(&mut ui, &[Down, Down, Down, Up]), "a b c b");
}

#[test]
fn a_clipped_area_is_gone_through_before_it_is_left_and_entered_where_it_shows() {
    let rows = buttons_at(&[("r0", 0, 0), ("r1", 0, 30), ("r2", 0, 60), ("r3", 0, 90)]);
    let list = format!(
        r#"<VisualElement style="height: 50px; width: 40px; overflow: hidden">{rows}</VisualElement>"#
    );
    let mut ui = harness(&(list + &buttons_at(&[("footer", 0, 55)])), "");
    assert_eq!(walk(&mut ui, &[Down, Down, Down, Down, Down, Up]), "r0 r1 r2 r3 footer r1");
}

#[test]
fn overrides_come_from_attributes_sheets_and_code() {
    let mut ui = harness(
        r#"<Button name="a" nav-down="c" nav-up="none"/><Button name="b"/><Button name="c"/>
           <VisualElement name="group" nav-down="b"><Button name="d"/><Button name="e"/></VisualElement>"#,
        "#c { --nav-right: group; --nav-left: missing }",
    );
    ui.focus("a").unwrap();
    assert_eq!(walk(&mut ui, &[Up, Down, Left, Right, Down, Down]), "a c c d e b");
    let e = ui.find("e").unwrap();
    edit(&mut ui, "b").set_neighbor(Next, Neighbor::Element(e));
    assert_eq!(walk(&mut ui, &[Next]), "e");
    ui.focus("a").unwrap();
    edit(&mut ui, "c").set_enabled(false);
    assert_eq!(walk(&mut ui, &[Down]), "b");
}

const SCREENS: &str = r#"
    <VisualElement name="menu" focus-scope="Screen">
        <Button name="quit"/><Button name="play" autofocus="true"/><Button name="options"/>
    </VisualElement>
    <VisualElement name="settings" focus-scope="Screen" style="display: none"><Button name="sound"/><Button name="back"/></VisualElement>
    <VisualElement name="dialog" focus-scope="Trap" style="display: none">
        <Label name="question" text="Sure?"/><Button name="yes"/><Button name="no" autofocus="true"/>
    </VisualElement>"#;

#[test]
fn a_dialog_takes_focus_keeps_it_and_gives_it_back() {
    let mut ui = harness(SCREENS, "");
    assert_eq!(focused(&ui), "play");
    ui.focus("quit").unwrap();
    for _ in 0..2 {
        set_displayed(&mut ui, &[("dialog", true)]);
        assert_eq!(focused(&ui), "no");
        assert_eq!(walk(&mut ui, &[Next, Up, Down]), "yes no yes");
        for target in ["play", "question"] {
            ui.click(target).unwrap();
            assert_eq!(focused(&ui), "yes");
        }
        assert!(ui.nav(Left) && ui.key("Escape").unwrap());
        set_displayed(&mut ui, &[("dialog", false)]);
        assert_eq!(focused(&ui), "quit");
    }
    set_displayed(&mut ui, &[("dialog", true)]);
    let dialog = ui.find("dialog").unwrap();
    ui.remove(dialog).unwrap();
    frame(&mut ui);
    assert_eq!(focused(&ui), "quit");
}

#[test]
fn a_dropdown_works_inside_a_dialog() {
    let mut ui = harness(
        r#"<Button/><Button name="open"/>
           <VisualElement name="dialog" focus-scope="Trap" style="display: none">
               <DropdownField name="size" choices="S,M,L" index="0"/>
           </VisualElement>"#,
        "",
    );
    ui.focus("open").unwrap();
    set_displayed(&mut ui, &[("dialog", true)]);
    for key in ["Enter", "End", "Enter"] {
        ui.key(key).unwrap();
    }
    assert_eq!((focused(&ui), named(&ui, "size").value()), ("size".into(), Some("L".into())));
    set_displayed(&mut ui, &[("dialog", false)]);
    assert_eq!(focused(&ui), "open");
}

#[test]
fn a_screen_that_is_returned_to_has_focus_where_it_was() {
    let mut ui = harness(SCREENS, "");
    ui.focus("options").unwrap();
    for _ in 0..2 {
        set_displayed(&mut ui, &[("menu", false), ("settings", true)]);
        assert_eq!(focused(&ui), "sound");
        ui.focus("back").unwrap();
        set_displayed(&mut ui, &[("menu", true), ("settings", false)]);
        assert_eq!(focused(&ui), "options");
    }
    ui.click([390.0, 290.0]).unwrap();
    assert_eq!(walk(&mut ui, &[Down]), "play");
}

#[test]
fn keys_that_the_ui_has_no_use_for_are_left_to_the_game() {
    let keys = ["ArrowUp", "ArrowLeft", "Tab", "Space", "Enter", "Escape", "w"];
    let mut ui = harness(
        r#"<Label text="100"/><VisualElement focus-scope="Passive"><Button name="map"/></VisualElement>"#,
        "",
    );
    assert_eq!(keys.map(|key| ui.key(key).unwrap()), [false; 7]);
    ui.click("map").unwrap();
    assert_eq!(ui.drain::<Clicked>().len(), 1);
    assert_eq!(keys.map(|key| ui.key(key).unwrap()), [false; 7]);

    let mut ui = harness(r#"<Button name="only"/>"#, "");
    ui.focus("only").unwrap();
    assert_eq!(keys.map(|key| ui.key(key).unwrap()), [false, false, false, true, true, false, false]);
    assert!(!ui.key("Alt+Enter").unwrap());
}

#[test]
fn a_chat_box_in_a_hud_has_the_keys_only_while_it_is_typed_in() {
    let mut ui =
        harness(r#"<VisualElement focus-scope="Passive"><TextField name="chat"/></VisualElement>"#, "");
    ui.click("chat").unwrap();
    assert!(ui.type_text("w a") && ui.key("ArrowLeft").unwrap() && ui.key("Enter").unwrap());
    assert!(!ui.type_text("w a") && !ui.key("ArrowLeft").unwrap());
    assert_eq!(named(&ui, "chat").value(), Some("w a".into()));
}

#[test]
fn tab_and_arrows_go_through_fields_and_on_from_one_that_was_committed() {
    let mut ui = harness(r#"<TextField name="a"/><Vector2Field/><Slider name="b"/>"#, "");
    ui.nav(Next);
    ui.key("Enter").unwrap();
    assert_eq!(ui.focused(), ui.find("a").ok());
    let mut control_after = |direction| {
        ui.nav(direction);
        ui.text_editing()
            .map(|editing| editing.element)
            .or(ui.focused_control())
            .map(|it| ui.get(it).unwrap().name().to_owned())
    };
    let names = [Next, Next, Down, Next].map(|direction| control_after(direction).unwrap());
    assert_eq!(names, ["unity-x-input", "unity-y-input", "b", "a"]);
}

#[test]
fn the_key_that_moves_focus_is_not_typed_there() {
    let mut ui = harness(r#"<Button name="chat"/>"#, "");
    let (root, chat) = (ui.root(), ui.find("chat").unwrap());
    ui.on(root, move |(), cx, _: &KeyDown| cx.focus(chat));
    ui.type_text("tab");
    assert_eq!(ui.drain::<TextInput>().into_iter().map(|(_, typed)| typed.text).collect::<String>(), "ab");
}

#[test]
fn navigation_reaches_the_deepest_element_on_a_small_stack() {
    let deep = || {
        let mut ui = harness(r#"<Button name="a"/><VisualElement name="top"/>"#, "");
        let mut last = ui.find("top").unwrap();
        while let Ok(child) = ui.edit(last).unwrap().add_new("VisualElement") {
            last = child.id();
        }
        ui.edit(last).unwrap().set_name("deep").focusing().is_focusable = true;
        assert_eq!(walk(&mut ui, &[Next, Down, Previous]), "a deep a");
    };
    on_small_stack(deep);
}

#[test]
fn the_key_that_opens_a_dialog_does_not_replace_its_text() {
    let dialog = r#"<VisualElement name="dialog" focus-scope="Trap" style="display: none"><TextField name="field" value="Old"/></VisualElement>"#;
    let mut ui = harness(&format!(r#"<Button name="rename"/>{dialog}"#), "");
    let [rename, dialog, field] = ["rename", "dialog", "field"].map(|name| ui.find(name).unwrap());
    ui.on(rename, move |(), cx, _: &Clicked| {
        cx.edit(dialog).map(|mut dialog| _ = dialog.style().display(uitk::Display::Flex))
    });
    ui.focus("rename").unwrap();
    ui.panel.input(uitk::Input::KeyDown(uitk::Key::Character(' ')));
    ui.input(uitk::Input::Text(" ".into()));
    assert!(ui.text_editing().is_some());
    assert_eq!(ui.value::<String>(field).unwrap(), "Old");
}

#[test]
fn text_that_loses_focus_during_a_press_lets_go_of_the_mouse() {
    let texts = r#"<Label name="label" text="Tip" selectable="true"/><TextField name="field" value="Tip" readonly="true"/>"#;
    let mut ui = harness(&format!(r#"<VisualElement focus-scope="Passive">{texts}</VisualElement>"#), "");
    for name in ["label", "field"] {
        ui.click(name).unwrap();
        assert_eq!(ui.pointer_capture(uitk::PointerId::Mouse), None, "{name}");
    }
}
