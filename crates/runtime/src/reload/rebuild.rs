//! Giving an element a new control, when its old one has no way to take back what the document had told it.
//!
//! Nothing records which classes, inline values and children came from a control and which from the game. A
//! twin, built from the old document, tells: all that it has too goes, and the new control makes what it needs.

use uitk_layout::NodeId;

use super::defaults::Defaults;
use super::objects::control_objects;
use super::plan::Written;
use crate::{ElementId, ElementMut, Focusing, Picture, Ui};

impl Ui {
    pub(super) fn needs_new_control(
        &mut self,
        node: NodeId,
        [old, new]: [Written; 2],
        defaults: &mut Defaults,
    ) -> bool {
        let mut removed = old.attributes().filter(|(name, _)| new.attribute(name).is_none());
        self.tree[node].control.is_some()
            && (removed.any(|(name, _)| defaults.attribute(self, new, name).is_none())
                || !control_objects(old).eq(control_objects(new))
                    && !defaults.of(self, new).element_type.has_defaults())
    }

    pub(super) fn rebuild_control(&mut self, element: ElementId, [old, new]: [Written; 2]) {
        let (node, element_type) = (element.node, self.type_of(new));
        let twin_id = self.build_written(old);
        let twin = twin_id.node;
        let own_texts = self.tree[node].own_texts;
        let own_text = self.element(node).text().filter(|text| Some(*text) != self.element(twin).text());
        let own_text = own_text.filter(|_| own_texts.contains("text")).map(String::from);

        self.keeping_focus(|ui| {
            let content = ui.remove_parts(node, twin);
            let dropped_classes: Vec<_> = ui
                .style
                .identity(twin.index())
                .classes
                .iter()
                .filter(|class| !ui.element(node).has_class(class))
                .cloned()
                .collect();
            ui.strip(node, twin);
            let inline = ui.style.inline_style(node.index()).map(|inline| inline.values().to_vec());
            ui.remove(twin_id).ok();

            for class in element_type.type_classes().chain(new.classes()) {
                ui.style.set_class(node.index(), class, true);
            }
            ui.construct_control(node, &element_type);
            ui.apply_written_attributes(node, new.document(), new.position);
            control_objects(new).for_each(|object| ui.add_object(element, object));

            dropped_classes.iter().for_each(|class| ui.style.set_class(node.index(), class, false));
            let mut element = ElementMut::new(ui, node);
            for (property, value) in inline.into_iter().flatten() {
                element.style().set(property, value);
            }
            if let Some(text) = own_text {
                element.set_text(text);
            }
            content.into_iter().for_each(|child| _ = element.add(child));
        });
        self.reread_bindings(element);
    }

    /// Destroys the control's parts. Returns the element's other children, which are detached.
    fn remove_parts(&mut self, node: NodeId, twin: NodeId) -> Vec<ElementId> {
        let kind = |node: NodeId| (self.element(node).type_name(), self.element(node).name());
        let mut twin_parts = self.content_of(twin).map(kind).collect::<Vec<_>>().into_iter().peekable();
        let is_content = |child: &NodeId| {
            twin_parts.next_if_eq(&kind(*child)).is_none()
                && self.tree[*child].owner != Some(self.tree.id(node))
        };
        let content: Vec<_> =
            self.content_of(node).filter(is_content).map(|child| self.tree.id(child)).collect();
        content.iter().rev().for_each(|child| _ = self.detach_node(child.node));

        let mut parts = std::mem::take(&mut self.tree[node].parts);
        parts.extend(self.tree[node].children.iter().map(|child| self.tree.id(*child)));
        parts.into_iter().rev().for_each(|part| _ = self.remove(part));
        if self.annotations(twin).is_some_and(|held| !held.instances.is_empty()) {
            let rebuilt = std::mem::take(self.instances_mut(twin));
            self.instances_mut(node).retain(|held| rebuilt.iter().all(|other| other.name != held.name));
        }
        content
    }

    /// Takes from an element what it has in common with its twin.
    fn strip(&mut self, node: NodeId, twin: NodeId) {
        // That class goes with the element's own state, which stays.
        let classes = self.style.identity(twin.index()).classes.clone();
        for class in classes.iter().filter(|class| **class != *"unity-disabled") {
            self.style.set_class(node.index(), class, false);
        }
        for (property, value) in
            self.style.inline_style(twin.index()).map_or(Vec::new(), |inline| inline.values().to_vec())
        {
            let inline = self.style.inline_style_mut(node.index());
            if inline.get(property) == Some(&value) {
                inline.remove(property);
            }
        }
        let [live, made] = [node, twin].map(|node| self.element(node));
        let shares_picture = made.picture().is_some() && made.picture() == live.picture();
        let shares_picking = made.is_pickable() == live.is_pickable();
        if self.tree[twin].focusing == self.tree[node].focusing {
            self.tree[node].focusing = Focusing::default();
        }
        let live = &mut self.tree[node];
        (live.control, live.content_container, live.content.text_part, live.content.text) =
            (None, None, None, None);
        self.layout.content_changed(node);
        let mut element = ElementMut::new(self, node);
        element.set_checked(false).set_active(false).redraw();
        if shares_picture {
            element.set_picture(Picture::default());
        }
        if shares_picking {
            element.set_pickable(true);
        }
    }
}
