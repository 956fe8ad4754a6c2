//! The merged picture at the end of a Photoshop file, as PNG.
//!
//! Layers are skipped. The section is simple enough that reading it here is less code than guarding a
//! general decoder against broken files.

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};

const CUT_SHORT: &str = "it is cut short";
const GREY: usize = 1;
const RGB: usize = 3;

struct Bytes<'a>(&'a [u8]);

impl<'a> Bytes<'a> {
    fn take(&mut self, count: usize) -> Result<&'a [u8], &'static str> {
        self.0.split_off(..count).ok_or(CUT_SHORT)
    }

    fn number(&mut self, width: usize) -> Result<usize, &'static str> {
        Ok(self.take(width)?.iter().fold(0, |number, byte| number << 8 | usize::from(*byte)))
    }

    fn section(&mut self) -> Result<Self, &'static str> {
        let length = self.number(4)?;
        self.take(length).map(Self)
    }
}

struct Header {
    channels: usize,
    width: usize,
    height: usize,
    sample_bytes: usize,
    /// The colour mode, whose number is also its count of channels.
    colors: usize,
}

fn header(bytes: &mut Bytes) -> Result<Header, &'static str> {
    bytes.take(4)?;
    let version = bytes.number(2)?;
    bytes.take(6)?;
    let (channels, height, width) = (bytes.number(2)?, bytes.number(4)?, bytes.number(4)?);
    let (depth, colors) = (bytes.number(2)?, bytes.number(2)?);
    if version != 1 || !matches!(depth, 8 | 16) || !matches!(colors, GREY | RGB) || channels < colors {
        return Err("only RGB and greyscale PSD files of 8 or 16 bits are read");
    }
    if width == 0 || height == 0 || width.max(height) > crate::limits::MAX_IMAGE_SIDE as usize {
        return Err("its size is out of range");
    }
    Ok(Header { channels, width, height, sample_bytes: depth / 8, colors })
}

/// Whether a file that starts so can be flattened.
pub(super) fn check(head: &[u8]) -> Result<(), &'static str> {
    header(&mut Bytes(head)).map(drop)
}

pub(super) fn flatten(file: &[u8]) -> Result<Vec<u8>, &'static str> {
    let bytes = &mut Bytes(file);
    let Header { channels, width, height, sample_bytes, colors } = header(bytes)?;
    let (_palette, _resources, mut layers) = (bytes.section()?, bytes.section()?, bytes.section()?);
    // A negative count of layers says that the picture was merged over white, with its alpha kept beside.
    let is_over_white =
        layers.section().and_then(|mut layers| layers.number(2)).is_ok_and(|count| count >= 0x8000);

    let plane_bytes = width * height * sample_bytes;
    let wanted = plane_bytes * channels.min(colors + 1);
    let planes = match bytes.number(2)? {
        0 => bytes.take(wanted)?.to_vec(),
        1 => {
            let _row_lengths = bytes.take(2 * height * channels)?;
            unpack_bits(bytes, wanted)?
        }
        _ => return Err("its picture is compressed with ZIP"),
    };

    let mut pixels = Vec::with_capacity(width * height * 4);
    for at in (0..plane_bytes).step_by(sample_bytes) {
        let alpha = if channels > colors { planes[colors * plane_bytes + at] } else { u8::MAX };
        pixels.extend([0, 1, 2].map(|channel| {
            let value = planes[channel % colors * plane_bytes + at];
            if is_over_white { without_white(value, alpha) } else { value }
        }));
        pixels.push(alpha);
    }
    let mut png = Vec::new();
    PngEncoder::new_with_quality(&mut png, CompressionType::Fast, FilterType::Adaptive)
        .write_image(&pixels, width as u32, height as u32, ExtendedColorType::Rgba8)
        .map_err(|_| "it cannot be written as PNG")?;
    Ok(png)
}

fn unpack_bits(bytes: &mut Bytes, wanted: usize) -> Result<Vec<u8>, &'static str> {
    let mut unpacked = Vec::new();
    while unpacked.len() < wanted {
        match bytes.number(1)? {
            count @ 0..128 => unpacked.extend(bytes.take(count + 1)?),
            128 => {}
            count => unpacked.resize(unpacked.len() + 257 - count, bytes.take(1)?[0]),
        }
    }
    Ok(unpacked)
}

fn without_white(value: u8, alpha: u8) -> u8 {
    let covered = u32::from(value.saturating_sub(u8::MAX - alpha));
    (covered * 255).checked_div(alpha.into()).map_or(value, |color| color as u8)
}
