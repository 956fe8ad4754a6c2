//! The curves of transitions and animations.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::reader::{Grammar, Reader};
use crate::{Easing, List, StepPosition};

/// How progress follows time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum TimingFunction {
    /// A named curve.
    Named(Easing),
    /// `cubic-bezier(x1, y1, x2, y2)`
    CubicBezier([f32; 4]),
    /// `steps(count, position)`
    Steps(u32, StepPosition),
}

impl TimingFunction {
    pub(crate) const LIST: Grammar<List<Self>> = Grammar {
        syntax: "[linear | ease | ease-{in,out,in-out} | ease-{in,out,in-out}-{sine,cubic,circ,back,elastic,bounce} | \
                 cubic-bezier()† | steps()† | step-start† | step-end†]#",
        read: |reader| List::read(reader, Self::read),
    };

    pub(crate) fn read(reader: &mut Reader) -> Option<Self> {
        (Easing::GRAMMAR.read)(reader).map(Self::Named).or_else(|| reader.extended(Self::read_extended))
    }

    fn read_extended(reader: &mut Reader) -> Option<Self> {
        if let Some(position) =
            reader.one_of(&[("step-start", StepPosition::Start), ("step-end", StepPosition::End)])
        {
            return Some(Self::Steps(1, position));
        }
        let (name, arguments) = reader.function()?;
        match name.as_str() {
            "cubic-bezier" => {
                let numbers = arguments.whole(|reader| List::read(reader, |reader| reader.bare_number()))?;
                let points @ [x1, _, x2, _] = <[f32; 4]>::try_from(&*numbers).ok()?;
                [x1, x2].iter().all(|x| (0.0..=1.0).contains(x)).then_some(Self::CubicBezier(points))
            }
            "steps" => arguments.whole(Self::read_steps),
            _ => None,
        }
    }

    fn read_steps(reader: &mut Reader) -> Option<Self> {
        let count = reader.count()? as u32;
        let position = match reader.comma() {
            true => reader
                .one_of(&[("start", StepPosition::Start), ("end", StepPosition::End)])
                .or_else(|| (StepPosition::GRAMMAR.read)(reader))?,
            false => StepPosition::End,
        };
        (count > u32::from(position == StepPosition::Neither)).then_some(Self::Steps(count, position))
    }
}

impl Default for TimingFunction {
    fn default() -> Self {
        Self::Named(Easing::Ease)
    }
}

impl From<Easing> for TimingFunction {
    fn from(easing: Easing) -> Self {
        Self::Named(easing)
    }
}

impl fmt::Display for TimingFunction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Named(easing) => easing.fmt(f),
            Self::CubicBezier([x1, y1, x2, y2]) => write!(f, "cubic-bezier({x1}, {y1}, {x2}, {y2})"),
            Self::Steps(count, position) => write!(f, "steps({count}, {position})"),
        }
    }
}
