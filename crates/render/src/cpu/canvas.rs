//! Hands primitives and clips to the rasteriser.
//!
//! vello_cpu rasterises every outline and hard clip, and composites. Whatever colours a shape other than one
//! flat colour is first worked out as a [`Patch`] of the panel's pixels, by the same formulas as the shader's,
//! and then used as the shape's paint. That is how slices meet without seams and masks cost only their bounds.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine2, Mat2, Vec2};
use vello_cpu::color::{AlphaColor, PremulRgba8};
use vello_cpu::kurbo::{self, Affine, BezPath};
use vello_cpu::peniko::Fill;
use vello_cpu::{RasterizerSettings, RenderContext, RenderSettings, Resources, TargetInit};

use super::backdrop::Backdrops;
use super::patch::{Patch, Pixel, faded, premultiply, quantized, unit};
use super::shade::{self, Frame};
use super::{gradient, sample, shadow};
use crate::paint::path::{TOLERANCE, affine, point};
use crate::store::clips::ClipRecord;
use crate::store::record::{Border, Record, Rgba, Texels, Triangle, flag, kind};
use crate::{Rect, RenderData, RoundedRect};

/// Recording pauses to draw once its patches have this many pixels, which bounds the memory that they take.
const HELD_PIXEL_LIMIT: f32 = 8e6;

/// A clip in force.
struct Entered {
    id: u32,
    /// The whole pixels that the chain up to it may show.
    visible: Rect,
    /// Its coverage of those, if it is soft or has a mask.
    mask: Option<Patch>,
}

/// Draws into one area of the panel.
pub(super) struct Canvas<'a> {
    data: &'a RenderData,
    backdrops: &'a Backdrops,
    target: Patch,
    target_init: TargetInit,
    context: RenderContext,
    /// The pixels in the patches that the rasteriser has yet to draw.
    held_pixels: f32,
    /// The chain of `clip`, outermost first.
    clips: Vec<Entered>,
    clip: u32,
    outline: BezPath,
}

impl<'a> Canvas<'a> {
    pub fn new(
        data: &'a RenderData,
        backdrops: &'a Backdrops,
        area: Rect,
        [red, green, blue, alpha]: Rgba,
    ) -> Self {
        let settings = RenderSettings { num_threads: 0, ..RenderSettings::default() };
        Self {
            data,
            backdrops,
            target: Patch::new(area),
            target_init: TargetInit::Clear(AlphaColor::from_rgba8(red, green, blue, alpha)),
            context: RenderContext::new_with(area.size().x as u16, area.size().y as u16, settings),
            held_pixels: 0.0,
            clips: Vec::new(),
            clip: 0,
            outline: BezPath::new(),
        }
    }

    pub fn finish(mut self) -> Patch {
        self.rasterize();
        self.target
    }

    /// Draws what was recorded, and lets go of its patches.
    fn rasterize(&mut self) {
        self.enter_clip(0);
        self.context.flush();
        let target_init = std::mem::replace(&mut self.target_init, TargetInit::SrcOver);
        let settings = RasterizerSettings { target_init, ..RasterizerSettings::default() };
        self.context.render_with(&mut self.target.pixmap, &mut Resources::new(), settings);
        self.context.reset();
        self.held_pixels = 0.0;
    }

    pub fn draw(&mut self, record: Record) {
        let node = self.data.nodes.world[record.head.node() as usize];
        let on_canvas =
            !record.extent().transformed(node.transform()).intersection(self.target.area).is_empty();
        if self.held_pixels > HELD_PIXEL_LIMIT {
            self.rasterize();
        }
        if node.opacity > 0.0 && on_canvas {
            self.enter_clip(record.head.clip);
            self.draw_transformed(record, node.transform(), node.opacity);
        }
    }

    pub fn draw_layer(&mut self, layer: Patch, clip: u32) {
        self.enter_clip(clip);
        let area = layer.area.intersection(self.visible());
        if !area.is_empty() {
            let mut seen = Patch::new(area);
            seen.rows_mut()
                .for_each(|(first, row)| row.copy_from_slice(&layer.pixels_from(first)[..row.len()]));
            self.set_paint(seen, Affine2::IDENTITY);
            self.context.fill_rect(&rect(area));
        }
    }

    fn visible(&self) -> Rect {
        self.clips.last().map_or(self.target.area, |clip| clip.visible)
    }

    fn masks(&self) -> impl Iterator<Item = &Patch> {
        self.clips.iter().filter_map(|clip| clip.mask.as_ref())
    }

    fn draw_transformed(&mut self, record: Record, transform: Affine2, opacity: f32) {
        let area = record.extent().transformed(transform).rounded_out().intersection(self.visible());
        if area.is_empty() {
            return;
        }
        let head = record.head;
        let flat = match head.kind() {
            kind::SOLID => Some([255; 4]),
            kind::BORDER => {
                Some(record.body::<Border>().colors).filter(|all| *all == [all[0]; 4]).map(|all| all[0])
            }
            _ => None,
        };
        let tint = premultiply(unit(head.color)) * opacity;
        let flat = flat.map(|color| quantized(premultiply(unit(color)) * tint));
        let is_masked = self.masks().next().is_some();
        if let Some(color) = flat.filter(|_| !is_masked && !head.has(flag::REVEALED)) {
            self.set_transform(transform);
            self.context.set_paint(straight(color));
            return self.fill_shape(record);
        }

        let frame = Frame::new(transform);
        let mut patch = Patch::new(area);
        match (flat, head.kind()) {
            (Some(color), _) => patch.fill(color),
            (_, kind::BORDER) => shade::border(&mut patch, &frame, record),
            (_, kind::GLYPH) => sample::glyph(&mut patch, &frame, record, self.data),
            (_, kind::IMAGE) if record.body::<Texels>().has(Texels::BACKDROP) => {
                self.backdrops.paint(&mut patch, record.body::<Texels>().id);
            }
            (_, kind::SHADOW) => shadow::shadow(&mut patch, &frame, record),
            (_, kind::IMAGE) => sample::image(&mut patch, &frame, record.body(), self.data),
            (_, kind::GRADIENT) => gradient::gradient(&mut patch, &frame, record),
            _ => patch = self.triangle(patch, transform, record),
        }
        if flat.is_none() {
            patch.tint(quantized(tint));
        }
        if let Some(reveal) = record.reveal() {
            shade::reveal(&mut patch, &frame, reveal);
        }
        let needed = area.transformed(frame.to_local);
        let is_plain = head.kind() != kind::BORDER && !head.has(flag::ROUNDED | flag::PATH);
        if matches!(head.kind(), kind::GLYPH | kind::TRIANGLE | kind::SHADOW)
            || is_plain && head.rect.intersection(needed) == needed
        {
            self.set_paint(patch, Affine2::IDENTITY);
            self.context.fill_rect(&rect(area));
        } else {
            self.set_paint(patch, transform);
            self.fill_shape(record);
        }
    }

    /// A triangle shows its source through the map that its corners define.
    fn triangle(&self, mut patch: Patch, transform: Affine2, record: Record) -> Patch {
        let triangle: &Triangle = record.body();
        let corners = triangle.corners.map(|[position, _]| transform.transform_point2(position));
        patch.fill([255; 4]);
        if let Some(source) = record.source() {
            let basis = |[a, b, c]: [Vec2; 3]| Mat2::from_cols(b - a, c - a);
            let mut to_source = basis(triangle.corners.map(|[_, shown]| shown)) * basis(corners).inverse();
            if to_source.determinant().abs() < 1e-7 {
                // The triangle shows one point or line of its source, so spread that a little.
                to_source += Mat2::from_cols_array(&[3e-4, 1e-4, -1e-4, 3e-4]);
            }
            let linear = to_source.inverse();
            let shown = Affine2::from_mat2_translation(linear, corners[0] - linear * triangle.corners[0][1]);
            let mut canvas = Canvas::new(self.data, self.backdrops, patch.area, [0; 4]);
            if shown.is_finite() {
                canvas.draw_transformed(source, shown, 1.0);
            }
            patch = canvas.finish();
        }
        shade::triangle(&mut patch, corners, triangle.colors);
        patch
    }

    fn set_transform(&mut self, transform: Affine2) {
        self.context
            .set_transform(Affine::translate(-point(self.target.area.min).to_vec2()) * affine(transform));
    }

    /// Paints the next shape, which is under `transform`, with a patch that stays on the pixel grid.
    fn set_paint(&mut self, mut patch: Patch, transform: Affine2) {
        self.masks().for_each(|mask| patch.mask(mask));
        self.set_transform(transform);
        let place = Affine::translate(point(patch.area.min).to_vec2());
        self.context.set_paint_transform(affine(transform).inverse() * place);
        self.held_pixels += patch.area.size().element_product();
        self.context.set_paint(patch.into_paint());
    }

    fn fill_shape(&mut self, record: Record) {
        let (head, segments) = (record.head, record.segments());
        let shape = record.rounded().copied().unwrap_or(head.rect.into());
        let is_own_outline = shape.rect == head.rect && segments.is_none();
        if !is_own_outline {
            self.push_clip(&shape);
        }
        self.outline.truncate(0);
        if let Some(segments) = segments {
            self.context.push_clip_rect(&rect(head.rect));
            add_segments(&mut self.outline, segments);
            self.context.set_fill_rule(if head.has(flag::EVEN_ODD) { Fill::EvenOdd } else { Fill::NonZero });
            self.context.fill_path(&self.outline);
            self.context.pop_clip();
        } else if head.kind() == kind::BORDER {
            add_rounded(&mut self.outline, &shape, self.context.transform());
            add_rounded(
                &mut self.outline,
                &shape.inset(record.body::<Border>().widths),
                self.context.transform(),
            );
            self.context.set_fill_rule(Fill::EvenOdd);
            self.context.fill_path(&self.outline);
        } else if is_own_outline && shape.is_rounded() {
            add_rounded(&mut self.outline, &shape, self.context.transform());
            self.context.fill_path(&self.outline);
        } else {
            self.context.fill_rect(&rect(head.rect));
        }
        if !is_own_outline {
            self.context.pop_clip();
        }
    }

    fn push_clip(&mut self, shape: &RoundedRect) {
        if shape.is_rounded() {
            self.outline.truncate(0);
            add_rounded(&mut self.outline, shape, self.context.transform());
            self.context.push_clip_path(&self.outline);
        } else {
            self.context.push_clip_rect(&rect(shape.rect));
        }
    }

    /// Changes the clips in force, keeping those that the old and new chains share.
    fn enter_clip(&mut self, clip: u32) {
        if std::mem::replace(&mut self.clip, clip) == clip {
            return;
        }
        let mut chain: Vec<_> = self.data.clips.chain(clip).collect();
        chain.reverse();
        let shared = chain.iter().zip(&self.clips).take_while(|(new, old)| new.0 == old.id).count();
        self.clips.drain(shared..).for_each(|_| self.context.pop_clip());
        for &(id, clip) in &chain[shared..] {
            let transform = self.data.nodes.world[clip.node as usize].transform();
            let bounds = clip.shape.rect.transformed(transform);
            let visible = bounds.sanitized().rounded_out().intersection(self.visible());
            self.set_transform(transform);
            self.push_clip(&clip.shape);
            let is_soft = clip.mask().is_some() || clip.softness != Vec2::ZERO;
            let mask = (is_soft && !visible.is_empty()).then(|| self.coverage(clip, transform, visible));
            self.clips.push(Entered { id, visible, mask });
        }
    }

    fn coverage(&self, clip: &ClipRecord, transform: Affine2, area: Rect) -> Patch {
        let unpainted = if clip.mask().is_some() { [0; 4] } else { [255; 4] };
        let mut canvas = Canvas::new(self.data, self.backdrops, area, unpainted);
        for record in Record::all(&self.data.blocks.words, clip.mask().unwrap_or_default()) {
            canvas.draw_transformed(record, transform, 1.0);
        }
        let mut patch = canvas.finish();
        if clip.softness != Vec2::ZERO {
            let to_local = transform.inverse();
            patch.update(|at, pixel| faded(pixel, shade::softness(clip, to_local.transform_point2(at))));
        }
        patch
    }
}

fn straight([r, g, b, a]: Pixel) -> AlphaColor<vello_cpu::color::Srgb> {
    vello_cpu::color::PremulColor::from(PremulRgba8 { r, g, b, a }).un_premultiply()
}

fn rect(rect: Rect) -> kurbo::Rect {
    kurbo::Rect::from_points(point(rect.min), point(rect.max))
}

fn add_segments(outline: &mut BezPath, segments: &[[Vec2; 2]]) {
    let mut pen = None;
    for &[from, to] in segments {
        if pen.replace(to) != Some(from) {
            outline.move_to(point(from));
        }
        outline.line_to(point(to));
    }
}

/// Adds a shape that is drawn under `transform`. It is flattened here because the rasteriser's own tolerance,
/// a quarter of a pixel, leaves small circles visibly angular.
fn add_rounded(outline: &mut BezPath, shape: &RoundedRect, transform: &Affine) {
    let magnification = transform.determinant().abs().sqrt() as f32;
    // From the centre of a corner's ellipse to where its arc starts.
    let mut outward = Vec2::NEG_X;
    let mut add: fn(&mut BezPath, kurbo::Point) = BezPath::move_to;
    for (corner, radius) in shape.rect.corners().into_iter().zip(shape.radii()) {
        let center = corner - (outward + outward.perp()) * radius;
        // A chord across an angle strays by an eighth of the radius times the angle squared.
        let needed = FRAC_PI_2 * (radius.max_element() * magnification / (8.0 * TOLERANCE as f32)).sqrt();
        let steps = (needed.ceil() as usize).min(1024);
        let (mut direction, turn) = (outward, Vec2::from_angle(FRAC_PI_2 / steps.max(1) as f32));
        outward = outward.perp();
        for step in 0..=steps {
            add(outline, point(center + if step == steps { outward } else { direction } * radius));
            (direction, add) = (turn.rotate(direction), BezPath::line_to);
        }
    }
    outline.close_path();
}
