//! Finding the root that a file belongs to.

use std::path::Path;

use super::config;
use super::packages::package_name;
use crate::files::{EntryKind, Files};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RootKind {
    UnityProject,
    UnityPackage,
    Folder,
}

impl RootKind {
    pub fn of(files: &Files, root: &Path) -> Self {
        if holds_assets(files, root) || has_project_files(files, root) {
            Self::UnityProject
        } else if package_name(files, root).is_some() {
            Self::UnityPackage
        } else {
            Self::Folder
        }
    }
}

/// The Unity project, Unity package or `uitk.toml` folder that encloses `folder`.
pub(crate) fn find_root<'a>(files: &Files, folder: &'a Path) -> Option<&'a Path> {
    let ancestors = within_repository(files, folder);
    let is_content_of = |root: &Path| {
        let top = folder.strip_prefix(root).ok().and_then(|inner| inner.iter().next());
        top.is_some_and(|top| top == "Assets" || (top == "Packages" && holds_assets(files, root)))
    };
    // Projects have folders named Assets deep inside too, so without Unity's own files the outermost counts.
    let project = ancestors.iter().find(|root| has_project_files(files, root));
    project
        .or_else(|| ancestors.iter().rfind(|root| is_content_of(root)))
        .or_else(|| ancestors.iter().find(|root| package_name(files, root).is_some()))
        .copied()
        .or_else(|| find_config(files, folder))
}

/// The folder of the nearest `uitk.toml`.
pub(crate) fn find_config<'a>(files: &Files, folder: &'a Path) -> Option<&'a Path> {
    within_repository(files, folder).into_iter().find(|folder| files.is_file(&folder.join(config::FILE_NAME)))
}

/// A folder and those above it, as far as the top of a Git repository. A submodule is no such top.
fn within_repository<'a>(files: &Files, folder: &'a Path) -> Vec<&'a Path> {
    let mut ancestors: Vec<_> = folder.ancestors().collect();
    // A package may be cloned into a project, so a repository within `Assets` or `Packages` does not count
    // where that project has Unity's own files.
    files.unobserved(|| {
        if let Some(top) = ancestors.iter().position(|folder| files.is_folder(&folder.join(".git"))) {
            let project = ancestors.iter().position(|folder| has_project_files(files, folder));
            ancestors.truncate(top.max(project.unwrap_or(0)) + 1);
        }
    });
    ancestors
}

fn has_project_files(files: &Files, folder: &Path) -> bool {
    files.is_folder(&folder.join("ProjectSettings")) && holds_assets(files, folder)
        || files.is_file(&folder.join("Packages/manifest.json"))
}

/// Goes by the listing, since on Windows and macOS a game's `assets` would answer to `Assets`.
fn holds_assets(files: &Files, folder: &Path) -> bool {
    let is_assets =
        |(name, kind): &(std::ffi::OsString, EntryKind)| name == "Assets" && *kind != EntryKind::File;
    files.is_folder(&folder.join("Assets"))
        && files.list(folder).is_ok_and(|entries| entries.iter().any(is_assets))
}
