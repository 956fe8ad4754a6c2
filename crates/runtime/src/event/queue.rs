//! Events that wait: to be dispatched, or to be polled.

use std::any::{Any, TypeId};

use rustc_hash::FxHashMap;

use super::Event;
use super::dispatch::Dispatcher;
use super::motion::MotionEvent;
use crate::{ElementId, Ui};

#[derive(Default)]
pub(crate) struct Events {
    /// Sent, and not yet dispatched.
    pub sent: Vec<(ElementId, Box<dyn Queued>)>,
    /// Taken from `sent`, the next one last.
    pub waiting: Vec<(ElementId, Box<dyn Queued>)>,
    /// Room for the events of a tick of transitions and animations.
    pub(super) of_the_clock: Vec<(ElementId, MotionEvent)>,
    polled: FxHashMap<TypeId, Box<dyn Aging>>,
    /// Removed elements whose handlers are still to be dropped.
    pub orphaned_handlers: Vec<ElementId>,
}

pub(crate) trait Queued: Any + Send {
    fn dispatch(self: Box<Self>, dispatcher: &mut Dispatcher, target: ElementId);
}

impl<E: Event> Queued for E {
    fn dispatch(self: Box<Self>, dispatcher: &mut Dispatcher, target: ElementId) {
        dispatcher.deliver(target, *self, E::ROUTE);
    }
}

/// The dispatched events of one type.
struct Record<E> {
    events: Vec<(ElementId, E)>,
    /// How many of them came before the end of the last update.
    old: usize,
    /// Whether the program has ever asked for this type.
    is_wanted: bool,
}

trait Aging: Any + Send {
    /// Returns whether events are left that the program will want.
    fn age(&mut self) -> bool;
}

impl<E: Event> Aging for Record<E> {
    fn age(&mut self) -> bool {
        self.events.drain(..self.old);
        self.old = self.events.len();
        self.is_wanted && self.old > 0
    }
}

impl Events {
    fn record_of<E: Event>(&mut self) -> &mut Record<E> {
        let new = || Box::new(Record::<E> { events: Vec::new(), old: 0, is_wanted: false }) as Box<dyn Aging>;
        let record: &mut dyn Any = self.polled.entry(TypeId::of::<E>()).or_insert_with(new).as_mut();
        record.downcast_mut().expect("each record stands under its own type")
    }

    pub fn record<E: Event>(&mut self, target: ElementId, event: E) {
        self.record_of().events.push((target, event));
    }

    /// Drops what nobody polled during a whole frame. Returns whether the program has events to poll.
    pub fn end_frame(&mut self) -> bool {
        self.polled.values_mut().fold(false, |is_waiting, record| record.age() | is_waiting)
    }
}

impl Ui {
    /// Sends an event to an element. It is dispatched when the current event ends, or else at the panel's
    /// next input or update.
    pub fn send(&mut self, target: ElementId, event: impl Event) {
        self.events.sent.push((target, Box::new(event)));
    }

    /// Takes the events of one type that have been dispatched, each with its target, whether or not a handler
    /// stopped them. Call it once a frame: what is left from before one update is gone after the next.
    pub fn drain<E: Event>(&mut self) -> Vec<(ElementId, E)> {
        let record = self.events.record_of::<E>();
        (record.old, record.is_wanted) = (0, true);
        record.events.split_off(0)
    }
}
