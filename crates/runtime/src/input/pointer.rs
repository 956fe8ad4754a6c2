//! Hover, capture and clicks.

use std::time::Duration;

use glam::Vec2;
use smallvec::SmallVec;
use uitk_asset::Cursor;
use uitk_style::States;

use super::{Input, PointerButton, PointerId};
use crate::event::dispatch::Dispatcher;
use crate::event::*;
use crate::tree::{Flags, ROOT};
use crate::{ElementId, Ui};

const DOUBLE_CLICK_TIME: Duration = Duration::from_millis(500);
/// In UI pixels. A hand is never quite still between two clicks.
const DOUBLE_CLICK_DISTANCE: f32 = 4.0;
const DOUBLE_TAP_DISTANCE: f32 = 24.0;

type Path = SmallVec<[ElementId; 32]>;

struct Pointer {
    id: PointerId,
    /// In physical pixels, as last seen.
    position: Vec2,
    is_inside: bool,
    /// Whether another panel of a stack has it.
    is_covered: bool,
    /// The cursor from before its capture began.
    held_cursor: Option<Cursor>,
    /// The buttons that went down over no element, whose release the game needs as well.
    untaken: SmallVec<[PointerButton; 4]>,
    /// The elements that it makes `:hover`, the innermost first.
    hovered: Path,
    capture: Option<ElementId>,
    /// The target of the primary press that is still held.
    pressed: Option<ElementId>,
}

#[derive(Clone, Copy)]
pub(crate) struct Press {
    target: ElementId,
    button: PointerButton,
    position: Vec2,
    time: Duration,
    count: u32,
}

#[derive(Default)]
pub(crate) struct Pointers(Vec<Pointer>);

impl Pointers {
    fn get(&self, id: PointerId) -> Option<&Pointer> {
        self.0.iter().find(|pointer| pointer.id == id)
    }

    fn entry(&mut self, id: PointerId) -> &mut Pointer {
        let position = self.0.iter().position(|pointer| pointer.id == id).unwrap_or_else(|| {
            let (position, hovered) = (Vec2::ZERO, Path::new());
            self.0.push(Pointer {
                id,
                position,
                is_inside: false,
                is_covered: false,
                held_cursor: None,
                untaken: SmallVec::new(),
                hovered,
                capture: None,
                pressed: None,
            });
            self.0.len() - 1
        });
        &mut self.0[position]
    }

    /// The element under the mouse, unless that is dragging.
    pub fn resting_on(&self) -> Option<ElementId> {
        let mouse = self.get(PointerId::Mouse)?;
        let top = mouse.hovered.first().copied()?;
        (mouse.pressed.is_none() || mouse.pressed == Some(top)).then_some(top)
    }

    pub fn pressed(&self) -> impl Iterator<Item = ElementId> {
        self.0.iter().filter_map(|pointer| pointer.pressed)
    }

    pub fn is_captured_by(&self, element: ElementId) -> bool {
        self.0.iter().any(|pointer| pointer.capture == Some(element))
    }

    /// Ends the captures and presses of an element that leaves the panel.
    pub fn forget(&mut self, element: ElementId) {
        for pointer in &mut self.0 {
            pointer.capture.take_if(|holder| *holder == element);
            pointer.pressed.take_if(|pressed| *pressed == element);
        }
    }
}

impl Ui {
    /// The element that has captured a pointer.
    pub fn pointer_capture(&self, pointer: PointerId) -> Option<ElementId> {
        self.pointers.get(pointer)?.capture
    }

    /// Where a pointer is, in UI pixels, unless it has left the panel.
    pub fn pointer_position(&self, pointer: PointerId) -> Option<[f32; 2]> {
        let pointer = self.pointers.get(pointer).filter(|pointer| pointer.is_inside)?;
        Some((pointer.position / self.scale()).into())
    }

    /// The `cursor` of the element under the mouse, which stays as it is during a capture. Nothing while the
    /// mouse is over no element, so that the game can show its own.
    pub fn cursor(&self) -> Option<&Cursor> {
        let mouse = self.pointers.get(PointerId::Mouse)?;
        match mouse.capture {
            Some(_) => mouse.held_cursor.as_ref().or(Some(&Cursor::ARROW)),
            None => Some(&self.get(*mouse.hovered.first()?).ok()?.style().behavior.cursor),
        }
    }

    pub(crate) fn cover_mouse(&mut self, is_covered: bool) {
        if self.pointers.get(PointerId::Mouse).is_some_and(|mouse| mouse.is_covered) != is_covered {
            self.pointers.entry(PointerId::Mouse).is_covered = is_covered;
            self.has_moved = true;
        }
    }

    pub(super) fn under_mouse(&self) -> Option<ElementId> {
        let mouse =
            self.pointers.get(PointerId::Mouse).filter(|mouse| mouse.is_inside && !mouse.is_covered)?;
        self.pick_physical(mouse.position).map(|node| self.tree.id(node))
    }

    pub(crate) fn set_pointer_capture(&mut self, id: PointerId, holder: Option<ElementId>) {
        self.pointers.entry(id).held_cursor = self.cursor().cloned();
        let previous = std::mem::replace(&mut self.pointers.entry(id).capture, holder);
        if previous != holder {
            let data = self.pointer_data(id, None);
            previous.inspect(|previous| self.send(*previous, PointerCaptureOut(data)));
            holder.inspect(|holder| self.send(*holder, PointerCapture(data)));
        }
    }

    fn pointer_data(&mut self, id: PointerId, button: Option<PointerButton>) -> PointerData {
        let (scale, modifiers) = (self.scale(), self.modifiers);
        let pointer = self.pointers.entry(id);
        let click_count = self.last_press.map_or(0, |press| press.count);
        PointerData {
            pointer: id,
            position: (pointer.position / scale).into(),
            button,
            click_count,
            modifiers,
        }
    }

    fn note_press(&mut self, id: PointerId, target: ElementId, button: PointerButton) {
        let distance = if id == PointerId::Mouse { DOUBLE_CLICK_DISTANCE } else { DOUBLE_TAP_DISTANCE };
        let (time, reach) = (self.now, distance * self.scale());
        let pointer = self.pointers.entry(id);
        let position = pointer.position;
        let repeated = self.last_press.filter(|last| {
            (last.target, last.button) == (target, button)
                && time - last.time <= DOUBLE_CLICK_TIME
                && last.position.distance(position) <= reach
        });
        let count = repeated.map_or(1, |last| last.count.saturating_add(1));
        self.last_press = Some(Press { target, button, position, time, count });
        if button == PointerButton::Primary {
            pointer.pressed = Some(target);
        }
    }
}

impl Dispatcher<'_> {
    /// Returns whether the UI took the input.
    pub fn pointer_input(&mut self, input: &Input) -> bool {
        let (id, is_taken) = match *input {
            Input::PointerMove(id, position) => {
                let target = self.move_pointer(id, position);
                let target = self.announce_drag(id).or(target);
                self.send_pointer_event(id, target, None, PointerMove);
                (id, target.is_some())
            }
            Input::PointerDown(id, position, button) => {
                let target = self.move_pointer(id, position);
                self.ui.note_press(id, target.unwrap_or(self.ui.root()), button);
                let untaken = &mut self.ui.pointers.entry(id).untaken;
                untaken.retain(|held| *held != button);
                untaken.extend(target.is_none().then_some(button));
                // Focus moves first, so that whatever the press does to it has the last word.
                self.ui.focus_by_pointer(target.unwrap_or(self.ui.root()));
                self.flush();
                self.send_pointer_event(id, target, Some(button), PointerDown);
                (id, target.is_some())
            }
            Input::PointerUp(id, position, button) => (id, self.release(id, position, button)),
            Input::PointerCancel(id) => {
                let pointer = self.ui.pointers.entry(id);
                (pointer.pressed, self.ui.last_press) = (None, None);
                let target = pointer.capture.or(pointer.hovered.first().copied());
                self.send_pointer_event(id, target, None, PointerCancel);
                self.end_gesture(id);
                (id, target.is_some())
            }
            Input::PointerLeave(id) => {
                self.ui.pointers.entry(id).is_inside = false;
                (id, false)
            }
            _ => return false,
        };
        // Captures may have changed, and a lifted finger is nowhere.
        self.update_hover(id);
        self.ui.pointers.0.retain(|pointer| {
            pointer.id == PointerId::Mouse || pointer.is_inside || pointer.capture.is_some()
        });
        is_taken
    }

    /// Follows a pointer that another panel has taken.
    pub fn pass_over(&mut self, id: PointerId, position: [f32; 2], is_release: bool) {
        let pointer = self.ui.pointers.entry(id);
        if is_release {
            pointer.pressed = None;
            pointer.untaken.clear();
        }
        if id == PointerId::Mouse {
            (pointer.position, pointer.is_inside, pointer.is_covered) = (position.into(), true, true);
            self.update_hover(id);
        } else {
            self.pointer_input(&Input::PointerLeave(id));
        }
        self.flush();
    }

    /// Picks again under each pointer, since elements may have moved.
    pub fn update_all_hover(&mut self) {
        let ids: SmallVec<[PointerId; 10]> = self.ui.pointers.0.iter().map(|pointer| pointer.id).collect();
        for id in ids {
            self.update_hover(id);
        }
    }

    /// Returns the element that gets the pointer's events, if any does.
    fn move_pointer(&mut self, id: PointerId, position: [f32; 2]) -> Option<ElementId> {
        let pointer = self.ui.pointers.entry(id);
        (pointer.position, pointer.is_inside) = (position.into(), true);
        let picked = self.update_hover(id);
        self.ui.pointer_capture(id).or(picked)
    }

    /// Returns the holder of the capture, which an ancestor may have just taken.
    fn announce_drag(&mut self, id: PointerId) -> Option<ElementId> {
        let pointer = self.ui.pointers.get(id)?;
        let target = pointer.pressed.map(|pressed| pointer.capture.unwrap_or(pressed))?;
        let data = self.ui.pointer_data(id, None);
        self.dispatch(target, PointerDrag(data));
        self.ui.pointer_capture(id)
    }

    fn release(&mut self, id: PointerId, position: [f32; 2], button: PointerButton) -> bool {
        let target = self.move_pointer(id, position);
        let pointer = self.ui.pointers.entry(id);
        let pressed = pointer.pressed.take_if(|_| button == PointerButton::Primary);
        let was_taken = !pointer.untaken.contains(&button);
        pointer.untaken.retain(|held| *held != button);
        let is_over_target = target.is_some_and(|target| pointer.hovered.contains(&target));
        self.send_pointer_event(id, target, Some(button), PointerUp);

        if is_over_target
            && let Some(common) = pressed.zip(target).and_then(|(a, b)| self.ui.tree.common_ancestor(a, b))
        {
            let data = self.ui.pointer_data(id, Some(button));
            self.dispatch(common, Click(data));
        }
        if id != PointerId::Mouse {
            self.end_gesture(id);
        }
        target.is_some() && was_taken
    }

    fn end_gesture(&mut self, id: PointerId) {
        self.ui.set_pointer_capture(id, None);
        self.ui.pointers.entry(id).is_inside &= id == PointerId::Mouse;
        self.flush();
    }

    fn send_pointer_event<E: Event>(
        &mut self,
        id: PointerId,
        target: Option<ElementId>,
        button: Option<PointerButton>,
        event: fn(PointerData) -> E,
    ) {
        // The holder of a capture alone gets the pointer's events, even if it is disabled.
        let route = if self.ui.pointer_capture(id).is_some() { E::ROUTE & Route::POLLED } else { E::ROUTE };
        let event = event(self.ui.pointer_data(id, button));
        self.deliver(target.unwrap_or(self.ui.tree.id(ROOT)), event, route);
        self.flush();
    }

    /// Returns the element under the pointer.
    fn update_hover(&mut self, id: PointerId) -> Option<ElementId> {
        let ui = &mut *self.ui;
        let pointer = ui.pointers.get(id)?;
        let is_here = pointer.is_inside && !pointer.is_covered;
        let picked = is_here.then(|| ui.pick_physical(pointer.position)).flatten();
        let may_hover = |node: &_| {
            pointer.capture.is_none_or(|holder| ui.tree.path_up(holder.node).any(|other| other == *node))
        };
        let path = picked.into_iter().flat_map(|picked| ui.tree.path_up(picked));
        let new: Path = path.filter(may_hover).map(|node| ui.tree.id(node)).collect();
        let picked = picked.map(|node| ui.tree.id(node));

        let old = std::mem::replace(&mut ui.pointers.entry(id).hovered, new.clone());
        for element in old.iter().chain(&new) {
            if let Some(node) = ui.tree.attached(*element)
                && !ui.tree[node].flags.contains(Flags::OWNS_HOVER)
            {
                let is_hovered = ui.pointers.0.iter().any(|pointer| pointer.hovered.contains(element));
                ui.style.set_states(node.index(), States::HOVER, is_hovered);
            }
        }

        let data = ui.pointer_data(id, None);
        if old.first() != new.first() {
            old.first().inspect(|top| _ = self.dispatch(**top, PointerOut(data)));
            new.first().inspect(|top| _ = self.dispatch(**top, PointerOver(data)));
        }
        for left in old.iter().filter(|element| !new.contains(element)) {
            self.dispatch(*left, PointerLeave(data));
        }
        for entered in new.iter().rev().filter(|element| !old.contains(element)) {
            self.dispatch(*entered, PointerEnter(data));
        }
        picked
    }
}
