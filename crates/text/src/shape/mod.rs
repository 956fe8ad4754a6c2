//! From a string and a style to glyphs: itemize, shape each item, then apply size and Unity's spacing.

mod breaks;
mod itemize;
mod revise;
mod words;

use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use harfrust::Script;
use smallvec::SmallVec;
use uitk_asset::FontWeight;

use self::itemize::{Item, ItemKind};
pub(crate) use self::words::WordShaper;
use self::words::{Mode, RawGlyph};
use crate::font::{Face, FontLibrary, Request, TagFont};
use crate::layout::LineBox;
use crate::markup::{Object, SpanStyle};
use crate::shaped::{Extras, Flags, Glyph, LONG_TEXT, Run, RunKind, Shaped};
use crate::style::ShapingStyle;

/// A text with its tags taken out and its fonts found.
pub(crate) struct Source<'a> {
    pub text: &'a str,
    pub style: &'a ShapingStyle,
    /// These three are empty for plain text.
    pub spans: &'a [SpanStyle],
    pub span_ends: &'a [usize],
    pub span_fonts: &'a [Option<TagFont>],
}

impl<'a> Source<'a> {
    pub fn plain(text: &'a str, style: &'a ShapingStyle) -> Self {
        Self { text, style, spans: &[], span_ends: &[], span_fonts: &[] }
    }

    /// The style's fonts, as the tags of a span change them.
    fn request(&self, span: &SpanStyle) -> Request<'_> {
        let mut request = self.style.request();
        match span.font.and_then(|index| self.span_fonts[index as usize].as_ref()) {
            Some(TagFont::Asset(font)) => (request.families, request.font) = (&[], *font),
            Some(TagFont::Family(family)) => request.families = std::slice::from_ref(family),
            None => {}
        }
        request.cut.italic |= span.italic;
        let weight = span.weight.unwrap_or(request.cut.weight);
        request.cut.weight = if span.bold { weight.max(FontWeight::BOLD as u16) } else { weight };
        request
    }

    /// Moves `span` forward to the one that holds `position`.
    fn span_at(&self, position: usize, span: &mut usize) -> &SpanStyle {
        while *span + 1 < self.span_ends.len() && self.span_ends[*span] <= position {
            *span += 1;
        }
        self.spans.get(*span).unwrap_or(&SpanStyle::PLAIN)
    }
}

/// Holds the word cache, and buffers that are reused from text to text.
#[derive(Default)]
pub(crate) struct Shaper {
    pub words: WordShaper,
    /// Of all the texts so far.
    pub bytes: u64,
    items: Vec<Item>,
    raw: Vec<RawGlyph>,
    glyphs: Vec<Glyph>,
}

/// The parts of a [`Shaped`] while they grow.
struct Output<'a> {
    source: &'a Source<'a>,
    glyphs: &'a mut Vec<Glyph>,
    runs: SmallVec<[Run; 1]>,
    offsets: Vec<(u32, [f32; 2])>,
    span: usize,
    position: usize,
}

impl Shaper {
    /// `extras` holds what rich text adds, except its spans.
    pub fn shape(
        &mut self,
        source: &Source<'_>,
        fonts: &mut FontLibrary,
        mut extras: Option<Box<Extras>>,
    ) -> Shaped {
        self.bytes += source.text.len() as u64;
        itemize::itemize(source, fonts, &mut self.items);
        self.glyphs.clear();
        let mut output = Output {
            source,
            glyphs: &mut self.glyphs,
            runs: SmallVec::new(),
            offsets: Vec::new(),
            span: 0,
            position: 0,
        };
        for item in &self.items {
            let (face, traits) = (fonts.face(item.traits.font), item.traits);
            let text = &source.text[item.text.clone()];
            if traits.kind == ItemKind::Text {
                let script = item.script.unwrap_or(Script::LATIN);
                let mode = Mode { script, right_to_left: traits.level % 2 == 1, ligatures: traits.ligatures };
                self.words.shape(face, mode, source.text, item.text.clone(), &mut self.raw);
            } else {
                let flags = match traits.kind {
                    ItemKind::Object => Flags::CLUSTER_END,
                    _ => Flags::of_cluster("", text) | Flags::BLANK,
                };
                self.raw.clear();
                self.raw.push(RawGlyph {
                    advance: 0,
                    offset: [0; 2],
                    length: text.len() as u32,
                    id: 0,
                    flags,
                });
            }
            output.push_item(item, face, &self.raw);
            if traits.kind == ItemKind::Text && self.raw.iter().any(|glyph| glyph.id == 0) {
                fonts.report_missing_glyphs(traits.font, text);
            }
        }

        let Output { runs, offsets, .. } = output;
        if !offsets.is_empty() || !source.spans.is_empty() {
            let extras = extras.get_or_insert_default();
            (extras.offsets, extras.spans) = (offsets, source.spans.to_vec());
        }
        let style = source.style;
        if let Some(height) = style.line_spacing {
            let first = fonts.primary(style.request());
            let face = Arc::clone(fonts.face(first));
            let size = style.size * face.metrics.scale;
            extras.get_or_insert_default().line_box = Some(LineBox { strut: (face, size), height });
        }
        if source.text.len() >= LONG_TEXT {
            extras.get_or_insert_default().wrappings = Some(Box::default());
        }
        let mut shaped = Shaped {
            text: source.text.into(),
            glyphs: self.glyphs.as_slice().into(),
            runs,
            extras,
            font_size: style.size,
            paragraph_spacing: style.paragraph_spacing * style.size,
            wraps: style.wraps,
            counts_trailing_spaces: style.counts_trailing_spaces,
            editable: style.editable,
            natural_size: [0.0; 2],
            wrapped_size: AtomicU64::new(0),
        };
        if style.wraps {
            breaks::adjust(&mut shaped);
        }
        if shaped.knows_natural_size() {
            shaped.natural_size = shaped.unbounded_size();
        }
        shaped
    }
}

impl Output<'_> {
    /// An item is shaped across changes of colour and the like, so that they do not disturb kerning, and is
    /// cut into runs here.
    fn push_item(&mut self, item: &Item, face: &Arc<Face>, mut raw: &[RawGlyph]) {
        loop {
            let span_style = *self.source.span_at(self.position, &mut self.span);
            let span_end = self.source.span_ends.get(self.span).filter(|&&end| end < item.text.end);
            let count = span_end.and_then(|&span_end| {
                let mut end = self.position;
                raw.iter().position(|glyph| {
                    end += glyph.length as usize;
                    end >= span_end
                })
            });
            let (in_span, rest) = raw.split_at(count.map_or(raw.len(), |last| last + 1));
            self.push_run(item, face, &span_style, in_span);
            raw = rest;
            if raw.is_empty() {
                return;
            }
        }
    }

    fn push_run(&mut self, item: &Item, face: &Arc<Face>, span_style: &SpanStyle, raw: &[RawGlyph]) {
        let (style, traits) = (self.source.style, item.traits);
        let em = span_style.font_size(style.size);
        let size = em * face.metrics.scale;
        let bold_spacing = if traits.font.thickened { face.synthesis.bold_spacing } else { 0.0 };
        let spacing =
            (style.letter_spacing + face.synthesis.spacing + bold_spacing) * em + span_style.spacing;
        let word_spacing = style.word_spacing * em;
        let (kind, added) = match (traits.kind, span_style.object) {
            (ItemKind::Text, _) => (RunKind::Text, spacing),
            (ItemKind::Hidden, _) => (RunKind::Text, 0.0),
            (ItemKind::Tab, _) => (RunKind::Tab, face.metrics.tab_interval * size - word_spacing),
            (ItemKind::Object, Some(Object::Sprite(_))) => (RunKind::Object, size + spacing),
            (ItemKind::Object, _) => (RunKind::Object, 0.0),
        };

        let unit = size * face.ems_per_unit;
        let monospace = span_style.monospace.filter(|_| traits.kind == ItemKind::Text);
        let scaled = |glyph: &RawGlyph, padding: f32| {
            let gap = if glyph.flags.contains(Flags::WORD_GAP) { word_spacing } else { 0.0 };
            let advance =
                glyph.advance as f32 * unit + if glyph.length > 0 { added + padding + gap } else { 0.0 };
            let advance = if advance > 0.0 { advance } else { 0.0 };
            Glyph { advance, id: glyph.id, flags: glyph.flags, length: glyph.length as u8 }
        };
        let (length, is_simple) = raw.iter().fold((0, monospace.is_none()), |(length, is_simple), glyph| {
            (
                length + glyph.length as usize,
                is_simple & (glyph.offset == [0; 2]) & (glyph.length <= u8::MAX.into()),
            )
        });
        if is_simple {
            self.glyphs.extend(raw.iter().map(|glyph| scaled(glyph, 0.0)));
            self.position += length;
        } else {
            for cluster in raw.split_inclusive(|glyph| glyph.length > 0) {
                let width: f32 = cluster.iter().map(|glyph| glyph.advance as f32 * unit).sum();
                let padding = monospace.map_or(0.0, |cell| cell - width);
                for glyph in cluster {
                    let [right, up] = glyph.offset.map(|units| f32::from(units) * unit);
                    self.push_glyph(
                        scaled(glyph, padding),
                        [right + padding / 2.0, -up],
                        glyph.length as usize,
                    );
                }
            }
        }

        let run = Run {
            face: Arc::clone(face),
            end: self.glyphs.len() as u32,
            span: self.span as u32,
            size,
            spacing: if kind == RunKind::Tab || kind == RunKind::Object && added == 0.0 {
                0.0
            } else {
                spacing
            },
            level: traits.level,
            paragraph_level: traits.paragraph_level,
            thickened: traits.font.thickened,
            sheared: traits.font.sheared,
            kind,
        };
        run.append_to(&mut self.runs);
    }

    fn push_glyph(&mut self, mut glyph: Glyph, offset: [f32; 2], mut length: usize) {
        if offset != [0.0; 2] {
            self.offsets.push((self.glyphs.len() as u32, offset));
            glyph.flags |= Flags::OFFSET;
        }
        while length > usize::from(u8::MAX) {
            let part = self.source.text[self.position..].floor_char_boundary(u8::MAX.into());
            self.glyphs.push(Glyph { length: part as u8, ..glyph });
            glyph = Glyph { advance: 0.0, id: 0, flags: Flags::CLUSTER_END | Flags::BLANK, length: 0 };
            self.position += part;
            length -= part;
        }
        self.glyphs.push(Glyph { length: length as u8, ..glyph });
        self.position += length;
    }
}
