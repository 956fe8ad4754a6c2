//! Keyframe animations: when they start and stop, and what they report.
//!
//! Keyframes are looked up and worked out when an element's style changes. A frame in which only time has
//! passed just samples them.

mod timing;
mod tracks;

use std::sync::Arc;
use std::time::Duration;

use uitk_asset::{BehaviorStyle, Keyframes, Name, Needs, PlayState, Property, Value};

use self::timing::{Phase, Progress, Timing};
pub(crate) use self::tracks::SharedTracks;
use self::tracks::{Position, Tracks};
use crate::cascade::Cascade;
use crate::transition::easing::Curves;
use crate::transition::{Lists, Moment, Timeline};
use crate::variables::Variables;

/// Each of an element's animations holds its own values for all its keyframes.
pub(crate) const MAX_ANIMATIONS: usize = 32;

/// A step in the life of one animation.
#[derive(Clone, Debug, PartialEq)]
pub struct AnimationEvent {
    /// The element's slot.
    pub element: usize,
    /// The name of its keyframes.
    pub name: Name,
    /// What happened.
    pub phase: AnimationPhase,
    /// How many seconds of the animation had run, not counting its delay or pauses.
    pub elapsed: f32,
}

/// The steps in the life of an animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnimationPhase {
    /// Its delay is over.
    Start,
    /// An iteration other than the first began.
    Iteration,
    /// It reached its end.
    End,
    /// It was removed before its end.
    Cancel,
}

struct Playback {
    name: Name,
    timing: Timing,
    tracks: Arc<Tracks>,
    is_paused: bool,
    /// The time that it ran for before `resumed`.
    banked: Duration,
    /// Nothing while it is paused, and until the next tick if it started between frames.
    resumed: Option<Duration>,
    /// As of the last look at the clock, which events have told of.
    phase: Phase,
    progress: Option<Progress>,
}

impl Playback {
    fn new(name: &Name, timing: Timing, tracks: Arc<Tracks>) -> Self {
        Self {
            name: name.clone(),
            timing,
            tracks,
            is_paused: true,
            banked: Duration::ZERO,
            resumed: None,
            phase: Phase::Before,
            progress: None,
        }
    }

    fn is_running(&self) -> bool {
        !self.is_paused && self.phase != Phase::After
    }

    #[inline(always)]
    fn position<'a>(
        &'a self,
        property: Property,
        below: &'a Value,
        curves: &mut Curves,
    ) -> Option<Position<'a>> {
        self.tracks.position(property, self.progress?, below, curves)
    }

    fn time(&self, now: Duration) -> Duration {
        self.banked.saturating_add(now - self.resumed.unwrap_or(now))
    }

    fn milliseconds(&self, now: Duration) -> f64 {
        let time = self.time(now);
        time.as_secs() as f64 * 1e3 + f64::from(time.subsec_nanos()) / 1e6
    }

    fn set_paused(&mut self, is_paused: bool, timeline: &Timeline) {
        if is_paused != self.is_paused {
            self.banked = self.time(timeline.now);
            self.resumed = (!is_paused && !timeline.is_between_frames).then_some(timeline.now);
            self.is_paused = is_paused;
        }
    }

    /// Looks at the clock, and reports what has happened since the last look.
    fn catch_up(&mut self, element: usize, timeline: &mut Timeline) {
        use AnimationPhase::{End, Iteration, Start};
        let (phase, progress) = self.timing.at(self.milliseconds(timeline.now));
        let (start, end) = (-self.timing.delay, f64::INFINITY);
        let steps: &[_] = match (self.phase, phase) {
            (old, new) if old == new => &[],
            (Phase::Before, Phase::After) => &[(Start, start), (End, end)],
            (Phase::Before, _) => &[(Start, start)],
            (Phase::After, Phase::Before) => &[(Start, end), (End, start)],
            (Phase::After, _) => &[(Start, end)],
            (_, Phase::Before) => &[(End, start)],
            (_, Phase::Active(iteration)) => &[(Iteration, self.timing.start_of(iteration))],
            (_, Phase::After) => &[(End, end)],
        };
        for (step, milliseconds) in steps {
            self.announce(*step, *milliseconds, element, timeline);
        }
        (self.phase, self.progress) = (phase, progress);
    }

    fn announce(&self, phase: AnimationPhase, milliseconds: f64, element: usize, timeline: &mut Timeline) {
        let elapsed = (milliseconds.clamp(0.0, self.timing.active_duration()) / 1000.0) as f32;
        timeline.animation_events.push_back(AnimationEvent {
            element,
            name: self.name.clone(),
            phase,
            elapsed,
        });
    }
}

/// One element's animations, in the order of `animation-name`. Those that have ended stay, so that they do not
/// start again.
#[derive(Default)]
pub(crate) struct Animations {
    playbacks: Vec<Playback>,
    /// What their keyframes depend on.
    pub needs: Needs,
}

impl Animations {
    pub fn is_running(&self) -> bool {
        self.playbacks.iter().any(Playback::is_running)
    }

    pub fn properties(&self) -> impl Iterator<Item = Property> {
        self.playbacks.iter().flat_map(|playback| playback.tracks.properties())
    }

    /// The names of those that have an effect now.
    pub fn in_effect(&self) -> impl DoubleEndedIterator<Item = &Name> {
        self.playbacks.iter().filter(|playback| playback.progress.is_some()).map(|playback| &playback.name)
    }

    /// Starts, adjusts and cancels animations to match `style`. A name that `found` lacks has none.
    pub fn update(
        &mut self,
        style: &BehaviorStyle,
        variables: &Variables,
        found: &[Arc<Keyframes>],
        cascade: &Cascade,
        &mut Moment { element, ref mut timeline, .. }: &mut Moment,
    ) {
        let mut kept = 0;
        self.needs = Needs::empty();
        for (position, name) in style.animation_name.iter().take(MAX_ANIMATIONS).enumerate() {
            let Some(keyframes) = found.iter().find(|keyframes| keyframes.name == *name) else { continue };
            let timing = Timing::new(style, position);
            match self.playbacks[kept..].iter().position(|playback| playback.name == *name) {
                Some(ahead) => self.playbacks.swap(kept, kept + ahead),
                None => {
                    self.playbacks.insert(kept, Playback::new(name, timing, timeline.tracks.placeholder()))
                }
            }
            let playback = &mut self.playbacks[kept];
            let easing = style.animation_timing_function.cycled(position);
            self.needs |= timeline.tracks.draft.resolve(keyframes, easing, variables, cascade);
            timeline.tracks.adopt(&mut playback.tracks);
            playback.timing = timing;
            playback.set_paused(style.animation_play_state.cycled(position) == PlayState::Paused, timeline);
            playback.catch_up(element, timeline);
            kept += 1;
        }
        self.cancel_from(kept, element, timeline);
        if self.is_running() && timeline.animated.last() != Some(&element) {
            timeline.animated.push(element);
        }
    }

    /// Reports what has happened since the last tick.
    pub fn tick(&mut self, element: usize, timeline: &mut Timeline) {
        for playback in self.playbacks.iter_mut().filter(|playback| playback.is_running()) {
            playback.resumed.get_or_insert(timeline.now);
            playback.catch_up(element, timeline);
        }
    }

    /// Calls `take` with what the animations make of `underlying`, which is that if none has an effect on
    /// `property` now.
    #[inline]
    pub fn with_value<T>(
        &self,
        property: Property,
        underlying: &Value,
        curves: &mut Curves,
        lists: &mut Lists,
        take: impl FnOnce(&Value) -> T,
    ) -> T {
        let Some((top, lower)) = self.playbacks.split_last() else { return take(underlying) };
        let mut below = None;
        for playback in lower {
            let position = playback.position(property, below.as_ref().unwrap_or(underlying), curves);
            below = position.map(|position| position.with_value(lists, Value::clone)).or(below);
        }
        // The topmost value is only lent: moving it would cost as much as working it out.
        let below = below.as_ref().unwrap_or(underlying);
        match top.position(property, below, curves) {
            Some(position) => position.with_value(lists, take),
            None => take(below),
        }
    }

    /// Cancels all but the `first` animations.
    pub fn cancel_from(&mut self, first: usize, element: usize, timeline: &mut Timeline) {
        for playback in self.playbacks.drain(first..).filter(|playback| playback.phase != Phase::After) {
            let running = playback.milliseconds(timeline.now) - playback.timing.delay;
            playback.announce(AnimationPhase::Cancel, running, element, timeline);
        }
    }
}
