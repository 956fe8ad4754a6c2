//! Plays the front end with no window.

use anyhow::Result;
use uitk::{Harness, Query, Rect};

use crate::language::Language;
use crate::settings::{Difficulty, Settings};
use crate::{Game, front_end};

fn start() -> Result<Harness<Game>> {
    let game = Game::default();
    Ok(Harness::with_game(front_end(&game)?, game))
}

/// Presses each key in turn, and gives the name of what then has focus.
fn press(ui: &mut Harness<Game>, keys: &str) -> Result<String> {
    for key in keys.split(' ') {
        ui.key(key)?;
    }
    Ok(ui.get(ui.focused_control().expect("focus is never lost"))?.name().into())
}

/// Where a text is, if it shows.
fn shown(ui: &Harness<Game>, text: &str) -> Option<Rect> {
    let mut elements = ui.get(ui.root()).ok()?.subtree();
    Some(elements.find(|element| element.is_displayed() && element.text() == Some(text))?.rect())
}

#[test]
fn it_can_be_played_through_by_keyboard_alone() -> Result<()> {
    let ui = &mut start()?;

    // The lantern goes to an empty slot, the sword and the potion swap, and Escape puts the key back.
    press(ui, "Enter Enter ArrowDown ArrowRight Enter")?;
    press(ui, "ArrowUp Enter ArrowRight Enter")?;
    press(ui, "ArrowRight Enter ArrowDown Escape")?;
    let expected = ["", "potion", "sword", "key", "map", "gem", "lantern", "", ""];
    assert_eq!(ui.game.inventory.slots.map(Option::unwrap_or_default)[..9], expected);
    assert!(shown(ui, "Empty").is_some());
    assert_eq!(press(ui, "Escape")?, "open-inventory");

    assert_eq!(press(ui, "ArrowDown ArrowDown Enter")?, "name");
    ui.type_text("<b>Ada");
    press(ui, "ArrowDown Enter ArrowDown Enter")?;
    press(ui, "ArrowDown Enter ArrowDown Enter")?;
    press(ui, "ArrowDown Home")?;
    press(ui, "ArrowDown Enter")?;
    let chosen = Settings {
        name: "<b>Ada".into(),
        language: Language::Deutsch,
        difficulty: Difficulty::Hard,
        brightness: 0.2,
        shows_hints: false,
    };
    assert_eq!(ui.game.settings, chosen);
    assert!(shown(ui, "Einstellungen").is_some() && shown(ui, "Eine Tortur").is_some());
    assert!(!ui.get(ui.find("hints")?)?.is_displayed());
    assert_eq!(press(ui, "Escape")?, "open-settings");

    // The list follows the last message, which would be a tall one if its tag were obeyed.
    assert_eq!(press(ui, "ArrowUp Enter")?, "draft");
    ui.type_text(&"Hallo\n".repeat(12));
    ui.type_text("<size=99>quit\n");
    let last = shown(ui, "<size=99>quit").expect("it has a row");
    let list = ui.get(ui.find("messages")?)?.rect();
    assert!(last.height < 30.0 && last.y + last.height <= list.y + list.height);
    assert_eq!(press(ui, "Escape Escape")?, "open-chat");

    assert_eq!(press(ui, "ArrowDown Enter Tab Tab Tab Tab Tab")?, "reset");
    press(ui, "Enter")?;
    assert_eq!(ui.game.settings, Settings::default());
    assert!(shown(ui, "Wren").is_some() && shown(ui, "A journey").is_some());

    assert_eq!(press(ui, "Escape ArrowDown Enter")?, "stay");
    for key in ["Tab", "Tab", "Shift+Tab", "ArrowLeft", "ArrowLeft", "ArrowUp", "ArrowDown"] {
        assert!(["stay", "leave"].contains(&&*press(ui, key)?), "{key} leaves the dialog");
    }
    assert_eq!(press(ui, "Escape")?, "open-quit");
    assert!(!ui.game.has_quit);
    press(ui, "Enter ArrowRight Enter")?;
    assert!(ui.game.has_quit);
    assert_eq!(ui.problems(), []);
    Ok(())
}

#[test]
fn a_drag_moves_an_item_only_if_it_ends_on_a_slot() -> Result<()> {
    let ui = &mut start()?;
    ui.click("open-inventory")?;
    let slots: Vec<_> = ui.query(Query::Class("slot")).collect();
    ui.drag(slots[0], slots[14])?;
    ui.drag(slots[1], "title")?;
    let slots = ui.game.inventory.slots;
    assert_eq!([slots[0], slots[1], slots[14]], [None, Some("sword"), Some("lantern")]);
    Ok(())
}
