//! What the player and the game have done survives a reload.

use serde_json::json;
use uitk::controls::{CollectionView, ScrollView, TextField};
use uitk::event::{BindRow, Blur};
use uitk::{Binding, Translator};

use super::*;

#[test]
fn typing_goes_on_in_a_field_that_was_wrapped_and_relabelled() {
    let mut ui = harness(r#"<TextField name="x" value="old" is-delayed="true"/>"#, "");
    ui.click("x").unwrap();
    ui.type_text("Ada");
    ui.key("ArrowLeft").unwrap();
    let (field, focused) = (ui.find("x").unwrap(), ui.focused());

    let edited =
        r#"<ScrollView><TextField name="x" label="Name" value="new" is-delayed="true"/></ScrollView>"#;
    ui.replace_bundle(Files::new(edited, "").bundle());
    ui.frame(Duration::ZERO);
    assert_eq!((ui.focused(), ui.drain::<Blur>().len()), (focused, 0));
    ui.type_text("r");
    assert_eq!(ui.control::<TextField>(field).unwrap().typed_text(), "Adra");
    assert_eq!(texts(&ui), "Name Adra");
}

#[test]
fn a_value_follows_the_file_until_the_player_or_the_game_has_set_it() {
    let fields = |value, index| {
        let slider = |name| format!(r#"<SliderInt name="{name}" value="{value}"/>"#);
        let dropdown = format!(r#"<DropdownField name="choice" choices="a,b,c" index="{index}"/>"#);
        ["untouched", "played", "coded"].map(slider).concat() + &dropdown
    };
    let mut ui = harness(&fields(1, 0), "");
    ui.focus("played").unwrap();
    ui.key("End").unwrap();
    write(&mut ui, "coded", 7);
    write(&mut ui, "choice", "c");
    save(&mut ui, &fields(2, 1));
    assert_eq!(["untouched", "played", "coded"].map(|name| read::<i32>(&ui, name)), [2, 10, 7]);
    assert_eq!(read::<String>(&ui, "choice"), "c");
}

#[test]
fn a_scroll_view_that_moves_keeps_its_offset() {
    let view = r#"<ScrollView name="x" style="height: 50px"><Label style="height: 500px"/></ScrollView>"#;
    let mut panel = panel(view, "");
    let id = panel.find("x").unwrap();
    panel.with_control(id, |view: &mut ScrollView, ui| view.set_offset(ui, [0.0, 120.0])).unwrap();
    frame(&mut panel);
    save(&mut panel, &format!("<Label/><Box>{}</Box>", view.replace("50px", "60px")));
    assert_eq!(panel.control::<ScrollView>(id).unwrap().offset(), [0.0, 120.0]);
}

#[test]
fn the_rows_of_a_list_follow_their_template_and_keep_their_items() {
    let files = |row: &str| {
        Files::new(r#"<ListView name="x" item-template="row.uxml" style="height: 44px"/>"#, "")
            .with("row.uxml", template(row))
    };
    let mut panel = files(r#"<Label name="title" text="?"/>"#).show();
    let list = panel.find("x").unwrap();
    panel.on(list, |_, cx, &BindRow { row, index }| {
        let title = cx.get(row)?.find("title")?;
        cx.edit(title)?.set_text(index.to_string());
        Ok(())
    });
    let fill =
        |list: &mut CollectionView, ui: &mut Ui| list.set_item_count(ui, 2).and(list.set_selection(ui, [1]));
    panel.with_control(list, fill).unwrap();
    frame(&mut panel);
    files(r#"<Label text="-"/><Box><Label name="title" text="Title"/></Box>"#).load_into(&mut panel);
    assert_eq!(texts(&panel), "- 0 - 1");
    assert_eq!(panel.control::<CollectionView>(list).unwrap().selection().collect::<Vec<_>>(), [1]);
}

#[test]
fn what_code_removed_moved_or_detached_stays_so() {
    let labels = |names: &str| {
        names.split(' ').map(|name| format!(r#"<Label name="{name}" text="{name}"/>"#)).collect::<String>()
    };
    let page = |names, classes| format!(r#"<Box name="box" class="{classes}"/>{}"#, labels(names));
    let mut panel = panel(&page("a b c d", "old dropped"), "");
    let [a, b, c] = ["a", "b", "c"].map(|name| panel.find(name).unwrap());
    panel.remove(a).unwrap();
    edit(&mut panel, "box").remove_class("dropped").add_class("mine").add(c).unwrap();
    panel.edit(b).unwrap().detach().unwrap();

    save(&mut panel, &page("e d c b a", "dropped new").replace(r#"text="b""#, r#"text="B""#));
    assert_eq!(texts(&panel), "c e d");
    assert_eq!(panel.get(b).unwrap().text(), Some("B"));
    assert_eq!(named(&panel, "box").classes().collect::<Vec<_>>(), ["unity-box", "mine", "new"]);

    save(&mut panel, &labels("e d c b a"));
    assert_eq!((texts(&panel).as_str(), panel.find("c").unwrap()), ("e d c", c));
}

#[test]
fn declarations_and_sheets_from_code_stay_above_the_files() {
    let files = |style: &str, sheet: &str| {
        Files::new(&format!(r#"<Box name="x" style="{style}"><Style src="{sheet}"/></Box>"#), "")
            .with("a.uss", "Box { top: 1px; left: 1px }")
            .with("b.uss", "Box { top: 2px; right: 2px }")
            .with("mine.uss", "Box { top: 3px }")
    };
    let mut panel = files("width: 1px; height: 1px", "a.uss").show();
    let (added, _) = uitk_importer::parse_declarations("width: 9px", Dialect::Extended);
    edit(&mut panel, "x").add_declarations(&added).add_sheet("mine.uss").unwrap();
    files("width: 2px; height: 2px", "b.uss").load_into(&mut panel);
    let values = ["width", "height", "top", "left", "right"].map(|property| value(&panel, "x", property));
    assert_eq!(values, ["9px", "2px", "3px", "auto", "2px"]);
}

#[test]
fn declared_bindings_follow_the_file_and_those_from_code_stay() {
    let label = |text: &str, path: Option<&str>| {
        let binding = path.map(|path| format!(r#"<DataBinding property="text" data-source-path="{path}"/>"#));
        format!(
            r#"<Label text="{text}"><Bindings xmlns="">{}</Bindings></Label><Label name="x"/>"#,
            binding.unwrap_or_default().replace("<Data", "<UnityEngine.UIElements.Data")
        )
    };
    let mut panel = panel(&label("?", Some("a")), "");
    let (root, other) = (panel.root(), panel.find("x").unwrap());
    panel.set_data(root, &json!({ "a": "A", "b": "B", "c": "C" })).unwrap();
    panel.bind(other, Binding::new("text", "c")).unwrap();
    frame(&mut panel);
    for (text, path, shown) in
        [("!", Some("a"), "A C"), ("!", Some("b"), "B C"), ("!", None, "! C"), ("?", Some("a"), "A C")]
    {
        save(&mut panel, &label(text, path));
        assert_eq!(texts(&panel), shown);
    }
}

#[test]
fn changed_texts_are_translated() {
    struct Shouting;
    impl Translator for Shouting {
        fn locale(&self) -> &str {
            "en"
        }

        fn translate(&self, table: &str, key: &str) -> Option<String> {
            Some(format!("{table}{key}!"))
        }
    }
    let localized = |entry| {
        let string = r#"UnityEngine.Localization.LocalizedString property="text" table="Menu/""#;
        format!(
            r#"<Label name="x" text="{entry}"><Bindings xmlns=""><{string} entry="{entry}"/></Bindings></Label>"#
        )
    };
    let mut panel = panel(r#"<Label name="x" text="Play"/>"#, "");
    panel.set_translator(Some(Box::new(Shouting)));
    for (elements, shown) in [
        (r#"<Label name="x" text="Go"/><Label text="New"/>"#, "Go! New!"),
        (&localized("a"), "Menu/a!"),
        (&localized("b"), "Menu/b!"),
        (r#"<Label name="x" text="b"/>"#, "b!"),
        (r#"<Label name="x"/>"#, ""),
    ] {
        save(&mut panel, elements);
        assert_eq!(texts(&panel), shown);
    }
}
