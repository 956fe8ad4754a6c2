//! Imports the built-in theme, so that a shipped game holds no importer.

use std::error::Error;
use std::path::PathBuf;

use uitk_asset::{Assets, Bundle, Dialect, StyleSheet};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=theme");
    let import =
        uitk_importer::import_sources([("default.tss", std::fs::read("theme/default.uss")?)], Dialect::Unity);
    assert!(
        import.diagnostics.is_empty(),
        "{}",
        uitk_importer::render_diagnostics(&import.diagnostics, false)
    );

    let mut assets = Assets::default();
    assets.sheets.insert(StyleSheet::DEFAULT_THEME.into(), import.bundle.sheets["default.tss"].clone());
    let output = PathBuf::from(std::env::var_os("OUT_DIR").ok_or("cargo sets OUT_DIR")?);
    Ok(std::fs::write(output.join("built-in.uitk"), Bundle::new(assets)?.to_bytes())?)
}
