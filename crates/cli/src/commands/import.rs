//! `uitk import`

use std::path::Path;

use anyhow::{Result, bail};
use uitk::{Bundle, BundleError};
use uitk_importer::{Import, Importer, Options};

use crate::console::counted;
use crate::library::has_extension;
use crate::{Outcome, WrongCall, arguments, console, watch};

/// How many of the largest assets the summary names.
const LARGEST_SHOWN: usize = 5;

pub fn run(arguments: &arguments::Import) -> Result<Outcome> {
    let output = &arguments.output;
    refuse_to_overwrite_other_files(output)?;
    let options =
        Options { include_unreferenced: arguments.include_unreferenced, ..arguments.sources.options() };
    let importer = Importer::new(&arguments.paths, options);
    watch::run(importer, arguments.watch, &[output], &[], |import, _| write(import, arguments))
}

fn write(import: &Import, arguments: &arguments::Import) -> Result<Outcome> {
    let output = &arguments.output;
    if import.has_errors() && (!arguments.keep_going || import.inputs.is_empty()) {
        let can_go_on = !import.inputs.is_empty() && !arguments.watch;
        let advice = if can_go_on { "; --keep-going writes what did import" } else { "" };
        bail!("{} was not written{advice}", output.display());
    }

    let bytes = import.bundle.to_bytes();
    super::write(output, &bytes)?;
    let bundle = &import.bundle;
    console::status(format_args!(
        "wrote {} ({}): {}, {}, {}, {}",
        output.display(),
        readable_size(bytes.len()),
        counted(bundle.documents.len(), "document"),
        counted(bundle.sheets.len(), "sheet"),
        counted(bundle.images.len(), "image"),
        counted(bundle.fonts.len(), "font"),
    ));
    let largest = if arguments.watch { Vec::new() } else { import.sizes() };
    for (name, size) in largest.iter().take(LARGEST_SHOWN) {
        console::status(format_args!("{:>10}  {name}", readable_size(*size)));
    }
    Ok(Outcome::errors_if(import.has_errors()))
}

/// A slip such as `-o ui/*.uxml` must not cost a source file.
fn refuse_to_overwrite_other_files(output: &Path) -> Result<()> {
    let is_named_as_bundle = has_extension(output, "uitk");
    let has_content = output.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0);
    if !is_named_as_bundle && has_content && matches!(Bundle::load(output), Err(BundleError::NotABundle)) {
        bail!(WrongCall(format!("{} exists and is not a bundle, so it is left alone", output.display())));
    }
    Ok(())
}

fn readable_size(bytes: usize) -> String {
    match bytes {
        ..1_000 => format!("{bytes} B"),
        1_000..1_000_000 => format!("{:.1} kB", bytes as f64 / 1e3),
        _ => format!("{:.1} MB", bytes as f64 / 1e6),
    }
}
