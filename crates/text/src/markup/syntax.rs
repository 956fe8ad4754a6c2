//! The spelling of escapes, tags and their values.

use uitk_asset::Color;

/// Replaces Unity's escape sequences, and leaves any other backslash as written.
pub(crate) fn unescape(mut text: &str) -> String {
    let mut result = String::with_capacity(text.len());
    while let Some((before, after)) = text.split_once('\\') {
        result.push_str(before);
        let (character, length) = escape(after).unwrap_or(('\\', 0));
        result.push(character);
        text = &after[length..];
    }
    result + text
}

/// The character that `text`, which follows a backslash, starts with, and the bytes that spell it.
fn escape(text: &str) -> Option<(char, usize)> {
    match text.bytes().next()? {
        b'n' => Some(('\n', 1)),
        b'r' => Some(('\r', 1)),
        b't' => Some(('\t', 1)),
        b'v' => Some(('\u{B}', 1)),
        b'\\' => Some(('\\', 1)),
        b'U' => Some((char::from_u32(hexadecimal(text.get(1..9)?)?)?, 9)),
        b'u' => {
            // Characters beyond the basic plane are often written as two escapes, as in C#.
            let first = hexadecimal(text.get(1..5)?)?;
            let second = text[5..].strip_prefix("\\u").and_then(|rest| hexadecimal(rest.get(..4)?));
            let character =
                char::decode_utf16([first, second.unwrap_or(0)].map(|unit| unit as u16)).next()?.ok()?;
            Some((character, character.len_utf16() * 6 - 1))
        }
        _ => None,
    }
}

fn hexadecimal(digits: &str) -> Option<u32> {
    u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))
}

/// `<name=value key=value ...>`, without the brackets.
pub(super) struct Tag<'a> {
    pub name: &'a str,
    pub value: Option<&'a str>,
    attributes: &'a str,
}

impl<'a> Tag<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let (name, rest) = text.split_at(text.find(['=', ' ']).unwrap_or(text.len()));
        let Some(rest) = rest.strip_prefix('=') else {
            return Some(Self { name, value: None, attributes: rest });
        };
        let (value, attributes) = match rest.strip_prefix(['"', '\'']) {
            Some(quoted) => quoted.split_once(&rest[..1])?,
            None => rest.split_once(' ').unwrap_or((rest, "")),
        };
        Some(Self { name, value: Some(value), attributes })
    }

    pub fn attribute(&self, name: &str) -> Option<&'a str> {
        let next = |tag: &Self| Self::parse(tag.attributes.trim_start()).filter(|next| !next.name.is_empty());
        std::iter::successors(next(self), next)
            .find(|attribute| attribute.name.eq_ignore_ascii_case(name))?
            .value
    }

    /// Whether it is a bare name. This keeps prose such as `a <b and c> d` from being read as a tag.
    pub fn is_bare(&self) -> bool {
        self.value.is_none() && self.attributes.trim().is_empty()
    }
}

pub(super) enum Unit {
    Pixels,
    Em,
    Percent,
}

pub(super) fn number(value: &str) -> Option<(f32, Unit)> {
    let digits =
        value.trim_end_matches(|character: char| character.is_ascii_alphabetic() || character == '%');
    let unit = match &value[digits.len()..] {
        "%" => Unit::Percent,
        suffix if suffix.eq_ignore_ascii_case("em") => Unit::Em,
        suffix if suffix.is_empty() || suffix.eq_ignore_ascii_case("px") => Unit::Pixels,
        _ => return None,
    };
    Some((digits.parse().ok().filter(|number: &f32| number.abs() <= 32_767.0)?, unit))
}

pub(super) fn alpha(value: &str) -> Option<u8> {
    Some(hexadecimal(value.strip_prefix('#').filter(|digits| digits.len() == 2)?)? as u8)
}

/// `#rgb`, `#rgba`, `#rrggbb`, `#rrggbbaa` or a name.
pub(super) fn color(value: &str) -> Option<Color> {
    if value.starts_with('#') { Color::from_css(value) } else { Color::from_name(value) }
}
