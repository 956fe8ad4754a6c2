//! Backgrounds, borders, radii, opacity and transforms.

use glam::{Affine2, Vec2};
use uitk_asset::{Color, Length, VisualStyle};
use uitk_render::{BoxGeometry, Rect};

use crate::scene::*;

fn colored(background_color: Color) -> VisualStyle {
    VisualStyle { background_color, ..VisualStyle::default() }
}

#[test]
fn edges_on_the_grid_are_sharp_and_edges_off_it_fade() {
    let mut scene = Scene::new(40, 20);
    scene.plain(rect(2, 3, 10, 5), &colored(RED));
    scene.render().expect_rects(&[(rect(2, 3, 10, 5), RED)]).expect_draw_calls(1);
    scene.paint().fill(Rect::new(20.25, 3.0, 10.25, 5.0), WHITE);
    scene
        .render()
        .expect(20, 5, grey(191))
        .expect(21, 5, WHITE)
        .expect(30, 5, grey(128))
        .expect(31, 5, BLACK);
}

#[test]
fn the_result_has_straight_alpha() {
    let mut scene = Scene::new(8, 8);
    scene.paint().fill(rect(0, 0, 4, 8), Color::rgba(200, 100, 0, 128));
    scene.order_all();
    scene.render_over(Color::TRANSPARENT).expect(1, 1, Color::rgba(200, 100, 0, 128)).expect(
        6,
        1,
        Color::TRANSPARENT,
    );
}

#[test]
fn sides_have_their_own_widths_and_meet_on_the_diagonal() {
    let mut scene = Scene::new(60, 60);
    let geometry = BoxGeometry { border: [10.0, 4.0, 6.0, 20.0], ..BoxGeometry::new(rect(0, 0, 60, 60)) };
    scene.element(geometry, &with_border([RED, GREEN, BLUE, YELLOW], colored(WHITE)));
    let pictures = scene.render();
    pictures.expect(35, 9, RED).expect(35, 10, WHITE).expect(55, 30, WHITE).expect(56, 30, GREEN);
    pictures.expect(35, 53, WHITE).expect(35, 54, BLUE).expect(19, 30, YELLOW).expect(20, 30, WHITE);
    let from_mitre = |at: Vec2| at.dot(Vec2::new(-10.0, 20.0).normalize());
    pictures.expect_all(|at| {
        either_side(from_mitre(at), RED, YELLOW).filter(|_| contains(rect(0, 0, 20, 10), at))
    });
}

#[test]
fn the_background_shows_through_a_translucent_border() {
    let mut scene = Scene::new(20, 20);
    scene.element(
        bordered(rect(0, 0, 20, 20), 4.0),
        &with_border([Color::rgba(0, 0, 255, 128); 4], colored(RED)),
    );
    scene.render().expect_rects(&[(rect(0, 0, 20, 20), Color::rgb(127, 0, 128)), (rect(4, 4, 12, 12), RED)]);
}

#[test]
fn an_oversized_radius_makes_an_ellipse_and_not_a_pill() {
    for radius in [Length::Px(999.0), Length::Percent(50.0)] {
        let mut scene = Scene::new(200, 40);
        scene.plain(rect(0, 0, 200, 40), &with_radius(radius, colored(WHITE)));
        let radii = Vec2::new(100.0, 20.0);
        scene
            .render()
            .expect_all(|at| either_side((((at - radii) / radii).length() - 1.0) * 20.0, WHITE, BLACK));
    }
}

#[test]
fn curved_edges_fade_over_one_pixel() {
    let mut scene = Scene::new(64, 64);
    scene.paint().fill(rounded(rect(2, 2, 60, 60), 30.0), WHITE);
    let pictures = scene.render();
    for (x, y) in (0..64).flat_map(|x| (0..64).map(move |y| (x, y))) {
        let distance = (Vec2::new(x as f32, y as f32) - 31.5).length() - 30.0;
        pictures.expect_within(24, x, y, grey(((0.5 - distance).clamp(0.0, 1.0) * 255.0) as u8));
    }
}

#[test]
fn nothing_shows_between_a_border_and_its_fill_and_no_fill_outside() {
    for (scale, degrees) in [(1.0, 0.0), (1.37, 0.0), (1.2, 25.0)] {
        let mut scene = Scene::new(110, 110);
        let placed = Affine2::from_scale_angle_translation(
            Vec2::splat(scale),
            f32::to_radians(degrees),
            Vec2::splat(55.0),
        );
        scene.enter_node(placed, 1.0);
        scene.element(
            bordered(rect(-30, -30, 60, 60), 4.0),
            &with_border([RED; 4], with_radius(30.into(), colored(GREEN))),
        );
        scene.order_all();
        for (submitter, picture) in scene.render_over(BLUE).all {
            for (x, y, pixel) in picture.enumerate_pixels() {
                let radius = (Vec2::new(x as f32, y as f32) - 54.5).length() / scale;
                let stray = if radius < 28.0 { pixel[2] } else { pixel[1] };
                assert!(stray <= 20, "{submitter}: {pixel:?} at {x}, {y}");
            }
        }
    }
}

#[test]
fn lengths_follow_the_panel_scale() {
    let mut scene = Scene::new(40, 40);
    scene.element(
        BoxGeometry { scale: 2.0, ..BoxGeometry::new(rect(0, 0, 40, 40)) },
        &with_radius(10.into(), colored(WHITE)),
    );
    scene.render().expect_all(|at| either_side((at - 20.0).length() - 20.0, WHITE, BLACK));
}

#[test]
fn opacity_multiplies_down_and_is_no_group_effect() {
    let mut scene = Scene::new(30, 10);
    scene.enter_node(Affine2::IDENTITY, 0.5);
    scene.paint().fill(rect(0, 0, 20, 10), WHITE);
    scene.paint().fill(rect(10, 0, 10, 10), WHITE);
    scene.enter_node(Affine2::IDENTITY, 0.5);
    scene.paint().fill(rect(20, 0, 10, 10), WHITE);
    scene.render().expect(5, 5, grey(128)).expect(15, 5, grey(191)).expect(25, 5, grey(64));
}

#[test]
fn transforms_nest_and_mirror() {
    let mut scene = Scene::new(60, 60);
    scene.enter_node(turned(90.0, 30.0, 30.0), 1.0);
    scene.enter_node(
        Affine2::from_scale_angle_translation(Vec2::new(-2.0, 1.0), 0.0, Vec2::new(30.0, 0.0)),
        1.0,
    );
    scene.paint().fill(rect(0, 0, 10, 5), RED);
    // Mirrored it spans x 10..30 and y 0..5; a quarter turn takes the top edge to the right one.
    scene.render().expect_rects(&[(rect(55, 10, 5, 20), RED)]);
}
