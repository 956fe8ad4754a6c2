//! Grids and baselines with controls, code, transitions and the two dialects. `chromium` checks their rectangles.

use std::time::Duration;

use uitk::asset::Dialect;
use uitk::{Display, Panel, Property};

use crate::support::*;

fn rect(panel: &mut Panel, name: &str) -> [f32; 4] {
    frame(panel);
    named(panel, name).layout().to_array()
}

/// The values that a declaration gives its longhands, as text, and the help that comes with it.
fn read(declaration: &str, dialect: Dialect) -> (String, String) {
    let (_, diagnostics) = uitk_importer::parse_declarations(declaration, dialect);
    (crate::values::read(declaration, dialect), uitk_importer::render_diagnostics(&diagnostics, false))
}

#[test]
fn values_print_as_they_are_written() {
    for declaration in [
        "grid-template-columns: [a b] 10px repeat(2, [c] 1fr minmax(min-content, 5%)) [d] fit-content(9px) auto [e]",
        "grid-template-rows: repeat(auto-fit, minmax(20px, max-content)) 10%",
        r#"grid-template-areas: "a a ." "b c c""#,
        "grid-auto-rows: 10px 1fr",
        "grid-auto-flow: column dense",
        "grid-row-start: span 2 a",
        "grid-row-end: -2 a",
    ] {
        assert_eq!(read(declaration, Dialect::Extended).0, declaration.split_once(": ").unwrap().1);
    }
    assert_eq!(read("grid-area: a / 2", Dialect::Extended).0, "a | 2 | a | auto");
    assert_eq!(read("grid-area: 1 / b / a span", Dialect::Extended).0, "1 | b | span 1 a | b");
}

#[test]
fn what_css_refuses_is_dropped_with_a_diagnostic() {
    for declaration in [
        "grid-template-columns: -1px",
        "grid-template-columns: [a]",
        "grid-template-columns: [a] [b] 1fr",
        "grid-template-columns: [span] 1fr",
        "grid-template-columns: minmax(1fr, 10px)",
        "grid-template-columns: repeat(0, 1fr)",
        "grid-template-columns: repeat(2, repeat(2, 1fr))",
        "grid-template-columns: repeat(auto-fill, 1fr)",
        "grid-template-columns: repeat(auto-fill, 9px) repeat(auto-fit, 9px)",
        "grid-template-areas: 'a b' 'c'",
        "grid-template-areas: 'a b a'",
        "grid-template-areas: 'a a' 'a b'",
        "grid-auto-flow: row column",
        "grid-row: 0",
        "grid-row: 1.5",
        "grid-row: span -1",
        "grid-row: 1 / 2 / 3",
        "align-items: space-between",
    ] {
        let (values, diagnostics) = read(declaration, Dialect::Extended);
        assert!(values.is_empty() && !diagnostics.is_empty(), "{declaration}: {values}");
    }
}

#[test]
fn the_unity_dialect_does_as_unity_does_and_names_the_extended_one() {
    for (declaration, applied) in [
        ("display: grid", "flex"),
        ("align-items: baseline", "auto"),
        ("align-content: space-between", "auto"),
        ("justify-content: end", "flex-start"),
        ("grid-template-columns: 1fr", ""),
        ("place-items: center", ""),
        ("inset: 0", ""),
    ] {
        let (values, diagnostics) = read(declaration, Dialect::Unity);
        assert_eq!(values, applied, "{declaration}");
        assert!(diagnostics.contains("extended"), "{diagnostics}");
    }
    assert!(read("aspect-ratio: 16 / 9", Dialect::Unity).1.contains("extended"));
}

#[test]
fn showing_a_grid_leaves_it_a_grid() {
    let elements = r#"<VisualElement name="sheet" style="display: grid"/><VisualElement name="code"/>
        <VisualElement name="hidden" style="display: none; grid-template-columns: 1fr 1fr"/>
        <VisualElement name="plain" style="display: none"/><Foldout name="foldout" value="false"/>"#;
    let mut panel = panel(elements, ".unity-foldout__content { display: grid }");
    edit(&mut panel, "code").style().display(Display::Grid);
    let names = ["sheet", "code", "hidden", "plain"];
    for (is_shown, displays) in [(false, ["none"; 4]), (true, ["grid", "grid", "grid", "flex"])] {
        names.into_iter().for_each(|name| _ = edit(&mut panel, name).style().shown(is_shown));
        frame(&mut panel);
        assert_eq!(names.map(|name| value(&panel, name, "display")), displays);
    }
    edit(&mut panel, "hidden").style().remove(Property::Display);
    write(&mut panel, "foldout", true);
    frame(&mut panel);
    assert_eq!(value(&panel, "hidden", "display"), "none");
    let content = with_class(&panel, "unity-foldout__content")[0];
    assert_eq!(panel.get(content).unwrap().style().layout.display, Display::Grid);
}

#[test]
fn a_grid_scrolls_in_a_scroll_view_that_fills_a_fraction_of_another() {
    let slots = r#"<VisualElement class="slot"/>"#.repeat(39);
    let elements = format!(
        r#"<VisualElement class="screen"><VisualElement style="height: 50px"/>
        <ScrollView name="view">{slots}<VisualElement name="last" class="slot"/></ScrollView></VisualElement>"#
    );
    let sheet =
        ".screen { display: grid; height: 300px; grid-template-rows: auto 1fr } .slot { aspect-ratio: 1 / 1 }
        .unity-scroll-view__content-container { display: grid; grid-template-columns: var(--columns) }
        :root { --columns: repeat(auto-fill, minmax(90px, 1fr)) }";
    let mut panel = panel(&elements, sheet);
    assert_eq!(rect(&mut panel, "view"), [0.0, 50.0, 400.0, 250.0]);
    // The scroller takes 24 of the 400.
    assert_eq!(rect(&mut panel, "last"), [3.0 * 94.0, 9.0 * 94.0, 94.0, 94.0]);
}

#[test]
fn a_template_transitions_track_by_track() {
    let sheet = "#grid { display: grid; grid-template-columns: 20px 0fr 1fr; transition: grid-template-columns 1s linear }
        #grid.open { grid-template-columns: 60px 2fr 1fr }";
    let mut panel = panel(
        r#"<VisualElement name="grid"><VisualElement/><VisualElement name="side"/></VisualElement>"#,
        sheet,
    );
    edit(&mut panel, "grid").add_class("open");
    panel.update(Duration::ZERO);
    panel.update(Duration::from_millis(500));
    assert_eq!(named(&panel, "side").layout().to_array(), [40.0, 0.0, 180.0, 0.0]);
}

#[test]
fn a_reloaded_sheet_moves_the_items() {
    let main = document(r#"<VisualElement name="grid"><VisualElement name="item"/></VisualElement>"#);
    let bundle = |areas: &str| {
        let sheet =
            format!("#grid {{ display: grid; grid-template-areas: '{areas}' }} #item {{ grid-area: a }}");
        bundle_of(&[("main.uxml", main.as_bytes()), ("main.uss", sheet.as_bytes())], Dialect::Extended)
    };
    let mut panel = show(bundle("a b"));
    assert_eq!(rect(&mut panel, "item")[0], 0.0);
    panel.replace_bundle(bundle("b a"));
    assert_eq!(rect(&mut panel, "item")[0], 200.0);
}

#[test]
fn a_baseline_follows_its_text_down_the_box_but_not_a_change_of_colour() {
    let elements = r#"<VisualElement style="flex-direction: row; align-items: baseline">
        <Label name="tall" text="a" style="height: 60px"/><Label name="short" text="b" style="height: 20px"/></VisualElement>"#;
    let mut panel = panel(elements, "");
    assert_eq!(rect(&mut panel, "short")[1], rect(&mut panel, "tall")[1]);
    for name in ["tall", "short"] {
        edit(&mut panel, name).style().text_align(uitk::asset::TextAlign::LowerLeft);
    }
    assert_eq!(rect(&mut panel, "short")[1], rect(&mut panel, "tall")[1] + 40.0);
    edit(&mut panel, "tall").style().color(uitk::Color::WHITE);
    assert_eq!(frame(&mut panel).counters.layout_passes, 0);
}

#[cfg(feature = "yoga")]
#[test]
fn yoga_reports_a_grid() {
    let mut panel: Panel = unstarted(r#"<VisualElement name="grid" style="display: grid"/>"#, "");
    panel.set_layout_processor(Some(Box::new(uitk::layout::YogaProcessor::new())));
    frame(&mut panel);
    assert!(matches!(panel.problems(), [uitk::Problem::NoGrid(element)] if element.contains("#grid")));
}

#[cfg(feature = "yoga")]
#[test]
fn yoga_reports_a_calculation_that_holds_a_percentage() {
    let elements = r#"<VisualElement name="mixed" style="width: calc(50% - 1px)"/>
        <VisualElement name="plain" style="width: calc(2em + 2px)"/>"#;
    let mut panel: Panel = unstarted(elements, "");
    panel.set_layout_processor(Some(Box::new(uitk::layout::YogaProcessor::new())));
    let widths = ["mixed", "plain"].map(|name| rect(&mut panel, name)[2]);
    assert_eq!(widths, [panel.size()[0] as f32, 30.0]);
    assert!(matches!(panel.problems(), [uitk::Problem::NoCalc(element)] if element.contains("#mixed")));
}
