//! `uitk inspect`

use serde_json::{Map, Value, json};
use uitk::asset::ComputedValues;
use uitk::{Element, Property, Rect};

use crate::arguments::{Format, Inspect};
use crate::stage::Stage;
use crate::{Outcome, console};

pub fn run(arguments: &Inspect) -> anyhow::Result<Outcome> {
    let stage = Stage::set_up(&arguments.show)?;
    let mut elements = Vec::new();
    collect(stage.panel.get(stage.root)?, "", &mut elements);
    match arguments.format {
        Format::Json => {
            let elements: Vec<_> =
                elements.iter().map(|(path, element)| to_json(path, *element).to_string()).collect();
            console::result(format_args!("{{\"elements\": [\n{}\n]}}", elements.join(",\n")))?;
        }
        Format::Text => {
            let initial = ComputedValues::default();
            let lines: Vec<_> =
                elements.iter().flat_map(|(path, element)| to_lines(path, *element, &initial)).collect();
            console::result(lines.join("\n"))?;
        }
    }
    Ok(stage.outcome())
}

/// Lists the descendants in hierarchy order, each with its chain of child indices.
fn collect<'a>(parent: Element<'a>, prefix: &str, elements: &mut Vec<(String, Element<'a>)>) {
    for (index, child) in parent.children().enumerate() {
        elements.push((format!("{prefix}{index}"), child));
        collect(child, &format!("{prefix}{index}/"), elements);
    }
}

fn states(element: Element) -> Vec<String> {
    element.states().iter_names().map(|(name, _)| name.to_lowercase()).collect()
}

/// A number without the digits that widening it to 64 bits would add.
pub(super) fn number(value: f32) -> Value {
    serde_json::from_str(&(value + 0.0).to_string()).unwrap_or_default()
}

fn to_json(path: &str, element: Element) -> Value {
    let style = Property::ALL
        .iter()
        .map(|property| (property.name().into(), element.style().to_uss(*property).into()));
    json!({
        "path": path,
        "type": element.type_name(),
        "name": element.name(),
        "classes": element.classes().collect::<Vec<_>>(),
        "rect": element.rect().to_array().map(number),
        "layout": element.layout().to_array().map(number),
        "text": element.text(),
        "value": element.value(),
        "states": states(element),
        "style": style.collect::<Map<_, _>>(),
    })
}

/// The element, and below it the styles that it neither inherits nor has by default.
fn to_lines(path: &str, element: Element, initial: &ComputedValues) -> Vec<String> {
    let indent = "  ".repeat(path.matches('/').count());
    let states: String = states(element).iter().map(|state| format!(":{state}")).collect();
    let Rect { x, y, width, height } = element.rect();
    let place = if element.is_displayed() {
        format!("{width} x {height} at {x}, {y}")
    } else {
        "not displayed".into()
    };
    let text = element.text().map(|text| format!("  {text:?}")).unwrap_or_default();
    let value = element.value().map(|value| format!("  = {value}")).unwrap_or_default();
    let mut lines = vec![console::printable(format_args!("{indent}{element}{states}  {place}{text}{value}"))];

    let inherited = element.parent().map_or(initial, Element::style).inherited.clone();
    let mut declarations = Vec::new();
    element.style().for_each_difference(&ComputedValues { inherited, ..initial.clone() }, |property| {
        declarations.push(format!("{}: {};", property.name(), element.style().to_uss(property)));
    });
    lines.extend(
        declarations
            .chunks(4)
            .map(|chunk| console::printable(format_args!("{indent}  | {}", chunk.join(" ")))),
    );
    lines
}
