//! The classes that code has lately added or removed, so that switching one allocates nothing.

use uitk_asset::Name;

const KEPT: usize = 16;

#[derive(Default)]
pub(crate) struct RecentClasses {
    names: [Option<Name>; KEPT],
    newest: usize,
}

impl RecentClasses {
    pub fn name(&mut self, class: &str) -> &Name {
        let slot = self.names.iter().position(|name| name.as_deref() == Some(class)).unwrap_or_else(|| {
            self.newest = (self.newest + 1) % KEPT;
            self.names[self.newest] = None;
            self.newest
        });
        self.names[slot].get_or_insert_with(|| class.into())
    }
}
