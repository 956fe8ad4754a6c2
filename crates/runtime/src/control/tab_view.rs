//! TabView.
//!
//! Unlike Unity's, its headers take focus and Submit, so that a gamepad can change tabs.

use std::any::Any;

use super::parts::{add_named_part, add_part};
use super::repeat::set_built_in_pace;
use super::tab::Tab;
use crate::event::*;
use crate::{
    Attribute, Control, Data, Element, ElementId, Error, EventContext, Key, PointerButton, Result, Ui,
};

const DRAGGING_CLASS: &str = "unity-tab--dragging";

pub(super) struct TabView {
    element: ElementId,
    viewport: ElementId,
    headers: ElementId,
    next_button: ElementId,
    previous_button: ElementId,
    content: ElementId,
    tabs: Vec<Tab>,
    active: Option<ElementId>,
    is_reorderable: bool,
    /// How far the headers are scrolled.
    offset: f32,
    /// The tab being dragged, and where it started.
    drag: Option<(ElementId, usize)>,
}

impl TabView {
    pub fn new(ui: &mut Ui, element: ElementId) -> Result<Self> {
        let viewport = add_part(ui, element, "VisualElement", "", "unity-tab-view__content-viewport")?;
        ui.edit(viewport)?.set_pickable(false);
        let headers = add_named_part(ui, viewport, "VisualElement", "unity-tab-view__header-container")?;
        let mut button = |class| -> Result<ElementId> {
            let button = add_part(ui, viewport, "RepeatButton", "", class)?;
            ui.edit(button)?.set_owner(element).style().shown(false);
            set_built_in_pace(ui, button)?;
            Ok(button)
        };
        let next_button = button("unity-tab-view__next-button")?;
        let previous_button = button("unity-tab-view__previous-button")?;
        let content =
            add_named_part(ui, element, "TabViewContentContainer", "unity-tab-view__content-container")?;
        for part in [viewport, headers, content] {
            ui.edit(part)?.set_owner(element).watch();
        }
        ui.edit(element)?.set_content_container(Some(content));
        Ok(Self {
            element,
            viewport,
            headers,
            next_button,
            previous_button,
            content,
            tabs: Vec::new(),
            active: None,
            is_reorderable: false,
            offset: 0.0,
            drag: None,
        })
    }

    fn index_of(&self, tab: ElementId) -> Option<usize> {
        self.tabs.iter().position(|held| held.element == tab)
    }

    fn active_index(&self) -> i32 {
        self.active.and_then(|active| self.index_of(active)).map_or(-1, |index| index as i32)
    }

    /// Brings the headers into line with the tabs.
    fn adopt_tabs(&mut self, ui: &mut Ui) -> Result {
        let is_in = |ui: &Ui, child, parent| {
            ui.get(child).ok().and_then(Element::parent).map(Element::id) == Some(parent)
        };
        for tab in std::mem::take(&mut self.tabs) {
            if !is_in(ui, tab.element, self.content) && is_in(ui, tab.header, self.headers) {
                ui.edit(tab.handle)?.detach()?;
                ui.edit(tab.header)?.focusing().is_focusable = false;
                ui.edit(tab.element)?.insert_part(0, tab.header)?;
                tab.set_active(ui, false)?;
            }
        }
        let children = ui.get(self.content)?.children();
        self.tabs = children.filter_map(|child| ui.control::<Tab>(child.id()).ok().copied()).collect();
        self.active = self
            .active
            .filter(|active| self.index_of(*active).is_some())
            .or(self.tabs.first().map(|tab| tab.element));
        let pairs = ui.get(self.headers)?.children().zip(&self.tabs);
        let in_place = pairs.take_while(|(header, tab)| header.id() == tab.header).count();
        for (index, tab) in self.tabs.iter().enumerate() {
            if index >= in_place {
                ui.edit(self.headers)?.insert_part(index, tab.header)?;
            }
            ui.edit(tab.header)?.show_part(0, tab.handle, self.is_reorderable)?.focusing().is_focusable =
                true;
            tab.set_active(ui, Some(tab.element) == self.active)?;
        }
        Ok(())
    }

    fn activate(&mut self, ui: &mut Ui, index: usize) -> Result {
        self.active = Some(self.tabs[index].element);
        self.tabs.iter().try_for_each(|tab| tab.set_active(ui, Some(tab.element) == self.active))?;
        self.reveal(ui, index)
    }

    /// The left and right edges of each header, in their container.
    fn spans<'a>(&'a self, ui: &'a Ui) -> impl DoubleEndedIterator<Item = [f32; 2]> {
        let rects = self.tabs.iter().map(|tab| ui.get(tab.header).map(Element::layout).unwrap_or_default());
        rects.map(|rect| [rect.x, rect.x + rect.width])
    }

    fn scroll(&mut self, ui: &mut Ui, offset: f32) -> Result {
        let range = ui.get(self.headers)?.layout().width - ui.get(self.viewport)?.content_rect().width;
        self.offset = offset.min(range).max(0.0);
        ui.edit(self.headers)?.style().translate((-self.offset, 0.0));
        for (button, is_shown) in
            [(self.previous_button, self.offset > 0.0), (self.next_button, self.offset < range)]
        {
            ui.edit(button)?.style().shown(is_shown);
        }
        Ok(())
    }

    /// The left and right edges of what can be seen of the headers, were both buttons to show.
    fn window(&self, ui: &Ui) -> Result<[f32; 2]> {
        let width = |button| {
            ui.get(button).map(|button| button.style().layout.width.pixels().max(button.layout().width))
        };
        let end = self.offset + ui.get(self.viewport)?.content_rect().width;
        Ok([self.offset + width(self.previous_button)?, end - width(self.next_button)?])
    }

    fn reveal(&mut self, ui: &mut Ui, index: usize) -> Result {
        let ([left, right], [start, end]) = (self.spans(ui).nth(index).unwrap_or_default(), self.window(ui)?);
        self.scroll(ui, self.offset + (right - end).max(0.0).min(left - start))
    }

    /// Scrolls to the nearest header that is cut off on one side.
    fn step(&mut self, ui: &mut Ui, is_forward: bool) -> Result {
        let [start, end] = self.window(ui)?;
        let distance = if is_forward {
            self.spans(ui).map(|[_, right]| right - end).find(|distance| *distance > 0.5)
        } else {
            self.spans(ui).rev().map(|[left, _]| left - start).find(|distance| *distance < -0.5)
        };
        self.scroll(ui, self.offset + distance.unwrap_or(0.0))
    }

    /// Takes an event that has bubbled out of the header at `index`.
    fn handle_header(&mut self, cx: &mut EventContext, event: &dyn Any, index: usize) -> Result {
        let (tab, target) = (self.tabs[index], cx.target());
        if !cx.get(tab.element)?.is_enabled() {
            return Ok(());
        }
        let press = event.downcast_ref::<PointerDown>();
        let primary_press = press.filter(|press| press.button == Some(PointerButton::Primary));
        let is_delete = matches!(event.downcast_ref(), Some(KeyDown { key: Key::Delete, .. }));
        if primary_press.is_some() && target == tab.close_button
            || is_delete && cx.get(tab.close_button)?.is_attached()
        {
            cx.stop_propagation();
            cx.send(tab.element, TabClosing);
        } else if press.is_some() || event.is::<NavigationSubmit>() {
            cx.stop_propagation();
            cx.notify_change(self.element, self.active_index(), index as i32);
            self.activate(cx, index)?;
            if let Some(press) = primary_press.filter(|_| target == tab.handle && self.drag.is_none()) {
                self.drag = Some((tab.element, index));
                cx.edit(tab.header)?.add_class(DRAGGING_CLASS);
                cx.edit(self.element)?.capture_pointer(press.pointer);
            }
        } else if event.is::<FocusIn>() {
            self.reveal(cx, index)?;
        }
        Ok(())
    }

    /// Moves the tab at `index` past each header whose middle the pointer has crossed.
    fn drag_to(&mut self, ui: &mut Ui, index: usize, position: [f32; 2]) -> Result {
        let [x, _] = ui.get(self.headers)?.to_local(position);
        let others = self.spans(ui).enumerate().filter(|(other, _)| *other != index);
        let place = others.filter(|(_, [left, right])| left.midpoint(*right) < x).count();
        let displaced =
            ui.get(self.content)?.children().position(|child| child.id() == self.tabs[place].element);
        if let Some(displaced) = displaced.filter(|_| place != index) {
            ui.edit(self.element)?.insert(displaced, self.tabs[index].element)?;
            self.adopt_tabs(ui)?;
        }
        Ok(())
    }

    fn handle_drag(&mut self, cx: &mut EventContext, event: &dyn Any, tab: ElementId, from: usize) -> Result {
        let index = self.index_of(tab);
        if let (Some(PointerMove(motion)), Some(index)) = (event.downcast_ref(), index)
            && cx.pointer_capture(motion.pointer) == Some(self.element)
        {
            self.drag_to(cx, index, motion.position)?;
        } else if let Some(PointerUp(release)) = event.downcast_ref() {
            cx.edit(self.element)?.release_pointer(release.pointer);
        } else if event.is::<PointerDrag>() {
            cx.stop_propagation();
        } else if !cx.get(self.element)?.has_pointer_capture() {
            self.drag = None;
            let Some(to) = index else { return Ok(()) };
            cx.edit(self.tabs[to].header)?.remove_class(DRAGGING_CLASS);
            if from != to {
                cx.send(self.element, TabReordered { from, to });
                cx.notify_change(self.element, from as i32, to as i32);
            }
        }
        Ok(())
    }

    fn close(&mut self, ui: &mut Ui, index: usize) -> Result {
        let (tab, old) = (self.tabs[index], self.active_index());
        let had_focus = ui.focused() == Some(tab.header);
        ui.remove(tab.element)?;
        self.adopt_tabs(ui)?;
        if let Some(neighbour) = self.tabs.get(index).or(self.tabs.last()).filter(|_| had_focus) {
            ui.focus(neighbour.header)?;
        }
        ui.send(self.element, TabClosed { tab: tab.element, index });
        ui.notify_change(self.element, old, self.active_index());
        Ok(())
    }
}

impl Control for TabView {
    fn set_attribute(&mut self, ui: &mut Ui, element: ElementId, attribute: Attribute) -> Result {
        if attribute.name == "reorderable" {
            self.is_reorderable = attribute.bool();
            ui.edit(element)?.set_class("unity-tab-view__reorderable", self.is_reorderable);
            self.adopt_tabs(ui)?;
        }
        Ok(())
    }

    fn handle(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        if event.is::<TabClosing>()
            && let Some(index) = self.index_of(cx.target())
        {
            self.close(cx, index)
        } else {
            self.drag.map_or(Ok(()), |(tab, from)| self.handle_drag(cx, event, tab, from))
        }
    }

    fn handle_part(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        let part = cx.current();
        if event.is::<ChildrenChanged>() && part == self.content {
            self.adopt_tabs(cx)
        } else if event.is::<GeometryChanged>() {
            self.scroll(cx, self.offset)
        } else if event.is::<Clicked>() {
            self.step(cx, part == self.next_button)
        } else if part == self.headers
            && let Ok(target) = cx.get(cx.target())
        {
            let header = target
                .with_ancestors()
                .find(|it| it.parent().is_some_and(|parent| parent.id() == part))
                .map(Element::id);
            let index = self.tabs.iter().position(|tab| Some(tab.header) == header);
            index.map_or(Ok(()), |index| self.handle_header(cx, event, index))
        } else {
            Ok(())
        }
    }

    fn value(&self) -> Option<Data> {
        Some(self.active_index().into())
    }

    fn set_value(&mut self, ui: &mut Ui, _: ElementId, value: Data) -> Result {
        let index: usize = serde_json::from_value(value)?;
        self.adopt_tabs(ui)?;
        if index >= self.tabs.len() {
            return Err(Error::Control(format!("there is no tab {index} among {}", self.tabs.len())));
        }
        self.activate(ui, index)
    }
}
