//! The checks that take the whole project: variables that nothing defines, and documents whose sheet only a
//! script attaches.
//!
//! A script can attach any sheet to any document, so both look through all of the project's sheets before
//! they speak. That happens only when the imported sheets leave a question open.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};
use uitk_asset::{Bundle, Component, Declaration, Dialect, Name, Rule, StyleSheet, Theme, VisualTreeAsset};

use super::{Role, Run};
use crate::context::{Context, Verbatim};
use crate::diagnostic::{Code, Finding, did_you_mean};
use crate::files::{FileKind, has_extension};
use crate::project::RootKind;
use crate::uss::{self, SheetSettings};
use crate::workspace::{Content, File, Unit};

/// What a sheet defines and selects.
#[derive(Default)]
pub(super) struct Summary {
    variables: FxHashSet<Name>,
    /// The classes and element names in its selectors.
    selected: FxHashSet<Mark>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Mark {
    Class(Name),
    Name(Name),
}

/// The sheets that are not in the bundle, read without their references.
pub(super) type Summaries = FxHashMap<PathBuf, Summary>;

fn variables_in(declarations: &[Declaration]) -> impl Iterator<Item = &Name> {
    declarations.iter().filter_map(|declaration| {
        if let Declaration::Custom(name, _) = declaration { Some(name) } else { None }
    })
}

impl Summary {
    fn of(rules: &[Rule]) -> Self {
        let parts = rules.iter().flat_map(|rule| &rule.selectors).flat_map(|selector| &selector.components);
        let selected = parts.filter_map(|part| match part {
            Component::Class(class) => Some(Mark::Class(class.clone())),
            Component::Name(name) => Some(Mark::Name(name.clone())),
            _ => None,
        });
        let variables = rules.iter().flat_map(|rule| variables_in(&rule.declarations)).cloned().collect();
        Self { variables, selected: selected.collect() }
    }
}

impl Run<'_> {
    pub(super) fn lint(&mut self, bundle: &Bundle, summaries: &mut Summaries) {
        let mut by_project = BTreeMap::<_, Vec<_>>::new();
        self.units
            .values()
            .for_each(|unit| by_project.entry(unit.file.project).or_default().push(unit.clone()));
        for units in by_project.values() {
            let units: Vec<&Unit> = units.iter().map(|unit| &**unit).collect();
            self.check_variables(&units, summaries);
            self.check_unstyled(&units, bundle, summaries);
        }
    }

    /// The project's sheets that this import does not hold.
    fn other_sheets<'a>(&self, near: &File, summaries: &'a mut Summaries) -> Vec<(File, &'a Summary)> {
        let (files, project) = (&self.workspace.files, &self.workspace.projects[near.project]);
        let paths: Vec<PathBuf> = match (project.kind, near.path.parent()) {
            // A plain folder's root may be a home directory, which is too much to list for a hint.
            (RootKind::Folder, Some(folder)) => {
                let paths = files.list(folder).into_iter().flatten().map(|(name, _)| folder.join(name));
                paths.filter(|path| FileKind::of(path) == Some(FileKind::Sheet)).collect()
            }
            _ => project.index.of_kind(files, FileKind::Sheet).map(Path::to_owned).collect(),
        };
        let others = paths
            .into_iter()
            .filter(|path| !project.config.excludes(path))
            .map(|path| File { project: near.project, path });
        let others: Vec<_> = others.filter(|file| self.unit(&self.workspace.name(file)).is_none()).collect();
        for file in &others {
            summaries.entry(file.path.clone()).or_insert_with(|| {
                let Ok((source, _)) = files.source(&file.path) else { return Summary::default() };
                let mut resolver = Verbatim;
                let mut context = Context::new(Dialect::Extended, &mut resolver);
                Summary::of(&uss::read_sheet(&source, SheetSettings::default(), &mut context).rules)
            });
        }
        others
            .into_iter()
            .map(|file| (&summaries[&file.path], file))
            .map(|(summary, file)| (file, summary))
            .collect()
    }

    fn check_variables(&mut self, units: &[&Unit], summaries: &mut Summaries) {
        let mut defined: FxHashSet<&Name> = FxHashSet::default();
        for unit in units {
            defined.extend(&unit.variables.defined);
        }
        // A sheet that is absent may define anything.
        let is_in_doubt = units.iter().flat_map(|unit| &unit.diagnostics).any(|diagnostic| {
            matches!(diagnostic.code, Code::MissingPackage | Code::MissingSheet | Code::MissingTheme)
        });
        let mut hinted = FxHashSet::default();
        let mut others = None;
        for unit in units {
            let mut seen = FxHashSet::default();
            // Themes, and the editor, define the variables that start so.
            let open = unit
                .variables
                .used
                .iter()
                .filter(|(name, _)| !defined.contains(name) && !name.starts_with("--unity-"));
            let mut findings = Vec::new();
            for (name, span) in open.filter(|(name, _)| seen.insert(name)) {
                let elsewhere = others.get_or_insert_with(|| {
                    let sheets = self.other_sheets(&unit.file, summaries).into_iter().rev();
                    let pairs = sheets.flat_map(|(file, summary)| {
                        summary.variables.iter().map(move |name| (name.clone(), file.clone()))
                    });
                    pairs.collect::<FxHashMap<_, _>>()
                });
                let finding = match elsewhere.get(name) {
                    Some(file) if !self.plans.is_empty() && hinted.insert(file.clone()) => {
                        self.unattached(format!("`{name}` is defined only in"), file)
                    }
                    None if !is_in_doubt => {
                        let message =
                            format!("no sheet defines `{name}`; the declaration silently acts as `unset`");
                        let is_affordable = findings.len() < crate::limits::MAX_DIAGNOSTICS_OF_A_KIND;
                        let known = defined.iter().copied().chain(elsewhere.keys()).map(Name::as_str);
                        Finding::new(Code::UndefinedVariable, message)
                            .help(is_affordable.then(|| did_you_mean(name, known)).flatten())
                    }
                    _ => continue,
                };
                findings.push(finding.at(span.clone()));
            }
            self.report(unit, findings);
        }
    }

    fn unattached(&self, what: String, sheet: &File) -> Finding {
        let name = self.workspace.projects[sheet.project].relative_name(&sheet.path);
        let help = format!(
            "a script probably attaches it: pass `--stylesheet \"{}\"`, or list it under `stylesheets` in uitk.toml",
            self.workspace.files.show(&sheet.path)
        );
        Finding::new(Code::UnattachedSheet, format!("{what} `{name}`, which the document does not load"))
            .help(help)
    }

    /// Only for documents that were asked for by name: in a whole folder, many are parts that a script adds
    /// to another document.
    fn check_unstyled(&mut self, units: &[&Unit], bundle: &Bundle, summaries: &mut Summaries) {
        let named: FxHashSet<_> = self
            .discovery
            .inputs
            .iter()
            .filter(|(_, role)| *role == Role::Named)
            .map(|(file, _)| file)
            .collect();
        let templates: FxHashSet<_> = units.iter().flat_map(|unit| &unit.needs).collect();
        for unit in units.iter().filter(|unit| named.contains(&unit.file) && !templates.contains(&unit.file))
        {
            let (Content::Document(_), Some(tree)) =
                (&unit.content, bundle.documents.get(unit.name.as_str()))
            else {
                continue;
            };
            let mut unstyled = marks_of(tree);
            let count = unstyled.len();
            for sheet in sheets_of(bundle, &unit.name) {
                Summary::of(&sheet.rules).selected.iter().for_each(|mark| _ = unstyled.remove(mark));
            }
            let styled = count - unstyled.len();
            if unstyled.len() <= styled {
                continue;
            }
            let candidates = self
                .other_sheets(&unit.file, summaries)
                .into_iter()
                .filter(|(file, _)| !has_extension(&file.path, "tss"));
            let scored = candidates.map(|(file, summary)| {
                let is_namesake = file.path.file_stem() == unit.file.path.file_stem();
                let matches = unstyled.iter().filter(|mark| summary.selected.contains(mark)).count();
                (is_namesake && matches > 0, matches, Reverse(file))
            });
            // The sheet must style more of the document than all that it loads.
            if let Some((is_namesake, matches, Reverse(sheet))) = scored.max()
                && matches > styled
                && (is_namesake || 4 * matches >= count)
            {
                self.report(
                    unit,
                    [self.unattached("this document's classes and names are styled by".into(), &sheet)],
                );
            }
        }
    }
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
