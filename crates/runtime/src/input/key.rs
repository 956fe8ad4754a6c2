//! Keys and directions.

use crate::{Error, Result};

/// A key, by what it means in the user's layout. The names are those of the W3C UI Events.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is named after its key")]
pub enum Key {
    /// A key that stands for a character, in lower case. Typing arrives as [`Input::Text`](crate::Input::Text).
    Character(char),
    Enter,
    Tab,
    Escape,
    Backspace,
    Delete,
    Insert,
    ArrowLeft,
    ArrowRight,
    ArrowUp,
    ArrowDown,
    Home,
    End,
    PageUp,
    PageDown,
    /// One of F1 to F35.
    Function(u8),
}

const KEY_NAMES: [(&str, Key); 15] = [
    ("Space", Key::Character(' ')),
    ("Enter", Key::Enter),
    ("Tab", Key::Tab),
    ("Escape", Key::Escape),
    ("Backspace", Key::Backspace),
    ("Delete", Key::Delete),
    ("Insert", Key::Insert),
    ("ArrowLeft", Key::ArrowLeft),
    ("ArrowRight", Key::ArrowRight),
    ("ArrowUp", Key::ArrowUp),
    ("ArrowDown", Key::ArrowDown),
    ("Home", Key::Home),
    ("End", Key::End),
    ("PageUp", Key::PageUp),
    ("PageDown", Key::PageDown),
];

const MODIFIER_NAMES: [(&str, Modifiers); 5] = [
    ("Shift", Modifiers::SHIFT),
    ("Ctrl", Modifiers::CONTROL),
    ("Control", Modifiers::CONTROL),
    ("Alt", Modifiers::ALT),
    ("Meta", Modifiers::META),
];

fn look_up<T: Copy>(names: &[(&str, T)], name: &str) -> Option<T> {
    names.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| *value)
}

impl Key {
    /// The key that types a character, in either case.
    pub fn for_character(character: char) -> Self {
        Self::Character(character.to_lowercase().next().unwrap_or(character))
    }

    /// The key for one character, `Space`, or a W3C name such as `ArrowDown` or `F1`. Letter case is ignored.
    pub fn from_name(name: &str) -> Option<Self> {
        let function = || name.strip_prefix(['F', 'f'])?.parse().ok().filter(|key| (1..=35).contains(key));
        let character = name.parse().ok().map(Self::for_character);
        character.or_else(|| look_up(&KEY_NAMES, name)).or_else(|| function().map(Self::Function))
    }

    /// Reads a key's [name](Self::from_name) after any of `Shift+`, `Ctrl+`, `Alt+` and `Meta+`.
    pub fn parse_chord(chord: &str) -> Result<(Modifiers, Self)> {
        let (mut modifiers, mut name) = (Modifiers::empty(), chord);
        while let Some((prefix, rest)) = name.split_once('+')
            && let Some(modifier) = look_up(&MODIFIER_NAMES, prefix)
        {
            (modifiers, name) = (modifiers | modifier, rest);
        }
        Ok((modifiers, Self::from_name(name).ok_or_else(|| Error::NoSuchKey(chord.into()))?))
    }
}

bitflags::bitflags! {
    /// The modifier keys that are held.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Modifiers: u8 {
        /// Shift.
        const SHIFT = 1;
        /// Control.
        const CONTROL = 1 << 1;
        /// Alt, or Option.
        const ALT = 1 << 2;
        /// Command, or the Windows key.
        const META = 1 << 3;
    }
}

impl Modifiers {
    /// Whether the key for shortcuts is held: Control, or Command.
    pub fn has_command(self) -> bool {
        self.intersects(Self::CONTROL | Self::META)
    }
}

/// Where navigation goes: across the screen, as with arrows, a stick or a d-pad, or along the tab order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// To the left.
    Left,
    /// To the right.
    Right,
    /// Upward.
    Up,
    /// Downward.
    Down,
    /// Tab.
    Next,
    /// Shift and Tab.
    Previous,
}

impl Direction {
    const ALL: [Self; 6] = [Self::Left, Self::Right, Self::Up, Self::Down, Self::Next, Self::Previous];

    pub(crate) fn name(self) -> &'static str {
        ["left", "right", "up", "down", "next", "previous"][self as usize]
    }

    pub(crate) fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.name() == name)
    }
}
