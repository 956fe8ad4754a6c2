//! Outlines, shadows and synthesised styles, checked on the stem of an `l`.

use uitk_asset::{Color, FontStyle, TextShadow};

use crate::canvas::Canvas;
use crate::support::*;

const RED: Color = Color::rgb(255, 0, 0);
const BLUE: Color = Color::rgb(0, 0, 255);

/// The stem in red at size 100, and the row through its middle.
fn stem(change: impl FnOnce(&mut uitk_asset::InheritedStyle)) -> (Canvas, i32) {
    let (mut typesetter, mut canvas) = (Typesetter::new(100.0), Canvas::new(100, 140));
    typesetter.style.color = RED;
    change(&mut typesetter.style);
    canvas.write(&mut typesetter, " l", 0);
    (canvas, 60)
}

fn width(change: impl FnOnce(&mut uitk_asset::InheritedStyle), channel: usize) -> f32 {
    let (canvas, row) = stem(change);
    canvas.row_sum(row, channel)
}

/// The mean and the variance of one channel's ink along a row.
fn moments(canvas: &Canvas, row: i32, channel: usize) -> (f32, f32) {
    let moment = |power| {
        (0..100).map(|x| canvas.at(x, row)[channel] * (x as f32).powi(power)).sum::<f32>()
            / canvas.row_sum(row, channel)
    };
    (moment(1), moment(2) - moment(1).powi(2))
}

#[test]
fn an_outline_is_centred_on_the_edge_and_capped_at_a_tenth_of_an_em() {
    let plain = width(|_| (), 3);
    for (asked, drawn) in [(1.0, 1.0_f32), (4.0, 4.0), (50.0, 10.0)] {
        let (canvas, row) =
            stem(|style| (style.text_outline_width, style.text_outline_color) = (asked.into(), BLUE));
        assert!((canvas.row_sum(row, 3) - (plain + drawn)).abs() < 0.1, "no seam and no excess at {asked}");
        assert!((canvas.row_sum(row, 0) - (plain - drawn).max(0.0)).abs() < 0.1, "the body at {asked}");
    }
}

#[test]
fn an_outline_does_not_show_through_its_body() {
    let (canvas, row) = stem(|style| {
        (style.color, style.text_outline_width, style.text_outline_color) =
            (Color::TRANSPARENT, 2.into(), BLUE)
    });
    assert_eq!(canvas.at(moments(&canvas, row, 2).0.round() as i32, row), [0.0; 4]);
}

#[test]
fn a_shadow_is_offset_blurred_and_capped() {
    let (plain, row) = stem(|_| ());
    let (centre, variance) = moments(&plain, row, 3);
    for (x, blur, shift, deviation) in
        [(3.0, 0.0, 3.0, 0.0_f32), (-4.0, 6.0, -4.0, 3.0), (40.0, 40.0, 10.0, 5.0)]
    {
        let (canvas, _) = stem(|style| {
            (style.color, style.text_shadow) =
                (Color::TRANSPARENT, TextShadow { x, y: 0.0, blur, color: BLUE })
        });
        let (shadow_centre, shadow_variance) = moments(&canvas, row, 2);
        assert!((shadow_centre - centre - shift).abs() < 0.1);
        assert!(((shadow_variance - variance).abs().sqrt() - deviation).abs() < 0.2);
    }
}

#[test]
fn bold_thickens_and_italic_leans() {
    assert!((width(|style| style.font_style = FontStyle::Bold, 3) - width(|_| (), 3) - 4.0).abs() < 0.1);
    let (canvas, row) = stem(|style| style.font_style = FontStyle::Italic);
    assert!((moments(&canvas, row - 10, 3).0 - moments(&canvas, row + 10, 3).0 - 20.0 * 0.35).abs() < 0.1);
}

#[test]
fn all_shadows_come_first_then_all_outlines() {
    let mut typesetter = Typesetter::new(14.0);
    typesetter.style.text_shadow = TextShadow { x: 2.0, y: 3.0, blur: 3.0, color: Color::BLACK };
    (typesetter.style.color, typesetter.style.text_outline_width, typesetter.style.text_outline_color) =
        (Color::WHITE, 1.into(), BLUE);
    let glyphs = typesetter.glyphs("ab");
    assert!(glyphs.iter().map(|glyph| glyph.color).eq([
        Color::BLACK,
        Color::BLACK,
        BLUE,
        BLUE,
        Color::WHITE,
        Color::WHITE
    ]));
    let keys: std::collections::HashSet<u128> = glyphs.iter().map(|glyph| glyph.key.into()).collect();
    assert_eq!(keys.len(), 6);

    let (mut canvas, mut top) = (Canvas::new(700, 300), 4);
    for (size, outline) in [(14, 0.5), (24, 1.0), (48, 2.0), (120, 5.0)] {
        (typesetter.style.font_size, typesetter.style.text_outline_width) = (size.into(), outline.into());
        top = canvas.write(&mut typesetter, "Sh@ <b>Wog&</b>", top);
    }
    canvas.keep("effects");
}
