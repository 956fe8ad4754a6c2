//! Pages of small images, kept in memory so that any submitter can copy them at any time.

use etagere::{AllocId, AtlasAllocator, size2};

use super::tracked::Stamps;

pub(crate) const PAGE_SIZE: usize = 1024;
/// The array layers that every device offers.
const PAGE_LIMIT: usize = 256;
/// Changes are tracked in tiles of this size, numbered row by row through all the pages.
pub(crate) const TILE: [usize; 2] = [64, 16];
pub(crate) const TILES_PER_ROW: usize = PAGE_SIZE / TILE[0];

/// Room taken in an atlas.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    pub page: u16,
    pub origin: [u16; 2],
    allocation: AllocId,
}

pub(crate) struct Atlas {
    /// The pages, one below the other.
    pub pixels: Vec<u8>,
    pub channels: usize,
    pub tiles: Stamps,
    pages: Vec<AtlasAllocator>,
}

impl Atlas {
    pub fn new(channels: usize) -> Self {
        Self { pixels: Vec::new(), channels, tiles: Stamps::default(), pages: Vec::new() }
    }

    pub fn page_count(&self) -> usize {
        self.pages.len()
    }

    /// Finds room in the pages that there are.
    pub fn allocate(&mut self, [width, height]: [usize; 2]) -> Option<Spot> {
        self.pages.iter_mut().enumerate().rev().find_map(|(page, allocator)| {
            let found = allocator.allocate(size2(width as i32, height as i32))?;
            let origin = found.rectangle.min.to_array().map(|at| at as u16);
            Some(Spot { page: page as u16, origin, allocation: found.id })
        })
    }

    /// Finds room, on a new page if need be.
    pub fn allocate_or_grow(&mut self, size: [usize; 2]) -> Option<Spot> {
        self.allocate(size).or_else(|| {
            (self.pages.len() < PAGE_LIMIT).then_some(())?;
            self.pages.push(AtlasAllocator::new(size2(PAGE_SIZE as i32, PAGE_SIZE as i32)));
            self.pixels.resize(self.pages.len() * PAGE_SIZE * PAGE_SIZE * self.channels, 0);
            self.allocate(size)
        })
    }

    pub fn free(&mut self, spot: Spot) {
        self.pages[usize::from(spot.page)].deallocate(spot.allocation);
    }

    /// The index in `pixels` of a point on a page.
    pub fn index(&self, page: u16, [x, y]: [usize; 2]) -> usize {
        ((usize::from(page) * PAGE_SIZE + y) * PAGE_SIZE + x) * self.channels
    }

    /// The rows of an area at `offset` within a spot, which count as changed.
    pub fn rows_mut(
        &mut self,
        spot: Spot,
        offset: [usize; 2],
        [width, height]: [usize; 2],
    ) -> impl Iterator<Item = &mut [u8]> {
        let [x, y] = [0, 1].map(|axis| usize::from(spot.origin[axis]) + offset[axis]);
        let top = usize::from(spot.page) * PAGE_SIZE + y;
        for row in top / TILE[1]..(top + height).div_ceil(TILE[1]) {
            for column in x / TILE[0]..(x + width).div_ceil(TILE[0]) {
                self.tiles.mark(row * TILES_PER_ROW + column);
            }
        }
        let (start, channels) = (self.index(spot.page, [x, y]), self.channels);
        self.pixels[start..]
            .chunks_mut(PAGE_SIZE * channels)
            .take(height)
            .map(move |row| &mut row[..width * channels])
    }

    pub fn write(&mut self, spot: Spot, offset: [usize; 2], size: [usize; 2], pixels: &[u8]) {
        let source = pixels.chunks_exact(size[0] * self.channels);
        self.rows_mut(spot, offset, size).zip(source).for_each(|(row, source)| row.copy_from_slice(source));
    }
}
