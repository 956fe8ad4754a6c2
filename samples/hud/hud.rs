//! The game's state, and the panel that shows and changes it.

use uitk::event::Clicked;
use uitk::{ElementId, ElementMut, Length, Panel};

use crate::ui;

/// The energy that each ability costs, and the seconds until it can be used again.
const ABILITIES: [(f32, f32); 3] = [(20.0, 4.0), (35.0, 8.0), (25.0, 6.0)];

pub struct Game {
    pub time: f32,
    /// The seconds since each ability was used.
    pub since_used: [f32; 3],
    energy: f32,
    is_paused: bool,
}

impl Default for Game {
    fn default() -> Self {
        Self { time: 0.0, since_used: [100.0; 3], energy: 100.0, is_paused: false }
    }
}

impl Game {
    pub fn advance(&mut self, seconds: f32) {
        if !self.is_paused {
            self.time += seconds;
            self.energy = (self.energy + 4.0 * seconds).min(100.0);
            self.since_used = self.since_used.map(|since| since + seconds);
        }
    }
}

pub struct Hud {
    pub panel: Panel<Game>,
    elements: ui::Hud,
    /// In the order of `ABILITIES`, as the document's three `sweep`s are.
    buttons: [ElementId; 3],
}

impl Hud {
    pub fn new() -> anyhow::Result<Self> {
        let mut panel = Panel::<Game>::new(ui::bundle());
        // The game draws every frame anyway, so it needs no waker.
        panel.hot_reload(&ui::SOURCES);
        let elements = ui::Hud::add(&mut panel)?;
        panel.remove(elements.backdrop)?;

        let buttons = [elements.pulse, elements.surge, elements.shield];
        for (index, (cost, _)) in ABILITIES.into_iter().enumerate() {
            panel.on(buttons[index], move |game, _, _: &Clicked| {
                game.energy -= cost;
                game.since_used[index] = 0.0;
                Ok(())
            });
        }
        panel.on(elements.pause, move |game, ui, _: &Clicked| {
            game.is_paused = !game.is_paused;
            ui.edit(elements.id())?.set_class("paused", game.is_paused);
            Ok(())
        });
        Ok(Self { panel, elements, buttons })
    }

    /// Setting a value to what it already is costs nothing, so everything is set in every frame. A save can
    /// remove any element, which is no reason to stop the game.
    pub fn show(&mut self, game: &Game) {
        let Self { panel, elements, buttons } = self;
        let mut edit = |element, change: &dyn Fn(&mut ElementMut)| {
            if let Ok(mut element) = panel.edit(element) {
                change(&mut element);
            }
        };
        edit(elements.energy_bar, &|bar| _ = bar.style().width(Length::Percent(game.energy)));
        edit(elements.energy_label, &|label| _ = label.set_text(format!("{:.0}", game.energy)));
        edit(elements.radar_beam, &|beam| _ = beam.style().rotate(game.time * 90.0 % 360.0));
        for (index, (cost, cooldown)) in ABILITIES.into_iter().enumerate() {
            let left = (1.0 - game.since_used[index] / cooldown).max(0.0);
            let is_ready = left == 0.0 && game.energy >= cost && !game.is_paused;
            edit(elements.sweep[index], &|sweep| _ = sweep.style().image_fill_amount(left));
            edit(buttons[index], &|button| _ = button.set_enabled(is_ready));
        }
    }
}
