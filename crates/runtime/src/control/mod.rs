//! Element types and their behaviour. The built-in ones use only what is public here.

mod access;
mod attribute;
mod button;
mod button_group;
mod caption;
mod clickable;
pub(crate) mod collection;
mod containers;
mod defaults;
mod dropdown;
mod field;
mod foldout;
mod image;
mod label_drag;
mod menu;
mod number;
mod object;
mod parts;
mod progress_bar;
mod radio;
mod registry;
mod repeat;
mod scroll;
mod slider;
mod split_view;
mod tab;
mod tab_view;
mod text;
mod text_input;
mod toggle;

use std::any::Any;

pub use attribute::Attribute;
pub use clickable::Clickable;
pub use collection::{CollectionView, Column, SortKey};
pub use dropdown::{DropdownField, EnumTypes};
pub use field::Field;
pub use object::Object;
pub use registry::ElementType;
pub(crate) use registry::Registry;
pub use repeat::Repeating;
pub use scroll::{ScrollView, Scroller};
pub use split_view::TwoPaneSplitView;
pub use text_input::TextField;

use crate::{Data, ElementId, Error, EventContext, Result, Ui};

/// What an element of a registered type does. Each element has a value of its own.
///
/// An error from a method that the panel calls by itself becomes a [`Problem`](crate::Problem).
pub trait Control: Any + Send {
    /// Takes an attribute from UXML or [`Ui::set_attribute`]. Unknown ones are to be ignored.
    fn set_attribute(&mut self, _ui: &mut Ui, _element: ElementId, _attribute: Attribute) -> Result {
        Ok(())
    }

    /// Takes a child in UXML that describes data, such as `<Columns>`, after all attributes.
    fn add_object(&mut self, _ui: &mut Ui, _element: ElementId, _object: Object) -> Result {
        Ok(())
    }

    /// Sees each event whose target is the element, and each that bubbles to it, before its handlers do.
    fn handle(&mut self, _cx: &mut EventContext, _event: &dyn Any) -> Result {
        Ok(())
    }

    /// Sees each event that trickles through the element, before its descendants do.
    fn intercept(&mut self, _cx: &mut EventContext, _event: &dyn Any) -> Result {
        Ok(())
    }

    /// Sees each event that reaches one of the parts that it owns, after the part's own control. The part is
    /// the context's current element.
    fn handle_part(&mut self, _cx: &mut EventContext, _event: &dyn Any) -> Result {
        Ok(())
    }

    /// What the host needs to know, if the control takes typed text now. It is asked while focus is inside it.
    fn text_editing(&self, _ui: &Ui) -> Option<crate::TextEditing<'_>> {
        None
    }

    /// Tells assistive technology what the element is: its role, label, value and actions. `node` comes with
    /// what its classes and text say. Requests arrive as [`ActionRequested`](crate::accessibility::ActionRequested).
    ///
    /// It is called again whenever the control has run or the element has been edited.
    #[cfg(feature = "accessibility")]
    fn describe(&self, _element: crate::Element, _node: &mut accesskit::Node) {}

    /// The value, if the control is a field.
    fn value(&self) -> Option<Data> {
        None
    }

    /// Sets the value, and sends no event.
    fn set_value(&mut self, ui: &mut Ui, element: ElementId, _value: Data) -> Result {
        Err(Error::NoValue(ui.get(element)?.to_string()))
    }
}

fn built_in(name: &str) -> ElementType {
    ElementType::new(&format!("{}{name}", uitk_asset::VisualTreeAsset::BUILT_IN_NAMESPACE))
}

/// The built-in type of this name, without its namespace. Each is made when a panel first needs it.
fn built_in_type(name: &str) -> Option<ElementType> {
    let plain = built_in(name).attribute_defaults(defaults::of(name));
    Some(match name {
        "VisualElement" | "BindableElement" | "TemplateContainer" => plain,
        "TextElement" => plain.classes(["unity-text-element"]).control(text_input::SelectableText::new),
        "PopupTextElement" => plain.control(text::TextElement::new),
        "Label" => {
            plain.classes(["unity-text-element", "unity-label"]).control(text_input::SelectableText::new)
        }
        "RepeatButton" => {
            plain.classes(["unity-text-element", "unity-repeat-button"]).control(repeat::RepeatButton::new)
        }
        "Slider" => plain.control(slider::Slider::of_floats),
        "SliderInt" => plain.control(slider::Slider::of_integers),
        "MinMaxSlider" => plain.control(slider::MinMaxSlider::new),
        "ListView" | "TreeView" | "MultiColumnListView" | "MultiColumnTreeView" => {
            let (is_tree, has_columns) = (name.ends_with("TreeView"), name.starts_with("MultiColumn"));
            plain.control(move |ui, element| CollectionView::new(ui, element, is_tree, has_columns))
        }
        "Scroller" => plain.classes(["unity-scroller"]).control(Scroller::new),
        "ScrollView" => {
            plain.classes(["unity-scroll-view", "unity-scroll-view--scroll"]).control(ScrollView::new)
        }
        "Button" => plain.classes(["unity-text-element", "unity-button"]).control(button::Button::new),
        "Toggle" => plain.control(toggle::Toggle::new),
        "Foldout" => plain.classes(["unity-foldout"]).control(foldout::Foldout::new),
        "RadioButton" => plain.control(radio::RadioButton::new),
        "RadioButtonGroup" => plain.classes([radio::GROUP_CLASS]).control(radio::RadioButtonGroup::new),
        "ToggleButtonGroup" => plain.control(button_group::ToggleButtonGroup::new),
        "DropdownField" => plain.control(dropdown::DropdownField::new),
        "EnumField" => dropdown::EnumTypes::default().into(),
        "ProgressBar" => plain.classes(["unity-progress-bar"]).control(progress_bar::ProgressBar::new),
        "Box" => plain.classes(["unity-box"]),
        "GroupBox" => plain.classes(["unity-group-box"]).control(|_, _| Ok(containers::GroupBox::default())),
        "HelpBox" => plain.classes(["unity-help-box"]).control(containers::HelpBox::new),
        "PopupWindow" => plain.classes(["unity-text-element"]).control(containers::popup_window),
        "Tab" => plain.classes(["unity-tab"]).control(tab::Tab::new),
        "TabView" => plain.classes(["unity-tab-view"]).control(tab_view::TabView::new),
        "TwoPaneSplitView" => plain.control(split_view::TwoPaneSplitView::new),
        "Image" => plain.classes(["unity-image"]).control(|_, _| Ok(image::Image::default())),
        _ => return text_input::field_type(name, plain),
    })
}
