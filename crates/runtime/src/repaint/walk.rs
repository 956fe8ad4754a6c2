//! Deciding what can be seen, where it goes, and in which order.

use glam::{Affine2, Vec2};
use uitk_asset::{Change, Rotate, Scale, Translate};
use uitk_layout::{LayoutBox, NodeId};
use uitk_render::{ClipId, Rect, filter_reach};

use super::bounds::{bounds_in_parent, confinement};
use super::{OrderStep, OwnNode, Place, SpatialId, Stale, Surroundings};
use crate::Ui;
use crate::geometry::{Bounds, local_transform};
use crate::tree::ROOT;

/// A node that has moved keeps this share of its visible area listed on each side, so that most frames of a
/// scroll change nothing but the node.
const CULLING_MARGIN: f32 = 0.125;
/// Antialiasing reaches this many pixels beyond an edge.
const EDGE_REACH: Vec2 = Vec2::ONE;
/// Glyphs are rasterised at this many sizes per doubling, so that an animated scale reuses their images.
const RASTER_STEPS: f32 = 4.0;
/// Turned glyphs are resampled, which would soften them if their images were no finer than the screen.
const TURNED_OVERSAMPLING: f32 = 2.0;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    /// Follow what changed, and leave the order alone.
    Touch,
    /// Visit all that can be seen, and write the order.
    List,
}

impl Ui {
    /// Brings the render data up to date.
    pub(crate) fn run_repaint(&mut self) {
        let _span = tracing::info_span!("repaint").entered();
        while let Some(entry) = self.repaint.departed.pop() {
            self.repaint.unlist(entry);
        }
        let mut changed = std::mem::take(&mut self.repaint.changed);
        let listed_count = self.repaint.listed.len() - self.repaint.vacancies.len();
        changed.retain(|element| {
            self.repaint.slots[element.index()].stale.remove(Stale::VISIT);
            let is_listed = |element: NodeId| self.repaint.slots[element.index()].listed.is_some();
            self.tree[*element].parent.map_or(*element == ROOT, is_listed)
        });
        self.repaint.needs_listing |= changed.len() > listed_count / 2 + 16;

        if !self.repaint.needs_listing {
            changed.sort_unstable_by_key(|element| self.tree[*element].depth);
            for &element in &changed {
                if let Some(outside) = self.surroundings_of(element).filter(|_| !self.repaint.needs_listing) {
                    self.visit(element, &outside, Mode::Touch);
                }
            }
        }
        if std::mem::take(&mut self.repaint.needs_listing) {
            self.list_visible();
        }
        changed.clear();
        self.repaint.changed = changed;
        self.repaint.data.commit();
    }

    fn surroundings_of(&mut self, element: NodeId) -> Option<Surroundings> {
        let Some(parent) = self.tree[element].parent else {
            let place =
                Place { node: SpatialId::ROOT, clip: ClipId::NONE, origin: Vec2::ZERO, raster_scale: 1.0 };
            let visible = Rect::at(Vec2::ZERO, self.size().map(|side| side as f32).into()).grown(EDGE_REACH);
            return Some(Surroundings { place, visible, magnification: 1.0, is_turned: false });
        };
        let entry = self.repaint.slots[parent.index()].listed?;
        self.repaint.entry(entry).painted.map(|(_, inside)| inside)
    }

    fn list_visible(&mut self) {
        self.repaint.listing = self.repaint.listing.wrapping_add(1);
        self.repaint.order.clear();
        if let Some(outside) = self.surroundings_of(ROOT) {
            self.visit(ROOT, &outside, Mode::List);
        }

        let repaint = &mut self.repaint;
        for entry in 0..repaint.listed.len() {
            if repaint.listed[entry].as_ref().is_some_and(|listed| listed.listing != repaint.listing) {
                repaint.unlist(entry as u32);
            }
        }
        repaint.stacking.sort(&mut repaint.order);
        let mut order = repaint.data.order();
        for step in &repaint.order {
            match *step {
                OrderStep::Block(entry) => {
                    repaint.listed[entry as usize].iter().for_each(|listed| order.block(&listed.block))
                }
                OrderStep::BeginLayer(node, clip) => order.begin_layer(node, clip),
                OrderStep::EndLayer => order.end_layer(),
                OrderStep::Context { .. } => {}
            }
        }
        repaint.needs_listing = false;
    }

    fn visit(&mut self, element: NodeId, outside: &Surroundings, mode: Mode) {
        let Some((entry, inside, has_changed)) = self.refresh(element, outside, mode) else { return };
        let layer = self.repaint.entry(entry).node.and_then(|node| Some((node.id, node.layer?)));
        let level = self.uses_z_index().then(|| self.stacking_level(element)).flatten();
        self.repaint.needs_listing |= std::mem::replace(&mut self.repaint.entry(entry).level, level) != level;
        let start = self.repaint.order.len();
        if mode == Mode::List {
            self.repaint.order.extend(level.map(|level| OrderStep::Context { level, end: 0 }));
            self.repaint.order.extend(layer.map(|(node, clip)| OrderStep::BeginLayer(node, clip)));
            self.repaint.order.push(OrderStep::Block(entry));
        }
        if mode == Mode::List || has_changed {
            for position in 0..self.tree[element].children.len() {
                if mode == Mode::Touch && self.repaint.needs_listing {
                    return;
                }
                self.visit(self.tree[element].children[position], &inside, mode);
            }
        }
        if mode == Mode::List && layer.is_some() {
            self.repaint.order.push(OrderStep::EndLayer);
        }
        if let Some(level) = level.filter(|_| mode == Mode::List) {
            self.repaint.order[start] = OrderStep::Context { level, end: self.repaint.order.len() as u32 };
        }
    }

    /// Updates one element's render data, if it can be seen. Returns its entry, its children's
    /// surroundings, and whether those have changed.
    fn refresh(
        &mut self,
        element: NodeId,
        outside: &Surroundings,
        mode: Mode,
    ) -> Option<(u32, Surroundings, bool)> {
        self.counters.elements_visited += 1;
        let (layout, style) = (self.layout.layout_box(element), self.style.computed(element.index()));
        let mut transform = local_transform(&layout, &style.composite, self.scale());
        transform.translation += outside.place.origin;
        let slot = self.repaint.slots[element.index()];
        let is_seen = layout.displayed
            && style.composite.opacity > 0.0
            && transform.matrix2.determinant().is_normal()
            && bounds_in_parent(slot.bounds, transform, style, self.scale()).touches(outside.visible);
        if mode == Mode::Touch && is_seen != slot.listed.is_some() {
            self.repaint.needs_listing = true;
            return None;
        } else if !is_seen {
            return None;
        }

        let entry = slot.listed.unwrap_or_else(|| self.repaint.list(element));
        self.repaint.entry(entry).listing = self.repaint.listing;
        let own = self.enter_space(element, entry, transform, outside);
        let painted = self.repaint.entry(entry).painted;
        let has_enough_text = self.repaint.entry(entry).text_area.is_none_or(|area| area.holds(own.visible));
        let content_clip = match painted {
            Some((place, inside))
                if place == own.place && has_enough_text && !slot.stale.contains(Stale::PAINT) =>
            {
                inside.place.clip
            }
            _ => self.paint_element(element, entry, &layout, own.place, own.visible),
        };
        self.repaint.slots[element.index()].stale.remove(Stale::PAINT);

        let visible = self.visible_inside(element, &layout, &own);
        let inside = Surroundings { place: Place { clip: content_clip, ..own.place }, visible, ..own };
        self.repaint.entry(entry).painted = Some((own.place, inside));
        Some((entry, inside, painted.is_none_or(|(_, before)| before != inside)))
    }

    fn visible_inside(&self, element: NodeId, layout: &LayoutBox, own: &Surroundings) -> Rect {
        let style = self.style.computed(element.index());
        if !self.confines_content(element) {
            return own.visible;
        }
        let rect = confinement(Rect::at(own.place.origin, layout.rect.size().into()), style, self.scale());
        own.visible.intersection(rect.grown(EDGE_REACH / own.magnification.min(1.0)))
    }

    /// Whether the element gets a spatial node, so that it can move or fade without being repainted.
    ///
    /// One that code moves keeps its node as it passes through the identity.
    fn needs_node(&self, element: NodeId) -> bool {
        let style = &self.style.computed(element.index()).composite;
        let is_set_by_code = || {
            let inline = self.style.inline_style(element.index()).map_or(&[][..], |inline| inline.values());
            inline
                .iter()
                .any(|(property, _)| property.change().intersects(Change::TRANSFORM | Change::EFFECT))
        };
        (style.translate, style.rotate, style.scale) != (Translate::NONE, Rotate::NONE, Scale::NONE)
            || style.opacity < 1.0
            || !style.filter.is_empty()
            || is_set_by_code()
    }

    /// The surroundings of the element's own primitives. `transform` leads from its space to the outer node's.
    fn enter_space(
        &mut self,
        element: NodeId,
        entry: u32,
        transform: Affine2,
        outside: &Surroundings,
    ) -> Surroundings {
        let held = self.repaint.entry(entry).node;
        if !self.needs_node(element) {
            if let Some(node) = self.repaint.entry(entry).node.take() {
                self.repaint.data.free_node(node.id);
                self.repaint.needs_listing |= node.layer.is_some();
            }
            return Surroundings {
                place: Place { origin: transform.translation, ..outside.place },
                ..*outside
            };
        }

        let (style, scale) = (&self.style.computed(element.index()).composite, self.scale());
        let data = &mut self.repaint.data;
        let id = held.map_or_else(|| data.create_node(outside.place.node), |node| node.id);
        data.set_node(id, outside.place.node, transform, style.opacity.min(1.0));
        data.set_filters(id, &style.filter, scale);
        let layer = (!style.filter.is_empty()).then_some(outside.place.clip);
        self.repaint.needs_listing |= layer != held.and_then(|node| node.layer);

        let exact = outside
            .visible
            .transformed(transform.inverse())
            .grown(Vec2::splat(filter_reach(&style.filter, scale)));
        let visible = match held.and_then(|node| node.visible) {
            Some(culled) if culled.holds(exact) => culled,
            Some(_) => exact.grown(exact.size() * CULLING_MARGIN),
            None => exact,
        };
        self.repaint.entry(entry).node = Some(OwnNode { id, visible: Some(visible), layer });

        let magnification =
            outside.magnification * transform.matrix2.x_axis.length().max(transform.matrix2.y_axis.length());
        let is_turned = outside.is_turned || transform.matrix2.x_axis.element_product() != 0.0;
        let place = Place {
            node: id,
            // The ancestors' clips cut a layer's result, not what goes into it.
            clip: if layer.is_some() { ClipId::NONE } else { outside.place.clip },
            origin: Vec2::ZERO,
            raster_scale: raster_scale(magnification * if is_turned { TURNED_OVERSAMPLING } else { 1.0 }),
        };
        Surroundings { place, visible, magnification, is_turned }
    }
}

fn raster_scale(magnification: f32) -> f32 {
    // The slack keeps a rotation's rounding error from taking the next step.
    ((magnification.log2() * RASTER_STEPS - 0.01).ceil() / RASTER_STEPS).exp2()
}
