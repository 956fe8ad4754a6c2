//! A plain compositor, for tests that look at pixels.

use uitk_asset::Color;
use uitk_text::{GlyphFormat, TextFrame, TextPaint};

use crate::support::Typesetter;

pub struct Canvas {
    width: i32,
    /// Premultiplied, from 0 to 1.
    pub pixels: Vec<[f32; 4]>,
}

impl Canvas {
    pub fn new(width: i32, height: i32) -> Self {
        Self { width, pixels: vec![[0.0; 4]; (width * height) as usize] }
    }

    pub fn at(&self, x: i32, y: i32) -> [f32; 4] {
        self.pixels[(y * self.width + x) as usize]
    }

    /// The sum of one channel along a row.
    pub fn row_sum(&self, y: i32, channel: usize) -> f32 {
        (0..self.width).map(|x| self.at(x, y)[channel]).sum()
    }

    /// Draws a text in a box as wide as the canvas, less a margin of 10.
    pub fn write(&mut self, typesetter: &mut Typesetter, text: &str, top: i32) -> i32 {
        let width = self.width as f32 - 20.0;
        let height = typesetter.shape(text).measure(Some(width))[1];
        let frame = typesetter.frame([width, height]);
        self.draw(typesetter, text, &frame, [10, top]);
        top + height as i32 + 4
    }

    pub fn draw(
        &mut self,
        typesetter: &mut Typesetter,
        text: &str,
        frame: &TextFrame,
        [left, top]: [i32; 2],
    ) {
        typesetter.shape(text).paint(frame, |paint| match paint {
            TextPaint::Glyph(glyph) => {
                let Some(image) = typesetter.engine.rasterize(glyph.key) else { return };
                let colored = image.format == GlyphFormat::Color;
                for (index, pixel) in image.pixels.chunks(if colored { 4 } else { 1 }).enumerate() {
                    let (x, y) = (index as i32 % image.width as i32, index as i32 / image.width as i32);
                    let texel =
                        std::array::from_fn(|channel| f32::from(pixel[channel % pixel.len()]) / 255.0);
                    let tint = if colored { Color { a: glyph.color.a, ..Color::WHITE } } else { glyph.color };
                    self.blend(left + glyph.x + image.left + x, top + glyph.y + image.top + y, texel, tint);
                }
            }
            TextPaint::Rect(rect, color) | TextPaint::Sprite(rect, color, _) => {
                for y in rect.top as i32..rect.bottom as i32 {
                    (rect.left as i32..rect.right as i32)
                        .for_each(|x| self.blend(left + x, top + y, [1.0; 4], color));
                }
            }
        });
    }

    fn blend(&mut self, x: i32, y: i32, texel: [f32; 4], tint: Color) {
        let [red, green, blue, alpha] = tint.to_array().map(|channel| f32::from(channel) / 255.0);
        if (0..self.width).contains(&x)
            && let Some(pixel) = self.pixels.get_mut((y * self.width + x) as usize)
        {
            for (channel, factor) in [red, green, blue, 1.0].into_iter().enumerate() {
                pixel[channel] = texel[channel] * factor * alpha + pixel[channel] * (1.0 - texel[3] * alpha);
            }
        }
    }

    /// Saves the picture on light grey, if pictures are asked for.
    pub fn keep(&self, name: &str) {
        let Some(folder) = std::env::var_os("UITK_SAVE_PICTURES") else { return };
        let file = std::fs::File::create(std::path::Path::new(&folder).join(format!("{name}.png"))).unwrap();
        let mut encoder =
            png::Encoder::new(file, self.width as u32, self.pixels.len() as u32 / self.width as u32);
        encoder.set_color(png::ColorType::Rgb);
        let flatten = |pixel: &[f32; 4]| {
            [0, 1, 2].map(|channel| ((pixel[channel] + 0.85 * (1.0 - pixel[3])) * 255.0) as u8)
        };
        encoder
            .write_header()
            .unwrap()
            .write_image_data(&self.pixels.iter().flat_map(flatten).collect::<Vec<_>>())
            .unwrap();
    }
}
