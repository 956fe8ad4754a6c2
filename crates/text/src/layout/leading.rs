//! How high a line is, and where its baseline lies.

use crate::font::Face;
use crate::shaped::{Run, Shaped};

/// CSS's model of a line, for text that has `line-height` or `font-family`. Other text follows Unity's.
pub(crate) struct LineBox {
    /// The first available font, and its size in pixels. Every line is at least as high as it asks.
    pub strut: (std::sync::Arc<Face>, f32),
    pub height: LineSpacing,
}

/// `line-height`, in physical pixels at the style's font size.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum LineSpacing {
    Normal,
    /// It grows with text that a tag or auto size enlarges.
    Relative(f32),
    Fixed(f32),
}

/// The room that a line takes around its baseline.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub ascent: f32,
    pub descent: f32,
    /// Between it and the next line.
    pub gap: f32,
}

impl Extent {
    /// As browsers do it: the font's figures are whole pixels, and an odd pixel of leading goes below.
    fn with_leading(face: &Face, size: f32, height: Option<f32>) -> Self {
        let metrics = &face.metrics;
        let [ascent, descent, gap] =
            [metrics.ascent, metrics.descent, metrics.line_gap].map(|ems| (ems * size).round());
        let height = height.unwrap_or(ascent + descent + gap);
        let ascent = ascent + ((height - ascent - descent) / 2.0).floor();
        Self { ascent, descent: height - ascent, gap: 0.0 }
    }
}

impl LineBox {
    /// For text that is `factor` times the style's size. With a set height, fallback fonts do not count.
    fn extent(&self, own: (&Face, f32), factor: f32, zoom: f32) -> Extent {
        let (strut, size) = (&self.strut.0, self.strut.1 * factor);
        match self.height {
            LineSpacing::Normal => Extent::with_leading(own.0, own.1, None),
            LineSpacing::Relative(height) => Extent::with_leading(strut, size, Some(height * factor)),
            LineSpacing::Fixed(height) => Extent::with_leading(strut, size, Some(height / zoom)),
        }
    }
}

impl Shaped {
    pub(crate) fn line_box(&self) -> Option<&LineBox> {
        self.extras.as_ref()?.line_box.as_ref()
    }

    /// Of a line that holds `runs`, which auto size shows `zoom` times as large.
    #[inline]
    pub(super) fn extent(&self, runs: &[Run], zoom: f32) -> Extent {
        let line_box = self.line_box();
        let least = line_box.map_or(Extent { ascent: 0.0, descent: 0.0, gap: f32::MIN }, |line_box| {
            line_box.extent((&line_box.strut.0, line_box.strut.1), 1.0, zoom)
        });
        runs.iter().fold(least, |line, run| {
            let (metrics, style) = (&run.face.metrics, self.style(run));
            let own = match line_box {
                Some(line_box) => line_box.extent(
                    (&run.face, run.size),
                    style.font_size(self.font_size) / self.font_size,
                    zoom,
                ),
                None => Extent {
                    ascent: metrics.ascent * run.size,
                    descent: metrics.descent * run.size,
                    gap: metrics.line_gap * run.size,
                },
            };
            Extent {
                ascent: line.ascent.max(own.ascent + style.rise()),
                descent: line.descent.max(own.descent - style.rise()),
                gap: line.gap.max(own.gap),
            }
        })
    }
}
