//! Moving the clock of transitions and animations, and delivering their events.

use std::time::Duration;

use uitk_style::{AnimationEvent, AnimationPhase, TransitionEvent, TransitionPhase};

use super::dispatch::Dispatcher;
use super::queue::Queued;
use super::{
    AnimationCancel, AnimationEnd, AnimationIteration, AnimationStart, Event, TransitionCancel,
    TransitionEnd, TransitionRun, TransitionStart,
};
use crate::tree::node_at;
use crate::{ElementId, Ui};

/// An event as the style pass reports it.
pub(super) enum MotionEvent {
    Transition(TransitionEvent),
    Animation(AnimationEvent),
}

impl Queued for MotionEvent {
    fn dispatch(self: Box<Self>, dispatcher: &mut Dispatcher, target: ElementId) {
        dispatcher.deliver_motion(target, *self);
    }
}

impl Dispatcher<'_> {
    /// The clock's events go round the queue, where each would take an allocation.
    pub(crate) fn advance_transitions(&mut self, elapsed: Duration) {
        self.ui.style.advance(elapsed);
        let mut events = std::mem::take(&mut self.ui.events.of_the_clock);
        // Targets are named first, since a handler may give a slot to another element.
        events.extend(std::iter::from_fn(|| self.ui.next_motion_event()));
        for (target, event) in events.drain(..) {
            self.deliver_motion(target, event);
            self.flush();
        }
        self.ui.events.of_the_clock = events;
    }

    fn deliver_motion(&mut self, target: ElementId, event: MotionEvent) {
        match event {
            MotionEvent::Transition(TransitionEvent { property, phase, elapsed, .. }) => match phase {
                TransitionPhase::Run => self.deliver_by_type(target, TransitionRun { property, elapsed }),
                TransitionPhase::Start => self.deliver_by_type(target, TransitionStart { property, elapsed }),
                TransitionPhase::End => self.deliver_by_type(target, TransitionEnd { property, elapsed }),
                TransitionPhase::Cancel => {
                    self.deliver_by_type(target, TransitionCancel { property, elapsed })
                }
            },
            MotionEvent::Animation(AnimationEvent { name, phase, elapsed, .. }) => match phase {
                AnimationPhase::Start => self.deliver_by_type(target, AnimationStart { name, elapsed }),
                AnimationPhase::Iteration => {
                    self.deliver_by_type(target, AnimationIteration { name, elapsed })
                }
                AnimationPhase::End => self.deliver_by_type(target, AnimationEnd { name, elapsed }),
                AnimationPhase::Cancel => self.deliver_by_type(target, AnimationCancel { name, elapsed }),
            },
        }
    }

    fn deliver_by_type<E: Event>(&mut self, target: ElementId, event: E) {
        self.deliver(target, event, E::ROUTE);
    }
}

impl Ui {
    pub(crate) fn send_transition_events(&mut self) {
        while let Some((target, event)) = self.next_motion_event() {
            self.events.sent.push((target, Box::new(event)));
        }
    }

    fn next_motion_event(&mut self) -> Option<(ElementId, MotionEvent)> {
        let (element, event) = match self.style.next_transition_event() {
            Some(event) => (event.element, MotionEvent::Transition(event)),
            None => self.style.next_animation_event().map(|it| (it.element, MotionEvent::Animation(it)))?,
        };
        Some((self.tree.id(node_at(element)), event))
    }
}
