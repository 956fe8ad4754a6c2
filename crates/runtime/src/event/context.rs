//! What a control or a handler can reach while it runs.

use std::ops::{Deref, DerefMut};

use super::Event;
use super::handlers::{HandlerId, Handlers};
use crate::{ElementId, Result, Ui};

/// Where an event is on its way.
#[derive(Clone, Copy)]
pub(crate) struct Progress {
    pub target: ElementId,
    pub current: ElementId,
    pub phase: Phase,
    pub stop: Stop,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Phase {
    Trickle,
    Bubble,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stop {
    No,
    AfterThisElement,
    AtOnce,
}

/// The [`Ui`], and the event being delivered. It cannot run a frame or feed input, so nothing re-enters.
pub struct EventContext<'a> {
    pub(crate) ui: &'a mut Ui,
    pub(crate) progress: &'a mut Progress,
}

impl EventContext<'_> {
    /// The element that the event was sent to.
    pub fn target(&self) -> ElementId {
        self.progress.target
    }

    /// The element whose control or handler is running.
    pub fn current(&self) -> ElementId {
        self.progress.current
    }

    /// Ends the event once the current element's handlers for this phase have run.
    pub fn stop_propagation(&mut self) {
        self.progress.stop = self.progress.stop.max(Stop::AfterThisElement);
    }

    /// Ends the event now.
    pub fn stop_immediate_propagation(&mut self) {
        self.progress.stop = Stop::AtOnce;
    }
}

impl Deref for EventContext<'_> {
    type Target = Ui;

    fn deref(&self) -> &Ui {
        self.ui
    }
}

impl DerefMut for EventContext<'_> {
    fn deref_mut(&mut self) -> &mut Ui {
        self.ui
    }
}

/// An [`EventContext`] that can also add and remove handlers.
pub struct Context<'a, Game> {
    pub(crate) event: EventContext<'a>,
    pub(crate) handlers: &'a mut Handlers<Game>,
}

impl<Game> Context<'_, Game> {
    /// As [`Panel::on`](crate::Panel::on).
    pub fn on<E: Event>(
        &mut self,
        element: ElementId,
        handler: impl FnMut(&mut Game, &mut Context<Game>, &E) -> Result + Send + 'static,
    ) -> HandlerId {
        self.handlers.add(self.event.ui, element, Phase::Bubble, handler)
    }

    /// As [`Panel::on_trickle`](crate::Panel::on_trickle).
    pub fn on_trickle<E: Event>(
        &mut self,
        element: ElementId,
        handler: impl FnMut(&mut Game, &mut Context<Game>, &E) -> Result + Send + 'static,
    ) -> HandlerId {
        self.handlers.add(self.event.ui, element, Phase::Trickle, handler)
    }

    /// As [`Panel::off`](crate::Panel::off).
    pub fn off(&mut self, handler: HandlerId) {
        self.handlers.remove(handler);
    }
}

impl<'a, Game> Deref for Context<'a, Game> {
    type Target = EventContext<'a>;

    fn deref(&self) -> &Self::Target {
        &self.event
    }
}

impl<Game> DerefMut for Context<'_, Game> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.event
    }
}
