//! Every attribute of every control with values that no designer means, and every part taken away.

/// The importer's table of the built-in types, so that a new type or attribute is tried too.
#[path = "../../../crates/importer/src/uxml/catalog.rs"]
#[allow(dead_code, reason = "the importer uses the rest")]
mod catalog;

use std::time::Duration;

use catalog::{BuiltIn, Kind};
use fastrand::Rng;
use serde_json::json;
use uitk::asset::Dialect;
use uitk::{Binding, Data, ElementId, Harness, Input, Key, Panel, Problem};

use crate::accessibility::Reader;
use crate::support::*;

const ROUNDS: usize = 12;
const NUMBERS: [&str; ROUNDS] = [
    "NaN",
    "inf",
    "3.4e38",
    "-3.4e38",
    "1e300",
    "9223372036854775807",
    "2147483647",
    "-1",
    "0",
    "1e-45",
    "",
    "7",
];
const SHEET: &str = "#control { width: 200px; height: 100px; flex: none }";

pub fn element_types() -> impl Iterator<Item = &'static str> {
    let is_control = |name: &&str| !["Instance", "IMGUIContainer"].contains(name);
    BuiltIn::all().iter().filter(|known| known.is_element).map(|known| known.name).filter(is_control)
}

/// Those that all elements have are left to VisualElement, as `enabled` would keep input from the others.
fn attributes_of(type_name: &str) -> Vec<(&'static str, Kind)> {
    let [own, plain] = [type_name, "VisualElement"].map(|name| BuiltIn::named(name).unwrap());
    let is_wanted = |name: &&str| match type_name {
        "VisualElement" => !["name", "style", "slot"].contains(name),
        _ => plain.attribute(name).is_none(),
    };
    let mut attributes: Vec<_> =
        own.attribute_names().filter(is_wanted).map(|name| (name, own.attribute(name).unwrap())).collect();
    if own.attribute("item-template").is_some() {
        attributes.extend([("item-count", Kind::Integer), ("selected-index", Kind::Integer)]);
    }
    attributes.sort_by_key(|(name, _)| *name);
    attributes.dedup_by_key(|(name, _)| *name);
    attributes
}

/// A value for each round, in an order of their own, so that ranges come out inverted and empty too.
fn values_for(kind: Kind, random: &mut Rng) -> Vec<String> {
    let long_list = "é,".repeat(40);
    let texts = [
        "",
        "NaN",
        "-1",
        "3e38",
        "9,-9",
        "3e38,-3e38,0,1e-45",
        ",/,",
        "\u{301}",
        "שלום 👨‍👩‍👧",
        "<size=1e9>",
        "1",
        &long_list,
    ];
    let choices: Vec<_> = match kind {
        Kind::Integer | Kind::Number => NUMBERS.into(),
        Kind::Bool => vec!["true", "ü", "true", "false"],
        Kind::OneOf(members) => members.iter().copied().chain(["99"]).collect(),
        Kind::Document => vec!["", "", "row.uxml", "é"],
        Kind::Text | Kind::Image => texts.into(),
    };
    let mut values: Vec<_> = choices.into_iter().cycle().take(ROUNDS).map(String::from).collect();
    random.shuffle(&mut values);
    values
}

fn data_for(round: usize) -> Data {
    let list = json!([1e300, -1e300]);
    let all =
        json!([1e300, -1e300, u64::MAX, -1, 0, null, "é", true, [], list, [list, list, list], {"a": 1}]);
    all[round].clone()
}

fn uxml(type_name: &str, attributes: impl Iterator<Item = (&'static str, String)>) -> String {
    let attributes: String =
        attributes.map(|(name, value)| format!(r#" {name}="{}""#, value.replace('<', "&lt;"))).collect();
    let children = match type_name {
        "TabView" => r#"<Tab label="One" closeable="true"/><Tab label="Two"/>"#,
        "ToggleButtonGroup" | "TwoPaneSplitView" => "<Button/><Button/>",
        "ScrollView" | "Foldout" => r#"<Button style="width: 300px; height: 300px"/>"#,
        "MultiColumnListView" | "MultiColumnTreeView" => {
            r#"<Columns><Column width="1e38%" max-width="-1"/><Column width="NaN" stretchable="true"/></Columns>"#
        }
        _ => "",
    };
    document(&format!(r#"<{type_name} name="control"{attributes}>{children}</{type_name}>"#))
}

/// A panel, followed by a screen reader, whose documents are named by their positions.
fn start(documents: impl Iterator<Item = String>) -> Reader {
    let others = [("main.uss".into(), SHEET.into()), ("row.uxml".into(), document("<Toggle/>"))];
    let files =
        documents.enumerate().map(|(position, text)| (format!("{position}.uxml"), text)).chain(others);
    let mut panel = Panel::new(uitk_importer::import_sources(files, Dialect::Extended).bundle);
    panel.set_system_fonts(false);
    panel.set_size([300, 150]);
    Reader::new(Harness::new(panel))
}

fn add(ui: &mut Harness, position: usize) -> [ElementId; 2] {
    let root = ui.add_document(&format!("{position}.uxml")).unwrap();
    let control = ui.find("control").unwrap();
    let items = [(0, None), (1, Some(0)), (2, None)];
    ui.with_control(control, |view: &mut uitk::controls::CollectionView, ui| view.set_tree(ui, items)).ok();
    [root, control]
}

/// Uses the control, which must then come to rest in a sound state.
fn use_and_check(reader: &mut Reader, control: ElementId, random: &mut Rng, context: &str) {
    let ui = &mut reader.ui;
    let [from, to] = [(); 2].map(|()| [random.f32() * 200.0, random.f32().powi(2) * 100.0]);
    let keys = [Key::ArrowRight, Key::ArrowDown, Key::End, Key::PageDown, Key::Backspace, Key::Enter];
    let [first, second] = [(); 2].map(|()| Input::KeyDown(random.choice(keys).unwrap()));
    let (wheel, text) = (Input::Wheel([1.0, 1e9]), Input::Text("9".into()));
    for input in [press(from), move_to(to), release(to), wheel, first, text, second] {
        ui.panel.input(input);
    }
    assert!(
        (0..4).any(|_| !ui.frame(Duration::from_secs(1)).needs_update),
        "{context} does not come to rest"
    );
    assert!(
        !ui.take_problems().iter().any(|problem| matches!(problem, Problem::UnstableLayout(_))),
        "{context}"
    );
    if let Ok(control) = ui.get(control) {
        assert!(
            control.subtree().all(|part| part.layout().to_array().iter().all(|side| side.is_finite())),
            "{context}"
        );
        assert!(
            control.value().is_none_or(|value| !value.to_string().contains("null") || value.is_string()),
            "{context}"
        );
    }
    reader.take_update();
}

#[test]
fn any_attribute_takes_any_value_from_uxml_code_and_data() {
    for type_name in element_types() {
        let (attributes, random) = (attributes_of(type_name), &mut Rng::with_seed(1));
        let [written, set, bound] = [(); 3]
            .map(|()| attributes.iter().map(|(_, kind)| values_for(*kind, random)).collect::<Vec<_>>());
        let in_round = |values: &[Vec<String>], round: usize| -> Vec<_> {
            attributes.iter().zip(values).map(|((name, _), values)| (*name, values[round].clone())).collect()
        };
        let reader =
            &mut start((0..ROUNDS).map(|round| uxml(type_name, in_round(&written, round).into_iter())));
        let count = reader.ui.element_count();
        for round in 0..ROUNDS {
            let [root, control] = add(&mut reader.ui, round);
            use_and_check(reader, control, random, &format!("{type_name} {:?}", in_round(&written, round)));

            for (name, value) in in_round(&set, round) {
                reader.ui.set_attribute(control, name, &value).ok();
            }
            reader.ui.set_value(control, data_for(round)).ok();
            use_and_check(
                reader,
                control,
                random,
                &format!("{type_name} set to {:?}", in_round(&set, round)),
            );

            let mut data = json!({ "value": data_for(round), "itemsSource": data_for(ROUNDS - 1 - round) });
            for (name, value) in in_round(&bound, round).into_iter().filter(|(name, _)| *name != "value") {
                data[name] = value.parse().unwrap_or(Data::String(value));
            }
            for property in data.as_object().unwrap().keys() {
                reader.ui.bind(control, Binding::new(property, property)).unwrap();
            }
            reader.ui.set_data(root, &data).unwrap();
            use_and_check(reader, control, random, &format!("{type_name} bound to {data}"));

            reader.ui.remove(root).unwrap();
            frame(&mut reader.ui);
            assert_eq!(reader.ui.element_count(), count, "{type_name} leaves parts behind");
        }
    }
}

#[test]
fn any_part_can_be_removed_or_moved_away() {
    for type_name in element_types() {
        let (attributes, random) = (attributes_of(type_name), &mut Rng::with_seed(2));
        let with_all_parts = |(name, kind): &(&'static str, Kind)| {
            let value = match kind {
                Kind::Bool if *name != "readonly" => "true",
                Kind::OneOf(members) => members[1],
                Kind::Bool | Kind::Document => "",
                _ if name.starts_with("low") || name.ends_with("index") => "0",
                _ if name.ends_with("height") => "30",
                _ => "2",
            };
            (*name, String::from(value))
        };
        let reader = &mut start([uxml(type_name, attributes.iter().map(with_all_parts))].into_iter());
        let count = reader.ui.element_count();
        for position in 1.. {
            let ui = &mut reader.ui;
            let [root, control] = add(ui, 0);
            frame(ui);
            // Most of the work on a part is done in the middle of a gesture.
            ui.panel.input(press([random.f32() * 200.0, random.f32() * 60.0]));
            let parts = ui.get(ui.root()).unwrap().subtree().skip(2);
            let Some((part, context)) =
                parts.map(|part| (part.id(), format!("{type_name} without {part}"))).nth(position)
            else {
                break;
            };
            match random.u8(..3) {
                0 => _ = ui.edit(root).unwrap().add(part).unwrap(),
                _ => ui.remove(part).unwrap(),
            }
            use_and_check(reader, control, random, &context);
            for (name, kind) in &attributes {
                reader.ui.set_attribute(control, name, &values_for(*kind, random)[0]).ok();
            }
            use_and_check(reader, control, random, &context);
            reader.ui.remove(root).unwrap();
            frame(&mut reader.ui);
            assert_eq!(reader.ui.element_count(), count, "{context} leaves parts behind");
        }
    }
}
