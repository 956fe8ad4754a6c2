//! `grid-template-areas`: a picture of a grid, drawn in names.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Quoted;
use super::list::write_list;
use super::reader::Grammar;
use crate::{Name, Token};

/// A named rectangle of cells, which are counted from 0.
#[derive(Clone, Debug, PartialEq)]
pub struct GridArea {
    /// What items call it.
    pub name: Arc<str>,
    /// The columns that it covers.
    pub columns: Range<usize>,
    /// The rows that it covers.
    pub rows: Range<usize>,
}

/// The named areas of a grid; by default none. A bundle stores the rows, so loading checks them again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(into = "Vec<Name>", try_from = "Vec<Name>")]
pub struct GridAreas(Arc<Picture>);

#[derive(Debug, Default, PartialEq)]
struct Picture {
    rows: Vec<Name>,
    column_count: usize,
    areas: Vec<GridArea>,
}

impl GridAreas {
    pub(crate) const GRAMMAR: Grammar<Self> = Grammar {
        syntax: "none | <string>+, with rows of one length and areas that are rectangles",
        read: |reader| {
            if reader.keyword("none") {
                return Some(Self::default());
            }
            let row = |token: &Token| if let Token::String(row) = token { Some(row.clone()) } else { None };
            let rows: Vec<_> = std::iter::from_fn(|| reader.take(row)).collect();
            Self::new(rows).filter(|areas| !areas.0.rows.is_empty())
        },
    };

    /// The areas in rows such as `"head head"` and `". body"`, where dots leave a cell unnamed. Nothing if the
    /// rows differ in length or an area is not a rectangle.
    pub fn new(rows: impl IntoIterator<Item = impl Into<Name>>) -> Option<Self> {
        let rows: Vec<Name> = rows.into_iter().map(Into::into).collect();
        let column_count = rows.first().map_or(0, |row| cells(row).count());
        // Each name's bounding box, and how many cells have the name.
        let mut found = BTreeMap::new();
        for (y, row) in rows.iter().enumerate() {
            (column_count > 0 && cells(row).count() == column_count).then_some(())?;
            for (x, name) in cells(row).enumerate().filter(|(_, name)| !name.starts_with('.')) {
                let is_in_names =
                    |letter: char| !letter.is_ascii_punctuation() || matches!(letter, '-' | '_');
                name.chars().all(is_in_names).then_some(())?;
                let (columns, rows, count) = found.entry(name).or_insert((x..x, y..y, 0));
                (*columns, rows.end) = (columns.start.min(x)..columns.end.max(x + 1), y + 1);
                *count += 1;
            }
        }
        let areas = found.into_iter().map(|(name, (columns, rows, count))| {
            (columns.len().checked_mul(rows.len()) == Some(count)).then(|| GridArea {
                name: name.into(),
                columns,
                rows,
            })
        });
        let areas = areas.collect::<Option<_>>()?;
        Some(Self(Arc::new(Picture { rows, column_count, areas })))
    }

    /// The areas, by name.
    pub fn areas(&self) -> &[GridArea] {
        &self.0.areas
    }

    /// How many columns and rows the picture has.
    pub fn size(&self) -> [usize; 2] {
        [self.0.column_count, self.0.rows.len()]
    }
}

/// Names and runs of dots, which need no space between them.
fn cells(mut row: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        row = row.trim_ascii_start();
        let is_dots = row.chars().next()? == '.';
        let end = row.find(|letter: char| letter.is_ascii_whitespace() || (letter == '.') != is_dots);
        let cell;
        (cell, row) = row.split_at(end.unwrap_or(row.len()));
        Some(cell)
    })
}

impl From<GridAreas> for Vec<Name> {
    fn from(areas: GridAreas) -> Self {
        areas.0.rows.clone()
    }
}

impl TryFrom<Vec<Name>> for GridAreas {
    type Error = &'static str;

    fn try_from(rows: Vec<Name>) -> Result<Self, Self::Error> {
        Self::new(rows).ok_or("grid areas that are not rectangles")
    }
}

impl fmt::Display for GridAreas {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write_list(f, &self.0.rows.iter().map(|row| Quoted(row)).collect::<Vec<_>>(), " ")
    }
}
