//! The main menu. A screen is a focus scope, so it takes focus when it opens and gives it back when it closes.

use uitk::event::{Clicked, KeyDown, NavigationCancel};
use uitk::{Direction, Key, Panel, Result, Ui};

use crate::Game;

const SCREENS: [&str; 4] = ["inventory", "chat", "settings", "quit"];

pub fn connect(panel: &mut Panel<Game>) -> Result {
    for screen in SCREENS {
        let button = panel.find(&format!("open-{screen}"))?;
        panel.on(button, move |_, ui, _: &Clicked| {
            let is_open = ui.get(button)?.has_class("open");
            open(ui, (!is_open).then_some(screen))
        });
    }
    // Escape gets this far unless something has a use for it, such as an open dropdown.
    let root = panel.root();
    panel.on(root, |_, ui, _: &NavigationCancel| open(ui, None));

    // A text field keeps the arrows for its caret, as in Unity. In a menu, Up and Down should leave it.
    panel.on_trickle(root, |_, ui, press: &KeyDown| {
        if ui.text_editing().is_some() && matches!(press.key, Key::ArrowUp | Key::ArrowDown) {
            ui.move_focus(if press.key == Key::ArrowUp { Direction::Up } else { Direction::Down });
            ui.stop_propagation();
        }
        Ok(())
    });
    Ok(())
}

/// Shows one screen, or none, and marks its button.
pub fn open(ui: &mut Ui, chosen: Option<&str>) -> Result {
    for screen in SCREENS {
        for element in [ui.find(screen)?, ui.find(&format!("open-{screen}"))?] {
            ui.edit(element)?.set_class("open", chosen == Some(screen));
        }
    }
    Ok(())
}
