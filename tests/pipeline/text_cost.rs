//! Text costs what is seen of it, and what changed.

use uitk::Panel;

use crate::controls::text_field::{editing, keys};
use crate::support::*;

const LINE: &str = "A line of a long text that runs to fifty letters.\n";

#[test]
fn typing_writes_as_much_in_a_long_text_as_in_a_short_one() {
    let [short, long] = [40, 2000].map(|lines| {
        let mut ui = editing(r#"multiline="true""#, "#field { height: 100px; white-space: normal }");
        write(&mut ui, "field", LINE.repeat(lines));
        keys(&mut ui, "Ctrl+Home");
        ui.type_text("x");
        Panel::input(&mut ui, uitk::Input::Text("y".into()));
        frame(&mut ui).counters
    });
    assert_eq!(short, long);
    assert!((1..600).contains(&long.primitives_written), "{long:?}");
}

#[test]
fn a_long_text_shows_what_its_lines_would_as_it_scrolls() {
    let sheet = "#view { overflow: hidden; height: 200px } #list, Label { flex-shrink: 0 }
        Label { margin: 0; padding: 0; line-height: 20px; color: white; text-shadow: 1px 1px red }";
    let lines: Vec<_> = (0..100).map(|number| format!("Line {number} of a long text")).collect();
    let mut panels = [vec![lines.join("&#10;")], lines].map(|texts| {
        let labels: String = texts.iter().map(|text| format!(r#"<Label text="{text}"/>"#)).collect();
        panel(&format!(r#"<VisualElement name="view"><VisualElement name="list">{labels}</VisualElement></VisualElement>"#), sheet)
    });
    for (offset, height) in
        [(0.0, 200), (-3.0, 200), (-40.0, 200), (-1500.0, 200), (-1500.0, 290), (-700.0, 50)]
    {
        let [one, many] = panels.each_mut().map(|panel| {
            edit(panel, "list").style().translate((0.0, offset));
            edit(panel, "view").style().height(height);
            frame(panel);
            picture(panel)
        });
        assert!(one == many, "at {offset}");
    }
}

#[test]
fn labels_that_keep_changing_hold_steady_memory() {
    let mut panel = panel(&r#"<Label class="score"/>"#.repeat(20), ".score { height: 15px }");
    let (labels, mut number) = (with_class(&panel, "score"), 100_000);
    let mut run = |frames| {
        for _ in 0..frames {
            for label in &labels {
                number += 1;
                panel.edit(*label).unwrap().set_text(number.to_string());
            }
            frame(&mut panel);
        }
    };
    // By then the cache of words has been full once.
    run(750);
    let used = allocation_counter::measure(|| run(250));
    assert!(used.bytes_current < 4096, "{used:?}");
}

#[test]
fn a_change_of_colour_neither_shapes_nor_bounds_a_text() {
    let mut panel =
        panel(r#"<Label name="label" text="Go"/>"#, ".red { color: red } .far { text-shadow: 9px 9px red }");
    let mut cost = |class| {
        edit(&mut panel, "label").add_class(class);
        let counters = frame(&mut panel).counters;
        (counters.elements_painted, counters.texts_shaped, counters.texts_bounded)
    };
    assert_eq!([cost("red"), cost("far")], [(1, 0, 0), (1, 0, 1)]);
}
