//! Selecting and choosing with a pointer.

use std::any::Any;

use glam::Vec2;

use super::CollectionView;
use super::events::ItemChosen;
use crate::control::scroll::TOUCH_SLOP;
use crate::event::{PointerData, PointerDown, PointerDrag, PointerUp};
use crate::{EventContext, Modifiers, PointerButton, PointerId, Result};

/// How far a mouse moves before a press becomes a drag.
pub(super) const DRAG_DISTANCE: f32 = 5.0;

#[derive(Clone, Copy)]
pub(super) struct Press {
    pub pointer: PointerId,
    pub position: Vec2,
    pub modifiers: Modifiers,
    /// The item that it is on, unless a control in the row has taken it.
    pub item: Option<usize>,
    selects_on_release: bool,
}

impl CollectionView {
    /// Each press ends the one before, also if it does not bubble back up.
    pub(super) fn intercept_press(&mut self, event: &dyn Any) {
        if let Some(PointerDown(press)) = event.downcast_ref().filter(|_| self.drag.is_none()) {
            let (pointer, position, modifiers) = (press.pointer, press.position.into(), press.modifiers);
            self.press = Some(Press { pointer, position, modifiers, item: None, selects_on_release: false });
        }
    }

    pub(super) fn react_to_pointer(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        let Some(press) = self.press else { return Ok(()) };
        let distance = |data: &PointerData| press.position.distance(data.position.into());
        if let Some(PointerDown(data)) = event.downcast_ref() {
            self.press_row(cx, press, data);
        } else if let Some(PointerDrag(motion)) = event.downcast_ref()
            && motion.pointer == PointerId::Mouse
            && distance(motion) > DRAG_DISTANCE
        {
            self.begin_drag(cx, motion)?;
        } else if let Some(PointerUp(release)) = event.downcast_ref()
            && release.pointer == press.pointer
        {
            self.press = None;
            let is_tap = press.selects_on_release && f64::from(distance(release)) <= TOUCH_SLOP;
            if let Some(item) = press.item.filter(|item| is_tap && self.items.contains(*item)) {
                self.select_for_user(cx, item, press.modifiers);
            }
        }
        Ok(())
    }

    fn press_row(&mut self, cx: &mut EventContext, press: Press, data: &PointerData) {
        let Some(index) =
            self.item_of(cx, cx.target()).filter(|_| data.button != Some(PointerButton::Middle))
        else {
            return;
        };
        let is_primary = data.button == Some(PointerButton::Primary);
        // A press inside the selection may be the start of a drag, or open a menu, for all of it.
        let is_inside = self.selection.items.contains(&index) && data.modifiers.is_empty();
        let waits = is_inside || data.pointer != PointerId::Mouse;
        self.press = Some(Press { item: Some(index), selects_on_release: waits && is_primary, ..press });
        if !waits {
            self.select_for_user(cx, index, data.modifiers);
        }
        if is_primary && data.click_count == 2 && data.modifiers.is_empty() {
            cx.send(self.element, ItemChosen { index });
        }
    }
}
