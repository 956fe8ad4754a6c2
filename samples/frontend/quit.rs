//! The quit dialog. `focus-scope="Trap"` keeps focus in it.

use uitk::event::Clicked;
use uitk::{Panel, Result};

use crate::{Game, menu};

pub fn connect(panel: &mut Panel<Game>) -> Result {
    let (stay, leave) = (panel.find("stay")?, panel.find("leave")?);
    panel.on(stay, |_, ui, _: &Clicked| menu::open(ui, None));
    panel.on(leave, |game, _, _: &Clicked| {
        game.has_quit = true;
        Ok(())
    });
    Ok(())
}
