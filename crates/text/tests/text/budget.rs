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
