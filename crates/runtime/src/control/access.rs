//! Reaching controls and their values from code.

use std::any::{Any, type_name};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::event::{Changed, ValueChanged};
use crate::{Control, Data, ElementId, Error, Result, Ui};

impl Ui {
    /// An element's control, to read.
    pub fn control<C: Control>(&self, element: ElementId) -> Result<&C> {
        let control = self.tree[self.tree.resolve(element)?].control.as_deref();
        control
            .and_then(|control| (control as &dyn Any).downcast_ref())
            .ok_or_else(|| self.is_not::<C>(element))
    }

    /// Lends out an element's control together with the UI, to call its methods.
    pub fn with_control<C: Control, T>(
        &mut self,
        element: ElementId,
        call: impl FnOnce(&mut C, &mut Self) -> Result<T>,
    ) -> Result<T> {
        let lent = self.lend_control(self.tree.resolve(element)?, |control, ui| {
            (control as &mut dyn Any).downcast_mut().map(|control| call(control, ui))
        });
        lent.flatten().unwrap_or_else(|| Err(self.is_not::<C>(element)))
    }

    /// The value of a field, such as a Toggle's `bool`, a Slider's `f32` or a TextField's `String`.
    pub fn value<T: DeserializeOwned>(&self, element: ElementId) -> Result<T> {
        let control = self.tree[self.tree.resolve(element)?].control.as_deref();
        let value = control.and_then(Control::value).ok_or_else(|| Error::NoValue(self.describe(element)))?;
        Ok(serde_json::from_value(value)?)
    }

    /// Sets the value of a field. It sends no [`Changed`], so a handler hears only what the user does.
    pub fn set_value(&mut self, element: ElementId, value: impl Serialize) -> Result {
        let value: Data = serde_json::to_value(value)?;
        let outcome = self
            .lend_control(self.tree.resolve(element)?, |control, ui| control.set_value(ui, element, value));
        outcome.unwrap_or_else(|| Err(Error::NoValue(self.describe(element))))?;
        self.note_own_value(element);
        Ok(())
    }

    fn note_own_value(&mut self, element: ElementId) {
        if let Ok(node) = self.tree.resolve(element) {
            self.tree[node].own_texts.set("value", true);
        }
    }

    /// For a control whose value the user has just changed: sends [`Changed`] and [`ValueChanged`], unless
    /// the two values are equal.
    pub fn notify_change<T: Clone + PartialEq + Send + 'static>(
        &mut self,
        element: ElementId,
        old: T,
        new: T,
    ) {
        if old != new {
            self.send(element, Changed { old, new });
            self.send(element, ValueChanged);
            self.note_edit(element);
            self.note_own_value(element);
        }
    }

    fn is_not<C>(&self, element: ElementId) -> Error {
        Error::WrongControl { element: self.describe(element), expected: type_name::<C>() }
    }

    pub(crate) fn describe(&self, element: ElementId) -> String {
        self.get(element).map_or_else(|_| "a removed element".into(), |element| element.to_string())
    }
}
