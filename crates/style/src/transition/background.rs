//! The sizes and positions of a background's layers, between two values.

use uitk_asset::{BackgroundPosition, BackgroundSize, Edge, Layers, Length, PropertyType, Value};

use super::interpolate::Mix;

pub(super) fn sizes(from: &Value, to: &Value, mix: Mix) -> Option<Value> {
    each_layer(from, to, |from, to| match (from, to) {
        (BackgroundSize::Size(x, y), BackgroundSize::Size(to_x, to_y)) => {
            Some(BackgroundSize::Size(mix.length(x, to_x)?, mix.length(y, to_y)?))
        }
        _ => (from == to).then_some(to),
    })
}

pub(super) fn positions(from: &Value, to: &Value, mix: Mix) -> Option<Value> {
    each_layer(from, to, |from: BackgroundPosition, to| {
        if from == to {
            return Some(to);
        }
        let is_across = [from.edge, to.edge].iter().any(|edge| matches!(edge, Edge::Left | Edge::Right));
        let offset = mix.length(offset_from_start(from)?, offset_from_start(to)?)?;
        Some(BackgroundPosition { edge: if is_across { Edge::Left } else { Edge::Top }, offset })
    })
}

fn offset_from_start(position: BackgroundPosition) -> Option<Length> {
    const MIDDLE: Length = Length::Percent(50.0);
    match position.edge {
        Edge::Left | Edge::Top => Some(position.offset),
        Edge::Center => Some(MIDDLE),
        // As far again beyond the middle is the mirror image.
        Edge::Right | Edge::Bottom => position.offset.mix(MIDDLE, 2.0),
    }
}

/// The shorter list repeats.
fn each_layer<T: Copy>(from: &Value, to: &Value, between: impl Fn(T, T) -> Option<T>) -> Option<Value>
where
    Layers<T>: PropertyType,
{
    let (from, to) = (Layers::<T>::from_value(from)?, Layers::<T>::from_value(to)?);
    let layer = |layer| between(*from.of_layer(layer), *to.of_layer(layer));
    let layers = match from.len().max(to.len()) {
        // One layer takes no allocation.
        1 => Layers::from(layer(0)?),
        count => Layers::new((0..count).map(layer).collect::<Option<_>>()?)?,
    };
    Some(layers.into_value())
}
