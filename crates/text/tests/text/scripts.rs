//! Right-to-left and complex scripts, CJK and emoji.

use uitk_asset::{Color, TextAlign, TextShadow};
use uitk_text::{GlyphFormat, TextDirection};

use crate::canvas::Canvas;
use crate::support::*;

fn with_fallback(size: f32, file: Vec<u8>) -> Typesetter {
    let mut typesetter = Typesetter::new(size);
    typesetter.engine.add_fallback_font(file).unwrap();
    typesetter
}

/// The characters of each line from left to right.
fn visual(typesetter: &mut Typesetter, text: &str, width: f32) -> Vec<String> {
    let mut clusters = typesetter.clusters(text, width);
    clusters.sort_by(|a, b| a.line.cmp(&b.line).then(a.rect.left.total_cmp(&b.rect.left)));
    let lines = clusters.chunk_by(|a, b| a.line == b.line);
    lines.map(|line| line.iter().map(|cluster| &text[cluster.text.clone()]).collect()).collect()
}

fn ids(typesetter: &mut Typesetter, text: &str) -> Vec<u16> {
    typesetter.glyphs(text).iter().map(|glyph| glyph.key.glyph_id()).collect()
}

#[test]
fn hebrew_is_reordered_line_by_line() {
    let Some(file) = noto("Hebrew") else { return };
    let mut typesetter = with_fallback(20.0, file);
    assert_eq!(visual(&mut typesetter, "ab אב 12 גד!", 1000.0), ["ab דג 12 בא!"]);
    typesetter.options.direction = TextDirection::RightToLeft;
    assert_eq!(visual(&mut typesetter, "ab אב 12 גד!", 1000.0), ["!דג 12 בא ab"]);
    assert_eq!(visual(&mut typesetter, "אבג דהו זחט", 80.0), [" והד גבא", "טחז"]);
    typesetter.style.text_align = TextAlign::UpperRight;
    assert_near(typesetter.clusters("אבג דהו זחט", 80.0)[0].rect.right, 80.0);
    assert_near(typesetter.clusters("<indent=9>אבג", 80.0)[0].rect.right, 71.0);
    assert_eq!(ids(&mut typesetter, "("), [glyph_of(')')]);
    typesetter.options.direction = TextDirection::Auto;
    assert_eq!(visual(&mut typesetter, "ab!\u{2029}אב!", 1000.0), ["ab!\u{2029}", "!בא"]);
}

#[test]
fn arabic_joins_even_across_tags() {
    let Some(file) = noto("Arabic") else { return };
    let mut typesetter = with_fallback(20.0, file);
    let joined = ids(&mut typesetter, "سمع");
    assert!(!joined.contains(&ids(&mut typesetter, "م")[0]));
    for text in ["س<color=red>م</color>ع", "س<b>م</b>ع"] {
        let mut tagged = ids(&mut typesetter, text);
        tagged.reverse();
        assert_eq!(tagged, joined);
    }
}

#[test]
fn devanagari_forms_conjuncts_and_moves_its_vowel() {
    let Some(file) = noto("Devanagari") else { return };
    let mut typesetter = with_fallback(20.0, file);
    assert_eq!(ids(&mut typesetter, "क्ष").len(), 1);
    assert_eq!(ids(&mut typesetter, "कि")[1], ids(&mut typesetter, "क")[0]);
    assert_eq!(typesetter.lines("किकि", 1.0), ["कि", "कि"]);
}

#[test]
fn thai_wraps_between_words() {
    let Some(file) = noto("Thai") else { return };
    let mut typesetter = with_fallback(20.0, file);
    let width = typesetter.measure("ภาษาไท")[0];
    assert_eq!(typesetter.lines("ภาษาไทย", width), ["ภาษา", "ไทย"]);
}

#[test]
fn japanese_wraps_between_characters_but_not_before_a_full_stop() {
    let Some(file) = file(JAPANESE) else { return };
    let mut typesetter = with_fallback(20.0, file);
    assert_eq!(typesetter.lines("日本語です。次の「文」", 100.0), ["日本語で", "す。次の", "「文」"]);
    assert_eq!(typesetter.lines("日本語Hello", 100.0), ["日本語", "Hello"]);
    assert_eq!(typesetter.engine.take_problems(), []);
}

#[test]
fn emoji_sequences_are_single_colour_glyphs() {
    let Some(file) = file(EMOJI) else { return };
    let mut typesetter = with_fallback(32.0, file);
    let mut formats = |text| {
        let glyphs = typesetter.glyphs(text);
        glyphs.iter().map(|glyph| typesetter.engine.rasterize(glyph.key).unwrap().format).collect::<Vec<_>>()
    };
    for emoji in ["😀", "👍🏽", "👨‍👩‍👧", "🇯🇵", "1\u{FE0F}\u{20E3}", "❤\u{FE0F}"] {
        assert_eq!(formats(emoji), [GlyphFormat::Color], "{emoji}");
    }
    assert_eq!(formats("1#©"), [GlyphFormat::Coverage; 3]);

    let mut canvas = Canvas::new(60, 50);
    canvas.write(&mut typesetter, "🟥", 0);
    let [red, green, _, alpha] = canvas.at(30, 22);
    assert!(red > 0.8 && green < 0.4 && alpha > 0.99);
    assert!(canvas.pixels.iter().all(|pixel| pixel[0] <= pixel[3]), "premultiplied");
    typesetter.style.text_shadow = TextShadow { x: 1.0, y: 1.0, blur: 0.0, color: Color::BLACK };
    let shadow = typesetter.glyphs("😀")[0].key;
    assert_eq!(typesetter.engine.rasterize(shadow).unwrap().format, GlyphFormat::Coverage);
}

#[test]
fn layered_colour_glyphs_follow_their_gradients() {
    let mut typesetter = Typesetter::with_font(100.0, font_test_data::COLRV0V1);
    // This glyph repeats a gradient from red to blue once across its width.
    let key = typesetter.glyphs("\u{F0100}")[0].key;
    let image = typesetter.engine.rasterize(key).unwrap();
    let row: Vec<_> = image
        .pixels
        .chunks(4)
        .skip((image.height / 2 * image.width) as usize)
        .take(image.width as usize)
        .collect();
    let opaque: Vec<_> = row.iter().filter(|pixel| pixel[3] == 255).collect();
    assert!(
        opaque[0][0] > 240
            && opaque[opaque.len() - 1][2] > 240
            && opaque[opaque.len() / 2][0].abs_diff(128) < 8
    );

    let font = harfrust::Font::new(font_test_data::COLRV0V1, 0).unwrap();
    let all: String = font.charmap().unicodes().filter_map(|(code, _)| char::from_u32(code)).collect();
    let mut canvas = Canvas::new(1000, 560);
    canvas.write(&mut Typesetter::with_font(40.0, font_test_data::COLRV0V1), &all, 0);
    canvas.keep("layered-colour");
}

#[test]
fn a_page_of_scripts_lacks_no_glyph() {
    let mut typesetter = Typesetter::new(28.0);
    for font in
        ["Arabic", "Hebrew", "Devanagari", "Thai"].map(noto).into_iter().chain([file(JAPANESE), file(EMOJI)])
    {
        let Some(font) = font else { return };
        typesetter.engine.add_fallback_font(font).unwrap();
    }
    typesetter.options.direction = TextDirection::Auto;
    let (mut canvas, mut top) = (Canvas::new(700, 520), 4);
    for text in [
        "مرحبا <color=#c00>بالعالم</color> (123) <b>كِتَابٌ</b> uitk لا إله",
        "שָׁלוֹם <u>עולם</u>, version 2.0!",
        "नमस्ते दुनिया, क्षत्रिय <b>हिन्दी</b> किताब",
        "สวัสดีชาวโลก ที่นี่",
        "日本語の文章は、文字の間で折り返します。「句読点」は行頭に来ません。",
        "Emoji 😀 👍🏽 👨‍👩‍👧 🇯🇵 1\u{FE0F}\u{20E3} ❤\u{FE0F} <size=14>small 😀</size> Z\u{351}\u{316}a\u{308}q\u{301}",
    ] {
        top = canvas.write(&mut typesetter, text, top);
    }
    typesetter.style.text_shadow = TextShadow { x: 2.0, y: 2.0, blur: 2.0, color: Color::BLACK };
    (typesetter.style.color, typesetter.style.text_outline_width, typesetter.style.text_outline_color) =
        (Color::WHITE, 2.into(), Color::BLACK);
    canvas.write(&mut typesetter, "<size=56>😀 日本 مرحبا हिन्दी", top);
    canvas.keep("scripts");
    assert_eq!(typesetter.engine.take_problems(), []);
}
