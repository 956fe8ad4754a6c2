//! PanelSettings.

use std::sync::Arc;

use uitk_asset::{Color, Name, PanelSettings, ScaleMode, ScreenMatch, Theme};

use super::font_asset::other_fonts;
use super::{Yaml, main_object, read_yaml};
use crate::diagnostic::{Code, Finding};
use crate::files::FileKind;
use crate::link::Linker;

pub(crate) struct Panel {
    pub settings: Arc<PanelSettings>,
    /// Whether it draws on the screen, rather than into a texture or the world.
    pub is_on_screen: bool,
}

pub(super) fn read(linker: &mut Linker, asset: Yaml, findings: &mut Vec<Finding>) -> Panel {
    let positive = |key, usual| asset.number(key).filter(|number| *number > 0.0).unwrap_or(usual);
    let is_in_world = asset.integer("m_RenderMode") == Some(1);
    let scale_mode = match asset.integer("m_ScaleMode").unwrap_or(1) {
        _ if is_in_world => ScaleMode::ConstantPixelSize,
        1 => ScaleMode::ConstantPhysicalSize {
            reference_dpi: positive("m_ReferenceDpi", 96.0),
            fallback_dpi: positive("m_FallbackDpi", 96.0),
        },
        2 => ScaleMode::ScaleWithScreenSize {
            reference_resolution: [("x", 1200), ("y", 800)].map(|(axis, usual)| {
                asset.get("m_ReferenceResolution").and_then(|size| size.integer(axis)).unwrap_or(usual)
            }),
            screen_match: match asset.integer("m_ScreenMatchMode") {
                Some(1) => ScreenMatch::Shrink,
                Some(2) => ScreenMatch::Expand,
                _ => ScreenMatch::WidthOrHeight(asset.number("m_Match").unwrap_or(0.0)),
            },
        },
        _ => ScaleMode::ConstantPixelSize,
    };
    let clear_color = asset.get("m_ColorClearValue").filter(|_| asset.integer("m_ClearColor") == Some(1));
    let settings = PanelSettings {
        theme: theme(linker, asset, findings),
        scale_mode,
        scale: if is_in_world { 1.0 } else { positive("m_Scale", 1.0) },
        reference_pixels_per_unit: positive("m_ReferenceSpritePixelsPerUnit", 100.0),
        sorting_order: asset.number("m_SortingOrder").unwrap_or(0.0),
        clear_color: clear_color.map(|color| {
            Color::from_fractions(["r", "g", "b", "a"].map(|channel| color.number(channel).unwrap_or(0.0)))
        }),
        fallback_fonts: fallback_fonts(linker, asset).unwrap_or_default(),
    };
    let has_target = asset.get("m_TargetTexture").and_then(Yaml::guid).is_some();
    Panel { settings: settings.into(), is_on_screen: !is_in_world && !has_target }
}

fn theme(linker: &mut Linker, asset: Yaml, findings: &mut Vec<Finding>) -> Theme {
    let Some(guid) = asset.get("themeUss").and_then(Yaml::guid) else {
        let message = "the panel has no theme, so in Unity text has no font and controls have no look";
        findings.push(Finding::new(Code::MissingTheme, message).advice("give it a Theme Style Sheet"));
        return Theme::None;
    };
    // The generated default theme is often kept out of version control, and then Unity makes it again.
    let Some(path) = linker.find_guid(&guid, FileKind::Sheet) else {
        let message =
            format!("no file has the GUID of the panel's theme, {guid}; the built-in theme stands in");
        findings.push(Finding::new(Code::MissingTheme, message));
        return Theme::BuiltIn;
    };
    Theme::Sheet(linker.need(path))
}

fn fallback_fonts(linker: &mut Linker, asset: Yaml) -> Option<Vec<Name>> {
    let path = linker.find_guid(&asset.get("textSettings")?.guid()?, FileKind::UnityAsset)?;
    let text = read_yaml(linker.files(), &path).ok()?;
    let settings = main_object(&text)?;
    Some(other_fonts(linker, settings.list("m_FallbackFontAssets").chain(settings.get("m_DefaultFontAsset"))))
}
