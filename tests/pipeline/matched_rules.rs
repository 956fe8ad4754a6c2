//! Which rules apply to an element, and which of their declarations lost.

use uitk::asset::{ComputedValues, Dialect, Value};
use uitk::{Color, Element, Origin, Property};

use crate::support::*;

/// Each rule on a line. What lost is in brackets.
fn listing(element: Element, levels_up: usize) -> Vec<String> {
    let rules = element.matched_rules().filter(|rule| rule.levels_up == levels_up);
    let lines = rules.map(|rule| {
        let origin = match rule.origin {
            Origin::Code => "code".into(),
            Origin::StyleAttribute => "attribute".into(),
            Origin::Rule { selector, within, sheet, line } => {
                format!(
                    "{}{selector} {sheet}:{line}",
                    within.iter().map(|outer| format!("{outer} / ")).collect::<String>()
                )
            }
        };
        rule.declarations.iter().fold(origin, |line, declared| {
            let text = format!("{}: {}", declared.name, declared.value);
            if declared.has_lost { format!("{line} | [{text}]") } else { format!("{line} | {text}") }
        })
    });
    lines.collect()
}

#[test]
fn rules_come_in_cascade_order_with_their_places() {
    let files = [
        ("main.uxml", document(r#"<VisualElement name="a" class="b" style="top: 4px; left: 4px"/>"#)),
        ("main.uss", "@import url(\"base.uss\");\n#a { left: 2px; width: 2px }\n.x, .b, #a.b { width: 3px }\n.x { top: 0 }".into()),
        ("base.uss", "\n.b { width: 1px; margin: 1px 2px; height: 1px; height: 9px }".into()),
    ];
    let mut panel =
        show(bundle_of(&files.each_ref().map(|(name, text)| (*name, text.as_bytes())), Dialect::Extended));
    edit(&mut panel, "a").style().top(5);
    frame(&mut panel);
    let listed = listing(named(&panel, "a"), 0);
    assert_eq!(
        listed[..4],
        [
            "code | top: 5px",
            "attribute | [top: 4px] | left: 4px",
            "#a.b main.uss:3 | width: 3px",
            "#a main.uss:2 | [left: 2px] | [width: 2px]",
        ]
    );
    assert!(listed[4].starts_with(".b base.uss:2 | [width: 1px] | margin: 1px 2px |"), "{listed:?}");
    assert!(listed[4].ends_with("| height: 9px") && listed.len() == 5, "{listed:?}");
}

#[test]
fn ancestors_list_only_what_is_inherited() {
    let panel = panel(
        r#"<VisualElement name="outer"><VisualElement name="inner"/></VisualElement>"#,
        "#outer { width: 1px; font-size: 9px; letter-spacing: 2px; --a: 1px; --b: 2px }
         #inner { font-size: 8px; letter-spacing: unset; --a: 3px; top: var(--b); left: var(--c) }",
    );
    let inner = named(&panel, "inner");
    assert_eq!(
        listing(inner, 1),
        ["#outer main.uss:1 | [font-size: 9px] | letter-spacing: 2px | [--a: 1px] | --b: 2px"]
    );
    let own = inner.matched_rules().next().unwrap().declarations;
    assert_eq!((own[3].substituted.as_deref(), own[3].is_invalid), (Some("2px"), false));
    assert!(own[4].is_invalid);
}

#[test]
fn the_extended_dialect_reads_as_it_was_written() {
    let panel = panel(
        r#"<VisualElement class="card"><VisualElement name="a"/></VisualElement>"#,
        "@media (min-width: 100px) { .card, .x { > :first-child { padding: 1em 2vw; padding-top: inherit } } }
         @media (min-width: 900px) { #a { top: 0 } }
         #a { width: 2em; inset: 1px 2px }",
    );
    assert_eq!(
        listing(named(&panel, "a"), 0),
        [
            "#a main.uss:3 | width: 2em | inset: 1px 2px",
            "@media (min-width: 100px) / .card, .x / & > :first-child main.uss:1 | padding: 1em 2vw | padding-top: inherit",
        ]
    );
}

#[test]
fn keyframes_come_first_for_as_long_as_they_have_an_effect() {
    let mut panel = panel(
        r#"<VisualElement name="outer"><VisualElement name="inner"/></VisualElement>"#,
        "#outer { top: 1px; animation: drop 1s, grow 1s forwards }
         @keyframes drop { from, 7% { top: 9px } }
         @media (min-width: 100px) { @keyframes grow {
             to { font-size: 30px; letter-spacing: 2px; width: 5px } } }
         #inner { letter-spacing: 1px }",
    );
    let grow = "@media (min-width: 100px) / @keyframes grow / 100% main.uss:4 | font-size: 30px";
    let listed = listing(named(&panel, "outer"), 0);
    assert_eq!(listed[0], format!("{grow} | letter-spacing: 2px | width: 5px"));
    assert_eq!(listed[1], "@keyframes drop / 0%, 7% main.uss:2 | top: 9px");
    assert!(listed[2].starts_with("#outer main.uss:1 | top: 1px |"), "{listed:?}");
    assert_eq!(listing(named(&panel, "inner"), 1), [format!("{grow} | [letter-spacing: 2px]")]);

    panel.update(std::time::Duration::from_secs(2));
    assert_eq!(listing(named(&panel, "outer"), 0), [&*listed[0], &*listed[2]]);
}

#[test]
fn the_winners_reproduce_the_computed_values() {
    const SELECTORS: &[&str] =
        &["*", ".a", ".b", ".a.b", ".a > .b", ".b .a", "#n", "Label", ".a, #n", ":root", "Button"];
    const DECLARATIONS: &[&str] = &[
        "margin: 1px 2px 3px",
        "margin-left: 7px",
        "margin: var(--m)",
        "--m: 4px 5px",
        "--m: red",
        "--c: var(--d, blue)",
        "--d: green",
        "color: var(--c)",
        "color: #123456",
        "color: unset",
        "color: initial",
        "font-size: 20px",
        "flex: 2 1 5px",
        "flex-grow: var(--none)",
        "border-color: red blue",
        "border-top-color: var(--c)",
        "transition: width 1s, color 2s",
        "-unity-font-style: bold",
        "font-weight: 300",
        "inset: 1px 2px",
        "top: 5px",
        "border: 2px solid red",
        "padding: 3px",
        "padding-top: initial",
    ];
    for seed in 0..60 {
        let mut random = fastrand::Rng::with_seed(seed);
        let block = |random: &mut fastrand::Rng| match random.u8(..60) {
            0 => "all: initial".into(),
            _ => (0..3).map(|_| *random.choice(DECLARATIONS).unwrap()).collect::<Vec<_>>().join("; "),
        };
        let sheet: String = (0..14)
            .map(|_| format!("{} {{ {} }}\n", random.choice(SELECTORS).unwrap(), block(&mut random)))
            .collect();
        let elements = format!(
            r#"<VisualElement class="a"><VisualElement class="b" style="{}"><Label name="n" class="a b"/>
               <Button class="a"/></VisualElement><Toggle class="b" label="x"/></VisualElement>"#,
            block(&mut random)
        );
        let mut panel = unstarted(&elements, &sheet);
        edit(&mut panel, "n").style().color(Color::WHITE).margin_left(9);
        frame(&mut panel);

        for element in panel.get(panel.root()).unwrap().subtree() {
            let mut values = ComputedValues::default();
            let mut decided = Vec::new();
            for (property, value) in
                element.matched_rules().flat_map(|rule| rule.declarations).flat_map(|declared| declared.won)
            {
                assert!(
                    !decided.contains(&property) || value == Value::Unset,
                    "seed {seed}: {property:?} has two winners"
                );
                decided.extend((value != Value::Unset).then_some(property));
                values.set(property, &value);
            }
            // The panel hands its root the built-in font, which no rule declares.
            element.style().for_each_difference(&values, |property| {
                assert_eq!(property, Property::Font, "seed {seed}, {element}\n{sheet}");
            });
        }
    }
}
