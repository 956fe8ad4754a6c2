//! USS: sheets, and the inside of `style` attributes.
//!
//! cssparser supplies tokens and brackets. Reading always recovers as CSS does, so that one run finds every
//! mistake; what Unity would lose is thrown away afterwards.

mod advice;
mod at_rule;
mod declaration;
mod font_face;
mod keyframes;
mod media;
mod nesting;
mod selector;
mod selector_grammar;
mod value;
mod variable;

use cssparser::{ParseError, Parser, Token};
use uitk_asset::{Declarations, MediaCondition, Name, Rule, Selector};

use self::at_rule::Place;
pub(crate) use advice::syntax_of;

use crate::context::Context;
use crate::diagnostic::{Code, Finding, Severity, Source, Span};
use crate::limits::MAX_USS_NESTING;

/// What a sheet's `.meta` says about reading it.
#[derive(Clone, Copy, Default)]
pub(crate) struct SheetSettings {
    pub unsupported_selectors: SelectorAction,
    pub disable_validation: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum SelectorAction {
    #[default]
    Error,
    Warn,
    Ignore,
}

#[derive(Default)]
pub(crate) struct ParsedSheet {
    pub imports: Vec<(Name, Span)>,
    pub rules: Vec<Rule>,
    pub media: Vec<MediaCondition>,
    pub keyframes: Vec<std::sync::Arc<uitk_asset::Keyframes>>,
    pub font_faces: Vec<uitk_asset::FontFace>,
}

pub(crate) fn read_sheet(source: &Source, settings: SheetSettings, context: &mut Context) -> ParsedSheet {
    let mut reader = UssReader::new(context, settings, false);
    reader.source = Some(source);
    let mut sheet = ParsedSheet::default();
    reader.rules(&mut parser(&source.text), Place::default(), &mut sheet);
    if reader.context.is_unity() && (reader.has_syntax_error || reader.has_value_error) {
        return ParsedSheet::default();
    }
    sheet
}

pub(crate) struct ParsedStyle {
    pub declarations: Declarations,
    /// Whether Unity drops every `style` attribute of the file because of this one.
    pub spoils_file: bool,
}

pub(crate) fn read_style(text: &str, context: &mut Context) -> ParsedStyle {
    let mut reader = UssReader::new(context, SheetSettings::default(), true);
    let declarations = reader.declarations(&mut parser(text));
    let is_unity = reader.context.is_unity();
    ParsedStyle {
        declarations: if is_unity && reader.has_syntax_error {
            Declarations::default()
        } else {
            declarations
        },
        spoils_file: is_unity && reader.has_value_error,
    }
}

pub(crate) fn read_selectors(text: &str, context: &mut Context) -> Vec<Selector> {
    UssReader::new(context, SheetSettings::default(), false).selectors(&mut parser(text), None)
}

fn parser(text: &str) -> Parser<'_> {
    let mut parser = Parser::new(text);
    parser.set_nested_block_limit(MAX_USS_NESTING);
    parser
}

fn too_deep() -> Finding {
    Finding::new(Code::LimitExceeded, format!("brackets nest deeper than the limit of {MAX_USS_NESTING}"))
}

fn offset(input: &Parser) -> usize {
    input.position().byte_index()
}

/// The next token that is not space or a comment.
fn next<'i>(input: &mut Parser<'i>) -> Option<(Token<'i>, Span)> {
    input.skip_whitespace();
    let start = offset(input);
    let token = input.next().ok()?.clone();
    Some((token, start..offset(input)))
}

/// Runs `read` on the input up to a delimiter, and skips what it leaves.
fn until<'i, T: Default>(
    input: &mut Parser<'i>,
    delimiter: cssparser::Delimiters,
    read: impl FnOnce(&mut Parser<'i>) -> T,
) -> T {
    input.parse_until_before(delimiter, |inner| finish(inner, read)).unwrap_or_default()
}

fn finish<'i, T>(
    input: &mut Parser<'i>,
    read: impl FnOnce(&mut Parser<'i>) -> T,
) -> Result<T, ParseError<()>> {
    let value = read(input);
    while input.next().is_ok() {}
    Ok(value)
}

struct UssReader<'a, 'c> {
    context: &'a mut Context<'c>,
    settings: SheetSettings,
    in_attribute: bool,
    has_syntax_error: bool,
    has_value_error: bool,
    /// Past the limit brackets no longer pair up, so what follows is not reported.
    is_too_deep: bool,
    /// The file, if this is a sheet.
    source: Option<&'a Source>,
    repeated_parts: usize,
}

impl<'a, 'c> UssReader<'a, 'c> {
    fn new(context: &'a mut Context<'c>, settings: SheetSettings, in_attribute: bool) -> Self {
        Self {
            context,
            settings,
            in_attribute,
            has_syntax_error: false,
            has_value_error: false,
            is_too_deep: false,
            source: None,
            repeated_parts: 0,
        }
    }

    fn syntax_error(&mut self, span: Span, finding: Finding) {
        self.has_syntax_error = true;
        let finding = match (self.context.is_unity(), self.in_attribute) {
            (true, true) => finding.so("Unity drops this `style` attribute").severity(Severity::Warning),
            (true, false) => finding.so("Unity discards the whole sheet"),
            (false, _) => finding,
        };
        if !self.is_too_deep {
            self.context.report(span, finding);
        }
    }

    fn value_error(&mut self, span: Span, finding: Finding) {
        self.has_value_error = true;
        let finding = match (self.context.is_unity(), self.in_attribute) {
            (true, true) => finding.so("Unity drops every `style` attribute of this file"),
            (true, false) => finding.so("Unity discards the whole sheet"),
            (false, _) => finding.so("the declaration is dropped").severity(Severity::Warning),
        };
        if !self.is_too_deep {
            self.context.report(span, finding);
        }
    }

    /// Runs `read` inside the bracket that was opened at `opening`.
    fn block<'i, T>(
        &mut self,
        input: &mut Parser<'i>,
        opening: &Span,
        read: impl FnOnce(&mut Self, &mut Parser<'i>) -> T,
    ) -> Option<T> {
        let inside = input.parse_nested_block(|inner| {
            finish(inner, |inner| read(self, inner)).map(|value| (value, offset(inner)))
        });
        let Ok((value, end)) = inside else {
            self.syntax_error(opening.clone(), too_deep());
            self.is_too_deep = true;
            return None;
        };
        if end == offset(input) {
            self.syntax_error(opening.clone(), Finding::new(Code::UssSyntax, "this bracket is never closed"));
        }
        Some(value)
    }

    fn line(&self, offset: usize) -> u32 {
        self.source.map_or(1, |source| source.line(offset))
    }

    /// Reads a sheet, or the block of a `@media` that no style rule is around.
    fn rules(&mut self, input: &mut Parser, place: Place, sheet: &mut ParsedSheet) {
        let text = self.source.map_or("", |source| &source.text);
        loop {
            let before = input.state();
            let start = offset(input);
            let Ok(token) = input.next_including_whitespace_and_comments().cloned() else { return };
            let span = start..offset(input);
            match token {
                Token::Comment(text) if span.len() < text.len() + "/**/".len() => {
                    self.syntax_error(
                        start..start + 2,
                        Finding::new(Code::UssSyntax, "this comment is never closed"),
                    );
                }
                Token::WhiteSpace(_) | Token::Comment(_) | Token::CDO | Token::CDC => {}
                // Shipped games hold such leftovers in sheets that Unity does load.
                Token::Semicolon => self.leftover(";", span),
                Token::Delim('*') if text[start..].starts_with("*/") && !text[start..].starts_with("*/*") => {
                    let _slash = input.next();
                    self.leftover("*/", start..offset(input));
                }
                Token::CloseCurlyBracket => {
                    self.syntax_error(span, Finding::new(Code::UssSyntax, "this `}` closes nothing"));
                }
                Token::AtKeyword(name) => self.at_rule(input, &name, span, place, sheet),
                _ => {
                    input.reset(&before);
                    self.rule(input, place, sheet);
                }
            }
        }
    }

    fn leftover(&mut self, text: &str, span: Span) {
        let finding = Finding::new(Code::UssSyntax, format!("this `{text}` ends nothing; it is skipped"));
        self.context.report(span, finding.severity(Severity::Warning).advice("remove it"));
    }
}
