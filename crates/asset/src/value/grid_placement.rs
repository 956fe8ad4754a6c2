//! Where an item goes in a grid.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::GridAutoFlow;
use super::reader::{Grammar, Reader};
use crate::Token;

/// One edge of an item's place in a grid. A number converts to that line, and a string to that name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum GridLine {
    /// Left to automatic placement.
    #[default]
    Auto,
    /// The edge of the area with this name, or else the first line with it.
    Named(Arc<str>),
    /// A line counted from 1, or backwards from -1. With a name, only the lines that have it count.
    Line(i16, Option<Arc<str>>),
    /// So many lines from the opposite edge. With a name, only the lines that have it count.
    Span(u16, Option<Arc<str>>),
}

impl GridLine {
    pub(crate) const GRAMMAR: Grammar<Self> =
        Grammar { syntax: "auto | span? && [<integer> || <name>]", read: Self::read };

    fn read(reader: &mut Reader) -> Option<Self> {
        if reader.keyword("auto") {
            return Some(Self::Auto);
        }
        let starts_with_span = reader.keyword("span");
        let leading_name = line_name(reader);
        let number =
            if starts_with_span { reader.count() } else { reader.integer() }.map(|number| number as i16);
        let name = leading_name.or_else(|| line_name(reader));
        match (starts_with_span || reader.keyword("span"), number, name) {
            (_, None, None) | (_, Some(0), _) | (true, Some(..0), _) => None,
            (true, count, name) => Some(Self::Span(count.unwrap_or(1) as u16, name)),
            (false, Some(number), name) => Some(Self::Line(number, name)),
            (false, None, Some(name)) => Some(Self::Named(name)),
        }
    }

    /// Up to `N` lines between slashes: starts, then as many ends. One that is left out repeats a plain name.
    pub(crate) fn read_several<const N: usize>(reader: &mut Reader) -> Option<[Self; N]> {
        let mut lines = [const { Self::Auto }; N];
        for index in 0..N {
            if index == 0 || reader.token(&Token::Slash) {
                lines[index] = Self::read(reader)?;
            } else if let named @ Self::Named(_) = &lines[index.saturating_sub(N / 2)] {
                lines[index] = named.clone();
            }
        }
        Some(lines)
    }
}

impl From<i16> for GridLine {
    fn from(number: i16) -> Self {
        if number == 0 { Self::Auto } else { Self::Line(number, None) }
    }
}

impl From<&str> for GridLine {
    fn from(name: &str) -> Self {
        Self::Named(name.into())
    }
}

impl fmt::Display for GridLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Auto => f.write_str("auto"),
            Self::Named(name) => name.fmt(f),
            Self::Line(number, None) => number.fmt(f),
            Self::Line(number, Some(name)) => write!(f, "{number} {name}"),
            Self::Span(count, None) => write!(f, "span {count}"),
            Self::Span(count, Some(name)) => write!(f, "span {count} {name}"),
        }
    }
}

impl GridAutoFlow {
    pub(crate) const WORDS: Grammar<Self> = Grammar {
        syntax: "[row | column] || dense",
        read: |reader| match [(); 2].map(|()| (Self::GRAMMAR.read)(reader)) {
            [only, None] => only,
            [Some(Self::RowDense), Some(axis)] | [Some(axis), Some(Self::RowDense)] => match axis {
                Self::Row => Some(Self::RowDense),
                Self::Column => Some(Self::ColumnDense),
                _ => None,
            },
            _ => None,
        },
    };
}

pub(super) fn line_name(reader: &mut Reader) -> Option<Arc<str>> {
    const RESERVED: [&str; 5] = ["auto", "span", "initial", "unset", "inherit"];
    reader.attempt(|reader| {
        let name = reader.ident()?;
        (!RESERVED.iter().any(|word| name.eq_ignore_ascii_case(word))).then(|| name.to_shared())
    })
}
