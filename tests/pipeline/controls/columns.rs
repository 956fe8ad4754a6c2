//! MultiColumnListView and MultiColumnTreeView.

use std::time::Duration;

use serde_json::json;
use uitk::controls::CollectionView;
use uitk::event::{BindCell, SortRequested};
use uitk::{Binding, Harness, Modifiers, Query, Ui};

use super::lists::{SHEET, call, click_with, selection, texts, view};
use super::trees::ITEMS;
use crate::support::*;

const COLUMNS: &str = r#"
    <Columns primary-column-name="parity">
        <Column name="id" title="Id" width="20%" binding-path="id"/>
        <Column name="secret" visible="false"/>
        <Column name="parity" title="Parity" stretchable="true" binding-path="name"/>
        <Column name="third" title="Third" stretchable="true" max-width="100" sortable="false"/>
    </Columns>"#;

fn cell_value(column: &str, index: usize) -> usize {
    match column {
        "id" => index,
        "parity" => index % 2,
        _ => index % 3,
    }
}

fn table(type_name: &str, more: &str) -> Harness {
    let attributes = r#"name="list" fixed-item-height="20" sorting-mode="Default""#;
    let mut panel = unstarted(&format!("<{type_name} {attributes}>{COLUMNS}{more}</{type_name}>"), SHEET);
    let table = panel.find("list").unwrap();
    panel.on(table, |_, cx, BindCell { cell, index, column }| {
        cx.edit(*cell).map(|mut cell| _ = cell.set_text(cell_value(column, *index).to_string()))
    });
    panel.on(table, move |_, cx, _: &SortRequested| {
        let compare = |column: &str, a, b| cell_value(column, a).cmp(&cell_value(column, b));
        cx.with_control(table, |table: &mut CollectionView, ui| table.sort_by(ui, compare))
    });
    let is_tree = type_name.contains("Tree");
    call(
        &mut panel,
        |table, ui| if is_tree { table.set_tree(ui, ITEMS) } else { table.set_item_count(ui, 4) },
    );
    Harness::new(panel)
}

fn order(ui: &Ui) -> Vec<usize> {
    view(ui).bound_rows().map(|(_, index)| index).collect()
}

/// The left and width of the headers, which must be those of the first row's cells.
fn spans(ui: &Ui) -> Vec<[f32; 2]> {
    let [headers, cells] =
        ["unity-multi-column-header__column", "unity-multi-column-view__cell"].map(|class| {
            let rects = ui.query(Query::Class(class)).map(|part| ui.get(part).unwrap().rect());
            rects.take(3).map(|rect| [rect.x, rect.width]).collect::<Vec<_>>()
        });
    assert_eq!(headers, cells);
    headers
}

#[test]
fn stretchable_columns_share_what_the_others_leave() {
    let mut ui = table("MultiColumnListView", "");
    assert_eq!(spans(&ui), [[0.0, 60.0], [60.0, 140.0], [200.0, 100.0]]);
    assert_eq!(texts(&ui), ["0 0 0", "1 1 1", "2 0 2", "3 1 0"]);
    call(&mut ui, |table, ui| table.set_item_count(ui, 50));
    edit(&mut ui, "list").style().width(224);
    ui.frame(Duration::ZERO);
    assert_eq!(spans(&ui), [[0.0, 40.0], [40.0, 80.0], [120.0, 80.0]]);
    assert_eq!((named(&ui, "unity-content-viewport").rect().height, ui.problems()), (159.0, &[][..]));
}

#[test]
fn a_handle_resizes_and_the_header_follows_the_scrolling() {
    let mut ui = table("MultiColumnListView", "");
    ui.drag([60.0, 20.0], [0.0, 20.0]).unwrap();
    assert_eq!(spans(&ui), [[0.0, 35.0], [35.0, 165.0], [200.0, 100.0]]);
    ui.drag([200.0, 20.0], [335.0, 20.0]).unwrap();
    ui.scroll([50.0, 100.0], [5.0, 0.0]).unwrap();
    assert_eq!(spans(&ui), [[-70.0, 35.0], [-35.0, 300.0], [265.0, 35.0]]);
}

#[test]
fn dragging_a_header_moves_its_column_and_does_not_sort() {
    let mut ui = table("MultiColumnListView", "");
    ui.drag("id", [290.0, 20.0]).unwrap();
    assert_eq!(spans(&ui), [[0.0, 140.0], [140.0, 100.0], [240.0, 60.0]]);
    assert_eq!((texts(&ui)[3].as_str(), view(&ui).sort_keys()), ("1 0 3", &[][..]));
}

#[test]
fn clicks_on_headers_sort_and_the_selection_stays_with_its_item() {
    let mut ui = table("MultiColumnListView", "");
    ui.click([30.0, 70.0]).unwrap();
    let mut click = |modifiers, x| {
        click_with(&mut ui, modifiers, [x, 20.0]);
        order(&ui)
    };
    assert_eq!(click(Modifiers::empty(), 130.0), [0, 2, 1, 3]);
    assert_eq!(click(Modifiers::empty(), 130.0), [1, 3, 0, 2]);
    assert_eq!(click(Modifiers::empty(), 250.0), [1, 3, 0, 2]);
    click(Modifiers::CONTROL, 30.0);
    assert_eq!(click(Modifiers::CONTROL, 30.0), [3, 1, 2, 0]);
    assert_eq!(click(Modifiers::SHIFT, 130.0), [3, 2, 1, 0]);
    call(&mut ui, |table, ui| table.set_item_count(ui, 5));
    ui.frame(Duration::ZERO);
    assert_eq!((order(&ui), selection(&ui)), (vec![4, 3, 2, 1, 0], vec![1]));
}

#[test]
fn a_tree_sorts_siblings_and_indents_its_primary_column() {
    let sorted = r#"<SortColumnDescriptions><SortColumnDescription column-index="0" direction="Descending"/></SortColumnDescriptions>"#;
    let mut ui = table("MultiColumnTreeView", sorted);
    assert_eq!(order(&ui), [5, 1]);
    ui.click([75.0, 71.0]).unwrap();
    assert_eq!(order(&ui), [5, 1, 4, 2]);
}

#[test]
fn bound_columns_show_and_sort_their_data() {
    let elements =
        format!(r#"<MultiColumnListView name="list" sorting-mode="Default">{COLUMNS}</MultiColumnListView>"#);
    let mut ui = harness(&elements, SHEET);
    let table = ui.find("list").unwrap();
    ui.bind(table, Binding::new("itemsSource", "")).unwrap();
    ui.set_data(
        table,
        &json!([{"id": 10, "name": "bow"}, {"id": 9, "name": "Cap"}, {"id": 11, "name": "axe"}]),
    )
    .unwrap();
    ui.click("id").unwrap();
    assert_eq!(texts(&ui), ["9 Cap ", "10 bow ", "11 axe "]);
    ui.click("parity").unwrap();
    assert_eq!(order(&ui), [2, 0, 1]);
}
