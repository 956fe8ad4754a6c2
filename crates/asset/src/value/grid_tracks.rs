//! The sizes of a grid's rows and columns.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Length;
use super::grid_placement::line_name;
use super::list::write_list;
use super::reader::{Grammar, Reader};
use crate::{Token, Unit};

/// A bound on the size of a row or column.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum TrackBreadth {
    /// A length, a percentage of the grid, or `auto`.
    Length(Length),
    /// `fr`: a share of the space that other tracks leave.
    Fraction(f32),
    /// The least that the items can take.
    MinContent,
    /// What the items take without wrapping.
    MaxContent,
}

impl TrackBreadth {
    fn read(reader: &mut Reader) -> Option<Self> {
        reader
            .one_of(&[("min-content", Self::MinContent), ("max-content", Self::MaxContent)])
            .or_else(|| reader.keyword("auto").then_some(Self::Length(Length::Auto)))
            .or_else(|| reader.non_negative(|reader| reader.with_unit(Unit::Fr)).map(Self::Fraction))
            .or_else(|| reader.distance().map(Self::Length))
    }

    fn is_fixed(self) -> bool {
        matches!(self, Self::Length(length) if length != Length::Auto)
    }
}

/// The size of one row or column. A plain number converts to pixels.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum TrackSize {
    /// One breadth.
    Breadth(TrackBreadth),
    /// `minmax()`
    MinMax(TrackBreadth, TrackBreadth),
    /// `fit-content()`: as `auto`, but growing no further than this.
    FitContent(Length),
}

impl TrackSize {
    /// So many `fr`.
    pub const fn fraction(share: f32) -> Self {
        Self::Breadth(TrackBreadth::Fraction(share))
    }

    fn read(reader: &mut Reader) -> Option<Self> {
        TrackBreadth::read(reader).map(Self::Breadth).or_else(|| reader.attempt(Self::read_function))
    }

    fn read_function(reader: &mut Reader) -> Option<Self> {
        let (name, arguments) = reader.function()?;
        arguments.whole(|reader| match name.as_str() {
            "fit-content" => reader.distance().map(Self::FitContent),
            "minmax" => {
                let min =
                    TrackBreadth::read(reader).filter(|min| !matches!(min, TrackBreadth::Fraction(_)))?;
                reader.comma().then_some(())?;
                Some(Self::MinMax(min, TrackBreadth::read(reader)?))
            }
            _ => None,
        })
    }

    fn is_fixed(self) -> bool {
        match self {
            Self::Breadth(breadth) => breadth.is_fixed(),
            Self::MinMax(min, max) => min.is_fixed() || max.is_fixed(),
            Self::FitContent(_) => false,
        }
    }
}

impl<T: Into<Length>> From<T> for TrackSize {
    fn from(length: T) -> Self {
        Self::Breadth(TrackBreadth::Length(length.into()))
    }
}

/// The first argument of `repeat()`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Repetitions {
    /// So many times.
    Count(u16),
    /// As often as fits.
    AutoFill,
    /// As often as fits, and the tracks that stay empty collapse.
    AutoFit,
}

/// A track, or a name for the line between two.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum TrackPart {
    /// A row or column.
    Track(TrackSize),
    /// A name in square brackets.
    LineName(Arc<str>),
}

/// A `repeat()`, or a stretch of a template that is outside any.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TrackGroup {
    /// Nothing outside `repeat()`.
    pub repetitions: Option<Repetitions>,
    /// In order.
    pub parts: Vec<TrackPart>,
}

impl TrackGroup {
    /// The tracks of one repetition.
    pub fn tracks(&self) -> impl Iterator<Item = TrackSize> {
        self.parts
            .iter()
            .filter_map(|part| if let TrackPart::Track(size) = part { Some(*size) } else { None })
    }

    fn read(reader: &mut Reader) -> Option<Self> {
        let parts = Self::read_parts(reader)?;
        if !parts.is_empty() {
            return Some(Self { repetitions: None, parts });
        }
        let (_, arguments) = reader.function().filter(|(name, _)| name.as_str() == "repeat")?;
        arguments.whole(|reader| {
            let repetitions = reader
                .one_of(&[("auto-fill", Repetitions::AutoFill), ("auto-fit", Repetitions::AutoFit)])
                .or_else(|| Some(Repetitions::Count(reader.count()? as u16)))?;
            reader.comma().then_some(())?;
            let group = Self { repetitions: Some(repetitions), parts: Self::read_parts(reader)? };
            (group.tracks().count() > 0).then_some(group)
        })
    }

    fn read_parts(reader: &mut Reader) -> Option<Vec<TrackPart>> {
        let mut parts = Vec::new();
        loop {
            if reader.token(&Token::OpenBracket) {
                parts.extend(std::iter::from_fn(|| line_name(reader)).map(TrackPart::LineName));
                reader.token(&Token::CloseBracket).then_some(())?;
            }
            let Some(size) = TrackSize::read(reader) else { return Some(parts) };
            parts.push(TrackPart::Track(size));
        }
    }
}

/// The rows or the columns that a grid declares; by default none. An array of sizes converts to it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GridTemplate(pub Arc<[TrackGroup]>);

impl GridTemplate {
    pub(crate) const GRAMMAR: Grammar<Self> = Grammar {
        syntax: "none | [<line-names> | <track-size> | repeat([<integer> | auto-fill | auto-fit], <tracks>)]+",
        read: Self::read,
    };

    /// `repeat(repetitions, sizes)`
    pub fn repeat<const N: usize>(repetitions: Repetitions, sizes: [impl Into<TrackSize>; N]) -> Self {
        Self::of(Some(repetitions), sizes.map(Into::into))
    }

    fn of<const N: usize>(repetitions: Option<Repetitions>, sizes: [TrackSize; N]) -> Self {
        let group = (N > 0).then(|| TrackGroup { repetitions, parts: sizes.map(TrackPart::Track).into() });
        Self(group.into_iter().collect())
    }

    fn read(reader: &mut Reader) -> Option<Self> {
        if reader.keyword("none") {
            return Some(Self::default());
        }
        let groups: Arc<[_]> = std::iter::from_fn(|| reader.attempt(TrackGroup::read)).collect();
        let tracks = || groups.iter().flat_map(TrackGroup::tracks);
        let is_automatic = |group: &&TrackGroup| {
            matches!(group.repetitions, Some(Repetitions::AutoFill | Repetitions::AutoFit))
        };
        // How often tracks fit can be told only beside tracks of known sizes.
        let is_valid = match groups.iter().filter(is_automatic).count() {
            0 => tracks().next().is_some(),
            1 => tracks().all(TrackSize::is_fixed),
            _ => false,
        };
        // Two stretches meet only where one line has two pairs of brackets.
        let repeats_brackets =
            groups.windows(2).any(|pair| pair.iter().all(|group| group.repetitions.is_none()));
        (is_valid && !repeats_brackets).then_some(Self(groups))
    }
}

impl<T: Into<TrackSize>, const N: usize> From<[T; N]> for GridTemplate {
    fn from(sizes: [T; N]) -> Self {
        Self::of(None, sizes.map(Into::into))
    }
}

/// The sizes, taken in turn, of the rows or columns beyond the template. An array of sizes converts to it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AutoTracks(pub Arc<[TrackSize]>);

impl AutoTracks {
    pub(crate) const GRAMMAR: Grammar<Self> = Grammar {
        syntax: "<track-size>+",
        read: |reader| {
            let sizes: Arc<[_]> = std::iter::from_fn(|| TrackSize::read(reader)).collect();
            (!sizes.is_empty()).then_some(Self(sizes))
        },
    };
}

impl<T: Into<TrackSize>, const N: usize> From<[T; N]> for AutoTracks {
    fn from(sizes: [T; N]) -> Self {
        Self(sizes.map(Into::into).into())
    }
}

impl fmt::Display for TrackBreadth {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Length(length) => length.fmt(f),
            Self::Fraction(share) => write!(f, "{share}fr"),
            Self::MinContent => f.write_str("min-content"),
            Self::MaxContent => f.write_str("max-content"),
        }
    }
}

impl fmt::Display for TrackSize {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Breadth(breadth) => breadth.fmt(f),
            Self::MinMax(min, max) => write!(f, "minmax({min}, {max})"),
            Self::FitContent(limit) => write!(f, "fit-content({limit})"),
        }
    }
}

impl fmt::Display for TrackGroup {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.repetitions {
            Some(Repetitions::Count(count)) => write!(f, "repeat({count}, ")?,
            Some(Repetitions::AutoFill) => f.write_str("repeat(auto-fill, ")?,
            Some(Repetitions::AutoFit) => f.write_str("repeat(auto-fit, ")?,
            None => {}
        }
        // The names of one line share their brackets.
        let is_name = |index: usize| matches!(self.parts.get(index), Some(TrackPart::LineName(_)));
        for (index, part) in self.parts.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { " " })?;
            match part {
                TrackPart::Track(size) => size.fmt(f)?,
                TrackPart::LineName(name) => {
                    let open = if index > 0 && is_name(index - 1) { "" } else { "[" };
                    write!(f, "{open}{name}{}", if is_name(index + 1) { "" } else { "]" })?;
                }
            }
        }
        f.write_str(if self.repetitions.is_some() { ")" } else { "" })
    }
}

impl fmt::Display for GridTemplate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write_list(f, &self.0, " ")
    }
}

impl fmt::Display for AutoTracks {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write_list(f, &self.0, " ")
    }
}
