//! Dragging a ScrollView's content by touch, and the glide that follows.

use std::any::Any;
use std::time::Duration;

use glam::{DVec2, Vec2};

use super::settings::{Nesting, TouchLimits};
use super::{Goal, ScrollView};
use crate::event::{PointerCancel, PointerCaptureOut, PointerData, PointerDown, PointerDrag, Tick};
use crate::{EventContext, PointerId, Result, TimerId, Ui};

/// How far a finger moves before it scrolls, and no longer taps.
pub(in crate::control) const TOUCH_SLOP: f64 = 10.0;
/// In pixels a second. A slower glide is over.
const LEAST_SPEED: f64 = 10.0;
/// Roughly how many seconds of a drag its speed is averaged over.
const SPEED_MEMORY: f64 = 0.04;

#[derive(Default)]
pub(super) struct Touch {
    finger: Option<Finger>,
    velocity: DVec2,
    /// Runs every frame of a drag or a glide.
    timer: Option<TimerId>,
}

#[derive(Clone, Copy)]
struct Finger {
    pointer: PointerId,
    /// In the viewport.
    position: DVec2,
    is_dragging: bool,
    /// How far it has pulled the content out of its range, before resistance.
    pull: DVec2,
    moved_since_tick: DVec2,
}

impl Touch {
    fn is_dragging(&self) -> bool {
        self.finger.is_some_and(|finger| finger.is_dragging)
    }

    pub fn may_overshoot(&self, limits: TouchLimits) -> bool {
        limits == TouchLimits::Unrestricted || limits == TouchLimits::Elastic && self.timer.is_some()
    }

    pub fn stop_gliding(&mut self, ui: &mut Ui) {
        self.velocity = DVec2::ZERO;
        let is_dragging = self.is_dragging();
        if let Some(timer) = self.timer.take_if(|_| !is_dragging) {
            ui.cancel(timer);
        }
    }
}

impl ScrollView {
    pub(super) fn intercept_press(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        let Some(PointerDown(press)) = event.downcast_ref() else { return Ok(()) };
        // What a press focuses must stay under the pointer.
        self.goal.take_if(|goal| *goal == Goal::Focus);
        if press.pointer == PointerId::Mouse || self.touch.is_dragging() {
            return Ok(());
        }
        let position = self.position_of(cx, press)?;
        let pull = self.offset - self.clamped(self.offset);
        self.touch.finger = Some(Finger {
            pointer: press.pointer,
            position,
            is_dragging: false,
            pull,
            moved_since_tick: DVec2::ZERO,
        });
        if self.touch.timer.is_some() {
            // This touch only catches the content.
            self.begin_drag(cx);
            cx.stop_immediate_propagation();
        }
        Ok(())
    }

    pub(super) fn follow_touch(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        if let Some(tick) = event.downcast_ref().filter(|tick: &&Tick| Some(tick.timer) == self.touch.timer) {
            return self.tick(cx, tick.elapsed.as_secs_f64());
        }
        let Some(finger) = self.touch.finger else { return Ok(()) };
        if let Some(PointerDrag(motion)) =
            event.downcast_ref().filter(|drag: &&PointerDrag| drag.pointer == finger.pointer)
        {
            self.drag(cx, finger, motion)?;
        } else if event.is::<PointerCancel>() {
            self.touch.velocity = DVec2::ZERO;
        } else if event.is::<PointerCaptureOut>() && cx.target() == self.container {
            self.touch.finger = None;
        }
        Ok(())
    }

    fn position_of(&self, ui: &Ui, pointer: &PointerData) -> Result<DVec2> {
        let position = Vec2::from(ui.get(self.viewport)?.to_local(pointer.position)).as_dvec2();
        Ok(if position.is_finite() { position } else { DVec2::ZERO })
    }

    fn begin_drag(&mut self, ui: &mut Ui) {
        if let (Some(finger), Ok(mut container)) = (&mut self.touch.finger, ui.edit(self.container)) {
            container.capture_pointer(finger.pointer);
            finger.is_dragging = true;
            self.touch.velocity = DVec2::ZERO;
            self.touch
                .timer
                .get_or_insert_with(|| ui.schedule(self.element, Duration::ZERO, Some(Duration::ZERO)));
        }
    }

    fn drag(&mut self, cx: &mut EventContext, mut finger: Finger, motion: &PointerData) -> Result {
        let position = self.position_of(cx, motion)?;
        let distance = (finger.position - position) * self.touch_axes();
        let is_blocked = self.settings.touch_limits == TouchLimits::Clamped
            && self.clamped(self.offset + distance) == self.offset;
        if !finger.is_dragging {
            if distance.length() <= TOUCH_SLOP
                || is_blocked && self.settings.nesting != Nesting::StopScrolling
            {
                return Ok(());
            }
            self.touch.finger = Some(Finger { position, ..finger });
            self.begin_drag(cx);
            cx.stop_propagation();
            return Ok(());
        }

        let viewport = self.viewport_size(cx)?.max(DVec2::ONE);
        let free = self.clamped(self.offset) + finger.pull + distance;
        let inside = self.clamped(free);
        finger.pull =
            if self.settings.touch_limits == TouchLimits::Clamped { DVec2::ZERO } else { free - inside };
        let overshoot = match self.settings.touch_limits {
            TouchLimits::Elastic => finger.pull * viewport / (finger.pull.abs() + viewport),
            _ => finger.pull,
        };
        self.touch.finger =
            Some(Finger { position, moved_since_tick: finger.moved_since_tick + distance, ..finger });
        self.move_to(cx, inside + overshoot)?;
        if !(is_blocked && self.settings.nesting == Nesting::ForwardScrolling) {
            cx.stop_propagation();
        }
        Ok(())
    }

    fn touch_axes(&self) -> DVec2 {
        match self.settings.touch_limits {
            TouchLimits::Clamped => self.free_axes(),
            _ => self.settings.axes.map(f64::from).into(),
        }
    }

    fn tick(&mut self, ui: &mut Ui, seconds: f64) -> Result {
        // A view that leaves the panel loses its capture without a word.
        self.touch.finger.take_if(|finger| ui.pointer_capture(finger.pointer) != Some(self.container));
        if seconds == 0.0 {
            return Ok(());
        }
        if let Some(finger) = &mut self.touch.finger {
            let speed = std::mem::take(&mut finger.moved_since_tick) / seconds;
            self.touch.velocity = speed.lerp(self.touch.velocity, (-seconds / SPEED_MEMORY).exp());
            return Ok(());
        }
        let [x, y] = [0, 1].map(|axis| self.glide(axis, seconds));
        let offset = DVec2::new(x.0, y.0);
        self.touch.velocity = DVec2::new(x.1, y.1);
        let is_sprung = self.settings.touch_limits == TouchLimits::Elastic && offset != self.clamped(offset);
        if self.touch.velocity == DVec2::ZERO && !is_sprung {
            self.touch.stop_gliding(ui);
        }
        self.move_to(ui, offset).map(drop)
    }

    /// The offset and velocity on an axis, some time on. Both curves are solved, so frame rate plays no part.
    fn glide(&self, axis: usize, seconds: f64) -> (f64, f64) {
        let (offset, velocity, limits) =
            (self.offset[axis], self.touch.velocity[axis], self.settings.touch_limits);
        let limit = offset.clamp(0.0, self.range[axis]);
        if limits == TouchLimits::Elastic && offset != limit {
            // A critically damped spring.
            let (stiffness, excess) = (2.0 / self.settings.elasticity.max(1e-4), offset - limit);
            let (drift, decay) = ((velocity + stiffness * excess) * seconds, (-stiffness * seconds).exp());
            let (excess, velocity) = ((excess + drift) * decay, (velocity - stiffness * drift) * decay);
            let is_home = excess.abs() < 0.5 && velocity.abs() < LEAST_SPEED;
            return if is_home { (limit, 0.0) } else { (limit + excess, velocity) };
        }
        let rate = self.settings.deceleration_rate;
        if rate == 0.0 || velocity.abs() < LEAST_SPEED {
            return (offset, 0.0);
        }
        let kept = rate.powf(seconds);
        let free = offset + velocity * (kept - 1.0) / rate.ln();
        let inside = free.clamp(0.0, self.range[axis]);
        if limits == TouchLimits::Clamped && free != inside { (inside, 0.0) } else { (free, velocity * kept) }
    }
}
