//! Making the elements of a row.

use uitk_asset::FlexDirection;

use super::CollectionView;
use super::events::RowCreated;
use super::row::{Branch, CHECKMARK_CLASS, Cell, HANDLE_CLASS, INDENT_CLASS, Row};
use super::settings::Settings;
use crate::control::parts::{add_named_part, add_part, check_room};
use crate::{ElementId, Error, Query, Result, Ui};

/// How many other collection views one can be inside.
const MAX_OUTER_VIEWS: usize = 2;

/// Refuses to fill a view that stands in its own `item_template`, or too deep in other views.
pub(super) fn check_nesting(ui: &Ui, view: ElementId, item_template: Option<&str>) -> Result {
    let outer_views = ui.get(view)?.ancestors().filter(|outer| outer.has_class("unity-collection-view"));
    for (depth, outer) in outer_views.enumerate() {
        if depth >= MAX_OUTER_VIEWS
            || item_template.is_some() && outer.attribute("item-template") == item_template
        {
            return Err(Error::Control(format!(
                "a collection view cannot be inside its own template, or inside more than {MAX_OUTER_VIEWS} others"
            )));
        }
    }
    Ok(())
}

/// A plain element whose name is also its class.
fn create_named(ui: &mut Ui, name: &str) -> Result<ElementId> {
    let element = ui.create("VisualElement");
    Ok(ui.edit(element)?.set_name(name).add_class(name).id())
}

impl CollectionView {
    pub(super) fn add_row(&mut self, ui: &mut Ui) -> Result {
        check_nesting(ui, self.element, self.settings.template.as_deref())?;
        check_room(ui)?;
        let content = self.create_content(ui)?;
        let element = match (self.items.tree.is_some(), self.header.is_some()) {
            (true, false) => create_named(ui, "unity-tree-view__item")?,
            (false, _) if self.settings.has_handles() => {
                create_named(ui, "unity-list-view__reorderable-item")?
            }
            _ => content,
        };
        let mut row = Row::new(element, content);
        if let Err(error) = self.assemble(ui, &mut row) {
            // They may be one element.
            ui.remove(content).and_then(|()| ui.remove(element)).ok();
            return Err(error);
        }
        ui.send(self.element, RowCreated { row: content });
        self.rows.push(row);
        Ok(())
    }

    /// What the game fills: the holder of the cells, an instance of the template, or an element of the item type.
    fn create_content(&self, ui: &mut Ui) -> Result<ElementId> {
        match &self.settings {
            _ if self.header.is_some() => create_named(ui, "unity-multi-column-view__row-container"),
            Settings { template: Some(template), .. } => ui.instantiate(template),
            Settings { item_type: Some(item_type), .. } => Ok(ui.create(item_type)),
            _ => {
                let label = ui.create("Label");
                self.bind_label(ui, label, Some("")).map(|()| label)
            }
        }
    }

    /// Gives a row its inner parts, and puts it into the ScrollView.
    fn assemble(&self, ui: &mut Ui, row: &mut Row) -> Result {
        let is_tree = self.items.tree.is_some();
        self.add_cells(ui, row)?;
        if row.element != row.content {
            let holder = if is_tree {
                self.add_branch(ui, row.element, row)?
            } else {
                self.add_handle(ui, row.element)?
            };
            ui.edit(holder)?.add(row.content)?;
        }
        let mut element = ui.edit(row.element)?;
        element.set_class("unity-list-view__item", !is_tree).add_class("unity-collection-view__item");
        if self.settings.has_dynamic_heights {
            element.set_owner(self.element).watch();
        }
        ui.edit(self.scroll_view)?.add(row.element).map(drop)
    }

    fn add_cells(&self, ui: &mut Ui, row: &mut Row) -> Result {
        let Some(header) = &self.header else { return Ok(()) };
        let primary = self.items.tree.is_some().then(|| header.primary_column());
        for (position, shown) in header.shown.iter().enumerate() {
            check_room(ui)?;
            let element = add_part(ui, row.content, "VisualElement", "", "unity-multi-column-view__cell")?;
            ui.edit(element)?.style().width(shown.width);
            let holder = if primary == Some(position) { self.add_branch(ui, element, row)? } else { element };
            let template = shown.column.cell_template.as_deref();
            let content = match template {
                Some(template) => ui.edit(holder)?.add_instance(template)?.id(),
                None => add_part(ui, holder, "Label", "", "unity-multi-column-view__cell__label")?,
            };
            match (template, shown.column.binding_path.as_deref()) {
                (Some(_), Some(path)) => ui.set_data_path(content, path)?,
                (_, path) => self.bind_label(ui, content, path)?,
            }
            row.cells.push(Cell { element, content, column: shown.column.name.clone() });
        }
        Ok(())
    }

    /// Puts a tree's indent and arrow into `parent`. Returns the part after them, which is for the content.
    fn add_branch(&self, ui: &mut Ui, parent: ElementId, row: &mut Row) -> Result<ElementId> {
        ui.edit(parent)?.style().flex_direction(FlexDirection::Row);
        let indent = ui.edit(parent)?.add_part("VisualElement")?.set_name(INDENT_CLASS).id();
        let toggle = add_named_part(ui, parent, "Toggle", "unity-tree-view__item-toggle")?;
        ui.edit(toggle)?.add_class("unity-foldout__toggle").set_owner(self.element).focusing().is_focusable =
            false;
        let find = |class| ui.get(toggle).map(|toggle| toggle.query(Query::Class(class)).next());
        if let (Some(input), Some(checkmark)) =
            (find("unity-toggle__input")?, find("unity-toggle__checkmark")?)
        {
            ui.edit(input)?.add_class("unity-foldout__input").focusing().is_focusable = false;
            ui.edit(checkmark)?.add_class(CHECKMARK_CLASS).set_owner(self.element).watch();
        }
        row.branch = Some(Branch::new(indent, toggle));
        let holder = add_named_part(ui, parent, "VisualElement", "unity-tree-view__item-content")?;
        ui.edit(holder)?.style().flex_grow(1.0);
        Ok(holder)
    }

    /// The same for the handle that a row is dragged by.
    fn add_handle(&self, ui: &mut Ui, parent: ElementId) -> Result<ElementId> {
        let handle = add_named_part(ui, parent, "VisualElement", HANDLE_CLASS)?;
        ui.edit(handle)?.set_owner(self.element);
        for _ in 0..2 {
            add_named_part(ui, handle, "VisualElement", "unity-list-view__reorderable-handle-bar")?;
        }
        add_named_part(ui, parent, "VisualElement", "unity-list-view__reorderable-item__container")
    }
}
