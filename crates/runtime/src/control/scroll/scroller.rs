//! Scroller.

use std::any::Any;

use uitk_asset::{FlexDirection, Length, Property, Value, Visibility};

use crate::control::number::widen;
use crate::control::parts::add_family_part;
use crate::control::repeat::set_built_in_pace;
use crate::control::slider::{Page, Slider};
use crate::event::{Clicked, PointerDrag, Scrolled};
use crate::{Attribute, Control, Data, ElementId, EventContext, Result, Ui};

const DEFAULT_PAGE: f64 = 20.0;
/// The share of what is visible that an automatic page moves by.
pub(super) const PAGE_SHARE: f64 = 0.9;

/// A scroll bar. It sends [`Scrolled`] and `Changed<f32>` when the user moves it.
pub struct Scroller {
    element: ElementId,
    /// The low one, then the high one.
    buttons: [ElementId; 2],
    slider: Slider,
}

impl Scroller {
    pub(in crate::control) fn new(ui: &mut Ui, element: ElementId) -> Result<Self> {
        let mut add_part = |type_name, part: &str| -> Result<ElementId> {
            let part = add_family_part(ui, element, type_name, "unity-scroller", part)?;
            Ok(ui.edit(part)?.set_owner(element).id())
        };
        let buttons = [add_part("RepeatButton", "low-button")?, add_part("RepeatButton", "high-button")?];
        let slider = add_part("ScrollerSlider", "slider")?;
        buttons.into_iter().try_for_each(|button| set_built_in_pace(ui, button))?;

        let mut slider = Slider::build(ui, slider, element, false)?;
        (slider.range.high, slider.page) = (0.0, Page::Pixels(DEFAULT_PAGE));
        let mut scroller = Self { element, buttons, slider };
        scroller.set_vertical(ui, true)?;
        Ok(scroller)
    }

    /// Its value, without the rounding of an `f32`.
    pub fn offset(&self) -> f64 {
        self.slider.number()
    }

    /// Sets its value, and sends no event.
    pub fn set_offset(&mut self, ui: &mut Ui, offset: f64) -> Result {
        self.slider.unclamped = offset;
        self.slider.show(ui)
    }

    /// Sizes the dragger by how much of the content is visible. At 1 or more the Scroller is disabled.
    pub fn set_visible_share(&mut self, ui: &mut Ui, share: f32) -> Result {
        let (track, can_scroll) = (&self.slider.track, share < 1.0);
        let slider = &ui.get(self.slider.field.element)?.style().layout;
        let least = if track.is_vertical { slider.min_height } else { slider.min_width };
        let length = Length::Percent(if can_scroll { share.max(0.0) * 100.0 } else { 100.0 });
        ui.edit(self.element)?.set_enabled(can_scroll);
        let [size, least_size] = if track.is_vertical {
            [Property::Height, Property::MinHeight]
        } else {
            [Property::Width, Property::MinWidth]
        };
        for part in [track.dragger, track.dragger_border] {
            let mut part = ui.edit(part)?;
            let style = part.style();
            for property in [
                Property::Width,
                Property::Height,
                Property::MinWidth,
                Property::MinHeight,
                Property::Visibility,
            ] {
                style.remove(property);
            }
            style.set(size, Value::Length(length));
            if least.pixels() > 0.0 {
                style.set(least_size, Value::Length(least));
            }
            if !can_scroll {
                style.visibility(Visibility::Hidden);
            }
        }
        Ok(())
    }

    /// Makes it the bar of a viewport. Without a `page` in pixels of travel, a page is most of the viewport.
    pub fn fit(&mut self, ui: &mut Ui, viewport: f64, range: f64, page: Option<f64>) -> Result {
        self.slider.range.high = range;
        self.slider.page = page.map_or(Page::Units(viewport * PAGE_SHARE), Page::Pixels);
        // A long range must not round to none.
        self.set_visible_share(
            ui,
            if range > 0.0 { (viewport / (viewport + range)).min(0.9999) as f32 } else { 1.0 },
        )
    }

    /// Leaves focus to the content, which scrolls to follow it.
    pub fn refuse_focus(&self, ui: &mut Ui) -> Result {
        for part in [self.slider.field.element, self.slider.field.input] {
            ui.edit(part)?.focusing().is_focusable = false;
        }
        Ok(())
    }

    fn set_vertical(&mut self, ui: &mut Ui, is_vertical: bool) -> Result {
        ui.edit(self.element)?
            .set_class("unity-scroller--horizontal", !is_vertical)
            .set_class("unity-scroller--vertical", is_vertical)
            .style()
            .flex_direction(if is_vertical { FlexDirection::Column } else { FlexDirection::Row });
        self.slider.track.is_inverted = is_vertical;
        self.slider.set_vertical(ui, is_vertical)
    }

    fn press_button(&mut self, ui: &mut Ui, sign: f64) -> Result {
        let distance = match self.slider.page {
            Page::Pixels(page) => page,
            _ => self.slider.track.length_of(ui, self.slider.track.dragger)? * PAGE_SHARE,
        };
        self.slider.change_to(ui, self.offset() + distance * sign * self.slider.range.span().signum())
    }
}

impl Control for Scroller {
    fn set_attribute(&mut self, ui: &mut Ui, _: ElementId, attribute: Attribute) -> Result {
        match attribute.name {
            "low-value" => self.slider.range.low = widen(attribute.float()),
            "high-value" => self.slider.range.high = widen(attribute.float()),
            "value" => self.slider.unclamped = widen(attribute.float()),
            "direction" => {
                self.set_vertical(ui, attribute.choice([("Horizontal", false), ("Vertical", true)]))?
            }
            _ => return Ok(()),
        }
        self.slider.show(ui)
    }

    fn handle(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        if event.is::<PointerDrag>() {
            cx.stop_propagation();
        }
        Ok(())
    }

    fn handle_part(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        let before = self.offset();
        if event.is::<Clicked>() {
            let sign = if cx.current() == self.buttons[0] { -1.0 } else { 1.0 };
            self.press_button(cx, sign)?;
        } else {
            self.slider.react(cx, event)?;
        }
        if self.offset() != before {
            cx.send(self.element, Scrolled);
        }
        Ok(())
    }

    fn value(&self) -> Option<Data> {
        self.slider.value()
    }

    fn set_value(&mut self, ui: &mut Ui, element: ElementId, value: Data) -> Result {
        self.slider.set_value(ui, element, value)
    }
}
