//! Changing an element's children.
//!
//! Nothing here can remove the element being edited, so an [`ElementMut`] never goes stale.

use crate::{ElementId, ElementMut, Result};

impl ElementMut<'_> {
    /// Makes `child` its last child, taking it from where it was. It goes into the content container.
    pub fn add(&mut self, child: ElementId) -> Result<&mut Self> {
        self.place(None, child)
    }

    /// As [`add`](Self::add), at a position among the other children.
    pub fn insert(&mut self, index: usize, child: ElementId) -> Result<&mut Self> {
        self.place(Some(index), child)
    }

    /// Makes an element of a type and adds it. Returns the new child.
    pub fn add_new(&mut self, type_name: &str) -> Result<ElementMut<'_>> {
        let child = self.ui.while_building(self.node, |ui| ui.create(type_name));
        self.keep_or_remove(child)
    }

    /// Makes an inner part of a control: a new last child of this very element, whatever its content container.
    pub fn add_part(&mut self, type_name: &str) -> Result<ElementMut<'_>> {
        let part = self.ui.while_building(self.node, |ui| ui.create(type_name));
        if let Err(error) = self.ui.insert_node(self.node, self.node, None, part.node) {
            self.ui.remove(part)?;
            return Err(error);
        }
        self.ui.edit(part)
    }

    /// Puts an element among this very element's children, whatever its content container.
    pub fn insert_part(&mut self, index: usize, part: ElementId) -> Result<&mut Self> {
        self.ui.insert_node(self.node, self.node, Some(index), self.ui.tree.resolve(part)?)?;
        Ok(self)
    }

    /// For an optional part: puts it at `index` among this very element's children, or takes it out.
    pub fn show_part(&mut self, index: usize, part: ElementId, is_shown: bool) -> Result<&mut Self> {
        if is_shown {
            return self.insert_part(index, part);
        }
        self.ui.edit(part)?.detach()?;
        Ok(self)
    }

    /// Makes it a part of `owner`, whose control then sees its events in
    /// [`handle_part`](crate::Control::handle_part). It is destroyed with its owner, wherever it is then.
    pub fn set_owner(&mut self, owner: ElementId) -> &mut Self {
        let (id, tree) = (self.id(), &mut self.ui.tree);
        if let Ok(node) = tree.resolve(owner)
            && tree[self.node].owner.replace(owner) != Some(owner)
        {
            let mut parts = std::mem::take(&mut tree[node].parts);
            if parts.len() == parts.capacity() {
                let is_owned = |part| tree.resolve(part).is_ok_and(|part| tree[part].owner == Some(owner));
                parts.retain(|part| *part != id && is_owned(*part));
                // The next sweep then waits for as many new parts as this one has looked at.
                parts.reserve(parts.len());
            }
            parts.push(id);
            tree[node].parts = parts;
        }
        self
    }

    /// Builds a document inside a new `TemplateContainer` and adds that. Returns the container.
    pub fn add_instance(&mut self, document: &str) -> Result<ElementMut<'_>> {
        let container = self.ui.while_building(self.node, |ui| ui.instantiate(document))?;
        self.keep_or_remove(container)
    }

    /// Builds a document straight into this element, which also takes the sheets and classes of its root.
    pub fn add_contents_of(&mut self, document: &str) -> Result<&mut Self> {
        self.ui.build_document(document, self.node)?;
        Ok(self)
    }

    /// Makes a descendant receive the children added from now on. Selectors still see them as this one's.
    pub fn set_content_container(&mut self, container: Option<ElementId>) -> &mut Self {
        self.ui.tree[self.node].content_container = container;
        self.ui.note_contents(self.node);
        self
    }

    /// Takes it out of its parent. It keeps its children and handlers, and can be added again; to destroy
    /// it, use [`Ui::remove`](crate::Ui::remove).
    pub fn detach(&mut self) -> Result<&mut Self> {
        self.ui.detach_node(self.node)?;
        Ok(self)
    }

    /// Destroys the children in its content container.
    pub fn clear(&mut self) -> &mut Self {
        let container = self.ui.tree.content_container(self.node);
        let children: Vec<_> = self.ui.element(container).children().rev().map(|child| child.id()).collect();
        // A child may take this element with it as one of its parts, or still be under construction. It stays.
        self.ui.while_building(self.node, |ui| children.into_iter().for_each(|child| _ = ui.remove(child)));
        self
    }

    fn place(&mut self, index: Option<usize>, child: ElementId) -> Result<&mut Self> {
        let child = self.ui.tree.resolve(child)?;
        self.ui.insert_node(self.ui.tree.content_container(self.node), self.node, index, child)?;
        Ok(self)
    }

    fn keep_or_remove(&mut self, new_child: ElementId) -> Result<ElementMut<'_>> {
        if let Err(error) = self.add(new_child) {
            self.ui.remove(new_child)?;
            return Err(error);
        }
        self.ui.edit(new_child)
    }
}
