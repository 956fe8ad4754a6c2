//! The step in a game's `build.rs`: import a folder, and write the bundle and the Rust code that embeds it.

mod code;
mod identifiers;
mod outline;
mod triggers;

use std::path::Path;

use crate::files::canonical;
use crate::{Importer, Options, Severity, render_diagnostics};
use triggers::Trail;

/// Imports a folder from a build script, for `uitk::include_ui!` to embed under the same string.
///
/// The path starts from the crate's folder, and settings come from `uitk.toml`. Warnings become Cargo's, and
/// the script runs again when a source changes, comes or goes. On an error it prints the diagnostics and
/// ends the script, which fails the build.
///
/// ```no_run
/// uitk_importer::build("ui");
/// ```
pub fn build(folder: &str) {
    let output = std::env::var_os("OUT_DIR").ok_or("OUT_DIR is not set; call this from build.rs".into());
    match output.and_then(|output| run(folder, Path::new(&output))) {
        Ok(instructions) => instructions.iter().for_each(|instruction| println!("cargo::{instruction}")),
        Err(reason) => {
            eprintln!("{reason}");
            println!("cargo::error=the UI in {folder:?} cannot be built");
            std::process::exit(1);
        }
    }
}

/// Writes the files, and gives the instructions for Cargo.
fn run(folder: &str, output: &Path) -> Result<Vec<String>, String> {
    if folder.contains(|character: char| character == '=' || character.is_control()) {
        return Err("Cargo cannot pass on a folder's name that has `=` or a control character".into());
    }
    let real = |path: &Path| canonical(path).map_err(|cause| format!("{}: {cause}", path.display()));
    let (sources, output) = (real(folder.as_ref())?, real(output)?);
    if output.starts_with(&sources) {
        return Err(
            "it holds Cargo's output, so every build would change it; give the UI its own folder".into()
        );
    }

    let mut importer = Importer::new([&sources], Options::default());
    let trail = Trail::record(importer.files());
    let import = importer.run();
    if import.has_errors() {
        let errors = import.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error);
        return Err(render_diagnostics(&errors.cloned().collect::<Vec<_>>(), false));
    }

    let stem = output.join(format!("ui-{:08x}", crc32fast::hash(folder.as_bytes())));
    let [bundle_file, code_file] = ["uitk", "rs"].map(|extension| stem.with_extension(extension));
    let code = code::write(&outline::outlines(&importer, &sources), text(&bundle_file)?, text(&sources)?);
    for (path, contents) in [(&bundle_file, import.bundle.to_bytes()), (&code_file, code.into_bytes())] {
        std::fs::write(path, contents)
            .map_err(|cause| format!("cannot write {}: {cause}", path.display()))?;
    }

    let warnings = import.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Warning);
    let mut instructions = vec![format!("rustc-env=UITK_UI_{folder}={}", text(&code_file)?)];
    // An instruction ends with its line, and a file's name may hold a line break.
    instructions.extend(warnings.map(|warning| format!("warning={warning}").replace(char::is_control, " ")));
    for path in trail.triggers(&import, &sources, &output, &importer.files().working_folder) {
        instructions.extend(
            path.ancestors().find_map(|path| text(path).ok()).map(|path| format!("rerun-if-changed={path}")),
        );
    }
    Ok(instructions)
}

/// A path as Cargo and the compiler can take it.
fn text(path: &Path) -> Result<&str, String> {
    let text = path.to_str().filter(|text| !text.contains(char::is_control));
    text.ok_or_else(|| format!("the path {path:?} is not one line of Unicode text"))
}

#[cfg(test)]
mod tests;
