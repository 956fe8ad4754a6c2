//! Hierarchies and rectangles measured in Unity.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use serde_json::Value;
use uitk::asset::Dialect;
use uitk::layout::LayoutProcessor;
use uitk::{Element, ElementId, Panel};

use crate::support::{bundle_of, frame, test_data};

/// The cases in which a text's own size decides a rectangle. Unity itself repeats those only to a pixel.
const DECIDED_BY_TEXT: &[&str] = &["text-size", "lay-label-floor"];

struct Case {
    name: String,
    document: String,
    sheet: String,
    measured: Value,
}

fn read_cases(oracles: &Path) -> Vec<Case> {
    let mut cases = Vec::new();
    for source in ["uxml-preview", "godot-uxml"].map(|folder| oracles.join(folder)) {
        for entry in fs::read_dir(source.join("cases")).unwrap() {
            let path = entry.unwrap().path();
            if path.extension().is_none_or(|extension| extension != "uxml") {
                continue;
            }
            let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
            let dump = |folder| fs::read_to_string(source.join(folder).join(&name).with_extension("json"));
            cases.push(Case {
                document: fs::read_to_string(&path).unwrap(),
                sheet: fs::read_to_string(path.with_extension("uss")).unwrap_or_default(),
                // A case that was measured only in the editor holds nothing that its theme styles.
                measured: serde_json::from_str(&dump("runtime").or_else(|_| dump("editor")).unwrap())
                    .unwrap(),
                name,
            });
        }
    }
    assert_eq!(cases.len(), 36);
    cases
}

impl Case {
    /// Builds the case as it was measured: straight into a host of the panel's size, which has the sheet.
    fn build(&self, processor: Option<Box<dyn LayoutProcessor>>) -> (Panel, ElementId) {
        let files = [("case.uxml", self.document.as_bytes()), ("case.uss", self.sheet.as_bytes())];
        let mut panel = Panel::new(bundle_of(&files, Dialect::Unity));
        panel.set_system_fonts(false);
        panel.set_layout_processor(processor);
        panel.set_size(["width", "height"].map(|side| self.measured["panel"][side].as_f64().unwrap() as u32));
        let root = panel.root();
        let mut root = panel.edit(root).unwrap();
        let mut host = root.add_new("VisualElement").unwrap();
        host.style().flex_grow(1.0).flex_basis(0);
        let host = host.add_sheet("case.uss").unwrap().add_contents_of("case.uxml").unwrap().id();
        frame(&mut panel);
        (panel, host)
    }

    /// Each measurement with its element, by name or by path.
    fn pair_up<'a>(&'a self, host: Element<'a>) -> Vec<(&'a str, Option<Element<'a>>, &'a Value)> {
        let by_name = self.measured["elements"].as_object().into_iter().flatten().map(|(key, measured)| {
            // A repeated name is numbered from 1.
            let (name, number) = key.split_once('#').unwrap_or((key, "1"));
            let mut namesakes = host.subtree().filter(|element| element.name() == name);
            (key.as_str(), namesakes.nth(number.parse::<usize>().unwrap() - 1), measured)
        });
        let by_path = self.measured["tree"].as_array().into_iter().flatten().map(|measured| {
            let path = measured["path"].as_str().unwrap();
            let child = |parent: Element<'a>, index: &str| parent.children().nth(index.parse().unwrap());
            (path, path.split('/').try_fold(host, child), measured)
        });
        by_name.chain(by_path).collect()
    }

    /// A line for each way in which the elements are not Unity's.
    fn mismatches(&self, processor: Option<Box<dyn LayoutProcessor>>) -> Vec<String> {
        let (panel, host) = self.build(processor);
        let host = panel.get(host).unwrap();
        let tolerance = if DECIDED_BY_TEXT.contains(&self.name.as_str()) { 1.0 } else { 0.5 };
        let pairs = self.pair_up(host);
        assert!(!pairs.is_empty(), "{} measures nothing", self.name);

        let mut mismatches = Vec::new();
        for (key, element, measured) in pairs {
            let found = element.map_or([Some("missing".into()), None], |element| {
                [identity_mismatch(element, measured), rectangle_mismatch(element, measured, tolerance)]
            });
            mismatches
                .extend(found.into_iter().flatten().map(|what| format!("{}, {key}: {what}", self.name)));
        }
        let count = host.subtree().count() - 1;
        if let Some(tree) = self.measured["tree"].as_array().filter(|tree| tree.len() != count) {
            mismatches.push(format!("{}: {count} elements, but {} in Unity", self.name, tree.len()));
        }
        mismatches
    }
}

/// Compares type, name and classes, where the measurement has them.
fn identity_mismatch(element: Element, measured: &Value) -> Option<String> {
    let classes = measured["classes"].as_array()?.iter().filter_map(Value::as_str).collect();
    let unitys = (measured["type"].as_str().unwrap(), measured["name"].as_str().unwrap(), classes);
    let ours = (element.type_name(), element.name(), element.classes().collect::<BTreeSet<_>>());
    (ours != unitys).then(|| format!("{ours:?}, but {unitys:?} in Unity"))
}

fn rectangle_mismatch(element: Element, measured: &Value, tolerance: f32) -> Option<String> {
    let unitys = ["x", "y", "width", "height"].map(|field| measured[field].as_f64().map(|side| side as f32));
    if !element.is_displayed() {
        // One kind of dump gives a hidden element no rectangle, and the other an empty one.
        let is_hidden = matches!(unitys, [.., None, None] | [.., Some(0.0), Some(0.0)]);
        return (!is_hidden).then(|| format!("hidden, but {unitys:?} in Unity"));
    }
    let (ours, unitys) = (element.rect().to_array(), unitys.map(|side| side.unwrap_or(f32::NAN)));
    let matches = ours.iter().zip(unitys).all(|(ours, unitys)| (ours - unitys).abs() <= tolerance);
    (!matches).then(|| format!("{ours:?}, but {unitys:?} in Unity"))
}

#[test]
fn taffy_gives_unitys_rectangles() {
    let Some(oracles) = test_data("oracles") else { return };
    let mismatches: Vec<_> = read_cases(&oracles).iter().flat_map(|case| case.mismatches(None)).collect();
    assert!(mismatches.is_empty(), "\n{}", mismatches.join("\n"));
}

#[cfg(feature = "yoga")]
#[test]
fn yoga_gives_them_too_but_where_unitys_fork_differs() {
    // Yoga 3 takes a percentage of the space on offer when the parent has no size.
    const EXCEPTIONS: [&str; 1] = ["percent-without-parent-size"];

    let Some(oracles) = test_data("oracles") else { return };
    for case in read_cases(&oracles) {
        let mismatches = case.mismatches(Some(Box::new(uitk::layout::YogaProcessor::new())));
        let is_excepted = EXCEPTIONS.contains(&case.name.as_str());
        assert_eq!(!mismatches.is_empty(), is_excepted, "{}:\n{}", case.name, mismatches.join("\n"));
    }
}
