//! What the code from the build step stands on.

use rustc_hash::FxHashMap;

use crate::{ElementId, Error, Result, Ui};

/// Takes in what `uitk_importer::build` made of a folder in the crate's build script: `bundle()`, `SOURCES`,
/// and a struct of each document's named elements. Give both the same string, and this a module of its own.
#[macro_export]
macro_rules! include_ui {
    ($folder:literal) => {
        ::core::include!(::core::env!(
            ::core::concat!("UITK_UI_", $folder),
            ::core::concat!("call `uitk_importer::build(\"", $folder, "\")` in build.rs")
        ));
    };
}

/// The elements that one use of a document made, by the names written in it.
///
/// It goes by where an element came from, so a control's part, or an element that code added, is never
/// mistaken for a namesake.
#[doc(hidden)]
pub struct NamedElements<'a>(FxHashMap<&'a str, Vec<ElementId>>);

impl<'a> NamedElements<'a> {
    /// For the first use of `document` in `root` or below it.
    pub fn new(ui: &'a Ui, document: &str, root: ElementId) -> Result<Self> {
        let annotations = ui.tree.subtree(ui.tree.resolve(root)?).filter_map(|node| ui.annotations(node));
        let instance = annotations
            .filter_map(|annotations| annotations.instances.iter().rfind(|held| *held.name == *document))
            .next();
        let instance = instance.ok_or_else(|| Error::NotBuiltHere(document.into()))?;
        let mut named = FxHashMap::<_, Vec<_>>::default();
        for (node, element) in instance.document.nodes.iter().zip(&instance.elements).skip(1) {
            if let Some(name) = node.name {
                named.entry(instance.document.text(name).as_str()).or_default().push(*element);
            }
        }
        Ok(Self(named))
    }

    /// The element that has `rank` others of its name before it in the document.
    pub fn get(&self, name: &str, rank: usize) -> Result<ElementId> {
        let element = self.0.get(name).and_then(|elements| elements.get(rank));
        element.copied().ok_or_else(|| Error::NoSuchElement(name.into()))
    }
}
