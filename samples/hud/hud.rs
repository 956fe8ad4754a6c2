//! The game's state, and the panel that shows and changes it.

use uitk::event::Clicked;
use uitk::{Bundle, ElementId, Length, Panel};

/// Each ability's button, the energy that it costs, and the seconds until it can be used again.
const ABILITIES: [(&str, f32, f32); 3] = [("pulse", 20.0, 4.0), ("surge", 35.0, 8.0), ("shield", 25.0, 6.0)];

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
    energy_bar: ElementId,
    energy_label: ElementId,
    radar_beam: ElementId,
    /// Each ability's button, and the sweep over it.
    abilities: Vec<[ElementId; 2]>,
}

impl Hud {
    pub fn new() -> anyhow::Result<Self> {
        let bundle = Bundle::from_bytes(&include_bytes!(concat!(env!("OUT_DIR"), "/hud.uitk"))[..])?;
        let mut panel = Panel::<Game>::new(bundle);
        let document = panel.add_document("hud.uxml")?;
        panel.find("backdrop").and_then(|backdrop| panel.remove(backdrop))?;

        let mut abilities = Vec::new();
        for (index, (name, cost, _)) in ABILITIES.into_iter().enumerate() {
            let button = panel.find(name)?;
            abilities.push([button, panel.get(button)?.find("sweep")?]);
            panel.on(button, move |game, _, _: &Clicked| {
                game.energy -= cost;
                game.since_used[index] = 0.0;
                Ok(())
            });
        }
        let pause = panel.find("pause")?;
        panel.on(pause, move |game, ui, _: &Clicked| {
            game.is_paused = !game.is_paused;
            ui.edit(document)?.set_class("paused", game.is_paused);
            Ok(())
        });

        let (energy_bar, energy_label) = (panel.find("energy-bar")?, panel.find("energy-label")?);
        Ok(Self { energy_bar, energy_label, radar_beam: panel.find("radar-beam")?, abilities, panel })
    }

    /// Setting a value to what it already is costs nothing, so everything is set in every frame.
    pub fn show(&mut self, game: &Game) -> uitk::Result {
        let panel = &mut self.panel;
        panel.edit(self.energy_bar)?.style().width(Length::Percent(game.energy));
        panel.edit(self.energy_label)?.set_text(format!("{:.0}", game.energy));
        panel.edit(self.radar_beam)?.style().rotate(game.time * 90.0 % 360.0);
        for (index, &[button, sweep]) in self.abilities.iter().enumerate() {
            let (_, cost, cooldown) = ABILITIES[index];
            let left = (1.0 - game.since_used[index] / cooldown).max(0.0);
            panel.edit(sweep)?.style().image_fill_amount(left);
            panel.edit(button)?.set_enabled(left == 0.0 && game.energy >= cost && !game.is_paused);
        }
        Ok(())
    }
}
