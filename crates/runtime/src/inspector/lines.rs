//! A column of two-part lines, which most of the inspector's pages are.

use crate::{ElementId, Result, Ui};

#[derive(Clone, PartialEq)]
pub(super) struct Line {
    /// The class that styles it.
    pub kind: &'static str,
    /// Both are rich text.
    pub left: String,
    pub right: String,
}

impl Line {
    pub fn new(kind: &'static str, left: impl Into<String>, right: impl Into<String>) -> Self {
        Self { kind, left: left.into(), right: right.into() }
    }

    pub fn heading(text: impl Into<String>) -> Self {
        Self::new("heading", text, "")
    }
}

pub(super) struct Lines {
    container: ElementId,
    shown: Vec<(ElementId, Line)>,
}

impl Lines {
    pub fn new(container: ElementId) -> Self {
        Self { container, shown: Vec::new() }
    }

    /// Edits only the lines that differ.
    pub fn show(&mut self, own: &mut Ui, lines: Vec<Line>) -> Result {
        for (surplus, _) in self.shown.drain(lines.len().min(self.shown.len())..).rev() {
            own.remove(surplus)?;
        }
        for (position, line) in lines.into_iter().enumerate() {
            if position == self.shown.len() {
                let element = own.edit(self.container)?.add_instance("line.uxml")?.add_class("line").id();
                self.shown.push((element, Line::new("", "", "")));
            }
            let (element, old) = &mut self.shown[position];
            if *old != line {
                own.edit(*element)?.remove_class(old.kind).add_class(line.kind);
                for (name, text) in [("left", &line.left), ("right", &line.right)] {
                    own.edit(own.get(*element)?.find(name)?)?.set_text(text.as_str());
                }
                *old = line;
            }
        }
        Ok(())
    }
}
