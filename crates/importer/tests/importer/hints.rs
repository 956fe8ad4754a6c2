//! What the importer says about a project's set-up.

use crate::support::*;

/// The sheets that the note for `Assets/w.uxml` names.
fn hinted(folder: &Folder) -> Vec<String> {
    let import = folder.import("Assets/w.uxml");
    let quoted = import.diagnostics.iter().flat_map(|note| note.message.split('`').skip(1).step_by(2));
    quoted.map(|name| name.replace("Assets/", "")).collect()
}

#[test]
fn a_hint_names_the_sheet_that_imports_the_parts() {
    let folder = Folder::new();
    folder
        .write("Assets/w.uxml", uxml("<Style src='own.uss' /><Box class='h4 accent caption' />"))
        .write("Assets/own.uss", ".elsewhere { color: var(--other) }")
        .write("Assets/other.uss", ":root { --other: red }")
        .write("Assets/parts/type.uss", ".h4 { } .caption { }")
        .write("Assets/theme.uss", "@import '/Assets/parts/type.uss'; .accent { }");
    assert_eq!(hinted(&folder), ["theme.uss"]);
}

#[test]
fn a_hint_names_every_sheet_that_is_needed_and_no_rival() {
    let folder = Folder::new();
    folder
        .write("Assets/w.uxml", uxml("<Box class='a b c d' />"))
        .write("Assets/base.uss", ".a, .d { }")
        .write("Assets/dark.uss", ".a, .b, .c { color: var(--ink) }")
        .write("Assets/light.uss", ".a, .b, .c { --ink: red }")
        .write("Assets/palette.uss", ":root { --ink: red }");
    assert_eq!(hinted(&folder), ["palette.uss", "base.uss", "dark.uss"]);
}

#[test]
fn one_shared_name_is_no_evidence() {
    let folder = Folder::new();
    folder.write("Assets/w.uxml", uxml("<Box name='b' />")).write("Assets/other.uss", "#b { }");
    assert_clean(&folder.import("Assets/w.uxml"));
    assert_eq!(hinted(folder.write("Assets/w.uss", "#b { }")), ["w.uss"]);
}

#[test]
fn the_line_offered_for_a_package_in_the_same_repository_finds_it() {
    let folder = Folder::new();
    folder
        .write("apps/Game/Assets/a.uss", "@import '/Packages/com.x.ui/b.uss';")
        .write("src/My Ui/Assets/Ui/package.json", r#"{ "name": "com.x.ui" }"#)
        .write("src/My Ui/Assets/Ui/b.uss", "");
    let import = folder.import("apps/Game");
    let line = help(&import).split('`').nth(3).unwrap();
    assert_eq!(line, r#"packages = ["../../src/My Ui/Assets/Ui"]"#);
    assert_clean(&folder.write("apps/Game/uitk.toml", line).import("apps/Game"));
}

#[test]
fn settings_that_do_nothing_are_reported() {
    let folder = Folder::new();
    folder.write("Assets/UI/a.uxml", uxml("<Btn xmlns='Game.Ui' />"));
    let with = |settings: &str| folder.write("uitk.toml", settings).import("Assets/UI");
    for idle in ["[documents.'Assets/*.uxml']", "include = ['Assets/Nope']", "include = ['Assets/UI']"] {
        assert_eq!(codes(&with(idle)), ["warning invalid-config"], "{idle}");
    }
    assert_clean(&with("[documents.'**/a.uxml']\n[documents.'Assets']\n[documents.'Assets/UI/a.uxml']"));
    assert!(help(&with("[elements.Game.Ui.Btn]\nbase = 'Button'")).contains(r#"[elements."Game.Ui.Btn"]"#));
    assert!(with("exclude = ['Assets/UI']\ninclude = ['Nope']").diagnostics[0].message.contains("`exclude`"));

    let short = with("[elements.Btn]\nbase = 'Button'");
    let tree = &short.bundle.documents["Assets/UI/a.uxml"];
    assert_eq!(tree.text(tree.nodes[1].base_type.unwrap()).as_str(), "UnityEngine.UIElements.Button");
}

#[test]
fn what_is_included_goes_with_any_part_of_the_project() {
    let folder = Folder::new();
    folder
        .write("uitk.toml", "include = ['art/*.png']")
        .write("ui/a.uxml", uxml(""))
        .write("art/gem.png", png(1, 1))
        .write("art/raw/gem.png", png(1, 1));
    for part in ["", "ui", "ui/a.uxml"] {
        assert_eq!(names(&folder.import(part).bundle.images), ["art/gem.png"], "{part}");
    }
}
