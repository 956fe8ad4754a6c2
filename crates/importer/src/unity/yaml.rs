//! Looks values up in the YAML that Unity writes.
//!
//! This is no general parser. Unity's dialect has headers and repeated keys that those reject, and its files
//! hold megabytes of atlas and mesh data around the few lines that matter. Here a value is only a slice of
//! the text, split further when asked, so nothing recurses and nothing unasked is built.

use std::borrow::Cow;
use std::str::FromStr;

/// A mapping, a list or a scalar.
#[derive(Clone, Copy)]
pub(crate) struct Yaml<'a> {
    text: &'a str,
    /// The column at which `text` starts.
    column: usize,
}

/// One of the objects in a Unity file: `--- !u!114 &11400000`, and the fields under its type's name.
pub(crate) struct Object<'a> {
    pub class: u32,
    pub id: i64,
    body: &'a str,
}

impl<'a> Object<'a> {
    pub fn all(text: &'a str) -> impl Iterator<Item = Self> {
        text.split("\n--- !u!").skip(1).filter_map(|part| {
            let (header, rest) = part.split_once('\n')?;
            let mut words = header.split_whitespace();
            let (class, id) = (words.next()?.parse().ok()?, words.next()?.strip_prefix('&')?.parse().ok()?);
            Some(Self { class, id, body: rest.split_once('\n')?.1 })
        })
    }

    pub fn fields(&self) -> Yaml<'a> {
        Yaml::new(self.body)
    }

    pub fn mentions(&self, word: &str) -> bool {
        self.body.contains(word)
    }
}

impl<'a> Yaml<'a> {
    /// The value that starts on the first line of `text` that is neither empty nor a comment.
    pub fn new(text: &'a str) -> Self {
        let mut content = text.trim_start();
        while content.starts_with('#') {
            content = content.trim_start_matches(|character| character != '\n').trim_start();
        }
        let before = &text[..text.len() - content.len()];
        Self { text: content, column: before.len() - before.rfind('\n').map_or(0, |end| end + 1) }
    }

    /// The parts that start on a line at this value's column, where `starts_part` agrees.
    fn parts(self, starts_part: fn(&str) -> bool) -> impl Iterator<Item = &'a str> {
        let mut rest = self.text;
        std::iter::from_fn(move || {
            let is_next = |line: &str| {
                let (indent, content) = line.split_at_checked(self.column).unwrap_or_default();
                content.starts_with(|first: char| !first.is_whitespace() && first != '#')
                    && indent.bytes().all(|byte| byte == b' ')
                    && starts_part(content)
            };
            let end = rest.match_indices('\n').map(|(at, _)| at + 1).find(|start| is_next(&rest[*start..]));
            let part = &rest[..end.unwrap_or(rest.len())];
            rest = end.map_or("", |end| &rest[end + self.column..]);
            (!part.is_empty()).then_some(part)
        })
    }

    /// The keys and values of a mapping.
    pub fn entries(self) -> Box<dyn Iterator<Item = (&'a str, Self)> + 'a> {
        let entry = |part: &'a str| part.split_once(':').map(|(key, value)| (key.trim(), Self::new(value)));
        match self.text.strip_prefix('{') {
            Some(inside) => Box::new(inside.split('}').next().unwrap_or("").split(',').filter_map(entry)),
            // The items of a list stand at the column of its key.
            None => Box::new(self.parts(|line| !is_item(line)).filter_map(entry)),
        }
    }

    pub fn get(self, key: &str) -> Option<Self> {
        self.entries().find(|(found, _)| *found == key).map(|(_, value)| value)
    }

    /// The items of the list at `key`.
    pub fn list(self, key: &str) -> impl Iterator<Item = Self> + use<'a> {
        self.get(key).into_iter().flat_map(Self::items)
    }

    pub fn items(self) -> impl Iterator<Item = Self> {
        self.parts(is_item).filter(|part| is_item(part)).map(move |part| {
            let text = part[1..].trim_start_matches(' ');
            Self { text, column: self.column + part.len() - text.len() }
        })
    }

    /// A scalar, without its quotes, escapes and comment.
    pub fn text(self) -> Cow<'a, str> {
        let text = without_comment(self.text).trim();
        let folded = || text.lines().map(str::trim).collect::<Vec<_>>().join(" ");
        match text.as_bytes() {
            // JSON has the same escapes, but for `\x`.
            [b'"', .., b'"'] => serde_json::from_str::<String>(&folded().replace("\\x", "\\u00"))
                .map_or(text.into(), Cow::Owned),
            [b'\'', .., b'\''] => {
                let folded = folded();
                folded[1..folded.len() - 1].replace("''", "'").into()
            }
            _ if text.contains('\n') => folded().into(),
            _ => text.into(),
        }
    }

    pub fn integer<T: FromStr>(self, key: &str) -> Option<T> {
        self.get(key)?.text().parse().ok()
    }

    /// A finite number.
    pub fn number(self, key: &str) -> Option<f32> {
        self.get(key)?.text().parse().ok().filter(|number: &f32| number.is_finite())
    }

    /// The GUID of a reference such as `{fileID: 1, guid: 2a, type: 3}`.
    pub fn guid(self) -> Option<Cow<'a, str>> {
        Some(self.get("guid")?.text())
    }
}

/// A `#` after white space starts a comment, unless it is in quotes.
fn without_comment(scalar: &str) -> &str {
    let quote = scalar.chars().next().filter(|first| matches!(first, '"' | '\''));
    let (mut is_quoted, mut previous) = (false, ' ');
    for (at, character) in scalar.char_indices() {
        if character == '#' && !is_quoted && previous.is_whitespace() {
            return &scalar[..at];
        }
        let is_escaped = quote == Some('"') && previous == '\\';
        is_quoted ^= Some(character) == quote && !is_escaped;
        previous = if is_escaped { ' ' } else { character };
    }
    scalar
}

fn is_item(line: &str) -> bool {
    line.starts_with("- ")
}
