//! `uitk preview`

use anyhow::Result;
use uitk::window::{Next, Window};
use uitk::{Bundle, Harness, Inspector, Panel, Sources};
use uitk_importer::Import;

use crate::arguments::Show;
use crate::library::{Library, has_extension};
use crate::stage::{empty_panel, is_news, perform, report};
use crate::{Outcome, console};

pub fn run(show: &Show) -> Result<Outcome> {
    let (sender, imports) = std::sync::mpsc::channel();
    let sources = Sources::watch(Library::importer(show)?, move |import| {
        console::diagnostics(&import.diagnostics);
        sender.send(import.clone()).ok();
    });
    let first = imports.recv()?;
    let mut has_errors = first.has_errors();

    let mut panel = empty_panel(show, Bundle::default())?;
    let mut is_shown = match open(&mut panel, show, &first) {
        // The window shows the errors, and the first good save brings the document.
        Err(_) if has_errors && show.path.is_file() => false,
        outcome => outcome.map(|()| true)?,
    };
    let is_from_sources = has_extension(&show.path, "uxml");
    if is_from_sources {
        panel.hot_reload(&sources);
    }
    panel.set_inspector(Inspector::docked());

    let mut window = Window::new(format!("{} - uitk", show.path.display()));
    window.background = show.background.unwrap_or(window.background);
    let mut reported = 0;
    let mut report_problems = |panel: &Panel| {
        report(panel.problems().iter().skip(reported).filter(|problem| is_news(problem, is_from_sources)));
        reported = panel.problems().len();
    };
    report_problems(&panel);
    window.run(&mut panel, &mut (), |panel, ()| {
        if let Some(import) = imports.try_iter().last() {
            has_errors = import.has_errors();
            if !is_shown && !has_errors {
                is_shown = open(panel, show, &import)
                    .map_err(|error| console::error(format_args!("{error:#}")))
                    .is_ok();
            }
        }
        report_problems(panel);
        Next::Wait
    })?;
    Ok(Outcome::errors_if(has_errors || !is_shown))
}

/// Shows the document and takes the steps. A failure leaves the panel empty.
fn open(panel: &mut Panel, show: &Show, import: &Import) -> Result<()> {
    let mut library = Library::from_import(show, import)?;
    let steps = library.prepare(&show.steps)?;
    panel.replace_bundle(Bundle::new(library.assets.clone())?);

    // Steps aim at the document, so a docked inspector must not take their positions for the window's.
    let docked = panel.inspector_mut().map(std::mem::take);
    let mut harness = Harness::new(std::mem::replace(panel, Panel::new(Bundle::default())));
    let outcome = perform(&mut harness, &library, &steps, show);
    *panel = harness.panel;
    docked.into_iter().for_each(|inspector| panel.set_inspector(inspector));

    if outcome.is_err() {
        let root = panel.root();
        panel.edit(root)?.clear();
    }
    outcome.map(drop)
}
