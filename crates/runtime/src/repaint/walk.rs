//! Deciding what can be seen, and where it goes.

use glam::{Affine2, Vec2};
use uitk_asset::{Change, Rotate, Scale, Translate};
use uitk_layout::{LayoutBox, NodeId};
use uitk_render::{ClipId, Rect, filter_reach};

use super::bounds::{bounds_in_parent, confinement};
use super::{Entry, OwnNode, Place, Reach, SpatialId, Stale, Surroundings, with_tolerance};
use crate::Ui;
use crate::geometry::{Bounds, local_transform};
use crate::tree::ROOT;

/// A node that has moved lists this share of its visible area ahead, so that most frames of a scroll change
/// nothing but the node.
const MARGIN_AHEAD: f32 = 0.25;
/// It keeps this share of what it has passed, in case it comes back.
const MARGIN_BEHIND: f32 = 0.0625;
/// An element that sticks out of the visible area by no more than this share of it is listed whole.
const OVERHANG: f32 = 0.125;
/// Antialiasing reaches this many pixels beyond an edge.
const EDGE_REACH: Vec2 = Vec2::ONE;
/// Glyphs are rasterised at these sizes in each doubling, so that an animated scale reuses their images.
const RASTER_STEPS: [f32; 4] = [1.0, 1.189_207_1, std::f32::consts::SQRT_2, 1.681_792_9];
/// Turned glyphs are resampled, which would soften them if their images were no finer than the screen.
const TURNED_OVERSAMPLING: f32 = 2.0;

impl Ui {
    /// Brings the render data up to date.
    pub(crate) fn run_repaint(&mut self) {
        let _span = tracing::info_span!("repaint").entered();
        // A handler may have edited the tree or the images since the last layout.
        self.follow_images();
        self.has_moved |= self.update_bounds();
        let (mut changed, slots) = (std::mem::take(&mut self.repaint.changed), &mut self.repaint.slots);
        changed.retain(|element| {
            let is_listed = |element: NodeId| slots[element.index()].listed.is_some();
            let may_show = self.tree[*element].parent.map_or(*element == ROOT, is_listed);
            if !may_show {
                slots[element.index()].stale.remove(Stale::VISIT);
            }
            may_show
        });
        changed.sort_unstable_by_key(|element| self.tree[*element].depth);
        for element in changed.drain(..) {
            // The visit of an ancestor may have come by already.
            let stale = &mut self.repaint.slots[element.index()].stale;
            if stale.contains(Stale::VISIT) {
                stale.remove(Stale::VISIT);
                self.revisit(element);
            }
        }
        self.repaint.changed = changed;
        if std::mem::take(&mut self.repaint.needs_order) {
            self.write_order();
        }
        self.repaint.data.commit();
    }

    fn revisit(&mut self, element: NodeId) {
        let Some(outside) = self.surroundings_of(element) else { return };
        let (sighting, entry) = (self.sight(element, &outside), self.repaint.slots[element.index()].listed);
        let comes_or_goes = sighting.is_some() != entry.is_some();
        match (self.tree[element].parent, sighting) {
            (Some(parent), _) if comes_or_goes => self.visit_children(parent, &outside),
            (_, Some(transform)) => _ = self.visit(element, transform, &outside),
            (_, None) => entry.into_iter().for_each(|root| self.repaint.unlist(root)),
        }
        self.repaint.needs_order |= comes_or_goes;
    }

    fn surroundings_of(&mut self, element: NodeId) -> Option<Surroundings> {
        let Some(parent) = self.tree[element].parent else {
            let place =
                Place { node: SpatialId::ROOT, clip: ClipId::NONE, origin: Vec2::ZERO, raster_scale: 1.0 };
            let visible = Rect::at(Vec2::ZERO, self.size().map(|side| side as f32).into()).grown(EDGE_REACH);
            return Some(Surroundings {
                place,
                visible,
                magnification: 1.0,
                is_turned: false,
                room: Vec2::INFINITY,
            });
        };
        let entry = self.repaint.slots[parent.index()].listed?;
        self.repaint.entry(entry).painted.map(|(_, inside)| inside)
    }

    /// The transform from the element's space to the outer node's, if anything of its subtree can be seen.
    #[inline]
    fn sight(&mut self, element: NodeId, outside: &Surroundings) -> Option<Affine2> {
        self.counters.elements_visited += 1;
        let (layout, style) = (self.layout.layout_box(element), self.style.computed(element.index()));
        let mut transform = local_transform(&layout, &style.composite, self.scale());
        transform.translation += outside.place.origin;
        let ink = self.repaint.reach(element).ink;
        let is_seen = layout.displayed
            && style.composite.opacity > 0.0
            && transform.matrix2.determinant().is_normal()
            && bounds_in_parent(ink, transform, style, self.scale()).touches(outside.visible);
        is_seen.then_some(transform)
    }

    fn visit(&mut self, element: NodeId, transform: Affine2, outside: &Surroundings) -> Entry {
        let (entry, inside, concerns_children) = self.refresh(element, transform, outside);
        let level = self.level_in_use(element);
        self.repaint.needs_order |= std::mem::replace(&mut self.repaint.entry(entry).level, level) != level;
        let has_children =
            !self.tree[element].children.is_empty() || self.repaint.link_of(entry).first_child.is_some();
        if concerns_children && has_children {
            self.visit_children(element, &inside);
        }
        entry
    }

    /// Visits and links the children that can be seen, and unlists the rest.
    fn visit_children(&mut self, parent: NodeId, inside: &Surroundings) {
        let Some(entry) = self.repaint.slots[parent.index()].listed else { return };
        let origin = inside.place.origin;
        let area = with_tolerance(inside.visible);
        let area = Rect { min: area.min - origin, max: area.max - origin };
        let (mark, mut previous, mut start) = (self.repaint.doubt_children(entry), None, 0);
        while let Some(position) = self.next_child(parent, start, |reach: &Reach| reach.ink.touches(area)) {
            let child = self.tree[parent].children[position];
            if let Some(transform) = self.sight(child, inside) {
                let next = Some(self.visit(child, transform, inside));
                self.repaint.link(entry, std::mem::replace(&mut previous, next), next);
            }
            start = position + 1;
        }
        self.repaint.link(entry, previous, None);
        self.repaint.drop_doubted(mark);
    }

    /// Updates one element's render data. Returns its entry, its children's surroundings, and whether they
    /// need a visit.
    fn refresh(
        &mut self,
        element: NodeId,
        transform: Affine2,
        outside: &Surroundings,
    ) -> (Entry, Surroundings, bool) {
        let (layout, slot) = (self.layout.layout_box(element), self.repaint.slots[element.index()]);
        let entry = slot.listed.unwrap_or_else(|| self.repaint.list(element));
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
        self.repaint.slots[element.index()].stale.remove(Stale::VISIT | Stale::PAINT | Stale::CHILDREN);

        let confines_content = self.confines_content(element);
        let inside = Surroundings {
            place: Place { clip: content_clip, ..own.place },
            visible: self.visible_inside(element, &layout, &own, confines_content),
            room: if confines_content { layout.rect.size().into() } else { Vec2::INFINITY },
            ..own
        };
        self.repaint.entry(entry).painted = Some((own.place, inside));
        let has_changed = painted.is_none_or(|(_, before)| before != inside);
        (entry, inside, has_changed || slot.stale.contains(Stale::CHILDREN))
    }

    /// The area in which the element's children can be seen. While the element is listed whole, that is all of
    /// where they can be, so a scroll does not change it and need not visit them.
    #[inline]
    fn visible_inside(
        &self,
        element: NodeId,
        layout: &LayoutBox,
        own: &Surroundings,
        confines: bool,
    ) -> Rect {
        if !confines && self.tree[element].children.is_empty() {
            return own.visible;
        }
        let (origin, ink) = (own.place.origin, self.repaint.reach(element).ink);
        let area = if confines {
            let style = self.style.computed(element.index());
            confinement(Rect::at(origin, layout.rect.size().into()), style, self.scale())
        } else {
            Rect { min: ink.min + origin, max: ink.max + origin }
        };
        let area = area.grown(EDGE_REACH / own.magnification.min(1.0));
        let is_whole = own.visible.grown(own.visible.size() * OVERHANG).holds(area);
        if is_whole { area } else { own.visible.intersection(area) }
    }

    /// Whether the element gets a spatial node, so that it can move or fade without being repainted.
    ///
    /// One that code moves keeps its node as it passes through the identity. Content that is too large for the
    /// clip around it is likely to be scrolled, so it has one from the start.
    #[inline]
    fn needs_node(&self, element: NodeId, room: Vec2) -> bool {
        let overflows = Vec2::from(self.layout.layout_box(element).rect.size()).cmpgt(room).any();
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
            || overflows && !self.tree[element].children.is_empty()
            || is_set_by_code()
    }

    /// The surroundings of the element's own primitives. `transform` leads from its space to the outer node's.
    fn enter_space(
        &mut self,
        element: NodeId,
        entry: Entry,
        transform: Affine2,
        outside: &Surroundings,
    ) -> Surroundings {
        let held = self.repaint.entry(entry).node;
        if !self.needs_node(element, outside.room) {
            if let Some(node) = self.repaint.entry(entry).node.take() {
                self.repaint.data.free_node(node.id);
                self.repaint.needs_order |= std::mem::take(&mut self.repaint.link_of(entry).has_layer);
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
        self.repaint.link_of(entry).has_layer = layer.is_some();
        self.repaint.needs_order |= layer != held.and_then(|node| node.layer);

        let exact = outside
            .visible
            .transformed(transform.inverse())
            .grown(Vec2::splat(filter_reach(&style.filter, scale)));
        let visible = match held.and_then(|node| node.visible) {
            Some(culled) if culled.holds(exact) => culled,
            Some(culled) => with_margins(exact, culled),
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
        Surroundings { place, visible, magnification, is_turned, room: outside.room }
    }
}

/// What to list now that the visible area has left the one that was listed.
fn with_margins(visible: Rect, listed: Rect) -> Rect {
    let margin = |spare: Vec2| {
        let (ahead, behind) = (visible.size() * MARGIN_AHEAD, visible.size() * MARGIN_BEHIND);
        Vec2::select(spare.cmpge(Vec2::ZERO), spare.min(behind), ahead)
    };
    Rect {
        min: visible.min - margin(visible.min - listed.min),
        max: visible.max + margin(listed.max - visible.max),
    }
}

fn raster_scale(magnification: f32) -> f32 {
    // The slack keeps a rotation's rounding error from taking the next step.
    let wanted = magnification * 0.998_269;
    // Without its fraction, a float is the power of two below it.
    let octave = f32::from_bits(wanted.to_bits() & f32::INFINITY.to_bits());
    octave * RASTER_STEPS.into_iter().find(|step| octave * step >= wanted).unwrap_or(2.0)
}
