//! ListView, TreeView and their multi-column forms, which are all one control.
//!
//! An *item* is named by its index in the game's list, or by its id in a tree. A *position* counts the items
//! from the top of the view, after sorting and without those inside closed items. A *row* is an element.
//!
//! Only the rows in view exist. They stand in the ScrollView's content in the order of their positions, and the
//! ScrollView is told, in `f64`, where the first one begins. So no large number ever reaches layout.
//!
//! A change only asks for an [`Update`], which binds rows when it is dispatched. The game is therefore never asked
//! for an item that it has removed in the meantime.

mod api;
mod chrome;
mod columns;
mod data;
pub(crate) mod events;
mod heights;
mod items;
mod keys;
mod new_row;
mod pointer;
mod reorder;
mod row;
mod selection;
mod settings;
mod tree;
mod window;

use std::any::Any;

use uitk_asset::Token;

pub use columns::{Column, SortKey};

use self::chrome::Chrome;
use self::columns::Header;
use self::heights::Heights;
use self::items::Items;
use self::row::Row;
use self::selection::Selection;
use self::settings::Settings;
use super::ScrollView;
use super::parts::add_part;
use crate::event::{CustomStyleResolved, FocusIn, GeometryChanged, LayoutSettled, Route, Scrolled};
use crate::{Attribute, Control, ElementId, Event, EventContext, Focusing, Object, Result, Ui};

/// The control of ListView, TreeView, MultiColumnListView and MultiColumnTreeView.
///
/// It holds a number of items, or a tree of ids, and never the game's data. When a row comes into view, it sends
/// [`BindRow`](crate::event::BindRow), whose handler fills the row.
///
/// ```
/// # use uitk::{Bundle, Panel, controls::CollectionView, event::BindRow};
/// # let mut panel = Panel::<Vec<String>>::new(Bundle::default());
/// # let (list, names) = (panel.create("ListView"), vec![String::from("Ada")]);
/// panel.on(list, |names, cx, &BindRow { row, index }| {
///     cx.edit(row)?.set_plain_text(names[index].as_str());
///     Ok(())
/// });
/// panel.with_control(list, |list: &mut CollectionView, ui| list.set_item_count(ui, names.len()))?;
/// # Ok::<(), uitk::Error>(())
/// ```
pub struct CollectionView {
    element: ElementId,
    scroll_view: ElementId,
    viewport: ElementId,
    container: ElementId,
    settings: Settings,
    /// Lists have this, and trees do not.
    chrome: Option<Chrome>,
    header: Option<Header>,

    items: Items,
    heights: Heights,
    selection: Selection,
    /// In the order of the hierarchy. The first show the positions of the window, and the rest are hidden.
    rows: Vec<Row>,
    window: window::Window,

    press: Option<pointer::Press>,
    drag: Option<reorder::Drag>,
    /// Whether its items come from data binding.
    is_bound: bool,
    /// How many [`Update`]s are on their way. Only the last acts, so that it comes after every event that makes the game change its data.
    updates_sent: usize,
}

/// The view's reminder to itself.
#[derive(Clone)]
struct Update;

impl Event for Update {
    const ROUTE: Route = Route::empty();
}

impl CollectionView {
    pub(super) fn new(ui: &mut Ui, element: ElementId, is_tree: bool, has_columns: bool) -> Result<Self> {
        let scroll_view = add_part(ui, element, "ScrollView", "", "unity-collection-view__scroll-view")?;
        let container = ui.edit(scroll_view)?.set_owner(element).as_ref().content_container().id();
        ui.edit(container)?.focusing().is_focusable = true;
        let mut root = ui.edit(element)?;
        root.add_class("unity-collection-view").add_class(if is_tree {
            "unity-tree-view"
        } else {
            "unity-list-view"
        });
        *root.set_pickable(is_tree).focusing() =
            Focusing { is_focusable: true, delegates: true, is_composite: true, ..Focusing::default() };

        let mut view = Self {
            element,
            scroll_view,
            viewport: ui.control::<ScrollView>(scroll_view)?.viewport(),
            container,
            settings: Settings::default(),
            chrome: (!is_tree).then(|| Chrome::new(element, scroll_view)),
            header: has_columns.then(|| Header::new(ui, element, scroll_view)).transpose()?,
            items: if is_tree { Items::of_tree() } else { Items::default() },
            heights: Heights::default(),
            selection: Selection::default(),
            rows: Vec::new(),
            window: window::Window::default(),
            press: None,
            drag: None,
            is_bound: false,
            updates_sent: 0,
        };
        view.apply_settings(ui)?;
        Ok(view)
    }

    fn request_update(&mut self, ui: &mut Ui) {
        self.updates_sent += 1;
        ui.send(self.element, Update);
    }

    /// For a change to how the rows look, or to which items they show.
    fn invalidate(&mut self, ui: &mut Ui) {
        self.window.is_stale = true;
        self.request_update(ui);
    }

    fn discard_rows(&mut self, ui: &mut Ui) {
        // The game may have removed any of these parts. The rows have to go all the same.
        self.end_drag(ui).ok();
        while let Some(row) = self.rows.pop() {
            self.rescue_focus(ui, row.element).ok();
            ui.remove(row.element).ok();
        }
        (self.window.positions, self.heights) = (0..0, Heights::default());
        self.invalidate(ui);
    }

    fn change_settings(&mut self, ui: &mut Ui, change: impl FnOnce(&mut Settings)) -> Result {
        let old = self.settings.clone();
        change(&mut self.settings);
        if !self.settings.makes_the_same_rows_as(&old) {
            self.discard_rows(ui);
        }
        if self.settings == old { Ok(()) } else { self.apply_settings(ui) }
    }

    fn apply_settings(&mut self, ui: &mut Ui) -> Result {
        let is_wide = self.settings.scrolls_horizontally || self.header.is_some();
        ui.set_attribute(
            self.scroll_view,
            "mode",
            if is_wide { "VerticalAndHorizontal" } else { "Vertical" },
        )?;
        ui.edit(self.scroll_view)?.set_class("unity-collection-view--with-border", self.settings.has_border);
        self.invalidate(ui);
        Ok(())
    }

    fn run_update(&mut self, ui: &mut Ui) -> Result {
        self.updates_sent = self.updates_sent.saturating_sub(1);
        self.follow_binding(ui)?;
        if self.updates_sent > 0 {
            return Ok(());
        }
        // The game sorts first, so that the rows are bound only once.
        if self.header.as_mut().is_some_and(|header| header.sorting.request(ui, self.element)) {
            self.request_update(ui);
            let keeps_order = self.header.as_ref().is_some_and(|header| header.sorting.keeps_order());
            return if self.is_bound && keeps_order { self.sort_bound_items(ui) } else { Ok(()) };
        }
        self.update_window(ui)
    }
}

impl Control for CollectionView {
    fn set_attribute(&mut self, ui: &mut Ui, _: ElementId, attribute: Attribute) -> Result {
        let index = || usize::try_from(attribute.integer()).ok();
        match attribute.name {
            "item-count" => return self.set_item_count(ui, index().unwrap_or(0)),
            "selected-index" => return self.set_selection(ui, index()),
            "auto-expand" if self.items.tree.is_some() => {
                return self.edit_tree(ui, |tree| tree.expands_by_default = attribute.bool());
            }
            _ => {}
        }
        if let Some(chrome) = &mut self.chrome {
            chrome.set_attribute(ui, attribute)?;
        }
        if let Some(header) = &mut self.header {
            header.set_attribute(ui, attribute)?;
            self.request_update(ui);
        }
        self.change_settings(ui, |settings| settings.take(attribute))
    }

    fn add_object(&mut self, ui: &mut Ui, _: ElementId, object: Object) -> Result {
        let Some(header) = &mut self.header else { return Ok(()) };
        let outcome = header.add_object(ui, object);
        self.discard_rows(ui);
        outcome
    }

    #[cfg(feature = "accessibility")]
    fn describe(&self, _: crate::Element, node: &mut accesskit::Node) {
        use accesskit::Role::{Grid, TreeGrid};

        if self.header.is_some() {
            node.set_role(if self.items.tree.is_some() { TreeGrid } else { Grid });
            node.set_row_count(self.items.len());
        } else {
            node.set_size_of_set(self.items.len());
        }
        if self.settings.selection == settings::SelectionType::Multiple {
            node.set_multiselectable();
        }
        if let Some(row) =
            self.rows.iter().find(|row| row.item.is_some() && row.item == self.selection.cursor)
        {
            node.set_active_descendant(row.element.into());
        }
    }

    fn intercept(&mut self, _: &mut EventContext, event: &dyn Any) -> Result {
        self.intercept_press(event);
        Ok(())
    }

    fn handle(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        if event.is::<Update>() {
            self.run_update(cx)
        } else if event.is::<LayoutSettled>() {
            self.measure_rows(cx)
        } else if event.is::<CustomStyleResolved>() {
            let height = cx.get(self.element)?.custom_property("--unity-item-height");
            self.change_settings(cx, |settings| {
                settings.styled_item_height = match height {
                    Some(Token::Number(pixels) | Token::Dimension(pixels, _)) => Some(pixels),
                    _ => None,
                }
            })
        } else if event.is::<FocusIn>() {
            self.request_update(cx);
            Ok(())
        } else if self.drag.is_some() {
            self.follow_drag(cx, event)
        } else {
            self.react_to_pointer(cx, event)?;
            self.react_to_keys(cx, event)
        }
    }

    fn handle_part(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        if cx.current() == self.scroll_view {
            if event.is::<Scrolled>() || event.is::<LayoutSettled>() {
                self.request_update(cx);
            }
            Ok(())
        } else if event.is::<GeometryChanged>() {
            self.follow_row_geometry(cx)
        } else {
            self.react_in_row(cx, event)?;
            self.react_in_chrome(cx, event)?;
            self.react_in_header(cx, event)
        }
    }
}
