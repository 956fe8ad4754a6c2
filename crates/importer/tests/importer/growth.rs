//! The work of an import grows no faster than its input, going by what it allocates.

use uitk_asset::Dialect::Extended;
use uitk_importer::{import_sources, render_diagnostics};

use crate::support::*;

type Sources = Vec<(String, Vec<u8>)>;

/// `count` copies of a text, in which `$` is the number of the copy and `^` that of the next.
fn numbered(text: &str, count: usize) -> impl Iterator<Item = String> {
    (1000..1000 + count)
        .map(|number| text.replace('$', &number.to_string()).replace('^', &(number + 1).to_string()))
}

fn joined(text: &str, count: usize) -> String {
    numbered(text, count).collect()
}

fn file(name: &str, contents: impl Into<Vec<u8>>) -> Sources {
    vec![(name.into(), contents.into())]
}

fn files(name: &str, text: &str, count: usize) -> Sources {
    numbered(name, count).zip(numbered(text, count).map(String::into_bytes)).collect()
}

/// Four times the input may cost five times as much, where a quadratic would cost sixteen.
#[track_caller]
fn assert_linear(what: &str, make: impl Fn(usize) -> Sources) {
    let [small, large] = [128, 512].map(|count| {
        let sources = make(count);
        allocation_counter::measure(|| {
            let import = import_sources(sources, Extended);
            std::hint::black_box((import.bundle.to_bytes(), render_diagnostics(&import.diagnostics, false)));
        })
    });
    assert!(
        large.count_total <= 5 * small.count_total && large.bytes_total <= 5 * small.bytes_total,
        "{what}: {small:?}, then {large:?}"
    );
}

/// Each is also one very long line.
#[test]
fn with_what_one_sheet_holds() {
    for item in [
        ".a$ > #b$:hover { top: $px; color: red }",
        ".a$ { .b { top: 0 } @media (min-width: $px) { top: 1px } }",
        ".a { --v$: var(--v^); top: var(--v$) }",
        ".a { --known$: 0; top: var(--knwon$) }",
        ".a { --same: red$; top: var(--same) }",
        "@font-face { font-family: face$; src: url(f.ttf) } .a { font-family: fcae$ }",
        "@keyframes fade$ { to { top: 0 } } .a { animation: fdae$ 1s }",
        "Buton$:hovr { colr$: 0; top: red; background-image: url(gone$.png) }",
    ] {
        assert_linear(item, |count| [file("a.uss", joined(item, count)), file("f.ttf", FONT)].concat());
    }
    for (start, item, end) in [
        (".a {", "--v$: var(--v^);", "}"),
        (".a", ", .a$", "{ top: 0 }"),
        (".a { transition-property: top", ", left", "}"),
    ] {
        assert_linear(item, |count| file("a.uss", [start, &joined(item, count), end].concat()));
    }
    assert_linear("uses of a long variable", |count| {
        file(
            "a.uss",
            format!(".a {{ --long: {}; {} }}", joined("a$ ", count), joined("top: var(--long);", count)),
        )
    });
}

#[test]
fn with_what_one_document_holds() {
    for item in [
        "<Label name='a$' class='b$ c' text='d$' style='top: $px' />",
        "<Lable$ xmlns='Game'><Label txet='a' style='colr$: 0'>text</Label></Lable$>",
        "<Template name='T$' src='t.uxml' /><Instance template='T$'><AttributeOverrides element-name='a' text='$' /><Box slot='s$' /></Instance>",
        "<Image source='gone$.png' />",
    ] {
        assert_linear(item, |count| {
            [file("a.uxml", uxml(&joined(item, count))), file("t.uxml", uxml("<Label name='a' />"))].concat()
        });
    }
}

#[test]
fn with_the_number_of_files() {
    let user = uxml("<Template name='T' src='t.uxml' /><Instance template='T' /><Style src='/gone$.uss' />");
    for (name, text) in [
        ("a$.uss", "@import 'a^.uss'; .a$ { top: 0 }"),
        ("a$.uss", ".a { --known$: 0; top: var(--knwon$) }"),
        ("a$.uss", "@keyframes fade$ { to { top: 0 } } .a { animation: fdae$ 1s }"),
        ("folder$/a.uss", ".a { colr: 0; top: var(--gone) }"),
        ("a$.uxml", &user),
    ] {
        assert_linear(text, |count| [files(name, text, count), file("t.uxml", uxml("<Box />"))].concat());
    }
}

#[test]
fn with_the_number_of_templates() {
    assert_linear("templates of one document", |count| {
        let page = uxml(&joined("<Template name='T$' src='t$.uxml' /><Instance template='T$' />", count));
        [files("t$.uxml", &uxml("<Box name='a$' />"), count), file("a.uxml", page)].concat()
    });
    assert_linear("users of a document that is too large", |count| {
        let link = |next: &str, copies| {
            format!("<Template name='T' src='{next}.uxml' />{}", "<Instance template='T' />".repeat(copies))
        };
        let parts = joined("<Template name='T$' src='t$.uxml' /><Instance template='T$' />", count);
        [
            files("a$.uxml", &uxml(&link("large", 1)), count),
            files("t$.uxml", &uxml(""), count),
            file("large.uxml", uxml(&(link("row", 800) + &parts))),
            file("row.uxml", uxml(&"<Box />".repeat(800))),
        ]
        .concat()
    });
}

#[test]
fn with_the_number_of_sprites() {
    let sprite = "    - name: s$\n      rect: {x: 0, y: 0, width: 1, height: 1}\n";
    let settings = "TextureImporter:\n  textureType: 8\n  spriteMode: 2\n  spriteSheet:\n    sprites:\n";
    assert_linear("sprites", |count| {
        [
            file("a.png", png(1, 1)),
            file("a.png.meta", settings.to_owned() + &joined(sprite, count)),
            file("a.uss", joined(".a { background-image: url(a.png#s$) }", count)),
        ]
        .concat()
    });
}
