//! Keeping rows for the positions in view.

use std::ops::Range;

use super::CollectionView;
use super::heights::Heights;
use super::row::STRIPE_CLASS;
use super::settings::Stripes;
use crate::control::ScrollView;
use crate::control::parts::{add_part, check_room};
use crate::{ElementId, Result, Ui};

/// The content container is as high as all items, so that a view of no given height fits them, but no higher
/// than this. It also bounds the rows of a view whose height nothing limits.
const MAX_CONTAINER_HEIGHT: f64 = 16_384.0;

pub(super) struct Window {
    /// The positions that have rows.
    pub positions: Range<usize>,
    /// Whether the rows have to be gone through even if the positions stay.
    pub is_stale: bool,
    /// The item to bring into view.
    goal: Option<usize>,
    /// Whether it was in view after the last layout. It is dropped after two, as a scroller may yet appear.
    was_goal_met: bool,
    /// What a row of fixed height is given.
    pub row_height: f64,
    /// The width of one level of a tree.
    pub indent: f32,
    awaits_layout: bool,
    container_height: f32,
    /// What stripes the space below the last row, with its top, its stripes' height and their number.
    fill: Option<(ElementId, (f64, f64, usize))>,
}

impl Default for Window {
    fn default() -> Self {
        Self {
            positions: 0..0,
            is_stale: false,
            goal: None,
            was_goal_met: false,
            row_height: 0.0,
            indent: 30.0,
            awaits_layout: false,
            container_height: -1.0,
            fill: None,
        }
    }
}

impl Window {
    pub fn aim_at(&mut self, item: usize) {
        (self.goal, self.was_goal_met) = (Some(item), false);
    }
}

impl CollectionView {
    /// The part of the content that is in view, from its top to its bottom.
    pub(super) fn visible_span(&self, ui: &Ui) -> Result<Range<f64>> {
        let top = ui.control::<ScrollView>(self.scroll_view)?.offset()[1];
        Ok(top..top + f64::from(ui.get(self.viewport)?.layout().height).min(MAX_CONTAINER_HEIGHT))
    }

    /// The position at a height in the content, or else the nearest.
    pub(super) fn position_at(&self, height: f64) -> usize {
        self.heights.position_at(height).min(self.items.len().saturating_sub(1))
    }

    pub(super) fn scroll_down_to(&self, ui: &mut Ui, top: f64) -> Result {
        ui.with_control(self.scroll_view, |view: &mut ScrollView, ui| {
            view.set_offset(ui, [view.offset()[0], top])
        })
    }

    pub(super) fn update_window(&mut self, ui: &mut Ui) -> Result {
        self.prune_selection();
        // Whole physical pixels keep rows from trembling as they are reused.
        let height = ui.snap(self.settings.item_height()).max(f64::from(ui.scale().recip()));
        if std::mem::replace(&mut self.window.row_height, height) != height || self.heights.estimate == 0.0 {
            (self.heights, self.window.is_stale) = (Heights::uniform(height), true);
        }
        self.size_content(ui)?;
        // The ScrollView says when it has been laid out.
        if !ui.get(self.viewport)?.is_displayed() {
            return Ok(());
        }
        self.update_columns(ui)?;
        self.pursue_goal(ui)?;

        let positions = self.positions_to_show(ui)?;
        // A field commits as it loses focus, and its row must still stand for the same item then.
        if let Some(item) = ui.focused().and_then(|focused| self.item_of(ui, focused))
            && !positions.clone().any(|position| self.item_shown_at(position) == item)
        {
            self.take_focus_from_rows(ui)?;
            self.request_update(ui);
            return Ok(());
        }
        ui.edit(self.scroll_view)?.set_virtual_children(positions.start, self.items.len());
        if std::mem::take(&mut self.window.is_stale) || positions != self.window.positions {
            self.reuse_rows(ui, positions.clone())?;
            for slot in 0..self.rows.len() {
                self.show_in_row(ui, slot, positions.clone().nth(slot))?;
            }
            ui.edit(self.element)?.await_layout();
            self.size_content(ui)?;
            self.show_drag(ui)?;
        }
        self.stripe_spare_space(ui)
    }

    /// While focus is inside a row, there are rows beyond each edge for navigation to find.
    fn positions_to_show(&self, ui: &Ui) -> Result<Range<usize>> {
        let span = self.visible_span(ui)?;
        let spare = usize::from(ui.focused().is_some_and(|focused| self.item_of(ui, focused).is_some()));
        let first = self.position_at(span.start).saturating_sub(spare);
        if self.settings.has_dynamic_heights {
            return Ok(first..(self.position_at(span.end) + 2).min(self.items.len()));
        }
        let whole_rows = ((span.end - span.start) / self.heights.estimate + 1e-3) as usize;
        let count = (whole_rows + 2 + 2 * spare).min(self.items.len());
        let first = first.min(self.items.len() - count);
        Ok(first..first + count)
    }

    /// Moves the rows that have left the window to its other end, so that those that stay keep their items.
    fn reuse_rows(&mut self, ui: &mut Ui, new: Range<usize>) -> Result {
        while self.rows.len() < new.len() {
            self.add_row(ui)?;
        }
        let old = std::mem::replace(&mut self.window.positions, new.clone());
        if old.contains(&new.start) {
            let count = new.start - old.start;
            for row in &self.rows[..count] {
                ui.edit(self.scroll_view)?.insert(old.len() - 1, row.element)?;
            }
            self.rows[..old.len()].rotate_left(count);
        } else if new.contains(&old.start) {
            let count = old.start - new.start;
            self.rows[..new.len()].rotate_right(count);
            for row in self.rows[..count].iter().rev() {
                ui.edit(self.scroll_view)?.insert(0, row.element)?;
            }
        }
        Ok(())
    }

    fn size_content(&mut self, ui: &mut Ui) -> Result {
        let (total, top) =
            (self.heights.top_of(self.items.len()), self.heights.top_of(self.window.positions.start));
        let height = total.min(MAX_CONTAINER_HEIGHT) as f32;
        if std::mem::replace(&mut self.window.container_height, height) != height {
            ui.edit(self.container)?.style().height(height);
        }
        ui.with_control(self.scroll_view, |view: &mut ScrollView, ui| {
            view.set_virtual_content(ui, total, top)
        })
    }

    fn pursue_goal(&mut self, ui: &mut Ui) -> Result {
        let Some(position) = self.window.goal.and_then(|item| self.items.position_of(item)) else {
            self.window.goal.take_if(|_| self.items.are_given());
            return Ok(());
        };
        let (span, top) = (self.visible_span(ui)?, self.heights.top_of(position));
        let lowest = top + self.heights.height_of(position) - (span.end - span.start);
        let offset = span.start.max(lowest).min(top);
        if offset != span.start {
            self.scroll_down_to(ui, offset)?;
        }
        if !std::mem::replace(&mut self.window.awaits_layout, true) {
            ui.edit(self.element)?.await_layout();
        }
        Ok(())
    }

    /// Takes the rows' heights from layout, and keeps what the user is looking at in its place.
    pub(super) fn measure_rows(&mut self, ui: &mut Ui) -> Result {
        self.window.awaits_layout = false;
        if !ui.get(self.viewport)?.is_displayed() {
            return Ok(());
        }
        let span = self.visible_span(ui)?;
        let first_visible = self.position_at(span.start);
        let mut kept = self.window.positions.clone().zip(&self.rows).filter(|(_, row)| row.is_measured);
        let anchor = kept.find(|(position, _)| *position >= first_visible).map(|(position, _)| position);
        let is_at_end = span.end >= self.heights.top_of(self.items.len()) - 0.5;
        let anchor = match anchor {
            _ if span.start <= 0.0 => 0,
            _ if is_at_end && self.rows.iter().any(|row| row.item.is_some() && !row.is_measured) => {
                self.items.len()
            }
            anchor => anchor.unwrap_or(first_visible),
        };

        let before = self.heights.top_of(anchor);
        if self.take_heights(ui)? {
            let distance = self.heights.top_of(anchor) - before;
            ui.with_control(self.scroll_view, |view: &mut ScrollView, ui| {
                view.shift_offset(ui, [0.0, distance])
            })?;
            self.window.was_goal_met = false;
            self.request_update(ui);
            return self.size_content(ui);
        }
        self.pursue_goal(ui)?;
        if std::mem::replace(&mut self.window.was_goal_met, true) {
            self.window.goal = None;
        }
        Ok(())
    }

    /// Returns whether any is new. Rows of fixed height are measured too, since margins add to theirs.
    fn take_heights(&mut self, ui: &Ui) -> Result<bool> {
        let (mut has_changed, mut least) = (false, f64::INFINITY);
        for (position, row) in self.window.positions.clone().zip(&mut self.rows) {
            let element = ui.get(row.element)?;
            let style = &element.style().layout;
            let parts = [element.layout().height, style.margin_top.pixels(), style.margin_bottom.pixels()];
            let height = parts.into_iter().map(|part| ui.snap(part.into())).sum::<f64>().clamp(1.0, 1e6);
            has_changed |= self.settings.has_dynamic_heights && self.heights.measure(position, height);
            if element.is_displayed() {
                least = least.min(height);
            }
            row.is_measured = true;
        }
        if !self.settings.has_dynamic_heights && least.is_finite() {
            has_changed = std::mem::replace(&mut self.heights.estimate, least) != least;
        }
        Ok(has_changed)
    }

    fn stripe_spare_space(&mut self, ui: &mut Ui) -> Result {
        let (span, top, height) =
            (self.visible_span(ui)?, self.heights.top_of(self.items.len()), self.heights.estimate);
        let count = ((span.end - span.start - top) / height).ceil() as usize;
        let wanted = (self.settings.stripes == Stripes::All && count > 0).then_some((top, height, count));
        if self.window.fill.map(|(_, shown)| shown) == wanted {
            return Ok(());
        }
        if let Some((fill, _)) = self.window.fill.take() {
            ui.remove(fill)?;
        }
        let Some(wanted) = wanted else { return Ok(()) };
        check_room(ui)?;
        let fill =
            add_part(ui, self.viewport, "VisualElement", "", "unity-collection-view__background-fill")?;
        self.window.fill = Some((fill, wanted));
        let mut fill = ui.edit(fill)?;
        fill.set_pickable(false).style().top(top as f32);
        for position in (self.items.len()..).take(count) {
            let mut stripe = fill.add_new("VisualElement")?;
            stripe
                .set_pickable(false)
                .set_class(STRIPE_CLASS, position % 2 == 1)
                .style()
                .height(height as f32);
        }
        Ok(())
    }
}
