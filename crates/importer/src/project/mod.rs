//! A root with its packages and settings: which files belong to it, and what they are called.

mod config;
mod index;
mod packages;
mod root;
mod walk;

use std::cell::{OnceCell, RefCell};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use uitk_asset::Dialect;

pub(crate) use config::{Config, FILE_NAME as CONFIG_FILE, Setup, StandIn};
pub(crate) use index::{Index, guid_of};
use packages::Package;
pub(crate) use root::{RootKind, find_root};
pub(crate) use walk::{is_hidden, walk};

use crate::diagnostic::Diagnostic;
use crate::files::{FileKind, Files, decode, meta_path, with_slashes};
use crate::unity::Yaml;

/// What the names of files that the caller added from outside the root start with.
const EXTERNAL: &str = "External";

pub(crate) struct Project {
    pub root: PathBuf,
    pub kind: RootKind,
    pub config: Config,
    /// What its names start with when an import holds several projects.
    pub prefix: String,
    packages: Vec<Package>,
    /// Those that it does not declare, but might mean.
    nearby_packages: OnceCell<Vec<Package>>,
    /// The folders outside the root, or in its package cache, that may be read, each with its name.
    mounts: Vec<(PathBuf, String)>,
    /// Its own files and those of its local packages.
    pub index: Index,
    cached_index: Index,
    /// The entries of folders, by their names in lower case.
    listings: RefCell<FxHashMap<PathBuf, FxHashMap<String, OsString>>>,
    /// Whether it is known to use Unity 6.5 or later.
    pub has_inline_variables: bool,
}

/// Why a path gives no file.
pub(crate) enum Refusal {
    Missing,
    Outside,
}

impl Project {
    pub fn open(files: &Files, root: &Path) -> (Self, Vec<Diagnostic>) {
        let (config, mut diagnostics) = root::find_config(files, root)
            .map(|folder| Config::read(files, folder, root))
            .unwrap_or_default();
        let kind = RootKind::of(files, root);
        let packages = packages::find_packages(files, root, &config.packages, &mut diagnostics);
        let mounted =
            packages.iter().filter(|package| package.is_cached || !package.folder.starts_with(root));
        let mounts =
            mounted.map(|package| (package.folder.clone(), format!("Packages/{}/", package.name))).collect();

        let mut own = match kind {
            RootKind::UnityProject => vec![root.join("Assets"), root.join("Packages")],
            _ => vec![root.to_owned()],
        };
        own.retain(|folder| files.real_path(folder).is_ok_and(|real| real == *folder));
        let mut cached = Vec::new();
        for package in &packages {
            let folders = if package.is_cached { &mut cached } else { &mut own };
            if !folders.iter().any(|folder| package.folder.starts_with(folder)) {
                folders.push(package.folder.clone());
            }
        }
        let project = Self {
            root: root.to_owned(),
            kind,
            config,
            prefix: String::new(),
            packages,
            nearby_packages: OnceCell::new(),
            mounts,
            index: Index::new(own),
            cached_index: Index::new(cached),
            listings: RefCell::default(),
            has_inline_variables: unity_version(files, root).is_some_and(|version| version >= [6000, 5]),
        };
        (project, diagnostics)
    }

    /// Lets in the folder of a file that the caller named.
    pub fn add_outside_file(&mut self, path: &Path) {
        if let (None, Some(folder)) = (self.mount_of(path), path.parent()) {
            let count = self.mounts.iter().filter(|(_, name)| name.starts_with(EXTERNAL)).count();
            let name = if count == 0 { format!("{EXTERNAL}/") } else { format!("{EXTERNAL}{}/", count + 1) };
            self.mounts.push((folder.to_owned(), name));
        }
    }

    /// The folders that its files are in.
    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        self.all_mounts().map(|(folder, _)| folder)
    }

    fn all_mounts(&self) -> impl Iterator<Item = (&Path, &str)> {
        let others = self.mounts.iter().map(|(folder, name)| (folder.as_path(), name.as_str()));
        std::iter::once((self.root.as_path(), "")).chain(others)
    }

    fn mount_of(&self, path: &Path) -> Option<(&Path, &str)> {
        self.all_mounts()
            .filter(|(folder, _)| path.starts_with(folder))
            .max_by_key(|(folder, _)| folder.as_os_str().len())
    }

    pub fn is_external(&self, path: &Path) -> bool {
        self.mount_of(path).is_some_and(|(_, name)| name.starts_with(EXTERNAL))
    }

    pub fn contains(&self, path: &Path) -> bool {
        self.mount_of(path).is_some()
    }

    /// Whether a path is in a part of the project that holds no sources, such as `.git` or `Library`.
    pub fn skips(&self, path: &Path) -> bool {
        let Some(inner) = self.mount_of(path).and_then(|(folder, _)| path.strip_prefix(folder).ok()) else {
            return false;
        };
        let is_output = ["Library", "Temp", "Logs"].iter().any(|folder| inner.starts_with(folder));
        inner.iter().any(is_hidden)
            || is_output && !inner.starts_with("Library/PackageCache") && self.kind == RootKind::UnityProject
    }

    /// The path from the root of a file that it contains.
    pub fn relative_name(&self, path: &Path) -> String {
        let (folder, name) = self.mount_of(path).unwrap_or((&self.root, ""));
        format!("{name}{}", with_slashes(path.strip_prefix(folder).unwrap_or(path)))
    }

    /// The path that a `project://` URL has for a file, in which a package goes by its name.
    pub fn url_path(&self, path: &Path) -> String {
        let in_package = self
            .packages
            .iter()
            .find_map(|package| Some((package, path.strip_prefix(&package.folder).ok()?)));
        match in_package {
            Some((package, inner)) => format!("Packages/{}/{}", package.name, with_slashes(inner)),
            None => self.relative_name(path),
        }
    }

    pub fn dialect_of(&self, files: &Files, path: &Path) -> Dialect {
        let in_unity = self.packages.iter().any(|package| path.starts_with(&package.folder))
            && self.kind == RootKind::UnityProject
            || self.kind != RootKind::Folder && path.starts_with(&self.root);
        let usual =
            || if in_unity || files.is_file(&meta_path(path)) { Dialect::Unity } else { Dialect::Extended };
        self.config.dialect.unwrap_or_else(usual)
    }

    /// Follows `Packages/<name>` to where that package is. The error is the name of one that is absent.
    pub fn through_packages(&self, files: &Files, path: PathBuf) -> Result<PathBuf, String> {
        let embedded = self.root.join("Packages");
        let Ok(inner) = path.strip_prefix(&embedded) else { return Ok(path) };
        let mut parts = inner.iter();
        let name = parts.next().unwrap_or_default().to_string_lossy();
        match self.packages.iter().find(|package| package.name == name) {
            Some(package) => Ok(package.folder.join(parts.as_path())),
            None if parts.next().is_none() || files.is_folder(&embedded.join(&*name)) => Ok(path),
            None => Err(name.into_owned()),
        }
    }

    /// How to get a package that is absent.
    pub fn advice_for_package(&self, files: &Files, name: &str) -> String {
        let nearby = self
            .nearby_packages
            .get_or_init(|| files.unobserved(|| packages::find_nearby(files, &self.root)));
        let Some(package) = nearby.iter().find(|package| package.name == name) else {
            return "open the project in Unity once to fetch it, or list its folder under `packages` in uitk.toml".into();
        };
        let base = root::find_config(files, &self.root).unwrap_or(&self.root);
        let shared = base.iter().zip(&package.folder).take_while(|(a, b)| a == b).count();
        let path: PathBuf = base
            .iter()
            .skip(shared)
            .map(|_| "..".as_ref())
            .chain(package.folder.iter().skip(shared))
            .collect();
        format!(
            "it is in `{}`: put `packages = [\"{}\"]` in `{}`",
            files.show(&package.folder),
            with_slashes(&path),
            files.show(&base.join(CONFIG_FILE))
        )
    }

    /// The real path of a file that may be read. Letter case is forgiven where no exact name exists.
    pub fn admit(&self, files: &Files, path: &Path) -> Result<PathBuf, Refusal> {
        let (folder, _) = self.mount_of(path).ok_or(Refusal::Outside)?;
        let real = files
            .real_path(path)
            .ok()
            .or_else(|| self.in_any_case(files, folder, path))
            .ok_or(Refusal::Missing)?;
        match self.contains(&real) {
            true if files.is_file(&real) => Ok(real),
            true => Err(Refusal::Missing),
            false => Err(Refusal::Outside),
        }
    }

    fn in_any_case(&self, files: &Files, folder: &Path, path: &Path) -> Option<PathBuf> {
        path.strip_prefix(folder).ok()?.iter().try_fold(folder.to_owned(), |folder, part| {
            let exact = files.real_path(&folder.join(part)).ok();
            exact.or_else(|| {
                let name = self.with_listing(files, &folder, |names| {
                    names.get(&part.to_string_lossy().to_lowercase()).cloned()
                });
                files.real_path(&folder.join(name??)).ok()
            })
        })
    }

    /// Looks at the entries of one of its folders, by their names in lower case.
    pub fn with_listing<T>(
        &self,
        files: &Files,
        folder: &Path,
        look: impl FnOnce(&FxHashMap<String, OsString>) -> T,
    ) -> Option<T> {
        let folder = files.real_path(folder).ok().filter(|real| self.contains(real))?;
        let mut listings = self.listings.borrow_mut();
        Some(look(listings.entry(folder).or_insert_with_key(|folder| {
            let entries = files.list(folder).into_iter().flatten();
            entries.map(|(name, _)| (name.to_string_lossy().to_lowercase(), name)).collect()
        })))
    }

    /// Its own files, then those of the package cache.
    pub fn indices(&self) -> [&Index; 2] {
        [&self.index, &self.cached_index]
    }

    /// The file with a GUID, which is of one of `kinds` and probably has the name of `like`.
    pub fn find_guid(&self, files: &Files, guid: &str, kinds: &[FileKind], like: &Path) -> Option<PathBuf> {
        self.indices().iter().find_map(|index| index.find_guid(files, guid, kinds, like))
    }
}

fn unity_version(files: &Files, root: &Path) -> Option<[u32; 2]> {
    let path = files
        .real_path(&root.join("ProjectSettings/ProjectVersion.txt"))
        .ok()
        .filter(|path| path.starts_with(root))?;
    let (text, _) = decode(&files.head(&path, 512).ok()?);
    let version = Yaml::new(&text).get("m_EditorVersion")?.text();
    let mut numbers = version.split('.').map(str::parse);
    Some([numbers.next()?.ok()?, numbers.next()?.ok()?])
}
