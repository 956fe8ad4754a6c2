//! DropdownField and EnumField.

use std::any::Any;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::menu::{Menu, Outcome, show_choice};
use crate::event::{DetachFromPanel, GeometryChanged, NavigationSubmit, PointerDown};
use crate::{
    Attribute, Control, Data, ElementId, ElementType, EventContext, Field, PointerButton, Result, Ui,
};

/// What is chosen, held the way that it was given, so that it does not matter when the choices arrive.
enum Selection {
    Index(Option<usize>),
    Text(String),
}

/// The control of a DropdownField or an EnumField. Its value is the chosen text.
pub struct DropdownField {
    field: Field,
    text: ElementId,
    choices: Vec<String>,
    /// Whether the choices are the document's or an enum's, rather than data.
    is_written: bool,
    selection: Selection,
    menu: Option<Menu>,
    /// Only an EnumField has them.
    enum_types: Option<Arc<EnumTypes>>,
}

impl DropdownField {
    pub(super) fn new(ui: &mut Ui, element: ElementId) -> Result<Self> {
        let dropdown =
            Self::build(ui, element, &["unity-base-popup-field", "unity-popup-field"], "PopupTextElement")?;
        ui.edit(dropdown.text)?.add_class("unity-text-element").set_text("");
        Ok(dropdown)
    }

    fn build(ui: &mut Ui, element: ElementId, families: &[&str], text_type: &str) -> Result<Self> {
        let field = Field::build(ui, element, "VisualElement", families)?;
        ui.edit(element)?.watch();
        let mut part = |type_name, name| -> Result<ElementId> {
            let class = format!("{}__{name}", families[0]);
            Ok(ui.edit(field.input)?.add_part(type_name)?.add_class(&class).set_pickable(false).id())
        };
        let text = part(text_type, "text")?;
        part("VisualElement", "arrow")?;
        Ok(Self {
            field,
            text,
            choices: Vec::new(),
            is_written: false,
            selection: Selection::Index(None),
            menu: None,
            enum_types: None,
        })
    }

    /// What the menu offers.
    pub fn choices(&self) -> &[String] {
        &self.choices
    }

    /// Replaces the choices. They are shown as they are: no tag in them has any effect.
    pub fn set_choices(
        &mut self,
        ui: &mut Ui,
        choices: impl IntoIterator<Item = impl Into<String>>,
    ) -> Result {
        let choices: Vec<_> = choices.into_iter().map(Into::into).collect();
        self.is_written = false;
        if choices != self.choices {
            self.choices = choices;
            self.close(ui, Outcome::Cancelled)?;
        }
        self.show(ui)
    }

    /// Where the value is among the choices.
    pub fn index(&self) -> Option<usize> {
        match &self.selection {
            Selection::Index(index) => index.filter(|index| *index < self.choices.len()),
            Selection::Text(text) => self.choices.iter().position(|choice| choice == text),
        }
    }

    /// Whether the menu is showing.
    pub fn is_open(&self) -> bool {
        self.menu.is_some()
    }

    fn chosen(&self) -> &str {
        match &self.selection {
            Selection::Index(_) => self.index().map_or("", |index| &self.choices[index]),
            Selection::Text(text) => text,
        }
    }

    fn show(&self, ui: &mut Ui) -> Result {
        let is_written = self.is_written && self.index().is_some();
        ui.edit(self.text)?.set_rich_text(is_written);
        show_choice(ui, self.text, self.chosen(), is_written)
    }

    fn open(&mut self, cx: &mut EventContext) -> Result {
        cx.stop_propagation();
        self.close(cx, Outcome::Abandoned)?;
        if !self.choices.is_empty() {
            self.menu = Some(Menu::open(cx, self.field, &self.choices, self.chosen(), self.is_written)?);
            cx.edit(self.field.element)?.set_active(true);
        }
        Ok(())
    }

    fn close(&mut self, ui: &mut Ui, outcome: Outcome) -> Result {
        let Some(menu) = self.menu.take() else { return Ok(()) };
        let element = ui.edit(self.field.element)?.set_active(false).id();
        if !matches!(outcome, Outcome::Abandoned) {
            ui.focus(element)?;
        }
        // The game may have removed it already.
        ui.remove(menu.root).ok();
        if let Outcome::Picked(index) = outcome
            && ui.get(element)?.is_enabled()
        {
            let old = self.chosen().to_owned();
            match &mut self.selection {
                Selection::Index(held) => *held = Some(index),
                Selection::Text(held) => held.clone_from(&self.choices[index]),
            }
            ui.notify_change(element, old, self.chosen().to_owned());
        }
        self.show(ui)
    }
}

impl Control for DropdownField {
    fn set_attribute(&mut self, ui: &mut Ui, _: ElementId, attribute: Attribute) -> Result {
        match (attribute.name, &self.enum_types) {
            ("choices", _) => {
                self.set_choices(ui, attribute.list())?;
                self.is_written = attribute.is_written_on(ui.get(self.field.element)?);
            }
            ("type", Some(types)) => {
                let members = attribute.list().next().and_then(|name| types.0.get(&name)).cloned();
                let Some(members) = members else { return Ok(()) };
                self.set_choices(ui, members)?;
                self.is_written = true;
            }
            ("value", Some(_)) => self.selection = Selection::Text(attribute.as_str().into()),
            ("index", None) => self.selection = Selection::Index(attribute.integer().try_into().ok()),
            _ => return self.field.set_attribute(ui, attribute),
        }
        self.show(ui)
    }

    fn handle(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        let is_press = matches!(event.downcast_ref(), Some(PointerDown(press))
            if press.button == Some(PointerButton::Primary) && cx.target() != self.field.label);
        let is_hidden = event.is::<GeometryChanged>() && !cx.get(self.field.element)?.is_displayed();
        if is_press || event.is::<NavigationSubmit>() {
            self.open(cx)
        } else if is_hidden || event.is::<DetachFromPanel>() {
            self.close(cx, Outcome::Abandoned)
        } else {
            Ok(())
        }
    }

    fn handle_part(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        let Some(menu) = self.menu.as_mut().filter(|menu| menu.root == cx.current()) else { return Ok(()) };
        menu.handle(cx, event)?.map_or(Ok(()), |outcome| self.close(cx, outcome))
    }

    fn value(&self) -> Option<Data> {
        Some(self.chosen().into())
    }

    fn set_value(&mut self, ui: &mut Ui, _: ElementId, value: Data) -> Result {
        self.selection = match value.as_i64() {
            Some(index) => Selection::Index(index.try_into().ok()),
            None => Selection::Text(serde_json::from_value(value)?),
        };
        self.show(ui)
    }
}

/// The enums that an EnumField's `type` attribute can name. Register them before adding documents.
///
/// ```
/// use uitk::controls::EnumTypes;
///
/// # let mut panel = uitk::Panel::<()>::new(uitk::Bundle::default());
/// panel.register(EnumTypes::default().with("Game.Difficulty", ["Easy", "Hard"]).into());
/// ```
#[derive(Clone, Debug, Default)]
pub struct EnumTypes(FxHashMap<String, Vec<String>>);

impl EnumTypes {
    /// Adds an enum by its name, with the namespace and without the assembly.
    pub fn with(mut self, name: &str, members: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.0.insert(name.into(), members.into_iter().map(Into::into).collect());
        self
    }
}

/// The EnumField type that knows these enums.
impl From<EnumTypes> for ElementType {
    fn from(types: EnumTypes) -> Self {
        let types = Arc::new(types);
        super::built_in("EnumField").control(move |ui, element| {
            let dropdown = DropdownField::build(ui, element, &["unity-enum-field"], "TextElement")?;
            // An enum is never without a value.
            Ok(DropdownField {
                selection: Selection::Index(Some(0)),
                enum_types: Some(types.clone()),
                ..dropdown
            })
        })
    }
}
