//! After any edits, the boxes are those of a layout from scratch.

use uitk_asset::{Align, FlexDirection, Justify, Length};
use uitk_layout::{BoxChange, LayoutBox, TaffyProcessor};

use crate::random::Random;
use crate::scene::{PROCESSORS, Processor, ROOT, Scene, TAFFY};

pub const PLAIN_TAFFY: Processor = || Box::new(TaffyProcessor::plain());

pub fn assert_same_boxes(scene: &Scene, reference: Processor, case: &str) {
    let mut fresh = Scene::of(scene.tree.clone(), reference);
    fresh.run();
    for id in scene.tree.subtree(ROOT) {
        assert_eq!(scene.pass.layout_box(id), fresh.pass.layout_box(id), "{case}, {id:?}");
    }
}

/// Runs the scene, and checks its list of changes against a comparison of every box.
pub fn run_and_check_changes(scene: &mut Scene, case: &str) {
    let before: Vec<_> =
        scene.tree.subtree(ROOT).into_iter().map(|id| (id, scene.pass.layout_box(id))).collect();
    scene.run();
    let insets = |of: LayoutBox| (of.spacing.border, of.spacing.padding);
    let changes = before.into_iter().filter_map(|(node, old)| {
        let new = scene.pass.layout_box(node);
        let insets_changed = insets(old) != insets(new);
        let change = BoxChange { node, old_rect: old.rect, was_displayed: old.displayed, insets_changed };
        (insets_changed || old.rect != new.rect || old.displayed != new.displayed).then_some(change)
    });
    assert_eq!(scene.pass.changes(), changes.collect::<Vec<_>>(), "{case}");
}

fn edit_and_compare(processor: Processor, reference: Processor, seeds: std::ops::Range<u64>, wild: bool) {
    for seed in seeds {
        let mut random = Random::new(seed, wild);
        let mut scene = Scene::new(processor);
        random.grow(&mut scene, 5 + seed as usize % 30);
        for step in 0..40 {
            let case = format!("seed {seed}, step {step}");
            run_and_check_changes(&mut scene, &case);
            assert!(!scene.pass.is_dirty());
            assert_same_boxes(&scene, reference, &case);
            random.edit(&mut scene);
        }
    }
}

#[test]
fn taffy_with_its_caches_and_shortcuts_equals_plain_taffy() {
    edit_and_compare(TAFFY, PLAIN_TAFFY, 0..400, false);
}

#[test]
fn every_processor_equals_itself_from_scratch() {
    for (_, processor) in PROCESSORS {
        edit_and_compare(*processor, *processor, 1000..1040, false);
        edit_and_compare(*processor, *processor, 2000..2040, true);
    }
}

#[test]
fn a_first_child_whose_width_follows_the_height_widens_its_parent() {
    let mut scene = Scene::new(TAFFY);
    let parent = scene.add(ROOT, style! { height: 30, align_self: Align::FlexStart });
    scene.run();
    scene.add(parent, style! { height: Length::Percent(100.0), aspect_ratio: 2.0 });
    assert_eq!(scene.rect(parent), [0.0, 0.0, 60.0, 30.0]);
}

#[test]
fn a_row_is_as_high_deep_down_as_at_the_top() {
    // Beyond some depth, items are measured between two calls to taffy instead of during one. A row's height
    // at a given width must not depend on how deep the row lies.
    let heights = |depth: usize, seed: u64| {
        let mut scene = Scene::new(TAFFY);
        let row = || {
            style! { flex_direction: FlexDirection::Row, width: 300, flex_shrink: 0.0,
            justify_content: Justify::Center, align_items: Align::FlexStart }
        };
        let top = scene.add(ROOT, row());
        let parent = (0..depth).fold(top, |parent, _| scene.add(parent, row()));
        let mut random = Random::new(seed, false);
        for _ in 0..4 {
            let leaf = scene.add(parent, random.style());
            scene.set_text(leaf, random.text());
        }
        scene.rect(top)[3]
    };
    for seed in 0..100 {
        assert_eq!(heights(0, seed), heights(20, seed), "seed {seed}");
    }
}
