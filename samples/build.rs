//! Imports each sample's folder into a bundle, which the program embeds.

use std::error::Error;
use std::path::PathBuf;

use uitk_importer::{Options, import, render_diagnostics};

fn main() -> Result<(), Box<dyn Error>> {
    let output = PathBuf::from(std::env::var_os("OUT_DIR").ok_or("cargo sets OUT_DIR")?);
    for sample in ["hud", "gallery", "frontend"] {
        println!("cargo::rerun-if-changed={sample}");
        let import = import([sample], &Options::default());
        assert!(import.diagnostics.is_empty(), "{}", render_diagnostics(&import.diagnostics, false));
        std::fs::write(output.join(sample).with_extension("uitk"), import.bundle.to_bytes())?;
    }
    Ok(())
}
