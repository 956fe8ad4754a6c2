//! Navigation by arrows, stick and d-pad.
//!
//! As in Unity, the nearest stop straight ahead wins, and at the far end focus wraps. Unlike there, a stop
//! that is only diagonal is taken before wrapping, and clipping counts: the inside of a scrolling area is
//! searched before what surrounds it, and from outside, what shows in it comes before what is scrolled away.
//!
//! The search gives each stretch of siblings the best rank that its reach allows, looks into the most promising
//! first, and leaves out those that cannot beat what it has found.

use glam::{Affine2, Vec2, Vec2Swizzles};
use smallvec::SmallVec;
use uitk_layout::NodeId;
use uitk_render::Rect;

use crate::geometry::Bounds;
use crate::repaint::{Reach, Stops, Stretch, with_tolerance};
use crate::{Direction, Ui};

/// In UI pixels. Boxes that overlap by less merely touch.
const SLACK: f32 = 0.5;
/// How much further a sideways distance counts than one ahead.
const SIDEWAYS_WEIGHT: f32 = 2.0;

/// A box, turned so that travel is toward greater y.
#[derive(Clone, Copy)]
struct Place {
    /// Pressed into the clips around it.
    rect: Rect,
    /// Its near edge, whatever clips it.
    unclipped_edge: f32,
    is_clipped_away: bool,
}

/// Lower is better.
type Rank = [f32; 4];

/// What a search looks for.
#[derive(Clone, Copy)]
enum Goal {
    First,
    AheadOf(Place),
    /// Where to wrap to.
    Behind(Place),
}

/// What is still to be looked into: an element, or a group of its children.
type Lead = (Rank, NodeId, Option<Stretch>);

impl Place {
    /// `clips` go from the innermost outward.
    fn new(rect: Rect, clips: &[Rect]) -> Self {
        let mut place = Self { rect, unclipped_edge: rect.min.y, is_clipped_away: false };
        for clip in clips {
            let Rect { min, max } = place.rect;
            place.is_clipped_away |= (min.cmpge(clip.max) | max.cmple(clip.min)).any();
            place.rect = Rect { min: min.max(clip.min).min(clip.max), max: max.max(clip.min).min(clip.max) };
        }
        place
    }

    fn sideways_gap(self, other: Self) -> f32 {
        (self.rect.min.x - other.rect.max.x).max(other.rect.min.x - self.rect.max.x)
    }

    fn is_in_line_with(self, other: Self) -> bool {
        self.sideways_gap(other) < -SLACK
    }

    /// Nothing if it does not answer the goal.
    fn rank(self, goal: Goal) -> Option<Rank> {
        self.rank_of_corner(goal, Rect { min: self.rect.min, max: self.rect.min })
    }

    /// The best rank that it can have with its near corner somewhere in `corner`.
    fn rank_of_corner(self, goal: Goal, corner: Rect) -> Option<Rank> {
        let (hidden, near) = (f32::from(self.is_clipped_away), corner.min.y);
        let offset_from = |from: Self| from.rect.min.max(corner.min).min(corner.max) - from.rect.min;
        match goal {
            Goal::First => Some([hidden, near, corner.min.x, 0.0]),
            Goal::AheadOf(from) if self.is_in_line_with(from) && corner.max.y > from.rect.min.y + SLACK => {
                Some([0.0, hidden, near, offset_from(from).length()])
            }
            Goal::AheadOf(from) => {
                let distance = near - from.rect.max.y + SIDEWAYS_WEIGHT * self.sideways_gap(from);
                let is_beside = !self.is_in_line_with(from) || corner.min != corner.max;
                (is_beside && corner.max.y - from.rect.max.y > -SLACK)
                    .then(|| [1.0, hidden, distance, offset_from(from).length()])
            }
            Goal::Behind(from) => {
                let is_behind =
                    self.is_in_line_with(from) && self.unclipped_edge < from.unclipped_edge - SLACK;
                is_behind.then(|| [near, self.unclipped_edge, offset_from(from).x.abs(), 0.0])
            }
        }
    }
}

/// One search among the stops inside `area`. Only the clips inside that count.
#[derive(Clone, Copy)]
struct Search<'a> {
    ui: &'a Ui,
    top: NodeId,
    area: NodeId,
    from: Option<NodeId>,
    direction: Direction,
}

impl Ui {
    /// The stop that lies in a direction from `from`, and whether the search wrapped to get there.
    pub(super) fn next_in_space(
        &self,
        top: NodeId,
        from: Option<NodeId>,
        direction: Direction,
    ) -> Option<(NodeId, bool)> {
        let everywhere = Search { ui: self, top, area: top, from, direction };
        let Some(from) = from else { return everywhere.best(Goal::First).map(|first| (first, false)) };
        let is_reachable = |node| self.path_within(top, node).all(|node| self.is_open(node));
        let origin = if is_reachable(from) && self.is_stop(from) { self.control_of(top, from) } else { from };

        let areas = self.path_within(top, origin).filter(|node| {
            *node == top || *node != origin && self.confines_content(*node) && is_reachable(*node)
        });
        let ahead = areas
            .map(|area| Search { area, ..everywhere })
            .find_map(|search| search.best(Goal::AheadOf(search.place(origin))));
        let wrapped = || everywhere.best(Goal::Behind(everywhere.place(origin)));
        ahead.map(|next| (next, false)).or_else(|| Some((wrapped()?, true)))
    }

    /// What the user sees as the control: the outermost composite in which this is the only stop.
    fn control_of(&self, top: NodeId, stop: NodeId) -> NodeId {
        self.path_within(top, stop).filter(|node| self.only_stop(*node).is_some()).last().unwrap_or(stop)
    }

    /// The stop of an open composite that has just one.
    fn only_stop(&self, node: NodeId) -> Option<NodeId> {
        let first = self.tree[node].focusing.is_composite.then(|| self.edge_stop(node, true))?;
        first.filter(|_| first == self.edge_stop(node, false))
    }

    /// The positions of an element and its ancestors among their siblings, which sort in the order of the tree.
    fn address(&self, node: NodeId) -> SmallVec<[usize; 16]> {
        let position = |node: NodeId| Some(self.position_in(self.tree[node].parent?, node));
        let mut address: SmallVec<_> = self.tree.path_up(node).filter_map(position).collect();
        address.reverse();
        address
    }
}

impl Search<'_> {
    /// Of stops with the same rank, the first in the tree.
    fn best(self, goal: Goal) -> Option<NodeId> {
        let ui = self.ui;
        let mut best: Option<(Rank, NodeId)> = None;
        let mut leads: Vec<Lead> = vec![([f32::NEG_INFINITY; 4], self.area, None)];
        while let Some((promise, node, group)) = leads.pop() {
            if best.is_some_and(|(rank, _)| rank < promise) {
                continue;
            }
            let (stop, is_entered) = if group.is_some() { (None, true) } else { self.look_at(node) };
            if let Some(stop) = stop
                && let Some(rank) = self.rank(stop, goal)
                && best.is_none_or(|(best, held)| {
                    rank < best || rank == best && ui.address(stop) < ui.address(held)
                })
            {
                best = Some((rank, stop));
            }
            if is_entered {
                self.add_leads(node, group, goal, &mut leads);
            }
        }
        best.map(|(_, stop)| stop)
    }

    /// The stop that an element stands for, and whether to look for more inside it.
    fn look_at(self, node: NodeId) -> (Option<NodeId>, bool) {
        let ui = self.ui;
        ui.repaint.count_searched();
        if !ui.is_open(node) || Some(node) == self.from {
            (None, false)
        } else if let Some(only) = ui.only_stop(node) {
            (Some(only), false)
        } else if ui.is_stop(node) {
            // The inside of a stop, such as a list's rows, is searched only once focus is in there.
            (Some(node), self.from.is_some_and(|from| ui.tree.holds(node, from)))
        } else {
            (None, true)
        }
    }

    fn rank(self, stop: NodeId, goal: Goal) -> Option<Rank> {
        let control = self.ui.control_of(self.top, stop);
        if self.from.is_some_and(|from| self.ui.tree.holds(control, from)) {
            return None;
        }
        self.place(control).rank(goal).filter(|rank| rank.iter().all(|figure| figure.is_finite()))
    }

    /// Adds the most promising last.
    fn add_leads(self, parent: NodeId, group: Option<Stretch>, goal: Goal, leads: &mut Vec<Lead>) {
        let (ui, known) = (self.ui, leads.len());
        let (to_panel, clips) = (ui.world_transform(parent), self.clips(Some(parent)));
        for (stretch, reach) in ui.stretches(parent, group).filter(|(_, it)| it.stops.contains(Stops::ANY)) {
            let promise = self.promise(reach, to_panel, &clips, goal);
            leads.extend(promise.map(|promise| match stretch.position() {
                Some(position) => (promise, ui.tree[parent].children[position], None),
                None => (promise, parent, Some(stretch)),
            }));
        }
        leads[known..].sort_by(|(a, ..), (b, ..)| {
            let mut orders = b.iter().zip(a).map(|(b, a)| b.total_cmp(a));
            orders.find(|order| order.is_ne()).unwrap_or(std::cmp::Ordering::Equal)
        });
    }

    /// A rank that no stop within a reach can beat. Nothing if none can answer the goal.
    fn promise(self, reach: Reach, to_panel: Affine2, clips: &[Rect], goal: Goal) -> Option<Rank> {
        let in_ui_pixels =
            |rect: Rect| Rect { min: rect.min / self.ui.scale(), max: rect.max / self.ui.scale() };
        let ink = reach.ink.transformed(to_panel);
        if !ink.is_finite() {
            return Some([f32::NEG_INFINITY; 4]);
        }
        let mut place = Place::new(with_tolerance(self.turned(in_ui_pixels(ink))), clips);
        if reach.stops.contains(Stops::CLIPPED) {
            place.unclipped_edge = f32::NEG_INFINITY;
        }
        let core = in_ui_pixels(reach.core_after(to_panel, ink));
        let last_start =
            if matches!(self.direction, Direction::Up | Direction::Left) { core.max } else { core.min };
        let last_start = Place::new(with_tolerance(self.turned(Rect::at(last_start, Vec2::ZERO))), clips);
        place.rank_of_corner(goal, Rect { max: place.rect.max.with_y(last_start.rect.max.y), ..place.rect })
    }

    fn place(self, node: NodeId) -> Place {
        let parent = self.ui.tree[node].parent.filter(|_| node != self.area);
        Place::new(self.box_of(node), &self.clips(parent))
    }

    /// Those around the children of `parent`.
    fn clips(self, parent: Option<NodeId>) -> SmallVec<[Rect; 4]> {
        let path = parent.into_iter().flat_map(|parent| self.ui.tree.path_up(parent));
        let clips = path.take_while(|node| *node != self.area).filter(|node| self.ui.confines_content(*node));
        clips.map(|clip| self.box_of(clip)).collect()
    }

    fn box_of(self, node: NodeId) -> Rect {
        let [x, y, width, height] = self.ui.element(node).rect().to_array();
        self.turned(Rect::new(x, y, width, height))
    }

    fn turned(self, rect: Rect) -> Rect {
        let [a, b] = [rect.min, rect.max].map(|corner| match self.direction {
            Direction::Up => corner * Vec2::new(1.0, -1.0),
            Direction::Right => corner.yx(),
            Direction::Left => corner.yx() * Vec2::new(1.0, -1.0),
            _ => corner,
        });
        Rect { min: a.min(b), max: a.max(b) }
    }
}
