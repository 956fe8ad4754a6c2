//! The work that grids take, and their limits. Their rectangles are compared with Chromium's in the pipeline tests.

use uitk_asset::{
    Align, Display, GridLine, GridTemplate, LayoutStyle, Length, Position, Repetitions, TrackBreadth,
    TrackGroup, TrackPart, TrackSize,
};
use uitk_layout::NodeId;

use crate::scene::{PROCESSORS, ROOT, Scene, TAFFY, Text};

#[test]
fn nested_grids_measure_each_text_a_few_times() {
    for columns in [[TrackSize::fraction(1.0); 2], [Length::Auto.into(); 2]] {
        for justify_items in [Align::Normal, Align::Center] {
            for (depth, width) in [(10, 400.0), (100, 400.0), (100, 9000.0)] {
                let mut scene = Scene::new(TAFFY);
                scene.tree.size[0] = width;
                (0..depth).fold(ROOT, |parent, level| {
                    let tracks = grid! { grid_template_columns: columns, justify_items: justify_items };
                    let node = scene.add_grid(parent, style! { padding_left: 1 }, tracks);
                    scene.add_text(node, style! {}, 5 + level as u32 % 7, [23.0, 14.0]);
                    node
                });
                scene.run();
                let work = scene.pass.counters();
                // The narrowest width, the natural width and a height.
                assert!(work.measure_calls <= 3 * depth, "{work:?} at {depth} deep");
                assert!(work.children_read <= 10 * depth, "{work:?} at {depth} deep");
            }
        }
    }
}

#[test]
fn a_text_that_keeps_its_cell_the_same_size_leaves_the_grid_alone() {
    let mut scene = Scene::new(TAFFY);
    let tracks = grid! { grid_template_columns: GridTemplate::repeat(Repetitions::AutoFill, [100]) };
    let grid = scene.add_grid(ROOT, style! {}, tracks);
    let texts: Vec<_> = (0..500).map(|_| scene.add_text(grid, style! {}, 2, [20.0, 10.0])).collect();
    scene.run();
    scene.set_text(texts[7], Some(Text { words: 3, word_size: [20.0, 10.0] }));
    scene.run();
    let work = scene.pass.counters();
    assert_eq!((work.children_read, work.nodes_laid_out), (0, 0));
}

#[test]
fn repeats_lines_and_spans_stop_at_a_thousand_tracks() {
    let mut scene = Scene::new(TAFFY);
    let columns = GridTemplate::repeat(Repetitions::Count(u16::MAX), [1, 1]);
    let tracks = grid! { grid_template_columns: columns, grid_auto_rows: [1] };
    let grid = scene.add_grid(ROOT, style! { align_self: Align::Start, flex_shrink: 0.0 }, tracks);
    let item = scene.add(grid, style! {});
    scene.restyle_grid(item, |style| {
        *style = grid! { grid_column_start: 1, grid_column_end: -1, grid_row_end: GridLine::Span(u16::MAX, None) };
    });
    assert_eq!(scene.rect(item), [0.0, 0.0, 1000.0, 1000.0]);
}

#[test]
fn percentage_padding_is_of_the_area() {
    let mut scene = Scene::new(TAFFY);
    let grid = scene.add_grid(ROOT, style! {}, grid! { grid_template_columns: [100, 200] });
    for position in [Position::Relative, Position::Absolute] {
        let item =
            scene.add(grid, style! { position: position, width: 50, padding_left: Length::Percent(10.0) });
        for (line, padding) in [(1, 10.0), (2, 20.0)] {
            scene.restyle_grid(item, |style| {
                *style = grid! { grid_column_start: line, grid_column_end: line + 1 }
            });
            scene.run();
            assert_eq!(scene.pass.layout_box(item).spacing.padding.left, padding);
        }
    }
}

#[test]
fn calculated_lengths_are_of_the_grid_in_tracks_and_of_the_area_in_items() {
    let mut scene = Scene::new(TAFFY);
    let at_most_150 = TrackBreadth::Length(Length::Percent(100.0).clamp(Length::None, 150).unwrap());
    let filling = TrackSize::MinMax(at_most_150, TrackBreadth::Fraction(1.0));
    let templates =
        [[Length::calc(50.0, -20.0)].into(), GridTemplate::repeat(Repetitions::AutoFill, [filling])];
    let items = templates.map(|columns| {
        let grid =
            scene.add_grid(ROOT, style! {}, grid! { grid_template_columns: columns, grid_auto_rows: [40] });
        scene.add(grid, style! { width: Length::calc(100.0, -20.0), height: Length::calc(50.0, 5.0) })
    });
    assert_eq!(items.map(|item| scene.rect(item)), [[0.0, 0.0, 160.0, 25.0], [0.0, 0.0, 180.0, 25.0]]);
    scene.tree.size[0] = 120.0;
    assert_eq!(items.map(|item| scene.rect(item)[2]), [20.0, 100.0]);
}

#[test]
fn only_yoga_reports_that_it_has_no_grids() {
    for (name, processor) in PROCESSORS {
        let mut scene = Scene::new(*processor);
        let grid = scene.add_grid(ROOT, style! {}, grid! {});
        scene.run();
        assert_eq!(
            scene.pass.unsupported(),
            &[(grid, uitk_layout::Unsupported::Grid)][..usize::from(*name == "yoga")]
        );
    }
}

/// A grid with these columns, and its only item, which lies in the last of them.
fn last_column(scene: &mut Scene, columns: GridTemplate) -> NodeId {
    let grid = scene.add_grid(ROOT, style! {}, grid! { grid_template_columns: columns });
    let item = scene.add(grid, style! {});
    scene.restyle_grid(item, |style| style.grid_column_start = (-2).into());
    item
}

#[test]
fn repetitions_that_just_fit_are_all_there() {
    let mut scene = Scene::new(TAFFY);
    let tenth = TrackBreadth::Length(Length::Percent(10.0));
    let items = [TrackSize::Breadth(tenth), TrackSize::MinMax(tenth, TrackBreadth::Fraction(1.0))]
        .map(|track| last_column(&mut scene, GridTemplate::repeat(Repetitions::AutoFill, [track])));
    for width in (10..4000).step_by(7) {
        scene.tree.size[0] = width as f32;
        let left = (width as f32 * 9.0 / 10.0).round();
        assert_eq!(items.map(|item| scene.rect(item)[0]), [left; 2], "{width} wide");
    }

    let item = last_column(&mut scene, GridTemplate::repeat(Repetitions::AutoFill, [100]));
    let grid = scene.tree.node(item).parent.unwrap();
    for sized in [style! { width: 1090 }, style! { max_width: 1090 }, style! { min_width: 1090 }] {
        scene.restyle(grid, |style| {
            *style = LayoutStyle {
                display: Display::Grid,
                align_self: Align::Start,
                column_gap: 10.into(),
                ..sized
            }
        });
        for scale in (50..350).step_by(3).map(|hundredths| hundredths as f32 / 100.0) {
            scene.tree.scale = scale;
            assert!((scene.rect(item)[0] - 990.0 * scale).abs() < 1.0, "at {scale}");
        }
    }
}

#[test]
fn a_track_of_no_least_size_repeats_once_for_each_pixel() {
    let mut scene = Scene::new(TAFFY);
    let track = TrackSize::MinMax(TrackBreadth::Length(Length::ZERO), TrackBreadth::Fraction(1.0));
    let item = last_column(&mut scene, GridTemplate::repeat(Repetitions::AutoFill, [track]));
    assert_eq!(scene.rect(item), [399.0, 0.0, 1.0, 0.0]);
}

#[test]
fn a_repetition_of_very_many_names_or_tracks_takes_little_memory() {
    for (names, tracks) in [(20_000, 1), (1, 70_000)] {
        let mut parts = vec![TrackPart::LineName("a".into()); names];
        parts.resize(names + tracks, TrackPart::Track(1.into()));
        let group = TrackGroup { repetitions: Some(Repetitions::AutoFill), parts };
        let mut scene = Scene::new(TAFFY);
        let item = last_column(&mut scene, GridTemplate([group].into()));
        let bytes = allocation_counter::measure(|| scene.run()).bytes_max;
        assert!(bytes < 10 << 20, "{bytes} bytes");
        assert_eq!(scene.rect(item)[0], if tracks == 1 { 399.0 } else { 999.0 });
    }
}
