use image::ImageFormat;
use uitk_asset::{AlphaSource, Dialect, FontMetrics, FontSource, Image, TextureFilter};
use uitk_importer::{Import, Options, import_sources};

use crate::support::*;

const SPRITE: &str = "TextureImporter:
  textureType: 8
  spriteMode: 1
  spritePixelsToUnits: 50
  spriteBorder: {x: 1, y: 2, z: 3, w: 4}
  textureSettings:
    filterMode: 0
";

const SHEET: &str = "TextureImporter:
  internalIDToNameTable:
  - first:
      213: 77
    second: 'it''s'
  textureType: 8
  spriteMode: 2
  platformSettings:
  - serializedVersion: 3
    buildTarget: DefaultTexturePlatform
    maxTextureSize: 32
  spriteSheet:
    sprites:
    - serializedVersion: 2
      name: \"\\u661F\\xE9\"
      rect:
        x: 8
        y: 4
        width: 16
        height: 8
      border: {x: 2, y: 0, z: 0, w: 0}
      outline:
      - - {x: -8, y: 4}
        - {x: 8, y: 4}
        - {x: 0, y: -4}
      internalID: -5
    - name: 'it''s'
      rect: {x: 0, y: 0, width: 4, height: 4}
      outline: []
";

fn pick(folder: &Folder, url: &str) -> String {
    let import =
        folder.write("Assets/a.uss", format!(".a {{ background-image: url(\"{url}\") }}")).import("");
    declared(&import, "Assets/a.uss")
        .concat()
        .replace("background-image: url(\"", "")
        .replace("Assets/", "")
        .replace("\")", "")
}

fn everything(folder: &Folder) -> Import {
    folder.import_with("", Options { include_unreferenced: true, ..Options::default() })
}

#[test]
fn pictures_are_stored_as_they_are() {
    let files = [("a.png", ImageFormat::Png), ("a.JPG", ImageFormat::Jpeg), ("a.tga", ImageFormat::Tga)]
        .map(|(name, format)| (name, picture(5, 3, format)));
    let import = import_sources(files.clone(), Dialect::Extended);
    assert_clean(&import);
    for (name, bytes) in files {
        assert_eq!((texture(&import, name).size, &import.bundle.files[name][..]), ([5.0, 3.0], &bytes[..]));
    }
}

#[test]
fn a_reference_picks_the_texture_or_a_sprite() {
    let folder = Folder::new();
    folder.asset("Assets/one.png", 1, png(8, 8), SPRITE).asset("Assets/many.png", 2, png(64, 32), SHEET);
    let by_id = |id, file_id: i64| format!("?fileID={file_id}&guid={}&type=3#one", guid(id));
    assert_eq!(pick(&folder, "one.png"), "one.png#one");
    assert_eq!(pick(&folder, &by_id(1, 2_800_000)), "one.png");
    assert_eq!(pick(&folder, &by_id(1, 21_300_000)), "one.png#one");
    assert_eq!(pick(&folder, &by_id(2, -5)), "many.png#星é");
    assert_eq!(pick(&folder, &by_id(2, 77)), "many.png#it's");
    assert_eq!(pick(&folder, "many.png#it's"), "many.png#it's");
    assert_eq!(pick(&folder, "many.png#many"), "many.png");
    assert_eq!(pick(&folder, "many.png#other"), "missing:many.png#other");

    folder.write("Assets/one@2x.png", png(16, 16));
    assert_eq!(pick(&folder, "one.png"), "one.png");
    let import = folder.import("");
    assert_eq!(texture(&import, "Assets/one.png").high_resolution, Some("Assets/one@2x.png".into()));
    assert_eq!(names(&import.bundle.files), ["Assets/one.png", "Assets/one@2x.png"]);
}

#[test]
fn the_meta_gives_borders_sizes_and_sampling() {
    let folder = Folder::new();
    folder.asset("Assets/one.png", 1, png(8, 8), &SPRITE.replace('\n', "\r\n")).asset(
        "Assets/many.png",
        2,
        png(64, 32),
        SHEET,
    );
    folder.asset(
        "Assets/plain.png",
        3,
        png(100, 40),
        "TextureImporter:\n  textureType: 0\n  nPOTScale: 1\n  spriteMode: 1\n  alphaUsage: 2\n",
    );
    let import = everything(&folder);
    let one = texture(&import, "Assets/one.png#one");
    let sprite = one.sprite.as_ref().unwrap();
    assert_eq!(
        (sprite.border, sprite.pixels_per_unit, one.filter),
        ([4.0, 3.0, 2.0, 1.0], 50.0, TextureFilter::Point)
    );

    let part = texture(&import, "Assets/many.png#星é");
    let sprite = part.sprite.as_ref().unwrap();
    assert_eq!((part.region, part.size, part.max_size), ([8.0, 20.0, 16.0, 8.0], [8.0, 4.0], 32));
    assert_eq!((sprite.border, sprite.pixels_per_unit), ([0.0, 0.0, 0.0, 1.0], 50.0));
    assert_eq!(sprite.outline, [[[0.0, 0.0], [1.0, 0.0], [0.5, 1.0]]]);

    let plain = texture(&import, "Assets/plain.png");
    assert_eq!((plain.size, plain.alpha), ([128.0, 32.0], AlphaSource::Grey));
    assert!(!import.bundle.images.contains_key("Assets/plain.png#plain"));
}

#[test]
fn checking_stores_no_files() {
    let folder = Folder::new();
    folder
        .write("a.png", png(2, 2))
        .write("f.ttf", FONT)
        .write("a.uss", ".a { background-image: url(a.png); -unity-font: url(f.ttf) }");
    let bundle = folder.import_with("", Options { check_only: true, ..Options::default() }).bundle;
    assert_eq!((bundle.images.len(), bundle.fonts.len(), bundle.files.len()), (1, 1, 0));
}

#[test]
fn a_render_texture_is_a_slot() {
    let text = "%YAML 1.1\n--- !u!84 &8400000\nRenderTexture:\n  m_Width: 320\n  m_Height: 200\n";
    let import = import_sources([("map.renderTexture", text)], Dialect::Unity);
    assert_eq!(*import.bundle.images["map.renderTexture"], Image::Slot { size: [320.0, 200.0] });
}

#[test]
fn a_font_asset_gives_its_source_metrics_and_other_faces() {
    let font_asset = |source: u32, more: &str| {
        let face = "    m_PointSize: 50\n    m_Scale: 1.5\n    m_LineHeight: 75\n    m_AscentLine: 50\n    m_DescentLine: -25\n    m_TabWidth: 12.5";
        unity_asset(&format!(
            "  m_SourceFontFile: {{fileID: 0}}\n  m_SourceFontFileGUID: {}\n  m_FaceInfo:\n{face}\n{more}",
            guid(source)
        ))
    };
    let weight = |bold: &str| format!("  - regularTypeface: {bold}\n    italicTypeface: {{fileID: 0}}\n");
    let more = format!(
        "  m_AtlasPadding: 10\n  m_BoldStyleSpacing: 25\n  m_FallbackFontAssetTable:\n  - {}\n  - {}\n  m_FontWeightTable:\n{}{}",
        reference(4),
        reference(3),
        weight("{fileID: 0}").repeat(7),
        weight(&reference(3)),
    );
    let folder = Folder::new();
    folder.asset("Assets/f.ttf", 1, FONT, "").asset("Assets/main.asset", 2, font_asset(1, &more), "");
    folder.asset(
        "Assets/bold.asset",
        3,
        font_asset(1, &format!("  m_FallbackFontAssetTable:\n  - {}", reference(2))),
        "",
    );
    folder.asset("Assets/sourceless.asset", 4, font_asset(9, ""), "");
    folder.write(
        "Assets/system.asset",
        unity_asset(
            "  m_AtlasPopulationMode: 2\n  m_FaceInfo:\n    m_FamilyName: Segoe UI\n    m_StyleName: Bold",
        ),
    );
    folder.write(
        "Assets/tmp.asset",
        font_asset(1, "  m_Script: {fileID: 11500000, guid: 71c1514a6bd24e1e882cebbe1904ce04, type: 3}"),
    );
    let rule = |name| format!(".a {{ -unity-font-definition: url({name}.asset) }}");
    let import =
        folder.write("Assets/a.uss", ["main", "system", "sourceless", "tmp"].map(rule).concat()).import("");

    assert_eq!(codes(&import), ["warning unusable-asset"; 2]);
    let font = &import.bundle.fonts["Assets/main.asset"];
    assert_eq!(font.source, FontSource::File { file: "Assets/f.ttf".into(), index: 0 });
    assert_eq!(
        font.metrics,
        Some(FontMetrics { ascent: 1.0, descent: 0.5, line_height: 1.5, tab_width: 0.25 })
    );
    assert_eq!((font.scale, font.effect_limit, font.bold_spacing), (1.5, 0.2, 0.25));
    assert_eq!(
        (&font.fallbacks[..], &font.bold, &font.italic),
        (&["Assets/bold.asset".into()][..], &Some("Assets/bold.asset".into()), &None)
    );
    assert_eq!(
        import.bundle.fonts["Assets/system.asset"].source,
        FontSource::System { family: "Segoe UI".into(), style: "Bold".into() }
    );
    assert_eq!(names(&import.bundle.files), ["Assets/f.ttf"]);
}

#[cfg(feature = "psd")]
#[test]
fn a_psd_is_flattened() {
    // Two RGBA pixels, merged over white: opaque red, and blue at 20%.
    let planes = [[255, 204], [0, 204], [0, 255], [255, 51]];
    let psd = |picture: &[u8]| {
        let header: &[u8] = b"8BPS\0\x01\0\0\0\0\0\0\0\x04\0\0\0\x01\0\0\0\x02\0\x08\0\x03";
        [header, &[0; 8], b"\0\0\0\x06\0\0\0\x02\xff\xff", picture].concat()
    };
    let raw = psd(&[&[0, 0], planes.as_flattened()].concat());
    let packed =
        psd(&[&[0, 1, 0, 3, 0, 3, 0, 3, 0, 3], planes.map(|[a, b]| [1, a, b]).as_flattened()].concat());
    for file in [raw, packed] {
        let import = import_sources([("a.psd", &file)], Dialect::Unity);
        assert_eq!(texture(&import, "a.psd").size, [2.0, 1.0]);
        let flat = image::load_from_memory(&import.bundle.files["a.psd"]).unwrap().into_rgba8();
        assert_eq!(*flat, [255, 0, 0, 255, 0, 0, 255, 51]);
        for length in 0..file.len() {
            assert_eq!(
                codes(&import_sources([("a.psd", &file[..length])], Dialect::Unity)),
                ["warning unusable-asset"]
            );
        }
    }
}

#[cfg(feature = "svg")]
mod svg {
    use uitk_asset::{Color, PathStep, VectorImage, VectorPaint};

    use super::*;

    fn import(body: &str, meta: &str) -> (VectorImage, Vec<String>) {
        let text = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='20' height='20' viewBox='0 0 10 10'>{body}</svg>"
        );
        let import = import_sources([("a.svg", &*text), ("a.svg.meta", meta)], Dialect::Unity);
        let Image::Vector(image) = &*import.bundle.images["a.svg"] else { panic!("not a vector image") };
        (image.clone(), codes(&import))
    }

    #[test]
    fn shapes_become_fills_in_the_images_space() {
        let (image, codes) = import(
            "<g opacity='0.2'><path d='M1 2H5V4Z' fill='red' fill-rule='evenodd' stroke='blue' /></g>",
            "",
        );
        assert_eq!((image.size, image.shapes.len(), codes.len()), ([20.0, 20.0], 2, 0));
        let path = [
            PathStep::Move([2.0, 4.0]),
            PathStep::Line([10.0, 4.0]),
            PathStep::Line([10.0, 8.0]),
            PathStep::Close,
        ];
        assert_eq!((&image.shapes[0].path[..], image.shapes[0].even_odd), (&path[..], true));
        assert_eq!(image.shapes[1].paint, VectorPaint::Solid(Color::rgba(0, 0, 255, 51)));
    }

    #[test]
    fn a_gradient_spans_its_shape() {
        let gradient = "<linearGradient id='g'><stop stop-color='red' /><stop offset='1' /></linearGradient>";
        let (image, _) =
            import(&format!("{gradient}<rect x='1' y='2' width='4' height='3' fill='url(#g)' />"), "");
        let VectorPaint::Linear(gradient) = &image.shapes[0].paint else { panic!("not a gradient") };
        assert_eq!(gradient.transform, [8.0, 0.0, 0.0, 6.0, 2.0, 4.0]);
    }

    #[test]
    fn unity_crops_to_the_drawing_unless_told_otherwise() {
        let rectangle = "<rect x='1' y='2' width='4' height='3' />";
        let (cropped, _) =
            import(rectangle, "ScriptedImporter:\n  viewportOptions: 0\n  preserveViewport: 0\n");
        assert_eq!((cropped.size, cropped.shapes[0].path[0]), ([8.0, 6.0], PathStep::Move([0.0, 0.0])));
        assert_eq!(import(rectangle, "ScriptedImporter:\n  preserveViewport: 1\n").0.size, [20.0, 20.0]);
    }

    #[test]
    fn a_linked_file_is_not_opened() {
        let folder = Folder::new();
        folder.write(
            "private.svg",
            "<svg xmlns='http://www.w3.org/2000/svg'><rect id='a' width='9' height='9' /></svg>",
        );
        let path = folder.path("private.svg").display().to_string();
        let (image, codes) =
            import(&format!("<image width='9' height='9' href='{path}' /><use href='{path}#a' />"), "");
        assert_eq!((image.shapes.len(), codes), (0, vec!["warning unsupported-svg".into()]));
    }

    #[test]
    fn sheets_apply_and_what_cannot_be_held_costs_no_other_shape() {
        let (image, codes) = import(
            "<style>g &gt; .a<![CDATA[ { fill: blue } ]]></style><text>a<text /></text><pattern id='p' />
             <g><rect class='a' width='4' height='3' rx='3e38' /><circle r='1' fill='url(#p)' /></g>",
            "",
        );
        assert_eq!((image.shapes.len(), codes), (1, vec!["warning unsupported-svg".into()]));
        assert_eq!(image.shapes[0].paint, VectorPaint::Solid(Color::rgba(0, 0, 255, 255)));
    }
}
