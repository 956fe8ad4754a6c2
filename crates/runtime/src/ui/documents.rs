//! Putting documents into a panel.

use crate::tree::ROOT;
use crate::{ElementId, ElementMut, Error, Result, Ui};

impl Ui {
    /// Shows a document on top of those already there, and returns its root. Its
    /// [order](Self::set_document_order) is 0.
    ///
    /// The root covers the panel, and takes the document's own sheets and any that the project gives it.
    pub fn add_document(&mut self, name: &str) -> Result<ElementId> {
        let root = self.instantiate_as("UIDocumentRootElement", name)?;
        self.style.make_root(root.index());
        let file_name = name.rsplit('/').next().unwrap_or(name);
        let stem = file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem);
        let mut element = ElementMut::new(self, root);
        element
            .set_name(&format!("{stem}-container"))
            .add_class("unity-ui-document__root")
            .set_pickable(false);
        let sheets = self.setup_sheets(name);
        sheets.iter().for_each(|sheet| self.add_sheet_or_report(root, sheet, false));
        if let Some(instance) = self.instances_mut(root).last_mut() {
            instance.setup_sheets = Some(sheets);
        }
        if let Err(error) = self.set_document_order(self.tree.id(root), 0.0) {
            self.remove_node(root)?;
            return Err(error);
        }
        Ok(self.tree.id(root))
    }

    /// Puts a document's root above the documents of a lower or equal order, and below the others.
    pub fn set_document_order(&mut self, document: ElementId, order: f32) -> Result {
        let root = self.tree.resolve(document)?;
        let is_higher = |other| self.annotations(other).and_then(|held| held.sorting_order) > Some(order);
        let others = self.tree[ROOT].children.iter().filter(|other| **other != root);
        self.insert_node(ROOT, ROOT, others.copied().position(is_higher), root)?;
        ElementMut::new(self, root).annotations().sorting_order = Some(order);
        self.has_moved = true;
        Ok(())
    }

    /// As [`add_document`](Self::add_document), after taking on the panel settings and the theme that the
    /// project shows the document with.
    pub fn open_document(&mut self, name: &str) -> Result<ElementId> {
        self.document(name)?;
        if let Some(setup) = self.bundle.setups.get(name).cloned() {
            if let Some(panel) = &setup.panel {
                self.load_settings(panel)?;
            }
            if let Some(theme) = &setup.theme {
                self.set_theme(theme.clone())?;
            }
        }
        self.reload.settings.note_opened(name, &self.bundle);
        self.add_document(name)
    }

    /// Takes on the bundle's PanelSettings asset of this name.
    pub fn load_settings(&mut self, name: &str) -> Result {
        let panels = &self.bundle.panels;
        let settings =
            panels.get(name).ok_or_else(|| Error::no_such_asset("PanelSettings", name, panels.keys()))?;
        self.set_settings(settings.as_ref().clone())?;
        self.reload.settings.note_loaded(name, &self.bundle);
        Ok(())
    }

    /// Builds a document inside a new `TemplateContainer`, which is not yet in the panel.
    pub fn instantiate(&mut self, name: &str) -> Result<ElementId> {
        self.instantiate_as("TemplateContainer", name).map(|container| self.tree.id(container))
    }
}
