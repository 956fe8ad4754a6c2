//! `@font-face`.

use cssparser::{Delimiter, Parser, Token as CssToken};
use uitk_asset::{Dialect, FontFace, Name, Token};

use super::{Place, UssReader, next, offset, until};
use crate::context::{Address, Wanted};
use crate::diagnostic::{Code, Finding, Span};

const READABLE_FORMATS: [&str; 5] =
    ["truetype", "opentype", "collection", "truetype-variations", "opentype-variations"];
/// What a source without `format()` cannot be, going by its name.
const UNREADABLE_EXTENSIONS: [&str; 4] = [".woff", ".woff2", ".eot", ".svg"];

#[derive(Default)]
struct Descriptors {
    family: Option<Name>,
    /// The first source that uitk can read.
    source: Option<(String, Span)>,
    weights: Option<[f32; 2]>,
    is_italic: bool,
}

impl UssReader<'_, '_> {
    /// Reads from after the keyword up to and including the block.
    pub(super) fn font_face(&mut self, input: &mut Parser, keyword: Span, place: Place) -> Option<FontFace> {
        let has_prelude =
            until(input, Delimiter::Semicolon | Delimiter::CurlyBracketBlock, |input| !input.is_exhausted());
        let found = match next(input) {
            Some((CssToken::CurlyBracketBlock, opening)) => self.block(input, &opening, Self::descriptors),
            _ => None,
        };
        let (message, advice) = match found.filter(|_| !has_prelude) {
            _ if place.rule.is_some() => {
                ("`@font-face` cannot stand inside a style rule", "move it to the top level")
            }
            None => ("`@font-face` takes only a block", "write `@font-face { font-family: ...; src: ... }`"),
            Some(Descriptors { family: None, .. }) => {
                ("this `@font-face` names no family", "add `font-family: \"Name\"`")
            }
            Some(Descriptors { source: None, .. }) => (
                "this `@font-face` has no source that uitk reads",
                "add `src: url(...)` with a TTF, OTF or TTC file; WOFF and `local()` are passed over",
            ),
            Some(Descriptors { family: Some(family), source: Some((url, span)), weights, is_italic }) => {
                let font = self.context.resolve(Address::Url(&url), Wanted::Font, span)?;
                return Some(FontFace { family, font, weights, is_italic, media: place.media });
            }
        };
        self.context
            .report(keyword, Finding::new(Code::IgnoredAtRule, message).so("it is ignored").advice(advice));
        None
    }

    fn descriptors(&mut self, input: &mut Parser) -> Descriptors {
        let mut found = Descriptors::default();
        loop {
            until(input, Delimiter::Semicolon, |input| self.descriptor(input, &mut found));
            if input.next().is_err() {
                return found;
            }
        }
    }

    fn descriptor(&mut self, input: &mut Parser, found: &mut Descriptors) -> Option<()> {
        let (first, span) = next(input)?;
        let (CssToken::Ident(name), Ok(())) = (first, input.expect_colon()) else {
            self.syntax_error(span, Finding::new(Code::UssSyntax, "expected a descriptor, `name: value`"));
            return None;
        };
        match name.to_ascii_lowercase().as_str() {
            "src" => found.source = self.first_readable_source(input),
            "font-family" => {
                found.family = Some(self.described(input, "one name", FontFace::parse_family)?)
            }
            "font-weight" => {
                found.weights =
                    self.described(input, "one or two weights from 1 to 1000", FontFace::parse_weights)?
            }
            "font-style" => {
                found.is_italic =
                    self.described(input, "`normal`, `italic` or `oblique`", FontFace::parse_is_italic)?
            }
            // A font in the bundle is never waited for.
            "font-display" => {}
            _ => {
                let finding =
                    Finding::new(Code::UnknownProperty, format!("`@font-face` has no `{name}` in uitk"))
                        .so("it is ignored")
                        .advice("it takes `font-family`, `src`, `font-weight` and `font-style`");
                self.context.report(span, finding);
            }
        }
        Some(())
    }

    fn described<T>(
        &mut self,
        input: &mut Parser,
        expected: &str,
        parse: fn(&[Token]) -> Option<T>,
    ) -> Option<T> {
        input.skip_whitespace();
        let start = offset(input);
        let value = parse(&self.value(input, Wanted::Anything, Some(Dialect::Extended))?);
        if value.is_none() {
            let finding = Finding::new(Code::InvalidValue, format!("expected {expected}"));
            self.context.report(start..offset(input), finding.so("the descriptor is dropped"));
        }
        value
    }

    fn first_readable_source(&mut self, input: &mut Parser) -> Option<(String, Span)> {
        loop {
            let source = until(input, Delimiter::Comma, |input| self.readable_source(input));
            if source.is_some() || input.next().is_err() {
                return source;
            }
        }
    }

    fn readable_source(&mut self, input: &mut Parser) -> Option<(String, Span)> {
        input.skip_whitespace();
        let start = offset(input);
        let url = self.url(input)?;
        let span = start..offset(input);
        let is_readable = match next(input) {
            Some((CssToken::Function(name), opening)) if name.eq_ignore_ascii_case("format") => {
                self.block(input, &opening, |_, input| {
                    let format = input.expect_ident_or_string();
                    format.is_ok_and(|format| READABLE_FORMATS.contains(&&*format.to_ascii_lowercase()))
                })?
            }
            _ => {
                let path = url.split(['?', '#']).next().unwrap_or_default().to_ascii_lowercase();
                !UNREADABLE_EXTENSIONS.iter().any(|extension| path.ends_with(extension))
            }
        };
        is_readable.then_some((url, span))
    }
}
