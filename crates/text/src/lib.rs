//! Fonts, shaping, wrapping and glyph images for uitk.
