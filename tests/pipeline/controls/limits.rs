//! Documents that would have a control use up memory, the stack or all time.

use uitk::asset::{Dialect, MAX_ELEMENTS};
use uitk::event::RemoveRequested;
use uitk::{Binding, BindingMode, Harness, Panel, Ui};

use super::lists::{SHEET, view};
use crate::support::*;

/// Shows the first of these documents, each of which is a name and its elements.
fn show_all(documents: &[(String, String)]) -> Panel {
    let documents = documents.iter().map(|(name, elements)| (name.clone(), document(elements)));
    let files = documents.chain([("main.uss".into(), SHEET.into())]);
    show(uitk_importer::import_sources(files, Dialect::Extended).bundle)
}

fn has_problem(ui: &Ui, words: &str) -> bool {
    ui.problems().iter().any(|problem| problem.to_string().contains(words))
}

fn with_header(template: &str) -> String {
    format!(
        r#"<MultiColumnListView><Columns><Column header-template="{template}"/></Columns></MultiColumnListView>"#
    )
}

#[test]
fn rows_choices_and_headers_stop_at_the_limit_of_elements() {
    let endless = r#"<ListView item-count="99999" fixed-item-height="1" item-template="row.uxml" style="height: 200px"/>"#;
    let choices = format!(r#"<RadioButtonGroup choices="{}"/>"#, "a,".repeat(999));
    let mut panel = show_all(&[
        ("main.uxml".into(), endless.into()),
        ("row.uxml".into(), "<Box/>".repeat(20)),
        ("choices.uxml".into(), choices),
        ("table.uxml".into(), with_header("filler.uxml")),
        ("filler.uxml".into(), "<VisualElement/>".repeat(1000)),
    ]);
    while panel.element_count() < MAX_ELEMENTS - 2000 {
        panel.instantiate("filler.uxml").unwrap();
    }
    frame(&mut panel);
    assert!(has_problem(&panel, "more elements in the panel than the limit of 500000"));
    for name in ["choices.uxml", "table.uxml"] {
        panel.instantiate(name).unwrap();
    }
    assert!(panel.element_count() < MAX_ELEMENTS + 100);
}

#[test]
fn a_chain_of_header_templates_fits_a_small_stack() {
    let run = || {
        let link = |number: usize| (format!("{number}.uxml"), with_header(&format!("{}.uxml", number + 1)));
        let mut documents: Vec<_> = (0..500).map(link).collect();
        documents.push(("main.uxml".into(), with_header("0.uxml")));
        assert!(has_problem(&show_all(&documents), "inside more than 2 others"));
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(run).unwrap().join().unwrap();
}

#[test]
fn columns_past_the_limit_are_left_out() {
    let columns = r#"<Column visible="false"/>"#.repeat(1001);
    let ui = harness(
        &format!(r#"<MultiColumnListView name="list"><Columns>{columns}</Columns></MultiColumnListView>"#),
        "",
    );
    assert!(view(&ui).columns().count() == 1000 && has_problem(&ui, "more columns than the limit of 1000"));
}

#[test]
fn a_count_of_billions_is_neither_sorted_nor_removed_one_by_one() {
    let table = r#"<MultiColumnListView name="list" item-count="2147483647" sorting-mode="Default"
            show-foldout-header="true"><Columns><Column name="a" binding-path="a"/></Columns></MultiColumnListView>"#;
    let mut ui = harness(table, SHEET);
    let list = ui.find("list").unwrap();
    ui.bind(list, Binding { mode: BindingMode::ToSource, ..Binding::new("itemsSource", "") }).unwrap();
    ui.set_data(list, &[1, 2]).unwrap();
    ui.click("a").unwrap();
    assert_eq!(view(&ui).sort_keys().len(), 1);
    ui.focus("unity-list-view__size-field").unwrap();
    ui.type_text("0\n");
    assert_eq!(ui.drain::<RemoveRequested>()[0].1.indices.len(), 10_000_000);
}

#[test]
fn focus_leaves_a_reused_row_even_if_the_list_cannot_take_it() {
    let mut ui = harness(r#"<ListView name="list" item-count="100"/>"#, SHEET);
    super::lists::call(&mut ui, |list, ui| list.set_item_type(ui, "Button"));
    edit(&mut ui, "unity-content-container").focusing().is_focusable = false;
    frame(&mut ui);
    let (first, _) = view(&ui).bound_rows().next().unwrap();
    ui.focus(first).unwrap();
    ui.scroll("list", [0.0, 9.0]).unwrap();
    assert_eq!(ui.focused(), None);
}

#[test]
fn a_row_or_a_menu_that_is_too_deep_leaves_nothing_behind() {
    let nested =
        |depth: usize, inner: &str| format!("{}{inner}{}", "<Box>".repeat(depth), "</Box>".repeat(depth));
    let list = r#"<ListView name="list" item-count="1" item-template="row.uxml" reorderable="true" reorder-mode="Animated"/>"#;
    let mut ui =
        Harness::new(show_all(&[("main.uxml".into(), list.into()), ("row.uxml".into(), nested(255, ""))]));
    let count = ui.element_count();
    super::lists::call(&mut ui, |list, ui| list.refresh(ui));
    frame(&mut ui);
    assert!(ui.element_count() == count && count < 100 && has_problem(&ui, "deep"));

    // With no theme, the menu opens in the outermost element that has a sheet.
    let field = r#"<Box name="holder"><DropdownField name="field" choices="a"/></Box>"#;
    let mut ui = harness(&nested(250, field), "");
    ui.set_theme(uitk::Theme::None).unwrap();
    edit(&mut ui, "main-container").remove_sheet("main.uss");
    edit(&mut ui, "holder").add_sheet("main.uss").unwrap();
    ui.focus("field").unwrap();
    ui.key("Enter").unwrap();
    assert!(with_class(&ui, "unity-base-dropdown").is_empty() && has_problem(&ui, "deep"));
}

#[test]
fn bindings_and_their_paths_have_limits() {
    for (object, words) in
        [("DataBinding", "more bindings"), ("UnityEngine.Localization.LocalizedString", "more localised")]
    {
        let objects: String = (0..257).map(|number| format!(r#"<{object} property="p{number}"/>"#)).collect();
        let elements = format!(r#"<Label><Bindings xmlns="">{objects}</Bindings></Label>"#);
        assert!(has_problem(&show_all(&[("main.uxml".into(), elements)]), words), "{object}");
    }
    let mut ui = harness(r#"<Label name="label"/>"#, "");
    let label = ui.find("label").unwrap();
    ui.bind(label, Binding::new("text", &"a.".repeat(1_000_000))).unwrap();
    ui.set_data(label, &1).unwrap();
    frame(&mut ui);
    assert!(has_problem(&ui, "more bytes in the path than the limit of 1024"));

    let mut outcomes = (0..).map(|number| ui.bind(label, Binding::new(&format!("p{number}"), "")));
    assert!(matches!(outcomes.nth(255), Some(Err(uitk::Error::OverLimit { limit: 256, .. }))));
}

#[test]
fn binding_one_list_again_and_again_does_not_multiply_by_what_is_in_it() {
    let label = r#"<Label><Bindings><DataBinding property="text"/></Bindings></Label>"#;
    let mut ui = harness(&format!(r#"<Box name="list">{}</Box>"#, label.repeat(500)), "");
    let list = ui.find("list").unwrap();
    let bind_often = || (0..500).for_each(|_| ui.bind(list, Binding::new("itemsSource", "")).unwrap());
    assert!(allocation_counter::measure(bind_often).bytes_max < 10_000);
}
