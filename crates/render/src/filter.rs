//! The functions of the `filter` property, reduced to blurs, colour matrices and shadows.

use glam::{Mat2, Mat3, Mat4, Vec2, Vec3, Vec4};
use uitk_asset::{Color, DropShadow, Filter};

use crate::geometry::{non_negative, saturate};

/// Wider blurs are drawn at this standard deviation, in physical pixels.
const SIGMA_LIMIT: f32 = 128.0;
/// Nor is a shadow moved further than this.
const SHIFT_LIMIT: f32 = 512.0;

/// How many physical pixels filters spread content by, at a panel scale. Culling has to allow for it.
pub fn filter_reach(filters: &[Filter], scale: f32) -> f32 {
    filters.iter().filter_map(|&filter| Effect::new(filter, scale)).map(|effect| effect.reach()).sum()
}

/// One pass over a layer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Effect {
    /// A Gaussian blur with this standard deviation.
    Blur(f32),
    /// Maps straight-alpha sRGB to `matrix * color + offset`, clamped to 0..1.
    ColorMatrix { matrix: Mat4, offset: Vec4 },
    /// Puts beneath the picture its alpha, moved by the nearest whole pixels, blurred and in a straight colour.
    DropShadow { shift: Vec2, sigma: f32, color: Vec4 },
}

impl Effect {
    /// The matrices are those of <https://www.w3.org/TR/filter-effects-1/#ShorthandEquivalents>.
    pub fn new(filter: Filter, scale: f32) -> Option<Self> {
        let from_rows = |rows: [[f32; 3]; 3]| Mat3::from_cols_array_2d(&rows).transpose();
        let luminance = from_rows([[0.213, 0.715, 0.072]; 3]);
        let fractions = |color: Color| Vec4::from(color.to_array().map(f32::from)) / 255.0;
        let multiplying =
            |factors| Self::ColorMatrix { matrix: Mat4::from_diagonal(factors), offset: Vec4::ZERO };
        let mixing = |matrix, offset| Self::ColorMatrix {
            matrix: Mat4::from_mat3(matrix),
            offset: Vec3::splat(offset).extend(0.0),
        };
        let toward = |rows, amount| {
            mixing(Mat3::IDENTITY + (from_rows(rows) - Mat3::IDENTITY) * saturate(amount), 0.0)
        };
        match filter {
            Filter::Blur(sigma) => Self::Blur(sigma),
            Filter::Tint(color) => multiplying(fractions(color)),
            Filter::DropShadow(DropShadow { x, y, blur, color }) => {
                Self::DropShadow { shift: Vec2::new(x, y), sigma: blur, color: fractions(color) }
            }
            Filter::Brightness(amount) => multiplying(Vec3::splat(non_negative(amount)).extend(1.0)),
            Filter::Saturate(amount) => {
                mixing(luminance + (Mat3::IDENTITY - luminance) * non_negative(amount), 0.0)
            }
            Filter::Opacity(amount) => multiplying(Vec3::ONE.extend(saturate(amount))),
            Filter::Invert(amount) => {
                mixing(Mat3::IDENTITY * (1.0 - 2.0 * saturate(amount)), saturate(amount))
            }
            Filter::Contrast(amount) => {
                mixing(Mat3::IDENTITY * non_negative(amount), (1.0 - non_negative(amount)) / 2.0)
            }
            Filter::Grayscale(amount) => toward([[0.2126, 0.7152, 0.0722]; 3], amount),
            Filter::Sepia(amount) => {
                toward([[0.393, 0.769, 0.189], [0.349, 0.686, 0.168], [0.272, 0.534, 0.131]], amount)
            }
            Filter::HueRotate(degrees) => {
                let (sine, cosine) = degrees.to_radians().sin_cos();
                let quarter =
                    from_rows([[-0.213, -0.715, 0.928], [0.143, 0.140, -0.283], [-0.787, 0.715, 0.072]]);
                mixing(luminance + (Mat3::IDENTITY - luminance) * cosine + quarter * sine, 0.0)
            }
            Filter::Custom => return None,
        }
        .scaled(scale)
    }

    /// The effect in a space that is `scale` times finer, unless it would do nothing or is not a number.
    pub fn scaled(self, scale: f32) -> Option<Self> {
        match self {
            Self::Blur(sigma) => (sigma * scale > 0.1).then(|| Self::Blur((sigma * scale).min(SIGMA_LIMIT))),
            Self::ColorMatrix { matrix, offset } => {
                (matrix.is_finite() && offset.is_finite()).then_some(self)
            }
            Self::DropShadow { shift, sigma, color } => {
                (shift * scale).is_finite().then(|| Self::DropShadow {
                    shift: (shift * scale).clamp(Vec2::splat(-SHIFT_LIMIT), Vec2::splat(SHIFT_LIMIT)),
                    sigma: Self::Blur(sigma).scaled(scale).map_or(0.0, |blur| blur.sigma()),
                    color,
                })
            }
        }
    }

    /// The effect as it shows on the panel, under a node's transform.
    pub fn transformed(self, matrix: Mat2) -> Option<Self> {
        let scale = matrix.determinant().abs().sqrt();
        match self {
            Self::DropShadow { shift, sigma, color } => {
                Self::DropShadow { shift: matrix * shift / scale, sigma, color }.scaled(scale)
            }
            _ => self.scaled(scale),
        }
    }

    /// The standard deviation of its blur, or 0.
    pub fn sigma(&self) -> f32 {
        match *self {
            Self::Blur(sigma) | Self::DropShadow { sigma, .. } => sigma,
            Self::ColorMatrix { .. } => 0.0,
        }
    }

    pub fn reach(&self) -> f32 {
        match self {
            Self::Blur(sigma) => (3.0 * sigma + 1.0).ceil(),
            Self::DropShadow { shift, sigma, .. } => {
                shift.abs().max_element().ceil() + Self::Blur(*sigma).reach()
            }
            Self::ColorMatrix { .. } => 0.0,
        }
    }
}
