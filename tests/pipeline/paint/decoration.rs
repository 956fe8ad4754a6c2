//! Shadows, gradients, outlines and the shorthands: what a browser's screenshot cannot say about them.

use std::io::Cursor;
use std::time::Duration;

use uitk::asset::{BoxShadow, Dialect, StyleImage};
use uitk::{Color, Panel};

use super::{expect, pictures, shared_gpu};
use crate::support::*;

const BOX: &str = r#"<VisualElement name="box"/>"#;
const PLACED: &str = "position: absolute; left: 20px; top: 20px; width: 60px; height: 60px";
const RED: [u8; 3] = [255, 0, 0];
const BLUE: [u8; 3] = [0, 0, 255];
const BLACK: [u8; 3] = [0; 3];

fn styled(declarations: &str) -> Panel {
    panel(BOX, &format!("#box {{ {PLACED}; {declarations} }}"))
}

#[test]
fn shadows_gradients_and_outlines_share_one_draw_call() {
    let sheet = "Label { margin: 9px; box-shadow: 0 2px 6px black, inset 0 0 4px red; outline: 1px solid blue;
        background: conic-gradient(red, #0000), repeating-linear-gradient(red, blue 4px); border-radius: 5px }";
    let panel = panel(&r#"<Label text="Row"/>"#.repeat(6), sheet);
    let Some(mut gpu) = shared_gpu() else { return };
    let submission = gpu.render(panel.render_data(), panel.size(), Color::BLACK).unwrap().1;
    assert_eq!((submission.draw_calls, submission.layers_drawn), (1, 0));
}

#[test]
fn a_box_that_is_off_screen_still_casts_onto_it_and_is_not_hit_there() {
    for decoration in [
        "box-shadow: 50px 0 red",
        "outline: 10px solid red; outline-offset: 40px",
        "filter: drop-shadow(50px 0 red)",
    ] {
        let sheet = format!(
            "#box {{ {PLACED}; left: -100px; overflow: hidden; background-color: blue }} #box.on {{ {decoration} }}"
        );
        let mut panel = panel(&format!("<VisualElement>{BOX}</VisualElement>"), &sheet);
        edit(&mut panel, "box").add_class("on");
        assert_eq!(frame(&mut panel).counters.layout_passes, 0);
        expect(&panel, &[([5, 50], RED), ([11, 50], BLACK)]);
        assert_eq!(panel.pick([5.0, 50.0]), None);
    }
}

#[test]
fn a_blurred_shadow_is_the_blur_of_a_sharp_one() {
    for (radius, sigma) in [(0, 5), (8, 2), (8, 12), (30, 1), (30, 5), (30, 12)] {
        let shape = format!("left: -80px; top: 50px; border-radius: {radius}px");
        let analytic = styled(&format!("{shape}; box-shadow: 160px 0 {}px white", 2 * sigma));
        let filtered =
            styled(&format!("{shape}; left: 80px; background-color: white; filter: blur({sigma}px)"));
        let twin = picture(&filtered);
        for (submitter, picture) in pictures(&analytic, Color::BLACK) {
            let worst = picture.iter().zip(twin.iter()).map(|(a, b)| a.abs_diff(*b)).max();
            assert!(
                worst <= Some(7),
                "{submitter}: {worst:?} levels off at radius {radius}, deviation {sigma}"
            );
        }
    }
}

#[test]
fn a_hard_stop_on_the_grid_is_sharp_and_a_pattern_too_fine_to_draw_is_its_average() {
    for gradient in [
        "linear-gradient(90deg, red 50%, blue 0)",
        "repeating-linear-gradient(90deg, blue 0 15px, red 0 30px)",
    ] {
        expect(&styled(&format!("background-image: {gradient}")), &[([49, 50], RED), ([50, 50], BLUE)]);
    }
    for end in ["0", "0.1px"] {
        let panel = styled(&format!("background-image: repeating-linear-gradient(red 0, blue {end})"));
        expect(&panel, &[([50, 50], [128, 0, 128])]);
    }
}

#[test]
fn a_gradient_takes_the_tint_and_the_fill_of_an_image() {
    let panel = styled(
        "background-image: linear-gradient(white, white); -unity-background-image-tint-color: red;
        image-type: filled; image-fill-method: horizontal; image-fill-amount: 0.5",
    );
    expect(&panel, &[([49, 50], RED), ([50, 50], BLACK)]);
}

#[test]
fn the_background_shorthand_tiles_a_picture_at_its_own_size() {
    let mut tile = Cursor::new(Vec::new());
    let pixels =
        image::RgbaImage::from_fn(10, 10, |x, _| if x < 5 { [255, 0, 0, 255] } else { [0; 4] }.into());
    pixels.write_to(&mut tile, image::ImageFormat::Png).unwrap();
    let (main, sheet) = (
        document(BOX),
        format!("#box {{ {PLACED}; background: url('tile.png'), linear-gradient(blue, blue) }}"),
    );
    let files: [(&str, &[u8]); 3] =
        [("main.uxml", main.as_bytes()), ("main.uss", sheet.as_bytes()), ("tile.png", tile.get_ref())];
    let mut panel = show(bundle_of(&files, Dialect::Extended));
    frame(&mut panel);
    expect(&panel, &[([22, 50], RED), ([27, 50], BLUE), ([72, 75], RED)]);

    let green = image::RgbaImage::from_pixel(3, 3, [0, 255, 0, 255].into());
    panel.set_image("tile.png", green, uitk::asset::TextureFilter::Point);
    frame(&mut panel);
    expect(&panel, &[([27, 50], [0, 255, 0])]);
}

#[test]
fn shadows_transition_as_in_css() {
    for (property, from, to, half) in [
        ("box-shadow", "none", "inset 4px 0 8px red", "2px 0px 4px 0px #ff000080 inset"),
        (
            "box-shadow",
            "0 0 red",
            "0 2px red, 0 0 0 4px blue",
            "0px 1px 0px 0px #ff0000ff, 0px 0px 0px 2px #0000ff80",
        ),
        ("box-shadow", "inset 0 0 red", "0 2px red", "0px 2px 0px 0px #ff0000ff"),
        ("filter", "none", "drop-shadow(4px 2px 6px red)", "drop-shadow(2px 1px 3px #ff000080)"),
    ] {
        let sheet = format!(
            "#box {{ {property}: {from}; transition: all 1s linear }} #box.on {{ {property}: {to} }}"
        );
        let mut panel = panel(BOX, &sheet);
        edit(&mut panel, "box").add_class("on");
        frame(&mut panel);
        panel.update(Duration::from_millis(500));
        assert_eq!(value(&panel, "box", property), half);
    }
}

#[test]
fn a_colour_that_is_left_out_follows_the_text() {
    for declarations in [
        "box-shadow: inset 0 0 0 5px",
        "box-shadow: 0 0 hsl(0 0% 0%), inset 0 0 0 calc(2px + 3px)",
        "--width: 5px; border: var(--width) solid",
        "outline: 5px solid; outline-offset: -5px",
        "outline-style: auto; outline-offset: -3px",
        "background-color: lime; left: 30px; filter: drop-shadow(-10px 0) opacity(1)",
    ] {
        let mut panel = styled(&format!("color: red; {declarations}"));
        expect(&panel, &[([21, 50], RED)]);
        edit(&mut panel, "box").style().color(Color::rgb(0, 0, 255));
        frame(&mut panel);
        expect(&panel, &[([21, 50], BLUE)]);
    }
}

#[test]
fn variables_setters_and_a_new_bundle_reach_the_picture() {
    let mut panel = styled(
        "--ink: red; --glow: 0 0 0 9px var(--ink); box-shadow: var(--glow); background: linear-gradient(var(--back, blue), blue)",
    );
    expect(&panel, &[([15, 50], RED), ([50, 50], BLUE)]);

    let (main, sheet) = (
        document(BOX),
        format!("#box {{ {PLACED}; outline: 9px solid blue; background: conic-gradient(red, red) }}"),
    );
    panel.replace_bundle(bundle_of(
        &[("main.uxml", main.as_bytes()), ("main.uss", sheet.as_bytes())],
        Dialect::Extended,
    ));
    frame(&mut panel);
    expect(&panel, &[([15, 50], BLUE), ([50, 50], RED)]);

    let shadow = BoxShadow { x: 30.0, color: Color::WHITE, ..BoxShadow::default() };
    edit(&mut panel, "box").style().box_shadow([shadow]).background_image(StyleImage::None);
    frame(&mut panel);
    expect(&panel, &[([100, 50], [255; 3]), ([70, 50], BLACK)]);
}

#[test]
fn every_value_prints_as_text_that_reads_back() {
    for (property, text) in [
        ("box-shadow", "inset red 1px 2px, 0 0 3px -4px blue"),
        ("filter", "drop-shadow(red 1px 2px) saturate(2) brightness(50%)"),
        (
            "background-image",
            "none, repeating-conic-gradient(from 1turn at right 5px top, red 0 9deg, 20%, blue)",
        ),
        (
            "background-image",
            "repeating-radial-gradient(4px at bottom, red, blue), radial-gradient(red, blue)",
        ),
        ("background-size", "cover, 4px auto"),
        ("background-position-x", "right 4px, 10%"),
        ("background-repeat", "repeat-x, space"),
    ] {
        let first = styled(&format!("{property}: {text}"));
        let printed = value(&first, "box", property);
        assert_ne!(printed, value(&styled(""), "box", property));
        assert_eq!(value(&styled(&format!("{property}: {printed}")), "box", property), printed);
    }
}

#[test]
fn malformed_values_are_dropped_and_wild_ones_are_harmless() {
    let too_many_stops = format!("background-image: linear-gradient({}red)", "red, ".repeat(256));
    for text in [
        "box-shadow: 1px red",
        "box-shadow: 0 0 -1px red",
        "box-shadow: 0 red 0",
        "box-shadow: 0 0 red,",
        "box-shadow: inset inset 0 0 red",
        "filter: drop-shadow(0 0 0 1px red)",
        "border: 1px 2px solid",
        "border: -1px solid",
        "background: red, blue",
        "background: linear-gradient(red, blue) / cover",
        "background-image: linear-gradient(red, 10%, 20%, blue)",
        "background-image: linear-gradient(red, 10%)",
        "background-image: conic-gradient(red 5px, blue)",
        &too_many_stops,
    ] {
        let (declarations, diagnostics) = uitk_importer::parse_declarations(text, Dialect::Extended);
        assert_eq!((declarations.len(), diagnostics.len()), (0, 1), "{text}");
    }
    for text in [
        "box-shadow: 1e39px -1e39px 1e39px 1e39px red, inset 1e39px 0 1e39px -1e39px red, 0 0 1e-39px red",
        "box-shadow: 0 0 1e30px red; border-radius: 1e-30px",
        "outline: 1e39px solid red; outline-offset: -1e39px",
        "outline: 1px solid red; outline-offset: 1e39px",
        "filter: drop-shadow(1e39px 1e30px 1e39px red)",
        "backdrop-filter: blur(1e39px) blur(1e-9px) saturate(1e39)",
        "background-image: repeating-conic-gradient(from 1e39deg at 1e39px 0, red -1e39%, 1e39%, red)",
        "background-image: linear-gradient(red, red); background-size: 1e-30px 1e39px; background-repeat: space round",
    ] {
        let mut panel = styled(&format!("{text}; background-color: blue; border: 4px solid blue"));
        panel.set_backdrop_color(Color::WHITE);
        expect(&panel, &[([21, 50], BLUE)]);
    }
}

#[test]
fn the_unity_dialect_names_the_extended_one_and_a_line_that_is_drawn_solid_says_so() {
    for text in [
        "z-index: 1",
        "box-shadow: 0 0 red",
        "background: red",
        "border: 1px solid red",
        "outline: none",
        "backdrop-filter: blur(1px)",
        "filter: drop-shadow(0 0 red)",
        "filter: saturate(2)",
        "background-image: conic-gradient(red, blue)",
        "background-size: cover, contain",
    ] {
        let diagnostics = uitk_importer::parse_declarations(text, Dialect::Unity).1;
        assert!(uitk_importer::render_diagnostics(&diagnostics, false).contains("extended"), "{text}");
    }
    for text in ["border: 1px dashed", "border-style: dotted", "outline: 1px double red"] {
        let (declarations, diagnostics) = uitk_importer::parse_declarations(text, Dialect::Extended);
        assert!(!declarations.is_empty() && diagnostics.len() == 1, "{text}");
        assert!(uitk_importer::render_diagnostics(&diagnostics, false).contains("drawn solid"), "{text}");
    }
}
