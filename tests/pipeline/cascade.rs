//! The order of rules, inheritance and variables.

use std::sync::Arc;

use uitk::asset::{Assets, Dialect, FontStyle, Name, StyleSheet};
use uitk::{Bundle, Length, Panel, Theme};

use crate::support::*;

const NESTED: &str =
    r#"<VisualElement name="outer" class="a"><VisualElement name="inner" class="x"/></VisualElement>"#;

fn with_files(files: &[(&str, &str)]) -> Panel {
    let files: Vec<_> = files.iter().map(|(name, text)| (*name, text.as_bytes())).collect();
    let mut panel = show(bundle_of(&files, Dialect::Unity));
    frame(&mut panel);
    panel
}

#[track_caller]
fn assert_inner(sheet: &str, property: &str, expected: &str) {
    let panel = with_files(&[("main.uxml", &document(NESTED)), ("main.uss", sheet)]);
    assert_eq!(value(&panel, "inner", property), expected, "{sheet}");
}

#[test]
fn specificity_then_position_decide() {
    assert_inner("#inner { width: 1px } .a .x { width: 2px }", "width", "1px");
    assert_inner(".x { width: 1px } VisualElement { width: 2px }", "width", "1px");
    assert_inner(".x { width: 1px } .x { width: 2px }", "width", "2px");
    assert_inner(".x:enabled { width: 1px } .x { width: 2px }", "width", "1px");
    assert_inner(&format!("{} {{ width: 1px }} #inner {{ width: 2px }}", ".x".repeat(11)), "width", "1px");
    assert_inner(".x { width: 1px !important; width: 2px }", "width", "2px");
}

#[test]
fn origins_rank_theme_sheet_attribute_code() {
    let mut panel = panel(
        r#"<Button name="a"/><Button name="b" style="margin-left: 2px"/>"#,
        "* { margin-left: 1px } #b { margin-left: 9px }",
    );
    assert_eq!(value(&panel, "a", "margin-right"), "4px");
    assert_eq!(value(&panel, "a", "margin-left"), "1px");
    assert_eq!(value(&panel, "b", "margin-left"), "2px");
    edit(&mut panel, "b").style().margin_left(3);
    frame(&mut panel);
    assert_eq!(value(&panel, "b", "margin-left"), "3px");
    edit(&mut panel, "b").style().clear();
    frame(&mut panel);
    assert_eq!(value(&panel, "b", "margin-left"), "2px");
}

#[test]
fn imports_rank_depth_first_and_deeper_owners_rank_higher() {
    let panel = with_files(&[
        (
            "main.uxml",
            &document(r#"<VisualElement><Style src="deep.uss"/><VisualElement name="e"/></VisualElement>"#),
        ),
        ("main.uss", "@import 'b.uss'; @import 'c.uss'; #e { left: 1px; height: 1px }"),
        ("b.uss", "@import 'd.uss'; #e { left: 2px; top: 2px; right: 2px }"),
        ("c.uss", "#e { left: 3px; top: 3px }"),
        ("d.uss", "#e { left: 4px; top: 4px; right: 4px; bottom: 4px }"),
        ("deep.uss", "#e { height: 5px }"),
    ]);
    let values = ["left", "top", "right", "bottom", "height"].map(|property| value(&panel, "e", property));
    assert_eq!(values, ["1px", "3px", "2px", "4px", "5px"]);
}

#[test]
fn a_theme_ranks_low_with_all_that_it_imports_and_can_be_replaced() {
    let mut panel = with_files(&[
        ("main.uxml", &document(r#"<Label name="e"/>"#)),
        ("main.uss", "* { left: 1px }"),
        ("dark.tss", "@import 'parts.uss'; :root { --gap: 7px }"),
        ("parts.uss", "#e { left: 2px; top: var(--gap) }"),
    ]);
    panel.set_theme(Theme::Sheet("dark.tss".into())).unwrap();
    frame(&mut panel);
    assert_eq!(
        ["left", "top", "margin-top"].map(|property| value(&panel, "e", property)),
        ["1px", "7px", "0px"]
    );
    assert!(panel.set_theme(Theme::Sheet("absent.tss".into())).is_err());
    frame(&mut panel);
    assert_eq!(value(&panel, "e", "top"), "7px");
    panel.set_theme(Theme::BuiltIn).unwrap();
    frame(&mut panel);
    assert_eq!(["top", "margin-top"].map(|property| value(&panel, "e", property)), ["auto", "4px"]);
}

#[test]
fn root_is_the_owner_of_the_sheet_and_only_as_the_subject() {
    let panel = with_files(&[
        (
            "main.uxml",
            &document(
                r#"<Template name="T" src="t.uxml"/><Instance template="T" name="instance"/><Label name="out"/>"#,
            ),
        ),
        ("main.uss", ":root { top: 1px }"),
        ("t.uxml", r#"<UXML xmlns="UnityEngine.UIElements"><Style src="t.uss"/><Label name="in"/></UXML>"#),
        ("t.uss", ":root { left: 2px } :root Label { left: 3px } Label { right: 4px }"),
    ]);
    assert_eq!(value(&panel, "main-container", "top"), "1px");
    assert_eq!(["top", "left"].map(|property| value(&panel, "instance", property)), ["auto", "2px"]);
    assert_eq!(["left", "right"].map(|property| value(&panel, "in", property)), ["auto", "4px"]);
    assert_eq!(value(&panel, "out", "right"), "auto");
}

#[test]
fn selectors_follow_logical_parents_and_inheritance_physical_ones() {
    let mut panel = with_files(&[
        (
            "main.uxml",
            &document(
                r#"<Template name="T" src="t.uxml"/><Instance template="T" name="frame"><Label name="child"/></Instance>"#,
            ),
        ),
        (
            "main.uss",
            "#frame > Label { left: 1px } #hole > Label { top: 1px } #hole Label { top: 2px } #hole { color: red }",
        ),
        (
            "t.uxml",
            r#"<UXML xmlns="UnityEngine.UIElements"><VisualElement name="hole" content-container="yes"/><Button name="after"/></UXML>"#,
        ),
    ]);
    edit(&mut panel, "frame").add_new("Label").unwrap().set_name("added");
    frame(&mut panel);
    assert_eq!(named(&panel, "after").parent().unwrap().name(), "frame");
    for name in ["child", "added"] {
        assert_eq!(named(&panel, name).parent().unwrap().name(), "hole");
        assert_eq!(
            ["left", "top", "color"].map(|property| value(&panel, name, property)),
            ["1px", "auto", "#ff0000ff"]
        );
    }
}

#[test]
fn of_unitys_property_and_its_counterpart_the_one_that_code_sets_last_wins() {
    let mut panel = panel(NESTED, "");
    edit(&mut panel, "outer").style().font_weight(300).font_style(FontStyle::Bold);
    edit(&mut panel, "inner").style().font_style(FontStyle::Bold).font_weight(300);
    frame(&mut panel);
    assert_eq!(["outer", "inner"].map(|name| named(&panel, name).style().inherited.weight()), [700.0, 300.0]);
}

/// Comparing each with all before it would take billions of steps.
#[test]
fn a_sheet_imports_very_many_others() {
    let mut assets = Assets::clone(panel(NESTED, "#inner { left: 1px }").bundle());
    let imports: Vec<Name> = (0..60_000).map(|number| number.to_string().into()).collect();
    let empty = Arc::new(StyleSheet::default());
    assets.sheets.extend(imports.iter().map(|name| (name.to_string(), empty.clone())));
    Arc::make_mut(assets.sheets.get_mut("main.uss").unwrap()).imports = imports;
    let mut panel = show(Bundle::new(assets).unwrap());
    frame(&mut panel);
    assert_eq!(value(&panel, "inner", "left"), "1px");
}

#[test]
fn keywords_follow_unity() {
    assert_inner(".a { color: red } .x { color: blue; color: unset }", "color", "#ff0000ff");
    assert_inner(".a { color: red } .x { color: initial }", "color", "#000000ff");
    assert_inner(".a { width: 5px } .x { width: 6px; width: unset }", "width", "auto");
    assert_inner(".a { max-width: 5px } .x { max-width: inherit }", "max-width", "0px");
    assert_inner("VisualElement.x { all: initial } #inner { width: 5px }", "width", "auto");
}

#[test]
fn a_percentage_font_size_is_inherited_as_pixels() {
    assert_inner(":root { font-size: 20px } .a { font-size: 150% }", "font-size", "30px");
    let mut panel = panel(NESTED, ".a { font-size: 20px }");
    edit(&mut panel, "inner").style().font_size(Length::Percent(50.0));
    edit(&mut panel, "outer").style().font_size(40);
    frame(&mut panel);
    assert_eq!(value(&panel, "inner", "font-size"), "20px");
}

#[test]
fn variables_bind_late_and_fill_shorthands() {
    assert_inner(":root { --a: red; --b: var(--a) } .x { --a: blue; color: var(--b) }", "color", "#0000ffff");
    assert_inner(".x { margin: var(--v) 4px } #inner { --v: 1px 2px }", "margin-bottom", "4px");
    assert_inner(".x { --r: 3px; filter: blur(var(--r)) sepia(50%) }", "filter", "blur(3px) sepia(0.5)");
}

#[test]
fn fallbacks_run_to_the_end_of_the_declaration() {
    assert_inner(".x { margin: var(--a, 1px) 2px }", "margin-left", "2px");
    assert_inner(".x { --a: 7px; margin: var(--a, 1px) 2px }", "margin-left", "7px");
    assert_inner(".x { --c: 3px; width: var(--a, var(--b, var(--c))) }", "width", "3px");
    assert_inner(".a { --a: 5px } .x { --a: var(--a); width: var(--a, 1px) }", "width", "1px");
}

#[test]
fn a_failed_substitution_is_unset() {
    assert_inner(".x { width: 5px; width: var(--absent) }", "width", "auto");
    assert_inner(".x { --n: 10; width: var(--n) }", "width", "auto");
    assert_inner(".x { --c: red; width: var(--c, 5px) }", "width", "auto");
    assert_inner(".a { color: red } .x { color: blue; color: var(--absent) }", "color", "#ff0000ff");
    let doubling: String =
        (0..60).map(|level| format!("--v{}: var(--v{level}) var(--v{level});", level + 1)).collect();
    assert_inner(&format!(".x {{ --v0: 1px; {doubling} margin: var(--v60) }}"), "margin-top", "0px");
}
