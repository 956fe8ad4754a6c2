//! Images: textures, sprites, vector images, and slots for the host's own pictures.

use serde::{Deserialize, Serialize};

use crate::{Color, Name};

/// What a `background-image` or an Image element can show.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Image {
    /// A picture file, or a sprite within one.
    Texture(Texture),
    /// Filled paths.
    Vector(VectorImage),
    /// A picture that the host supplies at run time, as a RenderTexture is in Unity.
    Slot {
        /// Its width and height until it is supplied.
        size: [f32; 2],
    },
}

impl Image {
    /// The natural width and height, in UI pixels, as a background has them.
    pub fn size(&self) -> [f32; 2] {
        match self {
            Self::Texture(Texture { size, .. })
            | Self::Vector(VectorImage { size, .. })
            | Self::Slot { size } => *size,
        }
    }

    pub(crate) fn validate(&self) -> Result<(), &'static str> {
        let Self::Vector(VectorImage { shapes, .. }) = self else { return Ok(()) };
        if shapes.iter().any(|shape| shape.paint.stop_count() > Gradient::STOP_LIMIT) {
            return Err("a gradient has more stops than the limit");
        }
        Ok(())
    }
}

/// A rectangle of a PNG, JPEG or TGA file, which is decoded when first shown.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Texture {
    /// The name of the file in the bundle.
    pub file: Name,
    /// The part of the file to show, in its own pixels from the top left: x, y, width, height.
    pub region: [f32; 4],
    /// The size of that part as Unity imports it, after its maximum size and power-of-two resizing.
    /// Slices and borders count in these pixels.
    pub size: [f32; 2],
    /// The longest side to keep of the whole file; a larger one may be scaled down when decoded.
    pub max_size: u32,
    /// How it is sampled.
    pub filter: TextureFilter,
    /// Where its alpha comes from.
    pub alpha: AlphaSource,
    /// What a sprite has and a plain texture has not.
    pub sprite: Option<Sprite>,
    /// The name of an `@2x` image to show instead when the panel's scale is above 1.
    pub high_resolution: Option<Name>,
}

impl Texture {
    /// The whole of a file of the given size, smoothly sampled.
    pub fn whole(file: Name, width: u32, height: u32) -> Self {
        let size = [width as f32, height as f32];
        Self {
            file,
            region: [0.0, 0.0, size[0], size[1]],
            size,
            max_size: width.max(height),
            filter: TextureFilter::Smooth,
            alpha: AlphaSource::File,
            sprite: None,
            high_resolution: None,
        }
    }
}

/// A texture's settings as a sprite.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprite {
    /// The nine-slice borders: top, right, bottom, left.
    pub border: [f32; 4],
    /// One pixel of a border covers the panel's reference pixels per unit, divided by this.
    pub pixels_per_unit: f32,
    /// Polygons that cover all that is not transparent, in fractions of the region from its top left.
    /// With none, the whole region is covered.
    pub outline: Vec<Vec<[f32; 2]>>,
}

/// How a texture is sampled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum TextureFilter {
    /// Blended between texels.
    Smooth,
    /// The nearest texel, for pixel art.
    Point,
}

/// Where a texture's alpha comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum AlphaSource {
    /// The file's own.
    File,
    /// Nowhere: it is opaque.
    Opaque,
    /// The mean of red, green and blue.
    Grey,
}

/// A picture made of filled paths. Strokes and transforms have been turned into fills at import.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct VectorImage {
    /// The width and height of the space that the paths are in.
    pub size: [f32; 2],
    /// The shapes, from back to front.
    pub shapes: Vec<VectorShape>,
}

/// One filled path.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct VectorShape {
    /// The outline.
    pub path: Vec<PathStep>,
    /// Whether the inside follows the even-odd rule, rather than the non-zero one.
    pub even_odd: bool,
    /// What fills it.
    pub paint: VectorPaint,
}

/// One step along an outline. The last point of each is where it ends.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum PathStep {
    /// Starts a new outline.
    Move([f32; 2]),
    /// A straight line.
    Line([f32; 2]),
    /// A quadratic curve.
    Quadratic([f32; 2], [f32; 2]),
    /// A cubic curve.
    Cubic([f32; 2], [f32; 2], [f32; 2]),
    /// A straight line back to the start.
    Close,
}

/// What fills a shape.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum VectorPaint {
    /// One colour.
    Solid(Color),
    /// A gradient whose offset is x in its own space.
    Linear(Gradient),
    /// A gradient whose offset is the distance from the origin of its own space.
    Radial(Gradient),
}

impl VectorPaint {
    /// None for one colour.
    #[doc(hidden)]
    pub fn stop_count(&self) -> usize {
        match self {
            Self::Solid(_) => 0,
            Self::Linear(gradient) | Self::Radial(gradient) => gradient.stops.len(),
        }
    }
}

impl From<Color> for VectorPaint {
    fn from(color: Color) -> Self {
        Self::Solid(color)
    }
}

/// Colours along an offset from 0 to 1, held beyond both ends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gradient {
    /// From the gradient's space to the image's, by columns: the x axis, the y axis, the origin.
    pub transform: [f32; 6],
    /// Offsets in rising order, each with its colour.
    pub stops: Vec<(f32, Color)>,
}

impl Gradient {
    /// The most stops that a gradient of a vector image has. Every pixel of it looks at each.
    pub const STOP_LIMIT: usize = 1024;
}
