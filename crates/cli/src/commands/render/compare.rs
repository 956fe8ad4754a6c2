//! A picture against its reference.

use std::path::Path;

use anyhow::{Context, Result};
use image::{Pixel, Rgba, RgbaImage};

const DIFFERENT: Rgba<u8> = Rgba([255, 0, 64, 255]);

pub struct Comparison {
    pub reference: RgbaImage,
    /// The pixels that differ in red, on a pale copy of the others.
    pub difference: RgbaImage,
    pub passes: bool,
    pub summary: String,
}

impl Comparison {
    /// `tolerance` is the percentage of pixels that may differ, by however much.
    pub fn of(picture: &RgbaImage, path: &Path, tolerance: f64) -> Result<Self> {
        let name = path.display();
        let reference =
            image::open(path).with_context(|| format!("cannot read the reference {name}"))?.into_rgba8();
        let (width, height) = picture.dimensions();
        let mut count = 0_u64;
        let difference = RgbaImage::from_fn(width, height, |x, y| {
            let ours = picture.get_pixel(x, y);
            // Programs that compress pictures change the colour of what cannot be seen.
            let is_same = |theirs: &Rgba<u8>| ours == theirs || ours[3] == 0 && theirs[3] == 0;
            if reference.get_pixel_checked(x, y).is_some_and(is_same) {
                return pale(ours);
            }
            count += 1;
            DIFFERENT
        });

        let percentage = 100.0 * count as f64 / (f64::from(width) * f64::from(height));
        let (passes, summary) = match (reference.dimensions(), count) {
            (size @ (theirs_wide, theirs_high), _) if size != (width, height) => {
                (false, format!("the picture is {width}x{height}, but {name} is {theirs_wide}x{theirs_high}"))
            }
            (_, 0) => (true, format!("the picture is the same as {name}")),
            _ => {
                let total = u64::from(width) * u64::from(height);
                let share = format!("{count} of {total} pixels ({percentage:.4}%)");
                (
                    percentage <= tolerance,
                    format!("{share} differ from {name}, and the tolerance is {tolerance}%"),
                )
            }
        };
        Ok(Self { reference, difference, passes, summary })
    }
}

fn pale(pixel: &Rgba<u8>) -> Rgba<u8> {
    let darkness = u32::from(255 - pixel.to_luma()[0]) * u32::from(pixel[3]) / 255;
    let level = 255 - (darkness / 4) as u8;
    Rgba([level, level, level, 255])
}
