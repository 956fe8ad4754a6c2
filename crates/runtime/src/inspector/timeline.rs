//! The time and the counters of the latest frames that did any work.

use std::collections::VecDeque;

use uitk_asset::Color;
use uitk_render::FillRule;
use uitk_render::kurbo::Rect;

use super::lines::Line;
use super::markup::{FAINT, colored};
use crate::{Counters, ElementId, Frame, PassTimes, Result, Ui};

const KEPT_FRAMES: usize = 90;

type Counter = (&'static str, fn(&Counters) -> usize);

/// Each pass with its colour and its counters, in the order of [`milliseconds`].
const PASSES: [(&str, &str, &[Counter]); 4] = [
    ("Bindings", "#5fd3a6", &[("Bindings read", |counters| counters.bindings_read)]),
    (
        "Style",
        "#b795ff",
        &[
            ("Elements matched", |counters| counters.elements_matched),
            ("Siblings visited", |counters| counters.siblings_visited),
            ("Styles found in the cache", |counters| counters.style_cache_hits),
            ("Styles resolved", |counters| counters.style_cache_misses),
        ],
    ),
    (
        "Layout",
        "#5ca8ff",
        &[
            ("Passes", |counters| counters.layout_passes),
            ("Elements laid out", |counters| counters.elements_laid_out),
            ("Measure calls", |counters| counters.measure_calls),
            ("Texts shaped", |counters| counters.texts_shaped),
        ],
    ),
    (
        "Repaint",
        "#f5b95f",
        &[
            ("Elements visited", |counters| counters.elements_visited),
            ("Elements painted", |counters| counters.elements_painted),
            ("Primitives written", |counters| counters.primitives_written),
        ],
    ),
];

fn milliseconds(times: PassTimes) -> [f64; 4] {
    [times.bindings, times.style, times.layout, times.repaint].map(|time| time.as_secs_f64() * 1e3)
}

#[derive(Default)]
pub(super) struct Timeline {
    frames: VecDeque<([f64; 4], Counters)>,
    is_chart_stale: bool,
}

impl Timeline {
    /// Returns whether the frame did any work.
    pub fn record(&mut self, frame: &Frame) -> bool {
        let has_worked = frame.counters != Counters::default();
        if has_worked {
            if self.frames.len() == KEPT_FRAMES {
                self.frames.pop_front();
            }
            self.frames.push_back((milliseconds(frame.times), frame.counters));
            self.is_chart_stale = true;
        }
        has_worked
    }

    fn longest(&self) -> f64 {
        self.frames.iter().map(|(times, _)| times.iter().sum()).fold(0.0, f64::max)
    }

    /// A bar for each frame, the latest on the right and the longest as high as the chart.
    pub fn draw(&mut self, own: &mut Ui, chart: ElementId) -> Result {
        if !std::mem::take(&mut self.is_chart_stale) {
            return Ok(());
        }
        let (frames, longest) = (self.frames.clone(), self.longest().max(f64::MIN_POSITIVE));
        let colors = PASSES.map(|(_, color, _)| Color::from_css(color).unwrap_or_default());
        own.edit(chart)?.set_drawing(move |canvas| {
            let [x, y, width, height] = canvas.content_rect().to_array().map(f64::from);
            let step = width / KEPT_FRAMES as f64;
            for (age, (times, _)) in frames.iter().rev().enumerate() {
                let (right, mut bottom) = (x + width - age as f64 * step, y + height);
                for (time, color) in times.iter().zip(colors).filter(|(time, _)| **time > 0.0) {
                    let top = bottom - time / longest * height;
                    canvas.fill(Rect::new(right - step * 0.75, top, right, bottom), FillRule::NonZero, color);
                    bottom = top;
                }
            }
        });
        Ok(())
    }

    /// Each figure of the latest frame, and its peak.
    pub fn lines(&self, ui: &Ui) -> Vec<Line> {
        let (times, counters) = self.frames.back().copied().unwrap_or_default();
        let beside =
            |latest: String, peak: String| format!("{latest}  {}", colored(FAINT, &format!("peak {peak}")));
        let time = |latest: f64, peak: f64| beside(format!("{latest:.3} ms"), format!("{peak:.3}"));
        let mut lines = vec![
            Line::new("heading", "Latest frame with work", time(times.iter().sum(), self.longest())),
            Line::new("counter", "Elements", ui.element_count().to_string()),
        ];
        for (pass, (name, color, figures)) in PASSES.into_iter().enumerate() {
            let peak = self.frames.iter().map(|(times, _)| times[pass]).fold(0.0, f64::max);
            lines.push(Line::new(
                "heading",
                format!("{} {name}", colored(color, "■")),
                time(times[pass], peak),
            ));
            lines.extend(figures.iter().map(|(name, read)| {
                let peak = self.frames.iter().map(|(_, counters)| read(counters)).max().unwrap_or(0);
                Line::new("counter", *name, beside(read(&counters).to_string(), peak.to_string()))
            }));
        }
        lines
    }
}
