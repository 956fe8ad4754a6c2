//! What an element keeps of its text: glyphs in logical order, in runs, with no line breaks chosen yet.
//!
//! ```text
//! text    "fin de"        the characters shown, after escapes and tags
//! glyphs  fi n ␣ d e      8 bytes each; the last glyph of a cluster carries its length in bytes
//! runs    [0..3) [3..5)   one face, size, direction and rich text span each
//! ```

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use smallvec::SmallVec;

use crate::font::Face;
use crate::layout::{LineBox, Wrappings};
use crate::markup::{Link, SpanStyle, Sprite};

/// From this many bytes on a text is long: it remembers its line breaks, is revised rather than shaped anew,
/// and can be painted in part.
pub(crate) const LONG_TEXT: usize = 1024;

bitflags::bitflags! {
    #[derive(Clone, Copy, PartialEq)]
    pub(crate) struct Flags: u8 {
        /// The last glyph of a cluster. The flags below, `OFFSET` aside, are only on such glyphs.
        const CLUSTER_END = 1;
        const BREAK_AFTER = 1 << 1;
        /// Not drawn, and allowed to hang past the end of a line.
        const BLANK = 1 << 2;
        /// Takes word spacing, and stretches in justified text.
        const WORD_GAP = 1 << 3;
        const SOFT_HYPHEN = 1 << 4;
        const LINE_END = 1 << 5;
        const PARAGRAPH_END = 1 << 6;
        /// Has an entry in [`Extras::offsets`].
        const OFFSET = 1 << 7;
    }
}

impl Flags {
    /// Unity's wrap points, except those between ideographs. `before` is the text that precedes `cluster`.
    pub fn of_cluster(before: &str, cluster: &str) -> Self {
        let mut characters = cluster.chars();
        let (first, alone) = (characters.next().unwrap_or_default(), characters.next().is_none());
        Self::CLUSTER_END
            | match first {
                '\r' if !alone => Self::BLANK | Self::LINE_END | Self::PARAGRAPH_END,
                _ if !alone => Self::empty(),
                '\n' | '\u{2029}' => Self::BLANK | Self::LINE_END | Self::PARAGRAPH_END,
                '\u{B}' | '\u{2028}' => Self::BLANK | Self::LINE_END,
                '\r' => Self::BLANK,
                '\u{AD}' => Self::BLANK | Self::BREAK_AFTER | Self::SOFT_HYPHEN,
                '\u{200B}' => Self::BLANK | Self::BREAK_AFTER,
                '\u{A0}' | '\u{2007}' | '\u{202F}' => Self::WORD_GAP,
                '-' | '\u{2010}' if before.ends_with(|previous: char| !previous.is_whitespace()) => {
                    Self::BREAK_AFTER
                }
                _ if first.is_whitespace() => Self::BLANK | Self::BREAK_AFTER | Self::WORD_GAP,
                _ => Self::empty(),
            }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Glyph {
    /// With spacing. For a tab, the distance between stops.
    pub advance: f32,
    pub id: u16,
    pub flags: Flags,
    /// Bytes of text. A cluster too long for this is followed by blank glyphs that hold the rest.
    pub length: u8,
}

const _: () = assert!(size_of::<Glyph>() == 8);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum RunKind {
    Text,
    Tab,
    /// Stands for its span's [`Object`](crate::markup::Object).
    Object,
}

#[derive(Clone)]
pub(crate) struct Run {
    pub face: Arc<Face>,
    /// The glyph after its last.
    pub end: u32,
    pub span: u32,
    /// Pixels per em of the face.
    pub size: f32,
    /// The part of each advance that does not count at the end of a line.
    pub spacing: f32,
    /// The bidirectional level of the run and of its paragraph; odd is right to left.
    pub level: u8,
    pub paragraph_level: u8,
    pub thickened: bool,
    pub sheared: bool,
    pub kind: RunKind,
}

impl Run {
    /// Lengthens the last of `runs` instead, if they are alike.
    #[inline]
    pub fn append_to(self, runs: &mut SmallVec<[Run; 1]>) {
        let identity = |run: &Run| {
            (run.face.id, run.span, run.level, run.paragraph_level, run.thickened, run.sheared, run.kind)
        };
        match runs.last_mut() {
            Some(last) if identity(last) == identity(&self) => last.end = self.end,
            _ => runs.push(self),
        }
    }
}

/// What short plain Latin text has none of.
#[derive(Default)]
pub(crate) struct Extras {
    /// By glyph index, ascending; y is down.
    pub offsets: Vec<(u32, [f32; 2])>,
    pub spans: Vec<SpanStyle>,
    pub links: Vec<Link>,
    pub sprites: Vec<Sprite>,
    /// Some length is a percentage of the box's width.
    pub depends_on_width: bool,
    pub line_box: Option<LineBox>,
    /// Only a long text has them.
    pub wrappings: Option<Box<Wrappings>>,
}

pub(crate) struct Shaped {
    pub text: Box<str>,
    pub glyphs: Box<[Glyph]>,
    /// Never empty: an empty text has one empty run, which gives the line its height.
    pub runs: SmallVec<[Run; 1]>,
    pub extras: Option<Box<Extras>>,
    /// The style's size in whole pixels.
    pub font_size: f32,
    pub paragraph_spacing: f32,
    pub wraps: bool,
    pub counts_trailing_spaces: bool,
    pub editable: bool,
    /// The size with no bound on the width, before rounding, if it [is known](Self::knows_natural_size).
    pub natural_size: [f32; 2],
    /// The last wrapped size; see `layout::measure`.
    pub wrapped_size: AtomicU64,
}

impl Shaped {
    #[inline]
    pub fn wrappings(&self) -> Option<&Wrappings> {
        self.extras.as_ref()?.wrappings.as_deref()
    }

    /// Whether tags style any of it.
    #[inline]
    pub fn has_spans(&self) -> bool {
        self.extras.as_ref().is_some_and(|extras| !extras.spans.is_empty())
    }

    #[inline]
    pub fn style(&self, run: &Run) -> &SpanStyle {
        self.extras
            .as_ref()
            .and_then(|extras| extras.spans.get(run.span as usize))
            .unwrap_or(&SpanStyle::PLAIN)
    }

    #[inline]
    pub fn offset(&self, glyph: usize) -> [f32; 2] {
        let Some(extras) = self.extras.as_ref().filter(|_| self.glyphs[glyph].flags.contains(Flags::OFFSET))
        else {
            return [0.0; 2];
        };
        let found = extras.offsets.binary_search_by_key(&(glyph as u32), |&(index, _)| index);
        found.map_or([0.0; 2], |index| extras.offsets[index].1)
    }
}

/// A text that is ready to be measured and painted at any width, in any colour. Clones share their data.
///
/// It stays valid until the text, the panel's scale, the font or a property that decides glyphs changes:
/// size, weight, slant, spacing, line height or white space.
#[derive(Clone)]
pub struct ShapedText(pub(crate) Arc<Shaped>);

impl ShapedText {
    /// The characters shown, after escapes and tags. [`ClusterBox`](crate::ClusterBox) indexes this.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// Whether the width offered can change the measured height.
    pub fn wraps(&self) -> bool {
        self.0.wraps
    }

    /// Whether painting it heeds [`TextFrame::seen_within`](crate::TextFrame::seen_within).
    pub fn is_long(&self) -> bool {
        self.0.wrappings().is_some()
    }

    /// Whether [`link_at`](Self::link_at) can find anything.
    pub fn has_links(&self) -> bool {
        self.0.extras.as_ref().is_some_and(|extras| !extras.links.is_empty())
    }
}

impl fmt::Debug for ShapedText {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("ShapedText").field(&self.text()).finish()
    }
}
