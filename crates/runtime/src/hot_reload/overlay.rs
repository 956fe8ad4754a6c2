//! The list of errors over a panel whose sources are broken.
//!
//! It is one element with every property set inline, so that no rule and nothing inherited can spoil it. It
//! takes no input, and the game stays playable under it.

use uitk_asset::{Dialect, Font, Property};
use uitk_importer::Diagnostic;

use crate::{ElementId, Result, Ui};

const NAME: &str = "uitk-reload-errors";
const MAX_ERRORS: usize = 8;

#[derive(Default)]
pub(super) struct Overlay {
    /// Empty while there are no errors.
    text: String,
    /// With the UI pixels per screen point that it was made for.
    shown: Option<(ElementId, f32)>,
    is_stale: bool,
}

impl Overlay {
    pub fn set_errors<'a>(&mut self, mut errors: impl Iterator<Item = &'a Diagnostic>) {
        let describe = |error: &Diagnostic| match &error.help {
            Some(help) => format!("{error}\nhelp: {help}"),
            None => error.to_string(),
        };
        let mut paragraphs: Vec<_> = errors.by_ref().take(MAX_ERRORS).map(describe).collect();
        if !paragraphs.is_empty() {
            paragraphs.insert(0, "The UI was not reloaded. This is its last good version.".into());
        }
        paragraphs
            .extend(Some(errors.count()).filter(|more| *more > 0).map(|more| format!("and {more} more")));
        (self.text, self.is_stale) = (paragraphs.join("\n\n"), true);
    }

    pub fn update(&mut self, ui: &mut Ui) {
        let is_wanted = !self.text.is_empty();
        if !is_wanted && self.shown.is_none() {
            return;
        }
        let point = ui.dpi_and_fixed_scale().0.map_or(1.0, |dpi| (dpi / 96.0).max(1.0)) / ui.scale();
        let is_right = |(element, made_for)| made_for == point && ui.tree.attached(element).is_some();
        if std::mem::take(&mut self.is_stale) || !self.shown.is_some_and(is_right) {
            if let Some((element, _)) = self.shown.take() {
                // The game may have cleared the root.
                ui.remove(element).ok();
            }
            self.shown = is_wanted.then(|| show(ui, &self.text, point).ok()).flatten().map(|id| (id, point));
        }
    }
}

fn show(ui: &mut Ui, text: &str, point: f32) -> Result<ElementId> {
    let mut style: String =
        Property::ALL.iter().map(|property| format!("{}: initial;", property.name())).collect();
    style += &format!(
        "position: absolute; left: 0; top: 0; right: 0; padding: {}px; font-size: {}px; white-space: pre-wrap;
         color: #fff; background-color: rgba(64, 10, 16, 0.96); border-bottom-width: {}px; border-color: #f55;
         -unity-font: url('{}'); z-index: {}",
        16.0 * point,
        15.0 * point,
        3.0 * point,
        Font::DEFAULT,
        i32::MAX,
    );
    let (declarations, _) = uitk_importer::parse_declarations(&style, Dialect::Extended);
    let label = ui.create("Label");
    ui.edit(label)?.set_name(NAME).set_pickable(false).add_declarations(&declarations).set_plain_text(text);
    ui.set_document_order(label, f32::INFINITY)?;
    Ok(label)
}
