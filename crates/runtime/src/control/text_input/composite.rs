//! The vector, rectangle and bounds fields, whose values are arrays of their parts' numbers.

use std::any::Any;

use serde::de::Error as _;

use super::typed::Typed;
use crate::event::ValueChanged;
use crate::{Attribute, Control, Data, ElementId, ElementType, EventContext, Field, Result, Ui, Visibility};

const PART_CLASS: &str = "unity-composite-field__field";

#[derive(Clone, Copy)]
struct Design {
    family: &'static str,
    part_type: &'static str,
    /// Each part's label, the middle of its name and, in a bounds field, the middle of its class.
    parts: &'static [(&'static str, &'static str, &'static str)],
    /// The older attributes, one for each number.
    attributes: &'static [&'static str],
    /// How many parts share a line. A bounds field, which has no lines, has none.
    per_line: usize,
}

impl Design {
    fn vector(family: &'static str, part_type: &'static str, length: usize) -> Self {
        let parts: &[_] = &[("X", "x", ""), ("Y", "y", ""), ("Z", "z", ""), ("W", "w", "")];
        Self {
            family,
            part_type,
            parts: &parts[..length],
            attributes: &["x", "y", "z", "w"],
            per_line: length,
        }
    }

    fn rect(family: &'static str, part_type: &'static str) -> Self {
        let parts = &[("X", "x", ""), ("Y", "y", ""), ("W", "width", ""), ("H", "height", "")];
        Self { family, part_type, parts, attributes: &["x", "y", "w", "h"], per_line: 2 }
    }

    const BOUNDS: Self = Self {
        family: "unity-bounds-field",
        part_type: "Vector3Field",
        parts: &[("Center", "m_Center", "center"), ("Extents", "m_Extent", "extents")],
        attributes: &["cx", "cy", "cz", "ex", "ey", "ez"],
        per_line: 0,
    };

    const INTEGER_BOUNDS: Self = Self {
        family: "unity-bounds-int-field",
        part_type: "Vector3IntField",
        parts: &[("Position", "m_Position", "position"), ("Size", "m_Size", "size")],
        attributes: &["px", "py", "pz", "sx", "sy", "sz"],
        per_line: 0,
    };

    fn control<T: Typed + Copy, const N: usize>(self, plain: ElementType) -> ElementType {
        plain.control(move |ui, element| {
            let (field, parts) = self.build(ui, element)?;
            Ok(Composite { field, parts, attributes: self.attributes, value: [T::default(); N] })
        })
    }

    fn build(self, ui: &mut Ui, element: ElementId) -> Result<(Field, Vec<ElementId>)> {
        let families = ["unity-composite-field", self.family];
        let field = Field::build(ui, element, "VisualElement", &families[usize::from(self.per_line == 0)..])?;
        let has_groups = (1..self.parts.len()).contains(&self.per_line);
        ui.edit(element)?.set_class("unity-composite-field--multi-line", has_groups).focusing().delegates =
            false;
        ui.edit(field.input)?.focusing().is_focusable = false;

        let (mut parts, mut line) = (Vec::new(), field.input);
        for (position, (label, name, class)) in self.parts.iter().enumerate() {
            let column = position.checked_rem(self.per_line);
            if has_groups && column == Some(0) {
                line = ui
                    .edit(field.input)?
                    .add_part("VisualElement")?
                    .add_class(&format!("{PART_CLASS}-group"))
                    .id();
            }
            let part = ui.edit(line)?.add_part(self.part_type)?.set_name(&format!("unity-{name}-input")).id();
            match column {
                Some(column) => ui
                    .edit(part)?
                    .add_class(PART_CLASS)
                    .set_class(&format!("{PART_CLASS}--first"), column == 0),
                None => ui.edit(part)?.add_class(&format!("{}__{class}-field", self.family)),
            };
            ui.set_attribute(part, "label", label)?;
            parts.push(part);
            if (self.per_line, column) == (2, Some(1)) {
                let mut line = ui.edit(line)?;
                let mut spacer = line.add_part("VisualElement")?;
                spacer.add_class(&format!("{PART_CLASS}-spacer")).style().visibility(Visibility::Hidden);
            }
        }
        Ok((field, parts))
    }
}

pub(super) fn composite_type(name: &str, plain: ElementType) -> Option<ElementType> {
    let (float, integer) = ("FloatField", "IntegerField");
    Some(match name {
        "Vector2Field" => Design::vector("unity-vector2-field", float, 2).control::<f32, 2>(plain),
        "Vector3Field" => Design::vector("unity-vector3-field", float, 3).control::<f32, 3>(plain),
        "Vector4Field" => Design::vector("unity-vector4-field", float, 4).control::<f32, 4>(plain),
        "Vector2IntField" => Design::vector("unity-vector2-int-field", integer, 2).control::<i32, 2>(plain),
        "Vector3IntField" => Design::vector("unity-vector3-int-field", integer, 3).control::<i32, 3>(plain),
        "RectField" => Design::rect("unity-rect-field", float).control::<f32, 4>(plain),
        "RectIntField" => Design::rect("unity-rect-int-field", integer).control::<i32, 4>(plain),
        "BoundsField" => Design::BOUNDS.control::<f32, 6>(plain),
        "BoundsIntField" => Design::INTEGER_BOUNDS.control::<i32, 6>(plain),
        _ => return None,
    })
}

struct Composite<T, const N: usize> {
    field: Field,
    parts: Vec<ElementId>,
    attributes: &'static [&'static str],
    value: [T; N],
}

impl<T: Typed + Copy, const N: usize> Composite<T, N> {
    fn assign(&mut self, ui: &mut Ui, value: [T; N]) -> Result {
        self.value = value;
        for (part, numbers) in self.parts.iter().zip(value.chunks(N / self.parts.len())) {
            ui.set_value(*part, if let [number] = numbers { number.to_data() } else { to_array(numbers) })?;
        }
        Ok(())
    }

    /// The numbers of an array, which may be grouped in inner arrays.
    fn from_array(data: Vec<Data>) -> Result<[T; N]> {
        let numbers =
            data.into_iter().flat_map(|item| if let Data::Array(inner) = item { inner } else { vec![item] });
        let numbers = numbers.map(T::from_data).collect::<Result<Vec<_>>>()?;
        Ok(numbers.try_into().map_err(|_| serde_json::Error::custom(format!("expected {N} numbers")))?)
    }
}

fn to_array<T: Typed>(numbers: &[T]) -> Data {
    numbers.iter().map(T::to_data).collect()
}

impl<T: Typed + Copy, const N: usize> Control for Composite<T, N> {
    fn set_attribute(&mut self, ui: &mut Ui, _: ElementId, attribute: Attribute) -> Result {
        let mut value = self.value;
        if let Some(position) = self.attributes.iter().take(N).position(|name| *name == attribute.name) {
            value[position] = T::parse(attribute.as_str(), false).unwrap_or_default();
        } else if attribute.name == "value" {
            let numbers: Option<Vec<_>> =
                attribute.as_str().split(',').map(|text| T::parse(text, false)).collect();
            value = numbers.and_then(|numbers| numbers.try_into().ok()).unwrap_or([T::default(); N]);
        } else if attribute.name == "is-delayed" {
            return self
                .parts
                .iter()
                .try_for_each(|part| ui.set_attribute(*part, attribute.name, attribute.as_str()));
        } else {
            return self.field.set_attribute(ui, attribute);
        }
        self.assign(ui, value)
    }

    fn handle(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        if event.is::<ValueChanged>() && self.parts.contains(&cx.target()) {
            let new =
                Self::from_array(self.parts.iter().map(|part| cx.value(*part)).collect::<Result<_>>()?)?;
            cx.notify_change(self.field.element, std::mem::replace(&mut self.value, new), new);
        }
        Ok(())
    }

    fn value(&self) -> Option<Data> {
        Some(to_array(&self.value))
    }

    fn set_value(&mut self, ui: &mut Ui, _: ElementId, value: Data) -> Result {
        self.assign(ui, Self::from_array(serde_json::from_value(value)?)?)
    }
}
