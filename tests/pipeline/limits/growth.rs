//! Work and memory grow no faster than the job, whatever its shape.

use std::time::Duration;

use image::RgbaImage;
use uitk::asset::{Dialect, TextureFilter};
use uitk::event::{PointerDown, Tick};
use uitk::{Bundle, Direction, FocusScope, Frame, Harness, Input, Panel};

use crate::support::*;

/// A name, and the elements and sheets of a screen of that shape and of some size.
type Shape = (&'static str, fn(usize) -> (String, Vec<String>));

const SHAPES: [Shape; 8] = [
    ("wide", |size| (r#"<Label class="item" text="Row"/>"#.repeat(size * 4), vec![])),
    ("deep", |size| {
        let nested = r#"<Box class="item"><Label text="Row"/>"#.repeat(size) + &"</Box>".repeat(size);
        (nested, vec![".item .item > Label { margin-left: 1px }".into()])
    }),
    ("many classes", |size| {
        let rules = numbered(size, ".c# { margin-left: #px }");
        (format!(r#"<Box class="item {}"/>"#, numbered(size - 1, "c# ")).repeat(10), vec![rules])
    }),
    ("many rules", |size| {
        (
            numbered(size * 2, r#"<Box class="c# item"/>"#),
            vec![numbered(size * 2, ".lit .c#:hover { width: #px }")],
        )
    }),
    ("many sheets on one element", |size| {
        (r#"<Box class="item"/>"#.repeat(10), (0..size).map(|n| format!(".item {{ top: {n}px }}")).collect())
    }),
    ("a sheet on each element", |size| {
        let elements = numbered(size, r#"<Box class="item"><Style src="own#.uss"/></Box>"#);
        (elements, vec![])
    }),
    ("many focusables", |size| (numbered(size * 2, "<Button class='item' tabindex='#'/>"), vec![])),
    ("many variables", |size| {
        let rules = format!(":root {{ {} }}", numbered(size, "--v#: #px;"));
        (numbered(size, r#"<Box class="item" style="--own: 1; margin-left: var(--v#)"/>"#), vec![rules])
    }),
];

/// Copies of a text, each with its number for `#`.
fn numbered(count: usize, text: &str) -> String {
    (0..count).map(|number| text.replace('#', &number.to_string())).collect()
}

fn bundle(shape: Shape, size: usize) -> Bundle {
    let (elements, sheets) = shape.1(size);
    let links = numbered(sheets.len(), r#"<Style src="shared#.uss"/>"#);
    let main =
        ".item { min-height: 9px; flex-shrink: 0 } .lit .item { color: red } .item:hover { opacity: 0.9 }";
    let mut files = vec![
        ("main.uxml".to_owned(), document(&format!(r#"{links}<Box name="top">{elements}</Box>"#))),
        ("main.uss".to_owned(), main.to_owned()),
    ];
    files.extend(sheets.into_iter().enumerate().map(|(n, sheet)| (format!("shared{n}.uss"), sheet)));
    if elements.contains("<Style") {
        files.extend((0..size).map(|n| (format!("own{n}.uss"), format!(".item {{ width: {n}px }}"))));
    }
    let files: Vec<_> = files.iter().map(|(name, text)| (name.as_str(), text.as_bytes())).collect();
    bundle_of(&files, Dialect::Extended)
}

fn work(Frame { counters, .. }: Frame) -> u64 {
    let style = counters.elements_matched + counters.siblings_visited + counters.style_cache_misses;
    let layout = counters.elements_laid_out + counters.measure_calls + counters.texts_shaped;
    (style + layout + counters.elements_searched + counters.elements_visited + counters.elements_painted)
        as u64
}

/// The work, the allocations and their bytes of each step in the life of a screen.
fn costs(bundle: Bundle) -> [(&'static str, [u64; 3]); 8] {
    let steps: [(_, fn(&mut Panel)); 8] = [
        ("loading", |panel| _ = panel.add_document("main.uxml").unwrap()),
        ("handlers", |panel| {
            for item in with_class(panel, "item") {
                panel.on(item, |(), _, _: &PointerDown| Ok(()));
            }
        }),
        ("a click", |panel| _ = [press, release].map(|input| panel.input(input([5.0, 5.0])))),
        ("tab", |panel| _ = panel.input(Input::Navigate(Direction::Next))),
        ("an arrow", |panel| _ = panel.input(Input::Navigate(Direction::Down))),
        ("a class", |panel| _ = edit(panel, "top").add_class("lit")),
        ("a new size", |panel| panel.set_size([300, 9000])),
        ("removal", |panel| _ = edit(panel, "top").clear()),
    ];
    // It is tall enough for all of each screen to be painted.
    let mut panel = Panel::new(bundle);
    panel.set_size([400, 9000]);
    panel.set_system_fonts(false);
    steps.map(|(name, step)| {
        let mut done = 0;
        let allocations = allocation_counter::measure(|| {
            step(&mut panel);
            done = work(frame(&mut panel));
        });
        (name, [done, allocations.count_total, allocations.bytes_total])
    })
}

#[test]
fn eight_times_the_size_costs_about_eight_times_as_much() {
    // Vectors grow by doubling, and a step that costs next to nothing says nothing. A square would be 64 times.
    const MOST_TIMES: u64 = 16;
    const NEGLIGIBLE: [u64; 3] = [50, 50, 20_000];
    let mut too_steep = Vec::new();
    for shape in SHAPES {
        let [small, large] = [30, 240].map(|size| costs(bundle(shape, size)));
        for ((step, small), (_, large)) in small.into_iter().zip(large) {
            if (0..3).any(|kind| large[kind] > small[kind] * MOST_TIMES + NEGLIGIBLE[kind]) {
                too_steep.push(format!("{}, {step}: {small:?}, then {large:?}", shape.0));
            }
        }
    }
    assert!(too_steep.is_empty(), "{too_steep:#?}");
}

// No counter sees the searches below. They are of a size at which a square would take many minutes.

#[test]
fn one_element_takes_any_number_of_handlers_and_timers() {
    const COUNT: usize = 100_000;
    let mut ui = Harness::with_game(unstarted(r#"<Box name="a" style="height: 9px"/>"#, ""), 0);
    let (element, root) = (ui.find("a").unwrap(), ui.root());
    let handlers: Vec<_> = (0..COUNT)
        .map(|_| {
            ui.on(element, |calls, _, _: &PointerDown| {
                *calls += 1;
                Ok(())
            })
        })
        .collect();
    ui.click(element).unwrap();
    handlers.into_iter().rev().for_each(|handler| ui.off(handler));
    ui.click(element).unwrap();
    assert_eq!(ui.game, COUNT);

    (0..COUNT).for_each(|_| _ = ui.schedule(root, Duration::ZERO, Some(Duration::ZERO)));
    ui.on(root, |calls, cx, tick: &Tick| {
        *calls += 1;
        cx.cancel(tick.timer);
        Ok(())
    });
    assert_eq!((ui.frame(Duration::ZERO).next_timer, ui.game), (None, 2 * COUNT));
}

#[test]
fn a_dialog_opens_among_any_number_of_other_scopes() {
    let mut panel = unstarted(r#"<Box focus-scope="Trap"><Button name="yes"/></Box><Box name="rest"/>"#, "");
    let mut rest = edit(&mut panel, "rest");
    for _ in 0..40_000 {
        rest.add_new("VisualElement").unwrap().set_focus_scope(FocusScope::Screen);
    }
    frame(&mut panel);
    assert_eq!(panel.focused(), panel.find("yes").ok());
}

#[test]
fn a_long_list_is_thinned_out_from_the_front() {
    let mut panel = panel(r#"<Box name="list" style="display: none"/>"#, "");
    let mut list = edit(&mut panel, "list");
    let rows: Vec<_> = (0..20_000).map(|_| list.add_new("VisualElement").unwrap().id()).collect();
    rows.iter().step_by(2).for_each(|row| panel.remove(*row).unwrap());
    let left = named(&panel, "list").children().map(|row| row.id());
    assert!(left.eq(rows.into_iter().skip(1).step_by(2)));
}

#[test]
fn a_new_image_repaints_only_what_shows_it() {
    let mut panel = panel(&r#"<Image style="width: 9px; height: 9px"/>"#.repeat(20), "");
    for (number, image) in with_class(&panel, "unity-image").into_iter().enumerate() {
        panel.edit(image).unwrap().set_picture(&*format!("face {number}"));
    }
    frame(&mut panel);
    panel.set_image("face 1", RgbaImage::from_pixel(4, 4, [255; 4].into()), TextureFilter::Point);
    assert_eq!(frame(&mut panel).counters.elements_painted, 1);
    assert_eq!(picture(&panel)[(4, 13)].0, [255; 4]);
}
