//! The elements inside a field's input, and the scrolling that keeps the caret in sight.

use uitk_asset::{Overflow, Property, WhiteSpace};

use super::settings::Settings;
use crate::controls::ScrollView;
use crate::{ElementId, Field, Focusing, Result, TextRect, Ui};

pub(super) const SELECTABLE_CLASS: &str = "unity-text-element__selectable";
const INNER_CLASS: &str = "unity-text-element--inner-input-field-component";
/// Scrolling back leaves this many pixels before the caret.
const SPARE: f32 = 5.0;
/// The caret's own width, with the text element's padding.
const CARET_ROOM: f32 = 2.0;

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    SingleLine,
    Multiline,
    Scrolled,
}

pub(super) struct View {
    input: ElementId,
    pub text: ElementId,
    shape: Shape,
    /// What stands between the input and the text, in the multiline shapes.
    holder: Option<ElementId>,
    /// Whether the text wraps, as far as the holder has been told.
    wraps: Option<bool>,
    /// How far the text is moved left and up, where no ScrollView does that.
    offset: [f32; 2],
    /// The text as the caret was last revealed in it.
    bounds: TextRect,
}

impl View {
    pub fn new(ui: &mut Ui, field: Field) -> Result<Self> {
        let mut input = ui.edit(field.input)?;
        input.set_name("unity-text-input").set_pickable(true).set_owner(field.element).watch();
        *input.focusing() =
            Focusing { is_focusable: true, tab_index: -1, delegates: true, ..Focusing::default() };
        let mut text = input.add_part("TextElement")?;
        text.add_class(SELECTABLE_CLASS).set_text_editable(true).set_owner(field.element).watch();
        *text.focusing() = Focusing { is_focusable: true, ..Focusing::default() };
        let (text, shape) = (text.id(), Shape::SingleLine);
        let view = Self {
            input: field.input,
            text,
            shape,
            holder: None,
            wraps: None,
            offset: [0.0; 2],
            bounds: TextRect::default(),
        };
        view.set_classes(ui)?;
        Ok(view)
    }

    /// Takes the shape that the settings ask for.
    pub fn arrange(&mut self, ui: &mut Ui, settings: &Settings) -> Result {
        let shape = match (settings.is_multiline, settings.scroller) {
            (false, _) => Shape::SingleLine,
            (true, None) => Shape::Multiline,
            (true, Some(_)) => Shape::Scrolled,
        };
        if std::mem::replace(&mut self.shape, shape) != shape {
            self.rebuild(ui)?;
        }
        match (self.scroll_view(), settings.scroller) {
            (Some(view), Some(visibility)) => {
                ui.set_attribute(view, "vertical-scroller-visibility", visibility)
            }
            _ => Ok(()),
        }
    }

    fn rebuild(&mut self, ui: &mut Ui) -> Result {
        let had_focus = ui.focused() == Some(self.text);
        self.scroll_to(ui, [0.0; 2])?;
        ui.edit(self.input)?.insert_part(0, self.text)?.style().remove(Property::Overflow);
        ui.edit(self.text)?.await_layout();
        self.holder.take().map_or(Ok(()), |holder| ui.remove(holder))?;
        self.wraps = None;

        if self.shape != Shape::SingleLine {
            let holder =
                ui.create(if self.shape == Shape::Scrolled { "ScrollView" } else { "VisualElement" });
            self.holder = Some(holder);
            ui.edit(self.input)?.insert_part(0, holder)?;
            ui.edit(holder)?
                .add(self.text)?
                .set_class("unity-base-text-field__multiline-container", self.shape == Shape::Multiline);
        }
        if let Some(view) = self.scroll_view() {
            let content = ui.get(view)?.content_container().id();
            for (part, name) in
                [(view, ""), (self.viewport(ui)?, "__content-viewport"), (content, "__content-container")]
            {
                ui.edit(part)?.add_class(&format!("unity-scroll-view{name}--inner-input-field-component"));
            }
            ui.set_attribute(view, "horizontal-scroller-visibility", "Hidden")?;
        }
        self.set_classes(ui)?;
        if had_focus { ui.focus(self.text) } else { Ok(()) }
    }

    fn set_classes(&self, ui: &mut Ui) -> Result {
        let is_scrolled = self.shape == Shape::Scrolled;
        ui.edit(self.input)?
            .set_class("unity-base-text-field__input--single-line", self.shape == Shape::SingleLine)
            .set_class("unity-base-text-field__input--multiline", self.shape == Shape::Multiline)
            .set_class("unity-base-text-field__input--multiline--scroll-view", is_scrolled);
        let mut text = ui.edit(self.text)?;
        text.set_class(INNER_CLASS, !is_scrolled);
        for (modifier, applies) in [
            ("scroll-view", true),
            ("vertical", self.wraps == Some(true)),
            ("vertical-horizontal", self.wraps == Some(false)),
        ] {
            text.set_class(&format!("{INNER_CLASS}--{modifier}"), is_scrolled && applies);
        }
        Ok(())
    }

    /// Bounds the text's width if its style makes it wrap, and frees it if not.
    pub fn follow_wrapping(&mut self, ui: &mut Ui) -> Result {
        let white_space = ui.get(self.text)?.style().inherited.white_space;
        let wraps = matches!(white_space, WhiteSpace::Normal | WhiteSpace::PreWrap);
        if self.shape == Shape::SingleLine || self.wraps.replace(wraps) == Some(wraps) {
            return Ok(());
        }
        match self.scroll_view() {
            Some(view) => {
                ui.set_attribute(view, "mode", if wraps { "Vertical" } else { "VerticalAndHorizontal" })?
            }
            None => {
                _ = ui.edit(self.input)?.style().overflow(if wraps {
                    Overflow::Hidden
                } else {
                    Overflow::Scroll
                })
            }
        }
        self.set_classes(ui)
    }

    /// The element whose content box the text is seen through.
    pub fn viewport(&self, ui: &Ui) -> Result<ElementId> {
        self.scroll_view().map_or(Ok(self.input), |view| ui.control(view).map(ScrollView::viewport))
    }

    /// Scrolls as little as shows the caret, and no further than the text goes. Both are in the text's space.
    pub fn reveal(&mut self, ui: &mut Ui, caret: TextRect, bounds: TextRect) -> Result {
        // New text can bring a scroller, which then takes some of the room.
        if std::mem::replace(&mut self.bounds, bounds) != bounds && self.shape == Shape::Scrolled {
            ui.edit(self.text)?.await_layout();
        }
        let viewport = self.viewport(ui)?;
        let mut window = ui.get(viewport)?.content_rect();
        let path = ui.get(self.text)?.with_ancestors();
        for inner in path.take_while(|inner| inner.id() != viewport) {
            (window.x, window.y) = (window.x - inner.layout().x, window.y - inner.layout().y);
        }
        let old = match self.scroll_view() {
            Some(view) => ui.control::<ScrollView>(view)?.offset().map(|length| length as f32),
            None => self.offset,
        };
        let x = offset_showing(
            old[0],
            [window.x, window.x + window.width],
            [caret.left - SPARE, caret.right + CARET_ROOM],
            [bounds.left, bounds.right + CARET_ROOM],
        );
        let y = offset_showing(
            old[1],
            [window.y, window.y + window.height],
            [caret.top, caret.bottom],
            [bounds.top, bounds.bottom],
        );
        let y = if self.shape == Shape::SingleLine { 0.0 } else { y };
        let offset = [x, y].map(|length| ui.snap(length.into()));
        match self.scroll_view() {
            Some(view) => ui.with_control(view, |view: &mut ScrollView, ui| view.set_offset(ui, offset)),
            None => self.scroll_to(ui, offset.map(|length| length as f32)),
        }
    }

    /// Moves the text itself. A ScrollView keeps its own offset.
    pub fn scroll_to(&mut self, ui: &mut Ui, offset: [f32; 2]) -> Result {
        if std::mem::replace(&mut self.offset, offset) != offset {
            ui.edit(self.text)?.style().translate((-offset[0], -offset[1]));
        }
        Ok(())
    }

    fn scroll_view(&self) -> Option<ElementId> {
        self.holder.filter(|_| self.shape == Shape::Scrolled)
    }
}

/// Along one axis, the offset nearest to `old` at which `window` shows `wanted`, within what `content` needs.
fn offset_showing(old: f32, window: [f32; 2], wanted: [f32; 2], content: [f32; 2]) -> f32 {
    let showing = old.max(wanted[1] - window[1]).min(wanted[0] - window[0]);
    showing.min((content[1] - window[1]).max(0.0)).max((content[0] - window[0]).min(0.0))
}
