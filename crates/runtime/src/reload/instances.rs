//! The places where documents have been built.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use uitk_asset::{Name, VisualTreeAsset};
use uitk_layout::NodeId;

use super::Vanished;
use super::changes::Changes;
use super::merge::Merging;
use super::plan::{Plan, empty_document};
use crate::{ElementId, Problem, Ui};

/// One document, built into one container, which holds this among its annotations.
pub(crate) struct Instance {
    pub name: Box<str>,
    pub document: Arc<VisualTreeAsset>,
    /// One for each of the document's nodes.
    pub elements: Vec<ElementId>,
    /// The sheets that the project gives it, if it is shown as a document of the panel.
    pub setup_sheets: Option<Vec<Name>>,
}

impl Instance {
    /// The sheets that it gives its container.
    fn sheets(&self) -> Vec<Name> {
        let own = self.document.nodes.iter().take(1).flat_map(|root| &root.sheets);
        own.map(|sheet| self.document.text(*sheet))
            .chain(self.setup_sheets.iter().flatten())
            .cloned()
            .collect()
    }
}

impl Ui {
    pub(crate) fn instances_mut(&mut self, container: NodeId) -> &mut Vec<Instance> {
        &mut self.tree[container].annotations.get_or_insert_default().instances
    }

    pub(crate) fn note_instance(&mut self, container: NodeId, instance: Instance) {
        let mut instances = std::mem::take(self.instances_mut(container));
        if instances.len() == instances.capacity() {
            self.drop_cleared(&mut instances);
            instances.reserve_exact(instances.len() + 1);
        }
        instances.push(instance);
        *self.instances_mut(container) = instances;
    }

    /// A container that is cleared and filled again and again must follow only what is in it.
    fn drop_cleared(&self, instances: &mut Vec<Instance>) {
        instances.retain(|instance| match &instance.elements[..] {
            [_, elements @ ..] if !elements.is_empty() && instance.setup_sheets.is_none() => {
                elements.iter().any(|element| self.tree.resolve(*element).is_ok())
            }
            _ => true,
        });
    }

    /// The sheets that the project gives a document's root.
    pub(crate) fn setup_sheets(&self, document: &str) -> Vec<Name> {
        self.bundle.setups.get(document).map(|setup| setup.sheets.clone()).unwrap_or_default()
    }

    pub(super) fn reload_documents(&mut self, changes: &Changes, vanished: Vanished) -> Merging {
        let is_changed = |instance: &Instance| {
            changes.documents.contains(&*instance.name) || changes.setups.contains(&*instance.name)
        };
        let is_affected = |container: &ElementId| {
            self.annotations(container.node).is_some_and(|held| held.instances.iter().any(is_changed))
        };
        let mut containers: Vec<_> = self.tree.ids().filter(is_affected).collect();
        // An outer document may remove the inner ones.
        containers.sort_by_key(|container| self.tree[container.node].depth);

        let (mut merging, mut plans) = (Merging::default(), FxHashMap::default());
        for container in containers {
            let Ok(node) = self.tree.resolve(container) else { continue };
            let mut instances = std::mem::take(self.instances_mut(node));
            if instances.len() > 1 {
                self.drop_cleared(&mut instances);
            }
            for instance in instances.iter_mut().filter(|instance| is_changed(instance)) {
                let new = match (self.bundle.documents.get(&*instance.name), vanished) {
                    (Some(new), _) => new.clone(),
                    (None, Vanished::Goes) => empty_document(),
                    (None, Vanished::Stays) => {
                        self.problems.report(Problem::MissingDocument(instance.name.to_string()));
                        continue;
                    }
                };
                // Each plan holds its old version, so no address is reused.
                let key = (instance.name.clone(), Arc::as_ptr(&instance.document));
                let plan = plans.entry(key).or_insert_with(|| Plan::new(instance.document.clone(), new));
                self.while_building(node, |ui| ui.reload_instance(node, instance, plan, &mut merging));
            }
            self.instances_mut(node).splice(..0, instances);
        }
        merging.added.retain(|element| self.tree.resolve(*element).is_ok());
        merging
    }

    fn reload_instance(
        &mut self,
        container: NodeId,
        instance: &mut Instance,
        plan: &Plan,
        merging: &mut Merging,
    ) {
        let old_sheets = instance.sheets();
        instance.document = plan.new.document.clone();
        instance.elements.resize(plan.survives.len(), self.tree.id(container));
        instance.elements = self
            .while_building_document(&plan.new.document, |ui| ui.merge(plan, &instance.elements, merging));
        if let Some(sheets) = &mut instance.setup_sheets {
            *sheets = self.setup_sheets(&instance.name);
        }
        self.merge_sheets(container, &old_sheets, &instance.sheets());
    }
}
