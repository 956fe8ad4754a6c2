use std::sync::Arc;

use uitk_importer::{Importer, Options};

use crate::support::*;

#[test]
fn an_edit_leaves_unrelated_assets_as_they_were() {
    let folder = Folder::new();
    folder.write(
        "a.uxml",
        uxml("<Style src='a.uss' /><Template name='T' src='t.uxml' /><Instance template='T' />"),
    );
    folder.write("t.uxml", uxml("<Box />")).write("b.uxml", uxml("")).write("a.uss", "").write("b.uss", "");
    let mut importer = Importer::new([&folder.root], Options::default());
    let before = importer.run().bundle;

    // Editors report one save several times.
    folder.write("a.uss", ".a { }");
    assert!(importer.invalidate(folder.path("a.uss")) && importer.invalidate(folder.path("a.uss")));
    let after = importer.run().bundle;
    assert_eq!(after.sheets["a.uss"].rules.len(), 1);
    assert!(Arc::ptr_eq(&before.sheets["b.uss"], &after.sheets["b.uss"]));
    assert!(Arc::ptr_eq(&before.documents["a.uxml"], &after.documents["a.uxml"]));

    importer.invalidate(folder.write("t.uxml", uxml("<Label />")).path("t.uxml"));
    let after = importer.run();
    assert_eq!(outline(&after, "a.uxml"), "TemplateContainer(Label)");
    assert!(Arc::ptr_eq(&before.documents["b.uxml"], &after.bundle.documents["b.uxml"]));

    for noise in [".a.uss.swp", "a.uss~", "notes.txt", ".git/a.uss"] {
        assert!(!importer.invalidate(folder.write(noise, "").path(noise)), "{noise}");
    }
}

#[test]
fn after_any_changes_the_result_is_that_of_a_fresh_import() {
    let files =
        ["0.uxml", "1.uxml", "2.uxml", "0.uss", "1.uss", "0.png", "0@2x.png", "0.png.meta", "sub/0.uss"];
    for (seed, input) in [(1, "Assets"), (2, "Assets/0.uxml"), (3, "Assets/0.uxml")] {
        let mut random = fastrand::Rng::with_seed(seed);
        let folder = Folder::new();
        let mut importer = Importer::new([folder.path(input)], Options::default());
        for step in 0..250 {
            let name = format!("Assets/{}", files[random.usize(..files.len())]);
            let (a, b) = (random.u32(0..3), random.u32(0..3));
            let contents = match name.rsplit('.').next().unwrap() {
                _ if random.u8(..8) == 0 => b"broken {".to_vec(),
                "uxml" => uxml(&format!("<Style src='{b}.uss' /><Template name='T' src='{a}.uxml' /><Instance template='T' class='c{b}' /><Image source='0.png' />")).into(),
                "uss" => format!("@import '{a}.uss'; .c{b} {{ --v{a}: 0; top: var(--v{b}); background-image: url(0.png) }}").into(),
                "png" => png(a + 1, b + 1),
                _ => format!("TextureImporter:\n  textureType: 8\n  spriteMode: {a}\n").into(),
            };
            folder.write(&name, contents);
            if random.u8(..10) == 0 {
                std::fs::remove_file(folder.path(&name)).unwrap();
            }
            importer.invalidate(folder.path(&name));
            if random.bool() {
                let (again, fresh) = (importer.run(), folder.import(input));
                assert_eq!(
                    (again.diagnostics, again.bundle),
                    (fresh.diagnostics, fresh.bundle),
                    "seed {seed}, step {step}"
                );
            }
        }
    }
}
