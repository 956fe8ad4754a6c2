//! `@keyframes`.

use std::sync::Arc;

use cssparser::{Delimiter, Parser, Token};
use uitk_asset::{Declaration, Declarations, Keyframe, Keyframes, Name, Property};

use super::at_rule::Place;
use super::{UssReader, next, offset, until};
use crate::diagnostic::{Code, Finding, Span};
use crate::limits::MAX_KEYFRAME_OFFSETS;

impl UssReader<'_, '_> {
    /// Reads from after the keyword up to and including the block.
    pub(super) fn keyframes(
        &mut self,
        input: &mut Parser,
        keyword: Span,
        place: Place,
    ) -> Option<Arc<Keyframes>> {
        let name = until(input, Delimiter::Semicolon | Delimiter::CurlyBracketBlock, |input| {
            let name = Name::new(input.expect_ident().ok()?);
            (Keyframes::is_name(&name) && input.is_exhausted()).then_some(name)
        });
        let frames = match next(input) {
            Some((Token::CurlyBracketBlock, opening)) => self.block(input, &opening, Self::frames),
            _ => None,
        };
        let (message, advice) = match (name, frames) {
            _ if place.rule.is_some() => ("`@keyframes` cannot stand inside a style rule", "move it out"),
            (Some(name), Some(frames)) => {
                return Some(Arc::new(Keyframes { name, media: place.media, frames }));
            }
            _ => (
                "`@keyframes` takes a name without quotes, and a block",
                "write `@keyframes fade { from { ... } to { ... } }`",
            ),
        };
        self.context
            .report(keyword, Finding::new(Code::IgnoredAtRule, message).so("it is ignored").advice(advice));
        None
    }

    fn frames(&mut self, input: &mut Parser) -> Vec<Keyframe> {
        let mut frames = Vec::new();
        while !input.is_exhausted() {
            input.skip_whitespace();
            let start = offset(input);
            let offsets = until(input, Delimiter::CurlyBracketBlock, offsets);
            let span = start..offset(input);
            let declarations = next(input).and_then(|(_, opening)| self.block(input, &opening, Self::frame));
            let Some((offsets, declarations)) = offsets.zip(declarations) else {
                let finding = Finding::new(Code::InvalidValue, "expected a keyframe, such as `50% { ... }`")
                    .so("it is dropped")
                    .advice("it starts with `from`, `to` or percentages from 0% to 100%");
                self.context.report(span, finding);
                continue;
            };
            if offsets.len() > MAX_KEYFRAME_OFFSETS {
                let message =
                    format!("the keyframe has more offsets than the limit of {MAX_KEYFRAME_OFFSETS}");
                self.context.report(span, Finding::new(Code::LimitExceeded, message).so("it is dropped"));
                continue;
            }
            if let Some(name) = declarations.iter().find_map(name_if_unanimated) {
                let finding = Finding::new(Code::InvalidValue, format!("a keyframe cannot set `{name}`"));
                self.context.report(span, finding.so("the declaration has no effect"));
            }
            let line = self.line(start);
            frames.extend(offsets.into_iter().map(|offset| Keyframe {
                offset,
                declarations: declarations.clone(),
                line,
            }));
        }
        frames
    }

    fn frame(&mut self, input: &mut Parser) -> Declarations {
        let declarations = self.declarations(input);
        if let Some((_, span)) = next(input) {
            let finding = Finding::new(Code::UssSyntax, "a rule cannot start inside a keyframe");
            self.syntax_error(span, finding.advice("a `}` may be missing above"));
        }
        declarations
    }
}

fn offsets(input: &mut Parser) -> Option<Vec<f32>> {
    let mut offsets = Vec::new();
    loop {
        offsets.push(match input.next().ok()? {
            Token::Ident(word) if word.eq_ignore_ascii_case("from") => 0.0,
            Token::Ident(word) if word.eq_ignore_ascii_case("to") => 1.0,
            Token::Percentage { unit_value: share @ 0.0..=1.0, .. } => share.abs(),
            _ => return None,
        });
        if input.is_exhausted() {
            return Some(offsets);
        }
        input.expect_comma().ok()?;
    }
}

fn name_if_unanimated(declaration: &Declaration) -> Option<&str> {
    let (property, name) = match declaration {
        Declaration::Value(property, _) => (*property, property.name()),
        Declaration::Deferred(name, ..) => (name.longhands()[0], name.name()),
        Declaration::Custom(name, _) => return Some(name),
        Declaration::AllInitial => return Some("all"),
    };
    (property.governs_motion() && property != Property::AnimationTimingFunction).then_some(name)
}
