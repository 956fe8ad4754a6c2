//! What the selectors crate needs in order to parse USS.

use std::fmt;

use cssparser::{ParseError, ToCss};
use selectors::parser::{self, SelectorParseErrorKind};
use uitk_asset::Name;

/// Tells the selectors crate to keep every name as it is written.
#[derive(Clone, Debug)]
pub(super) struct Uss;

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

    fn parse_nth_child_of(&self) -> bool {
        true
    }

    fn parse_is_and_where(&self) -> bool {
        true
    }

    fn parse_parent_selector(&self) -> bool {
        true
    }

    fn parse_non_ts_pseudo_class(&self, name: &str) -> Result<Word, ParseError<Self::Error>> {
        Ok(name.into())
    }

    fn parse_pseudo_element(&self, name: &str) -> Result<Word, ParseError<Self::Error>> {
        Ok(name.into())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Word(pub Name);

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
