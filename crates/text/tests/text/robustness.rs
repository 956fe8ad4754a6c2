//! Properties that hold for any text, style and font.

use fastrand::Rng;
use uitk_asset::{
    Color, FontStyle, TextAlign, TextAutoSize, TextBoxStyle, TextOverflow, TextOverflowPosition, TextShadow,
    WhiteSpace,
};
use uitk_text::{TextDirection, TextFrame, TextPaint};

use crate::support::*;

const FRAGMENTS: &[&str] = &[
    "word",
    "AVA",
    "a",
    "Wj",
    " ",
    " ",
    " ",
    "  ",
    "-",
    "\n",
    "\r",
    "\t",
    "\u{AD}",
    "\u{200B}",
    "\u{A0}",
    "\u{301}",
    "אב",
    "لا",
    "12",
    "日本",
    "。",
    "😀",
    "\u{200D}",
    "\u{202E}",
    "\u{2067}",
    "\u{2069}",
    "\u{600}",
    "\u{FFFF}",
    "\0",
    "<",
    ">",
    "\\",
    "\\u",
    "<b>",
    "</b>",
    "<i>",
    "<u>",
    "<s>",
    "<mark>",
    "<size=30>",
    "<size=0>",
    "</size>",
    "<sup>",
    "<nobr>",
    "</nobr>",
    "<cspace=-9>",
    "<cspace=4>",
    "<mspace=9>",
    "<space=-20>",
    "<space=15>",
    "<pos=40%>",
    "<pos=5>",
    "<cr>",
    "<indent=20>",
    "<indent=30%>",
    "</indent>",
    "<line-indent=-9>",
    "<margin=7>",
    "</margin>",
    "<width=60>",
    "<align=flush>",
    "<align=right>",
    "<voffset=-2em>",
    "<line-height=3>",
    "<sprite=1>",
    "<link=a>",
    "<rotate=100>",
    "<smallcaps>",
    "<font=none>",
];

fn random_text(random: &mut Rng) -> String {
    (0..random.usize(..24)).map(|_| *random.choice(FRAGMENTS).unwrap()).collect()
}

/// Picks every input, with lengths from `numbers`.
fn randomize(typesetter: &mut Typesetter, random: &mut Rng, numbers: &[f32]) -> TextBoxStyle {
    let mut number = || *random.choice(numbers).unwrap();
    let style = &mut typesetter.style;
    (style.letter_spacing, style.word_spacing, style.paragraph_spacing) =
        (number().into(), number().into(), number().into());
    style.text_shadow = TextShadow { x: number(), y: number(), blur: number(), color: Color::BLACK };
    (style.text_outline_width, style.text_outline_color) = (number().into(), Color::WHITE);
    style.white_space = random
        .choice([WhiteSpace::Normal, WhiteSpace::NoWrap, WhiteSpace::Pre, WhiteSpace::PreWrap])
        .unwrap();
    style.font_style = random.choice([FontStyle::Normal, FontStyle::BoldAndItalic]).unwrap();
    style.text_align =
        random.choice([TextAlign::UpperLeft, TextAlign::MiddleCenter, TextAlign::LowerRight]).unwrap();
    typesetter.options.direction =
        random.choice([TextDirection::LeftToRight, TextDirection::RightToLeft, TextDirection::Auto]).unwrap();
    (typesetter.options.parse_escapes, typesetter.options.editable) = (random.bool(), random.bool());
    let positions = [TextOverflowPosition::End, TextOverflowPosition::Start, TextOverflowPosition::Middle];
    TextBoxStyle {
        text_overflow: random.choice([TextOverflow::Clip, TextOverflow::Ellipsis]).unwrap(),
        text_overflow_position: random.choice(positions).unwrap(),
    }
}

const ORDINARY: &[f32] = &[0.0, 0.0, 0.0, 1.5, 20.0, -8.0];

#[test]
fn text_in_a_box_of_its_measured_width_wraps_as_measured() {
    let (mut random, mut typesetter) = (Rng::with_seed(1), Typesetter::new(14.0));
    for _ in 0..5000 {
        randomize(&mut typesetter, &mut random, ORDINARY);
        let source = random_text(&mut random);
        let text = typesetter.shape(&source);
        for offered in [random.f32() * 200.0, random.f32() * 200.0, 1e6] {
            let size = text.measure(Some(offered));
            // A new text has no remembered size.
            let fresh = |width| {
                Typesetter {
                    engine: Typesetter::new(14.0).engine,
                    style: typesetter.style.clone(),
                    ..typesetter
                }
                .shape(&source)
                .measure(Some(width))
            };
            if random.u8(..20) == 0 {
                assert_eq!([fresh(offered), fresh(size[0])], [size; 2], "{source:?} in {offered}");
            }
            let painted = lines(&text, &typesetter.frame(size));
            assert_eq!(painted.concat(), text.text());
            if !source.contains('%') {
                assert_eq!(
                    painted,
                    lines(&text, &typesetter.frame([offered, size[1]])),
                    "{source:?} in {offered}"
                );
            }
        }
    }
}

#[test]
fn percentages_get_a_box_that_holds_them() {
    let mut typesetter = Typesetter::new(14.0);
    let text = typesetter.shape("<indent=50%>Has child");
    let size = text.measure(None);
    assert!((120.0..=123.0).contains(&size[0]));
    assert_eq!(lines(&text, &typesetter.frame(size)), ["Has child"]);
}

#[test]
fn ink_bounds_hold_all_that_is_painted() {
    let (mut random, mut typesetter) = (Rng::with_seed(2), Typesetter::new(14.0));
    let mut images = std::collections::HashMap::new();
    for _ in 0..1000 {
        let box_style = randomize(&mut typesetter, &mut random, ORDINARY);
        let source = random_text(&mut random);
        let text = typesetter.shape(&source);
        let frame = typesetter.frame([random.f32() * 200.0, random.f32() * 60.0]).clipped(&box_style);
        let bounds = text.ink_bounds(&frame);
        let rasterizes = random.u8(..20) == 0;
        for paint in paints(&text, &frame) {
            let [left, top, right, bottom] = match paint {
                TextPaint::Glyph(glyph) if rasterizes => {
                    let Some(image) =
                        images.entry(glyph.key).or_insert_with(|| typesetter.engine.rasterize(glyph.key))
                    else {
                        continue;
                    };
                    let (left, top) = (glyph.x + image.left, glyph.y + image.top);
                    [left, top, left + image.width as i32, top + image.height as i32].map(|edge| edge as f32)
                }
                TextPaint::Glyph(glyph) => [glyph.x, glyph.y, glyph.x, glyph.y].map(|edge| edge as f32),
                TextPaint::Rect(rect, _) | TextPaint::Sprite(rect, ..) => {
                    [rect.left, rect.top, rect.right, rect.bottom]
                }
            };
            assert!(
                bounds.left <= left && bounds.top <= top && right <= bounds.right && bottom <= bounds.bottom,
                "{source:?}: {paint:?} outside {bounds:?}"
            );
        }
    }
}

#[test]
fn absurd_numbers_give_finite_results() {
    let numbers = [
        f32::NAN,
        f32::INFINITY,
        f32::NEG_INFINITY,
        f32::MAX,
        f32::MIN,
        1e-30,
        0.0,
        -1.0,
        1.0,
        1.0,
        14.0,
        1e5,
    ];
    let (mut random, mut typesetter) = (Rng::with_seed(3), Typesetter::new(14.0));
    for _ in 0..5000 {
        let box_style = randomize(&mut typesetter, &mut random, &numbers);
        let (source, resizes) = (random_text(&mut random), random.bool());
        let mut number = || *random.choice(&numbers).unwrap();
        (typesetter.style.font_size, typesetter.scale) = (number().into(), number());
        typesetter.style.text_auto_size = if resizes {
            TextAutoSize::BestFit(number().into(), number().into())
        } else {
            TextAutoSize::None
        };
        let text = typesetter.shape(&source);
        let size = text.measure(Some(number()));
        let frame = TextFrame::new([number(), number()], &typesetter.style, typesetter.scale)
            .clipped(&box_style)
            .raster_scale(number());
        let bounds = text.ink_bounds(&frame);
        assert!(size.iter().all(|side| side.is_finite() && *side >= 0.0), "{source:?}: {size:?}");
        assert!(
            (bounds.left + bounds.top + bounds.right + bounds.bottom).is_finite(),
            "{source:?}: {bounds:?}"
        );
        assert!(glyphs(&text, &frame).iter().all(|glyph| glyph.pixel_size.is_finite()));
    }
}

#[test]
fn a_cluster_of_any_length_keeps_its_text() {
    let text = format!("a{} b", "\u{301}".repeat(1000));
    assert_eq!(Typesetter::new(14.0).lines(&text, 1000.0), [text]);
}

#[test]
fn damaged_fonts_still_lay_text_out() {
    let mut random = Rng::with_seed(4);
    let sources = [
        (INTER, "AVfi x\u{301}"),
        (font_test_data::COLRV0V1, "\u{F0100}\u{F0500}\u{F0A03}"),
        (font_test_data::NOTO_HANDWRITING_SBIX, "✍"),
    ];
    for (file, text) in sources.repeat(100) {
        let mut file = file.to_vec();
        for _ in 0..file.len() / 200 {
            let index = random.usize(..file.len());
            file[index] = random.u8(..);
        }
        let mut typesetter = Typesetter::with_font(12.0, &file);
        assert_eq!(typesetter.lines(text, 30.0).concat(), text);
        for glyph in typesetter.glyphs(text) {
            assert!(typesetter.engine.rasterize(glyph.key).is_none_or(|image| !image.pixels.is_empty()));
        }
    }
}
