//! Names that do nothing, and were plainly meant to.
//!
//! Attributes come and go between versions of Unity, and UI Builder leaves old ones behind, so a name that is
//! merely unknown is not reported.

use rustc_hash::{FxHashMap, FxHashSet};
use uitk_asset::{PropertyName, VisualTreeAsset};

use super::WrittenOverride;
use super::catalog::BuiltIn;
use crate::diagnostic::{Code, Finding, MAX_CANDIDATES, closest, did_you_mean};
use crate::limits::MAX_DIAGNOSTICS_OF_A_KIND;

/// For an attribute that `owner` does not have.
pub(super) fn for_attribute(name: &str, owner: &BuiltIn) -> Option<Finding> {
    let counterparts: &[&str] = match name {
        "id" => &["name"],
        "src" | "image" | "icon" | "source" | "sprite" => &["source", "icon-image"],
        "className" | "classes" => &["class"],
        "placeholder" => &["placeholder-text"],
        "min" => &["low-value", "low-limit"],
        "max" => &["high-value", "high-limit"],
        "checked" => &["value"],
        "options" => &["choices"],
        "text" | "label" | "title" | "caption" => &["text", "label", "title"],
        _ => &[],
    };
    let meant = (counterparts.iter().copied().find(|known| owner.attribute(known).is_some()))
        .or_else(|| misspelt(name, &owner.attribute_names().collect::<Vec<_>>()));
    let help = match (meant, name) {
        (Some(meant), _) => format!("did you mean `{meant}`?"),
        _ if !owner.is_element => return None,
        (_, "disabled") => "write `enabled=\"false\"`".into(),
        (_, "hidden" | "visible") => "hide an element with `style=\"display: none\"`".into(),
        (_, "onclick" | "onClick" | "onchange" | "onChange") => {
            "give the element a name, and register the handler from code".into()
        }
        (_, "text" | "label") => "put a Label inside it".into(),
        (_, "src" | "image" | "source") => "use an Image, or set `background-image` in `style`".into(),
        _ if PropertyName::from_name(name).is_some() => {
            format!("it is a property: write `style=\"{name}: ...\"`")
        }
        _ => return None,
    };
    let message = format!("{} has no attribute `{name}`; Unity silently ignores it", owner.name);
    Some(Finding::new(Code::UnknownAttribute, message).help(help))
}

/// For the `property` of a binding on `owner`. Scripts have more properties than UXML has attributes.
pub(super) fn for_bound_property(property: &str, owner: &BuiltIn) -> Option<Finding> {
    let attributes: Vec<_> = owner.attribute_names().map(camel_case).collect();
    let known: Vec<_> =
        attributes.iter().map(String::as_str).chain(["enabledSelf", "itemsSource", "visible"]).collect();
    let written = camel_case(property);
    let meant = misspelt(&written, &known).filter(|meant| *meant != written)?;
    let message = format!("{} has no property `{property}`; the binding does nothing", owner.name);
    Some(Finding::new(Code::InvalidAttribute, message).help(format!("did you mean `{meant}`?")))
}

/// `high-value` as `highValue`.
fn camel_case(name: &str) -> String {
    let mut follows_hyphen = false;
    let recased = name.chars().map(|letter| match std::mem::replace(&mut follows_hyphen, letter == '-') {
        true => letter.to_ascii_uppercase(),
        false => letter,
    });
    recased.filter(|letter| *letter != '-').collect()
}

/// The one of a few `known` names that `name` is nearly, or exactly.
fn misspelt<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    // `closest` forgives nothing in so short a word, which is safe only among few candidates.
    let lacks_a_letter =
        |known: &&str| name.len() == 3 && known.len() == 4 && strsim::levenshtein(name, known) == 1;
    closest(name, known.iter().copied()).or_else(|| known.iter().copied().find(lacks_a_letter))
}

/// For a `class` or `name` that is written as a selector.
pub(super) fn for_selector_syntax(attribute: &str, value: &str) -> Option<Finding> {
    let meant = match attribute {
        "name" => value.strip_prefix('#').filter(|name| name.starts_with(char::is_alphabetic))?.to_owned(),
        "class" if value.contains(',') || value.split(' ').any(|class| class.starts_with('.')) => {
            value.replace([',', '.'], " ").split_whitespace().collect::<Vec<_>>().join(" ")
        }
        _ => return None,
    };
    let message =
        format!("the punctuation in `{value}` becomes part of the {attribute}, so selectors miss it");
    Some(Finding::new(Code::InvalidAttribute, message).help(format!("write `{attribute}=\"{meant}\"`")))
}

/// Checks the overrides of an instance against its elements, which are the nodes from `first` on.
pub(super) fn check_overrides(
    overrides: &[WrittenOverride],
    tree: &VisualTreeAsset,
    first: usize,
    findings: &mut Vec<Finding>,
) {
    if overrides.is_empty() {
        return;
    }
    let (mut types, mut seen) = (FxHashMap::<&str, Vec<_>>::default(), FxHashSet::default());
    for (name, node) in tree.nodes[first..].iter().filter_map(|node| Some((node.name?, node))) {
        if seen.insert((name, node.type_name)) {
            types.entry(tree.text(name)).or_default().push(node.type_name);
        }
    }
    for written in overrides.iter().take(MAX_DIAGNOSTICS_OF_A_KIND) {
        if findings.len() > MAX_DIAGNOSTICS_OF_A_KIND {
            return;
        }
        if let Some(absent) = written.path.iter().find(|name| !types.contains_key(name.as_str())) {
            let help =
                did_you_mean(absent.trim_start_matches('#'), types.keys().copied().take(MAX_CANDIDATES));
            let message = format!("the template has no element named `{absent}`; the override does nothing");
            let finding = Finding::new(Code::InvalidOverride, message).at(written.span.clone());
            findings.extend(help.map(|help| finding.help(help)));
            continue;
        }
        let built_in = |type_name| {
            BuiltIn::named(tree.text(type_name).strip_prefix(VisualTreeAsset::BUILT_IN_NAMESPACE)?)
        };
        let targets = written.path.last().into_iter().flat_map(|name| &types[name.as_str()]);
        // A custom control may take any attribute.
        let Some(owners) = targets.copied().map(built_in).collect::<Option<Vec<_>>>() else { continue };
        for (name, span) in &written.attributes {
            if owners.iter().all(|owner| owner.attribute(name).is_none()) {
                let finding = owners.iter().find_map(|owner| for_attribute(name, owner));
                findings.extend(finding.map(|finding| finding.at(span.clone())));
            }
        }
    }
}
