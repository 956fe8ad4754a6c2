use uitk_asset::{AssetRef, Declaration, Font, Token};
use uitk_importer::{MISSING_PREFIX, Options};

use crate::support::*;

/// What `background-image: value` in `Assets/UI/a.uss` resolves to, and the diagnostics. It is `none` for an
/// image that the bundle lacks.
fn resolve(folder: &Folder, value: &str) -> (String, Vec<String>) {
    let import = folder
        .write("game/Assets/UI/a.uss", format!(".a {{ background-image: {value} }}"))
        .import("game/Assets/UI/a.uss");
    let stored = declared(&import, "Assets/UI/a.uss").concat();
    let name = stored.trim_start_matches("background-image: url(\"").trim_end_matches("\")");
    assert_eq!(name.starts_with(MISSING_PREFIX), !import.bundle.images.contains_key(name), "{name}");
    (if name.starts_with(MISSING_PREFIX) { "none" } else { name }.into(), codes(&import))
}

fn by_guid(path: &str, id: u32) -> String {
    format!("url('project://database/{path}?fileID=2800000&guid={}&type=3#a')", guid(id))
}

fn found(name: &str) -> (String, Vec<String>) {
    (name.into(), Vec::new())
}

fn warned(name: &str, code: &str) -> (String, Vec<String>) {
    (name.into(), vec![format!("warning {code}")])
}

#[test]
fn every_form_of_path_resolves() {
    let folder = Folder::new();
    folder.asset("game/Assets/My Art/a+é.png", 1, png(1, 1), "");
    for value in [
        "url('../My Art/a+é.png')",
        "url(../My Art/a+é.png)",
        "url(./../My%20Art/a+%C3%A9.png)",
        r#"url("..\My Art\a+é.png")"#,
        r#"url("..\\My Art\\a+é.png")"#,
        r"url(../My\ Art/a+é.png)",
        "url('/Assets/My Art/a+é.png')",
        "url('project:/Assets/My Art/a+é.png')",
        "url('project:///Assets/My Art/a+é.png')",
        "URL( 'project://database/Assets/My%20Art/a+é.png#a+é' )",
        &by_guid("Assets/My%20Art/a+é.png", 1),
        &format!("url('?fileID=2800000&guid={}&type=3')", guid(1)),
    ] {
        assert_eq!(resolve(&folder, value), found("Assets/My Art/a+é.png"), "{value}");
    }
    assert_eq!(resolve(&folder, "url('../my art/A+É.PNG')"), warned("Assets/My Art/a+é.png", "path-case"));
    for missing in ["Assets/My Art/a+é.png", "", "https://example.com/a.png", "C:/a.png", "../My Art"] {
        assert_eq!(
            resolve(&folder, &format!("url('{missing}')")),
            warned("none", "missing-asset"),
            "{missing}"
        );
    }
}

#[test]
fn the_guid_wins_over_the_path() {
    let folder = Folder::new();
    folder.asset("game/Assets/a.png", 1, png(1, 1), "").asset("game/Assets/Moved/b.png", 2, png(1, 1), "");
    assert_eq!(resolve(&folder, &by_guid("Assets/b.png", 2)), warned("Assets/Moved/b.png", "stale-path"));
    assert_eq!(resolve(&folder, &by_guid("Assets/a.png", 2)), warned("Assets/Moved/b.png", "stale-path"));
    assert_eq!(resolve(&folder, &by_guid("Assets/a.png", 3)), warned("Assets/a.png", "stale-path"));
    assert_eq!(resolve(&folder, &by_guid("Assets/c.png", 3)), warned("none", "missing-asset"));
    assert_eq!(
        resolve(&folder, &format!("url('/Assets/a.png?guid={}&type=3')", guid(2))),
        found("Assets/a.png")
    );
}

#[test]
fn only_what_is_needed_is_read() {
    let folder = Folder::new();
    for id in 1..40 {
        folder.asset(&format!("Assets/Art/{id}.png"), id, png(1, 1), "").asset(
            &format!("Library/{id}.uss"),
            id + 100,
            "",
            "",
        );
    }
    for written in ["Assets/Art/7.png", "Assets/Old/7.png"] {
        let import = folder
            .write("Assets/a.uss", format!(".a {{ background-image: {} }}", by_guid(written, 7)))
            .import("");
        let read: Vec<_> = import.files_read.iter().cloned().collect();
        assert_eq!(
            read,
            ["Assets/Art/7.png", "Assets/Art/7.png.meta", "Assets/a.uss"].map(|name| folder.path(name))
        );
    }
}

#[test]
fn resources_are_found_by_kind_in_any_resources_folder() {
    let folder = Folder::new();
    folder
        .write("game/Assets/X/Resources/Icons/gem.png", png(1, 1))
        .write("game/Assets/Resources/Icons/gem.ttf", FONT);
    assert_eq!(resolve(&folder, "resource('Icons/gem')"), found("Assets/X/Resources/Icons/gem.png"));
    assert_eq!(resolve(&folder, "resource(icons/GEM)"), found("Assets/X/Resources/Icons/gem.png"));
    assert_eq!(resolve(&folder, "resource('Icons/gem.png')"), warned("none", "missing-asset"));

    folder.write("game/Assets/Resources/Icons/gem.uss", ".a { -unity-font: resource('Icons/gem') }");
    let import =
        folder.write("game/Assets/a.uxml", uxml("<Style path='Icons/gem' />")).import("game/Assets/a.uxml");
    assert_clean(&import);
    assert_eq!(names(&import.bundle.fonts), ["Assets/Resources/Icons/gem.ttf"]);
}

#[test]
fn packages_are_found_by_name_wherever_they_are() {
    let folder = Folder::new();
    for (id, place, name) in [
        (1, "game/Packages/Embedded", "com.a.one"),
        (2, "shared/two", "com.a.two"),
        (3, "game/Library/PackageCache/com.a.three@1f2e", "com.a.three"),
        (4, "shared/four", "com.a.four"),
        (5, "shared/five", "com.a.five"),
    ] {
        folder.write(&format!("{place}/package.json"), format!("\u{feff}{{\"name\": \"{name}\"}}"));
        folder.asset(&format!("{place}/a.png"), id, png(1, 1), "");
    }
    folder.write(
        "game/Packages/manifest.json",
        r#"{"dependencies": {"com.a.two": "file:../../shared/two", "com.a.three": "1.0.0"}}"#,
    );
    folder.write("game/uitk.toml", "packages = ['../shared/four']");
    assert_eq!(resolve(&folder, "url('/Packages/com.a.one/a.png')"), found("Packages/Embedded/a.png"));
    for (id, name) in [(2, "two"), (3, "three"), (4, "four")] {
        let name = format!("Packages/com.a.{name}/a.png");
        assert_eq!(resolve(&folder, &format!("url('/{name}')")), found(&name));
        assert_eq!(resolve(&folder, &by_guid("Assets/old.png", id)), warned(&name, "stale-path"));
    }
    assert_eq!(resolve(&folder, &by_guid("Packages/com.a.five/a.png", 5)), warned("none", "missing-package"));
}

#[test]
fn a_broken_manifest_is_named() {
    for file in ["Packages/manifest.json", "Packages/p/package.json"] {
        let import =
            Folder::new().write(file, r#"{"name": "com.a.b",}"#).write("Assets/a.uss", "").import("");
        assert_eq!(codes(&import), ["warning invalid-config"]);
        assert!(import.diagnostics[0].file.ends_with(file));
    }
}

#[test]
fn the_name_of_a_package_cannot_put_a_path_into_the_names_of_assets() {
    let folder = Folder::new();
    folder.write("kit/package.json", r#"{"name": "../../up"}"#).write("kit/a.uss", "");
    folder.write("game/uitk.toml", "packages = ['../kit']").write("game/a.uss", "@import '../kit/a.uss';");
    assert_eq!(names(&folder.import("game").bundle.sheets), ["Packages/kit/a.uss", "a.uss"]);
}

#[test]
fn an_absent_package_is_named_once() {
    let folder = Folder::new();
    let body = "<Style src='/Packages/com.x/a.uss' /><Template name='T' src='/Packages/com.x/t.uxml' /><Instance template='T' />";
    folder
        .write("Assets/a.uxml", uxml(body))
        .write("Assets/b.uxml", uxml(body))
        .write("Assets/c.uss", ".c { top: var(--theirs) }");
    assert_eq!(codes(&folder.import("")), ["warning missing-package"]);
}

#[test]
fn nothing_outside_the_project_is_read() {
    let folder = Folder::new();
    folder.asset("private/a.png", 1, png(1, 1), "").write("private/a.uss", ".secret { }");
    folder.write("game/Packages/manifest.json", r#"{"dependencies": {"com.x": "file:../../private"}}"#);
    for path in [
        "../../../private/a.png",
        "/../private/a.png",
        "..%2F..%2F..%2Fprivate/a.png",
        "..\\..\\..\\private\\a.png",
    ] {
        assert_eq!(resolve(&folder, &format!("url('{path}')")), warned("none", "outside-project"), "{path}");
    }
    assert_eq!(resolve(&folder, "url('/Packages/com.x/a.png')"), warned("none", "missing-package"));

    #[cfg(unix)]
    {
        let link = |target, name| std::os::unix::fs::symlink(folder.path(target), folder.path(name)).unwrap();
        link("private", "game/Assets/Resources");
        link("private", "game/Packages/com.y");
        link("private/a.png", "game/Assets/b.png");
        link("private/a.uss", "game/Assets/b.uss");
        link("private/a.uss", "game/Assets/UI/a.uss.meta");
        link("game/Assets", "game/Assets/loop");
        for path in
            ["/Assets/Resources/a.png", "/Assets/resources/A.png", "/Assets/b.png", "/Packages/com.y/a.png"]
        {
            assert_eq!(resolve(&folder, &format!("url('{path}')")).0, "none", "{path}");
        }
        assert_eq!(resolve(&folder, "resource('a')").0, "none");
        assert_eq!(resolve(&folder, &by_guid("Assets/c.png", 1)).0, "none");
        let import = folder.import_with("game", Options { include_unreferenced: true, ..Options::default() });
        assert_eq!((names(&import.bundle.sheets), import.bundle.files.len()), (vec!["Assets/UI/a.uss"], 0));
        assert_eq!(codes(&import).iter().filter(|code| *code == "warning outside-project").count(), 3);
        assert!(
            import
                .files_read
                .iter()
                .all(|path| path.canonicalize().unwrap().starts_with(folder.path("game")))
        );
    }
}

#[test]
fn an_extra_sheet_does_not_open_its_folder_to_the_project() {
    let folder = Folder::new();
    folder
        .write("extra.uss", ".a { background-image: url(own.png) }")
        .write("own.png", png(1, 1))
        .write("private.png", png(1, 1));
    folder.write("game/Assets/a.uxml", uxml("<Image source='../../private.png' />"));
    let import = folder
        .import_with("game", Options { stylesheets: vec![folder.path("extra.uss")], ..Options::default() });
    assert_eq!(codes(&import), ["warning outside-project"]);
    assert_eq!(names(&import.bundle.files), ["External/own.png"]);
}

#[test]
fn an_image_or_font_that_cannot_be_used_is_a_warning() {
    let folder = Folder::new();
    let pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n";
    folder
        .write("game/Assets/UI/lfs.png", pointer)
        .write("game/Assets/UI/text.png", "hello")
        .write("game/Assets/UI/cut.png", &png(1, 1)[..14]);
    folder.write("game/Assets/UI/f.ttf", FONT).write("game/Assets/UI/lfs.ttf", pointer);
    assert_eq!(resolve(&folder, "url(lfs.png)"), warned("none", "lfs-pointer"));
    for unusable in ["text.png", "cut.png", "f.ttf"] {
        assert_eq!(resolve(&folder, &format!("url({unusable})")), warned("none", "unusable-asset"));
    }
    let import = folder
        .write("game/Assets/UI/a.uss", ".a { -unity-font: url(lfs.ttf); -unity-font: url(gone.ttf) }")
        .import("game");
    assert_eq!(codes(&import), ["warning lfs-pointer", "warning missing-asset"]);
    assert_eq!(
        declared(&import, "Assets/UI/a.uss"),
        ["lfs", "gone"].map(|font| format!("-unity-font: url(\"missing:{font}.ttf\")"))
    );
}

#[test]
fn sprite_tags_bring_their_images_under_the_bundles_names() {
    let folder = Folder::new();
    let label = |text: &str| uxml(&format!("<Label text='{}' />", text.replace('<', "&lt;")));
    folder.write("a/Assets/my gem.png", png(1, 1)).write("b/Assets/b.uss", "");
    let with = |text: &str, path: &str| folder.write("a/Assets/a.uxml", label(text)).import(path);

    let alone = with("1 < 2 <SPRITE=\"Assets/my gem.png\" tint=1>", "a/Assets/a.uxml");
    assert_clean(&alone);
    assert_eq!(names(&alone.bundle.images), ["Assets/my gem.png"]);
    let among_others = with("<sprite name=\"Assets/my gem.png\">!", "");
    assert_eq!(
        outline(&among_others, "a/Assets/a.uxml"),
        "Label[text=<sprite name=\"a/Assets/my gem.png\">!]"
    );

    for absent in ["<sprite=gone.png>", "<sprite=\"Assets/my gem.png\" name=\"gone\">"] {
        assert_eq!(codes(&with(absent, "a")), ["warning missing-asset"], "{absent}");
    }
    assert_clean(&with("<sprite=3><sprite=\"Emoji\" name=\"a\"><noparse><sprite=gone.png></noparse>", "a"));
}

#[test]
fn a_missing_asset_in_a_variable_is_none_unless_it_is_a_font() {
    let import = documents(&[(
        "a.uss",
        ".a { --unity-image: url(Fonts/a.asset); --b: url(b.asset); background-image: var(--x, url(c.png));
              --d: url('d SDF.asset') }",
    )]);
    let assets = import.bundle.sheets["a.uss"].rules[0].declarations.iter().map(|declaration| {
        let (Declaration::Custom(_, tokens) | Declaration::Deferred(_, tokens, _)) = declaration else {
            panic!()
        };
        tokens.last().unwrap().clone()
    });
    let expected = [AssetRef::NONE, AssetRef::NONE, AssetRef::NONE, Font::DEFAULT.into()];
    assert_eq!(assets.collect::<Vec<_>>(), expected.map(Token::Asset));
}

#[test]
fn a_picture_that_is_cut_short_is_unusable_but_one_with_a_trailer_is_not() {
    let folder = Folder::new();
    let jpeg = picture(64, 64, image::ImageFormat::Jpeg);
    let with_thumbnail = [&jpeg[..2], b"\xff\xe1\0\x06\xff\xd8\xff\xd9", &jpeg[2..]].concat();
    for (name, whole) in [("a.png", png(64, 64)), ("a.jpg", jpeg), ("b.jpg", with_thumbnail)] {
        let codes_for = |bytes: &[u8]| {
            resolve(folder.write(&format!("game/Assets/UI/{name}"), bytes), &format!("url({name})")).1
        };
        assert_eq!(codes_for(&whole[..whole.len() - 20]), ["warning unusable-asset"], "{name}");
        assert!(codes_for(&[&whole[..], &[7; 5000]].concat()).is_empty(), "{name}");
    }
}

#[test]
fn a_damaged_meta_is_named_as_the_cause() {
    let folder = Folder::new();
    folder.write("game/Assets/UI/a.png", png(1, 1));
    for damaged in
        ["guid: 1\n<<<<<<< HEAD\n", "guid: 1\nTextureImporter:\n\tspriteMode: 2", "garbage", "\0\0"]
    {
        folder.write("game/Assets/UI/a.png.meta", damaged);
        assert_eq!(resolve(&folder, "url(a.png)"), warned("Assets/UI/a.png", "invalid-meta"), "{damaged}");
        assert_eq!(resolve(&folder, "url(a.png#gem)"), warned("none", "invalid-meta"), "{damaged}");
    }
}
