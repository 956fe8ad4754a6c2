//! Unity's own files: `.meta`, `.asset`, scenes and prefabs.

mod font_asset;
mod panel;
mod scene;
mod texture;
mod yaml;

use std::path::Path;

use uitk_asset::Image;

pub(crate) use panel::Panel;
pub(crate) use scene::Pairings;
pub(crate) use texture::{NamedSprite, apply_texture_settings};
use yaml::Object;
pub(crate) use yaml::Yaml;

use crate::diagnostic::{Code, Diagnostic, Finding, Severity, Span};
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

/// Reports a `.meta` that Unity cannot parse, such as one that a merge left behind.
pub(crate) fn check_meta(files: &Files, path: &Path) -> Option<Diagnostic> {
    let path = meta_path(path);
    let invalid = |fault: &str, help| {
        let message = format!("this `.meta` {fault}; its GUID and settings may be lost or wrong");
        Finding::new(Code::InvalidMeta, message).advice(help)
    };
    const RESTORE: &str = "restore it from version control, since a new one has another GUID";
    let source = match files.source(&path) {
        Ok((source, _)) => source,
        Err(finding) if finding.code == Code::UnreadableFile => return None,
        Err(finding) if finding.code == Code::LimitExceeded => {
            return Some(files.whole(&path).place(finding.so("it is ignored").severity(Severity::Warning)));
        }
        Err(_) => return Some(files.whole(&path).place(invalid("is not YAML", RESTORE))),
    };
    // Outside Unity a `.meta` is written by hand, and needs no GUID.
    let is_telling = |(key, _): (&str, Yaml)| key == "guid" || key.ends_with("Importer");
    let finding = if let Some((fault, help, span)) = find_damage(&source.text) {
        invalid(fault, help).at(span)
    } else if !source.text.trim().is_empty() && !Yaml::new(&source.text).entries().any(is_telling) {
        invalid("has neither a `guid` nor an importer's settings", RESTORE)
    } else {
        return None;
    };
    Some(source.place(finding))
}

/// What would make values get lost without a word: the fault, its fix and its place.
fn find_damage(text: &str) -> Option<(&'static str, &'static str, Span)> {
    let mut start = 0;
    text.split_inclusive('\n').find_map(|line| {
        let span = start..start + line.trim_end().len();
        start += line.len();
        if ["<<<<<<<", "=======", ">>>>>>>"].iter().any(|marker| line.starts_with(marker)) {
            Some(("holds the markers of a merge conflict", "finish the merge, keeping one side", span))
        } else if line.trim_start_matches(' ').starts_with('\t') && !line.trim().is_empty() {
            Some(("is indented with a tab, which YAML forbids", "indent with spaces", span))
        } else if line.trim_end().contains('\r') {
            Some(("ends its lines with a lone carriage return", "save it with LF or CRLF", span))
        } else {
            None
        }
    })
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
    if !text.lines().find(|line| !line.starts_with('#')).is_some_and(|line| line.starts_with("%YAML")) {
        let help = "in Unity's project settings, set Editor > Asset Serialization to Force Text";
        return Err(unusable(files, path, "is not in Unity's text format").advice(help));
    }
    match find_damage(&text) {
        Some((fault, help, _)) => Err(unusable(files, path, fault).advice(help)),
        None => Ok(text),
    }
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
