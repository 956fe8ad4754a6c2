//! How large documents will be with their templates expanded.
//!
//! Counting builds nothing and visits each document once, so templates that multiply are refused at no cost.

use rustc_hash::FxHashMap;
use uitk_asset::{MAX_DEPTH, MAX_ELEMENTS, Name};

use super::Document;
use super::expand::Templates;

#[derive(Clone, Copy)]
struct Size {
    elements: usize,
    /// The length of its longest chain of templates.
    levels: usize,
}

/// The documents of one import that have been counted.
#[derive(Default)]
pub(crate) struct Sizes(FxHashMap<Name, Size>);

impl Sizes {
    /// The error says which limit the document is past.
    pub(super) fn check(
        &mut self,
        name: &Name,
        document: &Document,
        templates: Templates,
    ) -> Result<(), String> {
        if self.measure(name, document, templates, 0).ok_or_else(too_deep)?.elements > MAX_ELEMENTS {
            return Err(format!("there are more elements than the limit of {MAX_ELEMENTS}"));
        }
        Ok(())
    }

    /// Nothing if its templates nest too deeply, given that it lies `depth` templates deep itself.
    fn measure(
        &mut self,
        name: &Name,
        document: &Document,
        templates: Templates,
        depth: usize,
    ) -> Option<Size> {
        if let Some(known) = self.0.get(name) {
            return Some(*known).filter(|known| depth + known.levels < MAX_DEPTH);
        }
        if depth >= MAX_DEPTH {
            return None;
        }
        let mut size = Size { elements: document.elements.len() - 1, levels: 0 };
        for instance in document.elements.iter().filter_map(|element| element.instance.as_ref()) {
            let Some(template) = templates(name, &instance.template) else { continue };
            let inner = self.measure(&instance.template, template, templates, depth + 1)?;
            size.elements = size.elements.saturating_add(inner.elements);
            size.levels = size.levels.max(inner.levels + 1);
        }
        self.0.insert(name.clone(), size);
        Some(size)
    }
}

pub(super) fn too_deep() -> String {
    format!("elements nest deeper than the limit of {}", MAX_DEPTH - 1)
}
