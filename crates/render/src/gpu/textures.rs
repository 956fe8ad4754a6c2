//! The textures of pictures that are not in the atlas, and those of the host.

use rustc_hash::FxHashMap;
use uitk_asset::{Name, TextureFilter};

use super::backdrop::Backdrops;
use super::mirror::{Uploader, texture_descriptor};
use super::pipeline::is_linear;
use crate::RenderData;
use crate::store::bitmap::Bitmap;
use crate::store::pictures::{Picture, Pictures, Pixels};
use crate::store::record::Texels;

/// A texture of the host's own, to show as an image.
#[derive(Clone, Debug)]
pub struct HostTexture {
    /// The default view of a filterable, single-sampled 2D texture on the device that will draw it. An sRGB or
    /// float texture holds linear light, and any other one encoded values.
    pub view: wgpu::TextureView,
    /// Whether its colours are already multiplied by alpha, as those of a panel drawn to a texture are.
    pub premultiplied: bool,
    /// How it is sampled.
    pub filter: TextureFilter,
}

#[doc(hidden)]
impl RenderData {
    /// Supplies a texture under an image's name, as [`set_picture`](Self::set_picture) does pixels.
    ///
    /// Drawing into the texture does not advance the [`revision`](Self::revision). After a lost device, supply
    /// a new texture before preparing.
    pub fn set_texture(&mut self, name: &Name, texture: HostTexture) -> bool {
        let (whole, filter) = (texture.view.texture(), texture.filter);
        let size = [whole.width(), whole.height()];
        let flags = if texture.premultiplied { 0 } else { Texels::STRAIGHT_ALPHA }
            | if is_linear(whole.format()) { Texels::LINEAR } else { 0 };
        let picture = Pictures::from_pixels(Pixels::Host(texture), size, filter, flags);
        self.pictures.supply(name, Some(picture), &mut self.glyphs)
    }
}

/// One panel's uploaded pictures, each with the version that it holds.
#[derive(Default)]
pub(super) struct Textures {
    uploaded: FxHashMap<u32, (u64, wgpu::TextureView)>,
    pub backdrops: Backdrops,
}

impl Textures {
    pub fn drop_freed(&mut self, pictures: &Pictures) {
        // A freed picture's id may have gone to another at once.
        let needs_upload =
            |picture: &Picture| picture.texels.has(Texels::OWN_TEXTURE) && picture.bitmap().is_some();
        self.uploaded.retain(|&id, _| needs_upload(pictures.get(id)));
    }

    /// A picture's texture, which is uploaded if it is new or has changed.
    pub fn view(
        &mut self,
        uploader: &mut Uploader,
        pictures: &Pictures,
        id: u32,
    ) -> Option<wgpu::TextureView> {
        let picture = pictures.get(id);
        let bitmap = match &picture.pixels {
            Pixels::Freed => return None,
            Pixels::Host(texture) => return Some(texture.view.clone()),
            Pixels::Backdrop(_) => return self.backdrops.view(id),
            Pixels::Bitmap(bitmap) => bitmap,
        };
        let view = match self.uploaded.remove(&id) {
            Some((version, view)) if version == picture.version => view,
            old => upload(uploader, bitmap, usize::MAX, old.map(|(_, view)| view)),
        };
        self.uploaded.insert(id, (picture.version, view.clone()));
        Some(view)
    }
}

/// Leaves out the mip levels that are above the device's limit, and reuses `old` if it has the right size.
pub(super) fn upload(
    uploader: &mut Uploader,
    bitmap: &Bitmap,
    level_limit: usize,
    old: Option<wgpu::TextureView>,
) -> wgpu::TextureView {
    let limit = uploader.device.limits().max_texture_dimension_2d;
    let levels = || {
        (0..bitmap.level_count())
            .map(|level| bitmap.level(level))
            .filter(|level| level.width().max(level.height()) <= limit)
            .take(level_limit)
    };
    let size = levels().next().map_or([1, 1], |largest| largest.dimensions().into());
    let descriptor = wgpu::TextureDescriptor {
        mip_level_count: levels().count() as u32,
        ..texture_descriptor(size, wgpu::TextureFormat::Rgba8Unorm)
    };
    let view = old
        .filter(|view| view.texture().size() == descriptor.size)
        .unwrap_or_else(|| uploader.device.create_texture(&descriptor).create_view(&Default::default()));
    for (mip_level, level) in (0..).zip(levels()) {
        let to = wgpu::TexelCopyTextureInfo { mip_level, ..view.texture().as_image_copy() };
        uploader.write_texture(to, level.dimensions().into(), level, level.width() as usize * 4);
    }
    view
}
