//! Walking a folder as Unity does.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use crate::diagnostic::Finding;
use crate::files::{EntryKind, FileKind, Files};

#[derive(Default)]
pub(crate) struct Walk {
    /// The files of a kind that matters to UI, in a fixed order.
    pub files: Vec<(PathBuf, FileKind)>,
    /// Symbolic links, which are not followed.
    pub links: Vec<PathBuf>,
    pub failures: Vec<(PathBuf, Finding)>,
}

pub(crate) fn is_hidden(name: &OsStr) -> bool {
    let name = name.as_encoded_bytes();
    name.starts_with(b".") || name.ends_with(b"~")
}

pub(crate) fn walk(files: &Files, top: &Path) -> Walk {
    let mut walk = Walk::default();
    let mut folders = vec![top.to_owned()];
    while let Some(folder) = folders.pop() {
        // Cargo and other tools mark their output so.
        if folder != top && files.unobserved(|| files.is_file(&folder.join("CACHEDIR.TAG"))) {
            continue;
        }
        let entries = match files.list(&folder) {
            Ok(entries) => entries,
            Err(cause) => {
                walk.failures.push((folder.clone(), files.unreadable(&folder, cause)));
                continue;
            }
        };
        let has = |wanted: &str| {
            entries.binary_search_by(|(name, _)| name.as_os_str().cmp(wanted.as_ref())).is_ok()
        };
        let is_unity_content =
            || folder.iter().any(|part| part == "Assets" || part == "Packages") && !has("Assets");
        for (name, kind) in entries.iter().filter(|(name, _)| !is_hidden(name)) {
            match (kind, name.to_str()) {
                (EntryKind::File, _) => {
                    walk.files.extend(FileKind::of(name.as_ref()).map(|kind| (folder.join(name), kind)))
                }
                (_, Some("node_modules")) => {}
                (_, Some("Library")) if !is_unity_content() && !has("Library.meta") => {}
                (_, Some("Temp" | "Logs" | "obj" | "ProjectSettings" | "UserSettings"))
                    if has("Assets") && has("ProjectSettings") => {}
                (EntryKind::Folder, _) => folders.push(folder.join(name)),
                (EntryKind::Link, _) => walk.links.push(folder.join(name)),
            }
        }
    }
    walk
}
