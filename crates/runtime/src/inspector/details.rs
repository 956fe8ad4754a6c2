//! What the pages say of the selected element. `filter` is in lower case.

use uitk_asset::{ComputedValues, Property, StyleSheet};
use uitk_style::{Declared, MatchedRule, Origin};

use super::lines::Line;
use super::markup::{self, FAINT, PROPERTY, VARIABLE, WARNING, colored, pixels, plain};
use crate::{Element, Rect};

fn passes(filter: &str, texts: &[&str]) -> bool {
    texts.iter().any(|text| text.to_lowercase().contains(filter))
}

/// The rules from the highest rank down, and then those that ancestors hand down.
pub(super) fn styles(element: Element, filter: &str) -> Vec<Line> {
    let (mut lines, mut level) = (Vec::new(), 0);
    for MatchedRule { origin, levels_up, mut declarations, .. } in element.matched_rules() {
        let (selector, place) = describe(&origin);
        declarations.retain(|declared| {
            !(levels_up > 0 && declared.is_variable())
                && passes(filter, &[&declared.name, &declared.value, selector])
        });
        if declarations.is_empty() {
            continue;
        }
        if std::mem::replace(&mut level, levels_up) != levels_up {
            let ancestor = element.with_ancestors().nth(levels_up).map(markup::title).unwrap_or_default();
            lines.push(Line::heading(format!("Inherited from {ancestor}")));
        }
        let within = match &origin {
            Origin::Rule { within, .. } => &within[..],
            _ => &[],
        };
        let outer =
            |text: &String| colored(if text.starts_with('@') { VARIABLE } else { FAINT }, text) + "<br>";
        let within: String = within.iter().map(outer).collect();
        lines.push(Line::new(
            "selector",
            format!("{within}{} {}", plain(selector), colored(FAINT, "{")),
            plain(&place),
        ));
        lines.extend(declarations.iter().map(declaration));
        lines.push(Line::new("brace", "}", ""));
    }
    lines
}

/// What stands for a rule's selector, and where it is written.
fn describe(origin: &Origin) -> (&str, String) {
    match origin {
        Origin::Code => ("element.style", "set from code".into()),
        Origin::StyleAttribute => ("element.style", "style attribute".into()),
        Origin::Rule { selector, sheet, .. } if sheet == StyleSheet::DEFAULT_THEME => {
            (selector, "built-in theme".into())
        }
        Origin::Rule { selector, sheet, line, .. } => (selector, format!("{sheet}:{line}")),
    }
}

fn declaration(declared: &Declared) -> Line {
    let Declared { name, value, .. } = declared;
    if declared.has_lost && !declared.is_invalid {
        return Line::new("lost", format!("<s>{}: {};</s>", plain(name), plain(value)), "");
    }
    let name = colored(if declared.is_variable() { VARIABLE } else { PROPERTY }, name);
    Line::new("declaration", format!("{name}: {};{}", markup::value(value), outcome(declared)), "")
}

fn outcome(declared: &Declared) -> String {
    match &declared.substituted {
        _ if declared.is_invalid => format!("  {}", colored(WARNING, "invalid")),
        Some(value) => format!("  <color={FAINT}>{}</color>", markup::value(value)),
        None => String::new(),
    }
}

/// Every property of the table, those that differ from their initial value first.
pub(super) fn computed(element: Element, filter: &str) -> Vec<Line> {
    let (style, initial) = (element.style(), ComputedValues::default());
    let mut properties = Property::ALL.to_vec();
    properties.sort_by_key(|property| (property.name().starts_with('-'), property.name()));
    let mut lines = Vec::new();
    for (heading, kind, is_initial) in [("Set or inherited", "value", false), ("Initial", "initial", true)] {
        let group = properties
            .iter()
            .filter(|property| (style.get(**property) == initial.get(**property)) == is_initial);
        let group = group.map(|property| (property.name(), style.to_uss(*property)));
        let mut group = group.filter(|(name, value)| passes(filter, &[name, value])).peekable();
        lines.extend(group.peek().map(|_| Line::heading(heading)));
        lines.extend(group.map(|(name, value)| Line::new(kind, name, markup::value(&value))));
    }
    lines
}

/// The variables that the element sees, under the rule that declares each.
pub(super) fn variables(element: Element, filter: &str) -> Vec<Line> {
    let mut lines = Vec::new();
    for MatchedRule { origin, declarations, .. } in element.matched_rules() {
        let seen = declarations.iter().filter(|declared| declared.is_variable() && !declared.has_lost);
        let mut seen = seen.filter(|declared| passes(filter, &[&declared.name, &declared.value])).peekable();
        let (selector, place) = describe(&origin);
        lines.extend(seen.peek().map(|_| Line::new("heading", plain(selector), plain(&place))));
        lines.extend(seen.map(|declared| {
            Line::new("variable", plain(&declared.name), markup::value(&declared.value) + &outcome(declared))
        }));
    }
    lines
}

/// What goes below the box model.
pub(super) fn facts(element: Element) -> Vec<Line> {
    let rect = |Rect { x, y, width, height }| {
        format!("{} × {} at {}, {}", pixels(width), pixels(height), pixels(x), pixels(y))
    };
    let states = element.states().iter_names().map(|(name, _)| pseudo_class(name));
    let facts = [
        ("In the panel", if element.is_displayed() { rect(element.rect()) } else { "not displayed".into() }),
        ("In its parent", rect(element.layout())),
        ("Type", element.type_name().into()),
        ("Name", element.name().into()),
        ("Classes", element.classes().collect::<Vec<_>>().join(" ")),
        ("States", states.collect::<Vec<_>>().join(" ")),
        ("Picking", if element.is_pickable() { "position" } else { "ignore" }.into()),
        ("Sheets", element.sheets().collect::<Vec<_>>().join(", ")),
        ("Text", element.text().unwrap_or_default().into()),
    ];
    let known = facts.into_iter().filter(|(_, value)| !value.is_empty());
    known.map(|(name, value)| Line::new("fact", name, plain(&value))).collect()
}

/// From the name of a flag of [`States`](crate::States).
pub(super) fn pseudo_class(flag: &str) -> String {
    format!(":{}", flag.to_lowercase().replace('_', "-"))
}
