use uitk_asset::Dialect::{Extended, Unity};
use uitk_asset::{Component, Declaration, PseudoClass, StyleSheet, Token, Unit};
use uitk_importer::{import_sources, parse_declarations, parse_selector};

use crate::support::*;

#[test]
fn selectors_are_stored_from_right_to_left() {
    use Component::*;
    let selectors = parse_selector("Button#Play.a > * .B:hover, :root").unwrap();
    let mut compounds = selectors[0].compounds();
    assert_eq!(compounds.next().unwrap(), [Class("B".into()), PseudoClass(self::PseudoClass::Hover)]);
    assert_eq!(compounds.next().unwrap(), []);
    assert_eq!(compounds.next().unwrap(), [Type("Button".into()), Name("Play".into()), Class("a".into())]);
    assert_eq!(selectors[0].components[2..4], [Descendant, Child]);
    assert_eq!(selectors[1].components, [PseudoClass(self::PseudoClass::Root)]);
    for wrong in ["", "a >", "a[b]", ":nth-child(x)", ":visited", "& a", "a { }", "a,"] {
        assert!(parse_selector(wrong).is_err(), "{wrong}");
    }
}

#[test]
fn values_read_as_in_unity() {
    for (written, stored) in [
        ("color: #f80", "color: #ff8800ff"),
        ("COLOR: #FF880080", "color: #ff880080"),
        ("color: rgb(255, 128, 0)", "color: #ff8000ff"),
        ("color: rgb(1, 0.5, 0)", "color: #ff8000ff"),
        ("color: rgba(0, 0, 0, 0.5)", "color: #00000080"),
        ("color: Green", "color: #008000ff"),
        ("width: 33%", "width: 33%"),
        ("width: /* two */ +2PX", "width: 2px"),
        ("transition-duration: 250ms, 1s", "transition-duration: 0.25s, 1s"),
        ("filter: blur(2px) tint(rgb(255, 0, 0))", "filter: blur(2px) tint(#ff0000ff)"),
        ("background-image: url(\"/a/b.png\")", "background-image: url(\"a/b.png\")"),
    ] {
        let (declarations, diagnostics) = parse_declarations(written, Unity);
        assert_eq!((longhands(&declarations), diagnostics), (vec![stored.to_owned()], vec![]));
    }
}

#[test]
fn every_css_colour_name_is_known() {
    for (name, (r, g, b)) in cssparser::color::all_named_colors() {
        let (declarations, _) = parse_declarations(&format!("color: {name}"), Extended);
        assert_eq!(longhands(&declarations), [format!("color: #{r:02x}{g:02x}{b:02x}ff")], "{name}");
    }
}

#[test]
fn variables_wait_for_run_time_and_a_fallback_stays_open() {
    let (declarations, _) =
        parse_declarations("--Gap: 1px, a; margin: var(--a, var(--b)) 2px; all: initial", Unity);
    let px = |number| Token::Dimension(number, Unit::Px);
    assert_eq!(
        declarations[0],
        Declaration::Custom("--Gap".into(), [px(1.0), Token::Comma, Token::Ident("a".into())].into())
    );
    let Declaration::Deferred(property, tokens, _) = &declarations[1] else { panic!("{declarations:?}") };
    assert_eq!(
        (property.name(), &tokens[..]),
        ("margin", &[Token::VarOr("--a".into()), Token::Var("--b".into()), px(2.0)][..])
    );
    assert_eq!(declarations[2], Declaration::AllInitial);
}

#[test]
fn one_error_empties_a_unity_sheet_but_costs_an_extended_one_only_its_part() {
    for (wrong, code) in [
        (".b { width: 2ch }", "unsupported-unit"),
        (".b { --x: 2pt }", "unsupported-unit"),
        (".b { color: #12345 }", "malformed-value"),
        (".b { width: var(x) }", "malformed-value"),
        (".b { width: var(--x 1px) }", "malformed-value"),
        (".b { filter: blur() }", "malformed-value"),
        (".b:has(.c) { width: 0 }", "unsupported-selector"),
        (".b::after { width: 0 }", "unsupported-selector"),
        ("[name] { width: 0 }", "unsupported-selector"),
        (".2x { width: 0 }", "unsupported-selector"),
    ] {
        let text = format!("@import 'unity-theme://default'; .a {{ top: 1px }} {wrong}");
        let (unity, extended) = (sheet(&text, Unity), sheet(&text, Extended));
        assert_eq!(codes(&unity), [format!("error {code}")], "{wrong}");
        assert_eq!(*unity.bundle.sheets["a.uss"], StyleSheet::default());
        assert_eq!(codes(&extended), [format!("warning {code}")], "{wrong}");
        assert_eq!(declared(&extended, "a.uss"), ["top: 1px"]);
    }
}

#[test]
fn broken_syntax_is_an_error_in_both_dialects() {
    for wrong in [
        ".a { top: 1px",
        ".a { top 1px }",
        ".a { top: 1px\n left: 1px }",
        "{ top: 1px }",
        ".a",
        ".a { } }",
        ".a { --x: 'open\n }",
        "/* open",
        "// note\n.a { }",
        "@import;",
        "@import 'unity-theme://default' .a { }",
    ] {
        for dialect in [Unity, Extended] {
            assert_eq!(codes(&sheet(wrong, dialect)), ["error uss-syntax"], "{wrong}");
        }
    }
}

#[test]
fn an_addition_empties_a_unity_sheet_and_is_kept_in_an_extended_one() {
    for (addition, code) in [
        ("width: 2em", "unsupported-unit"),
        ("width: 2vw", "unsupported-unit"),
        ("color: rgb(1, 2, 3, 0.5)", "malformed-value"),
        ("color: rgba(var(--r), 0, 0, 1)", "malformed-value"),
        ("aspect-ratio: 16 / 9", "malformed-value"),
        ("margin: 1px var(--x,)", "malformed-value"),
        ("transition-property: var(--x, left, top)", "malformed-value"),
    ] {
        let text = format!(".a {{ --r: 1 }} .b {{ {addition} }}");
        let (unity, extended) = (sheet(&text, Unity), sheet(&text, Extended));
        assert_eq!(codes(&unity), [format!("error {code}")], "{addition}");
        assert_eq!(*unity.bundle.sheets["a.uss"], StyleSheet::default());
        assert_eq!(codes(&extended), [""; 0], "{addition}");
        assert_eq!(extended.bundle.sheets["a.uss"].rules[1].declarations.len(), 1, "{addition}");
    }
}

#[test]
fn leftovers_between_rules_cost_nothing() {
    let import = sheet(".a { top: 1px };\n */\n.b { top: 2px } */* all */{ top: 3px }", Unity);
    assert_eq!(codes(&import), ["warning uss-syntax"; 2]);
    assert_eq!(declared(&import, "a.uss"), ["top: 1px", "top: 2px", "top: 3px"]);
}

#[test]
fn a_wrong_value_is_misread_as_in_unity_or_dropped() {
    for (written, misread) in [
        ("width: 12", "width: 12px"),
        ("opacity: 50%", "opacity: 50"),
        ("max-width: revert", "max-width: 0px"),
        ("color: nonsense", "color: #00000000"),
        ("position: fixed", "position: relative"),
        ("align-items: top", "align-items: auto"),
    ] {
        let text = format!(".a {{ {written} }}");
        let (unity, extended) = (sheet(&text, Unity), sheet(&text, Extended));
        assert_eq!(
            (codes(&unity), codes(&extended)),
            (vec!["warning invalid-value".into()], vec!["warning invalid-value".into()])
        );
        assert_eq!(declared(&unity, "a.uss"), [misread]);
        assert!(unity.diagnostics[0].message.contains(misread.split_once(": ").unwrap().1));
        assert_eq!(declared(&extended, "a.uss"), [""; 0]);
    }
}

#[test]
fn warnings_drop_only_what_they_name() {
    let import = sheet(
        "@media x { .m { top: 9px } } .a:first-child { top: 1px !important; left: calc(1px + 2em); lft: 0 } :root .b { }",
        Unity,
    );
    let expected = [
        "ignored-at-rule",
        "unknown-pseudo-class",
        "ignored-important",
        "unknown-function",
        "unknown-property",
        "root-as-ancestor",
    ];
    assert_eq!(codes(&import), expected.map(|code| format!("warning {code}")));
    assert_eq!(declared(&import, "a.uss"), ["top: 1px"]);
    assert!(import.bundle.sheets["a.uss"].rules[0].selectors[0].components.contains(&Component::Never));
}

#[test]
fn additions_belong_to_the_extended_dialect() {
    let unity = sheet(".a { gap: 1px 2px }", Unity);
    assert_eq!(codes(&unity), ["warning unknown-property"]);
    assert!(help(&unity).contains("extended"));
    assert_eq!(declared(&unity, "a.uss"), [""; 0]);
    assert_eq!(
        declared(&sheet(".a { gap: 1px 2px }", Extended), "a.uss"),
        ["row-gap: 1px", "column-gap: 2px"]
    );
}

#[test]
fn the_meta_can_soften_selectors_and_validation() {
    let text = ".a:not(.b), .c:odd { width: 12 }";
    let with = |settings: &str| {
        import_sources([("a.uss", text), ("a.uss.meta", &format!("ScriptedImporter:\n{settings}"))], Unity)
    };
    let warned = with("  unsupportedSelectorAction: 1\n  disableValidation: 1\n");
    assert_eq!(codes(&warned), ["warning unsupported-selector"]);
    assert_eq!(warned.bundle.sheets["a.uss"].rules[0].selectors.len(), 1);
    assert_clean(&with("  unsupportedSelectorAction: 2\n  disableValidation: 1\n"));
}

#[test]
fn imports_keep_their_order_and_a_cycle_loses_them_all() {
    let import = documents(&[
        (
            "t.tss",
            "@import url(\"unity-theme://default\");\n@import 'a.uss' screen; @import url(gone.uss);\n\n.t { }",
        ),
        ("a.uss", "@import 'c.uss'; @import 'b.uss'; .a { top: 0 }"),
        ("b.uss", "@import 'a.uss';"),
        ("c.uss", ""),
    ]);
    assert_eq!(codes(&import), ["warning import-cycle", "warning import-cycle", "warning missing-sheet"]);
    let sheets = &import.bundle.sheets;
    assert_eq!(sheets["t.tss"].imports, [StyleSheet::DEFAULT_THEME.into(), uitk_asset::Name::new("a.uss")]);
    assert_eq!(
        (sheets["t.tss"].is_theme, sheets["t.tss"].rules[0].line, sheets["a.uss"].is_theme),
        (true, 4, false)
    );
    assert_eq!((sheets["a.uss"].imports.len(), sheets["a.uss"].rules.len()), (0, 1));
}

#[test]
fn undefined_and_circular_variables_are_reported() {
    let import = documents(&[
        (
            "a.uss",
            ".a { color: var(--acent); border-color: var(--accent); left: var(--x, 0); right: var(--unity-metrics-x) }",
        ),
        ("b.uss", ":root { --accent: red; --p: var(--q); --q: var(--p); --r: var(--p) }"),
    ]);
    assert_eq!(
        codes(&import),
        ["warning undefined-variable", "warning variable-cycle", "warning variable-cycle"]
    );
    assert_eq!(help(&import), "did you mean `--accent`?");
}
