//! The shorthands for borders, the outline and the background, which read as in CSS.

use super::Shorthand;
use crate::Token;
use crate::value::reader::Reader;
use crate::value::*;

/// A style, a width and a colour, in any order.
fn line(
    reader: &mut Reader,
    style: fn(&mut Reader) -> Option<LineStyle>,
) -> Option<(LineStyle, Length, Color)> {
    let (mut found_style, mut width, mut color) = (None, None, None);
    for _ in 0..3 {
        found_style = found_style.or_else(|| style(reader));
        width = width.or_else(|| (Length::LINE_WIDTH.read)(reader));
        color = color.or_else(|| reader.color());
    }
    Some((found_style.unwrap_or(LineStyle::None), width.unwrap_or(Length::MEDIUM_LINE), color?))
}

/// The values of one side, over and over.
pub(super) fn border(reader: &mut Reader, _: Shorthand) -> Option<impl Iterator<Item = Value> + use<>> {
    let (style, width, color) = line(reader, LineStyle::GRAMMAR.read)?;
    Some([style.into_value(), width.into_value(), color.into_value()].into_iter().cycle())
}

pub(super) fn outline(reader: &mut Reader, _: Shorthand) -> Option<[Value; 3]> {
    let (style, width, color) = line(reader, LineStyle::OF_OUTLINE.read)?;
    Some([style.into_value(), width.into_value(), OutlineColor::from(color).into_value()])
}

#[derive(Default, PartialEq)]
struct Layer {
    image: Option<StyleImage>,
    position: Option<[BackgroundPosition; 2]>,
    size: Option<BackgroundSize>,
    repeat: Option<BackgroundRepeat>,
    color: Option<Color>,
}

impl Layer {
    fn read(reader: &mut Reader) -> Option<Self> {
        let mut layer = Self::default();
        for _ in 0..4 {
            layer.image = layer.image.or_else(|| (StyleImage::GRAMMAR.read)(reader));
            layer.repeat = layer.repeat.or_else(|| (BackgroundRepeat::GRAMMAR.read)(reader));
            layer.color = layer.color.or_else(|| reader.color());
            if layer.position.is_none() {
                layer.position = BackgroundPosition::read_point(reader);
                if layer.position.is_some() && reader.token(&Token::Slash) {
                    layer.size = Some((BackgroundSize::GRAMMAR.read)(reader)?);
                }
            }
        }
        (layer != Self::default()).then_some(layer)
    }
}

/// The value of a longhand that has one part of each layer.
fn of_each<Item, T: Clone>(layers: &[Item], part: impl Fn(&Item) -> T) -> Option<Value>
where
    Layers<T>: PropertyType,
{
    Layers::new(layers.iter().map(part).collect()).map(PropertyType::into_value)
}

/// What is left out takes its initial value in CSS, and not the one in USS, which stretches an image.
pub(super) fn background(reader: &mut Reader, _: Shorthand) -> Option<[Value; 6]> {
    let layers = List::read(reader, Layer::read)?;
    let (bottom, above) = layers.split_last()?;
    let position =
        |layer: &Layer| layer.position.unwrap_or([Edge::Left, Edge::Top].map(BackgroundPosition::at));
    let tiled = BackgroundRepeat { x: Repeat::Repeat, y: Repeat::Repeat };
    above.iter().all(|layer| layer.color.is_none()).then_some([
        bottom.color.unwrap_or(Color::TRANSPARENT).into_value(),
        of_each(&layers, |layer| layer.image.clone().unwrap_or_default())?,
        of_each(&layers, |layer| position(layer)[0])?,
        of_each(&layers, |layer| position(layer)[1])?,
        of_each(&layers, |layer| layer.repeat.unwrap_or(tiled))?,
        of_each(&layers, |layer| layer.size.unwrap_or(BackgroundSize::Size(Length::Auto, Length::Auto)))?,
    ])
}

/// `background-position` in all of CSS's forms, for any number of layers.
pub(super) fn background_positions(reader: &mut Reader) -> Option<[Value; 2]> {
    let points = List::read(reader, BackgroundPosition::read_point)?;
    Some([of_each(&points, |point| point[0])?, of_each(&points, |point| point[1])?])
}
