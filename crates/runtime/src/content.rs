//! What an element shows inside its box.

use std::sync::Arc;

use uitk_asset::{AssetRef, Color, Image, ImageFit, Name, TextAlign, TextOverflow, TextOverflowPosition};
use uitk_render::{MeshModifier, RenderData};
use uitk_style::ComputedStyle;
use uitk_text::{ShapedText, TextDirection, TextEngine, TextOptions};

use crate::element::Marked;
use crate::{Canvas, ElementId};

#[derive(Default)]
pub(crate) struct Content {
    pub text: Option<Text>,
    /// The part that holds the text instead.
    pub text_part: Option<ElementId>,
    pub graphics: Option<Box<Graphics>>,
}

pub(crate) struct Text {
    pub source: Arc<str>,
    /// How the element reads its texts.
    pub options: TextOptions,
    /// Whether this one text is to be shown as it is, whatever the options say.
    pub is_plain: bool,
    /// Nothing while it is stale.
    pub shaped: Option<ShapedText>,
    pub marked: Option<Box<Marked>>,
    /// Nothing until layout asks for the baseline.
    pub baseline_is_for: Option<Placing>,
}

/// The properties that move a text's baseline, though they otherwise call only for a repaint.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Placing(TextAlign, TextOverflow, TextOverflowPosition);

impl Placing {
    pub fn of(style: &ComputedStyle) -> Self {
        Self(style.inherited.text_align, style.text_box.text_overflow, style.text_box.text_overflow_position)
    }
}

impl Text {
    pub fn new(direction: TextDirection) -> Self {
        let options = TextOptions { rich: true, direction, ..TextOptions::default() };
        Self {
            source: Arc::default(),
            options,
            is_plain: false,
            shaped: None,
            marked: None,
            baseline_is_for: None,
        }
    }

    pub fn shaped(&mut self, engine: &mut TextEngine, style: &ComputedStyle, scale: f32) -> &ShapedText {
        self.shaped.get_or_insert_with(|| {
            let style = &*style.inherited;
            // As in Unity, text with no font has no size and is not drawn.
            let has_font =
                style.font.0.is_some() || style.font_definition.0.is_some() || !style.font_family.is_empty();
            let plain = TextOptions { rich: false, parse_escapes: false, ..self.options };
            engine.shape(
                if has_font { &self.source } else { "" },
                style,
                scale,
                if self.is_plain { plain } else { self.options },
            )
        })
    }
}

pub(crate) type Drawing = dyn FnMut(&mut Canvas) + Send;

/// What few elements have.
#[derive(Default)]
pub(crate) struct Graphics {
    pub picture: Picture,
    pub override_image: Option<Name>,
    pub drawing: Option<Box<Drawing>>,
    pub modifiers: Vec<Box<dyn MeshModifier>>,
}

impl Graphics {
    /// The image in the content box.
    pub fn picture_source(&self) -> Option<&Name> {
        self.picture.image.0.as_ref().map(|image| self.override_image.as_ref().unwrap_or(image))
    }

    /// The image that replaces the style's background.
    pub fn background_override(&self) -> Option<&Name> {
        self.override_image.as_ref().filter(|_| self.picture.image.0.is_none())
    }

    /// The picture's natural size, in UI pixels.
    pub fn picture_size(
        &self,
        data: &RenderData,
        bundle: &uitk_asset::Bundle,
        reference_pixels_per_unit: f32,
    ) -> [f32; 2] {
        let Some((name, size)) = self.picture_source().and_then(|name| Some((name, data.image_size(name)?)))
        else {
            return [0.0; 2];
        };
        let [.., width, height] = self.picture.uv;
        match bundle.images.get(name.as_str()).map(AsRef::as_ref) {
            Some(Image::Texture(uitk_asset::Texture { sprite: Some(sprite), .. })) => {
                (size * reference_pixels_per_unit / sprite.pixels_per_unit).into()
            }
            _ => [size.x * width.abs(), size.y * height.abs()],
        }
    }
}

/// An image in an element's content box, which also gives a childless element its size.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    /// The image.
    pub image: AssetRef,
    /// How it is fitted; by default, whole and in its own shape.
    pub fit: ImageFit,
    /// Multiplies every texel.
    pub tint: Color,
    /// The part to show: x, y, width and height, in fractions of the image from its bottom left.
    pub uv: [f32; 4],
}

impl Default for Picture {
    fn default() -> Self {
        Self {
            image: AssetRef::NONE,
            fit: ImageFit::ScaleToFit,
            tint: Color::WHITE,
            uv: [0.0, 0.0, 1.0, 1.0],
        }
    }
}

impl From<&str> for Picture {
    fn from(image: &str) -> Self {
        Self { image: image.into(), ..Self::default() }
    }
}

/// `text`, written so that rich text shows it as it is. Use it for a player's name inside markup of your own.
pub fn escape_markup(text: &str) -> String {
    text.replace('<', "<noparse><</noparse>")
}
