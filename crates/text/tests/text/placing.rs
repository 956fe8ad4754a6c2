//! Alignment, ellipsis, auto size and raster scale.

use uitk_asset::{TextAlign, TextAutoSize, TextBoxStyle, TextOverflow, TextOverflowPosition, WhiteSpace};

use crate::canvas::Canvas;
use crate::support::*;

/// The glyphs painted, spelled as characters again, without spaces.
fn elided(typesetter: &mut Typesetter, text: &str, size: [f32; 2], position: TextOverflowPosition) -> String {
    let style = TextBoxStyle { text_overflow: TextOverflow::Ellipsis, text_overflow_position: position };
    let glyphs = glyphs(&typesetter.shape(text), &typesetter.frame(size).clipped(&style));
    let spell = |id| {
        text.chars()
            .chain(['…', '.'])
            .find(|&character| character > ' ' && glyph_of(character) == id)
            .unwrap()
    };
    glyphs.iter().map(|glyph| spell(glyph.key.glyph_id())).collect()
}

#[test]
fn each_line_is_aligned_and_the_block_as_a_whole() {
    let mut typesetter = Typesetter::new(20.0);
    let anchors = [
        (TextAlign::UpperLeft, 0.0, 0.0),
        (TextAlign::MiddleCenter, 0.5, 0.5),
        (TextAlign::LowerRight, 1.0, 1.0),
        (TextAlign::UpperRight, 1.0, 0.0),
    ];
    for (align, across, down) in anchors {
        typesetter.style.text_align = align;
        for height in [100.0, 10.0] {
            let clusters = clusters(&typesetter.shape("wide  \ni"), &typesetter.frame([200.0, height]));
            assert_near(clusters[0].rect.left, (200.0 - advance("wide", 20.0)) * across);
            assert_near(clusters[7].rect.left, (200.0 - advance("i", 20.0)) * across);
            assert_near(clusters[0].rect.top, (height - 2.0 * 20.0 * LINE) * down);
        }
    }
}

#[test]
fn an_ellipsis_keeps_as_much_as_fits() {
    use TextOverflowPosition::{End, Middle, Start};
    let mut typesetter = Typesetter::new(20.0).white_space(WhiteSpace::NoWrap);
    let text = "abcdehiklmnopq";
    for (position, expected) in [(End, "abcd…"), (Start, "...nopq"), (Middle, "abc...opq")] {
        let width =
            expected.chars().map(|character| advance(&character.to_string(), 20.0)).sum::<f32>() + 1.0;
        assert_eq!(elided(&mut typesetter, text, [width, 30.0], position), expected);
        assert_eq!(elided(&mut typesetter, text, [advance(text, 20.0) - 0.9, 30.0], position), text);
    }
    assert_eq!(elided(&mut typesetter, text, [0.0, 0.0], End), "…");
}

#[test]
fn an_ellipsis_ends_the_last_wrapped_line_that_fits() {
    let mut typesetter = Typesetter::new(20.0);
    let width = advance("one two…", 20.0) + 1.0;
    assert_eq!(
        elided(&mut typesetter, "one two one two three", [width, 60.0], TextOverflowPosition::End),
        "onetwoonetwo…"
    );
    assert_eq!(
        elided(&mut typesetter, "one two one two three", [width, 5.0], TextOverflowPosition::End),
        "onetwo…"
    );
    assert_eq!(elided(&mut typesetter, "one\ntwo", [width, 49.0], TextOverflowPosition::End), "onetwo");
}

#[test]
fn auto_size_paints_what_the_largest_fitting_size_would() {
    let text = "Play the game";
    for size in [[300.0, 40.0], [120.0, 200.0], [90.0, 45.0], [2000.0, 2000.0], [5.0, 5.0]] {
        let fits = |font_size: &i32| {
            let mut typesetter = Typesetter::new(*font_size as f32);
            advance("game", *font_size as f32) <= size[0]
                && typesetter.shape(text).measure(Some(size[0]))[1] <= size[1]
        };
        let mut fixed = Typesetter::new((8..=60).rfind(fits).unwrap_or(8) as f32);
        let mut automatic = Typesetter::new(16.0);
        automatic.style.text_auto_size = TextAutoSize::BestFit(8.into(), 60.into());
        assert_eq!(
            glyphs(&automatic.shape(text), &automatic.frame(size)),
            glyphs(&fixed.shape(text), &fixed.frame(size))
        );
    }
}

#[test]
fn a_raster_scale_gives_the_images_of_the_size_shown() {
    let mut small = Typesetter::new(10.0);
    let scaled = glyphs(&small.shape("Crisp"), &small.frame([1000.0, 1000.0]).raster_scale(4.0));
    for (scaled, large) in scaled.iter().zip(Typesetter::new(40.0).glyphs("Crisp")) {
        assert_eq!((scaled.key, scaled.x, scaled.y, scaled.pixel_size), (large.key, large.x, large.y, 0.25));
    }
}

#[test]
fn a_huge_glyph_is_stretched_from_an_image_that_fits_an_atlas() {
    let mut typesetter = Typesetter::new(2048.0);
    let glyph = typesetter.glyphs("H")[0];
    let image = typesetter.engine.rasterize(glyph.key).unwrap();
    // Inter's capitals are 2048 units high, of 2816.
    assert_eq!((glyph.pixel_size, image.height), (4.0, (512.0_f32 * 2048.0 / 2816.0).ceil() as u32));
}

#[test]
fn glyphs_are_placed_to_a_quarter_pixel() {
    let mut typesetter = Typesetter::new(20.0);
    let mut centre = |shift: f32| {
        let mut canvas = Canvas::new(60, 30);
        canvas.write(&mut typesetter, &format!("<space={shift}>l"), 0);
        (0..60).map(|x| canvas.at(x, 12)[3] * x as f32).sum::<f32>() / canvas.row_sum(12, 3)
    };
    let origin = centre(0.0);
    for shift in [0.25, 0.5, 0.75, 1.0] {
        assert!((centre(shift) - origin - shift).abs() < 0.08);
    }
}
