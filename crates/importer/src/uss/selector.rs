//! Selectors: the selectors crate parses them, and what USS has of them is kept.

use std::fmt;

use cssparser::{Delimiter, ParseError, Parser, ToCss};
use selectors::parser::{self, Combinator, SelectorParseErrorKind};
use uitk_asset::{Component, Name, PseudoClass, Selector};

use super::{SelectorAction, UssReader, advice, offset, until};
use crate::diagnostic::{Code, Finding, Severity, Span, did_you_mean};
use crate::limits::{MAX_DIAGNOSTICS_OF_A_KIND, MAX_SELECTOR_PARTS};

impl UssReader<'_, '_> {
    pub(super) fn selectors(&mut self, input: &mut Parser) -> Vec<Selector> {
        let mut selectors = Vec::new();
        loop {
            selectors.extend(until(input, Delimiter::Comma, |input| self.selector(input)));
            if input.next().is_err() {
                return selectors;
            }
        }
    }

    fn selector(&mut self, input: &mut Parser) -> Option<Selector> {
        input.skip_whitespace();
        let start = input.position();
        let parsed = input.parse_entirely(|input| parser::Selector::parse(&Uss, input));
        while input.next().is_ok() {}
        let text = input.slice_from(start).trim_end();
        let span = start.byte_index()..(start.byte_index() + text.len().max(1)).min(offset(input) + 1);

        let Ok(parsed) = parsed else {
            self.unreadable_selector(text, span);
            return None;
        };
        if parsed.len() > MAX_SELECTOR_PARTS {
            let message = format!("the selector has more parts than the limit of {MAX_SELECTOR_PARTS}");
            self.syntax_error(span, Finding::new(Code::LimitExceeded, message));
            return None;
        }
        let mut selector = Selector::default();
        for component in parsed.iter_raw_match_order() {
            match self.component(component, &span) {
                Ok(component) => selector.components.extend(component),
                Err(unsupported) => {
                    self.unsupported_selector(span, unsupported, is_sibling_step(component));
                    return None;
                }
            }
        }
        if selector
            .compounds()
            .skip(1)
            .flatten()
            .any(|part| *part == Component::PseudoClass(PseudoClass::Root))
        {
            let message = "`:root` matches only as the last part of a selector, so this one selects nothing";
            self.context
                .report(span, Finding::new(Code::RootAsAncestor, message).advice("leave `:root` out"));
        }
        Some(selector)
    }

    fn component(
        &mut self,
        part: &parser::Component<Uss>,
        span: &Span,
    ) -> Result<Option<Component>, Finding> {
        use parser::Component as Css;
        let unsupported = |what: &str| {
            Finding::new(Code::UnsupportedSelector, format!("USS has no {what}"))
                .advice("give the elements a class, and select that")
        };
        Ok(Some(match part {
            Css::ExplicitUniversalType => return Ok(None),
            Css::LocalName(name) => self.type_selector(&name.name.0, span),
            Css::ID(name) => Component::Name(name.0.clone()),
            Css::Class(name) => Component::Class(name.0.clone()),
            Css::Root => Component::PseudoClass(PseudoClass::Root),
            Css::Combinator(Combinator::Child) => Component::Child,
            Css::Combinator(Combinator::Descendant) => Component::Descendant,
            Css::NonTSPseudoClass(name) => self.pseudo_class(&name.0, span),
            Css::Empty | Css::Scope => self.pseudo_class(&part.to_css_string()[1..], span),
            Css::Nth(nth) if !nth.is_function => self.pseudo_class(&part.to_css_string()[1..], span),
            _ if is_sibling_step(part) => return Err(unsupported("`+` or `~` combinator")),
            Css::PseudoElement(_) | Css::Combinator(_) => return Err(unsupported("pseudo-elements")),
            _ => return Err(unsupported(&format!("selector like `{}`", part.to_css_string()))),
        }))
    }

    fn type_selector(&mut self, name: &Name, span: &Span) -> Component {
        let doubtful = &mut self.context.mentions.doubtful_types;
        if doubtful.len() < MAX_DIAGNOSTICS_OF_A_KIND
            && let Some(help) = advice::for_type(name)
        {
            let message = format!("`{name}` is not a built-in type; the selector matches only a custom one");
            doubtful.push((
                name.clone(),
                Finding::new(Code::UnknownTypeSelector, message).help(help).at(span.clone()),
            ));
        }
        Component::Type(name.clone())
    }

    fn pseudo_class(&mut self, name: &str, span: &Span) -> Component {
        PseudoClass::from_name(name).map(Component::PseudoClass).unwrap_or_else(|| {
            if !self.settings.disable_validation {
                let message = format!("USS has no pseudo-class `:{name}`; the selector never matches");
                let help = did_you_mean(name, PseudoClass::NAMES.map(|(name, _)| name))
                    .or_else(|| advice::for_pseudo_class(name));
                self.context.report(span.clone(), Finding::new(Code::UnknownPseudoClass, message).help(help));
            }
            Component::Never
        })
    }

    fn unreadable_selector(&mut self, text: &str, span: Span) {
        if text.is_empty() {
            self.syntax_error(span, Finding::new(Code::UssSyntax, "a selector is missing here"));
        } else if text.contains([';', '}', '/']) {
            let finding = Finding::new(Code::UssSyntax, "expected a selector").help(advice::for_syntax(text));
            self.syntax_error(span, finding);
        } else {
            let starts_with_digit = |part: &str| part.starts_with(|first: char| first.is_ascii_digit());
            let help = text
                .split(['.', '#'])
                .any(starts_with_digit)
                .then(|| "a class or name cannot start with a digit".into());
            let finding = Finding::new(Code::UnsupportedSelector, format!("`{text}` is not a USS selector"));
            self.unsupported_selector(span, finding.help(help), false);
        }
    }

    fn unsupported_selector(&mut self, span: Span, finding: Finding, is_always_fatal: bool) {
        let action =
            if is_always_fatal { SelectorAction::Error } else { self.settings.unsupported_selectors };
        match action {
            SelectorAction::Error if self.context.is_unity() => self.syntax_error(span, finding),
            SelectorAction::Ignore => {}
            _ => self.context.report(span, finding.so("the selector is dropped").severity(Severity::Warning)),
        }
    }
}

fn is_sibling_step(component: &parser::Component<Uss>) -> bool {
    matches!(component, parser::Component::Combinator(Combinator::NextSibling | Combinator::LaterSibling))
}

/// Tells the selectors crate to keep every name as it is written.
#[derive(Clone, Debug)]
struct Uss;

impl parser::SelectorImpl for Uss {
    type ExtraMatchingData<'a> = ();
    type AttrValue = Word;
    type Identifier = Word;
    type LocalName = Word;
    type NamespaceUrl = Word;
    type NamespacePrefix = Word;
    type BorrowedNamespaceUrl = Word;
    type BorrowedLocalName = Word;
    type NonTSPseudoClass = Word;
    type PseudoElement = Word;
}

impl parser::Parser<'_> for Uss {
    type Impl = Self;
    type Error = SelectorParseErrorKind;

    fn parse_non_ts_pseudo_class(&self, name: &str) -> Result<Word, ParseError<Self::Error>> {
        Ok(name.into())
    }

    fn parse_pseudo_element(&self, name: &str) -> Result<Word, ParseError<Self::Error>> {
        Ok(name.into())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Word(Name);

impl Default for Word {
    fn default() -> Self {
        "".into()
    }
}

impl From<&str> for Word {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl ToCss for Word {
    fn to_css<W: fmt::Write>(&self, destination: &mut W) -> fmt::Result {
        destination.write_str(&self.0)
    }
}

impl precomputed_hash::PrecomputedHash for Word {
    fn precomputed_hash(&self) -> u32 {
        self.0.precomputed_hash() as u32
    }
}

impl parser::PseudoElement for Word {}

impl parser::NonTSPseudoClass for Word {
    fn is_active_or_hover(&self) -> bool {
        false
    }

    fn is_user_action_state(&self) -> bool {
        false
    }
}
