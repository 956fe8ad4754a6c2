//! A change rewrites and uploads only its own part, and edits give the same picture as a fresh build.

use fastrand::Rng;
use glam::{Affine2, IVec2, Vec2};
use uitk_asset::{Color, Filter};
use uitk_render::{Clip, ClipId, NodeId, Painter, RenderData};

use crate::scene::*;

const LABELS: usize = 2000;

fn label(mut painter: Painter, index: usize, length: usize, color: Color) {
    for letter in 0..length {
        let position = IVec2::new((index % 4 * 30 + letter * 3) as i32, (index / 4 * 4 + 4) as i32);
        painter.glyph(letter as u128, position, color, || square_glyph(2));
    }
}

/// Many labels in a scrolled, clipped node, already uploaded.
fn list() -> Scene {
    let mut scene = Scene::new(120, 40);
    scene.enter_clip(rect(0, 0, 120, 40));
    scene.enter_node(Affine2::IDENTITY, 1.0);
    scene.paint().glyph(5, IVec2::ZERO, WHITE, || square_glyph(2));
    scene.blocks.clear();
    (0..LABELS).for_each(|index| label(scene.paint(), index, 5, WHITE));
    scene.render().expect_draw_calls(1);
    scene
}

/// Draws the scene, and checks the primitives written and the bytes uploaded by an edit.
#[track_caller]
fn costs(scene: &mut Scene, primitives: u64, most_bytes: u64, edit: impl FnOnce(&mut Scene)) -> Pictures {
    let (stats, revision) = (scene.data.stats(), scene.data.revision());
    edit(scene);
    let pictures = scene.render_as_ordered();
    assert_eq!(scene.data.stats().primitives_written - stats.primitives_written, primitives);
    assert_eq!(scene.data.revision() == revision, most_bytes == 0);
    let uploaded = pictures.submission.map_or(0, |submission| submission.bytes_uploaded);
    assert!(uploaded <= most_bytes, "{uploaded} bytes were uploaded");
    pictures
}

#[test]
fn render_data_is_send() {
    let mut data = RenderData::default();
    let node = std::thread::spawn(move || data.create_node(NodeId::ROOT)).join().unwrap();
    assert_ne!(node, NodeId::ROOT);
}

#[test]
fn saying_the_same_again_changes_nothing() {
    let mut scene = list();
    costs(&mut scene, 0, 0, |_| ());
    costs(&mut scene, 0, 0, |scene| {
        (0..LABELS).for_each(|index| label(scene.repaint(index), index, 5, WHITE));
        scene.data.set_node(scene.node, NodeId::ROOT, Affine2::IDENTITY, 1.0);
        scene.order_all();
    });
}

#[test]
fn new_text_uploads_little_and_needs_no_new_order() {
    let mut scene = list();
    costs(&mut scene, 5, 400, |scene| label(scene.repaint(0), 0, 5, RED)).expect(0, 2, RED);
    costs(&mut scene, 6, 1000, |scene| label(scene.repaint(0), 0, 6, GREEN))
        .expect(15, 2, GREEN)
        .expect(30, 2, WHITE);
    costs(&mut scene, 0, 200, |scene| scene.repaint(0).finish()).expect(0, 2, BLACK);
    costs(&mut scene, 6, 600, |scene| label(scene.repaint(0), 0, 6, BLUE)).expect(15, 2, BLUE);
    costs(&mut scene, 0, 200, |scene| scene.data.release(std::mem::take(&mut scene.blocks[0])))
        .expect(0, 2, BLACK);
}

#[test]
fn scrolling_fading_and_reclipping_rewrite_no_primitive() {
    let mut scene = list();
    let nodes_before = scene.data.stats().nodes_updated;
    let scrolled = Affine2::from_translation(Vec2::new(1.0, -400.0));
    costs(&mut scene, 0, 48, |scene| scene.data.set_node(scene.node, NodeId::ROOT, scrolled, 0.5))
        .expect(0, 2, BLACK)
        .expect(1, 2, grey(128));
    assert_eq!(scene.data.stats().nodes_updated - nodes_before, 1);
    let narrower = Clip { shape: rect(10, 0, 50, 40).into(), ..Clip::default() };
    costs(&mut scene, 0, 80, |scene| scene.data.set_clip(scene.clip, narrower)).expect(1, 2, BLACK).expect(
        10,
        2,
        grey(128),
    );
}

#[test]
fn nodes_can_be_reparented_and_freed() {
    let mut scene = Scene::new(40, 10);
    let shift = |x| Affine2::from_translation(Vec2::X * x);
    let outer = scene.enter_node(shift(20.0), 1.0);
    let middle = scene.enter_node(shift(10.0), 1.0);
    let inner = scene.enter_node(shift(5.0), 1.0);
    scene.paint().fill(rect(0, 0, 5, 10), RED);
    scene.data.set_node(outer, inner, shift(20.0), 1.0);
    scene.render().expect_rects(&[(rect(35, 0, 5, 10), RED)]);
    scene.data.free_node(middle);
    scene.render().expect_rects(&[(rect(25, 0, 5, 10), RED)]);
    scene.data.set_node(inner, NodeId::ROOT, shift(5.0), 1.0);
    scene.render().expect_rects(&[(rect(5, 0, 5, 10), RED)]);
}

/// What a random scene holds, as the seeds that each part is made from.
#[derive(Default)]
struct Seeds {
    blocks: [u64; 32],
    nodes: [u64; 4],
    clips: [u64; 4],
    order: u64,
}

struct RandomScene {
    scene: Scene,
    nodes: [NodeId; 4],
    clips: [ClipId; 4],
}

impl RandomScene {
    fn new(seeds: &Seeds) -> Self {
        let mut scene = Scene::new(64, 64);
        let nodes = [(); 4].map(|()| scene.data.create_node(NodeId::ROOT));
        let clips = [(); 4].map(|()| scene.data.create_clip(Clip::default()));
        scene.blocks.resize_with(seeds.blocks.len(), Default::default);
        let mut this = Self { scene, nodes, clips };
        for index in 0..4 {
            this.set_node(index, seeds);
            this.set_clip(index, seeds);
        }
        (0..seeds.blocks.len()).for_each(|index| this.paint(index, seeds));
        this.order(seeds);
        this
    }

    fn set_node(&mut self, index: usize, seeds: &Seeds) {
        let mut random = Rng::with_seed(seeds.nodes[index]);
        let parent = random.choice(&self.nodes[..index]).copied().unwrap_or_default();
        let shift = Affine2::from_translation(Vec2::new(random.i32(-8..8) as f32, random.i32(-8..8) as f32));
        self.scene.data.set_node(self.nodes[index], parent, shift, [1.0, 0.7][random.usize(..2)]);
        self.scene.data.set_filters(self.nodes[index], &[Filter::Invert(random.f32())], 1.0);
    }

    fn set_clip(&mut self, index: usize, seeds: &Seeds) {
        let mut random = Rng::with_seed(seeds.clips[index]);
        let parent = random.choice(&self.clips[..index]).copied().unwrap_or_default();
        let area = rect(random.i32(-8..8), random.i32(-8..8), 60, 60);
        let clip =
            Clip { node: self.nodes[random.usize(..4)], parent, shape: area.into(), softness: Vec2::ZERO };
        self.scene.data.set_clip(self.clips[index], clip);
        match random.bool() {
            true => self
                .scene
                .data
                .paint_mask(self.clips[index])
                .fill(area, Color::rgba(0, 0, 0, random.u8(200..))),
            false => self.scene.data.clear_mask(self.clips[index]),
        }
    }

    fn paint(&mut self, index: usize, seeds: &Seeds) {
        let mut random = Rng::with_seed(seeds.blocks[index]);
        (self.scene.node, self.scene.clip) = (self.nodes[random.usize(..4)], self.clips[random.usize(..4)]);
        let mut painter = self.scene.repaint(index);
        for _ in 0..random.usize(..6).pow(2) {
            let (x, y, size, color) = (
                random.i32(0..64),
                random.i32(0..64),
                random.u32(1..6),
                Color::rgb(random.u8(..), random.u8(..), 99),
            );
            match random.bool() {
                true => painter.fill(rect(x, y, 4, 3), color),
                false => painter.glyph(size.into(), IVec2::new(x, y), color, || square_glyph(size)),
            }
        }
    }

    fn order(&mut self, seeds: &Seeds) {
        let mut random = Rng::with_seed(seeds.order);
        let mut blocks: Vec<_> = self.scene.blocks.iter().collect();
        random.shuffle(&mut blocks);
        let mut order = self.scene.data.order();
        for block in &blocks[random.usize(..8)..] {
            match random.u8(..24) {
                0 => order.begin_layer(self.nodes[random.usize(..4)], self.clips[random.usize(..4)]),
                1..4 => order.end_layer(),
                _ => {}
            }
            order.block(block);
        }
    }
}

#[test]
fn random_edits_give_the_pictures_of_a_fresh_build() {
    let (mut random, mut seeds) = (Rng::with_seed(7), Seeds::default());
    seeds.blocks.fill_with(|| random.u64(..));
    let mut edited = RandomScene::new(&seeds);
    for step in 0..80 {
        for _ in 0..random.usize(1..4) {
            let (seed, block, slot) = (random.u64(..), random.usize(..seeds.blocks.len()), random.usize(..4));
            match random.u8(..10) {
                0 => {
                    seeds.nodes[slot] = seed;
                    edited.set_node(slot, &seeds);
                }
                1 => {
                    seeds.clips[slot] = seed;
                    edited.set_clip(slot, &seeds);
                }
                2 => {
                    edited.scene.data.release(std::mem::take(&mut edited.scene.blocks[block]));
                    edited.paint(block, &seeds);
                    seeds.order = seed;
                    edited.order(&seeds);
                }
                _ => {
                    seeds.blocks[block] = seed;
                    edited.paint(block, &seeds);
                }
            }
        }
        let fresh = RandomScene::new(&seeds).scene.render_as_ordered();
        assert!(edited.scene.render_as_ordered().all == fresh.all, "the pictures differ after step {step}");
    }
}
