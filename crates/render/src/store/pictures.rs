//! Decoded pictures. Small ones share the colour atlas, mip levels and all; the others get a texture each.
//!
//! Stored primitives hold references. A decoded file that nothing shows is kept in case it comes back, until
//! such files exceed a budget.

use std::sync::Arc;

use glam::Vec2;
use image::DynamicImage;
use rustc_hash::FxHashMap;
use uitk_asset::{AlphaSource, Bundle, Filters, Image, Name, Texture, TextureFilter};

use super::atlas::Spot;
use super::bitmap::{Bitmap, decode};
use super::found::Found;
use super::glyphs::Glyphs;
use super::record::Texels;
use super::slab::Slab;
use crate::Problem;
use crate::backdrop::{BACKDROP_LIMIT, Backdrop};

/// The longest side of a picture that goes in the atlas.
const ATLAS_SIZE_LIMIT: u32 = 256;
const UNUSED_BYTES_BUDGET: usize = 64 << 20;

/// All that decides a decoded file's pixels.
#[derive(Clone, PartialEq, Eq, Hash)]
struct FileKey {
    file: Name,
    max_size: u32,
    filter: TextureFilter,
    alpha: AlphaSource,
}

#[derive(Default)]
pub(crate) enum Pixels {
    #[default]
    Freed,
    Bitmap(Bitmap),
    Backdrop(Backdrop),
    #[cfg(feature = "wgpu")]
    Host(crate::gpu::HostTexture),
}

#[derive(Default)]
enum Owner {
    /// It was replaced, and goes with its last user.
    #[default]
    Nobody,
    Host,
    File(FileKey),
}

#[derive(Default)]
pub(crate) struct Picture {
    pub pixels: Pixels,
    pub texels: Texels,
    /// Its size before any scaling down.
    pub full_size: Vec2,
    /// Differs for every set of pixels that any picture has had.
    pub version: u64,
    spot: Option<Spot>,
    owner: Owner,
    users: u32,
    /// Orders unused pictures by when they were last shown.
    released_at: u64,
}

impl Picture {
    pub fn bitmap(&self) -> Option<&Bitmap> {
        if let Pixels::Bitmap(bitmap) = &self.pixels { Some(bitmap) } else { None }
    }

    fn bytes(&self) -> usize {
        self.bitmap().map_or(0, |bitmap| bitmap.level(0).len())
    }
}

#[derive(Default)]
pub(crate) struct Pictures {
    pub bundle: Bundle,
    /// Where the images that `bundle` lacks are looked up.
    built_in: Bundle,
    /// What names stand for, without and with `@2x` twins. It is dropped when a bundle or a file goes.
    pub(super) found: [FxHashMap<Name, Found>; 2],
    /// Advances when any picture's pixels change or go.
    pub clock: u64,
    pub decoded: u64,
    /// The pictures with a texture of their own that stored primitives refer to.
    pub textures_in_use: Vec<u32>,
    /// What the host has behind the panel.
    pub scene: Pixels,
    pub scene_version: u64,
    pictures: Slab<Picture>,
    /// Nothing for a file that could not be decoded.
    files: FxHashMap<FileKey, Option<u32>>,
    supplied: FxHashMap<Name, u32>,
    releases: u64,
    may_have_garbage: bool,
}

/// Where a mip level is, within a picture's spot in the atlas: in a column to the right of the full size.
fn level_offset([width, height]: [usize; 2], level: usize) -> [usize; 2] {
    if level == 0 { [0, 0] } else { [width, height - (height >> (level - 1)) + level - 1] }
}

impl Pictures {
    pub fn get(&self, id: u32) -> &Picture {
        &self.pictures[id]
    }

    pub fn count(&self) -> usize {
        self.pictures.count()
    }

    pub fn image(&self, name: &str) -> Option<&Arc<Image>> {
        self.bundle.images.get(name).or_else(|| self.built_in.images.get(name))
    }

    pub fn supplied(&self, name: &Name) -> Option<&Picture> {
        self.supplied.get(name).map(|&id| self.get(id))
    }

    pub fn set_built_in(&mut self, images: Bundle) {
        (self.built_in, self.found) = (images, Default::default());
    }

    pub fn set_bundle(&mut self, bundle: Bundle) {
        self.found = Default::default();
        let old = std::mem::replace(&mut self.bundle, bundle);
        let changed = |key: &FileKey, _: &mut _| {
            old.files.get(key.file.as_str()) != self.bundle.files.get(key.file.as_str())
        };
        if !std::ptr::eq(&*old, &*self.bundle) {
            for id in self.files.extract_if(changed).filter_map(|(_, id)| id) {
                self.pictures[id].owner = Owner::Nobody;
                self.may_have_garbage = true;
            }
        }
    }

    /// The decoded file behind a texture.
    pub fn of_texture(
        &mut self,
        texture: &Texture,
        glyphs: &mut Glyphs,
        problems: &mut Vec<Problem>,
    ) -> Option<&Picture> {
        let Texture { max_size, filter, alpha, .. } = *texture;
        let key = FileKey { file: texture.file.clone(), max_size, filter, alpha };
        let id = self.files.get(&key).copied().unwrap_or_else(|| {
            let id = self.load(&key, glyphs).map_err(|problem| problem.report(problems)).ok();
            self.files.insert(key, id);
            id
        });
        id.map(|id| self.get(id))
    }

    fn load(&mut self, key: &FileKey, glyphs: &mut Glyphs) -> Result<u32, Problem> {
        let broken = |reason: String| Problem::BrokenPicture { file: key.file.clone(), reason };
        let bytes = self
            .bundle
            .files
            .get(key.file.as_str())
            .ok_or_else(|| Problem::MissingImage(key.file.clone()))?;
        let image = decode(bytes, key.alpha).map_err(|error| broken(error.to_string()))?;
        let picture = Self::from_image(image, key.max_size, key.filter)
            .ok_or_else(|| broken("it has no pixels".into()))?;
        self.decoded += 1;
        Ok(self.insert(Picture { owner: Owner::File(key.clone()), ..picture }, glyphs))
    }

    pub fn from_image(image: DynamicImage, max_size: u32, filter: TextureFilter) -> Option<Picture> {
        let full_size = Vec2::new(image.width() as f32, image.height() as f32);
        (full_size.min_element() > 0.0).then(|| {
            let bitmap = Bitmap::new(image, max_size, filter == TextureFilter::Point);
            let size = bitmap.size();
            Picture { full_size, ..Self::from_pixels(Pixels::Bitmap(bitmap), size, filter, 0) }
        })
    }

    pub fn from_pixels(pixels: Pixels, size: [u32; 2], filter: TextureFilter, flags: u16) -> Picture {
        let flags = flags | if filter == TextureFilter::Point { Texels::POINT_FILTERED } else { 0 };
        let texels = Texels { size: size.map(|length| length as u16), flags, ..Texels::default() };
        Picture { pixels, texels, full_size: texels.size(), ..Picture::default() }
    }

    /// Sets or withdraws the host's picture of a name, and says whether what shows it must be painted again.
    pub fn supply(&mut self, name: &Name, picture: Option<Picture>, glyphs: &mut Glyphs) -> bool {
        let old = self.supplied.remove(name);
        let form = |picture: &Picture| {
            (picture.full_size, picture.texels.flags & !Texels::OWN_TEXTURE, picture.bytes())
        };
        match (old, picture) {
            (None, None) => false,
            (Some(id), Some(new)) if form(self.get(id)) == form(&new) => {
                self.pictures[id].pixels = new.pixels;
                self.publish(id, glyphs);
                self.supplied.insert(name.clone(), id);
                false
            }
            (_, new) => {
                if let Some(id) = old {
                    self.pictures[id].owner = Owner::Nobody;
                    self.may_have_garbage = true;
                }
                if let Some(new) = new {
                    let id = self.insert(Picture { owner: Owner::Host, ..new }, glyphs);
                    self.supplied.insert(name.clone(), id);
                }
                true
            }
        }
    }

    pub fn set_scene(&mut self, scene: Pixels) {
        self.scene = scene;
        self.scene_version += 1;
        let is_shown = self.textures_in_use.iter().any(|id| self.get(*id).texels.has(Texels::BACKDROP));
        self.clock += u64::from(is_shown);
    }

    /// The picture of the scene under these filters. It goes with its last user. There is none past the limit.
    pub fn backdrop(&mut self, filters: &Filters, scale: f32, glyphs: &mut Glyphs) -> Option<Texels> {
        let wanted = Backdrop(filters.clone(), scale);
        let known = self.backdrops().find_map(|(id, held)| (*held == wanted).then_some(id));
        let id = known.or_else(|| {
            let picture =
                Self::from_pixels(Pixels::Backdrop(wanted), [1, 1], TextureFilter::Smooth, Texels::BACKDROP);
            (self.backdrops().count() < BACKDROP_LIMIT).then(|| self.insert(picture, glyphs))
        });
        id.map(|id| self.get(id).texels)
    }

    /// The backdrops that stored primitives show, each with its picture's id.
    pub fn backdrops(&self) -> impl Iterator<Item = (u32, &Backdrop)> {
        self.textures_in_use.iter().filter_map(|&id| match &self.get(id).pixels {
            Pixels::Backdrop(backdrop) => Some((id, backdrop)),
            _ => None,
        })
    }

    fn insert(&mut self, mut picture: Picture, glyphs: &mut Glyphs) -> u32 {
        let small =
            picture.bitmap().filter(|bitmap| bitmap.size().iter().all(|&length| length <= ATLAS_SIZE_LIMIT));
        picture.spot = small.and_then(|bitmap| {
            let [width, height] = bitmap.size().map(|length| length as usize);
            glyphs.allocate(true, [width + (width / 2).max(1), height + bitmap.level_count()])
        });
        match picture.spot {
            Some(spot) => (picture.texels.origin, picture.texels.page) = (spot.origin, spot.page),
            None => picture.texels.flags |= Texels::OWN_TEXTURE,
        }
        let id = self.pictures.insert(picture);
        self.pictures[id].texels.id = id;
        self.may_have_garbage = true;
        self.publish(id, glyphs);
        id
    }

    fn publish(&mut self, id: u32, glyphs: &mut Glyphs) {
        self.clock += 1;
        let picture = &mut self.pictures[id];
        picture.version = self.clock;
        if let (Some(spot), Some(bitmap)) = (picture.spot, picture.bitmap()) {
            for level in 0..bitmap.level_count() {
                let (offset, image) =
                    (level_offset(bitmap.size().map(|length| length as usize), level), bitmap.level(level));
                glyphs.color.write(spot, offset, [image.width() as usize, image.height() as usize], image);
            }
        }
    }

    pub fn retain(&mut self, id: u32) {
        let picture = &mut self.pictures[id];
        picture.users += 1;
        if picture.users == 1 && picture.spot.is_none() {
            self.textures_in_use.push(id);
        }
    }

    pub fn release(&mut self, id: u32) {
        let picture = &mut self.pictures[id];
        picture.users -= 1;
        if picture.users == 0 {
            self.releases += 1;
            picture.released_at = self.releases;
            self.may_have_garbage = true;
            self.textures_in_use.retain(|&used| used != id);
        }
    }

    /// Frees the replaced pictures that nothing shows, and the longest unused files beyond the budget.
    pub fn collect_garbage(&mut self, glyphs: &mut Glyphs) {
        if !std::mem::take(&mut self.may_have_garbage) {
            return;
        }
        let is_spare = |picture: &&Picture| picture.users == 0 && matches!(picture.owner, Owner::File(_));
        let mut spare_bytes: usize = self.pictures.items.iter().filter(is_spare).map(Picture::bytes).sum();
        if spare_bytes > UNUSED_BYTES_BUDGET {
            let mut spare: Vec<_> = self
                .pictures
                .items
                .iter()
                .filter(is_spare)
                .map(|it| (it.released_at, it.texels.id))
                .collect();
            spare.sort_unstable();
            self.found = Default::default();
            for (_, id) in spare {
                if spare_bytes > UNUSED_BYTES_BUDGET
                    && let Owner::File(key) = std::mem::take(&mut self.pictures[id].owner)
                {
                    spare_bytes -= self.get(id).bytes();
                    self.files.remove(&key);
                }
            }
        }
        for id in 0..self.pictures.items.len() as u32 {
            if let Picture { users: 0, owner: Owner::Nobody, version: 1.., .. } = self.get(id) {
                self.clock += 1;
                if let Some(spot) = self.pictures.remove(id).spot {
                    glyphs.color.free(spot);
                }
            }
        }
    }
}
