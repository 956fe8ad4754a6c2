//! Tags.

use uitk_asset::{Color, FontStyle};
use uitk_text::{TextPaint, TextRect};

use crate::canvas::Canvas;
use crate::support::*;

fn colors(text: &str) -> Vec<Color> {
    Typesetter::new(14.0).glyphs(text).iter().map(|glyph| glyph.color).collect()
}

fn rects(text: &str) -> Vec<(TextRect, Color)> {
    let mut typesetter = Typesetter::new(20.0);
    let rect = |paint| if let TextPaint::Rect(rect, color) = paint { Some((rect, color)) } else { None };
    paints(&typesetter.shape(text), &typesetter.frame([1000.0, 100.0])).into_iter().filter_map(rect).collect()
}

#[test]
fn malformed_and_unknown_tags_are_shown_as_written() {
    let mut typesetter = Typesetter::new(14.0);
    let literal = [
        "<name>",
        "</name>",
        "<b",
        "a < b > c",
        "<>",
        "</>",
        "<color=nope>",
        "<color>",
        "<#12345>",
        "<size=big>",
        "<size=NaN>",
        "<size=1e30>",
        "<a>",
        "<sprite>",
        "<link=\"open>",
        "<align=up>",
        "x <b and c> y",
        "&lt;",
        "<alpha=80>",
    ];
    for text in literal {
        assert_eq!(typesetter.shape(text).text(), text);
    }
    assert_eq!(typesetter.shape("<<B>b</B></i>><style=\"H1\">c</style>").text(), "<b>c");
    assert_eq!(typesetter.shape("<noparse><b>x</b></NOPARSE><b>y").text(), "<b>x</b>y");
    typesetter.options.rich = false;
    assert_eq!(typesetter.shape("<b>x</b>").text(), "<b>x</b>");
}

#[test]
fn colours_nest_overlap_and_run_to_the_end() {
    let (red, green, black) = (Color::rgb(255, 0, 0), Color::rgba(0, 255, 0, 0x80), Color::BLACK);
    assert_eq!(
        colors("<color=red>a<#00ff0080>b</color>c</color>d<COLOR=\"#f00\">e"),
        [red, green, red, black, red]
    );
    assert_eq!(colors("<b><color=red>a</b>b</color>c"), [red, red, black]);
    assert_eq!(
        colors("<alpha=#40>a<color=red>b</color>c"),
        [Color { a: 0x40, ..black }, red, Color { a: 0x40, ..black }]
    );
}

#[test]
fn tags_that_are_never_closed_keep_working() {
    let text: String = (0..=255).map(|red| format!("<#{red:02x}0000>x")).collect();
    assert!(colors(&text).iter().map(|color| color.r).eq(0..=255));
    assert_eq!(Typesetter::new(14.0).shape(&("<i>".repeat(100_000) + "x")).text(), "x");
}

#[test]
fn tags_close_to_a_depth_of_64_and_beyond_it_the_oldest_stay_in_force() {
    for (depth, last) in [(64, 0), (65, 1), (200, 136)] {
        let opened: String = (1..=depth).map(|red| format!("<#{red:02x}0000>")).collect();
        let text = format!("{opened}x{}x", "</color>".repeat(depth.into()));
        assert_eq!(colors(&text), [depth, last].map(|red| Color::rgb(red, 0, 0)));
    }
}

#[test]
fn a_change_of_colour_moves_nothing() {
    let mut typesetter = Typesetter::new(40.0);
    assert_near(typesetter.end("A<color=red>V</color>A<alpha=#00>T"), advance("AVAT", 40.0));
}

#[test]
fn style_tags_equal_the_properties() {
    let mut typesetter = Typesetter::new(20.0);
    let tagged = [typesetter.glyphs("<b><i>ab"), typesetter.glyphs("<font-weight=700><i>ab")];
    typesetter.style.font_style = FontStyle::BoldAndItalic;
    assert_eq!(tagged, [typesetter.glyphs("ab"), typesetter.glyphs("ab")]);
    for size in ["30", "30px", "+10", "150%", "1.5em"] {
        assert_eq!(
            Typesetter::new(20.0).glyphs(&format!("<size=5><size={size}>ab")),
            Typesetter::new(30.0).glyphs("ab")
        );
    }
    let mut doubled = Typesetter::new(10.0);
    doubled.scale = 2.0;
    assert_eq!(doubled.glyphs("<size=15>ab"), Typesetter::new(30.0).glyphs("ab"));
}

#[test]
fn a_line_is_as_high_as_its_largest_text() {
    let mut typesetter = Typesetter::new(10.0);
    assert_eq!(typesetter.measure("a<size=30>b</size>\nc")[1], (40.0 * LINE).ceil());
    assert_eq!(typesetter.measure("<line-height=50>a\nb")[1], (50.0 + 10.0 * LINE).ceil());
    assert_eq!(typesetter.measure("<line-height=200%>a\nb")[1], (30.0 * LINE).ceil());
    assert_eq!(typesetter.measure("a<voffset=1em>b")[1], (10.0 + 10.0 * LINE).ceil());
    let glyphs = typesetter.glyphs("a<sup>b</sup><sub>c</sub>");
    assert!(glyphs[1].y < glyphs[0].y && glyphs[0].y < glyphs[2].y);
}

#[test]
fn case_and_character_tags() {
    let text =
        "<uppercase>aß</uppercase><lowercase>B</lowercase><smallcaps>Cd</smallcaps><nbsp><zwsp><zwj><shy>";
    assert_eq!(Typesetter::new(14.0).shape(text).text(), "ASSbCD\u{A0}\u{200B}\u{200D}\u{AD}");
    assert_near(Typesetter::new(20.0).end("<smallcaps>Hh"), advance("H", 20.0) + advance("H", 16.0));
}

#[test]
fn horizontal_tags() {
    let mut typesetter = Typesetter::new(20.0);
    let (n, m) = (advance("n", 20.0), advance("m", 20.0));
    let starts = [
        ("<cspace=3>nm", n + 3.0),
        ("<mspace=1em>nm", 20.0),
        ("n<space=2em>m", n + 40.0),
        ("n<pos=25%>m", 100.0),
        ("nn<cr>m", 0.0),
        ("1.<indent=10%>m", 40.0),
        ("<indent=30>n\nm", 30.0),
        ("<indent=30>n</indent>\nm", 0.0),
        ("<line-indent=15><margin=5>m", 20.0),
        ("<align=right><margin-right=50>m", 350.0 - m),
        ("<align=center><width=100>m", 50.0 - m / 2.0),
        ("<align=flush>n n m", 400.0 - m),
        ("<align=justified>n m", advance("n ", 20.0)),
    ];
    for (text, start) in starts {
        let found = typesetter.clusters(text, 400.0).last().unwrap().rect.left;
        assert!((found - start).abs() < 0.01, "{text}: {found}, not {start}");
    }
    assert_near(typesetter.clusters("<align=justified>n n mmmmm", 100.0)[2].rect.right, 100.0);
    assert_eq!(typesetter.lines("<width=30>n n n", 400.0), ["n n ", "n"]);
}

#[test]
fn lines_and_highlights_are_one_rectangle_each() {
    let [(mark, yellow), (underline, _), (strike, _)] =
        rects("<mark=#ffff0080><u><s>one two </s></u></mark>")[..]
    else {
        panic!()
    };
    let baseline = Typesetter::new(20.0).glyphs("o")[0].y as f32;
    assert_eq!((mark.top, mark.bottom, yellow), (0.0, 24.0, Color::rgba(255, 255, 0, 0x80)));
    assert!(underline.top > baseline && strike.bottom < baseline);
    for rect in [mark, underline, strike] {
        assert_eq!((rect.left, rect.right), (0.0, advance("one two", 20.0).round()));
    }
    assert_eq!(rects("<u>a</u> b <u>c\nd").len(), 3);
}

#[test]
fn links_are_hit_on_every_line_that_they_span() {
    let mut typesetter = Typesetter::new(20.0);
    let text = typesetter.shape("go <a href=\"https://example.com/?a=b c\">here\nnow</a> <link=7>id</link>");
    let frame = typesetter.frame([400.0, 100.0]);
    let hit = |x, y| text.link_at(&frame, [x, y]).map(|link| (&*link.target, link.is_url));
    let url = Some(("https://example.com/?a=b c", true));
    assert_eq!(
        [hit(5.0, 10.0), hit(40.0, 10.0), hit(200.0, 10.0), hit(5.0, 30.0), hit(5.0, 60.0)],
        [None, url, None, url, None]
    );
    assert_eq!(hit(advance("now i", 20.0), 30.0), Some(("7", false)));
}

#[test]
fn a_sprite_takes_an_em() {
    let mut typesetter = Typesetter::new(20.0);
    let text = typesetter.shape("<sprite=3><color=red><sprite=\"icons\" name=\"coin\" tint=1>");
    let [TextPaint::Sprite(_, plain, first), TextPaint::Sprite(rect, tint, second)] =
        paints(&text, &typesetter.frame([100.0; 2]))[..]
    else {
        panic!()
    };
    assert_eq!((first.index, plain), (Some(3), Color::WHITE));
    assert_eq!(
        (second.asset.as_deref(), second.name.as_deref(), tint),
        (Some("icons"), Some("coin"), Color::rgb(255, 0, 0))
    );
    assert_eq!((rect.left, rect.right), (20.0, 40.0));
}

#[test]
fn a_page_of_tags_stays_in_its_box() {
    let text = "Plain <b>bold</b> <i>italic</i> <b><i>both</i></b> <u>under lined</u> <s>struck</s> <mark>marked</mark> \
        <color=#c00>red</color> x<sup>2</sup> H<sub>2</sub>O <size=150%>large</size> <smallcaps>Small Caps</smallcaps> \
        <sprite=1 color=#08f> <rotate=30>turn</rotate> <mspace=0.7em>mill</mspace> 1920x1080 -> ok\n\
        1.<indent=8%>An indented item that is long enough to wrap on to a second line of the page.</indent>\n\
        <align=justified><margin=2em>Justified text between margins, with soft hy<shy>phen<shy>ation in extra<shy>ordinarily long words.";
    let (mut typesetter, mut canvas) = (Typesetter::new(20.0), Canvas::new(520, 260));
    let bottom = canvas.write(&mut typesetter, text, 4);
    assert!((bottom..260).all(|y| canvas.row_sum(y, 3) == 0.0));
    assert!((0..260).all(|y| (512..520).all(|x| canvas.at(x, y)[3] == 0.0)));
    canvas.write(
        &mut Typesetter::new(12.0),
        "Twelve pixels: <b>the quick brown fox</b> jumps over <i>the lazy dog</i>",
        bottom,
    );
    canvas.keep("rich-text");
}
