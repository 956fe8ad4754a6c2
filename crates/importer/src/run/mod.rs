//! One import from start to end, and what is kept for the next.

mod assemble;
mod bodies;
mod collect;
mod discover;
mod lint;
mod result;
mod setup;
mod sheets;
mod unattached;
mod variables;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use uitk_asset::{Bytes, Dialect, Name};

use discover::{Discovery, Role};
pub use result::{Import, Input, Progress};
use setup::{DocumentPlan, Panels};

use crate::diagnostic::{Code, Diagnostic, Finding};
use crate::files::{FileKind, Files, has_extension, normalize};
use crate::options::Options;
use crate::project::{CONFIG_FILE, guid_of};
use crate::uxml::Expansion;
use crate::workspace::{File, Unit, Workspace};

/// Imports the same paths again and again, reading only what has changed.
///
/// Assets that a change did not touch are the same `Arc`s in the next bundle, so comparing two is cheap.
pub struct Importer {
    paths: Vec<PathBuf>,
    workspace: Workspace,
    kept: Option<Kept>,
}

/// What holds until files come or go.
struct Kept {
    discovery: Discovery,
    panels: Panels,
    expansions: FxHashMap<File, Expansion>,
    summaries: sheets::Summaries,
}

impl Importer {
    /// Prepares to import files and folders. Nothing is read yet.
    pub fn new(paths: impl IntoIterator<Item = impl AsRef<Path>>, options: Options) -> Self {
        Self::with_files(
            Files::on_disk(),
            paths.into_iter().map(|path| path.as_ref().to_owned()).collect(),
            options,
        )
    }

    pub(crate) fn in_memory(
        sources: impl IntoIterator<Item = (impl AsRef<Path>, impl AsRef<[u8]>)>,
        dialect: Dialect,
    ) -> Self {
        let sources = sources
            .into_iter()
            .map(|(name, bytes)| (name.as_ref().to_owned(), Bytes::copy_from_slice(bytes.as_ref())));
        let files = Files::in_memory(sources);
        let root = files.working_folder.clone();
        let options = Options {
            root: Some(root.clone()),
            dialect: Some(dialect),
            include_unreferenced: true,
            ..Options::default()
        };
        Self::with_files(files, vec![root], options)
    }

    fn with_files(files: Files, paths: Vec<PathBuf>, options: Options) -> Self {
        Self {
            paths,
            workspace: Workspace { files, options, projects: Vec::new(), units: Default::default() },
            kept: None,
        }
    }

    /// Imports.
    pub fn run(&mut self) -> Import {
        self.run_with_progress(|_| {})
    }

    /// Imports, and calls `progress` before each file.
    pub fn run_with_progress(&mut self, mut progress: impl FnMut(Progress)) -> Import {
        let kept = self.kept.get_or_insert_with(|| {
            self.workspace.projects.clear();
            self.workspace.units.get_mut().clear();
            self.workspace.files.opened.get_mut().clear();
            self.workspace.files.guids.get_mut().clear();
            let discovery = discover::discover(&mut self.workspace, &self.paths);
            Kept {
                discovery,
                panels: Panels::default(),
                expansions: FxHashMap::default(),
                summaries: FxHashMap::default(),
            }
        });
        let mut run = Run {
            workspace: &self.workspace,
            discovery: &kept.discovery,
            units: BTreeMap::new(),
            plans: BTreeMap::new(),
            diagnostics: kept.discovery.diagnostics.clone(),
        };
        run.collect(&mut kept.panels, &mut progress);
        run.read_bodies();
        let bundle = run.assemble(&mut kept.expansions);
        run.lint(&bundle, &mut kept.summaries);
        Import {
            bundle,
            inputs: run.inputs(),
            dependencies: run.dependencies(),
            files_read: self.workspace.files.opened.borrow().clone(),
            folders: self
                .workspace
                .projects
                .iter()
                .flat_map(|project| project.folders())
                .map(Path::to_owned)
                .collect(),
            diagnostics: run.into_diagnostics(),
        }
    }

    /// Notes that a file or folder was changed, made or removed, and says whether that can change the import.
    ///
    /// After an edit to a document, sheet, image or font, or to its `.meta`, the next run reads only that file
    /// and what looks into it. After any other change that matters, it starts afresh.
    pub fn invalidate(&mut self, path: impl AsRef<Path>) -> bool {
        let Some(kept) = &mut self.kept else { return true };
        let Workspace { files, units, .. } = &mut self.workspace;
        let path = normalize(&files.working_folder.join(path));
        let real_folder = path.parent().and_then(|folder| files.real_path(folder).ok());
        let path = real_folder.zip(path.file_name()).map(|(folder, name)| folder.join(name)).unwrap_or(path);

        // Unless its GUID has changed, a `.meta` bears on its own asset alone.
        let asset = if has_extension(&path, "meta") { path.with_extension("") } else { path.clone() };
        let old_guid = files.guids.get_mut().get(&asset).cloned();
        let has_new_guid = old_guid.is_some_and(|old| old != guid_of(files, &asset));
        let kind = FileKind::of(&asset);
        let is_plain_file = files.is_file(&path) && files.real_path(&path).is_ok_and(|real| real == path);
        let opened = files.opened.get_mut();
        let is_edit = is_plain_file && opened.contains(&path) && !has_new_guid;
        if is_edit && kind.is_some_and(|kind| !matches!(kind, FileKind::UnityAsset | FileKind::Scene)) {
            kept.summaries.remove(&asset);
            forget(units.get_mut(), &mut kept.expansions, &asset, kind);
            return true;
        }
        let was_read = opened.range(path.clone()..).next().is_some_and(|next| next.starts_with(&path));
        let matters = was_read || could_be_found(&self.workspace, &path);
        if matters {
            self.kept = None;
        }
        matters
    }

    /// Forgets all that was read.
    #[cfg(feature = "watch")]
    pub(crate) fn start_afresh(&mut self) {
        self.kept = None;
    }

    /// Whether the next run reads everything.
    #[cfg(feature = "watch")]
    pub(crate) fn is_fresh(&self) -> bool {
        self.kept.is_none()
    }

    /// The documents of the last run, with their names and paths.
    #[cfg(feature = "build")]
    pub(crate) fn expansions(&self) -> impl Iterator<Item = (Name, &Path, &Expansion)> {
        let expansions = self.kept.iter().flat_map(|kept| &kept.expansions);
        expansions.map(|(file, expansion)| (self.workspace.name(file), file.path.as_path(), expansion))
    }

    #[cfg(any(feature = "build", feature = "watch"))]
    pub(crate) fn files(&self) -> &Files {
        &self.workspace.files
    }
}

/// Whether an import might come upon a file or folder that the last one did not read.
fn could_be_found(workspace: &Workspace, path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    let asset = name.to_str().and_then(|name| name.strip_suffix(".meta")).map_or(path, Path::new);
    let is_settings = [CONFIG_FILE, "package.json", "manifest.json"].iter().any(|settings| name == *settings);
    (is_settings || FileKind::of(asset).is_some() || workspace.files.is_folder(path))
        && !workspace.projects.iter().any(|project| project.skips(path))
}

/// Drops the unit of an edited file, and all that was worked out from it.
fn forget(
    units: &mut FxHashMap<File, Arc<Unit>>,
    expansions: &mut FxHashMap<File, Expansion>,
    path: &Path,
    kind: Option<FileKind>,
) {
    let mut users = FxHashMap::<&File, Vec<&File>>::default();
    for unit in units.values() {
        unit.needs
            .iter()
            .chain(&unit.rejected)
            .for_each(|used| users.entry(used).or_default().push(&unit.file));
    }
    let mut affected: FxHashSet<File> = FxHashSet::default();
    let mut pending: Vec<_> = units.keys().filter(|file| file.path == path).collect();
    while let Some(file) = pending.pop() {
        // Whoever uses a sheet holds only its name.
        if affected.insert(file.clone()) && FileKind::of(&file.path) != Some(FileKind::Sheet) {
            pending.extend(users.get(file).into_iter().flatten());
        }
    }
    expansions.retain(|file, _| !affected.contains(file));
    // A document's users have its elements only in their expansions.
    units.retain(
        |file, _| if kind == Some(FileKind::Document) { file.path != path } else { !affected.contains(file) },
    );
}

/// The state of one import.
struct Run<'a> {
    workspace: &'a Workspace,
    discovery: &'a Discovery,
    /// What goes into the bundle, by name.
    units: BTreeMap<String, Arc<Unit>>,
    /// How each document is shown, by name.
    plans: BTreeMap<String, DocumentPlan>,
    diagnostics: Vec<(Option<usize>, Diagnostic)>,
}

impl Run<'_> {
    fn report(&mut self, unit: &Unit, findings: impl IntoIterator<Item = Finding>) {
        let diagnostics = unit.source.diagnose(findings).into_iter();
        self.diagnostics.extend(diagnostics.map(|diagnostic| (Some(unit.file.project), diagnostic)));
    }

    fn unit(&self, name: &Name) -> Option<&Arc<Unit>> {
        self.units.get(name.as_str())
    }

    fn inputs(&self) -> Vec<Input> {
        let named = self.discovery.inputs.iter().filter(|(_, role)| *role != Role::Included);
        let input = |(file, _): &(File, Role)| {
            let name = self.workspace.name(file).to_string();
            Input {
                path: file.path.clone(),
                root: self.workspace.projects[file.project].root.clone(),
                dialect: self.workspace.dialect(file),
                other_panels: self.plans.get(&name).map(|plan| plan.other_panels.clone()).unwrap_or_default(),
                name,
            }
        };
        named.map(input).collect()
    }

    fn dependencies(&self) -> BTreeMap<PathBuf, BTreeSet<PathBuf>> {
        let mut graph = BTreeMap::<_, BTreeSet<_>>::new();
        for (name, unit) in &self.units {
            let shown_with = self.plans.get(name).into_iter().flat_map(|plan| &plan.needs);
            let used = unit.needs.iter().chain(&unit.rejected).chain(shown_with);
            graph.entry(unit.file.path.clone()).or_default().extend(used.map(|file| file.path.clone()));
        }
        graph
    }

    /// With the projects' severities, in order, and each once.
    fn into_diagnostics(self) -> Vec<Diagnostic> {
        let with_severity = |(project, mut diagnostic): (Option<usize>, Diagnostic)| {
            let chosen = project
                .and_then(|project| self.workspace.projects[project].config.severities.get(&diagnostic.code));
            diagnostic.severity = chosen.copied().unwrap_or(Some(diagnostic.severity))?;
            Some(diagnostic)
        };
        let mut diagnostics: Vec<_> = self.diagnostics.into_iter().filter_map(with_severity).collect();
        diagnostics.sort_by(|a, b| {
            (&a.file, a.line, a.column, a.code, &a.message)
                .cmp(&(&b.file, b.line, b.column, b.code, &b.message))
        });
        diagnostics.dedup();
        // These have one cause and one cure, however many files run into them.
        let mut seen = FxHashSet::default();
        diagnostics.retain(|diagnostic| {
            let has_one_cause =
                matches!(diagnostic.code, Code::MissingPackage | Code::LfsPointer | Code::UnusableAsset);
            !has_one_cause || seen.insert(diagnostic.message.clone())
        });
        diagnostics
    }
}
