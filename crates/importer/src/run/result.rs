//! What an import gives.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::Serialize;
use uitk_asset::{Bundle, Dialect};

use crate::{Diagnostic, Severity};

/// The result of an import. Paths are absolute.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Import {
    /// All that did import. A broken sheet or document is in it as an empty one.
    pub bundle: Bundle,
    /// What is wrong, by file and position.
    pub diagnostics: Vec<Diagnostic>,
    /// The files that were named, or found in a named folder.
    pub inputs: Vec<Input>,
    /// For each file in the bundle, the files that it refers to.
    pub dependencies: BTreeMap<PathBuf, BTreeSet<PathBuf>>,
    /// Every file that was opened, `.meta` files and settings included.
    pub files_read: BTreeSet<PathBuf>,
    /// The roots and packages that were in use. A file that appears elsewhere changes nothing.
    pub folders: BTreeSet<PathBuf>,
}

/// A file that was asked for, and how it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Input {
    /// The file.
    pub path: PathBuf,
    /// Its name in the bundle.
    pub name: String,
    /// The root of its project.
    pub root: PathBuf,
    /// Its dialect.
    pub dialect: Dialect,
    /// For a document whose panel was a guess: the project's other PanelSettings that would show it differently.
    pub other_panels: Vec<PathBuf>,
}

/// How far an import has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// The file that is about to be read.
    pub file: &'a Path,
    /// How many files have been read.
    pub done: usize,
    /// How many are known so far. It grows as references are followed.
    pub total: usize,
}

impl Import {
    /// Whether any diagnostic is an error.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
    }

    /// The bytes that each source file takes in the bundle, by name, the largest first.
    pub fn sizes(&self) -> Vec<(String, usize)> {
        fn stored<T: Serialize>(assets: &BTreeMap<String, T>) -> impl Iterator<Item = (&String, usize)> {
            let size = |asset| {
                postcard::serialize_with_flavor(asset, postcard::ser_flavors::Size::default()).unwrap_or(0)
            };
            assets.iter().map(move |(name, asset)| (name, size(asset)))
        }
        let bundle = &self.bundle;
        let images = stored(&bundle.images).map(|(name, size)| match &*bundle.images[name] {
            uitk_asset::Image::Texture(texture) => (texture.file.as_str(), size),
            _ => (name.as_str(), size),
        });
        let others = stored(&bundle.documents)
            .chain(stored(&bundle.setups))
            .chain(stored(&bundle.sheets))
            .chain(stored(&bundle.fonts))
            .chain(stored(&bundle.panels))
            .chain(bundle.files.iter().map(|(name, bytes)| (name, bytes.len())));
        let mut sizes = BTreeMap::<&str, usize>::new();
        for (name, size) in others.map(|(name, size)| (name.as_str(), size)).chain(images) {
            *sizes.entry(name).or_default() += size;
        }
        let mut sizes: Vec<_> = sizes.into_iter().map(|(name, size)| (name.to_owned(), size)).collect();
        sizes.sort_by_key(|(_, size)| std::cmp::Reverse(*size));
        sizes
    }
}
