//! Sliced, tiled and filled images.

use glam::{Affine2, Vec2};
use uitk_asset::{
    BackgroundSize, Color, FillMethod, FillOrigin, ImageType, SliceType, Sprite, TextureFilter, VisualStyle,
};
use uitk_render::{BoxGeometry, ImageContent, Rect};

use crate::scene::*;

/// A 12 by 12 sprite with borders of 4: red corners, green edges and a blue centre.
fn framed(pixels_per_unit: f32) -> Scene {
    let mut scene = Scene::new(64, 64);
    let frame = pixels(12, 12, |x, y| [RED, GREEN, BLUE][usize::from(x / 4 == 1) + usize::from(y / 4 == 1)]);
    scene.add_texture("frame", frame, |texture| {
        texture.filter = TextureFilter::Point;
        texture.sprite = Some(Sprite { border: [4.0; 4], pixels_per_unit, outline: Vec::new() });
    });
    scene
}

fn frame(area: Rect, across: f32, down: f32, center: Color) -> [(Rect, Color); 4] {
    let inset = |by: Vec2| Rect { min: area.min + by, max: area.max - by };
    [
        (area, RED),
        (inset(Vec2::X * across), GREEN),
        (inset(Vec2::Y * down), GREEN),
        (inset(Vec2::new(across, down)), center),
    ]
}

fn typed(image: &str, image_type: ImageType) -> VisualStyle {
    VisualStyle { image_type, ..showing(image) }
}

#[test]
fn slice_thickness_follows_every_scale() {
    let area = rect(2, 2, 60, 50);
    for (pixels_per_unit, scale, style, thickness) in [
        (100.0, 1.0, showing("frame"), 4.0),
        (200.0, 1.0, showing("frame"), 2.0),
        (100.0, 1.5, VisualStyle { slice_scale: 2.0, ..showing("frame") }, 12.0),
        (
            100.0,
            1.0,
            VisualStyle { image_pixels_per_unit_multiplier: 0.5, ..typed("frame", ImageType::Sliced) },
            8.0,
        ),
    ] {
        let mut scene = framed(pixels_per_unit);
        scene.element(BoxGeometry { scale, ..BoxGeometry::new(area) }, &style);
        scene.render().expect_rects(&frame(area, thickness, thickness, BLUE));
    }
}

#[test]
fn one_styled_slice_replaces_all_of_a_sprites() {
    let mut scene = framed(100.0);
    scene.plain(rect(0, 0, 44, 60), &VisualStyle { slice_left: 4, ..showing("frame") });
    scene.render().expect(3, 19, RED).expect(4, 19, GREEN).expect(23, 20, BLUE).expect(24, 20, GREEN);
}

#[test]
fn slices_shrink_in_proportion_in_a_box_too_small() {
    let mut scene = framed(25.0);
    scene.plain(rect(0, 0, 20, 60), &showing("frame"));
    scene.render().expect_rects(&frame(rect(0, 0, 20, 60), 10.0, 16.0, BLUE));
}

#[test]
fn a_sliced_image_obeys_only_the_scale_modes() {
    let area = rect(0, 0, 60, 30);
    for (background_size, shown) in
        [(BackgroundSize::Contain, rect(15, 0, 30, 30)), (BackgroundSize::Size(9.into(), 9.into()), area)]
    {
        let mut scene = framed(100.0);
        scene.plain(area, &VisualStyle { background_size: background_size.into(), ..showing("frame") });
        scene.render().expect_rects(&frame(shown, 4.0, 4.0, BLUE));
    }
}

#[test]
fn the_centre_can_be_left_out_but_not_of_a_sliced_image_without_borders() {
    let area = rect(2, 2, 60, 50);
    for (image_type, borderless) in [(ImageType::Sliced, WHITE), (ImageType::Tiled, BLACK)] {
        let mut scene = framed(100.0);
        scene.add_sharp("plain", pixels(4, 4, |_, _| WHITE));
        scene.plain(area, &VisualStyle { image_fill_center: false, ..typed("frame", image_type) });
        scene.render().expect_rects(&frame(area, 4.0, 4.0, BLACK));
        scene.plain(
            rect(20, 20, 9, 9),
            &VisualStyle { image_fill_center: false, ..typed("plain", image_type) },
        );
        scene.render().expect(24, 24, borderless);
    }
}

#[test]
fn slices_and_tiles_have_no_seams_at_a_fractional_scale() {
    for slice_type in [SliceType::Sliced, SliceType::Tiled] {
        let mut scene = Scene::new(64, 64);
        scene.add_texture("white", pixels(12, 12, |_, _| WHITE), |_| ());
        scene.enter_node(Affine2::from_scale(Vec2::splat(1.37)), 1.0);
        let style = VisualStyle {
            slice_left: 3,
            slice_top: 4,
            slice_right: 3,
            slice_bottom: 2,
            slice_type,
            ..showing("white")
        };
        scene.plain(rect(0, 0, 45, 45), &style);
        scene.render().expect_all(|at| contains(rect(0, 0, 61, 61), at).then_some(WHITE));
    }
}

#[test]
fn tiles_start_at_the_bottom_left_and_the_last_is_cut() {
    let mut scene = Scene::new(32, 32);
    scene.add_sharp("quarters", quarters(8, 8));
    scene.plain(rect(0, 0, 21, 19), &typed("quarters", ImageType::Tiled));
    scene.render().expect_all(|at| {
        let (column, row_from_bottom) = ((at.x / 4.0) as usize % 2, ((19.0 - at.y) / 4.0) as usize % 2);
        Some(if contains(rect(0, 0, 21, 19), at) {
            [[BLUE, YELLOW], [RED, GREEN]][row_from_bottom][column]
        } else {
            BLACK
        })
    });
}

#[test]
fn a_million_tiles_cost_as_much_as_one() {
    let bytes = [4, 4096].map(|size| {
        let mut scene = Scene::new(16, 16);
        scene.add_sharp("tile", quarters(4, 4));
        scene.plain(rect(0, 0, size, size), &typed("tile", ImageType::Tiled));
        scene.render().expect(0, 0, RED).expect(3, 3, YELLOW);
        scene.data.stats().primitive_bytes
    });
    assert_eq!(bytes[0], bytes[1]);
}

#[test]
fn preserving_the_aspect_centres_the_picture() {
    let mut scene = Scene::new(40, 40);
    scene.add_sharp("wide", pixels(4, 2, |_, _| WHITE));
    scene.plain(
        rect(0, 0, 40, 40),
        &VisualStyle { image_preserve_aspect: true, ..typed("wide", ImageType::Simple) },
    );
    scene.render().expect_rects(&[(rect(0, 10, 40, 20), WHITE)]);
}

/// Fills a 64 by 32 box with the four quarters, and checks it against the amount at which each point appears.
#[track_caller]
fn check_fill(method: FillMethod, origin: FillOrigin, clockwise: bool, appears_at: impl Fn(Vec2) -> f32) {
    let size = Vec2::new(64.0, 32.0);
    let mut scene = Scene::new(64, 32);
    scene.add_sharp("quarters", quarters(8, 8));
    scene.paint().finish();
    for amount in [0.0005, 0.125, 0.5, 0.7, 1.0] {
        let style = VisualStyle {
            image_fill_method: method,
            image_fill_origin: origin,
            image_fill_clockwise: clockwise,
            image_fill_amount: amount,
            ..typed("quarters", ImageType::Filled)
        };
        scene.repaint(0).background(&BoxGeometry::new(Rect::at(Vec2::ZERO, size)), &style, None);
        scene.render().expect_all(|at| {
            let around: [_; 9] =
                std::array::from_fn(|index| Vec2::new((index % 3) as f32, (index / 3) as f32) - 1.0);
            let shown = around.map(|step| {
                appears_at((at + step * 0.9).clamp(Vec2::splat(0.1), size - 0.1) / size) <= amount
            });
            let color = [[RED, GREEN], [BLUE, YELLOW]][usize::from(at.y > 16.0)][usize::from(at.x > 32.0)];
            (shown == [shown[0]; 9]).then_some(if shown[0] { color } else { BLACK })
        });
    }
}

#[test]
fn straight_fills_crop_from_their_origin() {
    use FillOrigin::*;
    check_fill(FillMethod::Horizontal, Auto, true, |at| at.x);
    check_fill(FillMethod::Horizontal, Left, true, |at| at.x);
    check_fill(FillMethod::Horizontal, Right, true, |at| 1.0 - at.x);
    check_fill(FillMethod::Vertical, Auto, true, |at| 1.0 - at.y);
    check_fill(FillMethod::Vertical, Bottom, true, |at| 1.0 - at.y);
    check_fill(FillMethod::Vertical, Top, true, |at| at.y);
}

#[test]
fn radial_fills_sweep_from_every_origin_in_both_directions() {
    use {FillMethod::*, FillOrigin::*};
    let (left, right, up, down) = (Vec2::NEG_X, Vec2::X, Vec2::NEG_Y, Vec2::Y);
    // The centre and a quadrant's size in fractions of the box, and where a clockwise sweep starts.
    for (method, origin, center, quadrant, start, degrees) in [
        (Radial90, Auto, (0.0, 1.0), (1.0, 1.0), up, 90.0),
        (Radial90, BottomLeft, (0.0, 1.0), (1.0, 1.0), up, 90.0),
        (Radial90, TopLeft, (0.0, 0.0), (1.0, 1.0), right, 90.0),
        (Radial90, TopRight, (1.0, 0.0), (1.0, 1.0), down, 90.0),
        (Radial90, BottomRight, (1.0, 1.0), (1.0, 1.0), left, 90.0),
        (Radial180, Bottom, (0.5, 1.0), (0.5, 1.0), left, 180.0),
        (Radial180, Left, (0.0, 0.5), (1.0, 0.5), up, 180.0),
        (Radial180, Top, (0.5, 0.0), (0.5, 1.0), right, 180.0),
        (Radial180, Right, (1.0, 0.5), (1.0, 0.5), down, 180.0),
        (Radial360, Auto, (0.5, 0.5), (0.5, 0.5), down, 360.0),
        (Radial360, Bottom, (0.5, 0.5), (0.5, 0.5), down, 360.0),
        (Radial360, Right, (0.5, 0.5), (0.5, 0.5), right, 360.0),
        (Radial360, Top, (0.5, 0.5), (0.5, 0.5), up, 360.0),
        (Radial360, Left, (0.5, 0.5), (0.5, 0.5), left, 360.0),
    ] {
        let share = |at: Vec2| {
            start.angle_to((at - Vec2::from(center)) / Vec2::from(quadrant)).to_degrees().rem_euclid(360.0)
                / degrees
        };
        check_fill(method, origin, true, share);
        check_fill(method, origin, false, |at| 1.0 - share(at));
    }
}

#[test]
fn a_sprite_mesh_covers_only_the_outline() {
    let mut scene = Scene::new(64, 64);
    let outline = vec![vec![[0.5, 0.0], [1.0, 0.5], [0.5, 1.0], [0.0, 0.5]]];
    scene.add_texture("diamond", pixels(8, 8, |_, _| RED), |texture| {
        texture.sprite = Some(Sprite { border: [0.0; 4], pixels_per_unit: 100.0, outline });
    });
    scene.add_sharp("untraced", pixels(8, 8, |_, _| RED));
    let area = BoxGeometry::new(rect(12, 12, 40, 40));
    let in_diamond = |at: Vec2| either_side(((at - 32.0).abs().element_sum() - 20.0) * 0.7, RED, BLACK);
    let tight = |image| VisualStyle { image_sprite_mesh: true, ..typed(image, ImageType::Simple) };

    scene.paint().background(&area, &tight("diamond"), None);
    scene.render().expect_all(in_diamond);
    for style in [tight("untraced"), typed("diamond", ImageType::Simple)] {
        scene.repaint(0).background(&area, &style, None);
        scene.render().expect_rects(&[(area.rect, RED)]);
    }
    // The outline stays with the texels when an Image element shows only the left half.
    let (name, uv) = ("diamond".into(), Rect::new(0.0, 0.0, 0.5, 1.0));
    let half = ImageContent { uv, ..ImageContent::new(&name) };
    scene.repaint(0).image(&BoxGeometry::new(rect(12, 12, 20, 40)), &tight("diamond"), &half);
    scene.render().expect_all(|at| if at.x < 32.0 { in_diamond(at) } else { Some(BLACK) });
}
