//! The popup menu of a DropdownField or an EnumField.
//!
//! Its root covers the panel, so that a press anywhere else closes it and reaches nothing.

use std::any::Any;

use rustc_hash::FxHashSet;

use super::parts::{add_part, check_room};
use crate::asset::ZIndex;
use crate::controls::ScrollView;
use crate::event::*;
use crate::{
    Direction, Element, ElementId, EventContext, Field, Key, Length, PointerButton, Property, Result, Ui,
};

/// How far the menu stays from the panel's edges.
const EDGE: f32 = 2.0;

/// Only a choice that is written in a document is translated. Others may be a player's words.
pub(super) fn show_choice(ui: &mut Ui, label: ElementId, choice: &str, is_written: bool) -> Result {
    if is_written { ui.localize(label, "text", "", choice) } else { ui.set_attribute(label, "text", choice) }
}

pub(super) enum Outcome {
    /// The user picked the choice with this index.
    Picked(usize),
    Cancelled,
    /// It is to close and leave focus where it is.
    Abandoned,
}

pub(super) struct Menu {
    pub root: ElementId,
    anchor: ElementId,
    outer: ElementId,
    view: ElementId,
    /// Each with the index of its choice.
    items: Vec<(ElementId, usize)>,
    /// A position in `items`.
    highlighted: Option<usize>,
    is_placed: bool,
}

impl Menu {
    /// Opens it at a field's input. The field's control is sent its events.
    pub fn open(
        ui: &mut Ui,
        field: Field,
        choices: &[String],
        current: &str,
        is_written: bool,
    ) -> Result<Self> {
        let element = ui.get(field.element)?;
        let font = element.style().inherited.clone();
        let sheet_holder = element.ancestors().filter(|ancestor| ancestor.sheets().next().is_some()).last();
        let parent = sheet_holder.map_or(ui.root(), Element::id);

        let mut parent = ui.edit(parent)?;
        let mut root = parent.add_part("VisualElement")?;
        root.add_class("unity-base-dropdown").set_owner(field.element).watch();
        root.style().z_index(ZIndex::TOP);
        root.style().left(0).top(0).width(Length::Percent(100.0)).height(Length::Percent(100.0));
        root.style()
            .font(font.font.clone())
            .font_definition(font.font_definition.clone())
            .font_family(font.font_family.clone())
            .font_size(font.font_size);
        // Keys still reach the menu after a press on a part of it that cannot take focus.
        root.focusing().is_focusable = true;
        let root = root.id();
        // Left behind, it would keep every press from the panel.
        let menu = Self::build(ui, root, field.input).and_then(|mut menu| {
            menu.add_items(ui, choices, current, is_written)?;
            menu.take_focus(ui).map(|()| menu)
        });
        menu.inspect_err(|_| _ = ui.remove(root))
    }

    fn build(ui: &mut Ui, root: ElementId, anchor: ElementId) -> Result<Self> {
        let width = ui.get(anchor)?.rect().width;
        let outer = add_part(ui, root, "VisualElement", "", "unity-base-dropdown__container-outer")?;
        ui.edit(outer)?.style().width(width);
        let view = add_part(ui, outer, "ScrollView", "", "unity-base-dropdown__container-inner")?;
        ui.set_attribute(view, "mode", "VerticalAndHorizontal")?;
        Ok(Self { root, anchor, outer, view, items: Vec::new(), highlighted: None, is_placed: false })
    }

    fn take_focus(&self, ui: &mut Ui) -> Result {
        let content = ui.get(self.view)?.content_container().id();
        ui.edit(content)?.focusing().is_focusable = true;
        ui.focus(content)
    }

    fn add_items(&mut self, ui: &mut Ui, choices: &[String], current: &str, is_written: bool) -> Result {
        let mut seen = FxHashSet::default();
        for (index, choice) in choices.iter().map(String::as_str).enumerate() {
            check_room(ui)?;
            let mut view = ui.edit(self.view)?;
            if choice.is_empty() || choice.ends_with('/') {
                view.add_new("VisualElement")?
                    .add_class("unity-base-dropdown__separator")
                    .set_pickable(false);
            } else if seen.insert(choice) {
                let is_current = choice == current;
                let mut item = view.add_new("VisualElement")?;
                item.add_class("unity-base-dropdown__item").set_checked(is_current).set_hovered(is_current);
                if is_current {
                    self.highlighted = Some(self.items.len());
                }
                self.items.push((item.id(), index));
                let mut content = item.add_part("VisualElement")?;
                content.add_class("unity-base-dropdown__item-content").set_pickable(false);
                content
                    .add_part("VisualElement")?
                    .add_class("unity-base-dropdown__checkmark")
                    .set_pickable(false);
                let mut label = content.add_part("Label")?;
                label.add_class("unity-base-dropdown__label").set_pickable(false);
                let label = label.set_rich_text(is_written).id();
                show_choice(ui, label, choice, is_written)?;
            }
        }
        Ok(())
    }

    /// Moves it to its field, once layout has found its natural size.
    fn place(&mut self, ui: &mut Ui) -> Result {
        let (root, outer, anchor) = (ui.get(self.root)?, ui.get(self.outer)?, ui.get(self.anchor)?.rect());
        let [left, top] = root.to_local([anchor.x, anchor.y]);
        let [right, bottom] = root.to_local([anchor.x + anchor.width, anchor.y + anchor.height]);
        let (area, margins) = (root.layout(), &outer.style().layout);
        let (top, bottom) = (top.min(area.height), bottom.max(0.0));
        let gap = margins.margin_top.pixels() + margins.margin_bottom.pixels();
        let [above, below] = [top, area.height - bottom].map(|room| (room - gap - EDGE).max(0.0));
        let opens_above = outer.layout().height > below && above > below;

        let max_width = (area.width - 2.0 * EDGE).max(0.0);
        let width = (right - left).max(outer.layout().width).min(max_width);
        let mut outer = ui.edit(self.outer)?;
        let style = outer
            .style()
            .left(left.min(area.width - EDGE - width).max(0.0))
            .width(width)
            .max_width(max_width);
        if opens_above {
            style.remove(Property::Top).bottom(area.height - top).max_height(above);
        } else {
            style.top(bottom).max_height(below);
        }
        self.is_placed = true;
        Ok(())
    }

    fn highlight(&mut self, ui: &mut Ui, position: Option<usize>) -> Result {
        let old = std::mem::replace(&mut self.highlighted, position);
        for changed in old.into_iter().chain(position) {
            ui.edit(self.items[changed].0)?.set_hovered(Some(changed) == position);
        }
        Ok(())
    }

    fn reveal(&self, ui: &mut Ui) -> Result {
        let Some(position) = self.highlighted else { return Ok(()) };
        ui.with_control(self.view, |view: &mut ScrollView, ui| view.scroll_to(ui, self.items[position].0))
    }

    fn position_of(&self, item: ElementId) -> Option<usize> {
        self.items.iter().position(|(element, _)| *element == item)
    }

    /// Where a key or a direction takes the highlight.
    fn destination(&self, event: &dyn Any) -> Option<usize> {
        let last = self.items.len().checked_sub(1)?;
        let key = event.downcast_ref::<KeyDown>().map(|event| event.key);
        match (key, event.downcast_ref::<NavigationMove>().map(|event| event.direction)) {
            (Some(Key::Home | Key::PageUp), _) => Some(0),
            (Some(Key::End | Key::PageDown), _) => Some(last),
            (_, Some(Direction::Up | Direction::Previous)) => {
                Some(self.highlighted.map_or(last, |at| at.saturating_sub(1)))
            }
            (_, Some(Direction::Down | Direction::Next)) => {
                Some(self.highlighted.map_or(0, |at| last.min(at + 1)))
            }
            _ => None,
        }
    }

    /// Takes an event that has reached the root. Returns why the menu is to close, if it is.
    pub fn handle(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result<Option<Outcome>> {
        let target = cx.target();
        let pick = |position: usize| Outcome::Picked(self.items[position].1);
        let mut outcome = None;
        if event.is::<GeometryChanged>() {
            if self.is_placed {
                return Ok(Some(Outcome::Cancelled));
            }
            self.place(cx)?;
            self.reveal(cx)?;
        } else if let Some(FocusOut { next }) = event.downcast_ref() {
            let is_inside = |next: Element| next.with_ancestors().any(|around| around.id() == self.root);
            let stays = next.is_some_and(|next| cx.get(next).is_ok_and(is_inside));
            return Ok((!stays).then_some(Outcome::Abandoned));
        } else if event.is::<PointerMove>() {
            self.highlight(cx, self.position_of(target).or(self.highlighted))?;
        } else if event.is::<PointerDown>() {
            outcome = (target == self.root).then_some(Outcome::Abandoned);
        } else if let Some(PointerUp(release)) = event.downcast_ref() {
            outcome =
                self.position_of(target).filter(|_| release.button == Some(PointerButton::Primary)).map(pick);
        } else if event.is::<NavigationSubmit>() {
            outcome = Some(self.highlighted.map_or(Outcome::Cancelled, pick));
        } else if event.is::<NavigationCancel>() {
            outcome = Some(Outcome::Cancelled);
        } else if let Some(position) = self.destination(event) {
            self.highlight(cx, Some(position))?;
            self.reveal(cx)?;
        } else if !event.is::<NavigationMove>() {
            return Ok(None);
        }
        cx.stop_propagation();
        Ok(outcome)
    }
}
