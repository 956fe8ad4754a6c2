//! The layout pass: its processor, its loop and the pixel grid.

use std::time::Duration;

use uitk::event::GeometryChanged;
use uitk::layout::{LayoutContext, LayoutProcessor, NodeId, Rect};
use uitk::{Display, MAX_LAYOUT_PASSES, Panel, Problem};

use crate::support::*;

/// Puts each child 10 pixels down and right of the one before.
struct Stairs;

impl Stairs {
    fn place_children(context: &mut LayoutContext, parent: NodeId) {
        for (index, child) in context.children(parent).to_vec().into_iter().enumerate() {
            context.place(child, Rect::new([index as f32 * 10.0; 2], [50.0; 2]));
            Self::place_children(context, child);
        }
    }
}

impl LayoutProcessor for Stairs {
    fn layout(&mut self, context: &mut LayoutContext) {
        Self::place_children(context, context.root());
    }
}

#[test]
fn a_users_own_processor_is_installed_and_cleared() {
    let mut panel = panel(r#"<VisualElement/><VisualElement name="b"/>"#, "VisualElement { height: 30px }");
    assert_eq!(named(&panel, "b").layout().to_array(), [0.0, 30.0, 400.0, 30.0]);
    panel.set_layout_processor(Some(Box::new(Stairs)));
    frame(&mut panel);
    assert_eq!(named(&panel, "b").layout().to_array(), [10.0, 10.0, 50.0, 50.0]);
    panel.set_layout_processor(None);
    frame(&mut panel);
    assert_eq!(named(&panel, "b").layout().to_array(), [0.0, 30.0, 400.0, 30.0]);
}

#[test]
fn a_handler_that_settles_in_three_passes_does_so_in_one_frame() {
    let mut panel: Panel =
        unstarted(r#"<VisualElement name="box"/>"#, "#box { width: 10px } #box.grown { width: 30px }");
    let element = panel.find("box").unwrap();
    panel.on(element, move |_, cx, change: &GeometryChanged| {
        match change.new.width {
            10.0 => _ = cx.edit(element)?.add_class("grown"),
            30.0 => _ = cx.edit(element)?.style().width(40),
            _ => {}
        }
        Ok(())
    });
    let first = frame(&mut panel);
    assert_eq!((first.counters.layout_passes, first.needs_update), (3, false));
    assert_eq!(named(&panel, "box").layout().width, 40.0);
    assert_eq!(panel.problems(), []);
}

#[test]
fn an_oscillating_handler_is_stopped_at_ten_passes_and_named() {
    let sheet = "#restless { width: 10px; height: 10px; background-color: white }";
    let mut panel: Panel =
        unstarted(r#"<VisualElement name="calm"/><VisualElement name="restless"/>"#, sheet);
    let element = panel.find("restless").unwrap();
    panel.on(element, move |_, cx, change: &GeometryChanged| {
        cx.edit(element)?.style().width(30.0 - change.new.width);
        Ok(())
    });
    panel.input(move_to([1.0, 1.0]));
    frame(&mut panel);
    for _ in 0..3 {
        let capped = frame(&mut panel);
        assert_eq!((capped.counters.layout_passes, MAX_LAYOUT_PASSES, capped.needs_update), (10, 10, true));
        assert_eq!(panel.take_problems(), [Problem::UnstableLayout(vec!["VisualElement#restless".into()])]);
        // An even number of passes ends on the wider of the two layouts, and that one is painted.
        assert_eq!(named(&panel, "restless").layout().width, 20.0);
        assert_eq!([19, 20].map(|x| picture(&panel).get_pixel(x, 5).0[0]), [255, 0]);
    }
}

#[test]
fn geometry_events_go_to_children_first_and_not_for_transforms_or_an_ancestors_move() {
    let mut panel = unstarted::<Vec<String>>(
        r#"<VisualElement name="parent"><VisualElement name="child"/></VisualElement>"#,
        "#child { width: 5px; height: 5px }",
    );
    for name in ["parent", "child"] {
        let element = panel.find(name).unwrap();
        panel.on(element, move |log, _, change: &GeometryChanged| {
            log.push(format!("{name} {}>{}", change.old.height, change.new.height));
            Ok(())
        });
    }
    let log_of = |panel: &mut Panel<Vec<String>>| {
        let mut log = Vec::new();
        panel.update_with(Duration::ZERO, &mut log);
        log
    };
    assert_eq!(log_of(&mut panel), ["child 0>5", "parent 0>5"]);
    edit(&mut panel, "parent").style().left(7).scale(2.0);
    assert_eq!(log_of(&mut panel), ["parent 5>5"]);
    edit(&mut panel, "parent").style().display(Display::None);
    let mut hidden = log_of(&mut panel);
    hidden.sort();
    assert_eq!(hidden, ["child 5>0", "parent 5>0"]);
}

#[test]
fn thirds_meet_without_a_seam_at_any_scale() {
    let sheet = "#row { flex-direction: row; width: 100px; height: 10px } #row > * { flex: 1; background-color: rgba(255, 255, 255, 0.5) }";
    let mut panel = panel(
        r#"<VisualElement name="row"><VisualElement/><VisualElement/><VisualElement/></VisualElement>"#,
        sheet,
    );
    let widths: Vec<_> = named(&panel, "row").children().map(|child| child.layout().width).collect();
    assert_eq!(widths, [33.0, 34.0, 33.0]);
    for scale in [1.0_f32, 1.1, 1.25, 4.0 / 3.0, 1.5, 2.75] {
        panel.set_scale(scale);
        frame(&mut panel);
        let (picture, width) = (picture(&panel), (100.0 * scale).round() as u32);
        assert!((0..width).all(|x| picture.get_pixel(x, 3).0[0] == 128), "scale {scale}");
        assert_eq!(picture.get_pixel(width, 3).0[0], 0, "scale {scale}");
    }
}

#[test]
fn a_new_scale_is_a_change_of_geometry_for_a_box_that_keeps_its_physical_size() {
    let mut panel = unstarted::<Vec<[f32; 2]>>(
        r#"<VisualElement name="wide"/><VisualElement name="fixed"/>"#,
        "#fixed { width: 10px }",
    );
    for name in ["wide", "fixed"] {
        let element = panel.find(name).unwrap();
        panel.on(element, |widths, _, change: &GeometryChanged| {
            widths.push([change.old.width, change.new.width]);
            Ok(())
        });
    }
    panel.update_with(Duration::ZERO, &mut Vec::new());
    panel.set_scale(2.0);
    let mut widths = Vec::new();
    panel.update_with(Duration::ZERO, &mut widths);
    assert_eq!(widths, [[400.0, 200.0]]);
}
