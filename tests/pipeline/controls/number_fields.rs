//! The numeric and composite fields.

use serde_json::json;
use uitk::{Data, Harness, Input, Modifiers, TextKind};

use super::text_field::{changes, field_of, keys, shown};
use crate::support::*;

fn data(ui: &Harness) -> Data {
    named(ui, "field").value().unwrap()
}

#[test]
fn typed_text_becomes_a_number_and_is_then_rewritten() {
    for (field_type, typed, value, rewritten) in [
        ("IntegerField", "2 + 3*4", json!(14), "14"),
        ("IntegerField", "99999999999", json!(i32::MAX), "2147483647"),
        ("IntegerField", "oops", json!(7), "7"),
        ("UnsignedIntegerField", "-3", json!(0), "0"),
        ("LongField", "-9007199254740993", json!(-9_007_199_254_740_993_i64), "-9007199254740993"),
        ("UnsignedLongField", "18446744073709551615", json!(u64::MAX), "18446744073709551615"),
        ("FloatField", "0,1", json!(0.1), "0.1"),
        ("FloatField", "1/3", json!(0.33333334), "0.3333333"),
        ("FloatField", "-2^2 + 2^3^2 - 10%4 - 1", json!(505.0), "505"),
        ("FloatField", "Sqrt(4)*(floor(pi) + 1e-1)", json!(6.2), "6.2"),
        ("FloatField", "nan", json!(7.0), "7"),
        ("FloatField", "1/0", json!(7.0), "7"),
        ("FloatField", &"(".repeat(900), json!(7.0), "7"),
        ("DoubleField", "0.1+0.2", json!(0.30000000000000004), "0.30000000000000004"),
        ("DoubleField", "1e300", json!(1e300), "1e300"),
        ("Hash128Field", "Ab", json!(format!("{:0>32}", "ab")), &format!("{:0>32}", "ab")),
    ] {
        let mut ui = field_of(field_type, r#"value="7" is-delayed="true""#, "");
        ui.focus("field").unwrap();
        ui.input(Input::Text(typed.into()));
        keys(&mut ui, "Tab");
        assert_eq!((data(&ui), shown(&ui)), (value, rewritten), "{field_type} {typed}");
    }
}

#[test]
fn half_typed_text_survives_an_echo_of_its_value() {
    let mut ui = field_of("FloatField", r#"support-expressions="false""#, "");
    ui.focus("field").unwrap();
    assert_eq!(ui.text_editing().unwrap().kind, TextKind::Number);
    ui.type_text("-x1+.");
    assert_eq!(changes::<f32>(&mut ui), [(0.0, -1.0)]);
    let field = ui.find("field").unwrap();
    ui.set_value(field, -1.0).unwrap();
    assert_eq!(shown(&ui), "-1.");
    ui.set_value(field, 0.1_f32).unwrap();
    assert_eq!((shown(&ui), data(&ui)), ("0.1", json!(0.1)));
    assert!(ui.set_value(field, "text").is_err() && changes::<f32>(&mut ui).is_empty());
}

#[test]
fn dragging_the_label_changes_the_value_and_escape_restores_it() {
    // Floats move 0.03 times the root of the start per pixel, integers at least 1, a Slider 0.03% of its range.
    for (field_type, attributes, start, dragged, with_shift) in [
        ("FloatField", "", json!(100.0), json!(106.0), json!(118.0)),
        ("IntegerField", "", json!(100), json!(120), json!(160)),
        ("Slider", r#"high-value="1000""#, json!(100.0), json!(106.0), json!(118.0)),
    ] {
        let mut ui = field_of(field_type, &format!(r#"label="Mass" value="100" {attributes}"#), "");
        let [x, y] = named(&ui, "field").children().next().unwrap().rect().center();
        ui.press([x, y]).unwrap();
        ui.hover([x + 20.0, y]).unwrap();
        assert_eq!(data(&ui), dragged);
        ui.input(Input::Modifiers(Modifiers::SHIFT));
        ui.hover([x + 20.0, y - 10.0]).unwrap();
        assert_eq!(data(&ui), with_shift);
        keys(&mut ui, "Escape");
        ui.hover([x, y]).unwrap();
        ui.release();
        assert_eq!(data(&ui), start);
        assert!(ui.text_editing().is_none());
    }
}

#[test]
fn a_delayed_drag_counts_on_release_and_a_read_only_one_never() {
    for (attributes, released) in [(r#"is-delayed="true""#, 30), (r#"readonly="true""#, 0)] {
        let mut ui = field_of("IntegerField", &format!(r#"label="Count" {attributes}"#), "");
        let label = named(&ui, "field").children().next().unwrap();
        assert_eq!(label.has_class("unity-base-field__label--with-dragger"), released > 0);
        let [x, y] = label.rect().center();
        ui.press([x, y]).unwrap();
        ui.hover([x + 30.0, y]).unwrap();
        assert_eq!(data(&ui), 0);
        ui.release();
        assert_eq!(data(&ui), released);
    }
}

#[test]
fn a_vector_field_changes_with_its_parts() {
    let mut ui = field_of("Vector3Field", r#"value="1,2,3" z="0.1""#, "");
    ui.focus("unity-x-input").unwrap();
    ui.type_text("\t5");
    assert_eq!(changes::<[f32; 3]>(&mut ui), [([1.0, 2.0, 0.1], [1.0, 5.0, 0.1])]);
    assert_eq!((changes::<f32>(&mut ui), data(&ui)), (vec![(2.0, 5.0)], json!([1.0, 5.0, 0.1])));
    let field = ui.find("field").unwrap();
    ui.set_value(field, [7, 8, 9]).unwrap();
    assert_eq!(shown(&ui), "7");
    assert!(ui.set_value(field, [1, 2]).unwrap_err().to_string().contains("expected 3 numbers"));
}

#[test]
fn a_bounds_field_holds_two_vectors() {
    let mut ui = field_of("BoundsIntField", r#"px="1" sz="6" is-delayed="true""#, "");
    let size = named(&ui, "unity-m_Size-input");
    assert!(size.has_class("unity-bounds-int-field__size-field"));
    let height = size.find("unity-y-input").unwrap();
    ui.focus(height).unwrap();
    ui.type_text("45\n");
    assert_eq!(changes::<[i32; 6]>(&mut ui), [([1, 0, 0, 0, 0, 6], [1, 0, 0, 0, 45, 6])]);
}

#[test]
fn a_rect_field_has_two_lines_each_with_a_spacer() {
    let ui = field_of("RectField", r#"value="1,2,3,4" h="5""#, "");
    let lines = named(&ui, "field").children().next().unwrap().children();
    let describe = |part: uitk::Element| format!("{} {}", part.name(), part.classes().last().unwrap());
    let parts: Vec<Vec<_>> = lines.map(|line| line.children().map(describe).collect()).collect();
    let line = |first, second| {
        let class = "unity-composite-field__field";
        [
            format!("unity-{first}-input {class}--first"),
            format!("unity-{second}-input {class}"),
            format!(" {class}-spacer"),
        ]
    };
    assert_eq!(parts, [line("x", "y"), line("width", "height")]);
    assert_eq!(data(&ui), json!([1.0, 2.0, 3.0, 5.0]));
}

#[test]
fn a_sliders_text_field_sets_its_value() {
    let mut ui = field_of("Slider", r#"show-input-field="true""#, "");
    ui.focus("unity-text-field").unwrap();
    ui.type_text("25\t");
    assert_eq!((data(&ui), shown(&ui)), (json!(10.0), "10"));
}
