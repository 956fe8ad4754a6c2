//! Timers, on the clock that updates advance.

use std::time::Duration;

use crate::event::Tick;
use crate::{ElementId, Ui};

/// A handle to a timer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TimerId(u64);

struct Timer {
    id: TimerId,
    element: ElementId,
    delay: Duration,
    interval: Option<Duration>,
    /// When it last ran or was armed, and how long after that it is due. Nothing until the first update that
    /// finds its element in the panel, since between updates the clock is out of date.
    armed: Option<(Duration, Duration)>,
}

#[derive(Default)]
pub(crate) struct Timers {
    timers: Vec<Timer>,
    next_id: u64,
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
        self.timers.timers.push(Timer { id, element, delay, interval, armed: None });
        id
    }

    /// Stops a timer, if it still runs.
    pub fn cancel(&mut self, timer: TimerId) {
        self.timers.timers.retain(|held| held.id != timer);
        self.events.withdraw(|tick: &Tick| tick.timer == timer);
    }

    pub(crate) fn run_timers(&mut self) {
        let (now, mut timers) = (self.now, std::mem::take(&mut self.timers.timers));
        timers.retain_mut(|timer| {
            if self.tree.attached(timer.element).is_none() {
                timer.armed = None;
                return self.tree.resolve(timer.element).is_ok();
            }
            let (since, wait) = *timer.armed.get_or_insert((now, timer.delay));
            if now - since < wait {
                return true;
            }
            self.send(timer.element, Tick { timer: timer.id, elapsed: now - since });
            timer.armed = timer.interval.map(|interval| (now, interval));
            timer.armed.is_some()
        });
        self.timers.timers = timers;
    }

    /// Starts the timers that this frame has made, and returns how long it is until one is due.
    pub(crate) fn arm_timers(&mut self) -> Option<Duration> {
        let running =
            self.timers.timers.iter_mut().filter(|timer| self.tree.attached(timer.element).is_some());
        let time_left = |timer: &mut Timer| {
            let (since, wait) = *timer.armed.get_or_insert((self.now, timer.delay));
            wait.saturating_sub(self.now - since)
        };
        running.map(time_left).min()
    }
}
