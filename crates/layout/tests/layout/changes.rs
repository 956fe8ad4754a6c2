//! What a pass reports, and replacing its processor.

use uitk_asset::Display;
use uitk_layout::{LayoutBox, LayoutContext, LayoutPass, LayoutProcessor, NodeId, Rect};

use crate::scene::{ROOT, Scene, TAFFY, on_every_processor};

fn changed_nodes(scene: &mut Scene) -> Vec<NodeId> {
    scene.run();
    scene.pass.changes().iter().map(|change| change.node).collect()
}

#[test]
fn changes_list_children_first_and_leave_out_what_is_only_carried_along() {
    on_every_processor(|scene| {
        let first = scene.add(ROOT, style! {});
        let inside_first = scene.add(first, style! { height: 10 });
        let second = scene.add(ROOT, style! {});
        let inside_second = scene.add(second, style! { height: 10 });
        assert_eq!(changed_nodes(scene), [inside_first, first, inside_second, second, ROOT]);

        scene.restyle(inside_first, |style| style.height = 25.into());
        assert_eq!(changed_nodes(scene), [inside_first, first, second]);
        assert_eq!(scene.pass.changes()[2].old_rect, Rect::new([0.0, 10.0], [400.0, 10.0]));
        assert_eq!(changed_nodes(scene), []);
    });
}

#[test]
fn a_hidden_subtree_reads_as_zero_until_it_is_shown() {
    on_every_processor(|scene| {
        let parent = scene.add(ROOT, style! { padding_top: 5 });
        let child = scene.add(parent, style! { height: 10, margin_left: 3 });
        scene.run();
        scene.restyle(parent, |style| style.display = Display::None);
        assert_eq!(changed_nodes(scene), [child, parent]);
        assert_eq!([parent, child].map(|id| scene.pass.layout_box(id)), [LayoutBox::default(); 2]);

        scene.restyle(child, |style| style.height = 20.into());
        assert_eq!(changed_nodes(scene), []);
        scene.restyle(parent, |style| style.display = Display::Flex);
        assert_eq!(scene.rect(child), [3.0, 5.0, 397.0, 20.0]);
    });
}

#[test]
fn a_processor_of_ones_own_is_installed_and_cleared() {
    struct Diagonal;
    impl LayoutProcessor for Diagonal {
        fn layout(&mut self, context: &mut LayoutContext) {
            for (index, child) in context.children(context.root()).to_vec().into_iter().enumerate() {
                context.place(child, Rect::new([index as f32 * 10.4; 2], [10.4; 2]));
            }
        }
    }

    let mut scene = Scene::new(TAFFY);
    let [_, second] = [(); 2].map(|()| scene.add(ROOT, style! { height: 30, border_top_width: 2 }));
    assert_eq!(scene.rect(second), [0.0, 30.0, 400.0, 30.0]);

    scene.pass.set_processor(Box::new(Diagonal));
    assert!(scene.pass.is_dirty());
    assert_eq!(scene.rect(second), [10.0, 10.0, 11.0, 11.0]);
    assert_eq!(scene.pass.layout_box(second).spacing.border.top, 2.0);

    scene.pass.clear_processor();
    assert_eq!(scene.rect(second), [0.0, 30.0, 400.0, 30.0]);
}

#[test]
fn a_pass_can_move_to_another_thread() {
    let pass = LayoutPass::new();
    assert!(std::thread::spawn(move || pass.is_dirty()).join().unwrap());
}
