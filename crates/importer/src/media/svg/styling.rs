//! An upper estimate of the steps that usvg takes to style a file. A step is about one byte read or copied.
//!
//! usvg tries every rule on every element, with backtracking, and gives each shape its own copy of what it
//! inherits and of its gradient.

use crate::limits::{MAX_SVG_NESTING, MAX_SVG_STYLING_STEPS};

/// The steps for one byte of a value that is parsed and kept.
const VALUE_BYTE: f64 = 8.0;
/// The steps to copy a declaration or a stop, or to follow a gradient's link.
const ITEM: f64 = 64.0;

#[derive(Default)]
pub(super) struct Styling {
    /// The text of each `<style>`.
    pub sheets: Vec<String>,
    /// How deep elements nest.
    pub depth: usize,
    pub most_stops: usize,
    /// Those that take after another, which may take after a third.
    pub linked_gradients: usize,
    longest_value: usize,
}

impl Styling {
    /// Takes note of an attribute that the elements inside may read again.
    pub fn note_inherited(&mut self, bytes: usize) {
        self.longest_value = self.longest_value.max(bytes);
    }

    pub fn steps(&self, elements: usize) -> usize {
        let to_read = self.steps_to_read_sheets();
        if to_read > MAX_SVG_STYLING_STEPS as f64 {
            return usize::MAX;
        }
        let (mut to_match, mut longest_value) = (0.0, self.longest_value);
        for rule in self.sheets.iter().flat_map(|sheet| simplecss::StyleSheet::parse(sheet).rules) {
            to_match += self.steps_to_match(&rule.selector.to_string()) + rule.declarations.len() as f64;
            longest_value =
                rule.declarations.iter().map(|declared| declared.value.len()).fold(longest_value, usize::max);
        }
        let to_paint = ITEM * (self.most_stops + self.linked_gradients) as f64;
        (to_read + elements as f64 * (to_match + VALUE_BYTE * longest_value as f64 + to_paint)) as usize
    }

    /// Each selector of a rule gets a copy of its declarations, and each mistake is located by reading from the top.
    fn steps_to_read_sheets(&self) -> f64 {
        let count = |marks: &[char]| {
            self.sheets.iter().map(|sheet| sheet.matches(marks).count()).sum::<usize>() as f64
        };
        let bytes = self.sheets.iter().map(String::len).sum::<usize>() as f64;
        ITEM * count(&[',']) * count(&[':']) + bytes * (count(&['{', '@']) + self.sheets.len() as f64)
    }

    /// With `n` descendant combinators, every choice of `n` ancestors may be tried.
    fn steps_to_match(&self, selector: &str) -> f64 {
        let words: Vec<_> = selector.split(' ').collect();
        // Matching recurses once for each combinator.
        if words.len() > 2 * MAX_SVG_NESTING {
            return f64::INFINITY;
        }
        let descents = words.windows(2).filter(|pair| !pair.contains(&">") && !pair.contains(&"+")).count();
        let choices = (0..descents).map(|taken| (self.depth as f64 - taken as f64) / (taken + 1) as f64);
        choices.map(|factor| factor.max(1.0)).product::<f64>() * selector.len() as f64
    }
}
