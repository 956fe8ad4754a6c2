//! Transitions: when they start, how they are interrupted, and what they report.

mod background;
pub(crate) mod easing;
mod grid;
pub(crate) mod interpolate;
mod lists;
mod shadow;

use std::collections::VecDeque;
use std::time::Duration;

use uitk_asset::{Animation, BehaviorStyle, Property, PropertyName, TimingFunction, Value};

use easing::Curves;
use interpolate::Mix;
pub use interpolate::ReferenceSizes;
pub(crate) use lists::Lists;

use crate::AnimationEvent;
use crate::animation::SharedTracks;

/// A step in the life of one property's transition.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TransitionEvent {
    /// The element's slot.
    pub element: usize,
    /// The longhand.
    pub property: Property,
    /// What happened.
    pub phase: TransitionPhase,
    /// How many seconds of the transition had run, not counting its delay.
    pub elapsed: f32,
}

/// The steps in the life of a transition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TransitionPhase {
    /// It was created, and its delay begins.
    Run,
    /// Its delay is over.
    Start,
    /// It reached its end.
    End,
    /// It was interrupted.
    Cancel,
}

/// The clock, and what all of a panel's transitions and animations share.
#[derive(Default)]
pub(crate) struct Timeline {
    pub now: Duration,
    /// Between two frames `now` is out of date, by however long the host has slept.
    pub is_between_frames: bool,
    /// The elements that had a transition or an animation running at some time since the last tick. One may
    /// stand here twice.
    pub animated: Vec<usize>,
    pub events: VecDeque<TransitionEvent>,
    pub animation_events: VecDeque<AnimationEvent>,
    /// Whether any element has ever named an animation.
    pub has_animations: bool,
    pub curves: Curves,
    pub tracks: SharedTracks,
}

impl Timeline {
    /// Moves the clock, and hands over the list of elements to tick.
    pub fn advance(&mut self, elapsed: Duration) -> Vec<usize> {
        self.now = self.now.saturating_add(elapsed);
        self.is_between_frames = false;
        self.animated.sort_unstable();
        self.animated.dedup();
        std::mem::take(&mut self.animated)
    }
}

/// Where and when a value changes.
pub(crate) struct Moment<'a> {
    pub element: usize,
    /// At an element's first pass in a panel, values jump instead of starting transitions.
    pub is_first: bool,
    pub timeline: &'a mut Timeline,
    pub sizes: &'a dyn Fn() -> Option<ReferenceSizes>,
}

/// One entry of a style's transition lists, in milliseconds.
#[derive(Clone, Copy, PartialEq)]
struct Timing {
    duration: f64,
    delay: f64,
    easing: TimingFunction,
}

/// The entries that take any time, each with the name that it covers. Shorter lists repeat.
fn timings(style: &BehaviorStyle) -> impl DoubleEndedIterator<Item = (&str, Timing)> {
    style.transition_property.iter().enumerate().filter_map(|(position, name)| {
        let timing = Timing {
            duration: f64::from(style.transition_duration.cycled(position).milliseconds).max(0.0),
            delay: style.transition_delay.cycled(position).milliseconds.into(),
            easing: style.transition_timing_function.cycled(position),
        };
        (timing.duration + timing.delay > 0.0).then_some((name.as_str(), timing))
    })
}

pub(crate) fn may_transition(style: &BehaviorStyle) -> bool {
    timings(style).next().is_some()
}

fn timing_of(property: Property, style: &BehaviorStyle) -> Option<Timing> {
    let covers = |name: &str| {
        name == "all"
            || PropertyName::from_name(name).is_some_and(|name| name.longhands().contains(&property))
    };
    let mut latest_first = timings(style).rev().filter(|_| property.animation() != Animation::Never);
    latest_first.find(|(name, _)| covers(name)).map(|(_, timing)| timing)
}

struct Transition {
    property: Property,
    from: Value,
    to: Value,
    /// Going back to this value is a reversal.
    origin: Value,
    /// The share of the full duration that this transition was given.
    shortening: f64,
    timing: Timing,
    /// Nothing until the next tick, for one created between frames.
    created: Option<Duration>,
    /// The latest step that an event has told of.
    announced: Option<TransitionPhase>,
}

impl Transition {
    /// Milliseconds since the delay ended; negative before that.
    fn running_time(&self, now: Duration) -> f64 {
        let nanoseconds = (now - self.created.unwrap_or(now)).as_nanos();
        i64::try_from(nanoseconds).unwrap_or(i64::MAX) as f64 / 1e6 - self.timing.delay
    }

    fn progress(&self, timeline: &mut Timeline) -> f64 {
        match self.running_time(timeline.now) {
            ..0.0 => 0.0,
            0.0 if matches!(self.timing.easing, TimingFunction::Named(_)) => 0.0,
            time => timeline.curves.ease(&self.timing.easing, (time / self.timing.duration).min(1.0), false),
        }
    }

    #[inline]
    fn with_value<T>(&self, progress: f32, lists: &mut Lists, take: impl FnOnce(&Value) -> T) -> T {
        let mut between = match self.property.animation() {
            Animation::Smooth => {
                interpolate::interpolate(&self.from, &self.to, Mix::straight(progress), lists)
            }
            _ => None,
        };
        if let Some(value) = &mut between {
            self.property.clamp(value);
        }
        take(between.as_ref().unwrap_or(if progress < 0.5 { &self.from } else { &self.to }))
    }

    fn value(&self, timeline: &mut Timeline, lists: &mut Lists) -> Value {
        self.with_value(self.progress(timeline) as f32, lists, Value::clone)
    }

    /// Reports what has happened since the last tick. Returns the milliseconds to its next step, if it has one.
    fn tick(&mut self, element: usize, timeline: &mut Timeline) -> Option<f64> {
        self.created.get_or_insert(timeline.now);
        if self.announced.is_none() {
            self.announce(TransitionPhase::Run, element, timeline);
        }
        let time = self.running_time(timeline.now);
        let (phase, wait) = match time {
            _ if time >= self.timing.duration => (TransitionPhase::End, None),
            0.0.. => (TransitionPhase::Start, Some(self.timing.duration - time)),
            _ => (TransitionPhase::Run, Some(-time)),
        };
        if self.announced != Some(phase) {
            self.announce(phase, element, timeline);
        }
        wait
    }

    fn announce(&mut self, phase: TransitionPhase, element: usize, timeline: &mut Timeline) {
        let milliseconds = match phase {
            TransitionPhase::Run | TransitionPhase::Start => -self.timing.delay,
            TransitionPhase::End | TransitionPhase::Cancel => self.running_time(timeline.now),
        };
        let elapsed = (milliseconds.clamp(0.0, self.timing.duration) / 1000.0) as f32;
        timeline.events.push_back(TransitionEvent { element, property: self.property, phase, elapsed });
        self.announced = Some(phase);
    }

    /// One that no tick has seen goes unreported.
    fn cancel(mut self, element: usize, timeline: &mut Timeline) {
        if self.announced.is_some() {
            self.announce(TransitionPhase::Cancel, element, timeline);
        }
    }
}

/// One element's running transitions.
#[derive(Default)]
pub(crate) struct Transitions {
    running: Vec<Transition>,
    /// Before this time none of them starts or ends.
    quiet_until: Duration,
}

impl Transitions {
    pub fn is_empty(&self) -> bool {
        self.running.is_empty()
    }

    pub fn properties(&self) -> impl Iterator<Item = Property> {
        self.running.iter().map(|transition| transition.property)
    }

    /// Starts, keeps, replaces or cancels the transition of `property`, and returns the value to show.
    pub fn steer(
        &mut self,
        property: Property,
        shown: &Value,
        target: Value,
        style: &BehaviorStyle,
        moment: &mut Moment,
        lists: &mut Lists,
    ) -> Value {
        let now = moment.timeline.now;
        let position = self.running.iter().position(|transition| transition.property == property);
        if position.is_none() && *shown == target {
            return target;
        }
        let timing = timing_of(property, style);
        let mut start = shown.clone();
        let mut reversal = None;
        if let Some(position) = position {
            let running = &self.running[position];
            let has_ended = running.announced == Some(TransitionPhase::End);
            if running.to == target && timing.is_some() && !has_ended {
                return running.value(moment.timeline, lists);
            }
            let running = self.running.remove(position);
            if has_ended {
                start = running.to;
            } else {
                start = running.value(moment.timeline, lists);
                let shortening =
                    running.progress(moment.timeline) * running.shortening + 1.0 - running.shortening;
                reversal =
                    (running.origin == target).then(|| (running.to.clone(), shortening.abs().min(1.0)));
                running.cancel(moment.element, moment.timeline);
            }
        }

        // A target that holds NaN would never count as reached.
        let Some(timing) = timing.filter(|_| start != target && Value::eq(&target, &target)) else {
            return target;
        };
        let Some(from) = interpolate::start_value(property, &start, &target, moment.sizes, lists) else {
            return target;
        };
        let (origin, shortening) = reversal.unwrap_or((start, 1.0));
        let delay = if timing.delay < 0.0 { timing.delay * shortening } else { timing.delay };
        let timing = Timing { duration: timing.duration * shortening, delay, ..timing };
        let created = (!moment.timeline.is_between_frames).then_some(now);
        let transition =
            Transition { property, from, to: target, origin, shortening, timing, created, announced: None };
        let value = transition.value(moment.timeline, lists);
        self.quiet_until = Duration::ZERO;
        self.running.push(transition);
        if moment.timeline.animated.last() != Some(&moment.element) {
            moment.timeline.animated.push(moment.element);
        }
        value
    }

    /// Reports what has happened since the last tick. Returns whether any transition goes on.
    ///
    /// One that has ended stays until [`Self::steer`] has shown its end value.
    pub fn tick(&mut self, element: usize, timeline: &mut Timeline) -> bool {
        if self.running.is_empty() || timeline.now < self.quiet_until {
            return !self.running.is_empty();
        }
        let (mut soonest, mut goes_on) = (f64::INFINITY, false);
        for transition in &mut self.running {
            let wait = transition.tick(element, timeline);
            soonest = soonest.min(wait.unwrap_or(0.0));
            goes_on |= wait.is_some();
        }
        // It is a little early, so that rounding cannot put a step off.
        self.quiet_until = timeline.now.saturating_add(Duration::from_micros((soonest * 999.0) as u64));
        goes_on
    }

    /// Whether one has ended, and waits for [`Self::steer`] to remove it.
    pub fn has_ended(&self, now: Duration) -> bool {
        now >= self.quiet_until
            && self.running.iter().any(|running| running.announced == Some(TransitionPhase::End))
    }

    /// Calls `show` with the present value of each.
    #[inline]
    pub fn sample(&self, timeline: &mut Timeline, lists: &mut Lists, mut show: impl FnMut(Property, &Value)) {
        for together in self.running.chunk_by(|a, b| (a.created, a.timing) == (b.created, b.timing)) {
            let progress = together[0].progress(timeline) as f32;
            for transition in together {
                transition.with_value(progress, lists, |value| show(transition.property, value));
            }
        }
    }

    pub fn cancel_all(&mut self, element: usize, timeline: &mut Timeline) {
        for transition in
            self.running.drain(..).filter(|running| running.announced != Some(TransitionPhase::End))
        {
            transition.cancel(element, timeline);
        }
    }
}
