//! A selection that the pointer and the keys move, in a field or a label.

use std::any::Any;
use std::ops::Range;
use std::sync::Arc;

use crate::edit::{Caret, CaretMap, TextEditor, Unit, grapheme_boundaries};
use crate::event::{KeyDown, PointerCaptureOut, PointerData, PointerDown, PointerMove, PointerUp};
use crate::{Color, ElementId, EventContext, Key, Modifiers, PointerButton, Result, TextMarks, Ui};

const DEFAULT_SELECTION_COLOR: Color = Color { r: 0x3d, g: 0x80, b: 0xdf, a: 166 };

/// What a password shows for each of its graphemes. Other text has none, and is shown as it is.
#[derive(Clone, Copy, Default)]
pub(super) struct Mask(pub Option<char>);

impl Mask {
    pub fn show(self, text: &str) -> String {
        self.0.map_or_else(|| text.into(), |mask| grapheme_boundaries(text).skip(1).map(|_| mask).collect())
    }

    /// From an offset of `text` to one of what is shown.
    pub fn to_shown(self, text: &str, index: usize) -> usize {
        let graphemes_before = || grapheme_boundaries(text).take_while(|start| *start < index).count();
        self.0.map_or(index, |mask| graphemes_before() * mask.len_utf8())
    }

    fn to_text(self, text: &str, index: usize) -> usize {
        self.0.map_or(index, |mask| {
            grapheme_boundaries(text).nth(index / mask.len_utf8()).unwrap_or(text.len())
        })
    }
}

pub(super) struct Selecting {
    pub editor: TextEditor,
    /// The element that shows the text.
    pub element: ElementId,
    pub mask: Mask,
    pub takes_double_click: bool,
    pub takes_triple_click: bool,
    /// The column that Up and Down keep to, for as long as the caret is where they left it.
    column: Option<(Caret, f32)>,
    /// What the held press selects by, and what it began with.
    drag: Option<(Unit, Range<usize>)>,
}

impl Selecting {
    pub fn new(element: ElementId) -> Self {
        Self {
            editor: TextEditor::default(),
            element,
            mask: Mask::default(),
            takes_double_click: true,
            takes_triple_click: true,
            column: None,
            drag: None,
        }
    }

    pub fn select_all(&mut self) {
        self.editor.select(0, Caret::after(self.editor.text().len()));
    }

    /// Returns whether that put anything on the clipboard. A password never goes there.
    pub fn copy(&self, ui: &mut Ui) -> bool {
        let selected = &self.editor.text()[self.editor.selection()];
        let copies = self.mask.0.is_none() && !selected.is_empty();
        if copies {
            ui.clipboard().set(selected);
        }
        copies
    }

    /// The selection, in the colours of the first of `styled` to declare them.
    pub fn marks(&self, ui: &Ui, styled: &[ElementId]) -> TextMarks {
        let color =
            |name| styled.iter().find_map(|element| ui.get(*element).ok()?.custom_property(name)?.color());
        let Range { start, end } = self.editor.selection();
        let [start, end] = [start, end].map(|index| self.mask.to_shown(self.editor.text(), index));
        TextMarks {
            selection: start..end,
            selection_color: color("--unity-selection-color").unwrap_or(DEFAULT_SELECTION_COLOR),
            caret_color: color("--unity-cursor-color").unwrap_or(Color::BLACK),
            ..TextMarks::default()
        }
    }

    /// A password is one word, or its spaces could be found.
    pub fn word(&self) -> Unit {
        if self.mask.0.is_some() { Unit::All } else { Unit::Word }
    }

    /// Returns whether the event was part of a gesture that selects.
    pub fn handle_pointer(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result<bool> {
        let is_primary = |data: &PointerData| data.button == Some(PointerButton::Primary);
        let holds = |data: &PointerData| cx.pointer_capture(data.pointer) == Some(self.element);
        if let Some(PointerDown(press)) = event.downcast_ref().filter(|down: &&PointerDown| is_primary(down))
        {
            let unit = match press.click_count {
                2 if self.takes_double_click => self.word(),
                3.. if self.takes_triple_click => Unit::Paragraph,
                _ => Unit::Grapheme,
            };
            let (anchor, pressed) = (self.editor.anchor(), self.unit_at(cx, unit, press.position)?.0);
            let extends = press.modifiers.contains(Modifiers::SHIFT);
            self.drag = Some((unit, if extends { anchor..anchor } else { pressed }));
            cx.edit(self.element)?.capture_pointer(press.pointer);
            self.drag_to(cx, press.position)?;
        } else if let Some(PointerMove(motion)) = event.downcast_ref().filter(|to: &&PointerMove| holds(to)) {
            self.drag_to(cx, motion.position)?;
        } else if let Some(PointerUp(release)) =
            event.downcast_ref().filter(|up: &&PointerUp| is_primary(up) && holds(up))
        {
            cx.edit(self.element)?.release_pointer(release.pointer);
        } else {
            self.drag.take_if(|_| event.is::<PointerCaptureOut>());
            return Ok(false);
        }
        cx.stop_propagation();
        Ok(true)
    }

    /// For text that has lost focus: a press that is still held must let go of the pointer all the same.
    pub fn end_press(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        if event.is::<PointerUp>() || event.is::<PointerCaptureOut>() {
            self.handle_pointer(cx, event)?;
        }
        Ok(())
    }

    /// Returns whether the key is one that moves the caret, selects or copies. Page keys move by `page` pixels.
    pub fn handle_key(&mut self, ui: &mut Ui, press: &KeyDown, page: f32) -> Result<bool> {
        match press.key {
            Key::Character('a') if is_shortcut(press.modifiers) => self.select_all(),
            Key::Character('c') | Key::Insert if is_shortcut(press.modifiers) => _ = self.copy(ui),
            _ => {
                let Some(caret) = self.destination(&*self.map(ui)?, press, page) else { return Ok(false) };
                let extends = press.modifiers.contains(Modifiers::SHIFT);
                self.editor.select(if extends { self.editor.anchor() } else { caret.index }, caret);
            }
        }
        Ok(true)
    }

    fn destination(&mut self, map: &CaretMap, press: &KeyDown, page: f32) -> Option<Caret> {
        let (text, caret, selection) = (self.editor.text(), self.editor.caret(), self.editor.selection());
        let shown = Caret { index: self.mask.to_shown(text, caret.index), ..caret };
        let held = |modifiers| press.modifiers.intersects(modifiers);
        let by = |unit: Unit, is_forward| match is_forward {
            true => Caret::after(unit.end_after(text, caret.index)),
            false => Caret::before(unit.start_before(text, caret.index)),
        };
        Some(match press.key {
            Key::ArrowLeft | Key::ArrowRight => {
                let is_rightward = press.key == Key::ArrowRight;
                let is_forward = is_rightward != map.is_in_right_to_left_paragraph(shown);
                if held(Modifiers::META) {
                    self.unmask(map.line_edge(shown, is_forward))
                } else if held(Modifiers::CONTROL | Modifiers::ALT) {
                    by(self.word(), is_forward)
                } else if selection.is_empty() || held(Modifiers::SHIFT) {
                    self.unmask(map.step(shown, is_rightward))
                } else if is_forward {
                    Caret::after(selection.end)
                } else {
                    Caret::before(selection.start)
                }
            }
            Key::Home | Key::End if press.modifiers.has_command() => by(Unit::All, press.key == Key::End),
            Key::Home | Key::End => self.unmask(map.line_edge(shown, press.key == Key::End)),
            Key::ArrowUp | Key::ArrowDown if held(Modifiers::META) => {
                by(Unit::All, press.key == Key::ArrowDown)
            }
            Key::ArrowUp | Key::ArrowDown | Key::PageUp | Key::PageDown => {
                let rect = map.caret_rect(shown);
                let page = ((page / (rect.bottom - rect.top)) as isize).max(1);
                let lines = match press.key {
                    Key::ArrowUp => -1,
                    Key::ArrowDown => 1,
                    Key::PageUp => -page,
                    _ => page,
                };
                let x = self.column.filter(|(left_at, _)| *left_at == caret).map_or(rect.left, |(_, x)| x);
                let destination = self.unmask(map.step_lines(shown, x, lines));
                self.column = Some((destination, x));
                destination
            }
            _ => return None,
        })
    }

    fn map(&self, ui: &mut Ui) -> Result<Arc<CaretMap>> {
        Ok(ui.edit(self.element)?.caret_map())
    }

    /// A placeholder's offsets lie beyond the empty text, so they all come to its start.
    fn unmask(&self, shown: Caret) -> Caret {
        let text = self.editor.text();
        Caret { index: self.mask.to_text(text, shown.index).min(text.len()), ..shown }
    }

    /// What a press at a position of the panel selects, and the caret nearest to it.
    fn unit_at(&self, ui: &mut Ui, unit: Unit, position: [f32; 2]) -> Result<(Range<usize>, Caret)> {
        let (point, map) = (ui.get(self.element)?.to_local(position), self.map(ui)?);
        let caret = self.unmask(map.caret_at(point));
        let range = match unit {
            Unit::Grapheme => caret.index..caret.index,
            _ => unit.around(self.editor.text(), self.unmask(Caret::before(map.grapheme_at(point))).index),
        };
        Ok((range, caret))
    }

    fn drag_to(&mut self, ui: &mut Ui, position: [f32; 2]) -> Result {
        let Some((unit, origin)) = self.drag.clone() else { return Ok(()) };
        let (reached, caret) = self.unit_at(ui, unit, position)?;
        if unit == Unit::Grapheme {
            self.editor.select(origin.start, caret);
        } else if reached.start < origin.start {
            self.editor.select(origin.end, Caret::before(reached.start));
        } else {
            self.editor.select(origin.start, Caret::after(reached.end));
        }
        Ok(())
    }
}

/// Control with Alt is AltGr, which types.
pub(super) fn is_shortcut(modifiers: Modifiers) -> bool {
    modifiers.has_command() && !modifiers.contains(Modifiers::ALT)
}
