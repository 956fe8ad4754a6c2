//! A label that exists only while it has text.

use crate::{ElementId, Result, Ui};

#[derive(Default)]
pub(super) struct Caption(Option<ElementId>);

impl Caption {
    /// The label goes at `index` among the children of `parent`, or last if there are fewer.
    pub fn set(&mut self, ui: &mut Ui, parent: ElementId, index: usize, class: &str, text: &str) -> Result {
        match self.0.filter(|label| ui.get(*label).is_ok()) {
            Some(label) if text.is_empty() => ui.remove(label)?,
            Some(label) => _ = ui.edit(label)?.set_text(text),
            None if text.is_empty() => {}
            None => {
                let label = ui.edit(parent)?.add_part("Label")?.add_class(class).set_text(text).id();
                let last = ui.get(parent)?.children().len() - 1;
                ui.edit(parent)?.insert_part(index.min(last), label)?;
                self.0 = Some(label);
            }
        }
        Ok(())
    }
}
