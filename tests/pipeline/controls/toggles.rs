//! Button, Toggle, Foldout, radio buttons and button groups.

use std::time::Duration;

use uitk::event::Clicked;
use uitk::{Harness, Input, Query, States};

use crate::support::*;

fn is_checked(ui: &Harness, name: &str) -> bool {
    named(ui, name).states().contains(States::CHECKED)
}

#[test]
fn submit_clicks_a_button_and_shows_it_pressed_for_a_moment() {
    let mut ui = harness(r#"<Label text="Title" focusable="true"/><Button name="play" text="Play"/>"#, "");
    ui.key("Tab").unwrap();
    assert!(ui.input(Input::Submit));
    assert_eq!(ui.drain::<Clicked>(), [(ui.find("play").unwrap(), Clicked)]);
    ui.wait(Duration::from_millis(90));
    assert!(named(&ui, "play").states().contains(States::ACTIVE));
    ui.wait(Duration::from_millis(30));
    assert!(!named(&ui, "play").states().contains(States::ACTIVE));
    assert_eq!(ui.last_frame.next_timer, None);
}

#[test]
fn a_button_with_an_icon_keeps_its_text() {
    let mut ui = harness(r#"<Button name="ok" icon-image="unity-theme://tick" text="Yes"/>"#, "");
    let button = ui.find("ok").unwrap();
    let parts = |ui: &Harness| -> Vec<String> {
        named(ui, "ok").children().map(|part| format!("{part} {}", part.text().unwrap_or("-"))).collect()
    };
    assert_eq!(parts(&ui), ["Image.unity-image.unity-button__image -", "TextElement.unity-text-element Yes"]);
    assert_eq!(named(&ui, "ok").text(), Some("Yes"));
    assert_eq!(named(&ui, "ok").layout().height, 24.0 + 22.0);
    assert!(!named(&ui, "ok").has_class("unity-button--with-icon-only"));
    ui.click("ok").unwrap();
    assert_eq!(ui.drain::<Clicked>().len(), 1);

    edit(&mut ui, "ok").set_text("");
    frame(&mut ui);
    assert!(named(&ui, "ok").has_class("unity-button--with-icon-only"));

    edit(&mut ui, "ok").set_plain_text("<b>No");
    ui.set_attribute(button, "icon-image", "").unwrap();
    frame(&mut ui);
    let mut twin = harness(r#"<Button name="ok"/>"#, "");
    edit(&mut twin, "ok").set_plain_text("<b>No");
    frame(&mut twin);
    assert_eq!(named(&ui, "ok").to_string(), named(&twin, "ok").to_string());
    assert_eq!(ui.element_count(), twin.element_count());
    ui.blur();
    ui.hover([0.0, 299.0]).unwrap();
    assert!(picture(&ui) == picture(&twin));
}

#[test]
fn a_toggle_flips_by_click_and_submit_but_not_when_disabled() {
    let mut ui = harness(
        r#"<Toggle name="a" label="A"/><Toggle name="b" label="B" toggle-on-label-click="false"/>
           <Toggle name="c" enabled="false"/>"#,
        "",
    );
    let label_of = |ui: &Harness, name| named(ui, name).children().next().unwrap().id();
    ui.click(label_of(&ui, "a")).unwrap();
    assert_eq!(changes::<bool>(&mut ui), [("a".into(), true)]);
    ui.key("Enter").unwrap();
    assert_eq!(changes::<bool>(&mut ui), [("a".into(), false)]);
    ui.click(label_of(&ui, "b")).unwrap();
    ui.click("c").unwrap();
    assert!(!is_checked(&ui, "b") && !is_checked(&ui, "c"));
    ui.click("b").unwrap();
    assert!(is_checked(&ui, "b") && read::<bool>(&ui, "b"));
}

#[test]
fn the_tick_is_tinted_and_can_be_replaced() {
    let toggle = r#"<Toggle value="true"/>"#;
    let count =
        |sheet, color: [u8; 4]| picture(&panel(toggle, sheet)).pixels().filter(|it| it.0 == color).count();
    let red = "#unity-checkmark { -unity-background-image-tint-color: red; }";
    assert!(count("", [0x32, 0x32, 0x32, 255]) > 20);
    assert_eq!(count(red, [255, 0, 0, 255]), count("", [0x32, 0x32, 0x32, 255]));
    assert_eq!(count("#unity-checkmark { background-image: none; }", [0x32, 0x32, 0x32, 255]), 0);
}

#[test]
fn a_foldout_opens_by_click_and_by_arrows_and_speaks_for_its_toggle() {
    let mut ui = harness(
        r#"<Foldout name="more" text="More" value="false" toggle-on-label-click="false">
             <Toggle name="inner"/></Foldout>"#,
        "",
    );
    let heard = std::sync::Arc::new(std::sync::Mutex::new(Vec::new()));
    let (root, log) = (ui.root(), heard.clone());
    ui.on(root, move |_, cx, change: &uitk::event::Changed<bool>| {
        log.lock().unwrap().push(format!("{} {}", cx.get(cx.target())?.name(), change.new));
        Ok(())
    });
    ui.click(with_class(&ui, "unity-foldout__text")[0]).unwrap();
    assert!(!named(&ui, "inner").is_displayed());
    ui.click("unity-checkmark").unwrap();
    ui.click("inner").unwrap();
    ui.focus("more").unwrap();
    ui.key("ArrowLeft").unwrap();
    assert!(!named(&ui, "inner").is_displayed());
    ui.key("ArrowRight").unwrap();
    assert!(is_checked(&ui, "more"));
    assert_eq!(*heard.lock().unwrap(), ["more true", "inner true", "more false", "more true"]);
}

#[test]
fn one_radio_button_is_on_in_each_scope() {
    let mut ui = harness(
        r#"<RadioButton name="a" value="true"/><VisualElement><RadioButton name="b"/></VisualElement>
           <GroupBox text="Own"><RadioButton name="c" value="true"/><RadioButton name="d"/></GroupBox>"#,
        "",
    );
    let on =
        |ui: &Harness| ["a", "b", "c", "d"].into_iter().filter(|name| read(ui, name)).collect::<String>();
    ui.click("b").unwrap();
    assert_eq!(changes::<bool>(&mut ui), [("a".into(), false), ("b".into(), true)]);
    ui.click("b").unwrap();
    assert_eq!(on(&ui), "bc");
    write(&mut ui, "d", true);
    assert_eq!(on(&ui), "bd");
    assert_eq!(changes::<bool>(&mut ui), []);
}

#[test]
fn of_radio_buttons_that_join_while_on_one_stays_on() {
    let many = r#"<RadioButton value="true"/>"#.repeat(3000);
    let mut ui = harness(
        &format!(
            r#"<RadioButton name="first" value="true"/>{many}
               <RadioButtonGroup name="g" value="0" choices="A"><Box name="box"><RadioButton value="true"/></Box></RadioButtonGroup>"#
        ),
        "",
    );
    let on = |ui: &Harness| {
        Vec::from_iter(ui.query(Query::Type("RadioButton")).filter(|button| ui.value(*button).unwrap()))
    };
    assert!(on(&ui).len() == 2 && read(&ui, "first") && read::<i32>(&ui, "g") == 0);

    let late = [ui.find("box").unwrap(), ui.root()].map(|parent| {
        let button = ui.create("RadioButton");
        ui.set_value(button, true).unwrap();
        ui.edit(parent).unwrap().add(button).unwrap();
        button
    });
    frame(&mut ui);
    assert_eq!((on(&ui), read(&ui, "g")), (late.to_vec(), 2));
    assert_eq!(changes::<bool>(&mut ui), []);
}

#[test]
fn a_radio_group_counts_its_choices_then_its_children() {
    let mut ui = harness(
        r#"<RadioButtonGroup name="g" value="2" choices="A, B"><RadioButton name="c"/></RadioButtonGroup>
           <RadioButtonGroup name="h"><RadioButton/><RadioButton value="true"/></RadioButtonGroup>"#,
        "",
    );
    assert!(is_checked(&ui, "c"));
    assert_eq!(read::<i32>(&ui, "h"), 1);
    for key in ["Tab", "Tab", "Enter"] {
        ui.key(key).unwrap();
    }
    assert_eq!(changes::<i32>(&mut ui), [("g".into(), 1)]);
    assert!(!is_checked(&ui, "c"));

    let (group, focused) = (ui.find("g").unwrap(), ui.focused());
    ui.set_attribute(group, "choices", "Eins,Zwei").unwrap();
    assert_eq!(ui.focused(), focused);
    write(&mut ui, "c", true);
    assert_eq!(read::<i32>(&ui, "g"), 2);
    write(&mut ui, "g", 7);
    assert!(
        named(&ui, "g").query(Query::Type("RadioButton")).all(|button| !ui.value::<bool>(button).unwrap())
    );
    assert_eq!(ui.problems(), []);
}

fn button_group(attributes: &str) -> Harness {
    let buttons = ["a", "b", "c"].map(|name| format!(r#"<Button name="{name}" text="{name}"/>"#)).concat();
    harness(&format!(r#"<ToggleButtonGroup name="g" {attributes}>{buttons}</ToggleButtonGroup>"#), "")
}

#[test]
fn a_button_group_keeps_its_rules() {
    for (attributes, clicks, expected) in [
        ("", "", "a"),
        ("", "bb", "b"),
        (r#"value="100""#, "", "c"),
        (r#"allow-empty-selection="true""#, "bb", ""),
        (r#"value="110" is-multiple-selection="true""#, "ab", "ac"),
        (r#"is-multiple-selection="true""#, "a", "a"),
    ] {
        let mut ui = button_group(attributes);
        clicks.split_inclusive(|_| true).for_each(|name| _ = ui.click(name).unwrap());
        let names = ["a", "b", "c"];
        assert_eq!(read::<Vec<bool>>(&ui, "g"), names.map(|name| expected.contains(name)), "{attributes}");
        assert_eq!(names.map(|name| is_checked(&ui, name)), names.map(|name| expected.contains(name)));
    }
}

#[test]
fn a_button_group_follows_its_children() {
    let mut ui = button_group("");
    ui.click("c").unwrap();
    assert_eq!(changes::<Vec<bool>>(&mut ui), [("g".into(), vec![false, false, true])]);
    let first = edit(&mut ui, "a").detach().unwrap().id();
    edit(&mut ui, "g").add_new("Label").unwrap().set_name("stray");
    frame(&mut ui);
    assert_eq!(read::<Vec<bool>>(&ui, "g"), [false, true]);
    assert!(named(&ui, "b").has_class("unity-button-group__button--left"));
    assert_eq!(ui.get(first).unwrap().to_string(), "Button#a.unity-text-element.unity-button");
    assert_eq!(named(&ui, "stray").parent().unwrap().name(), "g");

    edit(&mut ui, "g").clear();
    frame(&mut ui);
    assert!(named(&ui, "unity-button-group__empty-label").is_displayed());
    assert_eq!(ui.problems(), []);
}
