//! Unity's own files: `.meta`, `.asset`, scenes and prefabs.

mod font_asset;
mod panel;
mod scene;
mod texture;
mod yaml;

use std::path::Path;

use uitk_asset::Image;

pub(crate) use panel::Panel;
pub(crate) use scene::{Pairing, find_pairings};
pub(crate) use texture::{NamedSprite, apply_texture_settings};
use yaml::Object;
pub(crate) use yaml::Yaml;

use crate::diagnostic::Finding;
use crate::files::{Files, decode, meta_path};
use crate::limits::{MAX_FILE_BYTES, MAX_IMAGE_SIDE, MAX_TEXT_BYTES};
use crate::link::Linker;
use crate::media::{Images, unusable};
use crate::uss::{SelectorAction, SheetSettings};
use crate::workspace::Content;

/// The class of every object that a script defines.
const MONO_BEHAVIOUR: u32 = 114;

/// The text of the `.meta` beside a file; empty if there is none.
pub(crate) fn read_meta(files: &Files, path: &Path) -> String {
    files.text(&meta_path(path), MAX_TEXT_BYTES).unwrap_or_default()
}

pub(crate) fn sheet_settings(files: &Files, path: &Path) -> SheetSettings {
    let meta = read_meta(files, path);
    let setting = |key| Yaml::new(&meta).get("ScriptedImporter")?.integer::<i32>(key);
    SheetSettings {
        unsupported_selectors: match setting("unsupportedSelectorAction") {
            Some(1) => SelectorAction::Warn,
            Some(2) => SelectorAction::Ignore,
            _ => SelectorAction::Error,
        },
        disable_validation: setting("disableValidation") == Some(1),
    }
}

fn read_yaml(files: &Files, path: &Path) -> Result<String, Finding> {
    let text = files.text(path, MAX_FILE_BYTES)?;
    if text.starts_with("%YAML") {
        return Ok(text);
    }
    let help = "in Unity's project settings, set Editor > Asset Serialization to Force Text";
    Err(unusable(files, path, "is not in Unity's text format").advice(help))
}

/// Reads an `.asset`, whose kind only its fields tell.
pub(crate) fn read_asset(
    linker: &mut Linker,
    path: &Path,
    findings: &mut Vec<Finding>,
) -> Result<Content, Finding> {
    let text = read_yaml(linker.files(), path)?;
    let Some(fields) = main_object(&text) else { return Ok(Content::Other) };
    if fields.get("m_FaceInfo").is_some() {
        font_asset::read(linker, path, fields).map(|font| Content::Font(font.into()))
    } else if fields.get("themeUss").is_some() {
        Ok(Content::Panel(panel::read(linker, fields, findings)))
    } else {
        Ok(Content::Other)
    }
}

fn main_object(text: &str) -> Option<Yaml<'_>> {
    Object::all(text)
        .find(|object| object.class == MONO_BEHAVIOUR && object.id == 11_400_000)
        .map(|object| object.fields())
}

pub(crate) fn read_render_texture(files: &Files, path: &Path) -> Result<Images, Finding> {
    let text = read_yaml(files, path)?;
    let side = |key| Object::all(&text).next().and_then(|object| object.fields().number(key));
    let size =
        ["m_Width", "m_Height"].map(|key| side(key).unwrap_or(256.0).clamp(1.0, MAX_IMAGE_SIDE as f32));
    Ok(Images::single(Image::Slot { size }))
}

/// Whether the start of an `.asset` looks like PanelSettings, which are small and hold one object.
pub(crate) fn is_panel_settings(files: &Files, path: &Path) -> bool {
    files.head(path, 2048).is_ok_and(|head| decode(&head).0.contains("themeUss:"))
}

/// Whether an `.asset` looks like a FontAsset, which may start with its atlas or its material.
pub(crate) fn is_font_asset(files: &Files, path: &Path) -> bool {
    let signs = ["m_FaceInfo:", "m_SourceFontFile", " Atlas", "_GradientScale"];
    files.head(path, 4096).is_ok_and(|head| signs.iter().any(|sign| decode(&head).0.contains(sign)))
}
