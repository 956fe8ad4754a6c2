//! The press-and-hold gesture, and RepeatButton.

use std::any::Any;
use std::time::Duration;

use super::text::TextElement;
use crate::event::{Clicked, Tick};
use crate::{Attribute, Clickable, Control, ElementId, EventContext, Result, States, TimerId, Ui};

/// Unity's repeat behaviour, for a [`Control`] to hand its events to.
///
/// It is [`Clickable`], but acts on the press, and again and again while the pointer is held over the element.
#[derive(Debug)]
pub struct Repeating {
    /// The time before the first repeat.
    pub delay: Duration,
    /// The time between the later ones.
    pub interval: Duration,
    timer: Option<TimerId>,
}

/// The pace of the built-in controls.
impl Default for Repeating {
    fn default() -> Self {
        Self { delay: Duration::from_millis(250), interval: Duration::from_millis(30), timer: None }
    }
}

impl Repeating {
    /// Returns whether it is time to act.
    pub fn handle(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result<bool> {
        let element = cx.current();
        let was_held = cx.get(element)?.has_pointer_capture();
        Clickable::handle(cx, event)?;
        let is_held = cx.get(element)?.has_pointer_capture();
        if !is_held || !was_held {
            self.stop_repeating(cx);
        }
        if is_held && !was_held {
            self.timer = Some(cx.schedule(element, self.delay, Some(self.interval)));
            return Ok(true);
        }
        let is_due = event.downcast_ref().is_some_and(|tick: &Tick| Some(tick.timer) == self.timer);
        let states = cx.get(element)?.states();
        Ok(is_due && states.contains(States::ACTIVE) && !states.contains(States::DISABLED))
    }

    /// Lets the rest of this press pass without acting.
    pub fn stop_repeating(&mut self, ui: &mut Ui) {
        if let Some(timer) = self.timer.take() {
            ui.cancel(timer);
        }
    }
}

/// Has a RepeatButton that is a part of another control repeat at the default pace.
pub(super) fn set_built_in_pace(ui: &mut Ui, button: ElementId) -> Result {
    let Repeating { delay, interval, .. } = Repeating::default();
    ui.set_attribute(button, "delay", &delay.as_millis().to_string())?;
    ui.set_attribute(button, "interval", &interval.as_millis().to_string())
}

pub(super) struct RepeatButton {
    text: TextElement,
    repeating: Repeating,
}

impl RepeatButton {
    pub fn new(ui: &mut Ui, element: ElementId) -> Result<Self> {
        let repeating = Repeating { delay: Duration::ZERO, interval: Duration::ZERO, timer: None };
        Ok(Self { text: TextElement::new(ui, element)?, repeating })
    }
}

impl Control for RepeatButton {
    fn set_attribute(&mut self, ui: &mut Ui, element: ElementId, attribute: Attribute) -> Result {
        let time = || Duration::from_millis(attribute.integer().try_into().unwrap_or(0));
        match attribute.name {
            "delay" => self.repeating.delay = time(),
            "interval" => self.repeating.interval = time(),
            _ => return self.text.set_attribute(ui, element, attribute),
        }
        self.repeating.stop_repeating(ui);
        Ok(())
    }

    fn handle(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        let repeats = !(self.repeating.delay.is_zero() && self.repeating.interval.is_zero());
        let acts = if repeats { self.repeating.handle(cx, event)? } else { Clickable::handle(cx, event)? };
        if acts {
            let button = cx.current();
            cx.send(button, Clicked);
        }
        Ok(())
    }
}
