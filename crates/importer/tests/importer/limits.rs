use uitk_asset::Dialect::{Extended, Unity};
use uitk_asset::{MAX_DEPTH, MAX_SELECTOR_DEPTH};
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
fn a_document_reaches_the_limit_on_elements_and_no_further() {
    let with = |more: &str| {
        let page =
            format!("<Template name='T' src='t.uxml' />{}{more}", "<Instance template='T' />".repeat(1000));
        let part = "<Box />".repeat(MAX_ELEMENTS / 1000 - 1);
        on_small_stack(vec![("a.uxml".into(), uxml(&page)), ("t.uxml".into(), uxml(&part))])
    };
    assert_eq!(with("").bundle.documents["a.uxml"].nodes.len(), 1 + MAX_ELEMENTS);
    assert_eq!(codes(&with("<Box />")), ["error limit-exceeded"]);
}

#[test]
fn lists_and_nesting_reach_their_limits_and_no_further() {
    let numbered =
        |item: &str, count| (0..count).map(|at| item.replace('$', &at.to_string())).collect::<String>();
    let document = |text: String| vec![("a.uxml".to_owned(), text)];
    let sheet = |text: String| vec![("a.uss".to_owned(), text)];
    let check = |limit: usize, make: &dyn Fn(usize) -> Vec<(String, String)>| {
        assert_clean(&on_small_stack(make(limit)));
        assert_eq!(codes(&on_small_stack(make(limit + 1))), ["error limit-exceeded"], "{limit}");
    };
    check(MAX_NAMESPACES, &|count| document(format!("<UXML {}/>", numbered("xmlns:a$='a' ", count))));
    check(MAX_NAMESPACE_BYTES, &|count| document(format!("<UXML xmlns:a='{}' />", "a".repeat(count))));
    check(MAX_ATTRIBUTES, &|count| {
        let sheets = (0..count).map(|at| (format!("{at}.uss"), String::new()));
        sheets.chain(document(uxml(&numbered("<Style src='$.uss' />", count)))).collect()
    });
    check(MAX_KEYFRAME_OFFSETS, &|count| {
        sheet(format!("@keyframes a {{ {}to {{}} }}", "0%, ".repeat(count - 1)))
    });
    check(MAX_SELECTOR_PARTS, &|count| sheet(numbered(".a$", count) + "{}"));
    check(MAX_SELECTOR_DEPTH as usize, &|count| sheet(".a ~ ".repeat(count) + ".a {}"));
    check(MAX_USS_NESTING.into(), &|count| sheet(nested("@media all {", "}", count)));
    check(MAX_USS_NESTING.into(), &|count| sheet(nested(".a, .b {", "}", count)));
    check(MAX_USS_NESTING.into(), &|count| {
        sheet(format!("{}.a{} {{}}", ":is(".repeat(count), ")".repeat(count)))
    });
    let depth = usize::from(MAX_USS_NESTING) - 1;
    assert_clean(&on_small_stack(sheet(format!(
        ".a {{ top: {}1px{} }}",
        "calc(".repeat(depth),
        ")".repeat(depth)
    ))));
}

#[test]
fn a_cycle_of_templates_is_reported_in_each_of_its_files_and_cut() {
    let user =
        |next: &str| format!("<Template name='T' src='{next}.uxml' /><Instance template='T' /><Box />");
    let import = documents(&[("a.uxml", &user("b")), ("b.uxml", &user("c")), ("c.uxml", &user("b"))]);
    assert_eq!(codes(&import), ["error template-cycle"; 2]);
    assert_eq!(
        import.diagnostics.iter().map(|found| found.file.to_str().unwrap()).collect::<Vec<_>>(),
        ["b.uxml", "c.uxml"]
    );
    assert_eq!(outline(&import, "a.uxml"), "TemplateContainer(TemplateContainer Box) Box");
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

    let pattern = |at: usize| {
        let user = format!("<rect width='1' height='1' fill='url(#a{})' />", at + 1);
        format!("<pattern id='a{at}' width='1' height='1'>{user}{user}</pattern>")
    };
    let doubling =
        (0..50).map(pattern).collect::<String>() + "<g id='a50' /><circle r='1' fill='url(#a0)' />";
    assert_eq!(one("a.svg", svg(doubling)), ["warning unsupported-svg"]);
}

fn drawing(attributes: &str, body: &str) -> Vec<String> {
    one("a.svg", format!("<svg xmlns='http://www.w3.org/2000/svg' {attributes}>{body}</svg>"))
}

#[test]
fn the_stops_of_an_svg_are_limited() {
    let with = |stops: usize, shapes| {
        let stops: String =
            (0..stops).map(|at| format!("<stop offset='{}' />", at as f32 / 2000.0)).collect();
        let shapes = "<rect width='1' height='1' fill='url(#a)' />".repeat(shapes);
        drawing("viewBox='0 0 9 9'", &format!("<linearGradient id='a'>{stops}</linearGradient>{shapes}"))
    };
    let limit = uitk_asset::Gradient::STOP_LIMIT;
    assert_eq!(with(limit, 1), [""; 0]);
    assert_eq!(with(limit + 1, 1), ["warning limit-exceeded"]);
    assert_eq!(with(limit, MAX_SVG_SEGMENTS / limit), ["warning limit-exceeded"]);
}

/// Each of these circles takes tens of thousands of segments, and is never drawn, so none would be counted later.
#[test]
fn relative_radii_cannot_hide_huge_arcs() {
    let circles = |radius| format!("<circle r='{radius}' visibility='hidden' />").repeat(200);
    let deep = |open: &str, close: &str, radius| open.repeat(30) + &circles(radius) + &close.repeat(30);
    for (attributes, body) in [
        ("viewBox='0 0 1e18 1e18'", circles("1e6%")),
        ("font-size='1e24'", circles("1em")),
        ("style='font: bold 1e24px/2 a'", circles("2ex")),
        ("", "<style>g { font-size: 6em }</style>".to_owned() + &deep("<g>", "</g>", "1em")),
        ("", deep("<svg width='300%' height='300%'>", "</svg>", "1e9%")),
        (
            "viewBox='0 0 1e24 1e24'",
            "<rect width='100%' height='100%' rx='1e24' visibility='hidden' />".repeat(200),
        ),
    ] {
        assert_eq!(drawing(attributes, &body), ["warning limit-exceeded"], "{attributes} {body:.80}");
    }
    let banner = "<style>.title { font-size: 3em }</style><rect width='100%' height='100%' rx='8' />";
    assert_eq!(drawing("viewBox='0 0 4000 900'", &(banner.to_owned() + &circles("50%"))), [""; 0]);
    assert_eq!(drawing("width='2em' height='2em' font-size='150%'", &circles("0.5em")), [""; 0]);
}

#[test]
fn references_do_not_multiply_the_name_of_a_sprite() {
    let import = |length| {
        let meta = format!(
            "TextureImporter:\n  textureType: 8\n  spriteMode: 2\n  spriteSheet:\n    sprites:\n    - name: {}\n      \
             rect: {{x: 0, y: 0, width: 1, height: 1}}\n",
            "a".repeat(length)
        );
        let sheet = ".a { background-image: url(a.png) }".repeat(50);
        import_sources([("a.png", png(1, 1)), ("a.png.meta", meta.into()), ("a.uss", sheet.into())], Extended)
    };
    assert_clean(&import(MAX_NAME_BYTES));
    let huge = import(100_000);
    assert!(codes(&huge)[0].ends_with("limit-exceeded") && huge.bundle.to_bytes().len() < 200_000);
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

/// A copy with a few stretches replaced by others, which may also be cut short.
fn damaged(original: &[u8], random: &mut fastrand::Rng) -> Vec<u8> {
    let mut bytes = original.to_vec();
    for _ in 0..random.u8(..3) {
        let (at, from) = (random.usize(..=bytes.len()), random.usize(..original.len()));
        let removed = at..(at + random.usize(..6)).min(bytes.len());
        let added = from..(from + random.usize(..6)).min(original.len());
        bytes.splice(removed, original[added].iter().copied());
    }
    bytes.truncate(random.usize(..8 * original.len()));
    bytes
}

#[test]
fn damaged_pictures_and_odd_numbers_in_drawings_never_panic() {
    let drawing = "<!DOCTYPE svg [<!ENTITY e 'red'>]><svg xmlns='http://www.w3.org/2000/svg' width='$' viewBox='$ 0 $ $'>
        <style>g .é, path { stroke: url(#a); stroke-width: $; stroke-linejoin: round }</style>
        <linearGradient id='a' x2='$' gradientTransform='scale($)'><stop offset='$' /><stop stop-opacity='$' /></linearGradient>
        <radialGradient id='b' href='#a' r='$' /><text>é<tspan /></text><clipPath><circle r='1' /></clipPath>
        <g id='c' opacity='$' transform='rotate($) scale($)'><rect class='é' width='$' height='$' rx='$' fill='&e;' />
        <path d='M$ 0C$ 1 2 $ 3 4a$ $ $ 1 0 $ 5z' fill='url(#b)' stroke-miterlimit='$' /></g><use href='#c' x='$' />
        <svg width='$' viewBox='0 0 $ 1'><line x2='9' stroke='red' stroke-dasharray='$ 1' stroke-dashoffset='$' /></svg></svg>";
    let odd = ["0", "-1", "1e-40", "1e9", "3e38", "-3e38", "1e300", "1e999", "NaN", "50%", ""];
    let psd = b"8BPS\0\x01\0\0\0\0\0\0\0\x02\0\0\0\x01\0\0\0\x02\0\x08\0\x01\0\0\0\0\0\0\0\0\0\0\0\x06\0\0\0\x02\xff\xff\0\x01\0\x02\0\x03\xff\x07\x01\x08\x09";
    let [jpeg, tga] = [image::ImageFormat::Jpeg, image::ImageFormat::Tga].map(|format| picture(2, 2, format));
    let pictures = [("a.psd", psd.to_vec()), ("a.png", png(2, 2)), ("a.jpg", jpeg), ("a.tga", tga)];
    let (mut random, mut drawn) = (fastrand::Rng::with_seed(7), 0);
    for _ in 0..600 {
        let mut number = || if random.u8(..8) == 0 { odd[random.usize(..odd.len())] } else { "2" };
        let svg = drawing.split('$').map(String::from).reduce(|text, part| text + number() + &part).unwrap();
        let mut files = vec![("b.svg", damaged(svg.as_bytes(), &mut random)), ("a.svg", svg.into_bytes())];
        files.extend(pictures.iter().map(|(name, bytes)| (*name, damaged(bytes, &mut random))));
        let import = import_sources(files, Extended);
        assert!(!import.has_errors());
        drawn += usize::from(import.bundle.images.contains_key("a.svg"));
        // NaN would not be equal to itself.
        assert_eq!(uitk_asset::Bundle::from_bytes(import.bundle.to_bytes()).unwrap(), import.bundle);
    }
    assert!(drawn > 300 || !cfg!(feature = "svg"), "{drawn}");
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
        files.extend(originals.iter().map(|(name, text)| (*name, damaged(text.as_bytes(), &mut random))));
        let import = import_sources(files, if random.bool() { Unity } else { Extended });
        assert_eq!(render_diagnostics(&import.diagnostics, false).is_empty(), import.diagnostics.is_empty());
        assert_eq!(uitk_asset::Bundle::from_bytes(import.bundle.to_bytes()).unwrap(), import.bundle);
    }
}
