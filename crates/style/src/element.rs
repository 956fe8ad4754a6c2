//! What the style pass keeps for each element.

use std::sync::Arc;

use smallvec::SmallVec;
use uitk_asset::{Declarations, Name};

use crate::ComputedStyle;
use crate::cache::MatchedRules;
use crate::matching::{AttachedSheet, KeySet};
use crate::overrides::Overrides;

bitflags::bitflags! {
    /// The states that pseudo-classes ask for.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct States: u8 {
        /// `:hover`
        const HOVER = 1;
        /// `:active`
        const ACTIVE = 1 << 1;
        /// `:focus`
        const FOCUS = 1 << 2;
        /// `:disabled`
        const DISABLED = 1 << 3;
        /// `:checked`
        const CHECKED = 1 << 4;
        /// `:focus-within`
        const FOCUS_WITHIN = 1 << 5;
        /// `:focus-visible`
        const FOCUS_VISIBLE = 1 << 6;
    }
}

/// What selectors can ask about one element.
#[derive(Clone, Debug)]
pub struct Identity {
    /// The type, without its namespace.
    pub type_name: Name,
    /// The name, which need not be unique.
    pub name: Option<Name>,
    /// The classes, each once.
    pub classes: SmallVec<[Name; 3]>,
    /// The states.
    pub states: States,
    /// Further states that selectors see, and nothing else does.
    pub forced_states: States,
}

impl Identity {
    /// An element with no name, class or state.
    pub fn new(type_name: Name) -> Self {
        let states = States::empty();
        Self { type_name, name: None, classes: SmallVec::new(), states, forced_states: states }
    }
}

bitflags::bitflags! {
    /// Which steps must run again for an element. Each one that changes its result starts the next.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Stale: u8 {
        const RULES = 1;
        const BASE = 1 << 1;
        const OVERRIDES = 1 << 2;
        /// The element is on the pass's list.
        const LISTED = 1 << 3;
        /// Only the clock of its transitions and animations has moved.
        const TIME = 1 << 4;
        /// An ancestor's `display` has become `none` or ceased to be.
        const DISPLAY = 1 << 5;
    }
}

pub(crate) struct StyledElement {
    pub identity: Identity,
    pub sheets: Vec<Arc<AttachedSheet>>,
    pub style_attribute: Option<Declarations>,
    pub stale: Stale,
    /// The descendants with one of these keys must be matched again.
    pub stale_descendants: KeySet,
    /// Nothing until the element's first pass in a panel.
    pub rules: Option<Arc<MatchedRules>>,
    /// Whether the last rules that it had, in any panel, declared custom properties.
    pub defines_variables: bool,
    /// Whether a child has had `inherit` on a property that is not inherited by itself.
    pub has_heirs: bool,
    pub computed: Arc<ComputedStyle>,
    pub overrides: Option<Box<Overrides>>,
}
