//! Decoding, sampling, the atlas, texture slots, and the host's own pictures.

use std::io::Cursor;

use glam::{Affine2, Vec2};
use image::{DynamicImage, ImageFormat};
use uitk_asset::{AlphaSource, Color, Image, Name, Texture, TextureFilter};
use uitk_render::{BoxGeometry, Problem, Rect};

use crate::scene::*;

fn checkerboard(size: u32) -> uitk_render::RgbaImage {
    pixels(size, size, |x, y| if (x + y) % 2 == 0 { WHITE } else { BLACK })
}

#[test]
fn png_jpeg_and_tga_are_decoded_once_and_only_when_shown() {
    let mut scene = Scene::new(30, 10);
    for (x, format) in [(0, ImageFormat::Png), (10, ImageFormat::Jpeg), (20, ImageFormat::Tga)] {
        let (name, mut file) = (format!("{format:?}"), Cursor::new(Vec::new()));
        DynamicImage::from(pixels(8, 8, |_, _| grey(200))).to_rgb8().write_to(&mut file, format).unwrap();
        scene.assets.files.insert(name.clone(), file.into_inner().into());
        scene.add_image(&name, Image::Texture(Texture::whole(name.as_str().into(), 8, 8)));
        assert_eq!(scene.data.image_size(&name.as_str().into()), Some(Vec2::splat(8.0)));
        assert_eq!(scene.data.stats().pictures_decoded, x as u64 / 10);
        scene.plain(rect(x, 0, 10, 5), &showing(&name));
        scene.plain(rect(x, 5, 10, 5), &showing(&name));
    }
    scene.render().expect_rects(&[(rect(0, 0, 30, 10), grey(200))]);
    assert_eq!(scene.data.stats().pictures_decoded, 3);
}

#[test]
fn broken_and_missing_images_are_reported_and_draw_nothing() {
    let mut scene = Scene::new(10, 10);
    scene.assets.files.insert("broken".into(), b"\x89PNG\r\n\x1a\nnot really".to_vec().into());
    scene.add_image("broken", Image::Texture(Texture::whole("broken".into(), 8, 8)));
    scene.add_image("slot", Image::Slot { size: [4.0; 2] });
    for name in ["broken", "absent", "broken", "absent", "slot"] {
        scene.plain(rect(0, 0, 10, 10), &showing(name));
    }
    scene.render().expect_rects(&[]);
    let problems: Vec<_> = scene.data.take_problems().collect();
    assert!(
        matches!(&problems[..], [Problem::BrokenPicture { file, .. }, Problem::MissingImage(name)] if file == "broken" && name == "absent")
    );
}

#[test]
fn a_new_bundle_replaces_a_changed_file() {
    let mut scene = Scene::new(10, 10);
    scene.paint().finish();
    for color in [RED, GREEN] {
        scene.add_sharp("art", pixels(2, 2, |_, _| color));
        scene.repaint(0).background(&BoxGeometry::new(rect(0, 0, 10, 10)), &showing("art"), None);
        scene.render().expect(5, 5, color);
    }
}

#[test]
fn neighbours_in_the_atlas_and_in_a_sprite_sheet_do_not_bleed() {
    let mut scene = Scene::new(160, 40);
    let mut expected = Vec::new();
    for (index, color) in (0..).zip([RED, GREEN, BLUE]) {
        scene.add_texture(&format!("{index}"), pixels(16, 16, |_, _| color), |_| ());
    }
    scene.add_texture("3", quarters(600, 600), |texture| texture.region = [300.0, 300.0, 300.0, 300.0]);
    for (index, color) in (0..).zip([RED, GREEN, BLUE, YELLOW]) {
        for area in [rect(index * 40, 0, 37, 33), rect(index * 40, 35, 3, 3)] {
            scene.plain(area, &showing(&format!("{index}")));
            expected.push((area, color));
        }
    }
    scene.render().expect_rects(&expected).expect_draw_calls(1);
}

#[test]
fn transparent_texels_do_not_darken_or_colour_their_neighbours() {
    let mut scene = Scene::new(40, 4);
    scene.add_texture(
        "edge",
        pixels(2, 1, |x, _| if x == 0 { WHITE } else { Color::rgba(255, 0, 0, 0) }),
        |_| (),
    );
    scene.plain(rect(0, 0, 40, 4), &showing("edge"));
    scene.render().expect_all(|at| Some(grey((((30.0 - at.x) / 20.0).clamp(0.0, 1.0) * 255.0) as u8)));
}

#[test]
fn minified_pictures_do_not_shimmer() {
    for size in [128, 600] {
        for (shrink, shift) in [(3.0, 0.0), (3.3, 0.4), (7.7, 0.15)] {
            let mut scene = Scene::new(14, 14);
            scene.add_texture("checks", checkerboard(size), |_| ());
            scene.enter_node(
                Affine2::from_scale_angle_translation(Vec2::splat(1.0 / shrink), 0.0, Vec2::splat(-shift)),
                1.0,
            );
            scene.plain(Rect::at(Vec2::ZERO, Vec2::splat(size as f32)), &showing("checks"));
            scene.render().expect_all(|_| Some(grey(128)));
        }
    }
}

#[test]
fn pixel_art_stays_sharp_at_a_fractional_scale() {
    let mut scene = Scene::new(24, 24);
    scene.add_sharp("checks", checkerboard(16));
    scene.plain(rect(0, 0, 24, 24), &showing("checks"));
    for (_, picture) in scene.render().all {
        assert!(picture.iter().all(|channel| [0, 255].contains(channel)));
    }
}

#[test]
fn import_settings_are_honoured() {
    let mut scene = Scene::new(48, 16);
    scene.add_texture("capped", checkerboard(16), |texture| texture.max_size = 4);
    scene.add_texture("opaque", pixels(2, 2, |_, _| Color::rgba(255, 0, 0, 9)), |texture| {
        texture.alpha = AlphaSource::Opaque
    });
    scene.add_texture("grey", pixels(2, 2, |_, _| GREEN), |texture| texture.alpha = AlphaSource::Grey);
    for (x, name) in [(0, "capped"), (16, "opaque"), (32, "grey")] {
        scene.plain(rect(x, 0, 16, 16), &showing(name));
    }
    scene.render().expect(7, 7, grey(128)).expect(20, 7, RED).expect(40, 7, Color::rgb(0, 85, 0));
}

#[test]
fn the_finer_twin_is_shown_above_scale_one() {
    let mut scene = Scene::new(20, 10);
    scene.add_sharp("icon@2x", pixels(8, 8, |_, _| GREEN));
    scene.add_texture("icon", pixels(4, 4, |_, _| RED), |texture| {
        texture.high_resolution = Some("icon@2x".into())
    });
    scene.plain(rect(0, 0, 10, 10), &showing("icon"));
    scene.element(BoxGeometry { scale: 1.5, ..BoxGeometry::new(rect(10, 0, 10, 10)) }, &showing("icon"));
    scene.render().expect(5, 5, RED).expect(15, 5, GREEN);
}

#[test]
fn only_a_ninth_large_picture_ends_the_draw_call() {
    let mut scene = Scene::new(100, 10);
    let mut expected = Vec::new();
    for index in 0..10 {
        let (name, color) = (format!("{index}"), grey(20 + 20 * index as u8));
        scene.add_sharp(&name, pixels(300, 2, |_, _| color));
        scene.plain(rect(index * 10, 0, 10, 10), &showing(&name));
        expected.push((rect(index * 10, 0, 10, 10), color));
        scene.render().expect_rects(&expected).expect_draw_calls(if index < 8 { 1 } else { 2 });
    }
}

#[test]
fn a_picture_above_the_device_limit_still_shows() {
    let mut scene = Scene::new(400, 8);
    let halves = |width| pixels(width, 4, |x, _| if x < width / 2 { RED } else { GREEN });
    scene.add_texture("file", halves(16_384), |texture| texture.max_size = 16_384);
    scene.data.set_picture(&"supplied".into(), halves(70_000), TextureFilter::Smooth);
    scene.plain(rect(-9_800, 0, 20_000, 4), &showing("file"));
    scene.plain(rect(-9_800, 4, 20_000, 4), &showing("supplied"));
    scene.render().expect_all(|at| either_side((at.x - 200.0) / 5.0, RED, GREEN));
}

#[test]
fn a_file_above_the_importers_limit_is_not_decoded() {
    let mut scene = Scene::new(4, 4);
    scene.add_texture("long", pixels(16_385, 1, |_, _| RED), |_| ());
    scene.plain(rect(0, 0, 4, 4), &showing("long"));
    scene.render().expect_rects(&[]);
    assert!(matches!(scene.data.take_problems().next(), Some(Problem::BrokenPicture { .. })));
}

#[test]
fn a_damaged_file_is_decoded_or_reported() {
    let mut random = fastrand::Rng::with_seed(1);
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Tga].repeat(60) {
        let mut file = Cursor::new(Vec::new());
        DynamicImage::from(quarters(9, 7)).to_rgb8().write_to(&mut file, format).unwrap();
        let mut file = file.into_inner();
        match (random.usize(..file.len()), random.bool()) {
            (at, true) => file.truncate(at),
            (at, false) => file[at] = random.u8(..),
        }
        let mut scene = Scene::new(8, 8);
        scene.assets.files.insert("damaged".into(), file.into());
        scene.add_image("damaged", Image::Texture(Texture::whole("damaged".into(), 9, 7)));
        scene.plain(rect(0, 0, 8, 8), &showing("damaged"));
        scene.render();
        assert_eq!(scene.data.stats().pictures_held + scene.data.take_problems().count(), 1);
    }
}

#[test]
fn the_host_replaces_pixels_without_a_repaint() {
    for size in [8, 300] {
        let (mut scene, name) = (Scene::new(10, 10), Name::new("map"));
        assert!(scene.data.set_picture(&name, pixels(size, size, |_, _| RED), TextureFilter::Smooth));
        scene.plain(rect(0, 0, 10, 10), &showing("map"));
        scene.render().expect(5, 5, RED);
        assert!(!scene.data.set_picture(&name, pixels(size, size, |_, _| GREEN), TextureFilter::Smooth));
        scene.render_as_ordered().expect(5, 5, GREEN);

        assert!(scene.data.set_picture(&name, pixels(3, 2, |_, _| BLUE), TextureFilter::Smooth));
        scene.repaint(0).background(&BoxGeometry::new(rect(0, 0, 10, 10)), &showing("map"), None);
        scene.render_as_ordered().expect(5, 5, BLUE);
        assert!(scene.data.remove_picture(&name));
        assert_eq!(scene.data.image_size(&name), None);
    }
}

#[test]
fn replaced_pictures_give_their_room_back() {
    let mut scene = Scene::new(10, 10);
    scene.paint().finish();
    for round in 0..60 {
        scene.data.set_picture(
            &"portrait".into(),
            pixels(200 + round % 2, 200, |_, _| RED),
            TextureFilter::Smooth,
        );
        scene.repaint(0).background(&BoxGeometry::new(rect(0, 0, 10, 10)), &showing("portrait"), None);
        scene.data.commit();
    }
    assert_eq!(scene.data.stats().atlas_pages, 1);
}

#[test]
fn more_pixels_of_pictures_than_the_cpu_holds_at_once_stack_under_a_clip() {
    let mut scene = Scene::new(1024, 1024);
    scene.enter_clip(rect(0, 0, 1000, 1024));
    for index in 0..10 {
        scene.add_sharp(&format!("{index}"), pixels(1, 1, |_, _| grey(20 * index as u8)));
        scene.plain(rect(index, 0, 1024, 1024), &showing(&format!("{index}")));
    }
    scene.render().expect(3, 500, grey(60)).expect(500, 500, grey(180)).expect(1010, 500, BLACK);
}
