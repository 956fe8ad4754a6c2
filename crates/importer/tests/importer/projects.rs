use uitk_asset::{Dialect, ScaleMode, ScreenMatch, Theme};
use uitk_importer::{Choice, Import, Importer, Options};

use crate::support::*;

fn panel(theme: u32, fields: &str) -> String {
    unity_asset(&format!("  themeUss: {}\n{fields}", reference(theme)))
}

fn panel_of<'a>(import: &'a Import, document: &str) -> Option<&'a str> {
    import.bundle.setups[document].panel.as_deref()
}

fn scene(objects: &str) -> String {
    format!("%YAML 1.1\n--- !u!1 &1\nGameObject:\n  m_Name: UI\n{objects}")
}

fn ui_document(panel: u32, document: u32) -> String {
    format!(
        "--- !u!114 &42\nMonoBehaviour:\n  m_PanelSettings: {}\n  sourceAsset: {}\n",
        reference(panel),
        reference(document)
    )
}

/// Three documents and two panels that differ.
fn game() -> Folder {
    let folder = Folder::new();
    for (id, name) in [(1, "a"), (2, "b"), (3, "c")] {
        folder.asset(&format!("Assets/UI/{name}.uxml"), id, uxml(""), "");
    }
    folder.asset("Assets/theme.tss", 10, "", "").asset("Assets/Panel.asset", 11, panel(10, ""), "");
    let fields =
        "  m_ScaleMode: 2\n  m_ReferenceResolution: {x: 1920, y: 1080}\n  m_Match: 0.5\n  m_Scale: 2";
    folder
        .asset("Assets/WidePanel.asset", 12, panel(10, fields), "")
        .write("Assets/data.asset", b"\0\x01binary");
    folder
}

#[test]
fn the_root_and_dialect_are_found_for_each_file() {
    let folder = Folder::new();
    folder
        .write("bare/package.json", r#"{"name": "ui", "unity": "6000.0"}"#)
        .write("web/package.json", r#"{"name": "site"}"#);
    folder
        .write("rust/uitk.toml", "")
        .write("meta/a.uss.meta", "")
        .write("Assets/game/ProjectSettings/ProjectVersion.txt", "");
    for (file, root, dialect) in [
        ("game/Assets/UI/a.uss", "game", Dialect::Unity),
        ("game/Assets/UI/Assets/a.uss", "game", Dialect::Unity),
        ("game/Packages/p/a.uss", "game", Dialect::Unity),
        ("Assets/game/Assets/a.uss", "Assets/game", Dialect::Unity),
        ("bare/Runtime/a.uss", "bare", Dialect::Unity),
        ("web/ui/a.uss", "web/ui", Dialect::Extended),
        ("rust/assets/ui/a.uss", "rust", Dialect::Extended),
        ("meta/a.uss", "meta", Dialect::Unity),
    ] {
        let import = folder.write(file, "").import(file);
        let input = &import.inputs[0];
        assert_eq!(
            (&input.root, &*input.name, input.dialect),
            (&folder.path(root), &file[root.len() + 1..], dialect)
        );
    }
    let options =
        Options { root: Some(folder.path("")), dialect: Some(Dialect::Extended), ..Options::default() };
    let input = &folder.import_with("game/Assets/UI/a.uss", options).inputs[0];
    assert_eq!((&*input.name, input.dialect), ("game/Assets/UI/a.uss", Dialect::Extended));
}

#[test]
fn walking_skips_what_unity_skips() {
    let folder = Folder::new();
    for file in [
        "Assets/Library/a.uss",
        "Assets/Drafts~/a.uss",
        "Assets/.old/a.uss",
        "Assets/.#a.uss",
        "Library/a.uss",
        "target/a.uss",
    ] {
        folder.write(file, "");
    }
    assert_eq!(
        names(&folder.write("target/CACHEDIR.TAG", "").import("").bundle.sheets),
        ["Assets/Library/a.uss"]
    );
}

#[test]
fn wrong_paths_are_errors() {
    let folder = Folder::new();
    folder.write("empty/notes.txt", "").write("ui/a.uss", "");
    assert_eq!(codes(&folder.import("gone.uxml")), ["error unreadable-file"]);
    assert_eq!(codes(&folder.import("empty")), ["error no-input"]);
    assert_eq!(codes(&folder.import("empty/notes.txt")), ["error no-input"]);
    let elsewhere = Options { root: Some(folder.path("empty")), ..Options::default() };
    assert_eq!(codes(&folder.import_with("ui/a.uss", elsewhere)), ["error outside-project"]);
}

#[test]
fn several_projects_keep_their_names_apart() {
    let folder = Folder::new();
    for project in ["apps/one", "apps/two"] {
        folder
            .write(&format!("{project}/Assets/a.uss"), "@import '/Assets/b.uss';")
            .write(&format!("{project}/Assets/b.uss"), "");
    }
    let import = folder.import("");
    assert_eq!(
        names(&import.bundle.sheets),
        ["one/Assets/a.uss", "one/Assets/b.uss", "two/Assets/a.uss", "two/Assets/b.uss"]
    );
    assert_eq!(&import.bundle.sheets["two/Assets/a.uss"].imports[0], "two/Assets/b.uss");
    assert_eq!(names(&folder.import("apps/one").bundle.sheets), ["Assets/a.uss", "Assets/b.uss"]);
}

#[test]
fn two_files_never_share_a_name() {
    let folder = Folder::new();
    folder
        .write("game/uitk.toml", "packages = ['../p']")
        .write("p/a.uss", "")
        .write("game/Packages/p/a.uss", "");
    let import = folder.write("game/Assets/a.uss", "@import '/Packages/p/a.uss';").import("game");
    assert_eq!(codes(&import), ["error name-clash"]);
}

#[test]
fn the_bundle_depends_on_neither_the_place_nor_the_order_of_files() {
    let (first, second) = (game(), game());
    let bytes = |folder: &Folder, order: [&str; 2]| {
        uitk_importer::import(order.map(|name| folder.path(name)), &Options::default()).bundle.to_bytes()
    };
    assert_eq!(bytes(&first, ["Assets", "Assets/UI/b.uxml"]), bytes(&second, ["Assets/UI/b.uxml", "Assets"]));
}

#[test]
fn panel_settings_are_read() {
    let import = game().import("");
    assert_clean(&import);
    let wide = &import.bundle.panels["Assets/WidePanel.asset"];
    let mode = ScaleMode::ScaleWithScreenSize {
        reference_resolution: [1920, 1080],
        screen_match: ScreenMatch::WidthOrHeight(0.5),
    };
    assert_eq!(
        (&wide.theme, wide.scale_mode, wide.scale),
        (&Theme::Sheet("Assets/theme.tss".into()), mode, 2.0)
    );
    let usual = ScaleMode::ConstantPhysicalSize { reference_dpi: 96.0, fallback_dpi: 96.0 };
    assert_eq!(import.bundle.panels["Assets/Panel.asset"].scale_mode, usual);
}

#[test]
fn a_guessed_panel_comes_with_its_alternatives() {
    let folder = game();
    let import = folder.import("Assets/UI/a.uxml");
    assert_eq!(panel_of(&import, "Assets/UI/a.uxml"), Some("Assets/Panel.asset"));
    assert_eq!(import.inputs[0].other_panels, [folder.path("Assets/WidePanel.asset")]);
    assert_eq!(
        (names(&import.bundle.panels), names(&import.bundle.sheets)),
        (vec!["Assets/Panel.asset"], vec!["Assets/theme.tss"])
    );
    assert_eq!(
        panel_of(&folder.write("Assets/Editor/w.uxml", uxml("")).import(""), "Assets/Editor/w.uxml"),
        None
    );
}

#[test]
fn scenes_and_prefabs_pair_documents_with_panels() {
    let folder = game();
    let instance = format!(
        "--- !u!1001 &7\nPrefabInstance:\n  m_Modification:\n    m_Modifications:\n    - target: {{fileID: 42, guid: {},\n        type: 3}}\n      \
         propertyPath: sourceAsset\n      value: \n      objectReference: {{fileID: 9, guid: {}, type: 3}}\n",
        guid(20),
        guid(3),
    );
    folder.asset("Assets/Hud.prefab", 20, scene(&ui_document(12, 1)), "");
    folder.write("Assets/Main.unity", scene(&(ui_document(11, 2).repeat(3) + &instance)));
    let import = folder.import("Assets/UI");
    let panels = ["a", "b", "c"].map(|name| panel_of(&import, &format!("Assets/UI/{name}.uxml")).unwrap());
    assert_eq!(panels, ["Assets/WidePanel.asset", "Assets/Panel.asset", "Assets/WidePanel.asset"]);
    assert!(import.inputs.iter().all(|input| input.other_panels.is_empty()));
}

#[test]
fn a_panel_without_its_theme_says_so() {
    let folder = Folder::new();
    folder
        .write("Assets/a.uxml", uxml(""))
        .write("Assets/lost.asset", panel(9, ""))
        .write("Assets/none.asset", unity_asset("  themeUss: {fileID: 0}"));
    let import = folder.import("");
    assert_eq!(codes(&import), ["warning missing-theme"; 2]);
    assert_eq!(
        import.bundle.panels.values().map(|panel| panel.theme.clone()).collect::<Vec<_>>(),
        [Theme::BuiltIn, Theme::None]
    );
}

#[test]
fn uitk_toml_sets_up_documents_and_options_win_over_it() {
    let folder = game();
    let config = r#"
        dialect = "extended"
        exclude = ["Assets/Drafts", "**/c.uxml"]
        include = ["Assets/Icons/*.png"]
        panel = "Assets/WidePanel.asset"
        stylesheets = ["Assets/all.uss"]
        [documents."Assets/UI/b.uxml"]
        panel = "none"
        theme = "Assets/theme.tss"
        [elements."Game.Dial"]
        base = "Slider"
        template = "Assets/dial.uxml"
        [severity]
        unknown-property = "error"
        ignored-important = "off"
    "#;
    folder
        .write("uitk.toml", config)
        .write("Assets/all.uss", ".a { gap: 0 !important; nonsense: 0 }")
        .write("Assets/Drafts/a.uss", "}");
    folder.write("Assets/Icons/a.png", png(1, 1)).write("Assets/b.png", png(1, 1));
    folder.write("Assets/dial.uxml", uxml("<Box />")).write("Assets/UI/a.uxml", "<UXML><Game.Dial /></UXML>");
    let import = folder.import("");
    assert_eq!(codes(&import), ["error unknown-property"]);
    assert_eq!(names(&import.bundle.documents), ["Assets/UI/a.uxml", "Assets/UI/b.uxml", "Assets/dial.uxml"]);
    assert_eq!(names(&import.bundle.images), ["Assets/Icons/a.png"]);
    assert_eq!(outline(&import, "Assets/UI/a.uxml"), "Game.Dial(Box)");
    let tree = &import.bundle.documents["Assets/UI/a.uxml"];
    assert_eq!(tree.text(tree.nodes[1].base_type.unwrap()), "UnityEngine.UIElements.Slider");
    assert_eq!(panel_of(&import, "Assets/UI/a.uxml"), Some("Assets/WidePanel.asset"));
    let setup = &import.bundle.setups["Assets/UI/b.uxml"];
    assert_eq!(
        (&setup.panel, &setup.theme, setup.dialect),
        (&None, &Some(Theme::Sheet("Assets/theme.tss".into())), Dialect::Extended)
    );

    let elsewhere = Folder::new();
    let stylesheets = vec![elsewhere.write("extra.uss", "@import '/Assets/all.uss';").path("extra.uss")];
    let options = Options {
        panel: Choice::File(folder.path("Assets/Panel.asset")),
        theme: Choice::None,
        stylesheets,
        ..Options::default()
    };
    let import = folder.import_with("Assets/UI/b.uxml", options);
    let setup = &import.bundle.setups["Assets/UI/b.uxml"];
    assert_eq!((setup.panel.as_deref(), &setup.theme), (Some("Assets/Panel.asset"), &Some(Theme::None)));
    assert_eq!(
        setup.sheets.iter().map(|name| name.as_str()).collect::<Vec<_>>(),
        ["Assets/all.uss", "External/extra.uss"]
    );
    assert_eq!(&import.bundle.sheets["External/extra.uss"].imports[0], "Assets/all.uss");

    let wrong = Options { panel: Choice::File(folder.path("Assets/theme.tss")), ..Options::default() };
    assert!(codes(&folder.import_with("Assets/UI/b.uxml", wrong)).contains(&"error unusable-asset".into()));
}

#[test]
fn mistakes_in_uitk_toml_are_errors_on_their_line() {
    for wrong in [
        "dialect = 'css'",
        "dialekt = 'unity'",
        "theme = 'gone.tss'",
        "exclude = ['[']",
        "severity.lost = 'off'",
        "elements.A.base = 'Slidr'",
        "= 1",
    ] {
        let import =
            Folder::new().write("uitk.toml", format!("# Settings\n{wrong}")).write("a.uss", "").import("");
        assert_eq!(
            (codes(&import), import.diagnostics[0].line),
            (vec!["error invalid-config".into()], 2),
            "{wrong}"
        );
    }
}

#[test]
fn a_document_that_a_script_styles_gets_a_hint() {
    let folder = Folder::new();
    folder.write("Assets/w.uxml", uxml("<Box class='row wide' /><Box name='title' style='color: red' />"));
    folder
        .write("Assets/Styles/other.uss", ".unrelated { }")
        .write("Assets/Styles/main.uss", ".row { } #title { } :root { --accent: red }");
    let import = folder.import("Assets/w.uxml");
    assert_eq!(codes(&import), ["note unattached-sheet"]);
    assert!(import.diagnostics[0].message.contains("Assets/Styles/main.uss"));
    assert_clean(&folder.import(""));
    let attached = Options { stylesheets: vec![folder.path("Assets/Styles/main.uss")], ..Options::default() };
    assert_clean(&folder.import_with("Assets/w.uxml", attached));

    folder
        .write("Assets/v.uss", ".v { color: var(--accent) }")
        .write("Assets/v.uxml", uxml("<Style src='v.uss' /><Box class='v' />"));
    assert_eq!(codes(&folder.import("Assets/v.uxml")), ["note unattached-sheet"]);
    // A rule that matches nothing needs no variable.
    assert_clean(&folder.write("Assets/v.uxml", uxml("<Style src='v.uss' />")).import("Assets/v.uxml"));
}

#[test]
fn the_result_tells_dependencies_sizes_and_progress() {
    let folder = Folder::new();
    folder
        .write("a.uxml", uxml("<Style src='a.uss' />"))
        .write("a.uss", ".a { -unity-font: url(f.ttf) }")
        .write("f.ttf", FONT.repeat(100));
    let mut steps = Vec::new();
    let import = Importer::new([folder.path("a.uxml")], Options::default())
        .run_with_progress(|step| steps.push((step.done, step.total)));
    assert_eq!(steps, [(0, 1), (1, 2), (2, 3)]);
    assert_eq!(import.dependencies[&folder.path("a.uss")], [folder.path("f.ttf")].into());
    let sizes = import.sizes();
    assert_eq!((sizes.len(), &*sizes[0].0), (3, "f.ttf"));
    assert!((1200..1300).contains(&sizes[0].1));
}
