//! The tables whose indices are the ids of nodes, clips, blocks, glyphs and pictures.

/// An array whose freed indices are handed out again. Until then they hold the default, so a stale id is harmless.
pub(crate) struct Slab<T> {
    pub items: Vec<T>,
    free: Vec<u32>,
}

impl<T> Default for Slab<T> {
    fn default() -> Self {
        Self { items: Vec::new(), free: Vec::new() }
    }
}

impl<T: Default> Slab<T> {
    /// A slab whose index 0 is taken, so that it can stand for "none" or for the root.
    pub fn reserving_zero() -> Self {
        Self { items: vec![T::default()], free: Vec::new() }
    }

    /// How many indices are taken.
    pub fn count(&self) -> usize {
        self.items.len() - self.free.len()
    }

    pub fn insert(&mut self, item: T) -> u32 {
        let index = self.free.pop().unwrap_or_else(|| {
            self.items.push(T::default());
            self.items.len() as u32 - 1
        });
        self[index] = item;
        index
    }

    pub fn remove(&mut self, index: u32) -> T {
        self.free.push(index);
        std::mem::take(&mut self[index])
    }
}

impl<T> std::ops::Index<u32> for Slab<T> {
    type Output = T;

    fn index(&self, index: u32) -> &T {
        &self.items[index as usize]
    }
}

impl<T> std::ops::IndexMut<u32> for Slab<T> {
    fn index_mut(&mut self, index: u32) -> &mut T {
        &mut self.items[index as usize]
    }
}
