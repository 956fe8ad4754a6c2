//! Names that one declaration gives and another refers to: those of keyframes, grid areas and font families.
//!
//! A sheet that code adds, or the system, may supply any name. So only one that is nearly a known name is reported.

use rustc_hash::FxHashSet;
use uitk_asset::{GridLine, Name, Property, StyleSheet, Token, Value};

use crate::diagnostic::{Code, Finding, Hints, Span, did_you_mean};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Keyframes,
    GridArea,
    FontFamily,
}

/// The names in one file's declarations.
#[derive(Default)]
pub(crate) struct Names {
    given: Vec<(Kind, Name)>,
    pub used: Vec<(Kind, Name, Span)>,
}

impl Names {
    /// Takes note of a declaration, from what it sets and how it is written.
    pub fn note(&mut self, longhands: &[(Property, Value)], tokens: &[Token], span: &Span) {
        for longhand in longhands {
            let mut refer = |kind, name: &str| self.used.push((kind, name.into(), span.clone()));
            match longhand {
                (Property::AnimationName, Value::Names(names)) => {
                    names.iter().for_each(|name| refer(Kind::Keyframes, name));
                }
                (_, Value::GridLine(GridLine::Named(name))) => refer(Kind::GridArea, name),
                (_, Value::FontFamilies(families)) => {
                    families.iter().for_each(|family| refer(Kind::FontFamily, &family.0));
                }
                (_, Value::GridAreas(grid)) => {
                    self.given
                        .extend(grid.areas().iter().map(|area| (Kind::GridArea, Name::from(&*area.name))));
                }
                // The names of lines serve where those of areas do.
                (_, Value::GridTemplate(_)) => {
                    self.given.extend(tokens.iter().filter_map(|token| match token {
                        Token::Ident(name) => Some((Kind::GridArea, name.clone())),
                        _ => None,
                    }))
                }
                _ => {}
            }
        }
    }
}

/// The names that a project gives.
pub(crate) struct Known<'a> {
    names: FxHashSet<(Kind, &'a str)>,
    hints: Hints<(Kind, Name)>,
}

impl<'a> Known<'a> {
    pub fn new() -> Self {
        Self { names: FxHashSet::default(), hints: Hints::new() }
    }

    pub fn add(&mut self, names: &'a Names, sheet: Option<&'a StyleSheet>) {
        self.names.extend(names.given.iter().map(|(kind, name)| (*kind, name.as_str())));
        if let Some(sheet) = sheet {
            self.names
                .extend(sheet.keyframes.iter().map(|keyframes| (Kind::Keyframes, keyframes.name.as_str())));
            self.names.extend(sheet.font_faces.iter().map(|face| (Kind::FontFamily, face.family.as_str())));
        }
    }

    /// The likely slips among the names that a file uses.
    pub fn slips_in(&mut self, names: &Names) -> Vec<Finding> {
        let mut seen = FxHashSet::default();
        let distinct = names.used.iter().filter(|(kind, name, _)| seen.insert((*kind, name)));
        distinct.filter_map(|(kind, name, span)| Some(self.slip(*kind, name)?.at(span.clone()))).collect()
    }

    fn slip(&mut self, kind: Kind, name: &Name) -> Option<Finding> {
        if self.names.contains(&(kind, name.as_str())) {
            return None;
        }
        let known = || self.names.iter().filter(|known| known.0 == kind).map(|known| known.1);
        let help = self.hints.get((kind, name.clone()), || {
            let is_given =
                kind == Kind::FontFamily && known().any(|family| family.eq_ignore_ascii_case(name));
            if is_given { None } else { did_you_mean(name, known()) }
        })?;
        let giver = match kind {
            Kind::Keyframes => "`@keyframes` rule",
            Kind::GridArea => "grid area or line",
            Kind::FontFamily => "`@font-face` rule",
        };
        Some(Finding::new(Code::UndefinedName, format!("no {giver} has the name `{name}`")).help(help))
    }
}
