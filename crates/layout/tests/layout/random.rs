//! Random styles, trees and edits.

use fastrand::Rng;
use uitk_asset::{
    Align, AlignContent, AspectRatio, Display, FlexDirection, FlexWrap, Justify, LayoutStyle, Length,
    Overflow, Position,
};
use uitk_layout::NodeId;

use crate::scene::{ROOT, Scene, Text};

pub struct Random {
    rng: Rng,
    /// Whether numbers may be NaN, infinite, huge or tiny.
    wild: bool,
}

impl Random {
    pub fn new(seed: u64, wild: bool) -> Self {
        Self { rng: Rng::with_seed(seed), wild }
    }

    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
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
        self.pick(&[Align::Auto, Align::FlexStart, Align::FlexEnd, Align::Center, Align::Stretch])
    }

    /// Changes one property.
    fn tweak(&mut self, style: &mut LayoutStyle) {
        use FlexDirection::*;
        use Justify::*;
        let side = self.rng.usize(..4);
        let s = style;
        match self.rng.u32(..26) {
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
                s.justify_content =
                    self.pick(&[FlexStart, FlexEnd, Center, SpaceBetween, SpaceAround, SpaceEvenly])
            }
            21 => s.align_items = self.align(),
            22 => s.align_self = self.align(),
            23 => {
                s.align_content =
                    self.pick(&[AlignContent::FlexEnd, AlignContent::Center, AlignContent::Stretch])
            }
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
        }
    }

    /// Makes a few edits, anywhere: in hidden and detached subtrees too.
    pub fn edit(&mut self, scene: &mut Scene) {
        for _ in 0..self.rng.u32(1..4) {
            let (node, other) = (self.node(scene), self.node(scene));
            let detached = scene.tree.ids().find(|id| *id != ROOT && scene.tree.node(*id).parent.is_none());
            let mover = detached.filter(|_| self.rng.bool()).unwrap_or(node);
            match self.rng.u32(..20) {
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
                18 if self.rng.u32(..4) == 0 => {
                    scene.tree.scale = self.pick(&[1.0, 0.75, 1.25, 4.0 / 3.0, 2.0])
                }
                _ => scene.tree.size[self.rng.usize(..2)] = self.number(600.0),
            }
        }
    }
}
