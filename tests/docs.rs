//! Compiles the Rust blocks of the README and the manual.

macro_rules! pages {
    ($($name:ident $path:literal)*) => {$(
        #[cfg(doctest)]
        #[doc = include_str!(concat!("../", $path))]
        mod $name {}
    )*};
}

pages! {
    readme "README.md"
    binding "docs/binding.md"
    bundles "docs/bundles.md"
    controls "docs/controls.md"
    elements "docs/elements.md"
    embedding "docs/embedding.md"
    extended_layout "docs/extended/layout.md"
    getting_started "docs/getting-started.md"
    hot_reload "docs/hot-reload.md"
    extended_text "docs/extended/text.md"
    extended_paint "docs/extended/paint.md"
    images_and_masks "docs/images-and-masks.md"
    input "docs/input.md"
    inspector "docs/inspector.md"
    lists "docs/lists.md"
    motion "docs/extended/motion.md"
    values "docs/extended/values.md"
    painting "docs/painting.md"
    selectors "docs/extended/selectors.md"
    text_input "docs/text-input.md"
}
