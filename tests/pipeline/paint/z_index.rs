//! `z-index`. The Chromium cases say what is picked; here the picture has to show the same element.

use std::time::Duration;

use fastrand::Rng;
use uitk::asset::{Filter, Isolation, Overflow, ZIndex};
use uitk::{Color, Panel};

use crate::support::*;

const BOXES: &str = "VisualElement.box { position: absolute; width: 50px; height: 50px }";

fn hit(panel: &Panel, point: [f32; 2]) -> &str {
    panel.pick(point).map_or("", |hit| panel.get(hit).unwrap().name())
}

#[test]
fn the_picture_shows_the_element_that_is_picked() {
    for seed in 0..12 {
        let random = &mut Rng::with_seed(seed);
        let mut panel =
            panel(r#"<VisualElement name="top" class="box" style="background-color: #000"/>"#, BOXES);
        panel.set_size([120, 120]);
        let mut elements = vec![panel.find("top").unwrap()];
        for shade in 1..25 {
            let mut parent = panel.edit(*random.choice(&elements).unwrap()).unwrap();
            let mut child = parent.add_new("VisualElement").unwrap();
            child.add_class("box").style().left(random.i32(-10..30)).top(random.i32(-10..30));
            child.style().background_color(Color::rgb(shade * 10, 0, 0));
            elements.push(child.id());
        }
        for step in 0..25 {
            let mut element = panel.edit(*random.choice(&elements).unwrap()).unwrap();
            match random.u8(..10) {
                0 => _ = element.style().z_index(ZIndex::AUTO),
                1 => _ = element.style().translate((random.i32(0..2) * 7, 0)),
                2 => _ = element.style().filter([Filter::Sepia(0.0)]),
                3 => _ = element.style().overflow(Overflow::Hidden),
                4 => _ = element.style().isolation(Isolation::Isolate),
                _ => _ = element.style().z_index(random.i32(-2..3)),
            }
            frame(&mut panel);
            let picture = picture(&panel);
            for (x, y, pixel) in picture.enumerate_pixels().step_by(97) {
                let picked = panel.pick([x as f32 + 0.5, y as f32 + 0.5]);
                let red = picked.map_or(0, |hit| panel.get(hit).unwrap().style().visual.background_color.r);
                assert!(pixel[0].abs_diff(red) < 3, "seed {seed}, step {step}, at {x}, {y}");
            }
        }
    }
}

#[test]
fn a_new_level_repaints_nothing() {
    let sheet = format!("{BOXES} #a {{ background-color: red }} #b {{ background-color: blue }}");
    let mut panel =
        panel(r#"<VisualElement name="a" class="box"/><VisualElement name="b" class="box"/>"#, &sheet);
    edit(&mut panel, "a").style().z_index(1);
    let raised = frame(&mut panel);
    assert!(raised.needs_redraw);
    assert_eq!((raised.counters.elements_painted, raised.counters.layout_passes), (0, 0));
    assert_eq!(picture(&panel)[(5, 5)].0, [255, 0, 0, 255]);
    assert_eq!(frame(&mut panel).counters.elements_visited, 0);
}

#[test]
fn nothing_rises_above_a_later_document_or_out_of_a_scroll_view() {
    let elements = r#"<ScrollView style="height: 90px"><VisualElement name="row" style="height: 200px; z-index: 9"/></ScrollView>
        <VisualElement name="cover" class="box"/>"#;
    let mut panel = panel(elements, BOXES);
    assert_eq!([hit(&panel, [5.0, 5.0]), hit(&panel, [5.0, 70.0])], ["cover", "row"]);

    edit(&mut panel, "cover").set_name("lower").style().z_index(9);
    panel.add_document("main.uxml").unwrap();
    frame(&mut panel);
    assert_eq!(hit(&panel, [5.0, 5.0]), "cover");
}

#[test]
fn menus_and_tooltips_stay_on_top() {
    let elements = r#"<DropdownField name="field" choices="a,b" tooltip="Some words" style="height: 20px"/>
        <VisualElement name="cover" style="flex-grow: 1; z-index: 2147483647; background-color: #f00"/>"#;
    let mut panel = panel(elements, "");
    let center = |panel: &Panel, class| {
        let rect = panel.get(with_class(panel, class)[0]).unwrap().rect();
        [rect.x + rect.width / 2.0, rect.y + rect.height - 3.0]
    };
    panel.input(move_to([200.0, 12.0]));
    (0..3).for_each(|_| _ = panel.update(Duration::from_secs(5)));
    let [x, y] = center(&panel, "uitk-tooltip");
    assert_eq!(hit(&panel, [x, y]), "cover");
    assert_ne!(picture(&panel)[(x as u32, y as u32)].0, [255, 0, 0, 255]);

    for input in [press([200.0, 12.0]), release([200.0, 12.0])] {
        panel.input(input);
        frame(&mut panel);
    }
    let item = panel.pick(center(&panel, "unity-base-dropdown__item"));
    assert_eq!(item, Some(with_class(&panel, "unity-base-dropdown__item")[0]));
}
