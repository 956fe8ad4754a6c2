//! Styles to pixels, on both submitters. The render crate tests each primitive; these test how elements use them.

use std::io::Cursor;

use image::RgbaImage;
use uitk::asset::{Dialect, TextureFilter};
use uitk::render::kurbo::{Circle, Line, Stroke};
use uitk::render::{FillRule, Shadow};
use uitk::{Color, Panel};

use crate::support::*;

const RED: [u8; 3] = [255, 0, 0];
const BLUE: [u8; 3] = [0, 0, 255];
const WHITE: [u8; 3] = [255; 3];
const BLACK: [u8; 3] = [0; 3];

const NESTED: &str = r#"<VisualElement name="outer"><VisualElement name="inner"/></VisualElement>"#;
const SIZES: &str =
    "#outer { width: 100px; height: 100px } #inner { position: absolute; width: 200px; height: 200px }";

#[track_caller]
fn assert_pixels(panel: &mut Panel, expected: &[([u32; 2], [u8; 3])]) {
    frame(panel);
    let on_gpu = gpu().map(|mut gpu| gpu.render(panel.render_data(), panel.size(), Color::BLACK).unwrap().0);
    for (submitter, picture) in ["cpu", "gpu"].into_iter().zip([picture(panel)].into_iter().chain(on_gpu)) {
        for ([x, y], color) in expected {
            let found = picture.get_pixel(*x, *y).0;
            assert!(
                found.iter().zip(color).all(|(a, b)| a.abs_diff(*b) <= 2),
                "{submitter} at {x},{y}: {found:?}, not {color:?}"
            );
        }
    }
}

fn nested(rules: &str) -> Panel {
    panel(NESTED, &format!("{SIZES} {rules}"))
}

/// With `halves.png`, 4 by 2, red on the left and blue on the right.
fn with_image(elements: &str, sheet: &str) -> Panel {
    let mut file = Cursor::new(Vec::new());
    let halves =
        RgbaImage::from_fn(4, 2, |x, _| if x < 2 { [255, 0, 0, 255] } else { [0, 0, 255, 255] }.into());
    halves.write_to(&mut file, image::ImageFormat::Png).unwrap();
    let main = document(elements);
    show(bundle_of(
        &[("main.uxml", main.as_bytes()), ("main.uss", sheet.as_bytes()), ("halves.png", file.get_ref())],
        Dialect::Extended,
    ))
}

#[test]
fn opacity_multiplies_each_primitive_and_a_filter_fades_the_group() {
    let boxes = "VisualElement { background-color: white }";
    assert_pixels(
        &mut nested(&format!("{boxes} #outer {{ opacity: 0.5 }}")),
        &[([50, 50], [191; 3]), ([150, 150], [128; 3])],
    );
    assert_pixels(
        &mut nested(&format!("{boxes} #outer {{ filter: opacity(0.5) }}")),
        &[([50, 50], [128; 3])],
    );
}

#[test]
fn overflow_clips_children_inside_the_border_and_its_radius() {
    let rules = "#outer { overflow: hidden; border-width: 10px; border-color: blue; border-radius: 50% } #inner { background-color: red }";
    assert_pixels(
        &mut nested(rules),
        &[([50, 50], RED), ([95, 50], BLUE), ([95, 95], BLACK), ([150, 50], BLACK)],
    );
}

#[test]
fn a_hidden_element_still_clips_its_visible_children() {
    let rules = "#outer { visibility: hidden; overflow: hidden; background-color: blue } #inner { visibility: visible; left: 50px; background-color: red }";
    assert_pixels(&mut nested(rules), &[([25, 50], BLACK), ([75, 50], RED), ([125, 50], BLACK)]);
}

#[test]
fn transforms_scale_then_rotate_then_translate() {
    let sheet = "#box { width: 40px; height: 20px; background-color: white; transform-origin: 0 0; scale: 2 1; rotate: 90deg; translate: 100px 50% }";
    let mut panel = panel(r#"<VisualElement name="box"/>"#, sheet);
    assert_eq!(named(&panel, "box").rect().to_array(), [80.0, 10.0, 20.0, 80.0]);
    assert_pixels(&mut panel, &[([80, 10], WHITE), ([99, 89], WHITE), ([79, 50], BLACK), ([90, 90], BLACK)]);
}

#[test]
fn what_overflows_from_an_element_off_screen_is_drawn() {
    let rules = "#outer { top: -500px } #inner { top: 500px; background-color: red }";
    assert_pixels(&mut nested(rules), &[([50, 50], RED)]);
}

#[test]
fn a_mask_is_switched_on_and_off_leaving_nothing_behind() {
    let mut panel = nested(
        "#outer { background-color: white; border-radius: 50% } .on { mask: graphic-hidden } #inner { background-color: rgba(255, 0, 0, 0.5) }",
    );
    edit(&mut panel, "outer").add_class("on");
    assert_pixels(&mut panel, &[([50, 50], [128, 0, 0]), ([2, 2], BLACK), ([150, 150], BLACK)]);
    edit(&mut panel, "outer").remove_class("on");
    assert_pixels(&mut panel, &[([50, 50], [255, 127, 127]), ([150, 150], [128, 0, 0])]);
}

#[test]
fn an_image_element_takes_attributes_then_custom_properties() {
    let elements = r#"<Image name="styled"/><Image name="cropped" source="halves.png" uv="0.5,0,0.5,1" scale-mode="StretchToFill"/><Image name="natural" source="halves.png"/>"#;
    let sheet = "#styled, #cropped { width: 100px; height: 100px; --unity-image: url('halves.png'); --unity-image-tint-color: #ff00ff } #natural { align-self: flex-start }";
    let mut panel = with_image(elements, sheet);
    assert_pixels(&mut panel, &[([10, 50], RED), ([90, 50], BLUE), ([10, 10], BLACK), ([40, 110], BLUE)]);
    assert_eq!(named(&panel, "natural").layout().to_array(), [0.0, 200.0, 4.0, 2.0]);
}

#[test]
fn a_picture_from_code_wins_over_custom_properties() {
    let mut panel = with_image(
        r#"<Image name="image"/>"#,
        "#image { height: 200px } .tinted { --unity-image-tint-color: black }",
    );
    edit(&mut panel, "image").set_picture("halves.png").add_class("tinted");
    assert_pixels(&mut panel, &[([10, 50], RED)]);
}

#[test]
fn the_host_supplies_and_overrides_images() {
    let mut panel = with_image(
        r#"<VisualElement name="box"/>"#,
        "#box { height: 100px; background-image: url('halves.png') }",
    );
    edit(&mut panel, "box").set_override_image(Some("portrait"));
    assert_pixels(&mut panel, &[([10, 50], BLACK)]);
    panel.set_image("portrait", RgbaImage::from_pixel(3, 3, [255; 4].into()), TextureFilter::Smooth);
    assert_pixels(&mut panel, &[([10, 50], WHITE)]);
    edit(&mut panel, "box").set_override_image(None);
    assert_pixels(&mut panel, &[([10, 50], RED)]);
}

#[test]
fn an_element_draws_its_own_paths_in_ui_pixels() {
    let mut panel = nested("#outer { left: 10px }");
    panel.set_scale(2.0);
    edit(&mut panel, "outer").set_drawing(|canvas| {
        canvas.fill(Circle::new((20.0, 20.0), 10.0), FillRule::NonZero, Color::rgb(255, 0, 0));
        canvas.stroke(Line::new((0.0, 120.0), (50.0, 120.0)), &Stroke::new(4.0), Color::WHITE);
    });
    assert_pixels(
        &mut panel,
        &[([60, 40], RED), ([77, 40], RED), ([82, 40], BLACK), ([60, 243], WHITE), ([60, 245], BLACK)],
    );
}

#[test]
fn a_shadow_modifier_puts_a_tinted_copy_beneath() {
    let mut panel = nested("#outer { background-color: white }");
    edit(&mut panel, "outer")
        .add_mesh_modifier(Shadow { offset: [10.0, 10.0].into(), color: Color::rgb(0, 0, 255) });
    assert_pixels(&mut panel, &[([50, 50], WHITE), ([105, 105], BLUE), ([105, 5], BLACK)]);
}

#[test]
fn text_under_a_scale_or_a_turn_is_nearly_as_crisp_as_upright_text_of_that_size() {
    let draw = |rule: &str| {
        picture(&panel(
            r#"<TextElement text="Hill"/>"#,
            &format!("TextElement {{ color: white; transform-origin: 0 0; {rule} }}"),
        ))
    };
    let soft_pixels =
        |picture: RgbaImage| picture.pixels().filter(|pixel| (20..235).contains(&pixel.0[0])).count();
    let (scaled, native) =
        (soft_pixels(draw("font-size: 16px; scale: 4")), soft_pixels(draw("font-size: 64px")));
    assert!(scaled * 2 < native * 3, "{scaled} soft pixels against {native}");
    // A slanted edge crosses up to √2 times as many pixels as an upright one.
    let turned = soft_pixels(draw("font-size: 64px; rotate: 30deg; left: 60px"));
    assert!(
        (turned as f32) < native as f32 * std::f32::consts::SQRT_2,
        "{turned} soft pixels against {native}"
    );
}

#[test]
fn a_link_is_found_under_a_point() {
    let panel = panel(
        r#"<TextElement name="text" text="Play &lt;link=next&gt;Play&lt;/link&gt;" style="left: 100px"/>"#,
        "",
    );
    assert_eq!([110.0, 145.0].map(|x| named(&panel, "text").link_at([x, 8.0])), [None, Some("next")]);
}

#[test]
fn the_picture_is_that_of_the_last_update_until_the_next() {
    let sheet = ".box { height: 20px; background-color: red; overflow: hidden; opacity: 0.5; rotate: 5deg }";
    let boxes = r#"<VisualElement name="a" class="box"><Label text="A"/></VisualElement>
        <VisualElement name="b" class="box"/>"#;
    let mut panel = panel(boxes, sheet);
    panel.set_size([64, 64]);
    frame(&mut panel);
    let before = picture(&panel);
    panel.find("a").and_then(|a| panel.remove(a)).unwrap();
    edit(&mut panel, "b").detach().unwrap();
    assert!(picture(&panel) == before);
    assert!(frame(&mut panel).needs_redraw);
    assert!(picture(&panel).pixels().all(|pixel| pixel.0[..3] == BLACK));
}

#[test]
fn the_own_text_of_a_masking_element_off_screen_is_drawn() {
    let draw = |mask: &str| {
        let sheet =
            format!("TextElement {{ top: -30px; height: 5px; font-size: 60px; color: white; mask: {mask} }}");
        picture(&panel(r#"<TextElement text="Hill"/>"#, &sheet))
    };
    assert!(draw("graphic") == draw("none") && draw("none").pixels().any(|pixel| pixel.0 == [255; 4]));
}
