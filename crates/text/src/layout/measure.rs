//! The size that layout asks for.

use std::sync::atomic::Ordering;

use super::lines::Lines;
use crate::shaped::{Shaped, ShapedText};

/// Lengths that were whole pixels before a trip through UI pixels come back a little short.
const ROUNDING_SLACK: f32 = 0.02;

/// Unity gives text a whole number of pixels to wrap in. Not-a-number counts as no bound.
pub(super) fn wrap_limit(width: f32) -> f32 {
    if width.is_nan() { f32::INFINITY } else { (width + ROUNDING_SLACK).floor().max(0.0) }
}

/// Unity adds up to a hundredth of a pixel before rounding up, so an exact 40 becomes 41.
fn round_up(length: f32) -> f32 {
    (length + 1e-4).floor() + 1.0
}

impl Lines<'_> {
    pub fn size(self) -> [f32; 2] {
        self.fold([0.0; 2], |[width, height], line| [width.max(line.box_width()), height.max(line.bottom())])
    }
}

impl Shaped {
    pub(super) fn depends_on_width(&self) -> bool {
        self.extras.as_ref().is_some_and(|extras| extras.depends_on_width)
    }

    fn whole_height(&self, height: f32) -> f32 {
        if self.line_box().is_some() { (height - ROUNDING_SLACK).ceil().max(0.0) } else { round_up(height) }
    }

    /// The size with no bound on the width, before rounding.
    pub(super) fn natural_size(&self) -> [f32; 2] {
        if self.knows_natural_size() { self.natural_size } else { self.unbounded_size() }
    }

    /// A long text is seldom asked for it, and would pay for it at every edit.
    pub(crate) fn knows_natural_size(&self) -> bool {
        self.wrappings().is_none() || self.depends_on_width()
    }

    pub(crate) fn unbounded_size(&self) -> [f32; 2] {
        let mut size = self.lines(f32::INFINITY, 0.0).size();
        // With percentages, the box must widen until it holds the text that its own width lays out.
        for _ in 0..if self.depends_on_width() { 64 } else { 0 } {
            let basis = round_up(size[0]);
            let [width, height] = self.lines(f32::INFINITY, basis).size();
            size = [width.max(size[0]), height];
            if width < basis || width > 1e6 {
                break;
            }
        }
        size
    }

    /// The width, rounded up, and the unrounded height when wrapped at `limit`.
    ///
    /// Layout and painting ask the same question several times, so the last answer is kept, with the range
    /// of limits that it holds for. It is packed into one atomic because elements may share a text.
    pub(super) fn size_within(&self, limit: f32) -> [f32; 2] {
        let [natural_width, natural_height] = self.natural_size;
        if self.depends_on_width() && limit.is_finite() {
            return [limit, self.lines(limit, limit).size()[1]];
        }
        if self.knows_natural_size() && (!self.wraps || natural_width <= limit) {
            return [round_up(natural_width), natural_height];
        }
        let last = self.wrapped_size.load(Ordering::Relaxed);
        let (width, last_limit) = (f32::from(last as u16), f32::from((last >> 16) as u16));
        if last != 0 && (limit == last_limit || (width..last_limit).contains(&limit)) {
            return [width, f32::from_bits((last >> 32) as u32)];
        }
        let [width, height] = self.lines(limit, limit).size();
        let width = round_up(width);
        if width.max(limit) <= f32::from(u16::MAX) {
            let packed = u64::from(height.to_bits()) << 32 | (limit as u64) << 16 | width as u64;
            self.wrapped_size.store(packed, Ordering::Relaxed);
        }
        [width, height]
    }
}

impl ShapedText {
    /// The width of the longest line and the height of all lines, in whole physical pixels. As in Unity, a
    /// wrapped line counts as long as it grew before its last word moved down.
    ///
    /// `max_width` is rounded down, and the width returned never exceeds it. Empty text measures zero.
    pub fn measure(&self, max_width: Option<f32>) -> [f32; 2] {
        let shaped = &*self.0;
        if shaped.glyphs.is_empty() {
            return [0.0, if shaped.editable { shaped.whole_height(shaped.natural_size[1]) } else { 0.0 }];
        }
        let limit = max_width.map_or(f32::INFINITY, wrap_limit);
        let limit =
            if shaped.depends_on_width() { limit.min(round_up(shaped.natural_size[0])) } else { limit };
        let [width, height] = shaped.size_within(limit);
        [width.min(limit), shaped.whole_height(height)]
    }
}
