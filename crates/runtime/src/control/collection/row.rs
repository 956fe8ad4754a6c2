//! Having a row show an item.

use std::any::Any;
use std::sync::Arc;

use uitk_asset::{Property, Visibility};

use super::CollectionView;
use super::events::{BindCell, BindRow};
use super::settings::Stripes;
use crate::event::{Changed, PointerDrag, ValueChanged};
use crate::{Display, ElementId, EventContext, Result, Ui};

pub(super) const STRIPE_CLASS: &str = "unity-collection-view__item--alternative-background";
pub(super) const INDENT_CLASS: &str = "unity-tree-view__item-indent";
pub(super) const CHECKMARK_CLASS: &str = "unity-foldout__checkmark";
pub(super) const HANDLE_CLASS: &str = "unity-list-view__reorderable-handle";

pub(super) struct Row {
    /// The child of the ScrollView.
    pub element: ElementId,
    /// What the game fills.
    pub content: ElementId,
    /// One for each column that shows, in their order.
    pub cells: Vec<Cell>,
    pub branch: Option<Branch>,
    /// Nothing while it is hidden.
    pub item: Option<usize>,
    /// Whether its item's data has changed since it was bound.
    pub is_outdated: bool,
    /// Whether it has had its item since before the last layout.
    pub is_measured: bool,
    /// How far it is from its place, while a row is dragged.
    pub slide: f64,
    height: Option<f32>,
}

pub(super) struct Cell {
    pub element: ElementId,
    pub content: ElementId,
    pub column: Arc<str>,
}

/// The parts that a tree puts before an item.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    indent: ElementId,
    toggle: ElementId,
    /// The indent's width, and the toggle's value unless it is hidden.
    shown: Option<(f32, Option<bool>)>,
}

impl Row {
    /// A row that shows no item yet.
    pub fn new(element: ElementId, content: ElementId) -> Self {
        Self {
            element,
            content,
            cells: Vec::new(),
            branch: None,
            item: None,
            is_outdated: false,
            is_measured: false,
            slide: 0.0,
            height: None,
        }
    }
}

impl CollectionView {
    /// Has the row in `slot` show what stands at a position, or hides it.
    pub(super) fn show_in_row(&mut self, ui: &mut Ui, slot: usize, position: Option<usize>) -> Result {
        let item = position.map(|position| self.item_shown_at(position));
        let (element, old_item) = (self.rows[slot].element, self.rows[slot].item);
        if item != old_item && old_item.is_some() {
            self.rescue_focus(ui, element)?;
        }
        let row = &mut self.rows[slot];
        row.item = item;
        let Some((position, index)) = position.zip(item) else {
            if old_item.is_some() {
                ui.edit(element)?.style().display(Display::None);
            }
            return Ok(());
        };

        let is_selected = self.selection.items.contains(&index);
        let mut edited = ui.edit(element)?;
        edited.set_class("unity-collection-view__item--selected", is_selected).set_checked(is_selected);
        edited.set_class(STRIPE_CLASS, position % 2 == 1 && self.settings.stripes != Stripes::None);
        let height = (!self.settings.has_dynamic_heights).then_some(self.window.row_height as f32);
        if let Some(height) = height.filter(|_| row.height != height) {
            row.height = Some(height);
            edited.style().height(height);
        }
        if old_item.is_none() {
            edited.style().remove(Property::Display);
        }
        if let (Some(branch), Some(tree)) = (&mut row.branch, &self.items.tree) {
            let depth = tree.get(index).map_or(0, |node| node.depth);
            branch.show(
                ui,
                depth as f32 * self.window.indent,
                tree.has_children(index).then(|| tree.is_expanded(index)),
            )?;
        }

        if std::mem::take(&mut row.is_outdated) || item != old_item {
            row.is_measured &= item == old_item;
            if self.is_bound {
                ui.set_data_item(element, index)?;
            }
            ui.send(self.element, BindRow { row: row.content, index });
            for cell in &row.cells {
                ui.send(self.element, BindCell { cell: cell.content, index, column: cell.column.clone() });
            }
        }
        Ok(())
    }

    /// Takes focus from a row that is to show another item, so that typing cannot end up in the wrong one.
    pub(super) fn rescue_focus(&self, ui: &mut Ui, row: ElementId) -> Result {
        let focused = ui.focused().and_then(|focused| ui.get(focused).ok());
        if focused.is_some_and(|focused| focused.with_ancestors().any(|element| element.id() == row)) {
            self.take_focus_from_rows(ui)?;
        }
        Ok(())
    }

    pub(super) fn take_focus_from_rows(&self, ui: &mut Ui) -> Result {
        ui.focus(self.container)?;
        // If the container cannot take it, the view has passed it on to a row again.
        if ui.focused() != Some(self.container) {
            ui.blur();
        }
        Ok(())
    }

    /// Takes the new geometry of a row, or of a tree's arrow, whose width is that of one level.
    pub(super) fn follow_row_geometry(&mut self, cx: &mut EventContext) -> Result {
        let part = cx.get(cx.current())?;
        if !part.has_class(CHECKMARK_CLASS) {
            cx.edit(self.element)?.await_layout();
        } else if part.is_displayed() {
            let indent = part.layout().width
                + part.style().layout.margin_left.pixels()
                + part.style().layout.margin_right.pixels();
            if std::mem::replace(&mut self.window.indent, indent) != indent {
                self.invalidate(cx);
            }
        }
        Ok(())
    }

    pub(super) fn react_in_row(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        let part = cx.current();
        if let Some(PointerDrag(motion)) = event.downcast_ref() {
            // A touch on a handle drags the row, where anywhere else it scrolls.
            if cx.get(part)?.has_class(HANDLE_CLASS) {
                cx.stop_propagation();
                self.begin_drag(cx, motion)?;
            }
        } else if event.is::<Changed<bool>>() || event.is::<ValueChanged>() {
            let owns_toggle = |row: &&Row| row.branch.is_some_and(|branch| branch.toggle == part);
            let Some(id) = self.rows.iter().find(owns_toggle).and_then(|row| row.item) else { return Ok(()) };
            cx.stop_propagation();
            if let Some(Changed { new, .. }) = event.downcast_ref() {
                let modifiers = self.press.map(|press| press.modifiers).unwrap_or_default();
                self.expand_for_user(cx, id, *new, modifiers)?;
            }
        }
        Ok(())
    }
}

impl Branch {
    pub fn new(indent: ElementId, toggle: ElementId) -> Self {
        Self { indent, toggle, shown: None }
    }

    fn show(&mut self, ui: &mut Ui, indent: f32, is_expanded: Option<bool>) -> Result {
        if self.shown.replace((indent, is_expanded)) != Some((indent, is_expanded)) {
            ui.edit(self.indent)?.set_class(INDENT_CLASS, indent > 0.0).style().width(indent);
            let mut toggle = ui.edit(self.toggle)?;
            match is_expanded {
                Some(_) => toggle.style().remove(Property::Visibility),
                None => toggle.style().visibility(Visibility::Hidden),
            };
        }
        ui.set_value(self.toggle, is_expanded.unwrap_or(false))
    }
}
