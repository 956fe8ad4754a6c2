//! Comma-separated lists.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::reader::Reader;

/// A shared, comma-separated list of values.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct List<T>(Arc<[T]>);

impl<T> List<T> {
    /// The items, to be changed, unless the list is shared.
    #[doc(hidden)]
    pub fn get_mut(&mut self) -> Option<&mut [T]> {
        Arc::get_mut(&mut self.0)
    }

    pub(crate) fn read(reader: &mut Reader, item: impl Fn(&mut Reader) -> Option<T>) -> Option<Self> {
        let mut items = vec![item(reader)?];
        while reader.comma() {
            items.push(item(reader)?);
        }
        Some(Self(items.into()))
    }
}

impl<T: Copy + Default> List<T> {
    /// The item at `position`, where the list repeats as often as it takes.
    pub fn cycled(&self, position: usize) -> T {
        position.checked_rem(self.len()).map_or_else(T::default, |position| self[position])
    }
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> FromIterator<T> for List<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self(items.into_iter().collect())
    }
}

impl<T, Item: Into<T>, const N: usize> From<[Item; N]> for List<T> {
    fn from(items: [Item; N]) -> Self {
        items.into_iter().map(Into::into).collect()
    }
}

impl<T: fmt::Display> fmt::Display for List<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write_list(f, self, ", ")
    }
}

/// Writes the items with `separator` between them, or `none`.
pub(super) fn write_list(
    f: &mut fmt::Formatter,
    items: &[impl fmt::Display],
    separator: &str,
) -> fmt::Result {
    let Some((first, rest)) = items.split_first() else { return f.write_str("none") };
    write!(f, "{first}")?;
    rest.iter().try_for_each(|item| write!(f, "{separator}{item}"))
}
