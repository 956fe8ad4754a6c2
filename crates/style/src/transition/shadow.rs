//! Shadows between two shadows, as in CSS.

use uitk_asset::{BoxShadow, Color, DropShadow, List};

fn mix<const N: usize>(from: [f32; N], to: [f32; N], progress: f32) -> [f32; N] {
    std::array::from_fn(|index| from[index] + (to[index] - from[index]) * progress)
}

/// Alpha is premultiplied, so a glow that fades in has its own colour from the start.
fn color(from: Color, to: Color, progress: f32) -> Color {
    let premultiplied = |color: Color| {
        let [red, green, blue, alpha] = color.to_array().map(|channel| f32::from(channel) / 255.0);
        [red * alpha, green * alpha, blue * alpha, alpha]
    };
    let [red, green, blue, alpha] = mix(premultiplied(from), premultiplied(to), progress);
    Color::from_fractions([red / alpha, green / alpha, blue / alpha, alpha])
}

/// The shorter list is padded with shadows that show nothing. An inset shadow does not mix with an outer one.
pub(super) fn box_shadows(from: &[BoxShadow], to: &[BoxShadow], progress: f32) -> Option<List<BoxShadow>> {
    let padded = |list: &[BoxShadow], other: &[BoxShadow], index: usize| {
        let nothing = || BoxShadow { is_inset: other[index].is_inset, ..BoxShadow::default() };
        list.get(index).copied().unwrap_or_else(nothing)
    };
    let between = |index| {
        let (from, to) = (padded(from, to, index), padded(to, from, index));
        let lengths = |shadow: BoxShadow| [shadow.x, shadow.y, shadow.blur, shadow.spread];
        let [x, y, blur, spread] = mix(lengths(from), lengths(to), progress);
        let color = color(from.color, to.color, progress);
        (from.is_inset == to.is_inset).then_some(BoxShadow { x, y, blur: blur.max(0.0), spread, color, ..to })
    };
    (0..from.len().max(to.len())).map(between).collect()
}

pub(super) fn drop_shadow(from: DropShadow, to: DropShadow, progress: f32) -> DropShadow {
    let [x, y, blur] = mix([from.x, from.y, from.blur], [to.x, to.y, to.blur], progress);
    DropShadow { x, y, blur: blur.max(0.0), color: color(from.color, to.color, progress) }
}
