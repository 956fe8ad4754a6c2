//! `backdrop-filter`, over the scene that the host supplies.

use image::RgbaImage;
use uitk::render::wgpu;
use uitk::render::wgpu::util::DeviceExt;
use uitk::{Color, Panel};

use super::{expect, pictures, shared_gpu};
use crate::support::*;

/// White on the left half and blue on the right.
fn halves(width: u32, height: u32) -> RgbaImage {
    RgbaImage::from_fn(width, height, |x, _| if x < width / 2 { [255; 4] } else { [0, 0, 255, 255] }.into())
}

fn glass(sheet: &str) -> Panel {
    let elements = r#"<VisualElement name="a" class="glass"/><VisualElement name="b" class="glass"/><VisualElement name="c" class="glass"/>"#;
    panel(
        elements,
        &format!(".glass {{ height: 60px; margin: 10px 50px; backdrop-filter: blur(8px) }} {sheet}"),
    )
}

#[test]
fn the_scene_shows_as_a_gaussian_blur_at_any_radius_and_size() {
    for (sigma, scene_width) in [(1.5, 400), (4.0, 400), (9.0, 1600), (30.0, 400), (30.0, 100)] {
        let mut panel = glass(&format!("#a {{ backdrop-filter: blur({sigma}px) }}"));
        panel.set_backdrop(halves(scene_width, 30));
        frame(&mut panel);
        let weight = |distance: i32| (-0.5 * (distance as f32 / sigma).powi(2)).exp();
        let blurred = |x: i32| {
            let white: f32 = (-200..200).map(|from| weight(from - x)).sum();
            let level = (255.0 * white / (-200..200).map(weight).sum::<f32>()).round() as u8;
            ([x as u32, 40], [level, level, 255])
        };
        expect(&panel, &(50..350).map(blurred).chain([([49, 40], [0; 3])]).collect::<Vec<_>>());
    }
}

#[test]
fn it_lies_beneath_the_background_follows_the_shape_and_stays_put_under_a_transform() {
    let mut panel = glass(
        "#a { border-radius: 30px; background-color: #ff000080 }
        #b { rotate: 180deg; opacity: 0.5 }
        #c { backdrop-filter: blur(2px) invert(1); filter: brightness(0.5) }",
    );
    expect(&panel, &[([100, 40], [128, 0, 0]), ([100, 120], [0; 3])]);
    panel.set_backdrop(halves(400, 300));
    assert!(frame(&mut panel).needs_redraw);
    let in_a = [([100, 40], [255, 127, 127]), ([52, 12], [0; 3])];
    let others = [([100, 120], [128; 3]), ([300, 120], [0, 0, 128]), ([300, 200], [128, 128, 0])];
    expect(&panel, &[&in_a[..], &others].concat());

    panel.set_backdrop_color(Color::rgb(0, 255, 0));
    assert_eq!(frame(&mut panel).counters.elements_painted, 0);
    expect(&panel, &[([100, 120], [0, 128, 0]), ([300, 200], [128, 0, 128])]);
    panel.set_backdrop(None);
    expect(&panel, &[([100, 120], [0; 3]), ([300, 200], [0; 3])]);
}

#[test]
fn the_scene_is_filtered_once_for_each_radius_and_a_texture_in_every_frame() {
    let mut panel = glass("#c { backdrop-filter: blur(3px) }");
    panel.set_backdrop(halves(400, 300));
    let from_pixels = pictures(&panel, Color::BLACK).remove(0).1;
    let Some(mut gpu) = shared_gpu() else { return };
    let [encoded, linear] =
        [wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureFormat::Rgba8UnormSrgb].map(|format| {
            let descriptor = wgpu::TextureDescriptor {
                label: None,
                size: wgpu::Extent3d { width: 400, height: 300, depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: wgpu::TextureUsages::TEXTURE_BINDING,
                view_formats: &[],
                texture_binding_view_dimension: None,
            };
            gpu.device().create_texture_with_data(
                gpu.queue(),
                &descriptor,
                Default::default(),
                &halves(400, 300),
            )
        });
    let mut draw = |panel: &Panel| {
        let (picture, submission) = gpu.render(panel.render_data(), panel.size(), Color::BLACK).unwrap();
        assert!(mean_difference(&picture, &from_pixels) < 0.002);
        assert_eq!(submission.draw_calls, 1);
        submission.backdrops_drawn
    };
    panel.set_backdrop(halves(400, 300));
    assert_eq!([draw(&panel), draw(&panel)], [2, 0]);
    for texture in [encoded, linear] {
        panel.set_backdrop_texture(texture.create_view(&Default::default()));
        assert_eq!([draw(&panel), draw(&panel)], [2, 2]);
    }
}

#[test]
fn a_scene_that_nothing_shows_costs_nothing() {
    let mut panel = panel(r#"<Label text="Plain"/>"#, "");
    panel.set_backdrop(halves(400, 300));
    assert!(!frame(&mut panel).needs_redraw);
    let Some(mut gpu) = shared_gpu() else { return };
    assert_eq!(gpu.render(panel.render_data(), panel.size(), Color::BLACK).unwrap().1.backdrops_drawn, 0);
}
