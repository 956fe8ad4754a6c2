//! At-rules: which reader takes which, `@import` and `@media`.

use cssparser::{Delimiter, Parser, Token};
use uitk_asset::MediaPlace;

use super::nesting::Outer;
use super::{ParsedSheet, UssReader, advice, next, offset, until};
use crate::context::{Address, Wanted};
use crate::diagnostic::{Code, Finding, Span, or_extended};

/// What a rule stands inside.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Place {
    /// The innermost `@media`, as an index into the sheet's `media`.
    pub media: Option<u32>,
    /// The innermost style rule.
    pub rule: Option<Outer>,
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
                until(input, Delimiter::Semicolon, |input| self.import(input, keyword, sheet));
                let _semicolon = input.next();
            }
            // Unity has no other at-rule.
            _ if self.context.is_unity() => self.skip_at_rule(input, name, keyword),
            "media" => self.media(input, keyword, place, sheet),
            "import" => {
                self.skip_to_end_of_rule(input);
                let finding =
                    Finding::new(Code::IgnoredAtRule, "`@import` cannot stand in a block; it is ignored");
                self.context.report(keyword, finding.advice("write `@import url(...) (min-width: 600px);`"));
            }
            "keyframes" => sheet.keyframes.extend(self.keyframes(input, keyword, place)),
            "font-face" => sheet.font_faces.extend(self.font_face(input, keyword, place)),
            _ => self.skip_at_rule(input, name, keyword),
        }
    }

    fn import(&mut self, input: &mut Parser, keyword: Span, sheet: &mut ParsedSheet) -> Option<()> {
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
        let (after_url, mut is_whole) = (input.state(), true);
        while let Some((token, _)) = next(input) {
            if matches!(token, Token::CurlyBracketBlock | Token::AtKeyword(_)) {
                self.syntax_error(
                    span.clone(),
                    Finding::new(Code::UssSyntax, "a `;` is missing after this import"),
                );
                is_whole = false;
                break;
            }
        }
        let name = self.context.resolve(Address::Url(&url), Wanted::Import, span.clone())?;
        input.reset(&after_url);
        if is_whole && !input.is_exhausted() {
            self.import_condition(input, sheet);
        }
        sheet.imports.push((name, span));
        Some(())
    }

    fn import_condition(&mut self, input: &mut Parser, sheet: &mut ParsedSheet) {
        if !self.context.is_unity() {
            let place = MediaPlace::Import(sheet.imports.len() as u32);
            return sheet.media.push(self.media_condition(input, place));
        }
        input.skip_whitespace();
        let start = offset(input);
        let is_always_true = |word: &str| ["all", "screen"].contains(&word);
        if input.expect_ident().is_ok_and(|word| is_always_true(word)) && input.is_exhausted() {
            return;
        }
        while input.next().is_ok() {}
        let finding =
            Finding::new(Code::IgnoredAtRule, "Unity ignores this condition, and always imports the sheet");
        self.context
            .report(start..offset(input), finding.help(or_extended(None, "@import url(...) (condition)")));
    }

    fn media(&mut self, input: &mut Parser, keyword: Span, place: Place, sheet: &mut ParsedSheet) {
        let condition = until(input, Delimiter::Semicolon | Delimiter::CurlyBracketBlock, |input| {
            Some(self.media_condition(input, MediaPlace::Block(place.media)))
        });
        let Some((Token::CurlyBracketBlock, opening)) = next(input) else {
            return self
                .syntax_error(keyword, Finding::new(Code::UssSyntax, "`@media` needs a block, `{ ... }`"));
        };
        let inside = Place { media: Some(sheet.media.len() as u32), ..place };
        sheet.media.extend(condition);
        self.block(input, &opening, |reader, input| match place.rule {
            Some(outer) => reader.nested_rules(input, inside, outer, sheet),
            None => reader.rules(input, inside, sheet),
        });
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
