//! Style rules, and the rules inside them.
//!
//! A sheet stores its rules in one flat list. `&` is written out where one selector takes its place exactly,
//! and otherwise stays a reference to the outer rule.

use cssparser::{Delimiter, Parser, Token};
use uitk_asset::{Component, Declarations, Rule, Selector};

use super::{ParsedSheet, Place, UssReader, advice, next, offset, until};
use crate::diagnostic::{Code, Finding, Span};
use crate::limits::{MAX_REPEATED_SELECTOR_PARTS, MAX_SELECTOR_PARTS};

/// What the rules inside a style rule need to know of it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Outer {
    /// An index into the sheet's `rules`.
    rule: u32,
    specificity: u32,
    depth: u32,
}

impl Outer {
    pub fn depth_of(selector: &Selector, outer: Option<Self>) -> Option<u32> {
        selector.depth(|_| outer.map(|outer| outer.depth))
    }

    pub fn reference(self) -> Component {
        Component::Parent { rule: self.rule, specificity: self.specificity }
    }
}

/// How many parts a component counts as when it is repeated. A bundle spells its name out each time.
fn weight(component: &Component) -> usize {
    const NAME_BYTES_PER_PART: usize = 64;
    match component {
        Component::Type(name) | Component::Name(name) | Component::Class(name) => {
            1 + name.len() / NAME_BYTES_PER_PART
        }
        _ => 1,
    }
}

/// Whether what comes next in a block is a rule rather than a declaration.
pub(super) fn starts_rule(input: &mut Parser) -> bool {
    let before = input.state();
    let is_rule = match input.next() {
        Ok(Token::AtKeyword(_) | Token::CurlyBracketBlock) => true,
        Ok(Token::Ident(name)) if name.starts_with("--") => false,
        Ok(Token::Semicolon) | Err(_) => false,
        Ok(_) => {
            until(input, Delimiter::Semicolon | Delimiter::CurlyBracketBlock, |_| ());
            input.expect_curly_bracket_block().is_ok()
        }
    };
    input.reset(&before);
    is_rule
}

impl UssReader<'_, '_> {
    pub(super) fn rule(&mut self, input: &mut Parser, place: Place, sheet: &mut ParsedSheet) {
        let (start, known_findings) = (input.position(), self.context.findings.len());
        let mut selectors =
            until(input, Delimiter::CurlyBracketBlock, |input| self.selectors(input, place.rule));
        let prelude = start.byte_index()..offset(input);
        let Some((_, opening)) = next(input) else {
            self.context.findings.truncate(known_findings);
            let finding = Finding::new(Code::UssSyntax, "expected a rule, `selector { ... }`")
                .help(advice::for_syntax(input.slice_from(start)));
            self.syntax_error(prelude.start..offset(input), finding);
            return;
        };

        let depth =
            selectors.iter().filter_map(|selector| Outer::depth_of(selector, place.rule)).max().unwrap_or(0);
        let specificity = selectors.iter().map(Selector::specificity).max().unwrap_or(0);
        let outer = Outer { rule: sheet.rules.len() as u32, specificity, depth };
        if let Some(around) = place.rule {
            selectors.iter_mut().for_each(|selector| self.write_out(selector, around, sheet, &prelude));
        }

        let (is_void, line) = (selectors.is_empty(), self.line(prelude.start));
        sheet.rules.push(Rule { selectors, declarations: Declarations::default(), media: place.media, line });
        let inside = Place { rule: Some(outer), ..place };
        let read = self.block(input, &opening, |reader, input| {
            sheet.rules[outer.rule as usize].declarations = reader.declarations(input);
            reader.nested_rules(input, inside, outer, sheet);
        });
        if is_void || read.is_none() {
            sheet.rules.truncate(outer.rule as usize);
        }
    }

    /// Reads rules, and declarations that apply to `outer`'s elements, up to the end of a block.
    pub(super) fn nested_rules(
        &mut self,
        input: &mut Parser,
        place: Place,
        outer: Outer,
        sheet: &mut ParsedSheet,
    ) {
        loop {
            input.skip_whitespace();
            let (before, is_rule) = (input.state(), starts_rule(input));
            let Some((token, span)) = next(input) else { return };
            if let Token::AtKeyword(name) = token {
                self.at_rule(input, &name, span, place, sheet);
                continue;
            }
            input.reset(&before);
            if is_rule {
                self.rule(input, place, sheet);
                continue;
            }
            let (declarations, selectors) =
                (self.declarations(input), &sheet.rules[outer.rule as usize].selectors);
            if !declarations.is_empty() && self.may_repeat(selectors, &span) {
                let (selectors, line) = (selectors.clone(), self.line(span.start));
                sheet.rules.push(Rule { selectors, declarations, media: place.media, line });
            }
        }
    }

    /// Replaces a `&` that starts a selector with the outer rule's only selector.
    fn write_out(&mut self, selector: &mut Selector, outer: Outer, sheet: &ParsedSheet, span: &Span) {
        let reference = outer.reference();
        let around @ [only] = &sheet.rules[outer.rule as usize].selectors[..] else { return };
        let leftmost = selector.compounds().last().unwrap_or_default();
        if leftmost.first() != Some(&reference)
            || selector.all_components().filter(|component| **component == reference).count() > 1
            || !(only.lists.is_empty() || selector.lists.is_empty())
            || only.components.len() + selector.components.len() > MAX_SELECTOR_PARTS
            || !self.may_repeat(around, span)
        {
            return;
        }
        let at = selector.components.len() - leftmost.len();
        let (subject, rest) = only.components.split_at(only.compounds().next().map_or(0, <[_]>::len));
        selector.components.splice(at..=at, subject.iter().cloned());
        selector.components.extend_from_slice(rest);
        selector.lists.extend_from_slice(&only.lists);
        self.check_root(selector, span);
    }

    fn may_repeat(&mut self, selectors: &[Selector], span: &Span) -> bool {
        if self.repeated_parts <= MAX_REPEATED_SELECTOR_PARTS {
            let size = |selector: &Selector| selector.all_components().map(weight).sum::<usize>() + 1;
            self.repeated_parts += selectors.iter().map(size).sum::<usize>();
            if self.repeated_parts > MAX_REPEATED_SELECTOR_PARTS {
                let message = format!(
                    "nested rules repeat more parts of outer selectors than the limit of {MAX_REPEATED_SELECTOR_PARTS}"
                );
                self.syntax_error(span.clone(), Finding::new(Code::LimitExceeded, message));
            }
        }
        self.repeated_parts <= MAX_REPEATED_SELECTOR_PARTS
    }
}
