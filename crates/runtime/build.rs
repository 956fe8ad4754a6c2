//! Imports the built-in theme, so that a shipped game holds no importer.

#[path = "build/icons.rs"]
mod icons;

use std::error::Error;
use std::path::PathBuf;

use uitk_asset::{Assets, Bundle, Dialect, StyleSheet};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=theme");
    // The files become one sheet, in the order of their names, so that an element looks in one index.
    let mut paths =
        std::fs::read_dir("theme")?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    paths.sort();
    let theme = paths.iter().map(std::fs::read_to_string).collect::<Result<String, _>>()?;
    let import = uitk_importer::import_sources([("default.tss", theme)], Dialect::Unity);
    assert!(
        import.diagnostics.is_empty(),
        "{}",
        uitk_importer::render_diagnostics(&import.diagnostics, false)
    );

    let mut assets = Assets { images: icons::draw()?, ..Assets::default() };
    assets.sheets.insert(StyleSheet::DEFAULT_THEME.into(), import.bundle.sheets["default.tss"].clone());
    let output = PathBuf::from(std::env::var_os("OUT_DIR").ok_or("cargo sets OUT_DIR")?);
    Ok(std::fs::write(output.join("built-in.uitk"), Bundle::new(assets)?.to_bytes())?)
}
