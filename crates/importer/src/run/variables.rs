//! Finds the variables that no sheet of the project defines, or that never fit where they are used.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use uitk_asset::{Declaration, Dialect, Name, Token};

use super::Run;
use super::sheets::Summaries;
use crate::context::Substitution;
use crate::diagnostic::{Code, Finding, Hints, Span, did_you_mean, or_extended};
use crate::limits::MAX_DIAGNOSTICS_OF_A_KIND;
use crate::uss::syntax_of;
use crate::workspace::{File, Unit};

/// The values that each variable is given.
type Definitions = FxHashMap<Name, Vec<Arc<[Token]>>>;

/// A variable with more values than this is taken to have one that fits.
const MAX_DEFINITIONS: usize = 64;
/// A longer value is taken to fit.
const MAX_TOKENS: usize = 100;

impl Run<'_> {
    pub(super) fn check_variables(&mut self, units: &[&Unit], summaries: &mut Summaries) {
        // A sheet that is absent may define anything.
        let is_in_doubt = units.iter().flat_map(|unit| &unit.diagnostics).any(|diagnostic| {
            matches!(diagnostic.code, Code::MissingPackage | Code::MissingSheet | Code::MissingTheme)
        });
        let mut defined = Definitions::default();
        for (name, tokens) in units.iter().flat_map(|unit| &unit.mentions.defined) {
            defined.entry(name.clone()).or_default().push(tokens.clone());
        }
        let (mut searched, mut hints) = (FxHashSet::default(), Hints::new());
        for unit in units {
            let uses = if is_in_doubt { &[][..] } else { &unit.mentions.used };
            if undefined(uses, &defined).next().is_none() && misfits(unit, &defined).next().is_none() {
                continue;
            }
            if searched.insert(self.folder_of_sheets(&unit.file)) {
                self.add_from_other_sheets(&unit.file, &mut defined, summaries);
            }
            let undefined = undefined(uses, &defined).map(|(name, span)| {
                let message = format!("no sheet defines `{name}`; the declaration silently acts as `unset`");
                let help = hints.get(name.clone(), || did_you_mean(name, defined.keys().map(Name::as_str)));
                Finding::new(Code::UndefinedVariable, message).help(help).at(span.clone())
            });
            self.report(unit, undefined.chain(misfits(unit, &defined)).take(MAX_DIAGNOSTICS_OF_A_KIND));
        }
    }

    /// Adds the definitions in the project's sheets that are not being imported.
    fn add_from_other_sheets(&self, near: &File, defined: &mut Definitions, summaries: &mut Summaries) {
        let sheets = self.project_sheets(near, summaries);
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
    }
}

/// The first use of each.
fn undefined<'a>(uses: &'a [(Name, Span)], defined: &Definitions) -> impl Iterator<Item = &'a (Name, Span)> {
    let mut seen = FxHashSet::default();
    uses.iter().filter(move |(name, _)| !defined.contains_key(name) && !is_unitys(name) && seen.insert(name))
}

fn misfits(unit: &Unit, defined: &Definitions) -> impl Iterator<Item = Finding> {
    unit.mentions.substitutions.iter().filter_map(|used| misfit(used, defined))
}

/// Themes, and the editor, define these.
pub(super) fn is_unitys(variable: &str) -> bool {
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
        if value.len() > MAX_TOKENS {
            return true;
        }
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
