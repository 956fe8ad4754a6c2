//! Dragging rows to another place.
//!
//! A simple drag shows where the selection would land. An animated one, which only lists have, shows the list as
//! it would be: the dragged item always stands at the position under the pointer, so its row is never reused
//! however far the list scrolls.

use std::any::Any;
use std::cmp::Ordering;
use std::time::Duration;

use uitk_asset::Property;

use super::CollectionView;
use super::events::{ItemMoved, TreeItemMoved};
use crate::control::parts::add_part;
use crate::event::{NavigationCancel, PointerData, PointerMove, PointerUp, Tick};
use crate::{Display, ElementId, EventContext, Modifiers, PointerButton, PointerId, Result, TimerId, Ui};

/// A pointer this near the viewport's edge scrolls it.
const EDGE: f64 = 20.0;
/// Pixels a second for each pixel that it is into that edge.
const EDGE_SPEED: f64 = 20.0;
/// Roughly the seconds that a row takes to make way.
const SLIDE_TIME: f64 = 0.06;

pub(super) struct Drag {
    pointer: PointerId,
    /// How far below the viewport's top the pointer is, and how far below the dragged row's it began.
    height: f64,
    grip: f64,
    from: usize,
    /// The position that the dragged item is shown at.
    shown_at: usize,
    landing: Landing,
    /// What shows a simple drag's landing.
    bar: Option<ElementId>,
    timer: Option<TimerId>,
}

#[derive(Clone, Copy, PartialEq)]
enum Landing {
    /// Between this position and the one before.
    Before(usize),
    /// Inside the tree's item at this position.
    Inside(usize),
}

impl CollectionView {
    pub(super) fn can_reorder(&self) -> bool {
        self.settings.is_reorderable && !self.items.is_sorted_list()
    }

    pub(super) fn item_shown_at(&self, position: usize) -> usize {
        self.items.at(match self.drag {
            Some(Drag { from, shown_at, .. }) if position == shown_at => from,
            Some(Drag { from, shown_at, .. }) if (from..shown_at).contains(&position) => position + 1,
            Some(Drag { from, shown_at, .. }) if (shown_at..=from).contains(&position) => position - 1,
            _ => position,
        })
    }

    fn height_in_viewport(&self, ui: &Ui, position: [f32; 2]) -> Result<f64> {
        let height = ui.get(self.viewport)?.to_local(position)[1];
        Ok(if height.is_finite() { height.into() } else { 0.0 })
    }

    pub(super) fn begin_drag(&mut self, ui: &mut Ui, motion: &PointerData) -> Result {
        let may_begin = self.can_reorder() && self.drag.is_none();
        let Some(press) = self.press.take_if(|press| may_begin && press.pointer == motion.pointer) else {
            return Ok(());
        };
        let Some((item, from)) = press.item.and_then(|item| Some((item, self.items.position_of(item)?)))
        else {
            return Ok(());
        };
        let is_animated = self.settings.has_handles() && self.items.tree.is_none();
        if is_animated || !self.selection.items.contains(&item) {
            self.select_for_user(ui, item, Modifiers::empty());
        }
        let add_bar =
            || add_part(ui, self.viewport, "VisualElement", "", "unity-collection-view__drag-hover-bar");
        let bar = (!is_animated).then(add_bar).transpose()?;
        let pressed = self.visible_span(ui)?.start + self.height_in_viewport(ui, press.position.into())?;
        ui.edit(self.element)?.capture_pointer(motion.pointer);
        self.drag = Some(Drag {
            pointer: motion.pointer,
            height: self.height_in_viewport(ui, motion.position)?,
            grip: pressed - self.heights.top_of(from),
            from,
            shown_at: from,
            landing: Landing::Before(from),
            bar,
            timer: None,
        });
        self.aim_drag(ui)
    }

    pub(super) fn follow_drag(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        let Some(&Drag { pointer, timer, .. }) = self.drag.as_ref() else { return Ok(()) };
        if let Some(PointerMove(motion)) =
            event.downcast_ref().filter(|motion: &&PointerMove| motion.pointer == pointer)
        {
            let height = self.height_in_viewport(cx, motion.position)?;
            self.drag.iter_mut().for_each(|drag| drag.height = height);
            self.aim_drag(cx)
        } else if let Some(PointerUp(release)) = event.downcast_ref()
            && (release.pointer, release.button) == (pointer, Some(PointerButton::Primary))
        {
            self.drop_items(cx)
        } else if event.is::<NavigationCancel>() {
            cx.stop_propagation();
            self.end_drag(cx)
        } else if cx.pointer_capture(pointer) != Some(self.element) {
            self.end_drag(cx)
        } else if let Some(tick) = event.downcast_ref().filter(|tick: &&Tick| Some(tick.timer) == timer) {
            self.advance_drag(cx, tick.elapsed.as_secs_f64())
        } else {
            Ok(())
        }
    }

    /// How far the pointer is into the top edge, which is negative, or into the bottom one, if that can scroll.
    fn depth_in_edge(&self, ui: &Ui, height: f64) -> Result<f64> {
        let span = self.visible_span(ui)?;
        let depth = (height - EDGE).min(0.0) + (height - (span.end - span.start - EDGE)).max(0.0);
        let has_room = if depth < 0.0 {
            span.start > 0.0
        } else {
            span.end < self.heights.top_of(self.items.len()) - 0.01
        };
        Ok(if has_room { depth } else { 0.0 })
    }

    fn advance_drag(&mut self, ui: &mut Ui, seconds: f64) -> Result {
        let Some(drag) = &mut self.drag else { return Ok(()) };
        let height = drag.height;
        drag.timer = None;
        let distance = self.depth_in_edge(ui, height)? * EDGE_SPEED * seconds;
        self.scroll_down_to(ui, self.visible_span(ui)?.start + distance)?;
        for row in &mut self.rows {
            row.slide = if row.slide.abs() < 0.5 { 0.0 } else { row.slide * (-seconds / SLIDE_TIME).exp() };
        }
        self.aim_drag(ui)
    }

    /// Works out where the pointer would drop.
    fn aim_drag(&mut self, ui: &mut Ui) -> Result {
        let Some(&Drag { height, shown_at, .. }) = self.drag.as_ref() else { return Ok(()) };
        let (span, is_in_edge) = (self.visible_span(ui)?, self.depth_in_edge(ui, height)? != 0.0);
        let height = (span.start + height).min(span.end).max(span.start);
        let position = self.position_at(height);
        let share = (height - self.heights.top_of(position)) / self.heights.height_of(position);
        let gap = position + usize::from(share > 0.5);
        let Some(drag) = &mut self.drag else { return Ok(()) };
        let is_inside = self.items.tree.is_some() && (0.25..0.75).contains(&share);
        drag.landing = if is_inside { Landing::Inside(position) } else { Landing::Before(gap) };

        if drag.bar.is_none() {
            drag.shown_at = gap - usize::from(gap > shown_at);
            let slide = self.heights.height_of(shown_at) * if drag.shown_at > shown_at { 1.0 } else { -1.0 };
            let passed = shown_at.min(drag.shown_at)..=shown_at.max(drag.shown_at);
            for (position, row) in self.window.positions.clone().zip(&mut self.rows) {
                row.slide = if position == drag.shown_at {
                    0.0
                } else if passed.contains(&position) {
                    slide
                } else {
                    row.slide
                };
            }
        }
        if drag.timer.is_none() && (is_in_edge || self.rows.iter().any(|row| row.slide != 0.0)) {
            drag.timer = Some(ui.schedule(self.element, Duration::ZERO, None));
        }
        self.invalidate(ui);
        Ok(())
    }

    pub(super) fn show_drag(&self, ui: &mut Ui) -> Result {
        let Some(drag) = &self.drag else { return Ok(()) };
        let top = self.visible_span(ui)?.start;
        for (position, row) in self.window.positions.clone().zip(&self.rows) {
            let follow_pointer = || top + drag.height - drag.grip - self.heights.top_of(position);
            let slide = ui.snap(if position == drag.shown_at { follow_pointer() } else { row.slide });
            let mut element = ui.edit(row.element)?;
            element.set_class(
                "unity-collection-view__item--drag-hover",
                drag.landing == Landing::Inside(position),
            );
            if drag.bar.is_none() {
                element.style().translate((0.0, slide as f32));
            }
        }
        let Some(bar) = drag.bar else { return Ok(()) };
        match drag.landing {
            Landing::Before(gap) => {
                let height = (self.heights.top_of(gap) - top - 1.0).max(0.0) as f32;
                ui.edit(bar)?.style().remove(Property::Display).top(height);
            }
            Landing::Inside(_) => _ = ui.edit(bar)?.style().display(Display::None),
        }
        Ok(())
    }

    /// Ends any drag, and moves nothing.
    pub(super) fn end_drag(&mut self, ui: &mut Ui) -> Result {
        let Some(drag) = self.drag.take() else { return Ok(()) };
        ui.edit(self.element)?.release_pointer(drag.pointer);
        drag.timer.inspect(|timer| ui.cancel(*timer));
        for row in &mut self.rows {
            row.slide = 0.0;
            let Ok(mut element) = ui.edit(row.element) else { continue };
            element.remove_class("unity-collection-view__item--drag-hover");
            if drag.bar.is_none() {
                element.style().remove(Property::Translate);
            }
        }
        self.invalidate(ui);
        drag.bar.map_or(Ok(()), |bar| ui.remove(bar))
    }

    fn drop_items(&mut self, ui: &mut Ui) -> Result {
        let Some(&Drag { from, shown_at, landing, bar, .. }) = self.drag.as_ref() else { return Ok(()) };
        self.end_drag(ui)?;
        let mut moved: Vec<_> = self.selection().filter_map(|item| self.items.position_of(item)).collect();
        moved.sort_unstable();
        if bar.is_none() || !moved.contains(&from) {
            moved = vec![from];
        }
        match landing {
            _ if self.items.tree.is_some() => self.move_in_tree(ui, &moved, landing),
            Landing::Before(gap) if bar.is_some() => self.move_items(ui, &moved, gap)?,
            _ => self.move_items(ui, &moved, shown_at + usize::from(shown_at > from))?,
        }
        Ok(())
    }

    /// Has the game gather a list's items, given in ascending order, before the item at `gap`.
    pub(super) fn move_items(&mut self, ui: &mut Ui, moved: &[usize], gap: usize) -> Result {
        let (above, below) = moved.split_at(moved.partition_point(|index| *index < gap));
        let downward = above.iter().rev().zip((0..gap).rev());
        let moves = downward.chain(below.iter().zip(gap..)).map(|(&from, to)| ItemMoved { from, to });
        let moves: Vec<_> = moves.filter(|moved| moved.from != moved.to).collect();
        if moves.is_empty() {
            return Ok(());
        }
        ui.edit_bound_items(self.element, |items| {
            let mut numbered: Vec<_> = (0..).zip(items.drain(..)).collect();
            numbered.sort_by_key(|(index, _)| match moved.binary_search(index) {
                Ok(_) => Ordering::Equal,
                Err(_) if *index < gap => Ordering::Less,
                Err(_) => Ordering::Greater,
            });
            items.extend(numbered.into_iter().map(|(_, item)| item));
        })?;
        moves.into_iter().for_each(|moved| ui.send(self.element, moved));
        if !self.selection.items.is_empty() {
            let gathered = gap - above.len()..gap + below.len();
            self.selection.cursor = Some(gathered.start);
            self.change_selection(ui, gathered.clone().collect());
            self.selection.replace(gathered.rev());
        }
        self.refresh(ui)
    }

    fn move_in_tree(&mut self, ui: &mut Ui, moved: &[usize], landing: Landing) {
        let Some(tree) = &self.items.tree else { return };
        let (parent, next) = match landing {
            Landing::Inside(position) | Landing::Before(position) if position >= self.items.len() => {
                (None, None)
            }
            Landing::Inside(position) => (Some(self.items.at(position)), None),
            Landing::Before(gap) => (tree.ancestors(self.items.at(gap)).next(), Some(self.items.at(gap))),
        };
        let is_moved =
            |id| self.items.position_of(id).is_some_and(|position| moved.binary_search(&position).is_ok());
        if parent.is_some_and(|parent| is_moved(parent) || tree.ancestors(parent).any(is_moved)) {
            return;
        }
        let mut later_siblings = tree.children(parent).iter().copied().skip_while(|id| Some(*id) != next);
        let next = later_siblings.find(|id| !is_moved(*id));
        // An item inside another that moves goes along with that.
        let ids = moved.iter().map(|position| self.items.at(*position));
        let ids: Vec<_> = ids.filter(|id| !tree.ancestors(*id).any(is_moved)).collect();
        self.items.edit_tree(|tree| {
            parent.inspect(|parent| tree.set_expanded(*parent, true, false));
            for (&id, position) in ids.iter().zip(tree.move_items(&ids, parent, next)) {
                ui.send(self.element, TreeItemMoved { id, parent, position });
            }
        });
    }
}
