//! Navigation, by listing every stop and ranking them all.

use std::collections::HashMap;

use uitk::{Direction, Element, ElementId, Focusing};

use super::plain::clips;

#[derive(Clone, Copy)]
struct Stop<'a> {
    element: Element<'a>,
    /// The outermost composite in which it is the only stop.
    control: Element<'a>,
    /// The innermost other stop around it.
    within: Option<Element<'a>>,
}

/// Stops that stay together, and the tab index that places them.
type Run<'a> = (i32, Vec<Stop<'a>>);

pub struct Navigation<'a> {
    root: Element<'a>,
    /// In tab order.
    stops: Vec<Stop<'a>>,
    in_tree_order: Vec<Stop<'a>>,
}

fn holds(outer: Element, inner: Element) -> bool {
    inner.with_ancestors().any(|around| around.id() == outer.id())
}

fn in_tab_order(mut runs: Vec<Run>) -> Vec<Stop> {
    runs.sort_by_key(|(index, _)| (*index == 0, *index));
    runs.into_iter().flat_map(|(_, stops)| stops).collect()
}

fn runs_of<'a>(
    element: Element<'a>,
    within: Option<Element<'a>>,
    parts: &HashMap<ElementId, Focusing>,
) -> Vec<Run<'a>> {
    let Focusing { is_focusable, tab_index, is_composite, .. } =
        parts.get(&element.id()).copied().unwrap_or_default();
    let is_stop = is_focusable && tab_index >= 0;
    if is_composite && !is_stop || !element.is_displayed() || !element.is_enabled() {
        return Vec::new();
    }
    let own = is_stop.then_some(Stop { element, control: element, within });
    let within = if is_stop && !is_composite { Some(element) } else { within };
    let inner = element.children().flat_map(|child| runs_of(child, within, parts));
    let is_content = element.parent().is_some_and(|parent| parent.content_container().id() == element.id());
    if !is_composite && !is_content {
        return own.map(|own| (tab_index, vec![own])).into_iter().chain(inner).collect();
    }
    let mut stops = in_tab_order(inner.collect());
    match &mut stops[..] {
        [only] if is_composite => only.control = element,
        [_, ..] if is_composite => {}
        _ => _ = stops.splice(..0, own),
    }
    vec![(tab_index.max(0), stops)]
}

/// A box in which travel is toward the bottom, pressed into the clips around it.
#[derive(Clone, Copy)]
struct Place {
    left: f32,
    top: f32,
    right: f32,
    bottom: f32,
    unclipped_top: f32,
    is_hidden: bool,
}

fn place(element: Element, area: Element, direction: Direction) -> Place {
    let turned = |element: Element| {
        let [x, y, width, height] = element.rect().to_array();
        match direction {
            Direction::Up => [x, -(y + height), x + width, -y],
            Direction::Right => [y, x, y + height, x + width],
            Direction::Left => [y, -(x + width), y + height, -x],
            _ => [x, y, x + width, y + height],
        }
    };
    let (mut edges, mut is_hidden) = (turned(element), false);
    let unclipped_top = edges[1];
    let around = element.with_ancestors().take_while(|around| around.id() != area.id()).skip(1);
    for clip in around.filter(|around| clips(*around)).map(turned) {
        is_hidden |= (0..2).any(|axis| edges[axis] >= clip[axis + 2] || edges[axis + 2] <= clip[axis]);
        edges = std::array::from_fn(|side| edges[side].clamp(clip[side % 2], clip[side % 2 + 2]));
    }
    let [left, top, right, bottom] = edges;
    Place { left, top, right, bottom, unclipped_top, is_hidden }
}

fn sideways_gap(a: Place, b: Place) -> f32 {
    (a.left - b.right).max(b.left - a.right)
}

fn rank_ahead(to: Place, from: Place) -> Option<[f32; 4]> {
    let (hidden, sideways) = (f32::from(to.is_hidden), sideways_gap(to, from));
    let corner = ((to.left - from.left).powi(2) + (to.top - from.top).powi(2)).sqrt();
    if sideways < -0.5 {
        (to.top > from.top + 0.5).then_some([0.0, hidden, to.top, corner])
    } else {
        (to.top - from.bottom > -0.5).then_some([1.0, hidden, to.top - from.bottom + 2.0 * sideways, corner])
    }
}

fn rank_behind(to: Place, from: Place) -> Option<[f32; 4]> {
    let is_behind = sideways_gap(to, from) < -0.5 && to.unclipped_top < from.unclipped_top - 0.5;
    is_behind.then_some([to.top, to.unclipped_top, (to.left - from.left).abs(), 0.0])
}

impl<'a> Navigation<'a> {
    pub fn new(root: Element<'a>, parts: &HashMap<ElementId, Focusing>) -> Self {
        let stops = in_tab_order(runs_of(root, None, parts));
        let by_id: HashMap<_, _> = stops.iter().map(|stop| (stop.element.id(), *stop)).collect();
        let in_tree_order = root.subtree().filter_map(|element| by_id.get(&element.id()).copied()).collect();
        Self { root, stops, in_tree_order }
    }

    /// What has focus after a move.
    pub fn destination(&self, from: Element, direction: Direction) -> ElementId {
        let next = match direction {
            Direction::Next | Direction::Previous => self.in_order(from, direction == Direction::Next),
            _ => self.in_space(from, direction),
        };
        next.unwrap_or(from.id())
    }

    fn in_order(&self, from: Element, is_forward: bool) -> Option<ElementId> {
        let mut order: Vec<_> = self.stops.iter().map(|stop| stop.element.id()).collect();
        let mut tree: Vec<_> = self.root.subtree().map(|element| element.id()).collect();
        if !is_forward {
            order.reverse();
            tree.reverse();
        }
        let course = if order.contains(&from.id()) { &order } else { &tree };
        let mut later = course.iter().skip_while(|element| **element != from.id()).skip(1);
        later.find(|element| order.contains(element)).or(order.first()).copied()
    }

    fn in_space(&self, from: Element, direction: Direction) -> Option<ElementId> {
        let own = self.stops.iter().find(|stop| stop.element.id() == from.id());
        let origin = own.map_or(from, |stop| stop.control);
        let best = |area: Element, rank: fn(Place, Place) -> Option<[f32; 4]>| {
            let here = place(origin, area, direction);
            let others = self.in_tree_order.iter().filter(|stop| {
                holds(area, stop.element)
                    && !holds(stop.control, from)
                    && !holds(from, stop.element)
                    && stop.within.is_none_or(|within| holds(within, from))
            });
            let ranked =
                others.filter_map(|stop| Some((rank(place(stop.control, area, direction), here)?, stop)));
            ranked
                .reduce(|best, other| if other.0 < best.0 { other } else { best })
                .map(|(_, it)| it.element.id())
        };
        let mut areas = origin.ancestors().filter(|around| clips(*around)).chain([self.root]);
        areas.find_map(|area| best(area, rank_ahead)).or_else(|| best(self.root, rank_behind))
    }
}
