//! A document, with a template, a sheet and a picture that it can name.

#![no_main]

use uitk_fuzz::{PICTURE, dialect_of, import_and_show};

const TEMPLATE: &[u8] =
    br#"<UXML><Label name="b" text="A" /><Box slot-name="s" /><Box content-container="" /></UXML>"#;

libfuzzer_sys::fuzz_target!(|document: &[u8]| {
    let files =
        [("a.uxml", document), ("t.uxml", TEMPLATE), ("a.uss", b".a { width: 30px }"), ("a.png", PICTURE)];
    import_and_show(&files, dialect_of(document));
});
