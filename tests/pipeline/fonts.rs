//! CSS's text properties and `@font-face`, where Chromium cannot judge: beside Unity's, and over time.

use std::time::Duration;

use uitk::asset::{Dialect, FontStyle, Length};
use uitk::{Bundle, Panel, Problem, Property};

use crate::support::*;

const VARIABLE: &[u8] = include_bytes!("../chromium/Inter-Variable.ttf");
const LETTERS: &[u8] = include_bytes!("../chromium/Inter-BoldItalic-Letters.ttf");
const BODY: &str = "@font-face { font-family: Body; src: url('variable.ttf') }";
const TEXT: &str = "Hamburgefonstiv";

fn bundle(elements: &str, sheet: &str) -> Bundle {
    let document = document(&elements.replace("<Label", &format!(r#"<Label text="{TEXT}""#)));
    let sheet = format!("Label {{ align-self: flex-start; font-size: 30px; color: white }} {sheet}");
    let files: [(&str, &[u8]); 6] = [
        ("main.uxml", document.as_bytes()),
        ("main.uss", sheet.as_bytes()),
        ("other.uss", b"@font-face { font-family: Body; src: url('letters.ttf') }"),
        ("variable.uss", BODY.as_bytes()),
        ("variable.ttf", VARIABLE),
        ("letters.ttf", LETTERS),
    ];
    bundle_of(&files, Dialect::Extended)
}

fn shown(elements: &str, sheet: &str) -> Panel {
    let mut panel = show(bundle(elements, sheet));
    frame(&mut panel);
    panel
}

/// A label of a fixed size with `own` declarations, in a parent with `inherited` ones.
fn nested(inherited: &str, own: &str) -> Panel {
    let elements = r#"<VisualElement name="parent"><Label name="label"/></VisualElement>"#;
    shown(
        elements,
        &format!("{BODY} #parent {{ {inherited} }} #label {{ width: 380px; height: 90px; {own} }}"),
    )
}

#[track_caller]
fn assert_looks_like(panel: &Panel, own: &str) {
    assert!(picture(panel) == picture(&nested("", own)), "it does not look like `{own}`");
}

#[test]
fn the_nearer_or_later_of_a_unity_and_a_css_declaration_wins() {
    for (unity, css) in [
        ("-unity-font: url('letters.ttf')", "font-family: Body"),
        ("-unity-font-definition: url('letters.ttf')", "font-family: Body"),
        ("-unity-font-style: bold", "font-weight: normal"),
        ("-unity-font-style: normal", "font-weight: bold"),
        ("-unity-font-style: italic", "font-style: normal"),
        ("-unity-font-style: normal", "font-style: italic"),
        ("-unity-text-align: upper-right", "text-align: center"),
    ] {
        assert!(picture(&nested("", unity)) != picture(&nested("", css)), "{unity}");
        for (loser, winner) in [(unity, css), (css, unity)] {
            assert_looks_like(&nested(loser, winner), winner);
            assert_looks_like(&nested("", &format!("{loser}; {winner}")), winner);
        }
    }
    assert_looks_like(
        &nested("-unity-text-align: lower-left", "text-align: right"),
        "-unity-text-align: lower-right",
    );
}

#[test]
fn values_from_code_rank_the_same_way() {
    let mut panel = nested("font-family: Body", "font-weight: 200");
    edit(&mut panel, "label").style().font_style(FontStyle::Bold);
    frame(&mut panel);
    assert_looks_like(&panel, "font-family: Body; font-weight: 700");
    edit(&mut panel, "label").style().remove(Property::FontStyle);
    frame(&mut panel);
    assert_looks_like(&panel, "font-family: Body; font-weight: 200");

    edit(&mut panel, "parent").style().font_size(20).line_height(Length::Percent(300.0));
    edit(&mut panel, "label").style().font_weight(550);
    frame(&mut panel);
    assert_looks_like(&panel, "font-family: Body; font-weight: 550; line-height: 60px");
}

#[test]
fn tags_pick_real_faces() {
    for (tag, own) in [
        ("<b>", "font-family: Body; font-weight: 700"),
        ("<font-weight=250>", "font-family: Body; font-weight: 250"),
        ("<font=letters>", "-unity-font: url('letters.ttf'); line-height: 60px"),
    ] {
        let mut panel =
            nested(if tag.contains("letters") { "font: 9px/60px Body" } else { "font-family: Body" }, "");
        edit(&mut panel, "label").set_text(format!("{tag}{TEXT}"));
        frame(&mut panel);
        assert_looks_like(&panel, own);
    }
}

#[test]
fn a_unity_font_is_varied_only_by_font_weight() {
    let width = |own: &str| {
        let sheet = format!("{BODY} Label {{ -unity-font: url('variable.ttf'); {own} }}");
        named(&shown(r#"<Label name="label"/>"#, &sheet), "label").rect().width
    };
    assert_eq!(width("font-weight: 800"), width("font: 800 30px Body"));
    // Unity's imitation adds 0.07 em between letters.
    let added = width("-unity-font-style: bold") - width("");
    assert!((added - 0.07 * 30.0 * (TEXT.len() - 1) as f32).abs() <= 1.0, "{added}");
}

#[test]
fn a_weight_moves_smoothly_from_unitys_bold() {
    let mut panel = nested("font-family: Body; -unity-font-style: bold", "transition: font-weight 1s linear");
    edit(&mut panel, "label").style().font_weight(900);
    frame(&mut panel);
    panel.update(Duration::from_millis(500));
    assert_looks_like(&panel, "font-family: Body; font-weight: 800");
    panel.update(Duration::from_secs(1));
    edit(&mut panel, "label").style().clear();
    frame(&mut panel);
    panel.update(Duration::from_millis(750));
    assert_eq!(value(&panel, "label", "font-weight"), "750");
    panel.update(Duration::from_secs(1));
    assert_eq!(value(&panel, "label", "font-weight"), "auto");
}

#[test]
fn rules_come_and_go_with_their_sheets_and_bundles() {
    let (elements, usage) = (r#"<VisualElement name="holder"/><Label/>"#, "Label { font-family: Body }");
    let with_file = |file: &str| format!("{} {usage}", BODY.replace("variable", file));
    let [variable, letters, neither] = [with_file("variable"), with_file("letters"), usage.into()]
        .map(|sheet| picture(&shown(elements, &sheet)));
    assert!(variable != letters && letters != neither && variable != neither);

    let mut panel = shown(elements, &with_file("variable"));
    let mut expect = |change: &dyn Fn(&mut Panel), expected: &image::RgbaImage| {
        change(&mut panel);
        frame(&mut panel);
        assert!(picture(&panel) == *expected);
    };
    expect(&|panel| _ = edit(panel, "holder").add_sheet("other.uss").unwrap(), &letters);
    expect(&|panel| _ = edit(panel, "holder").remove_sheet("other.uss"), &variable);
    expect(&|panel| _ = edit(panel, "holder").add_sheet("other.uss").unwrap(), &letters);
    expect(&|panel| panel.find("holder").and_then(|holder| panel.remove(holder)).unwrap(), &variable);
    expect(&|panel| panel.replace_bundle(bundle(elements, &with_file("letters"))), &letters);
    expect(&|panel| panel.replace_bundle(bundle(elements, usage)), &neither);
}

#[test]
fn rules_follow_the_conditions_around_them_and_on_their_imports() {
    let (elements, usage) = ("<Label/>", "Label { font-family: Body }");
    let letters = BODY.replace("variable", "letters");
    let [with, without] =
        [letters.as_str(), ""].map(|rule| picture(&shown(elements, &format!("{rule} {usage}"))));
    assert!(with != without);
    for rule in [&format!("@media (--fancy) {{ {letters} }}"), "@import 'other.uss' (--fancy);"] {
        let mut panel = shown(elements, &format!("{rule} {usage}"));
        for is_set in [false, true, false, true] {
            panel.set_media_flag(uitk::MediaFlag::custom("fancy"), is_set);
            frame(&mut panel);
            assert!(picture(&panel) == *if is_set { &with } else { &without }, "{rule}: {is_set}");
        }
    }
}

#[test]
fn equal_rules_keep_their_rank_across_a_breakpoint() {
    let elements = r#"<VisualElement name="first"/><VisualElement name="second"/><Label/>"#;
    for [earlier, later] in [["first", "second"], ["second", "first"]] {
        let mut panel = shown(elements, "Label { font-family: Body } @media (--fancy) { Button { top: 0 } }");
        let [variable, letters] = [(earlier, "variable.uss"), (later, "other.uss")].map(|(holder, sheet)| {
            edit(&mut panel, holder).add_sheet(sheet).unwrap();
            frame(&mut panel);
            picture(&panel)
        });
        panel.set_media_flag(uitk::MediaFlag::custom("fancy"), true);
        frame(&mut panel);
        assert!(variable != letters && picture(&panel) == letters, "{later}");
    }
}

#[test]
fn the_initial_font_is_the_built_in_one() {
    assert_looks_like(&nested("-unity-font: url('letters.ttf')", "-unity-font: initial"), "");
}

#[test]
fn a_family_that_nothing_provides_is_reported() {
    assert_eq!(nested("", "font-family: Body, Absent").problems(), []);
    assert_eq!(nested("", "font-family: serif").problems(), []);
    let panel = nested("", "font-family: 'Absent Sans', Body");
    assert!(matches!(panel.problems(), [Problem::Font(text)] if text.contains("Absent Sans")));
    assert_looks_like(&panel, "font-family: Body");
}

#[test]
fn faulty_rules_and_the_unity_dialect_get_diagnostics() {
    let report = |sheet: &str, dialect| {
        let files: [(&str, &[u8]); 2] = [("main.uss", sheet.as_bytes()), ("variable.ttf", VARIABLE)];
        uitk_importer::render_diagnostics(&uitk_importer::import_sources(files, dialect).diagnostics, false)
    };
    let full =
        "@font-face { font-family: 'A b'; src: local(A), url(a.woff2), url(variable.ttf) format(truetype);
        font-weight: 100 bold; font-style: oblique 5deg 9deg; font-display: swap }";
    assert_eq!(report(full, Dialect::Extended), "");
    for (sheet, expected) in [
        ("@font-face { src: url(variable.ttf) }", "names no family"),
        ("@font-face { font-family: A; src: url(a.woff) }", "no source that uitk reads"),
        ("@font-face { font-family: A; src: url(absent.ttf) }", "absent.ttf"),
        ("@font-face { font-family: A, B; src: url(variable.ttf) }", "expected one name"),
        ("@font-face { font-family: A; src: url(variable.ttf); font-weight: 0 }", "from 1 to 1000"),
        ("@font-face { font-family: A; src: url(variable.ttf); size-adjust: 5% }", "has no `size-adjust`"),
        ("A { @font-face { font-family: A; src: url(variable.ttf) } }", "inside a style rule"),
        ("@font-face A;", "takes only a block"),
        ("Label { line-height: -1 }", "is not a value of"),
        ("Label { font: bold Body }", "is not a value of"),
    ] {
        let report = report(sheet, Dialect::Extended);
        assert!(report.contains(expected), "{sheet}: {report}");
    }
    for sheet in
        [BODY, "A { font: 9px A }", "A { font-family: A }", "A { line-height: 2 }", "A { text-align: end }"]
    {
        let report = report(sheet, Dialect::Unity);
        assert!(report.contains("extended"), "{sheet}: {report}");
    }
}

#[test]
fn a_field_and_its_caret_follow_the_line_height() {
    let mut ui = crate::controls::text_field::editing(
        r#"multiline="true" value="a&#10;b""#,
        "#field { line-height: 40px }",
    );
    let text = crate::controls::text_field::text_element(&ui).id();
    let caret = ui.edit(text).unwrap().caret_map().caret_rect(uitk::edit::Caret::before(2));
    assert_eq!((caret.top, caret.bottom, ui.get(text).unwrap().rect().height), (40.0, 80.0, 80.0));
}
