//! Finding a file by something other than its path.
//!
//! Every step is taken only when needed, since a project can hold 100,000 files: the folders are listed on
//! the first question, and `.meta` files are read for the files with the expected name before all files of
//! the expected kind.

use std::cell::{OnceCell, RefCell};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::walk::walk;
use crate::files::{FileKind, Files, decode, meta_path, with_slashes};
use crate::unity::Yaml;

/// How many files with the expected name are asked for their GUID, before all of their kind are.
const MAX_NAMESAKES: usize = 16;

/// The files under some folders.
#[derive(Default)]
pub(crate) struct Index {
    folders: Vec<PathBuf>,
    listing: OnceCell<Vec<(PathBuf, FileKind)>>,
    by_name: OnceCell<FxHashMap<OsString, Vec<usize>>>,
    by_resource: OnceCell<FxHashMap<String, Vec<usize>>>,
    by_guid: RefCell<FxHashMap<FileKind, FxHashMap<String, PathBuf>>>,
}

/// The GUID in the `.meta` beside a file.
pub(crate) fn guid_of(files: &Files, path: &Path) -> Option<String> {
    let head = files.head(&meta_path(path), 512).ok().map(|head| decode(&head).0);
    let guid = head.and_then(|head| Some(Yaml::new(&head).get("guid")?.text().to_ascii_lowercase()));
    files.guids.borrow_mut().insert(path.to_owned(), guid.clone());
    guid
}

impl Index {
    pub fn new(folders: Vec<PathBuf>) -> Self {
        Self { folders, ..Self::default() }
    }

    fn listing(&self, files: &Files) -> &[(PathBuf, FileKind)] {
        self.listing
            .get_or_init(|| self.folders.iter().flat_map(|folder| walk(files, folder).files).collect())
    }

    pub fn of_kind(&self, files: &Files, wanted: FileKind) -> impl Iterator<Item = &Path> {
        self.listing(files).iter().filter(move |(_, kind)| *kind == wanted).map(|(path, _)| path.as_path())
    }

    /// The files whose name is that of `like`.
    pub fn namesakes(&self, files: &Files, like: &Path) -> impl Iterator<Item = &Path> {
        let by_name =
            self.by_name.get_or_init(|| self.group(files, |path| path.file_name().map(OsString::from)));
        self.paths(files, like.file_name().and_then(|name| by_name.get(name)))
    }

    /// The files at a path under some `Resources` folder, whatever their extension.
    pub fn resources(&self, files: &Files, path: &str) -> Vec<&Path> {
        let by_resource = self.by_resource.get_or_init(|| {
            self.group(files, |path| {
                let is_resources = |folder: &&Path| {
                    folder.file_name().is_some_and(|name| name.eq_ignore_ascii_case("Resources"))
                };
                let inner =
                    path.ancestors().filter(is_resources).filter_map(|folder| path.strip_prefix(folder).ok());
                inner.map(|inner| with_slashes(&inner.with_extension("")).to_lowercase()).collect::<Vec<_>>()
            })
        });
        self.paths(files, by_resource.get(&path.to_lowercase())).collect()
    }

    pub fn find_guid(&self, files: &Files, guid: &str, kinds: &[FileKind], like: &Path) -> Option<PathBuf> {
        let namesakes = like.file_name().map(|_| self.namesakes(files, like));
        let namesake = namesakes
            .into_iter()
            .flatten()
            .take(MAX_NAMESAKES)
            .find(|path| guid_of(files, path).is_some_and(|found| found == guid));
        namesake.map(Path::to_owned).or_else(|| {
            kinds.iter().find_map(|kind| {
                let mut by_guid = self.by_guid.borrow_mut();
                let guids = by_guid.entry(*kind).or_insert_with(|| {
                    self.of_kind(files, *kind)
                        .filter_map(|path| Some((guid_of(files, path)?, path.to_owned())))
                        .collect()
                });
                guids.get(guid).cloned()
            })
        })
    }

    fn group<Key: std::hash::Hash + Eq, Keys: IntoIterator<Item = Key>>(
        &self,
        files: &Files,
        keys: impl Fn(&Path) -> Keys,
    ) -> FxHashMap<Key, Vec<usize>> {
        let mut groups = FxHashMap::<_, Vec<_>>::default();
        for (position, (path, _)) in self.listing(files).iter().enumerate() {
            keys(path).into_iter().for_each(|key| groups.entry(key).or_default().push(position));
        }
        groups
    }

    fn paths(&self, files: &Files, positions: Option<&Vec<usize>>) -> impl Iterator<Item = &Path> {
        let listing = self.listing(files);
        positions.into_iter().flatten().map(move |position| listing[*position].0.as_path())
    }
}
