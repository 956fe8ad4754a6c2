//! The main menu. A screen is a focus scope, so it takes focus when it opens and gives it back when it closes.

use uitk::event::{Clicked, KeyDown, NavigationCancel};
use uitk::{Direction, ElementId, Key, Panel, Result, Ui};

use crate::Game;
use crate::ui::Frontend;

/// Each screen, and the button that opens it.
fn pairs(Frontend { menu, inventory, chat, settings, quit, .. }: Frontend) -> [[ElementId; 2]; 4] {
    [
        [inventory.id(), menu.open_inventory],
        [chat.id(), menu.open_chat],
        [settings.id(), menu.open_settings],
        [quit.id(), menu.open_quit],
    ]
}

pub fn connect(panel: &mut Panel<Game>, screens: Frontend) {
    for [screen, button] in pairs(screens) {
        panel.on(button, move |_, ui, _: &Clicked| {
            let is_open = ui.get(button)?.has_class("open");
            open(ui, screens, (!is_open).then_some(screen))
        });
    }
    // Escape gets this far unless something has a use for it, such as an open dropdown.
    let root = panel.root();
    panel.on(root, move |_, ui, _: &NavigationCancel| open(ui, screens, None));

    // A text field keeps the arrows for its caret, as in Unity. In a menu, Up and Down should leave it.
    panel.on_trickle(root, |_, ui, press: &KeyDown| {
        if ui.text_editing().is_some() && matches!(press.key, Key::ArrowUp | Key::ArrowDown) {
            ui.move_focus(if press.key == Key::ArrowUp { Direction::Up } else { Direction::Down });
            ui.stop_propagation();
        }
        Ok(())
    });
}

/// Shows one screen, or none, and marks its button.
pub fn open(ui: &mut Ui, screens: Frontend, chosen: Option<ElementId>) -> Result {
    for [screen, button] in pairs(screens) {
        for element in [screen, button] {
            ui.edit(element)?.set_class("open", chosen == Some(screen));
        }
    }
    Ok(())
}
