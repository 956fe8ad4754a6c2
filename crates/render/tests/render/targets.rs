//! The host's side of the wgpu submitter: formats, multisampling, depth, panels in the world, its own textures.

use glam::{Affine2, Mat4, UVec2, Vec2, Vec3};
use uitk_asset::{Color, Filter, TextureFilter, VisualStyle};
use uitk_render::gpu::{HostTexture, Offscreen, OffscreenError, Renderer, Target, View};
use uitk_render::wgpu::{self, TextureFormat, TextureUsages};
use uitk_render::{BoxGeometry, ClipId, Mesh, NodeId, RenderData, RgbaImage, Vertex};

use crate::scene::*;

const SIZE: UVec2 = UVec2::splat(64);
const HALF_WHITE: Color = Color::rgba(255, 255, 255, 128);
const ORANGE: Color = Color::rgb(200, 100, 50);

fn texture(
    gpu: &Offscreen,
    format: TextureFormat,
    sample_count: u32,
    usage: TextureUsages,
) -> wgpu::TextureView {
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: SIZE.x, height: SIZE.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: usage | TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
        texture_binding_view_dimension: None,
    };
    gpu.device().create_texture(&descriptor).create_view(&Default::default())
}

/// Does what a host does, with a new renderer: one pass that clears to black and to a depth of a half.
fn host_frame(gpu: &Offscreen, target: Target, panels: &[(&RenderData, View)]) -> wgpu::TextureView {
    frame_with(&mut Renderer::new(gpu.device(), target), gpu, target, panels).0
}

/// The same with a given renderer. It also counts the pipelines that were compiled.
fn frame_with(
    renderer: &mut Renderer,
    gpu: &Offscreen,
    target: Target,
    panels: &[(&RenderData, View)],
) -> (wgpu::TextureView, u32) {
    let (device, mut encoder) = (gpu.device(), gpu.device().create_command_encoder(&Default::default()));
    let prepare = |&(data, view)| renderer.prepare(device, gpu.queue(), &mut encoder, data, view);
    let compiled = panels.iter().map(prepare).map(|submission| submission.pipelines_compiled).sum();
    let result = texture(gpu, target.format, 1, TextureUsages::COPY_SRC | TextureUsages::TEXTURE_BINDING);
    let attachment = |format| texture(gpu, format, target.sample_count, TextureUsages::empty());
    let (samples, depth) =
        ((target.sample_count > 1).then(|| attachment(target.format)), target.depth_stencil.map(attachment));
    let store = wgpu::StoreOp::Store;
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: samples.as_ref().unwrap_or(&result),
            depth_slice: None,
            resolve_target: samples.as_ref().map(|_| &result),
            ops: wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store },
        })],
        depth_stencil_attachment: depth.as_ref().map(|view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.5), store }),
            stencil_ops: None,
        }),
        ..Default::default()
    });
    panels.iter().for_each(|(data, _)| renderer.draw(&mut pass, data));
    drop(pass);
    gpu.queue().submit([encoder.finish()]);
    (result, compiled)
}

/// A target as a display would show it.
fn shown(gpu: &Offscreen, view: &wgpu::TextureView) -> Pictures {
    let mut bytes = gpu.read(view.texture()).unwrap();
    match view.texture().format() {
        TextureFormat::Bgra8Unorm | TextureFormat::Bgra8UnormSrgb => {
            bytes.chunks_mut(4).for_each(|pixel| pixel.swap(0, 2))
        }
        TextureFormat::Rgba16Float => {
            let linear = |half: u16| f32::from_bits(u32::from(half) << 13) * 2f32.powi(112);
            let encoded = |light: f32| {
                if light < 0.0031308 { light * 12.92 } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 }
            };
            bytes = bytes
                .as_chunks()
                .0
                .iter()
                .map(|&half| (encoded(linear(u16::from_le_bytes(half))) * 255.0).round() as u8)
                .collect();
        }
        _ => {}
    }
    let pictures = Pictures {
        all: vec![("gpu", RgbaImage::from_raw(SIZE.x, SIZE.y, bytes).unwrap())],
        submission: None,
    };
    pictures.save();
    pictures
}

fn committed(paint: impl FnOnce(&mut Scene)) -> RenderData {
    let mut scene = Scene::new(SIZE.x, SIZE.y);
    paint(&mut scene);
    scene.order_all();
    scene.data.commit();
    scene.data
}

#[test]
fn colours_are_right_on_every_kind_of_target() {
    let Some(gpu) = gpu() else { return };
    let mut scene = Scene::new(SIZE.x, SIZE.y);
    scene.add_sharp("orange", pixels(2, 2, |_, _| ORANGE));
    scene.paint().fill(rect(0, 0, 16, 64), ORANGE);
    scene.plain(rect(16, 0, 16, 64), &showing("orange"));
    scene.paint().fill(rect(32, 0, 16, 64), HALF_WHITE);
    scene.paint().fill(rect(48, 0, 16, 64), Color::rgb(55, 155, 205));
    let node = scene.data.create_node(NodeId::ROOT);
    scene.data.set_filters(node, &[Filter::Invert(1.0)], 1.0);
    let mut order = scene.data.order();
    scene.blocks[..3].iter().for_each(|block| order.block(block));
    order.begin_layer(node, ClipId::NONE);
    order.block(&scene.blocks[3]);
    drop(order);
    scene.data.commit();

    let depth = Some(TextureFormat::Depth24PlusStencil8);
    for (format, sample_count, depth_stencil, half_white) in [
        (TextureFormat::Bgra8Unorm, 1, None, 128),
        (TextureFormat::Rgba8Unorm, 4, depth, 128),
        (TextureFormat::Rgba8UnormSrgb, 1, Some(TextureFormat::Depth32Float), 188),
        (TextureFormat::Bgra8UnormSrgb, 4, None, 188),
        (TextureFormat::Rgba16Float, 1, None, 188),
        (TextureFormat::Rgba16Float, 4, depth, 188),
    ] {
        let frame = host_frame(
            &gpu,
            Target { sample_count, depth_stencil, ..format.into() },
            &[(&scene.data, SIZE.into())],
        );
        shown(&gpu, &frame)
            .expect_rects(&[(rect(0, 0, 64, 64), ORANGE), (rect(32, 0, 16, 64), grey(half_white))]);
    }
}

#[test]
fn panels_share_a_pass_and_the_scene_can_hide_one() {
    let Some(gpu) = gpu() else { return };
    let [near, far, hud] = [(0, RED), (20, GREEN), (40, BLUE)]
        .map(|(x, color)| committed(|scene| scene.paint().fill(rect(x, 0, 20, 64), color)));
    let at_depth = |z| {
        let matrix =
            Mat4::orthographic_lh(0.0, 64.0, 64.0, 0.0, 0.0, 1.0) * Mat4::from_translation(Vec3::Z * z);
        View::World { panel_size: SIZE, matrix, viewport_size: SIZE }
    };
    let depth_stencil = Some(TextureFormat::Depth32Float);
    let target = Target {
        depth_stencil,
        depth_compare: wgpu::CompareFunction::Less,
        ..TextureFormat::Rgba8Unorm.into()
    };
    let frame =
        host_frame(&gpu, target, &[(&near, at_depth(0.2)), (&far, at_depth(0.8)), (&hud, SIZE.into())]);
    shown(&gpu, &frame).expect_rects(&[(rect(0, 0, 20, 64), RED), (rect(40, 0, 20, 64), BLUE)]);
}

#[test]
fn a_tilted_panel_is_antialiased_in_the_targets_pixels() {
    let Some(gpu) = gpu() else { return };
    for units in [16, 640] {
        let side = units as f32;
        let data = committed(|scene| {
            scene.enter_clip(rect(-units, -units, 3 * units, units * 7 / 4));
            scene.paint().fill(rounded(rect(0, 0, units, units), side / 2.0), WHITE);
        });
        let centred = Mat4::from_scale(Vec3::new(2.0, -2.0, 1.0) / side)
            * Mat4::from_translation(Vec3::new(-side, -side, 0.0) / 2.0);
        let placed =
            Mat4::from_translation(Vec3::Z * -2.5) * Mat4::from_rotation_z(0.3) * Mat4::from_rotation_y(0.8);
        let matrix = Mat4::perspective_rh(1.0, 1.0, 0.1, 10.0) * placed * centred;
        let view = View::World { panel_size: UVec2::splat(units as u32), matrix, viewport_size: SIZE };
        let pictures = shown(&gpu, &host_frame(&gpu, TextureFormat::Rgba8Unorm.into(), &[(&data, view)]));

        let to_panel = glam::Mat3::from_cols(
            matrix.x_axis.truncate().with_z(matrix.x_axis.w),
            matrix.y_axis.truncate().with_z(matrix.y_axis.w),
            matrix.w_axis.truncate().with_z(matrix.w_axis.w),
        )
        .inverse();
        let is_inside = |pixel: Vec2| {
            let point = to_panel * ((pixel / 32.0 - 1.0) * Vec2::new(1.0, -1.0)).extend(1.0);
            let point = point.truncate() / point.z / side;
            (point - 0.5).length() < 0.5 && point.y < 0.75
        };
        for (x, y) in (0..64).flat_map(|x| (0..64).map(move |y| (x, y))) {
            let samples = (0..64).map(|index| {
                UVec2::new(x, y).as_vec2() + (UVec2::new(index % 8, index / 8).as_vec2() + 0.5) / 8.0
            });
            pictures.expect_within(
                40,
                x,
                y,
                grey((samples.filter(|&at| is_inside(at)).count() * 255 / 64) as u8),
            );
        }
    }
}

#[test]
fn a_panel_drawn_to_a_texture_shows_in_another() {
    let Some(mut gpu) = gpu() else { return };
    let minimap = committed(|scene| scene.paint().fill(rect(0, 0, 32, 64), ORANGE));
    for format in [TextureFormat::Rgba8Unorm, TextureFormat::Rgba8UnormSrgb] {
        let view = host_frame(&gpu, format.into(), &[(&minimap, SIZE.into())]);
        let data = committed(|scene| {
            assert!(scene.data.set_texture(
                &"map".into(),
                HostTexture { view, premultiplied: true, filter: TextureFilter::Point }
            ));
            scene.plain(rect(10, 10, 20, 20), &showing("map"));
        });
        let (picture, submission) = gpu.render(&data, SIZE, BLACK).unwrap();
        Pictures { all: vec![("gpu", picture)], submission: Some(submission) }
            .expect_rects(&[(rect(10, 10, 10, 20), ORANGE)])
            .expect_draw_calls(1);
    }
}

#[test]
fn a_new_device_draws_the_same_from_the_retained_data() {
    let mut scene = crate::showcase::showcase();
    let Some((_, expected)) = scene.render().all.into_iter().nth(1) else { return };
    let mut lost = Offscreen::new().unwrap();
    lost.device().destroy();
    assert!(matches!(lost.render(&scene.data, scene.size, BLACK), Err(OffscreenError::DeviceFailed(_))));
    assert!(Offscreen::new().unwrap().render(&scene.data, scene.size, BLACK).unwrap().0 == expected);
}

#[test]
fn a_view_of_no_size_or_no_sense_draws_nothing() {
    let Some(gpu) = gpu() else { return };
    let mut scene = Scene::new(SIZE.x, SIZE.y);
    scene.data.set_backdrop(Some(pixels(1, 1, |_, _| WHITE)));
    let style = VisualStyle { backdrop_filter: [Filter::Blur(9.0)].into(), ..VisualStyle::default() };
    scene.paint().underlay(&BoxGeometry::new(rect(0, 0, 64, 64)), &style);
    let node = scene.data.create_node(NodeId::ROOT);
    scene.data.set_filters(node, &[Filter::Blur(2.0)], 1.0);
    let mut order = scene.data.order();
    order.begin_layer(node, ClipId::NONE);
    order.block(&scene.blocks[0]);
    drop(order);
    scene.data.commit();

    let target: Target = TextureFormat::Rgba8Unorm.into();
    let mut renderer = Renderer::new(gpu.device(), target);
    let in_world = |matrix| View::World { panel_size: SIZE, matrix, viewport_size: UVec2::ZERO };
    for view in [[0, 0].into(), [64, 0].into(), in_world(Mat4::ZERO), in_world(Mat4::NAN)] {
        shown(&gpu, &frame_with(&mut renderer, &gpu, target, &[(&scene.data, view)]).0).expect_rects(&[]);
    }
    let frame = frame_with(&mut renderer, &gpu, target, &[(&scene.data, SIZE.into())]).0;
    shown(&gpu, &frame).expect(32, 32, WHITE);
}

#[test]
fn a_mesh_ends_at_the_edge_of_a_panel_in_the_world() {
    let Some(gpu) = gpu() else { return };
    let corners = [Vec2::splat(-50.0), Vec2::new(200.0, -50.0), Vec2::new(-50.0, 200.0)];
    let mesh = Mesh { vertices: corners.map(|at| Vertex::new(at, RED)).into(), indices: vec![0, 1, 2] };
    let data = committed(|scene| scene.paint().mesh(&mesh, None));
    let matrix = Mat4::orthographic_lh(-16.0, 48.0, 48.0, -16.0, 0.0, 1.0);
    let view = View::World { panel_size: SIZE / 2, matrix, viewport_size: SIZE };
    let frame = host_frame(&gpu, TextureFormat::Rgba8Unorm.into(), &[(&data, view)]);
    shown(&gpu, &frame).expect_rects(&[(rect(16, 16, 32, 32), RED)]);
}

#[test]
fn an_impossible_size_is_an_error() {
    let Some(mut gpu) = gpu() else { return };
    for size in [UVec2::new(0, 5), UVec2::new(100_000, 5)] {
        assert!(matches!(
            gpu.render(&RenderData::default(), size, BLACK),
            Err(OffscreenError::UnsupportedSize(_))
        ));
    }
}

#[test]
fn a_shader_grows_with_its_panel_and_draws_as_the_complete_one_does() {
    let Some(gpu) = gpu() else { return };
    let target: Target = TextureFormat::Rgba8Unorm.into();
    let mut renderers = [Renderer::new, Renderer::precompiled].map(|new| new(gpu.device(), target));
    let mut scene = Scene::new(SIZE.x, SIZE.y);
    scene.add_texture("small", quarters(8, 8), |_| ());
    scene.add_texture("large", quarters(300, 8), |_| ());
    let moved = scene.enter_node(Affine2::IDENTITY, 1.0);
    scene.enter_clip(rect(4, 4, 50, 50));

    // Each edit comes after the number of pipelines that it calls for.
    type Edit<'a> = &'a dyn Fn(&mut Scene);
    let steps: [(u32, Edit); 9] = [
        (1, &|scene| scene.paint().fill(rect(0, 0, 64, 64), ORANGE)),
        (0, &|scene| scene.data.set_node(moved, NodeId::ROOT, Affine2::from_translation(Vec2::X), 0.9)),
        (1, &|scene| scene.data.set_node(moved, NodeId::ROOT, turned(10.0, 32.0, 32.0), 1.0)),
        (1, &|scene| scene.paint().fill(rounded(rect(0, 0, 30, 30), 9.0), BLUE)),
        (0, &|scene| scene.repaint(1).finish()),
        (0, &|scene| scene.paint().fill(rounded(rect(9, 9, 30, 30), 9.0), GREEN)),
        (1, &|scene| scene.plain(rect(30, 0, 20, 20), &showing("small"))),
        (1, &|scene| scene.plain(rect(30, 30, 20, 20), &showing("large"))),
        (1, &|scene| {
            scene.enter_mask(rect(0, 40, 20, 20), &with_radius(10.into(), showing("small")));
            scene.paint().fill(rect(0, 0, 64, 64), WHITE);
        }),
    ];
    for (index, (expected, step)) in steps.into_iter().enumerate() {
        step(&mut scene);
        scene.order_all();
        scene.data.commit();
        let [(grown, compiled), (complete, compiled_late)] = renderers
            .each_mut()
            .map(|renderer| frame_with(renderer, &gpu, target, &[(&scene.data, SIZE.into())]));
        assert_eq!((compiled, compiled_late), (expected, 0), "step {index}");
        let complete = &shown(&gpu, &complete).all[0].1;
        shown(&gpu, &grown).expect_all(|at| Some(complete[(at.x as u32, at.y as u32)].0.into()));
    }
}
