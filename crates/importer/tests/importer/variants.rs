//! The same files, as other programs and people save them.

use uitk_asset::Dialect::Unity;
use uitk_importer::{Import, import_sources};

use crate::support::*;

/// A project in which each kind of settings file changes the bundle.
fn project(save: &dyn Fn(&str, &str) -> Vec<u8>) -> Import {
    let sprites = "TextureImporter:\n  textureType: 8\n  spriteMode: 2\n  spriteSheet:\n    sprites:\n    \
        - name: 'it''s #1'\n      rect: {x: 0, y: 0, width: 1, height: 1}\n    - name: \"\\\" #2\"\n      \
        rect:\n        x: 1\n        y: 1\n        width: 1\n        height: 1\n";
    let texts = [
        ("uitk.toml", "panel = 'Assets/P.ASSET'\nstylesheets = ['Assets/a.TSS']\n".into()),
        ("Assets/a.uxml", uxml("")),
        ("Assets/a.TSS", ".a {\n  background-image: url(a.PNG);\n}\n".into()),
        ("Assets/a.TSS.meta", format!("guid: {}\n", guid(1))),
        ("Assets/a.PNG.meta", sprites.into()),
        (
            "Assets/P.ASSET",
            unity_asset(&format!("  themeUss: {{guid: {}}}\n  m_ScaleMode: 0\n  m_Scale: 2", guid(1))),
        ),
    ];
    let files = texts.iter().map(|(name, text): &(_, String)| (*name, save(name, text)));
    import_sources(files.chain([("Assets/a.PNG", png(2, 2))]), Unity)
}

fn is_yaml(name: &str) -> bool {
    name.ends_with(".meta") || name.ends_with(".ASSET")
}

#[test]
fn settings_files_read_the_same_however_they_are_saved() {
    let clean = project(&|_, text| text.into());
    assert_eq!(clean.bundle.panels["Assets/P.ASSET"].scale, 2.0);
    assert_eq!(names(&clean.bundle.images), ["Assets/a.PNG", "Assets/a.PNG#\" #2", "Assets/a.PNG#it's #1"]);

    let utf16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let commented = |name: &str, text: &str, end: &str| match is_yaml(name) {
        true => format!("# it's: 1\n{}", text.replace('\n', end).replace("00\n# a: 1", "00")).into_bytes(),
        false => text.into(),
    };
    for variant in [
        project(&|_, text| format!("\u{feff}{text}").into()),
        project(&|_, text| text.replace('\n', "\r\n").into()),
        project(&|_, text| text.replace('\n', "  \n").trim_end().into()),
        project(&|_, text| utf16(text)),
        project(&|name, text| commented(name, text, " # it's: 1\n")),
        project(&|name, text| commented(name, text, "\n# a: 1\n")),
    ] {
        assert_clean(&variant);
        assert_eq!(variant.bundle, clean.bundle);
    }
}

#[test]
fn yaml_that_would_be_misread_is_named() {
    for (from, to, cause) in [
        ("\n  ", "\n\t", "tab"),
        ("\n", "\r", "carriage return"),
        ("\n  ", "\n=======\n  ", "merge conflict"),
    ] {
        for file in ["Assets/P.ASSET", "Assets/a.PNG.meta"] {
            let import =
                project(&|name, text| if name == file { text.replace(from, to).into() } else { text.into() });
            assert!(import.diagnostics.iter().any(|found| found.message.contains(cause)), "{file}: {cause}");
        }
    }
}

#[test]
fn any_prefix_gives_the_same_bundle() {
    let bundle = |text: &str| import_sources([("a.uxml", text)], Unity).bundle;
    let plain = bundle(&uxml("<Label text=\"a\" />"));
    for prefix in ["ui", "engine", "界面"] {
        let text = format!(
            "<{prefix}:UXML xmlns:{prefix}='UnityEngine.UIElements'><{prefix}:Label text='a'></{prefix}:Label></{prefix}:UXML>"
        );
        assert_eq!(bundle(&text), plain);
    }
}
