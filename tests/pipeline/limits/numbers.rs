//! NaN, infinite, huge and zero numbers, wherever code can give one.

use std::time::Duration;

use image::RgbaImage;
use uitk::asset::*;
use uitk::controls::ScrollView;
use uitk::event::{PointerMove, Tick};
use uitk::layout::Edges;
use uitk::render::glam::Vec2;
use uitk::render::kurbo::{Arc, Circle, Stroke};
use uitk::render::{FillRule, Mesh, Vertex};
use uitk::{Direction, Input, Panel, Picture, PointerId};

use crate::support::*;

const WILD: [f32; 7] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -1e30, f32::MIN_POSITIVE, 0.0];

const ELEMENTS: &str = r#"
    <Box name="a"><Label text="A b"/><Image name="image"/></Box>
    <Slider name="slider"/><ScrollView name="view"><TextField name="field" value="né"/></ScrollView>
    <Box name="witness"/>"#;
const SHEET: &str = "
    #a { border-width: 1px; background-color: red; overflow: hidden } #view { height: 12px }
    #witness { position: absolute; left: 0; top: 0; width: 4px; height: 4px; background-color: white; z-index: 2147483647 }";

const SIZE: [u32; 2] = [64, 96];

fn scene() -> Panel {
    let mut panel = unstarted(ELEMENTS, SHEET);
    panel.set_size(SIZE);
    panel.set_image("tile", RgbaImage::from_pixel(4, 4, [200; 4].into()), TextureFilter::Smooth);
    edit(&mut panel, "image").set_picture("tile");
    edit(&mut panel, "a").style().background_image("tile");
    frame(&mut panel);
    panel
}

/// The panel comes to rest, takes input, and still shows the element that was left alone.
#[track_caller]
fn assert_unharmed(panel: &mut Panel, context: &str) {
    panel.input(move_to([2.0, 2.0]));
    panel.input(Input::Navigate(Direction::Down));
    panel.blur();
    assert!((0..5).any(|_| !panel.update(Duration::from_secs(1)).needs_update), "{context}");
    assert_eq!(panel.pick([2.0, 2.0]), panel.find("witness").ok(), "{context}");
    assert_eq!(picture(panel)[(2, 2)].0, [255; 4], "{context}");
}

/// A value of each type that holds a number.
fn values_with(number: f32) -> Vec<Value> {
    let (length, color) = (Length::Px(number), Color::WHITE);
    let (x, y, blur) = (number, number, number);
    let shadow = |is_inset| BoxShadow { x, y, blur, spread: number, color, is_inset };
    vec![
        Value::Number(number),
        Value::Integer(number as i32),
        Value::Length(length),
        Value::Length(Length::Percent(number)),
        Value::AspectRatio(AspectRatio(Some(number))),
        Value::Translate((length, length).into()),
        Value::Rotate(number.into()),
        Value::Scale(number.into()),
        Value::TransformOrigin(TransformOrigin { x: length, y: length }),
        Value::Filters([Filter::Blur(number), Filter::Contrast(number), Filter::HueRotate(number)].into()),
        Value::Filters([Filter::DropShadow(DropShadow { x, y, blur, color })].into()),
        Value::BoxShadows([shadow(false), shadow(true)].into()),
        Value::TextShadow(TextShadow { x, y, blur, color }),
        Value::TextAutoSize(TextAutoSize::BestFit(length, length)),
        Value::ClipPadding(ClipPadding([number; 4])),
        Value::ClipSoftness(ClipSoftness([number; 2])),
        Value::BackgroundSize(BackgroundSize::Size(length, length)),
        Value::BackgroundPosition(BackgroundPosition { offset: length, ..BackgroundPosition::CENTER }),
        Value::Times([Time::from_seconds(number)].into()),
        Value::Easings([TimingFunction::CubicBezier([number; 4])].into()),
    ]
}

#[test]
fn every_property_takes_any_number() {
    let (mut panel, mut tried) = (scene(), 0);
    let before = picture(&panel);
    for value in WILD.into_iter().flat_map(values_with) {
        for &property in Property::ALL.iter().filter(|property| property.accepts(&value)) {
            edit(&mut panel, "a").style().set(property, value.clone());
            assert_unharmed(&mut panel, &format!("{property:?}: {value:?}"));
            edit(&mut panel, "a").style().remove(property);
            frame(&mut panel);
            tried += 1;
        }
    }
    assert_unharmed(&mut panel, "at the end");
    assert!(tried > 50 * WILD.len() && picture(&panel) == before, "{tried} values");
}

#[test]
fn several_at_once_are_harmless() {
    for number in WILD {
        let mut panel = panel(
            r#"<VisualElement><Label name="a"/><Label name="b"/><Button name="c"/></VisualElement>"#,
            "#c { position: absolute; left: 0; top: 200px; background-color: white }",
        );
        edit(&mut panel, "a")
            .set_text("a")
            .style()
            .width(number)
            .font_size(number)
            .border_radius(number)
            .padding(number);
        edit(&mut panel, "b")
            .set_text("b")
            .style()
            .scale(number)
            .rotate(number)
            .opacity(number)
            .translate((number, 0));
        panel.input(move_to([number, number]));
        frame(&mut panel);
        assert_eq!(picture(&panel).get_pixel(12, 212).0, [255; 4], "{number}");
        assert!(!frame(&mut panel).needs_redraw);
        panel.set_size([0, 0]);
        panel.set_scale(number);
        frame(&mut panel);
    }
}

#[test]
fn a_panel_recovers_from_any_size_scale_and_settings() {
    let settings = |number| PanelSettings {
        scale: number,
        reference_pixels_per_unit: number,
        ..PanelSettings::default()
    };
    let mut panel = scene();
    let (before, document) = (picture(&panel), named(&panel, "a").parent().unwrap().id());
    for number in WILD {
        let side = number as u32;
        for (size, scale) in
            [([side; 2], None), ([side, 1], None), (SIZE, Some(number)), ([0; 2], Some(number))]
        {
            panel.set_settings(settings(number)).unwrap();
            panel.set_size(size);
            panel.set_scale(scale);
            panel.set_dpi(number);
            panel.set_safe_area(Edges { left: number, top: number, right: number, bottom: number });
            panel.set_sorting_order(number);
            panel.set_document_order(document, number).unwrap();
            panel.input(move_to([2.0, 2.0]));
            panel.update(Duration::from_secs(1));
            uitk::render::cpu::render(panel.render_data(), SIZE, Color::BLACK);

            panel.set_settings(PanelSettings::default()).unwrap();
            panel.set_size(SIZE);
            panel.set_scale(1.0);
            let context = format!("{number} at {size:?} and {scale:?}");
            assert_unharmed(&mut panel, &context);
            assert!(picture(&panel) == before, "{context}");
        }
    }
}

#[test]
fn input_with_any_numbers_reaches_controls_only_as_finite_ones() {
    for number in WILD {
        let mut panel = scene();
        for name in ["slider", "field"] {
            let (inside, wild) = (named(&panel, name).rect().center(), [number; 2]);
            for input in [
                press(inside),
                move_to(wild),
                release(wild),
                press(wild),
                release(inside),
                Input::Wheel(wild),
            ] {
                panel.input(input);
            }
        }
        let moves = panel.drain::<PointerMove>();
        assert!(moves.iter().all(|(_, moved)| Vec2::from(moved.position).is_finite()), "{number}");
        assert!((0.0..=10.0).contains(&read::<f32>(&panel, "slider")), "{number}");
        let view = panel.control::<ScrollView>(panel.find("view").unwrap()).unwrap();
        assert!(view.offset().iter().all(|offset| offset.is_finite()), "{number}");

        let field = panel.find("field").unwrap();
        panel.focus(field).unwrap();
        panel.input(Input::Composition("é".into(), Some(1..number as usize)));
        panel.input(Input::PointerCancel(PointerId::Touch(number as u64)));
        assert_unharmed(&mut panel, &number.to_string());
    }
}

#[test]
fn a_slider_that_is_flattened_during_a_drag_keeps_a_value() {
    let mut panel = scene();
    panel.input(press(named(&panel, "slider").rect().center()));
    edit(&mut panel, "slider").style().scale(0.0);
    for input in [move_to, release] {
        panel.input(input([30.0, 30.0]));
    }
    assert!((0.0..=10.0).contains(&read::<f32>(&panel, "slider")));
}

#[test]
fn pictures_and_drawings_take_any_number() {
    for number in WILD {
        let (mut panel, wide) = (scene(), f64::from(number));
        panel.set_image("tile", RgbaImage::new(u32::from(number > 0.0), 0), TextureFilter::Smooth);
        panel.set_image("other", RgbaImage::new(2, 2), TextureFilter::Smooth);
        edit(&mut panel, "image").set_picture(Picture { uv: [number; 4], .."other".into() });
        edit(&mut panel, "a").set_drawing(move |canvas| {
            canvas.stroke(Arc::new((9.0, 9.0), (5.0, 5.0), 0.0, wide, 0.0), &Stroke::new(1.0), Color::WHITE);
            canvas.stroke(
                Circle::new((9.0, 9.0), 5.0),
                &Stroke::new(wide).with_dashes(wide, [wide]),
                Color::WHITE,
            );
            canvas.fill(Circle::new((wide, 9.0), 5.0), FillRule::NonZero, Color::WHITE);
            let corners = [Vec2::ZERO, Vec2::X * number, Vec2::splat(number)];
            let vertices = corners.map(|corner| Vertex::textured(corner, Color::WHITE, corner)).into();
            canvas.mesh(Mesh { vertices, indices: vec![0, 1, 2, number as u32] }, Some("other"));
        });
        assert_unharmed(&mut panel, &number.to_string());
    }
}

#[test]
fn time_goes_on_after_the_longest_frames() {
    let mut panel = scene();
    let root = panel.root();
    panel.schedule(root, Duration::MAX, Some(Duration::MAX));
    edit(&mut panel, "a").style().transition_duration([1.0]).opacity(0.5);
    (0..3).for_each(|_| _ = panel.update(Duration::MAX));
    for input in [press, release, press, release] {
        panel.input(input([2.0, 2.0]));
    }
    assert_eq!(value(&panel, "a", "opacity"), "0.5");
    let timer = panel.schedule(root, Duration::from_secs(1), None);
    (0..2).for_each(|_| _ = panel.update(Duration::from_secs(1)));
    assert!(matches!(&panel.drain::<Tick>()[..], [(_, tick)] if tick.timer == timer));
}
