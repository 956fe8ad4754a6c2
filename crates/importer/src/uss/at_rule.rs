//! At-rules: which reader takes which, and `@import`.

use cssparser::{Delimiter, Parser, Token};
use uitk_asset::Name;

use super::{ParsedSheet, UssReader, advice, next, offset, until};
use crate::context::{Address, Wanted};
use crate::diagnostic::{Code, Finding, Span};

/// What a rule stands inside.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Place {
    /// The innermost `@media`, as an index into the sheet's `media`.
    pub media: Option<u32>,
    /// The innermost style rule, as an index into the sheet's `rules`.
    pub rule: Option<u32>,
}

impl UssReader<'_, '_> {
    /// Reads from after the keyword up to and including the `;` or the block.
    pub(super) fn at_rule(
        &mut self,
        input: &mut Parser,
        name: &str,
        keyword: Span,
        place: Place,
        sheet: &mut ParsedSheet,
    ) {
        match name.to_ascii_lowercase().as_str() {
            "import" if place == Place::default() => {
                sheet.imports.extend(until(input, Delimiter::Semicolon, |input| self.import(input, keyword)));
                let _semicolon = input.next();
            }
            // Only the extended dialect reaches the arms below this one.
            _ if self.context.is_unity() => self.skip_at_rule(input, name, keyword),
            "font-face" => sheet.font_faces.extend(self.font_face(input, keyword, place != Place::default())),
            _ => self.skip_at_rule(input, name, keyword),
        }
    }

    fn import(&mut self, input: &mut Parser, keyword: Span) -> Option<(Name, Span)> {
        input.skip_whitespace();
        let start = offset(input);
        let Some(url) = self.url(input) else {
            self.syntax_error(
                keyword,
                Finding::new(Code::UssSyntax, "`@import` needs a URL in quotes or in `url()`"),
            );
            return None;
        };
        let span = start..offset(input);
        // A media list may follow, and means nothing.
        while let Some((token, _)) = next(input) {
            if matches!(token, Token::CurlyBracketBlock | Token::AtKeyword(_)) {
                self.syntax_error(
                    span.clone(),
                    Finding::new(Code::UssSyntax, "a `;` is missing after this import"),
                );
                break;
            }
        }
        Some((self.context.resolve(Address::Url(&url), Wanted::Import, span.clone())?, span))
    }

    fn skip_at_rule(&mut self, input: &mut Parser, name: &str, span: Span) {
        self.skip_to_end_of_rule(input);
        if !name.eq_ignore_ascii_case("charset") {
            let message = format!("USS has no `@{name}`; it is ignored with all that it holds");
            self.context
                .report(span, Finding::new(Code::IgnoredAtRule, message).help(advice::for_at_rule(name)));
        }
    }

    fn skip_to_end_of_rule(&mut self, input: &mut Parser) {
        until(input, Delimiter::Semicolon | Delimiter::CurlyBracketBlock, |_| ());
        if let Some((Token::CurlyBracketBlock, opening)) = next(input) {
            self.block(input, &opening, |_, _| ());
        }
    }
}
