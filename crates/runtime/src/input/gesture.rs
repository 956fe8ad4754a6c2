//! Turning a pointer's input into events: hover, presses, drags and clicks.

use smallvec::SmallVec;
use uitk_style::States;

use super::pointer::Path;
use super::{Input, PointerButton, PointerId};
use crate::ElementId;
use crate::event::dispatch::Dispatcher;
use crate::event::*;
use crate::tree::{Flags, ROOT};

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
            pointer.move_to(position);
            pointer.is_covered = true;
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
        self.ui.pointers.entry(id).move_to(position);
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
        let may_hover = |node: &_| pointer.capture.is_none_or(|holder| ui.tree.holds(*node, holder.node));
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
