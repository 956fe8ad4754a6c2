//! Selectors on siblings cost what an edit moves.

use uitk::{Counters, Panel};

use crate::support::*;

/// Hidden, so that only styles are worked out.
fn list(rows: usize, selector: &str) -> (Panel, Counters) {
    let rows: String =
        (0..rows).map(|row| format!(r#"<VisualElement name="r{row}" class="row"/>"#)).collect();
    let elements = format!(r#"<VisualElement name="list" style="display: none">{rows}</VisualElement>"#);
    let mut panel = unstarted(&elements, &format!("{selector} {{ left: 9px }}"));
    let cold = frame(&mut panel).counters;
    (panel, cold)
}

fn append(panel: &mut Panel) {
    edit(panel, "list").add_new("VisualElement").unwrap().add_class("row");
}

/// How many elements an edit has matched again. That, and the siblings visited, must not grow with the list.
#[track_caller]
fn matched(selector: &str, change: impl Fn(&mut Panel)) -> usize {
    let [short, long] = [20, 500].map(|rows| {
        let (mut panel, _) = list(rows, selector);
        change(&mut panel);
        let counters = frame(&mut panel).counters;
        (counters.elements_matched, counters.siblings_visited)
    });
    assert_eq!(short, long, "{selector}");
    short.0
}

#[test]
fn appending_a_row_matches_only_those_whose_answer_changes() {
    for (selector, expected) in [
        (".row:nth-child(even)", 1),
        (".row:first-child", 1),
        (".row + .row", 1),
        (".row ~ .row", 1),
        (".row:last-child", 2),
        (".row:not(:last-child)", 2),
        (".row:nth-last-child(3)", 3),
        (".row:nth-last-child(-n+4)", 2),
    ] {
        assert_eq!(matched(selector, append), expected, "{selector}");
    }
}

#[test]
fn a_log_that_drops_its_first_line_matches_only_its_ends() {
    let (mut panel, _) = list(500, ".row:first-child, .row:last-child");
    append(&mut panel);
    let first = panel.find("r0").unwrap();
    panel.remove(first).unwrap();
    assert_eq!(frame(&mut panel).counters.elements_matched, 3);
}

#[test]
fn a_class_change_looks_only_as_far_as_the_combinators_reach() {
    let mark = |panel: &mut Panel| {
        edit(panel, "r5").add_class("a");
    };
    let (mut panel, _) = list(500, ".a + .row");
    mark(&mut panel);
    let counters = frame(&mut panel).counters;
    assert_eq!((counters.elements_matched, counters.siblings_visited), (1, 1));
    assert_eq!(matched(".a + * + .row", mark), 2);
    assert_eq!(matched(".row:not(.a)", mark), 1);
}

#[test]
fn matching_and_editing_many_siblings_is_linear() {
    const ROWS: usize = 1000;
    for selector in
        [".row:nth-last-child(odd)", ".absent ~ .row", ".absent ~ * ~ .row", ":nth-child(odd of .row)"]
    {
        let (mut panel, cold) = list(ROWS, selector);
        assert!((ROWS..4 * ROWS).contains(&cold.siblings_visited), "{selector}: {cold:?}");
        for row in with_class(&panel, "row") {
            panel.edit(row).unwrap().add_class("absent");
            append(&mut panel);
        }
        let edited = frame(&mut panel).counters;
        assert!(edited.siblings_visited < 12 * ROWS, "{selector}: {edited:?}");
    }
}

#[test]
fn other_sheets_visit_no_siblings() {
    let (mut panel, cold) = list(20, "#list > .row:hover");
    append(&mut panel);
    assert_eq!([cold.siblings_visited, frame(&mut panel).counters.siblings_visited], [0, 0]);
}
