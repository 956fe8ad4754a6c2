//! The conditions of `@media` and `@import`, and the screen that they ask about.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::Name;

/// What media conditions ask about.
#[derive(Clone, Debug, PartialEq)]
#[doc(hidden)]
pub struct Screen {
    /// The width and height in physical pixels.
    pub size: [u32; 2],
    /// Physical pixels per UI pixel.
    pub scale: f32,
    /// The flags that are set.
    pub flags: Vec<MediaFlag>,
}

impl Default for Screen {
    fn default() -> Self {
        Self { size: [0, 0], scale: 1.0, flags: Vec::new() }
    }
}

/// A switch that the host sets and `@media` asks for. It prints, and is parsed, as a sheet writes it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MediaFlag(Cow<'static, str>);

impl MediaFlag {
    /// `@media (gamepad)`: the player is using a gamepad.
    pub const GAMEPAD: Self = Self(Cow::Borrowed("gamepad"));
    /// `@media (prefers-reduced-motion)`
    pub const REDUCED_MOTION: Self = Self(Cow::Borrowed("prefers-reduced-motion"));

    /// A flag of the game's own. `night` and `--night` both answer `@media (--night)`.
    pub fn custom(name: &str) -> Self {
        Self(format!("--{}", name.strip_prefix("--").unwrap_or(name)).into())
    }
}

impl FromStr for MediaFlag {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        [Self::GAMEPAD, Self::REDUCED_MOTION]
            .into_iter()
            .find(|known| known.0.eq_ignore_ascii_case(name))
            .or_else(|| name.starts_with("--").then(|| Self::custom(name)))
            .ok_or("expected `gamepad`, `prefers-reduced-motion` or a name that starts with `--`")
    }
}

impl fmt::Display for MediaFlag {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The list of queries after `@media` or `@import`. It prints as USS text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MediaCondition {
    /// As it was written.
    pub text: Name,
    /// In postfix order, so that loading does not recurse.
    pub terms: Vec<MediaTerm>,
    /// What it belongs to.
    pub place: MediaPlace,
}

/// Where a condition stands in its sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MediaPlace {
    /// After `@media`, inside the block of this earlier condition if any.
    Block(Option<u32>),
    /// After the import with this index.
    Import(u32),
}

/// A test, or an operator on the results before it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum MediaTerm {
    /// A media type, or a query that could not be read.
    Constant(bool),
    /// A feature that uitk lacks. Neither it nor its opposite holds.
    Unknown,
    /// The host has set this flag.
    Flag(MediaFlag),
    /// The feature is less than this.
    Below(MediaFeature, f32),
    /// The feature is more than this.
    Above(MediaFeature, f32),
    /// The opposite of the last result.
    Not,
    /// Both of the last two results.
    And,
    /// Either of them.
    Or,
}

/// A measure of the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MediaFeature {
    /// In UI pixels.
    Width,
    /// In UI pixels.
    Height,
    /// The width over the height.
    AspectRatio,
    /// Physical pixels per UI pixel.
    Resolution,
}

impl Screen {
    fn compare(&self, feature: MediaFeature, bound: f32) -> Ordering {
        let [width, height] = self.size.map(|side| side as f32);
        let value = match feature {
            MediaFeature::Width => width / self.scale,
            MediaFeature::Height => height / self.scale,
            MediaFeature::AspectRatio => width.max(1.0) / height.max(1.0),
            MediaFeature::Resolution => self.scale,
        };
        // A width that a scale mode fixes must equal its reference, however the division rounds.
        if (value - bound).abs() <= value * 1e-6 { Ordering::Equal } else { value.total_cmp(&bound) }
    }
}

impl MediaCondition {
    /// Whether it holds by itself, whatever is around it.
    #[doc(hidden)]
    pub fn holds(&self, screen: &Screen) -> bool {
        // With "unknown" between false and true, `and` is the lesser and `or` the greater.
        let truth = |holds: bool| if holds { 1 } else { -1 };
        let mut results = SmallVec::<[i8; 16]>::new();
        for term in &self.terms {
            let mut operand = || results.pop().unwrap_or(0);
            let result = match term {
                MediaTerm::Constant(holds) => truth(*holds),
                MediaTerm::Unknown => 0,
                MediaTerm::Flag(flag) => truth(screen.flags.contains(flag)),
                MediaTerm::Below(feature, bound) => truth(screen.compare(*feature, *bound).is_lt()),
                MediaTerm::Above(feature, bound) => truth(screen.compare(*feature, *bound).is_gt()),
                MediaTerm::Not => -operand(),
                MediaTerm::And => operand().min(operand()),
                MediaTerm::Or => operand().max(operand()),
            };
            results.push(result);
        }
        results.pop() == Some(1)
    }

    /// The index of the `@media` around it.
    pub fn outer(&self) -> Option<u32> {
        if let MediaPlace::Block(outer) = self.place { outer } else { None }
    }
}

impl fmt::Display for MediaCondition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}
