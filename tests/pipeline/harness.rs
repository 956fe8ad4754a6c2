//! The harness that users test their own UI with.

use std::time::Duration;

use uitk::event::*;
use uitk::{Error, Key, Modifiers};

use crate::support::*;

#[test]
fn a_click_goes_through_hit_testing_at_any_scale() {
    let mut ui = harness(r#"<Button name="play"/><VisualElement name="veil"/>"#, "");
    ui.set_scale(2.0);
    assert!(ui.click("play").unwrap());
    assert_eq!(ui.drain::<Clicked>().len(), 1);

    let middle = ui.locate("play").unwrap();
    edit(&mut ui, "veil").style().height(100).translate((0, -100 / 4));
    let error = ui.click("play").unwrap_err().to_string();
    assert!(error.ends_with("a pointer at its middle hits VisualElement#veil"), "{error}");
    ui.click(middle).unwrap();
    assert!(ui.drain::<Clicked>().is_empty());
    assert!(matches!(ui.focus("veil"), Err(Error::Unreachable { .. })));
}

#[test]
fn typing_sends_a_key_and_a_text_for_each_character_and_a_shortcut_sends_no_text() {
    let mut ui = harness("", "");
    ui.type_text("Hi\n");
    let keys: Vec<_> = ui.drain::<KeyDown>().iter().map(|(_, down)| (down.key, down.modifiers)).collect();
    let none = Modifiers::empty();
    assert_eq!(
        keys,
        [(Key::Character('h'), Modifiers::SHIFT), (Key::Character('i'), none), (Key::Enter, none)]
    );
    assert_eq!(ui.drain::<TextInput>().into_iter().map(|(_, typed)| typed.text).collect::<String>(), "Hi");
    ui.key("Ctrl+A").unwrap();
    assert_eq!((ui.drain::<KeyUp>().len(), ui.drain::<TextInput>().len()), (1, 0));
}

#[test]
fn keys_are_read_by_their_w3c_names() {
    let both = Modifiers::CONTROL | Modifiers::SHIFT;
    assert_eq!(Key::parse_chord("Ctrl+Shift+ArrowDown").unwrap(), (both, Key::ArrowDown));
    assert_eq!(Key::parse_chord("Ctrl++").unwrap(), (Modifiers::CONTROL, Key::Character('+')));
    assert_eq!(["f", "F12"].map(Key::from_name), [Some(Key::Character('f')), Some(Key::Function(12))]);
    for wrong in ["", "Ctrl+", "Hyper+a", "F0", "Down"] {
        assert!(matches!(Key::parse_chord(wrong), Err(Error::NoSuchKey(_))), "{wrong}");
    }
}

#[test]
fn waiting_runs_every_tick_and_skips_idle_time() {
    let mut ui = uitk::Harness::with_game(unstarted("", ""), 0);
    let root = ui.root();
    let second = Duration::from_secs(1);
    let timer = ui.schedule(root, second, Some(second));
    ui.on(root, |ticks, _, _: &Tick| {
        *ticks += 1;
        Ok(())
    });
    ui.wait(second * 21 / 2);
    assert_eq!(ui.game, 10);
    ui.cancel(timer);
    ui.wait(second * 1_000_000_000);
    assert_eq!(ui.time(), second * 2_000_000_021 / 2);
}
