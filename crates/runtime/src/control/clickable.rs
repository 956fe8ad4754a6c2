//! The press-and-release gesture of buttons.

use std::any::Any;
use std::time::Duration;

use crate::event::{NavigationSubmit, PointerCaptureOut, PointerDown, PointerMove, PointerUp, Tick};
use crate::{EventContext, PointerButton, Result, States};

/// Unity's click behaviour, for a [`Control`](crate::Control) to hand its events to.
///
/// A primary press captures the pointer. The element is `:active` while the pointer is held over it, and a
/// release there is a click.
pub struct Clickable;

/// How long Submit keeps an element `:active`.
const SUBMIT_FLASH: Duration = Duration::from_millis(100);

impl Clickable {
    /// As [`handle`](Self::handle), but Submit is a click too, and makes the element `:active` for a moment.
    pub fn handle_with_submit(cx: &mut EventContext, event: &dyn Any) -> Result<bool> {
        let element = cx.current();
        if event.is::<NavigationSubmit>() {
            cx.edit(element)?.set_active(true);
            cx.schedule(element, SUBMIT_FLASH, None);
            cx.stop_propagation();
            return Ok(true);
        } else if event.is::<Tick>() && !cx.get(element)?.has_pointer_capture() {
            cx.edit(element)?.set_active(false);
        }
        Self::handle(cx, event)
    }

    /// Returns whether `event` completes a click.
    pub fn handle(cx: &mut EventContext, event: &dyn Any) -> Result<bool> {
        let element = cx.current();
        let is_hovered = cx.get(element)?.states().contains(States::HOVER);
        let holds = |cx: &EventContext, pointer| cx.pointer_capture(pointer) == Some(element);

        if let Some(PointerDown(press)) = event.downcast_ref()
            && press.button == Some(PointerButton::Primary)
        {
            if !cx.get(element)?.has_pointer_capture() {
                cx.edit(element)?.capture_pointer(press.pointer).set_active(true);
            }
            cx.stop_immediate_propagation();
        } else if let Some(PointerMove(motion)) = event.downcast_ref()
            && holds(cx, motion.pointer)
        {
            cx.edit(element)?.set_active(is_hovered);
            cx.stop_propagation();
        } else if let Some(PointerUp(release)) = event.downcast_ref()
            && release.button == Some(PointerButton::Primary)
            && holds(cx, release.pointer)
        {
            cx.edit(element)?.release_pointer(release.pointer).set_active(false);
            cx.stop_propagation();
            return Ok(is_hovered && cx.get(element)?.is_enabled());
        } else if event.is::<PointerCaptureOut>() && cx.target() == element {
            cx.edit(element)?.set_active(false);
        }
        Ok(false)
    }
}
