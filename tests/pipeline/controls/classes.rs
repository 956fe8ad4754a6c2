//! The manual's table of classes, against what the controls wear.

use std::collections::BTreeSet;
use std::path::Path;

use uitk::controls::CollectionView;
use uitk::{Harness, Query, Ui};

use crate::support::*;

fn read_file(path: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

/// Each class of the second column, alone and with each ending of the third.
fn listed_classes() -> BTreeSet<String> {
    let (page, mut classes) = (read_file("../docs/control-classes.md"), BTreeSet::new());
    for row in page.lines().filter(|line| line.starts_with('|')) {
        let quoted = |column: usize| row.split('|').nth(column).unwrap().split('`').skip(1).step_by(2);
        for stem in quoted(2) {
            let is_class = !stem.ends_with('…');
            let endings = quoted(3).chain(is_class.then_some(""));
            classes.extend(endings.map(|ending| format!("{}{ending}", stem.trim_end_matches('…'))));
        }
    }
    classes
}

fn part(ui: &Ui, control: &str, class: &str) -> [f32; 2] {
    ui.get(named(ui, control).query(Query::Class(class)).next().unwrap()).unwrap().rect().center()
}

#[test]
fn the_manual_lists_every_class_and_no_other() {
    let plain: String =
        super::hostile::element_types().map(|name| format!(r#"<{name} label="A"/>"#)).collect();
    let elements = read_file("pipeline/controls/showcase.xml") + &plain;
    let mut panel = unstarted(&elements, ".shown { height: 120px; flex: none }");
    panel.set_size([400, 4000]);
    let (tree, items) = (panel.find("tree").unwrap(), [(0, None), (1, Some(0)), (2, None)]);
    panel.with_control(tree, |tree: &mut CollectionView, ui| tree.set_tree(ui, items)).unwrap();
    let mut ui = Harness::new(panel);

    // Each gesture is held while the classes are collected.
    let mut worn = BTreeSet::new();
    for (control, class, [right, down]) in [
        ("tabs", "unity-tab__reorderable-handle", [9.0, 0.0]),
        ("tree", "unity-tree-view__item", [0.0, 22.0]),
        ("table", "unity-multi-column-header__column", [9.0, 0.0]),
        ("slider", "unity-base-slider__dragger", [0.0; 2]),
        ("range", "unity-min-max-slider__min-thumb", [0.0; 2]),
        ("menu", "unity-base-popup-field__input", [0.0; 2]),
    ] {
        let [x, y] = part(&ui, control, class);
        ui.press([x, y]).unwrap();
        ui.hover([x + right, y + down]).unwrap();
        worn.extend(ui.get(ui.root()).unwrap().subtree().flat_map(|part| part.classes()).map(String::from));
        ui.release();
    }
    worn.remove("shown");

    let listed = listed_classes();
    let [unlisted, unworn] = [&worn - &listed, &listed - &worn];
    assert!(unlisted.is_empty() && unworn.is_empty(), "not listed: {unlisted:?}\nnot worn: {unworn:?}");
}
