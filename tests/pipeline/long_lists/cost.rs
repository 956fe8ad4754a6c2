//! A small change costs the same in a long list as in a short one.

use std::time::Duration;

use uitk::{Color, Counters, Direction, Input, Panel};

use crate::support::*;

const SHEET: &str = "
    #list { height: 260px } .cards .unity-scroll-view__content-container { flex-direction: row; flex-wrap: wrap }
    .item { height: 20px; margin: 0; background-color: #333; box-shadow: 0 0 4px black } .cards .item { width: 90px }
    .item:hover, .item:focus { background-color: #555 } .part { height: 5px; background-color: red }
    .slid { transition: translate 1s; translate: 5px 0 }";

/// A button over a ScrollView of lines or of cards.
fn list(class: &str, attributes: &str, count: usize) -> Panel {
    let item = |index| {
        format!(
            r#"<VisualElement name="item{index}" class="item" {attributes}><VisualElement class="part"/></VisualElement>"#
        )
    };
    let items: String = (0..count).map(item).collect();
    let list = format!(r#"<ScrollView name="list" class="{class}">{items}</ScrollView>"#);
    let mut panel = panel(&format!(r#"<Button name="button"/>{list}"#), SHEET);
    while frame(&mut panel).needs_update {}
    panel
}

type Step = (&'static str, fn(&mut Panel));

/// Takes the steps in turn, in both shapes of list, each at two lengths. The work may differ by the few children
/// that share a group of the index.
fn assert_constant(attributes: &str, steps: &[Step]) {
    let work = |counters: Counters| {
        [
            counters.elements_searched,
            counters.elements_visited,
            counters.elements_painted,
            counters.elements_laid_out,
        ]
    };
    for class in ["lines", "cards"] {
        let mut panels = [160, 2400].map(|count| list(class, attributes, count));
        for (name, step) in steps {
            let [short, long] = panels.each_mut().map(|panel| {
                step(panel);
                // A transition begins to show in the second frame.
                let [first, second] =
                    [(); 2].map(|()| work(panel.update(Duration::from_millis(100)).counters));
                std::array::from_fn::<_, 4, _>(|kind| first[kind] + second[kind])
            });
            let is_alike = short.iter().zip(long).all(|(short, long)| long <= short + 16);
            assert!(is_alike && long != [0; 4], "{name} on {class}: {short:?}, then {long:?}");
        }
    }
}

fn navigate(panel: &mut Panel, direction: Direction) {
    assert!(panel.input(Input::Navigate(direction)));
}

#[test]
fn hovering_scrolling_and_adding_a_row() {
    assert_constant(
        "",
        &[
            ("hover", |panel| _ = panel.input(move_to([50.0, 100.0]))),
            ("transition", |panel| _ = edit(panel, "item3").add_class("slid")),
            ("wheel", |panel| _ = panel.input(Input::Wheel([0.0, 3.0]))),
            ("append", |panel| _ = edit(panel, "list").add_new("Label").unwrap().set_name("new")),
            ("remove", |panel| _ = edit(panel, "new").detach().unwrap()),
        ],
    );
}

#[test]
fn navigating_through_a_list() {
    assert_constant(
        r#"focusable="true""#,
        &[
            ("first", |panel| navigate(panel, Direction::Down)),
            ("enter", |panel| navigate(panel, Direction::Down)),
            ("tab", |panel| navigate(panel, Direction::Next)),
            ("down", |panel| navigate(panel, Direction::Down)),
            ("sideways", |panel| _ = panel.input(Input::Navigate(Direction::Right))),
            ("button", |panel| {
                let button = panel.find("button").unwrap();
                panel.focus(button).unwrap();
            }),
            ("wrap by arrow", |panel| navigate(panel, Direction::Up)),
            ("up", |panel| navigate(panel, Direction::Up)),
            ("back", |panel| navigate(panel, Direction::Previous)),
        ],
    );
}

#[test]
fn navigating_past_a_list_with_nothing_to_focus() {
    assert_constant(
        "",
        &[
            ("first", |panel| navigate(panel, Direction::Next)),
            ("tab", |panel| _ = panel.input(Input::Navigate(Direction::Next))),
            ("down", |panel| _ = panel.input(Input::Navigate(Direction::Down))),
        ],
    );
}

#[test]
fn the_wheel_allocates_nothing() {
    let mut panel = list("cards", "", 400);
    panel.input(move_to([50.0, 100.0]));
    let mut there_and_back = || {
        for lines in [[0.3; 100], [-0.3; 100]].as_flattened() {
            panel.input(Input::Wheel([0.0, *lines]));
            assert!(frame(&mut panel).needs_redraw);
        }
    };
    (0..2).for_each(|_| there_and_back());
    assert_eq!(allocation_counter::measure(there_and_back).count_total, 0);
}

#[test]
fn the_first_scroll_of_clipped_content_paints_only_what_comes_into_view() {
    let items = r#"<VisualElement class="item"/>"#.repeat(100);
    let content = format!(r#"<VisualElement name="content" style="flex-shrink: 0">{items}</VisualElement>"#);
    let mut panel =
        panel(&format!(r#"<VisualElement style="overflow: hidden">{content}</VisualElement>"#), SHEET);
    edit(&mut panel, "content").style().translate((0, -10));
    // A quarter of the view is listed ahead, which is four more rows.
    assert!(frame(&mut panel).counters.elements_painted <= 5);
}

#[test]
fn an_element_that_appears_uploads_little_of_the_order() {
    let Some(mut gpu) = gpu() else { return };
    let dots = r#"<VisualElement class="dot"/>"#.repeat(3000);
    let mut panel = panel(
        &format!(r#"<VisualElement name="late" class="dot" style="opacity: 0"/>{dots}"#),
        ":root { flex-direction: row; flex-wrap: wrap } .dot { width: 5px; height: 5px; background-color: red }",
    );
    let mut submit = |panel: &Panel| gpu.render(panel.render_data(), panel.size(), Color::BLACK).unwrap().1;
    // The first round may outgrow a buffer.
    let uploads = [1.0, 0.0, 1.0, 0.0].map(|opacity| {
        submit(&panel);
        edit(&mut panel, "late").style().opacity(opacity);
        frame(&mut panel);
        submit(&panel).bytes_uploaded
    });
    assert!(uploads[2..].iter().all(|bytes| (1..1024).contains(bytes)), "{uploads:?}");
}
