//! What the host needs for text input: the clipboard, and which field is being edited.

use crate::event::dispatch::Dispatcher;
use crate::event::{EditingStarted, EditingStopped};
use crate::{ElementId, Rect, Ui};

/// Where copied text goes. A panel has one of its own, in memory, until the host gives it the system's.
pub trait Clipboard: Send {
    /// The text that it holds, if any.
    fn get(&mut self) -> Option<String>;

    /// Replaces what it holds.
    fn set(&mut self, text: &str);
}

#[derive(Default)]
struct MemoryClipboard(Option<String>);

impl Clipboard for MemoryClipboard {
    fn get(&mut self) -> Option<String> {
        self.0.clone()
    }

    fn set(&mut self, text: &str) {
        self.0 = Some(text.into());
    }
}

/// What a field takes, which decides the layout of an on-screen keyboard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TextKind {
    /// Any text.
    #[default]
    Text,
    /// A number.
    Number,
    /// A telephone number.
    Phone,
    /// An email address.
    Email,
    /// A web address.
    Url,
    /// A secret, which no keyboard should show or learn.
    Password,
}

/// The field that is being edited, for an input method or an on-screen keyboard.
///
/// It has no `Debug`, so that a password does not end up in a log.
#[derive(Clone, Copy, PartialEq)]
pub struct TextEditing<'a> {
    /// The field.
    pub element: ElementId,
    /// Its box in the panel, in UI pixels, which a keyboard should not cover.
    pub rect: Rect,
    /// The caret in the panel, in UI pixels, where an input method shows its candidates.
    pub caret: Rect,
    /// What it takes.
    pub kind: TextKind,
    /// Whether it takes line breaks.
    pub is_multiline: bool,
    /// Its text, unmasked, for an on-screen keyboard to start from.
    pub text: &'a str,
}

pub(crate) struct Editing {
    clipboard: Box<dyn Clipboard>,
    /// The target of the last [`EditingStarted`] that no [`EditingStopped`] has followed.
    announced: Option<ElementId>,
}

impl Default for Editing {
    fn default() -> Self {
        Self { clipboard: Box::<MemoryClipboard>::default(), announced: None }
    }
}

impl Ui {
    /// Replaces the clipboard that fields cut to, copy to and paste from.
    pub fn set_clipboard(&mut self, clipboard: impl Clipboard + 'static) {
        self.editing.clipboard = Box::new(clipboard);
    }

    /// The clipboard.
    pub fn clipboard(&mut self) -> &mut dyn Clipboard {
        self.editing.clipboard.as_mut()
    }

    /// The field that takes typed text now. A host turns the input method on while there is one.
    pub fn text_editing(&self) -> Option<TextEditing<'_>> {
        let mut around = self.tree.path_up(self.tree.attached(self.focused?)?);
        around.find_map(|node| self.tree[node].control.as_ref()?.text_editing(self))
    }
}

impl Dispatcher<'_> {
    /// The panel sends these events itself, since a field that has been removed could not.
    pub(crate) fn announce_editing(&mut self) {
        let now = self.ui.text_editing().map(|editing| editing.element);
        let before = std::mem::replace(&mut self.ui.editing.announced, now);
        if before == now {
            return;
        }
        if let Some(field) = before {
            let target = self.ui.tree.attached(field).map_or(self.ui.root(), |_| field);
            self.dispatch(target, EditingStopped);
        }
        if let Some(field) = now {
            self.dispatch(field, EditingStarted);
        }
    }
}
