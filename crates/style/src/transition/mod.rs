//! Transitions: when they start, how they are interrupted, and what they report.

mod background;
pub(crate) mod easing;
pub(crate) mod interpolate;
mod shadow;
mod tracks;

use std::collections::VecDeque;
use std::time::Duration;

use uitk_asset::{Animation, BehaviorStyle, Property, PropertyName, TimingFunction, Value};

pub use interpolate::ReferenceSizes;

use crate::AnimationEvent;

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
    /// The elements that had a transition or an animation running at some time since the last tick. One may stand here twice.
    pub animated: Vec<usize>,
    pub events: VecDeque<TransitionEvent>,
    pub animation_events: VecDeque<AnimationEvent>,
    /// Whether any element has ever named an animation.
    pub has_animations: bool,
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
#[derive(Clone, Copy)]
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
        (now - self.created.unwrap_or(now)).as_nanos() as f64 / 1e6 - self.timing.delay
    }

    fn is_over(&self, now: Duration) -> bool {
        self.running_time(now) >= self.timing.duration
    }

    fn progress(&self, now: Duration) -> f64 {
        match self.running_time(now) {
            ..0.0 => 0.0,
            0.0 if matches!(self.timing.easing, TimingFunction::Named(_)) => 0.0,
            time => easing::ease(self.timing.easing, (time / self.timing.duration).min(1.0), false),
        }
    }

    fn value(&self, now: Duration) -> Value {
        let progress = self.progress(now) as f32;
        let between = (self.property.animation() == Animation::Smooth)
            .then(|| interpolate::interpolate(&self.from, &self.to, progress))
            .flatten();
        between.unwrap_or_else(|| if progress < 0.5 { self.from.clone() } else { self.to.clone() })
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
pub(crate) struct Transitions(Vec<Transition>);

impl Transitions {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn properties(&self) -> impl Iterator<Item = Property> {
        self.0.iter().map(|transition| transition.property)
    }

    /// Starts, keeps, replaces or cancels the transition of `property`, and returns the value to show.
    pub fn steer(
        &mut self,
        property: Property,
        shown: &Value,
        target: Value,
        style: &BehaviorStyle,
        moment: &mut Moment,
    ) -> Value {
        let now = moment.timeline.now;
        let position = self.0.iter().position(|transition| transition.property == property);
        if position.is_none() && *shown == target {
            return target;
        }
        let timing = timing_of(property, style);
        let mut start = shown.clone();
        let mut reversal = None;
        if let Some(position) = position {
            let running = &self.0[position];
            let has_ended = running.announced == Some(TransitionPhase::End);
            if running.to == target && timing.is_some() && !has_ended {
                return running.value(now);
            }
            let running = self.0.remove(position);
            if has_ended {
                start = running.to;
            } else {
                start = running.value(now);
                let shortening = running.progress(now) * running.shortening + 1.0 - running.shortening;
                reversal =
                    (running.origin == target).then(|| (running.to.clone(), shortening.abs().min(1.0)));
                running.cancel(moment.element, moment.timeline);
            }
        }

        let Some(timing) = timing.filter(|_| start != target) else { return target };
        let Some(from) = interpolate::start_value(property, &start, &target, moment.sizes) else {
            return target;
        };
        let (origin, shortening) = reversal.unwrap_or((start, 1.0));
        let delay = if timing.delay < 0.0 { timing.delay * shortening } else { timing.delay };
        let timing = Timing { duration: timing.duration * shortening, delay, ..timing };
        let created = (!moment.timeline.is_between_frames).then_some(now);
        let transition =
            Transition { property, from, to: target, origin, shortening, timing, created, announced: None };
        let value = transition.value(now);
        self.0.push(transition);
        if moment.timeline.animated.last() != Some(&moment.element) {
            moment.timeline.animated.push(moment.element);
        }
        value
    }

    /// Reports what has happened since the last tick. Returns whether any transition goes on.
    ///
    /// One that has ended stays until [`Self::steer`] has shown its end value.
    pub fn tick(&mut self, element: usize, timeline: &mut Timeline) -> bool {
        let now = timeline.now;
        for transition in &mut self.0 {
            transition.created.get_or_insert(now);
            if transition.announced.is_none() {
                transition.announce(TransitionPhase::Run, element, timeline);
            }
            let phase = match transition.announced {
                Some(TransitionPhase::End) => continue,
                _ if transition.is_over(now) => TransitionPhase::End,
                Some(TransitionPhase::Run) if transition.running_time(now) >= 0.0 => TransitionPhase::Start,
                _ => continue,
            };
            transition.announce(phase, element, timeline);
        }
        self.0.iter().any(|transition| !transition.is_over(now))
    }

    pub fn cancel_all(&mut self, element: usize, timeline: &mut Timeline) {
        for transition in self.0.drain(..).filter(|running| running.announced != Some(TransitionPhase::End)) {
            transition.cancel(element, timeline);
        }
    }
}
