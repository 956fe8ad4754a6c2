//! `font-family` and variable fonts. The pipeline tests compare them with Chromium.

use uitk_asset::{FontFace, FontFamily, FontWeight, Length, LineAlign, LineHeight, TextAutoSize};
use uitk_text::TextDirection;

use crate::support::*;

const VARIABLE: &[u8] = include_bytes!("../../../../tests/chromium/Inter-Variable.ttf");

fn body(weights: Option<[f32; 2]>) -> FontFace {
    FontFace { family: "Body".into(), font: "main".into(), weights, is_italic: false, media: None }
}

fn variable(weights: Option<[f32; 2]>) -> Typesetter {
    let mut typesetter = Typesetter::with_font(20.0, VARIABLE);
    typesetter.engine.set_font_faces(vec![body(weights)]);
    typesetter.style.font_family = ["Body"].into();
    typesetter
}

#[test]
fn an_animated_weight_opens_a_bounded_number_of_faces() {
    let mut typesetter = variable(None);
    let mut sweep = |steps: u16| {
        for step in 0..=steps {
            typesetter.style.font_weight = (1000.0 * f32::from(step) / f32::from(steps)).into();
            typesetter.shape("Play");
        }
        let counters = typesetter.engine.counters();
        (counters.open_faces, counters.shaper_calls)
    };
    let first = sweep(397);
    assert!(first.0 < 170 && sweep(1531) == first, "{first:?}");
}

#[test]
fn absurd_weights_and_line_heights_do_no_harm() {
    let odd = [f32::NAN, f32::INFINITY, -1e30, 0.0];
    for (number, other) in odd.into_iter().flat_map(|number| odd.map(|other| (number, other))) {
        let mut typesetter = variable(Some([number, other]));
        typesetter.style.font_weight = FontWeight::Number(other);
        for height in [LineHeight::Factor(number), Length::Px(number).into()] {
            typesetter.style.line_height = height;
            assert!(typesetter.measure("a\n<b>b").iter().all(|side| side.is_finite() && *side >= 0.0));
            assert_eq!(typesetter.glyphs("a\nb").len(), 2);
        }
    }
}

#[test]
fn start_and_end_follow_the_paragraph() {
    let mut typesetter = Typesetter::new(20.0);
    typesetter.options.direction = TextDirection::RightToLeft;
    typesetter.style.line_align = LineAlign::Start;
    assert_near(typesetter.clusters("a", 200.0)[0].rect.right, 200.0);
    typesetter.style.line_align = LineAlign::End;
    assert_near(typesetter.clusters("a", 200.0)[0].rect.left, 0.0);
}

#[test]
fn a_factor_grows_with_the_text_and_a_length_does_not() {
    let mut typesetter = Typesetter::new(10.0);
    for (height, expected) in [(LineHeight::Factor(2.0), 60.0), (Length::Px(20.0).into(), 20.0)] {
        typesetter.style.line_height = height;
        typesetter.style.text_auto_size = TextAutoSize::BestFit(30.into(), 30.into());
        assert_near(typesetter.clusters("a\nb", 200.0)[2].rect.top, expected);
    }
    typesetter.style.line_height = 2.0.into();
    assert_eq!(typesetter.measure("<size=30>a")[1], 60.0);
}

#[test]
#[cfg(feature = "system-fonts")]
fn installed_families_have_their_real_bold() {
    let Some(bold) = file(&DEJAVU.replace("Sans.ttf", "Sans-Bold.ttf")) else { return };
    let mut typesetter = Typesetter::new(20.0);
    typesetter.engine.set_system_fonts(true);
    typesetter.style.font_family = ["dejavu sans"].into();
    assert_near(typesetter.end("<b>Hamburg"), Typesetter::with_font(20.0, &bold).end("Hamburg"));
    typesetter.style.font_family = ["monospace"].into();
    assert_near(typesetter.end("iii"), typesetter.end("WWW"));
    assert_eq!(typesetter.engine.take_problems(), []);
}

#[test]
fn many_rules_families_and_tags_do_not_multiply() {
    const COUNT: usize = 30_000;
    let mut typesetter = Typesetter::with_font(20.0, VARIABLE);
    let rule = |number| FontFace { family: format!("Known{number}").into(), ..body(None) };
    let same_family = std::iter::repeat_n(body(None), COUNT);
    typesetter.engine.set_font_faces((0..COUNT).map(rule).chain(same_family).collect());
    let expected = variable(None).end("n");

    let absent: Vec<_> = (0..COUNT).map(|number| format!("Other{number}")).collect();
    let families = absent.iter().map(|name| FontFamily(name.as_str().into()));
    typesetter.style.font_family = families.collect();
    assert_eq!(typesetter.glyphs(&"é".repeat(100)).len(), 100);
    assert_eq!(typesetter.engine.take_problems().len(), 64);

    typesetter.style.font_family = ["Body"].into();
    let tags: String = (0..COUNT).map(|number| format!("<font=KNOWN{number}>")).collect();
    assert_near(typesetter.end(&format!("{tags}n")), expected);
    assert_eq!(typesetter.engine.take_problems(), []);
}
