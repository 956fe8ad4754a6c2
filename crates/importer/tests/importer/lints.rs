//! Input that is valid and does nothing, and the fixes on offer.

use uitk_asset::Dialect::{Extended, Unity};
use uitk_importer::{Import, import_sources};

use crate::support::*;

#[track_caller]
fn assert_one(import: &Import, code: &str, fix: &str) {
    assert!(
        matches!(&import.diagnostics[..], [only] if only.code.name() == code) && help(import).contains(fix),
        "{code}, {fix}: {:?}",
        import.diagnostics
    );
}

fn with_card(body: &str) -> Import {
    documents(&[
        ("a.uxml", &format!("<Template name='Card' src='card.uxml' />{body}")),
        ("card.uxml", "<Label name='title' /><Dial xmlns='Game' name='dial' />"),
        ("w.uss", ""),
    ])
}

fn overriding(attributes: &str) -> String {
    format!("<Instance template='Card'><AttributeOverrides {attributes} /></Instance>")
}

#[test]
fn slips_in_uxml_come_with_their_fix() {
    let binding = |owner, property| {
        format!("<{owner}><Bindings><DataBinding property='{property}' /></Bindings></{owner}>")
    };
    for (written, code, fix) in [
        ("<Label txt='a' />", "unknown-attribute", "`text`"),
        ("<Label tex='a' />", "unknown-attribute", "`text`"),
        ("<Button label='a' />", "unknown-attribute", "`text`"),
        ("<Button disabled='true' />", "unknown-attribute", "enabled=\"false\""),
        ("<Image image='a.png' />", "unknown-attribute", "`source`"),
        ("<VisualElement text='a' />", "unknown-attribute", "a Label"),
        ("<VisualElement width='1' />", "unknown-attribute", "style=\"width"),
        ("<Label class='.a, .b' />", "invalid-attribute", "class=\"a b\""),
        ("<Label name='#t' />", "invalid-attribute", "name=\"t\""),
        ("<ScrollView elasticity='0,135' />", "invalid-attribute", "`0.135`"),
        ("<Style src='w' />", "missing-sheet", "`w.uss`"),
        (&binding("Slider", "valeu"), "invalid-attribute", "`value`"),
        (&binding("Slider", "highvalue"), "invalid-attribute", "`highValue`"),
        (&binding("Label", "txt"), "invalid-attribute", "`text`"),
        ("<Card />", "unknown-element", "<Instance template=\"Card\" />"),
        (&overriding("element-name='titel' text='a'"), "invalid-override", "`title`"),
        (&overriding("element-name='#title' text='a'"), "invalid-override", "`title`"),
        (&overriding("element-name='title' texts='a'"), "unknown-attribute", "`text`"),
    ] {
        assert_one(&with_card(written), code, fix);
    }
    for fine in [
        "<Card xmlns='Game' disabled='true' /><Box name='#1' class='w-1.5' />",
        &["highValue", "high-value", "enabledSelf", "style.width"]
            .map(|property| binding("Slider", property))
            .concat(),
        &binding("Game.Dial", "valeu"),
        &overriding("element-name='title' text='a'"),
        &overriding("element-name='dial' texts='a'"),
    ] {
        assert_clean(&with_card(fine));
    }
}

#[test]
fn slips_in_uss_come_with_their_fix() {
    for (written, code, fix) in [
        ("button { }", "unknown-type-selector", "`Button`"),
        (".a > Buton { }", "unknown-type-selector", "`Button`"),
        (".a { transition-property: width, colour }", "unknown-property", "`color`"),
        (".a { transition: transform 1s }", "unknown-property", "`translate`"),
        (":root { --n: 10 } .b { --n: red } .a { width: var(--n) }", "invalid-value", "<length>"),
        (":root { --n: 10 } .a { margin: 0 var(--n, 1px) }", "invalid-value", "<length>"),
        (".a { text-shadow: 1px 1px }", "invalid-value", "1px 1px black"),
        (".a { gap: 1px }", "unknown-property", "give the children margins; if"),
        (".a {\u{a0}color: red }", "unknown-property", "U+00A0"),
        (".a { color:\u{a0}red }", "invalid-value", "U+00A0"),
        (".a { width: 1,5px }", "invalid-value", "`1.5px`"),
        (".a { color: ff0000 }", "invalid-value", "`#ff0000`"),
        (".a { color: 00ff00 }", "unsupported-unit", "`#00ff00`"),
        (".a { aspect-ratio: 3 / 2 }", "malformed-value", "`1.5`"),
        (".a { color: var(primary) }", "malformed-value", "`var(--primary)`"),
    ] {
        assert_one(&sheet(written, Unity), code, fix);
    }
    let none = sheet(".a { -unity-font-definition: none }", Unity);
    assert_one(&none, "invalid-value", "initial");
    assert!(!none.diagnostics[0].message.contains("applies `none`"));

    assert_clean(&documents(&[
        ("a.uxml", "<Slide xmlns='Game' />"),
        (
            "a.uss",
            "Slide, Buttons, Button { --n: 10; width: var(--n); transition: margin 1s, --n 1s; text-shadow: 0 0 }
             .wide { --n: 10px; text-shadow: 1px 1px red; transition: none }",
        ),
    ]));
}

#[test]
fn a_definition_in_a_sheet_that_is_not_imported_may_fit() {
    let folder = Folder::new();
    folder.write("Assets/a.uxml", uxml("<Box\nstyle='--n: 1; top: var(--n)' />"));
    let import = folder.import("Assets/a.uxml");
    let misfit = import.diagnostics.iter().find(|found| found.code.name() == "invalid-value").unwrap();
    assert_eq!((misfit.line, misfit.column as usize), (2, "style='--n: 1; top: v".len()));
    folder.write("Assets/a.uss", ".a { --n: 1; top: var(--n) }").write("Assets/b.uss", ".b { --n: 1px }");
    assert_clean(&folder.import("Assets/a.uss"));
}

#[test]
fn an_image_of_the_default_theme_is_no_mistake() {
    let import =
        documents(&[("a.uss", ".a { background-image: url('t.tss#arrow-right@2x') }"), ("t.tss", "")]);
    assert_eq!(codes(&import), ["note missing-asset"]);
}

#[test]
fn slips_in_the_extended_dialect_come_with_their_fix() {
    for (text, code, fix) in [
        ("@keyframes fade-in { to { top: 0 } } .a { animation: fadein 1s }", "undefined-name", "`fade-in`"),
        (".a { grid-template-areas: 'head' } .b { grid-area: haed }", "undefined-name", "`head`"),
        (".a { border: 2px red }", "invalid-value", "`solid 2px red`"),
        (".a { outline: 2px red }", "invalid-value", "`solid 2px red`"),
        (".a { grid-row-gap: 2px }", "unknown-property", "`row-gap`"),
        (".a { grid-template: auto / 1fr }", "unknown-property", "`grid-template-rows`"),
        (".a { height: 100dvh }", "unsupported-unit", "`vh`"),
    ] {
        assert_one(&import_sources([("a.uss", text)], Extended), code, fix);
    }
}

#[test]
fn what_may_be_meant_is_left_alone() {
    let text = ".a { animation: from-another-bundle 1s; text-shadow: 1px 1px rgb(255 0 0 / 0.9); border: 0 none }
        .b { grid-template-areas: 'head'; grid-template-rows: [heat] 1fr; grid-row: heat; border: 0; outline: none }";
    assert_clean(&import_sources([("a.uss", text)], Extended));
}
