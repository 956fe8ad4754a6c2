//! The lists that describe transitions.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::reader::{Grammar, Reader};
use crate::{List, Name, PropertyName};

/// A span of time, which may be negative. A plain number converts from seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Time {
    /// Unity keeps whole milliseconds.
    pub milliseconds: i32,
}

impl Time {
    /// The nearest whole number of milliseconds.
    pub fn from_seconds(seconds: f32) -> Self {
        Self { milliseconds: (seconds * 1000.0).round() as i32 }
    }

    /// The span in seconds.
    pub fn seconds(self) -> f32 {
        self.milliseconds as f32 / 1000.0
    }

    pub(crate) const LIST: Grammar<List<Self>> = Grammar {
        syntax: "<time>#",
        read: |reader| {
            List::read(reader, |item| {
                item.time().or_else(|| item.lenient.then(|| item.bare_number().map(Self::from_seconds))?)
            })
        },
    };
}

impl From<f32> for Time {
    fn from(seconds: f32) -> Self {
        Self::from_seconds(seconds)
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}s", self.seconds())
    }
}

impl Name {
    pub(crate) const PROPERTY_LIST: Grammar<List<Self>> = Grammar {
        syntax: "none | [all | <property>]#",
        read: |reader| {
            if reader.keyword("none") {
                return Some(List::default());
            }
            List::read(reader, Self::read_property)
        },
    };

    pub(crate) fn read_property(reader: &mut Reader) -> Option<Self> {
        let name = Some(reader.ident()?.to_ascii_lowercase()).filter(|name| name != "none")?;
        // Unity has no `background` or `border`. An entry that names one keeps its place and covers nothing.
        let is_foreign = PropertyName::from_name(&name).is_some_and(|named| !reader.allows(named.dialect()));
        Some(if is_foreign { "ignored".into() } else { name.into() })
    }
}
