//! MinMaxSlider.

use std::any::Any;

use super::ValueRange;
use crate::control::number::widen;
use crate::control::parts::add_part;
use crate::event::*;
use crate::{Attribute, Clickable, Control, Data, Direction, ElementId, EventContext, Field, Result, Ui};

const FAMILY: &str = "unity-min-max-slider";

/// Which ends move: the minimum, then the maximum.
type Ends = [bool; 2];
/// What Submit goes through.
const CYCLE: [Ends; 4] = [[true, false], [false, true], [true, true], [false, false]];

/// A field whose value is `[minimum, maximum]`.
pub(in crate::control) struct MinMaxSlider {
    field: Field,
    dragger: ElementId,
    thumbs: [ElementId; 2],
    /// The limits and the value as they were given. They are put in order when read.
    limits: [f64; 2],
    unclamped: [f64; 2],
    moved_by_keys: Ends,
    drag: Option<Drag>,
}

#[derive(Clone, Copy)]
struct Drag {
    ends: Ends,
    /// Where the pointer and the value were when it began.
    pointer: f64,
    value: [f64; 2],
}

impl MinMaxSlider {
    pub fn new(ui: &mut Ui, element: ElementId) -> Result<Self> {
        let field = Field::build(ui, element, "VisualElement", &[FAMILY])?;
        let mut add = |parent, name, part: &str| {
            add_part(ui, parent, "VisualElement", name, &format!("{FAMILY}__{part}"))
        };
        add(field.input, "unity-tracker", "tracker")?;
        let dragger = add(field.input, "unity-dragger", "dragger")?;
        let thumbs =
            [add(dragger, "unity-thumb-min", "min-thumb")?, add(dragger, "unity-thumb-max", "max-thumb")?];
        for part in [field.input, thumbs[0], thumbs[1]] {
            ui.edit(part)?.set_pickable(true).set_owner(element).watch();
        }
        ui.edit(element)?.set_pickable(false);
        let limits = [f32::MIN, f32::MAX].map(f64::from);
        Ok(Self {
            field,
            dragger,
            thumbs,
            limits,
            unclamped: [0.0, 10.0],
            moved_by_keys: [false; 2],
            drag: None,
        })
    }

    fn range(&self) -> ValueRange {
        ValueRange { low: self.limits[0].min(self.limits[1]), high: self.limits[1], is_whole: false }
    }

    fn ends(&self) -> [f64; 2] {
        let [min, max] = self.unclamped.map(|end| self.range().clamp(end));
        [min.min(max), max]
    }

    /// Where in the input the low limit lies, and how far the high one is from that.
    fn travel(&self, ui: &Ui) -> Result<[f64; 2]> {
        let width = |part| ui.get(part).map(|part| f64::from(part.layout().width));
        let start = width(self.thumbs[0])?;
        Ok([start, (width(self.field.input)? - start - width(self.thumbs[1])?).max(0.0)])
    }

    fn edges(&self, ui: &Ui) -> Result<[f64; 2]> {
        let [start, travel] = self.travel(ui)?;
        Ok(self.ends().map(|end| ui.snap(start + self.range().fraction_of(end) * travel)))
    }

    fn show(&self, ui: &mut Ui) -> Result {
        let [left, right] = self.edges(ui)?.map(|edge| edge as f32);
        ui.edit(self.dragger)?.style().left(left).width(right - left);
        let dragger = &ui.get(self.dragger)?.style().layout;
        let width = |thumb| ui.get(thumb).map(|thumb| thumb.layout().width);
        let before =
            width(self.thumbs[0])? + dragger.border_left_width.pixels() + dragger.margin_left.pixels();
        let after =
            width(self.thumbs[1])? + dragger.border_right_width.pixels() + dragger.margin_right.pixels();
        ui.edit(self.thumbs[0])?.style().left(-before);
        ui.edit(self.thumbs[1])?.style().right(-after);
        Ok(())
    }

    /// Moves some ends of `value` for the user. `destination` says where the first of them goes.
    fn shift(
        &mut self,
        ui: &mut Ui,
        value: [f64; 2],
        ends: Ends,
        destination: impl Fn(f64) -> f64,
    ) -> Result {
        let ([min, max], old) = (value, self.ends());
        self.unclamped = match ends {
            [true, false] => [destination(min).min(max), max],
            [false, true] => [min, destination(max).max(min)],
            _ => {
                let distance = (destination(min) - min).min(self.range().high - max);
                [min + distance, max + distance]
            }
        };
        let narrow = |ends: [f64; 2]| ends.map(|end| end as f32);
        ui.notify_change(self.field.element, narrow(old), narrow(self.ends()));
        self.show(ui)
    }

    fn press(&mut self, ui: &mut Ui, pointer: f64, target: ElementId) -> Result {
        let ([left, right], [start, travel], range) = (self.edges(ui)?, self.travel(ui)?, self.range());
        let thumb = self.thumbs.map(|thumb| thumb == target);
        let ends = if thumb.contains(&true) { thumb } else { [pointer <= right, pointer >= left] };
        if !thumb.contains(&true) && ends != [true; 2] && travel > 0.0 {
            // The thumb hangs outside its end, and its middle comes to the pointer.
            let edge = pointer + if ends[0] { start / 2.0 } else { -start / 2.0 };
            self.shift(ui, self.ends(), ends, |_| range.value_at((edge - start) / travel, travel))?;
        }
        self.drag = Some(Drag { ends, pointer, value: self.ends() });
        self.set_moved_by_keys(ui, ends)
    }

    fn set_moved_by_keys(&mut self, ui: &mut Ui, ends: Ends) -> Result {
        self.moved_by_keys = ends;
        for (part, is_moved) in
            [(self.thumbs[0], ends[0]), (self.thumbs[1], ends[1]), (self.dragger, ends == [true; 2])]
        {
            ui.edit(part)?.set_class("unity-min-max-slider--movable", is_moved);
        }
        Ok(())
    }

    fn react_to_pointer(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        Clickable::handle(cx, event)?;
        let (input, range) = (cx.get(self.field.input)?, self.range());
        let along = |pointer: &PointerData| f64::from(input.to_local(pointer.position)[0]);
        if !input.has_pointer_capture() {
            self.drag = None;
        } else if let Some(PointerDown(press)) = event.downcast_ref().filter(|_| self.drag.is_none()) {
            let (pointer, target) = (along(press), cx.target());
            self.press(cx, pointer, target)?;
        } else if let (Some(PointerDrag(motion)), Some(drag)) = (event.downcast_ref(), self.drag) {
            let ([_, travel], distance) = (self.travel(cx)?, along(motion) - drag.pointer);
            cx.stop_propagation();
            if travel > 0.0 {
                let destination = |end| range.value_at(range.fraction_of(end) + distance / travel, travel);
                self.shift(cx, drag.value, drag.ends, destination)?;
            }
        }
        Ok(())
    }

    fn react_to_keys(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        if event.is::<Focus>() || event.is::<Blur>() {
            self.set_moved_by_keys(cx, [event.is::<Focus>(), false])?;
        } else if event.is::<NavigationSubmit>() {
            let now = CYCLE.iter().position(|ends| *ends == self.moved_by_keys).unwrap_or(0);
            self.set_moved_by_keys(cx, CYCLE[(now + 1) % CYCLE.len()])?;
            cx.stop_propagation();
        } else if let Some(&NavigationMove { direction, modifiers }) = event.downcast_ref()
            && matches!(direction, Direction::Left | Direction::Right)
            && self.moved_by_keys.contains(&true)
        {
            let (range, steps) = (self.range(), if direction == Direction::Left { -1.0 } else { 1.0 });
            self.shift(cx, self.ends(), self.moved_by_keys, |end| range.stepped(end, steps, modifiers))?;
            cx.stop_propagation();
        }
        Ok(())
    }
}

impl Control for MinMaxSlider {
    fn set_attribute(&mut self, ui: &mut Ui, _: ElementId, attribute: Attribute) -> Result {
        match attribute.name {
            "value" => self.unclamped = attribute.floats().map(widen),
            "min-value" => self.unclamped[0] = widen(attribute.float()),
            "max-value" => self.unclamped[1] = widen(attribute.float()),
            "low-limit" => self.limits[0] = widen(attribute.float()),
            "high-limit" => self.limits[1] = widen(attribute.float()),
            _ => return self.field.set_attribute(ui, attribute),
        }
        self.show(ui)
    }

    fn handle_part(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        if event.is::<GeometryChanged>() {
            self.show(cx)?;
        } else if cx.current() == self.field.input {
            self.react_to_pointer(cx, event)?;
            self.react_to_keys(cx, event)?;
        }
        Ok(())
    }

    fn value(&self) -> Option<Data> {
        Some(self.ends().map(|end| widen(end as f32)).as_slice().into())
    }

    fn set_value(&mut self, ui: &mut Ui, _: ElementId, value: Data) -> Result {
        self.unclamped = serde_json::from_value(value)?;
        self.show(ui)
    }
}
