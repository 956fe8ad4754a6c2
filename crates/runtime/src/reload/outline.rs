//! A document as a tree of fingerprints, so that two versions can be compared quickly.
//!
//! Fingerprints only choose which elements to pair. A collision costs state, and never changes what is shown.

use std::hash::{BuildHasher, Hash, Hasher};

use rustc_hash::{FxBuildHasher, FxHasher};
use uitk_asset::{TextIndex, VisualTreeAsset};

/// Hashes of the parts of one element.
#[derive(Clone, Copy, Default)]
pub(super) struct Fingerprint {
    pub name: Option<u64>,
    pub kind: u64,
    /// Its classes, sheets and `style` attribute.
    pub look: u64,
    /// Its other attributes, and its data objects.
    pub attributes: u64,
    /// All its descendants.
    pub children: u64,
    /// All of the above.
    pub whole: u64,
}

impl Fingerprint {
    /// All but the name.
    pub fn content(&self) -> [u64; 4] {
        [self.kind, self.look, self.attributes, self.children]
    }
}

pub(super) struct Outline<'a> {
    pub document: &'a VisualTreeAsset,
    fingerprints: Vec<Fingerprint>,
    /// Where each element's children start in `children`, and where the last one's end.
    starts: Vec<u32>,
    children: Vec<u32>,
}

impl<'a> Outline<'a> {
    pub fn new(document: &'a VisualTreeAsset) -> Self {
        let count = document.nodes.len();
        let mut starts = vec![0; count + 1];
        document.nodes.iter().skip(1).for_each(|node| starts[node.parent as usize] += 1);
        (1..=count).for_each(|position| starts[position] += starts[position - 1]);
        // Filling each list from its end leaves its entry in `starts` at its start.
        let mut children = vec![0; count.saturating_sub(1)];
        for (position, node) in document.nodes.iter().enumerate().skip(1).rev() {
            let start = &mut starts[node.parent as usize];
            *start -= 1;
            children[*start as usize] = position as u32;
        }
        Self { document, fingerprints: fingerprints(document), starts, children }
    }

    pub fn fingerprint(&self, position: u32) -> &Fingerprint {
        &self.fingerprints[position as usize]
    }

    pub fn parent(&self, position: u32) -> u32 {
        self.document.nodes[position as usize].parent
    }

    pub fn children(&self, position: u32) -> &[u32] {
        &self.children[self.starts[position as usize] as usize..self.starts[position as usize + 1] as usize]
    }

    /// Visits `tops` and their descendants in order, except those below one for which `visit` returns false.
    pub fn walk(&self, tops: &[u32], mut visit: impl FnMut(u32) -> bool) {
        let mut waiting: Vec<_> = tops.iter().rev().copied().collect();
        while let Some(position) = waiting.pop() {
            if visit(position) {
                waiting.extend(self.children(position).iter().rev());
            }
        }
    }
}

fn hash_all(items: impl IntoIterator<Item = impl Hash>) -> u64 {
    let mut hasher = FxHasher::with_seed(1);
    items.into_iter().for_each(|item| item.hash(&mut hasher));
    hasher.finish()
}

fn fingerprints(document: &VisualTreeAsset) -> Vec<Fingerprint> {
    let text = |index: &TextIndex| document.text(*index).precomputed_hash();
    let pairs = |pairs: &[(TextIndex, TextIndex)]| hash_all(pairs.iter().map(|(a, b)| (text(a), text(b))));
    // Declarations hold floats, which have no hash of their own.
    let styles: Vec<_> =
        document.styles.iter().map(|style| FxBuildHasher.hash_one(serde_json::to_vec(style).ok())).collect();

    let mut all = vec![Fingerprint::default(); document.nodes.len()];
    for object in &document.objects {
        let held = &mut all[object.owner as usize].attributes;
        *held = hash_all([*held, text(&object.type_name), pairs(&object.attributes)]);
    }
    for (position, node) in document.nodes.iter().enumerate().skip(1).rev() {
        let own = &mut all[position];
        let style = node.style.map(|style| styles[style as usize]);
        own.name = node.name.as_ref().map(text);
        own.kind = text(&node.type_name);
        own.look = hash_all(node.classes.iter().chain(&node.sheets).map(text).chain(style));
        own.attributes = hash_all([own.attributes, pairs(&node.attributes)]);
        own.whole = hash_all(own.content().into_iter().chain(own.name));
        let whole = own.whole;
        let siblings = &mut all[node.parent as usize].children;
        *siblings = hash_all([*siblings, whole]);
    }
    all
}
