//! What a panel knows of each pointer: where it is, and what it hovers, presses and is captured by.

use std::time::Duration;

use glam::Vec2;
use smallvec::SmallVec;
use uitk_asset::Cursor;

use super::{FAR_AWAY, PointerButton, PointerId};
use crate::event::{PointerCapture, PointerCaptureOut, PointerData};
use crate::{ElementId, Ui};

const DOUBLE_CLICK_TIME: Duration = Duration::from_millis(500);
/// In UI pixels. A hand is never quite still between two clicks.
const DOUBLE_CLICK_DISTANCE: f32 = 4.0;
const DOUBLE_TAP_DISTANCE: f32 = 24.0;

pub(super) type Path = SmallVec<[ElementId; 32]>;

pub(super) struct Pointer {
    pub id: PointerId,
    /// In physical pixels, as last seen.
    pub position: Vec2,
    pub is_inside: bool,
    /// Whether another panel of a stack has it.
    pub is_covered: bool,
    /// The cursor from before its capture began.
    held_cursor: Option<Cursor>,
    /// The buttons that went down over no element, whose release the game needs as well.
    pub untaken: SmallVec<[PointerButton; 4]>,
    /// The elements that it makes `:hover`, the innermost first.
    pub hovered: Path,
    pub capture: Option<ElementId>,
    /// The target of the primary press that is still held.
    pub pressed: Option<ElementId>,
}

impl Pointer {
    /// A position that is not finite takes it out of the panel, and events keep the last one.
    pub fn move_to(&mut self, position: [f32; 2]) {
        let position = Vec2::from(position);
        self.is_inside = position.is_finite();
        if self.is_inside {
            self.position = position.clamp(Vec2::splat(-FAR_AWAY), Vec2::splat(FAR_AWAY));
        }
    }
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
pub(crate) struct Pointers(pub(super) Vec<Pointer>);

impl Pointers {
    pub(super) fn get(&self, id: PointerId) -> Option<&Pointer> {
        self.0.iter().find(|pointer| pointer.id == id)
    }

    pub(super) fn entry(&mut self, id: PointerId) -> &mut Pointer {
        let position = self.0.iter().position(|pointer| pointer.id == id).unwrap_or_else(|| {
            self.0.push(Pointer {
                id,
                position: Vec2::ZERO,
                is_inside: false,
                is_covered: false,
                held_cursor: None,
                untaken: SmallVec::new(),
                hovered: Path::new(),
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

    pub(super) fn pointer_data(&mut self, id: PointerId, button: Option<PointerButton>) -> PointerData {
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

    pub(super) fn note_press(&mut self, id: PointerId, target: ElementId, button: PointerButton) {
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
