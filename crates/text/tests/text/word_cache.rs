//! Joining cached words must give what shaping the whole run does.

use crate::support::*;

const LATIN: &[&str] = &[
    "A", "V", "T", "Y", "f", "r", "P.", "office", "fi", "ff", "To", "AVATAR", "way,", "\"Yes\"", "'", "3",
    "x", "12", "-", "->", "(", ")", ":", "/", "1/2", "@", "W", "j", "", "", "*", "L", "7", ".",
];

/// Returns how many times the shaper runs for the same texts at another size.
fn compare(file: &[u8], vocabulary: &[&str]) -> u64 {
    let font = harfrust::Font::new(file.to_vec(), 0).unwrap();
    // At this size a font unit is a pixel, and above 48 pixels positions are whole.
    let mut typesetter = Typesetter::with_font(font.units_per_em().into(), file);
    typesetter.options.direction = uitk_text::TextDirection::Auto;
    let (mut random, mut texts) = (fastrand::Rng::with_seed(7), Vec::new());
    for _ in 0..600 {
        let words: Vec<_> = (0..random.usize(1..9)).map(|_| *random.choice(vocabulary).unwrap()).collect();
        let text = words.join(" ");
        let whole = shape_whole(&font, &text);
        let mut expected: Vec<(usize, f32)> = Vec::new();
        let mut expected_ids = Vec::new();
        for (info, position) in whole.glyph_infos().iter().zip(whole.glyph_positions()) {
            match expected.last_mut() {
                Some(last) if last.0 == info.cluster as usize => last.1 += position.x_advance as f32,
                _ => expected.push((info.cluster as usize, position.x_advance as f32)),
            }
            expected_ids.extend(
                (text.as_bytes()[info.cluster as usize] != b' ')
                    .then_some((info.cluster, info.glyph_id as u16)),
            );
        }
        expected.sort_by_key(|cluster| cluster.0);
        expected_ids.sort_by_key(|glyph| glyph.0);

        let (shaped, frame) = (typesetter.shape(&text), typesetter.frame([1e6, 1e6]));
        let found = clusters(&shaped, &frame);
        assert_eq!(found.len(), expected.len(), "{text:?}");
        for (cluster, (start, advance)) in found.iter().zip(expected) {
            assert_eq!(cluster.text.start, start, "{text:?}");
            assert!(
                (cluster.rect.right - cluster.rect.left - advance).abs() < 0.1,
                "{text:?} at {start}: {cluster:?}, not {advance}"
            );
        }
        let ids = glyphs(&shaped, &frame).into_iter().map(|glyph| glyph.key.glyph_id());
        assert!(ids.eq(expected_ids.iter().map(|glyph| glyph.1)), "{text:?}");
        texts.push(text);
    }
    let calls = typesetter.engine.counters().shaper_calls;
    typesetter.style.font_size = 12.into();
    texts.iter().for_each(|text| drop(typesetter.shape(text)));
    typesetter.engine.counters().shaper_calls - calls
}

#[test]
fn inter_with_its_rules_across_spaces() {
    let font = harfrust::Font::new(INTER, 0).unwrap();
    let dash = |text| shape_whole(&font, text).glyph_infos()[2].glyph_id;
    assert_ne!(dash("A - V"), dash("r - j"), "the font must have a rule that crosses a space");
    compare(INTER, LATIN);
}

#[test]
fn latin_fonts_that_kern_spaces_or_do_not() {
    let paths = [
        DEJAVU,
        "corpus/RadratSoftworks+nofun/Assets/TextMesh Pro/Fonts/LiberationSans.ttf",
        "corpus/llamacademy+dino-attack/Assets/LlamAcademy/Dinos/Vendor/Fonts/Labrada-VariableFont_wght.ttf",
        "corpus/techmania-team+techmania/TECHMANIA/Assets/Fonts/Lato/Lato-Regular.ttf",
        "corpus/techmania-team+techmania/TECHMANIA/Assets/Fonts/Noto Sans/NotoSans-Regular.ttf",
    ];
    for path in paths {
        let Some(file) = file(path) else { continue };
        assert_eq!(compare(&file, LATIN), 0, "{path} was not served from the cache");
    }
}

#[test]
fn complex_scripts() {
    let vocabularies: [(&str, &[&str]); 3] = [
        ("Arabic", &["مرحبا", "بالعالم", "لا", "الله", "كِتَاب", "و", "ر", "في"]),
        ("Hebrew", &["שלום", "עוֹלָם", "ל", "בְּרֵאשִׁית"]),
        ("Devanagari", &["नमस्ते", "दुनिया", "क्षत्रिय", "कि", "र्क", "हिन्दी"]),
    ];
    for (script, vocabulary) in vocabularies {
        let Some(file) = noto(script) else { continue };
        compare(&file, vocabulary);
    }
}
