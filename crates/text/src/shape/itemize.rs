//! Splits a text into items: stretches that one call to the shaper can take.

use std::ops::Range;

use harfrust::Script;
use icu_properties::CodePointMapData;
use icu_properties::props::GeneralCategory;
use icu_segmenter::GraphemeClusterSegmenter;
use unicode_bidi::{BidiClass, BidiInfo, Level};

use super::Source;
use crate::font::{Choice, FontLibrary, is_ignorable};
use crate::style::TextDirection;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum ItemKind {
    Text,
    /// One cluster that has no glyph, such as a line break.
    Hidden,
    Tab,
    Object,
}

/// What the clusters of an item have in common, beside their script.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Traits {
    pub kind: ItemKind,
    pub font: Choice,
    pub level: u8,
    pub paragraph_level: u8,
    /// Off for spaced letters, which a ligature would pull together.
    pub ligatures: bool,
}

pub(super) struct Item {
    pub text: Range<usize>,
    /// `None` while it holds only characters that all scripts share.
    pub script: Option<Script>,
    pub traits: Traits,
}

/// Replaces `items`. An empty text gives one empty item.
pub(super) fn itemize(source: &Source<'_>, fonts: &mut FontLibrary, items: &mut Vec<Item>) {
    let (text, style) = (source.text, source.style);
    let font = fonts.primary(style.request());
    let plain = Traits {
        kind: ItemKind::Text,
        font,
        level: 0,
        paragraph_level: u8::from(style.direction == TextDirection::RightToLeft),
        ligatures: style.letter_spacing == 0.0,
    };
    items.clear();
    if text.is_empty()
        || source.spans.is_empty() && plain.paragraph_level == 0 && fonts.face(font).covers_ascii(text)
    {
        return items.push(Item { text: 0..text.len(), script: None, traits: plain });
    }

    let bidi = resolve_levels(text, style.direction);
    let (mut start, mut span, mut paragraph) = (0, 0, 0);
    for end in GraphemeClusterSegmenter::new().segment_str(text).skip(1) {
        let cluster = &text[start..end];
        let first = cluster.chars().next().unwrap_or_default();
        let span_style = source.span_at(start, &mut span);
        let kind = match first {
            _ if span_style.object.is_some() => ItemKind::Object,
            '\t' => ItemKind::Tab,
            _ if is_hidden(first) => ItemKind::Hidden,
            _ => ItemKind::Text,
        };
        let request = source.request(span_style);
        let font =
            if kind == ItemKind::Text { fonts.choose(request, cluster) } else { fonts.primary(request) };
        let ligatures = plain.ligatures && span_style.spacing == 0.0 && span_style.monospace.is_none();
        let mut traits = Traits { kind, font, ligatures, ..plain };
        if let Some(bidi) = &bidi {
            while bidi.paragraphs[paragraph].range.end <= start {
                paragraph += 1;
            }
            traits.paragraph_level = bidi.paragraphs[paragraph].level.number();
            traits.level =
                if kind == ItemKind::Tab { traits.paragraph_level } else { bidi.levels[start].number() };
        }
        let script = Some(harfrust::unicode::script(first.into()))
            .filter(|script| ![Script::COMMON, Script::INHERITED, Script::UNKNOWN].contains(script));

        match items.last_mut() {
            Some(last)
                if kind == ItemKind::Text
                    && last.traits == traits
                    && last.script.or(script) == script.or(last.script) =>
            {
                (last.text.end, last.script) = (end, last.script.or(script));
            }
            _ => items.push(Item { text: start..end, script, traits }),
        }
        start = end;
    }
}

fn is_hidden(character: char) -> bool {
    match CodePointMapData::<GeneralCategory>::new().get(character) {
        GeneralCategory::Control | GeneralCategory::LineSeparator | GeneralCategory::ParagraphSeparator => {
            true
        }
        GeneralCategory::Format => is_ignorable(character) && !matches!(character, '\u{200C}' | '\u{200D}'),
        _ => false,
    }
}

/// `None` when everything runs left to right.
fn resolve_levels(text: &str, direction: TextDirection) -> Option<BidiInfo<'_>> {
    use BidiClass::{AL, AN, R, RLE, RLI, RLO};
    let turns = |character| {
        character >= '\u{590}' && matches!(unicode_bidi::bidi_class(character), R | AL | AN | RLE | RLI | RLO)
    };
    let base = match direction {
        TextDirection::LeftToRight => Some(Level::ltr()),
        TextDirection::RightToLeft => Some(Level::rtl()),
        TextDirection::Auto => None,
    };
    (direction == TextDirection::RightToLeft || text.chars().any(turns)).then(|| BidiInfo::new(text, base))
}
