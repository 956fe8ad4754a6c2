//! All the sheets of a project, imported or not.
//!
//! A script can attach any sheet to any document, so the lints look through them all before they speak. That
//! happens only when the imported sheets leave a question open.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use uitk_asset::{Dialect, Name, Rule};

use super::Run;
use crate::context::{Address, Context, Resolve, Verbatim, Wanted};
use crate::diagnostic::Finding;
use crate::files::FileKind;
use crate::link::Linker;
use crate::project::RootKind;
use crate::uss::{self, SheetSettings};
use crate::workspace::File;

/// A sheet, read without its images and fonts.
#[derive(Default)]
pub(super) struct Summary {
    pub rules: Vec<Rule>,
    pub imports: Vec<PathBuf>,
}

pub(super) type Summaries = FxHashMap<PathBuf, Summary>;

struct ImportsOnly<'a>(Linker<'a>);

impl Resolve for ImportsOnly<'_> {
    fn resolve(&mut self, address: Address, wanted: Wanted) -> (Option<Name>, Option<Finding>) {
        match wanted {
            Wanted::Import => self.0.resolve(address, wanted),
            _ => Verbatim.resolve(address, wanted),
        }
    }
}

impl Run<'_> {
    /// The one folder in which to look for the sheets that may go with a file, or nothing to look through its
    /// whole project. A plain folder's root may be a home directory, which is too much to list for a hint.
    pub(super) fn folder_of_sheets<'a>(&self, near: &'a File) -> Option<&'a Path> {
        near.path.parent().filter(|_| self.workspace.projects[near.project].kind == RootKind::Folder)
    }

    /// The sheets that may go with a file, each of which is then in `summaries`.
    pub(super) fn project_sheets(&self, near: &File, summaries: &mut Summaries) -> Vec<File> {
        let (files, project) = (&self.workspace.files, &self.workspace.projects[near.project]);
        let paths: Vec<PathBuf> = match self.folder_of_sheets(near) {
            Some(folder) => {
                let paths = files.list(folder).into_iter().flatten().map(|(name, _)| folder.join(name));
                paths.filter(|path| FileKind::of(path) == Some(FileKind::Sheet)).collect()
            }
            None => project.index.of_kind(files, FileKind::Sheet).map(Path::to_owned).collect(),
        };
        let wanted = paths.into_iter().filter(|path| !project.config.excludes(path));
        let sheets: Vec<_> = wanted.map(|path| File { project: near.project, path }).collect();
        for file in &sheets {
            summaries.entry(file.path.clone()).or_insert_with(|| {
                let Ok((source, _)) = files.source(&file.path) else { return Summary::default() };
                let mut resolver = ImportsOnly(Linker::new(self.workspace, file));
                let mut context = Context::new(Dialect::Extended, &mut resolver);
                let rules = uss::read_sheet(&source, SheetSettings::default(), &mut context).rules;
                Summary { rules, imports: resolver.0.needs.into_iter().map(|file| file.path).collect() }
            });
        }
        sheets
    }
}
