//! ScrollView.

use std::time::Duration;

use uitk::controls::ScrollView;
use uitk::event::Clicked;
use uitk::{Display, Harness, Input, PointerButton, PointerId, Ui};

use crate::support::*;

const FRAME: Duration = Duration::from_millis(10);
const FINGER: PointerId = PointerId::Touch(1);
const SHEET: &str = "#view { width: 200px; height: 200px } Button { height: 50px; margin: 0 }";

/// A view of 200 by 200 onto twenty buttons, which are 1000 high.
fn buttons(attributes: &str) -> Harness {
    let buttons: String = (0..20).map(|index| format!(r#"<Button name="b{index}"/>"#)).collect();
    harness(&format!(r#"<ScrollView name="view" {attributes}>{buttons}</ScrollView>"#), SHEET)
}

fn view<'a>(ui: &'a Ui, name: &str) -> &'a ScrollView {
    ui.control(ui.find(name).unwrap()).unwrap()
}

fn offset(ui: &Ui) -> f64 {
    view(ui, "view").offset()[1]
}

/// Touches, and moves the finger by `step` in each of some frames. Returns where it is then.
pub fn swipe<Game>(ui: &mut Harness<Game>, from: [f32; 2], step: f32, frames: u8) -> [f32; 2] {
    ui.input(Input::PointerDown(FINGER, from, PointerButton::Primary));
    (0..frames).fold(from, |[x, y], _| {
        ui.input(Input::PointerMove(FINGER, [x, y + step]));
        ui.frame(FRAME);
        [x, y + step]
    })
}

pub fn lift<Game>(ui: &mut Harness<Game>, position: [f32; 2]) {
    ui.input(Input::PointerUp(FINGER, position, PointerButton::Primary));
}

#[test]
fn the_wheel_scrolls_without_layout_and_on_the_pixel_grid() {
    let mut ui = buttons("");
    ui.scroll([50.0, 25.0], [0.0, 1.0]).unwrap();
    assert_eq!((offset(&ui), named(&ui, "b3").rect().y), (108.0, 42.0));
    assert_eq!(ui.last_frame.counters.layout_passes, 0);
    ui.input(Input::Wheel([0.0, 0.01]));
    assert_eq!(named(&ui, "b3").rect().y, 42.0);
    ui.scroll([50.0, 25.0], [0.0, 1e30]).unwrap();
    assert_eq!(named(&ui, "b19").rect().y, 150.0);
    let idle = ui.frame(FRAME);
    assert_eq!((idle.needs_update, idle.needs_redraw, idle.next_timer), (false, false, None));
}

#[test]
fn the_scroller_drags_and_pages() {
    let mut ui = buttons("");
    // A fifth of a track of 152 leaves 122 to travel.
    assert_eq!(named(&ui, "unity-dragger").rect().to_array(), [179.0, 24.0, 18.0, 30.0]);
    ui.drag([188.0, 30.0], [188.0, 91.0]).unwrap();
    assert_eq!(offset(&ui), 400.0);
    ui.click([188.0, 170.0]).unwrap();
    assert_eq!(offset(&ui), 580.0);
    ui.click("unity-low-button").unwrap();
    assert_eq!((offset(&ui), ui.focused()), (553.0, None));
}

#[test]
fn an_outer_view_takes_the_wheel_at_the_inner_ones_end() {
    for (kind, expected) in [("Default", 108.0), ("StopScrolling", 0.0)] {
        let inner =
            format!(r#"<ScrollView name="inner" nested-interaction-kind="{kind}"><Box/></ScrollView>"#);
        let sheet = format!(
            "{SHEET} #inner {{ height: 150px; flex-shrink: 0 }} Box {{ height: 200px; flex-shrink: 0 }}"
        );
        let mut ui = harness(&format!(r#"<ScrollView name="view">{inner}<Box/></ScrollView>"#), &sheet);
        ui.scroll([50.0, 25.0], [0.0, 1.0]).unwrap();
        assert_eq!((view(&ui, "inner").offset()[1], offset(&ui)), (50.0, 0.0));
        ui.scroll([50.0, 25.0], [0.0, 1.0]).unwrap();
        assert_eq!(offset(&ui), expected);
    }
}

#[test]
fn the_range_follows_descendants_that_overflow_the_content() {
    let content =
        r#"<ScrollView name="view"><VisualElement><Button name="far"/></VisualElement></ScrollView>"#;
    let mut ui = harness(content, &format!("{SHEET} #far {{ position: absolute; top: 100px; width: 50px }}"));
    assert_eq!(view(&ui, "view").range(), [0.0; 2]);
    assert!(ui.locate("far").is_ok());
    edit(&mut ui, "far").style().top(450);
    ui.scroll([50.0, 25.0], [0.0, 9.0]).unwrap();
    assert_eq!(offset(&ui), 300.0);
    edit(&mut ui, "far").style().top(250);
    ui.frame(FRAME);
    assert_eq!(offset(&ui), 100.0);
    edit(&mut ui, "far").detach().unwrap();
    ui.frame(FRAME);
    assert_eq!((offset(&ui), named(&ui, "unity-slider").is_displayed()), (0.0, false));
}

#[test]
fn a_scroller_that_makes_itself_needless_stays() {
    let sheet = format!("{SHEET} Box {{ aspect-ratio: 0.95; width: 100% }}");
    let ui = harness(r#"<ScrollView name="view"><Box/></ScrollView>"#, &sheet);
    assert!(named(&ui, "unity-slider").is_displayed());
    assert_eq!((ui.problems(), ui.last_frame.needs_update), (&[][..], false));
}

#[test]
fn two_scrollers_do_not_stay_for_each_others_sake() {
    let elements =
        r#"<ScrollView name="view" mode="VerticalAndHorizontal"><Box name="content"/></ScrollView>"#;
    let mut ui = harness(elements, SHEET);
    for (side, range) in [(300, 124.0), (201, 25.0), (200, 0.0), (201, 25.0), (190, 0.0)] {
        edit(&mut ui, "content").style().width(side).height(side);
        assert!(!ui.frame(FRAME).needs_update);
        assert_eq!(view(&ui, "view").range(), [range; 2], "{side}");
    }
}

#[test]
fn focus_is_scrolled_into_view_unless_a_press_gave_it() {
    let mut ui = buttons("");
    (0..6).for_each(|_| _ = ui.key("ArrowDown").unwrap());
    assert_eq!((ui.focused(), offset(&ui)), (ui.find("b5").ok(), 100.0));
    ui.input(move_to([50.0, 25.0]));
    ui.input(Input::Wheel([0.0, 0.5]));
    ui.press([50.0, 10.0]).unwrap();
    assert_eq!((ui.focused(), offset(&ui)), (ui.find("b2").ok(), 118.0));
}

#[test]
fn code_can_scroll_to_what_is_not_laid_out_yet_and_a_hidden_view_keeps_its_place() {
    let mut ui = buttons("");
    let (id, new) = (ui.find("view").unwrap(), edit(&mut ui, "view").add_new("Button").unwrap().id());
    ui.with_control(id, |view: &mut ScrollView, ui| view.scroll_to(ui, new)).unwrap();
    ui.frame(FRAME);
    assert_eq!(offset(&ui), 850.0);

    edit(&mut ui, "view").add_new("Button").unwrap();
    ui.with_control(id, |view: &mut ScrollView, ui| view.set_offset(ui, [f64::NAN, f64::INFINITY])).unwrap();
    for display in [Display::Flex, Display::None, Display::Flex] {
        edit(&mut ui, "view").style().display(display);
        ui.frame(FRAME);
        assert_eq!(view(&ui, "view").offset(), [0.0, 900.0]);
    }
}

#[test]
fn keys_scroll_a_focusable_view_and_leave_it_at_its_end() {
    let elements = r#"<ScrollView name="view" focusable="true"><Box/></ScrollView><Button name="after"/>"#;
    let mut ui = harness(elements, &format!("{SHEET} Box {{ height: 500px }}"));
    let mut press = |key| {
        ui.key(key).unwrap();
        offset(&ui)
    };
    assert_eq!(
        ["Tab", "ArrowDown", "PageDown", "End", "ArrowDown"].map(&mut press),
        [0.0, 36.0, 216.0, 300.0, 300.0]
    );
    assert_eq!(ui.focused(), ui.find("after").ok());
}

#[test]
fn a_touch_taps_until_it_has_moved_and_then_scrolls() {
    let mut ui = buttons("");
    let end = swipe(&mut ui, [50.0, 180.0], -2.0, 4);
    lift(&mut ui, end);
    assert_eq!((offset(&ui), ui.drain::<Clicked>().len()), (0.0, 1));

    let end = swipe(&mut ui, [50.0, 180.0], -20.0, 5);
    ui.wait(Duration::from_millis(500));
    lift(&mut ui, end);
    assert!(ui.drain::<Clicked>().is_empty());
    ui.wait(Duration::from_millis(100));
    assert_eq!((offset(&ui), ui.last_frame.next_timer), (80.0, None));
}

#[test]
fn a_fling_slows_down_by_the_rate_and_a_touch_only_stops_it() {
    let mut ui = buttons("");
    let end = swipe(&mut ui, [50.0, 180.0], -4.0, 40);
    lift(&mut ui, end);
    let start = offset(&ui);
    ui.wait(Duration::from_secs(5));
    // From 400 pixels a second down to 10, the distance is their difference over -ln 0.135.
    assert!((offset(&ui) - start - 390.0 / 2.0025).abs() < 1.0, "{}", offset(&ui) - start);
    assert_eq!(ui.last_frame.next_timer, None);

    let end = swipe(&mut ui, [50.0, 180.0], -8.0, 10);
    lift(&mut ui, end);
    ui.frame(FRAME);
    let caught = offset(&ui);
    let end = swipe(&mut ui, [50.0, 100.0], 0.0, 0);
    lift(&mut ui, end);
    assert!(ui.drain::<Clicked>().is_empty());
    ui.wait(Duration::from_secs(1));
    assert_eq!(offset(&ui), caught);
}

#[test]
fn an_elastic_view_resists_and_springs_back() {
    let mut ui = buttons(r#"touch-scroll-type="Elastic""#);
    let end = swipe(&mut ui, [50.0, 20.0], 20.0, 11);
    assert_eq!(offset(&ui), -100.0);
    lift(&mut ui, end);
    ui.wait(Duration::from_secs(1));
    assert_eq!((offset(&ui), ui.last_frame.next_timer), (0.0, None));
}

#[test]
fn a_slider_keeps_its_touch() {
    let elements = r#"<ScrollView name="view"><Box/><Slider name="s"/><Box/></ScrollView>"#;
    let mut ui = harness(elements, &format!("{SHEET} Box {{ height: 150px }}"));
    let middle = ui.locate("s").unwrap();
    swipe(&mut ui, middle, -20.0, 4);
    assert_eq!((offset(&ui), ui.value::<f32>(ui.find("s").unwrap()).unwrap()), (0.0, 5.0));
}

#[test]
fn text_that_is_too_wide_scrolls_both_ways() {
    let label = format!(r#"<Label name="wide" text="{}"/>"#, "wide ".repeat(20));
    let mut ui = harness(
        &format!(r#"<ScrollView name="view" mode="VerticalAndHorizontal">{label}</ScrollView>"#),
        SHEET,
    );
    ui.scroll([50.0, 25.0], [0.0, 99.0]).unwrap();
    let rect = named(&ui, "wide").rect();
    // A Label has a right margin of 4.
    assert_eq!((rect.width > 400.0, rect.x + rect.width), (true, 196.0));
}
