//! What the code from the build step stands on.

use rustc_hash::FxHashMap;

use crate::{Bundle, ElementId, Error, Result, Ui};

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

/// The bundle that the build step wrote.
pub fn bundle(bytes: &'static [u8]) -> Bundle {
    Bundle::from_bytes(bytes).expect("uitk and uitk-importer should be of the same version")
}

/// Fills a struct from the first use of `document` in `root` or below it. `fill` asks for each element by its
/// name, and by how many others of that name come before it in the document.
///
/// It goes by where an element came from, so a control's part, or an element that code added, is never
/// mistaken for a namesake.
pub fn find<T>(
    ui: &Ui,
    document: &str,
    root: ElementId,
    fill: impl FnOnce(&mut dyn FnMut(&str, usize) -> ElementId) -> T,
) -> Result<T> {
    let instance = (ui.tree.subtree(ui.tree.resolve(root)?))
        .find_map(|node| ui.annotations(node)?.instances.iter().rfind(|held| *held.name == *document))
        .ok_or_else(|| Error::NotBuiltHere(document.into()))?;
    let mut named = FxHashMap::<_, Vec<_>>::default();
    for (node, element) in instance.document.nodes.iter().zip(&instance.elements).skip(1) {
        if let Some(name) = node.name {
            named.entry(instance.document.text(name).as_str()).or_default().push(*element);
        }
    }
    let mut missing = None;
    let filled = fill(&mut |name, rank| {
        named.get(name).and_then(|elements| elements.get(rank).copied()).unwrap_or_else(|| {
            missing.get_or_insert_with(|| Error::NoSuchElement(name.into()));
            root
        })
    });
    missing.map_or(Ok(filled), Err)
}
