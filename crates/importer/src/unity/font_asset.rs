//! FontAssets: a source font, with metrics and other faces. The baked atlas is of no use here.

use std::path::{Path, PathBuf};

use uitk_asset::{Font, FontMetrics, FontSource, Name};

use super::Yaml;
use crate::context::Wanted;
use crate::diagnostic::Finding;
use crate::files::{FileKind, normalize};
use crate::link::Linker;
use crate::media::{Pick, unusable};

const TEXT_MESH_PRO_SCRIPT: &str = "71c1514a6bd24e1e882cebbe1904ce04";
const SYSTEM_FONT_MODE: i32 = 2;
const BOLD: usize = 7;
const REGULAR: usize = 4;

pub(super) fn read(linker: &mut Linker, path: &Path, asset: Yaml) -> Result<Font, Finding> {
    // The glyph tables are long, so the fields are split once. Names lost their prefix and case over time.
    let fields: Vec<_> = asset.entries().collect();
    let field = |wanted: &str| {
        fields
            .iter()
            .find(|(key, _)| key.trim_start_matches("m_").eq_ignore_ascii_case(wanted))
            .map(|(_, value)| *value)
    };
    let number = |key| field(key)?.text().parse().ok().filter(|number: &f32| number.is_finite());
    if field("Script").and_then(Yaml::guid).is_some_and(|guid| guid == TEXT_MESH_PRO_SCRIPT) {
        let finding =
            unusable(linker.files(), path, "is a TextMesh Pro font asset, which UI Toolkit rejects");
        return Err(finding.advice("name the font file itself, or a FontAsset made for UI Toolkit"));
    }
    let face = field("FaceInfo").unwrap_or(asset);
    let face_name = |key| face.get(key).map_or_else(|| "".into(), |name| Name::new(&name.text()));
    let source = if number("AtlasPopulationMode") == Some(SYSTEM_FONT_MODE as f32) {
        FontSource::System { family: face_name("m_FamilyName"), style: face_name("m_StyleName") }
    } else {
        let missing = || {
            let fault = format!(
                "was made from the font {} {}, whose file is not in the project",
                face_name("m_FamilyName"),
                face_name("m_StyleName")
            );
            unusable(linker.files(), path, &fault)
        };
        let file = source_file(linker, &field).ok_or_else(missing)?;
        let file = linker.asset(file, Wanted::Font, Pick::default())?.unwrap_or_else(|| Font::DEFAULT.into());
        FontSource::File { file, index: face.integer("m_FaceIndex").unwrap_or(0) }
    };

    let mut font = Font::new(source);
    if let Some(size) = face.number("m_PointSize").filter(|size| *size >= 1.0) {
        let in_em = |key| Some(face.number(key)? / size);
        font.metrics = in_em("m_LineHeight").filter(|height| *height > 0.0).and_then(|line_height| {
            let tab_width = in_em("m_TabWidth").unwrap_or(0.25);
            Some(FontMetrics {
                ascent: in_em("m_AscentLine")?,
                descent: -in_em("m_DescentLine")?,
                line_height,
                tab_width,
            })
        });
        font.effect_limit = number("AtlasPadding").map_or(font.effect_limit, |padding| padding / size);
    }
    font.scale = face.number("m_Scale").filter(|scale| *scale > 0.0).unwrap_or(1.0);
    let hundredths = |key, usual| number(key).map_or(usual, |number| number / 100.0);
    font.spacing = hundredths("RegularStyleSpacing", font.spacing);
    font.bold_spacing = hundredths("BoldStyleSpacing", font.bold_spacing);
    font.italic_slant = hundredths("ItalicStyleSlant", font.italic_slant);
    font.tab_multiple = number("TabMultiple").unwrap_or(font.tab_multiple);

    font.fallbacks = other_fonts(linker, field("FallbackFontAssetTable").into_iter().flat_map(Yaml::items));
    let mut typeface =
        |weight, key| other_fonts(linker, field("FontWeightTable")?.items().nth(weight)?.get(key)).pop();
    font.bold = typeface(BOLD, "regularTypeface");
    font.italic = typeface(REGULAR, "italicTypeface");
    font.bold_italic = typeface(BOLD, "italicTypeface");
    Ok(font)
}

fn source_file<'a>(linker: &Linker, field: &dyn Fn(&str) -> Option<Yaml<'a>>) -> Option<PathBuf> {
    let guids = [
        field("SourceFontFile").and_then(Yaml::guid),
        field("SourceFontFileGUID").map(Yaml::text),
        field("SourceFontFile_EditorRef").and_then(Yaml::guid),
        field("fontAssetCreationEditorSettings")
            .and_then(|settings| settings.get("sourceFontFileGUID"))
            .map(Yaml::text),
    ];
    guids.into_iter().flatten().find_map(|guid| linker.find_guid(&guid, FileKind::Font)).or_else(|| {
        let (files, project) = (linker.files(), linker.project());
        let path = project
            .through_packages(files, normalize(&project.root.join(&*field("SourceFontFilePath")?.text())));
        linker.admit(&path.ok()?).ok().filter(|path| FileKind::of(path) == Some(FileKind::Font))
    })
}

/// The FontAssets that references name. They may name each other, so they are not opened here; those that
/// prove unusable are dropped when the bundle is put together.
pub(super) fn other_fonts<'a>(
    linker: &mut Linker,
    references: impl IntoIterator<Item = Yaml<'a>>,
) -> Vec<Name> {
    let guids = references.into_iter().filter_map(Yaml::guid);
    guids
        .filter_map(|guid| linker.find_guid(&guid, FileKind::UnityAsset).map(|path| linker.need(path)))
        .collect()
}
