//! The entry point: one per panel.

use std::borrow::Cow;
use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;
use uitk_asset::{Bundle, FontFace, FontSource, InheritedStyle, Name};

use crate::font::{FontLibrary, FontProblem, InvalidFont};
use crate::markup::{self, Markup};
use crate::raster::{self, GlyphImage, GlyphKey};
use crate::shape::{Shaper, Source};
use crate::shaped::{LONG_TEXT, ShapedText};
use crate::style::{ShapingStyle, TextOptions, bounded};

/// Lists repeat their short labels. The last text with each hash is kept, for equal ones to share.
const RECENT_TEXTS: usize = 512;
const MAX_RECENT_BYTES: usize = 32;
/// This many of the latest long texts are kept, to be revised.
const LONG_TEXTS: usize = 4;

/// Totals since the engine was made, and the size of its cache.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextCounters {
    /// Calls to [`TextEngine::shape`].
    pub texts_shaped: u64,
    /// The bytes that they turned into glyphs. An edit of a long text counts only those around it.
    pub bytes_shaped: u64,
    /// Words or whole runs that no cache held.
    pub shaper_calls: u64,
    /// Calls to [`TextEngine::rasterize`].
    pub glyphs_rasterized: u64,
    /// Words in the cache now.
    pub cached_words: usize,
    /// Fonts open now. Each weight in use of a variable font counts as one.
    pub open_faces: usize,
}

/// Fonts and caches. Creating one does no work: each font is opened when a text first needs it.
#[derive(Default)]
pub struct TextEngine {
    fonts: FontLibrary,
    shaper: Shaper,
    recent: Vec<Option<(ShapingStyle, ShapedText)>>,
    long: Vec<(ShapingStyle, ShapedText)>,
    counters: TextCounters,
}

impl TextEngine {
    /// An engine that finds fonts in `bundle`.
    pub fn new(bundle: &Bundle) -> Self {
        let mut engine = Self::default();
        engine.fonts.bundle = bundle.clone();
        engine
    }

    /// Takes fonts from another bundle. Returns whether they differ; if so, shape every text again.
    pub fn set_bundle(&mut self, bundle: &Bundle) -> bool {
        let old = std::mem::replace(&mut self.fonts.bundle, bundle.clone());
        let changed = old.fonts != bundle.fonts
            || bundle.fonts.values().any(|font| {
                let FontSource::File { file, .. } = &font.source else { return false };
                old.files.get(file.as_str()) != bundle.files.get(file.as_str())
            });
        if changed {
            self.forget_fonts();
        }
        changed
    }

    /// Sets the `@font-face` rules in force, of which later ones win. Returns whether they differ; if so, shape
    /// every text again.
    pub fn set_font_faces(&mut self, rules: Vec<FontFace>) -> bool {
        let changed = self.fonts.css.set_rules(rules);
        if changed {
            self.forget_fonts();
        }
        changed
    }

    /// Names the bundle's fonts to try for missing glyphs, after each font's own fallbacks. Shape every text again.
    pub fn set_panel_fallbacks(&mut self, fonts: &[Name]) {
        if self.fonts.panel_fallbacks != fonts {
            self.fonts.panel_fallbacks = fonts.to_vec();
            self.forget_fonts();
        }
    }

    /// Adds a font file to try for missing glyphs, after each font's own fallbacks. Shape every text again.
    pub fn add_fallback_font(
        &mut self,
        file: impl AsRef<[u8]> + Send + Sync + 'static,
    ) -> Result<(), InvalidFont> {
        self.recent.clear();
        self.long.clear();
        self.fonts.add_fallback(Arc::new(file))
    }

    /// Whether installed fonts may be used; they may at first. Shape every text again after a change.
    ///
    /// Without the `system-fonts` feature they never are, and this does nothing.
    pub fn set_system_fonts(
        &mut self,
        #[cfg_attr(not(feature = "system-fonts"), expect(unused))] enabled: bool,
    ) {
        #[cfg(feature = "system-fonts")]
        if std::mem::replace(&mut self.fonts.system.disabled, !enabled) == enabled {
            self.forget_fonts();
        }
    }

    /// Sets the language, such as `ja` or `sr-Cyrl`, which picks local letter forms and system fonts.
    /// Shape every text again.
    pub fn set_language(&mut self, language: Option<&str>) {
        self.shaper.words.language = language.and_then(harfrust::Language::new);
        #[cfg(feature = "system-fonts")]
        language.unwrap_or_default().clone_into(&mut self.fonts.system.language);
        self.forget_fonts();
    }

    fn forget_fonts(&mut self) {
        self.fonts.reset();
        self.shaper.words.clear();
        self.recent.clear();
        self.long.clear();
    }

    /// Turns a string into glyphs. `scale` is physical pixels per UI pixel.
    pub fn shape(
        &mut self,
        text: &str,
        style: &InheritedStyle,
        scale: f32,
        options: TextOptions,
    ) -> ShapedText {
        self.counters.texts_shaped += 1;
        let family = self.fonts.family(style.font_definition.0.as_ref().or(style.font.0.as_ref()));
        let style = ShapingStyle::new(style, family, scale, options);
        if style.size == 0.0 {
            return self.shape_plain("", &ShapingStyle { size: 1.0, ..style });
        }
        let text: Cow<'_, str> = if options.parse_escapes && text.contains('\\') {
            markup::unescape(text).into()
        } else {
            text.into()
        };
        if options.rich && text.contains('<') {
            self.shape_rich(markup::parse(&text, style.size, bounded(scale, 0.0, 1e3)), &style)
        } else if text.len() >= LONG_TEXT {
            self.shape_long(&text, &style)
        } else if text.len() > MAX_RECENT_BYTES {
            self.shape_plain(&text, &style)
        } else {
            self.shape_shared(&text, &style)
        }
    }

    fn shape_shared(&mut self, text: &str, style: &ShapingStyle) -> ShapedText {
        self.recent.resize(RECENT_TEXTS, None);
        let slot =
            FxBuildHasher.hash_one((text, style.size.to_bits(), style.cut.weight)) as usize % RECENT_TEXTS;
        match &self.recent[slot] {
            Some((known_style, known)) if known_style == style && known.text() == text => known.clone(),
            _ => {
                let shaped = self.shape_plain(text, style);
                self.recent[slot] = Some((style.clone(), shaped.clone()));
                shaped
            }
        }
    }

    fn shape_plain(&mut self, text: &str, style: &ShapingStyle) -> ShapedText {
        ShapedText(Arc::new(self.shaper.shape(&Source::plain(text, style), &mut self.fonts, None)))
    }

    /// An element lets go of its text before it asks for the next, so a long text that only the engine still
    /// holds is most likely the previous version of this one.
    fn shape_long(&mut self, text: &str, style: &ShapingStyle) -> ShapedText {
        let previous = self
            .long
            .iter()
            .rposition(|(known_style, known)| Arc::strong_count(&known.0) == 1 && known_style == style);
        let revised = previous.and_then(|position| {
            let (_, mut shaped) = self.long.remove(position);
            self.shaper.revise(Arc::get_mut(&mut shaped.0)?, text, style, &mut self.fonts)?;
            Some(shaped)
        });
        let shaped = revised.unwrap_or_else(|| self.shape_plain(text, style));
        if self.long.len() == LONG_TEXTS {
            self.long.remove(0);
        }
        self.long.push((style.clone(), shaped.clone()));
        shaped
    }

    fn shape_rich(&mut self, markup: Markup<'_>, style: &ShapingStyle) -> ShapedText {
        let Markup { text, span_ends, font_names, mut extras } = markup;
        let fonts: Vec<_> = font_names.into_iter().map(|name| self.fonts.font_of_tag(name)).collect();
        let spans = std::mem::take(&mut extras.spans);
        let source = Source { text: &text, style, spans: &spans, span_ends: &span_ends, span_fonts: &fonts };
        ShapedText(Arc::new(self.shaper.shape(&source, &mut self.fonts, Some(Box::new(extras)))))
    }

    /// Draws a glyph, unhinted. `None` means that it has no pixels, which is worth remembering too.
    ///
    /// Keys from before a change of bundle, language or system fonts give `None`; they are never reused.
    pub fn rasterize(&mut self, key: GlyphKey) -> Option<GlyphImage> {
        self.counters.glyphs_rasterized += 1;
        raster::rasterize(&self.fonts.face_by_id(key.face)?.font, key)
    }

    /// The substitutions made since the last call. Each is reported once.
    pub fn take_problems(&mut self) -> Vec<FontProblem> {
        std::mem::take(&mut self.fonts.problems.unread)
    }

    /// The work done so far.
    pub fn counters(&self) -> TextCounters {
        let words = &self.shaper.words;
        TextCounters {
            bytes_shaped: self.shaper.bytes,
            shaper_calls: words.calls,
            cached_words: words.cached_words(),
            open_faces: self.fonts.open_faces(),
            ..self.counters
        }
    }
}
