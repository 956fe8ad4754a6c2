//! The attributes of a text input, and the text that they allow.

use crate::edit::truncated;
use crate::{Attribute, TextKind};

/// The members of Unity's `TouchScreenKeyboardType`, in its order.
const KEYBOARDS: [(&str, TextKind); 13] = [
    ("Default", TextKind::Text),
    ("ASCIICapable", TextKind::Text),
    ("NumbersAndPunctuation", TextKind::Number),
    ("URL", TextKind::Url),
    ("NumberPad", TextKind::Number),
    ("PhonePad", TextKind::Phone),
    ("NamePhonePad", TextKind::Text),
    ("EmailAddress", TextKind::Email),
    ("NintendoNetworkAccount", TextKind::Text),
    ("Social", TextKind::Text),
    ("Search", TextKind::Text),
    ("DecimalPad", TextKind::Number),
    ("OneTimeCode", TextKind::Number),
];

pub(super) struct Settings {
    pub keyboard: TextKind,
    pub is_multiline: bool,
    /// In code points, which bounds the size of a text as graphemes would not.
    pub max_length: usize,
    /// All that may be typed, if not everything may.
    pub alphabet: Option<&'static str>,
    pub is_password: bool,
    pub mask: char,
    pub is_read_only: bool,
    pub placeholder: String,
    pub hides_placeholder_on_focus: bool,
    /// The visibility of the scroller, unless it is hidden.
    pub scroller: Option<&'static str>,
    pub selects_all_on_focus: bool,
    pub selects_all_on_release: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            keyboard: TextKind::Text,
            is_multiline: false,
            max_length: usize::MAX,
            alphabet: None,
            is_password: false,
            mask: '*',
            is_read_only: false,
            placeholder: String::new(),
            hides_placeholder_on_focus: false,
            scroller: None,
            selects_all_on_focus: true,
            selects_all_on_release: true,
        }
    }
}

impl Settings {
    pub fn set_attribute(&mut self, attribute: Attribute) {
        match attribute.name {
            // Numbers have an alphabet, and one line.
            "multiline" if self.alphabet.is_none() => self.is_multiline = attribute.bool(),
            "keyboard-type" if self.alphabet.is_none() => self.keyboard = attribute.choice(KEYBOARDS),
            "max-length" | "maxLength" => {
                self.max_length = attribute.integer().try_into().unwrap_or(usize::MAX)
            }
            "password" => self.is_password = attribute.bool(),
            "mask-character" | "maskCharacter" => {
                self.mask = attribute.as_str().chars().next().unwrap_or('*')
            }
            "readonly" => self.is_read_only = attribute.bool(),
            "placeholder-text" => self.placeholder = attribute.as_str().into(),
            "hide-placeholder-on-focus" => self.hides_placeholder_on_focus = attribute.bool(),
            "vertical-scroller-visibility" => {
                let members =
                    [("Auto", Some("Auto")), ("AlwaysVisible", Some("AlwaysVisible")), ("Hidden", None)];
                self.scroller = attribute.choice(members);
            }
            "select-all-on-focus" => self.selects_all_on_focus = attribute.bool(),
            "select-all-on-mouse-up" => self.selects_all_on_release = attribute.bool(),
            _ => {}
        }
    }

    pub fn kind(&self) -> TextKind {
        if self.is_password { TextKind::Password } else { self.keyboard }
    }

    /// As much of a text as fits beside `kept` other characters, once it is clean.
    pub fn fit(&self, text: &str, kept: usize) -> String {
        truncated(&self.clean(text), self.max_length.saturating_sub(kept)).into()
    }

    /// A text with no control characters. On a single line, a break or a tab between words becomes a space.
    pub fn clean(&self, text: &str) -> String {
        let is_break = |character| matches!(character, '\n' | '\r' | '\u{B}' | '\u{2028}' | '\u{2029}');
        let text = if self.is_multiline { text } else { text.trim_matches(is_break) }.replace("\r\n", "\n");
        let cleaned = text.chars().filter_map(|character| match character {
            _ if is_break(character) => Some(if self.is_multiline { '\n' } else { ' ' }),
            '\t' => Some(if self.is_multiline { '\t' } else { ' ' }),
            _ => (!character.is_control()).then_some(character),
        });
        cleaned.collect()
    }

    /// Whether a text may be typed. Dropping only some characters would turn a pasted 1.5 into 15.
    pub fn allows(&self, text: &str) -> bool {
        self.alphabet
            .is_none_or(|alphabet| text.chars().all(|typed| alphabet.contains(typed.to_ascii_lowercase())))
    }
}
