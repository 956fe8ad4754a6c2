use uitk_asset::Dialect::{Extended, Unity};
use uitk_asset::MAX_DEPTH;
use uitk_importer::limits::*;
use uitk_importer::{Import, import_sources, render_diagnostics};

use crate::support::*;

fn on_small_stack(files: Vec<(String, String)>) -> Import {
    let thread = std::thread::Builder::new().stack_size(1 << 20);
    thread.spawn(move || import_sources(files, Extended)).unwrap().join().unwrap()
}

fn one(name: &str, text: String) -> Vec<String> {
    codes(&on_small_stack(vec![(name.into(), text)]))
}

fn nested(open: &str, close: &str, depth: usize) -> String {
    open.repeat(depth) + &close.repeat(depth)
}

/// Documents of which each holds `copies` instances of the next.
fn chain(length: usize, copies: usize) -> Vec<(String, String)> {
    let link = |next| {
        format!("<Template name='T' src='{next}.uxml' />{}", "<Instance template='T' />".repeat(copies))
    };
    (0..=length)
        .map(|at| (format!("{at}.uxml"), uxml(&if at < length { link(at + 1) } else { String::new() })))
        .collect()
}

#[test]
fn elements_nest_to_the_limit_and_no_further() {
    assert_eq!(one("a.uxml", uxml(&nested("<Box>", "</Box>", MAX_DEPTH - 1))), [""; 0]);
    for depth in [MAX_DEPTH, 100_000] {
        assert_eq!(one("a.uxml", uxml(&nested("<Box>", "</Box>", depth))), ["error limit-exceeded"]);
    }
    assert_clean(&on_small_stack(chain(MAX_DEPTH - 1, 1)));
    assert_eq!(codes(&on_small_stack(chain(MAX_DEPTH, 1))), ["error limit-exceeded"]);
}

#[test]
fn templates_that_multiply_are_refused() {
    let others_stay = on_small_stack(chain(30, 1000));
    assert_eq!(codes(&others_stay), ["error limit-exceeded"; 29]);
    assert_eq!(others_stay.bundle.documents["29.uxml"].nodes.len(), 1001);

    let import = on_small_stack(chain(3, 90));
    assert_eq!(codes(&import), ["error limit-exceeded"]);
    assert_eq!(
        (import.bundle.documents["0.uxml"].nodes.len(), import.bundle.documents["1.uxml"].nodes.len()),
        (1, 1 + 90 + 90 * 90)
    );
}

#[test]
fn attributes_and_classes_reach_the_limit_and_no_further() {
    for (count, expected) in [(MAX_ATTRIBUTES, &[][..]), (MAX_ATTRIBUTES + 1, &["error limit-exceeded"])] {
        let numbered = |end| (0..count).map(|number| format!("a{number}{end} ")).collect::<String>();
        assert_eq!(
            one(
                "a.uxml",
                uxml(&format!("<Game.Dial xmlns='' {}/>", numbered("=''").replacen("a0=''", "", 1)))
            ),
            expected
        );
        assert_eq!(one("a.uxml", uxml(&format!("<Box class='{}'/>", numbered("")))), expected);
    }
}

#[test]
fn a_cycle_of_imports_with_conditions_is_reported() {
    let sheet = "@import 'a.uss' (gamepad); @media all { @media (gamepad) { .a { top: 0 } } }";
    assert_eq!(one("a.uss", sheet.into()), ["warning import-cycle"]);
}

#[test]
fn long_chains_of_imports_do_not_recurse() {
    let import = on_small_stack(
        (0..3000).map(|at| (format!("{at}.uss"), format!("@import '{}.uss';", (at + 1) % 3000))).collect(),
    );
    assert_eq!(codes(&import), ["warning import-cycle"; 3000]);
}

#[test]
fn uss_nesting_and_selectors_are_limited() {
    let variables = |depth| format!(".a {{ top: {}0{} }}", "var(--a, ".repeat(depth), ")".repeat(depth));
    assert_eq!(one("a.uss", variables(usize::from(MAX_USS_NESTING) - 2)), [""; 0]);
    assert_eq!(one("a.uss", variables(100_000)), ["error limit-exceeded"]);
    assert_eq!(one("a.uss", ".a ".repeat(MAX_SELECTOR_PARTS) + "{}"), ["error limit-exceeded"]);
    for open in [".a {", "@media all {", ".a { @media all {", "a:is(", "@media ("] {
        assert!(one("a.uss", open.repeat(5_000)).iter().any(|code| code.starts_with("error")), "{open}");
    }
    let repeated = format!("{} a {{ {} }}", "a, ".repeat(2_000), "b {} top: 0;".repeat(2_000));
    assert_eq!(one("a.uss", repeated), ["error limit-exceeded"]);
    for open in ["(", "{", "[", ":not(", ".a { top: url(\"\" blur(", "@import url(\"\" url(\"\""] {
        assert!(one("a.uss", open.repeat(50_000)).iter().any(|code| code.starts_with("error")), "{open}");
    }
}

#[test]
fn huge_files_and_pictures_are_refused_unread() {
    let folder = Folder::new();
    std::fs::File::create(folder.path("a.uss")).unwrap().set_len(MAX_TEXT_BYTES + 1).unwrap();
    assert_eq!(codes(&folder.import("")), ["error limit-exceeded"]);
    let files =
        [("a.png", png(MAX_IMAGE_SIDE + 1, 1)), ("a.uss", b".a { background-image: url(a.png) }".to_vec())];
    let import = import_sources(files, Unity);
    assert!(import.bundle.images.is_empty() && codes(&import).contains(&"warning limit-exceeded".into()));
}

#[cfg(feature = "svg")]
#[test]
fn svg_is_limited() {
    let svg =
        |body: String| format!("<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'>{body}</svg>");
    let shape = "<rect width='1' height='1' />";
    assert_eq!(
        one(
            "a.svg",
            svg("<g opacity='0.9'>".repeat(MAX_SVG_NESTING - 2)
                + shape
                + &"</g>".repeat(MAX_SVG_NESTING - 2))
        ),
        [""; 0]
    );
    assert_eq!(one("a.svg", svg(nested("<g>", "</g>", 50_000))), ["warning limit-exceeded"]);
    for link in [
        "<clipPath id='a{}' clip-path='url(#a{next})'><rect width='1' height='1' /></clipPath>",
        "<mask id='a{}' mask='url(#a{next})'><rect width='1' height='1' /></mask>",
        "<pattern id='a{}' width='1' height='1'><rect width='1' height='1' fill='url(#a{next})' /></pattern>",
        "<use id='a{}' href='#a{next}' />",
    ] {
        let links =
            (0..3000).map(|at| link.replace("{}", &at.to_string()).replace("{next}", &(at + 1).to_string()));
        let user = "<rect width='1' height='1' clip-path='url(#a0)' style='mask: url(#a0) !important' fill='url(#a0)' />";
        assert!(one("a.svg", svg(links.collect::<String>() + user)).len() <= 1);
    }

    let repeated =
        |original: &str, href: &str| svg(original.to_owned() + &format!("<use {href} />").repeat(100));
    let padded = |bytes| format!("<g id='a'><desc>{}</desc>{shape}</g>", " ".repeat(bytes));
    assert_eq!(one("a.svg", repeated(&padded(MAX_SVG_REPEATED_BYTES / 101), "href='#a'")), [""; 0]);
    for href in ["href='#a'", "href=' #&#97;'", "xmlns:x='http://www.w3.org/1999/xlink' x:href='#a'"] {
        assert_eq!(
            one("a.svg", repeated(&padded(MAX_SVG_REPEATED_BYTES / 99), href)),
            ["warning limit-exceeded"]
        );
    }
    assert_eq!(one("a.svg", svg("<g id='a'><use href='#a' /></g>".into())), ["warning limit-exceeded"]);
    let dashes = "<path d='M0 0H250000' stroke='red' stroke-dasharray='0.5' />";
    assert_eq!(one("a.svg", svg(dashes.into())), ["warning limit-exceeded"]);
}

#[test]
fn numbers_are_always_finite() {
    let import = sheet(
        ".a { width: 1e999px; height: -1e999%; opacity: 0e999; color: rgba(1e999, 0, 0, -1e999) }",
        Extended,
    );
    assert_eq!(
        declared(&import, "a.uss")
            .iter()
            .filter(|text| !text.contains("inf") && !text.contains("NaN"))
            .count(),
        4
    );
}

#[test]
fn a_flood_of_mistakes_gives_a_short_report() {
    let import = sheet(&format!(".a {{ {} top: 1em }}", "é: 0;".repeat(11_000)), Unity);
    assert_eq!(import.diagnostics.len(), MAX_DIAGNOSTICS_OF_A_KIND + 1);
    assert!(import.has_errors() && render_diagnostics(&import.diagnostics, false).len() < 100_000);
}

#[test]
fn damaged_files_never_panic() {
    let reference = reference(1);
    let originals = [
        ("a.uss", "@import url('t.tss');\r\n.é > #b:hover, * { --x: 'é' rgba(1,2,3,.5); top: var(--x, 1px) !important; cursor: url(a.png#s) 1 2; -unity-font: resource(f) }".to_owned()),
        ("a.uxml", uxml("<Template name='T' src='a.uxml'/><Instance template='T' style='top: 1é; x: url(&quot;é&quot;)'><AttributeOverrides element-name='é' source='a.png'/><Box slot='é' content-container=''>é&amp;<Bindings/></Box></Instance>")),
        ("a.png.meta", "guid: é\nTextureImporter:\n  textureType: 8\n  spriteMode: 2\n  spriteSheet:\n    sprites:\n    - name: 'é'\n      rect: {x: 0, y: 0, width: 1, height: 1}\n      outline:\n      - - {x: 1, y: 1}\n".to_owned()),
        ("f.asset", unity_asset(&format!("  m_FaceInfo:\n    m_FamilyName: \"é\"\n  m_AtlasPopulationMode: 2\n  m_FallbackFontAssetTable:\n  - {reference}"))),
        ("uitk.toml", "exclude = ['é*']\n[documents.'a.uxml']\ntheme = 'a.uss'\n[elements.A]\nbase = 'é'".to_owned()),
    ];
    let mut random = fastrand::Rng::with_seed(7);
    let picture = png(2, 2);
    for _ in 0..1500 {
        let mut files = vec![("a.png", picture.clone())];
        for (name, text) in &originals {
            let mut bytes = text.clone().into_bytes();
            for _ in 0..random.u8(..3) {
                let (at, from) = (random.usize(..=bytes.len()), random.usize(..text.len()));
                let (removed, added) = (
                    at..(at + random.usize(..6)).min(bytes.len()),
                    from..(from + random.usize(..6)).min(text.len()),
                );
                bytes.splice(removed, text.as_bytes()[added].iter().copied());
            }
            bytes.truncate(random.usize(..8 * text.len()));
            files.push((name, bytes));
        }
        let import = import_sources(files, if random.bool() { Unity } else { Extended });
        assert_eq!(render_diagnostics(&import.diagnostics, false).is_empty(), import.diagnostics.is_empty());
        assert_eq!(uitk_asset::Bundle::from_bytes(import.bundle.to_bytes()).unwrap(), import.bundle);
    }
}
