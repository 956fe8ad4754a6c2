//! Sizes measured in Unity, and the rules behind them.

use uitk_asset::{FontStyle, WhiteSpace};

use crate::support::*;

#[test]
fn widths_are_those_measured_in_unity() {
    let mut typesetter = Typesetter::new(14.0);
    let widths = [
        ("R", 9),
        ("Off", 21),
        ("Play", 28),
        ("Repeat", 47),
        ("Loading", 53),
        ("Medium", 53),
        ("Has child", 61),
        ("Password", 65),
        ("Read only", 66),
    ];
    for (text, width) in widths {
        assert_eq!(typesetter.measure(text), [width as f32, 17.0], "{text}");
    }
}

#[test]
fn wrapped_text_reports_how_far_its_longest_line_came() {
    let text = Typesetter::new(13.0).shape("Body text for card 0 with a few words");
    assert_eq!(text.measure(None), [231.0, 16.0]);
    assert_eq!(text.measure(Some(182.0)), [179.0, 32.0]);
    assert_eq!(text.measure(Some(231.0)), [231.0, 16.0]);
}

#[test]
fn a_line_is_set_at_a_whole_size_and_rounded_up() {
    for (size, height) in [(10.0, 13.0), (13.0, 16.0), (14.0, 17.0), (15.0, 19.0)] {
        assert_eq!(Typesetter::new(size).measure("x")[1], height);
    }
    let mut typesetter = Typesetter::new(28.0);
    typesetter.scale = 4.0 / 3.0;
    assert_near(typesetter.measure("x")[1] / typesetter.scale, 33.75);
    for scale in [0.75, 1.0, 1.25, 1.5, 2.0] {
        for size in 1..=100 {
            (typesetter.scale, typesetter.style.font_size) = (scale, size.into());
            let pixels = f64::from(size as f32 * scale).round();
            assert_eq!(f64::from(typesetter.measure("x")[1]), (1.2099 * pixels).ceil(), "{size} at {scale}");
        }
    }
}

#[test]
fn only_the_total_height_is_rounded() {
    assert_eq!(Typesetter::new(12.0).measure("a\nb\nc")[1], 44.0);
}

#[test]
fn an_exact_width_gains_a_pixel() {
    assert_eq!(Typesetter::new(14.0).measure("<space=40>")[0], 41.0);
}

#[test]
fn the_bound_is_rounded_down_and_never_exceeded() {
    let text = Typesetter::new(14.0).white_space(WhiteSpace::NoWrap).shape("Password");
    assert_eq!(text.measure(Some(40.9)), [40.0, 17.0]);
    assert_eq!(text.measure(Some(40.99999)), [41.0, 17.0]);
    assert_eq!(text.measure(Some(-3.0)), [0.0, 17.0]);
}

#[test]
fn only_editable_text_keeps_an_empty_last_line() {
    let mut typesetter = Typesetter::new(14.0);
    assert_eq!([typesetter.measure(""), typesetter.measure("<b></b>")], [[0.0; 2]; 2]);
    assert_eq!(typesetter.measure("R\n"), [9.0, 17.0]);
    typesetter.options.editable = true;
    assert_eq!([typesetter.measure(""), typesetter.measure("R\n")], [[0.0, 17.0], [9.0, 34.0]]);
    let caret = typesetter.clusters("R\n", 100.0).pop().unwrap();
    assert_eq!((caret.text, caret.line, caret.rect.left), (2..2, 1, 0.0));
}

#[test]
fn spaces_are_kept_and_trailing_ones_count_only_when_preformatted() {
    let modes = [
        (WhiteSpace::Normal, "  a   b"),
        (WhiteSpace::NoWrap, "  a   b"),
        (WhiteSpace::Pre, "  a   b  "),
        (WhiteSpace::PreWrap, "  a   b  "),
    ];
    for (mode, counted) in modes {
        assert_eq!(
            Typesetter::new(14.0).white_space(mode).measure("  a   b  ")[0],
            advance(counted, 14.0).ceil()
        );
    }
}

#[test]
fn spacings_are_hundredths_of_an_em() {
    let mut typesetter = Typesetter::new(20.0);
    typesetter.style.letter_spacing = 10.into();
    assert_eq!(typesetter.measure("Hello")[0], (advance("Hello", 20.0) + 4.0 * 2.0).ceil());
    (typesetter.style.letter_spacing, typesetter.style.word_spacing) = (0.into(), 50.into());
    assert_near(typesetter.end("a b\u{A0}c"), advance("a b\u{A0}c", 20.0) + 2.0 * 10.0);
    typesetter.style.paragraph_spacing = 100.into();
    assert_eq!(typesetter.measure("a\nb\u{2029}c\u{2028}d")[1], (4.0 * 20.0 * LINE + 2.0 * 20.0).ceil());
    assert_eq!(typesetter.shape("a b").measure(Some(15.0))[1], (2.0 * 20.0 * LINE).ceil());
}

#[test]
fn synthesised_bold_is_wider_and_italic_is_not() {
    let mut typesetter = Typesetter::new(100.0);
    typesetter.style.font_style = FontStyle::Bold;
    assert_near(typesetter.end("Hello"), advance("Hello", 100.0) + 5.0 * 7.0);
    typesetter.style.font_style = FontStyle::Italic;
    assert_near(typesetter.end("Hello"), advance("Hello", 100.0));
}

#[test]
fn tabs_go_to_the_next_multiple_of_ten_spaces() {
    let stop = 10.0 * advance(" ", 16.0);
    let clusters = Typesetter::new(16.0).clusters("a\tb\t\tc", 1000.0);
    assert_near(clusters[2].rect.left, stop);
    assert_near(clusters[5].rect.left, 3.0 * stop);
}

#[test]
fn escapes_are_replaced_only_on_request() {
    let mut typesetter = Typesetter::new(14.0);
    let source = r"a\n\t\v\r\\n\u00e9\U0001F600\uD83D\uDE00 \q\u12\uD83D\u+123\";
    assert_eq!(typesetter.shape(source).text(), source);
    typesetter.options.parse_escapes = true;
    assert_eq!(typesetter.shape(source).text(), "a\n\t\u{B}\r\\né😀😀 \\q\\u12\\uD83D\\u+123\\");
}
