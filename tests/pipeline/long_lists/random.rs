//! After any edits, searches give what looking at every element gives.

use std::collections::HashMap;

use fastrand::Rng;
use uitk::Direction::*;
use uitk::{Color, ElementId, Focusing, Panel};

use super::plain;
use super::plain_navigation::Navigation;
use crate::incremental::seeds;
use crate::support::*;

const SIZE: [u32; 2] = [160, 120];

const SHEET: &str = "
    #top { flex-grow: 1; background-color: black } #view { overflow: hidden; height: 90px; margin: 10px }
    .list, .item, #view { isolation: isolate; flex-shrink: 0 } .item { width: 24px; min-height: 12px }
    .list { flex-direction: row; flex-wrap: wrap } .column { flex-direction: column; flex-wrap: nowrap }
    .backward { flex-direction: column-reverse; flex-wrap: nowrap } .wide { width: 70px } .low { height: 12px }
    .floating { position: absolute; left: 50px; top: 140px } .far { translate: 30px -200px }
    .turned { rotate: 90deg } .slanted { rotate: 30deg } .zoomed { scale: 2 } .gone { display: none }
    .clip { overflow: hidden } .raised { z-index: 2 } .sunk { z-index: -1 }";

const CLASSES: [&str; 13] = [
    "column", "backward", "wide", "low", "floating", "far", "turned", "slanted", "zoomed", "gone", "clip",
    "raised", "sunk",
];

struct Scene {
    panel: Panel,
    random: Rng,
    /// One that scrolls, and one that is among the items.
    lists: [ElementId; 2],
    /// Removed ones stay.
    items: Vec<ElementId>,
    parts: HashMap<ElementId, Focusing>,
}

impl Scene {
    fn new(seed: u64) -> Self {
        let list = r#"<VisualElement name="list" class="list"><VisualElement name="inner" class="item list"/></VisualElement>"#;
        let elements = format!(
            r#"<VisualElement name="top" class="list column"><VisualElement name="view">{list}</VisualElement></VisualElement>"#
        );
        let mut panel = unstarted(&elements, SHEET);
        panel.set_size(SIZE);
        let [top, lists @ ..] = ["top", "list", "inner"].map(|name| panel.find(name).unwrap());
        let (random, items) = (Rng::with_seed(seed), vec![lists[1]]);
        let mut scene = Self { panel, random, lists, items, parts: HashMap::new() };
        // The lengths straddle those at which a list gains an index, and the index a level.
        for (parent, count) in [(top, 2), (lists[0], scene.random.usize(55..140)), (lists[1], 31)] {
            (0..count).for_each(|_| scene.add_item(parent).unwrap());
        }
        scene
    }

    /// Each item has a colour of its own.
    fn add_item(&mut self, parent: ElementId) -> uitk::Result {
        let [red, green, ..] = self.items.len().to_le_bytes();
        let mut parent = self.panel.edit(parent)?;
        let mut item = parent.add_new("VisualElement")?;
        item.add_class("item").style().background_color(Color::rgb(red, green, 200));
        let item = item.id();
        self.items.push(item);
        self.refocus(item)
    }

    fn refocus(&mut self, item: ElementId) -> uitk::Result {
        let focusing = Focusing {
            is_focusable: self.random.u8(..3) == 0,
            tab_index: if self.random.u8(..8) == 0 { self.random.i32(-1..3) } else { 0 },
            is_composite: self.random.u8(..8) == 0,
            delegates: false,
        };
        *self.panel.edit(item)?.focusing() = focusing;
        self.parts.insert(item, focusing);
        Ok(())
    }

    fn edit(&mut self) -> uitk::Result {
        let random = &mut self.random.fork();
        let [item, other] = [(); 2].map(|()| *random.choice(&self.items).unwrap());
        let (list, class) = (self.lists[random.usize(..2)], random.choice(CLASSES).unwrap());
        let length = self.panel.get(list)?.children().len();
        match random.u8(..16) {
            0 => self.add_item(list)?,
            1 | 2 => self.add_item(item)?,
            3 if item != self.lists[1] => self.panel.remove(item)?,
            4 => _ = self.panel.edit(item)?.detach()?,
            5 | 6 => _ = self.panel.edit(list)?.insert(random.usize(..=length), item)?,
            7 => _ = self.panel.edit(other)?.add(item)?,
            8 => self.refocus(item)?,
            9 | 10 => _ = self.panel.edit(self.lists[0])?.style().translate((0, random.i32(-350..=0))),
            11 => _ = self.panel.edit(list)?.toggle_class(class),
            12 if random.bool() => _ = self.panel.edit(item)?.set_enabled(random.bool()),
            12 => {
                let child = self.panel.get(item)?.children().next().map(|child| child.id());
                self.panel.edit(item)?.set_content_container(child);
            }
            _ => _ = self.panel.edit(item)?.toggle_class(class),
        }
        Ok(())
    }

    /// Returns how many pixels were compared.
    fn check_picking_and_painting(&mut self, context: &str) -> usize {
        let (root, picture) = (self.panel.get(self.panel.root()).unwrap(), picture(&self.panel));
        let mut compared = 0;
        for _ in 0..8 {
            let [x, y] = SIZE.map(|side| self.random.u32(1..side - 1));
            let position = [x as f32 + 0.5, y as f32 + 0.5];
            let expected = plain::pick(root, position).unwrap();
            assert_eq!(self.panel.pick(position), Some(expected.id()), "{context}: at {position:?}");

            // Edges are blended, and another element shows through one that is disabled or has no colour.
            let is_inner =
                [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]].into_iter().all(|[right, down]| {
                    self.panel.pick([position[0] + right, position[1] + down]) == Some(expected.id())
                });
            let color = expected.style().visual.background_color;
            if is_inner && color.a == 255 && expected.is_enabled() {
                assert_eq!(picture[(x, y)].0, color.to_array(), "{context}: the pixel at {position:?}");
                compared += 1;
            }
        }
        compared
    }

    /// Returns how many moves led to another element.
    fn check_navigation(&mut self, context: &str) -> usize {
        let focusable =
            self.items.iter().filter(|item| self.parts.get(item).is_some_and(|it| it.is_focusable));
        let start = *self.random.choice(focusable.collect::<Vec<_>>()).unwrap();
        let Some(from) = self.panel.focus(start).ok().and(self.panel.focused()) else { return 0 };
        frame(&mut self.panel);
        let plain = Navigation::new(self.panel.get(self.panel.root()).unwrap(), &self.parts);
        let Some(from) = self.panel.focused().filter(|focused| *focused == from) else { return 0 };
        let moves = [Next, Previous, Up, Down, Left, Right]
            .map(|direction| (direction, plain.destination(self.panel.get(from).unwrap(), direction)));
        for (direction, expected) in moves {
            self.panel.focus(from).unwrap();
            self.panel.move_focus(direction);
            assert_eq!(self.panel.focused(), Some(expected), "{context}: {direction:?} from {from:?}");
        }
        moves.iter().filter(|(_, to)| *to != from).count()
    }
}

#[test]
fn culling_picking_extents_and_navigation_agree_with_their_plain_twins() {
    let (seeds, mut pixels, mut moves) = (seeds(0..8), 0, 0);
    for seed in seeds.clone() {
        let mut scene = Scene::new(seed);
        for step in 0..40 {
            (0..scene.random.u8(1..8)).for_each(|_| _ = scene.edit());
            frame(&mut scene.panel);
            let context = format!("seed {seed}, step {step}");
            for list in scene.lists.iter().filter_map(|list| scene.panel.get(*list).ok()) {
                assert!(!list.is_displayed() || list.extent() == plain::extent(list), "{context}");
            }
            pixels += scene.check_picking_and_painting(&context);
            moves += scene.check_navigation(&context);
        }
    }
    assert!(pixels.min(moves) > 60 * seeds.count(), "only {pixels} pixels and {moves} moves were compared");
}
