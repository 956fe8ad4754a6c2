//! Values between two values.

use uitk_asset::{
    Animation, AspectRatio, BackgroundSize, BoxShadow, ClipPadding, ClipSoftness, Color, Filter, Filters,
    Length, List, Property, Rotate, Scale, TextShadow, TransformOrigin, Translate, Value,
};

use super::{Lists, background, grid, shadow};

/// The sizes that an element's percentages refer to, in UI pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ReferenceSizes {
    /// The element's border box.
    pub own: [f32; 2],
    /// Its parent's content box.
    pub parent: [f32; 2],
}

impl ReferenceSizes {
    fn basis_of(self, property: Property) -> Option<f32> {
        use Property::*;
        match property {
            FontSize | LineHeight | LetterSpacing | WordSpacing | ParagraphSpacing | FlexBasis => None,
            Top | Bottom | Height | MinHeight | MaxHeight => Some(self.parent[1]),
            RowGap => Some(self.own[1]),
            ColumnGap
            | BorderTopLeftRadius
            | BorderTopRightRadius
            | BorderBottomRightRadius
            | BorderBottomLeftRadius => Some(self.own[0]),
            _ => Some(self.parent[0]),
        }
    }
}

/// `start` in the units of `end`; nothing if the value has to jump.
pub(super) fn start_value(
    property: Property,
    start: &Value,
    end: &Value,
    sizes: &dyn Fn() -> Option<ReferenceSizes>,
    lists: &mut Lists,
) -> Option<Value> {
    if property.animation() == Animation::Step {
        return Some(start.clone());
    }
    let own = |start, end, axis: usize| in_unit_of(start, end, || Some(sizes()?.own[axis]));
    let start = match (start, end) {
        (Value::Length(start), Value::Length(end)) => {
            Value::Length(in_unit_of(*start, *end, || sizes()?.basis_of(property))?)
        }
        (Value::Translate(start), Value::Translate(end)) => {
            Value::Translate(Translate { x: own(start.x, end.x, 0)?, y: own(start.y, end.y, 1)? })
        }
        (Value::TransformOrigin(start), Value::TransformOrigin(end)) => {
            Value::TransformOrigin(TransformOrigin { x: own(start.x, end.x, 0)?, y: own(start.y, end.y, 1)? })
        }
        (
            Value::BackgroundSize(BackgroundSize::Size(x, y)),
            Value::BackgroundSize(BackgroundSize::Size(to_x, to_y)),
        ) => Value::BackgroundSize(BackgroundSize::Size(own(*x, *to_x, 0)?, own(*y, *to_y, 1)?)),
        (Value::AspectRatio(AspectRatio::AUTO), _) => {
            let [width, height] = sizes()?.own;
            Value::AspectRatio(Some(width / height).filter(|ratio| ratio.is_finite())?.into())
        }
        _ => start.clone(),
    };
    interpolate(&start, end, Mix::straight(0.0), lists).map(|_| start)
}

fn in_unit_of(start: Length, end: Length, basis: impl Fn() -> Option<f32>) -> Option<Length> {
    match (start, end) {
        (Length::Px(0.0), Length::Percent(_)) => Some(Length::Percent(0.0)),
        (Length::Percent(0.0), Length::Px(_)) => Some(Length::ZERO),
        (Length::Px(pixels), Length::Percent(_)) => {
            basis().filter(|basis| *basis > 0.0).map(|basis| Length::Percent(pixels / basis * 100.0))
        }
        (Length::Percent(_), Length::Px(_)) => start.resolve(basis()?).map(Length::Px),
        // Their corners together are more than a length holds.
        (Length::Calc(_), Length::Calc(_)) if start.mix(end, 0.5).is_none() => {
            start.resolve(basis()?).map(Length::Px)
        }
        _ => Some(start),
    }
}

/// Nothing if the two have no values between them.
#[inline(always)]
pub(crate) fn interpolate(from: &Value, to: &Value, mix: Mix, lists: &mut Lists) -> Option<Value> {
    Some(match (from, to) {
        (Value::Number(from), Value::Number(to)) => Value::Number(mix.number(*from, *to)),
        (Value::Color(from), Value::Color(to)) => Value::Color(mix.color(*from, *to)),
        (Value::Translate(from), Value::Translate(to)) => {
            Value::Translate(Translate { x: mix.length(from.x, to.x)?, y: mix.length(from.y, to.y)? })
        }
        (Value::Rotate(from), Value::Rotate(to)) => {
            // No turn has no axis of its own, so turning back to it keeps the one in use.
            let axis = if *to == Rotate::NONE { from.axis } else { to.axis };
            Value::Rotate(Rotate { degrees: mix.number(from.degrees, to.degrees), axis })
        }
        (Value::Scale(from), Value::Scale(to)) => {
            Value::Scale(Scale { x: mix.number(from.x, to.x), y: mix.number(from.y, to.y) })
        }
        _ => return interpolate_rest(from, to, mix, lists),
    })
}

/// The rarer kinds are kept out of line, so that the others never pass through memory.
fn interpolate_rest(from: &Value, to: &Value, mix: Mix, lists: &mut Lists) -> Option<Value> {
    Some(match (from, to) {
        (Value::Integer(from), Value::Integer(to)) => {
            Value::Integer(mix.number(*from as f32, *to as f32).round() as i32)
        }
        (Value::Length(from), Value::Length(to)) => Value::Length(mix.length(*from, *to)?),
        (Value::ZIndex(from), Value::ZIndex(to)) => {
            Value::ZIndex((mix.number(from.0? as f32, to.0? as f32).round() as i32).into())
        }
        (Value::FontWeight(from), Value::FontWeight(to)) => {
            Value::FontWeight(from.toward(*to, mix.progress)?)
        }
        (Value::AspectRatio(from), Value::AspectRatio(to)) => {
            Value::AspectRatio(mix.number(from.0?, to.0?).into())
        }
        (Value::BackgroundSize(_) | Value::BackgroundSizes(_), _) => background::sizes(from, to, mix)?,
        (Value::BackgroundPosition(_) | Value::BackgroundPositions(_), _) => {
            background::positions(from, to, mix)?
        }
        (Value::TransformOrigin(from), Value::TransformOrigin(to)) => {
            Value::TransformOrigin(TransformOrigin {
                x: mix.length(from.x, to.x)?,
                y: mix.length(from.y, to.y)?,
            })
        }
        (Value::TextShadow(from), Value::TextShadow(to)) => {
            let [x, y, blur] = mix.numbers([from.x, from.y, from.blur], [to.x, to.y, to.blur]);
            Value::TextShadow(TextShadow { x, y, blur, color: mix.color(from.color, to.color) })
        }
        (Value::GridTemplate(from), Value::GridTemplate(to)) => {
            Value::GridTemplate(grid::templates(from, to, mix)?)
        }
        (Value::ClipPadding(from), Value::ClipPadding(to)) => {
            Value::ClipPadding(ClipPadding(mix.numbers(from.0, to.0)))
        }
        (Value::ClipSoftness(from), Value::ClipSoftness(to)) => {
            Value::ClipSoftness(ClipSoftness(mix.numbers(from.0, to.0)))
        }
        (Value::BoxShadows(from), Value::BoxShadows(to)) => {
            lists.of::<List<BoxShadow>>(shadow::box_shadows(from, to, mix.progress))?
        }
        (Value::OutlineColor(from), Value::OutlineColor(to)) => {
            Value::OutlineColor(mix.color(from.0?, to.0?).into())
        }
        (Value::Filters(from), Value::Filters(to)) => lists.of::<Filters>(mix.filters(from, to))?,
        _ => return None,
    })
}

/// `round` is a call into the maths library on most processors.
fn nearest_byte(channel: f32) -> u8 {
    (channel + 0.5) as u8
}

/// A point on the way from one value to another.
#[derive(Clone, Copy)]
pub(crate) struct Mix {
    /// It may lie outside 0..=1.
    progress: f32,
    is_premultiplied: bool,
}

impl Mix {
    /// As in Unity, where a fade from `transparent` passes through dark.
    pub fn straight(progress: f32) -> Self {
        Self { progress, is_premultiplied: false }
    }

    /// As in CSS, where the more transparent a colour is, the less its hue counts.
    pub fn premultiplied(progress: f32) -> Self {
        Self { progress, is_premultiplied: true }
    }

    pub fn number(self, from: f32, to: f32) -> f32 {
        from + (to - from) * self.progress
    }

    pub fn numbers<const N: usize>(self, from: [f32; N], to: [f32; N]) -> [f32; N] {
        std::array::from_fn(|index| self.number(from[index], to[index]))
    }

    #[inline(always)]
    pub fn length(self, from: Length, to: Length) -> Option<Length> {
        match (from, to) {
            (Length::Px(from), Length::Px(to)) => Some(Length::Px(self.number(from, to))),
            (Length::Percent(from), Length::Percent(to)) => Some(Length::Percent(self.number(from, to))),
            _ if from == to => Some(to),
            _ => from.mix(to, self.progress),
        }
    }

    #[inline]
    pub fn color(self, from: Color, to: Color) -> Color {
        let [from, to] = [from, to].map(|color| color.to_array().map(f32::from));
        let alpha = self.number(from[3], to[3]);
        let weight = if self.is_premultiplied && alpha > 0.0 { to[3] / alpha } else { 1.0 };
        let [red, green, blue, _] = Self::straight(self.progress * weight).numbers(from, to);
        [red, green, blue, alpha].map(nearest_byte).into()
    }

    /// The shorter list is padded with filters that do nothing.
    fn filters(self, from: &[Filter], to: &[Filter]) -> impl ExactSizeIterator<Item = Option<Filter>> {
        let padded = |list: &[Filter], other: &[Filter], index| {
            list.get(index).copied().unwrap_or_else(|| neutral(other[index]))
        };
        (0..from.len().max(to.len()))
            .map(move |index| self.filter(padded(from, to, index), padded(to, from, index)))
    }

    fn filter(self, from: Filter, to: Filter) -> Option<Filter> {
        use Filter::*;
        Some(match (from, to) {
            (Blur(from), Blur(to)) => Blur(self.number(from, to)),
            (Tint(from), Tint(to)) => Tint(self.color(from, to)),
            (Opacity(from), Opacity(to)) => Opacity(self.number(from, to)),
            (Invert(from), Invert(to)) => Invert(self.number(from, to)),
            (Grayscale(from), Grayscale(to)) => Grayscale(self.number(from, to)),
            (Sepia(from), Sepia(to)) => Sepia(self.number(from, to)),
            (Contrast(from), Contrast(to)) => Contrast(self.number(from, to)),
            (HueRotate(from), HueRotate(to)) => HueRotate(self.number(from, to)),
            (Brightness(from), Brightness(to)) => Brightness(self.number(from, to)),
            (Saturate(from), Saturate(to)) => Saturate(self.number(from, to)),
            (DropShadow(from), DropShadow(to)) => DropShadow(shadow::drop_shadow(from, to, self.progress)),
            (Custom, Custom) => Custom,
            _ => return None,
        })
    }
}

fn neutral(like: Filter) -> Filter {
    use Filter::*;
    match like {
        Blur(_) => Blur(0.0),
        Tint(_) => Tint(Color::WHITE),
        Opacity(_) => Opacity(1.0),
        Invert(_) => Invert(0.0),
        Grayscale(_) => Grayscale(0.0),
        Sepia(_) => Sepia(0.0),
        Contrast(_) => Contrast(1.0),
        HueRotate(_) => HueRotate(0.0),
        Brightness(_) => Brightness(1.0),
        Saturate(_) => Saturate(1.0),
        DropShadow(_) => DropShadow(Default::default()),
        Custom => Custom,
    }
}
