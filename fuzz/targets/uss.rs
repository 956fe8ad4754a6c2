//! A sheet, applied to a few elements.

#![no_main]

use uitk_fuzz::{FONT, PICTURE, dialect_of, import_and_show};

const DOCUMENT: &[u8] = br#"<UXML><Style src="a.uss" />
    <Box class="a"><Label name="b" class="b" text="Ab cd" /><Box class="c"><Box class="a b" /></Box><Box focusable="true" /></Box>
</UXML>"#;

libfuzzer_sys::fuzz_target!(|sheet: &[u8]| {
    let files = [("a.uxml", DOCUMENT), ("a.uss", sheet), ("a.png", PICTURE), ("a.ttf", FONT)];
    import_and_show(&files, dialect_of(sheet));
});
