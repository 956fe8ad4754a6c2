//! The extended dialect's selectors, nested rules and media queries.

use uitk_asset::Dialect::{Extended, Unity};
use uitk_asset::{Bundle, Component, MAX_SELECTOR_DEPTH, StyleSheet};
use uitk_importer::parse_selector;

use crate::support::*;

#[test]
fn selectors_print_as_written_and_weigh_as_in_css() {
    for (text, specificity) in [
        ("* + * ~ *", 0),
        ("Label.a:first-child > #b:only-child:empty", 141),
        (":is(.a, #b Label):where(#c):not(.d, Label)", 111),
        (":nth-last-child(-n+3 of #a, .b):nth-child(even)", 120),
        (r".\31 a.b\:c:focus-visible", 30),
    ] {
        let selector = &parse_selector(text).unwrap()[0];
        assert_eq!((selector.to_string(), selector.specificity()), (text.into(), specificity));
    }
}

#[test]
fn nested_rules_follow_the_one_around_them() {
    let text = ".a > .b { top: 0; &:hover { top: 1px } + Label:empty { top: 2px } .c & { top: 3px } left: 0 }
        #d, .e { .f { top: 4px } }";
    let import = sheet(text, Extended);
    assert_clean(&import);
    let firsts = import.bundle.sheets["a.uss"].rules.iter().map(|rule| &rule.selectors[0]);
    let found: Vec<_> = firsts.map(|selector| format!("{selector} {}", selector.specificity())).collect();
    let expected = [
        ".a > .b 20",
        ".a > .b:hover 30",
        ".a > .b + Label:empty 31",
        ".c & 30",
        ".a > .b 20",
        "#d 100",
        "& .f 110",
    ];
    assert_eq!(found, expected);
}

#[test]
fn unity_names_the_extended_dialect() {
    for text in [
        ".a:first-child {}",
        ".a:empty {}",
        ".a:focus-within {}",
        ".a:nth-child(2) {}",
        ":is(.a) {}",
        ":not(.a) {}",
        ".a ~ .b {}",
        ".a { .b { top: 0 } }",
        "@media (gamepad) {}",
        "@import url('unity-theme://default') (gamepad);",
    ] {
        assert!(help(&sheet(text, Unity)).contains("--dialect extended"), "{text}");
        assert_clean(&sheet(text, Extended));
    }
}

#[test]
fn unity_discards_a_sheet_for_a_combinator_a_function_or_a_nested_rule() {
    for (wrong, code) in [
        (".b + .c { width: 0 }", "error unsupported-selector"),
        (".b:not(.c) { width: 0 }", "error unsupported-selector"),
        (".a { .b { top: 0 } }", "error uss-syntax"),
    ] {
        let import = sheet(&format!(".a {{ top: 1px }} {wrong}"), Unity);
        assert_eq!(codes(&import), [code], "{wrong}");
        assert_eq!(*import.bundle.sheets["a.uss"], StyleSheet::default());
    }
}

#[test]
fn mistakes_are_named() {
    let too_deep = ".a ~ ".repeat(MAX_SELECTOR_DEPTH as usize + 1) + ".a {}";
    for (text, expected) in [
        ("@media (hover) {}", "warning unknown-media-feature"),
        ("@media (min-widht: 2px) {}", "warning unknown-media-feature"),
        ("@media (min-width: 600) {}", "warning invalid-media-query"),
        ("@media (1px < width > 2px) {}", "warning invalid-media-query"),
        ("@media (gamepad) and (--a) or (--b) {}", "warning invalid-media-query"),
        ("@media gamepad {}", "warning invalid-media-query"),
        ("@media (gamepad);", "error uss-syntax"),
        ("@media all { @import 'b.uss'; }", "warning ignored-at-rule"),
        ("& {}", "warning unsupported-selector"),
        (".a { &-b {} }", "warning unsupported-selector"),
        (":is(.a, [b]) {}", "warning unsupported-selector"),
        (":root { .a { top: 0 } }", "warning root-as-ancestor"),
        (&too_deep, "error limit-exceeded"),
    ] {
        assert_eq!(codes(&sheet(text, Extended)), [expected], "{text}");
    }
    assert!(parse_selector(too_deep.trim_end_matches("{}")).is_err());
    assert!(sheet(":not(:hovr) { top: 0 }", Extended).bundle.sheets["a.uss"].rules.is_empty());
}

#[test]
fn a_bundle_with_references_to_nothing_or_in_circles_is_refused() {
    let bundle = sheet("@media all { .a:is(.b) { top: 0 } }", Extended).bundle;
    let damages: [fn(&mut StyleSheet); 5] = [
        |sheet| sheet.rules[0].media = Some(1),
        |sheet| sheet.media[0].place = uitk_asset::MediaPlace::Block(Some(0)),
        |sheet| sheet.rules[0].selectors[0].lists[0][0].push(Component::Is(0)),
        |sheet| sheet.rules[0].selectors[0].components.push(Component::Not(0)),
        |sheet| sheet.rules[0].selectors[0].components.push(Component::Parent { rule: 0, specificity: 0 }),
    ];
    for damage in damages {
        let mut assets = uitk_asset::Assets::clone(&bundle);
        damage(std::sync::Arc::make_mut(assets.sheets.get_mut("a.uss").unwrap()));
        assert!(Bundle::new(assets).is_err());
    }
}
