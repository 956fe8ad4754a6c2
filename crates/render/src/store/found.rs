//! What an image's name stands for, worked out once and not at every paint.

use std::sync::Arc;

use glam::Vec2;
use uitk_asset::{Image, Name};

use super::glyphs::Glyphs;
use super::pictures::Pictures;
use super::record::Texels;
use crate::{Problem, Rect};

#[derive(Clone)]
pub(crate) struct Found {
    /// The natural size in UI pixels.
    pub size: Vec2,
    /// Nothing for a plain picture, whose texels say all.
    pub asset: Option<Arc<Image>>,
    /// Nothing for a vector image.
    pub texels: Option<Texels>,
    /// Where the image is, in texels or in the vector image's space.
    pub region: Rect,
}

impl Pictures {
    /// With `is_fine`, a texture's `@2x` twin gives the texels.
    #[inline]
    pub fn find(
        &mut self,
        name: &Name,
        is_fine: bool,
        glyphs: &mut Glyphs,
        problems: &mut Vec<Problem>,
    ) -> Option<Found> {
        if let Some(picture) = self.supplied(name) {
            let region = Rect::at(Vec2::ZERO, picture.texels.size());
            return Some(Found {
                size: picture.full_size,
                asset: None,
                texels: Some(picture.texels),
                region,
            });
        }
        match self.found[usize::from(is_fine)].get(name) {
            Some(found) => Some(found.clone()),
            None => self.look_up(name, is_fine, glyphs, problems),
        }
    }

    fn look_up(
        &mut self,
        name: &Name,
        is_fine: bool,
        glyphs: &mut Glyphs,
        problems: &mut Vec<Problem>,
    ) -> Option<Found> {
        let Some(asset) = self.image(name).cloned() else {
            Problem::MissingImage(name.clone()).report(problems);
            return None;
        };
        let size = Vec2::from(asset.size());
        let found = match &*asset {
            Image::Slot { .. } => return None,
            Image::Vector(_) => {
                Found { size, asset: Some(asset), texels: None, region: Rect::at(Vec2::ZERO, size) }
            }
            Image::Texture(texture) => {
                let twin = texture.high_resolution.as_deref().filter(|_| is_fine);
                let twin = twin.and_then(|name| self.bundle.images.get(name)).cloned();
                let shown = if let Some(Image::Texture(twin)) = twin.as_deref() { twin } else { texture };
                let picture = self.of_texture(shown, glyphs, problems)?;
                let ([x, y, width, height], kept) = (shown.region, picture.texels.size() / picture.full_size);
                let region = Rect::at(Vec2::new(x, y) * kept, Vec2::new(width, height) * kept);
                Found {
                    size,
                    texels: Some(picture.texels),
                    region,
                    asset: texture.sprite.is_some().then_some(asset),
                }
            }
        };
        self.found[usize::from(is_fine)].insert(name.clone(), found.clone());
        Some(found)
    }
}
