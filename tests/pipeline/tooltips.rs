//! Tooltips and cursors.

use std::time::Duration;

use uitk::asset::{Cursor, CursorShape};
use uitk::{Direction, Harness, Rect};

use crate::support::*;

const DELAY: Duration = Duration::from_millis(500);

fn shown(ui: &Harness) -> Option<(String, Rect)> {
    let label = ui.get(ui.shown_tooltip()?).unwrap();
    Some((label.text().unwrap().into(), label.rect()))
}

#[test]
fn a_tooltip_shows_after_a_delay_and_goes_with_a_press_or_the_pointer() {
    let mut ui =
        harness(r#"<VisualElement tooltip="Saves"><Button name="a"/></VisualElement><Button name="b"/>"#, "");
    let count = ui.element_count();
    ui.hover("a").unwrap();
    assert_eq!(ui.last_frame.next_timer, Some(DELAY));
    ui.wait(DELAY / 2);
    assert_eq!(shown(&ui), None);
    // A key that is the game's changes nothing.
    ui.key("w").unwrap();
    ui.wait(DELAY / 2);
    let (text, rect) = shown(&ui).unwrap();
    let [x, y] = ui.locate("a").unwrap();
    assert!(text == "Saves" && rect.x == x && rect.y > y, "{text} at {rect:?}");
    ui.wait(DELAY);
    let idle = ui.last_frame;
    assert!(!idle.needs_redraw && !idle.needs_update && idle.next_timer.is_none());

    ui.click("a").unwrap();
    ui.wait(DELAY * 2);
    assert_eq!(shown(&ui), None);
    for (target, is_shown) in [("b", false), ("a", true), ("b", false)] {
        ui.hover(target).unwrap();
        ui.wait(DELAY);
        assert_eq!(shown(&ui).is_some(), is_shown);
    }
    assert_eq!(ui.element_count(), count);
}

#[test]
fn a_tooltip_is_plain_text_takes_the_documents_style_and_stays_on_screen() {
    let mut ui =
        harness(r#"<VisualElement name="all" style="flex-grow: 1"/>"#, ".uitk-tooltip { color: red }");
    ui.set_size([200, 300]);
    edit(&mut ui, "all").set_tooltip(&"<size=900>Some words. ".repeat(4));
    ui.hover([195.0, 295.0]).unwrap();
    ui.frame(DELAY);
    let (_, rect) = shown(&ui).unwrap();
    assert!(rect.x >= 0.0 && rect.x + rect.width <= 200.0 && rect.y + rect.height < 295.0, "{rect:?}");
    assert!(rect.height > 30.0 && rect.height < 100.0, "{rect:?}");
    let label = ui.get(ui.shown_tooltip().unwrap()).unwrap();
    assert_eq!(label.style().to_uss(uitk::Property::Color), "#ff0000ff");
}

#[test]
fn navigation_brings_up_the_focused_elements_tooltip() {
    let mut ui = harness(r#"<Toggle name="a" tooltip="First"/><Button tooltip="Second"/>"#, "");
    ui.nav(Direction::Down);
    ui.wait(DELAY);
    let (field, (text, rect)) = (named(&ui, "a").rect(), shown(&ui).unwrap());
    assert!(text == "First" && rect.y >= field.y + field.height);
    ui.set_tooltip_delay(None);
    ui.nav(Direction::Down);
    ui.wait(DELAY);
    assert_eq!(shown(&ui), None);
}

#[test]
fn the_cursor_is_that_of_the_top_element_and_stays_during_a_capture() {
    let mut ui = harness(r#"<Button name="a"/><Button name="b"/>"#, "#a:hover { cursor: link }");
    let link = Cursor::Shape(CursorShape::Link);
    assert_eq!(ui.cursor(), None);
    ui.hover("a").unwrap();
    assert_eq!(ui.cursor(), Some(&link));
    ui.press("a").unwrap();
    ui.hover("b").unwrap();
    assert_eq!(ui.cursor(), Some(&link));
    ui.release();
    assert_eq!(ui.cursor(), Some(&Cursor::ARROW));
    ui.hover([390.0, 290.0]).unwrap();
    assert_eq!(ui.cursor(), None);
}
