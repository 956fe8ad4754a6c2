//! RepeatButton, the sliders and Scroller.

use std::time::Duration;

use uitk::event::{Changed, Clicked};
use uitk::{Harness, Ui};

use crate::support::*;

/// The dragger of 8 travels 200 pixels, so its middle is at 4 plus the distance.
const SHEET: &str = "#s { width: 208px; margin: 0 }";

fn number(ui: &Ui) -> f64 {
    ui.value(ui.find("s").unwrap()).unwrap()
}

fn after(ui: &mut Harness, keys: &[&str]) -> f64 {
    keys.iter().for_each(|key| _ = ui.key(key).unwrap());
    number(ui)
}

#[test]
fn a_repeat_button_acts_on_the_press_and_repeats_while_the_pointer_is_over_it() {
    let mut ui = harness(r#"<RepeatButton name="r" text="More" delay="200" interval="50"/>"#, "");
    let clicks_after = |ui: &mut Harness, milliseconds| {
        ui.frame(Duration::from_millis(milliseconds));
        ui.drain::<Clicked>().len()
    };
    ui.press("r").unwrap();
    assert_eq!(ui.drain::<Clicked>().len(), 1);
    assert_eq!([199, 1, 49, 1].map(|time| clicks_after(&mut ui, time)), [0, 1, 0, 1]);
    ui.hover([10.0, 200.0]).unwrap();
    assert_eq!(clicks_after(&mut ui, 50), 0);
    ui.hover("r").unwrap();
    assert_eq!(clicks_after(&mut ui, 50), 1);
    ui.release();
    assert_eq!((clicks_after(&mut ui, 500), ui.last_frame.next_timer), (0, None));
}

#[test]
fn a_press_brings_the_dragger_to_the_pointer_and_drags_it() {
    let mut ui = harness(r#"<Slider name="s" high-value="1"/>"#, SHEET);
    ui.press([64.0, 12.0]).unwrap();
    assert_eq!((number(&ui), named(&ui, "unity-dragger").rect().x), (0.3, 60.0));
    assert_eq!(ui.drain::<Changed<f32>>()[0].1, Changed { old: 0.0, new: 0.3 });
    ui.hover([390.0, 200.0]).unwrap();
    assert_eq!((number(&ui), ui.last_frame.counters.layout_passes, ui.last_frame.next_timer), (1.0, 0, None));
    ui.release();
    ui.hover([4.0, 12.0]).unwrap();
    assert_eq!(number(&ui), 1.0);
}

#[test]
fn a_vertical_slider_has_low_at_the_bottom_unless_inverted() {
    for (inverted, expected) in [(false, 8.0), (true, 2.0)] {
        let slider = format!(r#"<SliderInt name="s" direction="Vertical" inverted="{inverted}"/>"#);
        let mut ui = harness(&slider, "#s { height: 208px; margin: 0 }");
        ui.click([20.0, 46.0]).unwrap();
        assert_eq!(number(&ui), expected);
        assert_eq!(after(&mut ui, &["ArrowUp"]), expected + if inverted { -1.0 } else { 1.0 });
    }
}

#[test]
fn the_track_pages_up_to_the_pointer_and_the_dragger_keeps_its_grip() {
    let mut ui = harness(r#"<SliderInt name="s" high-value="100" page-size="10"/>"#, SHEET);
    ui.press([104.0, 12.0]).unwrap();
    assert_eq!(number(&ui), 10.0);
    ui.wait(Duration::from_secs(2));
    assert_eq!(number(&ui), 50.0);
    ui.release();
    ui.drag([107.0, 12.0], [127.0, 12.0]).unwrap();
    assert_eq!(number(&ui), 60.0);
}

#[test]
fn keys_step_a_slider_until_submit_frees_them() {
    let mut ui = harness(r#"<Slider name="s" value="0.26"/><Button name="next"/>"#, SHEET);
    assert_eq!(after(&mut ui, &["Tab", "ArrowRight"]), 0.4);
    assert_eq!(after(&mut ui, &["Shift+ArrowRight"]), 1.0);
    assert_eq!(after(&mut ui, &["End", "ArrowLeft"]), 9.9);
    assert_eq!(after(&mut ui, &["Enter", "ArrowLeft", "Enter"]), 9.9);
    assert_eq!(after(&mut ui, &["Home", "ArrowDown"]), 0.0);
    assert_eq!(ui.focused(), ui.find("next").ok());
}

#[test]
fn the_text_field_and_the_slider_follow_each_other() {
    let mut ui = harness(r#"<Slider name="s" value="2.5" show-input-field="true"/>"#, "");
    let field = ui.find("unity-text-field").unwrap();
    assert_eq!(ui.value::<String>(field).unwrap(), "2.5");
    ui.click(field).unwrap();
    ui.type_text("70");
    assert_eq!((number(&ui), ui.value::<String>(field).unwrap().as_str()), (10.0, "70"));
    ui.click([200.0, 250.0]).unwrap();
    assert_eq!(ui.value::<String>(field).unwrap(), "10");
}

#[test]
fn attributes_work_in_any_order_and_odd_ranges_do_no_harm() {
    let mut ui = harness(r#"<Slider name="s" value="50" high-value="100" fill="true"/>"#, SHEET);
    assert_eq!(number(&ui), 50.0);
    let slider = ui.find("s").unwrap();
    for (low, high, end) in
        [("5", "5", 5.0), ("10", "-10", -10.0), ("-3e38", "3e38", 3e38), ("NaN", "inf", 0.0)]
    {
        ui.set_attribute(slider, "low-value", low).unwrap();
        ui.set_attribute(slider, "high-value", high).unwrap();
        ui.click([50.0, 12.0]).unwrap();
        assert_eq!(after(&mut ui, &["ArrowLeft", "Home", "End"]), end);
    }
    assert_eq!(ui.problems(), []);
}

#[test]
fn a_min_max_slider_moves_either_end_or_both() {
    // Its ends travel the 200 pixels between two thumbs of 8.
    let slider = r#"<MinMaxSlider name="s" low-limit="0" high-limit="100" value="20,60"/>"#;
    let mut ui = harness(slider, "#s { width: 216px; margin: 0 }");
    let ends = |ui: &Harness| ui.value::<[f32; 2]>(ui.find("s").unwrap()).unwrap();
    assert_eq!(named(&ui, "unity-thumb-min").rect().to_array(), [40.0, 0.0, 8.0, 24.0]);
    assert_eq!(named(&ui, "unity-thumb-max").rect().to_array(), [128.0, 0.0, 8.0, 24.0]);
    ui.drag("unity-thumb-min", [24.0, 12.0]).unwrap();
    assert_eq!(ends(&ui), [10.0, 60.0]);
    ui.drag([80.0, 12.0], [390.0, 12.0]).unwrap();
    assert_eq!(ends(&ui), [50.0, 100.0]);
    ui.click([44.0, 12.0]).unwrap();
    assert_eq!(ends(&ui), [20.0, 100.0]);
    ui.drag("unity-thumb-max", [0.0, 12.0]).unwrap();
    assert_eq!(ends(&ui), [20.0, 20.0]);

    ui.blur();
    for key in ["Tab", "ArrowLeft", "Enter", "ArrowRight", "ArrowRight", "Enter", "ArrowLeft"] {
        ui.key(key).unwrap();
    }
    assert_eq!(ends(&ui), [18.0, 21.0]);
    assert_eq!(
        ui.drain::<Changed<[f32; 2]>>().pop().unwrap().1,
        Changed { old: [19.0, 22.0], new: [18.0, 21.0] }
    );
}

#[test]
fn a_scrollers_buttons_move_it_by_a_page() {
    let mut ui = harness(r#"<Scroller name="s" high-value="50"/>"#, "#s { height: 200px }");
    let mut click = |button| {
        ui.click(button).unwrap();
        number(&ui)
    };
    let [low, high] = ["unity-low-button", "unity-high-button"];
    assert_eq!([high, high, high, low].map(&mut click), [20.0, 40.0, 50.0, 30.0]);
}
