//! Dragging a field's label to change its number.

use std::any::Any;

use glam::Vec2;

use crate::event::{NavigationCancel, PointerCaptureOut, PointerDown, PointerDrag, PointerUp};
use crate::{EventContext, Modifiers, PointerButton, PointerId, Result};

/// A press that strays no further than this, in pixels, is a click.
const SLOP: f32 = 2.0;

#[derive(Clone, Copy)]
pub(super) enum Dragged {
    Started,
    /// How far right or up since the start, with Shift and Alt taken into account.
    By(f32),
    Ended,
    /// By Escape: the value is to go back to that at the start.
    Cancelled,
}

/// The gesture, for a control to hand its label's events to.
#[derive(Default)]
pub(super) struct LabelDrag {
    /// The pointer that holds the label, and where it last counted.
    held: Option<(PointerId, Vec2)>,
    /// Nothing until the press has become a drag.
    distance: Option<f32>,
}

impl LabelDrag {
    pub const CLASS: &str = "unity-base-field__label--with-dragger";

    /// Whether the last press became a drag.
    pub fn has_moved(&self) -> bool {
        self.distance.is_some()
    }

    pub fn handle(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result<Option<Dragged>> {
        let label = cx.current();
        self.held.take_if(|(pointer, _)| {
            cx.pointer_capture(*pointer) != Some(label) && !event.is::<PointerCaptureOut>()
        });
        let Some((pointer, last)) = &mut self.held else {
            let press = event.downcast_ref::<PointerDown>();
            let Some(press) = press.filter(|press| press.button == Some(PointerButton::Primary)) else {
                return Ok(None);
            };
            *self = Self { held: Some((press.pointer, press.position.into())), distance: None };
            cx.edit(label)?.capture_pointer(press.pointer);
            cx.stop_propagation();
            return Ok(Some(Dragged::Started));
        };

        if let Some(motion) = event.downcast_ref::<PointerDrag>().filter(|motion| motion.pointer == *pointer)
        {
            cx.stop_propagation();
            let moved = Vec2::from(motion.position) - *last;
            if !moved.is_finite()
                || self.distance.is_none() && moved.length() <= SLOP
                || !cx.get(label)?.is_enabled()
            {
                return Ok(None);
            }
            let factor = |modifier, factor| if motion.modifiers.contains(modifier) { factor } else { 1.0 };
            let distance = self.distance.get_or_insert(0.0);
            *distance += (moved.x - moved.y) * factor(Modifiers::SHIFT, 4.0) * factor(Modifiers::ALT, 0.25);
            *last = motion.position.into();
            return Ok(Some(Dragged::By(*distance)));
        }
        let is_released = event.downcast_ref().is_some_and(|PointerUp(release)| {
            (release.pointer, release.button) == (*pointer, Some(PointerButton::Primary))
        });
        let ending = if event.is::<NavigationCancel>() {
            cx.stop_propagation();
            Dragged::Cancelled
        } else if is_released || event.is::<PointerCaptureOut>() {
            Dragged::Ended
        } else {
            return Ok(None);
        };
        cx.edit(label)?.release_pointer(*pointer);
        self.held = None;
        Ok(Some(ending))
    }
}
