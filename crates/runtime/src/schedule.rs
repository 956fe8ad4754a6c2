//! Timers, on the clock that updates advance.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::event::Tick;
use crate::event::dispatch::Dispatcher;
use crate::{ElementId, Ui};

/// A handle to a timer, for [`Ui::cancel`] and to tell its [`Tick`] from others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TimerId(u64);

struct Timer {
    element: ElementId,
    delay: Duration,
    interval: Option<Duration>,
    /// When it last ran or was armed, and how long after that it is due. Nothing until the first update that
    /// finds its element in the panel, since between updates the clock is out of date.
    armed: Option<(Duration, Duration)>,
}

#[derive(Default)]
pub(crate) struct Timers {
    running: BTreeMap<TimerId, Timer>,
    /// The ticks of this frame. It is kept for its capacity.
    due: Vec<Tick>,
    next_id: u64,
}

impl Timer {
    /// Arms it, unless it is armed. Returns how long it has waited, and how long it has yet to.
    fn progress(&mut self, now: Duration) -> (Duration, Duration) {
        let (since, wait) = *self.armed.get_or_insert((now, self.delay));
        (now - since, wait.saturating_sub(now - since))
    }
}

impl Ui {
    /// The sum of the times that updates have been given.
    pub fn time(&self) -> Duration {
        self.now
    }

    /// Sends [`Tick`] to an element after `delay`, and then every `interval` if there is one; zero is every
    /// update. A timer runs only while its element is in the panel, and missed runs are not made up.
    pub fn schedule(&mut self, element: ElementId, delay: Duration, interval: Option<Duration>) -> TimerId {
        let id = TimerId(self.timers.next_id);
        self.timers.next_id += 1;
        self.timers.running.insert(id, Timer { element, delay, interval, armed: None });
        id
    }

    /// Stops a timer, if it still runs. Not even a tick that is already due arrives.
    pub fn cancel(&mut self, timer: TimerId) {
        self.timers.running.remove(&timer);
    }

    /// Lists the ticks that are due, and drops the timers of removed elements.
    pub(crate) fn advance_timers(&mut self) {
        let (now, Timers { running, due, .. }) = (self.now, &mut self.timers);
        running.retain(|id, timer| {
            if self.tree.attached(timer.element).is_none() {
                timer.armed = None;
                return self.tree.resolve(timer.element).is_ok();
            }
            let (elapsed, left) = timer.progress(now);
            if left.is_zero() {
                due.push(Tick { timer: *id, elapsed });
                timer.armed = timer.interval.map(|interval| (now, interval));
            }
            true
        });
    }

    /// Starts the timers that this frame has made, and returns how long it is until one is due.
    pub(crate) fn arm_timers(&mut self) -> Option<Duration> {
        let attached =
            self.timers.running.values_mut().filter(|timer| self.tree.attached(timer.element).is_some());
        attached.map(|timer| timer.progress(self.now).1).min()
    }
}

impl Dispatcher<'_> {
    /// Delivers the ticks that are due, unless a handler has cancelled their timer meanwhile.
    pub(crate) fn deliver_ticks(&mut self) {
        let mut due = std::mem::take(&mut self.ui.timers.due);
        for tick in due.drain(..) {
            let Some(&Timer { element, interval, .. }) = self.ui.timers.running.get(&tick.timer) else {
                continue;
            };
            if interval.is_none() {
                self.ui.cancel(tick.timer);
            }
            self.dispatch(element, tick);
        }
        self.ui.timers.due = due;
    }
}
