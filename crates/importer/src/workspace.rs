//! The projects of an import, and each file read into a [`Unit`], once.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;
use uitk_asset::{Bytes, Dialect, Font, Name, StyleSheet};

use crate::context::{Context, Mentions};
use crate::diagnostic::{Diagnostic, Finding, Severity, Source, Span};
use crate::files::{FileKind, Files, has_extension};
use crate::link::Linker;
use crate::media::{self, Images};
use crate::options::Options;
use crate::project::Project;
use crate::unity::{self, Panel};
use crate::uss;
use crate::uxml::{self, Document, DocumentSettings};

/// A file as one project sees it. Its path is real, and the project contains it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct File {
    pub project: usize,
    pub path: PathBuf,
}

/// All that follows from one file.
pub(crate) struct Unit {
    pub file: File,
    pub name: Name,
    pub source: Source,
    pub content: Content,
    pub diagnostics: Vec<Diagnostic>,
    /// The files that the bundle must hold with it.
    pub needs: Vec<File>,
    /// The files that it would need if they were usable.
    pub rejected: Vec<File>,
    pub mentions: Mentions,
    /// The bytes of a picture or font, once a bundle has asked for them.
    pub body: OnceLock<Result<Bytes, Finding>>,
}

pub(crate) enum Content {
    /// With where each import is written.
    Sheet(Arc<StyleSheet>, Vec<Span>),
    Document(Document),
    Images(Images),
    Font(Arc<Font>),
    Panel(Panel),
    /// A Unity asset that has nothing to do with UI.
    Other,
    /// An image, font or Unity asset that cannot be used. Whoever refers to it reports why.
    Unusable(Finding),
}

pub(crate) struct Workspace {
    pub files: Files,
    pub options: Options,
    pub projects: Vec<Project>,
    pub units: RefCell<FxHashMap<File, Arc<Unit>>>,
}

impl Workspace {
    pub fn name(&self, file: &File) -> Name {
        let project = &self.projects[file.project];
        format!("{}{}", project.prefix, project.relative_name(&file.path)).into()
    }

    pub fn dialect(&self, file: &File) -> Dialect {
        self.options
            .dialect
            .unwrap_or_else(|| self.projects[file.project].dialect_of(&self.files, &file.path))
    }

    /// Whether a file is in a folder that Unity keeps out of built games.
    pub fn is_for_editor(&self, file: &File) -> bool {
        let name = self.projects[file.project].relative_name(&file.path);
        name.split('/').any(|part| part == "Editor" || part == "Editor Default Resources")
    }

    pub fn unit(&self, file: &File) -> Arc<Unit> {
        if let Some(unit) = self.units.borrow().get(file) {
            return unit.clone();
        }
        let unit = Arc::new(self.load(file));
        self.units.borrow_mut().insert(file.clone(), unit.clone());
        unit
    }

    fn load(&self, file: &File) -> Unit {
        let (name, path) = (self.name(file), &file.path);
        let mut linker = Linker::new(self, file);
        let mut source = self.files.whole(path);
        let (mut findings, mut mentions) = (Vec::new(), Mentions::default());

        let content = match FileKind::of(path) {
            Some(kind @ (FileKind::Sheet | FileKind::Document)) => {
                let text = self.files.source(path).map(|(text, warning)| {
                    findings.extend(warning);
                    source = text;
                });
                let mut context = Context::new(self.dialect(file), &mut linker);
                let content = match (kind, &text) {
                    (FileKind::Sheet, _) => self.sheet(path, &source, &mut context),
                    (_, Ok(())) => Content::Document(self.document(file, &source, &mut context)),
                    (_, Err(_)) => Content::Document(Document::default()),
                };
                findings.extend(text.err().map(|finding| finding.severity(Severity::Error)));
                findings.extend(context.findings);
                mentions = context.mentions;
                Ok(content)
            }
            Some(FileKind::Picture) => media::read_picture(&mut linker, path, &name).map(Content::Images),
            Some(FileKind::Vector) => media::read_svg(&self.files, path, &mut findings).map(Content::Images),
            Some(FileKind::RenderTexture) => {
                unity::read_render_texture(&self.files, path).map(Content::Images)
            }
            Some(FileKind::Font) => media::read_font(&self.files, path, &name).map(Content::Font),
            Some(FileKind::UnityAsset) => unity::read_asset(&mut linker, path, &mut findings),
            Some(FileKind::Scene) | None => Ok(Content::Other),
        };
        Unit {
            file: file.clone(),
            name,
            content: content.unwrap_or_else(Content::Unusable),
            diagnostics: source
                .diagnose(findings)
                .into_iter()
                .chain(unity::check_meta(&self.files, path))
                .collect(),
            source,
            needs: linker.needs,
            rejected: linker.rejected,
            mentions,
            body: OnceLock::new(),
        }
    }

    fn sheet(&self, path: &Path, source: &Source, context: &mut Context) -> Content {
        let parsed = uss::read_sheet(source, unity::sheet_settings(&self.files, path), context);
        let (imports, spans) = parsed.imports.into_iter().unzip();
        Content::Sheet(
            StyleSheet {
                is_theme: has_extension(path, "tss"),
                imports,
                rules: parsed.rules,
                media: parsed.media,
                font_faces: parsed.font_faces,
                keyframes: parsed.keyframes,
            }
            .into(),
            spans,
        )
    }

    fn document(&self, file: &File, source: &Source, context: &mut Context) -> Document {
        let project = &self.projects[file.project];
        let settings = DocumentSettings {
            stand_ins: &project.config.stand_ins,
            has_inline_variables: project.has_inline_variables,
        };
        uxml::read_document(&source.text, &settings, context)
    }
}
