//! Names the sheets that a script probably attaches to a document.
//!
//! The evidence is what the document lacks: classes and names that its sheets do not mention, and variables
//! that the rules which reach it use in vain. Sheets are picked one by one, each with all that it imports,
//! for as long as one supplies more.

use std::cmp::Reverse;
use std::path::Path;

use rustc_hash::FxHashSet;
use uitk_asset::{
    Bundle, Component, Declaration, Name, Rule, Selector, StyleSheet, Theme, Token, VisualTreeAsset,
};

use super::sheets::Summaries;
use super::variables::is_unitys;
use super::{Role, Run};
use crate::diagnostic::{Code, Finding};
use crate::files::has_extension;
use crate::workspace::{File, Unit};

/// More than this many are no hint.
const MAX_SHEETS: usize = 4;
/// Every sheet is weighed for every document, so the search ends once it has looked at this many sheets and rules.
const MAX_EFFORT: usize = 2_000_000;

/// What is left of [`MAX_EFFORT`].
struct Effort(usize);

impl Effort {
    /// Nothing once it is spent.
    fn spend(&mut self, amount: usize) -> Option<()> {
        self.0 = self.0.saturating_sub(amount);
        (self.0 > 0).then_some(())
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Mark {
    Class(Name),
    Name(Name),
}

/// What some rules do for one document.
#[derive(Default)]
struct Effect {
    styles: FxHashSet<Mark>,
    defines: FxHashSet<Name>,
    uses: FxHashSet<Name>,
}

impl Effect {
    fn add_rules(&mut self, rules: &[Rule], marks: &FxHashSet<Mark>) {
        for rule in rules {
            let mut matching = rule
                .selectors
                .iter()
                .filter(|selector| marks_in(selector).all(|mark| marks.contains(&mark)))
                .peekable();
            if matching.peek().is_some() {
                self.styles.extend(matching.flat_map(marks_in));
                self.add_declarations(&rule.declarations);
            }
        }
    }

    fn add_declarations(&mut self, declarations: &[Declaration]) {
        for declaration in declarations {
            match declaration {
                Declaration::Custom(name, _) => _ = self.defines.insert(name.clone()),
                Declaration::Deferred(_, tokens, _) => {
                    self.uses.extend(tokens.iter().filter_map(|token| match token {
                        Token::Var(name) if !is_unitys(name) => Some(name.clone()),
                        _ => None,
                    }))
                }
                _ => {}
            }
        }
    }

    /// How many of the classes and names that `held` leaves unstyled it styles, and how many of the
    /// variables that `held` lacks it defines.
    fn adds_to(&self, held: &Self) -> (usize, usize) {
        let variables = self.defines.difference(&held.defines).filter(|name| held.uses.contains(*name));
        (self.styles.difference(&held.styles).count(), variables.count())
    }
}

struct Candidate {
    file: File,
    effect: Effect,
    is_namesake: bool,
    /// How many rules it brings. Of two that do as much, the smaller disturbs less.
    size: usize,
}

impl Run<'_> {
    /// Only for documents that were asked for by name: in a whole folder, many are parts that a script adds
    /// to another document.
    pub(super) fn check_unattached(&mut self, units: &[&Unit], bundle: &Bundle, summaries: &mut Summaries) {
        let named = self.discovery.inputs.iter().filter(|(_, role)| *role == Role::Named);
        let named: FxHashSet<_> = named.map(|(file, _)| file).collect();
        let templates: FxHashSet<_> = units.iter().flat_map(|unit| &unit.needs).collect();
        let mut effort = Effort(MAX_EFFORT);
        for unit in units.iter().filter(|unit| named.contains(&unit.file) && !templates.contains(&unit.file))
        {
            let sheets = self.likely_sheets(unit, bundle, summaries, &mut effort);
            if let Some(sheets) = sheets.filter(|sheets| !sheets.is_empty()) {
                self.report(unit, [self.hint(&sheets)]);
            }
        }
    }

    /// The likeliest comes last, where it wins over the others.
    fn likely_sheets(
        &self,
        unit: &Unit,
        bundle: &Bundle,
        summaries: &mut Summaries,
        effort: &mut Effort,
    ) -> Option<Vec<File>> {
        let tree = bundle.documents.get(unit.name.as_str())?;
        effort.spend(1)?;
        let marks = marks_of(tree);
        let mut held = Effect::default();
        tree.styles.iter().for_each(|style| held.add_declarations(style));
        for sheet in sheets_of(bundle, &unit.name) {
            effort.spend(1 + sheet.rules.len())?;
            held.add_rules(&sheet.rules, &marks);
            // Scripts and controls add classes, so any mention shows that the sheet was written for it.
            let selectors = sheet.rules.iter().flat_map(|rule| &rule.selectors);
            held.styles.extend(selectors.flat_map(marks_in).filter(|mark| marks.contains(mark)));
        }
        if marks.len() <= 2 * held.styles.len() && held.uses.is_subset(&held.defines) {
            return None;
        }
        let sheets = self.project_sheets(&unit.file, summaries).into_iter();
        let candidates = sheets.map(|file| candidate(file, &unit.file.path, &marks, summaries, effort));
        Some(pick(&candidates.collect::<Option<Vec<_>>>()?, held, marks.len()))
    }

    fn hint(&self, sheets: &[File]) -> Finding {
        let name =
            |sheet: &File| format!("`{}`", self.workspace.projects[sheet.project].relative_name(&sheet.path));
        let option = |sheet: &File| format!("--stylesheet \"{}\"", self.workspace.files.show(&sheet.path));
        let names = sheets.iter().map(name).collect::<Vec<_>>().join(" and ");
        let options = sheets.iter().map(option).collect::<Vec<_>>().join(" ");
        let them = if sheets.len() == 1 { "it" } else { "them" };
        let message = format!("this document takes rules or variables from {names}, which it does not load");
        Finding::new(Code::UnattachedSheet, message).help(format!(
            "a script probably attaches {them}: pass `{options}`, or list {them} under `stylesheets` in uitk.toml"
        ))
    }
}

/// The candidates that supply what `held` lacks, for a document with this many classes and names.
fn pick(candidates: &[Candidate], mut held: Effect, mark_count: usize) -> Vec<File> {
    let styled = held.styles.len();
    let mut picked = Vec::new();
    let mut has_styling_sheet = false;
    while picked.len() < MAX_SHEETS {
        let scored = candidates.iter().filter_map(|candidate| {
            let Candidate { effect, is_namesake, size, file } = candidate;
            let (gained, variables) = effect.adds_to(&held);
            // Names such as `title` recur by chance more than classes do.
            let is_no_accident = match effect.styles.len() {
                1 => {
                    !has_styling_sheet
                        && (*is_namesake || effect.styles.iter().all(|mark| matches!(mark, Mark::Class(_))))
                }
                _ => true,
            };
            // The first must style more of the document than all that it loads.
            let is_enough = match has_styling_sheet {
                false => gained > styled && (*is_namesake || 4 * gained >= mark_count),
                true => gained > 0 && 4 * effect.styles.len() >= held.styles.len(),
            };
            let gained = if is_no_accident && is_enough { gained } else { 0 };
            // A second sheet that styles the same elements and no more is a rival of the first.
            let variables =
                if has_styling_sheet && gained == 0 && !effect.styles.is_empty() { 0 } else { variables };
            let score = (*is_namesake && gained > 0, gained, variables, Reverse((size, file)));
            (gained + variables > 0).then_some((score, candidate))
        });
        let Some(((_, gained, ..), best)) = scored.max_by(|a, b| a.0.cmp(&b.0)) else { break };
        has_styling_sheet |= gained > 0;
        held.styles.extend(best.effect.styles.iter().cloned());
        held.defines.extend(best.effect.defines.iter().cloned());
        held.uses.extend(best.effect.uses.iter().cloned());
        picked.insert(0, best.file.clone());
    }
    picked
}

fn candidate(
    file: File,
    document: &Path,
    marks: &FxHashSet<Mark>,
    summaries: &Summaries,
    effort: &mut Effort,
) -> Option<Candidate> {
    let (mut effect, mut seen, mut pending) = (Effect::default(), FxHashSet::default(), vec![&file.path]);
    let mut size = 0;
    while let Some(path) = pending.pop() {
        if let Some(summary) = summaries.get(path).filter(|_| seen.insert(path)) {
            effort.spend(1 + summary.rules.len() + summary.imports.len())?;
            effect.add_rules(&summary.rules, marks);
            size += summary.rules.len();
            pending.extend(&summary.imports);
        }
    }
    // A theme styles every document a little, so only its variables are evidence.
    if has_extension(&file.path, "tss") {
        effect.styles.clear();
    }
    Some(Candidate { is_namesake: file.path.file_stem() == document.file_stem(), size, effect, file })
}

/// What a selector asks of a document. The classes that controls give themselves are taken for granted.
fn marks_in(selector: &Selector) -> impl Iterator<Item = Mark> {
    selector.components.iter().filter_map(|part| match part {
        Component::Class(class) if !class.starts_with("unity-") => Some(Mark::Class(class.clone())),
        Component::Name(name) if !name.starts_with("unity-") => Some(Mark::Name(name.clone())),
        _ => None,
    })
}

fn marks_of(tree: &VisualTreeAsset) -> FxHashSet<Mark> {
    let classes = tree.nodes.iter().flat_map(|node| &node.classes).map(|class| tree.text(*class));
    let classes =
        classes.filter(|class| !class.starts_with("unity-")).map(|class| Mark::Class(class.clone()));
    let names = tree.nodes.iter().filter_map(|node| Some(Mark::Name(tree.text(node.name?).clone())));
    classes.chain(names).collect()
}

/// The sheets that can reach a document's elements.
fn sheets_of<'a>(bundle: &'a Bundle, document: &str) -> Vec<&'a StyleSheet> {
    let (tree, setup) = (&bundle.documents[document], &bundle.setups[document]);
    let panel_theme =
        setup.panel.as_ref().and_then(|panel| bundle.panels.get(panel.as_str())).map(|panel| &panel.theme);
    let mut pending: Vec<_> = tree
        .nodes
        .iter()
        .flat_map(|node| &node.sheets)
        .map(|sheet| tree.text(*sheet))
        .chain(&setup.sheets)
        .collect();
    if let Some(Theme::Sheet(theme)) = setup.theme.as_ref().or(panel_theme) {
        pending.push(theme);
    }
    let (mut seen, mut sheets) = (FxHashSet::default(), Vec::new());
    while let Some(name) = pending.pop() {
        if let Some(sheet) = bundle.sheets.get(name.as_str()).filter(|_| seen.insert(name)) {
            pending.extend(&sheet.imports);
            sheets.push(&**sheet);
        }
    }
    sheets
}
