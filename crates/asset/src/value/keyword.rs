//! The properties' keywords. The numbers are stored in bundles, so they never change. Inside another value a
//! keyword is stored by its position, so each list also stays in order and without gaps.
//!
//! Those that Unity lacks on a property that it has follow `; extended`.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::reader::Grammar;
use super::{PropertyType, Value};

macro_rules! keywords {
    ($($(#[$doc:meta])* $type:ident {
        0 $first:ident $first_text:literal $(, $id:literal $variant:ident $text:literal)* $(,)?
        $(; extended $($extended_id:literal $extended:ident $extended_text:literal),* $(,)?)?
    })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[repr(u8)]
        pub enum $type {
            #[doc = concat!("`", $first_text, "`")]
            #[default]
            $first = 0,
            $(#[doc = concat!("`", $text, "`")] $variant = $id,)*
            $($(#[doc = concat!("`", $extended_text, "`, in the extended dialect")] $extended = $extended_id,)*)?
        }

        impl $type {
            const KEYWORDS: &[(&str, Self)] = &[($first_text, Self::$first), $(($text, Self::$variant),)*];

            pub(crate) const GRAMMAR: Grammar<Self> = Grammar {
                syntax: concat!($first_text, $(" | ", $text,)* $($(" | ", $extended_text, "†",)*)?),
                read: |reader| {
                    let extended: &[(&str, Self)] = &[$($(($extended_text, Self::$extended),)*)?];
                    reader.one_of(Self::KEYWORDS).or_else(|| reader.extended(|reader| reader.one_of(extended)))
                },
            };
        }

        impl PropertyType for $type {
            fn into_value(self) -> Value {
                Value::Keyword(self as u8)
            }

            fn from_value(value: &Value) -> Option<Self> {
                match value {
                    Value::Keyword(0) => Some(Self::$first),
                    $(Value::Keyword($id) => Some(Self::$variant),)*
                    $($(Value::Keyword($extended_id) => Some(Self::$extended),)*)?
                    _ => None,
                }
            }

            fn misread() -> Option<Self> {
                Some(Self::$first)
            }
        }

        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str(match self {
                    Self::$first => $first_text,
                    $(Self::$variant => $text,)*
                    $($(Self::$extended => $extended_text,)*)?
                })
            }
        }
    )*};
}

keywords! {
    /// Whether an element takes part in layout and painting.
    Display { 0 Flex "flex", 1 None "none"; extended 2 Grid "grid" }
    /// Whether an element is placed by its parent's flex layout or by its own insets.
    Position { 0 Relative "relative", 1 Absolute "absolute" }
    /// The main axis of a container.
    FlexDirection { 0 Column "column", 1 ColumnReverse "column-reverse", 2 Row "row", 3 RowReverse "row-reverse" }
    /// Whether a container starts new lines.
    FlexWrap { 0 NoWrap "nowrap", 1 Wrap "wrap", 2 WrapReverse "wrap-reverse" }
    /// Placement along the main axis.
    Justify {
        0 FlexStart "flex-start", 1 FlexEnd "flex-end", 2 Center "center",
        3 SpaceBetween "space-between", 4 SpaceAround "space-around", 5 SpaceEvenly "space-evenly";
        extended 6 Start "start", 7 End "end", 8 Stretch "stretch", 9 Normal "normal",
    }
    /// Placement across the main axis.
    Align {
        0 Auto "auto", 1 FlexStart "flex-start", 2 FlexEnd "flex-end", 3 Center "center", 4 Stretch "stretch";
        extended 5 Start "start", 6 End "end", 7 Normal "normal", 8 Baseline "baseline",
    }
    /// Placement of a flex container's lines, or of a grid's rows.
    AlignContent {
        0 Auto "auto", 1 FlexStart "flex-start", 2 FlexEnd "flex-end", 3 Center "center", 4 Stretch "stretch";
        extended 5 Start "start", 6 End "end", 7 Normal "normal",
        8 SpaceBetween "space-between", 9 SpaceAround "space-around", 10 SpaceEvenly "space-evenly",
    }
    /// The order in which a grid's items take the free cells.
    GridAutoFlow { 0 Row "row", 1 Column "column", 2 RowDense "dense", 3 ColumnDense "column dense" }
    /// Whether an element clips its content.
    Overflow { 0 Visible "visible", 1 Hidden "hidden", 2 Scroll "scroll" }
    /// The box that an element clips to.
    OverflowClipBox { 0 PaddingBox "padding-box", 1 ContentBox "content-box" }
    /// Whether an element paints and can be hit.
    Visibility { 0 Visible "visible", 1 Hidden "hidden" }
    /// What a background is positioned from.
    Edge { 0 Center "center", 1 Left "left", 2 Right "right", 3 Top "top", 4 Bottom "bottom" }
    /// How a background repeats along one axis.
    Repeat { 0 NoRepeat "no-repeat", 1 Repeat "repeat", 2 Space "space", 3 Round "round" }
    /// How an image is fitted into a box.
    ImageFit { 0 StretchToFill "stretch-to-fill", 1 ScaleAndCrop "scale-and-crop", 2 ScaleToFit "scale-to-fit" }
    /// Whether the edges and centre of a nine-slice stretch or repeat.
    SliceType { 0 Sliced "sliced", 1 Tiled "tiled" }
    /// Bold and italic.
    FontStyle { 0 Normal "normal", 1 Bold "bold", 2 Italic "italic", 3 BoldAndItalic "bold-and-italic" }
    /// Where text sits in its content box.
    TextAlign {
        0 UpperLeft "upper-left", 1 UpperCenter "upper-center", 2 UpperRight "upper-right",
        3 MiddleLeft "middle-left", 4 MiddleCenter "middle-center", 5 MiddleRight "middle-right",
        6 LowerLeft "lower-left", 7 LowerCenter "lower-center", 8 LowerRight "lower-right",
    }
    /// Whether text leans; `auto` leaves it to `-unity-font-style`.
    FontSlant { 0 Auto "auto", 1 Normal "normal", 2 Italic "italic", 3 Oblique "oblique" }
    /// Where lines sit across their box; `auto` leaves it to `-unity-text-align`.
    LineAlign {
        0 Auto "auto", 1 Left "left", 2 Center "center", 3 Right "right", 4 Start "start", 5 End "end",
        6 Justify "justify",
    }
    /// Whether text wraps, and whether its trailing spaces count.
    WhiteSpace { 0 Normal "normal", 1 NoWrap "nowrap", 2 Pre "pre", 3 PreWrap "pre-wrap" }
    /// What ends text that is clipped.
    TextOverflow { 0 Clip "clip", 1 Ellipsis "ellipsis" }
    /// Where an ellipsis goes.
    TextOverflowPosition { 0 End "end", 1 Start "start", 2 Middle "middle" }
    /// Which of Unity's text engines a sheet asks for.
    TextGenerator { 0 Standard "standard", 1 Advanced "advanced" }
    /// How Unity's editor draws its own fonts.
    EditorTextRenderingMode { 0 Sdf "sdf", 1 Bitmap "bitmap" }
    /// A built-in mouse cursor.
    CursorShape {
        0 Arrow "arrow", 1 Text "text", 2 ResizeVertical "resize-vertical", 3 ResizeHorizontal "resize-horizontal",
        4 Link "link", 5 SlideArrow "slide-arrow", 6 ResizeUpRight "resize-up-right", 7 ResizeUpLeft "resize-up-left",
        8 MoveArrow "move-arrow", 9 RotateArrow "rotate-arrow", 10 ScaleArrow "scale-arrow", 11 ArrowPlus "arrow-plus",
        12 ArrowMinus "arrow-minus", 13 Pan "pan", 14 Orbit "orbit", 15 Zoom "zoom", 16 Fps "fps",
        17 SplitResizeUpDown "split-resize-up-down", 18 SplitResizeLeftRight "split-resize-left-right",
        19 NotAllowed "not-allowed",
    }
    /// A named curve of a transition or an animation.
    Easing {
        0 Ease "ease", 1 Linear "linear",
        2 EaseIn "ease-in", 3 EaseOut "ease-out", 4 EaseInOut "ease-in-out",
        5 EaseInSine "ease-in-sine", 6 EaseOutSine "ease-out-sine", 7 EaseInOutSine "ease-in-out-sine",
        8 EaseInCubic "ease-in-cubic", 9 EaseOutCubic "ease-out-cubic", 10 EaseInOutCubic "ease-in-out-cubic",
        11 EaseInCirc "ease-in-circ", 12 EaseOutCirc "ease-out-circ", 13 EaseInOutCirc "ease-in-out-circ",
        14 EaseInBack "ease-in-back", 15 EaseOutBack "ease-out-back", 16 EaseInOutBack "ease-in-out-back",
        17 EaseInElastic "ease-in-elastic", 18 EaseOutElastic "ease-out-elastic",
        19 EaseInOutElastic "ease-in-out-elastic",
        20 EaseInBounce "ease-in-bounce", 21 EaseOutBounce "ease-out-bounce", 22 EaseInOutBounce "ease-in-out-bounce",
    }
    /// At which ends of its range `steps()` jumps.
    StepPosition { 0 End "jump-end", 1 Start "jump-start", 2 Both "jump-both", 3 Neither "jump-none" }
    /// Which way each iteration of an animation runs.
    AnimationDirection { 0 Normal "normal", 1 Reverse "reverse", 2 Alternate "alternate", 3 AlternateReverse "alternate-reverse" }
    /// Whether an animation has an effect after its end, and during its delay.
    FillMode { 0 None "none", 1 Forwards "forwards", 2 Backwards "backwards", 3 Both "both" }
    /// Whether an animation moves on.
    PlayState { 0 Running "running", 1 Paused "paused" }
    /// How a picture covers its box; `auto` is UI Toolkit's own background rules.
    ImageType { 0 Auto "auto", 1 Simple "simple", 2 Sliced "sliced", 3 Tiled "tiled", 4 Filled "filled" }
    /// The shape in which a filled image is revealed.
    FillMethod {
        0 Radial360 "radial-360", 1 Radial180 "radial-180", 2 Radial90 "radial-90",
        3 Horizontal "horizontal", 4 Vertical "vertical",
    }
    /// Where a filled image starts.
    FillOrigin {
        0 Auto "auto", 1 Left "left", 2 Right "right", 3 Top "top", 4 Bottom "bottom",
        5 BottomLeft "bottom-left", 6 TopLeft "top-left", 7 TopRight "top-right", 8 BottomRight "bottom-right",
    }
    /// Whether an element's background masks its descendants.
    Mask { 0 None "none", 1 Graphic "graphic", 2 GraphicHidden "graphic-hidden" }
    /// Whether an element is a stacking context even if nothing else makes it one.
    Isolation { 0 Auto "auto", 1 Isolate "isolate" }
    /// Whether a border or an outline has a line, and what kind. Every kind is drawn solid.
    LineStyle {
        0 Solid "solid", 1 None "none", 2 Hidden "hidden", 3 Dotted "dotted", 4 Dashed "dashed", 5 Double "double",
        6 Groove "groove", 7 Ridge "ridge", 8 Inset "inset", 9 Outset "outset",
    }
}
