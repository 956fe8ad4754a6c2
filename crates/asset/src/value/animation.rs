//! `@keyframes`, and the lists that describe animations.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::reader::{Grammar, Reader};
use crate::{
    AnimationDirection, Declarations, FillMode, List, Name, PlayState, Property, PropertyType, Shorthand,
    Time, TimingFunction, Value,
};

/// An `@keyframes` rule.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Keyframes {
    /// What `animation-name` calls it.
    pub name: Name,
    /// The innermost `@media` around it, as an index into the sheet's `media`.
    pub media: Option<u32>,
    /// In the order written.
    pub frames: Vec<Keyframe>,
}

/// What an animation sets at one point of each iteration.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Keyframe {
    /// From 0 to 1.
    pub offset: f32,
    /// `animation-timing-function` among them is the curve up to the next keyframe.
    pub declarations: Declarations,
    /// The line of the source file on which it starts, from 1.
    pub line: u32,
}

impl Keyframes {
    /// Whether `name` can name an animation.
    #[doc(hidden)]
    pub fn is_name(name: &str) -> bool {
        !["none", "initial", "inherit", "unset", "default"].iter().any(|word| name.eq_ignore_ascii_case(word))
    }
}

impl Property {
    /// Whether it decides which transitions and animations run. Keyframes cannot set such a property.
    #[inline]
    #[doc(hidden)]
    pub fn governs_motion(self) -> bool {
        use Property::*;
        matches!(
            self,
            Display
                | TransitionProperty
                | TransitionDuration
                | TransitionDelay
                | TransitionTimingFunction
                | AnimationName
                | AnimationDuration
                | AnimationTimingFunction
                | AnimationDelay
                | AnimationIterationCount
                | AnimationDirection
                | AnimationFillMode
                | AnimationPlayState
        )
    }
}

/// How often an animation runs. It may be a fraction.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct IterationCount(pub f32);

impl IterationCount {
    /// Without end.
    pub const INFINITE: Self = Self(f32::INFINITY);

    pub(crate) const LIST: Grammar<List<Self>> =
        Grammar { syntax: "[<number> | infinite]#", read: |reader| List::read(reader, Self::read) };

    fn read(reader: &mut Reader) -> Option<Self> {
        if reader.keyword("infinite") {
            Some(Self::INFINITE)
        } else {
            reader.non_negative(Reader::bare_number).map(Self)
        }
    }
}

impl Default for IterationCount {
    fn default() -> Self {
        Self(1.0)
    }
}

impl From<f32> for IterationCount {
    fn from(count: f32) -> Self {
        Self(count)
    }
}

impl fmt::Display for IterationCount {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if *self == Self::INFINITE { f.write_str("infinite") } else { self.0.fmt(f) }
    }
}

pub(crate) const ANIMATION_NAMES: Grammar<List<Name>> = Grammar {
    syntax: "[none | <name>]#",
    read: |reader| List::read(reader, read_name).map(|names| without_lone_none(names.iter().cloned())),
};
pub(crate) const ANIMATION_DURATIONS: Grammar<List<Time>> =
    Grammar { syntax: "<time>#", read: |reader| List::read(reader, read_duration) };
pub(crate) const ANIMATION_DIRECTIONS: Grammar<List<AnimationDirection>> = Grammar {
    syntax: "[normal | reverse | alternate | alternate-reverse]#",
    read: |reader| List::read(reader, AnimationDirection::GRAMMAR.read),
};
pub(crate) const FILL_MODES: Grammar<List<FillMode>> = Grammar {
    syntax: "[none | forwards | backwards | both]#",
    read: |reader| List::read(reader, FillMode::GRAMMAR.read),
};
pub(crate) const PLAY_STATES: Grammar<List<PlayState>> =
    Grammar { syntax: "[running | paused]#", read: |reader| List::read(reader, PlayState::GRAMMAR.read) };

fn read_name(reader: &mut Reader) -> Option<Name> {
    if reader.keyword("none") {
        return Some("none".into());
    }
    reader.attempt(|reader| reader.ident().filter(|name| Keyframes::is_name(name)).cloned())
}

fn read_duration(reader: &mut Reader) -> Option<Time> {
    reader.attempt(|reader| match reader.time()? {
        Time { milliseconds: ..0 } => reader.is_calculated.then(Time::default),
        time => Some(time),
    })
}

/// An element without animations has an empty list.
fn without_lone_none(names: impl ExactSizeIterator<Item = Name>) -> List<Name> {
    let is_alone = names.len() == 1;
    names.filter(|name| !(is_alone && name == "none")).collect()
}

#[derive(Default, PartialEq)]
struct Item {
    name: Option<Name>,
    duration: Option<Time>,
    easing: Option<TimingFunction>,
    delay: Option<Time>,
    count: Option<IterationCount>,
    direction: Option<AnimationDirection>,
    fill_mode: Option<FillMode>,
    play_state: Option<PlayState>,
}

impl Item {
    /// A keyword goes to the first part that takes it and is still open, and to the name last.
    fn read(reader: &mut Reader) -> Option<Self> {
        fn fill<T>(part: &mut Option<T>, reader: &mut Reader, read: fn(&mut Reader) -> Option<T>) -> bool {
            part.is_none() && read(reader).map(|value| *part = Some(value)).is_some()
        }
        let mut item = Self::default();
        while fill(&mut item.duration, reader, read_duration)
            || item.duration.is_some() && fill(&mut item.delay, reader, |reader| reader.time())
            || fill(&mut item.easing, reader, TimingFunction::read)
            || fill(&mut item.count, reader, IterationCount::read)
            || fill(&mut item.direction, reader, AnimationDirection::GRAMMAR.read)
            || fill(&mut item.fill_mode, reader, FillMode::GRAMMAR.read)
            || fill(&mut item.play_state, reader, PlayState::GRAMMAR.read)
            || fill(&mut item.name, reader, read_name)
        {}
        (item != Self::default()).then_some(item)
    }
}

/// The `animation` shorthand.
pub(crate) fn animation(reader: &mut Reader, _: Shorthand) -> Option<[Value; 8]> {
    fn list<T: Default>(items: &[Item], part: fn(&Item) -> Option<T>) -> Value
    where
        List<T>: PropertyType,
    {
        items.iter().map(|item| part(item).unwrap_or_default()).collect::<List<T>>().into_value()
    }
    let items = List::read(reader, Item::read)?;
    let names = items.iter().map(|item| item.name.clone().unwrap_or_else(|| "none".into()));
    Some([
        Value::Names(without_lone_none(names)),
        list(&items, |item| item.duration),
        list(&items, |item| item.easing),
        list(&items, |item| item.delay),
        list(&items, |item| item.count),
        list(&items, |item| item.direction),
        list(&items, |item| item.fill_mode),
        list(&items, |item| item.play_state),
    ])
}
