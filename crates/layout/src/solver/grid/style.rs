//! A grid's style in taffy's terms, in physical pixels and made harmless.

use std::sync::Arc;

use taffy::{
    GridPlacement, GridTemplateArea, GridTemplateAreas, GridTemplateComponent, GridTemplateRepetition,
    LengthPercentage, LengthPercentageAuto, Line, MaxTrackSizingFunction, MinTrackSizingFunction,
    RepetitionCount, TrackSizingFunction,
};
use uitk_asset::{
    AlignContent, AutoTracks, GridAreas, GridAutoFlow, GridLine, GridTemplate, Justify, Length, Repetitions,
    TrackBreadth, TrackPart, TrackSize,
};

use super::Grid;
use crate::LayoutContext;
use crate::geometry::{X, Y};
use crate::pixel_grid::{resolve_least, resolve_size, tame};
use crate::solver::bridge::{align_lines, justify, size};
use crate::solver::container::SLACK;
use crate::solver::sizing::Sizing;

pub(super) type Ident = Arc<str>;

/// The most tracks that a template repeats its way to, or that a line number or a span counts. A few letters
/// of style could otherwise make each of many grids allocate and size tens of thousands.
const MOST_TRACKS: u16 = 1000;

/// The most names of one line. Taffy lists each again for every repetition.
const MOST_NAMES: usize = 16;

#[inline(never)]
pub(super) fn of_grid(context: &LayoutContext, grid: &Grid, sizing: &Sizing) -> taffy::Style<Ident> {
    let (layout, style) = (context.style(grid.node), context.grid_style(grid.node));
    let [columns, rows] =
        [X, Y].map(|axis| Tracks { scale: context.scale(), whole: grid.space[axis].exact() });
    // These decide how often `auto-fill` repeats, and what `fr` shares, while the size is open.
    // The slack keeps float error from changing that count; the size is clamped again afterwards.
    let bounds = |sizes: [f32; 2], slack: f32| {
        size([X, Y].map(|axis| match sizes[axis] - sizing.inset.total()[axis] {
            bound if bound.is_normal() && grid.space[axis].exact().is_none() => {
                LengthPercentageAuto::length((bound + slack).max(0.0))
            }
            _ => LengthPercentageAuto::auto(),
        }))
    };
    let (grid_template_columns, grid_template_column_names) = columns.template(&style.grid_template_columns);
    let (grid_template_rows, grid_template_row_names) = rows.template(&style.grid_template_rows);
    taffy::Style {
        min_size: bounds(sizing.min, -SLACK),
        max_size: bounds(sizing.max, SLACK),
        gap: size([columns.gap(layout.column_gap), rows.gap(layout.row_gap)]),
        // Unity's initial values stand for CSS's `normal`, so that a grid's `auto` tracks fill it.
        justify_content: match layout.justify_content {
            Justify::FlexStart => taffy::AlignContent::STRETCH,
            other => justify(other),
        },
        align_content: match layout.align_content {
            AlignContent::FlexStart | AlignContent::Auto => taffy::AlignContent::STRETCH,
            other => align_lines(other),
        },
        grid_template_columns,
        grid_template_column_names,
        grid_template_rows,
        grid_template_row_names,
        grid_template_areas: areas(&style.grid_template_areas),
        grid_auto_columns: columns.beyond_template(&style.grid_auto_columns),
        grid_auto_rows: rows.beyond_template(&style.grid_auto_rows),
        grid_auto_flow: match style.grid_auto_flow {
            GridAutoFlow::Row => taffy::GridAutoFlow::Row,
            GridAutoFlow::Column => taffy::GridAutoFlow::Column,
            GridAutoFlow::RowDense => taffy::GridAutoFlow::RowDense,
            GridAutoFlow::ColumnDense => taffy::GridAutoFlow::ColumnDense,
        },
        ..taffy::Style::DEFAULT
    }
}

/// What the lengths of one axis refer to.
#[derive(Clone, Copy)]
struct Tracks {
    scale: f32,
    whole: Option<f32>,
}

impl Tracks {
    fn gap(self, length: Length) -> LengthPercentage {
        LengthPercentage::length(resolve_least(length, self.scale, self.whole))
    }

    /// The components, and the names of the lines around them.
    fn template(self, template: &GridTemplate) -> (Vec<GridTemplateComponent<Ident>>, Vec<Vec<Ident>>) {
        let (mut components, mut names) = (Vec::new(), Vec::new());
        let mut spare = usize::from(MOST_TRACKS);
        for group in template.0.iter() {
            match group.repetitions {
                None => list(&group.parts, &mut components, &mut names, |size| {
                    GridTemplateComponent::Single(self.track(size))
                }),
                Some(repetitions) => components.extend(self.repeat(repetitions, &group.parts, &mut spare)),
            }
        }
        // Taffy finds the names inside a repetition by way of those around it.
        names.resize(components.len() + 1, Vec::new());
        (components, names)
    }

    /// Nothing if it comes to no track. A fixed number of repetitions uses up `spare` tracks.
    fn repeat(
        self,
        repetitions: Repetitions,
        parts: &[TrackPart],
        spare: &mut usize,
    ) -> Option<GridTemplateComponent<Ident>> {
        let (mut tracks, mut line_names) = (Vec::new(), Vec::new());
        list(parts, &mut tracks, &mut line_names, |size| match repetitions {
            Repetitions::Count(_) => self.track(size),
            Repetitions::AutoFill | Repetitions::AutoFit => self.track_to_fit(size),
        });
        tracks.truncate(MOST_TRACKS.into());
        line_names.resize(if line_names.is_empty() { 0 } else { tracks.len() + 1 }, Vec::new());
        let count = match repetitions {
            Repetitions::AutoFill => RepetitionCount::AutoFill,
            Repetitions::AutoFit => RepetitionCount::AutoFit,
            Repetitions::Count(count) => {
                let count = usize::from(count).min(spare.checked_div(tracks.len())?);
                *spare -= count * tracks.len();
                RepetitionCount::Count(count as u16)
            }
        };
        (!tracks.is_empty() && count != RepetitionCount::Count(0))
            .then_some(GridTemplateComponent::Repeat(GridTemplateRepetition { count, tracks, line_names }))
    }

    /// A track that repeats as often as it fits.
    fn track_to_fit(self, size: TrackSize) -> TrackSizingFunction {
        let mut track = self.track(size);
        let (TrackSize::Breadth(min @ max) | TrackSize::MinMax(min, max)) = size else { return track };
        let [min, max] = [min, max].map(|breadth| match breadth {
            TrackBreadth::Length(length) => resolve_size(length, self.scale, self.whole),
            _ => None,
        });
        // A hair is taken off, so that float error does not leave out a repetition that just fits. An open size
        // is made of whole tracks, which then fit it.
        let share = if self.whole.is_some() { 1e-6 } else { 0.0 };
        let shaved = |size: f32| size - (size * share).min(1.0 / 4096.0);
        // As in CSS, `minmax(0, 1fr)` counts as a pixel, and so does not repeat without end.
        let least = if max.is_some() { 0.0 } else { tame(self.scale) };
        track.min = min.map_or(track.min, |min| MinTrackSizingFunction::length(shaved(min.max(least))));
        track.max = max.map_or(track.max, |max| MaxTrackSizingFunction::length(shaved(max)));
        track
    }

    fn beyond_template(self, sizes: &AutoTracks) -> Vec<TrackSizingFunction> {
        sizes.0.iter().map(|size| self.track(*size)).collect()
    }

    fn track(self, size: TrackSize) -> TrackSizingFunction {
        let (min, max) = match size {
            TrackSize::Breadth(breadth) => (self.breadth(breadth), self.breadth(breadth)),
            TrackSize::MinMax(min, max) => (self.breadth(min), self.breadth(max)),
            TrackSize::FitContent(limit) => {
                let limit = resolve_size(limit, self.scale, self.whole);
                let max = limit
                    .map_or(MaxTrackSizingFunction::max_content(), MaxTrackSizingFunction::fit_content_px);
                (MaxTrackSizingFunction::auto(), max)
            }
        };
        TrackSizingFunction { min: MinTrackSizingFunction::from(min), max }
    }

    fn breadth(self, breadth: TrackBreadth) -> MaxTrackSizingFunction {
        match breadth {
            TrackBreadth::Length(length) => match resolve_size(length, self.scale, self.whole) {
                Some(size) => MaxTrackSizingFunction::length(size),
                // A share of an open size acts as `auto`, yet may stand in `repeat(auto-fill, ...)`.
                None if self.whole.is_none() && length != Length::Auto => {
                    MaxTrackSizingFunction::percent(1.0)
                }
                None => MaxTrackSizingFunction::auto(),
            },
            TrackBreadth::Fraction(share) => MaxTrackSizingFunction::fr(tame(share).max(0.0)),
            TrackBreadth::MinContent => MaxTrackSizingFunction::min_content(),
            TrackBreadth::MaxContent => MaxTrackSizingFunction::max_content(),
        }
    }
}

/// Appends the tracks of `parts`, and adds the names of their lines to `names`, which has an entry for each line.
fn list<T>(
    parts: &[TrackPart],
    tracks: &mut Vec<T>,
    names: &mut Vec<Vec<Ident>>,
    track: impl Fn(TrackSize) -> T,
) {
    for part in parts {
        match part {
            TrackPart::Track(size) => tracks.push(track(*size)),
            TrackPart::LineName(name) => {
                names.resize(tracks.len() + 1, Vec::new());
                if names[tracks.len()].len() < MOST_NAMES {
                    names[tracks.len()].push(name.clone());
                }
            }
        }
    }
}

fn areas(picture: &GridAreas) -> Option<GridTemplateAreas<Ident>> {
    let count = |tracks: usize| tracks.min(MOST_TRACKS.into()) as u16;
    let [column_count, row_count] = picture.size().map(count);
    let areas = picture.areas().iter().map(|area| GridTemplateArea {
        name: area.name.clone(),
        row_start: count(area.rows.start) + 1,
        row_end: count(area.rows.end) + 1,
        column_start: count(area.columns.start) + 1,
        column_end: count(area.columns.end) + 1,
    });
    (row_count > 0).then(|| GridTemplateAreas { areas: areas.collect(), row_count, column_count })
}

pub(super) fn placement(start: &GridLine, end: &GridLine) -> Line<GridPlacement<Ident>> {
    const LAST: i16 = MOST_TRACKS as i16 + 1;
    let line = |line: &GridLine| match line.clone() {
        GridLine::Auto | GridLine::Line(0, _) => GridPlacement::Auto,
        GridLine::Named(name) => GridPlacement::NamedLine(name, 0),
        GridLine::Line(number, None) => GridPlacement::Line(number.clamp(-LAST, LAST).into()),
        GridLine::Line(number, Some(name)) => GridPlacement::NamedLine(name, number.clamp(-LAST, LAST)),
        GridLine::Span(count, None) => GridPlacement::Span(count.clamp(1, MOST_TRACKS)),
        GridLine::Span(count, Some(name)) => GridPlacement::NamedSpan(name, count.clamp(1, MOST_TRACKS)),
    };
    Line { start: line(start), end: line(end) }
}
