//! Well-formed XML as a flat list of tags that know where they were written.

use std::borrow::Cow;
use std::error::Error;

use quick_xml::events::attributes::AttrError;
use quick_xml::events::{BytesStart, Event};
use quick_xml::name::{NamespaceError, ResolveResult};
use quick_xml::{NsReader, XmlVersion};
use uitk_asset::MAX_DEPTH;

use crate::diagnostic::{Code, Finding, Span};
use crate::limits::{MAX_ATTRIBUTES, MAX_ELEMENTS, MAX_NAMESPACE_BYTES, MAX_NAMESPACES};

pub(crate) struct Tag<'a> {
    pub namespace: String,
    pub name: &'a str,
    /// Where the name is, with its prefix.
    pub span: Span,
    pub attributes: Vec<Attribute<'a>>,
    pub children: Vec<usize>,
    /// The first text directly inside it.
    pub text: Option<Span>,
}

pub(crate) struct Attribute<'a> {
    /// The local name.
    pub name: &'a str,
    pub has_prefix: bool,
    pub value: Cow<'a, str>,
    pub name_span: Span,
    pub value_span: Span,
}

impl Tag<'_> {
    pub fn attribute(&self, name: &str) -> Option<&Attribute<'_>> {
        self.attributes.iter().find(|attribute| attribute.name == name)
    }
}

/// The tags in document order; the first is the root.
pub(crate) fn parse(text: &str) -> Result<Vec<Tag<'_>>, Finding> {
    let mut reader = NsReader::from_str(text);
    reader.resolver_mut().set_max_namespace_bindings(MAX_NAMESPACES);
    let mut tags: Vec<Tag> = Vec::new();
    let mut open: Vec<usize> = Vec::new();
    loop {
        let start = reader.buffer_position() as usize;
        let event = reader.read_event().map_err(|error| {
            let at = (reader.error_position() as usize).max(start);
            match error {
                quick_xml::Error::Namespace(NamespaceError::TooManyBindings(_)) => {
                    too_many("namespaces", MAX_NAMESPACES, at..at + 1)
                }
                _ => malformed(root_cause(&error), at..at + 1),
            }
        })?;
        let span = start..reader.buffer_position() as usize;
        match &event {
            Event::Start(element) | Event::Empty(element) => {
                let tag = read_tag(text, &reader, element)?;
                let position = tags.len();
                match open.last() {
                    _ if position == MAX_ELEMENTS => {
                        return Err(too_many("elements", MAX_ELEMENTS, tag.span));
                    }
                    Some(_) if open.len() >= MAX_DEPTH => {
                        let message = format!("elements nest deeper than the limit of {}", MAX_DEPTH - 1);
                        return Err(Finding::new(Code::LimitExceeded, message).at(tag.span));
                    }
                    Some(parent) => tags[*parent].children.push(position),
                    None if position > 0 => {
                        return Err(malformed("there is a second root element", tag.span));
                    }
                    None => {}
                }
                open.extend(matches!(event, Event::Start(_)).then_some(position));
                tags.push(tag);
            }
            Event::End(_) => drop(open.pop()),
            Event::Text(_) | Event::CData(_) | Event::GeneralRef(_) => {
                let written = text.get(span.clone()).unwrap_or_default();
                let span = span.end - written.trim_start().len()..span.start + written.trim_end().len();
                match open.last() {
                    _ if span.is_empty() => {}
                    Some(parent) => drop(tags[*parent].text.get_or_insert(span)),
                    None => return Err(malformed("there is text outside the root element", span)),
                }
            }
            Event::Comment(_) | Event::Decl(_) | Event::PI(_) | Event::DocType(_) => {}
            Event::Eof => {
                return match open.last().map(|position| &tags[*position]) {
                    Some(tag) => {
                        Err(malformed(format!("`<{}>` is never closed", tag.name), tag.span.clone()))
                    }
                    None if tags.is_empty() => Err(malformed("there is no root element", 0..0)),
                    None => Ok(tags),
                };
            }
        }
    }
}

/// quick-xml's own message names only the kind of error.
pub(crate) fn root_cause<'a>(error: &'a (dyn Error + 'static)) -> &'a (dyn Error + 'static) {
    error.source().map_or(error, root_cause)
}

fn malformed(cause: impl std::fmt::Display, span: Span) -> Finding {
    Finding::new(Code::XmlSyntax, format!("malformed XML: {cause}")).at(span)
}

fn too_many(what: &str, limit: usize, span: Span) -> Finding {
    Finding::new(Code::LimitExceeded, format!("there are more {what} than the limit of {limit}")).at(span)
}

/// Where a slice of `text` lies in it.
fn span_of(text: &str, part: &str) -> Span {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

fn read_tag<'a>(text: &'a str, reader: &NsReader<&[u8]>, element: &BytesStart) -> Result<Tag<'a>, Finding> {
    let span = span_of(text, element.name().into_inner());
    let undeclared = |prefix: String, span| {
        let help = format!("declare it on the root, as in `xmlns:{prefix}=\"UnityEngine.UIElements\"`");
        malformed(format!("the prefix `{prefix}` is not declared"), span).help(help)
    };
    let (namespace, name) = match reader.resolver().resolve_element(element.name()) {
        (ResolveResult::Unknown(prefix), _) => return Err(undeclared(prefix, span)),
        (ResolveResult::Bound(namespace), name) => (namespace.into_inner().to_owned(), name),
        (ResolveResult::Unbound, name) => (String::new(), name),
    };
    let name = &text[span_of(text, name.into_inner())];
    if !name.starts_with(starts_name) {
        return Err(malformed("a tag needs a name", span).advice("write `&lt;` for a `<` that is text"));
    }
    check_name(text, span.clone())?;

    let mut attributes = Vec::new();
    for (count, attribute) in element.attributes().enumerate() {
        if count == MAX_ATTRIBUTES {
            return Err(too_many("attributes", MAX_ATTRIBUTES, span));
        }
        let attribute = attribute.map_err(|error| attribute_error(&error, span.start))?;
        let (name_span, value_span) =
            (span_of(text, attribute.key.into_inner()), span_of(text, &attribute.value));
        check_name(text, name_span.clone())?;
        if attribute.key.as_namespace_binding().is_some() {
            // Every tag in the namespace has a copy of it.
            if value_span.len() > MAX_NAMESPACE_BYTES {
                return Err(too_many("bytes in this namespace", MAX_NAMESPACE_BYTES, value_span));
            }
            continue;
        }
        let (namespace, name) = reader.resolver().resolve_attribute(attribute.key);
        if let ResolveResult::Unknown(prefix) = namespace {
            return Err(undeclared(prefix, name_span));
        }
        if let Some(at) = attribute.value.find('<').map(|at| value_span.start + at) {
            return Err(malformed("an attribute cannot hold `<`", at..at + 1)
                .advice("write `&lt;`, or close the quotes"));
        }
        let value = match attribute.normalized_value(XmlVersion::Implicit1_0) {
            Ok(Cow::Borrowed(_)) => Cow::Borrowed(&text[value_span.clone()]),
            Ok(Cow::Owned(value)) => Cow::Owned(value),
            Err(_) => {
                let finding = malformed("an `&` in this value does not start an entity of XML", value_span);
                return Err(
                    finding.advice("write `&amp;` for `&`, and other characters by number, as in `&#160;`")
                );
            }
        };
        let name = &text[span_of(text, name.into_inner())];
        attributes.push(Attribute {
            name,
            has_prefix: name.len() < name_span.len(),
            value,
            name_span,
            value_span,
        });
    }
    Ok(Tag { namespace, name, span, attributes, children: Vec::new(), text: None })
}

fn starts_name(character: char) -> bool {
    character.is_alphabetic() || character == '_'
}

/// quick-xml takes all up to a space or `=` for a name, so a stray `<` or quote would pass as a part of one.
fn check_name(text: &str, name: Span) -> Result<(), Finding> {
    let is_allowed = |&(at, character): &(usize, char)| match character {
        '-' | '.' | ':' | '0'..='9' => at > 0,
        _ if character.is_ascii() => starts_name(character),
        _ => !character.is_whitespace(),
    };
    let Some((at, stray)) = text[name.clone()].char_indices().find(|found| !is_allowed(found)) else {
        return Ok(());
    };
    let start = name.start + at;
    let shown =
        if stray.is_ascii_graphic() { format!("`{stray}`") } else { format!("U+{:04X}", stray as u32) };
    Err(malformed(format!("{shown} cannot stand here, in a name"), start..start + stray.len_utf8()))
}

fn attribute_error(error: &AttrError, tag_start: usize) -> Finding {
    let (cause, at) = match *error {
        AttrError::ExpectedEq(at) => ("an attribute's name must be followed by `=`", at),
        AttrError::ExpectedValue(at) | AttrError::UnquotedValue(at) => {
            ("an attribute's value must be in quotes", at)
        }
        AttrError::ExpectedQuote(at, _) => ("the quotes are never closed", at),
        AttrError::ExpectedName(at) => ("an attribute needs a name", at),
        AttrError::Duplicated(at, _) => ("this attribute is written twice", at),
    };
    malformed(cause, tag_start + at..tag_start + at + 1)
}

/// For each byte of an attribute's value, and for its end, the offset in `written` that it came from.
pub(crate) fn written_offsets(written: &str, value: &str) -> Vec<usize> {
    let mut offsets = Vec::with_capacity(value.len() + 1);
    let mut at = 0;
    for character in value.chars() {
        offsets.extend(std::iter::repeat_n(at, character.len_utf8()));
        let rest = written.get(at..).unwrap_or_default();
        at += match rest.as_bytes() {
            [b'&', ..] => rest.find(';').map_or(1, |end| end + 1),
            [b'\r', b'\n', ..] => 2,
            _ => character.len_utf8(),
        };
    }
    offsets.push(at);
    offsets
}
