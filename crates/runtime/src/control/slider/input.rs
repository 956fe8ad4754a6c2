//! What pointers and keys do to a slider.

use std::any::Any;

use super::{MOVABLE_CLASS, Page, Slider};
use crate::control::label_drag::Dragged;
use crate::event::*;
use crate::{Direction, EventContext, Key, Modifiers, Result, Ui};

/// The share of the range that a pixel of dragging the label is worth.
const LABEL_DRAG_RATE: f64 = 0.0003;

#[derive(Clone, Copy)]
pub(super) enum Gesture {
    /// The dragger is held this far from its middle. `pressed` is where the pointer began, until it leaves there.
    Drag { grip: f64, pressed: Option<f64> },
    /// The track is held at this distance, and the dragger pages that way: 1 is right or down.
    Page { pointer: f64, sign: f64 },
}

impl Slider {
    /// Takes an event of the slider or of one of its parts.
    pub fn react(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        let current = cx.current();
        if event.is::<GeometryChanged>() {
            self.show_dragger(cx)
        } else if current == self.track.container {
            self.react_on_track(cx, event)
        } else if current == self.field.element {
            self.react_to_keys(cx, event)
        } else if current == self.field.label {
            self.react_on_label(cx, event)
        } else if Some(current) == self.text_field {
            self.react_in_text_field(cx, event)
        } else {
            Ok(())
        }
    }

    fn react_on_track(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        let acts = self.repeating.handle(cx, event)?;
        if !cx.get(self.track.container)?.has_pointer_capture() {
            self.gesture = None;
        } else if let Some(PointerDown(press)) = event.downcast_ref().filter(|_| acts) {
            let pointer = self.track.distance_to(cx, press.position)?;
            self.press(cx, pointer)?;
        } else if let Some(PointerDrag(motion)) = event.downcast_ref() {
            cx.stop_propagation();
            let distance = self.track.distance_to(cx, motion.position)?;
            match &mut self.gesture {
                // A value that lies between two pixels is kept until the pointer really moves.
                Some(Gesture::Drag { pressed, .. }) if *pressed == Some(distance) => {}
                Some(Gesture::Drag { grip, pressed }) => {
                    *pressed = None;
                    let distance = distance - *grip;
                    self.drag_to(cx, distance)?;
                }
                Some(Gesture::Page { pointer, .. }) => *pointer = distance,
                None => {}
            }
        } else if acts {
            self.page_toward_pointer(cx)?;
        }
        Ok(())
    }

    fn react_on_label(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        let start = self.dragged_from;
        match self.label_drag.handle(cx, event)? {
            Some(Dragged::Started) => self.dragged_from = self.number(),
            Some(Dragged::By(pixels)) => {
                self.change_to(cx, start + self.range.span().abs() * LABEL_DRAG_RATE * f64::from(pixels))?;
            }
            Some(Dragged::Cancelled) => self.change_to(cx, start)?,
            Some(Dragged::Ended) | None => {}
        }
        Ok(())
    }

    fn dragger_distance(&self, ui: &Ui) -> Result<f64> {
        Ok(self.track.orient(self.range.fraction_of(self.number())) * self.track.travel(ui)?)
    }

    fn press(&mut self, cx: &mut EventContext, pointer: f64) -> Result {
        let grip = pointer - self.dragger_distance(cx)?;
        if self.page == Page::ToPointer {
            self.gesture = Some(Gesture::Drag { grip: 0.0, pressed: Some(pointer) });
            self.repeating.stop_repeating(cx);
            self.drag_to(cx, pointer)
        } else if grip.abs() <= self.track.length_of(cx, self.track.dragger)? / 2.0 {
            self.gesture = Some(Gesture::Drag { grip, pressed: Some(pointer) });
            self.repeating.stop_repeating(cx);
            Ok(())
        } else {
            self.gesture = Some(Gesture::Page { pointer, sign: grip.signum() });
            self.page_toward_pointer(cx)
        }
    }

    fn drag_to(&mut self, ui: &mut Ui, distance: f64) -> Result {
        let travel = self.track.travel(ui)?;
        if travel == 0.0 || !ui.get(self.field.element)?.is_enabled() {
            return Ok(());
        }
        self.change_to(ui, self.range.value_at(self.track.orient(distance / travel), travel))
    }

    fn page_toward_pointer(&mut self, ui: &mut Ui) -> Result {
        let Some(Gesture::Page { pointer, sign }) = self.gesture else { return Ok(()) };
        let dragger = self.dragger_distance(ui)?;
        if (pointer - dragger) * sign <= self.track.length_of(ui, self.track.dragger)? / 2.0 {
            return Ok(());
        }
        match self.page {
            Page::Pixels(pixels) => self.drag_to(ui, dragger + pixels * sign),
            Page::Units(units) => {
                let toward_high = self.toward_high(sign) * self.range.span().signum();
                self.change_to(ui, self.number() + units * toward_high)
            }
            Page::ToPointer => Ok(()),
        }
    }

    /// Turns a movement to the right or down into one toward the high end.
    fn toward_high(&self, movement: f64) -> f64 {
        if self.track.is_reversed() { -movement } else { movement }
    }

    fn step(&mut self, ui: &mut Ui, steps: f64, modifiers: Modifiers) -> Result {
        self.change_to(ui, self.range.stepped(self.number(), self.toward_high(steps), modifiers))
    }

    fn react_to_keys(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        // What the text field lets through is not meant for the dragger.
        if cx.target() != self.field.input {
            return Ok(());
        }
        let is_movable = cx.get(self.track.dragger)?.has_class(MOVABLE_CLASS);
        if event.is::<FocusIn>() || event.is::<FocusOut>() {
            cx.edit(self.track.dragger)?.set_class(MOVABLE_CLASS, event.is::<FocusIn>());
            return Ok(());
        } else if event.is::<NavigationSubmit>() {
            cx.edit(self.track.dragger)?.set_class(MOVABLE_CLASS, !is_movable);
        } else if let Some(&NavigationMove { direction, modifiers }) =
            event.downcast_ref().filter(|_| is_movable)
        {
            match (direction, self.track.is_vertical) {
                (Direction::Left, false) | (Direction::Up, true) => self.step(cx, -1.0, modifiers)?,
                (Direction::Right, false) | (Direction::Down, true) => self.step(cx, 1.0, modifiers)?,
                _ => return Ok(()),
            }
        } else if let Some(&KeyDown { key, modifiers }) = event.downcast_ref() {
            let page = match self.page {
                Page::Pixels(size) | Page::Units(size) => size,
                Page::ToPointer => 10.0,
            };
            match key {
                Key::Home => self.step(cx, f64::NEG_INFINITY, modifiers)?,
                Key::End => self.step(cx, f64::INFINITY, modifiers)?,
                Key::PageUp => self.step(cx, -page, modifiers)?,
                Key::PageDown => self.step(cx, page, modifiers)?,
                _ => return Ok(()),
            }
        } else {
            return Ok(());
        }
        cx.stop_propagation();
        Ok(())
    }

    fn react_in_text_field(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        if let Some(Changed::<String> { new, .. }) = event.downcast_ref() {
            cx.stop_propagation();
            if let Some(typed) = new.trim().parse().ok().filter(|typed: &f64| !typed.is_nan()) {
                self.store_and_notify(cx, typed);
                self.show_dragger(cx)?;
            }
        } else if event.is::<ValueChanged>() {
            cx.stop_propagation();
        } else if event.is::<Blur>() {
            self.show(cx)?;
        }
        Ok(())
    }
}
