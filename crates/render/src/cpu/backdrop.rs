//! The scene, filtered for the elements that have a `backdrop-filter`.

use glam::Vec2;
use image::imageops::{self, FilterType};
use rustc_hash::FxHashMap;

use super::patch::Patch;
use super::sample;
use crate::store::pictures::Pixels;
use crate::{Rect, RenderData};

pub(super) struct Backdrops {
    panel: Vec2,
    /// By picture. There are none without a scene.
    filtered: FxHashMap<u32, Patch>,
}

impl Backdrops {
    pub fn new(data: &RenderData, panel: Vec2) -> Self {
        let filtered = data.pictures.backdrops().filter_map(|(id, backdrop)| {
            let Pixels::Bitmap(scene) = &data.pictures.scene else { return None };
            let (size, effects) = backdrop.plan(panel);
            let reduced = imageops::resize(scene.level(0), size.x, size.y, FilterType::Triangle);
            let mut patch = Patch::new(Rect::at(Vec2::ZERO, size.as_vec2()));
            patch.pixels_mut().as_flattened_mut().copy_from_slice(&reduced);
            Some((id, effects.fold(patch, Patch::filtered)))
        });
        Self { panel, filtered: filtered.collect() }
    }

    pub fn paint(&self, patch: &mut Patch, picture: u32) {
        if let Some(filtered) = self.filtered.get(&picture) {
            sample::stretched(patch, filtered, self.panel);
        }
    }
}
