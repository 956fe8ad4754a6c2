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
struct Pairing {
    document: Option<String>,
    panel: Option<String>,
}

/// How often a project's scenes and prefabs use each PanelSettings, by its GUID.
pub(crate) struct Pairings(FxHashMap<String, Uses>);

#[derive(Default)]
pub(crate) struct Uses {
    pub total: usize,
    /// By the GUID of the document.
    pub by_document: FxHashMap<String, usize>,
}

impl Pairings {
    pub fn find<'a>(files: &Files, scenes: impl Iterator<Item = &'a Path>) -> Self {
        let mut by_panel = FxHashMap::<_, Uses>::default();
        for Pairing { document, panel } in components(files, scenes) {
            let Some(panel) = panel else { continue };
            let uses = by_panel.entry(panel).or_default();
            uses.total += 1;
            if let Some(document) = document {
                *uses.by_document.entry(document).or_default() += 1;
            }
        }
        Self(by_panel)
    }

    pub fn of_panel(&self, guid: &str) -> Option<&Uses> {
        self.0.get(guid)
    }
}

/// A component, by the GUID of its file and its id there.
type Component = (String, i64);

fn components<'a>(files: &Files, scenes: impl Iterator<Item = &'a Path>) -> Vec<Pairing> {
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
