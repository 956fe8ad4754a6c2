//! Tests of the public API. Set `UITK_SAVE_PICTURES` to a folder to keep what they draw.

mod budget;
mod canvas;
mod editing;
mod effects;
mod families;
mod fonts;
mod long_text;
mod measuring;
mod placing;
mod rich_text;
mod robustness;
mod scripts;
mod support;
mod word_cache;
mod wrapping;
