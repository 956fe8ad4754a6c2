//! The checks that take the whole project: variables that are undefined or never fit, type selectors that name
//! no type, and misspelt names.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use uitk_asset::{Bundle, Declaration, Dialect, Name, Token};

use super::Run;
use super::sheets::Summaries;
use crate::context::Substitution;
use crate::diagnostic::{Code, Finding, did_you_mean, or_extended};
use crate::limits::MAX_DIAGNOSTICS_OF_A_KIND;
use crate::names::Known;
use crate::uss::syntax_of;
use crate::workspace::{Content, Unit};

/// The values that each variable is given.
type Definitions = FxHashMap<Name, Vec<Arc<[Token]>>>;

/// A variable with more values than this is taken to have one that fits.
const MAX_DEFINITIONS: usize = 64;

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

    fn check_variables(&mut self, units: &[&Unit], summaries: &mut Summaries) {
        // A sheet that is absent may define anything.
        let is_in_doubt = units.iter().flat_map(|unit| &unit.diagnostics).any(|diagnostic| {
            matches!(diagnostic.code, Code::MissingPackage | Code::MissingSheet | Code::MissingTheme)
        });
        let mut defined = Definitions::default();
        for (name, tokens) in units.iter().flat_map(|unit| &unit.mentions.defined) {
            defined.entry(name.clone()).or_default().push(tokens.clone());
        }
        for unit in units {
            if variable_faults(unit, &defined, is_in_doubt).next().is_none() {
                continue;
            }
            let sheets = self.project_sheets(&unit.file, summaries);
            let others = sheets.iter().filter(|file| self.unit(&self.workspace.name(file)).is_none());
            let rules = others.flat_map(|file| &summaries[&file.path].rules);
            for declaration in rules.flat_map(|rule| rule.declarations.iter()) {
                if let Declaration::Custom(name, tokens) = declaration {
                    let values = defined.entry(name.clone()).or_default();
                    if values.len() <= MAX_DEFINITIONS && !values.contains(tokens) {
                        values.push(tokens.clone());
                    }
                }
            }
            self.report(unit, variable_faults(unit, &defined, is_in_doubt).take(MAX_DIAGNOSTICS_OF_A_KIND));
        }
    }

    fn check_names(&mut self, units: &[&Unit]) {
        let mut known = Known::default();
        for unit in units {
            let sheet = if let Content::Sheet(sheet, _) = &unit.content { Some(&**sheet) } else { None };
            known.add(&unit.mentions.names, sheet);
        }
        for unit in units {
            self.report(unit, known.slips_in(&unit.mentions.names, MAX_DIAGNOSTICS_OF_A_KIND));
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

fn variable_faults(unit: &Unit, defined: &Definitions, is_in_doubt: bool) -> impl Iterator<Item = Finding> {
    let mut seen = FxHashSet::default();
    let open = unit
        .mentions
        .used
        .iter()
        .filter(move |(name, _)| !is_in_doubt && !defined.contains_key(name) && !is_unitys(name));
    let undefined = open.filter(move |(name, _)| seen.insert(name)).map(|(name, span)| {
        let message = format!("no sheet defines `{name}`; the declaration silently acts as `unset`");
        let help = did_you_mean(name, defined.keys().map(Name::as_str));
        Finding::new(Code::UndefinedVariable, message).help(help).at(span.clone())
    });
    undefined.chain(unit.mentions.substitutions.iter().filter_map(|used| misfit(used, defined)))
}

/// Themes, and the editor, define these.
fn is_unitys(variable: &str) -> bool {
    variable.starts_with("--unity-")
}

/// For a declaration with one variable, none of whose values fits.
fn misfit(used: &Substitution, defined: &Definitions) -> Option<Finding> {
    let Substitution { property, tokens, dialect, span } = used;
    let (before, rest) = tokens.split_at(tokens.iter().position(Token::is_variable)?);
    let (name, after) = match rest {
        [Token::Var(name), after @ ..] => (name, after),
        [Token::VarOr(name), ..] => (name, &[][..]),
        [Token::VarOrUntilClose(name), inside @ ..] => (name, Token::split_at_close(inside).1),
        _ => return None,
    };
    let values = defined.get(name).filter(|values| values.len() <= MAX_DEFINITIONS && !is_unitys(name))?;
    let may_fit = |value: &Arc<[Token]>, dialect| {
        let whole = [before, value, after].concat();
        whole.iter().any(Token::is_variable) || property.parse_in(dialect, &whole).is_some()
    };
    if values.iter().any(|value| may_fit(value, *dialect)) {
        return None;
    }
    let value = values[0].iter().map(Token::to_string).collect::<Vec<_>>().join(" ");
    let message = format!(
        "`{name}` is `{value}`, which does not fit `{}` here; the declaration silently acts as `unset`",
        property.name()
    );
    let mut help = format!(
        "the property takes {}, and a variable must match that exactly",
        syntax_of(*property, *dialect)
    );
    if may_fit(&values[0], Dialect::Extended) {
        help = or_extended(Some(help), &value);
    }
    Some(Finding::new(Code::InvalidValue, message).help(help).at(span.clone()))
}
