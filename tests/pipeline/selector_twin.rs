//! The runtime's matcher, with its buckets, filter and invalidation, against the selectors crate's own.

use std::fmt;

use fastrand::Rng;
use selectors::attr::{AttrSelectorOperation, CaseSensitivity, NamespaceConstraint};
use selectors::context::*;
use selectors::matching::{ElementSelectorFlags, matches_selector_list};
use selectors::parser::{self, ParseRelative, SelectorList, SelectorParseErrorKind};
use uitk::{ElementId, Panel, Query, States};

use crate::incremental::seeds;
use crate::support::*;

const TYPES: [&str; 3] = ["VisualElement", "Label", "Dial"];
const WORDS: [&str; 4] = ["a", "b", "c", "Label"];
const PSEUDO_CLASSES: [&str; 7] =
    ["active", "inactive", "checked", "selected", "disabled", "enabled", "hover"];
const ADDED_PSEUDO_CLASSES: [&str; 6] =
    ["first-child", "last-child", "only-child", "empty", "focus-within", "focus"];
const FORMULAS: [&str; 9] = ["even", "odd", "2", "3", "3n", "n+3", "-n+2", "3n-1", "-2n+5"];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Word(String);

impl From<&str> for Word {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl cssparser::ToCss for Word {
    fn to_css<W: fmt::Write>(&self, destination: &mut W) -> fmt::Result {
        destination.write_str(&self.0)
    }
}

impl precomputed_hash::PrecomputedHash for Word {
    fn precomputed_hash(&self) -> u32 {
        0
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

#[derive(Clone, Debug)]
struct Twin;

impl parser::SelectorImpl for Twin {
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

impl parser::Parser<'_> for Twin {
    type Impl = Self;
    type Error = SelectorParseErrorKind;

    fn parse_nth_child_of(&self) -> bool {
        true
    }

    fn parse_is_and_where(&self) -> bool {
        true
    }

    fn parse_non_ts_pseudo_class(&self, name: &str) -> Result<Word, cssparser::ParseError<Self::Error>> {
        Ok(name.into())
    }
}

/// An element, and a list of all, whose entries give each an address.
#[derive(Clone, Copy, Debug)]
struct TwinElement<'a>(uitk::Element<'a>, &'a [ElementId]);

impl<'a> TwinElement<'a> {
    fn after(&self, siblings: impl Iterator<Item = uitk::Element<'a>>) -> Option<Self> {
        siblings.skip_while(|sibling| sibling.id() != self.0.id()).nth(1).map(|sibling| Self(sibling, self.1))
    }
}

/// The questions that no USS selector asks.
macro_rules! never_asked {
    ($($method:ident($($argument:ty),*) -> $answer:ty;)*) => {$(
        fn $method(&self, $(_: $argument),*) -> $answer {
            Default::default()
        }
    )*};
}

impl selectors::Element for TwinElement<'_> {
    type Impl = Twin;

    fn opaque(&self) -> selectors::OpaqueElement {
        selectors::OpaqueElement::new(self.1.iter().find(|id| **id == self.0.id()).unwrap())
    }

    fn parent_element(&self) -> Option<Self> {
        self.0.parent().map(|parent| Self(parent, self.1))
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.after(self.0.parent()?.children().rev())
    }

    fn next_sibling_element(&self) -> Option<Self> {
        self.after(self.0.parent()?.children())
    }

    fn is_empty(&self) -> bool {
        self.0.children().next().is_none() && self.0.text().is_none_or(str::is_empty)
    }

    fn has_local_name(&self, name: &Word) -> bool {
        self.0.type_name() == name.0
    }

    fn has_id(&self, id: &Word, _: CaseSensitivity) -> bool {
        self.0.name() == id.0
    }

    fn has_class(&self, class: &Word, _: CaseSensitivity) -> bool {
        self.0.has_class(&class.0)
    }

    fn match_non_ts_pseudo_class(&self, name: &Word, _: &mut MatchingContext<Twin>) -> bool {
        let states = self.0.states();
        match name.0.as_str() {
            "focus" => states.contains(States::FOCUS),
            "focus-within" => self.0.subtree().any(|inner| inner.states().contains(States::FOCUS)),
            "hover" => states.contains(States::HOVER),
            "active" => states.contains(States::ACTIVE),
            "inactive" => !states.contains(States::ACTIVE),
            "disabled" => states.contains(States::DISABLED),
            "enabled" => !states.contains(States::DISABLED),
            _ => states.contains(States::CHECKED),
        }
    }

    never_asked! {
        parent_node_is_shadow_root() -> bool;
        containing_shadow_host() -> Option<Self>;
        is_pseudo_element() -> bool;
        first_element_child() -> Option<Self>;
        is_html_element_in_html_document() -> bool;
        has_namespace(&Word) -> bool;
        is_same_type(&Self) -> bool;
        attr_matches(&NamespaceConstraint<&Word>, &Word, &AttrSelectorOperation<&Word>) -> bool;
        match_pseudo_element(&Word, &mut MatchingContext<Twin>) -> bool;
        apply_selector_flags(ElementSelectorFlags) -> ();
        is_link() -> bool;
        is_html_slot_element() -> bool;
        has_custom_state(&Word) -> bool;
        imported_part(&Word) -> Option<Word>;
        is_part(&Word) -> bool;
        is_root() -> bool;
        add_element_unique_hashes(&mut selectors::bloom::BloomFilter) -> bool;
    }
}

fn twin_matches(list: &SelectorList<Twin>, element: TwinElement) -> bool {
    let mut caches = SelectorCaches::default();
    let mut context = MatchingContext::new(
        MatchingMode::Normal,
        None,
        &mut caches,
        QuirksMode::NoQuirks,
        NeedsSelectorFlags::No,
        MatchingForInvalidation::No,
    );
    matches_selector_list(list, element, &mut context)
}

/// With no `brackets`, a selector that Unity has. Otherwise brackets nest up to that deep.
fn random_selector(random: &mut Rng, brackets: Option<u8>) -> String {
    let mut text = String::new();
    for position in 0..random.usize(1..=brackets.map_or(5, |depth| usize::from(depth) + 1).max(2)) {
        if position > 0 {
            text += [" ", " > ", " + ", " ~ "][random.usize(..if brackets.is_some() { 4 } else { 2 })];
        }
        text += if random.u8(..4) == 0 { random.choice(TYPES).unwrap() } else { "*" };
        for _ in 0..random.choice([0, 1, 1, 1, 2]).unwrap() {
            text += &match (random.u8(..if brackets.is_some() { 14 } else { 6 }), brackets) {
                (0, _) => format!("#{}", random.choice(WORDS).unwrap()),
                (1 | 2, _) => format!(":{}", random.choice(PSEUDO_CLASSES).unwrap()),
                (6 | 7, _) => format!(":{}", random.choice(ADDED_PSEUDO_CLASSES).unwrap()),
                (8 | 9, _) => random_nth(random, ""),
                (10, Some(depth @ 1..)) => {
                    let list = random_list(random, depth - 1);
                    random_nth(random, &format!(" of {list}"))
                }
                (11.., Some(depth @ 1..)) => {
                    format!(
                        ":{}({})",
                        random.choice(["not", "not", "is", "where"]).unwrap(),
                        random_list(random, depth - 1)
                    )
                }
                _ => format!(".{}", random.choice(WORDS).unwrap()),
            };
        }
    }
    text
}

fn random_nth(random: &mut Rng, of: &str) -> String {
    format!(":nth{}-child({}{of})", random.choice(["", "-last"]).unwrap(), random.choice(FORMULAS).unwrap())
}

fn random_list(random: &mut Rng, brackets: u8) -> String {
    (0..random.u8(1..=2)).map(|_| random_selector(random, Some(brackets))).collect::<Vec<_>>().join(", ")
}

/// A rule with `DECLARATION` in it, and a selector with no `&` that stands for it.
fn random_rule(random: &mut Rng, is_extended: bool) -> (String, String) {
    let mut flat = random_selector(random, is_extended.then_some(2));
    let mut opening = format!("{flat} {{");
    for _ in 0..random.choice([0, 0, 0, 1, 2]).filter(|_| is_extended).unwrap_or(0) {
        let inner = random_selector(random, Some(0));
        let form =
            random.choice(["& S", "& > S", "& + S", "&:is(S)", "S &", "& ~ &", "S:not(&)", "&.a, & ~ S"]);
        let nested = form.unwrap().replace('S', &inner);
        opening += &format!("{nested} {{");
        flat = nested.replace('&', &format!(":is({flat})"));
    }
    (format!("{opening} DECLARATION {}", "}".repeat(opening.matches('{').count())), flat)
}

fn random_edit(
    random: &mut Rng,
    panel: &mut Panel,
    elements: &mut Vec<ElementId>,
    kinds: u8,
) -> uitk::Result {
    let [target, other] = [(); 2].map(|()| *random.choice(&elements[1..]).unwrap());
    let parent = panel.get(other)?.parent().map_or(elements[0], |parent| parent.id());
    let index = random.usize(..=panel.get(parent)?.children().count());
    let mut element = panel.edit(target)?;
    match random.u8(..kinds) {
        0 | 1 => _ = element.set_name(random.choice(WORDS).unwrap()),
        2 => _ = element.set_active(random.bool()),
        3 => _ = element.set_checked(random.bool()),
        4 => _ = element.set_enabled(random.u8(..4) > 0),
        10 => _ = element.set_text(random.choice(["", "text"]).unwrap()),
        11 => {
            element.focusing().is_focusable = true;
            panel.focus(target)?;
        }
        12 => _ = element.detach()?,
        13 => panel.remove(target)?,
        14 | 15 => _ = panel.edit(parent)?.insert(index, target)?,
        16.. => {
            let new = panel.create(random.choice(TYPES).unwrap());
            elements.push(new);
            panel.edit(parent)?.insert(index, new)?;
            panel.edit(new)?.add_class(random.choice(WORDS).unwrap());
        }
        _ => _ = element.toggle_class(random.choice(WORDS).unwrap()),
    }
    Ok(())
}

/// Returns how many matches were compared.
fn compare_with_twin(seed: u64, is_extended: bool) -> usize {
    // Each rule sets a property of its own, so an element's style shows which rules matched it. With few
    // rules, one's invalidation seldom hides a lack in another's.
    let properties = ["left", "top", "right", "bottom", "width", "height", "min-width", "min-height"];
    let random = &mut Rng::with_seed(seed);
    let (mut sheet, mut rules) = (String::new(), Vec::new());
    for property in &properties[..if is_extended { random.usize(1..=3) } else { 8 }] {
        let (rule, flat) = random_rule(random, is_extended);
        sheet += &rule.replace("DECLARATION", &format!("{property}: 9px"));
        let twin = SelectorList::parse(&Twin, &mut cssparser::Parser::new(&flat), ParseRelative::No).unwrap();
        let compiled = uitk_importer::parse_selector(&flat).unwrap();
        for selector in &compiled {
            assert_eq!(uitk_importer::parse_selector(&selector.to_string()).unwrap()[0], *selector);
        }
        rules.push((twin, compiled, uitk::Property::from_name(property).unwrap()));
    }
    let mut panel = panel(r#"<VisualElement name="top"/>"#, &sheet);
    let mut elements: Vec<ElementId> = vec![panel.find("top").unwrap()];
    for _ in 0..30 {
        let (length, is_wide) = (elements.len(), is_extended && random.u8(..4) > 0);
        let parent =
            elements[random.usize(if is_wide { 0..length.min(4) } else { length.saturating_sub(4)..length })];
        elements.push(panel.edit(parent).unwrap().add_new(random.choice(TYPES).unwrap()).unwrap().id());
    }

    let mut matches = 0;
    let rounds: &[_] = if is_extended { &[60, 1, 1, 1, 2, 1, 3, 1, 5, 1, 2, 1] } else { &[60, 1, 1, 3] };
    for edits in rounds {
        for _ in 0..*edits {
            let kinds = if is_extended && *edits < 60 { 18 } else { 10 };
            // A stale handle or a cycle is refused.
            random_edit(random, &mut panel, &mut elements, kinds).ok();
        }
        frame(&mut panel);
        let all: Vec<_> = panel.get(panel.root()).unwrap().subtree().map(|element| element.id()).collect();
        for (twin, compiled, property) in &rules {
            let found: Vec<_> =
                compiled.iter().flat_map(|selector| panel.query(Query::Selector(selector))).collect();
            for element in panel.get(elements[0]).unwrap().subtree() {
                let expected = twin_matches(twin, TwinElement(element, &all));
                let is_styled = element.style().to_uss(*property) == "9px";
                let is_found = found.contains(&element.id());
                assert_eq!(
                    [is_styled, is_found],
                    [expected; 2],
                    "seed {seed}: {property:?} of {element} under {sheet}"
                );
                matches += usize::from(expected);
            }
        }
    }
    matches
}

#[test]
fn matching_agrees_with_the_selectors_crate_on_random_trees() {
    let matches: usize = (0..150).map(|seed| compare_with_twin(seed, false)).sum();
    assert!(matches > 10_000, "only {matches} matches were exercised");
}

#[test]
fn extended_and_nested_selectors_agree_with_it_as_the_tree_changes() {
    let matches: usize = seeds(0..400).map(|seed| compare_with_twin(seed, true)).sum();
    assert!(matches > 10_000, "only {matches} matches were exercised");
}
