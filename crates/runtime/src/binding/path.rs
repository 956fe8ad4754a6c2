//! Paths into data.

use std::fmt;

use crate::{Error, Result};

/// In bytes. Each binding holds its whole path, so one long path around many would multiply.
const MAX_LENGTH: usize = 1024;

/// A path such as `items[2].name`, held as the JSON pointer `/items/2/name`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct DataPath(String);

impl DataPath {
    pub fn parse(path: &str) -> Self {
        let steps = path.split(['.', '[', ']']).map(str::trim).filter(|step| !step.is_empty());
        Self(steps.map(|step| format!("/{}", step.replace('~', "~0").replace('/', "~1"))).collect())
    }

    pub fn item(index: usize) -> Self {
        Self(format!("/{index}"))
    }

    pub fn join(&self, rest: &Self) -> Result<Self> {
        if self.0.len() + rest.0.len() > MAX_LENGTH {
            return Err(Error::OverLimit { what: "bytes in the path", limit: MAX_LENGTH });
        }
        Ok(Self(format!("{}{}", self.0, rest.0)))
    }

    pub fn pointer(&self) -> &str {
        &self.0
    }

    /// The paths that lead to this one, and itself.
    pub fn with_ancestors(&self) -> impl Iterator<Item = Self> {
        let ends = self.0.match_indices('/').map(|(end, _)| end).chain([self.0.len()]);
        ends.map(|end| Self(self.0[..end].into()))
    }

    /// The range, in sorted order, of the paths that go on from this one.
    pub fn descendants(&self) -> std::ops::Range<Self> {
        // `0` is the character after `/`.
        Self(format!("{}/", self.0))..Self(format!("{}0", self.0))
    }
}

impl fmt::Display for DataPath {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (position, step) in self.0.split('/').skip(1).enumerate() {
            let step = step.replace("~1", "/").replace("~0", "~");
            match (step.parse::<usize>(), position) {
                (Ok(index), _) => write!(f, "[{index}]")?,
                (_, 0) => write!(f, "{step}")?,
                _ => write!(f, ".{step}")?,
            }
        }
        Ok(())
    }
}
