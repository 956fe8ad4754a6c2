//! The header of a multi-column view.

mod column;
mod input;
mod sorting;

use std::sync::Arc;

pub use column::Column;
pub use sorting::SortKey;
use sorting::{Sorting, SortingMode};

use super::CollectionView;
use super::new_row::check_nesting;
use super::settings::given_text;
use crate::control::{ScrollView, parts};
use crate::{Attribute, Display, ElementId, Error, Object, Result, Ui};

/// What the classes of the header's parts begin with.
const HEADER: &str = "unity-multi-column-header";
/// Columns and sort keys are searched one by one.
const MAX_COLUMNS: usize = 1000;

pub(super) struct Header {
    view: ElementId,
    element: ElementId,
    column_container: ElementId,
    handle_container: ElementId,
    /// From left to right.
    pub shown: Vec<ShownColumn>,
    hidden: Vec<Column>,
    primary: Arc<str>,
    fills: bool,
    is_reorderable: bool,
    is_resizable: bool,
    pub sorting: Sorting,
    /// The viewport's width that the columns were fitted to, unless they have changed since.
    fitted_to: Option<f32>,
    offset: f32,
    gesture: Option<input::Gesture>,
}

pub(super) struct ShownColumn {
    pub column: Column,
    pub width: f32,
    element: ElementId,
    index_label: ElementId,
    handle: ElementId,
}

fn add_part(ui: &mut Ui, parent: ElementId, type_name: &str, class_ending: &str) -> Result<ElementId> {
    parts::add_part(ui, parent, type_name, "", &format!("{HEADER}{class_ending}"))
}

impl Header {
    pub fn new(ui: &mut Ui, view: ElementId, scroll_view: ElementId) -> Result<Self> {
        let container = parts::add_named_part(
            ui,
            scroll_view,
            "VisualElement",
            "unity-multi-column-view__header-container",
        )?;
        ui.edit(scroll_view)?.insert_part(0, container)?;
        let element = add_part(ui, container, "MultiColumnCollectionHeader", "")?;
        let column_container = add_part(ui, element, "VisualElement", "__column-container")?;
        let handle_container = add_part(ui, element, "VisualElement", "__resize-handle-container")?;
        ui.edit(column_container)?.set_pickable(false);
        let mut handles = ui.edit(handle_container)?;
        handles
            .set_pickable(false)
            .style()
            .position(uitk_asset::Position::Absolute)
            .top(0)
            .right(0)
            .bottom(0)
            .left(0);
        Ok(Self {
            view,
            element,
            column_container,
            handle_container,
            shown: Vec::new(),
            hidden: Vec::new(),
            primary: Arc::default(),
            fills: true,
            is_reorderable: true,
            is_resizable: true,
            sorting: Sorting::default(),
            fitted_to: None,
            offset: 0.0,
            gesture: None,
        })
    }

    pub fn columns(&self) -> impl Iterator<Item = &Column> {
        self.shown.iter().map(|shown| &shown.column).chain(&self.hidden)
    }

    /// The position of the column that holds a tree's indents.
    pub fn primary_column(&self) -> usize {
        self.shown
            .iter()
            .position(|shown| !self.primary.is_empty() && shown.column.name == self.primary)
            .unwrap_or(0)
    }

    pub fn set_attribute(&mut self, ui: &mut Ui, attribute: Attribute) -> Result {
        use SortingMode::*;
        self.sorting.mode = match attribute.name {
            "sorting-mode" => attribute.choice([("None", None), ("Default", Default), ("Custom", Custom)]),
            "sorting-enabled" if attribute.bool() => Custom,
            "sorting-enabled" if attribute.as_str().is_empty() => None,
            _ => return Ok(()),
        };
        self.sorting.is_due |= !self.sorting.keys.is_empty();
        self.show_sorting(ui)
    }

    pub fn add_object(&mut self, ui: &mut Ui, object: Object) -> Result {
        match object.type_name() {
            "Columns" => {
                (self.primary, self.fills) = (Arc::default(), true);
                (self.is_reorderable, self.is_resizable) = (true, true);
                for attribute in object.attributes() {
                    match attribute.name {
                        "primary-column-name" => self.primary = attribute.text(),
                        "stretch-mode" => {
                            self.fills = attribute.choice([("Grow", false), ("GrowAndFill", true)])
                        }
                        "reorderable" => self.is_reorderable = attribute.bool(),
                        "resizable" => self.is_resizable = attribute.bool(),
                        _ => {}
                    }
                }
                self.set_columns(ui, object.children().map(Column::declared_by))
            }
            "SortColumnDescriptions" => {
                let keys = object
                    .children()
                    .take(MAX_COLUMNS)
                    .filter_map(|key| self.declared_sort_key(key))
                    .collect();
                self.set_sort_keys(ui, keys)
            }
            _ => Ok(()),
        }
    }

    fn declared_sort_key(&self, object: Object) -> Option<SortKey> {
        let attribute = |name| object.attribute(name);
        let by_index = || self.columns().nth(attribute("column-index")?.integer().try_into().ok()?);
        let name = attribute("column-name").and_then(given_text);
        let direction =
            attribute("direction").map(|value| value.choice([("Ascending", false), ("Descending", true)]));
        Some(SortKey {
            column: name.or_else(|| Some(by_index()?.name.clone()))?,
            is_descending: direction == Some(true),
        })
    }

    pub fn set_columns(&mut self, ui: &mut Ui, columns: impl IntoIterator<Item = Column>) -> Result {
        ui.edit(self.column_container)?.clear();
        ui.edit(self.handle_container)?.clear();
        (self.shown, self.hidden, self.fitted_to, self.gesture) = Default::default();
        let mut columns = columns.into_iter();
        for (position, mut column) in columns.by_ref().take(MAX_COLUMNS).enumerate() {
            // Events and sort keys have to tell the columns apart.
            if column.name.is_empty() {
                column.name = position.to_string().into();
            }
            if column.is_visible { self.add_column(ui, column)? } else { self.hidden.push(column) }
        }
        let stretches = self.shown.iter().any(|shown| shown.column.is_stretchable);
        ui.edit(self.column_container)?.style().flex_grow(f32::from(stretches));
        self.show_sorting(ui)?;
        match columns.next() {
            Some(_) => Err(Error::OverLimit { what: "columns", limit: MAX_COLUMNS }),
            None => Ok(()),
        }
    }

    fn add_column(&mut self, ui: &mut Ui, column: Column) -> Result {
        parts::check_room(ui)?;
        let element = add_part(ui, self.column_container, "MultiColumnHeaderColumn", "__column")?;
        ui.edit(element)?.set_name(&column.name).set_owner(self.view).style().margin(0).padding(0);
        let indicator =
            add_part(ui, element, "MultiColumnHeaderColumnSortIndicator", "__column__sort-indicator")?;
        ui.edit(indicator)?.set_pickable(false);
        add_part(ui, indicator, "VisualElement", "__column__sort-indicator__arrow")?;
        let index_label = add_part(ui, indicator, "Label", "__column__sort-indicator__index-label")?;
        let holder = add_part(ui, element, "VisualElement", "__column__content-container")?;
        ui.edit(holder)?.style().flex_grow(1.0).flex_shrink(1.0);
        let content = match &column.header_template {
            Some(template) => {
                check_nesting(ui, self.view, None)?;
                // It is built in place, so that a view inside it can tell how deep it is.
                ui.edit(holder)?.add_part("TemplateContainer")?.add_contents_of(template)?.id()
            }
            None => Self::add_title(ui, holder, &column.title)?,
        };
        ui.edit(content)?.add_class(&format!("{HEADER}__column__content"));

        let handle = add_part(
            ui,
            self.handle_container,
            "MultiColumnHeaderColumnResizeHandle",
            "__column-resize-handle",
        )?;
        add_part(ui, handle, "VisualElement", "__column-resize-handle__drag-area")?;
        ui.edit(handle)?.set_owner(self.view);
        if !(self.is_resizable && column.is_resizable) {
            ui.edit(handle)?.style().display(Display::None);
        }
        self.shown.push(ShownColumn { column, width: 0.0, element, index_label, handle });
        Ok(())
    }

    fn add_title(ui: &mut Ui, holder: ElementId, title: &str) -> Result<ElementId> {
        let content = add_part(ui, holder, "VisualElement", "__column__default-content")?;
        ui.edit(content)?.set_class(&format!("{HEADER}__column__content--has-title"), !title.is_empty());
        let icon = add_part(ui, content, "MultiColumnHeaderColumnIcon", "__column__icon")?;
        ui.edit(icon)?.set_name(&format!("{HEADER}-column-icon")).add_class("unity-image");
        let label = add_part(ui, content, "Label", "__column__title")?;
        ui.edit(label)?.set_name(&format!("{HEADER}-column-title"));
        if !title.is_empty() {
            ui.localize(label, "text", "", title)?;
        }
        Ok(content)
    }

    pub fn set_sort_keys(&mut self, ui: &mut Ui, keys: Vec<SortKey>) -> Result {
        (self.sorting.keys, self.sorting.is_due) = (keys, true);
        self.show_sorting(ui)
    }

    fn can_sort_by(&self, column: &Column) -> bool {
        column.is_sortable && self.sorting.mode != SortingMode::None
    }

    fn show_sorting(&self, ui: &mut Ui) -> Result {
        let keys = &self.sorting.keys;
        for shown in &self.shown {
            let is_sortable = self.can_sort_by(&shown.column);
            let rank = keys.iter().position(|key| is_sortable && key.column == shown.column.name);
            let is_descending = rank.map(|rank| keys[rank].is_descending);
            ui.edit(shown.element)?
                .set_class(&format!("{HEADER}__column--sortable"), is_sortable)
                .set_class(&format!("{HEADER}__column--sorted-ascending"), is_descending == Some(false))
                .set_class(&format!("{HEADER}__column--sorted-descending"), is_descending == Some(true));
            let number = rank.filter(|_| keys.len() > 1).map(|rank| (rank + 1).to_string());
            ui.edit(shown.index_label)?.set_text(number.unwrap_or_default());
        }
        Ok(())
    }
}

impl CollectionView {
    /// Has the header follow the scrolling, and the columns fit the viewport.
    pub(super) fn update_columns(&mut self, ui: &mut Ui) -> Result {
        let Some(header) = &mut self.header else { return Ok(()) };
        let offset = ui.snap(ui.control::<ScrollView>(self.scroll_view)?.offset()[0]) as f32;
        if std::mem::replace(&mut header.offset, offset) != offset {
            ui.edit(header.element)?.style().translate((-offset, 0.0));
        }
        let room = ui.get(self.viewport)?.layout().width;
        if header.fitted_to.replace(room) == Some(room) {
            return Ok(());
        }

        let widths = column::widths(header.shown.iter().map(|shown| &shown.column), room, header.fills);
        let (mut exact_edge, mut edge) = (0.0, 0.0);
        for (position, (shown, width)) in header.shown.iter_mut().zip(widths).enumerate() {
            // It is the edges that are rounded, so that the widths still add up.
            exact_edge += f64::from(width);
            shown.width = ui.snap(exact_edge) as f32 - edge;
            edge += shown.width;
            ui.edit(shown.element)?.style().width(shown.width).min_width(0);
            ui.edit(shown.handle)?.style().left(edge);
            for cell in self.rows.iter().filter_map(|row| row.cells.get(position)) {
                ui.edit(cell.element)?.style().width(shown.width);
            }
        }
        ui.edit(self.container)?.style().width(edge);
        Ok(())
    }
}
