//! What keys, typed text and a gamepad do to a text box.

use std::any::Any;

use super::selecting::is_shortcut;
use super::text_box::TextBox;
use crate::edit::{EditKind, Unit};
use crate::event::{Composition, KeyDown, NavigationCancel, NavigationSubmit, ReplaceText, TextInput};
use crate::{EventContext, Key, Modifiers, Result, Ui};

/// What an input that a text box has used comes to.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Outcome {
    Unchanged,
    Edited,
    Submitted,
    Cancelled,
}

impl Outcome {
    fn of(is_edited: bool) -> Self {
        if is_edited { Self::Edited } else { Self::Unchanged }
    }
}

impl TextBox {
    /// Takes an event that has come to the field, and stops it if it is used.
    pub fn handle_input(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result<Outcome> {
        let outcome = if cx.target() == self.field.element && event.is::<NavigationSubmit>() {
            cx.focus(self.view.text)?;
            Outcome::Unchanged
        } else if self.is_active
            && cx.target() == self.view.text
            && let Some(outcome) = self.edit(cx, event)?
        {
            self.show(cx)?;
            outcome
        } else {
            return Ok(Outcome::Unchanged);
        };
        cx.stop_propagation();
        Ok(outcome)
    }

    fn edit(&mut self, ui: &mut Ui, event: &dyn Any) -> Result<Option<Outcome>> {
        Ok(Some(if let Some(press) = event.downcast_ref() {
            // While it composes, the keys are the input method's.
            return if self.composition.is_some() {
                Ok(Some(Outcome::Unchanged))
            } else {
                self.press(ui, press)
            };
        } else if let Some(TextInput { text }) = event.downcast_ref() {
            self.composition = None;
            // Enter and Tab have acted as keys, whether or not the host also reports them as text.
            let is_key = text.chars().all(char::is_control);
            Outcome::of(!is_key && self.insert(text, EditKind::Typing))
        } else if let Some(composition) = event.downcast_ref::<Composition>() {
            self.composition =
                Some(composition.clone()).filter(|new| !new.text.is_empty() && !self.settings.is_read_only);
            Outcome::of(self.composition.is_some() && self.erase_selection(EditKind::Typing))
        } else if let Some(ReplaceText { text }) = event.downcast_ref() {
            self.composition = None;
            let (text, all) = (self.settings.fit(text, 0), 0..self.text().len());
            let is_allowed = !self.settings.is_read_only && self.settings.allows(&text);
            Outcome::of(is_allowed && self.selecting.editor.replace(all, &text, EditKind::Separate))
        } else if event.is::<NavigationSubmit>() {
            Outcome::Submitted
        } else if event.is::<NavigationCancel>() {
            Outcome::Cancelled
        } else {
            return Ok(None);
        }))
    }

    fn press(&mut self, ui: &mut Ui, press: &KeyDown) -> Result<Option<Outcome>> {
        let page = ui.get(self.view.viewport(ui)?)?.content_rect().height;
        if self.selecting.handle_key(ui, press, page)? {
            return Ok(Some(Outcome::Unchanged));
        }
        let (modifiers, is_writable) = (press.modifiers, !self.settings.is_read_only);
        let (shift, shortcut) = (modifiers.contains(Modifiers::SHIFT), is_shortcut(modifiers));
        let types_blanks = self.settings.is_multiline && is_writable && !shift && !modifiers.has_command();
        Ok(Some(Outcome::of(match press.key {
            // Alt+Enter and Alt+Tab are the host's.
            Key::Enter | Key::Tab if modifiers.contains(Modifiers::ALT) => return Ok(None),
            Key::Enter if types_blanks => self.insert("\n", EditKind::Typing),
            Key::Tab if types_blanks => self.insert("\t", EditKind::Typing),
            Key::Enter => return Ok(Some(Outcome::Submitted)),
            Key::Escape => return Ok(Some(Outcome::Cancelled)),
            Key::Character('x') if shortcut => self.cut(ui),
            Key::Delete if modifiers == Modifiers::SHIFT => self.cut(ui),
            Key::Character('v') if shortcut => self.paste(ui),
            Key::Insert if shift => self.paste(ui),
            Key::Character('z') if shortcut && !shift => is_writable && self.selecting.editor.undo(),
            Key::Character('z' | 'y') if shortcut => is_writable && self.selecting.editor.redo(),
            Key::Backspace | Key::Delete => self.erase(press.key == Key::Delete, modifiers),
            // The character itself comes as text, but the game must not act on its key.
            Key::Character(_) if !shortcut => false,
            _ => return Ok(None),
        })))
    }

    /// Replaces the selection with what is allowed of a text, if anything is.
    fn insert(&mut self, text: &str, kind: EditKind) -> bool {
        let selection = self.selecting.editor.selection();
        let kept = self.text().chars().count() - self.text()[selection.clone()].chars().count();
        let text = self.settings.fit(text, kept);
        let is_allowed = !text.is_empty() && !self.settings.is_read_only && self.settings.allows(&text);
        is_allowed && self.selecting.editor.replace(selection, &text, kind)
    }

    fn erase_selection(&mut self, kind: EditKind) -> bool {
        let editor = &mut self.selecting.editor;
        !self.settings.is_read_only
            && !editor.selection().is_empty()
            && editor.replace(editor.selection(), "", kind)
    }

    fn erase(&mut self, is_forward: bool, modifiers: Modifiers) -> bool {
        if self.settings.is_read_only || !self.selecting.editor.selection().is_empty() {
            return self.erase_selection(EditKind::Separate);
        }
        let unit = if modifiers.contains(Modifiers::META) {
            Unit::Paragraph
        } else if modifiers.intersects(Modifiers::CONTROL | Modifiers::ALT) {
            self.selecting.word()
        } else {
            Unit::Grapheme
        };
        let (text, at) = (self.text(), self.selecting.editor.caret().index);
        let range = if is_forward { at..unit.end_after(text, at) } else { unit.start_before(text, at)..at };
        self.selecting.editor.replace(range, "", EditKind::Erasing)
    }

    fn cut(&mut self, ui: &mut Ui) -> bool {
        self.selecting.copy(ui) && self.erase_selection(EditKind::Separate)
    }

    fn paste(&mut self, ui: &mut Ui) -> bool {
        let text = ui.clipboard().get().unwrap_or_default();
        self.insert(if self.settings.alphabet.is_some() { text.trim() } else { &text }, EditKind::Separate)
    }
}
