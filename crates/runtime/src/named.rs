//! What the code from the build step stands on.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use uitk_asset::VisualTreeAsset;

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
pub struct NamedElements<'a> {
    positions: FxHashMap<&'a str, Vec<u32>>,
    elements: FxHashMap<u32, ElementId>,
}

impl<'a> NamedElements<'a> {
    pub fn new(ui: &'a Ui, document: &str, root: ElementId) -> Result<Self> {
        ui.document(document)?;
        let document: &Arc<VisualTreeAsset> = &ui.bundle.documents[document];
        let mut positions = FxHashMap::<_, Vec<_>>::default();
        for (position, node) in (0..).zip(&document.nodes).skip(1) {
            if let Some(name) = node.name {
                positions.entry(document.text(name).as_str()).or_default().push(position);
            }
        }
        // Code may have put another use of the document inside this one, where its elements lie deeper.
        let mut nodes: Vec<_> = ui.tree.subtree(ui.tree.resolve(root)?).skip(1).collect();
        nodes.sort_by_key(|node| std::cmp::Reverse(ui.tree[*node].depth));
        let made_from_it = nodes.into_iter().filter_map(|node| {
            let (source, position) = ui.tree[node].source.as_ref()?;
            Arc::ptr_eq(source, document).then(|| (*position, ui.tree.id(node)))
        });
        Ok(Self { positions, elements: made_from_it.collect() })
    }

    /// The element that has `rank` others of its name before it in the document.
    pub fn get(&self, name: &str, rank: usize) -> Result<ElementId> {
        let element = self.positions.get(name).and_then(|positions| self.elements.get(positions.get(rank)?));
        element.copied().ok_or_else(|| Error::NoSuchElement(name.into()))
    }
}
