//! Which assets differ between two bundles.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use uitk_asset::{Assets, Image, Texture};

/// The names of the assets that were edited, added or removed.
type Names = FxHashSet<String>;

pub(super) struct Changes {
    pub documents: Names,
    pub setups: Names,
    pub sheets: Names,
    /// Those whose file changed are among them.
    pub images: Names,
    has_others: bool,
}

impl Changes {
    pub fn between(old: &Assets, new: &Assets) -> Self {
        let files = differing(&old.files, &new.files, |a, b| std::ptr::eq(&**a, &**b) || a == b);
        let mut images = differing_assets(&old.images, &new.images);
        for (name, image) in &new.images {
            if matches!(&**image, Image::Texture(texture) if files.contains(texture.file.as_str())) {
                images.insert(name.clone());
            }
        }
        // Elements name a picture, though they may show its `@2x`.
        for (name, image) in &new.images {
            if let Image::Texture(Texture { high_resolution: Some(double), .. }) = &**image
                && images.contains(double.as_str())
            {
                images.insert(name.clone());
            }
        }
        Self {
            documents: differing_assets(&old.documents, &new.documents),
            setups: differing_assets(&old.setups, &new.setups),
            sheets: differing_assets(&old.sheets, &new.sheets),
            images,
            has_others: !files.is_empty() || (&old.fonts, &old.panels) != (&new.fonts, &new.panels),
        }
    }

    pub fn is_empty(&self) -> bool {
        !self.has_others
            && [&self.documents, &self.setups, &self.sheets, &self.images]
                .iter()
                .all(|names| names.is_empty())
    }
}

fn differing_assets<T: PartialEq>(old: &BTreeMap<String, Arc<T>>, new: &BTreeMap<String, Arc<T>>) -> Names {
    differing(old, new, |a, b| Arc::ptr_eq(a, b) || a == b)
}

fn differing<T>(old: &BTreeMap<String, T>, new: &BTreeMap<String, T>, is_same: fn(&T, &T) -> bool) -> Names {
    let edited_or_gone =
        old.iter().filter(|(name, old)| !new.get(*name).is_some_and(|new| is_same(old, new)));
    let added = new.keys().filter(|name| !old.contains_key(*name));
    edited_or_gone.map(|(name, _)| name).chain(added).cloned().collect()
}
