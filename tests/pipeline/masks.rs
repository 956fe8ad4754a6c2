//! Masks and fills as a sheet writes them.

use std::time::Duration;

use uitk::asset::Dialect;
use uitk::render::glam::Vec2;
use uitk::{Color, Panel};

use crate::support::*;

const STAR: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10"><path d="M5 0l3 10-8-6h10l-8 6z" fill="gold"/></svg>"#;

#[test]
fn three_hundred_masked_avatars_with_real_text_are_one_draw_call_and_agree() {
    let avatar =
        r#"<VisualElement class="avatar"><VisualElement class="face"/><Label text="Al"/></VisualElement>"#;
    let card =
        r#"<VisualElement class="card"><VisualElement class="tiles"/><Label text="Turned"/></VisualElement>"#;
    let sheet = ":root { flex-direction: row; flex-wrap: wrap; align-content: flex-start; color: white }
        .avatar { width: 16px; height: 16px; border-radius: 50%; background-color: teal; mask: graphic;
            image-type: filled; image-fill-amount: 0.8 }
        .face { flex-grow: 1; background-image: url('star.svg') }
        Label { position: absolute; margin: 0; padding: 0; -unity-text-outline: 0.5px black }
        .card { width: 60px; height: 60px; margin: 20px; overflow: hidden; border-radius: 12px; rotate: 20deg }
        .tiles { flex-grow: 1; background-image: url('star.svg'); image-type: tiled }";
    let main = document(&(avatar.repeat(300) + &card.repeat(4)));
    let files = [("main.uxml", main.as_str()), ("main.uss", sheet), ("star.svg", STAR)];
    let mut panel: Panel =
        show(bundle_of(&files.map(|(name, text)| (name, text.as_bytes())), Dialect::Extended));
    frame(&mut panel);
    assert_eq!(panel.problems(), []);
    let Some(mut gpu) = gpu() else { return };
    let (on_gpu, submission) = gpu.render(panel.render_data(), panel.size(), Color::BLACK).unwrap();
    assert_eq!(submission.draw_calls, 1);
    assert!(on_gpu.pixels().filter(|pixel| pixel.0 != [0, 0, 0, 255]).count() > 300 * 128);
    assert!(mean_difference(&on_gpu, &picture(&panel)) < 0.002);
}

#[test]
fn the_pointer_hits_no_descendant_outside_the_box_of_a_mask() {
    let elements = r#"<VisualElement name="outer"><VisualElement name="inner"/></VisualElement>"#;
    for (mask, is_hit_outside) in [("none", true), ("graphic", false), ("graphic-hidden", false)] {
        let sheet = format!(
            "#outer {{ width: 50px; height: 50px; mask: {mask} }} #inner {{ position: absolute; width: 99px; height: 99px }}"
        );
        let mut panel = panel(elements, &sheet);
        assert_eq!([25.0, 75.0].map(|at| panel.input(move_to([at, at]))), [true, is_hit_outside], "{mask}");
    }
}

#[test]
fn a_filling_mask_rewrites_only_its_own_element() {
    let elements =
        format!(r#"<VisualElement name="dial">{}</VisualElement>"#, r#"<Label text="Row"/>"#.repeat(8));
    let sheet = "#dial { background-color: white; mask: graphic; image-type: filled; transition: image-fill-amount 1s }
        .spent { image-fill-amount: 0 }";
    let mut panel = panel(&elements, sheet);
    edit(&mut panel, "dial").add_class("spent");
    frame(&mut panel);
    let counters = panel.update(Duration::from_millis(300)).counters;
    assert_eq!((counters.layout_passes, counters.texts_shaped), (0, 0));
    // One primitive shows the background, and one is the mask.
    assert_eq!((counters.elements_painted, counters.primitives_written), (1, 2));
}

/// A white box of 200 by 100 UI pixels at scale 2, under a `mask-image`.
fn masked_by(image: &str) -> Panel {
    let sheet = format!(
        "#box {{ --clear: transparent; width: 200px; height: 100px; background-color: white; mask-image: {image} }}"
    );
    let mut panel = unstarted(r#"<VisualElement name="box"/>"#, &sheet);
    panel.set_scale(2.0);
    frame(&mut panel);
    panel
}

#[test]
fn gradient_masks_follow_css() {
    const CENTER: Vec2 = Vec2::new(100.0, 50.0);
    const SPOT: Vec2 = Vec2::new(40.0, 30.0);
    // Each formula gives the alpha at a point of the box, before clamping.
    type Alpha = fn(Vec2) -> f32;
    let cases: [(&str, Alpha); 14] = [
        ("linear-gradient(transparent, black)", |at| at.y / 100.0),
        ("linear-gradient(to left, var(--clear) 20px, black 50%)", |at| (180.0 - at.x) / 80.0),
        ("linear-gradient(to top right, transparent, black)", |at| (at.x / 200.0 + 1.0 - at.y / 100.0) / 2.0),
        ("linear-gradient(135deg, transparent, black)", |at| (at.x + at.y) / 300.0),
        ("linear-gradient(0.25turn, transparent -100%, black 300%)", |at| (at.x + 200.0) / 800.0),
        ("linear-gradient(to right, transparent, black, black, transparent 75%)", |at| {
            at.x.min(150.0 - at.x) / 50.0
        }),
        ("linear-gradient(to right, transparent 0 50%, black 10%)", |at| (at.x - 100.0).signum()),
        ("linear-gradient(black)", |_| 1.0),
        ("radial-gradient(transparent, black)", |at| ((at - CENTER) / CENTER).length() / 2f32.sqrt()),
        ("radial-gradient(circle, transparent, black)", |at| (at - CENTER).length() / CENTER.length()),
        ("radial-gradient(closest-side circle at 40px 30%, transparent, black 200%)", |at| {
            at.distance(SPOT) / 60.0
        }),
        ("radial-gradient(farthest-side at 40px 30px, transparent, black)", |at| {
            ((at - SPOT) / Vec2::new(160.0, 70.0)).length()
        }),
        ("radial-gradient(50% 20px at top left, transparent, black)", |at| {
            (at / Vec2::new(100.0, 20.0)).length()
        }),
        ("radial-gradient(0px, transparent, black)", |_| 1.0),
    ];
    let mut gpu = gpu();
    for (image, alpha) in cases {
        let panel = masked_by(image);
        let on_gpu =
            gpu.as_mut().map(|gpu| gpu.render(panel.render_data(), [400, 200], Color::BLACK).unwrap().0);
        for picture in [picture(&panel)].into_iter().chain(on_gpu) {
            for (x, y, pixel) in picture.enumerate_pixels().step_by(7).filter(|(_, y, _)| *y < 200) {
                let expected = alpha((Vec2::new(x as f32, y as f32) + 0.5) / 2.0).clamp(0.0, 1.0) * 255.0;
                assert!(
                    (f32::from(pixel[0]) - expected).abs() < 2.5,
                    "{image} at {x},{y}: {pixel:?}, not {expected}"
                );
            }
        }
        let text = value(&panel, "box", "mask-image");
        assert_eq!(
            named(&masked_by(&text), "box").style().visual.mask_image,
            named(&panel, "box").style().visual.mask_image
        );
    }
}

#[test]
fn a_malformed_gradient_is_dropped_with_a_diagnostic_and_a_wild_one_is_harmless() {
    let linear =
        ["to, red", ", red, blue", "45, red", "to top red", "to left right, red", "red, blue,", "90deg"];
    let radial = ["circle 50%, red", "ellipse 5px, red", "-5px, red", "closest-side 5px, red", "at, red"];
    let wrong =
        linear.map(|inside| ("linear", inside)).into_iter().chain(radial.map(|inside| ("radial", inside)));
    for (shape, inside) in wrong {
        let text = format!("mask-image: {shape}-gradient({inside})");
        let (declarations, diagnostics) = uitk_importer::parse_declarations(&text, Dialect::Extended);
        assert_eq!((declarations.len(), diagnostics.len()), (0, 1), "{text}");
    }
    for image in [
        "linear-gradient(1e39deg, red -1e39px, red, red 1e39%)",
        "radial-gradient(1e39px 0px at -1e39px 1e39%, red, red -1e39px)",
        "radial-gradient(1e30px, red 1e39px, red)",
    ] {
        assert_eq!(picture(&masked_by(image))[(50, 50)].0, [255; 4], "{image}");
    }
}
