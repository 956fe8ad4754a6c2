//! The paths whose change makes Cargo run the build script again.
//!
//! Cargo looks through all of a folder that it is given, and takes an absent path for a change. So a file
//! that was looked for in vain is stood in for by the nearest folder, unless other things go on in that.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};

use crate::Import;
use crate::files::{Files, normalize};

/// All that an import has looked at or for.
pub(super) struct Trail(Receiver<PathBuf>);

impl Trail {
    pub fn record(files: &Files) -> Self {
        let (sender, receiver) = channel();
        files.observer.replace(Some(Box::new(move |path, _| _ = sender.send(normalize(path)))));
        Self(receiver)
    }

    pub fn triggers(self, import: &Import, sources: &Path, output: &Path, package: &Path) -> Vec<PathBuf> {
        let is_calm = |folder: &Path| {
            let is_unity_project =
                |folder: &Path| ["Assets", "Library"].iter().all(|name| folder.join(name).is_dir());
            let is_library = folder.ends_with("Library") && folder.parent().is_some_and(is_unity_project);
            let holds_code = package.starts_with(folder) && folder != sources;
            import.folders.iter().any(|root| folder.starts_with(root))
                && !(output.starts_with(folder) || holds_code || is_library || is_unity_project(folder))
        };
        let looked_at: BTreeSet<_> = self.0.try_iter().collect();
        let present: BTreeSet<_> =
            looked_at.iter().filter_map(|path| path.ancestors().find(|path| path.exists())).collect();
        let mut triggers: Vec<PathBuf> = Vec::new();
        for path in present {
            let is_covered = triggers.last().is_some_and(|folder| path.starts_with(folder));
            if !is_covered && (path.is_file() || is_calm(path)) {
                triggers.push(path.to_owned());
            }
        }
        triggers
    }
}
