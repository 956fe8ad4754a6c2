//! Gradients as CSS writes them, and the value that is an image or a gradient.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::reader::{Grammar, Reader};
use crate::{AssetRef, Color, Length, List, Name, PropertyType, TransformOrigin, Value};

/// What a style can paint over a box.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum StyleImage {
    /// Nothing.
    #[default]
    None,
    /// The image with this name.
    Asset(Name),
    /// A gradient, which takes the size of the box.
    Gradient(Arc<StyleGradient>),
}

impl StyleImage {
    pub(crate) const GRAMMAR: Grammar<Self> = Grammar {
        syntax: "<url> | linear-gradient() | radial-gradient() | none",
        read: |reader| {
            let gradient = reader.attempt(StyleGradient::read).map(Self::from);
            gradient.or_else(|| (AssetRef::OR_NONE.read)(reader).map(Self::from))
        },
    };

    /// Whether there is anything to paint.
    pub fn is_some(&self) -> bool {
        !matches!(self, Self::None)
    }

    /// The image's name, if it is an asset.
    pub fn asset(&self) -> Option<&Name> {
        if let Self::Asset(name) = self { Some(name) } else { None }
    }
}

impl From<AssetRef> for StyleImage {
    fn from(asset: AssetRef) -> Self {
        asset.0.map_or(Self::None, Self::Asset)
    }
}

impl From<&str> for StyleImage {
    fn from(name: &str) -> Self {
        Self::Asset(name.into())
    }
}

impl From<StyleGradient> for StyleImage {
    fn from(gradient: StyleGradient) -> Self {
        Self::Gradient(gradient.into())
    }
}

/// An image is stored as any other asset is, so a property can come to take gradients and bundles stay valid.
impl PropertyType for StyleImage {
    fn into_value(self) -> Value {
        match self {
            Self::Gradient(gradient) => Value::Gradient(gradient),
            other => Value::Asset(AssetRef(other.asset().cloned())),
        }
    }

    fn from_value(value: &Value) -> Option<Self> {
        match value {
            Value::Asset(asset) => Some(asset.clone().into()),
            Value::Gradient(gradient) => Some(Self::Gradient(gradient.clone())),
            _ => None,
        }
    }
}

impl fmt::Display for StyleImage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Gradient(gradient) => gradient.fmt(f),
            other => AssetRef(other.asset().cloned()).fmt(f),
        }
    }
}

/// A `linear-gradient()` or a `radial-gradient()`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StyleGradient {
    /// How it lies in a box.
    pub shape: GradientShape,
    /// Its colours, from start to end.
    pub stops: List<GradientStop>,
}

/// One colour of a gradient.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct GradientStop {
    /// The colour.
    pub color: Color,
    /// How far along it is. Those that are `Auto` are spread evenly between their neighbours.
    pub position: Length,
}

/// How a gradient lies in a box.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum GradientShape {
    /// Along a line at this many degrees clockwise from up.
    Linear(f32),
    /// Along the line toward a corner that puts the two neighbouring corners half way.
    ToCorner {
        /// Whether the corner is on the right.
        is_right: bool,
        /// Whether it is at the bottom.
        is_bottom: bool,
    },
    /// Outward from a point.
    Radial {
        /// Where it ends.
        size: RadialSize,
        /// The point, from the top left.
        center: [Length; 2],
    },
}

/// Where a radial gradient ends.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum RadialSize {
    /// At a side or a corner of the box.
    Reach {
        /// A circle, rather than an ellipse.
        is_circle: bool,
        /// The farthest, rather than the closest.
        is_farthest: bool,
        /// A corner, rather than a side.
        is_corner: bool,
    },
    /// At these radii, across and down.
    Radii([Length; 2]),
}

/// Each with whether it is the farthest, and whether it is a corner.
const REACHES: [(&str, [bool; 2]); 4] = [
    ("closest-side", [false, false]),
    ("closest-corner", [false, true]),
    ("farthest-side", [true, false]),
    ("farthest-corner", [true, true]),
];

impl StyleGradient {
    fn read(reader: &mut Reader) -> Option<Self> {
        let (name, arguments) = reader.function()?;
        let read_shape = match name.as_str() {
            "linear-gradient" => GradientShape::read_linear,
            "radial-gradient" => GradientShape::read_radial,
            _ => return None,
        };
        arguments.whole(|arguments| {
            // A shape that is left out reads as the default one, and has no comma after it.
            let is_comma_first = { *arguments }.comma();
            let is_left_out = { *arguments }.color().is_some();
            let shape =
                read_shape(arguments).filter(|_| is_left_out || !is_comma_first && arguments.comma())?;
            Some(Self { shape, stops: read_stops(arguments)? })
        })
    }
}

fn read_stops(reader: &mut Reader) -> Option<List<GradientStop>> {
    let mut stops = Vec::new();
    while stops.is_empty() || reader.comma() {
        let color = reader.color()?;
        stops.push(GradientStop { color, position: reader.length().unwrap_or(Length::Auto) });
        stops.extend(reader.length().map(|position| GradientStop { color, position }));
    }
    Some(stops.into_iter().collect())
}

impl GradientShape {
    fn read_linear(reader: &mut Reader) -> Option<Self> {
        if !reader.keyword("to") {
            let zero = |reader: &mut Reader| reader.bare_number().filter(|number| *number == 0.0);
            return Some(Self::Linear(reader.degrees().or_else(|| reader.attempt(zero)).unwrap_or(180.0)));
        }
        let across = |reader: &mut Reader| reader.one_of(&[("left", false), ("right", true)]);
        let (is_right, is_bottom) = (across(reader), reader.one_of(&[("top", false), ("bottom", true)]));
        Some(match (is_right.or_else(|| across(reader)), is_bottom) {
            (Some(is_right), Some(is_bottom)) => Self::ToCorner { is_right, is_bottom },
            (Some(is_right), None) => Self::Linear(if is_right { 90.0 } else { 270.0 }),
            (None, is_bottom) => Self::Linear(if is_bottom? { 180.0 } else { 0.0 }),
        })
    }

    fn read_radial(reader: &mut Reader) -> Option<Self> {
        let form = |reader: &mut Reader| reader.one_of(&[("circle", true), ("ellipse", false)]);
        let is_circle = form(reader);
        let reach = reader.one_of(&REACHES);
        let radii = [(); 2].map(|()| reader.length());
        let is_negative = radii.iter().flatten().any(|radius| radius.pixels() < 0.0);
        let size = match (is_circle.or_else(|| form(reader)), reach, radii) {
            (is_circle, _, [None, _]) => {
                let [is_farthest, is_corner] = reach.unwrap_or([true, true]);
                RadialSize::Reach { is_circle: is_circle == Some(true), is_farthest, is_corner }
            }
            _ if is_negative => return None,
            (None | Some(true), None, [Some(radius @ Length::Px(_)), None]) => RadialSize::Radii([radius; 2]),
            (None | Some(false), None, [Some(x), Some(y)]) => RadialSize::Radii([x, y]),
            _ => return None,
        };
        let center = match reader.keyword("at") {
            true => (TransformOrigin::GRAMMAR.read)(reader).map(|at| [at.x, at.y])?,
            false => [Length::Percent(50.0); 2],
        };
        Some(Self::Radial { size, center })
    }
}

impl fmt::Display for StyleGradient {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.shape {
            GradientShape::Linear(degrees) => write!(f, "linear-gradient({degrees}deg"),
            GradientShape::ToCorner { is_right, is_bottom } => {
                let across = if is_right { "right" } else { "left" };
                write!(f, "linear-gradient(to {across} {}", if is_bottom { "bottom" } else { "top" })
            }
            GradientShape::Radial { size, center: [x, y] } => write!(f, "radial-gradient({size} at {x} {y}"),
        }?;
        write!(f, ", {})", self.stops)
    }
}

impl fmt::Display for RadialSize {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Radii([x, y]) => write!(f, "{x} {y}"),
            Self::Reach { is_circle, is_farthest, is_corner } => {
                let (reach, _) = REACHES[2 * usize::from(is_farthest) + usize::from(is_corner)];
                write!(f, "{} {reach}", if is_circle { "circle" } else { "ellipse" })
            }
        }
    }
}

impl fmt::Display for GradientStop {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.position {
            Length::Auto | Length::None => self.color.fmt(f),
            position => write!(f, "{} {position}", self.color),
        }
    }
}
