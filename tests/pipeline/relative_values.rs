//! Calculations, relative units, `inherit` and colour functions, where Chromium cannot say what is right.

use std::time::Duration;

use uitk::asset::{ComputedValues, Declaration, Dialect, Unit, Value};
use uitk::layout::Edges;
use uitk::{Color, Length, Property};

use crate::support::*;

const NESTED: &str = r#"<VisualElement name="a"><VisualElement name="b"><VisualElement name="c"/></VisualElement></VisualElement>"#;

fn parsed(declaration: &str) -> Option<ComputedValues> {
    let (declarations, _) = uitk_importer::parse_declarations(declaration, Dialect::Extended);
    let [Declaration::Value(property, value)] = &*declarations else { return None };
    let mut values = ComputedValues::default();
    values.set(*property, value);
    Some(values)
}

/// A random calculation, and its result worked out plainly for each of `bases`.
fn calculation(random: &mut fastrand::Rng, depth: u32, bases: [f32; 5]) -> (String, [f32; 5]) {
    if depth == 0 {
        let [percent, pixels] = [random.i32(-4..5) * 10, random.i32(-300..300)].map(|number| number as f32);
        return (format!("({percent}% + {pixels}px)"), bases.map(|basis| basis * percent / 100.0 + pixels));
    }
    let [(a, left), (b, right)] =
        [depth - 1, random.u32(..depth)].map(|depth| calculation(random, depth, bases));
    let (text, operation): (_, fn(f32, f32) -> f32) = match random.u8(..3) {
        0 => (format!("min({a}, {b})"), f32::min),
        1 => (format!("max({a}, {b})"), f32::max),
        _ => (format!("({a} - {b} / 2)"), |a, b| a - b / 2.0),
    };
    (text, std::array::from_fn(|index| operation(left[index], right[index])))
}

#[test]
fn nested_calculations_agree_with_plain_arithmetic_and_read_back() {
    let bases = [0.0, 90.0, 333.0, 1000.0, 3840.0];
    let random = &mut fastrand::Rng::with_seed(1);
    for round in 0..600 {
        let depth = 1 + round % 3;
        let (text, expected) = calculation(random, depth, bases);
        let Some(values) = parsed(&format!("left: calc({text})")) else {
            assert!(text.matches('m').count() > 2, "{text} has two corners at most");
            continue;
        };
        let length = values.layout.left;
        let again = parsed(&format!("left: {length}")).unwrap().layout.left;
        for (basis, expected) in bases.into_iter().zip(expected) {
            for found in [length, again].map(|length| length.resolve(basis).unwrap()) {
                assert!(
                    (found - expected).abs() < 0.02,
                    "{text} of {basis} is {expected}, but {length} is {found}"
                );
            }
        }
    }
}

#[test]
fn wrong_calculations_are_dropped_and_extreme_ones_stay_finite() {
    let wrong = [
        "calc(100% -20px)",
        "calc(1px + 2)",
        "calc(1px * 2px)",
        "calc(1s)",
        "clamp(1px, 2px)",
        "calc(1px, 2px)",
        "min(1px,)",
        "env(x)",
    ];
    for text in wrong {
        let (declarations, diagnostics) =
            uitk_importer::parse_declarations(&format!("width: {text}"), Dialect::Extended);
        assert_eq!((declarations.len(), diagnostics.len()), (0, 1), "{text}");
    }
    for text in [
        "calc(1px / 0)",
        "calc(0px / 0)",
        "calc(infinity * (1% - 1px))",
        "min(1% * 1e38 * 1e38, 1px)",
        "1e38vw",
    ] {
        let panel = panel(
            NESTED,
            &format!("#a {{ width: {text}; margin: {text}; translate: {text}; font-size: {text} }}"),
        );
        assert!(named(&panel, "a").layout().width.is_finite(), "{text}");
    }
}

#[test]
fn perceptual_colours_match_the_examples_of_css_color_4() {
    for text in [
        "oklch(62.796% 0.25768 29.2339)",
        "oklab(0.62796 0.22486 0.12585)",
        "lab(54.29 80.8 69.89)",
        "lch(54.29 106.84 40.86)",
    ] {
        assert_eq!(
            parsed(&format!("color: {text}")).unwrap().inherited.color,
            Color::rgb(255, 0, 0),
            "{text}"
        );
    }
}

#[test]
fn the_unity_dialect_refuses_each_addition_and_names_the_extended_one() {
    let additions = [
        "width: calc(1px + 2px)",
        "width: 2em",
        "width: 5vw",
        "width: inherit",
        "color: currentColor",
        "color: hsl(0 0% 0%)",
        "color: rgb(1 2 3 / 50%)",
        "top: env(safe-area-inset-top)",
        "transition-timing-function: step-end",
        "transition-timing-function: steps(2)",
        "animation: spin 1s",
        "transition-property: var(--moving, left, top)",
        "margin: 1px var(--sides,)",
        "transition: background 1s",
        "transition-property: color, Z-index",
    ];
    for declaration in additions {
        assert!(
            uitk_importer::parse_declarations(declaration, Dialect::Extended).1.is_empty(),
            "{declaration}"
        );
        let (_, diagnostics) = uitk_importer::parse_declarations(declaration, Dialect::Unity);
        assert!(
            uitk_importer::render_diagnostics(&diagnostics, false).contains("--dialect extended"),
            "{declaration}"
        );
    }
    let mut panel = panel(NESTED, ":root { --size: calc(2em + 2px) }");
    for (name, dialect) in [("a", Dialect::Extended), ("b", Dialect::Unity)] {
        edit(&mut panel, name)
            .add_declarations(&uitk_importer::parse_declarations("width: var(--size)", dialect).0);
    }
    frame(&mut panel);
    assert_eq!([value(&panel, "a", "width"), value(&panel, "b", "width")], ["30px", "auto"]);
}

#[test]
fn a_resize_restyles_only_the_elements_that_use_the_side_that_changed() {
    let restyled = |panel: &mut uitk::Panel, size| {
        panel.set_size(size);
        let counters = frame(panel).counters;
        counters.elements_matched + counters.style_cache_hits + counters.style_cache_misses
    };
    assert_eq!(restyled(&mut panel(NESTED, "#a { width: 2em }"), [500, 500]), 0);

    let mut panel = panel(NESTED, "#a { width: 10vw } #b { height: 10vh } .later { top: 1vw }");
    edit(&mut panel, "c").add_class("later");
    frame(&mut panel);
    edit(&mut panel, "c").remove_class("later");
    frame(&mut panel);
    assert_eq!(restyled(&mut panel, [500, 300]), 1);
    assert_eq!(restyled(&mut panel, [600, 200]), 2);
    edit(&mut panel, "c").add_class("later").style().set_dimension(Property::Left, 10.0, Unit::Vmin);
    frame(&mut panel);
    assert_eq!(value(&panel, "c", "top"), "6px");
    panel.set_scale(2.0);
    frame(&mut panel);
    assert_eq!(
        [("a", "width"), ("b", "height"), ("c", "left")].map(|(name, side)| value(&panel, name, side)),
        ["30px", "10px", "10px"]
    );
}

#[test]
fn a_control_follows_a_custom_property_that_depends_on_the_screen() {
    for sheet in [
        "ListView { --unity-item-height: 10vh }",
        ":root { --row: 10vh } ListView { --unity-item-height: var(--row) }",
    ] {
        let mut panel = panel(r#"<ListView item-count="3" style="height: 200px"/>"#, sheet);
        for height in [300, 500] {
            panel.set_size([400, height]);
            frame(&mut panel);
            let row = with_class(&panel, "unity-collection-view__item")[0];
            assert_eq!(panel.get(row).unwrap().rect().height, height as f32 / 10.0, "{sheet}");
        }
    }
}

#[test]
fn the_safe_area_is_given_in_physical_pixels() {
    let mut panel =
        panel(NESTED, "#a { padding: max(8px, env(safe-area-inset-top)) 0 0 env(safe-area-inset-left) }");
    assert_eq!(value(&panel, "a", "padding-top"), "8px");
    panel.set_scale(2.0);
    panel.set_safe_area(Edges { left: 10.0, top: 60.0, right: 0.0, bottom: f32::NAN });
    frame(&mut panel);
    assert_eq!([value(&panel, "a", "padding-top"), value(&panel, "a", "padding-left")], ["30px", "5px"]);
}

#[test]
fn relative_values_follow_what_code_sets() {
    let sheet = "#a { width: 2em; border-color: currentColor } #b { font-size: 10px; height: inherit } #c { width: 2rem; height: inherit }";
    let mut panel = panel(NESTED, sheet);
    edit(&mut panel, "a").style().font_size(30).color(Color::WHITE).height(Length::calc(50.0, -5.0));
    edit(&mut panel, "b").style().set(Property::Width, Value::Inherit);
    edit(&mut panel, "main-container").style().font_size(25);
    frame(&mut panel);
    assert_eq!(["a", "b", "c"].map(|name| value(&panel, name, "width")), ["60px", "60px", "50px"]);
    assert_eq!(value(&panel, "a", "border-top-color"), "#ffffffff");
    assert_eq!(value(&panel, "c", "height"), "calc(50% - 5px)");
}

#[test]
fn relative_values_follow_a_transition_and_calculations_can_make_one() {
    let sheet = "#a { color: #000; background-color: currentColor; width: 40px; transition: color 1s linear, width 1s linear }
        #a.on { color: #888; width: calc(100% - 20px) } #b { background-color: inherit }";
    let mut panel = panel(NESTED, sheet);
    edit(&mut panel, "a").add_class("on");
    frame(&mut panel);
    panel.update(Duration::from_millis(500));
    assert_eq!(value(&panel, "b", "background-color"), "#444444ff");
    assert_eq!(value(&panel, "a", "width"), "calc(50% + 10px)");
    assert!(!panel.update(Duration::from_millis(500)).needs_update);
    assert_eq!(value(&panel, "b", "background-color"), "#888888ff");
}

#[test]
fn an_em_of_letter_spacing_is_a_hundred_of_unitys_units() {
    let panel = panel(NESTED, "#a { font-size: 28px; letter-spacing: 0.25em; word-spacing: 1rem }");
    assert_eq!([value(&panel, "a", "letter-spacing"), value(&panel, "a", "word-spacing")], ["25px", "50px"]);
}

#[test]
fn calculated_radii_and_backgrounds_are_painted_like_their_results() {
    let painted = |radius: &str, size: &str, position: &str| {
        let mut tile = std::io::Cursor::new(Vec::new());
        image::RgbaImage::from_pixel(4, 4, [255, 0, 0, 255].into())
            .write_to(&mut tile, image::ImageFormat::Png)
            .unwrap();
        let sheet = format!(
            "#a {{ width: 100px; height: 100px; background-color: teal; background-image: url('tile.png');
            border-radius: {radius}; background-size: {size} {size}; background-position: left {position} top {position} }}"
        );
        let main = document(NESTED);
        let files: [(&str, &[u8]); 3] =
            [("main.uxml", main.as_bytes()), ("main.uss", sheet.as_bytes()), ("tile.png", tile.get_ref())];
        let mut panel = show(bundle_of(&files, Dialect::Extended));
        panel.set_scale(2.0);
        frame(&mut panel);
        picture(&panel)
    };
    assert!(
        painted("calc(50% - 20px)", "clamp(10px, 60%, 40px)", "calc(100% - 10px)")
            == painted("30px", "40px", "50px")
    );
}
