//! A shadow, a border or an outline that names no colour has `currentColor`.
//!
//! Writing that into the tokens leaves the rest to what handles the keyword, so the grammars need no case for it.

use std::borrow::Cow;

use super::{Property, PropertyName, Shorthand};
use crate::{Surroundings, Token};

pub(super) fn with_implied_color(name: PropertyName, tokens: &[Token]) -> Cow<'_, [Token]> {
    use Shorthand::{Border, BorderBottom, BorderLeft, BorderRight, BorderTop, Outline};
    let is_only = |words: &[&str]| matches!(tokens, [only] if words.iter().any(|word| only.is_keyword(word)));
    let mut output = Vec::new();
    let mut rest = tokens;
    match name {
        PropertyName::Shorthand(Border | BorderTop | BorderRight | BorderBottom | BorderLeft | Outline)
            if !is_only(&["initial", "unset", "inherit"]) =>
        {
            push_colored(tokens, &mut output);
        }
        PropertyName::Longhand(Property::BoxShadow) if !is_only(&["none", "initial", "unset", "inherit"]) => {
            while let Some(comma) = next_comma(rest) {
                push_colored(&rest[..comma], &mut output);
                output.push(Token::Comma);
                rest = &rest[comma + 1..];
            }
            push_colored(rest, &mut output);
        }
        PropertyName::Longhand(Property::Filter | Property::BackdropFilter) => {
            while let Some(token) = rest.split_off_first() {
                output.push(token.clone());
                if matches!(token, Token::Function(name) if name == "drop-shadow") {
                    let (arguments, after) = Token::split_at_close(rest);
                    push_colored(arguments, &mut output);
                    output.push(Token::Close);
                    rest = after;
                }
            }
        }
        _ => return tokens.into(),
    }
    output.into()
}

fn push_colored(part: &[Token], output: &mut Vec<Token>) {
    let computed = Surroundings::TYPICAL.compute(part).unwrap_or_default();
    output.extend_from_slice(part);
    if !part.is_empty() && computed.iter().all(|token| token.color().is_none()) {
        output.push(Token::Ident("currentcolor".into()));
    }
}

/// The first comma outside any function.
fn next_comma(tokens: &[Token]) -> Option<usize> {
    let mut rest = tokens;
    loop {
        match rest.split_off_first()? {
            Token::Comma => return Some(tokens.len() - rest.len() - 1),
            Token::Function(_) => rest = Token::split_at_close(rest).1,
            _ => {}
        }
    }
}
