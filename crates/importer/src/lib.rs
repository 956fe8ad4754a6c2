//! Turns UXML and USS files into uitk assets, with diagnostics.
//!
//! ```
//! use uitk_asset::Dialect;
//!
//! let import = uitk_importer::import_sources(
//!     [
//!         ("menu.uxml", r#"<UXML><Style src="menu.uss" /><Button text="Play" /></UXML>"#),
//!         ("menu.uss", "Button { width: 120px }"),
//!     ],
//!     Dialect::Extended,
//! );
//! assert!(import.diagnostics.is_empty());
//! assert_eq!(import.bundle.sheets["menu.uss"].rules.len(), 1);
//! ```
//!
//! [`import`] does the same for files and folders on disk, and an [`Importer`] keeps what it has read, so
//! that importing again after a change is cheap. An import always has a result: all that could be read, and
//! a [`Diagnostic`] for all that could not.

// The way of the data: `project` finds each input's root and settings. `workspace` turns one file into a
// unit, with `uss`, `uxml`, `media` or `unity` to read it and `link` to resolve its references. `run`
// follows the units' references, and does what takes several files: cycles, templates, panels and lints.

#[cfg(feature = "build")]
mod build;
mod context;
mod cycles;
mod diagnostic;
mod files;
pub mod limits;
mod link;
mod media;
mod names;
mod options;
mod project;
mod run;
mod unity;
mod uss;
mod uxml;
#[cfg(feature = "watch")]
mod watch;
mod workspace;
mod write;

use std::path::Path;

use uitk_asset::{Declarations, Dialect, Selector};

#[cfg(feature = "build")]
pub use build::build;
pub use diagnostic::{Code, Diagnostic, Severity, render_diagnostics};
pub use options::{Choice, Options};
pub use run::{Import, Importer, Input, Progress};
#[cfg(feature = "watch")]
pub use watch::{Watcher, WatcherThread};
pub use write::write_atomically;

use context::{Context, Verbatim};
use diagnostic::Source;

/// What the name of an image or font starts with when it could not be imported, as in `missing:art/gem.png`.
///
/// No asset has such a name, so a panel does without it and lists it among its problems.
pub const MISSING_PREFIX: &str = "missing:";

/// Imports files and folders, with all that they refer to.
pub fn import(paths: impl IntoIterator<Item = impl AsRef<Path>>, options: &Options) -> Import {
    Importer::new(paths, options.clone()).run()
}

/// Imports files that are held in memory, each under its path from an imaginary root. No disk is touched.
pub fn import_sources(
    sources: impl IntoIterator<Item = (impl AsRef<Path>, impl AsRef<[u8]>)>,
    dialect: Dialect,
) -> Import {
    Importer::in_memory(sources, dialect).run()
}

/// Reads a selector, or several with commas between them.
///
/// # Errors
/// What is wrong with the text, warnings included: a selector that cannot match is of no use on its own.
pub fn parse_selector(text: &str) -> Result<Vec<Selector>, Vec<Diagnostic>> {
    let (selectors, mut diagnostics) = parse_text("selector", text, Dialect::Extended, uss::read_selectors);
    diagnostics.iter_mut().for_each(|diagnostic| diagnostic.severity = Severity::Error);
    if diagnostics.is_empty() { Ok(selectors) } else { Err(diagnostics) }
}

/// Reads the inside of a `style` attribute. A `url()` holds the name of an asset.
pub fn parse_declarations(text: &str, dialect: Dialect) -> (Declarations, Vec<Diagnostic>) {
    let (style, diagnostics) = parse_text("style", text, dialect, uss::read_style);
    (if style.spoils_file { Declarations::default() } else { style.declarations }, diagnostics)
}

fn parse_text<T>(
    label: &str,
    text: &str,
    dialect: Dialect,
    read: fn(&str, &mut Context) -> T,
) -> (T, Vec<Diagnostic>) {
    let mut resolver = Verbatim;
    let mut context = Context::new(dialect, &mut resolver);
    let value = read(text, &mut context);
    (value, Source::new(format!("<{label}>"), text).diagnose(context.findings))
}
