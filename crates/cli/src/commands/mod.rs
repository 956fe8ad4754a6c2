//! One module for each command.

pub mod check;
pub mod completions;
pub mod import;
pub mod inspect;
pub mod preview;
pub mod render;

use std::path::Path;

use anyhow::{Context, Result};

/// Replaces a file in one step, so that a reader never sees a part of it.
fn write(path: &Path, contents: &[u8]) -> Result<()> {
    uitk_importer::write_atomically(path, contents)
        .with_context(|| format!("cannot write {}", path.display()))
}
