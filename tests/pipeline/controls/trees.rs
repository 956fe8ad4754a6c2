//! TreeView.

use std::time::Duration;

use uitk::Harness;
use uitk::controls::CollectionView;
use uitk::event::{BindRow, ExpansionChanged, TreeItemMoved};

use super::lists::{SHEET, call, row, selection, texts, view};
use crate::support::*;

pub const ITEMS: [(usize, Option<usize>); 6] =
    [(1, None), (2, Some(1)), (3, Some(2)), (4, Some(1)), (5, None), (6, Some(5))];

fn tree(attributes: &str) -> Harness {
    let mut panel =
        unstarted(&format!(r#"<TreeView name="list" fixed-item-height="20" {attributes}/>"#), SHEET);
    let tree = panel.find("list").unwrap();
    panel.on(tree, |_, cx, &BindRow { row, index }| {
        cx.edit(row).map(|mut row| _ = row.set_text(index.to_string()))
    });
    call(&mut panel, |tree, ui| tree.set_tree(ui, ITEMS));
    Harness::new(panel)
}

#[test]
fn the_arrow_opens_an_item_and_each_level_is_indented_by_its_width() {
    let mut ui = tree("");
    assert_eq!(texts(&ui).concat(), "15");
    ui.click([15.0, 10.0]).unwrap();
    assert_eq!(ui.drain::<ExpansionChanged>()[0].1, ExpansionChanged { id: 1, is_expanded: true });
    ui.click([45.0, 30.0]).unwrap();
    assert_eq!((texts(&ui).concat().as_str(), selection(&ui)), ("12345", vec![]));
    // A Label has a margin of 2.
    let lefts: Vec<_> = view(&ui).bound_rows().map(|(label, _)| ui.get(label).unwrap().rect().x).collect();
    assert_eq!(lefts, [32.0, 62.0, 92.0, 62.0, 32.0]);
    // A leaf's arrow is hidden, so a click there is one on the row.
    ui.click([75.0, 50.0]).unwrap();
    assert_eq!(selection(&ui), [3]);
}

#[test]
fn keys_open_close_and_climb() {
    let mut ui = tree("");
    let mut press = |keys: &[&str]| {
        keys.iter().for_each(|key| _ = ui.key(key).unwrap());
        (texts(&ui).concat(), selection(&ui)[0])
    };
    assert_eq!(press(&["Tab", "ArrowDown", "ArrowRight"]), ("1245".into(), 1));
    assert_eq!(press(&["ArrowRight", "ArrowRight", "ArrowDown"]), ("12345".into(), 3));
    assert_eq!(press(&["ArrowLeft", "ArrowLeft"]), ("1245".into(), 2));
    assert_eq!(press(&["ArrowLeft", "ArrowLeft"]), ("15".into(), 1));
    assert_eq!(press(&["Alt+ArrowRight"]), ("12345".into(), 1));
}

#[test]
fn an_item_is_dropped_between_or_into_others_but_not_into_itself() {
    let mut ui = tree(r#"auto-expand="true" reorderable="true""#);
    ui.drag(row(0), row(2)).unwrap();
    assert!(ui.drain::<TreeItemMoved>().is_empty());
    ui.drag(row(1), row(5)).unwrap();
    assert_eq!(ui.drain::<TreeItemMoved>()[0].1, TreeItemMoved { id: 2, parent: Some(6), position: 0 });
    assert_eq!(texts(&ui).concat(), "145623");
    ui.drag(row(5), [150.0, 41.0]).unwrap();
    assert_eq!(ui.drain::<TreeItemMoved>()[0].1, TreeItemMoved { id: 3, parent: None, position: 1 });
    assert_eq!(texts(&ui).concat(), "143562");
}

#[test]
fn a_selection_of_any_size_moves_as_its_events_say() {
    for (count, selected) in [(9, vec![0, 1, 5, 7]), (100_000, Vec::from_iter(5..100_000))] {
        let mut ui = tree(r#"selection-type="Multiple" reorderable="true""#);
        call(&mut ui, |tree, ui| tree.set_tree(ui, (0..count).map(|id| (id, None))));
        call(&mut ui, |tree, ui| tree.set_selection(ui, selected.iter().copied()));
        ui.drag(row(5), [150.0, 61.0]).unwrap();
        let moves = ui.drain::<TreeItemMoved>();
        assert_eq!(moves.len(), selected.len());

        // The first nine moves settle the rows that are compared.
        let mut replayed = Vec::from_iter(0..count);
        for (_, TreeItemMoved { id, position, .. }) in moves.into_iter().take(9) {
            replayed.retain(|other| *other != id);
            replayed.insert(position, id);
        }
        assert_eq!(view(&ui).bound_rows().map(|(_, id)| id).take(9).collect::<Vec<_>>(), replayed[..9]);
        assert_eq!(replayed[3..5], if count == 9 { [5, 7] } else { [5, 6] });
    }
}

#[test]
fn a_bad_tree_is_refused_and_a_deep_one_is_not() {
    let mut ui = tree("");
    let id = ui.find("list").unwrap();
    for (items, error) in
        [([(7, Some(8)), (8, None)], "comes before its parent"), ([(7, None), (7, None)], "is there twice")]
    {
        let outcome = ui.with_control(id, |tree: &mut CollectionView, ui| tree.set_tree(ui, items));
        assert_eq!(outcome.unwrap_err().to_string(), format!("the tree's item 7 {error}"));
    }
    assert_eq!(view(&ui).item_count(), 2);
    call(&mut ui, |tree, ui| tree.set_tree(ui, (0..20_000_usize).map(|id| (id, id.checked_sub(1)))));
    call(&mut ui, |tree, ui| tree.scroll_to_item(ui, 19_999));
    ui.frame(Duration::ZERO);
    assert_eq!(texts(&ui).last().unwrap(), "19999");
}

#[test]
fn closing_items_from_code_ends_a_drag() {
    let mut ui = tree(r#"auto-expand="true" reorderable="true""#);
    ui.press(row(5)).unwrap();
    ui.hover(row(0)).unwrap();
    call(&mut ui, |tree, ui| tree.set_expanded(ui, [1, 5], false));
    ui.release();
    assert_eq!((texts(&ui).concat().as_str(), ui.drain::<TreeItemMoved>().len()), ("15", 0));
}
