//! Styles, fonts and ways to read a layout back.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use uitk_asset::{Assets, Bundle, Font, FontSource, InheritedStyle, WhiteSpace};
use uitk_text::{ClusterBox, PlacedGlyph, ShapedText, TextEngine, TextFrame, TextOptions, TextPaint};

pub const INTER: &[u8] = include_bytes!("../../fonts/Inter-Regular.otf");
pub const DEJAVU: &str = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
pub const JAPANESE: &str = "/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf";
pub const EMOJI: &str = "/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf";
/// Unity's line height for its default font, in em.
pub const LINE: f32 = 1.2099;

/// A file by its absolute path, or its path in the test data. `None` skips the test.
pub fn file(path: &str) -> Option<Vec<u8>> {
    let default = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared");
    let path = std::env::var_os("UITK_TEST_DATA").map_or_else(default, PathBuf::from).join(path);
    let bytes = std::fs::read(&path).ok();
    if bytes.is_none() {
        assert!(std::env::var_os("UITK_REQUIRE_TEST_DATA").is_none(), "{} is missing", path.display());
        println!("skipped: {} is missing", path.display());
    }
    bytes
}

pub fn noto(script: &str) -> Option<Vec<u8>> {
    let folder = "corpus/sinanata+unity-ui-toolkit-design-system/Assets/Showcase/Resources/DsFonts";
    file(&format!("{folder}/NotoSans{script}/NotoSans{script}.ttf"))
}

pub fn font(file: &str) -> Font {
    Font::new(FontSource::File { file: file.into(), index: 0 })
}

pub fn bundle(fonts: &[(&str, Font)], files: &[(&str, &[u8])]) -> Bundle {
    let fonts = fonts.iter().map(|(name, font)| (name.to_string(), Arc::new(font.clone()))).collect();
    let files = files.iter().map(|(name, bytes)| (name.to_string(), bytes.to_vec().into())).collect();
    Bundle::new(Assets { fonts, files, ..Assets::default() }).unwrap()
}

/// The advance of a text in Inter at a size, straight from the shaper.
pub fn advance(text: &str, size: f32) -> f32 {
    let font = harfrust::Font::new(INTER, 0).unwrap();
    let buffer = shape_whole(&font, text);
    let units: i32 = buffer.glyph_positions().iter().map(|position| position.x_advance).sum();
    units as f32 * size / f32::from(font.units_per_em())
}

pub fn shape_whole(font: &harfrust::Font, text: &str) -> harfrust::Buffer {
    let mut buffer = harfrust::Buffer::new();
    buffer.push_str(text);
    if text.is_ascii() {
        buffer.set_script(Some(harfrust::Script::LATIN));
    }
    buffer.guess_segment_properties();
    harfrust::shape(&harfrust::ShaperFont::new(font), &mut buffer, harfrust::ShapeOptions::new()).unwrap();
    buffer
}

pub fn glyph_of(character: char) -> u16 {
    harfrust::Font::new(INTER, 0).unwrap().charmap().map_unicode(character).unwrap().to_u32() as u16
}

#[track_caller]
pub fn assert_near(found: f32, expected: f32) {
    assert!((found - expected).abs() < 0.01, "found {found}, expected {expected}");
}

/// An engine without system fonts, and the inputs of its calls.
pub struct Typesetter {
    pub engine: TextEngine,
    pub style: InheritedStyle,
    pub options: TextOptions,
    pub scale: f32,
}

impl Typesetter {
    pub fn new(size: f32) -> Self {
        let mut engine = TextEngine::default();
        engine.set_system_fonts(false);
        let style = InheritedStyle { font_size: size.into(), ..InheritedStyle::default() };
        Self { engine, style, options: TextOptions { rich: true, ..TextOptions::default() }, scale: 1.0 }
    }

    pub fn with_font(size: f32, file: &[u8]) -> Self {
        Self::with_bundle(size, &bundle(&[("main", font("main.ttf"))], &[("main.ttf", file)]))
    }

    /// Uses the bundle's font `main`.
    pub fn with_bundle(size: f32, bundle: &Bundle) -> Self {
        let mut typesetter = Self::new(size);
        typesetter.engine.set_bundle(bundle);
        typesetter.style.font = "main".into();
        typesetter
    }

    pub fn white_space(mut self, white_space: WhiteSpace) -> Self {
        self.style.white_space = white_space;
        self
    }

    pub fn shape(&mut self, text: &str) -> ShapedText {
        self.engine.shape(text, &self.style, self.scale, self.options)
    }

    pub fn frame(&self, size: [f32; 2]) -> TextFrame {
        TextFrame::new(size, &self.style, self.scale)
    }

    pub fn measure(&mut self, text: &str) -> [f32; 2] {
        self.shape(text).measure(None)
    }

    pub fn clusters(&mut self, text: &str, width: f32) -> Vec<ClusterBox> {
        clusters(&self.shape(text), &self.frame([width, 1000.0]))
    }

    /// Where the last cluster ends, on one line.
    pub fn end(&mut self, text: &str) -> f32 {
        self.clusters(text, 1e5).last().unwrap().rect.right
    }

    pub fn lines(&mut self, text: &str, width: f32) -> Vec<String> {
        lines(&self.shape(text), &self.frame([width, 1000.0]))
    }

    pub fn glyphs(&mut self, text: &str) -> Vec<PlacedGlyph> {
        glyphs(&self.shape(text), &self.frame([1000.0, 1000.0]))
    }
}

/// In logical order.
pub fn clusters(text: &ShapedText, frame: &TextFrame) -> Vec<ClusterBox> {
    let mut clusters = Vec::new();
    text.clusters(frame, |cluster| clusters.push(cluster));
    clusters.sort_by_key(|cluster| cluster.text.start);
    clusters
}

pub fn lines(text: &ShapedText, frame: &TextFrame) -> Vec<String> {
    let clusters = clusters(text, frame);
    let lines = clusters.chunk_by(|first, second| first.line == second.line);
    lines.map(|line| line.iter().map(|cluster| &text.text()[cluster.text.clone()]).collect()).collect()
}

pub fn paints<'a>(text: &'a ShapedText, frame: &TextFrame) -> Vec<TextPaint<'a>> {
    let mut paints = Vec::new();
    text.paint(frame, |paint| paints.push(paint));
    paints
}

pub fn glyphs(text: &ShapedText, frame: &TextFrame) -> Vec<PlacedGlyph> {
    let glyph = |paint| if let TextPaint::Glyph(glyph) = paint { Some(glyph) } else { None };
    paints(text, frame).into_iter().filter_map(glyph).collect()
}
