//! Panels that stand in a scene, or are drawn to a texture.

use image::RgbaImage;
use uitk::asset::TextureFilter;
use uitk::event::Clicked;
use uitk::render::glam::{Mat4, Vec2, Vec3};
use uitk::render::gpu::{HostTexture, Offscreen, Renderer, View};
use uitk::render::{panel_point_of_ray, panel_point_of_screen, wgpu};
use uitk::{Color, Panel};

use crate::support::*;

const VIEWPORT: [u32; 2] = [160, 120];
const EYE: Vec3 = Vec3::new(0.5, 1.0, 4.0);
/// Each button's name is its colour. They fill the panel, two to a row.
const BUTTONS: [&str; 4] = ["red", "lime", "blue", "yellow"];

fn keypad() -> Panel {
    let buttons = BUTTONS.map(|name| format!(r#"<Button name="{name}" style="background-color: {name}"/>"#));
    let sheet = ":root { flex-direction: row; flex-wrap: wrap } Button { width: 50%; height: 50%; margin: 0; border-width: 0 }";
    let mut panel = unstarted(&buttons.concat(), sheet);
    panel.set_scale(2.0);
    frame(&mut panel);
    panel
}

/// Four units wide, and turned about all three axes.
fn panel_to_world() -> Mat4 {
    Mat4::from_rotation_y(0.8)
        * Mat4::from_rotation_x(-0.4)
        * Mat4::from_rotation_z(0.3)
        * Mat4::from_scale(Vec3::new(0.01, -0.01, 1.0))
        * Mat4::from_translation(Vec3::new(-200.0, -150.0, 0.0))
}

fn camera() -> Mat4 {
    Mat4::perspective_rh(1.0, 4.0 / 3.0, 0.1, 20.0) * Mat4::look_at_rh(EYE, Vec3::ZERO, Vec3::Y)
}

fn click(panel: &mut Panel, point: [f32; 2]) -> Option<String> {
    panel.input(press(point));
    panel.input(release(point));
    let (button, _) = panel.drain::<Clicked>().pop()?;
    Some(panel.get(button).unwrap().name().into())
}

/// Draws a panel over nothing, as a host does.
fn drawn_to_texture(
    gpu: &Offscreen,
    panel: &Panel,
    view: View,
    [width, height]: [u32; 2],
) -> wgpu::TextureView {
    use wgpu::TextureUsages as Usages;
    let format = wgpu::TextureFormat::Rgba8Unorm;
    let texture = gpu.device().create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: Usages::RENDER_ATTACHMENT | Usages::TEXTURE_BINDING | Usages::COPY_SRC,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });
    let target = texture.create_view(&Default::default());
    let mut renderer = Renderer::new(gpu.device(), format);
    let mut encoder = gpu.device().create_command_encoder(&Default::default());
    renderer.prepare(gpu.device(), gpu.queue(), &mut encoder, panel.render_data(), view);
    let ops = wgpu::Operations::default();
    let attachment =
        wgpu::RenderPassColorAttachment { view: &target, depth_slice: None, resolve_target: None, ops };
    let pass = wgpu::RenderPassDescriptor { color_attachments: &[Some(attachment)], ..Default::default() };
    renderer.draw(&mut encoder.begin_render_pass(&pass), panel.render_data());
    gpu.queue().submit([encoder.finish()]);
    target
}

#[test]
fn a_click_through_a_tilted_panel_lands_on_the_element_that_is_drawn_there() {
    let Some(gpu) = gpu() else { return };
    let (mut panel, matrix) = (keypad(), camera() * panel_to_world());
    let view = View::World { panel_size: panel.size().into(), matrix, viewport_size: VIEWPORT.into() };
    let bytes = gpu.read(drawn_to_texture(&gpu, &panel, view, VIEWPORT).texture()).unwrap();
    let picture = RgbaImage::from_raw(VIEWPORT[0], VIEWPORT[1], bytes).unwrap();

    let mut clicks = [0; 4];
    for (x, y, pixel) in picture.enumerate_pixels().step_by(3) {
        let drawn = BUTTONS.iter().position(|name| Color::from_name(name).unwrap().to_array() == pixel.0);
        // A smoothed edge is of no one colour.
        if drawn.is_none() && pixel.0 != [0; 4] {
            continue;
        }
        let point = Vec2::new(x as f32, y as f32) + 0.5;
        let far = Vec3::new(point.x / 80.0 - 1.0, 1.0 - point.y / 60.0, 1.0);
        let by_ray = panel_point_of_ray(panel_to_world(), EYE, camera().inverse().project_point3(far) - EYE);
        for hit in [panel_point_of_screen(matrix, VIEWPORT, point.into()), by_ray.map(|(hit, _)| hit)] {
            let clicked = hit.and_then(|hit| click(&mut panel, hit));
            assert_eq!(clicked.as_deref(), drawn.map(|button| BUTTONS[button]), "at {x},{y}");
        }
        drawn.into_iter().for_each(|button| clicks[button] += 1);
    }
    assert!(clicks.iter().all(|&count| count > 100), "{clicks:?}");
}

#[test]
fn a_ray_gives_the_point_and_the_distance_and_misses_what_is_not_ahead() {
    let aim = panel_to_world().transform_point3(Vec3::new(300.0, -40.0, 0.0)) - EYE;
    let (hit, distance) = panel_point_of_ray(panel_to_world(), EYE, aim.normalize()).unwrap();
    assert!(Vec2::from(hit).abs_diff_eq(Vec2::new(300.0, -40.0), 0.01), "{hit:?}");
    assert!((distance - aim.length()).abs() < 1e-4);

    assert_eq!(panel_point_of_ray(panel_to_world(), EYE, -aim), None);
    for direction in [Vec3::X, Vec3::ZERO, Vec3::NAN] {
        assert_eq!(panel_point_of_ray(Mat4::IDENTITY, Vec3::Z, direction), None);
    }
    let behind = camera() * Mat4::from_translation(EYE * 2.0);
    for (matrix, viewport) in [(behind, VIEWPORT), (Mat4::ZERO, VIEWPORT), (camera(), [0, 0])] {
        assert_eq!(panel_point_of_screen(matrix, viewport, [80.0, 60.0]), None);
    }
}

#[test]
fn a_panel_drawn_to_a_texture_is_an_image_for_another() {
    let Some(mut gpu) = gpu() else { return };
    let mut keypad = keypad();
    edit(&mut keypad, "yellow").style().opacity(0.4);
    frame(&mut keypad);
    let view = drawn_to_texture(&gpu, &keypad, keypad.size().into(), keypad.size());

    let mut monitor = panel(r#"<Image name="screen"/>"#, "Image { width: 80px; height: 60px }");
    monitor.set_texture("keypad", HostTexture { view, premultiplied: true, filter: TextureFilter::Smooth });
    edit(&mut monitor, "screen").set_picture("keypad");
    frame(&mut monitor);
    let (picture, _) = gpu.render(monitor.render_data(), monitor.size(), Color::BLACK).unwrap();
    let found = [(20, 15), (60, 15), (20, 45), (60, 45), (90, 45)].map(|at| picture[at].0);
    assert_eq!(
        found.map(|[r, g, b, _]| [r, g, b]),
        [[255, 0, 0], [0, 255, 0], [0, 0, 255], [102, 102, 0], [0; 3]]
    );
}
