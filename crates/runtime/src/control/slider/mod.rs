//! Slider and SliderInt, which are also the inside of a Scroller.

mod input;
mod min_max;
mod range;
mod track;

use std::any::Any;

pub(super) use min_max::MinMaxSlider;
use range::ValueRange;
use track::Track;

use crate::control::label_drag::LabelDrag;
use crate::control::number::{to_seven_digits, widen};
use crate::{Attribute, Control, Data, ElementId, EventContext, Field, Repeating, Result, Ui};

const MOVABLE_CLASS: &str = "unity-base-slider--movable";

/// How far a press on the track moves the dragger.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Page {
    ToPointer,
    Pixels(f64),
    Units(f64),
}

pub(super) struct Slider {
    pub field: Field,
    /// The element whose control this is, or is inside of. It is the target of change events.
    owner: ElementId,
    pub track: Track,
    text_field: Option<ElementId>,
    pub range: ValueRange,
    /// The value as it was given. It is clamped when read, so that the range can be set after it.
    pub unclamped: f64,
    pub page: Page,
    repeating: Repeating,
    gesture: Option<input::Gesture>,
    label_drag: LabelDrag,
    /// The value that the drag of the label began at.
    dragged_from: f64,
}

impl Slider {
    pub fn of_floats(ui: &mut Ui, element: ElementId) -> Result<Self> {
        Self::build(ui, element, element, false)
    }

    pub fn of_integers(ui: &mut Ui, element: ElementId) -> Result<Self> {
        Self::build(ui, element, element, true)
    }

    /// Makes `element` a slider. The control of `owner` has to hand it the events of `element` and its parts.
    pub fn build(ui: &mut Ui, element: ElementId, owner: ElementId, is_whole: bool) -> Result<Self> {
        let family = if is_whole { "unity-slider-int" } else { "unity-slider" };
        let field = Field::build(ui, element, "VisualElement", &["unity-base-slider", family])?;
        ui.edit(element)?.set_pickable(false);
        ui.edit(field.label)?.add_class(LabelDrag::CLASS);
        let mut slider = Self {
            field,
            owner,
            track: Track::build(ui, field, owner)?,
            text_field: None,
            range: ValueRange { low: 0.0, high: 10.0, is_whole },
            unclamped: 0.0,
            page: Page::ToPointer,
            repeating: Repeating::default(),
            gesture: None,
            label_drag: LabelDrag::default(),
            dragged_from: 0.0,
        };
        slider.set_vertical(ui, false)?;
        Ok(slider)
    }

    pub fn number(&self) -> f64 {
        self.range.clamp(self.unclamped)
    }

    pub fn set_vertical(&mut self, ui: &mut Ui, is_vertical: bool) -> Result {
        self.track.is_vertical = is_vertical;
        ui.edit(self.field.element)?
            .set_class("unity-base-slider--horizontal", !is_vertical)
            .set_class("unity-base-slider--vertical", is_vertical);
        Ok(())
    }

    /// Brings the parts in line with the value.
    pub fn show(&self, ui: &mut Ui) -> Result {
        self.show_dragger(ui)?;
        let Some(text_field) = self.text_field else { return Ok(()) };
        let shown = if self.range.is_whole { self.number() } else { to_seven_digits(self.number()) };
        // Adding zero turns -0 into 0.
        ui.set_value(text_field, (shown + 0.0).to_string())
    }

    fn show_dragger(&self, ui: &mut Ui) -> Result {
        self.track.show(ui, self.range.fraction_of(self.number()))
    }

    /// Takes a value from the user.
    pub fn change_to(&mut self, ui: &mut Ui, value: f64) -> Result {
        self.store_and_notify(ui, value);
        self.show(ui)
    }

    fn store_and_notify(&mut self, ui: &mut Ui, value: f64) {
        let old = self.number();
        self.unclamped = self.range.clamp(value);
        if self.range.is_whole {
            ui.notify_change(self.owner, old as i32, self.unclamped as i32);
        } else {
            ui.notify_change(self.owner, old as f32, self.unclamped as f32);
        }
    }

    fn set_has_text_field(&mut self, ui: &mut Ui, has_text_field: bool) -> Result {
        if let Some(text_field) = self.text_field.take_if(|_| !has_text_field) {
            ui.remove(text_field)?;
        } else if has_text_field && self.text_field.is_none() {
            let mut input = ui.edit(self.field.input)?;
            let mut text_field = input.add_part("TextField")?;
            text_field.set_name("unity-text-field").add_class("unity-base-slider__text-field");
            self.text_field = Some(text_field.set_owner(self.owner).id());
        }
        Ok(())
    }
}

impl Control for Slider {
    fn set_attribute(&mut self, ui: &mut Ui, _: ElementId, attribute: Attribute) -> Result {
        let is_whole = self.range.is_whole;
        let whole = || f64::from(attribute.as_str().trim().parse::<f64>().unwrap_or(0.0).round() as i32);
        let number = || if is_whole { whole() } else { widen(attribute.float()) };
        match attribute.name {
            "low-value" => self.range.low = number(),
            "high-value" => self.range.high = number(),
            "value" => self.unclamped = number(),
            "page-size" if number() <= 0.0 => self.page = Page::ToPointer,
            "page-size" => self.page = if is_whole { Page::Units(number()) } else { Page::Pixels(number()) },
            "direction" => {
                self.set_vertical(ui, attribute.choice([("Horizontal", false), ("Vertical", true)]))?
            }
            "inverted" => self.track.is_inverted = attribute.bool(),
            "fill" => self.track.set_has_fill(ui, attribute.bool())?,
            "show-input-field" => self.set_has_text_field(ui, attribute.bool())?,
            _ => return self.field.set_attribute(ui, attribute),
        }
        self.show(ui)
    }

    fn handle(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        self.react(cx, event)
    }

    fn handle_part(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        self.react(cx, event)
    }

    #[cfg(feature = "accessibility")]
    fn describe(&self, _: crate::Element, node: &mut accesskit::Node) {
        use accesskit::Orientation::{Horizontal, Vertical};

        let ValueRange { low, high, .. } = self.range;
        node.set_numeric_value(self.number());
        node.set_min_numeric_value(low.min(high));
        node.set_max_numeric_value(low.max(high));
        node.set_numeric_value_step(self.range.step());
        node.set_orientation(if self.track.is_vertical { Vertical } else { Horizontal });
        node.add_action(accesskit::Action::SetValue);
    }

    fn value(&self) -> Option<Data> {
        let number = self.number();
        Some(if self.range.is_whole { (number as i32).into() } else { widen(number as f32).into() })
    }

    fn set_value(&mut self, ui: &mut Ui, _: ElementId, value: Data) -> Result {
        self.unclamped = serde_json::from_value(value)?;
        self.show(ui)
    }
}
