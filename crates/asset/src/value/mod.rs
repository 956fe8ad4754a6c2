//! The types that properties hold, each beside its grammar and its USS text.

mod animation;
mod background;
pub(crate) mod calc;
mod color;
mod compute;
mod cursor;
mod filter;
mod font;
mod gradient;
mod grid_areas;
mod grid_placement;
mod grid_tracks;
mod image;
mod keyword;
mod layers;
mod length;
mod line;
mod list;
pub(crate) mod reader;
mod reference;
mod shadow;
mod text;
mod timing_function;
mod transform;
mod transition;
mod z_index;

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::color::Color;
pub(crate) use animation::{
    ANIMATION_DIRECTIONS, ANIMATION_DURATIONS, ANIMATION_NAMES, FILL_MODES, PLAY_STATES, animation,
};
pub use animation::{IterationCount, Keyframe, Keyframes};
pub use background::{BackgroundPosition, BackgroundRepeat, BackgroundSize, ClipPadding, ClipSoftness};
pub use calc::Calc;
pub use compute::{Needs, Relative, Surroundings};
pub use cursor::Cursor;
pub use filter::{Filter, Filters};
pub use font::{FontFamily, FontWeight, LineHeight};
pub use gradient::{GradientShape, GradientStop, RadialSize, StyleGradient};
pub use grid_areas::{GridArea, GridAreas};
pub use grid_placement::GridLine;
pub use grid_tracks::{
    AutoTracks, GridTemplate, Repetitions, TrackBreadth, TrackGroup, TrackPart, TrackSize,
};
pub use image::StyleImage;
pub use keyword::*;
pub use layers::Layers;
pub use length::{AspectRatio, Length};
pub use line::OutlineColor;
pub use list::List;
pub use reference::AssetRef;
pub(crate) use reference::Quoted;
pub use shadow::{BoxShadow, DropShadow};
pub use text::{TextAutoSize, TextShadow};
pub use timing_function::TimingFunction;
pub use transform::{Rotate, Scale, TransformOrigin, Translate};
pub use transition::Time;
pub use z_index::ZIndex;

use crate::Name;

/// A type that a property can hold.
pub trait PropertyType: Clone + PartialEq + fmt::Display {
    /// Wraps the value for a declaration.
    fn into_value(self) -> Value;

    /// Unwraps a declaration's value, if it is of this type.
    fn from_value(value: &Value) -> Option<Self>;

    /// What Unity makes of a value that it cannot read, where that is not the property's initial value.
    #[doc(hidden)]
    fn misread() -> Option<Self> {
        None
    }
}

macro_rules! values {
    ($($variant:ident($type:ty) $(misread $misread:expr)?,)*) => {
        /// The value of one longhand, whatever its type.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[expect(missing_docs, reason = "each variant is named after the type that it holds")]
        #[non_exhaustive]
        pub enum Value {
            /// The property's initial value.
            Initial,
            /// The parent's value if the property is inherited, otherwise the initial one.
            Unset,
            /// The parent's value.
            Inherit,
            /// A value that is worked out on the element.
            Relative(Relative),
            /// A keyword, by its stable id within the property's keyword type.
            Keyword(u8),
            /// What [`InlineStyle::shown`](crate::InlineStyle::shown) sets, and the `display` that code had set before.
            Shown(bool, Option<Display>),
            $($variant($type),)*
        }

        $(impl PropertyType for $type {
            fn into_value(self) -> Value {
                Value::$variant(self)
            }

            fn from_value(value: &Value) -> Option<Self> {
                match value {
                    Value::$variant(inner) => Some(Clone::clone(inner)),
                    _ => None,
                }
            }

            $(fn misread() -> Option<Self> {
                Some($misread)
            })?
        })*
    };
}

values! {
    Number(f32) misread 0.0,
    Integer(i32),
    Bool(bool),
    Length(Length) misread Length::ZERO,
    Color(Color) misread Color::TRANSPARENT,
    Asset(AssetRef),
    AspectRatio(AspectRatio),
    BackgroundPosition(BackgroundPosition),
    BackgroundRepeat(BackgroundRepeat),
    BackgroundSize(BackgroundSize),
    Translate(Translate),
    Rotate(Rotate),
    Scale(Scale),
    TransformOrigin(TransformOrigin),
    Filters(Filters),
    TextShadow(TextShadow),
    TextAutoSize(TextAutoSize),
    Cursor(Cursor),
    Names(List<Name>),
    Times(List<Time>),
    Easings(List<TimingFunction>),
    IterationCounts(List<IterationCount>),
    Directions(List<AnimationDirection>),
    FillModes(List<FillMode>),
    PlayStates(List<PlayState>),
    ClipPadding(ClipPadding),
    ClipSoftness(ClipSoftness),
    Gradient(Arc<StyleGradient>),
    GridTemplate(GridTemplate),
    GridAreas(GridAreas),
    AutoTracks(AutoTracks),
    GridLine(GridLine),
    FontWeight(FontWeight),
    FontFamilies(List<FontFamily>),
    ZIndex(ZIndex),
    BoxShadows(List<BoxShadow>),
    OutlineColor(OutlineColor),
    Images(List<StyleImage>),
    BackgroundPositions(List<BackgroundPosition>),
    BackgroundRepeats(List<BackgroundRepeat>),
    BackgroundSizes(List<BackgroundSize>),
}
