//! Applying what a document changed about one element, and nothing else.

use uitk_asset::{Declarations, Name};
use uitk_layout::NodeId;

use super::defaults::Defaults;
use super::plan::Written;
use crate::tree::ROOT;
use crate::{ElementId, Ui};

/// The items of `list` that `other` lacks.
pub(super) fn missing_from<T: PartialEq, Items: Iterator<Item = T>>(
    list: impl Iterator<Item = T>,
    other: impl Fn() -> Items,
) -> impl Iterator<Item = T> {
    list.filter(move |item| !other().any(|held| held == *item))
}

impl Ui {
    pub(super) fn update_element(
        &mut self,
        element: ElementId,
        [old, new]: [Written; 2],
        defaults: &mut Defaults,
    ) {
        let node = element.node;
        // Only the classes and objects of a document's root count here. Its sheets go with the project's.
        let is_container = new.position == 0;
        for class in missing_from(old.classes(), || new.classes()) {
            if is_container || !defaults.of(self, new).classes.contains(class) {
                self.style.set_class(node.index(), class, false);
            }
        }
        missing_from(new.classes(), || old.classes())
            .for_each(|class| self.style.set_class(node.index(), class, true));
        self.touch(node);
        if is_container {
            return self.update_objects(element, [old, new], defaults);
        }

        if old.name() != new.name() && self.style.identity(node.index()).name.as_ref() == old.name() {
            self.style.set_name(node.index(), new.name().cloned());
        }
        self.merge_style_attribute(node, old.style(), new.style());
        let [old_sheets, new_sheets] =
            [old, new].map(|written| written.sheets().cloned().collect::<Vec<_>>());
        self.merge_sheets(node, &old_sheets, &new_sheets);

        let live_value = self.element(node).value().filter(|_| self.has_own_value(node));
        if self.needs_new_control(node, [old, new], defaults) {
            self.rebuild_control(element, [old, new]);
        }
        self.update_attributes(element, [old, new], defaults);
        self.update_objects(element, [old, new], defaults);
        // Several attributes can bear on a value, such as a dropdown's `index` and `choices`.
        if let Some(value) = live_value.filter(|value| self.element(node).value().as_ref() != Some(value)) {
            self.set_value(element, value).ok();
        }
    }

    /// Whether the player or code has set its value, or the player is typing one.
    fn has_own_value(&self, node: NodeId) -> bool {
        let live = &self.tree[node];
        live.own_texts.contains("value")
            || self.focus_holders.contains(&self.tree.id(node))
                && live.control.as_ref().is_some_and(|control| control.text_editing(self).is_some())
    }

    fn update_attributes(&mut self, element: ElementId, [old, new]: [Written; 2], defaults: &mut Defaults) {
        let keeps_value = self.has_own_value(element.node);
        let removed = old.attributes().filter(|(name, _)| new.attribute(name).is_none());
        // Removals go first, since an attribute can have two spellings.
        for (name, _) in removed.chain(missing_from(new.attributes(), || old.attributes())) {
            if !(keeps_value && name == "value") {
                self.restore_attribute(element, new, name, defaults);
                self.reread_bindings(element);
            }
        }
    }

    /// Gives an attribute the value that the document has for it, or else its default.
    pub(super) fn restore_attribute(
        &mut self,
        element: ElementId,
        written: Written,
        name: &str,
        defaults: &mut Defaults,
    ) {
        let value = match written.attribute(name) {
            Some(value) => Some(value.clone()),
            None => defaults.attribute(self, written, name),
        };
        let outcome = value.map_or(Ok(()), |value| self.rewrite_attribute(element, name, &value));
        self.report_failure(element, outcome);
    }

    /// Keeps the declarations that code has added.
    fn merge_style_attribute(
        &mut self,
        node: NodeId,
        old: Option<&Declarations>,
        new: Option<&Declarations>,
    ) {
        if old != new {
            let live = self.style.style_attribute(node.index()).into_iter().flat_map(|live| live.iter());
            let added: Vec<_> =
                missing_from(live, || old.into_iter().flat_map(|old| old.iter())).cloned().collect();
            self.style.set_style_attribute(node.index(), new.cloned());
            self.style.append_declarations(node.index(), &added);
        }
    }

    /// Keeps the sheets that code has added, and leaves out those that it has removed.
    pub(super) fn merge_sheets(&mut self, node: NodeId, old: &[Name], new: &[Name]) {
        if old == new {
            return;
        }
        let themes = usize::from(node == ROOT && self.theme.is_some());
        let live: Vec<_> = self.style.sheets(node.index()).skip(themes).map(Name::new).collect();
        let (earlier, later) = live.split_at(live.iter().position(|sheet| old.contains(sheet)).unwrap_or(0));
        let written = new.iter().filter(|sheet| live.contains(sheet) || !old.contains(sheet));
        live.iter().for_each(|sheet| self.style.remove_sheet(node.index(), sheet));
        for sheet in earlier.iter().chain(written).chain(missing_from(later.iter(), || old.iter())) {
            self.add_sheet_or_report(node, sheet, false);
        }
    }
}
