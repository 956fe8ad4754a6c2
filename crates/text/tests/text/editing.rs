//! The editor and the caret map.

use uitk_asset::{InheritedStyle, WhiteSpace};
use uitk_text::edit::{Caret, CaretMap, EditKind, TextEditor, Unit, grapheme_boundaries};
use uitk_text::{TextDirection, TextEngine, TextFrame, TextOptions};

use crate::support::{DEJAVU, Typesetter, assert_near, file};

fn map(text: &str, width: f32, direction: TextDirection) -> CaretMap {
    let style = InheritedStyle { white_space: WhiteSpace::Normal, ..InheritedStyle::default() };
    let options = TextOptions { editable: true, direction, ..TextOptions::default() };
    let shaped = TextEngine::default().shape(text, &style, 1.0, options);
    CaretMap::new(&shaped, &TextFrame::new([width, 100.0], &style, 1.0), [0.0; 2], 1.0)
}

/// The carets that one arrow key passes, until it goes no further.
fn walk(map: &CaretMap, start: Caret, rightward: bool) -> Vec<Caret> {
    let next = |caret: &Caret| Some(map.step(*caret, rightward)).filter(|next| next != caret);
    std::iter::successors(Some(start), next).take(100).collect()
}

fn offsets(carets: &[Caret]) -> Vec<usize> {
    carets.iter().map(|caret| caret.index).collect()
}

#[test]
fn arrows_stop_once_at_each_grapheme_across_wraps_and_breaks() {
    for text in ["e\u{301}👩‍👩‍👧🇩🇪🇫🇷", "wrapped words go down", "a\n\nb\r\n", "unbreakableword", ""]
    {
        let map = map(text, 60.0, TextDirection::LeftToRight);
        let mut boundaries: Vec<_> = grapheme_boundaries(text).collect();
        assert_eq!(offsets(&walk(&map, Caret::before(0), true)), boundaries, "{text}");
        boundaries.reverse();
        let end = map.step_lines(Caret::before(0), 999.0, 99);
        assert_eq!(offsets(&walk(&map, end, false)), boundaries, "{text}");
    }
}

#[test]
fn a_ligature_is_shared_out_among_its_graphemes() {
    let Some(font) = file(DEJAVU) else { return };
    let mut typesetter = Typesetter::with_font(20.0, &font);
    let clusters = typesetter.clusters("ffi", 100.0);
    assert_eq!(clusters.len(), 1);
    let map = CaretMap::new(&typesetter.shape("ffi"), &typesetter.frame([100.0; 2]), [0.0; 2], 1.0);
    assert_eq!(offsets(&walk(&map, Caret::before(0), true)), [0, 1, 2, 3]);
    assert_near(map.caret_rect(Caret::before(1)).left, clusters[0].rect.right / 3.0);
}

#[test]
fn arrows_follow_the_screen_through_both_directions() {
    // It is shown as "ab", then the three Hebrew letters from the last to the first, then "c".
    let mixed = map("abאבגc", 500.0, TextDirection::LeftToRight);
    let carets = walk(&mixed, Caret::before(0), true);
    assert_eq!(offsets(&carets), [0, 1, 2, 6, 4, 2, 9]);
    assert!(carets.is_sorted_by(|a, b| mixed.caret_rect(*a).left < mixed.caret_rect(*b).left));
    let mut bands = 0;
    mixed.range_rects(1..4, |_| bands += 1);
    assert_eq!(bands, 2);

    let hebrew = map("אב\nג", 500.0, TextDirection::RightToLeft);
    assert_eq!(offsets(&walk(&hebrew, Caret::before(0), false)), [0, 2, 4, 5, 7]);
    assert_eq!(hebrew.caret_at([-5.0, 5.0]).index, 4);
    assert_eq!(hebrew.caret_at([499.0, 5.0]).index, 0);
}

#[test]
fn the_end_of_a_wrapped_line_stays_on_that_line() {
    let map = map("wrapped words", 70.0, TextDirection::LeftToRight);
    let end = map.line_edge(Caret::before(0), true);
    assert_eq!(end.index, 8);
    assert!(map.caret_rect(end).top == 0.0 && map.caret_rect(Caret::before(8)).top > 10.0);
}

#[test]
fn words_follow_unicodes_rules() {
    let text = "can't stop, 3.14\nnext";
    let words = [2, 5, 10, 13, 21].map(|index| &text[Unit::Word.around(text, index)]);
    assert_eq!(words, ["can't", " ", ",", "3.14", "next"]);
    assert_eq!(&text[Unit::Paragraph.around(text, 16)], "can't stop, 3.14");
}

#[test]
fn undo_and_redo_pass_only_through_texts_that_there_were() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..50 {
        let (mut editor, mut texts) = (TextEditor::default(), vec![String::new()]);
        for _ in 0..60 {
            if random.u8(..4) == 0 {
                editor.select(random.usize(..30), Caret::before(random.usize(..30)));
            }
            let (text, selection) = (editor.text(), editor.selection());
            let (range, inserted, kind) = match random.u8(..4) {
                0 => (Unit::Grapheme.start_before(text, selection.end)..selection.end, "", EditKind::Erasing),
                1 => (selection.start..Unit::Word.end_after(text, selection.start), "", EditKind::Erasing),
                _ => (selection, random.choice(["a", " ", "\u{301}", "🇩", "\n"]).unwrap(), EditKind::Typing),
            };
            texts.push([&text[..range.start], inserted, &text[range.end..]].concat());
            editor.replace(range, inserted, kind);
            assert_eq!(Some(editor.text()), texts.last().map(String::as_str));
            assert!(grapheme_boundaries(editor.text()).any(|boundary| boundary == editor.caret().index));
        }
        let mut earlier = texts.iter().rev();
        while editor.undo() {
            assert!(earlier.any(|text| text == editor.text()));
        }
        assert_eq!(editor.text(), "");
        while editor.redo() {}
        assert_eq!(Some(editor.text()), texts.last().map(String::as_str));
    }
}
