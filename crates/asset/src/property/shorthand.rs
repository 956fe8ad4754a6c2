//! Shorthands, and how each spreads its value over its longhands.

use super::box_shorthand::{background, background_positions, border, outline};
use super::font_shorthand::font;
use super::generate::named_ids;
use super::{Longhands, Property};
use crate::value::reader::Reader;
use crate::value::*;
use crate::{Dialect, Name};

macro_rules! shorthands {
    ($($id:literal $variant:ident $name:literal [$($longhand:ident)*], $syntax:literal, $read:ident $($dialect:ident)?;)*) => {
        named_ids! {
            /// A property that sets several longhands.
            Shorthand { $($id $variant $name)* }
        }

        impl Shorthand {
            /// The longhands that it sets, all of them every time.
            pub fn longhands(self) -> &'static [Property] {
                match self { $(Self::$variant => &[$(Property::$longhand),*],)* }
            }

            /// The values that it takes, in the notation of CSS specifications.
            pub fn syntax(self) -> &'static str {
                match self { $(Self::$variant => $syntax,)* }
            }

            pub(super) fn dialect(self) -> Dialect {
                match self { $(Self::$variant => [$(Dialect::$dialect,)? self.longhands()[0].dialect()][0],)* }
            }

            pub(super) fn read(self, reader: &mut Reader) -> Option<Longhands> {
                let longhands = self.longhands().iter().copied();
                Some(match self { $(Self::$variant => longhands.zip($read(reader, self)?).collect(),)* })
            }
        }
    };
}

shorthands! {
    1 Margin "margin" [MarginTop MarginRight MarginBottom MarginLeft], "[<length> | <percentage> | auto]{1,4}", sides;
    2 Padding "padding" [PaddingTop PaddingRight PaddingBottom PaddingLeft], "[<length> | <percentage>]{1,4}", sides;
    3 BorderWidth "border-width" [BorderTopWidth BorderRightWidth BorderBottomWidth BorderLeftWidth],
        "<length>{1,4}", sides;
    4 BorderColor "border-color" [BorderTopColor BorderRightColor BorderBottomColor BorderLeftColor],
        "<color>{1,4}", sides;
    5 BorderRadius "border-radius"
        [BorderTopLeftRadius BorderTopRightRadius BorderBottomRightRadius BorderBottomLeftRadius],
        "[<length> | <percentage>]{1,4}", sides;
    6 Flex "flex" [FlexGrow FlexShrink FlexBasis], "none | [<number>{1,2} || <length> | <percentage> | auto]", flex;
    7 BackgroundPosition "background-position" [BackgroundPositionX BackgroundPositionY],
        "<edge>{1,2} | [<length> | <percentage>]{2} | [<edge> [<length> | <percentage>]?]{2} | <position>#†", background_position;
    8 BackgroundScaleMode "-unity-background-scale-mode"
        [BackgroundPositionX BackgroundPositionY BackgroundRepeat BackgroundSize],
        "stretch-to-fill | scale-and-crop | scale-to-fit", scale_mode;
    9 TextOutline "-unity-text-outline" [TextOutlineWidth TextOutlineColor], "<length> || <color>", text_outline;
    10 Transition "transition" [TransitionProperty TransitionDuration TransitionDelay TransitionTimingFunction],
        "none | [<property> || <time> <time>? || <easing>]#", transition;
    70 Animation "animation"
        [AnimationName AnimationDuration AnimationTimingFunction AnimationDelay AnimationIterationCount AnimationDirection
            AnimationFillMode AnimationPlayState],
        "[<name> || <time> <time>? || <easing> || <count> || <direction> || <fill-mode> || <play-state>]#", animation;
    11 Gap "gap" [RowGap ColumnGap], "[<length> | <percentage>]{1,2}", gap;
    55 Border "border" [BorderTopStyle BorderTopWidth BorderTopColor BorderRightStyle BorderRightWidth BorderRightColor
        BorderBottomStyle BorderBottomWidth BorderBottomColor BorderLeftStyle BorderLeftWidth BorderLeftColor],
        "[none | solid] || <line-width> || <color>", border;
    56 BorderTop "border-top" [BorderTopStyle BorderTopWidth BorderTopColor],
        "[none | solid] || <line-width> || <color>", border;
    57 BorderRight "border-right" [BorderRightStyle BorderRightWidth BorderRightColor],
        "[none | solid] || <line-width> || <color>", border;
    58 BorderBottom "border-bottom" [BorderBottomStyle BorderBottomWidth BorderBottomColor],
        "[none | solid] || <line-width> || <color>", border;
    59 BorderLeft "border-left" [BorderLeftStyle BorderLeftWidth BorderLeftColor],
        "[none | solid] || <line-width> || <color>", border;
    60 BorderStyle "border-style" [BorderTopStyle BorderRightStyle BorderBottomStyle BorderLeftStyle], "[none | solid]{1,4}", sides;
    61 Outline "outline" [OutlineStyle OutlineWidth OutlineColor], "[none | solid] || <line-width> || <color>", outline;
    62 Background "background"
        [BackgroundColor BackgroundImage BackgroundPositionX BackgroundPositionY BackgroundRepeat BackgroundSize],
        "[[<url> | <gradient> | none] || <position> [/ <size>]? || <repeat> || <color>]#", background Extended;
    50 Font "font" [FontSlant FontWeight FontSize LineHeight FontFamily],
        "[<font-style> || <font-weight>]? <font-size> [/ <line-height>]? <font-family>", font;
    40 Inset "inset" [Top Right Bottom Left], "[<length> | <percentage> | auto]{1,4}", sides Extended;
    41 GridRow "grid-row" [GridRowStart GridRowEnd], "<grid-line> [/ <grid-line>]?", grid_axis Extended;
    42 GridColumn "grid-column" [GridColumnStart GridColumnEnd], "<grid-line> [/ <grid-line>]?", grid_axis Extended;
    43 GridArea "grid-area" [GridRowStart GridColumnStart GridRowEnd GridColumnEnd],
        "<grid-line> [/ <grid-line>]{0,3}", grid_area Extended;
    44 PlaceItems "place-items" [AlignItems JustifyItems], "<align-items> <justify-items>?", place Extended;
    45 PlaceSelf "place-self" [AlignSelf JustifySelf], "<align-self> <justify-self>?", place Extended;
    46 PlaceContent "place-content" [AlignContent JustifyContent], "<align-content> <justify-content>?", place Extended;
}

fn sides(reader: &mut Reader, shorthand: Shorthand) -> Option<[Value; 4]> {
    let side = shorthand.longhands()[0];
    reader.sides(|reader| {
        // A value that Unity cannot read still takes its place among the four.
        side.read(reader).or_else(|| reader.lenient.then(|| reader.skip().map(|()| side.misread()))?)
    })
}

fn gap(reader: &mut Reader, _: Shorthand) -> Option<[Value; 2]> {
    let between_rows = reader.length()?;
    Some([between_rows, reader.length().unwrap_or(between_rows)].map(Value::Length))
}

fn grid_axis(reader: &mut Reader, _: Shorthand) -> Option<[Value; 2]> {
    Some(GridLine::read_several(reader)?.map(Value::GridLine))
}

fn grid_area(reader: &mut Reader, _: Shorthand) -> Option<[Value; 4]> {
    Some(GridLine::read_several(reader)?.map(Value::GridLine))
}

/// A lone keyword is read twice.
fn place(reader: &mut Reader, shorthand: Shorthand) -> Option<[Value; 2]> {
    let (longhands, mut again) = (shorthand.longhands(), *reader);
    let align = longhands[0].read(reader)?;
    Some([align, longhands[1].read(reader).or_else(|| longhands[1].read(&mut again))?])
}

/// Unlike CSS, a lone basis does not grow, and a third bare number is a second shrink factor.
fn flex(reader: &mut Reader, _: Shorthand) -> Option<[Value; 3]> {
    let values =
        |grow, shrink, basis| Some([Value::Number(grow), Value::Number(shrink), Value::Length(basis)]);
    if reader.keyword("none") {
        return values(0.0, 0.0, Length::Auto);
    }
    let leading_basis = flex_basis(reader);
    let Some(grow) = reader.bare_number() else {
        return values(if leading_basis? == Length::Auto { 1.0 } else { 0.0 }, 1.0, leading_basis?);
    };
    let shrink = reader.bare_number().unwrap_or(1.0);
    match leading_basis.or_else(|| flex_basis(reader)) {
        Some(basis) => values(grow, shrink, basis),
        None => values(grow, reader.bare_number().unwrap_or(shrink), Length::Percent(0.0)),
    }
}

fn flex_basis(reader: &mut Reader) -> Option<Length> {
    if reader.keyword("auto") { Some(Length::Auto) } else { reader.length_with_unit() }
}

fn background_position(reader: &mut Reader, _: Shorthand) -> Option<[Value; 2]> {
    reader.attempt(unitys_background_position).or_else(|| reader.extended(background_positions))
}

fn unitys_background_position(reader: &mut Reader) -> Option<[Value; 2]> {
    let edge_with_offset =
        |reader: &mut Reader| Some(((Edge::GRAMMAR.read)(reader)?, reader.length_with_unit()));
    let position =
        |edge, offset: Option<Length>| BackgroundPosition { edge, offset: offset.unwrap_or(Length::ZERO) };
    let positions = match edge_with_offset(reader) {
        None => [position(Edge::Left, Some(reader.length()?)), position(Edge::Top, Some(reader.length()?))],
        Some((x, x_offset)) => {
            let (y, y_offset) =
                edge_with_offset(reader).or(x_offset.is_none().then_some((Edge::Center, None)))?;
            let swapped = matches!(x, Edge::Top | Edge::Bottom) || matches!(y, Edge::Left | Edge::Right);
            match (swapped, x_offset.or(y_offset)) {
                (false, _) => [position(x, x_offset), position(y, y_offset)],
                (true, None) => [position(y, None), position(x, None)],
                (true, Some(_)) => return None,
            }
        }
    };
    // Unity centres the image for every form that it does not know, however well the form starts.
    reader.is_empty().then(|| positions.map(Value::BackgroundPosition))
}

fn scale_mode(reader: &mut Reader, _: Shorthand) -> Option<[Value; 4]> {
    let size = BackgroundSize::from((ImageFit::GRAMMAR.read)(reader)?);
    let center = BackgroundPosition::CENTER.into_value();
    Some([center.clone(), center, BackgroundRepeat::NONE.into_value(), size.into_value()])
}

fn text_outline(reader: &mut Reader, _: Shorthand) -> Option<[Value; 2]> {
    let leading_color = reader.color();
    let width = reader.length_with_unit().map(Length::pixels).or_else(|| reader.pixels().map(|_| 0.0));
    let color = leading_color.or_else(|| reader.color());
    (width.is_some() || color.is_some())
        .then(|| [Value::Length(width.unwrap_or(0.0).into()), Value::Color(color.unwrap_or_default())])
}

#[derive(Default, PartialEq)]
struct TransitionItem {
    property: Option<Name>,
    duration: Option<Time>,
    delay: Option<Time>,
    easing: Option<TimingFunction>,
}

impl TransitionItem {
    fn read(reader: &mut Reader) -> Option<Self> {
        let mut item = Self::default();
        loop {
            let repeated = if let Some(time) = reader.time() {
                let slot = if item.duration.is_none() { &mut item.duration } else { &mut item.delay };
                slot.replace(time).is_some()
            } else if let Some(easing) = TimingFunction::read(reader) {
                item.easing.replace(easing).is_some()
            } else if let Some(property) = reader.attempt(Name::read_property) {
                item.property.replace(property).is_some()
            } else {
                return (item != Self::default()).then_some(item);
            };
            if repeated {
                return None;
            }
        }
    }
}

fn transition(reader: &mut Reader, _: Shorthand) -> Option<[Value; 4]> {
    let values = if reader.keyword("none") {
        [Value::Names(List::default()), Value::Initial, Value::Initial, Value::Initial]
    } else {
        let items = List::read(reader, TransitionItem::read)?;
        [
            Value::Names(
                items.iter().map(|item| item.property.clone().unwrap_or_else(|| "all".into())).collect(),
            ),
            Value::Times(items.iter().map(|item| item.duration.unwrap_or_default()).collect()),
            Value::Times(items.iter().map(|item| item.delay.unwrap_or_default()).collect()),
            Value::Easings(items.iter().map(|item| item.easing.unwrap_or_default()).collect()),
        ]
    };
    // One malformed item voids them all.
    reader.is_empty().then_some(values)
}
