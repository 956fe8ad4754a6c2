//! What a list has around its rows: the foldout, the size field, the footer and the label for no items.

use std::any::Any;
use std::sync::Arc;

use super::CollectionView;
use super::events::{AddRequested, RemoveRequested};
use super::selection::MAX_SELECTED;
use crate::control::parts::{add_named_part, add_part};
use crate::event::{Changed, Clicked, ValueChanged};
use crate::{Attribute, ElementId, EventContext, Modifiers, Result, Ui};

/// A slip in the size field must not ask the game for billions of items.
const MAX_ADDED: usize = 100_000;

pub(super) struct Chrome {
    view: ElementId,
    scroll_view: ElementId,
    wanted: Wanted,
    title: Arc<str>,
    /// For adding, then for removing.
    allows: [bool; 2],
    count: usize,
    foldout: Option<ElementId>,
    size_field: Option<ElementId>,
    /// With its buttons.
    footer: Option<(ElementId, [ElementId; 2])>,
    empty_label: Option<ElementId>,
    /// The index that the item which the user asked for will have.
    awaited: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
struct Wanted {
    header: bool,
    footer: bool,
    size: bool,
}

impl Chrome {
    pub fn new(view: ElementId, scroll_view: ElementId) -> Self {
        Self {
            view,
            scroll_view,
            wanted: Wanted { header: false, footer: false, size: true },
            title: Arc::default(),
            allows: [true; 2],
            count: 0,
            foldout: None,
            size_field: None,
            footer: None,
            empty_label: None,
            awaited: None,
        }
    }

    pub fn set_attribute(&mut self, ui: &mut Ui, attribute: Attribute) -> Result {
        let before = self.wanted;
        match attribute.name {
            "show-foldout-header" => self.wanted.header = attribute.bool(),
            "show-add-remove-footer" => self.wanted.footer = attribute.bool(),
            "show-bound-collection-size" => self.wanted.size = attribute.bool(),
            "header-title" => self.title = attribute.text(),
            "allow-add" => self.allows[0] = attribute.bool(),
            "allow-remove" => self.allows[1] = attribute.bool(),
            _ => return Ok(()),
        }
        if self.wanted != before {
            self.rebuild(ui)?;
        }
        self.show(ui)
    }

    fn rebuild(&mut self, ui: &mut Ui) -> Result {
        let Wanted { header, footer, size } = self.wanted;
        let mut view = ui.edit(self.view)?;
        view.insert_part(0, self.scroll_view)?;
        view.set_class("unity-list-view--with-header", header)
            .set_class("unity-list-view--with-footer", footer);
        ui.edit(self.scroll_view)?.set_class("unity-list-view__scroll-view--with-footer", footer);
        let old = [self.footer.take().map(|(footer, _)| footer), self.size_field.take(), self.foldout.take()];
        old.into_iter().flatten().try_for_each(|part| ui.remove(part))?;

        if footer {
            let footer = add_named_part(ui, self.view, "VisualElement", "unity-list-view__footer")?;
            let mut add_button = |name, text: &str| -> Result<ElementId> {
                Ok(ui
                    .edit(footer)?
                    .add_part("Button")?
                    .set_name(name)
                    .set_text(text)
                    .set_owner(self.view)
                    .id())
            };
            let buttons = [
                add_button("unity-list-view__add-button", "+")?,
                add_button("unity-list-view__remove-button", "-")?,
            ];
            self.footer = Some((footer, buttons));
        }
        if header {
            let foldout = add_named_part(ui, self.view, "Foldout", "unity-list-view__foldout-header")?;
            for part in [self.scroll_view].into_iter().chain(self.footer.map(|(footer, _)| footer)) {
                ui.edit(foldout)?.add(part)?;
            }
            self.foldout = Some(foldout);
        }
        if header && size {
            let name = "unity-list-view__size-field";
            let field = add_named_part(ui, self.view, "TextField", name)?;
            ui.edit(field)?.set_owner(self.view).add_class(&format!("{name}--with-header"));
            ui.edit(field)?.set_class(&format!("{name}--with-footer"), footer);
            ui.set_attribute(field, "is-delayed", "true")?;
            self.size_field = Some(field);
        }
        Ok(())
    }

    fn show(&self, ui: &mut Ui) -> Result {
        if let Some(foldout) = self.foldout {
            ui.set_attribute(foldout, "text", &self.title)?;
        }
        for (button, is_allowed) in self.footer.into_iter().flat_map(|(_, buttons)| buttons).zip(self.allows)
        {
            ui.edit(button)?.set_enabled(is_allowed);
        }
        self.size_field.map_or(Ok(()), |field| ui.set_value(field, self.count.to_string()))
    }
}

impl CollectionView {
    pub(super) fn follow_new_count(&mut self, ui: &mut Ui) -> Result {
        let Some(chrome) = &mut self.chrome else { return Ok(()) };
        chrome.count = self.items.len();
        if let Some(label) = chrome.empty_label.take() {
            ui.remove(label)?;
        }
        if chrome.count == 0 {
            let label = add_part(ui, self.viewport, "Label", "", "unity-list-view__empty-label")?;
            chrome.empty_label = Some(label);
            ui.localize(label, "text", "", "List is empty")?;
        }
        chrome.show(ui)?;
        if let Some(added) = chrome.awaited.take().filter(|added| *added < chrome.count) {
            self.select_for_user(ui, added, Modifiers::empty());
            self.window.aim_at(added);
        }
        Ok(())
    }

    /// The indices are in descending order.
    fn request_removal(&self, ui: &mut Ui, indices: Vec<usize>) -> Result {
        ui.edit_bound_items(self.element, |items| {
            let (mut removed, mut all) = (indices.iter().rev().peekable(), 0..);
            items.retain(|_| all.next().is_some_and(|index| removed.next_if_eq(&&index).is_none()));
        })?;
        ui.send(self.element, RemoveRequested { indices });
        Ok(())
    }

    pub(super) fn react_in_chrome(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        let (part, count) = (cx.current(), self.items.len());
        let Some(chrome) = &mut self.chrome else { return Ok(()) };
        let buttons = chrome.footer.map(|(_, buttons)| buttons).filter(|_| event.is::<Clicked>());
        if buttons.is_some_and(|[add, _]| add == part) {
            chrome.awaited = Some(count);
            cx.send(self.element, AddRequested { count: 1 });
        } else if buttons.is_some_and(|[_, remove]| remove == part) && count > 0 {
            let selected: Vec<_> = self.selection().rev().collect();
            let indices = if selected.is_empty() { vec![self.items.at(count - 1)] } else { selected };
            self.change_selection(cx, Default::default());
            self.request_removal(cx, indices)?;
        } else if Some(part) == chrome.size_field && event.is::<ValueChanged>() {
            cx.stop_propagation();
        } else if let Some(Changed::<String> { new, .. }) =
            event.downcast_ref().filter(|_| Some(part) == chrome.size_field)
        {
            cx.stop_propagation();
            // The field shows the count until the game has changed that.
            chrome.show(cx)?;
            let wanted = new.trim().parse().unwrap_or(count);
            if wanted > count && chrome.allows[0] {
                cx.send(self.element, AddRequested { count: (wanted - count).min(MAX_ADDED) });
            } else if wanted < count && chrome.allows[1] {
                self.request_removal(cx, (wanted..count).rev().take(MAX_SELECTED).collect())?;
            }
        }
        Ok(())
    }
}
