//! Keys and directions.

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

/// Where navigation goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// An arrow, a stick or a d-pad.
    Left,
    /// An arrow, a stick or a d-pad.
    Right,
    /// An arrow, a stick or a d-pad.
    Up,
    /// An arrow, a stick or a d-pad.
    Down,
    /// Tab.
    Next,
    /// Shift and Tab.
    Previous,
}
