//! Rich text: from a string with tags to the characters shown and the spans that style them.
//!
//! Tags need not nest. Each sets one field of the current style and remembers the old value, and a closing
//! tag undoes the latest open tag of its own name. Anything that does not parse is shown as written.

mod style;
mod syntax;
mod tags;

use std::collections::VecDeque;

pub(crate) use style::{Alignment, Object, SPRITE_DEPTH, SpanStyle};
use style::{Case, Setting};
pub use style::{Link, Sprite};
pub(crate) use syntax::unescape;

use crate::shaped::Extras;

/// With more tags open than this, the oldest can no longer be closed. Text that only ever opens tags, such
/// as a colour for each letter, keeps working.
const MAX_OPEN_TAGS: usize = 64;
const SMALL_CAPITALS_SIZE: f32 = 0.8;

#[derive(Default)]
pub(crate) struct Markup<'a> {
    pub text: String,
    /// Where in `text` each of `extras.spans` ends.
    pub span_ends: Vec<usize>,
    pub font_names: Vec<&'a str>,
    pub extras: Extras,
}

struct Parser<'a> {
    markup: Markup<'a>,
    style: SpanStyle,
    /// The name that closes each open tag, and the settings that undo it.
    open: VecDeque<(&'static str, [Option<Setting>; 2])>,
    verbatim: bool,
    font_size: f32,
    scale: f32,
}

/// `font_size` is in physical pixels, and `scale` turns the pixels of tags into those.
pub(crate) fn parse(mut source: &str, font_size: f32, scale: f32) -> Markup<'_> {
    let mut parser = Parser {
        markup: Markup::default(),
        style: SpanStyle::PLAIN,
        open: VecDeque::new(),
        verbatim: false,
        font_size,
        scale,
    };
    while let Some((before, after)) = source.split_once('<') {
        parser.push_text(before);
        source = match after.find(['<', '>']).map(|end| after.split_at(end)) {
            Some((tag, rest)) if rest.starts_with('>') && parser.tag(tag).is_some() => &rest[1..],
            _ => {
                parser.push_text("<");
                after
            }
        };
    }
    parser.push_text(source);
    parser.markup
}

impl Parser<'_> {
    fn push_text(&mut self, text: &str) {
        match self.style.case {
            Case::AsWritten => self.push_span(text, self.style),
            Case::Upper => self.push_span(&text.to_uppercase(), self.style),
            Case::Lower => self.push_span(&text.to_lowercase(), self.style),
            Case::SmallCapitals => {
                for character in text.chars() {
                    let mut style = self.style;
                    style.script[0] *= if character.is_lowercase() { SMALL_CAPITALS_SIZE } else { 1.0 };
                    self.push_span(&character.to_uppercase().to_string(), style);
                }
            }
        }
    }

    fn push_object(&mut self, object: Object) {
        let placeholder = if matches!(object, Object::Sprite(_)) { "\u{FFFC}" } else { "\u{200B}" };
        self.push_span(placeholder, SpanStyle { object: Some(object), ..self.style });
    }

    fn push_span(&mut self, text: &str, style: SpanStyle) {
        let Markup { text: shown, span_ends, extras, .. } = &mut self.markup;
        if text.is_empty() {
            return;
        }
        shown.push_str(text);
        if extras.spans.last() == Some(&style) {
            span_ends.pop();
        } else {
            extras.spans.push(style);
        }
        span_ends.push(shown.len());
    }

    fn open(&mut self, name: &'static str, first: Setting, second: Option<Setting>) {
        if self.open.len() == MAX_OPEN_TAGS {
            self.open.pop_front();
        }
        let undo = [Some(first), second].map(|setting| Some(self.style.swap(setting?)));
        self.open.push_back((name, undo));
    }

    fn close(&mut self, name: &str) {
        let Some(index) = self.open.iter().rposition(|(open, _)| *open == name) else { return };
        for undo in self.open.remove(index).into_iter().flat_map(|(_, undo)| undo).flatten() {
            // If a later tag has set the same field, that tag stays in force and inherits the undoing.
            let later = self.open.range_mut(index..).flat_map(|(_, undo)| undo).flatten();
            match later
                .into_iter()
                .find(|later| std::mem::discriminant(*later) == std::mem::discriminant(&undo))
            {
                Some(later) => *later = undo,
                None => _ = self.style.swap(undo),
            }
        }
    }
}
