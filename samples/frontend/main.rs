//! A game's front end, which works by mouse or by keyboard alone. Each screen has a module, a document and a
//! sheet of its name.

mod chat;
mod inventory;
mod language;
mod menu;
mod quit;
mod settings;
#[cfg(test)]
mod tests;
mod ui {
    uitk::include_ui!("frontend");
}

use uitk::asset::{ScaleMode, ScreenMatch};
use uitk::window::{Next, Window};
use uitk::{Panel, PanelSettings};

const SIZE: [u32; 2] = [1280, 720];

/// What every handler is lent.
#[derive(Default)]
struct Game {
    settings: settings::Settings,
    inventory: inventory::Inventory,
    chat: chat::Chat,
    has_quit: bool,
}

fn main() -> anyhow::Result<()> {
    let mut game = Game::default();
    let mut panel = front_end(&game)?;
    let window = Window::new("Lanternfall");
    Ok(window.run(&mut panel, &mut game, |_, game| if game.has_quit { Next::Exit } else { Next::Wait })?)
}

fn front_end(game: &Game) -> anyhow::Result<Panel<Game>> {
    let mut panel = Panel::new(ui::bundle());
    panel.hot_reload(&ui::SOURCES);
    let scale_mode =
        ScaleMode::ScaleWithScreenSize { reference_resolution: SIZE, screen_match: ScreenMatch::Expand };
    panel.set_settings(PanelSettings { scale_mode, ..PanelSettings::default() })?;
    panel.set_size(SIZE);
    // A dropdown's menu opens outside the document, where only the root's sheets reach it.
    let root = panel.root();
    panel.edit(root)?.add_sheet("controls.uss")?;
    let screens = ui::Frontend::add(&mut panel)?;

    menu::connect(&mut panel, screens);
    settings::connect(&mut panel, screens, &game.settings)?;
    inventory::connect(&mut panel, screens.inventory, &game.inventory)?;
    chat::connect(&mut panel, screens.chat, &game.chat)?;
    quit::connect(&mut panel, screens);
    Ok(panel)
}
