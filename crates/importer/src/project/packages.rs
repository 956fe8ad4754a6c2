//! Where a project's packages are.

use std::collections::VecDeque;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use serde_json::Value;

use super::walk::is_hidden;
use crate::diagnostic::{Code, Diagnostic, Finding, Severity};
use crate::files::{EntryKind, Files, meta_path, normalize};
use crate::limits::{MAX_NAME_BYTES, MAX_TEXT_BYTES};

pub(crate) struct Package {
    pub name: String,
    pub folder: PathBuf,
    /// Whether Unity downloaded it into `Library/PackageCache`.
    pub is_cached: bool,
}

/// Nothing for an absent file; for a broken one, a warning too.
fn read_json(files: &Files, path: &Path, diagnostics: &mut Vec<Diagnostic>) -> Option<Value> {
    let finding = match files.text(path, MAX_TEXT_BYTES).map(|text| serde_json::from_str(&text)) {
        Ok(Ok(value)) => return Some(value),
        Ok(Err(error)) => Finding::new(Code::InvalidConfig, format!("this is not valid JSON ({error})")),
        Err(finding) if finding.code == Code::UnreadableFile => return None,
        Err(finding) => finding,
    };
    let finding = finding.so("the packages that it names are not found").severity(Severity::Warning);
    diagnostics.push(files.whole(path).place(finding));
    None
}

/// It becomes one folder in the names of assets, from which tools make paths.
fn name_in(manifest: &Value) -> Option<String> {
    let name = manifest.get("name")?.as_str()?;
    (!name.contains(['/', '\\']) && name != ".." && name.len() <= MAX_NAME_BYTES).then(|| name.to_owned())
}

/// The name of the Unity package in `folder`. npm has a `package.json` too, so some sign of Unity is needed.
pub(crate) fn package_name(files: &Files, folder: &Path) -> Option<String> {
    let path = folder.join("package.json");
    let manifest = read_json(files, &path, &mut Vec::new())?;
    let name = name_in(&manifest)?;
    let is_for_unity =
        manifest.get("unity").is_some() || name.matches('.').count() >= 2 || files.is_file(&meta_path(&path));
    is_for_unity.then_some(name)
}

/// The packages of the project at `root`. Of two with one name the first counts, as in Unity.
pub(crate) fn find_packages(
    files: &Files,
    root: &Path,
    declared: &[PathBuf],
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Package> {
    let embedded = root.join("Packages");
    let manifest = read_json(files, &embedded.join("manifest.json"), diagnostics);
    let mut local = |folder: PathBuf| {
        let name = name_in(&read_json(files, &folder.join("package.json"), diagnostics)?)?;
        Some(Package { name, folder, is_cached: false })
    };
    let mut packages = Vec::new();
    packages.extend(package_name(files, root).map(|name| Package {
        name,
        folder: root.into(),
        is_cached: false,
    }));
    packages.extend(declared.iter().map(|folder| {
        let name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        local(folder.clone()).unwrap_or(Package { name, folder: folder.clone(), is_cached: false })
    }));

    packages.extend(real_subfolders(files, &embedded).filter_map(&mut local));

    let dependencies = manifest.as_ref().and_then(|manifest| manifest.get("dependencies")?.as_object());
    packages.extend(dependencies.into_iter().flatten().filter_map(|(name, version)| {
        let path = version.as_str()?.strip_prefix("file:")?.replace('\\', "/");
        local(files.real_path(&normalize(&embedded.join(path))).ok()?).filter(|package| package.name == *name)
    }));

    packages.extend(real_subfolders(files, &root.join("Library/PackageCache")).filter_map(|folder| {
        let name = folder.file_name()?.to_str()?.split('@').next()?.to_owned();
        Some(Package { name, folder, is_cached: true })
    }));
    packages
}

/// The folders in `folder` that no link leads to.
fn real_subfolders(files: &Files, folder: &Path) -> impl Iterator<Item = PathBuf> {
    let is_real = files.real_path(folder).is_ok_and(|real| real == folder);
    let entries = is_real.then(|| files.list(folder).ok()).flatten().into_iter().flatten();
    entries.filter(|(_, kind)| *kind == EntryKind::Folder).map(move |(name, _)| folder.join(name))
}

/// The packages in the rest of the repository, the nearest first. Without a repository the search starts two
/// folders up. It is only for a hint, so it gives up early.
pub(super) fn find_nearby(files: &Files, root: &Path) -> Vec<Package> {
    const MAX_DEPTH: usize = 5;
    const MAX_FOLDERS: usize = 5000;
    let levels = root.ancestors().position(|folder| files.is_folder(&folder.join(".git"))).unwrap_or(2);
    let tops = root.ancestors().take(levels + 1).filter(|folder| folder.parent().is_some());
    let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
    for top in tops {
        let mut pending = VecDeque::from([(top.to_owned(), 0)]);
        let limit = seen.len() + MAX_FOLDERS;
        while let Some((folder, depth)) = pending.pop_front().filter(|_| seen.len() < limit) {
            let is_skipped = |name: &OsStr| is_hidden(name) || name == "Library" || name == "node_modules";
            if depth > 0 && folder.file_name().is_some_and(is_skipped) || !seen.insert(folder.clone()) {
                continue;
            }
            if let Some(name) = package_name(files, &folder) {
                found.push(Package { name, folder, is_cached: false });
            } else if depth < MAX_DEPTH {
                pending.extend(real_subfolders(files, &folder).map(|inner| (inner, depth + 1)));
            }
        }
    }
    found
}
