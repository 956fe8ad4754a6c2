//! Font assets, fallback and what is reported.

use uitk_asset::{Font, FontMetrics, FontSource, FontStyle};
use uitk_text::{FontProblem, InvalidFont};

use crate::support::*;

fn inter(change: impl FnOnce(&mut Font)) -> Font {
    let mut settings = font("inter");
    change(&mut settings);
    settings
}

fn typesetter(size: f32, fonts: &[(&str, Font)]) -> Typesetter {
    Typesetter::with_bundle(size, &bundle(fonts, &[("inter", INTER), ("junk", b"not a font")]))
}

#[test]
fn a_missing_or_broken_font_is_reported_once_and_replaced() {
    let mut typesetter = typesetter(14.0, &[("broken", font("junk")), ("empty", font("nothing"))]);
    for name in ["main", "broken", "empty", Font::DEFAULT].repeat(2) {
        typesetter.style.font = name.into();
        assert_eq!(typesetter.measure("Play"), [28.0, 17.0]);
    }
    let expected = [
        FontProblem::MissingFont("main".into()),
        FontProblem::BrokenFont("broken".into()),
        FontProblem::MissingFont("empty".into()),
    ];
    assert_eq!(typesetter.engine.take_problems(), expected);
    assert_eq!(typesetter.engine.add_fallback_font(b"junk"), Err(InvalidFont));
}

#[test]
fn a_missing_glyph_is_a_box_and_is_reported_once() {
    let mut typesetter = Typesetter::new(14.0);
    assert_eq!(typesetter.glyphs("日")[0].key.glyph_id(), 0);
    typesetter.shape("a日 本\u{FE0F}\u{200E}\u{3000}\n\t\u{1}");
    let problems = typesetter.engine.take_problems();
    assert_eq!(problems, ['日', '本'].map(FontProblem::MissingGlyph));
    assert_eq!(problems[0].to_string(), "no font has a glyph for '日' (U+65E5)");
}

#[test]
fn an_assets_figures_override_the_files() {
    let metrics = FontMetrics { ascent: 1.0, descent: 0.26, line_height: 2.0, tab_width: 0.5 };
    let main = inter(|font| {
        (font.metrics, font.scale, font.spacing, font.tab_multiple) = (Some(metrics), 2.0, 0.1, 4.0)
    });
    let mut typesetter = typesetter(10.0, &[("main", main)]);
    assert_eq!(typesetter.measure("a\nb\nc")[1], (1.26_f32 * 20.0 + 2.0 * 40.0).ceil());
    assert_near(typesetter.end("nn"), advance("nn", 20.0) + 2.0);
    assert_near(typesetter.end("n\t"), 40.0);
}

#[test]
fn real_faces_are_used_before_imitations() {
    let main = inter(|font| font.bold = Some("Fonts/Heavy.asset".into()));
    let mut typesetter =
        typesetter(10.0, &[("main", main), ("Fonts/Heavy.asset", inter(|font| font.scale = 2.0))]);
    let tagged = typesetter.glyphs("<font=\"Heavy\"><i>n");
    typesetter.style.font_style = FontStyle::BoldAndItalic;
    assert_near(typesetter.end("n"), advance("n", 20.0));
    assert_eq!(typesetter.glyphs("n"), tagged);
    typesetter.style.font_definition = Font::DEFAULT.into();
    assert_near(typesetter.end("n"), advance("n", 10.0) + 0.7);
}

#[test]
fn fallbacks_are_tried_depth_first_despite_cycles_and_the_default_font_last() {
    let sparse = |fallbacks: &[&str]| Font {
        fallbacks: fallbacks.iter().map(|&name| name.into()).collect(),
        ..font("sparse")
    };
    let fonts = [
        ("main", sparse(&["inner", "triple"])),
        ("inner", sparse(&["main", "double"])),
        ("alone", sparse(&[])),
        ("double", inter(|font| font.scale = 2.0)),
        ("triple", inter(|font| font.scale = 3.0)),
    ];
    let mut typesetter = Typesetter::with_bundle(
        10.0,
        &bundle(&fonts, &[("inter", INTER), ("sparse", font_test_data::COLRV0V1)]),
    );
    assert_near(typesetter.end("n"), advance("n", 20.0));
    typesetter.style.font = "alone".into();
    assert_near(typesetter.end("n"), advance("n", 10.0));
}

#[test]
fn an_endless_line_of_fallbacks_is_cut_short() {
    let names: Vec<_> = (0..2000).map(|number| number.to_string()).collect();
    let leading_to = |next: &String| inter(|font| font.fallbacks = vec![next.as_str().into()]);
    let fonts: Vec<_> = names.windows(2).map(|pair| (pair[0].as_str(), leading_to(&pair[1]))).collect();
    let mut typesetter = typesetter(10.0, &fonts);
    typesetter.style.font = "0".into();
    typesetter.shape("日");
    assert!((256..260).contains(&typesetter.engine.counters().open_faces));
}

#[test]
fn a_new_bundle_replaces_fonts_and_retires_their_keys() {
    let scaled = |scale| bundle(&[("main", inter(|font| font.scale = scale))], &[("inter", INTER)]);
    let mut typesetter = Typesetter::with_bundle(10.0, &scaled(1.0));
    let key = typesetter.glyphs("n")[0].key;
    assert!(!typesetter.engine.set_bundle(&scaled(1.0)));
    assert!(typesetter.engine.rasterize(key).is_some());
    assert!(typesetter.engine.set_bundle(&scaled(2.0)));
    assert_near(typesetter.end("n"), advance("n", 20.0));
    assert!(typesetter.engine.rasterize(key).is_none());
}

#[test]
fn the_face_index_names_an_instance_of_a_variable_font() {
    let fonts = "corpus/UltraStar-Deluxe+Play/UltraStar Play/Packages/playsharedui/Runtime/Fonts/Inter";
    let paths = ["Inter-VariableFont_slnt,wght.ttf", "static/Inter-Bold.ttf"];
    let [Some(variable), Some(bold)] = paths.map(|name| file(&format!("{fonts}/{name}"))) else { return };
    let instances = harfrust::Font::new(variable.clone(), 0).unwrap();
    let upright_bold =
        instances.named_instances().iter().position(|instance| instance.user_coords().eq([700.0, 0.0]));
    let source =
        FontSource::File { file: "variable".into(), index: (upright_bold.unwrap() as u32 + 1) << 16 };
    let mut typesetter =
        Typesetter::with_bundle(14.0, &bundle(&[("main", Font::new(source))], &[("variable", &variable)]));
    assert_eq!(
        typesetter.measure("Hamburgefonts"),
        Typesetter::with_font(14.0, &bold).measure("Hamburgefonts")
    );
}

#[cfg(feature = "system-fonts")]
#[test]
fn system_fonts_fill_in_unless_switched_off() {
    let (Some(_), Some(_), Some(dejavu)) = (file(JAPANESE), file(EMOJI), file(DEJAVU)) else { return };
    let installed = Font::new(FontSource::System { family: "DejaVu Sans".into(), style: "Regular".into() });
    let mut typesetter = typesetter(14.0, &[("main", installed)]);
    typesetter.engine.set_system_fonts(true);
    assert_near(typesetter.end("Hello"), Typesetter::with_font(14.0, &dejavu).end("Hello"));
    assert!(typesetter.glyphs("日本。🦀").iter().all(|glyph| glyph.key.glyph_id() != 0));
    assert_eq!(typesetter.engine.take_problems(), []);
    typesetter.engine.set_system_fonts(false);
    assert_eq!(typesetter.glyphs("日")[0].key.glyph_id(), 0);
}
