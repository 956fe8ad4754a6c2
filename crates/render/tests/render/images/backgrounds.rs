//! UI Toolkit's own rules for backgrounds and for the Image element.

use uitk_asset::{
    BackgroundPosition, BackgroundRepeat, BackgroundSize, Color, Edge, ImageFit, Length, Repeat, VisualStyle,
};
use uitk_render::{BoxGeometry, ImageContent, Rect};

use crate::scene::*;

const NATURAL: BackgroundSize = BackgroundSize::Size(Length::Auto, Length::Auto);

/// Draws a 20 by 10 image of four quarters in a 100 by 50 box at the origin, unless the box is given.
fn drawn_in(area: Rect, adjust: impl FnOnce(&mut VisualStyle)) -> Pictures {
    let mut scene = Scene::new(110, 110);
    scene.add_sharp("quarters", quarters(20, 10));
    let mut style = showing("quarters");
    adjust(&mut style);
    scene.plain(area, &style);
    scene.render()
}

/// The quarters of each tile, cut to an area.
fn tiles(area: Rect, tiles: impl IntoIterator<Item = Rect>) -> Vec<(Rect, Color)> {
    let quarters = |tile: Rect| {
        let (half, middle) = (tile.size() / 2.0, tile.center());
        [
            (tile.min.x, tile.min.y, RED),
            (middle.x, tile.min.y, GREEN),
            (tile.min.x, middle.y, BLUE),
            (middle.x, middle.y, YELLOW),
        ]
        .map(|(x, y, color)| (Rect::new(x, y, half.x, half.y).intersection(area), color))
    };
    tiles.into_iter().flat_map(quarters).collect()
}

#[test]
fn sizes() {
    let area = rect(0, 0, 100, 100);
    for (size, tile) in [
        (BackgroundSize::STRETCH, area),
        (BackgroundSize::Contain, rect(0, 25, 100, 50)),
        (BackgroundSize::Cover, rect(-50, 0, 200, 100)),
        (NATURAL, rect(40, 45, 20, 10)),
        (BackgroundSize::Size(Length::Auto, Length::Percent(20.0)), rect(30, 40, 40, 20)),
        (BackgroundSize::Size(60.into(), 20.into()), rect(20, 40, 60, 20)),
        (BackgroundSize::Size(0.into(), 20.into()), rect(0, 0, 0, 0)),
    ] {
        drawn_in(area, |style| style.background_size = size.into()).expect_rects(&tiles(area, [tile]));
    }
}

#[test]
fn positions() {
    let area = rect(0, 0, 101, 50);
    for (edge, offset, x) in [
        (Edge::Center, Length::Px(7.0), 41),
        (Edge::Left, Length::Px(7.0), 7),
        (Edge::Right, Length::Px(7.0), 74),
        (Edge::Left, Length::Percent(10.0), 9),
        (Edge::Left, Length::Px(-6.0), -6),
    ] {
        let pictures = drawn_in(area, |style| {
            style.background_size = NATURAL.into();
            style.background_position_x = BackgroundPosition { edge, offset }.into();
            style.background_position_y = BackgroundPosition::at(Edge::Bottom).into();
        });
        pictures.expect_rects(&tiles(area, [rect(x, 40, 20, 10)]));
    }
}

#[test]
fn repeats() {
    for (x, width, expected) in [
        (Repeat::Repeat, 50, vec![rect(-5, 20, 20, 10), rect(15, 20, 20, 10), rect(35, 20, 20, 10)]),
        (Repeat::Space, 70, vec![rect(0, 20, 20, 10), rect(25, 20, 20, 10), rect(50, 20, 20, 10)]),
        (Repeat::Space, 30, vec![rect(5, 20, 20, 10)]),
        (Repeat::Round, 48, vec![rect(0, 19, 24, 12), rect(24, 19, 24, 12)]),
    ] {
        let area = rect(0, 0, width, 50);
        let pictures = drawn_in(area, |style| {
            style.background_size = NATURAL.into();
            style.background_repeat = BackgroundRepeat { x, y: Repeat::NoRepeat }.into();
        });
        pictures.expect_rects(&tiles(area, expected));
    }
}

#[test]
fn the_image_is_tinted_drawn_over_the_colour_and_cut_to_the_outline() {
    let pictures = drawn_in(rect(0, 0, 100, 100), |style| {
        *style = with_radius(50.into(), style.clone());
        (style.background_color, style.background_tint) = (BLUE, Color::rgba(255, 0, 0, 128));
    });
    pictures
        .expect(30, 30, Color::rgb(128, 0, 127))
        .expect(70, 30, Color::rgb(0, 0, 127))
        .expect(8, 8, BLACK);
}

#[test]
fn the_image_element_fits_its_content_box() {
    let geometry = BoxGeometry { padding: [8.0; 4], ..bordered(rect(0, 0, 60, 60), 2.0) };
    let (content, name, whole) = (rect(10, 10, 40, 40), "quarters".into(), rect(0, 0, 1, 1));
    for (fit, uv, tile) in [
        (ImageFit::StretchToFill, whole, content),
        (ImageFit::ScaleToFit, whole, rect(10, 20, 40, 20)),
        (ImageFit::ScaleAndCrop, whole, rect(-10, 10, 80, 40)),
        // The origin of uv is at the bottom left.
        (ImageFit::StretchToFill, Rect::new(0.0, 0.0, 0.5, 0.5), rect(10, -30, 80, 80)),
    ] {
        let mut scene = Scene::new(60, 60);
        scene.add_sharp("quarters", quarters(20, 10));
        scene.paint().image(
            &geometry,
            &VisualStyle::default(),
            &ImageContent { fit, uv, ..ImageContent::new(&name) },
        );
        scene.render().expect_rects(&tiles(content, [tile]));
    }
}

#[test]
fn an_override_wins_over_the_styled_image() {
    let mut scene = Scene::new(10, 10);
    scene.add_sharp("red", pixels(1, 1, |_, _| RED));
    scene.add_sharp("green", pixels(1, 1, |_, _| GREEN));
    scene.paint().background(&BoxGeometry::new(rect(0, 0, 10, 10)), &showing("red"), Some(&"green".into()));
    scene.render().expect(5, 5, GREEN);
}
