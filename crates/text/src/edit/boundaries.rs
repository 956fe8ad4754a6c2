//! Graphemes, words and paragraphs, by Unicode's rules.

use std::ops::Range;

use icu_segmenter::{GraphemeClusterSegmenter, WordSegmenter};

/// The offsets at which graphemes start, and the end of the text.
pub fn grapheme_boundaries(text: &str) -> impl Iterator<Item = usize> {
    GraphemeClusterSegmenter::new().segment_str(text)
}

/// The longest start of a text that has at most `characters` code points and splits no grapheme.
pub fn truncated(text: &str, characters: usize) -> &str {
    text.char_indices()
        .nth(characters)
        .map_or(text, |(end, _)| &text[..Unit::Grapheme.around(text, end).start])
}

/// A step that a caret or a selection can take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unit {
    /// What a reader sees as one character.
    #[default]
    Grapheme,
    /// A word, a stretch of spaces, or a mark of punctuation.
    Word,
    /// What lies between two line breaks.
    Paragraph,
    /// The whole text.
    All,
}

impl Unit {
    /// The unit that holds the byte at `index`. At the end of the text, a grapheme is empty and a word is the
    /// last one.
    pub fn around(self, text: &str, index: usize) -> Range<usize> {
        let index = text.floor_char_boundary(index);
        match self {
            Self::All => 0..text.len(),
            Self::Paragraph => {
                let line = line_around(text, index);
                line.start..line.start + text[line].trim_end_matches(['\r', '\n']).len()
            }
            Self::Grapheme if index == text.len() => index..index,
            Self::Grapheme | Self::Word => {
                // A letter after a space starts both, so a long paragraph need not be read from its start.
                let starts_word = |pair: &[u8]| pair[0] == b' ' && pair[1].is_ascii_alphanumeric();
                let line = line_around(text, index);
                let skipped = text.as_bytes()[line.start..index].windows(2).rposition(starts_word);
                let segments = self.segments(text, line.start + skipped.map_or(0, |at| at + 1)..line.end);
                segments.take_while(|segment| segment.start <= index).last().unwrap_or(index..index)
            }
        }
    }

    /// The end of the next unit after `index`. Spaces before a word go with it.
    pub fn end_after(self, text: &str, index: usize) -> usize {
        let index = text.floor_char_boundary(index);
        let rest = &text[index..];
        let skipped = if self == Self::Word { rest.len() - rest.trim_start().len() } else { 0 };
        self.around(text, index + skipped).end.max(index + skipped)
    }

    /// The start of the last unit before `index`. Spaces after a word go with it.
    pub fn start_before(self, text: &str, index: usize) -> usize {
        let before = &text[..text.floor_char_boundary(index)];
        let end = if self == Self::Word { before.trim_end().len() } else { before.len() };
        match self {
            Self::Paragraph => self.around(text, end).start,
            _ => self.around(text, end.saturating_sub(1)).start,
        }
    }

    fn segments(self, text: &str, line: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let (offset, text) = (line.start, &text[line]);
        let ends: Box<dyn Iterator<Item = usize>> = match self {
            Self::Word => Box::new(WordSegmenter::new_lstm(Default::default()).segment_str(text)),
            _ => Box::new(grapheme_boundaries(text)),
        };
        ends.skip(1)
            .scan(offset, move |start, end| Some(std::mem::replace(start, offset + end)..offset + end))
    }
}

/// With its line break. No grapheme or word reaches beyond it, so segmenting can start here.
fn line_around(text: &str, index: usize) -> Range<usize> {
    let start = text[..index].rfind('\n').map_or(0, |at| at + 1);
    start..text[index..].find('\n').map_or(text.len(), |at| index + at + 1)
}
