//! Random styles, trees and edits.

use fastrand::Rng;
use uitk_asset::*;
use uitk_layout::NodeId;

use crate::scene::{ROOT, Scene, Text};

pub struct Random {
    pub rng: Rng,
    /// Whether numbers may be NaN, infinite, huge or tiny.
    wild: bool,
}

impl Random {
    pub fn new(seed: u64, wild: bool) -> Self {
        Self { rng: Rng::with_seed(seed), wild }
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.rng.usize(..options.len())]
    }

    fn number(&mut self, most: f32) -> f32 {
        match self.rng.u32(..10) {
            0..3 if self.wild => self.pick(&[
                f32::NAN,
                f32::INFINITY,
                f32::NEG_INFINITY,
                f32::MAX,
                f32::MIN,
                1e-40,
                1e-30,
                1e9,
                -7.0,
            ]),
            3 => 0.0,
            4..7 => self.rng.f32() * most,
            _ => (self.rng.f32() * most).round(),
        }
    }

    fn length(&mut self, pixels: f32, percent: f32) -> Length {
        if self.rng.u32(..4) == 0 {
            Length::Percent(self.number(percent))
        } else {
            Length::Px(self.number(pixels))
        }
    }

    /// A signed length, or `auto`.
    fn offset(&mut self) -> Length {
        match self.rng.u32(..8) {
            0 => Length::Auto,
            1 => Length::Px(-self.number(10.0)),
            _ => self.length(15.0, 10.0),
        }
    }

    fn align(&mut self) -> Align {
        self.pick(&[
            Align::Auto,
            Align::FlexStart,
            Align::FlexEnd,
            Align::Center,
            Align::Stretch,
            Align::Start,
            Align::End,
            Align::Normal,
            Align::Baseline,
            Align::Baseline,
        ])
    }

    fn track(&mut self) -> TrackSize {
        let [min, max] = [(); 2].map(|()| {
            let (length, fraction) =
                (TrackBreadth::Length(self.length(80.0, 50.0)), TrackBreadth::Fraction(self.number(3.0)));
            let auto = TrackBreadth::Length(Length::Auto);
            self.pick(&[
                length,
                length,
                fraction,
                fraction,
                auto,
                TrackBreadth::MinContent,
                TrackBreadth::MaxContent,
            ])
        });
        let fit = TrackSize::FitContent(self.length(80.0, 50.0));
        self.pick(&[TrackSize::Breadth(min), TrackSize::Breadth(max), TrackSize::MinMax(min, max), fit])
    }

    fn template(&mut self) -> GridTemplate {
        let group = |_| {
            let count = Some(Repetitions::Count(if self.wild { self.pick(&[0, 2, u16::MAX]) } else { 2 }));
            let repetitions =
                self.pick(&[None, None, count, Some(Repetitions::AutoFill), Some(Repetitions::AutoFit)]);
            let mut parts = vec![TrackPart::Track(self.track()), TrackPart::LineName("a".into())];
            parts.truncate(self.rng.usize(usize::from(!self.wild)..3));
            TrackGroup { repetitions, parts }
        };
        GridTemplate((0..2).map(group).collect())
    }

    fn line(&mut self) -> GridLine {
        let name = self.pick(&[None, None, Some("a"), Some("b")]).map(Into::into);
        let number = if self.wild && self.rng.u32(..8) == 0 {
            self.pick(&[i16::MIN, i16::MAX])
        } else {
            self.rng.i16(-3..4)
        };
        match self.rng.u32(..3) {
            0 => GridLine::Line(number, name),
            1 => GridLine::Span(number.unsigned_abs(), name),
            _ => name.map_or(GridLine::Auto, GridLine::Named),
        }
    }

    fn tweak_grid(&mut self, s: &mut GridStyle) {
        use GridAutoFlow::*;
        let side = self.rng.usize(..4);
        match self.rng.u32(..11) {
            0..3 => s.grid_template_columns = self.template(),
            3 => s.grid_template_rows = self.template(),
            4 => s.grid_template_areas = GridAreas::new(["a a .", "b c c"]).unwrap(),
            5 => *[&mut s.grid_auto_columns, &mut s.grid_auto_rows][side % 2] = [self.track()].into(),
            6 => s.grid_auto_flow = self.pick(&[Row, Column, RowDense, ColumnDense]),
            7 => *[&mut s.justify_items, &mut s.justify_self][side % 2] = self.align(),
            _ => {
                *[
                    &mut s.grid_row_start,
                    &mut s.grid_row_end,
                    &mut s.grid_column_start,
                    &mut s.grid_column_end,
                ][side] = self.line()
            }
        }
    }

    pub fn grid_style(&mut self) -> GridStyle {
        let mut style = GridStyle::default();
        (0..self.rng.u32(..5)).for_each(|_| self.tweak_grid(&mut style));
        style
    }

    /// Changes one property.
    pub fn tweak(&mut self, style: &mut LayoutStyle) {
        use FlexDirection::*;
        use Justify::*;
        let side = self.rng.usize(..4);
        let s = style;
        match self.rng.u32(..28) {
            0 => s.display = self.pick(&[Display::Flex, Display::Flex, Display::None]),
            1 => s.position = self.pick(&[Position::Relative, Position::Absolute]),
            2 => *[&mut s.left, &mut s.top, &mut s.right, &mut s.bottom][side] = self.offset(),
            3..6 => *[&mut s.width, &mut s.height][side % 2] = self.length(200.0, 100.0),
            6 => *[&mut s.min_width, &mut s.min_height][side % 2] = self.length(100.0, 60.0),
            7 => *[&mut s.max_width, &mut s.max_height][side % 2] = self.length(200.0, 100.0),
            8 => s.aspect_ratio = AspectRatio(Some(self.number(3.0))),
            9..11 => {
                *[&mut s.margin_left, &mut s.margin_top, &mut s.margin_right, &mut s.margin_bottom][side] =
                    self.offset();
            }
            11 => {
                let sides =
                    [&mut s.padding_left, &mut s.padding_top, &mut s.padding_right, &mut s.padding_bottom];
                *sides[side] = self.length(12.0, 8.0);
            }
            12 => *[&mut s.border_left_width, &mut s.border_bottom_width][side % 2] = self.number(4.0).into(),
            13..16 => s.flex_direction = self.pick(&[Row, Row, Row, Column, RowReverse, ColumnReverse]),
            16 => {
                s.flex_wrap =
                    self.pick(&[FlexWrap::NoWrap, FlexWrap::Wrap, FlexWrap::Wrap, FlexWrap::WrapReverse])
            }
            17 => s.flex_grow = self.number(3.0),
            18 => s.flex_shrink = self.number(2.0),
            19 => s.flex_basis = self.length(100.0, 60.0),
            20 => {
                s.justify_content = self.pick(&[
                    FlexStart,
                    FlexEnd,
                    Center,
                    SpaceBetween,
                    SpaceAround,
                    SpaceEvenly,
                    Start,
                    End,
                    Stretch,
                ])
            }
            21 => s.align_items = self.align(),
            22 => s.align_self = self.align(),
            23 => {
                use AlignContent::*;
                s.align_content = self.pick(&[
                    Auto,
                    FlexEnd,
                    Center,
                    Stretch,
                    Start,
                    End,
                    SpaceBetween,
                    SpaceAround,
                    SpaceEvenly,
                ]);
            }
            25..27 => s.display = Display::Grid,
            24 => s.overflow = self.pick(&[Overflow::Visible, Overflow::Hidden, Overflow::Scroll]),
            _ => *[&mut s.row_gap, &mut s.column_gap][side % 2] = self.length(10.0, 5.0),
        }
    }

    pub fn style(&mut self) -> LayoutStyle {
        let mut style = LayoutStyle::default();
        (0..self.rng.u32(..7)).for_each(|_| self.tweak(&mut style));
        style
    }

    pub fn text(&mut self) -> Option<Text> {
        let word_size = [1.0 + self.number(40.0), self.pick(&[12.0, 14.5])];
        (self.rng.u32(..4) > 0).then(|| Text { words: self.rng.u32(1..9), word_size })
    }

    fn node(&mut self, scene: &Scene) -> NodeId {
        self.pick(&scene.tree.ids().collect::<Vec<_>>())
    }

    pub fn grow(&mut self, scene: &mut Scene, count: usize) {
        for _ in 0..count {
            let parent = self.node(scene);
            let node = scene.add(parent, self.style());
            scene.set_text(node, self.text());
            scene.restyle_grid(node, |style| *style = self.grid_style());
        }
    }

    /// Makes a few edits, anywhere: in hidden and detached subtrees too.
    pub fn edit(&mut self, scene: &mut Scene) {
        for _ in 0..self.rng.u32(1..4) {
            let (node, other) = (self.node(scene), self.node(scene));
            let detached = scene.tree.ids().find(|id| *id != ROOT && scene.tree.node(*id).parent.is_none());
            let mover = detached.filter(|_| self.rng.bool()).unwrap_or(node);
            match self.rng.u32(..22) {
                0..5 => scene.set_text(node, self.text()),
                5..9 => scene.restyle(node, |style| self.tweak(style)),
                9 => scene.restyle(node, |style| *style = self.style()),
                10 => scene.restyle(node, |style| style.display = Display::Flex),
                11..13 => self.grow(scene, 2),
                13 if node != ROOT => scene.remove(node),
                14 => scene.detach(node),
                15..18 if mover != ROOT && !scene.tree.subtree(mover).contains(&other) => {
                    scene.attach(mover, other, self.rng.usize(..3));
                }
                20..22 => scene.restyle_grid(node, |style| self.tweak_grid(style)),
                18 if self.rng.u32(..4) == 0 => {
                    scene.tree.scale = self.pick(&[1.0, 0.75, 1.25, 4.0 / 3.0, 2.0])
                }
                _ => scene.tree.size[self.rng.usize(..2)] = self.number(600.0),
            }
        }
    }
}
