//! Taking steps.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use uitk::asset::{Declaration, Dialect};
use uitk::{Display, ElementId, ElementMut, Input, Panel, PointerButton, PointerId, Query, Ui};
use uitk_importer::Severity;

use super::{Action, Step, Target};
use crate::console;

pub struct Player {
    /// The document's root, which is what `:root` selects.
    root: ElementId,
    dialect: Dialect,
    /// Where the mouse is, in physical pixels.
    mouse: Option<[f32; 2]>,
}

impl Player {
    pub fn new(root: ElementId, dialect: Dialect) -> Self {
        Self { root, dialect, mouse: None }
    }

    /// Returns how much time the step takes.
    pub fn take(&mut self, step: &Step, panel: &mut Panel) -> Result<Duration> {
        match step {
            Step::On(target, action) => self.act(target, action, panel)?,
            Step::Release => self.release(panel)?,
            Step::Wait(time) => return Ok(*time),
        }
        Ok(Duration::ZERO)
    }

    fn act(&mut self, target: &Target, action: &Action, panel: &mut Panel) -> Result<()> {
        match action {
            Action::Hover => _ = self.move_to(target, panel)?,
            Action::Press => self.press(target, panel)?,
            Action::Click => self.press(target, panel).and_then(|()| self.release(panel))?,
            Action::SetClass(classes, is_present) => {
                let mut element = self.edit(target, panel)?;
                for class in classes.split_whitespace() {
                    element.set_class(class.strip_prefix('.').unwrap_or(class), *is_present);
                }
            }
            Action::SetDisplayed(true) => _ = self.edit(target, panel)?.style().display(Display::Flex),
            Action::SetDisplayed(false) => _ = self.edit(target, panel)?.style().display(Display::None),
            Action::Style(text) => apply_style(&mut self.edit(target, panel)?, text, self.dialect)?,
            Action::Text(text) => _ = self.edit(target, panel)?.set_text(text.as_str()),
            Action::Append(document) => _ = self.edit(target, panel)?.add_instance(document)?,
        }
        Ok(())
    }

    fn move_to(&mut self, target: &Target, panel: &mut Panel) -> Result<[f32; 2]> {
        let point = match target {
            Target::Point(point) => *point,
            Target::Matching(..) => {
                let element = panel.get(self.find(target, panel)?)?;
                ensure!(element.is_displayed(), "{element} is not displayed, so a pointer cannot reach it");
                let center = element.rect().center();
                let hit = panel.pick(center).and_then(|hit| panel.get(hit).ok());
                if !hit.is_some_and(|hit| element.subtree().any(|inside| inside.id() == hit.id())) {
                    let hit = hit.map_or_else(|| "nothing".into(), |hit| hit.to_string());
                    console::warning(format_args!("a pointer at the middle of {element} hits {hit}"));
                }
                center
            }
        };
        let position = *self.mouse.insert(point.map(|coordinate| coordinate * panel.scale()));
        panel.input(Input::PointerMove(PointerId::Mouse, position));
        Ok(position)
    }

    fn press(&mut self, target: &Target, panel: &mut Panel) -> Result<()> {
        let position = self.move_to(target, panel)?;
        panel.input(Input::PointerDown(PointerId::Mouse, position, PointerButton::Primary));
        Ok(())
    }

    fn release(&self, panel: &mut Panel) -> Result<()> {
        let position = self.mouse.context("nothing has been pressed")?;
        panel.input(Input::PointerUp(PointerId::Mouse, position, PointerButton::Primary));
        Ok(())
    }

    fn edit<'a>(&self, target: &Target, ui: &'a mut Ui) -> Result<ElementMut<'a>> {
        Ok(ui.edit(self.find(target, ui)?)?)
    }

    fn find(&self, target: &Target, ui: &Ui) -> Result<ElementId> {
        match target {
            Target::Point([x, y]) => ui.pick([*x, *y]).with_context(|| format!("no element is at {x},{y}")),
            Target::Matching(selectors, text) => {
                let root = ui.get(self.root)?;
                let firsts: Vec<_> = selectors
                    .iter()
                    .filter_map(|selector| root.query(Query::Selector(selector)).next())
                    .collect();
                let first =
                    root.subtree().map(|element| element.id()).find(|element| firsts.contains(element));
                first.with_context(|| format!("no element matches `{text}`"))
            }
        }
    }
}

/// Values are set as a script sets them. Variables, which a script cannot set, join the `style` attribute.
fn apply_style(element: &mut ElementMut, text: &str, dialect: Dialect) -> Result<()> {
    let (declarations, diagnostics) = uitk_importer::parse_declarations(text, dialect);
    console::diagnostics(&diagnostics);
    ensure!(
        diagnostics.iter().all(|diagnostic| diagnostic.severity != Severity::Error),
        "the style has errors"
    );
    for declaration in declarations.iter() {
        match declaration {
            Declaration::Value(property, value) => _ = element.style().set(*property, value.clone()),
            Declaration::Deferred(name, _) => {
                name.longhands().iter().for_each(|property| _ = element.style().remove(*property))
            }
            _ => {}
        }
    }
    element.add_declarations(&declarations);
    Ok(())
}
