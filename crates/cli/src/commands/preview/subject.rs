//! The previewed document, kept up to date with all that it was made from.

use std::sync::mpsc::{Receiver, channel};

use anyhow::Result;
use uitk::{Bundle, ElementId, Harness, Panel, Sources};
use uitk_importer::Import;

use super::followed::Followed;
use crate::arguments::Show;
use crate::library::{Library, has_extension};
use crate::stage::{give_data, is_news, perform, report};
use crate::steps::Step;
use crate::{Outcome, console};

/// The panel follows the document's sources by itself. This follows the rest.
pub struct Subject<'a> {
    show: &'a Show,
    imports: Receiver<Import>,
    /// The last one without errors, or else the first.
    import: Import,
    has_errors: bool,
    /// Nothing until the document could be opened.
    root: Option<ElementId>,
    data: Followed,
    /// A bundle, and the files that options and steps add.
    assets: Followed,
    problems_reported: usize,
}

impl<'a> Subject<'a> {
    pub fn new(show: &'a Show, panel: &mut Panel) -> Result<Self> {
        let (sender, imports) = channel();
        let sources = Sources::watch(Library::importer(show)?, move |import| {
            console::diagnostics(&import.diagnostics);
            sender.send(import.clone()).ok();
        });
        let import = imports.recv()?;
        let (has_errors, (data, assets)) = (import.has_errors(), Default::default());
        let mut subject =
            Self { show, imports, import, has_errors, root: None, data, assets, problems_reported: 0 };
        subject.data.add(show.data.clone(), panel)?;
        if !subject.is_from_sources() {
            subject.assets.add([show.path.clone()], panel)?;
        }
        match subject.open(panel) {
            // The window shows the errors, and the first good save brings the document.
            Err(_) if has_errors && show.path.is_file() => {}
            outcome => outcome?,
        }
        if subject.is_from_sources() {
            panel.hot_reload(&sources);
        }
        subject.catch_up(panel);
        Ok(subject)
    }

    /// Takes on what has been saved since the last call, and prints what is wrong with it.
    pub fn catch_up(&mut self, panel: &mut Panel) {
        let mut has_new_sources = false;
        for import in self.imports.try_iter() {
            (has_new_sources, self.has_errors) = (true, import.has_errors());
            if !self.has_errors {
                self.import = import;
            }
        }
        let (has_new_assets, has_new_data) = (self.assets.take_change(), self.data.take_change());
        let mut outcomes = Vec::new();
        if let Some(root) = self.root {
            outcomes.extend(has_new_assets.then(|| self.reload(panel)));
            outcomes.extend(has_new_data.then(|| give_data(panel, root, self.show)));
        } else if (has_new_sources || has_new_assets || has_new_data) && !self.has_errors {
            outcomes.push(self.open(panel));
        }
        outcomes.iter().filter_map(|outcome| outcome.as_ref().err()).for_each(console::failure);

        let problems = panel.problems().iter().skip(self.problems_reported);
        report(problems.filter(|problem| is_news(problem, self.is_from_sources())));
        self.problems_reported = panel.problems().len();
    }

    pub fn outcome(&self) -> Outcome {
        Outcome::errors_if(self.has_errors || self.root.is_none())
    }

    fn is_from_sources(&self) -> bool {
        has_extension(&self.show.path, "uxml")
    }

    fn read(&mut self, panel: &Panel) -> Result<(Library, Vec<Step>)> {
        let mut library = Library::from_import(self.show, &self.import)?;
        let steps = library.prepare(&self.show.steps);
        self.assets.add(library.further_files.drain(..), panel)?;
        Ok((library, steps?))
    }

    /// While there are errors, the last good version stays.
    fn reload(&mut self, panel: &mut Panel) -> Result<()> {
        let (library, _) = self.read(panel)?;
        if !library.has_errors() {
            panel.replace_bundle(library.bundle);
        }
        Ok(())
    }

    /// Shows the document and takes the steps. A failure leaves the panel empty.
    fn open(&mut self, panel: &mut Panel) -> Result<()> {
        let (library, steps) = self.read(panel)?;
        panel.replace_bundle(library.bundle.clone());

        // Steps aim at the document, so a docked inspector must not take their positions for the window's.
        let docked = panel.inspector_mut().map(std::mem::take);
        let mut harness = Harness::new(std::mem::replace(panel, Panel::new(Bundle::default())));
        let outcome = perform(&mut harness, &library, &steps, self.show);
        *panel = harness.panel;
        docked.into_iter().for_each(|inspector| panel.set_inspector(inspector));

        if outcome.is_err() {
            let root = panel.root();
            panel.edit(root)?.clear();
        }
        outcome.map(|root| self.root = Some(root))
    }
}
