//! Attaching sheets, and following them as they are reloaded or their media conditions change.

use std::sync::Arc;

use uitk_asset::{Name, Screen, StyleSheet};

use crate::StylePass;
use crate::matching::{Reach, Replacements};

impl StylePass {
    /// Attaches the sheet called `name`, unless the element has it. Returns whether `find` knows the name;
    /// if not, the sheet takes effect once a [reload](Self::reload_sheets) finds it.
    /// With `as_theme` the sheet ranks below ordinary ones, whatever kind of file it came from.
    pub fn add_sheet(
        &mut self,
        element: usize,
        name: &Name,
        as_theme: bool,
        find: impl Fn(&str) -> Option<Arc<StyleSheet>>,
    ) -> bool {
        let sheet = self.library.get(name, as_theme, find);
        let is_found = !sheet.is_missing();
        let sheets = &mut self.elements[element].sheets;
        if !sheets.iter().any(|held| (&held.name, held.as_theme) == (name, as_theme)) {
            // A theme goes first, so that replacing it leaves the order of the others alone.
            sheets.insert(if as_theme { 0 } else { sheets.len() }, sheet);
            self.rematch(element, Reach::SUBTREE);
        }
        is_found
    }

    /// Takes on new versions of the sheets, and releases what came of the old ones.
    pub fn reload_sheets(
        &mut self,
        is_changed: impl Fn(&str) -> bool,
        find: impl Fn(&str) -> Option<Arc<StyleSheet>>,
    ) {
        let in_use = self.elements.iter().flat_map(|styled| &styled.sheets);
        let replacements = self.library.reload(in_use, is_changed, find);
        self.replace_sheets(&replacements);
        self.matcher.forget_sheets();
        self.release_unused_styles();
    }

    /// Empties the cache of styles, and drops the rules that no element matches, now and after the next pass.
    pub fn release_unused_styles(&mut self) {
        self.cache.forget_styles();
    }

    /// Detaches the sheet called `name`, if the element has it.
    pub fn remove_sheet(&mut self, element: usize, name: &str) {
        let sheets = &mut self.elements[element].sheets;
        if let Some(position) = sheets.iter().position(|sheet| sheet.name == *name) {
            sheets.remove(position);
            self.rematch(element, Reach::SUBTREE);
        }
    }

    /// The names of the element's own sheets, in order.
    pub fn sheets(&self, element: usize) -> impl Iterator<Item = &str> {
        self.elements[element].sheets.iter().map(|sheet| sheet.name.as_str())
    }

    /// What media conditions see.
    #[inline]
    pub fn screen(&self) -> &Screen {
        &self.library.screen
    }

    /// Changes what media conditions see. Only what a condition with a new answer governs is matched again.
    pub fn change_screen(
        &mut self,
        change: impl FnOnce(&mut Screen),
        find: impl Fn(&str) -> Option<Arc<StyleSheet>>,
    ) {
        change(&mut self.library.screen);
        let in_use = self.elements.iter().flat_map(|styled| &styled.sheets);
        if let Some(replacements) = self.library.follow_screen(in_use, find) {
            self.replace_sheets(&replacements);
        }
    }

    fn replace_sheets(&mut self, replacements: &Replacements) {
        for element in 0..self.elements.len() {
            for position in 0..self.elements[element].sheets.len() {
                let held = &mut self.elements[element].sheets[position];
                let (sheet, reach) = &replacements[&(held.name.clone(), held.as_theme)];
                *held = sheet.clone();
                self.rematch(element, *reach);
            }
        }
    }
}
