//! Taking an event along its path.

use std::any::Any;

use smallvec::SmallVec;
use uitk_style::States;

use super::context::{EventContext, Phase, Progress, Stop};
use super::{Event, Route};
use crate::tree::Flags;
use crate::{Control, ElementId, Problem, Result, Ui};

/// The game's handlers, with its type erased.
pub(crate) trait Listener {
    /// Runs those of the context's current element and phase.
    fn call(&mut self, cx: &mut EventContext, event: &dyn Any);
}

/// A [`Ui`] together with its handlers: what it takes to feed input or run a frame.
pub(crate) struct Dispatcher<'a> {
    pub ui: &'a mut Ui,
    pub listener: &'a mut dyn Listener,
}

impl Dispatcher<'_> {
    /// Delivers an event, then those that it causes. Returns whether it was stopped.
    pub fn dispatch<E: Event>(&mut self, target: ElementId, event: E) -> bool {
        let is_stopped = self.deliver(target, event, E::ROUTE);
        self.flush();
        is_stopped
    }

    /// Delivers the events that have been sent. Those that one of them causes go ahead of the rest.
    pub fn flush(&mut self) {
        loop {
            // A field's edit reaches its data before any handler hears of it.
            self.ui.write_back_edits();
            let events = &mut self.ui.events;
            events.waiting.extend(events.sent.drain(..).rev());
            let Some((target, event)) = events.waiting.pop() else { return };
            event.dispatch(self, target);
        }
    }

    pub fn deliver<E: Event>(&mut self, target: ElementId, event: E, route: Route) -> bool {
        if self.ui.tree.resolve(target).is_err() {
            return false;
        }
        let is_skipped = self.ui.skips(target, route);
        let is_stopped = self.propagate(target, &event, route);
        if route.contains(Route::POLLED) && !is_skipped {
            self.ui.events.record(target, event);
        }
        is_stopped
    }

    fn propagate(&mut self, target: ElementId, event: &dyn Any, route: Route) -> bool {
        let tree = &self.ui.tree;
        let reach = |flag| if route.intersects(flag) { usize::MAX } else { 1 };
        let was_attached = tree.attached(target).is_some();
        // The path is fixed now, whatever handlers do to the tree.
        let path = tree.path_up(target.node).take(reach(Route::TRICKLES | Route::BUBBLES));
        let path: SmallVec<[ElementId; 32]> = path.map(|node| tree.id(node)).collect();

        let down = path.iter().take(reach(Route::TRICKLES)).rev().map(|element| (*element, Phase::Trickle));
        let up = path.iter().take(reach(Route::BUBBLES)).map(|element| (*element, Phase::Bubble));
        for (current, phase) in down.chain(up) {
            let tree = &self.ui.tree;
            let node = if was_attached { tree.attached(current) } else { tree.resolve(current).ok() };
            let Some(node) = node.filter(|_| !self.ui.skips(current, route)) else { continue };

            let progress = &mut Progress { target, current, phase, stop: Stop::No };
            let owner = self.ui.tree[node].owner.filter(|_| phase == Phase::Bubble);
            let method =
                if phase == Phase::Trickle { <dyn Control>::intercept } else { <dyn Control>::handle };
            self.ui.call_control(current, method, progress, event);
            if let Some(owner) = owner {
                self.ui.call_control(owner, <dyn Control>::handle_part, progress, event);
            }
            if self.ui.tree[node].flags.contains(Flags::HAS_HANDLERS) {
                self.listener.call(&mut EventContext { ui: self.ui, progress }, event);
            }
            if progress.stop != Stop::No {
                return true;
            }
        }
        false
    }
}

type ControlMethod = fn(&mut dyn Control, &mut EventContext, &dyn Any) -> Result;

impl Ui {
    fn call_control(
        &mut self,
        element: ElementId,
        method: ControlMethod,
        progress: &mut Progress,
        event: &dyn Any,
    ) {
        if let Ok(node) = self.tree.resolve(element) {
            let outcome = self
                .lend_control(node, |control, ui| method(control, &mut EventContext { ui, progress }, event));
            self.report_failure(element, outcome.unwrap_or(Ok(())));
        }
    }

    fn skips(&self, element: ElementId, route: Route) -> bool {
        route.contains(Route::SKIPS_DISABLED)
            && self.style.identity(element.node.index()).states.contains(States::DISABLED)
    }

    pub(crate) fn report_failure(&mut self, element: ElementId, outcome: Result) {
        if let Err(error) = outcome {
            let element = self.describe(element);
            self.problems.report(Problem::Handler { element, error: error.to_string() });
        }
    }
}
