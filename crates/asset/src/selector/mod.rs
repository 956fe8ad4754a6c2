//! Compiled selectors.
//!
//! Nothing here is recursive, so loading cannot exhaust the stack: `:is()` and its like hold an index into their
//! selector's lists. `&` holds the index of a rule, so nested lists never multiply.

mod text;

use serde::{Deserialize, Serialize};

use crate::{Dialect, Name};

/// How deep a selector may be: its brackets, `&` and `~`, with those of the rules around it.
pub const MAX_SELECTOR_DEPTH: u32 = 64;

/// One selector, stored from right to left: the parts of the subject, a combinator, the parts of the next
/// element, and so on. `*` has no part, so `.a > *` is `[Child, Class(a)]`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Selector {
    /// The parts and combinators.
    pub components: Vec<Component>,
    /// What stands in the brackets of pseudo-classes, inner ones first. Each alternative is like `components`.
    pub lists: Vec<Vec<Vec<Component>>>,
}

impl Selector {
    /// Unity 6.3's score, in which eleven classes outweigh a name.
    pub fn specificity(&self) -> u32 {
        let mut of_lists = Vec::new();
        for list in &self.lists {
            of_lists.push(list.iter().map(|components| score(components, &of_lists)).max().unwrap_or(0));
        }
        score(&self.components, &of_lists)
    }

    /// The parts of each element that the selector names outside brackets, the subject's first.
    #[doc(hidden)]
    pub fn compounds(&self) -> impl Iterator<Item = &[Component]> {
        self.components.split(Component::is_combinator)
    }

    /// Every part and combinator, in brackets or not.
    #[doc(hidden)]
    pub fn all_components(&self) -> impl Iterator<Item = &Component> {
        self.lists.iter().flatten().flatten().chain(&self.components)
    }

    /// How deep matching it recurses: once for each bracket, `&` and `~` on the way.
    ///
    /// Nothing if that is over the limit, or if it refers to a rule or list that it may not.
    #[doc(hidden)]
    pub fn depth(&self, depth_of_rule: impl Fn(u32) -> Option<u32>) -> Option<u32> {
        let depth = |components: &[Component], of_lists: &mut [Option<u32>]| {
            let (mut steps, mut deepest) = (0, 0);
            for component in components {
                if let Component::Parent { rule, .. } = component {
                    deepest = deepest.max(depth_of_rule(*rule)? + 1);
                } else if let Some(list) = component.list() {
                    deepest = deepest.max(of_lists.get_mut(list)?.take()? + 1);
                }
                steps += u32::from(*component == Component::LaterSibling);
            }
            Some(steps + deepest).filter(|depth| *depth <= MAX_SELECTOR_DEPTH)
        };
        let mut of_lists = Vec::new();
        for list in &self.lists {
            let deepest =
                list.iter().try_fold(0, |deepest, inner| Some(depth(inner, &mut of_lists)?.max(deepest)))?;
            of_lists.push(Some(deepest));
        }
        depth(&self.components, &mut of_lists)
    }
}

fn score(components: &[Component], of_lists: &[u32]) -> u32 {
    let weight = |component: &Component| {
        let inner = component.list().and_then(|list| of_lists.get(list)).copied().unwrap_or(0);
        match component {
            Component::Name(_) => 100,
            Component::Type(_) => 1,
            Component::Parent { specificity, .. } => *specificity,
            Component::Is(_) | Component::Not(_) => inner,
            Component::Where(_) => 0,
            _ if component.is_combinator() => 0,
            _ => inner.saturating_add(10),
        }
    };
    components.iter().map(weight).fold(0, u32::saturating_add)
}

/// A test on one element, or a step to another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Component {
    /// `Button`: the exact type, without its namespace.
    Type(Name),
    /// `#play`
    Name(Name),
    /// `.wide`
    Class(Name),
    /// `:hover`
    PseudoClass(PseudoClass),
    /// A pseudo-class that USS lacks. It matches nothing.
    Never,
    /// A step to any logical ancestor.
    Descendant,
    /// A step to the logical parent.
    Child,
    /// `+`: a step to the sibling just before.
    NextSibling,
    /// `~`: a step to any sibling before.
    LaterSibling,
    /// `:empty`
    Empty,
    /// `:only-child`
    OnlyChild,
    /// `:nth-child()` and its like, counting all siblings.
    Nth(Nth),
    /// `:nth-child(... of ...)`, counting the siblings that match one of [`Selector::lists`].
    NthOf(Nth, u32),
    /// `:is()`, around one of [`Selector::lists`].
    Is(u32),
    /// `:where()`, likewise.
    Where(u32),
    /// `:not()`, likewise.
    Not(u32),
    /// `&`
    Parent {
        /// The index of an earlier rule in the same sheet.
        rule: u32,
        /// The highest among that rule's selectors.
        specificity: u32,
    },
}

impl Component {
    /// Whether this steps to another element.
    #[inline]
    pub fn is_combinator(&self) -> bool {
        matches!(self, Self::Descendant | Self::Child | Self::NextSibling | Self::LaterSibling)
    }

    /// Which of [`Selector::lists`] stands in its brackets.
    #[doc(hidden)]
    pub fn list(&self) -> Option<usize> {
        match self {
            Self::Is(list) | Self::Where(list) | Self::Not(list) | Self::NthOf(_, list) => {
                Some(*list as usize)
            }
            _ => None,
        }
    }
}

/// The positions `step * n + offset`, for every `n` from 0 up. The first sibling is at 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Nth {
    /// The `A` of `An+B`.
    pub step: i32,
    /// The `B`.
    pub offset: i32,
    /// Whether the last sibling is at 1 instead.
    pub from_end: bool,
}

impl Nth {
    /// `:first-child`
    pub const FIRST: Self = Self { step: 0, offset: 1, from_end: false };
    /// `:last-child`
    pub const LAST: Self = Self { from_end: true, ..Self::FIRST };

    /// Whether `position` is among them.
    pub fn contains(self, position: u32) -> bool {
        let (distance, step) = (i64::from(position) - i64::from(self.offset), i64::from(self.step));
        distance == 0 || (distance.signum() == step.signum() && distance % step == 0)
    }
}

/// A state that a selector can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PseudoClass {
    /// A pointer is over the element or a descendant.
    Hover,
    /// The element is pressed.
    Active,
    /// It is not pressed.
    Inactive,
    /// It has focus.
    Focus,
    /// It or an ancestor is disabled.
    Disabled,
    /// Neither is.
    Enabled,
    /// It is on, open or selected. Also written `:selected`.
    Checked,
    /// The sheet is attached to it. Only the subject of a selector can be the root.
    Root,
    /// It or a descendant has focus.
    FocusWithin,
    /// It has focus, which came by keyboard or gamepad, or it takes text.
    FocusVisible,
}

impl PseudoClass {
    /// Each name, without its colon, and the state that it stands for.
    #[doc(hidden)]
    pub const NAMES: [(&str, Self); 11] = [
        ("hover", Self::Hover),
        ("active", Self::Active),
        ("inactive", Self::Inactive),
        ("focus", Self::Focus),
        ("disabled", Self::Disabled),
        ("enabled", Self::Enabled),
        ("checked", Self::Checked),
        ("selected", Self::Checked),
        ("root", Self::Root),
        ("focus-within", Self::FocusWithin),
        ("focus-visible", Self::FocusVisible),
    ];

    /// The first dialect that has it.
    pub fn dialect(self) -> Dialect {
        if matches!(self, Self::FocusWithin | Self::FocusVisible) {
            Dialect::Extended
        } else {
            Dialect::Unity
        }
    }

    /// The pseudo-class with this name, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, state)| *state)
    }
}
