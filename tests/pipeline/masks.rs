//! Masks and fills as a sheet writes them.

use std::time::Duration;

use uitk::asset::Dialect;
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
