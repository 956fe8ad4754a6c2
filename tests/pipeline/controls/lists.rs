//! ListView.

use std::time::Duration;

use serde_json::json;
use uitk::asset::Dialect;
use uitk::controls::{CollectionView, ScrollView};
use uitk::event::*;
use uitk::{Harness, Input, Modifiers, Query, Ui};

use super::scrolling::{lift, swipe};
use crate::support::*;

/// The game's data is the numbers that the rows show.
pub type List = Harness<Vec<usize>>;

pub const SHEET: &str = "#list { width: 300px; height: 200px; flex: none }";

pub fn call<T>(ui: &mut Ui, call: impl FnOnce(&mut CollectionView, &mut Ui) -> uitk::Result<T>) -> T {
    ui.with_control(ui.find("list").unwrap(), call).unwrap()
}

pub fn view(ui: &Ui) -> &CollectionView {
    ui.control(ui.find("list").unwrap()).unwrap()
}

pub fn selection(ui: &Ui) -> Vec<usize> {
    view(ui).selection().collect()
}

/// The texts in the rows, from top to bottom.
pub fn texts(ui: &Ui) -> Vec<String> {
    let rows =
        named(ui, "list").query(Query::Class("unity-collection-view__item")).map(|row| ui.get(row).unwrap());
    let text =
        |row: uitk::Element| row.subtree().filter_map(|part| part.text()).collect::<Vec<_>>().join(" ");
    rows.filter(|row| row.is_displayed()).map(text).collect()
}

/// The middle of a row of 20.
pub fn row(position: u8) -> [f32; 2] {
    [150.0, f32::from(position) * 20.0 + 10.0]
}

pub fn click_with<Game>(ui: &mut Harness<Game>, modifiers: Modifiers, position: [f32; 2]) {
    ui.input(Input::Modifiers(modifiers));
    ui.click(position).unwrap();
    ui.input(Input::Modifiers(Modifiers::empty()));
}

fn height_of(number: usize) -> usize {
    10 + number * 7 % 50
}

fn list(attributes: &str, count: usize) -> List {
    let elements =
        format!(r#"<ListView name="list" fixed-item-height="20" {attributes}/><Button name="after"/>"#);
    let mut panel = unstarted::<Vec<usize>>(&elements, SHEET);
    let (list, is_dynamic) = (panel.find("list").unwrap(), attributes.contains("DynamicHeight"));
    panel.on(list, move |numbers, cx, &BindRow { row, index }| {
        cx.edit(row)?.set_text(numbers[index].to_string());
        if is_dynamic {
            cx.edit(row)?.style().height(height_of(index) as f32);
        }
        Ok(())
    });
    panel.on(list, |numbers, _, &ItemMoved { from, to }| {
        let number = numbers.remove(from);
        numbers.insert(to, number);
        Ok(())
    });
    panel.on(list, move |numbers, cx, &AddRequested { count }| {
        numbers.extend((100..).take(count));
        cx.with_control(list, |list: &mut CollectionView, ui| list.set_item_count(ui, numbers.len()))
    });
    panel.on(list, move |numbers, cx, RemoveRequested { indices }| {
        indices.iter().for_each(|index| _ = numbers.remove(*index));
        cx.with_control(list, |list: &mut CollectionView, ui| list.set_item_count(ui, numbers.len()))
    });
    call(&mut panel, |list, ui| list.set_item_count(ui, count));
    Harness::with_game(panel, (0..count).collect())
}

fn top_of(ui: &Ui, index: usize) -> f32 {
    let (row, _) = view(ui).bound_rows().find(|(_, item)| *item == index).unwrap();
    ui.get(row).unwrap().rect().y
}

fn wheel(ui: &mut List, pixels: f32) {
    ui.input(move_to([50.0, 50.0]));
    ui.input(Input::Wheel([0.0, pixels / 36.0]));
}

#[test]
fn only_the_rows_in_view_exist_and_only_those_that_enter_are_bound() {
    let mut ui = list("", 100);
    assert_eq!(texts(&ui), (0..12).map(|index| index.to_string()).collect::<Vec<_>>());
    ui.drain::<BindRow>();
    wheel(&mut ui, 9.0);
    assert_eq!((ui.drain::<BindRow>().len(), ui.last_frame.counters.layout_passes), (0, 0));
    for (distance, entered) in [(36.0, [12, 13]), (-36.0, [0, 1])] {
        wheel(&mut ui, distance);
        assert_eq!(ui.drain::<BindRow>().iter().map(|(_, bound)| bound.index).collect::<Vec<_>>(), entered);
        assert!(
            view(&ui)
                .bound_rows()
                .all(|(row, index)| ui.get(row).unwrap().text() == Some(&index.to_string()))
        );
    }
    assert_eq!((texts(&ui)[0].as_str(), top_of(&ui, 3)), ("0", 51.0));
    let idle = ui.frame(Duration::ZERO);
    assert_eq!((idle.needs_update, idle.needs_redraw, idle.next_timer), (false, false, None));
}

#[test]
fn a_million_rows_scroll_at_the_cost_of_a_hundred() {
    for method in ["FixedHeight", "DynamicHeight"] {
        let [hundred, million] = [100, 1_000_000].map(|count| {
            let mut ui = list(&format!(r#"virtualization-method="{method}""#), count);
            let mut work = [ui.element_count(), 0, 0, 0, 0, 0, 0];
            for _ in 0..30 {
                wheel(&mut ui, 27.0);
                let counters = ui.last_frame.counters;
                work[1] += counters.elements_matched;
                work[2] += counters.layout_passes;
                work[3] += counters.texts_shaped;
                work[5] += counters.elements_laid_out;
                work[6] += counters.elements_painted;
                work[4] += ui.drain::<BindRow>().len();
            }
            work
        });
        // The shorter list can do more, since measuring its rows resizes its dragger.
        let is_no_more = million.iter().zip(hundred).all(|(million, hundred)| *million <= hundred);
        assert!(is_no_more, "{method}: {million:?} against {hundred:?}");
    }
}

#[test]
fn rows_are_exact_at_the_far_end_at_any_scale() {
    for scale in [1.0, 1.25] {
        let mut ui = list("", 3_000_000);
        ui.set_scale(scale);
        ui.drag([288.0, 30.0], [288.0, 230.0]).unwrap();
        let scroll_view = view(&ui).scroll_view();
        for pixels in 0..30_u8 {
            let back = f64::from(pixels) / f64::from(scale);
            let offset = [0.0, 60_000_000.0 - 200.0 - back];
            if pixels > 0 {
                ui.with_control(scroll_view, |view: &mut ScrollView, ui| view.set_offset(ui, offset))
                    .unwrap();
            }
            ui.frame(Duration::ZERO);
            assert_eq!(
                (top_of(&ui, 2_999_995) * scale * 100.0).round() / 100.0,
                100.0 * scale + f32::from(pixels)
            );
        }
    }
}

#[test]
fn dynamic_rows_stay_still_while_their_neighbours_are_measured() {
    let mut ui = list(r#"virtualization-method="DynamicHeight""#, 1_000_000);
    ui.key("Tab").unwrap();
    ui.key("End").unwrap();
    assert_eq!(top_of(&ui, 999_999), 200.0 - height_of(999_999) as f32);
    for _ in 0..40 {
        let (_, index) = view(&ui).bound_rows().nth(1).unwrap();
        let before = top_of(&ui, index);
        wheel(&mut ui, -72.0);
        assert_eq!(top_of(&ui, index), before + 72.0);
        let rows: Vec<_> = view(&ui).bound_rows().map(|(row, _)| ui.get(row).unwrap().rect()).collect();
        assert!(rows[0].y <= 0.0 && rows.last().is_some_and(|last| last.y + last.height >= 200.0));
    }
    call(&mut ui, |list, ui| list.scroll_to_item(ui, 500_000));
    ui.frame(Duration::ZERO);
    assert_eq!(top_of(&ui, 500_000), 0.0);
    ui.drag("unity-dragger", [288.0, 290.0]).unwrap();
    assert_eq!(top_of(&ui, 999_999), 200.0 - height_of(999_999) as f32);
    assert_eq!((ui.problems(), ui.last_frame.needs_update), (&[][..], false));
}

#[test]
fn the_game_is_never_asked_for_an_item_that_it_has_removed() {
    let mut ui = list("", 100);
    ui.key("Tab").unwrap();
    ui.key("End").unwrap();
    call(&mut ui, |list, ui| list.refresh(ui));
    for count in [3, 0] {
        ui.game.truncate(count);
        call(&mut ui, |list, ui| list.set_item_count(ui, count));
        ui.frame(Duration::ZERO);
        assert_eq!((texts(&ui).len(), selection(&ui)), (count, vec![]));
        assert_eq!(ui.query(Query::Class("unity-list-view__empty-label")).count(), usize::from(count == 0));
    }
}

#[test]
fn the_mouse_selects_toggles_extends_and_chooses() {
    let mut ui = list(r#"selection-type="Multiple""#, 100);
    ui.press(row(1)).unwrap();
    assert_eq!(ui.drain::<SelectionChanged>()[0].1.index, Some(1));
    ui.release();
    click_with(&mut ui, Modifiers::SHIFT, row(4));
    click_with(&mut ui, Modifiers::CONTROL, row(2));
    ui.press(row(3)).unwrap();
    assert_eq!(selection(&ui), [1, 3, 4]);
    assert_eq!(ui.query(Query::Class("unity-collection-view__item--selected")).count(), 3);
    ui.release();
    assert_eq!((selection(&ui), ui.drain::<ItemChosen>().len()), (vec![3], 0));
    ui.click(row(3)).unwrap();
    assert_eq!(ui.drain::<ItemChosen>()[0].1.index, 3);
}

#[test]
fn a_tap_selects_and_a_swipe_does_not() {
    let mut ui = list("", 100);
    let end = swipe(&mut ui, row(2), 0.0, 0);
    assert!(selection(&ui).is_empty());
    lift(&mut ui, end);
    let end = swipe(&mut ui, row(8), -20.0, 3);
    lift(&mut ui, end);
    assert_eq!((selection(&ui), top_of(&ui, 2)), (vec![2], 0.0));
}

#[test]
fn keys_move_the_selection_and_leave_at_the_end() {
    let mut ui = list(r#"selection-type="Multiple""#, 100);
    let mut press = |keys: &[&str]| {
        keys.iter().for_each(|key| _ = ui.key(key).unwrap());
        selection(&ui)
    };
    assert_eq!(press(&["Tab", "ArrowDown", "ArrowDown"]), [1]);
    assert_eq!(press(&["PageDown", "Shift+ArrowDown"]), [11, 12]);
    assert_eq!(press(&["Ctrl+a"]).len(), 100);
    assert!(press(&["Escape"]).is_empty());
    assert_eq!(press(&["End", "Enter"]), [99]);
    assert_eq!((ui.drain::<ItemChosen>()[0].1.index, top_of(&ui, 99)), (99, 180.0));
    ui.key("ArrowDown").unwrap();
    assert_eq!(ui.focused(), ui.find("after").ok());
}

#[test]
fn dragging_moves_the_selection_and_escape_does_not() {
    let mut ui = list(r#"selection-type="Multiple" reorderable="true""#, 6);
    ui.click(row(0)).unwrap();
    click_with(&mut ui, Modifiers::CONTROL, row(1));
    click_with(&mut ui, Modifiers::CONTROL, row(5));
    ui.drag(row(0), [150.0, 78.0]).unwrap();
    assert_eq!((texts(&ui).concat().as_str(), selection(&ui)), ("230154", vec![2, 3, 4]));
    ui.press(row(0)).unwrap();
    ui.hover(row(4)).unwrap();
    ui.key("Escape").unwrap();
    ui.release();
    assert_eq!(ui.game, [2, 3, 0, 1, 5, 4]);
    ui.key("Alt+ArrowDown").unwrap();
    assert_eq!((texts(&ui).concat().as_str(), selection(&ui)), ("320154", vec![1]));
}

#[test]
fn an_animated_drag_carries_its_row_while_the_list_scrolls() {
    let mut ui = list(r#"reorderable="true" reorder-mode="Animated""#, 40);
    ui.press(row(1)).unwrap();
    ui.hover([150.0, 75.0]).unwrap();
    ui.wait(Duration::from_secs(1));
    assert_eq!((texts(&ui)[..5].concat().as_str(), ui.last_frame.next_timer), ("02314", None));
    ui.hover([150.0, 220.0]).unwrap();
    ui.wait(Duration::from_secs(3));
    assert_eq!(texts(&ui).last().unwrap(), "1");
    ui.release();
    assert_eq!((ui.game[39], ui.game[1], selection(&ui)), (1, 2, vec![39]));
}

#[test]
fn a_touch_on_a_handle_reorders_and_does_not_scroll() {
    let mut ui = list(r#"reorderable="true" reorder-mode="Animated""#, 40);
    let end = swipe(&mut ui, [7.0, 110.0], -15.0, 3);
    lift(&mut ui, end);
    assert_eq!((texts(&ui)[..6].concat().as_str(), ui.game[3]), ("012534", 5));
}

#[test]
fn the_footer_and_the_size_field_ask_the_game() {
    let mut ui = list(r#"show-add-remove-footer="true" show-foldout-header="true" header-title="Loot""#, 3);
    let size = ui.find("unity-list-view__size-field").unwrap();
    ui.click("unity-list-view__add-button").unwrap();
    assert_eq!((selection(&ui), ui.value::<String>(size).unwrap().as_str()), (vec![3], "4"));
    let (first, _) = view(&ui).bound_rows().next().unwrap();
    ui.click(first).unwrap();
    ui.click("unity-list-view__remove-button").unwrap();
    assert_eq!(texts(&ui), ["1", "2", "100"]);
    ui.click(size).unwrap();
    ui.type_text("1\n");
    assert_eq!(texts(&ui), ["1"]);
}

#[test]
fn a_bound_list_fills_its_template_and_takes_the_users_edits() {
    let bind = |property, path| {
        format!(r#"<Bindings><DataBinding property="{property}" data-source-path="{path}"/></Bindings>"#)
    };
    let attributes =
        r#"item-template="row.uxml" fixed-item-height="20" reorderable="true" show-add-remove-footer="true""#;
    let main = document(&format!(
        r#"<ListView name="list" {attributes}>{}</ListView>"#,
        bind("itemsSource", "loot")
    ));
    let template = document(&format!("<Label>{}</Label>", bind("text", "name")));
    let files =
        [("main.uxml", main.as_bytes()), ("row.uxml", template.as_bytes()), ("main.uss", SHEET.as_bytes())];
    let mut ui = Harness::new(show(bundle_of(&files, Dialect::Extended)));
    let root = ui.root();
    ui.set_data(root, &json!({"loot": [{"name": "axe"}, {"name": "bow"}, {"name": "cap"}]})).unwrap();
    ui.frame(Duration::ZERO);
    assert_eq!(texts(&ui), ["axe", "bow", "cap"]);
    ui.drag(row(0), row(4)).unwrap();
    assert_eq!(texts(&ui), ["bow", "cap", "axe"]);
    ui.click("unity-list-view__remove-button").unwrap();
    assert_eq!(ui.data::<uitk::Data>(root).unwrap(), json!({"loot": [{"name": "bow"}, {"name": "cap"}]}));
    assert_eq!((texts(&ui).len(), ui.problems()), (2, &[][..]));
}

#[test]
fn an_item_that_bound_data_has_just_gained_can_be_selected_and_scrolled_to() {
    let mut ui = harness(r#"<ListView name="list" fixed-item-height="20"/>"#, SHEET);
    let list = ui.find("list").unwrap();
    ui.bind(list, uitk::Binding::new("itemsSource", "")).unwrap();
    ui.frame(Duration::ZERO);
    for last in [30, 31] {
        ui.set_data(list, &Vec::from_iter(0..=last)).unwrap();
        call(&mut ui, |list, ui| list.scroll_to_item(ui, last).and(list.set_selection(ui, [last])));
        ui.frame(Duration::ZERO);
        let offset = ui.control::<ScrollView>(view(&ui).scroll_view()).unwrap().offset()[1];
        assert_eq!((offset, selection(&ui)), ((last + 1) as f64 * 20.0 - 200.0, vec![last]));
    }
}

#[test]
fn navigation_goes_through_the_buttons_of_rows_and_focus_leaves_a_reused_one() {
    let mut ui = list("", 100);
    call(&mut ui, |list, ui| list.set_item_type(ui, "Button"));
    edit(&mut ui, "list").style().height(210);
    ui.frame(Duration::ZERO);
    let (first, _) = view(&ui).bound_rows().next().unwrap();
    ui.focus(first).unwrap();
    for (key, count, expected) in [("ArrowDown", 30, 30), ("ArrowUp", 25, 5)] {
        (0..count).for_each(|_| _ = ui.key(key).unwrap());
        assert_eq!(view(&ui).item_of(&ui, ui.focused().unwrap()), Some(expected));
    }
    wheel(&mut ui, 900.0);
    assert_eq!(ui.focused(), ui.find("unity-content-container").ok());
}

#[test]
fn rows_cover_the_viewport_and_show_the_data_after_any_input() {
    const ATTRIBUTES: [(&str, &[&str]); 7] = [
        ("fixed-item-height", &["20", "33.3", "0", "-4", "NaN", "1e30", "7"]),
        ("virtualization-method", &["FixedHeight", "DynamicHeight"]),
        ("reorder-mode", &["Simple", "Animated"]),
        ("selection-type", &["None", "Single", "Multiple"]),
        ("show-foldout-header", &["false", "false", "true"]),
        ("show-add-remove-footer", &["false", "true"]),
        ("show-alternating-row-backgrounds", &["None", "All"]),
    ];
    const KEYS: [&str; 9] =
        ["ArrowDown", "Shift+ArrowUp", "Alt+ArrowUp", "PageDown", "PageUp", "Home", "End", "Escape", "Tab"];

    for seed in 0..10 {
        let (mut random, mut ui) = (fastrand::Rng::with_seed(seed), list(r#"reorderable="true""#, 60));
        let id = ui.find("list").unwrap();
        for step in 0..150 {
            let point = [random.f32() * 300.0, random.f32() * 230.0];
            match random.u8(..10) {
                0 => {
                    let (name, values) = random.choice(ATTRIBUTES).unwrap();
                    ui.set_attribute(id, name, random.choice(values).unwrap()).unwrap();
                }
                1 => {
                    let count = random.choice([0, 1, 7, 60, 5000]).unwrap();
                    ui.game = (0..count).collect();
                    call(&mut ui, |list, ui| list.set_item_count(ui, count));
                }
                2 => _ = ui.press(point).unwrap(),
                3 => _ = ui.release(),
                4 | 5 => _ = ui.hover(point).unwrap(),
                6 => wheel(&mut ui, random.f32() * 900.0 - 400.0),
                7 => {
                    let end = swipe(&mut ui, point, random.f32() * 60.0 - 30.0, 3);
                    lift(&mut ui, end);
                }
                _ => _ = ui.key(random.choice(KEYS).unwrap()).unwrap(),
            }
            ui.frame(Duration::from_millis(20));

            let context = format!("seed {seed}, step {step}");
            let next = ui.frame(Duration::ZERO);
            let is_dragging = named(&ui, "list").has_pointer_capture();
            assert_eq!(ui.problems(), [], "{context}");
            assert!(next.counters.layout_passes == 0 || is_dragging, "{context}");
            let viewport = named(&ui, "unity-content-viewport");
            let rows: Vec<_> =
                named(&ui, "unity-content-container").children().filter(|row| row.is_displayed()).collect();
            if !viewport.is_displayed() || ui.game.is_empty() {
                assert!(rows.is_empty(), "{context}");
                continue;
            }
            let items: Vec<_> = view(&ui).bound_rows().map(|(_, index)| index).collect();
            assert_eq!(
                texts(&ui),
                items.iter().map(|index| ui.game[*index].to_string()).collect::<Vec<_>>(),
                "{context}"
            );
            if !is_dragging {
                let (first, last, room) = (rows[0].rect(), rows[rows.len() - 1].rect(), viewport.rect());
                assert!(items.windows(2).all(|pair| pair[0] + 1 == pair[1]), "{context}");
                assert!(first.y <= room.y, "{context}");
                assert!(
                    last.y + last.height >= room.y + room.height || items.len() == ui.game.len(),
                    "{context}"
                );
            }
        }
    }
}

#[test]
fn a_delayed_field_that_scrolls_away_commits_to_its_own_item() {
    let mut panel =
        unstarted::<Vec<usize>>(r#"<ListView name="list" item-count="100" fixed-item-height="40"/>"#, SHEET);
    let list = panel.find("list").unwrap();
    call(&mut panel, |view, ui| view.set_item_type(ui, "TextField"));
    panel.on(list, |_, cx, BindRow { row, .. }: &BindRow| cx.set_attribute(*row, "is-delayed", "true"));
    panel.on(list, |edited, cx, _: &Changed<String>| {
        edited.extend(view(cx).item_of(cx, cx.target()));
        Ok(())
    });
    let mut ui = Harness::with_game(panel, Vec::new());
    ui.click([100.0, 65.0]).unwrap();
    ui.type_text("x");
    ui.scroll("list", [0.0, 20.0]).unwrap();
    assert_eq!(ui.game, [1]);
}

#[test]
fn a_view_inside_its_own_template_is_refused() {
    let ui = Harness::new(unstarted(
        r#"<ListView item-template="main.uxml" item-count="9" style="height: 200px"/>"#,
        "",
    ));
    assert!(ui.problems().iter().any(|problem| problem.to_string().contains("inside its own template")));
    assert!(ui.element_count() < 1000);
}
