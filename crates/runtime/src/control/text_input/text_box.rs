//! The part of a field that edits text, whatever value that text stands for.

use std::any::Any;
use std::time::Duration;

use super::selecting::{Mask, Selecting};
use super::settings::Settings;
use super::view::View;
use crate::edit::Caret;
use crate::event::{
    Composition, CustomStyleResolved, GeometryChanged, LayoutSettled, PointerDown, PointerUp, Tick,
};
use crate::{Attribute, EventContext, Field, Rect, Result, TextEditing, TextMarks, TextRect, TimerId, Ui};

const BLINK: Duration = Duration::from_millis(530);

pub(super) struct TextBox {
    pub field: Field,
    pub settings: Settings,
    pub selecting: Selecting,
    pub view: View,
    /// Whether its text element has focus.
    pub is_active: bool,
    /// An input method's unfinished text. It is shown at the caret, and is no part of the editor's text.
    pub composition: Option<Composition>,
    /// Whether the press that gave it focus is still held.
    is_in_first_press: bool,
    /// Whether code has selected something since giving it focus, before it heard of that.
    keeps_selection: bool,
    marks: TextMarks,
    /// In the text element's space.
    caret: TextRect,
    blink: Option<TimerId>,
    is_caret_lit: bool,
}

impl TextBox {
    pub fn new(ui: &mut Ui, field: Field, settings: Settings) -> Result<Self> {
        let view = View::new(ui, field)?;
        Ok(Self {
            field,
            settings,
            selecting: Selecting::new(view.text),
            view,
            is_active: false,
            composition: None,
            is_in_first_press: false,
            keeps_selection: false,
            marks: TextMarks::default(),
            caret: TextRect::default(),
            blink: None,
            is_caret_lit: true,
        })
    }

    pub fn text(&self) -> &str {
        self.selecting.editor.text()
    }

    /// Shows as much of a text as the settings allow.
    pub fn set_text(&mut self, ui: &mut Ui, text: &str) -> Result {
        self.selecting.editor.reset(&self.settings.fit(text, 0));
        self.show(ui)
    }

    pub fn select(&mut self, ui: &mut Ui, anchor: usize, caret: usize) -> Result {
        self.keeps_selection = !self.is_active && ui.focused() == Some(self.view.text);
        self.selecting.editor.select(anchor, Caret::before(caret));
        self.show(ui)
    }

    /// The text has to be set again afterwards.
    pub fn set_attribute(&mut self, ui: &mut Ui, attribute: Attribute) -> Result {
        match attribute.name {
            "select-word-by-double-click" => self.selecting.takes_double_click = attribute.bool(),
            "select-line-by-triple-click" => self.selecting.takes_triple_click = attribute.bool(),
            _ => self.settings.set_attribute(attribute),
        }
        self.selecting.mask = Mask(self.settings.is_password.then_some(self.settings.mask));
        self.view.arrange(ui, &self.settings)?;
        self.field.set_attribute(ui, attribute)
    }

    pub fn editing(&self, ui: &Ui) -> Option<TextEditing<'_>> {
        if ui.focused() != Some(self.view.text) || self.settings.is_read_only {
            return None;
        }
        let TextRect { left, top, bottom, .. } = self.caret;
        Some(TextEditing {
            element: self.field.element,
            rect: ui.get(self.field.input).ok()?.rect(),
            caret: ui.get(self.view.text).ok()?.to_panel(Rect {
                x: left,
                y: top,
                width: 1.0,
                height: bottom - top,
            }),
            kind: self.settings.kind(),
            is_multiline: self.settings.is_multiline,
            text: self.text(),
        })
    }

    #[cfg(feature = "accessibility")]
    pub fn describe(&self, node: &mut accesskit::Node) {
        use accesskit::{Action, Role};

        use crate::TextKind;

        node.set_role(match self.settings.kind() {
            TextKind::Password => Role::PasswordInput,
            _ if self.settings.is_multiline => Role::MultilineTextInput,
            TextKind::Text => Role::TextInput,
            TextKind::Number => Role::NumberInput,
            TextKind::Phone => Role::PhoneNumberInput,
            TextKind::Email => Role::EmailInput,
            TextKind::Url => Role::UrlInput,
        });
        node.set_value(self.selecting.mask.show(self.text()));
        let editor = &self.selecting.editor;
        crate::accessibility::set_text_selection(
            node,
            self.field.element,
            editor.anchor(),
            editor.caret().index,
        );
        if !self.settings.placeholder.is_empty() {
            node.set_placeholder(&*self.settings.placeholder);
        }
        if self.settings.is_read_only { node.set_read_only() } else { node.add_action(Action::SetValue) }
    }

    /// Starts or stops, as focus now is. Returns whether that was a change.
    ///
    /// Focus events only prompt this, since a handler may have moved focus again while they waited.
    pub fn follow_focus(&mut self, ui: &mut Ui) -> Result<bool> {
        let is_active = ui.focused() == Some(self.view.text);
        if std::mem::replace(&mut self.is_active, is_active) == is_active {
            return Ok(false);
        }
        self.composition = None;
        self.is_in_first_press = is_active && ui.get(self.field.input)?.is_pressed();
        let keeps_selection = std::mem::take(&mut self.keeps_selection);
        if is_active && self.settings.selects_all_on_focus && !keeps_selection && !self.is_in_first_press {
            self.selecting.select_all();
        } else if !is_active {
            let caret = self.selecting.editor.caret();
            self.selecting.editor.select(caret.index, caret);
            self.view.scroll_to(ui, [0.0; 2])?;
            if self.settings.is_password {
                self.selecting.editor.forget_history();
            }
        }
        self.show(ui).map(|()| true)
    }

    /// Moves focus from the text to the field itself.
    pub fn leave(&self, ui: &mut Ui) -> Result {
        let field = self.field.element;
        let delegates = std::mem::take(&mut ui.edit(field)?.focusing().delegates);
        ui.focus(field)?;
        ui.edit(field)?.focusing().delegates = delegates;
        Ok(())
    }

    /// Takes the events of the input and the text element.
    pub fn handle_part(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        if event.is::<GeometryChanged>() {
            self.view.follow_wrapping(cx)?;
            return self.await_layout(cx);
        } else if event.is::<LayoutSettled>() {
            self.view.follow_wrapping(cx)?;
            return self.reveal_caret(cx);
        } else if !self.is_active {
            return self.selecting.end_press(cx, event);
        }
        if event.is::<CustomStyleResolved>() {
            self.show(cx)?;
        } else if event.downcast_ref().is_some_and(|tick: &Tick| Some(tick.timer) == self.blink) {
            self.is_caret_lit = !self.is_caret_lit;
            self.show_marks(cx)?;
        } else {
            if event.is::<PointerDown>() && self.composition.take().is_some() {
                self.show(cx)?;
            }
            if self.selecting.handle_pointer(cx, event)? {
                let ends_first_press = event.is::<PointerUp>() && std::mem::take(&mut self.is_in_first_press);
                if ends_first_press
                    && self.settings.selects_all_on_release
                    && self.selecting.editor.selection().is_empty()
                {
                    self.selecting.select_all();
                }
                self.show(cx)?;
            }
        }
        Ok(())
    }

    /// Brings the text element up to date, with the caret lit and in sight.
    pub fn show(&mut self, ui: &mut Ui) -> Result {
        let (mask, mut caret) = (self.selecting.mask, self.selecting.editor.caret());
        let (mut text, mut composing) = (self.text().to_owned(), caret.index..caret.index);
        if let Some(Composition { text: unfinished, cursor }) = &self.composition {
            text.insert_str(caret.index, unfinished);
            composing.end += unfinished.len();
            caret = Caret::after(
                caret.index + cursor.as_ref().map_or(usize::MAX, |cursor| cursor.end).min(unfinished.len()),
            );
        }
        let Settings { placeholder, hides_placeholder_on_focus, is_read_only, .. } = &self.settings;
        let shows_placeholder =
            text.is_empty() && !placeholder.is_empty() && !(self.is_active && *hides_placeholder_on_focus);
        ui.edit(self.field.input)?.set_class("unity-base-text-field__input--placeholder", shows_placeholder);
        let shown = if shows_placeholder { self.settings.clean(placeholder) } else { mask.show(&text) };
        ui.edit(self.view.text)?.set_plain_text(shown);

        self.blink.take().inspect(|timer| ui.cancel(*timer));
        if self.is_active {
            let has_caret = !is_read_only && self.selecting.editor.selection().is_empty();
            self.marks = TextMarks {
                composing: mask.to_shown(&text, composing.start)..mask.to_shown(&text, composing.end),
                caret: Some(Caret { index: mask.to_shown(&text, caret.index), ..caret }),
                ..self.selecting.marks(ui, &[self.field.input, self.field.element])
            };
            self.is_caret_lit = has_caret;
            self.blink = has_caret.then(|| ui.schedule(self.view.text, BLINK, Some(BLINK)));
        }
        self.show_marks(ui)?;
        self.await_layout(ui)
    }

    /// The caret can be brought into view only once the text's box is known.
    fn await_layout(&self, ui: &mut Ui) -> Result {
        if self.is_active {
            ui.edit(self.view.text)?.await_layout();
        }
        Ok(())
    }

    fn show_marks(&self, ui: &mut Ui) -> Result {
        let marks = TextMarks { caret: self.marks.caret.filter(|_| self.is_caret_lit), ..self.marks.clone() };
        ui.edit(self.view.text)?.set_text_marks(self.is_active.then_some(marks));
        Ok(())
    }

    fn reveal_caret(&mut self, ui: &mut Ui) -> Result {
        let Some(caret) = self.marks.caret.filter(|_| self.is_active) else { return Ok(()) };
        let map = ui.edit(self.view.text)?.caret_map();
        self.caret = map.caret_rect(caret);
        self.view.reveal(ui, self.caret, map.bounds())
    }
}
