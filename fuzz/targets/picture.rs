//! An SVG or a Photoshop file, shown whole and in slices.

#![no_main]

use uitk::asset::Dialect;

libfuzzer_sys::fuzz_target!(|picture: &[u8]| {
    let name = if picture.starts_with(b"8BPS") { "a.psd" } else { "a.svg" };
    let document = format!(
        r#"<UXML><Image source="{name}" style="height: 20px" />
            <Box style="height: 20px; background-image: url({name}); -unity-slice-left: 1" />
        </UXML>"#
    );
    uitk_fuzz::import_and_show(&[("a.uxml", document.as_bytes()), (name, picture)], Dialect::Extended);
});
