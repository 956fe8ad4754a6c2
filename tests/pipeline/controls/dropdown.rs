//! DropdownField, EnumField and their menu.

use uitk::controls::{DropdownField, EnumTypes};
use uitk::event::Clicked;
use uitk::{Direction, ElementId, Harness, Input, Panel, PointerButton, PointerId, Rect, States};

use crate::support::*;

const FIELD: &str = r#"<DropdownField name="d" label="Quality" choices="Low,Medium,,High,Low" index="1"/>"#;

fn items(ui: &Harness) -> Vec<ElementId> {
    with_class(ui, "unity-base-dropdown__item")
}

fn highlighted(ui: &Harness) -> Vec<usize> {
    let is_hovered = |item: &ElementId| ui.get(*item).unwrap().states().contains(States::HOVER);
    items(ui).iter().enumerate().filter(|(_, item)| is_hovered(item)).map(|(index, _)| index).collect()
}

fn rect_of(ui: &Harness, class: &str) -> Rect {
    ui.get(with_class(ui, class)[0]).unwrap().rect()
}

fn has_focus(ui: &Harness) -> bool {
    named(ui, "d").states().contains(States::FOCUS)
}

#[test]
fn the_mouse_opens_the_menu_under_the_input_and_picks() {
    let mut ui = harness(FIELD, "");
    let count = ui.element_count();
    ui.click(with_class(&ui, "unity-base-field__label")[0]).unwrap();
    assert_eq!(items(&ui), []);

    ui.click("d").unwrap();
    assert_eq!((items(&ui).len(), with_class(&ui, "unity-base-dropdown__separator").len()), (3, 1));
    assert!(named(&ui, "d").states().contains(States::ACTIVE));
    let (input, menu) =
        (rect_of(&ui, "unity-base-field__input"), rect_of(&ui, "unity-base-dropdown__container-outer"));
    assert_eq!([menu.x, menu.y, menu.width], [input.x, input.y + input.height + 4.0, input.width]);

    ui.click(items(&ui)[2]).unwrap();
    assert_eq!(changes::<String>(&mut ui), [("d".into(), "High".into())]);
    assert_eq!(ui.control::<DropdownField>(ui.find("d").unwrap()).unwrap().index(), Some(3));
    assert!(has_focus(&ui) && !named(&ui, "d").states().contains(States::ACTIVE));
    assert_eq!((ui.element_count(), ui.problems()), (count, &[][..]));
}

#[test]
fn one_press_can_slide_to_an_item_and_a_finger_can_tap_one() {
    let mut ui = harness(FIELD, "");
    ui.press("d").unwrap();
    ui.hover(items(&ui)[0]).unwrap();
    ui.release();
    assert_eq!(read::<String>(&ui, "d"), "Low");

    let tap = |ui: &mut Harness, element| {
        let position = ui.get(element).unwrap().rect().center();
        for input in [Input::PointerDown, Input::PointerUp] {
            ui.input(input(PointerId::Touch(1), position, PointerButton::Primary));
        }
    };
    let field = ui.find("d").unwrap();
    tap(&mut ui, field);
    let item = items(&ui)[1];
    tap(&mut ui, item);
    assert_eq!(read::<String>(&ui, "d"), "Medium");
}

#[test]
fn keys_and_a_gamepad_move_the_highlight_whatever_is_under_the_mouse() {
    let mut ui = harness(FIELD, "");
    ui.focus("d").unwrap();
    ui.input(Input::Submit);
    assert_eq!(highlighted(&ui), [1]);
    ui.hover(items(&ui)[0]).unwrap();
    for (key, expected) in [("ArrowUp", 0), ("End", 2), ("ArrowDown", 2), ("ArrowLeft", 2), ("Home", 0)] {
        assert!(ui.key(key).unwrap());
        assert_eq!(highlighted(&ui), [expected], "{key}");
    }
    ui.input(Input::Cancel);
    assert!(items(&ui).is_empty() && has_focus(&ui));

    for input in [Input::Submit, Input::Navigate(Direction::Down), Input::Submit] {
        ui.input(input);
    }
    assert_eq!(changes::<String>(&mut ui), [("d".into(), "High".into())]);
    assert!(items(&ui).is_empty() && has_focus(&ui));
}

#[test]
fn a_long_menu_stays_on_screen_and_scrolls_to_its_highlight() {
    let choices = (0..40).map(|number| number.to_string()).collect::<Vec<_>>().join(",");
    for (top, is_above) in [(20, false), (240, true)] {
        let style = format!("position: absolute; top: {top}px; left: 300px; width: 200px");
        let mut ui = harness(
            &format!(r#"<DropdownField name="d" choices="{choices}" index="20" style="{style}"/>"#),
            "",
        );
        ui.focus("d").unwrap();
        ui.key("Enter").unwrap();
        let menu = rect_of(&ui, "unity-base-dropdown__container-outer");
        assert_eq!(menu.x + menu.width, 398.0);
        assert!(menu.y >= 2.0 && menu.y + menu.height <= 298.0 && menu.height > 200.0, "{menu:?}");
        assert_eq!(menu.y < top as f32, is_above);
        ui.locate(items(&ui)[20]).unwrap();
        ui.key("End").unwrap();
        ui.click(items(&ui)[39]).unwrap();
        assert_eq!(read::<String>(&ui, "d"), "39");
    }
}

#[test]
fn the_menu_closes_without_a_choice() {
    let ways: [fn(&mut Harness); 7] = [
        |ui| _ = ui.click([5.0, 60.0]).unwrap(),
        |ui| ui.set_size([500, 300]),
        |ui| ui.focus("b").unwrap(),
        |ui| _ = edit(ui, "d").detach().unwrap(),
        |ui| _ = edit(ui, "d").style().display(uitk::Display::None),
        |ui| _ = ui.find("d").map(|field| ui.remove(field)),
        |ui| _ = ui.find("d").map(|field| ui.set_attribute(field, "choices", "One")),
    ];
    for (number, close) in ways.into_iter().enumerate() {
        let mut ui = harness(&format!(r#"{FIELD}<Button name="b" text="Under"/>"#), "");
        ui.click("d").unwrap();
        close(&mut ui);
        frame(&mut ui);
        assert_eq!(with_class(&ui, "unity-base-dropdown"), [], "{number}");
        assert_eq!((changes::<String>(&mut ui), ui.drain::<Clicked>()), (vec![], vec![]), "{number}");
        assert_eq!(ui.problems(), [], "{number}");
    }
}

#[test]
fn the_menu_takes_the_fields_font_and_the_sheets_of_the_panels_root() {
    let mut ui = harness(FIELD, "#d { font-size: 20px; } .unity-base-dropdown__item { height: 50px; }");
    ui.click("d").unwrap();
    let label = ui.get(with_class(&ui, "unity-base-dropdown__label")[0]).unwrap();
    assert_eq!(label.style().inherited.font_size.pixels(), 20.0);
    assert_ne!(rect_of(&ui, "unity-base-dropdown__item").height, 50.0);
    let root = ui.root();
    ui.edit(root).unwrap().add_sheet("main.uss").unwrap();
    frame(&mut ui);
    assert_eq!(rect_of(&ui, "unity-base-dropdown__item").height, 50.0);
}

#[test]
fn the_value_does_not_depend_on_when_the_choices_come() {
    let mut ui = harness(r#"<DropdownField name="d" index="1"/><DropdownField name="e"/>"#, "");
    write(&mut ui, "e", "B, too");
    for name in ["d", "e"] {
        let field = ui.find(name).unwrap();
        ui.with_control(field, |field: &mut DropdownField, ui| field.set_choices(ui, ["A", "B, too"]))
            .unwrap();
        assert_eq!(read::<String>(&ui, name), "B, too");
        assert_eq!(ui.control::<DropdownField>(field).unwrap().index(), Some(1));
    }
}

#[test]
fn an_enum_field_has_registered_members_or_choices() {
    let fields = r#"<EnumField name="d" value="Hard" type="Game.Level, Assembly-CSharp"/>
                    <EnumField name="e" choices="On,Off"/>"#;
    let files = [("main.uxml", document(fields)), ("main.uss", String::new())];
    let files = files.each_ref().map(|(name, text)| (*name, text.as_bytes()));
    let mut panel = Panel::new(bundle_of(&files, uitk::asset::Dialect::Extended));
    panel.register(EnumTypes::default().with("Game.Level", ["Easy", "Hard"]).into());
    panel.add_document("main.uxml").unwrap();
    let mut ui = Harness::new(panel);
    assert_eq!([read::<String>(&ui, "d"), read(&ui, "e")], ["Hard", "On"]);
    ui.click("d").unwrap();
    ui.click(items(&ui)[0]).unwrap();
    assert_eq!(changes::<String>(&mut ui), [("d".into(), "Easy".into())]);
}

#[test]
fn bound_choices_are_plain_text_and_the_index_flows_back() {
    let mut ui = harness(
        r#"<DropdownField name="d"><Bindings><DataBinding property="index" data-source-path="chosen"/>
           <DataBinding property="choices" data-source-path="names"/></Bindings></DropdownField>"#,
        "",
    );
    let root = ui.root();
    ui.set_data(root, &serde_json::json!({ "chosen": 0, "names": ["Smith, J", "<size=90>Big"] })).unwrap();
    frame(&mut ui);
    assert_eq!(read::<String>(&ui, "d"), "Smith, J");
    ui.click("d").unwrap();
    let heights: Vec<_> = items(&ui).iter().map(|item| ui.get(*item).unwrap().rect().height).collect();
    assert_eq!(heights, [heights[0]; 2]);
    ui.click(items(&ui)[1]).unwrap();
    assert_eq!(ui.data_at::<i32>(root, "chosen").unwrap(), 1);
    assert_eq!(named(&ui, "d").rect().height, 39.0);
}
