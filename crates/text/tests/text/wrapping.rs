//! Where lines break.

use uitk_asset::WhiteSpace;

use crate::support::*;

/// The lines of `text` in a box that just holds `widest`.
fn wrapped(text: &str, widest: &str) -> Vec<String> {
    Typesetter::new(20.0).lines(text, advance(widest, 20.0).ceil())
}

#[test]
fn forced_breaks_hold_in_every_mode_and_wrapping_in_two() {
    for (mode, count) in
        [(WhiteSpace::Normal, 2), (WhiteSpace::NoWrap, 1), (WhiteSpace::Pre, 1), (WhiteSpace::PreWrap, 2)]
    {
        let mut typesetter = Typesetter::new(14.0).white_space(mode);
        assert_eq!(
            typesetter.lines("a\nb\u{B}c\u{2028}d<br>e\r\nf", 1000.0),
            ["a\n", "b\u{B}", "c\u{2028}", "d\n", "e\r\n", "f"]
        );
        assert_eq!(typesetter.lines("one two", 30.0).len(), count);
    }
}

#[test]
fn lines_break_after_spaces_and_hyphens() {
    assert_eq!(wrapped("one two   three", "one two"), ["one two   ", "three"]);
    assert_eq!(wrapped("well-known", "well-kno"), ["well-", "known"]);
    assert_eq!(wrapped("is -1000", "is -100"), ["is ", "-1000"]);
    assert_eq!(wrapped("one\u{200B}two", "onetw"), ["one\u{200B}", "two"]);
    assert_eq!(wrapped("a yes/no", "a yes/n"), ["a ", "yes/no"]);
}

#[test]
fn glue_never_breaks() {
    for glue in ["\u{A0}", "\u{2007}", "\u{2011}", "\u{202F}", "\u{2060}"] {
        let text = format!("mmm aa{glue}bbb");
        assert_eq!(wrapped(&text, "mmm aa0b"), ["mmm ", &text[4..]]);
    }
    assert_eq!(wrapped("mmm <nobr>a <b>a</b> bb</nobr> cccc", "mmm a a "), ["mmm ", "a a bb ", "cccc"]);
}

#[test]
fn a_soft_hyphen_shows_only_at_a_break_that_has_room_for_it() {
    let mut typesetter = Typesetter::new(20.0);
    let text = typesetter.shape("hy\u{AD}phen\u{AD}ate");
    let hyphens = |width: f32| {
        let glyphs = glyphs(&text, &typesetter.frame([width, 100.0]));
        glyphs.iter().filter(|glyph| glyph.key.glyph_id() == glyph_of('-')).count()
    };
    assert_eq!((hyphens(1000.0), hyphens(advance("hyphen-", 20.0) + 2.0)), (0, 1));
    assert_eq!(wrapped("hy\u{AD}phen\u{AD}a", "hyphen"), ["hy\u{AD}", "phen\u{AD}a"]);
}

#[test]
fn a_word_longer_than_the_line_breaks_between_clusters() {
    assert_eq!(wrapped("a mmmmmmm", "mmm"), ["a ", "mmm", "mmm", "m"]);
    assert_eq!(wrapped("ax\u{301}b", ""), ["a", "x\u{301}", "b"]);
}

#[test]
fn wrapping_agrees_with_measuring_each_line_afresh() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut typesetter = Typesetter::new(13.0);
    for _ in 0..100 {
        let words: Vec<String> = (0..20)
            .map(|_| {
                (0..random.usize(1..7))
                    .map(|_| random.choice(['n', 'u', 'h', 'm', 'i', 'l']).unwrap())
                    .collect()
            })
            .collect();
        let width = random.u32(80..200) as f32;
        let mut expected = vec![String::new()];
        for word in &words {
            if advance(&format!("{}{word}", expected.last().unwrap()), 13.0) > width {
                expected.push(String::new());
            }
            *expected.last_mut().unwrap() += &format!("{word} ");
        }
        assert_eq!(typesetter.lines(&expected.concat(), width), expected);
    }
}
