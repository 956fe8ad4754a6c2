//! From an address to a file.

use std::path::{Path, PathBuf};

use super::Linker;
use super::url::{Url, encode_path};
use crate::context::Wanted;
use crate::diagnostic::{Code, Finding, MAX_CANDIDATES, did_you_mean};
use crate::files::{FileKind, normalize};
use crate::limits::MAX_DIAGNOSTICS_OF_A_KIND;
use crate::project::{Refusal, RootKind, guid_of};

/// A file, and what is wrong with the way it was named.
pub(super) type Located = (PathBuf, Option<Finding>);

/// The kinds of file that can serve, the preferred first.
pub(super) fn kinds_for(wanted: Wanted) -> &'static [FileKind] {
    use FileKind::*;
    match wanted {
        Wanted::Sheet | Wanted::Import => &[Sheet],
        Wanted::Template | Wanted::Document => &[Document],
        Wanted::Image => &[Picture, Vector, RenderTexture, UnityAsset],
        Wanted::Font => &[Font, UnityAsset],
        Wanted::Anything => &[Picture, Vector, RenderTexture, Font, UnityAsset, Document, Sheet],
    }
}

pub(super) fn missing(message: String) -> Finding {
    Finding::new(Code::MissingAsset, message)
}

impl Linker<'_> {
    pub(super) fn locate_url(&self, url: &Url, wanted: Wanted) -> Result<Located, Finding> {
        let by_path = self.locate_path(url, wanted);
        let Some(guid) = &url.guid else { return by_path };
        let own_guid = by_path.as_ref().ok().and_then(|(path, _)| guid_of(self.files(), path));
        if own_guid.as_ref() == Some(guid) {
            return by_path;
        }
        let like = Path::new(&url.path);
        let own_kind = FileKind::of(like).filter(|kind| kinds_for(wanted).contains(kind)).map(|kind| [kind]);
        let kinds = own_kind.as_ref().map_or(kinds_for(wanted), |kind| kind);
        let Some(path) = self.project().find_guid(self.files(), guid, kinds, like) else {
            let message = format!(
                "no file has the GUID given for `{}`; Unity goes by the path, with a warning",
                url.path
            );
            let stale = own_guid
                .map(|own| Finding::new(Code::StalePath, message).help(format!("write `guid={own}`")));
            return by_path.map(|(path, finding)| (path, stale.or(finding)));
        };
        // A package's paths depend on where a project has put it, so only a project's can be stale.
        let is_stale = !url.path.is_empty() && self.project().kind == RootKind::UnityProject;
        let stale = is_stale.then(|| {
            let now = self.project().url_path(&path);
            let message =
                format!("`{}` is now `{now}`; Unity finds it by its GUID, with a warning", url.path);
            Finding::new(Code::StalePath, message)
                .help(format!("change the path to `project://database/{}`", encode_path(&now)))
        });
        Ok((path, stale))
    }

    fn locate_path(&self, url: &Url, wanted: Wanted) -> Result<Located, Finding> {
        let (files, project) = (self.files(), self.project());
        if url.path.is_empty() {
            return Err(missing(
                url.guid
                    .as_ref()
                    .map_or("the path is empty".into(), |guid| format!("no file has the GUID {guid}")),
            ));
        }
        let base =
            if url.is_from_root { &project.root } else { self.file.path.parent().unwrap_or(&project.root) };
        let path = project.through_packages(files, normalize(&base.join(&url.path))).map_err(|package| {
            Finding::new(
                Code::MissingPackage,
                format!("the package `{package}` is not here; what is in it is left out"),
            )
            .help(project.advice_for_package(files, &package))
        })?;
        match self.admit(&path) {
            Ok(real) => {
                let lower = |path: &Path| path.to_string_lossy().to_lowercase();
                let wrong_case = (real != path && lower(&real) == lower(&path)).then(|| {
                    let message = format!(
                        "`{}` is in the wrong letter case, which only Windows and macOS forgive",
                        url.path
                    );
                    Finding::new(Code::PathCase, message)
                        .help(format!("the file is `{}`", project.relative_name(&real)))
                });
                Ok((real, wrong_case))
            }
            Err(Refusal::Outside) => Err(outside(&url.path)),
            Err(Refusal::Missing) => Err(missing(format!("there is no `{}`", project.relative_name(&path)))
                .help(self.suggest(url, &path, wanted))),
        }
    }

    fn suggest(&self, url: &Url, path: &Path, wanted: Wanted) -> Option<String> {
        if self.failures > MAX_DIAGNOSTICS_OF_A_KIND {
            return None;
        }
        let (files, project) = (self.files(), self.project());
        if !url.is_from_root && self.admit(&normalize(&project.root.join(&url.path))).is_ok() {
            return Some(format!("a path starts from this file's folder: write `/{}`", url.path));
        }
        if let Some(font) = self.likely_source_font(path) {
            return Some(format!(
                "name the font that it was probably made from: `/{}`",
                project.url_path(&font)
            ));
        }
        // A plain folder's root may be a home directory, which is too much to list for a hint.
        if project.kind != RootKind::Folder
            && let [only] = project.index.namesakes(files, path).take(2).collect::<Vec<_>>()[..]
        {
            return Some(format!("did you mean `/{}`?", project.url_path(only)));
        }
        let name = path.file_name()?.to_str()?;
        project.with_listing(files, path.parent()?, |names| {
            if names.len() > MAX_CANDIDATES {
                return None;
            }
            let is_slip = |other: &&str| {
                other.chars().filter(char::is_ascii_digit).eq(name.chars().filter(char::is_ascii_digit))
            };
            let lacks_extension = |other: &&Path| {
                other.file_stem().is_some_and(|stem| stem == name)
                    && FileKind::of(other).is_some_and(|kind| kinds_for(wanted).contains(&kind))
            };
            if let Some(whole) = names.values().map(Path::new).filter(lacks_extension).min() {
                return Some(format!("add the extension: `{}`", whole.display()));
            }
            did_you_mean(name, names.values().filter_map(|name| name.to_str()).filter(is_slip))
        })?
    }

    /// Unity puts `Name SDF.asset` beside `Name.ttf`, and projects often keep it out of version control.
    fn likely_source_font(&self, asset: &Path) -> Option<PathBuf> {
        let stem = asset.file_name()?.to_str()?.strip_suffix(" SDF.asset")?;
        let beside = |extension| asset.with_file_name(format!("{stem}.{extension}"));
        ["ttf", "otf"].into_iter().find_map(|extension| self.admit(&beside(extension)).ok())
    }

    /// The files that a `Resources` path can mean, the preferred first.
    pub(super) fn locate_resource(&self, path: &str, wanted: Wanted) -> Result<Vec<PathBuf>, Finding> {
        let (files, project) = (self.files(), self.project());
        let path = path.replace('\\', "/");
        let find = |path: &str| {
            project.indices().iter().find_map(|index| {
                let found = index.resources(files, path);
                let of_kind = |kind| found.iter().filter(move |path| FileKind::of(path) == Some(kind));
                let found: Vec<_> =
                    kinds_for(wanted).iter().copied().flat_map(of_kind).map(PathBuf::from).collect();
                (!found.is_empty()).then_some(found)
            })
        };
        let in_editor = || {
            let mut folders = ["Assets/Editor Default Resources", ""].into_iter();
            let admit = |folder| self.admit(&normalize(&project.root.join(folder).join(&path))).ok();
            self.workspace.is_for_editor(self.file).then(|| folders.find_map(admit))?.map(|path| vec![path])
        };
        find(&path).or_else(in_editor).ok_or_else(|| {
            let stem = path.rsplit_once('.').map(|(stem, _)| stem).filter(|stem| find(stem).is_some());
            missing(format!("no `Resources` folder holds `{path}`"))
                .help(stem.map(|stem| format!("leave the extension out: `{stem}`")))
        })
    }
}

pub(crate) fn outside(what: impl std::fmt::Display) -> Finding {
    Finding::new(Code::OutsideProject, format!("`{what}` leads outside the project, so it is not read"))
        .advice("pass a `--root` that holds it, or list its folder under `packages` in uitk.toml")
}
