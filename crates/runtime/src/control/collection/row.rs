//! Making a row, and having it show an item.

use std::any::Any;
use std::sync::Arc;

use uitk_asset::{FlexDirection, Property, Visibility};

use super::events::{BindCell, BindRow, RowCreated};
use super::settings::{Settings, Stripes};
use super::{CollectionView, add_named_part, add_part};
use crate::event::{Changed, PointerDrag, ValueChanged};
use crate::{Display, ElementId, EventContext, Query, Result, Ui};

const ROW_CLASS: &str = "unity-collection-view__item";
pub(super) const STRIPE_CLASS: &str = "unity-collection-view__item--alternative-background";
const INDENT_CLASS: &str = "unity-tree-view__item-indent";
const CHECKMARK_CLASS: &str = "unity-foldout__checkmark";
const HANDLE_CLASS: &str = "unity-list-view__reorderable-handle";

pub(super) struct Row {
    /// The child of the ScrollView.
    pub element: ElementId,
    /// What the game fills.
    pub content: ElementId,
    /// One for each column that shows, in their order.
    pub cells: Vec<Cell>,
    branch: Option<Branch>,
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
    content: ElementId,
    column: Arc<str>,
}

/// The parts that a tree puts before an item.
#[derive(Clone, Copy)]
struct Branch {
    indent: ElementId,
    toggle: ElementId,
    /// The indent's width, and the toggle's value unless it is hidden.
    shown: Option<(f32, Option<bool>)>,
}

const MAX_OUTER_VIEWS: usize = 2;

/// An instance of a template, or else an element of a type.
fn make_content(ui: &mut Ui, template: Option<&str>, type_name: &str) -> Result<ElementId> {
    match template {
        Some(template) => ui.instantiate(template),
        None => Ok(ui.create(type_name)),
    }
}

impl CollectionView {
    pub(super) fn add_row(&mut self, ui: &mut Ui) -> Result {
        self.refuse_endless_nesting(ui)?;
        let (mut cells, mut branch) = (Vec::new(), None);
        let content = if self.header.is_some() {
            let row = ui.create("VisualElement");
            let name = "unity-multi-column-view__row-container";
            ui.edit(row)?.set_name(name).add_class(name);
            self.add_cells(ui, row, &mut cells, &mut branch).inspect_err(|_| _ = ui.remove(row))?;
            row
        } else {
            let Settings { template, item_type, .. } = &self.settings;
            let content = make_content(ui, template.as_deref(), item_type.as_deref().unwrap_or("Label"))?;
            self.bind_label(ui, content, (template.is_none() && item_type.is_none()).then_some(""))?;
            content
        };

        let mut element = content;
        if self.items.tree.is_some() && self.header.is_none() {
            element = ui.create("VisualElement");
            ui.edit(element)?.set_name("unity-tree-view__item").add_class("unity-tree-view__item");
            branch = Some(self.add_branch(ui, element, content)?);
        } else if self.items.tree.is_none() {
            element = if self.settings.has_handles() { self.wrap_with_handle(ui, content)? } else { content };
            ui.edit(element)?.add_class("unity-list-view__item");
        }
        ui.edit(element)?.add_class(ROW_CLASS);
        if self.settings.has_dynamic_heights {
            ui.edit(element)?.set_owner(self.element).watch();
        }
        ui.edit(self.scroll_view)?.add(element).map(drop).inspect_err(|_| _ = ui.remove(element))?;
        ui.send(self.element, RowCreated { row: content });
        self.rows.push(Row {
            element,
            content,
            cells,
            branch,
            item: None,
            is_outdated: false,
            is_measured: false,
            slide: 0.0,
            height: None,
        });
        Ok(())
    }

    fn add_cells(
        &self,
        ui: &mut Ui,
        row: ElementId,
        cells: &mut Vec<Cell>,
        branch: &mut Option<Branch>,
    ) -> Result {
        let Some(header) = &self.header else { return Ok(()) };
        let primary = self.items.tree.is_some().then(|| header.primary_column());
        for (position, shown) in header.shown.iter().enumerate() {
            let element = add_part(ui, row, "VisualElement", "", "unity-multi-column-view__cell")?;
            ui.edit(element)?.style().width(shown.width);
            let template = shown.column.cell_template.as_deref();
            let content = make_content(ui, template, "Label")?;
            ui.edit(content)?.set_class("unity-multi-column-view__cell__label", template.is_none());
            match (template, shown.column.binding_path.as_deref()) {
                (Some(_), Some(path)) => ui.set_data_path(content, path)?,
                (_, path) => self.bind_label(ui, content, path)?,
            }
            if primary == Some(position) {
                *branch = Some(self.add_branch(ui, element, content)?);
            } else {
                ui.edit(element)?.add(content)?;
            }
            cells.push(Cell { element, content, column: shown.column.name.clone() });
        }
        Ok(())
    }

    fn add_branch(&self, ui: &mut Ui, parent: ElementId, content: ElementId) -> Result<Branch> {
        ui.edit(parent)?.style().flex_direction(FlexDirection::Row);
        let indent = ui.edit(parent)?.add_part("VisualElement")?.set_name(INDENT_CLASS).id();
        let toggle =
            add_part(ui, parent, "Toggle", "unity-tree-view__item-toggle", "unity-tree-view__item-toggle")?;
        ui.edit(toggle)?.add_class("unity-foldout__toggle").set_owner(self.element).focusing().is_focusable =
            false;
        let find = |class| ui.get(toggle).map(|toggle| toggle.query(Query::Class(class)).next());
        if let (Some(input), Some(checkmark)) =
            (find("unity-toggle__input")?, find("unity-toggle__checkmark")?)
        {
            ui.edit(input)?.add_class("unity-foldout__input").focusing().is_focusable = false;
            ui.edit(checkmark)?.add_class(CHECKMARK_CLASS).set_owner(self.element).watch();
        }
        let holder = add_named_part(ui, parent, "unity-tree-view__item-content")?;
        ui.edit(holder)?.add(content)?.style().flex_grow(1.0);
        Ok(Branch { indent, toggle, shown: None })
    }

    /// A template that holds its own view would multiply rows until memory ran out.
    fn refuse_endless_nesting(&self, ui: &Ui) -> Result {
        let template = self.settings.template.as_deref();
        let mut outer_views = ui
            .get(self.element)?
            .ancestors()
            .filter(|outer| outer.id() != self.element && outer.has_class("unity-collection-view"))
            .enumerate();
        match outer_views.any(|(depth, outer)| {
            depth >= MAX_OUTER_VIEWS || template.is_some() && outer.attribute("item-template") == template
        }) {
            true => Err(crate::Error::Control(format!(
                "a collection view cannot be inside its own template, or inside more than {MAX_OUTER_VIEWS} others"
            ))),
            false => Ok(()),
        }
    }

    fn wrap_with_handle(&self, ui: &mut Ui, content: ElementId) -> Result<ElementId> {
        let (wrapper, name) = (ui.create("VisualElement"), "unity-list-view__reorderable-item");
        ui.edit(wrapper)?.set_name(name).add_class(name);
        let handle = add_named_part(ui, wrapper, HANDLE_CLASS)?;
        ui.edit(handle)?.set_owner(self.element);
        for _ in 0..2 {
            add_named_part(ui, handle, "unity-list-view__reorderable-handle-bar")?;
        }
        let holder = add_named_part(ui, wrapper, "unity-list-view__reorderable-item__container")?;
        ui.edit(holder)?.add(content)?;
        Ok(wrapper)
    }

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
            ui.focus(self.container)?;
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
