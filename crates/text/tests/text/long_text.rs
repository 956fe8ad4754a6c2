//! A long text is revised rather than shaped anew, and painted only where it is seen.

use uitk_asset::{LineAlign, WhiteSpace};
use uitk_text::edit::{Caret, CaretMap};
use uitk_text::{TextDirection, TextRect};

use crate::support::*;

const ASCII: [&str; 14] = [
    "AVA ",
    "To ",
    "office ",
    " ",
    "well-known ",
    "-",
    "f",
    "i",
    "T",
    ". ",
    "\t",
    "W",
    "unbreakablyoverlongword",
    "12 ",
];
const OTHER: [&str; 12] =
    ["\n", "\n", "\r", "\n\n", "é", "\u{301}", "אב ", "Жук ", "漢字", "\u{AD}", "\u{2028}", "“"];

/// The plain twin is an engine that has never seen the text before.
#[test]
fn a_revised_text_equals_a_fresh_one() {
    let dejavu = file(DEJAVU);
    for seed in 0..8 {
        let mut random = fastrand::Rng::with_seed(seed);
        let pool: Vec<_> = ASCII.iter().chain(&OTHER[..[0, 4, 12, 12][seed as usize % 4]]).copied().collect();
        let white_space = random.choice([WhiteSpace::Normal, WhiteSpace::PreWrap, WhiteSpace::Pre]).unwrap();
        let direction =
            random.choice([TextDirection::LeftToRight, TextDirection::Auto, TextDirection::RightToLeft]);
        let [mut reviser, mut twin] = [(); 2].map(|()| {
            let font = dejavu.as_deref().filter(|_| seed >= 4).unwrap_or(INTER);
            let mut typesetter = Typesetter::with_font(14.0, font).white_space(white_space);
            (typesetter.options.editable, typesetter.options.direction) = (seed % 3 > 0, direction.unwrap());
            typesetter.style.line_align = LineAlign::Justify;
            typesetter
        });
        let mut pieces: Vec<_> = (0..450).map(|_| *random.choice(&pool).unwrap()).collect();
        // The twin cannot revise a text that is still held.
        let mut held = Vec::new();
        for _ in 0..12 {
            let at = [0, pieces.len(), random.usize(..pieces.len())][random.usize(..8).min(2)];
            let added: Vec<_> = (0..random.usize(..3)).map(|_| *random.choice(&pool).unwrap()).collect();
            let removed = random.usize(..3);
            pieces.splice(at.saturating_sub(removed)..at, added);
            let text = pieces.concat();
            let (revised, fresh) = (reviser.shape(&text), twin.shape(&text));
            assert!(revised.is_long());
            for width in [70.0, 300.0] {
                let frame = twin.frame([width, 500.0]);
                assert_eq!(revised.measure(Some(width)), fresh.measure(Some(width)), "seed {seed}");
                assert!(clusters(&revised, &frame) == clusters(&fresh, &frame), "seed {seed}: {text:?}");
            }
            let frame = twin.frame([300.0, 500.0]);
            let [ours, theirs] = [&revised, &fresh].map(|text| {
                glyphs(text, &frame)
                    .into_iter()
                    .map(|glyph| (glyph.key.glyph_id(), glyph.x, glyph.y))
                    .collect::<Vec<_>>()
            });
            assert!(ours == theirs && revised.measure(None) == fresh.measure(None), "seed {seed}");
            held.push(fresh);
        }
    }
}

#[test]
fn remembered_breaks_are_those_of_a_short_text() {
    let mut typesetter = Typesetter::new(14.0);
    let paragraph = "A well-known אב גד blade, unbreakablyoverlongword and\u{AD}so on\n";
    let (one, many) = (typesetter.lines(paragraph, 90.0), typesetter.lines(&paragraph.repeat(30), 90.0));
    assert_eq!(many, vec![one; 30].concat());
}

#[test]
fn typing_shapes_as_much_in_a_long_text_as_in_a_short_one() {
    for sentence in ["All in one paragraph. ", "“Paragraphs”, très courts.\n"] {
        let [short, long] = [50, 5000].map(|count| {
            let mut typesetter = Typesetter::new(14.0);
            let half = sentence.repeat(count / 2);
            typesetter.shape(&format!("{half}{half}")).measure(Some(300.0));
            let before = typesetter.engine.counters().bytes_shaped;
            typesetter.shape(&format!("{half}x{half}"));
            typesetter.engine.counters().bytes_shaped - before
        });
        assert!(short == long && long < 50, "{short} {long}");
    }
}

#[test]
fn only_what_is_seen_is_painted() {
    let mut typesetter = Typesetter::new(14.0);
    let text = typesetter.shape(&"Some words. ".repeat(1000));
    let frame = typesetter.frame([300.0, 100.0]);
    let part =
        glyphs(&text, &frame.seen_within(TextRect { left: 0.0, top: 900.0, right: 100.0, bottom: 1000.0 }));
    let mut needed = glyphs(&text, &frame);
    needed.retain(|glyph| (895..1015).contains(&glyph.y) && glyph.x < 102);
    assert!(needed.len() > 50 && needed.iter().all(|glyph| part.contains(glyph)));
    assert!(part.len() < 4 * needed.len(), "{}", part.len());
}

#[test]
fn carets_are_found_on_any_line() {
    let mut typesetter = Typesetter::new(14.0);
    let text = typesetter.shape(&"line\n".repeat(1000));
    let map = CaretMap::new(&text, &typesetter.frame([300.0, 100.0]), [0.0; 2], 1.0);
    for line in [7, 8, 500, 998] {
        let (caret, top) = (Caret::before(5 * line), line as f32 * 14.0 * LINE);
        assert!((map.caret_rect(caret).top - top).abs() < 0.5);
        assert_eq!(map.caret_at([0.0, top + 5.0]), caret);
        assert_eq!(map.step_lines(caret, 0.0, 1), Caret::before(5 * line + 5));
        assert_eq!(map.step(caret, false).index, 5 * line - 1);
        assert_eq!(map.lines_between(top + 5.0, top + 20.0), 5 * line..5 * line + 10);
    }
}

#[test]
fn a_selection_of_many_lines_has_a_band_on_each() {
    let mut typesetter = Typesetter::new(14.0);
    let text = typesetter.shape(&"\n".repeat(20_000));
    let map = CaretMap::new(&text, &typesetter.frame([300.0, 100.0]), [0.0; 2], 1.0);
    let mut tops = Vec::new();
    map.range_rects(0..20_000, |rect| tops.push(rect.top));
    assert!(tops.len() == 20_000 && tops.is_sorted_by(|above, below| above < below));
}
