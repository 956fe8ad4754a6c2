//! The only place that touches files, on disk or in memory.
//!
//! Reading never follows a symbolic link in the last part of a path. Callers resolve a path with
//! [`Files::real_path`] and check where it leads first, so a `.meta` or `package.json` that is a link
//! cannot reach out of the project either.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek};
use std::path::{Component, Path, PathBuf};

use uitk_asset::Bytes;

use crate::diagnostic::{Code, Finding, Source};
use crate::limits::MAX_TEXT_BYTES;

/// What a file holds, going by its extension in any letter case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum FileKind {
    Document,
    Sheet,
    Picture,
    Vector,
    RenderTexture,
    Font,
    /// An `.asset`, which may be a FontAsset, PanelSettings or anything else.
    UnityAsset,
    /// A scene or a prefab.
    Scene,
}

impl FileKind {
    /// The kinds that can be an image or a font.
    pub const ART: &[Self] =
        &[Self::Picture, Self::Vector, Self::RenderTexture, Self::Font, Self::UnityAsset];

    pub fn of(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "uxml" => Self::Document,
            "uss" | "tss" => Self::Sheet,
            "png" | "jpg" | "jpeg" | "tga" | "psd" => Self::Picture,
            // Unity reads these too, so they are found, and then named as unsupported.
            "psb" | "bmp" | "gif" | "tif" | "tiff" | "exr" | "hdr" => Self::Picture,
            "svg" => Self::Vector,
            "rendertexture" => Self::RenderTexture,
            "ttf" | "otf" | "ttc" => Self::Font,
            "asset" => Self::UnityAsset,
            "unity" | "prefab" => Self::Scene,
            _ => return None,
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum EntryKind {
    File,
    Folder,
    Link,
}

pub(crate) trait Reader: BufRead + Seek {}

impl<T: BufRead + Seek> Reader for T {}

/// How an import is about to depend on a path.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Look {
    /// On whether it exists, or on what the file holds.
    At,
    /// On what is in the folder.
    Into,
}

/// Observers go through every folder above a path, and a reference can name millions that do not exist.
const MAX_OBSERVED_DEPTH: usize = 128;

/// Is told of a path before it is looked at, so that no change can fall between reading and watching.
pub(crate) type Observer = Box<dyn FnMut(&Path, Look) + Send>;

#[derive(Default)]
pub(crate) struct Files {
    memory: Option<BTreeMap<PathBuf, Bytes>>,
    /// What relative paths start from.
    pub working_folder: PathBuf,
    pub opened: RefCell<BTreeSet<PathBuf>>,
    /// The GUIDs that were asked for, by the path of the asset.
    pub guids: RefCell<BTreeMap<PathBuf, Option<String>>>,
    pub observer: RefCell<Option<Observer>>,
}

impl Files {
    pub fn on_disk() -> Self {
        Self { working_folder: canonical(Path::new(".")).unwrap_or_default(), ..Self::default() }
    }

    pub fn in_memory(sources: impl Iterator<Item = (PathBuf, Bytes)>) -> Self {
        let working_folder = PathBuf::from("/");
        let memory = sources.map(|(name, bytes)| (normalize(&working_folder.join(name)), bytes)).collect();
        Self { memory: Some(memory), working_folder, ..Self::default() }
    }

    /// The same files, for another thread. What it reads is neither noted nor observed.
    pub fn off_the_record(&self) -> Self {
        Self { memory: self.memory.clone(), working_folder: self.working_folder.clone(), ..Self::default() }
    }

    fn observe(&self, path: &Path, look: Look) {
        if let Some(observer) = &mut *self.observer.borrow_mut()
            && path.iter().nth(MAX_OBSERVED_DEPTH).is_none()
        {
            observer(&self.working_folder.join(path), look);
        }
    }

    /// Looks at files whose changes are no reason to import again.
    pub fn unobserved<T>(&self, look: impl FnOnce() -> T) -> T {
        let observer = self.observer.take();
        let found = look();
        self.observer.replace(observer);
        found
    }

    /// The absolute path, without links, of something that exists.
    pub fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        self.observe(path, Look::At);
        let path = self.working_folder.join(path);
        if self.memory.is_none() {
            return canonical(&path);
        }
        let path = normalize(&path);
        if self.is_file(&path) || self.is_folder(&path) {
            Ok(path)
        } else {
            Err(io::ErrorKind::NotFound.into())
        }
    }

    pub fn is_file(&self, path: &Path) -> bool {
        self.observe(path, Look::At);
        self.memory.as_ref().map_or_else(|| path.is_file(), |memory| memory.contains_key(path))
    }

    pub fn is_folder(&self, path: &Path) -> bool {
        self.observe(path, Look::At);
        let Some(memory) = &self.memory else { return path.is_dir() };
        memory.range(path.to_owned()..).next().is_some_and(|(next, _)| next != path && next.starts_with(path))
    }

    /// What is in a folder, by name.
    pub fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, EntryKind)>> {
        self.observe(folder, Look::Into);
        let mut entries = Vec::new();
        if let Some(memory) = &self.memory {
            for rest in
                memory.range(folder.to_owned()..).map_while(|(path, _)| path.strip_prefix(folder).ok())
            {
                let kind = if rest.iter().nth(1).is_some() { EntryKind::Folder } else { EntryKind::File };
                entries.extend(rest.iter().next().map(|name| (name.to_owned(), kind)));
            }
            entries.dedup();
            return Ok(entries);
        }
        for entry in std::fs::read_dir(folder)? {
            let entry = entry?;
            let kind = match entry.file_type()? {
                kind if kind.is_dir() => EntryKind::Folder,
                kind if kind.is_symlink() => EntryKind::Link,
                _ => EntryKind::File,
            };
            entries.push((entry.file_name(), kind));
        }
        entries.sort_unstable();
        Ok(entries)
    }

    /// Opens an ordinary file of at most `limit` bytes, and says how long it is.
    pub fn open(&self, path: &Path, limit: u64) -> Result<(Box<dyn Reader>, u64), Finding> {
        self.observe(path, Look::At);
        let (reader, length): (Box<dyn Reader>, _) = match &self.memory {
            Some(memory) => {
                let bytes = memory.get(path).ok_or_else(|| self.unreadable(path, "there is no such file"))?;
                (Box::new(Cursor::new(bytes.clone())), bytes.len() as u64)
            }
            None => {
                let metadata = path.symlink_metadata().map_err(|cause| self.unreadable(path, cause))?;
                if !metadata.is_file() {
                    return Err(self.unreadable(path, "it is a link, a folder or a device, not a plain file"));
                }
                let file = std::fs::File::open(path).map_err(|cause| self.unreadable(path, cause))?;
                (Box::new(BufReader::new(file)), metadata.len())
            }
        };
        self.opened.borrow_mut().insert(path.to_owned());
        if length > limit {
            let message = format!("`{}` is larger than the limit of {} MiB", self.show(path), limit >> 20);
            return Err(Finding::new(Code::LimitExceeded, message));
        }
        Ok((reader, length))
    }

    /// Up to `count` bytes from the start of a file.
    pub fn head(&self, path: &Path, count: u64) -> Result<Vec<u8>, Finding> {
        self.take(path, u64::MAX, count)
    }

    /// All of a file of at most `limit` bytes.
    pub fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, Finding> {
        self.take(path, limit, limit)
    }

    fn take(&self, path: &Path, limit: u64, count: u64) -> Result<Vec<u8>, Finding> {
        let (reader, length) = self.open(path, limit)?;
        let mut bytes = Vec::with_capacity(length.min(count) as usize);
        reader.take(count).read_to_end(&mut bytes).map_err(|cause| self.unreadable(path, cause))?;
        if bytes.starts_with(b"version https://git-lfs") {
            let message = format!("`{}` is a Git LFS pointer, not the file itself", self.show(path));
            return Err(Finding::new(Code::LfsPointer, message).advice("run `git lfs pull`"));
        }
        Ok(bytes)
    }

    /// A file as text: UTF-8, or UTF-16 with a byte-order mark.
    pub fn text(&self, path: &Path, limit: u64) -> Result<String, Finding> {
        Ok(decode(&self.read(path, limit)?).0)
    }

    /// A file that people write, and a warning if some of its bytes are not text.
    pub fn source(&self, path: &Path) -> Result<(Source, Option<Finding>), Finding> {
        const HELP: &str = "save the file as UTF-8";
        let (text, had_errors) = decode(&self.read(path, MAX_TEXT_BYTES)?);
        if text.contains('\0') {
            let message = format!("`{}` holds zero bytes, so it is not UTF-8 text", self.show(path));
            return Err(Finding::new(Code::InvalidEncoding, message).advice(HELP));
        }
        let warning = had_errors.then(|| text.find(char::REPLACEMENT_CHARACTER)).flatten().map(|at| {
            let message = "the file is not valid UTF-8; what cannot be read becomes \u{fffd}";
            Finding::new(Code::InvalidEncoding, message).at(at..at + 3).advice(HELP)
        });
        Ok((Source::new(self.shorten(path), text), warning))
    }

    /// A place for diagnostics about a file as a whole.
    pub fn whole(&self, path: &Path) -> Source {
        Source::new(self.shorten(path), "")
    }

    fn shorten<'a>(&self, path: &'a Path) -> &'a Path {
        match path.strip_prefix(&self.working_folder) {
            Ok(rest) if rest.as_os_str().is_empty() => Path::new("."),
            Ok(rest) => rest,
            Err(_) => path,
        }
    }

    /// A path as messages give it.
    pub fn show<'a>(&self, path: &'a Path) -> std::path::Display<'a> {
        self.shorten(path).display()
    }

    pub fn unreadable(&self, path: &Path, cause: impl std::fmt::Display) -> Finding {
        Finding::new(Code::UnreadableFile, format!("cannot read `{}`: {cause}", self.show(path)))
    }
}

pub(crate) fn decode(bytes: &[u8]) -> (String, bool) {
    let (text, _, had_errors) = encoding_rs::UTF_8.decode(bytes);
    (text.into_owned(), had_errors)
}

/// The absolute path without links.
///
/// On Windows, `dunce::canonicalize` keeps the `\\?\` of a long path, which then does not start with its own root.
/// So only the drive is given to dunce; the standard library opens long paths in either form.
pub(crate) fn canonical(path: &Path) -> io::Result<PathBuf> {
    let real = path.canonicalize()?;
    let drive = real.ancestors().last().unwrap_or(&real);
    Ok(dunce::simplified(drive).join(real.strip_prefix(drive).unwrap_or(&real)))
}

/// Removes `.` and `..` without looking at the disk.
pub(crate) fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => drop(normal.pop()),
            _ => normal.push(component),
        }
    }
    normal
}

/// The `.meta` file that goes with an asset.
pub(crate) fn meta_path(path: &Path) -> PathBuf {
    path.with_added_extension("meta")
}

/// A relative path with `/` on every platform.
pub(crate) fn with_slashes(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}
