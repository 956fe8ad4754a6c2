//! `uitk inspect`

use serde_json::{Map, Value, json};
use uitk::asset::{ComputedValues, StyleSheet};
use uitk::{Element, MatchedRule, Origin, Property, Rect};

use crate::arguments::{Format, Inspect};
use crate::stage::Stage;
use crate::{Outcome, console};

pub fn run(arguments: &Inspect) -> anyhow::Result<Outcome> {
    let stage = Stage::set_up(&arguments.show)?;
    let mut elements = Vec::new();
    collect(stage.panel.get(stage.root)?, "", &mut elements);
    match arguments.format {
        Format::Json => {
            let describe = |(path, element): &(String, Element)| {
                let mut json = to_json(path, *element);
                if arguments.rules {
                    json["rules"] = own_rules(*element).map(rule_to_json).collect();
                }
                json.to_string()
            };
            let elements: Vec<_> = elements.iter().map(describe).collect();
            console::result(format_args!("{{\"elements\": [\n{}\n]}}", elements.join(",\n")))?;
        }
        Format::Text => {
            let initial = ComputedValues::default();
            let lines: Vec<_> = elements
                .iter()
                .flat_map(|(path, element)| to_lines(path, *element, &initial, arguments.rules))
                .collect();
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
    element.states().iter_names().map(|(name, _)| name.to_lowercase().replace('_', "-")).collect()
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
fn to_lines(path: &str, element: Element, initial: &ComputedValues, has_rules: bool) -> Vec<String> {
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
    if has_rules {
        let rules = own_rules(element).flat_map(rule_to_lines);
        lines.extend(rules.map(|line| console::printable(format_args!("{indent}  > {line}"))));
    }
    lines
}

/// Those of its ancestors are listed with them.
fn own_rules(element: Element) -> impl Iterator<Item = MatchedRule> {
    element.matched_rules().take_while(|rule| rule.levels_up == 0)
}

fn rule_to_json(rule: MatchedRule) -> Value {
    let mut json = match rule.origin {
        Origin::Code => json!({"origin": "code"}),
        Origin::StyleAttribute => json!({"origin": "attribute"}),
        Origin::Rule { selector, within, sheet, line } => {
            json!({"origin": "rule", "selector": selector, "within": within, "file": sheet.as_str(), "line": line})
        }
    };
    let declarations = rule.declarations.into_iter().map(|declared| {
        json!({
            "name": declared.name,
            "value": declared.value,
            "substituted": declared.substituted,
            "invalid": declared.is_invalid,
            "lost": declared.has_lost,
        })
    });
    json["declarations"] = declarations.collect();
    json
}

fn rule_to_lines(rule: MatchedRule) -> Vec<String> {
    let heading = match rule.origin {
        Origin::Code => "set from code".into(),
        Origin::StyleAttribute => "style attribute".into(),
        Origin::Rule { selector, sheet, .. } if sheet == *StyleSheet::DEFAULT_THEME => {
            format!("{selector}  built-in theme")
        }
        Origin::Rule { selector, within, sheet, line } => {
            let within: String = within.iter().map(|outer| format!("{outer} {{ ")).collect();
            format!("{within}{selector}  {sheet}:{line}")
        }
    };
    let declarations = rule.declarations.into_iter().map(|declared| {
        let substituted = declared.substituted.map(|value| format!("  = {value}")).unwrap_or_default();
        let invalid = if declared.is_invalid { "  (invalid)" } else { "" };
        let lost = if declared.has_lost { "  (lost)" } else { "" };
        format!("    {}: {};{substituted}{invalid}{lost}", declared.name, declared.value)
    });
    std::iter::once(heading).chain(declarations).collect()
}
