//! Times the text of an inventory of 1,000 cards, and typing: `cargo run --release --example text_speed [FONT]`.

use std::hint::black_box;
use std::sync::Arc;
use std::time::{Duration, Instant};

use uitk_asset::{Assets, Bundle, Font, FontSource, InheritedStyle};
use uitk_text::edit::{Caret, CaretMap};
use uitk_text::{ShapedText, TextEngine, TextFrame, TextOptions, TextRect};

fn best_of(runs: usize, mut work: impl FnMut()) -> Duration {
    let time = |_| {
        let start = Instant::now();
        work();
        start.elapsed()
    };
    (0..runs).map(time).min().unwrap_or_default()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut assets = Assets::default();
    let mut style = InheritedStyle { font_size: 12.into(), ..InheritedStyle::default() };
    if let Some(path) = std::env::args().nth(1) {
        assets.files.insert("font".into(), std::fs::read(path)?.into());
        assets
            .fonts
            .insert("font".into(), Arc::new(Font::new(FontSource::File { file: "font".into(), index: 0 })));
        style.font = "font".into();
    }
    let bundle = Bundle::new(assets)?;
    let options = TextOptions { rich: true, ..TextOptions::default() };
    let card = |index: usize| {
        let description = format!("A sturdy blade forged in the northern hills by master smiths {index}");
        [format!("Item {index}"), format!("x{}", index % 99 + 1), description, "Equip".into()]
    };
    let texts: Vec<String> = (0..1000).flat_map(card).collect();

    let load = |engine: &mut TextEngine| -> Vec<ShapedText> {
        let shaped: Vec<_> = texts.iter().map(|text| engine.shape(text, &style, 1.0, options)).collect();
        for width in [None, Some(166.0), Some(166.0)] {
            shaped.iter().for_each(|text| _ = black_box(text.measure(width)));
        }
        shaped
    };
    println!("4,000 texts, cold: {:?}", best_of(100, || drop(load(&mut TextEngine::new(&bundle)))));
    let mut engine = TextEngine::new(&bundle);
    let shaped = load(&mut engine);
    println!("{:?}", engine.counters());
    println!("4,000 texts, words known: {:?}", best_of(100, || drop(load(&mut engine))));

    let mut number = 1000;
    let rename = || {
        for _ in 0..100 {
            number += 1;
            black_box(engine.shape(&format!("Item {number}"), &style, 1.0, options));
        }
    };
    println!("one new short text: {:?}", best_of(100, rename) / 100);
    let frame = TextFrame::new([166.0, 44.0], &style, 1.0);
    let paint = || shaped.iter().for_each(|text| text.paint(&frame, |paint| _ = black_box(paint)));
    println!("painting 4,000 texts: {:?}", best_of(100, paint));
    let bound = || shaped.iter().for_each(|text| _ = black_box(text.ink_bounds(&frame)));
    println!("ink bounds of 4,000 texts: {:?}", best_of(100, bound));

    let mut score = 1_000_000;
    let mut relabel = || {
        for _ in 0..200 {
            score += 1;
            let text = engine.shape(&format!("Score {score}"), &style, 1.0, options);
            black_box((text.measure(Some(166.0)), text.ink_bounds(&frame)));
            text.paint(&frame, |paint| _ = black_box(paint));
        }
    };
    println!("200 new labels: {:?}", best_of(5, || (0..100).for_each(|_| relabel())) / 100);
    for (length, separator) in
        [1_000, 10_000, 100_000].into_iter().flat_map(|length| [(length, '\n'), (length, ' ')])
    {
        let sentence = format!("A sturdy blade forged in the hills, by the smiths{separator}");
        let mut text = sentence.repeat(length / sentence.len() + 1);
        let time = best_of(100, || type_into(&mut text, &mut engine, &style));
        println!("typing into {length} characters, with {separator:?} between sentences: {time:?}");
    }
    Ok(())
}

/// What a text field asks of this crate after a key press in the middle of its text, with 20 lines in sight.
fn type_into(text: &mut String, engine: &mut TextEngine, style: &InheritedStyle) {
    let middle = text.len() / 2;
    text.insert(middle, if text.len().is_multiple_of(6) { ' ' } else { 'e' });
    let shaped = engine.shape(text, style, 1.0, TextOptions { editable: true, ..TextOptions::default() });
    let frame = TextFrame::new([400.0, shaped.measure(Some(400.0))[1]], style, 1.0);
    let caret = CaretMap::new(&shaped, &frame, [0.0; 2], 1.0).caret_rect(Caret::before(middle));
    let seen = TextRect { left: 0.0, top: caret.top - 150.0, right: 400.0, bottom: caret.top + 150.0 };
    black_box(shaped.ink_bounds(&frame));
    shaped.paint(&frame.seen_within(seen), |paint| _ = black_box(paint));
}
