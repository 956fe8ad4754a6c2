//! Element types and their behaviour. The built-in ones use only what is public here.

mod attribute;
mod button;
mod clickable;
mod image;
mod registry;
mod text;

use std::any::Any;

pub use attribute::Attribute;
pub use clickable::Clickable;
pub use registry::ElementType;
pub(crate) use registry::Registry;

use crate::{ElementId, EventContext, Result, Ui};

/// What an element of a registered type does. Each element has a value of its own.
///
/// An error from a method that the panel calls by itself becomes a [`Problem`](crate::Problem).
pub trait Control: Any + Send {
    /// Takes an attribute from UXML or [`Ui::set_attribute`]. Unknown ones are to be ignored.
    fn set_attribute(&mut self, _ui: &mut Ui, _element: ElementId, _attribute: Attribute) -> Result {
        Ok(())
    }

    /// Sees each event whose target is the element, and each that bubbles to it, before its handlers do.
    fn handle(&mut self, _cx: &mut EventContext, _event: &dyn Any) -> Result {
        Ok(())
    }
}

fn built_in_types() -> [ElementType; 7] {
    let named =
        |name| ElementType::new(&format!("{}{name}", uitk_asset::VisualTreeAsset::BUILT_IN_NAMESPACE));
    [
        named("VisualElement"),
        named("BindableElement"),
        named("TemplateContainer"),
        named("TextElement").classes(["unity-text-element"]).control(text::TextElement::new),
        named("Label").classes(["unity-text-element", "unity-label"]).control(text::TextElement::new),
        named("Button").classes(["unity-text-element", "unity-button"]).control(button::Button::new),
        named("Image").classes(["unity-image"]).control(|_, _| Ok(image::Image::default())),
    ]
}
