//! Building panels from text, and looking at them.

use std::path::{Path, PathBuf};
use std::time::Duration;

use image::RgbaImage;
use uitk::asset::Dialect;
use uitk::{Bundle, Color, Element, ElementId, Frame, Input, Panel, PointerButton, PointerId, Property, Ui};

/// Imports files that must be free of errors.
pub fn bundle_of(files: &[(&str, &[u8])], dialect: Dialect) -> Bundle {
    let import = uitk_importer::import_sources(files.iter().copied(), dialect);
    assert!(!import.has_errors(), "{}", uitk_importer::render_diagnostics(&import.diagnostics, false));
    import.bundle
}

/// A document with these elements, that uses the sheet `main.uss`.
pub fn document(elements: &str) -> String {
    format!(r#"<UXML xmlns="UnityEngine.UIElements"><Style src="main.uss"/>{elements}</UXML>"#)
}

/// A panel of 400 by 300 that shows `main.uxml`, before its first frame.
pub fn show<Game>(bundle: Bundle) -> Panel<Game> {
    let mut panel = Panel::new(bundle);
    panel.set_system_fonts(false);
    panel.set_size([400, 300]);
    panel.add_document("main.uxml").unwrap();
    panel
}

/// The same, from elements and a sheet in the extended dialect.
pub fn unstarted<Game>(elements: &str, sheet: &str) -> Panel<Game> {
    let files = [("main.uxml", document(elements)), ("main.uss", sheet.to_owned())];
    show(bundle_of(&files.each_ref().map(|(name, text)| (*name, text.as_bytes())), Dialect::Extended))
}

/// The same, after its first frame.
pub fn panel(elements: &str, sheet: &str) -> Panel {
    let mut panel = unstarted(elements, sheet);
    frame(&mut panel);
    panel
}

/// The same, to be driven as a user would.
pub fn harness(elements: &str, sheet: &str) -> uitk::Harness {
    uitk::Harness::new(unstarted(elements, sheet))
}

pub fn frame(panel: &mut Panel) -> Frame {
    panel.update(Duration::ZERO)
}

pub fn named<'a>(ui: &'a Ui, name: &str) -> Element<'a> {
    ui.get(ui.find(name).unwrap()).unwrap()
}

pub fn edit<'a>(ui: &'a mut Ui, name: &str) -> uitk::ElementMut<'a> {
    let element = ui.find(name).unwrap();
    ui.edit(element).unwrap()
}

/// A property of the named element, as USS text.
pub fn value(ui: &Ui, name: &str, property: &str) -> String {
    named(ui, name).style().to_uss(Property::from_name(property).unwrap())
}

pub fn with_class(ui: &Ui, class: &str) -> Vec<ElementId> {
    ui.query(uitk::Query::Class(class)).collect()
}

/// The value of the named field.
pub fn read<T: serde::de::DeserializeOwned>(ui: &Ui, name: &str) -> T {
    ui.value(ui.find(name).unwrap()).unwrap()
}

/// Sets the value of the named field, and runs a frame.
pub fn write(panel: &mut Panel, name: &str, value: impl serde::Serialize) {
    let field = panel.find(name).unwrap();
    panel.set_value(field, value).unwrap();
    frame(panel);
}

/// The name and new value of each field that the user changed since the frame before last.
pub fn changes<T: Clone + Send + 'static>(ui: &mut Ui) -> Vec<(String, T)> {
    let changes = ui.drain::<uitk::event::Changed<T>>().into_iter();
    changes.map(|(field, change)| (ui.get(field).unwrap().name().into(), change.new)).collect()
}

pub fn move_to(position: [f32; 2]) -> Input {
    Input::PointerMove(PointerId::Mouse, position)
}

pub fn press(position: [f32; 2]) -> Input {
    Input::PointerDown(PointerId::Mouse, position, PointerButton::Primary)
}

pub fn release(position: [f32; 2]) -> Input {
    Input::PointerUp(PointerId::Mouse, position, PointerButton::Primary)
}

/// The CPU submitter's picture, over black.
pub fn picture(ui: &Ui) -> RgbaImage {
    uitk::render::cpu::render(ui.render_data(), ui.size(), Color::BLACK)
}

/// Runs a test on a stack of 1 MB.
pub fn on_small_stack(run: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(1 << 20).spawn(run).unwrap().join().unwrap();
}

/// A folder of the reference data. Without it the test is skipped, unless that is forbidden.
pub fn test_data(folder: &str) -> Option<PathBuf> {
    let beside = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared");
    let path = std::env::var_os("UITK_TEST_DATA").map_or_else(beside, PathBuf::from).join(folder);
    available(path.is_dir().then_some(path), "UITK_REQUIRE_TEST_DATA", "the test data")
}

/// A wgpu device, on the same terms.
pub fn gpu() -> Option<uitk::render::gpu::Offscreen> {
    available(uitk::render::gpu::Offscreen::new().ok(), "UITK_REQUIRE_GPU", "a graphics adapter")
}

fn available<T>(found: Option<T>, requirement: &str, what: &str) -> Option<T> {
    if found.is_none() {
        assert!(std::env::var_os(requirement).is_none(), "{requirement} is set, but {what} is not there");
        eprintln!("skipped: {what} is not there");
    }
    found
}

/// The mean difference between two pictures' channels, as a share of their range.
pub fn mean_difference(a: &RgbaImage, b: &RgbaImage) -> f64 {
    assert_eq!(a.dimensions(), b.dimensions());
    let total: u64 = a.iter().zip(b.iter()).map(|(a, b)| u64::from(a.abs_diff(*b))).sum();
    total as f64 / 255.0 / a.len() as f64
}
