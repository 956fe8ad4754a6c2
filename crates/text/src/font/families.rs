//! `font-family`: from a family's name, a weight and a slant to a face, as CSS matches them.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use uitk_asset::{Font, FontFace, FontFamily, Name};

use super::{Choice, Cut, FamilyId, FontLibrary, FontProblem};

const MAX_REMEMBERED_MATCHES: usize = 4096;
/// Each character of a text may try every family and every rule of it, so both are limited.
pub(crate) const MAX_FAMILIES: usize = 64;
const MAX_RULES_OF_FAMILY: usize = 1024;
/// The family of the built-in font.
const BUILT_IN_FAMILY: &str = "Inter";

/// The faces that match equally well, to be tried in order. Several can share out a family's characters.
pub(super) type Matches = Arc<[Choice]>;

#[derive(Default)]
pub(crate) struct Families {
    /// The `@font-face` rules in force. Later ones win.
    rules: Vec<FontFace>,
    /// Where each family's rules are, the last first. The names are in lower case.
    by_family: FxHashMap<String, Vec<usize>>,
    /// By the name of the font in the bundle.
    opened: FxHashMap<Name, Option<FamilyId>>,
    matches: FxHashMap<(Name, Cut), Matches>,
}

impl Families {
    /// Returns whether they differ from those in force.
    pub fn set_rules(&mut self, rules: Vec<FontFace>) -> bool {
        if self.rules == rules {
            return false;
        }
        self.by_family.clear();
        for (index, rule) in rules.iter().enumerate().rev() {
            self.by_family.entry(rule.family.to_ascii_lowercase()).or_default().push(index);
        }
        self.rules = rules;
        true
    }

    /// The last first.
    pub fn rules_of(&self, family: &str) -> impl Iterator<Item = &FontFace> {
        let indices = self.by_family.get(&family.to_ascii_lowercase()).into_iter().flatten();
        indices.take(MAX_RULES_OF_FAMILY).map(|&index| &self.rules[index])
    }

    pub fn forget(&mut self) {
        self.opened.clear();
        self.matches.clear();
    }
}

/// Browsers imitate bold without widening the text, and lean it less than Unity does.
pub(super) fn imitating_as_css(settings: &Font) -> Arc<Font> {
    Arc::new(Font { bold_spacing: 0.0, italic_slant: 0.25, ..settings.clone() })
}

/// How badly a face with these weights serves `wanted`; CSS Fonts 4, section 5.2.
fn weight_distance(wanted: f32, [lightest, heaviest]: [f32; 2]) -> u32 {
    let nearest = wanted.max(lightest).min(heaviest);
    let is_heavier = nearest > wanted;
    let rank = match wanted {
        _ if nearest == wanted => 0,
        ..400.0 => u32::from(is_heavier),
        ..=500.0 if is_heavier => 2 * u32::from(nearest > 500.0),
        ..=500.0 => 1,
        _ => u32::from(!is_heavier),
    };
    rank * 1000 + (nearest - wanted).abs().min(999.0) as u32
}

impl FontLibrary {
    /// The faces of a family for a cut; none if nothing provides the family.
    pub(super) fn matches(&mut self, family: &FontFamily, cut: Cut) -> Matches {
        let key = (family.0.clone(), cut);
        if let Some(known) = self.css.matches.get(&key) {
            return known.clone();
        }
        let mut matches = self.match_rules(family, cut);
        #[cfg(feature = "system-fonts")]
        if matches.is_empty() {
            matches.extend(self.match_installed(family, cut));
        }
        if matches.is_empty() && family.0.eq_ignore_ascii_case(BUILT_IN_FAMILY) {
            let built_in = self.built_in();
            matches.push(self.styled(built_in, cut));
        }
        if self.css.matches.len() == MAX_REMEMBERED_MATCHES {
            self.css.matches.clear();
        }
        let matches = Matches::from(matches);
        self.css.matches.insert(key, matches.clone());
        matches
    }

    /// The face of the first family that something provides. Those before it are reported.
    pub(super) fn first_available(&mut self, families: &[FontFamily], cut: Cut) -> Option<Choice> {
        families.iter().find_map(|family| {
            let found = self.matches(family, cut).first().copied();
            if found.is_none() && !family.is_generic() {
                self.problems.report(FontProblem::MissingFamily(family.0.clone()));
            }
            found
        })
    }

    fn match_rules(&mut self, family: &FontFamily, cut: Cut) -> Vec<Choice> {
        let mut ranked = Vec::new();
        for rule in self.css.rules_of(&family.0).cloned().collect::<Vec<_>>() {
            let Some(font) = self.open_rule(&rule.font) else { continue };
            let face = &self.entry(font).face;
            let weights = rule.weights.or(face.weight_axis).unwrap_or([400.0; 2]);
            let serves_slant = rule.is_italic == cut.italic || cut.italic && face.has_slant_axis;
            let distance = (!serves_slant, weight_distance(cut.weight.into(), weights));
            ranked.push((distance, font, weights, rule.is_italic));
        }
        let least = ranked.iter().map(|(distance, ..)| *distance).min();
        ranked.retain(|(distance, ..)| Some(*distance) == least);
        ranked
            .into_iter()
            .map(|(_, font, weights, is_italic)| self.fitted(font, weights, is_italic, cut))
            .collect()
    }

    /// A face that is known to serve `weights`, brought as near to `cut` as its axes and imitation can.
    pub(super) fn fitted(&mut self, font: FamilyId, weights: [f32; 2], is_italic: bool, cut: Cut) -> Choice {
        let weight = f32::from(cut.weight).max(weights[0]).min(weights[1]);
        let face = &self.entry(font).face;
        let leans = cut.italic && !is_italic;
        // A bold file needs no thickening, whatever its rule says.
        let is_bold = weight >= Cut::BOLD_FROM.into() || face.weight_axis.is_none() && face.is_bold;
        Choice {
            thickened: cut.is_bold() && !is_bold,
            sheared: leans && !face.has_slant_axis && !face.is_italic,
            family: self.instance(font, weight, cut.italic),
        }
    }

    fn open_rule(&mut self, name: &Name) -> Option<FamilyId> {
        if let Some(&known) = self.css.opened.get(name) {
            return known;
        }
        let font = match self.bundle.fonts.get(name.as_str()) {
            Some(settings) => self.open_asset(name, imitating_as_css(settings)),
            None => self.find(name),
        };
        self.css.opened.insert(name.clone(), font);
        font
    }
}
