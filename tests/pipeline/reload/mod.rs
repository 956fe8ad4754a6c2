//! Replacing, adding and removing the bundles of a live panel.

mod assets;
mod attributes;
mod bundles;
mod cost;
mod documents;
mod project;
mod random;
mod state;

use std::collections::BTreeMap;
use std::io::Cursor;
use std::time::Duration;

use uitk::asset::Dialect;
use uitk::{Bundle, Panel, Ui};

use crate::support::*;

/// Source files by name.
#[derive(Clone)]
struct Files(BTreeMap<String, Vec<u8>>);

impl Files {
    /// `main.uxml` with these elements, and its sheet.
    fn new(elements: &str, sheet: &str) -> Self {
        Self::none().with("main.uxml", document(elements)).with("main.uss", sheet)
    }

    fn none() -> Self {
        Self(BTreeMap::new())
    }

    fn with(mut self, name: &str, contents: impl Into<Vec<u8>>) -> Self {
        self.0.insert(name.into(), contents.into());
        self
    }

    fn bundle(&self) -> Bundle {
        let files: Vec<_> = self.0.iter().map(|(name, bytes)| (name.as_str(), &bytes[..])).collect();
        bundle_of(&files, Dialect::Extended)
    }

    fn show(&self) -> Panel {
        let mut panel = show(self.bundle());
        come_to_rest(&mut panel);
        panel
    }

    fn load_into(&self, panel: &mut Panel) {
        panel.replace_bundle(self.bundle());
        come_to_rest(panel);
    }
}

/// Saves `main.uxml` with other elements.
fn save(panel: &mut Panel, elements: &str) {
    Files::new(elements, "").load_into(panel);
}

fn template(elements: &str) -> String {
    format!(r#"<UXML xmlns="UnityEngine.UIElements">{elements}</UXML>"#)
}

fn png(size: u32, color: [u8; 3]) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image::RgbImage::from_pixel(size, size, color.into())
        .write_to(&mut file, image::ImageFormat::Png)
        .unwrap();
    file.into_inner()
}

fn come_to_rest(panel: &mut Panel) {
    assert!((0..20).any(|_| !panel.update(Duration::from_millis(100)).needs_update));
}

/// The texts in the panel, in order.
fn texts(ui: &Ui) -> String {
    let elements = ui.get(ui.root()).unwrap().subtree();
    elements
        .filter_map(|element| element.text())
        .filter(|text| !text.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}
