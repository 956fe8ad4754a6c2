//! Keys and gamepads. A move that has nowhere to go is not stopped, so focus can leave the view.

use std::any::Any;
use std::collections::BTreeSet;

use super::CollectionView;
use super::events::{ExpansionChanged, ItemChosen};
use super::settings::SelectionType;
use crate::event::{KeyDown, NavigationCancel, NavigationMove, NavigationSubmit};
use crate::{Direction, EventContext, Key, Modifiers, Result, Ui};

impl CollectionView {
    pub(super) fn react_to_keys(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        // A control in a row keeps its own keys.
        if cx.target() != self.container || self.items.len() == 0 {
            return Ok(());
        }
        let is_taken = if let Some(&NavigationMove { direction, modifiers }) = event.downcast_ref() {
            match direction {
                Direction::Up | Direction::Down => self.step(cx, direction == Direction::Down, modifiers)?,
                Direction::Left | Direction::Right => {
                    self.step_in_tree(cx, direction == Direction::Right, modifiers)?
                }
                Direction::Next | Direction::Previous => false,
            }
        } else if let Some(&KeyDown { key, modifiers }) = event.downcast_ref() {
            self.press_key(cx, key, modifiers)?
        } else if event.is::<NavigationSubmit>() {
            let chosen = self.selection.cursor.filter(|item| self.selection.items.contains(item));
            chosen.inspect(|index| cx.send(self.element, ItemChosen { index: *index })).is_some()
        } else {
            event.is::<NavigationCancel>() && self.change_selection(cx, BTreeSet::new())
        };
        if is_taken {
            cx.stop_propagation();
        }
        Ok(())
    }

    fn cursor_position(&self) -> Option<usize> {
        self.items
            .position_of(self.selection.cursor.filter(|_| self.settings.selection != SelectionType::None)?)
    }

    /// The first or the last row of which half is in view.
    fn edge_position(&self, ui: &Ui, is_bottom: bool) -> Result<usize> {
        let (span, half) = (self.visible_span(ui)?, self.heights.estimate / 2.0);
        Ok(self.position_at(if is_bottom { span.end - half } else { span.start + half }))
    }

    fn go_to(&mut self, ui: &mut Ui, position: usize, modifiers: Modifiers) {
        let item = self.items.at(position);
        self.select_for_user(ui, item, modifiers & Modifiers::SHIFT);
        self.window.aim_at(item);
        self.request_update(ui);
    }

    fn step(&mut self, ui: &mut Ui, is_down: bool, modifiers: Modifiers) -> Result<bool> {
        if self.settings.selection == SelectionType::None {
            let top = self.visible_span(ui)?.start;
            self.scroll_down_to(
                ui,
                top + if is_down { self.heights.estimate } else { -self.heights.estimate },
            )?;
            return Ok(self.visible_span(ui)?.start != top);
        }
        let Some(position) = self.cursor_position() else {
            let position = self.edge_position(ui, !is_down)?;
            self.go_to(ui, position, modifiers);
            return Ok(true);
        };
        let next =
            position.checked_add_signed(if is_down { 1 } else { -1 }).filter(|next| *next < self.items.len());
        let Some(next) = next else { return Ok(false) };
        if modifiers.contains(Modifiers::ALT) && self.can_reorder() && self.items.tree.is_none() {
            self.move_items(ui, &[position], next + usize::from(is_down))?;
            self.window.aim_at(next);
        } else {
            self.go_to(ui, next, modifiers);
        }
        Ok(true)
    }

    fn press_key(&mut self, ui: &mut Ui, key: Key, modifiers: Modifiers) -> Result<bool> {
        let position = match key {
            Key::Home => 0,
            Key::End => self.items.len() - 1,
            Key::PageUp | Key::PageDown => {
                let (span, is_down) = (self.visible_span(ui)?, key == Key::PageDown);
                let from = self.cursor_position().map_or_else(|| self.edge_position(ui, is_down), Ok)?;
                let page = if is_down { span.end - span.start } else { span.start - span.end };
                self.position_at(
                    self.heights.top_of(from) + page.abs().max(self.heights.height_of(from)).copysign(page),
                )
            }
            Key::Character('a')
                if modifiers.has_command() && self.settings.selection == SelectionType::Multiple =>
            {
                self.change_selection(ui, self.items_in(0..self.items.len()));
                return Ok(true);
            }
            _ => return Ok(false),
        };
        self.go_to(ui, position, modifiers);
        Ok(true)
    }

    /// Opens an item or goes to the next that has children; or closes it or goes to its parent.
    fn step_in_tree(&mut self, ui: &mut Ui, is_inward: bool, modifiers: Modifiers) -> Result<bool> {
        let (Some(tree), Some(position)) = (&self.items.tree, self.cursor_position()) else {
            return Ok(false);
        };
        let id = self.items.at(position);
        if tree.has_children(id) && (tree.is_expanded(id) != is_inward || modifiers.contains(Modifiers::ALT))
        {
            self.expand_for_user(ui, id, is_inward, modifiers)?;
            return Ok(true);
        }
        let next = if is_inward {
            (position + 1..self.items.len()).find(|next| tree.has_children(self.items.at(*next)))
        } else {
            tree.ancestors(id).next().and_then(|parent| self.items.position_of(parent))
        };
        Ok(next.inspect(|next| self.go_to(ui, *next, Modifiers::empty())).is_some())
    }

    /// With Alt, the item's descendants follow.
    pub(super) fn expand_for_user(
        &mut self,
        ui: &mut Ui,
        id: usize,
        is_expanded: bool,
        modifiers: Modifiers,
    ) -> Result {
        self.edit_tree(ui, |tree| tree.set_expanded(id, is_expanded, modifiers.contains(Modifiers::ALT)))?;
        ui.send(self.element, ExpansionChanged { id, is_expanded });
        Ok(())
    }
}
