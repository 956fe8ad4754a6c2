//! The settings. The documents say which element shows which field, so none is named here.

use serde::{Deserialize, Serialize};
use serde_json::json;
use uitk::event::{Clicked, DataEdited};
use uitk::{ElementId, Panel, Result, Ui};

use crate::Game;
use crate::language::Language;
use crate::ui::Frontend;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub name: String,
    pub language: Language,
    pub difficulty: Difficulty,
    pub brightness: f32,
    pub shows_hints: bool,
}

/// A dropdown's choices are serde's names for these.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Difficulty {
    Easy,
    Normal,
    Hard,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            name: "Wren".into(),
            language: Language::English,
            difficulty: Difficulty::Normal,
            brightness: 1.0,
            shows_hints: true,
        }
    }
}

/// The whole document gets the data, since the menu and the backdrop show some of it too.
pub fn connect(panel: &mut Panel<Game>, screens: Frontend, settings: &Settings) -> Result {
    let document = screens.id();
    panel.register_converter("grey", |level| json!({ "r": level, "g": level, "b": level, "a": 1 }));
    panel.on(document, move |game, ui, edit: &DataEdited| {
        game.settings = ui.data(document)?;
        if edit.path == "language" {
            game.settings.language.install(ui);
        }
        Ok(())
    });
    panel.on(screens.settings.reset, move |game, ui, _: &Clicked| {
        game.settings = Settings::default();
        show(ui, document, &game.settings)
    });
    show(panel, document, settings)
}

fn show(ui: &mut Ui, document: ElementId, settings: &Settings) -> Result {
    settings.language.install(ui);
    ui.set_data(document, settings)
}
