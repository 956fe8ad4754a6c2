//! Which panel scenes and prefabs show each document on.

use std::borrow::Cow;
use std::path::Path;

use rustc_hash::FxHashMap;

use super::{MONO_BEHAVIOUR, Object, Yaml};
use crate::files::Files;
use crate::limits::MAX_FILE_BYTES;
use crate::project::guid_of;

const PREFAB_INSTANCE: u32 = 1001;
const DOCUMENT_FIELD: &str = "sourceAsset";
const PANEL_FIELD: &str = "m_PanelSettings";

/// One UIDocument component: the GUIDs of its UXML and its PanelSettings.
#[derive(Clone, Default)]
pub(crate) struct Pairing {
    pub document: Option<String>,
    pub panel: Option<String>,
}

/// A component, by the GUID of its file and its id there.
type Component = (String, i64);

pub(crate) fn find_pairings<'a>(files: &Files, scenes: impl Iterator<Item = &'a Path>) -> Vec<Pairing> {
    let mut pairings = Vec::new();
    let mut in_prefabs = FxHashMap::<Component, Pairing>::default();
    let mut changed = Vec::new();
    for path in scenes {
        let text = files.text(path, MAX_FILE_BYTES).unwrap_or_default();
        if !text.contains(DOCUMENT_FIELD) && !text.contains(PANEL_FIELD) {
            continue;
        }
        for object in Object::all(&text)
            .filter(|object| object.mentions(DOCUMENT_FIELD) || object.mentions(PANEL_FIELD))
        {
            let fields = object.fields();
            if object.class == MONO_BEHAVIOUR {
                let pairing = Pairing {
                    document: guid(fields.get(DOCUMENT_FIELD)),
                    panel: guid(fields.get(PANEL_FIELD)),
                };
                in_prefabs.extend(guid_of(files, path).map(|guid| ((guid, object.id), pairing.clone())));
                pairings.push(pairing);
            } else if object.class == PREFAB_INSTANCE {
                changed.extend(modifications(fields));
            }
        }
    }
    pairings.extend(changed.into_iter().map(|(component, change)| {
        let original = in_prefabs.get(&component).cloned().unwrap_or_default();
        Pairing { document: change.document.or(original.document), panel: change.panel.or(original.panel) }
    }));
    pairings
}

fn guid(reference: Option<Yaml>) -> Option<String> {
    reference?.guid().map(Cow::into_owned)
}

/// What an instance of a prefab sets on the prefab's components.
fn modifications(instance: Yaml) -> FxHashMap<Component, Pairing> {
    let mut changes = FxHashMap::<_, Pairing>::default();
    for change in instance.get("m_Modification").into_iter().flat_map(|all| all.list("m_Modifications")) {
        let component =
            change.get("target").and_then(|target| Some((guid(Some(target))?, target.integer("fileID")?)));
        let (Some(component), Some(field)) = (component, change.get("propertyPath")) else { continue };
        match &*field.text() {
            DOCUMENT_FIELD => {
                changes.entry(component).or_default().document = guid(change.get("objectReference"))
            }
            PANEL_FIELD => changes.entry(component).or_default().panel = guid(change.get("objectReference")),
            _ => {}
        }
    }
    changes
}
