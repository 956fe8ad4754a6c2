//! `var()`, and where its fallback ends.

use cssparser::{Parser, Token as CssToken};
use uitk_asset::{Dialect, Name, Token};

use super::value::{Value, is_extended_function};
use super::{UssReader, next};
use crate::diagnostic::{Code, Finding, or_extended};

impl UssReader<'_, '_> {
    /// Reads the inside of the brackets.
    pub(super) fn variable(&mut self, input: &mut Parser, value: &mut Value) -> Result<(), Finding> {
        let malformed = |message: &str| Err(Finding::new(Code::MalformedValue, message));
        let (name, span) = match next(input) {
            Some((CssToken::Ident(name), span)) if name.starts_with("--") => (Name::new(&name), span),
            other => {
                let help = match other {
                    Some((CssToken::Ident(name), _)) => {
                        Some(format!("write `var(--{})`", name.trim_start_matches('-')))
                    }
                    _ => None,
                };
                return malformed("`var()` needs a name that starts with `--`")
                    .map_err(|fault| fault.help(help));
            }
        };
        if input.is_exhausted() {
            self.context.mentions.used.push((name.clone(), span));
            value.tokens.push(Token::Var(name));
            return Ok(());
        }
        if input.expect_comma().is_err() {
            return malformed("only a comma and a fallback may follow the name in `var()`");
        }
        let fallback = input.state();
        let is_empty = input.is_exhausted();
        let has_comma = std::iter::from_fn(|| input.next().ok().map(|token| *token == CssToken::Comma))
            .any(|is_comma| is_comma);
        input.reset(&fallback);
        if (is_empty || has_comma) && self.context.is_unity() {
            let (message, form) = match is_empty {
                true => ("the fallback of `var()` cannot be empty", "var(--name,)"),
                false => ("the fallback of `var()` cannot hold a comma", "var(--name, a, b)"),
            };
            return malformed(message).map_err(|fault| fault.help(or_extended(None, form)));
        }
        value.has_fallback = true;
        value.is_addition |= is_empty || has_comma;
        value.tokens.push(Token::VarOrUntilClose(name));
        self.tokens(input, value);
        value.tokens.push(Token::Close);
        Ok(())
    }
}

impl Value {
    /// What Unity can read keeps Unity's meaning, in which a fallback runs to the end of the declaration.
    pub fn into_tokens(self) -> Vec<Token> {
        if !self.has_fallback || self.is_addition || self.tokens.iter().any(is_addition) {
            return self.tokens;
        }
        let mut are_functions = Vec::new();
        let open_ended = self.tokens.into_iter().filter_map(|token| match token {
            Token::VarOrUntilClose(name) => {
                are_functions.push(false);
                Some(Token::VarOr(name))
            }
            Token::Function(_) => {
                are_functions.push(true);
                Some(token)
            }
            Token::Close => are_functions.pop()?.then_some(token),
            _ => Some(token),
        });
        open_ended.collect()
    }
}

/// Whether only the extended dialect can write this.
fn is_addition(token: &Token) -> bool {
    match token {
        Token::Function(name) => is_extended_function(name),
        Token::Dimension(_, unit) => unit.dialect() == Dialect::Extended,
        Token::Slash | Token::OpenBracket | Token::Plus | Token::Minus | Token::Star => true,
        _ => false,
    }
}
