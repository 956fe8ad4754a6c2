//! The scene, filtered for the elements that have a `backdrop-filter`.

use glam::Vec2;

use super::HostTexture;
use super::effects::Filtered;
use super::mirror::Uploader;
use super::pipeline::{Pipelines, is_linear};
use super::textures::upload;
use crate::RenderData;
use crate::store::pictures::Pixels;

#[doc(hidden)]
impl RenderData {
    /// Supplies a texture as the scene, as [`set_backdrop`](Self::set_backdrop) does pixels. It must be the
    /// default view of a filterable, single-sampled 2D texture, and is read by every `prepare`.
    pub fn set_backdrop_texture(&mut self, view: wgpu::TextureView) {
        if !matches!(&self.pictures.scene, Pixels::Host(held) if held.view == view) {
            let filter = uitk_asset::TextureFilter::Smooth;
            self.pictures.set_scene(Pixels::Host(HostTexture { view, premultiplied: true, filter }));
        }
    }
}

#[derive(Default)]
pub(super) struct Backdrops {
    /// The host's pixels, and their version.
    uploaded: Option<(u64, wgpu::TextureView)>,
    pictures: Vec<Picture>,
}

struct Picture {
    id: u32,
    /// The versions of the picture and the scene, and the panel's size.
    drawn_for: (u64, u64, Vec2),
    filtered: Filtered,
}

impl Backdrops {
    pub fn view(&self, id: u32) -> Option<wgpu::TextureView> {
        self.pictures
            .iter()
            .find(|picture| picture.id == id)
            .map(|picture| picture.filtered.picture().clone())
    }

    /// Draws the backdrops that may have changed, and counts them.
    pub fn draw(
        &mut self,
        uploader: &mut Uploader,
        pipelines: &Pipelines,
        data: &RenderData,
        panel: Vec2,
    ) -> u32 {
        let scene_version = data.pictures.scene_version;
        let (scene, is_live) = match &data.pictures.scene {
            Pixels::Host(texture) => (texture.view.clone(), true),
            Pixels::Bitmap(bitmap) if data.pictures.backdrops().next().is_some() => {
                let view = match self.uploaded.take() {
                    Some((version, view)) if version == scene_version => view,
                    old => upload(uploader, bitmap, 1, old.map(|(_, view)| view)),
                };
                (self.uploaded.insert((scene_version, view)).1.clone(), false)
            }
            _ => {
                *self = Self::default();
                return 0;
            }
        };
        // While a radius is in transition, each frame's picture takes over the textures of the last.
        let is_unused = |picture: &mut Picture| !data.pictures.backdrops().any(|(id, _)| id == picture.id);
        let mut spare = self.pictures.extract_if(.., is_unused).last();
        let mut count = 0;
        for (id, backdrop) in data.pictures.backdrops() {
            let drawn_for = (data.pictures.get(id).version, scene_version, panel);
            let held = self.pictures.iter().position(|picture| picture.id == id);
            if !is_live && held.is_some_and(|index| self.pictures[index].drawn_for == drawn_for) {
                continue;
            }
            let old = held.map(|index| self.pictures.swap_remove(index)).or_else(|| spare.take());
            let (size, effects) = backdrop.plan(panel);
            let old = old.map(|picture| picture.filtered).filter(|old| old.size() == size);
            let mut filtered = old.unwrap_or_else(|| Filtered::new(uploader, pipelines, size));
            filtered.reduce(uploader, pipelines, &scene, is_linear(scene.texture().format()));
            effects.for_each(|effect| filtered.apply(uploader, pipelines, effect));
            self.pictures.push(Picture { id, drawn_for, filtered });
            count += 1;
        }
        count
    }
}
