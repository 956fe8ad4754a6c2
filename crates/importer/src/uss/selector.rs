//! Selectors: the selectors crate parses them, and what USS has of them is kept.

use cssparser::{Delimiter, Parser, ToCss, Token};
use selectors::parser::{self, Combinator, NthSelectorData, NthType, ParseRelative, SelectorList};
use uitk_asset::{Component, Dialect, MAX_SELECTOR_DEPTH, Name, Nth, PseudoClass, Selector};

use super::advice::USE_A_CLASS;
use super::nesting::Outer;
use super::selector_grammar::Uss;
use super::{SelectorAction, UssReader, advice, finish, offset, until};
use crate::diagnostic::{Code, Finding, Severity, Span, did_you_mean, or_extended};
use crate::limits::{MAX_DIAGNOSTICS_OF_A_KIND, MAX_SELECTOR_PARTS};

type Css = parser::Component<Uss>;

const STRUCTURAL_NAMES: [&str; 4] = ["first-child", "last-child", "only-child", "empty"];

/// A selector that is being converted.
struct Draft {
    lists: Vec<Vec<Vec<Component>>>,
    outer: Option<Outer>,
    span: Span,
    /// Whether it has a `+` or `~` that the dialect lacks, which no setting of Unity's forgives.
    has_sibling_step: bool,
}

impl UssReader<'_, '_> {
    pub(super) fn selectors(&mut self, input: &mut Parser, outer: Option<Outer>) -> Vec<Selector> {
        let mut selectors = Vec::new();
        loop {
            selectors.extend(until(input, Delimiter::Comma, |input| self.selector(input, outer)));
            if input.next().is_err() {
                return selectors;
            }
        }
    }

    fn selector(&mut self, input: &mut Parser, outer: Option<Outer>) -> Option<Selector> {
        input.skip_whitespace();
        let (before, start) = (input.state(), input.position());
        let relative = if outer.is_some() { ParseRelative::ForNesting } else { ParseRelative::No };
        let parsed = input.parse_entirely(|input| SelectorList::parse(&Uss, input, relative));
        while input.next().is_ok() {}
        let text = input.slice_from(start).trim_end();
        let span = start.byte_index()..(start.byte_index() + text.len().max(1)).min(offset(input) + 1);

        // The selectors crate takes a bracket past the limit for any other mistake.
        if text.contains('(') {
            input.reset(&before);
            if nests_too_deeply(input) {
                self.syntax_error(span, super::too_deep());
                return None;
            }
        }
        let Some(parsed) = parsed.as_ref().ok().and_then(|list| list.slice().first()) else {
            self.unreadable_selector(text, span, outer);
            return None;
        };
        let mut draft = Draft { lists: Vec::new(), outer, span: span.clone(), has_sibling_step: false };
        let selector = match self.components(parsed, &mut draft) {
            Ok(components) => Selector { components, lists: draft.lists },
            Err(unsupported) => {
                self.unsupported_selector(span, unsupported, draft.has_sibling_step);
                return None;
            }
        };
        if parsed.len().max(selector.all_components().count()) > MAX_SELECTOR_PARTS {
            let message = format!("the selector has more parts than the limit of {MAX_SELECTOR_PARTS}");
            self.syntax_error(span, Finding::new(Code::LimitExceeded, message));
            return None;
        }
        if Outer::depth_of(&selector, outer).is_none() {
            let message = format!("brackets, `&` and `~` go deeper than the limit of {MAX_SELECTOR_DEPTH}");
            self.syntax_error(span, Finding::new(Code::LimitExceeded, message));
            return None;
        }
        self.check_root(&selector, &span);
        Some(selector)
    }

    pub(super) fn check_root(&mut self, selector: &Selector, span: &Span) {
        if selector
            .compounds()
            .skip(1)
            .flatten()
            .any(|part| *part == Component::PseudoClass(PseudoClass::Root))
        {
            let message = "`:root` matches only as the last part of a selector, so this one selects nothing";
            self.context.report(
                span.clone(),
                Finding::new(Code::RootAsAncestor, message).advice("leave `:root` out"),
            );
        }
    }

    fn components(
        &mut self,
        parsed: &parser::Selector<Uss>,
        draft: &mut Draft,
    ) -> Result<Vec<Component>, Finding> {
        let parts = parsed.iter_raw_match_order().filter(|part| !matches!(part, Css::ExplicitUniversalType));
        parts.map(|part| self.component(part, draft)).collect()
    }

    fn component(&mut self, part: &Css, draft: &mut Draft) -> Result<Component, Finding> {
        let span = &draft.span;
        Ok(match part {
            Css::LocalName(name) => self.type_selector(&name.name.0, span),
            Css::ID(name) => Component::Name(name.0.clone()),
            Css::Class(name) => Component::Class(name.0.clone()),
            Css::Root => Component::PseudoClass(PseudoClass::Root),
            Css::Combinator(Combinator::Child) => Component::Child,
            Css::Combinator(Combinator::Descendant) => Component::Descendant,
            Css::NonTSPseudoClass(name) => self.pseudo_class(&name.0, span),
            Css::Scope => self.pseudo_class("scope", span),
            Css::Nth(nth) if !nth.is_function && (nth.ty.is_of_type() || self.context.is_unity()) => {
                self.pseudo_class(&part.to_css_string()[1..], span)
            }
            Css::Empty if self.context.is_unity() => self.pseudo_class("empty", span),
            _ if self.context.is_unity() => {
                draft.has_sibling_step = is_sibling_step(part);
                return Err(unsupported(part));
            }
            Css::Combinator(Combinator::NextSibling) => Component::NextSibling,
            Css::Combinator(Combinator::LaterSibling) => Component::LaterSibling,
            Css::Empty => Component::Empty,
            Css::Nth(nth) if nth.ty == NthType::OnlyChild => Component::OnlyChild,
            Css::Nth(nth) if !nth.ty.is_of_type() => Component::Nth(positions(nth)),
            Css::NthOf(nth) => {
                Component::NthOf(positions(nth.nth_data()), self.list(nth.selectors(), false, draft)?)
            }
            Css::Negation(list) => Component::Not(self.list(list.slice(), false, draft)?),
            Css::Is(list) => Component::Is(self.list(list.slice(), true, draft)?),
            Css::Where(list) => Component::Where(self.list(list.slice(), true, draft)?),
            Css::ParentSelector => draft.outer.map(Outer::reference).ok_or_else(|| {
                Finding::new(
                    Code::UnsupportedSelector,
                    "`&` stands for the rule around it, and there is none",
                )
            })?,
            _ => return Err(unsupported(part)),
        })
    }

    /// A forgiving list loses only the alternative that is wrong.
    fn list(
        &mut self,
        parsed: &[parser::Selector<Uss>],
        forgives: bool,
        draft: &mut Draft,
    ) -> Result<u32, Finding> {
        let mut list = Vec::new();
        for alternative in parsed {
            match self.components(alternative, draft) {
                Ok(components) if !components.contains(&Component::Never) => list.push(components),
                Ok(_) if forgives => {}
                Ok(_) => {
                    return Err(Finding::new(
                        Code::UnsupportedSelector,
                        "its brackets hold an unknown pseudo-class",
                    ));
                }
                Err(finding) if forgives => {
                    let finding = finding.so("that alternative is dropped").severity(Severity::Warning);
                    self.context.report(draft.span.clone(), finding);
                }
                Err(finding) => return Err(finding),
            }
        }
        draft.lists.push(list);
        Ok(draft.lists.len() as u32 - 1)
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
        let (known, is_unity) = (PseudoClass::from_name(name), self.context.is_unity());
        let is_allowed = |state: &PseudoClass| !is_unity || state.dialect() == Dialect::Unity;
        if let Some(state) = known.filter(is_allowed) {
            return Component::PseudoClass(state);
        }
        if !self.settings.disable_validation {
            let message = format!("USS has no pseudo-class `:{name}`; the selector never matches");
            let help = if known.is_some() || STRUCTURAL_NAMES.contains(&name) {
                or_extended(Some(advice::for_pseudo_class(name)), &format!(":{name}"))
            } else {
                let states = PseudoClass::NAMES.iter().filter(|(_, state)| is_allowed(state));
                let structural = STRUCTURAL_NAMES.into_iter().filter(|_| !is_unity);
                did_you_mean(name, states.map(|(name, _)| *name).chain(structural))
                    .unwrap_or_else(|| advice::for_pseudo_class(name))
            };
            self.context.report(span.clone(), Finding::new(Code::UnknownPseudoClass, message).help(help));
        }
        Component::Never
    }

    fn unreadable_selector(&mut self, text: &str, span: Span, outer: Option<Outer>) {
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
                .then(|| "a class or name cannot start with a digit".into())
                .or_else(|| outer.and(advice_for_nested(text)));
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

fn nests_too_deeply(input: &mut Parser) -> bool {
    while let Ok(token) = input.next() {
        let opens = matches!(token, Token::Function(_) | Token::ParenthesisBlock | Token::SquareBracketBlock);
        if opens && input.parse_nested_block(|inner| finish(inner, nests_too_deeply)).unwrap_or(true) {
            return true;
        }
    }
    false
}

fn advice_for_nested(text: &str) -> Option<String> {
    if text.contains("&-") || text.contains("&_") {
        return Some("`&` stands for elements, not for text: write the whole class".into());
    }
    text.contains(": ").then(|| "a `;` may be missing after the declaration".into())
}

fn positions(nth: &NthSelectorData) -> Nth {
    Nth { step: nth.an_plus_b.0, offset: nth.an_plus_b.1, from_end: nth.ty.is_from_end() }
}

fn unsupported(part: &Css) -> Finding {
    let text = part.to_css_string();
    let what = match part {
        _ if is_sibling_step(part) => "`+` or `~` combinator".into(),
        Css::PseudoElement(_) | Css::Combinator(_) => "pseudo-elements".into(),
        _ => format!("selector like `{text}`"),
    };
    let is_extended = is_sibling_step(part)
        || matches!(part, Css::NthOf(_) | Css::Negation(_) | Css::Is(_) | Css::Where(_))
        || matches!(part, Css::Nth(nth) if !nth.ty.is_of_type());
    let help =
        if is_extended { or_extended(Some(USE_A_CLASS.into()), text.trim()) } else { USE_A_CLASS.into() };
    Finding::new(Code::UnsupportedSelector, format!("USS has no {what}")).help(help)
}

fn is_sibling_step(component: &Css) -> bool {
    matches!(component, Css::Combinator(Combinator::NextSibling | Combinator::LaterSibling))
}
