//! Compiled selectors.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Name;

/// One selector, stored from right to left: the parts of the subject, a combinator, the parts of the next
/// element, and so on. `*` has no part, so `.a > *` is `[Child, Class(a)]`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Selector {
    /// The parts and combinators.
    pub components: Vec<Component>,
}

impl Selector {
    /// Unity 6.3's score, in which eleven classes outweigh a name.
    pub fn specificity(&self) -> u32 {
        let weight = |component: &Component| match component {
            Component::Name(_) => 100,
            Component::Class(_) | Component::PseudoClass(_) | Component::Never => 10,
            Component::Type(_) => 1,
            Component::Descendant | Component::Child => 0,
        };
        self.components.iter().map(weight).fold(0, u32::saturating_add)
    }

    /// The parts of each element that the selector names, the subject's first.
    pub fn compounds(&self) -> impl Iterator<Item = &[Component]> {
        self.components.split(Component::is_combinator)
    }
}

/// USS text.
impl fmt::Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for compound in self.components.split_inclusive(Component::is_combinator).rev().enumerate() {
            let (parts, step) = match compound {
                (_, [parts @ .., Component::Child]) => (parts, " > "),
                (_, [parts @ .., Component::Descendant]) => (parts, " "),
                (_, parts) => (parts, ""),
            };
            if compound.0 == 0 && !step.is_empty() {
                f.write_str("*")?;
            }
            f.write_str(step)?;
            if parts.is_empty() {
                f.write_str("*")?;
            }
            for part in parts {
                match part {
                    Component::Type(name) => write!(f, "{name}")?,
                    Component::Name(name) => write!(f, "#{name}")?,
                    Component::Class(name) => write!(f, ".{name}")?,
                    Component::PseudoClass(wanted) => {
                        let known = PseudoClass::NAMES.iter().find(|(_, state)| state == wanted);
                        write!(f, ":{}", known.map_or("", |(name, _)| name))?;
                    }
                    _ => f.write_str(":unknown")?,
                }
            }
        }
        if self.components.is_empty() { f.write_str("*") } else { Ok(()) }
    }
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
}

impl Component {
    /// Whether this steps to another element.
    #[inline]
    pub fn is_combinator(&self) -> bool {
        matches!(self, Self::Descendant | Self::Child)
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
}

impl PseudoClass {
    /// Each name, without its colon, and the state that it stands for.
    pub const NAMES: [(&str, Self); 9] = [
        ("hover", Self::Hover),
        ("active", Self::Active),
        ("inactive", Self::Inactive),
        ("focus", Self::Focus),
        ("disabled", Self::Disabled),
        ("enabled", Self::Enabled),
        ("checked", Self::Checked),
        ("selected", Self::Checked),
        ("root", Self::Root),
    ];

    /// The pseudo-class with this name, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, state)| *state)
    }
}
