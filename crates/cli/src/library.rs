//! The assets behind a shown document: imported from its sources, or loaded from a bundle.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use uitk::asset::{Assets, Dialect, DocumentSetup};
use uitk::{Bundle, Theme};
use uitk_importer::{Choice, Diagnostic, Import, Importer, Input, Options, Severity};

use crate::arguments::Show;
use crate::steps::{Action, Edit, Step};
use crate::{WrongCall, console};

pub struct Library {
    pub bundle: Bundle,
    /// The name of the document to show.
    pub document: String,
    /// The root of its project. A bundle has none.
    pub root: Option<PathBuf>,
    pub diagnostics: Vec<Diagnostic>,
    /// What was read, or asked for, by [`obtain`](Self::obtain).
    pub further_files: Vec<PathBuf>,
    /// How to import further files.
    options: Options,
}

impl Library {
    pub fn open(show: &Show) -> Result<Self> {
        let import = console::import_with_progress(Self::importer(show)?);
        console::diagnostics(&import.diagnostics);
        Self::from_import(show, &import)
    }

    /// What reads DOC's sources. For a bundle it has nothing to read.
    pub fn importer(show: &Show) -> Result<Importer> {
        if show.path.is_dir() {
            bail!(WrongCall(format!("{} is a folder; name a .uxml file or a bundle", show.path.display())));
        }
        if has_extension(&show.path, "uss") || has_extension(&show.path, "tss") {
            bail!(WrongCall(
                "a sheet has no elements; name a .uxml file, and give the sheet to --stylesheet".into()
            ));
        }
        if has_extension(&show.path, "uxml") {
            return Self::importer_of_sources(show);
        }
        Ok(Importer::new(None::<&Path>, Options::default()))
    }

    pub fn importer_of_sources(show: &Show) -> Result<Importer> {
        if show.document.is_some() {
            bail!(WrongCall("--document picks from a bundle, and DOC is not one".into()));
        }
        let choice = |text: &Option<String>| text.as_deref().map_or(Choice::Automatic, Choice::from);
        let options = Options {
            panel: choice(&show.panel),
            theme: choice(&show.theme),
            stylesheets: show.stylesheet.iter().map(PathBuf::from).collect(),
            ..show.sources.options()
        };
        Ok(Importer::new([&show.path], options))
    }

    /// With what the [`importer`](Self::importer) gave.
    pub fn from_import(show: &Show, import: &Import) -> Result<Self> {
        if !has_extension(&show.path, "uxml") {
            return Self::from_bundle(show);
        }
        let input = documents(import).next();
        let input = input.with_context(|| format!("{} could not be imported", show.path.display()))?;
        Ok(Self::of_document(show, import, input, import.diagnostics.clone()))
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
    }

    pub fn setup(&self) -> DocumentSetup {
        let unknown =
            || DocumentSetup { dialect: Dialect::Extended, panel: None, theme: None, sheets: Vec::new() };
        self.bundle.setups.get(&self.document).map_or_else(unknown, |setup| setup.as_ref().clone())
    }

    /// For one of the documents of an import, with the diagnostics that bear on it.
    pub fn of_document(show: &Show, import: &Import, input: &Input, diagnostics: Vec<Diagnostic>) -> Self {
        let panel = import.bundle.setups.get(&input.name).and_then(|setup| setup.panel.as_ref());
        if let Some(panel) = panel.filter(|_| !input.other_panels.is_empty()) {
            let here = std::env::current_dir().unwrap_or_default();
            let as_option =
                |path: &PathBuf| format!("\"{}\"", path.strip_prefix(&here).unwrap_or(path).display());
            let others: Vec<_> = input.other_panels.iter().map(as_option).collect();
            console::note(format_args!("using the panel {panel}; --panel can pick {}", others.join(" or ")));
        }
        Self {
            bundle: import.bundle.clone(),
            document: input.name.clone(),
            root: Some(input.root.clone()),
            options: Options { root: Some(input.root.clone()), ..show.sources.options() },
            diagnostics,
            further_files: Vec::new(),
        }
    }

    fn from_bundle(show: &Show) -> Result<Self> {
        let bundle =
            Bundle::load(&show.path).with_context(|| format!("cannot load {}", show.path.display()))?;
        let names: Vec<_> = bundle.documents.keys().map(String::as_str).collect();
        let document = match (&show.document, &names[..]) {
            (Some(name), _) => name.replace('\\', "/"),
            (None, [only]) => (*only).to_owned(),
            (None, []) => bail!("{} holds no document", show.path.display()),
            (None, _) => bail!(WrongCall(format!("pick a document with --document: {}", names.join(", ")))),
        };
        let options = show.sources.options();
        let mut library = Self {
            bundle,
            document,
            root: None,
            diagnostics: Vec::new(),
            further_files: Vec::new(),
            options,
        };

        let mut setup = library.setup();
        if let Some(panel) = show.panel.as_deref() {
            setup.panel = (panel != "none").then(|| library.obtain(panel)).transpose()?.map(Into::into);
        }
        if let Some(theme) = show.theme.as_deref() {
            setup.theme =
                Some(if theme == "none" { Theme::None } else { Theme::Sheet(library.obtain(theme)?.into()) });
        }
        for sheet in &show.stylesheet {
            setup.sheets.push(library.obtain(sheet)?.into());
        }
        let setups = [(library.document.clone(), Arc::new(setup))].into();
        library.overlay(Assets { setups, ..Assets::default() })?;
        Ok(library)
    }

    /// The steps, with each document that they append obtained and named.
    pub fn prepare(&mut self, steps: &[Step]) -> Result<Vec<Step>> {
        let mut steps = steps.to_vec();
        for step in &mut steps {
            if let Step::On(_, Action::Edit(Edit::Append(document))) = step {
                *document = self.obtain(document)?;
            }
        }
        Ok(steps)
    }

    /// The name of a document, sheet or panel that is given by its name or its path. It is imported if need be.
    pub fn obtain(&mut self, reference: &str) -> Result<String> {
        let Assets { documents, sheets, panels, .. } = &*self.bundle;
        let is_held = documents.contains_key(reference)
            || sheets.contains_key(reference)
            || panels.contains_key(reference);
        if is_held && !Path::new(reference).is_file() {
            return Ok(reference.into());
        }
        let from_root = self.root.as_ref().map(|root| root.join(reference)).filter(|path| path.is_file());
        let options = Options { panel: Choice::None, ..self.options.clone() };
        let path = from_root.unwrap_or_else(|| reference.into());
        let import = console::import_with_progress(Importer::new([&path], options));
        console::diagnostics(&import.diagnostics);
        self.further_files.extend(import.files_read.iter().cloned().chain([path]));
        let name =
            import.inputs.first().with_context(|| format!("{reference} could not be imported"))?.name.clone();

        // A file that is named wins over an older copy in the bundle.
        self.overlay(Assets { setups: BTreeMap::new(), ..Assets::clone(&import.bundle) })?;
        self.diagnostics.extend(import.diagnostics);
        Ok(name)
    }

    fn overlay(&mut self, assets: Assets) -> Result<()> {
        let upper = Bundle::new(assets)?;
        self.bundle = std::mem::take(&mut self.bundle).overlaid_with(&upper);
        Ok(())
    }
}

/// The documents that were named, or found in a named folder.
pub fn documents(import: &Import) -> impl Iterator<Item = &Input> {
    import.inputs.iter().filter(|input| import.bundle.documents.contains_key(&input.name))
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}
