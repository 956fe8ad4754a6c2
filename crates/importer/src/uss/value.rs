//! From CSS tokens to uitk's own, with colours worked out and references resolved.

use cssparser::{Parser, Token as CssToken};
use uitk_asset::{AssetRef, Color, Dialect, Name, Token, Unit};

use super::{UssReader, advice, next, offset};
use crate::context::{Address, Wanted};
use crate::diagnostic::{Code, Finding, Span, or_extended};

/// The functions whose arguments the value grammar reads.
const PLAIN_FUNCTIONS: [&str; 10] =
    ["blur", "tint", "opacity", "invert", "grayscale", "sepia", "contrast", "hue-rotate", "filter", "prop"];

/// Those that only the extended dialect has.
const EXTENDED_FUNCTIONS: &[&str] = &[
    "linear-gradient",
    "radial-gradient",
    "conic-gradient",
    "repeating-linear-gradient",
    "repeating-radial-gradient",
    "repeating-conic-gradient",
    "drop-shadow",
    "brightness",
    "saturate",
    "repeat",
    "minmax",
    "fit-content",
    "cubic-bezier",
    "steps",
];

pub(super) fn is_extended_function(name: &str) -> bool {
    EXTENDED_FUNCTIONS.contains(&name) || Token::is_computed_function(name)
}

/// A value being read.
pub(super) struct Value {
    wanted: Wanted,
    pub tokens: Vec<Token>,
    is_lost: bool,
    /// Whether this point may be part of a calculation.
    takes_operators: bool,
    pub has_fallback: bool,
    /// Whether the property, or the form of a fallback, is one that Unity lacks.
    pub is_addition: bool,
}

impl UssReader<'_, '_> {
    /// The tokens of the rest of the input; nothing if the declaration is lost. `home` is the smallest
    /// dialect that has the property.
    pub(super) fn value(
        &mut self,
        input: &mut Parser,
        wanted: Wanted,
        home: Option<Dialect>,
    ) -> Option<Vec<Token>> {
        let mut value = Value {
            wanted,
            tokens: Vec::new(),
            is_lost: false,
            // A custom property can hold any part of a calculation.
            takes_operators: home != Some(Dialect::Unity) && !self.context.is_unity(),
            has_fallback: false,
            is_addition: home == Some(Dialect::Extended),
        };
        self.tokens(input, &mut value);
        (!value.is_lost).then(|| value.into_tokens())
    }

    pub(super) fn tokens(&mut self, input: &mut Parser, value: &mut Value) {
        while !input.is_exhausted() {
            match self.token(input, value) {
                Ok(token) => value.tokens.extend(token),
                Err(finding) => {
                    let span = finding.span.clone().unwrap_or_default();
                    match finding.code {
                        Code::UssSyntax => self.syntax_error(span, finding),
                        _ => self.value_error(span, finding),
                    }
                    value.is_lost = true;
                    while input.next().is_ok() {}
                }
            }
        }
    }

    fn token(&mut self, input: &mut Parser, value: &mut Value) -> Result<Option<Token>, Finding> {
        input.skip_whitespace();
        let before = input.state();
        let Some((token, span)) = next(input) else { return Ok(None) };
        let text = input.slice_from(before.position());
        let fault = |code, message: &str| Finding::new(code, message).at(span.clone());
        let is_extended = !self.context.is_unity();
        Ok(Some(match token {
            CssToken::Ident(name) => Token::Ident(Name::new(&name)),
            CssToken::QuotedString(text) => Token::String(Name::new(&text)),
            CssToken::Comma => Token::Comma,
            CssToken::Delim('/') if is_extended => Token::Slash,
            CssToken::Delim('+') if value.takes_operators => Token::Plus,
            CssToken::Delim('-') if value.takes_operators => Token::Minus,
            CssToken::Delim('*') if value.takes_operators => Token::Star,
            CssToken::ParenthesisBlock if value.takes_operators => {
                return self.function(input, "calc", before.position(), value);
            }
            CssToken::SquareBracketBlock if is_extended => {
                value.tokens.push(Token::OpenBracket);
                value.is_lost |=
                    self.block(input, &span, |reader, input| reader.tokens(input, value)).is_none();
                Token::CloseBracket
            }
            CssToken::Number { value, .. } => Token::Number(finite(value)),
            // The token holds a fraction, from which 33% does not come back exactly.
            CssToken::Percentage { .. } => {
                Token::Dimension(finite(text.trim_end_matches('%').parse().unwrap_or(0.0)), Unit::Percent)
            }
            CssToken::Dimension { value, unit, .. } => {
                let known = Unit::from_suffix(&unit);
                let unknown = || {
                    let help = advice::for_bare_hex(text)
                        .unwrap_or_else(|| advice::for_unit(value, &unit, self.context.dialect));
                    fault(Code::UnsupportedUnit, &format!("USS has no unit `{unit}`"))
                        .help(if known.is_some() { or_extended(Some(help), &unit) } else { help })
                };
                let allowed = known.filter(|unit| is_extended || unit.dialect() == Dialect::Unity);
                Token::Dimension(finite(value), allowed.ok_or_else(unknown)?)
            }
            CssToken::Hash(digits) | CssToken::IDHash(digits) => {
                let (r, g, b, alpha) =
                    cssparser::color::parse_hash_color(digits.as_bytes()).map_err(|()| {
                        fault(Code::MalformedValue, &format!("`{text}` is not a colour"))
                            .advice("write 3, 4, 6 or 8 hex digits")
                    })?;
                Token::Color(Color::rgba(r, g, b, cssparser::color::clamp_unit_f32(alpha)))
            }
            CssToken::Function(name) if !name.eq_ignore_ascii_case("url") => {
                return self.function(input, &name.to_ascii_lowercase(), before.position(), value);
            }
            CssToken::Function(_) | CssToken::UnquotedUrl(_) | CssToken::BadUrl(_) => {
                input.reset(&before);
                let url = self
                    .url(input)
                    .ok_or_else(|| fault(Code::UssSyntax, "`url()` takes one path in quotes"))?;
                let name = self.context.resolve(Address::Url(&url), value.wanted, span.start..offset(input));
                Token::Asset(AssetRef(name))
            }
            CssToken::Delim('!')
                if input.try_parse(|input| input.expect_ident_matching("important")).is_ok() =>
            {
                let finding = Finding::new(Code::IgnoredImportant, "`!important` changes nothing in USS");
                self.context
                    .report(span.start..offset(input), finding.advice("use a more specific selector"));
                return Ok(None);
            }
            CssToken::BadString(_) => return Err(fault(Code::UssSyntax, "this string is never closed")),
            CssToken::CurlyBracketBlock => {
                return Err(fault(Code::UssSyntax, "a rule cannot start inside another")
                    .advice("a `}` may be missing above"));
            }
            CssToken::Colon => {
                return Err(fault(Code::UssSyntax, "a value cannot hold `:`")
                    .advice("a `;` may be missing before this name"));
            }
            _ => {
                let ratio = match (text, &value.tokens[..], input.try_parse(|input| input.expect_number())) {
                    ("/", [Token::Number(width)], Ok(height)) if height > 0.0 => Some(width / height),
                    _ => None,
                };
                let help = ratio
                    .map(|ratio| format!("write the ratio as one number: `{}`", (ratio * 1e4).round() / 1e4));
                let help = if matches!(text, "/" | "[") { Some(or_extended(help, text)) } else { help };
                return Err(fault(Code::MalformedValue, &format!("a value cannot hold `{text}`")).help(help));
            }
        }))
    }

    /// A URL in quotes, in `url()` or both.
    pub(super) fn url(&mut self, input: &mut Parser) -> Option<String> {
        input.skip_whitespace();
        let start = input.position();
        let (token, span) = next(input)?;
        let written = input.slice_from(start);
        match token {
            CssToken::Function(name) if name.eq_ignore_ascii_case("url") => {
                self.block(input, &span, |reader, input| reader.url(input).filter(|_| input.is_exhausted()))?
            }
            CssToken::QuotedString(url) => Some(choose_path(&url, written.trim_matches(['"', '\'']))),
            CssToken::UnquotedUrl(url) => Some(choose_path(&url, in_brackets(written)?)),
            // CSS wants quotes around a path with spaces.
            CssToken::BadUrl(_) => {
                in_brackets(written).filter(|url| !url.contains(['"', '\'', '\n', '('])).map(Into::into)
            }
            _ => None,
        }
    }

    fn function(
        &mut self,
        input: &mut Parser,
        name: &str,
        start: cssparser::SourcePosition,
        value: &mut Value,
    ) -> Result<Option<Token>, Finding> {
        let opening = start.byte_index()..offset(input);
        let outcome = self.block(input, &opening, |reader, input| {
            let is_known = PLAIN_FUNCTIONS.contains(&name)
                || ["rgb", "rgba", "var", "resource"].contains(&name)
                || !reader.context.is_unity() && is_extended_function(name);
            match name {
                _ if !is_known => Ok(false),
                _ if input.is_exhausted() => {
                    Err(Finding::new(Code::MalformedValue, format!("`{name}()` has no arguments")))
                }
                "rgb" | "rgba" if reader.context.is_unity() => {
                    reader.color(input, name, value).map(|()| true)
                }
                // The forms that Unity has keep its meaning, and the others have that of CSS.
                "rgb" | "rgba" if input.try_parse(|input| reader.color(input, name, value)).is_ok() => {
                    Ok(true)
                }
                "var" => reader.variable(input, value).map(|()| true),
                "resource" => {
                    reader.resource(input, value);
                    Ok(true)
                }
                _ => {
                    value.tokens.push(Token::Function(name.into()));
                    let took_operators = value.takes_operators;
                    value.takes_operators |= is_extended_function(name);
                    reader.tokens(input, value);
                    value.takes_operators = took_operators;
                    value.tokens.push(Token::Close);
                    Ok(true)
                }
            }
        });
        let span = opening.start..offset(input);
        match outcome {
            None => value.is_lost = true,
            Some(Ok(true)) => {}
            Some(Ok(false)) => self.unknown_function(name, input.slice_from(start), span, value),
            Some(Err(finding)) => {
                let as_hex = advice::for_color(input.slice_from(start));
                let help = match as_hex.or(finding.help) {
                    help if name.starts_with("rgb") && self.context.is_unity() => {
                        Some(or_extended(help, input.slice_from(start)))
                    }
                    help => help,
                };
                return Err(Finding { help, ..finding }.at(span));
            }
        }
        Ok(None)
    }

    fn unknown_function(&mut self, name: &str, text: &str, span: Span, value: &mut Value) {
        let is_unity = self.context.is_unity();
        value.is_lost |= !is_unity;
        let help = advice::for_color(text).or_else(|| advice::for_function(name));
        let is_extended = is_extended_function(name);
        let finding = Finding::new(Code::UnknownFunction, format!("USS has no function `{name}()`"))
            .so(if is_unity { "Unity leaves it out of the value" } else { "the declaration is dropped" })
            .help(if is_extended { Some(or_extended(help, &format!("{name}()"))) } else { help });
        self.context.report(span, finding);
    }

    fn color(&mut self, input: &mut Parser, name: &str, value: &mut Value) -> Result<(), Finding> {
        let count = name.len();
        let malformed = || {
            Finding::new(Code::MalformedValue, format!("`{name}()` takes exactly {count} plain numbers"))
                .advice("`var()` and percentages do not work inside it: put the whole colour in the variable")
        };
        let start = offset(input);
        let mut numbers = Vec::new();
        while let Ok(token) = input.next() {
            match token {
                CssToken::Number { value, int_value, .. } => numbers.push((*value, int_value.is_some())),
                CssToken::Comma => {}
                _ => return Err(malformed()),
            }
        }
        if numbers.len() != count {
            return Err(malformed());
        }
        let channels = &numbers[..3];
        let are_bytes = channels.iter().all(|(_, is_integer)| *is_integer);
        if !are_bytes && channels.iter().any(|(channel, _)| *channel > 1.0) {
            let message = "one channel is not a whole number, so all three are read as fractions from 0 to 1";
            let finding = Finding::new(Code::InvalidValue, message).advice("round the channels");
            self.context.report(start..offset(input), finding);
        }
        let [r, g, b] = [0, 1, 2].map(|channel| numbers[channel].0 / if are_bytes { 255.0 } else { 1.0 });
        let alpha = numbers.get(3).map_or(1.0, |(alpha, _)| *alpha);
        value.tokens.push(Token::Color(Color::from_fractions([r, g, b, alpha])));
        Ok(())
    }

    fn resource(&mut self, input: &mut Parser, value: &mut Value) {
        input.skip_whitespace();
        let start = input.position();
        let quoted = self.url(input).filter(|_| input.is_exhausted());
        while input.next().is_ok() {}
        let path = quoted.as_deref().unwrap_or(input.slice_from(start).trim());
        let name =
            self.context.resolve(Address::Resource(path), value.wanted, start.byte_index()..offset(input));
        value.tokens.push(Token::Asset(AssetRef(name)));
    }
}

fn finite(number: f32) -> f32 {
    if number.is_nan() { 0.0 } else { number.clamp(f32::MIN, f32::MAX) }
}

fn in_brackets(written: &str) -> Option<&str> {
    Some(written.split_once('(')?.1.strip_suffix(')')?.trim())
}

/// A backslash in a path is a Windows separator, unless it escapes a quote, a bracket or a space.
fn choose_path(unescaped: &str, written: &str) -> String {
    let escapes = written.split('\\').skip(1).any(|rest| rest.starts_with(['"', '\'', '(', ')', ' ']));
    if escapes || !written.contains('\\') { unescaped } else { written }.to_owned()
}
