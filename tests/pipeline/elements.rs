//! Finding, creating, moving and removing elements.

use uitk::{Attribute, Control, ElementId, ElementType, Error, Length, Panel, Problem, Query, Ui};

use crate::support::*;

const ELEMENTS: &str = r#"
    <VisualElement name="list"><Label name="a" class="item" data-id="7"/><Label name="b"/><Button name="c" class="item"/></VisualElement>"#;

fn order(panel: &Panel) -> String {
    named(panel, "list").children().map(|child| child.name()).collect()
}

#[test]
fn a_panel_can_move_to_another_thread() {
    let panel = panel(ELEMENTS, "");
    assert_eq!(std::thread::spawn(move || order(&panel)).join().unwrap(), "abc");
}

#[test]
fn queries_find_by_name_class_and_type() {
    let panel = panel(ELEMENTS, "");
    let names = |query| panel.query(query).map(|id| panel.get(id).unwrap().name()).collect::<String>();
    assert_eq!([Query::Name("b"), Query::Class("item"), Query::Type("Label")].map(names), ["b", "ac", "ab"]);
    assert_eq!(named(&panel, "a").attribute("data-id"), Some("7"));
    assert_eq!(panel.find("d").unwrap_err().to_string(), "no element is named `d`");
}

#[test]
fn children_are_moved_and_a_refused_move_changes_nothing() {
    let mut panel = panel(ELEMENTS, "");
    let [list, a, c, root] =
        ["list", "a", "c", "unity-panel-container"].map(|name| panel.find(name).unwrap());
    panel.edit(list).unwrap().insert(0, c).unwrap().add(a).unwrap();
    assert_eq!(order(&panel), "cba");
    assert!(matches!(panel.edit(a).unwrap().add(list), Err(Error::Cycle)));
    assert!(matches!(panel.edit(a).unwrap().add(root), Err(Error::PanelRoot)));
    assert!(matches!(panel.edit(list).unwrap().insert(3, a), Err(Error::OutOfRange { index: 3, length: 2 })));
    assert!(matches!(panel.remove(root), Err(Error::PanelRoot)));
    assert_eq!(order(&panel), "cba");
}

#[test]
fn a_stale_handle_is_an_error_even_after_its_slot_is_reused() {
    let mut panel = panel(ELEMENTS, "");
    let (a, count) = (panel.find("a").unwrap(), panel.element_count());
    edit(&mut panel, "list").clear();
    assert_eq!(panel.element_count(), count - 3);
    (0..3).for_each(|_| _ = panel.create("Label"));
    assert!(matches!(panel.get(a), Err(Error::Removed)));
    assert!(matches!(panel.remove(a), Err(Error::Removed)));
}

#[test]
fn another_panels_handle_never_leads_to_a_free_slot() {
    let [mut ours, mut theirs] = [(); 2].map(|()| panel("", ""));
    let [gone, foreign] = [&mut ours, &mut theirs].map(|panel| panel.create("Box"));
    ours.remove(gone).unwrap();
    theirs.remove(foreign).unwrap();
    assert!(matches!(ours.remove(theirs.create("Box")), Err(Error::Removed)));
    assert_ne!(ours.create("Box"), ours.create("Box"));
}

#[test]
fn a_wrong_document_name_suggests_the_right_one_and_leaves_nothing_behind() {
    let mut panel = panel(ELEMENTS, "");
    let count = panel.element_count();
    let error = panel.add_document("ui/Main.uxml").unwrap_err();
    assert_eq!(error.to_string(), "the bundle has no document `ui/Main.uxml`; it has main.uxml");
    assert_eq!(panel.element_count(), count);
}

struct Gauge;

impl Control for Gauge {
    fn set_attribute(&mut self, ui: &mut Ui, gauge: ElementId, attribute: Attribute) -> uitk::Result {
        if attribute.name == "level" {
            ui.edit(gauge)?.style().width(Length::Percent(attribute.float()));
        }
        Ok(())
    }
}

#[test]
fn a_type_is_a_plain_container_until_it_is_registered() {
    let elements = r#"<Gauge xmlns="Game" name="gauge" class="mine" level="25"><Label xmlns="UnityEngine.UIElements"/></Gauge>"#;
    let mut panel = panel(elements, "Gauge { height: 7px }");
    assert_eq!(named(&panel, "gauge").to_string(), "Gauge#gauge.mine");
    assert_eq!((named(&panel, "gauge").layout().height, named(&panel, "gauge").children().len()), (7.0, 1));
    assert_eq!(panel.take_problems(), [Problem::UnknownElement("Game.Gauge".into())]);

    panel.register(ElementType::new("Game.Gauge").classes(["gauge"]).control(|_, _| Ok(Gauge)));
    let document = panel.add_document("main.uxml").unwrap();
    frame(&mut panel);
    let gauge = panel.get(panel.get(document).unwrap().find("gauge").unwrap()).unwrap();
    assert_eq!((gauge.to_string().as_str(), gauge.layout().width), ("Gauge#gauge.gauge.mine", 100.0));
    assert_eq!(panel.problems(), []);
}

#[test]
fn plain_text_is_never_read_as_markup() {
    let mut panel = panel(
        r#"<Label name="rich"/><Label name="plain"/><Label name="off" enable-rich-text="false"/>"#,
        "* { align-self: flex-start }",
    );
    edit(&mut panel, "rich").set_text("<size=80>Play");
    edit(&mut panel, "plain").set_plain_text("<size=80>Play");
    edit(&mut panel, "off").set_text("<size=80>Play");
    frame(&mut panel);
    let heights = ["rich", "plain", "off"].map(|name| named(&panel, name).content_rect().height);
    assert_eq!(heights, [97.0, 17.0, 17.0]);
}

#[test]
fn a_control_can_neither_remove_itself_nor_build_its_own_document_while_it_is_built() {
    let mut panel = panel(r#"<Vanishing xmlns="Game"/><Nesting xmlns="Game"/>"#, "");
    panel.take_problems();
    panel.register(
        ElementType::new("Game.Vanishing").control(|ui, element| ui.remove(element).map(|()| Gauge)),
    );
    panel.register(ElementType::new("Game.Nesting").control(|ui, element| {
        ui.edit(element)?.add_contents_of("main.uxml")?;
        Ok(Gauge)
    }));
    let document = panel.add_document("main.uxml").unwrap();
    assert_eq!(panel.get(document).unwrap().subtree().count(), 3);
    let problems: Vec<_> = panel.problems().iter().map(ToString::to_string).collect();
    assert!(
        problems[0].contains("while it is being built") && problems[1].contains("builds itself"),
        "{problems:?}"
    );
}

#[test]
fn setting_a_variable_on_every_frame_holds_steady_memory() {
    let mut panel = panel(ELEMENTS, "#a { width: var(--width) }");
    let mut held_after = |widths: std::ops::Range<u32>| {
        let run = || {
            for width in widths {
                let text = format!("--width: {width}px");
                edit(&mut panel, "a").add_declarations(
                    &uitk_importer::parse_declarations(&text, uitk::asset::Dialect::Extended).0,
                );
                frame(&mut panel);
            }
        };
        allocation_counter::measure(run).bytes_current
    };
    let (first, second) = (held_after(0..500), held_after(500..1000));
    assert!(second < first * 3 / 2, "{first} bytes, then {second}");
    assert_eq!(value(&panel, "a", "width"), "999px");
}
