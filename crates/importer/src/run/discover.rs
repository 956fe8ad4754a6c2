//! From the paths that the caller gave to projects and input files.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use crate::diagnostic::{Code, Diagnostic, Finding};
use crate::files::{FileKind, with_slashes};
use crate::link::outside;
use crate::options::Choice;
use crate::project::{Project, Setup, find_root, walk};
use crate::workspace::{File, Workspace};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    /// The caller named it.
    Named,
    /// It is a document or sheet in a named folder.
    Found,
    /// Nothing refers to it, and it is wanted if it is a usable image or font.
    Included,
}

#[derive(Default)]
pub(super) struct Discovery {
    pub inputs: Vec<(File, Role)>,
    /// The folders that were named.
    pub folders: Vec<PathBuf>,
    /// What the options say, with real paths.
    pub setup: Setup,
    /// Each with the project whose settings apply to it.
    pub diagnostics: Vec<(Option<usize>, Diagnostic)>,
}

struct Discoverer<'a> {
    workspace: &'a mut Workspace,
    found: Discovery,
    root: Option<PathBuf>,
    roots_by_folder: FxHashMap<PathBuf, Option<PathBuf>>,
}

pub(super) fn discover(workspace: &mut Workspace, paths: &[PathBuf]) -> Discovery {
    let mut discoverer = Discoverer {
        workspace,
        found: Discovery::default(),
        root: None,
        roots_by_folder: FxHashMap::default(),
    };
    if discoverer.set_root().is_some() {
        for path in paths {
            discoverer.add(path);
        }
        discoverer.add_included();
        discoverer.found.inputs.sort();
        discoverer.found.inputs.dedup_by(|later, earlier| later.0 == earlier.0);
        discoverer.add_options();
        discoverer.set_prefixes();
    }
    discoverer.found
}

impl Discoverer<'_> {
    fn report(&mut self, project: Option<usize>, path: &Path, finding: Finding) {
        self.found.diagnostics.push((project, self.workspace.files.whole(path).place(finding)));
    }

    fn real_path(&mut self, path: &Path) -> Option<PathBuf> {
        let files = &self.workspace.files;
        let real = files.real_path(path).map_err(|cause| files.unreadable(path, cause));
        real.map_err(|finding| self.report(None, path, finding)).ok()
    }

    fn set_root(&mut self) -> Option<()> {
        let Some(root) = self.workspace.options.root.clone() else { return Some(()) };
        let real = self.real_path(&root)?;
        if !self.workspace.files.is_folder(&real) {
            self.report(None, &root, Finding::new(Code::NoInput, "the root must be a folder"));
            return None;
        }
        self.root = Some(real);
        Some(())
    }

    fn add(&mut self, given: &Path) -> Option<()> {
        let path = self.real_path(given)?;
        let files = &self.workspace.files;
        if files.is_folder(&path) {
            self.add_folder(path);
            return Some(());
        }
        if FileKind::of(&path).is_none_or(|kind| kind == FileKind::Scene) {
            let message = "this is not a UXML, USS, image, font or `.asset` file, going by its extension";
            self.report(None, &path, Finding::new(Code::NoInput, message));
            return None;
        }
        // Some services run with `/` as their working directory, which is no project.
        let is_near = path.starts_with(&files.working_folder) && files.working_folder.parent().is_some();
        let fallback = if is_near { files.working_folder.clone() } else { path.parent()?.to_owned() };
        let file = self.file(path, &fallback)?;
        self.found.inputs.push((file, Role::Named));
        Some(())
    }

    fn add_folder(&mut self, folder: PathBuf) {
        let walk = walk(&self.workspace.files, &folder);
        // A mistake in the settings does not explain why a folder gives nothing.
        let outcomes = |found: &Discovery| {
            found.inputs.len()
                + found.diagnostics.iter().filter(|(_, found)| found.code != Code::InvalidConfig).count()
        };
        let known = outcomes(&self.found);
        for (path, finding) in walk.failures {
            self.report(None, &path, finding);
        }
        let (sources, others): (Vec<_>, Vec<_>) = walk
            .files
            .into_iter()
            .partition(|(_, kind)| matches!(kind, FileKind::Document | FileKind::Sheet));
        let no_input = match sources.is_empty() {
            true => Finding::new(Code::NoInput, "this folder holds no UXML or USS file to import"),
            false => Finding::new(
                Code::NoInput,
                "`exclude` in uitk.toml leaves out every UXML and USS file of this folder",
            )
            .advice("name the files themselves, or change `exclude`"),
        };
        for (path, _) in sources {
            let file = self.file(path, &folder).filter(|file| !self.is_excluded(file));
            self.found.inputs.extend(file.map(|file| (file, Role::Found)));
        }
        for link in walk.links {
            self.add_link(&link, &folder);
        }
        self.add_unreferenced(others, &folder);
        if outcomes(&self.found) == known {
            self.report(None, &folder, no_input);
        }
        self.found.folders.push(folder);
    }

    /// A link within the project adds its target; one that leaves the project is reported.
    fn add_link(&mut self, link: &Path, folder: &Path) -> Option<()> {
        let target = self.workspace.files.real_path(link).ok()?;
        let is_source = [link, &target]
            .into_iter()
            .all(|path| matches!(FileKind::of(path), Some(FileKind::Document | FileKind::Sheet)));
        if !is_source && !self.workspace.files.is_folder(&target) {
            return None;
        }
        let project = self.file(link.to_owned(), folder).filter(|file| !self.is_excluded(file))?.project;
        if !self.workspace.projects[project].contains(&target) {
            self.report(Some(project), link, outside(self.workspace.files.show(link)));
        } else if is_source {
            self.found.inputs.push((File { project, path: target }, Role::Found));
        }
        Some(())
    }

    fn add_unreferenced(&mut self, candidates: Vec<(PathBuf, FileKind)>, folder: &Path) {
        let takes_all = self.workspace.options.include_unreferenced;
        if !takes_all && self.found.inputs.is_empty() {
            // The folder may hold only art that its `uitk.toml` includes.
            self.project_of(folder, folder);
        }
        for (path, _) in candidates.into_iter().filter(|(_, kind)| FileKind::ART.contains(kind)) {
            if takes_all
                || self.workspace.projects.iter().any(|project| project.config.included.contains(&path))
            {
                let file = self.file(path, folder).filter(|file| !self.is_excluded(file));
                self.found.inputs.extend(file.map(|file| (file, Role::Included)));
            }
        }
    }

    /// What `uitk.toml` includes from outside the named folders goes with any part of its project.
    fn add_included(&mut self) {
        let used: BTreeSet<_> = self.found.inputs.iter().map(|(file, _)| file.project).collect();
        for index in used {
            let project = &self.workspace.projects[index];
            let is_wanted = |path: &&PathBuf| {
                project.contains(path)
                    && !project.config.excludes(path)
                    && !self.found.folders.iter().any(|folder| path.starts_with(folder))
            };
            let paths = project.config.included.iter().filter(is_wanted).cloned();
            self.found.inputs.extend(paths.map(|path| (File { project: index, path }, Role::Included)));
        }
    }

    fn is_excluded(&self, file: &File) -> bool {
        self.workspace.projects[file.project].config.excludes(&file.path)
    }

    fn file(&mut self, path: PathBuf, fallback_root: &Path) -> Option<File> {
        let project = self.project_of(path.parent()?, fallback_root);
        if !self.workspace.projects[project].contains(&path) {
            let finding = outside(self.workspace.files.show(&path)).severity(crate::Severity::Error);
            self.report(Some(project), &path, finding);
            return None;
        }
        Some(File { project, path })
    }

    fn project_of(&mut self, folder: &Path, fallback_root: &Path) -> usize {
        let Workspace { files, projects, .. } = &mut *self.workspace;
        let root = self.root.as_deref().unwrap_or_else(|| {
            let found = self.roots_by_folder.entry(folder.to_owned());
            found
                .or_insert_with(|| find_root(files, folder).map(Path::to_owned))
                .as_deref()
                .unwrap_or(fallback_root)
        });
        projects.iter().position(|project| project.root == root).unwrap_or_else(|| {
            let (project, diagnostics) = Project::open(files, root);
            self.found.diagnostics.extend(diagnostics.into_iter().map(|diagnostic| (None, diagnostic)));
            projects.push(project);
            projects.len() - 1
        })
    }

    fn add_options(&mut self) {
        let options = self.workspace.options.clone();
        let mut admit = |path: &Path| {
            let real = self.real_path(path)?;
            self.workspace.projects.iter_mut().for_each(|project| project.add_outside_file(&real));
            Some(real)
        };
        let mut choose = |choice| match choice {
            Choice::File(path) => admit(&path).map_or(Choice::Automatic, Choice::File),
            other => other,
        };
        let (panel, theme) = (choose(options.panel), choose(options.theme));
        let stylesheets = options.stylesheets.iter().filter_map(|path| admit(path)).collect();
        self.found.setup = Setup { panel, theme, stylesheets };
    }

    /// With several roots, names start from the folder that holds them all, which keeps them distinct.
    fn set_prefixes(&mut self) {
        let projects = &mut self.workspace.projects;
        let mut used: Vec<_> = self.found.inputs.iter().map(|(file, _)| file.project).collect();
        used.dedup();
        let Some(first) = used.first().map(|first| projects[*first].root.clone()) else { return };
        let holds_all =
            |folder: &&Path| used.iter().all(|project| projects[*project].root.starts_with(folder));
        let common = first.ancestors().find(holds_all).unwrap_or(Path::new(""));
        for project in projects {
            let inner = with_slashes(project.root.strip_prefix(common).unwrap_or(&project.root));
            project.prefix = if inner.is_empty() { inner } else { inner + "/" };
        }
    }
}
