//! The extended dialect's selectors, nested rules and `@media`. See also `selector_twin` and the Chromium cases.

mod cost;
mod media;

use uitk::controls::CollectionView;
use uitk::{Direction, Origin, Query, Ui};

use crate::support::*;

/// The names of the elements whose `left` is 9px.
fn marked(ui: &Ui) -> String {
    let is_marked = |element: &uitk::Element| element.style().to_uss(uitk::Property::Left) == "9px";
    let elements = ui.get(ui.root()).unwrap().subtree().filter(is_marked);
    elements.map(|element| element.name()).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_content_of_a_control_is_counted_without_its_parts() {
    for control in ["ScrollView", "Foldout"] {
        let elements = format!(
            r#"<{control} name="box"><Label name="a" class="row"/><Label name="b" class="row"/></{control}>"#
        );
        let mut panel = panel(
            &elements,
            "#box > .row:first-child, #box > #a + .row:last-child, #box:empty { left: 9px }",
        );
        assert_eq!(marked(&panel), "a b");
        edit(&mut panel, "box").clear();
        frame(&mut panel);
        assert_eq!(marked(&panel), "box");
        edit(&mut panel, "box").add_new("Label").unwrap().set_name("c").add_class("row");
        frame(&mut panel);
        assert_eq!(marked(&panel), "c");
    }
}

#[test]
fn the_rows_of_a_virtualised_list_count_as_their_items() {
    let sheet = "#list { height: 200px; flex: none }
        .unity-list-view__item { &:nth-child(even) { left: 9px } &:last-child { top: 9px } &:nth-child(3n of Label) { right: 9px } }";
    let mut harness = harness(r#"<ListView name="list" fixed-item-height="20"/>"#, sheet);
    let list = harness.panel.find("list").unwrap();
    for (count, goal) in
        [(1000, 0), (1000, 12), (1000, 13), (1000, 501), (1000, 999), (1001, 999), (1001, 3), (4, 0)]
    {
        let step = |view: &mut CollectionView, ui: &mut Ui| {
            view.set_item_count(ui, count)?;
            view.scroll_to_item(ui, goal)
        };
        harness.panel.with_control(list, step).unwrap();
        harness.wait(std::time::Duration::from_millis(50));
        let rows: Vec<_> = harness.panel.control::<CollectionView>(list).unwrap().bound_rows().collect();
        assert!(rows.iter().any(|(_, item)| *item == goal));
        for (row, item) in rows {
            let has = |property| harness.panel.get(row).unwrap().style().to_uss(property) == "9px";
            let found = [uitk::Property::Left, uitk::Property::Top, uitk::Property::Right].map(has);
            assert_eq!(found, [item % 2 == 1, item == count - 1, item % 3 == 2], "item {item} of {count}");
        }
    }
}

const FORM: &str = r#"<VisualElement name="form"><Button name="a" text="A"/><Button name="b" text="B"/></VisualElement>
    <TextField name="text"/>"#;

#[test]
fn focus_shows_after_keys_and_gamepads_and_in_text_fields() {
    let mut harness = harness(FORM, "Button:focus-visible, TextField:focus-visible { left: 9px }");
    harness.click("a").unwrap();
    assert_eq!(marked(&harness.panel), "");
    harness.key("Tab").unwrap();
    assert_eq!(marked(&harness.panel), "b");
    harness.click("text").unwrap();
    assert_eq!(marked(&harness.panel), "text");
    harness.click("b").unwrap();
    harness.key("Ctrl+S").unwrap();
    assert_eq!(marked(&harness.panel), "");
    harness.nav(Direction::Up);
    assert_eq!(marked(&harness.panel), "a");
    harness.focus("b").unwrap();
    assert_eq!(marked(&harness.panel), "b");
}

#[test]
fn focus_within_ends_when_the_focused_element_leaves() {
    let mut harness = harness(FORM, "#form:focus-within, Button:focus-within { left: 9px }");
    harness.click("a").unwrap();
    assert_eq!(marked(&harness.panel), "form a");
    let focused = harness.panel.find("a").unwrap();
    harness.panel.remove(focused).unwrap();
    frame(&mut harness.panel);
    assert_eq!(marked(&harness.panel), "");
}

#[test]
fn nested_lists_do_not_multiply() {
    // Written out, this is 3 to the 20th selectors, and the innermost level cannot match.
    let sheet = format!("#never {{ {} left: 9px {}", "& .a, .a &, & + & { ".repeat(20), "}".repeat(21));
    let elements = r#"<VisualElement class="a">"#.repeat(40) + &"</VisualElement>".repeat(40);
    let mut panel = panel(&elements, &sheet);
    assert_eq!(panel.bundle().sheets["main.uss"].rules.len(), 21);
    assert_eq!(marked(&panel), "");
    let all: Vec<_> = panel.query(Query::Class("a")).collect();
    panel.edit(all[39]).unwrap().set_name("never");
    frame(&mut panel);
    assert_eq!(marked(&panel), "never");
}

#[test]
fn the_deepest_selector_on_the_deepest_element_fits_a_small_stack() {
    let run = || {
        let siblings =
            r#"<VisualElement class="a"/>"#.repeat(40) + r#"<VisualElement name="last" class="a"/>"#;
        let elements = "<VisualElement>".repeat(250) + &siblings + &"</VisualElement>".repeat(250);
        let selector = format!("{}{}.a:last-child{}", ":is(".repeat(30), ".a ~ ".repeat(32), ")".repeat(30));
        let sheet = format!("{selector}, #x {{ & {{ left: 9px }} }}");
        assert_eq!(marked(&panel(&elements, &sheet)), "last");
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(run).unwrap().join().unwrap();
}

#[test]
fn a_matched_rule_tells_its_selector_and_conditions() {
    let sheet =
        "@media (width > 9px) { #form { > :nth-child(2):not(.x) { @media  (height > 9px) { left: 9px } } } }";
    let panel = panel(FORM, sheet);
    let Origin::Rule { selector, within, .. } = named(&panel, "b").matched_rules().next().unwrap().origin
    else {
        panic!("no rule")
    };
    assert_eq!(selector, "#form > :nth-child(2):not(.x)");
    assert_eq!(within, ["@media (width > 9px)", "@media (height > 9px)"]);
}

#[test]
fn reloading_follows_outer_selectors_positions_and_conditions() {
    let bundle = |sheet: &str| unstarted::<()>(FORM, sheet).bundle().clone();
    let sheet = |outer, width| {
        format!("{outer}, #x {{ &:last-child {{ @media (width > {width}px) {{ left: 9px }} }} }}")
    };
    let mut panel = panel(FORM, &sheet("TextField", 9));
    assert_eq!(marked(&panel), "text");
    for (outer, width, expected) in [("Button", 9, "b"), ("Button", 900, ""), ("Button", 90, "b")] {
        panel.replace_bundle(bundle(&sheet(outer, width)));
        frame(&mut panel);
        assert_eq!(marked(&panel), expected);
    }
    edit(&mut panel, "form").add_new("Button").unwrap().set_name("c");
    frame(&mut panel);
    assert_eq!(marked(&panel), "c");
}
