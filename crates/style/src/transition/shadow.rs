//! Shadows between two shadows, as in CSS.

use uitk_asset::{BoxShadow, DropShadow};

use super::interpolate::Mix;

/// The shorter list is padded with shadows that show nothing. An inset shadow does not mix with an outer one.
pub(super) fn box_shadows(
    from: &[BoxShadow],
    to: &[BoxShadow],
    progress: f32,
) -> impl ExactSizeIterator<Item = Option<BoxShadow>> {
    let padded = |list: &[BoxShadow], other: &[BoxShadow], index: usize| {
        let nothing = || BoxShadow { is_inset: other[index].is_inset, ..BoxShadow::default() };
        list.get(index).copied().unwrap_or_else(nothing)
    };
    let mix = Mix::premultiplied(progress);
    let between = move |index| {
        let (from, to) = (padded(from, to, index), padded(to, from, index));
        let lengths = |shadow: BoxShadow| [shadow.x, shadow.y, shadow.blur, shadow.spread];
        let [x, y, blur, spread] = mix.numbers(lengths(from), lengths(to));
        let color = mix.color(from.color, to.color);
        (from.is_inset == to.is_inset).then_some(BoxShadow { x, y, blur: blur.max(0.0), spread, color, ..to })
    };
    (0..from.len().max(to.len())).map(between)
}

pub(super) fn drop_shadow(from: DropShadow, to: DropShadow, progress: f32) -> DropShadow {
    let mix = Mix::premultiplied(progress);
    let [x, y, blur] = mix.numbers([from.x, from.y, from.blur], [to.x, to.y, to.blur]);
    DropShadow { x, y, blur: blur.max(0.0), color: mix.color(from.color, to.color) }
}
