//! The checks that take the whole project, and the two short ones: misspelt names and type selectors.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use uitk_asset::Bundle;

use super::Run;
use super::sheets::Summaries;
use crate::names::Known;
use crate::workspace::{Content, Unit};

impl Run<'_> {
    pub(super) fn lint(&mut self, bundle: &Bundle, summaries: &mut Summaries) {
        let mut by_project = BTreeMap::<_, Vec<_>>::new();
        self.units
            .values()
            .for_each(|unit| by_project.entry(unit.file.project).or_default().push(unit.clone()));
        for units in by_project.values() {
            let units: Vec<&Unit> = units.iter().map(|unit| &**unit).collect();
            self.check_variables(&units, summaries);
            self.check_types(&units);
            self.check_names(&units);
            self.check_unattached(&units, bundle, summaries);
        }
    }

    fn check_names(&mut self, units: &[&Unit]) {
        let mut known = Known::new();
        for unit in units {
            let sheet = if let Content::Sheet(sheet, _) = &unit.content { Some(&**sheet) } else { None };
            known.add(&unit.mentions.names, sheet);
        }
        for unit in units {
            self.report(unit, known.slips_in(&unit.mentions.names));
        }
    }

    /// A custom type may be named much like a built-in one, which a document that uses it shows.
    fn check_types(&mut self, units: &[&Unit]) {
        if units.iter().all(|unit| unit.mentions.doubtful_types.is_empty()) {
            return;
        }
        let elements = units.iter().flat_map(|unit| match &unit.content {
            Content::Document(document) => &document.elements[..],
            _ => &[],
        });
        let in_use: FxHashSet<_> =
            elements.filter_map(|element| element.type_name.as_ref()?.rsplit('.').next()).collect();
        for unit in units {
            let unused =
                unit.mentions.doubtful_types.iter().filter(|(name, _)| !in_use.contains(name.as_str()));
            self.report(unit, unused.map(|(_, finding)| finding.clone()));
        }
    }
}
