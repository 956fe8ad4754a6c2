//! What the targets share: each takes its input all the way to pixels.

use std::time::Duration;

use uitk::asset::Dialect;
use uitk::{Bundle, Color, Direction, Harness, Panel};

/// Small, so that the time goes to uitk's code rather than to filling pixels.
const SIZE: [u32; 2] = [64, 48];

/// A picture for sheets and documents to name.
pub const PICTURE: &[u8] = include_bytes!("../../samples/gallery/art/heart.png");
/// A font, likewise.
pub const FONT: &[u8] = include_bytes!("../../tests/chromium/Inter-BoldItalic-Letters.ttf");

/// The input's length picks the dialect, so that a seed is a plain file.
pub fn dialect_of(input: &[u8]) -> Dialect {
    if input.len() % 4 == 3 { Dialect::Unity } else { Dialect::Extended }
}

/// Imports the files, prints their diagnostics, and shows what a game would load.
pub fn import_and_show(files: &[(&str, &[u8])], dialect: Dialect) {
    let import = uitk_importer::import_sources(files.iter().copied(), dialect);
    uitk_importer::render_diagnostics(&import.diagnostics, false);
    show(Bundle::from_bytes(import.bundle.to_bytes()).expect("what the importer writes can be loaded"));
}

/// Opens the first document, if that can be done, and uses it.
pub fn show(bundle: Bundle) {
    let Some(name) = bundle.documents.keys().next().cloned() else { return };
    let mut panel = Panel::new(bundle);
    if panel.open_document(&name).is_ok() {
        exercise(panel);
    }
}

/// Runs frames with input, time and a resize between them, and draws the last.
pub fn exercise(mut panel: Panel) {
    panel.set_size(SIZE);
    let mut harness = Harness::new(panel);
    harness.click([9.0, 9.0]).expect("any position can be clicked");
    harness.nav(Direction::Down);
    harness.set_size(SIZE.map(|side| side + 9));
    harness.frame(Duration::from_millis(300));
    uitk::render::cpu::render(harness.render_data(), harness.size(), Color::BLACK);
}
