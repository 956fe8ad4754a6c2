//! Fonts, shaping, wrapping, rich text and glyph images for uitk.
//!
//! Text is measured by the rules of Unity's standard generator, but with full shaping, bidirectional
//! ordering and font fallback. All lengths that come out are **physical** pixels, with y pointing down from
//! the top left of the content box.
//!
//! ```
//! use uitk_asset::InheritedStyle;
//! use uitk_text::{TextEngine, TextFrame, TextOptions, TextPaint};
//!
//! let (mut engine, style) = (TextEngine::default(), InheritedStyle::default());
//! // Once, when the text or its font changes. The element keeps the result.
//! let text = engine.shape("Play", &style, 1.0, TextOptions::default());
//! // As often as layout likes.
//! let size = text.measure(Some(200.0));
//! assert_eq!(size, [28.0, 17.0]);
//! // When the element repaints.
//! text.paint(&TextFrame::new(size, &style, 1.0), |paint| {
//!     if let TextPaint::Glyph(glyph) = paint {
//!         // A renderer does this only when its atlas lacks the key.
//!         assert!(engine.rasterize(glyph.key).is_some());
//!     }
//! });
//! ```
//!
//! The crate uses the libraries under parley (HarfRust, read-fonts, ICU4X, fontique) directly. Unity's rules
//! for spaces, wrap points and line heights are not CSS's, and a cache of shaped words makes a new label
//! several times cheaper than a paragraph layout would.

pub mod edit;
mod engine;
mod font;
mod frame;
mod geometry;
mod layout;
mod markup;
mod paint;
mod raster;
mod shape;
mod shaped;
mod style;

pub use engine::{TextCounters, TextEngine};
pub use font::{FontProblem, InvalidFont};
pub use frame::TextFrame;
pub use geometry::{ClusterBox, TextRect};
pub use markup::{Link, Sprite};
pub use paint::{PlacedGlyph, TextPaint};
pub use raster::{GlyphFormat, GlyphImage, GlyphKey};
pub use shaped::ShapedText;
pub use style::{TextDirection, TextOptions};
