//! TwoPaneSplitView.

use std::any::Any;

use super::number::{narrow, widen};
use super::parts::add_family_part;
use crate::asset::{InlineStyle, Value};
use crate::event::{
    ChildrenChanged, GeometryChanged, LayoutSettled, PointerDown, PointerDrag, PointerMove, PointerUp,
};
use crate::{
    Attribute, Control, Data, Display, Element, ElementId, Error, EventContext, PointerButton, Property,
    Result, Ui,
};

const CLASS: &str = "unity-two-pane-split-view";

/// What differs between the two orientations.
#[derive(PartialEq)]
struct Axis {
    name: &'static str,
    /// 0 for x, 1 for y.
    index: usize,
    size: Property,
    limits: [Property; 2],
    margins: [Property; 2],
    start: Property,
    end_padding: Property,
}

const HORIZONTAL: Axis = Axis {
    name: "horizontal",
    index: 0,
    size: Property::Width,
    limits: [Property::MinWidth, Property::MaxWidth],
    margins: [Property::MarginLeft, Property::MarginRight],
    start: Property::Left,
    end_padding: Property::PaddingRight,
};

const VERTICAL: Axis = Axis {
    name: "vertical",
    index: 1,
    size: Property::Height,
    limits: [Property::MinHeight, Property::MaxHeight],
    margins: [Property::MarginTop, Property::MarginBottom],
    start: Property::Top,
    end_padding: Property::PaddingBottom,
};

/// The control of a TwoPaneSplitView. Its value is the size asked of the fixed pane.
pub struct TwoPaneSplitView {
    element: ElementId,
    content: ElementId,
    anchor: ElementId,
    line: ElementId,
    axis: &'static Axis,
    fixed_index: usize,
    /// The size that was asked for, and what the limits made of it.
    wanted: f32,
    size: f32,
    collapsed: Option<usize>,
    /// Where the pointer went down, and the size then.
    drag: (f32, f32),
    /// The inline values that it has set.
    written: Vec<(ElementId, Property)>,
}

impl TwoPaneSplitView {
    pub(super) fn new(ui: &mut Ui, element: ElementId) -> Result<Self> {
        let mut part = |parent, part| add_family_part(ui, parent, "VisualElement", CLASS, part);
        let (content, anchor) = (part(element, "content-container")?, part(element, "dragline-anchor")?);
        let line = part(anchor, "dragline")?;
        for part in [content, anchor] {
            ui.edit(part)?.set_owner(element).watch();
        }
        ui.edit(element)?.add_class(CLASS).set_content_container(Some(content));
        let view = Self {
            element,
            content,
            anchor,
            line,
            axis: &HORIZONTAL,
            fixed_index: 0,
            wanted: 100.0,
            size: 100.0,
            collapsed: None,
            drag: (0.0, 0.0),
            written: Vec::new(),
        };
        view.mark_orientation(ui)?;
        Ok(view)
    }

    /// Hides the pane with this index and lets the other fill the view, or with `None` shows both.
    pub fn collapse(&mut self, ui: &mut Ui, pane: Option<usize>) -> Result {
        self.collapsed = pane.filter(|pane| *pane < 2);
        self.arrange(ui)
    }

    fn mark_orientation(&self, ui: &mut Ui) -> Result {
        for (part, suffix) in
            [(self.content, ""), (self.anchor, "__dragline-anchor"), (self.line, "__dragline")]
        {
            for axis in [&HORIZONTAL, &VERTICAL] {
                ui.edit(part)?.set_class(&format!("{CLASS}{suffix}--{}", axis.name), axis == self.axis);
            }
        }
        Ok(())
    }

    /// Replaces the inline values that it set before.
    fn arrange(&mut self, ui: &mut Ui) -> Result {
        let children: Vec<_> = ui.get(self.content)?.children().map(Element::id).collect();
        let styles = match (&children[..], self.collapsed) {
            (&[first, second], None) => self.split(ui, [first, second])?,
            (&[_, _], Some(hidden)) => {
                let none = inline(|style| style.display(Display::None));
                vec![
                    (children[hidden], none.clone()),
                    (self.anchor, none),
                    (children[1 - hidden], flexible()),
                ]
            }
            _ => Vec::new(),
        };
        for (element, property) in self.written.drain(..) {
            if let Ok(mut element) = ui.edit(element) {
                element.style().remove(property);
            }
        }
        for (element, style) in styles {
            for (property, value) in style.values() {
                ui.edit(element)?.style().set(*property, value.clone());
                self.written.push((element, *property));
            }
        }
        Ok(())
    }

    fn split(&mut self, ui: &Ui, panes: [ElementId; 2]) -> Result<Vec<(ElementId, InlineStyle)>> {
        let (axis, content) = (self.axis, ui.get(self.content)?.layout().to_array());
        let (start, total) = (content[axis.index], content[axis.index + 2]);
        let thickness = ui.get(self.anchor)?.layout().to_array()[axis.index + 2];
        let (fixed, flexing) = (ui.get(panes[self.fixed_index])?, ui.get(panes[1 - self.fixed_index])?);
        let length = |pane: Element, property| match pane.style().get(property) {
            Value::Length(length) => length.resolve(total - thickness),
            _ => None,
        };
        let margins = |pane| axis.margins.iter().filter_map(|side| length(pane, *side)).sum::<f32>();
        let [least, most] = axis.limits.map(|limit| length(fixed, limit));
        let taken =
            thickness + margins(fixed) + margins(flexing) + length(flexing, axis.limits[0]).unwrap_or(0.0);
        self.size =
            self.wanted.min(total - taken).min(most.unwrap_or(f32::MAX)).max(least.unwrap_or(0.0)).max(0.0);

        let extent = self.size + margins(fixed);
        let position = start + if self.fixed_index == 0 { extent } else { total - thickness - extent };
        let pixels =
            |property, pixels: f32| inline(|style| style.set(property, Value::Length(pixels.into())));
        Ok(vec![
            (fixed.id(), pixels(axis.size, self.size)),
            (fixed.id(), inline(|style| style.flex_grow(0.0).flex_shrink(0.0))),
            (flexing.id(), flexible()),
            (panes[1], pixels(axis.start, thickness)),
            (self.content, pixels(axis.end_padding, thickness)),
            (self.anchor, pixels(axis.start, position)),
        ])
    }

    fn handle_anchor(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        let along =
            |ui: &Ui, position| ui.get(self.element).map(|view| view.to_local(position)[self.axis.index]);
        if let Some(PointerDown(press)) = event.downcast_ref()
            && press.button == Some(PointerButton::Primary)
        {
            self.drag = (along(cx, press.position)?, self.size);
            cx.edit(self.anchor)?.capture_pointer(press.pointer);
            cx.stop_propagation();
        } else if let Some(PointerMove(motion)) = event.downcast_ref()
            && cx.pointer_capture(motion.pointer) == Some(self.anchor)
        {
            let (old, moved) = (self.wanted, along(cx, motion.position)? - self.drag.0);
            self.wanted = self.drag.1 + if self.fixed_index == 0 { moved } else { -moved };
            self.arrange(cx)?;
            self.wanted = self.size;
            cx.notify_change(self.element, old, self.wanted);
        } else if let Some(PointerUp(release)) = event.downcast_ref() {
            cx.edit(self.anchor)?.release_pointer(release.pointer);
        } else if event.is::<PointerDrag>() {
            cx.stop_propagation();
        }
        Ok(())
    }
}

fn inline(set: impl FnOnce(&mut InlineStyle) -> &mut InlineStyle) -> InlineStyle {
    let mut style = InlineStyle::default();
    set(&mut style);
    style
}

fn flexible() -> InlineStyle {
    inline(|style| style.flex_grow(1.0).flex_shrink(0.0).flex_basis(0))
}

impl Control for TwoPaneSplitView {
    fn set_attribute(&mut self, ui: &mut Ui, _: ElementId, attribute: Attribute) -> Result {
        match attribute.name {
            "fixed-pane-index" => self.fixed_index = usize::from(attribute.integer() != 0),
            "fixed-pane-initial-dimension" => self.wanted = attribute.float(),
            "orientation" => {
                self.axis = attribute.choice([("Horizontal", &HORIZONTAL), ("Vertical", &VERTICAL)]);
                self.mark_orientation(ui)?;
            }
            _ => return Ok(()),
        }
        self.arrange(ui)
    }

    fn handle_part(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        if event.is::<GeometryChanged>() || event.is::<LayoutSettled>() {
            self.arrange(cx)
        } else if event.is::<ChildrenChanged>() {
            self.arrange(cx)?;
            // New panes have no style yet, so their limits are read again after the next layout.
            cx.edit(self.content)?.await_layout();
            match cx.get(self.content)?.children().len() {
                0 | 2 => Ok(()),
                count => Err(Error::Control(format!("it needs exactly two children, but has {count}"))),
            }
        } else if cx.current() == self.anchor {
            self.handle_anchor(cx, event)
        } else {
            Ok(())
        }
    }

    fn value(&self) -> Option<Data> {
        Some(widen(self.wanted).into())
    }

    fn set_value(&mut self, ui: &mut Ui, _: ElementId, value: Data) -> Result {
        self.wanted = narrow(value)?;
        self.arrange(ui)
    }
}
