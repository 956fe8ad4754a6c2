//! The inspector, driven as a user would.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use uitk::asset::Dialect;
use uitk::event::{Clicked, KeyDown, KeyUp, PointerDown};
use uitk::render::glam::Vec3;
use uitk::render::gpu::View;
use uitk::{Color, Counters, Element, Harness, Input, Inspector, Key, PassTimes, Query, States, Ui};

use crate::support::*;

const A_MOMENT: Duration = Duration::from_millis(200);

const ELEMENTS: &str = r#"
    <VisualElement name="card" class="card">
        <Button name="play" text="Play"/>
        <Label name="hint" text="Press &lt;b&gt;any&lt;/b&gt; key" picking-mode="Ignore"/>
        <TextField name="chat"/>
    </VisualElement>
    <Button name="corner" text="Corner"/>
    <VisualElement name="overlay" picking-mode="Ignore"/>"#;
const SHEET: &str = "
.card { width: 200px; height: 160px; margin: 20px; border-width: 5px; padding: 10px 15px; --gap: 3px }
#play { width: 90px; margin-left: var(--gap) }
Button { width: 50px }
#play:hover { width: 120px }
#corner { position: absolute; right: 0; top: 100px; width: 600px; max-width: 100% }
#overlay { position: absolute; left: 0; top: 0; right: 0; bottom: 0 }";

fn with_inspector(elements: &str, sheet: &str, inspector: Inspector) -> Harness {
    let mut panel = unstarted(elements, sheet);
    panel.set_size([1100, 800]);
    panel.set_inspector(inspector);
    Harness::new(panel)
}

fn opened() -> Harness {
    let mut harness = with_inspector(ELEMENTS, SHEET, Inspector::new());
    harness.key("F12").unwrap();
    harness
}

fn tools(harness: &Harness) -> &Ui {
    let tools = harness.inspector().unwrap().ui().unwrap();
    assert_eq!(tools.problems(), []);
    tools
}

/// Clicks at a physical position of the window.
fn click_at(harness: &mut Harness, position: [f32; 2]) {
    for input in [move_to, press, release] {
        harness.input(input(position));
    }
    harness.frame(Duration::ZERO);
}

fn click(harness: &mut Harness, part: &str) {
    click_at(harness, named(tools(harness), part).rect().center());
}

fn select(harness: &mut Harness, name: &str) {
    let element = harness.find(name).unwrap();
    harness.inspector_mut().unwrap().select(element);
    harness.frame(Duration::ZERO);
}

fn selected(harness: &Harness) -> &str {
    harness.get(harness.inspector().unwrap().selected().unwrap()).unwrap().name()
}

/// The texts in an element without their colours. What is struck out is in brackets.
fn words(element: Element) -> String {
    let text = element.subtree().filter_map(Element::text).collect::<Vec<_>>().join(" ");
    let text = text.replace("<noparse><</noparse>", "\0").replace("<s>", "[").replace("</s>", "]");
    let untagged: String = text
        .split('<')
        .map(|part| part.split_once('>').filter(|_| !text.starts_with(part)).map_or(part, |(_, rest)| rest))
        .collect();
    untagged.replace('\0', "<").split_whitespace().collect::<Vec<_>>().join(" ")
}

fn texts(harness: &Harness, class: &str) -> Vec<String> {
    let tools = tools(harness);
    let shown = tools.query(Query::Class(class)).map(|id| tools.get(id).unwrap());
    shown.filter(|element| element.is_displayed()).map(words).collect()
}

fn rows(harness: &Harness) -> Vec<String> {
    texts(harness, "unity-collection-view__item")
}

#[track_caller]
fn assert_lines(harness: &Harness, expected: &[&str]) {
    let lines = texts(harness, "line");
    assert!(lines.windows(expected.len()).any(|run| run == expected), "{lines:#?}");
}

#[test]
fn opening_and_using_it_changes_nothing_in_the_game() {
    let mut harness = with_inspector(ELEMENTS, SHEET, Inspector::new());
    harness.click("chat").unwrap();
    harness.input(Input::PointerLeave(uitk::PointerId::Mouse));
    harness.wait(A_MOMENT);
    let state = |ui: &Ui| (ui.element_count(), ui.focused(), ui.size(), picture(ui));
    let before = state(&harness);
    assert_eq!((harness.inspector().unwrap().ui().is_none(), harness.layers().count()), (true, 1));

    assert!(harness.key("F12").unwrap());
    assert!(harness.last_frame.needs_redraw);
    assert_eq!((harness.last_frame.counters, harness.layers().count()), (Counters::default(), 2));
    harness.drain::<PointerDown>();
    for part in ["computed", "variables", "layout", "frames", "styles", "search"] {
        click(&mut harness, part);
        assert_eq!(harness.last_frame.counters, Counters::default());
    }
    assert!(harness.type_text("play"));
    // The corner button lies under the dock.
    assert!(harness.click([1000.0, 115.0]).unwrap());
    assert!(harness.drain::<PointerDown>().is_empty() && harness.drain::<KeyDown>().is_empty());
    assert_eq!(read::<String>(&harness, "chat"), "");

    click(&mut harness, "close");
    assert_eq!(harness.layers().count(), 1);
    assert!(state(&harness) == before);
    harness.type_text("hi");
    assert_eq!(read::<String>(&harness, "chat"), "hi");
}

#[test]
fn it_rests_while_the_game_does() {
    for page in ["styles", "layout", "computed", "variables", "frames"] {
        let mut harness = opened();
        click(&mut harness, page);
        harness.wait(A_MOMENT);
        let allocations = allocation_counter::measure(|| _ = harness.frame(A_MOMENT)).count_total;
        let frame = harness.last_frame;
        assert_eq!(
            (frame.needs_redraw, frame.needs_update, frame.next_timer),
            (false, false, None),
            "{page}"
        );
        assert_eq!(allocations, 0, "{page}");
    }
}

#[test]
fn gestures_and_keys_end_where_they_began() {
    let mut harness = opened();
    harness.press([560.0, 115.0]).unwrap();
    harness.hover([1000.0, 115.0]).unwrap();
    harness.release();
    assert_eq!(harness.drain::<Clicked>().len(), 1);
    harness.hover([1001.0, 115.0]).unwrap();
    assert!(!named(&harness, "corner").states().contains(States::HOVER));

    harness.input(Input::KeyDown(Key::Character('w')));
    click(&mut harness, "search");
    harness.input(Input::KeyUp(Key::Character('w')));
    assert_eq!(harness.drain::<KeyUp>().len(), 1);
}

#[test]
fn picking_finds_what_ignores_the_pointer_and_clicks_nothing() {
    let mut harness = opened();
    for name in ["hint", "play"] {
        click(&mut harness, "pick");
        let position = named(&harness, name).rect().center();
        harness.hover(position).unwrap();
        assert!(words(named(tools(&harness), "highlight-label")).contains(name));
        harness.click(position).unwrap();
        assert_eq!(selected(&harness), name);
        assert!(harness.drain::<Clicked>().is_empty());
    }
    harness.key("Ctrl+Shift+c").unwrap();
    harness.key("Escape").unwrap();
    harness.click("play").unwrap();
    assert_eq!(harness.drain::<Clicked>().len(), 1);
}

#[test]
fn the_highlight_follows_transforms() {
    let sheet =
        "#a { left: 200px; top: 200px; width: 200px; height: 100px; margin: 20px 0 0; border-top-width: 20px;
                      padding-top: 20px; rotate: 90deg; scale: 2 }";
    let mut harness = with_inspector(r#"<VisualElement name="a"/>"#, sheet, Inspector::new());
    harness.key("Ctrl+Shift+c").unwrap();
    harness.hover([300.0, 270.0]).unwrap();
    // About its middle at 300, 270, the top edge has turned to x = 400, and each ring is 40 wide.
    let picture = picture(tools(&harness));
    let [outside, margin, border, padding, content] = [450, 420, 380, 340, 300].map(|x| picture[(x, 450)].0);
    assert_eq!(outside, [0, 0, 0, 255]);
    assert!(margin[0] > margin[1] + 30 && border[1] > margin[1] + 30, "orange, then yellow");
    assert!(padding[1] > padding[0].max(padding[2]) && content[2] > content[1], "green, then blue");
}

#[test]
fn the_pages_show_the_selected_element() {
    let mut harness = opened();
    edit(&mut harness, "play").style().color(Color::WHITE);
    select(&mut harness, "play");
    assert_lines(&harness, &["element.style { set from code"]);
    assert_lines(
        &harness,
        &[
            "#play { main.uss:3",
            "width: 90px;",
            "margin-left: var(--gap); 3px",
            "}",
            "Button { main.uss:4",
            "[width: 50px;]",
        ],
    );

    click(&mut harness, "variables");
    assert_lines(&harness, &[".card main.uss:2", "--gap 3px"]);

    click(&mut harness, "computed");
    assert_eq!(texts(&harness, "line").len(), uitk::Property::ALL.len() + 2);
    click(&mut harness, "filter");
    harness.type_text("Margin-L");
    assert_eq!(texts(&harness, "line"), ["Set or inherited", "margin-left 3px"]);

    select(&mut harness, "card");
    click(&mut harness, "layout");
    let model = words(named(tools(&harness), "box-model"));
    assert_eq!(model, "margin 20 20 border 5 5 padding 10 15 160 × 130 15 10 5 5 20 20");
}

#[test]
fn a_forced_state_changes_styles_alone_until_the_inspector_closes() {
    let mut harness = opened();
    select(&mut harness, "play");
    click(&mut harness, "force:hover");
    click(&mut harness, "force:disabled");
    harness.click("play").unwrap();
    assert_eq!(harness.drain::<Clicked>().len(), 1);
    harness.hover("chat").unwrap();
    harness.wait(A_MOMENT);
    assert_eq!(value(&harness, "play", "width"), "120px");
    assert_lines(
        &harness,
        &["#play:hover { main.uss:5", "width: 120px;", "}", "#play { main.uss:3", "[width: 90px;]"],
    );
    harness.key("F12").unwrap();
    assert_eq!(value(&harness, "play", "width"), "90px");
}

#[test]
fn keys_and_search_move_through_the_tree() {
    let mut harness = opened();
    click(&mut harness, "search");
    harness.type_text("label ANY");
    assert_eq!(rows(&harness), ["Label#hint Press <b>any</b> key"]);
    harness.key("Enter").unwrap();
    assert_eq!(selected(&harness), "hint");

    select(&mut harness, "hint");
    for (key, name, shows_hint) in [
        ("ArrowUp", "play", true),
        ("ArrowLeft", "card", true),
        ("ArrowLeft", "card", false),
        ("ArrowDown", "corner", false),
        ("ArrowUp", "card", false),
        ("ArrowRight", "card", true),
        ("ArrowRight", "play", true),
    ] {
        harness.key(key).unwrap();
        assert_eq!(
            (selected(&harness), rows(&harness).concat().contains("#hint")),
            (name, shows_hint),
            "{key}"
        );
    }
    click(&mut harness, "twisty");
    assert_eq!(rows(&harness).len(), 1);
}

#[test]
fn it_follows_edits_and_reloads() {
    let mut harness = opened();
    select(&mut harness, "play");
    edit(&mut harness, "play").add_class("unstyled");
    let frame = harness.frame(Duration::ZERO);
    harness.frame(frame.next_timer.expect("a sleeping host is woken for the refresh"));
    assert!(rows(&harness).contains(&"Button#play.unstyled Play".into()));

    for line in [2, 4] {
        let (document, sheet) = (document(ELEMENTS), "\n".repeat(line - 1) + "#play { height: 7px }");
        harness.replace_bundle(bundle_of(
            &[("main.uxml", document.as_bytes()), ("main.uss", sheet.as_bytes())],
            Dialect::Extended,
        ));
        harness.wait(A_MOMENT);
        assert_lines(&harness, &[&format!("#play {{ main.uss:{line}"), "height: 7px;"]);
    }

    let play = harness.find("play").unwrap();
    harness.remove(play).unwrap();
    harness.wait(A_MOMENT);
    assert_eq!(selected(&harness), "card");
    assert!(!rows(&harness).concat().contains("#play"));
}

#[test]
fn a_hundred_thousand_elements_take_a_screenful_of_rows() {
    let mut harness =
        with_inspector(r#"<VisualElement name="many" style="display: none"/>"#, "", Inspector::new());
    let mut many = edit(&mut harness, "many");
    for _ in 0..100_000 {
        many.add_new("VisualElement").unwrap();
    }
    many.add_new("VisualElement").unwrap().set_name("last");
    select(&mut harness, "last");
    assert!(rows(&harness).contains(&"VisualElement#last".into()));
    assert!(tools(&harness).element_count() < 400);
}

#[test]
fn passes_are_timed_only_by_a_clock_that_was_given() {
    let mut harness = with_inspector(ELEMENTS, SHEET, Inspector::new());
    assert_eq!(harness.last_frame.times, PassTimes::default());
    let readings = Arc::new(AtomicU64::new(0));
    harness.set_clock(move || Duration::from_millis(readings.fetch_add(1, Ordering::Relaxed)));
    harness.key("F12").unwrap();
    click(&mut harness, "frames");
    edit(&mut harness, "card").style().width(300);
    let frame = harness.frame(A_MOMENT);
    assert_eq!(frame.times.layout, Duration::from_millis(frame.counters.layout_passes as u64));
    assert_lines(&harness, &["■ Layout 1.000 ms peak 1.000", "Passes 1 peak 1"]);

    harness.key("F12").unwrap();
    assert_eq!(harness.last_frame.times.repaint, Duration::from_millis(1), "the host's clock stays");
}

fn choose(harness: &mut Harness, dropdown: &str, choice: &str) {
    click(harness, dropdown);
    let tools = tools(harness);
    let mut items = tools.query(Query::Class("unity-base-dropdown__item")).map(|id| tools.get(id).unwrap());
    let position = items.find(|item| words(*item) == choice).unwrap().rect().center();
    drop(items);
    click_at(harness, position);
}

/// Where the middle of an element is drawn in a window of 1000 by 700.
fn in_window(harness: &Harness, name: &str) -> [f32; 2] {
    let Some((_, View::World { matrix, .. })) = harness.layers().next() else { panic!("it is not docked") };
    let [x, y] = named(harness, name).rect().center().map(|side| side * harness.scale());
    let clip = matrix.project_point3(Vec3::new(x, y, 0.0));
    [(clip.x + 1.0) * 500.0, (1.0 - clip.y) * 350.0]
}

#[test]
fn docked_it_switches_screens_and_maps_input() {
    let mut harness = with_inspector(ELEMENTS, SHEET, Inspector::docked());
    harness.inspector_mut().unwrap().set_window([1000, 700], 96.0);
    harness.frame(Duration::ZERO);
    assert_eq!(harness.size(), [1100, 800]);
    choose(&mut harness, "screen-scale", "2×");
    for (choice, size) in [("4K", [3840, 2160]), ("Fit window", [560, 666]), ("Phone", [1080, 2340])] {
        choose(&mut harness, "screen-size", choice);
        assert_eq!((harness.size(), harness.scale()), (size, 2.0));
        let corner = in_window(&harness, "corner");
        assert!(corner[0] < named(tools(&harness), "dock").rect().x);
        for input in [move_to, press, release] {
            harness.input(input(corner));
        }
        assert_eq!(harness.drain::<Clicked>(), [(harness.find("corner").unwrap(), Clicked)], "{choice}");
    }
    // The phone is 293 pixels wide, in the middle of the 560 beside the dock. All around it is covered.
    let mats = uitk::render::cpu::render(tools(&harness).render_data(), [1000, 700], Color::default());
    let open: Vec<_> = (0..1000).filter(|x| mats[(*x, 350)][3] < 255).collect();
    assert!(open.len() > 290 && open.iter().all(|x| (133..427).contains(x)), "{open:?}");
    click(&mut harness, "rotate");
    assert_eq!(harness.size(), [2340, 1080]);
    harness.key("F12").unwrap();
    assert_eq!(harness.size(), [1000, 700]);
}

#[test]
fn no_size_or_density_breaks_it() {
    for inspector in [Inspector::new, Inspector::docked] {
        let mut harness = with_inspector(ELEMENTS, "#card { scale: 1e30 0; margin: -1e30px }", inspector());
        select(&mut harness, "card");
        click(&mut harness, "layout");
        for (size, dpi) in [([0, 0], 96.0), ([1, 9000], 0.0), ([500, 400], f32::NAN), ([u32::MAX; 2], 1e30)] {
            harness.set_size(size);
            harness.set_dpi(dpi);
            harness.inspector_mut().unwrap().set_window(size, dpi);
            click_at(&mut harness, [f32::NAN, 3.0]);
        }
        assert_eq!(selected(&harness), "card");
    }
}
