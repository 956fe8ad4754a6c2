//! The runtime's matcher, with its buckets, filter and invalidation, against the selectors crate's own.

use std::fmt;

use fastrand::Rng;
use selectors::attr::{AttrSelectorOperation, CaseSensitivity, NamespaceConstraint};
use selectors::context::*;
use selectors::matching::{ElementSelectorFlags, matches_selector_list};
use selectors::parser::{self, ParseRelative, SelectorList, SelectorParseErrorKind};
use uitk::{ElementId, Query, States};

use crate::support::*;

const TYPES: [&str; 3] = ["VisualElement", "Label", "Dial"];
const WORDS: [&str; 4] = ["a", "b", "c", "Label"];
const PSEUDO_CLASSES: [&str; 7] =
    ["active", "inactive", "checked", "selected", "disabled", "enabled", "hover"];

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

    fn parse_non_ts_pseudo_class(&self, name: &str) -> Result<Word, cssparser::ParseError<Self::Error>> {
        Ok(name.into())
    }
}

#[derive(Clone, Copy, Debug)]
struct TwinElement<'a>(uitk::Element<'a>);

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
        selectors::OpaqueElement::new(self)
    }

    fn parent_element(&self) -> Option<Self> {
        self.0.parent().map(Self)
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
        prev_sibling_element() -> Option<Self>;
        next_sibling_element() -> Option<Self>;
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
        is_empty() -> bool;
        is_root() -> bool;
        add_element_unique_hashes(&mut selectors::bloom::BloomFilter) -> bool;
    }
}

fn twin_matches(selector: &str, element: uitk::Element) -> bool {
    let list = SelectorList::parse(&Twin, &mut cssparser::Parser::new(selector), ParseRelative::No).unwrap();
    let mut caches = SelectorCaches::default();
    let mut context = MatchingContext::new(
        MatchingMode::Normal,
        None,
        &mut caches,
        QuirksMode::NoQuirks,
        NeedsSelectorFlags::No,
        MatchingForInvalidation::No,
    );
    matches_selector_list(&list, TwinElement(element), &mut context)
}

fn random_selector(random: &mut Rng) -> String {
    let mut text = String::new();
    for position in 0..random.usize(1..=5) {
        if position > 0 {
            text += if random.bool() { " " } else { " > " };
        }
        text += if random.u8(..4) == 0 { random.choice(TYPES).unwrap() } else { "*" };
        for _ in 0..random.choice([0, 1, 1, 1, 2]).unwrap() {
            text += &match random.u8(..6) {
                0 => format!("#{}", random.choice(WORDS).unwrap()),
                1 | 2 => format!(":{}", random.choice(PSEUDO_CLASSES).unwrap()),
                _ => format!(".{}", random.choice(WORDS).unwrap()),
            };
        }
    }
    text
}

#[test]
fn matching_agrees_with_the_selectors_crate_on_random_trees() {
    // Each rule sets a property of its own, so an element's style shows which rules matched it.
    let properties = ["left", "top", "right", "bottom", "width", "height", "min-width", "min-height"];
    let mut matches = 0;
    for seed in 0..150 {
        let random = &mut Rng::with_seed(seed);
        let rules = properties.map(|property| (random_selector(random), property));
        let sheet: String =
            rules.iter().map(|(selector, property)| format!("{selector} {{ {property}: 9px }}")).collect();
        let mut panel = panel(r#"<VisualElement name="top"/>"#, &sheet);
        let mut elements: Vec<ElementId> = vec![panel.find("top").unwrap()];
        for _ in 0..30 {
            let parent = elements[random.usize(elements.len().saturating_sub(4)..elements.len())];
            elements.push(panel.edit(parent).unwrap().add_new(random.choice(TYPES).unwrap()).unwrap().id());
        }

        for edits in [60, 1, 1, 3] {
            for _ in 0..edits {
                let mut element = panel.edit(*random.choice(&elements).unwrap()).unwrap();
                match random.u8(..10) {
                    0 | 1 => element.set_name(random.choice(WORDS).unwrap()),
                    2 => element.set_active(random.bool()),
                    3 => element.set_checked(random.bool()),
                    4 => element.set_enabled(random.bool()),
                    _ => element.toggle_class(random.choice(WORDS).unwrap()),
                };
            }
            frame(&mut panel);
            for (selector, property) in &rules {
                let compiled = &uitk_importer::parse_selector(selector).unwrap()[0];
                let found: Vec<_> = panel.query(Query::Selector(compiled)).collect();
                for element in elements.iter().map(|id| panel.get(*id).unwrap()) {
                    let expected = twin_matches(selector, element);
                    let is_styled =
                        element.style().to_uss(uitk::Property::from_name(property).unwrap()) == "9px";
                    assert_eq!(is_styled, expected, "seed {seed}: `{selector}` on {element}");
                    assert_eq!(
                        found.contains(&element.id()),
                        expected,
                        "seed {seed}: query `{selector}` on {element}"
                    );
                    matches += usize::from(expected);
                }
            }
        }
    }
    assert!(matches > 10_000, "only {matches} matches were exercised");
}
