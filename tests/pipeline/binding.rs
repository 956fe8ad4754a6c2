//! Data binding, to ordinary Rust structs.

use serde::{Deserialize, Serialize};
use serde_json::json;
use uitk::event::DataEdited;
use uitk::{Binding, BindingMode, ElementId, Harness};

use crate::support::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Settings {
    name: String,
    audio: Audio,
    friends: Vec<Friend>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Audio {
    muted: bool,
    volume: f32,
    channels: u8,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Friend {
    name: String,
    invited: bool,
}

/// An element with one binding. `binding` holds its further attributes.
fn bound(tag: &str, name: &str, property: &str, path: &str, binding: &str) -> String {
    let type_name = tag.split(' ').next().unwrap();
    format!(
        r#"<{tag} name="{name}"><Bindings><DataBinding property="{property}" data-source-path="{path}" {binding}/></Bindings></{type_name}>"#
    )
}

fn with_data(elements: &str, data: &impl Serialize) -> (Harness, ElementId) {
    let mut panel = unstarted(elements, "");
    let root = panel.find("main-container").unwrap();
    panel.set_data(root, data).unwrap();
    (Harness::new(panel), root)
}

fn text<'a>(harness: &'a Harness, name: &str) -> &'a str {
    named(harness, name).text().unwrap()
}

fn problems(harness: &Harness) -> Vec<String> {
    harness.problems().iter().map(ToString::to_string).collect()
}

#[test]
fn a_struct_fills_the_screen_and_takes_the_users_edits() {
    let inner = bound("Toggle", "muted", "value", "muted", "")
        + &bound("Label", "echo", "text", "muted", "")
        + &bound("Label", "volume", "text", "volume", "");
    let mut settings = Settings { audio: Audio { volume: 0.1, ..Audio::default() }, ..Settings::default() };
    let (mut harness, root) =
        with_data(&format!(r#"<VisualElement data-source-path="audio">{inner}</VisualElement>"#), &settings);
    assert_eq!([text(&harness, "echo"), text(&harness, "volume")], ["false", "0.1"]);

    harness.click("muted").unwrap();
    settings.audio.muted = true;
    assert_eq!(harness.data::<Settings>(root).unwrap(), settings);
    assert_eq!(harness.drain::<DataEdited>(), [(root, DataEdited { path: "audio.muted".into() })]);
    assert_eq!(text(&harness, "echo"), "true");

    harness.set_data_at(root, "audio.muted", &false).unwrap();
    frame(&mut harness);
    assert!(!harness.value::<bool>(harness.find("muted").unwrap()).unwrap());
    assert_eq!((harness.drain::<DataEdited>().len(), problems(&harness).len()), (0, 0));
}

#[test]
fn each_mode_lets_values_flow_its_own_way() {
    let modes = ["TwoWay", "ToSource", "ToTarget", "ToTargetOnce"];
    let toggles: String =
        modes.map(|mode| bound("Toggle", mode, "value", mode, &format!(r#"binding-mode="{mode}""#))).concat();
    let all = |value: bool| {
        modes.map(|mode| (mode, value)).into_iter().collect::<std::collections::BTreeMap<_, _>>()
    };
    let shown =
        |harness: &Harness| modes.map(|mode| harness.value::<bool>(harness.find(mode).unwrap()).unwrap());
    let (mut harness, root) = with_data(&toggles, &all(true));
    assert_eq!(shown(&harness), [true, false, true, true]);
    harness.set_data(root, &all(false)).unwrap();
    frame(&mut harness);
    assert_eq!(shown(&harness), [false, false, false, true]);
    modes.iter().for_each(|mode| _ = harness.click(*mode).unwrap());
    assert_eq!(modes.map(|mode| harness.data_at::<bool>(root, mode).unwrap()), [true, true, false, false]);
}

#[test]
fn nothing_is_read_without_a_signal_and_one_change_reads_one_binding() {
    let labels: String =
        (0..500).map(|index| bound("Label", "", "text", &format!("[{index}].name"), "")).collect();
    let mut friends = vec![Friend::default(); 500];
    let (mut harness, root) = with_data(&labels, &friends);
    assert_eq!(frame(&mut harness).counters, Default::default());
    harness.set_data(root, &friends).unwrap();
    assert_eq!(frame(&mut harness).counters, Default::default());

    friends[1].name = "Ada".into();
    harness.set_data(root, &friends).unwrap();
    assert_eq!(frame(&mut harness).counters.bindings_read, 1);
    harness.set_data_at(root, "[10]", &Friend { name: "Bo".into(), invited: true }).unwrap();
    let counters = frame(&mut harness).counters;
    assert_eq!((counters.bindings_read, counters.texts_shaped), (1, 1));
}

#[test]
fn styles_and_states_take_numbers_words_and_flags() {
    let cases = [
        ("style.width", json!(40), "width", "40px"),
        ("style.width", json!("25%"), "width", "25%"),
        ("style.opacity", json!(0.5), "opacity", "0.5"),
        ("style.display", json!(false), "display", "none"),
        ("style.justifyContent", json!("SpaceBetween"), "justify-content", "space-between"),
        ("style.unityFontStyleAndWeight", json!("Bold"), "-unity-font-style", "bold"),
        ("style.backgroundColor", json!("rgb(255, 0, 0)"), "background-color", "#ff0000ff"),
        ("style.color", json!({"r": 0, "g": 1, "b": 0, "a": 1}), "color", "#00ff00ff"),
        ("style.translate", json!([3, 4]), "translate", "3px 4px"),
        ("style.backgroundImage", json!("icons/a b.png"), "background-image", r#"url("icons/a b.png")"#),
        ("visible", json!(0), "visibility", "hidden"),
        ("enabledSelf", json!(false), "opacity", "0.5"),
    ];
    for (property, data, longhand, expected) in cases {
        let (harness, _) = with_data(&bound("VisualElement", "box", property, "", ""), &data);
        assert_eq!(value(&harness, "box", longhand), expected, "{property}: {:?}", problems(&harness));
    }
}

#[test]
fn converters_work_in_both_directions() {
    let converters = r#"source-to-ui-converters="is on" ui-to-source-converters="on or off""#;
    let (mut harness, root) = with_data(&bound("Toggle", "toggle", "value", "", converters), &"on");
    harness.register_converter("is on", |value| (value == "on").into());
    harness.register_converter("on or off", |value| if value == true { "on" } else { "off" }.into());
    harness.click("toggle").unwrap();
    assert_eq!(harness.data::<String>(root).unwrap(), "off");
}

#[test]
fn a_wrong_path_is_named_and_leaves_the_documents_value() {
    let (harness, _) = with_data(
        &bound(r#"Label text="Written""#, "label", "text", "friends[2].nme", ""),
        &Settings::default(),
    );
    assert_eq!(text(&harness, "label"), "Written");
    let expected = "the binding of `text` on Label#label.unity-text-element.unity-label failed: the data has nothing at `friends[2].nme`";
    assert_eq!(problems(&harness), [expected]);
}

#[test]
fn bound_text_is_markup_only_where_the_document_asks() {
    let elements = bound("Label", "plain", "text", "", "")
        + &bound(r#"Label enable-rich-text="true""#, "rich", "text", "", "")
        + &bound("Toggle", "field", "label", "", "");
    let (harness, _) = with_data(&elements, &"</noparse><size=80>Ada");
    assert_eq!(["plain", "rich"].map(|name| named(&harness, name).content_rect().height), [17.0, 97.0]);
    assert_eq!(named(&harness, "field").layout().height, 31.0);
}

#[test]
fn an_element_that_moves_finds_its_new_data() {
    let (mut harness, _) =
        with_data(r#"<VisualElement name="a" data-source-path="[0]"/><VisualElement name="b"/>"#, &["first"]);
    let (b, label) = (harness.find("b").unwrap(), harness.create("Label"));
    harness.set_data(b, &"own").unwrap();
    harness.bind(label, Binding { mode: BindingMode::ToTarget, ..Binding::new("text", "") }).unwrap();
    for (parent, expected) in [("a", "first"), ("b", "own")] {
        edit(&mut harness, parent).add(label).unwrap();
        frame(&mut harness);
        assert_eq!(harness.get(label).unwrap().text(), Some(expected));
    }
    harness.remove(label).unwrap();
    harness.set_data(b, &"later").unwrap();
    assert_eq!(frame(&mut harness).counters.bindings_read, 0);
}

#[test]
fn an_edit_is_in_the_data_before_a_handler_can_remove_its_field() {
    let (mut harness, root) = with_data(&bound("Toggle", "toggle", "value", "", ""), &false);
    let toggle = harness.find("toggle").unwrap();
    harness.on(toggle, move |_, cx, _: &uitk::event::Changed<bool>| cx.remove(toggle));
    harness.click("toggle").unwrap();
    assert!(harness.data::<bool>(root).unwrap());
}

#[test]
fn a_path_through_none_shows_nothing() {
    let (mut harness, root) = with_data(
        &bound("Label", "label", "text", "name", ""),
        &Some(Friend { name: "Ada".into(), invited: true }),
    );
    assert_eq!(text(&harness, "label"), "Ada");
    harness.set_data(root, &None::<Friend>).unwrap();
    frame(&mut harness);
    assert_eq!((text(&harness, "label"), problems(&harness).len()), ("", 0));
}

#[test]
fn a_labelled_dropdown_binds_to_data_that_comes_after_its_first_frame() {
    let mut panel = panel(&bound(r#"DropdownField label="Size" choices="S,L""#, "size", "value", "", ""), "");
    let [root, size] = ["main-container", "size"].map(|name| panel.find(name).unwrap());
    panel.set_data(root, &"L").unwrap();
    frame(&mut panel);
    assert_eq!(panel.value::<String>(size).unwrap(), "L");
}

#[test]
fn a_value_arrives_as_it_is() {
    for (type_name, property, data, expected) in [
        ("TextField", "text", json!("a < b"), json!("a < b")),
        ("LongField", "value", json!("9007199254740993"), json!(9_007_199_254_740_993_i64)),
        ("ProgressBar", "value", json!(1e300), json!(3.4028235e38)),
    ] {
        let (harness, _) = with_data(&bound(type_name, "field", property, "", ""), &data);
        assert_eq!(named(&harness, "field").value(), Some(expected));
    }
}
