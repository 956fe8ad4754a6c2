//! GPU copies of the render data's arrays and atlases, updated where they changed.

use std::ops::Range;

use bytemuck::Pod;

use crate::store::atlas::{Atlas, PAGE_SIZE, TILE, TILES_PER_ROW};
use crate::store::tracked::Tracked;

pub(super) const STAGING_CHUNK: usize = 1 << 18;
const COPY_ALIGNMENT: wgpu::BufferSize = wgpu::BufferSize::new(wgpu::COPY_BUFFER_ALIGNMENT).unwrap();
/// Changes this few bytes apart go as one, since a copy command costs more than they do.
const MERGE_DISTANCE: usize = 128;
const SMALLEST_BUFFER: u64 = 4096;

/// The host's means of recording, and a count of the bytes sent.
pub(super) struct Uploader<'a> {
    pub device: &'a wgpu::Device,
    pub queue: &'a wgpu::Queue,
    pub encoder: &'a mut wgpu::CommandEncoder,
    pub belt: &'a mut wgpu::util::StagingBelt,
    pub bytes: u64,
}

impl Uploader<'_> {
    pub fn buffer(&self, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let usage = usage | wgpu::BufferUsages::COPY_DST;
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("uitk"),
            size,
            usage,
            mapped_at_creation: false,
        })
    }

    /// Goes on the encoder, so it takes effect between the passes around it.
    pub fn write(&mut self, buffer: &wgpu::Buffer, offset: usize, bytes: &[u8]) {
        // The belt would make a chunk to measure for each new largest write, and it never frees one.
        for (offset, piece) in (offset..).step_by(STAGING_CHUNK).zip(bytes.chunks(STAGING_CHUNK)) {
            let size = wgpu::BufferSize::new(piece.len() as u64).expect("no chunk is empty");
            let staging = self.belt.allocate(size, COPY_ALIGNMENT);
            // Only a lost device refuses, and there the belt's own `write_buffer` would panic.
            if let Ok(mut mapped) = staging.get_mapped_range_mut() {
                mapped.copy_from_slice(piece);
                self.encoder.copy_buffer_to_buffer(
                    staging.buffer(),
                    staging.offset(),
                    buffer,
                    offset as u64,
                    size.get(),
                );
            }
        }
        self.bytes += bytes.len() as u64;
    }

    /// Copies a rectangle whose rows are `stride` bytes apart in `pixels`.
    pub fn write_texture(
        &mut self,
        to: wgpu::TexelCopyTextureInfo,
        [width, height]: [u32; 2],
        pixels: &[u8],
        stride: usize,
    ) {
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(stride as u32),
            rows_per_image: None,
        };
        let row = width as usize * usize::from(to.texture.format().components());
        let pixels = &pixels[..stride * (height as usize - 1) + row];
        self.queue.write_texture(
            to,
            pixels,
            layout,
            wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        );
        self.bytes += row as u64 * u64::from(height);
    }

    pub fn finish(self) -> u64 {
        if self.bytes > 0 {
            self.belt.finish_and_recall_on_submit(self.encoder);
        }
        self.bytes
    }
}

/// A plain two-dimensional texture to upload to and sample.
pub(super) fn texture_descriptor(
    [width, height]: [u32; 2],
    format: wgpu::TextureFormat,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: Some("uitk"),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
        view_formats: &[],
        texture_binding_view_dimension: None,
    }
}

/// A GPU resource, and its source's clock when it was last brought up to date.
pub(super) struct Mirror<R> {
    resource: Option<R>,
    clock: u64,
}

impl<R> Default for Mirror<R> {
    fn default() -> Self {
        Self { resource: None, clock: 0 }
    }
}

impl Mirror<wgpu::Buffer> {
    /// Sets `replaced` if the buffer had to grow.
    pub fn update<T: Pod>(
        &mut self,
        uploader: &mut Uploader,
        items: &Tracked<T>,
        replaced: &mut bool,
    ) -> &wgpu::Buffer {
        let needed = size_of_val::<[T]>(items) as u64;
        self.resource.take_if(|buffer| buffer.size() < needed);
        let buffer = self.resource.get_or_insert_with(|| {
            (*replaced, self.clock) = (true, 0);
            uploader.buffer(needed.next_power_of_two().max(SMALLEST_BUFFER), wgpu::BufferUsages::STORAGE)
        });
        let mut send = |range: Range<usize>| {
            uploader.write(buffer, range.start * size_of::<T>(), bytemuck::cast_slice(&items[range]))
        };
        let mut pending = 0..0;
        items.changed_since(std::mem::replace(&mut self.clock, items.clock()), |range| {
            if pending.is_empty() || (range.start - pending.end) * size_of::<T>() > MERGE_DISTANCE {
                send(std::mem::replace(&mut pending, range.clone()));
            }
            pending.end = range.end;
        });
        send(pending);
        buffer
    }
}

impl Mirror<wgpu::TextureView> {
    /// Sets `replaced` if the array had to grow.
    pub fn update(
        &mut self,
        uploader: &mut Uploader,
        atlas: &Atlas,
        replaced: &mut bool,
    ) -> &wgpu::TextureView {
        let pages = atlas.page_count() as u32;
        self.resource.take_if(|view| {
            pages > 0 && (view.texture().width() == 1 || view.texture().depth_or_array_layers() < pages)
        });
        let view = self.resource.get_or_insert_with(|| {
            (*replaced, self.clock) = (true, 0);
            let format = if atlas.channels == 1 {
                wgpu::TextureFormat::R8Unorm
            } else {
                wgpu::TextureFormat::Rgba8Unorm
            };
            let mut descriptor =
                texture_descriptor([if pages == 0 { 1 } else { PAGE_SIZE as u32 }; 2], format);
            descriptor.size.depth_or_array_layers = pages.next_power_of_two();
            let dimension = Some(wgpu::TextureViewDimension::D2Array);
            // Some devices would take a single page for a plain texture.
            descriptor.texture_binding_view_dimension = dimension;
            uploader
                .device
                .create_texture(&descriptor)
                .create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() })
        });
        atlas.tiles.changed_since(std::mem::replace(&mut self.clock, atlas.tiles.clock()), |mut tiles| {
            while !tiles.is_empty() {
                let (row, column) = (tiles.start / TILES_PER_ROW, tiles.start % TILES_PER_ROW);
                let count = tiles.len().min(TILES_PER_ROW - column);
                let (page, x, y) = (row * TILE[1] / PAGE_SIZE, column * TILE[0], row * TILE[1] % PAGE_SIZE);
                let origin = wgpu::Origin3d { x: x as u32, y: y as u32, z: page as u32 };
                let to = wgpu::TexelCopyTextureInfo { origin, ..view.texture().as_image_copy() };
                let pixels = &atlas.pixels[atlas.index(page as u16, [x, y])..];
                uploader.write_texture(
                    to,
                    [(count * TILE[0]) as u32, TILE[1] as u32],
                    pixels,
                    PAGE_SIZE * atlas.channels,
                );
                tiles.start += count;
            }
        });
        view
    }
}
