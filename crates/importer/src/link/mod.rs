//! Resolves the references of one file to the names of assets.

mod locate;
mod url;

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use uitk_asset::{Font, Name, StyleSheet};

pub(crate) use locate::outside;
use locate::{kinds_for, missing};
use url::Url;
pub(crate) use url::encode_path;

use crate::MISSING_PREFIX;
use crate::context::{Address, Resolve, Wanted};
use crate::diagnostic::{Code, Finding, Severity};
use crate::files::{FileKind, Files};
use crate::media::Pick;
use crate::project::{Project, Refusal};
use crate::workspace::{Content, File, Unit, Workspace};

/// The images that every panel has. The runtime's build script draws them.
const THEME_ICONS: &str = "tick arrow-left arrow-right arrow-up arrow-down dropdown close info warning error";

pub(crate) struct Linker<'a> {
    workspace: &'a Workspace,
    file: &'a File,
    /// The files that the bundle must hold too.
    pub needs: Vec<File>,
    /// The files that were looked into and found of no use, until they change.
    pub rejected: Vec<File>,
    /// Each distinct reference is resolved, and reported on, once.
    known: FxHashMap<(String, bool, Wanted), Option<Name>>,
    failures: usize,
}

impl Resolve for Linker<'_> {
    fn resolve(&mut self, address: Address, wanted: Wanted) -> (Option<Name>, Option<Finding>) {
        let (Address::Url(text) | Address::Resource(text)) = address;
        let is_resource = matches!(address, Address::Resource(_));
        let key = (text.to_owned(), is_resource, wanted);
        if let Some(known) = self.known.get(&key) {
            return (known.clone(), None);
        }
        let outcome = if is_resource { self.resource(text, wanted) } else { self.url(text.trim(), wanted) };
        let (name, finding) = outcome.unwrap_or_else(|finding| {
            self.failures += 1;
            let (stand_in, wanted) = match wanted {
                Wanted::Image | Wanted::Font => (Some(missing_name(text)), wanted),
                Wanted::Anything if looks_like_font(text) => (Some(Font::DEFAULT.into()), Wanted::Font),
                _ => (None, wanted),
            };
            (stand_in, Some(with_consequence(finding, wanted, is_resource)))
        });
        self.known.insert(key, name.clone());
        (name, finding)
    }
}

/// The built-in theme, or one of its images.
fn in_default_theme(url: &str, wanted: Wanted) -> Result<Name, Finding> {
    let is_icon = |name| THEME_ICONS.split(' ').any(|icon| icon == name);
    let help = match wanted {
        Wanted::Import | Wanted::Sheet if url.trim_end_matches('/') == StyleSheet::DEFAULT_THEME => {
            return Ok(StyleSheet::DEFAULT_THEME.into());
        }
        Wanted::Image | Wanted::Anything if url.strip_prefix("unity-theme://").is_some_and(is_icon) => {
            return Ok(url.into());
        }
        Wanted::Import | Wanted::Sheet => format!("the built-in theme is `{}`", StyleSheet::DEFAULT_THEME),
        _ => format!("the built-in theme's images are {}", THEME_ICONS.replace(' ', ", ")),
    };
    Err(missing(format!("there is no `{url}`")).help(help))
}

fn missing_name(address: &str) -> Name {
    let Ok(Url { path, guid, fragment, .. }) = Url::parse(address) else {
        return format!("{MISSING_PREFIX}{address}").into();
    };
    let file = if path.is_empty() { guid.unwrap_or_default() } else { path };
    let sprite = fragment.filter(|name| !file.contains(name)).map(|name| format!("#{name}"));
    format!("{MISSING_PREFIX}{file}{}", sprite.unwrap_or_default()).into()
}

/// An `.asset` may as well be a sprite or a vector image, and when it is absent only its path can tell.
fn looks_like_font(url: &str) -> bool {
    let path = url.split(['?', '#']).next().unwrap_or(url).to_ascii_lowercase();
    match FileKind::of(path.as_ref()) {
        Some(FileKind::UnityAsset) => path.contains("font") || path.contains("sdf"),
        kind => kind == Some(FileKind::Font),
    }
}

fn with_consequence(finding: Finding, wanted: Wanted, is_resource: bool) -> Finding {
    let (code, consequence) = match wanted {
        _ if finding.code == Code::MissingPackage => return finding,
        Wanted::Sheet => (Code::MissingSheet, "the sheet is skipped"),
        Wanted::Import => (Code::MissingSheet, "the import is skipped"),
        Wanted::Template if is_resource => (Code::MissingTemplate, "its instances show an error label"),
        Wanted::Template => (Code::MissingTemplate, "its instances are dropped"),
        Wanted::Document => (Code::MissingTemplate, "the attribute is left empty"),
        Wanted::Image => (Code::MissingAsset, "no image is shown"),
        Wanted::Font => (Code::MissingAsset, "the default font stands in"),
        Wanted::Anything => (Code::MissingAsset, "it is left out"),
    };
    // Unity looks a `path` up only when the document is shown, so it does not fail the import.
    let is_error = matches!(wanted, Wanted::Sheet | Wanted::Template) && !is_resource;
    Finding {
        code: if finding.code == Code::MissingAsset { code } else { finding.code },
        severity: if is_error { Severity::Error } else { finding.severity.min(Severity::Warning) },
        ..finding.so(consequence)
    }
}

/// The likely reason why a picture lacks a sprite.
fn broken_meta(picture: &Unit, shown: &str) -> Option<Finding> {
    let meta = picture.diagnostics.iter().find(|found| found.code == Code::InvalidMeta)?;
    let message = format!(
        "the sprites of `{shown}` cannot be read, since its `.meta` is damaged at line {}",
        meta.line
    );
    Some(Finding::new(meta.code, message).help(meta.help.clone()))
}

/// The name of the asset, if uitk has a use for it, and what is wrong with the way it was named.
type Outcome = Result<(Option<Name>, Option<Finding>), Finding>;

impl<'a> Linker<'a> {
    pub fn new(workspace: &'a Workspace, file: &'a File) -> Self {
        Self {
            workspace,
            file,
            needs: Vec::new(),
            rejected: Vec::new(),
            known: FxHashMap::default(),
            failures: 0,
        }
    }

    pub fn files(&self) -> &'a Files {
        &self.workspace.files
    }

    pub fn project(&self) -> &'a Project {
        &self.workspace.projects[self.file.project]
    }

    /// The real path of a file that this one may refer to. A file that the caller added from outside can
    /// reach its neighbours, but the project's own files cannot.
    pub fn admit(&self, path: &Path) -> Result<PathBuf, Refusal> {
        let project = self.project();
        let real = project.admit(self.files(), path)?;
        if project.is_external(&real) && !project.is_external(&self.file.path) {
            Err(Refusal::Outside)
        } else {
            Ok(real)
        }
    }

    /// Makes a file part of the bundle without looking into it.
    pub fn need(&mut self, path: PathBuf) -> Name {
        let file = File { project: self.file.project, path };
        let name = self.workspace.name(&file);
        self.needs.push(file);
        name
    }

    /// The file with a GUID, as one Unity asset refers to another.
    pub fn find_guid(&self, guid: &str, kind: FileKind) -> Option<PathBuf> {
        self.project().find_guid(self.files(), &guid.to_ascii_lowercase(), &[kind], Path::new(""))
    }

    fn url(&mut self, text: &str, wanted: Wanted) -> Outcome {
        if text.starts_with("unity-theme:") {
            return in_default_theme(text, wanted).map(|name| (Some(name), None));
        }
        let url = Url::parse(text).map_err(|scheme| {
            missing(format!("a URL cannot start with `{scheme}:`"))
                .advice("put the file in the project, and give its path")
        })?;
        if url.is_built_in() || url.is_inside_theme() && !matches!(wanted, Wanted::Import | Wanted::Sheet) {
            if wanted == Wanted::Font {
                return Ok((Some(Font::DEFAULT.into()), None));
            }
            let message =
                format!("`{}` is built into Unity, and uitk has no copy", url.fragment.unwrap_or(url.path));
            let help = "the reference is right for Unity; to see it in uitk too, use a file of the project";
            return Err(missing(message).severity(Severity::Note).advice(help));
        }
        if wanted == Wanted::Anything
            && !url.path.is_empty()
            && FileKind::of(url.path.as_ref()).is_none_or(|kind| kind == FileKind::Scene)
        {
            return Ok((None, None));
        }
        let (path, finding) = self.locate_url(&url, wanted)?;
        let pick = Pick { file_id: url.file_id, fragment: url.fragment.as_deref() };
        Ok((self.asset(path, wanted, pick)?, finding))
    }

    fn resource(&mut self, text: &str, wanted: Wanted) -> Outcome {
        let (path, fragment) = text.rsplit_once('#').map_or((text, None), |(path, name)| (path, Some(name)));
        let mut outcome = Ok(None);
        for path in self.locate_resource(path, wanted)? {
            outcome = self.asset(path, wanted, Pick { file_id: None, fragment });
            if matches!(outcome, Ok(Some(_))) {
                break;
            }
        }
        Ok((outcome?, None))
    }

    /// The name of what is wanted from a file. Sheets and documents are not opened here, so that reading
    /// one file never recurses into a chain of others.
    pub fn asset(&mut self, path: PathBuf, wanted: Wanted, pick: Pick) -> Result<Option<Name>, Finding> {
        let shown = self.project().relative_name(&path);
        let wrong_kind = || {
            let (code, what) = match wanted {
                Wanted::Sheet | Wanted::Import => (Code::MissingAsset, "a `.uss` or `.tss` file"),
                Wanted::Template | Wanted::Document => (Code::MissingAsset, "a `.uxml` file"),
                Wanted::Image => (Code::UnusableAsset, "an image"),
                Wanted::Font => (Code::UnusableAsset, "a font"),
                Wanted::Anything => return Ok(None),
            };
            Err(Finding::new(code, format!("`{shown}` is not {what}")))
        };
        match FileKind::of(&path).filter(|kind| kinds_for(wanted).contains(kind)) {
            None => return wrong_kind(),
            Some(FileKind::Sheet | FileKind::Document) => return Ok(Some(self.need(path))),
            Some(_) => {}
        }
        let file = File { project: self.file.project, path };
        let unit = self.workspace.unit(&file);
        let outcome = match &unit.content {
            Content::Images(images) if wanted != Wanted::Font => images
                .pick(&unit.name, pick)
                .map(Some)
                .map_err(|absent| broken_meta(&unit, &shown).unwrap_or(absent)),
            Content::Font(_) if wanted != Wanted::Image => Ok(Some(unit.name.clone())),
            Content::Unusable(finding) => Err(finding.clone()),
            _ => wrong_kind(),
        };
        if matches!(outcome, Ok(Some(_))) { &mut self.needs } else { &mut self.rejected }.push(file);
        outcome
    }
}
