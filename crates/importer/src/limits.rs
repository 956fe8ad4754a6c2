//! The limits on input. Each is far above real use, and past it the importer refuses with `limit-exceeded`.

pub use uitk_asset::{MAX_ATTRIBUTES, MAX_ELEMENTS, MAX_EXPANSION};

/// The bytes of a UXML, USS, SVG, JSON, TOML or `.meta` file.
pub const MAX_TEXT_BYTES: u64 = 32 << 20;
/// The bytes of any other file.
pub const MAX_FILE_BYTES: u64 = 512 << 20;
/// The XML namespaces that are declared on one element and those around it.
pub const MAX_NAMESPACES: usize = 128;
/// The bytes of one namespace in UXML.
pub const MAX_NAMESPACE_BYTES: usize = 256;
/// How deep brackets may nest in USS.
pub const MAX_USS_NESTING: u8 = 32;
/// The parts and combinators of one selector.
pub const MAX_SELECTOR_PARTS: usize = 256;
/// The offsets of one keyframe, as in `0%, 50% { ... }`. Each repeats the declarations of the block.
pub const MAX_KEYFRAME_OFFSETS: usize = 128;
/// The parts of outer selectors that the nested rules of one sheet repeat. A long name counts as several.
pub const MAX_REPEATED_SELECTOR_PARTS: usize = 4_000_000;
/// How deep elements may nest in SVG.
pub const MAX_SVG_NESTING: usize = 64;
/// The path segments of one SVG file, with its strokes turned into fills, and the stops of each shape's gradient.
pub const MAX_SVG_SEGMENTS: usize = 1_000_000;
/// The bytes of one SVG file that its `<use>` elements repeat.
pub const MAX_SVG_REPEATED_BYTES: usize = 8 << 20;
/// The estimated steps to apply the sheets, inherited styles and gradients of one SVG file to all its elements.
pub const MAX_SVG_STYLING_STEPS: usize = 2_000_000_000;
/// The bytes of a sprite's or a package's name. A bundle spells it out at each reference.
pub const MAX_NAME_BYTES: usize = 256;
/// The width or height of a picture, in pixels. It is Unity's limit too.
pub const MAX_IMAGE_SIDE: u32 = 16_384;
/// How many diagnostics with one code are listed for one file.
pub const MAX_DIAGNOSTICS_OF_A_KIND: usize = 100;
