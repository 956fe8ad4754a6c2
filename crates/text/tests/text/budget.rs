//! Memory, allocation and repeated work.

use std::hint::black_box;

use uitk_text::{ShapedText, TextEngine};

use crate::support::*;

const SENTENCE: &str = "A sturdy blade forged in the northern hills by master smiths";

#[test]
fn engines_and_texts_cross_threads_and_start_free() {
    fn sendable<T: Send>(_: Option<T>) {}
    sendable::<(TextEngine, ShapedText)>(None);
    assert!(allocation_counter::measure(|| drop(TextEngine::default())).bytes_total < 1024);
}

#[test]
fn a_label_of_known_words_is_small_and_needs_no_shaper_at_any_size() {
    let mut typesetter = Typesetter::new(12.0);
    typesetter.shape(SENTENCE);
    let calls = typesetter.engine.counters().shaper_calls;
    typesetter.style.font_size = 30.into();
    let used = allocation_counter::measure(|| drop(typesetter.shape(SENTENCE)));
    assert!(SENTENCE.len() == 60 && used.bytes_total < 700 && used.count_total == 3, "{used:?}");
    let counters = typesetter.engine.counters();
    assert_eq!((counters.shaper_calls, counters.texts_shaped), (calls, 2));
}

#[test]
fn equal_short_labels_share() {
    let mut typesetter = Typesetter::new(12.0);
    typesetter.shape("Equip");
    assert_eq!(allocation_counter::measure(|| drop(typesetter.shape("Equip"))).count_total, 0);
}

#[test]
fn measuring_and_painting_allocate_nothing() {
    let mut typesetter = Typesetter::new(12.0);
    for source in [SENTENCE, "<u>rich</u> <mark>אב 12 גד</mark> <a href=x>link</a>\t<sprite=1>"] {
        let (text, frame) = (typesetter.shape(source), typesetter.frame([90.0, 50.0]));
        let used = allocation_counter::measure(|| {
            black_box((text.measure(Some(90.0)), text.ink_bounds(&frame), text.link_at(&frame, [5.0; 2])));
            text.paint(&frame, |paint| _ = black_box(paint));
        });
        assert_eq!(used.count_total, 0);
    }
}

#[test]
fn caches_stay_bounded() {
    let mut typesetter = Typesetter::new(12.0);
    let used = allocation_counter::measure(|| {
        (0..60_000).for_each(|score| drop(typesetter.shape(&format!("Score {score}"))))
    });
    assert!(used.bytes_current < 4 << 20 && typesetter.engine.counters().cached_words < 20_000, "{used:?}");
    assert_near(typesetter.end("Score 17"), advance("Score 17", 12.0));
}

#[test]
fn thai_without_spaces_costs_in_proportion_to_its_length() {
    let [short, long] = [150, 900].map(|count| {
        let (mut typesetter, text) = (Typesetter::new(12.0), "ภาษาไทย".repeat(count));
        typesetter.shape("ภาษา");
        allocation_counter::measure(|| drop(typesetter.shape(&text))).bytes_total
    });
    assert!(long < 8 * short, "{short} {long}");
}

#[test]
fn a_colour_glyph_of_many_ems_is_not_drawn_in_layers() {
    let mut file = font_test_data::COLRV0V1.to_vec();
    // The table's record gives its offset after its tag and its checksum. With a quarter of the units to an em,
    // every glyph is four times as large.
    let record = file.windows(4).position(|tag| tag == b"head").unwrap();
    let head = u32::from_be_bytes(*file[record + 8..].first_chunk().unwrap()) as usize;
    file[head + 18..][..2].copy_from_slice(&250_u16.to_be_bytes());
    let mut typesetter = Typesetter::with_font(500.0, &file);
    let key = typesetter.glyphs("\u{F0100}")[0].key;
    let used = allocation_counter::measure(|| drop(typesetter.engine.rasterize(key)));
    assert!(used.bytes_max < 16 << 20, "{used:?}");
}
