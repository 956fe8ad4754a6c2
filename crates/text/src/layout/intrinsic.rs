//! The `min-content` width of a text.

use super::lines::{Cursor, Track};
use crate::shaped::{Flags, ShapedText};

impl ShapedText {
    /// The least width, in whole physical pixels, at which no word has to be broken.
    pub fn narrowest_width(&self) -> f32 {
        let (shaped, [natural_width, _]) = (&*self.0, self.measure(None));
        if !shaped.wraps {
            return natural_width;
        }
        let (mut cursor, mut widest) = (Cursor::default(), 0.0_f32);
        while cursor.glyph < shaped.glyphs.len() {
            let run = cursor.settle(shaped);
            let flags = cursor.step(shaped, run, Track { margin: 0.0, basis: 0.0, stretch: 0.0 });
            if flags.contains(Flags::SOFT_HYPHEN) {
                widest = widest.max(cursor.pen + run.face.hyphen().width(run));
            } else if !flags.contains(Flags::BLANK) {
                widest = widest.max(cursor.pen - run.spacing);
            }
            if flags.intersects(Flags::BREAK_AFTER | Flags::SOFT_HYPHEN | Flags::LINE_END) {
                cursor.pen = 0.0;
            }
        }
        widest.ceil().min(natural_width)
    }
}
