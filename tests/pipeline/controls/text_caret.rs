//! The caret as it is drawn and kept in view, and what the host sees of editing.

use std::sync::mpsc;
use std::time::Duration;

use uitk::event::{EditingStarted, EditingStopped};
use uitk::{Clipboard, Harness, Input, TextKind};

use super::text_field::*;
use crate::support::*;

const COLORS: &str = "#field { --unity-cursor-color: #ff0000; --unity-selection-color: #00ff00 }";
const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];

fn pixels_of(ui: &Harness, color: [u8; 4]) -> Vec<[u32; 2]> {
    picture(ui).enumerate_pixels().filter(|(.., pixel)| pixel.0 == color).map(|(x, y, _)| [x, y]).collect()
}

#[test]
fn the_caret_blinks_only_while_it_has_focus() {
    let mut ui = editing("", COLORS);
    // Unity's text element starts at 15, and has 2 of padding.
    let caret = pixels_of(&ui, RED);
    assert!(caret.len() == 17 && caret.iter().all(|[x, _]| *x == 17), "{caret:?}");
    assert!(!ui.frame(Duration::from_millis(100)).needs_redraw);

    let blink = ui.frame(Duration::from_millis(500)).counters;
    assert_eq!((blink.elements_painted, blink.layout_passes, blink.texts_shaped), (1, 0, 0));
    assert!(pixels_of(&ui, RED).is_empty());
    keys(&mut ui, "End");
    assert_eq!(pixels_of(&ui, RED), caret);

    ui.focus("after").unwrap();
    assert_eq!((ui.last_frame.next_timer, pixels_of(&ui, RED)), (None, vec![]));
}

#[test]
fn the_selection_takes_its_colour_from_the_input_before_the_field() {
    let mut ui =
        editing(r#"value="some text""#, &format!("{COLORS} .red {{ --unity-selection-color: #ff0000 }}"));
    let band = pixels_of(&ui, GREEN);
    assert!(band.len() > 500 && pixels_of(&ui, RED).is_empty() && ui.last_frame.next_timer.is_none());
    edit(&mut ui, "unity-text-input").add_class("red");
    frame(&mut ui);
    assert_eq!(pixels_of(&ui, RED).len(), band.len());
    ui.focus("after").unwrap();
    assert!(pixels_of(&ui, RED).is_empty());
}

#[test]
fn the_caret_stays_in_view_in_every_shape() {
    let wraps = "#field { white-space: normal }";
    for (attributes, sheet) in [
        ("", ""),
        ("", "#unity-text-input { -unity-text-align: middle-right }"),
        (r#"multiline="true""#, ""),
        (r#"multiline="true""#, wraps),
        (r#"multiline="true" vertical-scroller-visibility="Auto""#, ""),
        (r#"multiline="true" vertical-scroller-visibility="Auto""#, wraps),
    ] {
        let mut ui =
            editing(attributes, &format!("{COLORS} #field {{ width: 150px; height: 100px }} {sheet}"));
        ui.clipboard().set(&"a line that is too long for the field\n".repeat(12));
        for chord in
            ["Ctrl+v", "ArrowLeft", "x", "Ctrl+Home", "End", "PageDown", "Ctrl+End", "Ctrl+z", "Ctrl+z"]
        {
            keys(&mut ui, chord);
            let (drawn, caret) = (pixels_of(&ui, RED), ui.text_editing().unwrap().caret);
            assert!(drawn.len() >= 16, "{attributes} {sheet}: hidden after {chord}, at {caret:?}");
            assert!(
                (drawn[0][0] as f32 - caret.x).abs() <= 1.0 && (drawn[0][1] as f32 - caret.y).abs() <= 1.0
            );
        }
        assert!(ui.problems().is_empty(), "{:?}", ui.problems());
    }
}

#[test]
fn the_caret_follows_scale_and_transforms() {
    let mut ui = editing(r#"value="alpha beta""#, &format!("{COLORS} #field {{ translate: 20px 10px }}"));
    keys(&mut ui, "End");
    ui.set_scale(2.0);
    frame(&mut ui);
    let inside = point(&mut ui, 6);
    ui.click(inside).unwrap();
    assert_eq!(marked(&ui), "alpha |beta");
    let (drawn, caret) = (pixels_of(&ui, RED), ui.text_editing().unwrap().caret);
    assert_eq!((drawn.len(), drawn[0]), (2 * 34, [caret.x, caret.y].map(|at| (at * 2.0).round() as u32)));
}

#[test]
fn scrolled_text_returns_on_blur() {
    let mut ui = editing("", "#field { width: 80px }");
    let start = text_element(&ui).rect().x;
    ui.type_text("too long for the field");
    assert!(text_element(&ui).rect().x < start - 50.0);
    ui.focus("after").unwrap();
    assert_eq!(text_element(&ui).rect().x, start);
}

#[test]
fn a_composition_shows_at_the_caret_until_it_is_committed() {
    let mut ui = editing(r#"value="a-z""#, COLORS);
    keys(&mut ui, "Home ArrowRight Shift+ArrowRight");
    ui.input(Input::Composition("nihao".into(), Some(0..0)));
    let start = ui.text_editing().unwrap().caret.x;
    ui.input(Input::Composition("nihao".into(), Some(5..5)));
    keys(&mut ui, "Backspace Enter");
    assert_eq!((shown(&ui), text(&ui).as_str()), ("anihaoz", "az"));
    let width = ui.text_editing().unwrap().caret.x - start;
    assert!(width > 25.0 && (pixels_of(&ui, RED).len() as f32 - 17.0 - width).abs() <= 1.0);

    ui.input(Input::Composition("é".into(), Some(1..99)));
    ui.input(Input::Composition(String::new(), None));
    ui.input(Input::Text("你好".into()));
    assert_eq!((marked(&ui).as_str(), shown(&ui)), ("a你好|z", "a你好z"));
    keys(&mut ui, "Ctrl+z");
    assert_eq!(marked(&ui), "a[-]z");
}

#[test]
fn the_host_hears_of_editing_and_hands_back_text() {
    let mut ui = editing(r#"label="Key" value="old" password="true" max-length="4""#, "");
    let field = ui.find("field").unwrap();
    assert_eq!(ui.drain::<EditingStarted>(), [(field, EditingStarted)]);
    let editing = ui.text_editing().unwrap();
    assert_eq!((editing.element, editing.kind, editing.text), (field, TextKind::Password, "old"));
    assert_eq!(editing.rect, named(&ui, "unity-text-input").rect());

    assert!(ui.input(Input::ReplaceText("newest".into())));
    assert_eq!(marked(&ui), "newe|");
    keys(&mut ui, "Enter");
    assert_eq!(ui.drain::<EditingStopped>(), [(field, EditingStopped)]);
    assert!(!ui.input(Input::ReplaceText("late".into())));

    keys(&mut ui, "Enter");
    ui.remove(field).unwrap();
    assert_eq!(frame(&mut ui).next_timer, None);
    assert_eq!(ui.drain::<EditingStopped>(), [(ui.root(), EditingStopped)]);
}

#[test]
fn the_host_can_replace_the_clipboard() {
    struct Outside(mpsc::Sender<String>);

    impl Clipboard for Outside {
        fn get(&mut self) -> Option<String> {
            Some("pasted".into())
        }

        fn set(&mut self, text: &str) {
            self.0.send(text.into()).unwrap();
        }
    }

    let (sender, copied) = mpsc::channel();
    let mut ui = editing(r#"value="copied""#, "");
    ui.set_clipboard(Outside(sender));
    keys(&mut ui, "Ctrl+c Ctrl+v");
    assert_eq!((copied.try_recv().unwrap(), text(&ui)), ("copied".into(), "pasted".into()));
}

#[test]
fn random_input_keeps_text_and_value_in_step() {
    let chords = [
        "ArrowLeft",
        "ArrowRight",
        "ArrowUp",
        "ArrowDown",
        "Home",
        "End",
        "PageUp",
        "Backspace",
        "Delete",
        "z",
        "y",
        "x",
        "v",
        "Enter",
    ];
    let texts =
        ["a", " ", "\u{301}", "שלום", "🇩", "\r\n", "\u{200D}", "ffi", "\u{2028}", "ก็", "\u{202E}", "\u{AD}"];
    let mut random = fastrand::Rng::with_seed(5);
    for (attributes, sheet) in [
        (r#"multiline="true""#, "#field { width: 70px; white-space: normal }"),
        (r#"multiline="true" language-direction="RTL" placeholder-text="é""#, "#field { width: 0 }"),
        ("password=\"true\" mask-character=\"\u{301}\" max-length=\"9\"", ""),
        ("", "#field { font-size: 0 }"),
        ("", "TextElement { overflow: hidden; text-overflow: ellipsis; width: 20px; flex-grow: 0 }"),
    ] {
        let mut ui = editing(attributes, sheet);
        for _ in 0..300 {
            let typed = random.choice(texts).unwrap().to_owned();
            let held = random.choice(["", "Shift+", "Ctrl+", "Meta+"]).unwrap();
            match random.u8(..10) {
                0 => _ = ui.drag([random.f32() * 70.0, 45.0], [random.f32() * 70.0, random.f32() * 90.0]),
                1 => _ = ui.input(Input::Composition(typed, Some(0..random.usize(..4)))),
                2..5 => _ = ui.input(Input::Text(typed)),
                _ => _ = ui.key(&format!("{held}{}", random.choice(chords).unwrap())).unwrap(),
            }
            ui.focus("field").unwrap();
            assert_eq!(ui.text_editing().unwrap().text, text(&ui));
        }
        assert!(!ui.problems().iter().any(|problem| matches!(problem, uitk::Problem::Handler { .. })));
    }
}
