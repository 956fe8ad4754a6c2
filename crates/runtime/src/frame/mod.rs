//! The frame.

mod extent;
mod layout;
mod stopwatch;
mod style;

use std::mem::take;
use std::time::Duration;

use uitk_text::FontProblem;

pub(crate) use extent::Settling;
pub use stopwatch::PassTimes;
pub(crate) use stopwatch::Stopwatch;

use crate::event::dispatch::Dispatcher;
use crate::{Problem, Ui};

/// How often layout runs in one frame at most, however handlers go on changing it.
pub const MAX_LAYOUT_PASSES: usize = 10;

/// More time than this does not pass in one frame. A clock that had reached its end would never move again.
const LONGEST_FRAME: Duration = Duration::from_secs(u32::MAX as u64);

/// What an update did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Frame {
    /// Whether the picture may differ from the last frame's. If not, the host need not draw.
    pub needs_redraw: bool,
    /// Whether another update has work to do even with no input, as during a transition.
    pub needs_update: bool,
    /// How soon a timer is due. A host that sleeps should wake by then.
    pub next_timer: Option<Duration>,
    /// The work done since the last update, that of input included.
    pub counters: Counters,
    /// How long that work took.
    pub times: PassTimes,
}

impl Frame {
    /// What two panels did together.
    pub(crate) fn joined(self, other: Self) -> Self {
        macro_rules! sum {
            ($($count:ident)*) => { Counters { $($count: self.counters.$count + other.counters.$count,)* } };
        }
        Self {
            needs_redraw: self.needs_redraw || other.needs_redraw,
            needs_update: self.needs_update || other.needs_update,
            next_timer: self.next_timer.into_iter().chain(other.next_timer).min(),
            times: self.times.joined(other.times),
            counters: sum!(
                elements_matched style_cache_hits style_cache_misses layout_passes elements_laid_out
                measure_calls texts_shaped texts_bounded elements_visited elements_painted primitives_written bindings_read
                siblings_visited elements_searched
            ),
        }
    }
}

/// Counts of a panel's work.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    /// Data bindings whose values were looked up.
    pub bindings_read: usize,
    /// Elements matched against the sheets.
    pub elements_matched: usize,
    /// Siblings looked at for `:nth-child()`, `~` and their like.
    pub siblings_visited: usize,
    /// Computed styles found in the cache.
    pub style_cache_hits: usize,
    /// Computed styles resolved.
    pub style_cache_misses: usize,
    /// Runs of the layout processor.
    pub layout_passes: usize,
    /// Boxes that it placed.
    pub elements_laid_out: usize,
    /// Times that it measured text or a picture.
    pub measure_calls: usize,
    /// Texts turned into glyphs.
    pub texts_shaped: usize,
    /// Texts whose reach was worked out, for culling.
    pub texts_bounded: usize,
    /// Elements looked at to find what is under a pointer, where focus goes or how far content reaches.
    pub elements_searched: usize,
    /// Elements that the repaint pass looked at.
    pub elements_visited: usize,
    /// Elements that it painted.
    pub elements_painted: usize,
    /// Primitives that came out differently, and so have to be uploaded.
    pub primitives_written: usize,
}

/// Running totals as the last frame left them.
#[derive(Default)]
pub(crate) struct Totals {
    revision: Option<u64>,
    size: [u32; 2],
    texts_shaped: u64,
    primitives_written: u64,
}

impl Dispatcher<'_> {
    /// The whole frame, in order.
    pub fn frame(&mut self, elapsed: Duration) -> Frame {
        #[cfg(feature = "hot-reload")]
        self.ui.take_saves();
        let elapsed = elapsed.min(LONGEST_FRAME);
        self.ui.now = self.ui.now.saturating_add(elapsed);
        self.ui.advance_timers();
        self.flush();
        self.deliver_ticks();
        self.advance_transitions(elapsed);
        let mut passes_left = MAX_LAYOUT_PASSES;
        self.settle(&mut passes_left);
        self.announce_editing();
        self.ui.check_focus();
        if take(&mut self.ui.has_moved) {
            self.flush();
            self.announce_editing();
            self.update_all_hover();
            self.settle(&mut passes_left);
        }
        // It fails only if a handler has removed the tooltip or its element.
        self.update_tooltip(&mut passes_left).ok();
        self.timed(|times| &mut times.repaint, |this| this.ui.run_repaint());
        self.ui.finish_frame()
    }

    /// Runs bindings, style and layout until they are stable, or until layout has used up `passes_left`.
    pub fn settle(&mut self, passes_left: &mut usize) {
        self.restyle();
        self.lay_out_until_stable(passes_left);
        for _ in 0..MAX_LAYOUT_PASSES {
            if self.ui.needs_layout() || !self.announce_settled_layout() {
                break;
            }
            self.lay_out_until_stable(passes_left);
        }
        self.ui.settling.rests += u64::from(!self.ui.needs_layout() && self.ui.settling.waiting.is_empty());
    }

    fn lay_out_until_stable(&mut self, passes_left: &mut usize) {
        while self.ui.needs_layout() && *passes_left > 0 {
            *passes_left -= 1;
            self.timed(|times| &mut times.layout, Self::lay_out);
            self.restyle();
            if *passes_left == 0 && self.ui.needs_layout() {
                self.ui.report_unstable_layout();
            }
        }
        self.ui.has_moved |= self.ui.update_bounds();
    }
}

impl Ui {
    fn finish_frame(&mut self) -> Frame {
        for problem in self.repaint.data.take_problems() {
            self.problems.report(Problem::Image(problem.to_string()));
        }
        for problem in self.text.take_problems() {
            self.problems.report(match problem {
                FontProblem::MissingGlyph(character) => Problem::MissingGlyph(character),
                _ => Problem::Font(problem.to_string()),
            });
        }
        let has_events_to_poll = self.events.end_frame();
        self.style.end_frame();

        let totals = Totals {
            revision: Some(self.repaint.data.revision()),
            size: self.size(),
            texts_shaped: self.text.counters().texts_shaped,
            primitives_written: self.repaint.data.stats().primitives_written,
        };
        let style = take(&mut self.style.counters);
        let frame = Frame {
            needs_redraw: (totals.revision, totals.size) != (self.totals.revision, self.totals.size),
            needs_update: has_events_to_poll
                || self.needs_layout()
                || self.has_stale_bindings()
                || self.style.is_dirty()
                || self.style.is_animating()
                || !self.settling.waiting.is_empty()
                || self.has_moved,
            next_timer: self.arm_timers().into_iter().chain(self.time_to_tooltip()).min(),
            times: take(&mut self.stopwatch.times),
            counters: Counters {
                elements_matched: style.matched,
                siblings_visited: style.siblings_visited,
                elements_searched: self.repaint.searched.take(),
                style_cache_hits: style.cache_hits,
                style_cache_misses: style.cache_misses,
                texts_shaped: (totals.texts_shaped - self.totals.texts_shaped) as usize,
                primitives_written: (totals.primitives_written - self.totals.primitives_written) as usize,
                ..take(&mut self.counters)
            },
        };
        self.totals = totals;
        frame
    }
}
