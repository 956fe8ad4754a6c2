//! Long runs in which things come and go.

use std::time::Duration;

use image::RgbaImage;
use uitk::asset::TextureFilter;
use uitk::event::{Click, Tick};
use uitk::{FocusScope, Input, PointerButton, PointerId};

use crate::support::*;

#[test]
fn a_long_run_of_new_texts_and_images_holds_steady_memory() {
    let mut panel = panel(r#"<Box name="list"/>"#, "");
    let mut churn = |rounds: std::ops::Range<u32>| {
        allocation_counter::measure(|| {
            for round in rounds {
                let name = format!("picture {round}");
                panel.set_image(&name, RgbaImage::new(8 + round % 40, 16), TextureFilter::Smooth);
                let words: String = (0..8).map(|word| format!("{} ", round * 8 + word)).collect();
                let mut list = edit(&mut panel, "list");
                let mut label = list.add_new("Label").unwrap();
                label.set_text(words).style().background_image(&*name);
                let label = label.id();
                panel.update(Duration::from_millis(16));
                panel.remove(label).unwrap();
                panel.remove_image(&name);
            }
        })
    };
    // The cache of words fills up during the first rounds.
    let warming = churn(0..2000).bytes_max as i64;
    assert!(churn(2000..6000).bytes_current < warming);
}

#[test]
fn a_long_run_of_dialogs_with_handlers_timers_and_touches_leaves_nothing_behind() {
    let mut panel = panel(r#"<Box name="list"/><Button name="kept"/>"#, "");
    let [list, kept] = ["list", "kept"].map(|name| panel.find(name).unwrap());
    let mut churn = |rounds: std::ops::Range<u64>| {
        for round in rounds {
            let name = format!("picture {round}");
            panel.set_image(&name, RgbaImage::new(8, 8), TextureFilter::Smooth);
            let dialog = panel.create("Box");
            let mut element = panel.edit(dialog).unwrap();
            element.set_focus_scope(FocusScope::Trap).add(kept).unwrap();
            element.add_new("Label").unwrap().set_text((round % 10).to_string());
            element.add_new("Image").unwrap().set_picture(&*name);
            panel.edit(list).unwrap().add(dialog).unwrap();

            panel.on(dialog, |(), _, _: &Tick| Ok(()));
            panel.schedule(dialog, Duration::ZERO, Some(Duration::ZERO));
            panel.schedule(list, Duration::ZERO, None);
            let (handler, timer) =
                (panel.on(list, |(), _, _: &Click| Ok(())), panel.schedule(list, Duration::MAX, None));
            for input in [Input::PointerDown, Input::PointerUp] {
                panel.input(input(PointerId::Touch(round), [9.0, 9.0], PointerButton::Primary));
            }
            panel.update(Duration::from_millis(16));
            assert_eq!(panel.focused(), Some(kept));

            panel.off(handler);
            panel.cancel(timer);
            panel.edit(kept).unwrap().detach().unwrap();
            panel.remove(dialog).unwrap();
            panel.remove_image(&name);
        }
    };
    allocation_counter::measure(|| churn(0..200));
    // A pointer's worth of a leak in each round would be more.
    let growth = allocation_counter::measure(|| churn(200..800)).bytes_current;
    assert!(growth < 4096, "{growth} bytes");
}
