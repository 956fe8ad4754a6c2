//! ProgressBar.

use std::any::Any;

use super::number::{narrow, widen};
use super::parts::add_part;
use crate::event::GeometryChanged;
use crate::{Attribute, Control, Data, ElementId, EventContext, Length, Result, Ui};

pub(super) struct ProgressBar {
    background: ElementId,
    progress: ElementId,
    title: ElementId,
    low: f32,
    high: f32,
    value: f32,
}

impl ProgressBar {
    pub fn new(ui: &mut Ui, element: ElementId) -> Result<Self> {
        let mut part = |parent, type_name, part: &str| {
            add_part(ui, parent, type_name, "", &format!("unity-progress-bar__{part}"))
        };
        let container = part(element, "VisualElement", "container")?;
        let background = part(container, "VisualElement", "background")?;
        let progress = part(background, "VisualElement", "progress")?;
        let title_container = part(background, "VisualElement", "title-container")?;
        let title = part(title_container, "Label", "title")?;
        ui.edit(container)?.set_name("unity-progress-bar");
        ui.edit(background)?.set_owner(element).watch();
        let bar = Self { background, progress, title, low: 0.0, high: 100.0, value: 0.0 };
        bar.fill(ui).map(|()| bar)
    }

    fn fill(&self, ui: &mut Ui) -> Result {
        let full = (ui.get(self.background)?.layout().width - 2.0).floor().max(0.0);
        // As in Unity, the low value only clamps.
        let share = self.value.min(self.high).max(self.low) / self.high;
        let filled = if share.is_finite() { full * share.clamp(0.0, 1.0) } else { 0.0 };
        let width = if filled < 0.1 { Length::ZERO } else { Length::Auto };
        ui.edit(self.progress)?.style().right(full - filled).width(width);
        Ok(())
    }
}

impl Control for ProgressBar {
    fn set_attribute(&mut self, ui: &mut Ui, _: ElementId, attribute: Attribute) -> Result {
        match attribute.name {
            "low-value" => self.low = attribute.float(),
            "high-value" => self.high = attribute.float(),
            "value" => self.value = attribute.float(),
            "title" => _ = ui.edit(self.title)?.set_text(attribute.text()),
            _ => {}
        }
        self.fill(ui)
    }

    fn handle_part(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        if event.is::<GeometryChanged>() { self.fill(cx) } else { Ok(()) }
    }

    #[cfg(feature = "accessibility")]
    fn describe(&self, _: crate::Element, node: &mut accesskit::Node) {
        node.set_numeric_value(widen(self.value.min(self.high).max(self.low)));
        node.set_min_numeric_value(widen(self.low));
        node.set_max_numeric_value(widen(self.high));
    }

    fn value(&self) -> Option<Data> {
        Some(widen(self.value).into())
    }

    fn set_value(&mut self, ui: &mut Ui, _: ElementId, value: Data) -> Result {
        self.value = narrow(value)?;
        self.fill(ui)
    }
}
