//! The named elements of each document, and where its struct goes.

use std::collections::BTreeMap;
use std::path::Path;

use rustc_hash::FxHashMap;
use uitk_asset::Name;

use crate::Importer;
use crate::files::with_slashes;

/// Elements by name, in the order written. The children given to an instance are among their writer's.
pub(super) type Fields<'a> = BTreeMap<&'a str, Vec<Named<'a>>>;

pub(super) struct Named<'a> {
    pub node: u32,
    /// How many elements of this name come before it in the whole document, its templates included.
    pub rank: usize,
    pub template: Option<&'a Name>,
}

pub(super) struct Outline<'a> {
    /// Its folders and its file's name, from the embedded folder if it is in there.
    pub path: Vec<String>,
    /// By the node that holds them: 0 for the document's own, or an instance.
    pub fields: FxHashMap<u32, Fields<'a>>,
}

/// By the documents' names.
pub(super) fn outlines<'a>(importer: &'a Importer, sources: &Path) -> BTreeMap<String, Outline<'a>> {
    let mut outlines = BTreeMap::new();
    for (name, file, expansion) in importer.expansions() {
        let mut fields = FxHashMap::<_, Fields>::default();
        let mut counts = FxHashMap::<&str, usize>::default();
        for ((position, node), origin) in (0..).zip(&expansion.tree.nodes).skip(1).zip(&expansion.origins) {
            let name = node.name.map(|name| expansion.tree.text(name).as_str());
            let Some(name) = name.filter(|name| !name.is_empty()) else { continue };
            let count = counts.entry(name).or_default();
            let named = Named { node: position, rank: *count, template: origin.template.as_ref() };
            *count += 1;
            fields.entry(origin.container).or_default().entry(name).or_default().push(named);
        }
        let path = file.strip_prefix(sources).ok().map(with_slashes).filter(|path| !path.is_empty());
        // The dots keep it apart from every path inside, and are no part of an identifier.
        let path = path.unwrap_or_else(|| format!("..outside/{name}"));
        outlines
            .insert(name.to_string(), Outline { path: path.split('/').map(String::from).collect(), fields });
    }
    outlines
}
