//! Yoga's own test cases, whose expected rectangles come from Chrome.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use uitk_asset::{ComputedValues, Declaration, Dialect, FlexDirection};
use uitk_layout::NodeId;

use crate::scene::{PROCESSORS, Processor, ROOT, Scene};

/// The cases that a processor is known to fail: processor, case, reason.
const EXCEPTIONS: &[(&str, &str, &str)] = &[
    (
        "taffy",
        "flex_shrink_flex_grow_child_flex_shrink_other_child",
        "in Unity the one child that grows and shrinks has a basis of 0, so its sibling is not squeezed",
    ),
    (
        "taffy",
        "percentage_flex_basis_main_min_width",
        "in Unity a minimum raises the basis before space is shared",
    ),
    ("taffy", "rounding_fractial_input_3", ROUNDS_IN_PANEL_SPACE),
    ("yoga", "rounding_fractial_input_3", ROUNDS_IN_PANEL_SPACE),
    (
        "yoga",
        "align_items_non_stretch_s526008",
        "the Yoga in the crate gives a box offered no width all the height on offer",
    ),
    (
        "yoga",
        "flex_grow_within_constrained_max_column",
        "the case's root is a child here, and Yoga measures an absolute child without its items' bases",
    ),
    (
        "yoga",
        "percentage_flex_basis_main_min_width",
        "the case's root is a child here, and Yoga takes the minimum as a percentage of the grandparent",
    ),
];

const ROUNDS_IN_PANEL_SPACE: &str =
    "Unity rounds positions in the panel, where the case rounds them in the parent";

fn read_cases() -> Option<String> {
    let default = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared");
    let path = std::env::var_os("UITK_TEST_DATA")
        .map_or_else(default, PathBuf::from)
        .join("oracles/yoga/cases.jsonl");
    let cases = std::fs::read_to_string(&path).ok();
    if cases.is_none() {
        assert!(std::env::var_os("UITK_REQUIRE_TEST_DATA").is_none(), "{} is missing", path.display());
        println!("skipped: {} is missing", path.display());
    }
    cases
}

/// Builds a document under the root. Returns its nodes by name.
fn build(scene: &mut Scene, uxml: &str) -> BTreeMap<String, NodeId> {
    let import = uitk_importer::import_sources([("case.uxml", uxml)], Dialect::Extended);
    let document = &import.bundle.documents["case.uxml"];
    let (mut ids, mut names) = (vec![ROOT], BTreeMap::new());
    for node in &document.nodes[1..] {
        let mut values = ComputedValues::default();
        for declaration in document.styles[node.style.unwrap() as usize].iter() {
            let Declaration::Value(property, value) = declaration else { panic!("{declaration:?}") };
            values.set(*property, value);
        }
        let id = scene.add(ids[node.parent as usize], (*values.layout).clone());
        ids.push(id);
        names.insert(document.text(node.name.unwrap()).to_string(), id);
    }
    names
}

/// How the case fails, if it does.
fn failure(case: &serde_json::Value, processor: Processor) -> Option<String> {
    let mut scene = Scene::new(processor);
    // The case's root is absolute, and in a row nothing limits its size.
    scene.restyle(ROOT, |style| style.flex_direction = FlexDirection::Row);
    scene.tree.size = [4096.0; 2];
    let nodes = build(&mut scene, case["uxml"].as_str().unwrap());
    let expected: BTreeMap<String, [f32; 4]> = serde_json::from_value(case["expected"].clone()).unwrap();
    assert_eq!(nodes.len(), expected.len());
    expected.into_iter().find_map(|(name, expected)| {
        let rect = scene.rect(nodes[&name]);
        (rect != expected).then(|| format!("{name} is {rect:?}, not {expected:?}"))
    })
}

#[test]
fn yogas_cases_pass_but_for_the_listed_exceptions() {
    let Some(cases) = read_cases() else { return };
    let cases: Vec<serde_json::Value> =
        cases.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let mut surprises = Vec::new();
    for (processor_name, processor) in PROCESSORS {
        let excepted: Vec<_> =
            EXCEPTIONS.iter().filter(|row| row.0 == *processor_name).map(|row| row.1).collect();
        assert!(excepted.len() * 50 <= cases.len(), "more than 2% of the cases are excepted");
        for case in &cases {
            let name = case["name"].as_str().unwrap();
            match (failure(case, *processor), excepted.contains(&name)) {
                (Some(failure), false) => surprises.push(format!("{processor_name}, {name}: {failure}")),
                (None, true) => surprises.push(format!("{processor_name}, {name}: passes, yet is excepted")),
                _ => {}
            }
        }
    }
    assert!(surprises.is_empty(), "\n{}", surprises.join("\n"));
}
