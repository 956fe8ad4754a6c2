//! What `@media` sees of a panel.

use uitk_asset::{MediaFlag, Screen};

use super::assets::sheet_finder;
use crate::Ui;

impl Ui {
    /// Sets or clears a flag that `@media` asks for. None is set at first.
    pub fn set_media_flag(&mut self, flag: MediaFlag, is_set: bool) {
        if self.has_media_flag(&flag) != is_set {
            self.change_screen(|screen| match is_set {
                true => screen.flags.push(flag),
                false => screen.flags.retain(|held| *held != flag),
            });
        }
    }

    /// Whether a flag that `@media` asks for is set.
    pub fn has_media_flag(&self, flag: &MediaFlag) -> bool {
        self.style.screen().flags.contains(flag)
    }

    /// Once a frame rather than in each setter, so that a new size and scale count as one change.
    pub(crate) fn follow_viewport(&mut self) {
        let (now, seen) = ((self.size(), self.scale()), self.style.screen());
        if now != (seen.size, seen.scale) {
            self.change_screen(|screen| (screen.size, screen.scale) = now);
        }
    }

    fn change_screen(&mut self, change: impl FnOnce(&mut Screen)) {
        self.style.change_screen(change, sheet_finder(&self.bundle, &self.built_in));
    }
}
