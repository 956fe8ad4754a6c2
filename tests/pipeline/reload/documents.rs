//! Which elements live on when a document changes.

use uitk::event::Reloaded;
use uitk::{ElementId, Error, Problem, Query};

use super::*;
use crate::incremental::assert_same;

fn toggles(ui: &Ui) -> Vec<ElementId> {
    ui.query(Query::Class("unity-toggle")).collect()
}

/// For each toggle after an edit, its position before.
fn origins(before: &str, after: &str) -> Vec<Option<usize>> {
    let mut panel = panel(before, "");
    let old = toggles(&panel);
    save(&mut panel, after);
    toggles(&panel).iter().map(|toggle| old.iter().position(|held| held == toggle)).collect()
}

#[test]
fn unnamed_elements_are_known_by_type_content_and_position() {
    let [a, b, c] = ["A", "B", "C"].map(|text| format!(r#"<Toggle text="{text}"/>"#));
    let all = |positions: &[usize]| positions.iter().copied().map(Some).collect::<Vec<_>>();
    assert_eq!(origins(&format!("{a}{b}"), &format!("{c}{a}{b}")), [None, Some(0), Some(1)]);
    assert_eq!(origins(&format!("{a}{b}{c}"), &format!("{c}{a}")), all(&[2, 0]));
    assert_eq!(origins(&format!("{a}{b}"), &format!("<Label/>{a}<Label/>{c}")), all(&[0, 1]));
    assert_eq!(origins(&a.repeat(4), &format!("{b}{a}{a}{c}")), all(&[0, 1, 2, 3]));
    assert_eq!(origins(&a.repeat(3), &format!("<ScrollView>{}</ScrollView>", a.repeat(3))), all(&[0, 1, 2]));
}

#[test]
fn a_renamed_element_lives_on_but_a_replaced_one_does_not() {
    let delete = r#"<Toggle name="delete" text="Delete"/>"#;
    assert_eq!(origins(delete, r#"<Toggle name="erase" text="Delete"/>"#), [Some(0)]);
    assert_eq!(origins(delete, r#"<Toggle name="save" text="Save"/>"#), [None]);
}

#[test]
fn each_instance_of_a_template_keeps_its_own_elements() {
    let files = |row: &str, names: [&str; 3]| {
        let instances = names.map(|name| format!(r#"<Instance template="row" name="{name}"/>"#)).concat();
        Files::new(&format!(r#"<Template name="row" src="row.uxml"/>{instances}"#), "")
            .with("row.uxml", template(row))
    };
    let mut panel = files(r#"<Toggle name="x"/>"#, ["a", "b", "c"]).show();
    let old = toggles(&panel);
    files(r#"<Label/><Box><Toggle name="x" text="Hi"/></Box>"#, ["c", "a", "b"]).load_into(&mut panel);
    assert_eq!(toggles(&panel), [old[2], old[0], old[1]]);
}

#[test]
fn the_game_hears_what_came_and_went_and_a_lost_element_takes_its_children() {
    let mut panel = panel(r#"<Button name="old"/>"#, "");
    let old = panel.find("old").unwrap();
    let child = edit(&mut panel, "old").add_new("Label").unwrap().id();
    panel.focus(old).unwrap();
    for reloads in [1, 0] {
        panel.replace_bundle(Files::new(r#"<Label name="new"/>"#, "").bundle());
        frame(&mut panel);
        let events = panel.drain::<Reloaded>();
        assert_eq!(events.len(), reloads);
        for (_, event) in events {
            assert_eq!((&*event.added, &*event.removed), (&[panel.find("new").unwrap()][..], &[old][..]));
        }
    }
    assert!(matches!((panel.get(old), panel.get(child)), (Err(Error::Removed), Err(Error::Removed))));
    assert_eq!(panel.focused(), None);
}

#[test]
fn children_from_code_pass_to_an_element_of_another_type_with_the_same_name() {
    let mut panel = panel(r#"<VisualElement name="x"><Label text="a"/></VisualElement>"#, "");
    edit(&mut panel, "x").add_new("Label").unwrap().set_text("mine");
    save(&mut panel, r#"<ScrollView name="x"><Label text="a"/><Label text="b"/></ScrollView>"#);
    assert_eq!(
        (texts(&panel).as_str(), named(&panel, "x").content_container().children().len()),
        ("a b mine", 3)
    );
}

#[test]
fn children_follow_a_templates_slots_and_content_container() {
    let frames = [
        r#"<Box content-container="c"/><Label text="end"/><Box slot-name="s"/>"#,
        r#"<Box slot-name="s"><Label text="own"/></Box><Foldout><Box content-container="c"/></Foldout>"#,
        r#"<Label text="end"/><ScrollView content-container="c"><Label text="own"/></ScrollView><Box slot-name="s"/>"#,
        r#"<Box slot-name="s"/>"#,
    ];
    let files = |frame: &str| {
        let instance =
            r#"<Instance name="x" template="f"><Label text="a"/><Label text="b" slot="s"/></Instance>"#;
        Files::new(&format!(r#"<Template name="f" src="f.uxml"/>{instance}"#), "")
            .with("f.uxml", template(frame))
    };
    let show = |frame| {
        let mut panel = files(frame).show();
        edit(&mut panel, "x").add_new("Label").unwrap().set_text("mine");
        come_to_rest(&mut panel);
        panel
    };
    for (from, to) in frames.into_iter().flat_map(|from| frames.map(|to| (from, to))) {
        let mut live = show(from);
        files(to).load_into(&mut live);
        assert_same(&live, &show(to), &format!("{from} to {to}"));
    }
}

#[test]
fn tabs_and_grouped_buttons_follow_the_file() {
    let page = |names: &str| {
        let all =
            |tag: &str| names.split(' ').map(|name| format!(r#"<{tag} name="{name}"/>"#)).collect::<String>();
        let (tabs, buttons) = (all(r#"Tab label="T""#), all("Button"));
        Files::new(&format!("<TabView>{tabs}</TabView><ToggleButtonGroup>{buttons}</ToggleButtonGroup>"), "")
    };
    let mut live = page("a b").show();
    for names in ["a c b", "a b c", "a", "a d"] {
        page(names).load_into(&mut live);
        assert_same(&live, &page(names).show(), names);
    }
}

#[test]
fn a_document_that_is_missing_for_a_while_keeps_its_elements() {
    let mut panel = panel(r#"<Label name="x" text="a"/>"#, "");
    let label = panel.find("x").unwrap();
    panel.replace_bundle(Bundle::default());
    frame(&mut panel);
    assert_eq!(panel.problems(), [Problem::MissingDocument("main.uxml".into())]);
    Files::new(r#"<Label name="x" text="b"/>"#, "Label { width: 9px }").load_into(&mut panel);
    assert_eq!((panel.get(label).unwrap().text(), value(&panel, "x", "width").as_str()), (Some("b"), "9px"));
}

#[test]
fn a_container_that_was_cleared_follows_only_what_is_in_it() {
    let files = |more: &str| {
        let page = |text| template(&format!(r#"<Label text="{text}"/>{more}"#));
        Files::new(r#"<Box name="x"/>"#, "").with("a.uxml", page("a")).with("b.uxml", page("b"))
    };
    let mut panel = files("").show();
    for page in ["a.uxml", "b.uxml", "a.uxml", "b.uxml"] {
        edit(&mut panel, "x").clear().add_contents_of(page).unwrap();
    }
    files(r#"<Label text="more"/>"#).load_into(&mut panel);
    assert_eq!(texts(&panel), "b more");
}
