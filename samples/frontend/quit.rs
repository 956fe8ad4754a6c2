//! The quit dialog. `focus-scope="Trap"` keeps focus in it.

use uitk::Panel;
use uitk::event::Clicked;

use crate::ui::Frontend;
use crate::{Game, menu};

pub fn connect(panel: &mut Panel<Game>, screens: Frontend) {
    panel.on(screens.quit.stay, move |_, ui, _: &Clicked| menu::open(ui, screens, None));
    panel.on(screens.quit.leave, |game, _, _: &Clicked| {
        game.has_quit = true;
        Ok(())
    });
}
