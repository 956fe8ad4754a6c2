//! The shaper, and a cache of shaped words in front of it.
//!
//! A word is a stretch of other characters with the spaces that follow it. It is shaped in font units, so
//! one entry serves every size. Joining cached words must give what shaping the whole run would:
//!
//! - **Kerning with a space** is kept, because a word is shaped together with the space before it. What it
//!   does to that space's advance is stored, and added to the last glyph of the previous word.
//! - **Rules that reach across a space** are detected. A sentinel is put beyond each space, and the shaper
//!   flags every glyph that a rule so much as looked at. A word with a flagged sentinel is *entangled*, and
//!   a run that holds one is shaped whole.
//! - Pair kerning that starts at a space flags the sentinel too, though the first point covers it. Such a
//!   word is probed again without kerning, provided that the font's kerning has pairs only.
//!
//! Texts copy their glyphs out, so the cache is simply emptied when it is full.

use std::hash::BuildHasher;
use std::ops::Range;

use harfrust::{
    Buffer, BufferFlags, Direction, Feature, Language, Script, ShapeOptions, ShapePlan, ShaperFont, Tag,
};
use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::font::Face;
use crate::shaped::Flags;

/// Longer words, such as sentences in scripts without spaces, seldom come again.
const MAX_WORD_BYTES: usize = 64;
/// With these limits the cache stays under 3 MB.
const MAX_WORDS: usize = 14_000;
const MAX_GLYPHS: usize = 100_000;
/// Enough for every weight of a variable font.
const MAX_PLANS: usize = 256;
/// A noncharacter, which fonts do not map.
const SENTINEL: u32 = 0xFFFF;

/// A shaped glyph in font units. Clusters are in logical order, the glyphs of one from left to right.
#[derive(Clone, Copy)]
pub(super) struct RawGlyph {
    pub advance: i32,
    pub offset: [i16; 2],
    /// Bytes of text in the cluster, on its last glyph.
    pub length: u32,
    pub id: u16,
    pub flags: Flags,
}

/// All that decides shaping, beside the face and the text.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Mode {
    pub script: Script,
    pub right_to_left: bool,
    pub ligatures: bool,
}

struct Plan {
    face: u32,
    mode: Mode,
    full: ShapePlan,
    unkerned: Option<ShapePlan>,
    /// The advance of a space on its own.
    space: Option<i32>,
}

struct Word {
    hash: u64,
    /// The plan's index, and whether the text starts with the previous word's space.
    context: (u8, bool),
    entangled: bool,
    space_kerning: i32,
    text: Range<u32>,
    glyphs: Range<u32>,
}

#[derive(Default)]
pub(crate) struct WordShaper {
    pub language: Option<Language>,
    /// Calls to the shaper.
    pub calls: u64,
    buffer: Buffer,
    plans: Vec<Plan>,
    words: HashTable<Word>,
    texts: Vec<u8>,
    glyphs: Vec<RawGlyph>,
}

fn indices(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

impl WordShaper {
    pub fn clear(&mut self) {
        self.plans.clear();
        self.clear_words();
    }

    fn clear_words(&mut self) {
        self.words.clear();
        self.texts.clear();
        self.glyphs.clear();
    }

    pub fn cached_words(&self) -> usize {
        self.words.len()
    }

    /// Replaces `out` with the glyphs of `text[range]`.
    pub(super) fn shape(
        &mut self,
        face: &Face,
        mode: Mode,
        text: &str,
        range: Range<usize>,
        out: &mut Vec<RawGlyph>,
    ) {
        let plan = self.plan(face, mode);
        let (before, run, after) = (&text[..range.start], &text[range.clone()], &text[range.end..]);
        // Cursive letters join across a change of font or size.
        let joins = |outer: Option<char>, inner: Option<char>| {
            [outer, inner].iter().all(|letter| letter.is_some_and(|letter| !letter.is_ascii()))
        };
        let in_context = joins(before.chars().next_back(), run.chars().next())
            || joins(after.chars().next(), run.chars().next_back());
        out.clear();
        if in_context || !self.join_words(face, plan, run, out) {
            out.clear();
            self.fill(mode, run, [false; 2]);
            self.buffer.set_pre_context(before);
            self.buffer.set_post_context(after);
            self.run(face, plan, true);
            read_glyphs(&self.buffer, run, out);
        }
    }

    fn plan(&mut self, face: &Face, mode: Mode) -> usize {
        self.plans.iter().position(|plan| plan.face == face.id && plan.mode == mode).unwrap_or_else(|| {
            if self.plans.len() == MAX_PLANS {
                self.clear();
            }
            let full = compile(face, mode, self.language.as_ref(), true);
            self.plans.push(Plan { face: face.id, mode, full, unkerned: None, space: None });
            self.plans.len() - 1
        })
    }

    /// Appends the words of `run` to `out`, or gives up at one that is entangled.
    fn join_words(&mut self, face: &Face, plan: usize, run: &str, out: &mut Vec<RawGlyph>) -> bool {
        let bytes = run.as_bytes();
        let mut start = 0;
        while start < bytes.len() {
            let mut end = start + bytes[start..].iter().take_while(|&&byte| byte != b' ').count();
            end += bytes[end..].iter().take_while(|&&byte| byte == b' ').count();
            let text = &run[start.saturating_sub(1)..end];
            if text.len() > MAX_WORD_BYTES {
                return false;
            }
            let context = (plan as u8, start > 0);
            let hash = FxBuildHasher.hash_one((context, text.as_bytes()));
            let is_same =
                |word: &Word| word.context == context && self.texts[indices(&word.text)] == *text.as_bytes();
            let word = match self.words.find(hash, is_same) {
                Some(word) => word,
                None => {
                    let word = self.shape_word(face, context, text, hash);
                    self.words.insert_unique(hash, word, |word| word.hash).into_mut()
                }
            };
            if word.entangled {
                return false;
            }
            if let Some(space) = out.last_mut() {
                space.advance = space.advance.saturating_add(word.space_kerning);
            }
            out.extend_from_slice(&self.glyphs[indices(&word.glyphs)]);
            start = end;
        }
        true
    }

    fn shape_word(&mut self, face: &Face, context: (u8, bool), text: &str, hash: u64) -> Word {
        if self.words.len() >= MAX_WORDS || self.glyphs.len() >= MAX_GLYPHS {
            self.clear_words();
        }
        let (plan, follows_space) = (usize::from(context.0), context.1);
        let mode = self.plans[plan].mode;
        let plain_space = if follows_space { self.space_advance(face, plan) } else { 0 };
        let sentinels = [follows_space, text.ends_with(' ')];
        self.fill(mode, text, sentinels);
        self.run(face, plan, true);
        let mut first = self.glyphs.len();
        read_glyphs(&self.buffer, text, &mut self.glyphs);

        let mut entangled = self.touched_sentinel(text, sentinels);
        if entangled && face.kerns_only_pairs() {
            self.fill(mode, text, sentinels);
            self.run(face, plan, false);
            entangled = self.touched_sentinel(text, sentinels);
        }
        let is_lone_space = |glyph: Option<&RawGlyph>| glyph.is_some_and(|glyph| glyph.length == 1);
        entangled |= sentinels[1] && !is_lone_space(self.glyphs[first..].last());
        let mut space_kerning = 0;
        if follows_space && is_lone_space(self.glyphs.get(first)) {
            space_kerning = self.glyphs[first].advance.saturating_sub(plain_space);
            first += 1;
        } else {
            entangled |= follows_space;
        }

        let text_start = self.texts.len() as u32;
        self.texts.extend_from_slice(text.as_bytes());
        let (text, glyphs) = (text_start..self.texts.len() as u32, first as u32..self.glyphs.len() as u32);
        Word { hash, context, entangled, space_kerning, text, glyphs }
    }

    fn space_advance(&mut self, face: &Face, plan: usize) -> i32 {
        self.plans[plan].space.unwrap_or_else(|| {
            self.fill(self.plans[plan].mode, " ", [false; 2]);
            self.run(face, plan, true);
            let advance = self.buffer.glyph_positions().first().map_or(0, |position| position.x_advance);
            *self.plans[plan].space.insert(advance)
        })
    }

    /// Whether a rule looked at a sentinel, or consumed one.
    fn touched_sentinel(&self, text: &str, [before, after]: [bool; 2]) -> bool {
        let infos = self.buffer.glyph_infos();
        let is_intact = |index: usize, cluster: usize| {
            infos.get(index).is_some_and(|info| info.cluster as usize == cluster && !info.unsafe_to_concat())
        };
        before && !is_intact(0, 0) || after && !is_intact(infos.len().wrapping_sub(1), text.len() + 1)
    }

    /// Clusters are byte offsets plus one, which leaves 0 for the first sentinel.
    fn fill(&mut self, mode: Mode, text: &str, [before, after]: [bool; 2]) {
        let buffer = &mut self.buffer;
        buffer.clear();
        buffer.set_direction(mode.direction());
        buffer.set_script(Some(mode.script));
        buffer.set_flags(if before || after {
            BufferFlags::PRODUCE_UNSAFE_TO_CONCAT
        } else {
            BufferFlags::empty()
        });
        if before {
            buffer.push(SENTINEL, 0);
        }
        for (offset, character) in text.char_indices() {
            buffer.push(character.into(), offset as u32 + 1);
        }
        if after {
            buffer.push(SENTINEL, text.len() as u32 + 1);
        }
    }

    fn run(&mut self, face: &Face, plan: usize, kerning: bool) {
        self.calls += 1;
        let Plan { mode, full, unkerned, .. } = &mut self.plans[plan];
        let plan = if kerning {
            full
        } else {
            unkerned.get_or_insert_with(|| compile(face, *mode, self.language.as_ref(), false))
        };
        let options = ShapeOptions::new().plan(Some(plan));
        if harfrust::shape(&ShaperFont::new(&face.font), &mut self.buffer, options).is_err() {
            self.buffer.clear();
        } else if mode.right_to_left {
            self.buffer.reverse_clusters();
        }
    }
}

impl Mode {
    fn direction(self) -> Direction {
        if self.right_to_left { Direction::RightToLeft } else { Direction::LeftToRight }
    }
}

fn compile(face: &Face, mode: Mode, language: Option<&Language>, kerning: bool) -> ShapePlan {
    let switches = [
        (b"kern", kerning),
        (b"liga", mode.ligatures),
        (b"clig", mode.ligatures),
        (b"calt", face.contextual_alternates),
    ];
    let disabled: Vec<_> = switches
        .into_iter()
        .filter(|(_, on)| !on)
        .map(|(tag, _)| Feature::new(Tag::new(tag), 0, ..))
        .collect();
    ShapePlan::new(&face.font, mode.direction(), Some(mode.script), language, &disabled)
}

/// Appends the buffer's glyphs, less the sentinels. Their lengths always add up to that of `text`.
fn read_glyphs(buffer: &Buffer, text: &str, out: &mut Vec<RawGlyph>) {
    let infos = buffer.glyph_infos();
    let mut start = 0;
    for (index, (info, position)) in infos.iter().zip(buffer.glyph_positions()).enumerate() {
        if info.cluster == 0 || info.cluster as usize > text.len() {
            continue;
        }
        let mut glyph = RawGlyph {
            advance: position.x_advance,
            offset: [position.x_offset, position.y_offset].map(|units| units.clamp(-0x7FFF, 0x7FFF) as i16),
            length: 0,
            id: info.glyph_id as u16,
            flags: Flags::empty(),
        };
        let end = infos.get(index + 1).map_or(text.len(), |next| (next.cluster as usize).saturating_sub(1));
        if end >= info.cluster as usize && end > start {
            glyph.length = (end - start) as u32;
            glyph.flags = Flags::of_cluster(&text[..start], &text[start..end]);
            start = end;
        }
        out.push(glyph);
    }
    if start < text.len() {
        let (length, flags) = ((text.len() - start) as u32, Flags::CLUSTER_END | Flags::BLANK);
        out.push(RawGlyph { advance: 0, offset: [0; 2], length, id: 0, flags });
    }
}
