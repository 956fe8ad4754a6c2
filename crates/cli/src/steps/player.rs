//! Taking steps.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use uitk::asset::{Declaration, Dialect};
use uitk::{ElementId, ElementMut, Harness, Query, Ui};
use uitk_importer::Severity;

use super::{Action, Edit, Step, Target};
use crate::console;

pub struct Player {
    /// The document's root, which is what `:root` selects.
    root: ElementId,
    dialect: Dialect,
    has_pressed: bool,
}

impl Player {
    pub fn new(root: ElementId, dialect: Dialect) -> Self {
        Self { root, dialect, has_pressed: false }
    }

    /// Takes a step, and runs one frame.
    pub fn take(&mut self, step: &Step, harness: &mut Harness) -> Result<()> {
        match step {
            Step::On(target, action) => self.act(target, action, harness)?,
            Step::Release => {
                ensure!(self.has_pressed, "nothing has been pressed");
                harness.release();
            }
            Step::Key(chord) => _ = harness.key(chord)?,
            Step::Navigate(input) => _ = harness.input(input.clone()),
            Step::Type(text) => {
                if !harness.type_text(text) {
                    console::warning("nothing took the typed text; `focus` or `click` a field first");
                }
            }
            Step::Wait(time) => _ = harness.frame(*time),
        }
        Ok(())
    }

    fn act(&mut self, target: &Target, action: &Action, harness: &mut Harness) -> Result<()> {
        self.has_pressed |= matches!(action, Action::Press);
        match action {
            Action::Hover | Action::Press | Action::Click | Action::Scroll(_) => {
                let point = self.aim(target, harness)?;
                match action {
                    Action::Press => _ = harness.press(point)?,
                    Action::Click => _ = harness.click(point)?,
                    Action::Scroll(notches) => _ = harness.scroll(point, *notches)?,
                    _ => _ = harness.hover(point)?,
                }
            }
            Action::Focus => {
                let element = self.find(target, harness)?;
                harness.focus(element)?;
            }
            Action::Edit(edit) => {
                let element = self.find(target, harness)?;
                self.edit(&mut harness.edit(element)?, edit)?;
                harness.frame(Duration::ZERO);
            }
        }
        Ok(())
    }

    /// An element that is covered is aimed at all the same, as a user might.
    fn aim(&self, target: &Target, harness: &mut Harness) -> Result<[f32; 2]> {
        if let Target::Point(point) = target {
            return Ok(*point);
        }
        let element = self.find(target, harness)?;
        harness.locate(element).or_else(|error| {
            let element = harness.get(element)?;
            ensure!(element.is_displayed(), error);
            console::warning(error);
            Ok(element.rect().center())
        })
    }

    fn edit(&self, element: &mut ElementMut, edit: &Edit) -> Result<()> {
        match edit {
            Edit::SetClass(classes, is_present) => {
                for class in classes.split_whitespace() {
                    element.set_class(class.strip_prefix('.').unwrap_or(class), *is_present);
                }
            }
            Edit::SetDisplayed(is_shown) => _ = element.style().shown(*is_shown),
            Edit::Style(text) => apply_style(element, text, self.dialect)?,
            Edit::Text(text) => _ = element.set_text(text.as_str()),
            Edit::Append(document) => _ = element.add_instance(document)?,
        }
        Ok(())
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
            Declaration::Deferred(name, ..) => {
                name.longhands().iter().for_each(|property| _ = element.style().remove(*property))
            }
            _ => {}
        }
    }
    element.add_declarations(&declarations);
    Ok(())
}
