//! A document in a panel, set up as the command line says and taken through its steps.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use uitk::layout::LayoutProcessor;
use uitk::{Bundle, ElementId, Frame, Harness, Panel, Problem, Ui};
use uitk_importer::MISSING_PREFIX;

use crate::arguments::{Layout, Show};
use crate::library::Library;
use crate::steps::{Player, Step};
use crate::{Outcome, console};

pub struct Stage {
    pub library: Library,
    pub panel: Panel,
    /// The document's root.
    pub root: ElementId,
    pub last_frame: Frame,
}

impl Stage {
    pub fn set_up(show: &Show) -> Result<Self> {
        let mut library = Library::open(show)?;
        let steps = library.prepare(&show.steps)?;
        Self::play(library, &steps, show)
    }

    pub fn play(library: Library, steps: &[Step], show: &Show) -> Result<Self> {
        let mut harness = Harness::new(empty_panel(show, library.bundle.clone())?);
        let root = perform(&mut harness, &library, steps, show)?;
        let Harness { panel, last_frame, .. } = harness;
        let stage = Self { library, panel, root, last_frame };
        report(stage.problems());
        Ok(stage)
    }

    /// What the panel worked around, without what the import has reported already.
    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.panel.problems().iter().filter(|problem| is_news(problem, self.library.root.is_some()))
    }

    pub fn outcome(&self) -> Outcome {
        Outcome::errors_if(self.library.has_errors())
    }
}

pub fn empty_panel(show: &Show, bundle: Bundle) -> Result<Panel> {
    let mut panel = Panel::new(bundle);
    panel.set_size(show.size);
    panel.set_scale(show.scale);
    panel.set_safe_area(show.safe_area.unwrap_or_default());
    panel.set_backdrop_color(show.background.unwrap_or_default());
    show.media.iter().for_each(|flag| panel.set_media_flag(flag.clone(), true));
    panel.set_layout_processor(processor(show.layout)?);
    panel.set_system_fonts(!show.no_system_fonts);
    for path in &show.font {
        let context = || format!("cannot use the font {}", path.display());
        panel.add_fallback_font(std::fs::read(path).with_context(context)?).with_context(context)?;
    }
    Ok(panel)
}

/// Opens the document, runs a frame and takes the steps. Returns the document's root.
pub fn perform(harness: &mut Harness, library: &Library, steps: &[Step], show: &Show) -> Result<ElementId> {
    let root = harness.open_document(&library.document)?;
    give_data(harness, root, show)?;
    harness.frame(Duration::ZERO);
    let mut player = Player::new(root, library.setup().dialect);
    for (number, step) in (1..).zip(steps) {
        player.take(step, harness).with_context(|| format!("step {number} failed"))?;
    }
    Ok(root)
}

/// Reads the file of `--data`, if there is one, for the bindings under `root`.
pub fn give_data(ui: &mut Ui, root: ElementId, show: &Show) -> Result<()> {
    let Some(path) = &show.data else { return Ok(()) };
    let data = read_json(path).with_context(|| format!("cannot read the data in {}", path.display()))?;
    Ok(ui.set_data(root, &data)?)
}

/// An import reports the files that it misses.
pub fn is_news(problem: &Problem, was_imported: bool) -> bool {
    match problem {
        Problem::Image(message) | Problem::Font(message) => {
            !was_imported || !message.contains(MISSING_PREFIX)
        }
        _ => true,
    }
}

fn read_json(path: &Path) -> Result<uitk::Data> {
    let bytes = std::fs::read(path)?;
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(!is_malformed, "it is not UTF-8, or UTF-16 with a byte-order mark");
    Ok(serde_json::from_str(&text)?)
}

/// Prints what a panel had to work around.
pub fn report<'a>(problems: impl IntoIterator<Item = &'a Problem>) {
    const SHOWN: usize = 20;
    let mut unknown_types = Vec::new();
    let mut others = Vec::new();
    for problem in problems {
        match problem {
            Problem::UnknownElement(type_name) => unknown_types.push(type_name.as_str()),
            _ => others.push(problem),
        }
    }
    others.iter().take(SHOWN).for_each(console::warning);
    if others.len() > SHOWN {
        console::warning(format_args!(
            "and {} more like these; `render --stats` lists them all",
            others.len() - SHOWN
        ));
    }
    if !unknown_types.is_empty() {
        console::note(format_args!("shown as plain containers: {}", unknown_types.join(", ")));
    }
}

fn processor(layout: Layout) -> Result<Option<Box<dyn LayoutProcessor>>> {
    match layout {
        Layout::Taffy => Ok(None),
        #[cfg(feature = "yoga")]
        Layout::Yoga => Ok(Some(Box::new(uitk::layout::YogaProcessor::default()))),
        #[cfg(not(feature = "yoga"))]
        Layout::Yoga => Err(crate::WrongCall(
            "this build has no Yoga; with a C++20 compiler and libclang installed, run \
             `cargo install --path crates/cli --features yoga` in uitk's checkout"
                .into(),
        )
        .into()),
    }
}

#[cfg(test)]
mod tests {
    use clap::{Args, Command, FromArgMatches};
    use uitk::asset::Dialect;

    use super::*;

    /// Copying or checking it for each document would make drawing a folder quadratic.
    #[test]
    fn a_stage_shares_the_bundle_of_its_import() -> Result<()> {
        let matches = Show::augment_args(Command::new("uitk")).try_get_matches_from(["uitk", "a.uxml"])?;
        let show = Show::from_arg_matches(&matches)?;
        let import = uitk_importer::import_sources([("a.uxml", "<UXML/>")], Dialect::Extended);
        let stage = Stage::play(Library::from_import(&show, &import)?, &[], &show)?;
        assert!(std::ptr::eq(&**stage.panel.bundle(), &*import.bundle));
        Ok(())
    }
}
