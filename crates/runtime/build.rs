//! Imports the built-in theme and the inspector's documents, so that a game holds no importer.

#[path = "build/icons.rs"]
mod icons;

use std::error::Error;
use std::path::PathBuf;

use uitk_asset::{Assets, Bundle, Dialect, StyleSheet};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    // The files become one sheet, in the order of their names, so that an element looks in one index.
    // It is extended so that the variables that it reads can hold any value.
    let theme: String = read_folder("theme")?.into_iter().map(|(_, text)| text).collect();
    let theme = import(vec![("default.tss".into(), theme)], Dialect::Extended).sheets["default.tss"].clone();
    let mut assets = Assets { images: icons::draw("unity-theme://", icons::THEME)?, ..Assets::default() };
    assets.sheets.insert(StyleSheet::DEFAULT_THEME.into(), theme);
    write("built-in.uitk", assets)?;

    if cfg!(feature = "inspector") {
        let assets = import(read_folder("inspector")?, Dialect::Extended);
        write("inspector.uitk", Assets { images: icons::draw("", icons::INSPECTOR)?, ..assets })?;
    }
    Ok(())
}

/// The name and the text of each file, in the order of the names.
fn read_folder(folder: &str) -> Result<Vec<(PathBuf, String)>> {
    println!("cargo::rerun-if-changed={folder}");
    let mut files = Vec::new();
    for entry in std::fs::read_dir(folder)? {
        let entry = entry?;
        files.push((entry.file_name().into(), std::fs::read_to_string(entry.path())?));
    }
    files.sort();
    Ok(files)
}

fn import(files: Vec<(PathBuf, String)>, dialect: Dialect) -> Assets {
    let import = uitk_importer::import_sources(files, dialect);
    assert!(
        import.diagnostics.is_empty(),
        "{}",
        uitk_importer::render_diagnostics(&import.diagnostics, false)
    );
    (*import.bundle).clone()
}

fn write(name: &str, assets: Assets) -> Result<()> {
    let output = PathBuf::from(std::env::var_os("OUT_DIR").ok_or("cargo sets OUT_DIR")?);
    Ok(std::fs::write(output.join(name), Bundle::new(assets)?.to_bytes())?)
}
