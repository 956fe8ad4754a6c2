//! `@media`.

use uitk::asset::Dialect;
use uitk::{MediaFlag, Panel};

use super::marked;
use crate::support::*;

const ELEMENTS: &str = r#"<VisualElement name="a" class="a"/><VisualElement name="b"/><Label name="c"/>"#;

/// Returns how many elements were matched again.
fn resize(panel: &mut Panel, width: u32) -> usize {
    panel.set_size([width, 300]);
    frame(panel).counters.elements_matched
}

#[test]
fn a_resize_matches_only_what_a_crossed_breakpoint_governs() {
    let sheet =
        "@media (min-width: 600px) { .a { left: 9px } } @media (width > 900px) { :root { --gap: 1px } }";
    let mut panel = panel(ELEMENTS, sheet);
    assert_eq!((resize(&mut panel, 599), marked(&panel)), (0, "".into()));
    // The element that holds the sheet is matched too.
    assert_eq!((resize(&mut panel, 600), marked(&panel)), (2, "a".into()));
    assert_eq!(resize(&mut panel, 900), 0);
    assert_eq!(resize(&mut panel, 901), 1);
    panel.set_scale(2.0);
    frame(&mut panel);
    assert_eq!(marked(&panel), "");
}

#[test]
fn an_import_applies_while_its_condition_holds() {
    let main = document(ELEMENTS);
    let files: [(&str, &[u8]); 4] = [
        ("main.uxml", main.as_bytes()),
        (
            "main.uss",
            b"@import 'wide.uss' (width > 500px); @import url(inner.uss) screen and (width < 200px);",
        ),
        ("wide.uss", b"@import 'inner.uss' (width > 700px); .a { left: 9px }"),
        ("inner.uss", b"#b { left: 9px }"),
    ];
    let mut panel = show(bundle_of(&files, Dialect::Extended));
    frame(&mut panel);
    for (width, matched, expected) in
        [(500, 0, ""), (501, 2, "a"), (701, 2, "a b"), (300, 3, ""), (199, 2, "b")]
    {
        assert_eq!((resize(&mut panel, width), marked(&panel)), (matched, expected.into()), "at {width}");
    }
}

#[test]
fn the_host_sets_flags() {
    let sheet = "#a { @media (gamepad) and (not (--night)) { left: 9px } }
        @media (prefers-reduced-motion: reduce) { #b { left: 9px } }
        @media (prefers-reduced-motion: no-preference) { @media (--night) { #c { left: 9px } } }";
    let mut panel = panel(ELEMENTS, sheet);
    for (flag, is_set, expected) in [
        (MediaFlag::GAMEPAD, true, "a"),
        (MediaFlag::custom("night"), true, "c"),
        (MediaFlag::REDUCED_MOTION, true, "b"),
        (MediaFlag::custom("--night"), false, "a b"),
    ] {
        panel.set_media_flag(flag, is_set);
        frame(&mut panel);
        assert_eq!(marked(&panel), expected);
    }
}

#[test]
fn an_element_outside_the_panel_catches_up() {
    let mut panel = panel(ELEMENTS, "@media (width > 500px) { .a { left: 9px } }");
    let (a, b) = (panel.find("a").unwrap(), panel.find("b").unwrap());
    panel.edit(a).unwrap().detach().unwrap();
    resize(&mut panel, 600);
    panel.edit(b).unwrap().add(a).unwrap();
    frame(&mut panel);
    assert_eq!(marked(&panel), "a");
}
