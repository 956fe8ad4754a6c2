//! Grid templates between two templates.

use uitk_asset::{GridTemplate, Length, TrackBreadth, TrackGroup, TrackPart, TrackSize};

use super::interpolate::Mix;

/// Nothing unless the two have the same repeats and names, and tracks of the same kinds.
pub(super) fn templates(from: &GridTemplate, to: &GridTemplate, mix: Mix) -> Option<GridTemplate> {
    let group = |(from, to): (&TrackGroup, &TrackGroup)| {
        (from.repetitions == to.repetitions).then_some(())?;
        let parts = pairs(&from.parts, &to.parts)?.map(|parts| match parts {
            (TrackPart::Track(from), TrackPart::Track(to)) => track(*from, *to, mix).map(TrackPart::Track),
            (from, to) => (from == to).then(|| to.clone()),
        });
        Some(TrackGroup { repetitions: to.repetitions, parts: parts.collect::<Option<_>>()? })
    };
    pairs(&from.0, &to.0)?.map(group).collect::<Option<_>>().map(GridTemplate)
}

fn pairs<'a, T>(from: &'a [T], to: &'a [T]) -> Option<impl Iterator<Item = (&'a T, &'a T)>> {
    (from.len() == to.len()).then(|| from.iter().zip(to))
}

fn track(from: TrackSize, to: TrackSize, mix: Mix) -> Option<TrackSize> {
    // An easing that overshoots must not make a track negative, which layout would read as `auto`.
    let length = |from, to| mix.length(from, to)?.clamp(0, Length::None);
    let breadth = |from, to| match (from, to) {
        _ if from == to => Some(to),
        (TrackBreadth::Length(from), TrackBreadth::Length(to)) => length(from, to).map(TrackBreadth::Length),
        (TrackBreadth::Fraction(from), TrackBreadth::Fraction(to)) => {
            Some(TrackBreadth::Fraction(mix.number(from, to).max(0.0)))
        }
        _ => None,
    };
    match (from, to) {
        (TrackSize::Breadth(from), TrackSize::Breadth(to)) => breadth(from, to).map(TrackSize::Breadth),
        (TrackSize::MinMax(min, max), TrackSize::MinMax(to_min, to_max)) => {
            Some(TrackSize::MinMax(breadth(min, to_min)?, breadth(max, to_max)?))
        }
        (TrackSize::FitContent(from), TrackSize::FitContent(to)) => {
            length(from, to).map(TrackSize::FitContent)
        }
        _ => None,
    }
}
