//! The deepest trees that code can build, on a stack of 1 MB.

use std::time::Duration;

use uitk::asset::MAX_DEPTH;
use uitk::event::PointerDown;
use uitk::{Direction, ElementId, Error, Focusing, Harness, Ui};

use crate::support::*;

/// Nests elements of the class `level` in `#top`, as deep as they go. Returns the innermost.
fn nest(ui: &mut Ui, type_name: &str) -> ElementId {
    let mut last = ui.find("top").unwrap();
    for _ in 2..MAX_DEPTH {
        last = ui.edit(last).unwrap().add_new(type_name).unwrap().add_class("level").id();
    }
    last
}

#[test]
fn a_deeper_tree_is_refused_and_nothing_of_it_stays() {
    let mut panel = panel(r#"<Box name="top"><Label/></Box>"#, "");
    let (deepest, pair) = (nest(&mut panel, "Box"), panel.create("Box"));
    panel.edit(pair).unwrap().add_new("Box").unwrap();
    let (count, above) = (panel.element_count(), panel.get(deepest).unwrap().parent().unwrap().id());
    assert!(matches!(panel.edit(deepest).unwrap().add_new("Label"), Err(Error::TooDeep)));
    assert!(matches!(panel.edit(deepest).unwrap().add_contents_of("main.uxml"), Err(Error::TooDeep)));
    assert!(matches!(panel.edit(above).unwrap().add(pair), Err(Error::TooDeep)));
    assert_eq!(panel.element_count(), count);
}

#[test]
fn the_deepest_tree_goes_through_every_pass_picking_events_and_removal() {
    // Each takes its own way through layout or repaint.
    for declarations in [
        "flex-grow: 1; overflow: hidden; opacity: 0.999",
        "flex-direction: row; flex-wrap: wrap; align-items: baseline; z-index: 1",
        "display: grid; rotate: 0.001deg",
        "position: absolute; width: 9px; transition: color 1s",
    ] {
        on_small_stack(move || {
            let sheet = format!(
                ".level {{ min-width: 9px; min-height: 9px; {declarations} }} #top:hover .level {{ color: red }}
                 #deep {{ background-color: white }}"
            );
            let mut ui = Harness::with_game(unstarted(r#"<VisualElement name="top"/>"#, &sheet), 0);
            let (top, deepest) = (ui.find("top").unwrap(), nest(&mut ui, "VisualElement"));
            let levels = with_class(&ui, "level");
            ui.edit(deepest).unwrap().set_name("deep").set_text(" ");
            for &level in &levels {
                let focusing = Focusing { is_focusable: true, is_composite: true, ..Focusing::default() };
                *ui.edit(level).unwrap().focusing() = focusing;
                ui.on(level, |presses, _, _: &PointerDown| {
                    *presses += 1;
                    Ok(())
                });
            }
            assert!(ui.nav(Direction::Down));
            assert_eq!((ui.focused(), ui.pick([4.0, 4.0])), (Some(deepest), Some(deepest)), "{declarations}");
            ui.nav(Direction::Previous);
            ui.click([4.0, 4.0]).unwrap();
            ui.frame(Duration::from_secs(2));
            assert_eq!((ui.game, value(&ui, "deep", "color").as_str()), (levels.len(), "#ff0000ff"));
            assert!(ui.get(top).unwrap().extent()[1] >= 9.0);
            ui.set_size([8, 8]);
            ui.frame(Duration::ZERO);
            assert!(picture(&ui)[(4, 4)][0] > 128, "{declarations}");

            ui.remove(top).unwrap();
            assert!(ui.frame(Duration::ZERO).needs_redraw);
            assert_eq!((ui.element_count(), ui.focused()), (2, None));
        });
    }
}

#[test]
fn a_chain_of_owners_of_any_length_is_removed_with_the_first() {
    on_small_stack(|| {
        let mut panel = panel("", "");
        let chain: Vec<_> = (0..10_000).map(|_| panel.create("VisualElement")).collect();
        for pair in chain.windows(2) {
            panel.edit(pair[1]).unwrap().set_owner(pair[0]);
        }
        panel.remove(chain[0]).unwrap();
        assert_eq!(panel.element_count(), 2);
    });
}
