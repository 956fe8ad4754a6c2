//! How each document is shown: its panel, its theme and further sheets.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use uitk_asset::{DocumentSetup, PanelSettings, Theme};

use super::Discovery;
use crate::diagnostic::{Code, Diagnostic, Finding, Severity};
use crate::files::FileKind;
use crate::link::outside;
use crate::options::Choice;
use crate::project::{RootKind, guid_of};
use crate::unity::{self, Pairings};
use crate::workspace::{Content, File, Workspace};

pub(super) struct DocumentPlan {
    pub setup: DocumentSetup,
    pub needs: Vec<File>,
    pub other_panels: Vec<PathBuf>,
}

struct Candidate {
    file: File,
    guid: Option<String>,
    settings: Arc<PanelSettings>,
    is_on_screen: bool,
}

impl Candidate {
    fn looks_like(&self, other: &Self) -> bool {
        *self.settings
            == PanelSettings { sorting_order: self.settings.sorting_order, ..(*other.settings).clone() }
    }
}

/// The PanelSettings of each project, and what its scenes pair them with. Both are looked for on first need.
#[derive(Default)]
pub(super) struct Panels {
    candidates: FxHashMap<usize, Vec<Candidate>>,
    pairings: FxHashMap<usize, Pairings>,
}

fn find_candidates(workspace: &Workspace, index: usize) -> Vec<Candidate> {
    let (files, project) = (&workspace.files, &workspace.projects[index]);
    if project.kind == RootKind::Folder {
        return Vec::new();
    }
    let assets = project.index.of_kind(files, FileKind::UnityAsset);
    let panels =
        assets.filter(|path| !project.config.excludes(path) && unity::is_panel_settings(files, path));
    let candidate = |path: &Path| {
        let file = File { project: index, path: path.to_owned() };
        let Content::Panel(panel) = &workspace.unit(&file).content else { return None };
        Some(Candidate {
            file,
            guid: guid_of(files, path),
            settings: panel.settings.clone(),
            is_on_screen: panel.is_on_screen,
        })
    };
    panels.filter_map(candidate).collect()
}

impl Panels {
    /// The PanelSettings in the named folders, which a game may choose among.
    pub fn under(&mut self, workspace: &Workspace, discovery: &Discovery) -> Vec<File> {
        if discovery.folders.is_empty() || discovery.setup.panel != Choice::Automatic {
            return Vec::new();
        }
        let mut projects: Vec<_> = discovery.inputs.iter().map(|(file, _)| file.project).collect();
        projects.dedup();
        let mut found = Vec::new();
        for project in projects {
            let candidates =
                self.candidates.entry(project).or_insert_with(|| find_candidates(workspace, project));
            let files = candidates.iter().map(|candidate| &candidate.file);
            found.extend(
                files
                    .filter(|file| discovery.folders.iter().any(|folder| file.path.starts_with(folder)))
                    .cloned(),
            );
        }
        found
    }

    pub fn plan(
        &mut self,
        workspace: &Workspace,
        discovery: &Discovery,
        file: &File,
    ) -> (DocumentPlan, Vec<Diagnostic>) {
        let project = &workspace.projects[file.project];
        let mut wishes = project.config.setup(&file.path);
        wishes.override_with(&discovery.setup);

        let mut other_panels = Vec::new();
        // Games' own screens have `editor-extension-mode` too, so only the folder tells.
        if wishes.panel == Choice::Automatic && !workspace.is_for_editor(file) {
            wishes.panel = self.pick(workspace, file, &mut other_panels).map_or(Choice::None, Choice::File);
        }
        let (mut needs, mut diagnostics) = (Vec::new(), Vec::new());
        let mut name = |path: PathBuf, is_panel: bool| {
            let wanted = File { project: file.project, path };
            let Err(finding) = check(workspace, &wanted, is_panel) else {
                needs.push(wanted.clone());
                return Some(workspace.name(&wanted));
            };
            diagnostics.push(workspace.files.whole(&wanted.path).place(finding.severity(Severity::Error)));
            None
        };
        let setup = DocumentSetup {
            dialect: workspace.dialect(file),
            panel: if let Choice::File(path) = wishes.panel { name(path, true) } else { None },
            theme: match wishes.theme {
                Choice::Automatic => None,
                Choice::None => Some(Theme::None),
                Choice::File(path) => name(path, false).map(Theme::Sheet),
            },
            sheets: wishes.stylesheets.into_iter().filter_map(|path| name(path, false)).collect(),
        };
        (DocumentPlan { setup, needs, other_panels }, diagnostics)
    }

    /// The panel that a scene or prefab shows the document on; else the likeliest.
    fn pick(&mut self, workspace: &Workspace, document: &File, others: &mut Vec<PathBuf>) -> Option<PathBuf> {
        let (files, index) = (&workspace.files, document.project);
        let candidates = self.candidates.entry(index).or_insert_with(|| find_candidates(workspace, index));
        // Scenes can be huge, so they are read only when the choice matters.
        let pairings = candidates.iter().any(|candidate| !candidate.looks_like(&candidates[0])).then(|| {
            let scenes = || workspace.projects[index].index.of_kind(files, FileKind::Scene);
            &*self.pairings.entry(index).or_insert_with(|| Pairings::find(files, scenes()))
        });
        let guid = guid_of(files, &document.path);
        let uses_of = |candidate: &Candidate| pairings?.of_panel(candidate.guid.as_ref()?);
        let all_uses = |candidate: &Candidate| uses_of(candidate).map(|uses| uses.total);
        let own_uses = |candidate: &Candidate| uses_of(candidate)?.by_document.get(guid.as_ref()?).copied();
        let best = candidates.iter().max_by_key(|candidate| {
            let path = &candidate.file.path;
            let enclosing_depth = path
                .parent()
                .filter(|folder| document.path.starts_with(folder))
                .map(|folder| folder.iter().count());
            let name_length = path.file_name().map(|name| name.len());
            (
                own_uses(candidate),
                candidate.is_on_screen,
                all_uses(candidate),
                enclosing_depth,
                Reverse((name_length, path)),
            )
        })?;
        let is_paired = own_uses(best).is_some();
        let rivals = candidates
            .iter()
            .filter(|other| !other.looks_like(best) && (!is_paired || own_uses(other).is_some()));
        others.extend(rivals.map(|other| other.file.path.clone()));
        Some(best.file.path.clone())
    }
}

/// Whether a file that was asked for as a panel, or else as a sheet, is one.
fn check(workspace: &Workspace, file: &File, is_panel: bool) -> Result<(), Finding> {
    let shown = workspace.files.show(&file.path);
    if !workspace.projects[file.project].contains(&file.path) {
        return Err(outside(shown));
    }
    let what = match &workspace.unit(file).content {
        Content::Panel(_) if is_panel => return Ok(()),
        Content::Sheet(..) if !is_panel => return Ok(()),
        Content::Unusable(finding) => return Err(finding.clone()),
        _ if is_panel => "PanelSettings",
        _ => "a `.uss` or `.tss` file",
    };
    Err(Finding::new(Code::UnusableAsset, format!("`{shown}` is not {what}")))
}
