//! Absurd numbers and the deepest trees.

use uitk_asset::{Align, Display, FlexDirection, FlexWrap, Justify, LayoutStyle, MAX_DEPTH, Position};

use crate::random::Random;
use crate::scene::{PROCESSORS, ROOT, Scene, TAFFY, on_every_processor};

#[test]
fn absurd_numbers_give_whole_finite_boxes() {
    for (name, processor) in PROCESSORS {
        for seed in 0..500 {
            let (mut scene, mut random) = (Scene::new(*processor), Random::new(seed, true));
            random.grow(&mut scene, 25);
            scene.tree.size =
                [[400.0, 300.0], [0.0; 2], [f32::NAN, -5.0], [f32::INFINITY; 2]][seed as usize % 4];
            scene.tree.scale = [1.0, 1.5, 0.0, f32::NAN, 1e30][seed as usize % 5];
            for id in scene.tree.subtree(ROOT) {
                let rect = scene.rect(id);
                let spacing = scene.pass.layout_box(id).spacing;
                let mut numbers =
                    rect.into_iter().chain(spacing.inset().total()).chain(spacing.margin.total());
                assert!(
                    numbers.all(|number| number.fract() == 0.0),
                    "{name}, seed {seed}: {rect:?} {spacing:?}"
                );
                assert!(rect[2] >= 0.0 && rect[3] >= 0.0, "{name}, seed {seed}: {rect:?}");
            }
        }
    }
}

#[test]
fn a_meaningless_value_acts_as_the_default() {
    on_every_processor(|scene| {
        let negative =
            scene.add_text(ROOT, style! { width: -5, max_height: -1, padding_top: -9 }, 1, [10.0; 2]);
        let nan = style! { height: f32::NAN, left: f32::NAN, flex_grow: f32::NAN, aspect_ratio: 0.0 };
        let nan = scene.add_text(ROOT, nan, 1, [10.0; 2]);
        assert_eq!(
            [negative, nan].map(|id| scene.rect(id)),
            [[0.0, 0.0, 400.0, 10.0], [0.0, 10.0, 400.0, 10.0]]
        );
    });
}

/// Nests `style` as deep as is allowed around a text, and lays that out on a stack of 1 MB.
fn nest(mut scene: Scene, style: LayoutStyle) {
    let deepest = (0..MAX_DEPTH).fold(ROOT, |parent, _| scene.add(parent, style.clone()));
    let text = scene.add_text(deepest, style! { align_self: Align::FlexStart }, 1, [30.0, 10.0]);
    scene.restyle_grid(text, |style| style.justify_self = Align::Start);
    let thread = std::thread::Builder::new().stack_size(1 << 20).spawn(move || scene.rect(text));
    assert_eq!(thread.unwrap().join().unwrap()[2..], [30.0, 10.0]);
}

#[test]
fn the_deepest_trees_fit_a_small_stack() {
    for (_, processor) in PROCESSORS {
        nest(Scene::new(*processor), style! {});
    }
    for flex_direction in [FlexDirection::Row, FlexDirection::Column] {
        for style in [
            style! { align_items: Align::Center },
            style! { justify_content: Justify::Center, align_items: Align::Center, flex_grow: 1.0 },
            style! { flex_wrap: FlexWrap::WrapReverse },
            style! { align_items: Align::Baseline },
            style! { display: Display::Grid, align_items: Align::Baseline },
            style! { position: Position::Absolute },
        ] {
            nest(Scene::new(TAFFY), LayoutStyle { flex_direction, ..style });
        }
    }
}
