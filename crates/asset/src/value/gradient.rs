//! Gradients as CSS writes them.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::reader::Reader;
use crate::{BackgroundPosition, Color, Length, List, Unit};

/// A linear, radial or conic gradient.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StyleGradient {
    /// How it lies in a box.
    pub shape: GradientShape,
    /// Its colours, from start to end.
    pub stops: List<GradientStop>,
    /// Whether the stops start over after the last.
    pub repeats: bool,
}

/// One colour of a gradient.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct GradientStop {
    /// Nothing for a hint, which says where the colours on each side of it are mixed half and half.
    pub color: Option<Color>,
    /// How far along it is; in a conic gradient, as a percentage of a turn. Those that are `Auto` are
    /// spread evenly between their neighbours.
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
        /// The point, across and down.
        center: [BackgroundPosition; 2],
    },
    /// Clockwise around a point.
    Conic {
        /// Where it starts, clockwise from up.
        degrees: f32,
        /// The point, across and down.
        center: [BackgroundPosition; 2],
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
    /// The most stops that one gradient has. Every pixel of it looks at each.
    pub const STOP_LIMIT: usize = 256;

    pub(super) fn read(reader: &mut Reader) -> Option<Self> {
        let (name, arguments) = reader.function()?;
        let plain_name = name.strip_prefix("repeating-");
        let read_shape = match plain_name.unwrap_or(name) {
            "linear-gradient" => GradientShape::read_linear,
            "radial-gradient" => GradientShape::read_radial,
            "conic-gradient" => GradientShape::read_conic,
            _ => return None,
        };
        arguments.whole(|arguments| {
            // A shape that is left out reads as the default one, and has no comma after it.
            let is_comma_first = { *arguments }.comma();
            let is_left_out = { *arguments }.color().is_some();
            let shape =
                read_shape(arguments).filter(|_| is_left_out || !is_comma_first && arguments.comma())?;
            let stops = read_stops(arguments, matches!(shape, GradientShape::Conic { .. }))?;
            Some(Self { shape, stops, repeats: plain_name.is_some() })
        })
    }
}

fn read_stops(reader: &mut Reader, are_angles: bool) -> Option<List<GradientStop>> {
    let position = |reader: &mut Reader| {
        if !are_angles {
            return reader.length();
        }
        let share = angle(reader).map(|degrees| degrees / 3.6).or_else(|| reader.with_unit(Unit::Percent));
        share.map(Length::Percent)
    };
    let mut stops = Vec::new();
    while stops.is_empty() || reader.comma() {
        if !stops.is_empty()
            && let Some(hint) = position(reader)
        {
            stops.push(GradientStop { color: None, position: hint });
            reader.comma().then_some(())?;
        }
        let color = Some(reader.color()?);
        stops.push(GradientStop { color, position: position(reader).unwrap_or(Length::Auto) });
        stops.extend(position(reader).map(|position| GradientStop { color, position }));
    }
    (stops.len() <= StyleGradient::STOP_LIMIT).then(|| stops.into_iter().collect())
}

fn angle(reader: &mut Reader) -> Option<f32> {
    reader.degrees().or_else(|| reader.attempt(|reader| reader.bare_number().filter(|number| *number == 0.0)))
}

fn center(reader: &mut Reader) -> Option<[BackgroundPosition; 2]> {
    if reader.keyword("at") {
        BackgroundPosition::read_point(reader)
    } else {
        Some([BackgroundPosition::CENTER; 2])
    }
}

impl GradientShape {
    fn read_conic(reader: &mut Reader) -> Option<Self> {
        let degrees = if reader.keyword("from") { angle(reader)? } else { 0.0 };
        Some(Self::Conic { degrees, center: center(reader)? })
    }

    fn read_linear(reader: &mut Reader) -> Option<Self> {
        if !reader.keyword("to") {
            return Some(Self::Linear(angle(reader).unwrap_or(180.0)));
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
        let radii = [(); 2].map(|()| reader.distance());
        let size = match (is_circle.or_else(|| form(reader)), reach, radii) {
            (is_circle, _, [None, _]) => {
                let [is_farthest, is_corner] = reach.unwrap_or([true, true]);
                RadialSize::Reach { is_circle: is_circle == Some(true), is_farthest, is_corner }
            }
            (None | Some(true), None, [Some(radius @ Length::Px(_)), None]) => RadialSize::Radii([radius; 2]),
            (None | Some(false), None, [Some(x), Some(y)]) => RadialSize::Radii([x, y]),
            _ => return None,
        };
        Some(Self::Radial { size, center: center(reader)? })
    }
}

impl fmt::Display for StyleGradient {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if self.repeats { "repeating-" } else { "" })?;
        match self.shape {
            GradientShape::Linear(degrees) => write!(f, "linear-gradient({degrees}deg"),
            GradientShape::ToCorner { is_right, is_bottom } => {
                let across = if is_right { "right" } else { "left" };
                write!(f, "linear-gradient(to {across} {}", if is_bottom { "bottom" } else { "top" })
            }
            GradientShape::Radial { size, center: [x, y] } => write!(f, "radial-gradient({size} at {x} {y}"),
            GradientShape::Conic { degrees, center: [x, y] } => {
                write!(f, "conic-gradient(from {degrees}deg at {x} {y}")
            }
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
        match (self.color, self.position) {
            (Some(color), Length::Auto | Length::None) => color.fmt(f),
            (Some(color), position) => write!(f, "{color} {position}"),
            (None, position) => position.fmt(f),
        }
    }
}
