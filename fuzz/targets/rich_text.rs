//! The text of labels that wrap, elide and size their font.

#![no_main]

use std::sync::LazyLock;

use uitk::asset::Dialect;
use uitk::{Bundle, Panel, Query};

const DOCUMENT: &[u8] = br#"<UXML>
    <Label class="text" selectable="true" style="white-space: normal" />
    <Label class="text" style="white-space: nowrap; overflow: hidden; text-overflow: ellipsis; -unity-text-overflow-position: middle" />
    <Label class="text" style="position: absolute; width: 50px; height: 30px; white-space: pre-wrap; text-align: justify;
        -unity-text-auto-size: best-fit 6px 20px; -unity-text-generator: advanced" parse-escape-sequences="true" />
</UXML>"#;

static BUNDLE: LazyLock<Bundle> = LazyLock::new(|| {
    let files = [("a.uxml", DOCUMENT), ("a.png", uitk_fuzz::PICTURE), ("a.ttf", uitk_fuzz::FONT)];
    uitk_importer::import_sources(files, Dialect::Extended).bundle
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut panel = Panel::new(BUNDLE.clone());
    panel.open_document("a.uxml").expect("the document is in the bundle");
    for label in panel.query(Query::Class("text")).collect::<Vec<_>>() {
        panel.edit(label).expect("it was just found").set_text(&*String::from_utf8_lossy(input));
    }
    uitk_fuzz::exercise(panel);
});
