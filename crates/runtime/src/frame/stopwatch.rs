//! Timing the passes, by a clock that the host lends.

use std::time::Duration;

use crate::Ui;
use crate::event::dispatch::Dispatcher;

/// How long each pass took. All are zero unless the panel has been [given a clock](Ui::set_clock).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PassTimes {
    /// Bringing bound elements up to date.
    pub bindings: Duration,
    /// Matching, the cascade and transitions.
    pub style: Duration,
    /// Layout, with the shaping of text that it measures and the handlers of `GeometryChanged`.
    pub layout: Duration,
    /// Building the render data.
    pub repaint: Duration,
}

impl PassTimes {
    pub(super) fn joined(self, other: Self) -> Self {
        Self {
            bindings: self.bindings.saturating_add(other.bindings),
            style: self.style.saturating_add(other.style),
            layout: self.layout.saturating_add(other.layout),
            repaint: self.repaint.saturating_add(other.repaint),
        }
    }
}

#[derive(Default)]
pub(crate) struct Stopwatch {
    pub clock: Option<Box<dyn Fn() -> Duration + Send>>,
    /// Since the last frame.
    pub times: PassTimes,
}

impl Ui {
    /// Has the passes timed, for [`Frame::times`](crate::Frame::times). `clock` gives the time since any fixed
    /// moment. A panel has no clock of its own, since wasm32 has none to give it.
    ///
    /// ```
    /// # let mut panel = uitk::Panel::new(uitk::Bundle::default());
    /// let start = std::time::Instant::now();
    /// panel.set_clock(move || start.elapsed());
    /// println!("layout took {:?}", panel.update(Default::default()).times.layout);
    /// ```
    pub fn set_clock(&mut self, clock: impl Fn() -> Duration + Send + 'static) {
        self.stopwatch.clock = Some(Box::new(clock));
    }

    /// Stops timing the passes.
    pub fn clear_clock(&mut self) {
        self.stopwatch.clock = None;
    }
}

impl Dispatcher<'_> {
    /// Runs a pass, and adds its time to `total`.
    #[inline]
    pub(super) fn timed(&mut self, total: fn(&mut PassTimes) -> &mut Duration, pass: impl FnOnce(&mut Self)) {
        let now = |ui: &Ui| ui.stopwatch.clock.as_ref().map(|clock| clock());
        let start = now(self.ui);
        pass(self);
        if let Some((start, end)) = start.zip(now(self.ui)) {
            let total = total(&mut self.ui.stopwatch.times);
            *total = total.saturating_add(end.saturating_sub(start));
        }
    }
}
