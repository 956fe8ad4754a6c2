//! Making elements from a document.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use uitk_asset::VisualTreeAsset;
use uitk_layout::NodeId;

use crate::control::ElementType;
use crate::reload::Instance;
use crate::{ElementId, Error, Object, Result, Ui};

/// What is under way while controls' constructors and attribute setters run, which can call anything.
#[derive(Default)]
pub(crate) struct Building {
    /// These must stay alive, because their slots are held without a generation.
    pub(super) elements: Vec<NodeId>,
    documents: Vec<Arc<VisualTreeAsset>>,
}

impl Ui {
    /// Runs `build`, during which `node` cannot be removed.
    pub(crate) fn while_building<T>(&mut self, node: NodeId, build: impl FnOnce(&mut Self) -> T) -> T {
        self.building.elements.push(node);
        let result = build(self);
        self.building.elements.pop();
        result
    }

    /// Builds a document inside a new element of `container_type`, which is not yet in the panel.
    pub(crate) fn instantiate_as(&mut self, container_type: &str, document: &str) -> Result<NodeId> {
        let container = self.create(container_type).node;
        self.build_document(document, container).map(|()| container).or_else(|error| {
            self.remove_node(container)?;
            Err(error)
        })
    }

    /// Adds a document's elements, sheets and classes to `container`.
    pub(crate) fn build_document(&mut self, name: &str, container: NodeId) -> Result {
        let document = self.document(name)?;
        if self.building.documents.iter().any(|open| Arc::ptr_eq(open, &document)) {
            return Err(Error::RecursiveDocument(name.into()));
        }
        let _span = tracing::info_span!("instantiate", document = name).entered();
        let build = |ui: &mut Self| ui.while_building(container, |ui| ui.build_nodes(&document, container));
        let elements = self.while_building_document(&document, build)?;
        self.note_instance(container, Instance { name: name.into(), document, elements, setup_sheets: None });
        Ok(())
    }

    /// Runs `build`, during which no control can build `document` again.
    pub(crate) fn while_building_document<T>(
        &mut self,
        document: &Arc<VisualTreeAsset>,
        build: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.building.documents.push(document.clone());
        let result = build(self);
        self.building.documents.pop();
        result
    }

    fn build_nodes(&mut self, document: &Arc<VisualTreeAsset>, container: NodeId) -> Result<Vec<ElementId>> {
        let new_slots = self.tree.reserve(document.nodes.len());
        self.style.reserve(new_slots);

        // Documents name a few types many times.
        let mut types = FxHashMap::default();
        let mut made: Vec<ElementId> = Vec::with_capacity(document.nodes.len());
        for (position, source) in (0..).zip(&document.nodes) {
            let mut node = container;
            if position > 0 {
                let element_type = types.entry((source.type_name, source.base_type)).or_insert_with(|| {
                    let base_type = source.base_type.map(|base| document.text(base).as_str());
                    self.element_type(document.text(source.type_name), base_type)
                });
                node = self.build_element(document, position, element_type);
                let added = self.tree.resolve(made[source.parent as usize]).and_then(|parent| {
                    let holder = if source.bypasses_content_container {
                        parent
                    } else {
                        self.tree.content_container(parent)
                    };
                    self.insert_node(holder, parent, None, node)
                });
                if let Err(error) = added {
                    self.discard(node, &made[1..]);
                    return Err(error);
                }
            }
            made.push(self.tree.id(node));
            self.adopt_content_container(document, &made);
        }

        for (position, object) in (0..).zip(&document.objects) {
            self.add_object(made[object.owner as usize], Object::new(document, position));
        }

        // Last, so that a document that is refused leaves the container as it was.
        if let Some(root) = document.nodes.first() {
            self.add_sheets_and_classes(document, root, container);
        }
        Ok(made)
    }

    pub(crate) fn add_object(&mut self, owner: ElementId, object: Object) {
        let outcome = self.declare_binding(owner, object);
        self.report_failure(owner, outcome);
        if let Some(node) = self.tree.resolve(owner).ok().filter(|_| object.is_outermost()) {
            let outcome = self.lend_control(node, |control, ui| control.add_object(ui, owner, object));
            self.report_failure(owner, outcome.unwrap_or(Ok(())));
        }
    }

    pub(crate) fn document(&self, name: &str) -> Result<Arc<VisualTreeAsset>> {
        let documents = &self.bundle.documents;
        documents.get(name).cloned().ok_or_else(|| Error::no_such_asset("document", name, documents.keys()))
    }

    pub(crate) fn build_element(
        &mut self,
        document: &Arc<VisualTreeAsset>,
        position: u32,
        element_type: &ElementType,
    ) -> NodeId {
        let source = &document.nodes[position as usize];
        let style_attribute = source.style.map(|style| document.styles[style as usize].clone());
        let node = self.create_of_type(element_type, style_attribute);
        self.tree[node].source = Some((document.clone(), position));
        if let Some(name) = source.name {
            self.style.set_name(node.index(), Some(document.text(name).clone()));
        }
        self.apply_written_attributes(node, document, position);
        self.add_sheets_and_classes(document, source, node);
        node
    }

    pub(crate) fn apply_written_attributes(
        &mut self,
        node: NodeId,
        document: &VisualTreeAsset,
        position: u32,
    ) {
        let id = self.tree.id(node);
        self.while_building(node, |ui| {
            for (name, value) in &document.nodes[position as usize].attributes {
                let outcome = ui.apply_written_attribute(id, document.text(*name), document.text(*value));
                ui.report_failure(id, outcome);
            }
        });
    }

    fn add_sheets_and_classes(
        &mut self,
        document: &VisualTreeAsset,
        source: &uitk_asset::Node,
        node: NodeId,
    ) {
        for sheet in &source.sheets {
            self.add_sheet_or_report(node, document.text(*sheet), false);
        }
        for class in &source.classes {
            self.style.set_class(node.index(), document.text(*class), true);
        }
    }

    /// If the element made last is the content container of an ancestor, tells that ancestor.
    pub(crate) fn adopt_content_container(&mut self, document: &VisualTreeAsset, made: &[ElementId]) {
        let latest = made.len() - 1;
        let mut position = latest;
        while position > 0 {
            position = document.nodes[position].parent as usize;
            if document.nodes[position].content_container == Some(latest as u32)
                && let Ok(ancestor) = self.tree.resolve(made[position])
            {
                self.tree[ancestor].content_container = Some(made[latest]);
            }
        }
    }

    fn discard(&mut self, unplaced: NodeId, placed: &[ElementId]) {
        for id in placed.iter().copied().chain([self.tree.id(unplaced)]) {
            // Most of them go with an ancestor.
            self.remove(id).ok();
        }
    }
}
