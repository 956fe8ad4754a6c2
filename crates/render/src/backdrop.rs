//! The host's scene, which `backdrop-filter` shows through elements.
//!
//! Each distinct filter is one picture that spans the panel, however many elements show it. A submitter makes
//! it by reducing the scene as far as the blur allows, and filtering that.

use glam::{UVec2, Vec2};
use image::RgbaImage;
use uitk_asset::{Filter, Filters};

use crate::RenderData;
use crate::filter::Effect;
use crate::store::bitmap::Bitmap;
use crate::store::pictures::Pixels;

/// The widest blur that is run on a reduced scene, as a standard deviation in its pixels.
const REDUCED_SIGMA: f32 = 4.0;
/// What reducing and enlarging again add to a blur's variance, in the same pixels.
const RESAMPLING_VARIANCE: f32 = 0.25;
const SIZE_LIMIT: u32 = 4096;
/// How many distinct filters a panel can show at once. Each may take two textures of the panel's size.
pub(crate) const BACKDROP_LIMIT: usize = 64;

/// Filters for the scene, and the panel's scale.
#[derive(Clone, PartialEq)]
pub(crate) struct Backdrop(pub Filters, pub f32);

impl Backdrop {
    /// The size to reduce the scene to, and the effects to run on it there.
    pub fn plan(&self, panel: Vec2) -> (UVec2, impl Iterator<Item = Effect>) {
        // The scene is opaque, so no shadow of it could show.
        let filters = self.0.iter().filter(|filter| !matches!(filter, Filter::DropShadow(_)));
        let effects = filters.filter_map(|filter| Effect::new(*filter, self.1));
        let widest = effects.clone().map(|effect| effect.sigma()).fold(0.0, f32::max);
        let factor =
            (widest / REDUCED_SIGMA).ceil().max((panel.max_element() / SIZE_LIMIT as f32).ceil()).max(1.0);
        let reduced = effects.filter_map(move |effect| match effect {
            Effect::Blur(sigma) if factor > 1.0 => {
                Effect::Blur(((sigma / factor).powi(2) - RESAMPLING_VARIANCE).sqrt()).scaled(1.0)
            }
            _ => Some(effect),
        });
        ((panel / factor).ceil().as_uvec2().max(UVec2::ONE), reduced)
    }
}

#[doc(hidden)]
impl RenderData {
    /// Supplies sRGB pixels as the scene behind the panel, for `backdrop-filter`, or withdraws the scene. They
    /// are stretched over the panel, and taken to be opaque.
    pub fn set_backdrop(&mut self, pixels: Option<RgbaImage>) {
        let bitmap = pixels.filter(|pixels| !pixels.is_empty()).map(|mut pixels| {
            pixels.pixels_mut().for_each(|pixel| pixel[3] = 255);
            Bitmap::new(pixels.into(), u32::MAX, false)
        });
        self.pictures.set_scene(bitmap.map_or(Pixels::Freed, Pixels::Bitmap));
    }

    /// Whether a scene has been supplied.
    pub fn has_backdrop(&self) -> bool {
        !matches!(self.pictures.scene, Pixels::Freed)
    }
}
