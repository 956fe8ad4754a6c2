//! Navigation by arrows, stick and d-pad.
//!
//! As in Unity, the nearest stop straight ahead wins, and at the far end focus wraps. Unlike there, a stop
//! that is only diagonal is taken before wrapping, and clipping counts: the inside of a scrolling area is
//! searched before what surrounds it, and from outside, what shows in it comes before what is scrolled away.

use glam::{Vec2, Vec2Swizzles};
use uitk_layout::NodeId;
use uitk_render::Rect;

use super::order::Stop;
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

impl Place {
    fn sideways_gap(self, other: Self) -> f32 {
        (self.rect.min.x - other.rect.max.x).max(other.rect.min.x - self.rect.max.x)
    }

    fn is_in_line_with(self, other: Self) -> bool {
        self.sideways_gap(other) < -SLACK
    }

    /// Lower is better. Nothing if it is not ahead.
    fn rank_ahead_of(self, from: Self) -> Option<[f32; 4]> {
        let (hidden, corner) = (f32::from(self.is_clipped_away), self.rect.min.distance(from.rect.min));
        let gap = self.rect.min.y - from.rect.max.y;
        if self.is_in_line_with(from) {
            (self.rect.min.y > from.rect.min.y + SLACK).then_some([0.0, hidden, self.rect.min.y, corner])
        } else {
            (gap > -SLACK).then_some([1.0, hidden, gap + SIDEWAYS_WEIGHT * self.sideways_gap(from), corner])
        }
    }

    fn rank_behind(self, from: Self) -> Option<[f32; 4]> {
        let is_behind = self.is_in_line_with(from) && self.unclipped_edge < from.unclipped_edge - SLACK;
        let sideways = (self.rect.min.x - from.rect.min.x).abs();
        is_behind.then_some([self.rect.min.y, self.unclipped_edge, sideways, 0.0])
    }

    fn rank_as_first(self) -> Option<[f32; 4]> {
        Some([f32::from(self.is_clipped_away), self.rect.min.y, self.rect.min.x, 0.0])
    }
}

impl Ui {
    /// The stop that lies in a direction from `from`, and whether the search wrapped to get there.
    pub(super) fn next_in_space(
        &self,
        top: NodeId,
        from: Option<NodeId>,
        direction: Direction,
    ) -> Option<(NodeId, bool)> {
        let mut stops = self.stops(top);
        let best = |stops: &[Stop], area: NodeId, rank: &dyn Fn(Place) -> Option<[f32; 4]>| {
            let inside = stops.iter().filter(|stop| self.tree.holds(area, stop.node));
            let ranked =
                inside.filter_map(|stop| Some((rank(self.place(stop.control, area, direction))?, stop.node)));
            let finite = ranked.filter(|(rank, _)| rank.iter().all(|figure| figure.is_finite()));
            finite.reduce(|best, other| if other.0 < best.0 { other } else { best }).map(|(_, node)| node)
        };
        let Some(from) = from else {
            stops.retain(|stop| stop.within.is_none());
            return best(&stops, top, &Place::rank_as_first).map(|first| (first, false));
        };
        let origin = stops.iter().find(|stop| stop.node == from).map_or(from, |stop| stop.control);
        // The inside of a stop, such as a list's rows, is searched only once focus is in there.
        let is_around = |node: NodeId| node != from && self.tree.holds(node, from);
        stops.retain(|stop| {
            let is_own = self.tree.holds(stop.control, from) || self.tree.holds(from, stop.node);
            !is_own && stop.within.is_none_or(is_around)
        });

        let clips = self
            .tree
            .path_up(origin)
            .take_while(|node| *node != top)
            .skip(1)
            .filter(|node| self.confines_content(*node));
        let ahead = clips.chain([top]).find_map(|area| {
            let here = self.place(origin, area, direction);
            best(&stops, area, &|place| place.rank_ahead_of(here))
        });
        let here = self.place(origin, top, direction);
        let wrapped = || best(&stops, top, &|place| place.rank_behind(here));
        ahead.map(|next| (next, false)).or_else(|| Some((wrapped()?, true)))
    }

    /// Only the clips inside `area` count.
    fn place(&self, node: NodeId, area: NodeId, direction: Direction) -> Place {
        let turned = |node: NodeId| {
            let [x, y, width, height] = self.element(node).rect().to_array();
            let [a, b] = [Vec2::new(x, y), Vec2::new(x + width, y + height)].map(|corner| match direction {
                Direction::Up => corner * Vec2::new(1.0, -1.0),
                Direction::Right => corner.yx(),
                Direction::Left => corner.yx() * Vec2::new(1.0, -1.0),
                _ => corner,
            });
            Rect { min: a.min(b), max: a.max(b) }
        };
        let rect = turned(node);
        let mut place = Place { rect, unclipped_edge: rect.min.y, is_clipped_away: false };
        let ancestors = self.tree.path_up(node).take_while(|ancestor| *ancestor != area).skip(1);
        for clip in ancestors.filter(|ancestor| self.confines_content(*ancestor)).map(turned) {
            let Rect { min, max } = place.rect;
            place.is_clipped_away |= (min.cmpge(clip.max) | max.cmple(clip.min)).any();
            place.rect = Rect { min: min.max(clip.min).min(clip.max), max: max.max(clip.min).min(clip.max) };
        }
        place
    }
}
