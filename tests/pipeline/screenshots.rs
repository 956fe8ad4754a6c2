//! Documents of real projects, laid over their authors' screenshots of Unity.

use std::sync::Arc;
use std::time::Duration;

use image::RgbaImage;
use uitk::asset::Assets;
use uitk::controls::ScrollView;
use uitk::{Bundle, Element, Harness, Panel};
use uitk_importer::Options;

use crate::support::*;

/// How far an edge may lie from Unity's, in pixels.
const REACH: i32 = 2;
/// The smallest step in colour that counts as an edge.
const VISIBLE_STEP: f32 = 6.0;

fn open(bundle: Bundle, document: &str, size: [u32; 2]) -> Harness {
    let mut panel = Panel::new(bundle);
    panel.set_system_fonts(false);
    panel.open_document(document).unwrap();
    panel.set_size(size);
    panel.set_scale(1.0);
    Harness::new(panel)
}

/// How the colour changes from `inside` to the pixel one step `outward`, if both are in the picture.
fn step_at(picture: &RgbaImage, inside: [i32; 2], outward: [i32; 2]) -> Option<[f32; 3]> {
    let color = |steps: i32| {
        let [x, y] = [0, 1].map(|axis| u32::try_from(inside[axis] + steps * outward[axis]).ok());
        picture.get_pixel_checked(x?, y?)
    };
    let (from, to) = (color(0)?, color(1)?);
    Some([0, 1, 2].map(|channel| f32::from(to[channel]) - f32::from(from[channel])))
}

fn dot(a: [f32; 3], b: [f32; 3]) -> f32 {
    a.into_iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Looks in the screenshot for the middle of each side of a box that shows in our picture. The colour has to
/// step the same way there, and at least half as far: the colours themselves differ where Unity blended in
/// linear light. Returns how many it found, and a line for each that it did not.
fn compare_edges(ui: &Harness, screenshot: &RgbaImage) -> (usize, Vec<String>) {
    let ours = picture(ui);
    let is_box = |element: &Element| {
        let style = element.style();
        element.is_displayed()
            && (style.visual.background_color.a > 0 || style.layout.border_top_width.pixels() > 0.0)
    };
    let (mut found, mut missing) = (0, Vec::new());
    for element in ui.get(ui.root()).unwrap().subtree().filter(is_box) {
        let [x, y, width, height] = element.rect().to_array().map(|side| side.round() as i32);
        let [middle_x, middle_y] = [x + width / 2, y + height / 2];
        for (inside, outward) in [
            ([x, middle_y], [-1, 0]),
            ([x + width - 1, middle_y], [1, 0]),
            ([middle_x, y], [0, -1]),
            ([middle_x, y + height - 1], [0, 1]),
        ] {
            let Some(step) =
                step_at(&ours, inside, outward).filter(|step| dot(*step, *step).sqrt() >= VISIBLE_STEP)
            else {
                continue;
            };
            let shifted =
                (-REACH..=REACH).map(|steps| [0, 1].map(|axis| inside[axis] + steps * outward[axis]));
            let mut unitys = shifted.filter_map(|inside| step_at(screenshot, inside, outward));
            if unitys.any(|unitys| dot(unitys, step) >= dot(step, step) / 2.0) {
                found += 1;
            } else {
                missing.push(format!("{element} at {inside:?}, facing {outward:?}"));
            }
        }
    }
    (found, missing)
}

#[test]
fn the_encrypter_lies_over_its_screenshot() {
    let Some(project) = test_data("corpus/t1633361+UIToolkitTemplate") else { return };
    let document = project.join("UIToolkitTemplate/Assets/UI/Uxml/UIEncrypt.uxml");
    let import = uitk_importer::import([document], &Options::default());
    let ui = open(import.bundle, &import.inputs[0].name, [1280, 800]);
    let window = image::open(project.join("_screenshots/UI.png")).unwrap();
    let (found, missing) = compare_edges(&ui, &window.crop_imm(8, 31, 1280, 800).into_rgba8());
    assert!(missing.is_empty(), "\n{}", missing.join("\n"));
    // Seven buttons, and the lines between three panes.
    assert!(found >= 7 * 4 + 2, "{found}");
}

#[test]
fn the_design_system_lies_over_its_screenshot() {
    let Some(project) = test_data("corpus/sinanata+unity-ui-toolkit-design-system") else { return };
    let folder = project.join("Assets/Showcase/Resources");
    let sheets = ["ShowcaseTheme.uss", "ShowcaseFocusRing.uss", "DsFonts/NotoSans/NotoSans.uss"];
    let options =
        Options { stylesheets: sheets.map(|sheet| folder.join(sheet)).into(), ..Options::default() };
    let import = uitk_importer::import([folder.join("DesignSystemShowcase.uxml")], &options);

    // The corpus leaves out the regular FontAsset, which joins the font file to its bold face.
    let mut assets = Assets::clone(&import.bundle);
    let [regular, bold] = [".ttf", "-Bold SDF.asset"]
        .map(|end| format!("Assets/Showcase/Resources/DsFonts/NotoSans/NotoSans{end}"));
    Arc::make_mut(assets.fonts.get_mut(&regular).unwrap()).bold = Some(bold.into());
    let mut ui = open(Bundle::new(assets).unwrap(), &import.inputs[0].name, [1920, 1080]);
    let view = with_class(&ui, "ds-root")[0];
    ui.edit(view).unwrap().style().font_definition(regular.as_str());
    ui.wait(Duration::from_secs(1));

    // The screenshot has the top of this section 12 pixels down.
    let title = ui.get(view).unwrap().subtree().find(|element| element.text() == Some("BUTTONS")).unwrap();
    let top = title.ancestors().find(|element| element.has_class("ds-section")).unwrap().rect().y;
    ui.with_control(view, |view: &mut ScrollView, ui| view.set_offset(ui, [0.0, f64::from(top - 12.0)]))
        .unwrap();
    ui.wait(Duration::from_secs(1));

    let screenshot = image::open(project.join("_screenshots/showcase.png")).unwrap().into_rgba8();
    let (found, mut missing) = compare_edges(&ui, &screenshot);
    // Scripts fill the sections on fonts further up, which moves the scroller's dragger.
    missing.retain(|edge| !edge.contains("#unity-dragger"));
    assert!(missing.is_empty(), "\n{}", missing.join("\n"));
    // The first section alone has more than 34 buttons.
    assert!(found > 34 * 4, "{found}");

    // The comparison can tell: a few pixels off, most edges are lost.
    let moved = image::imageops::crop_imm(&screenshot, 4, 4, 1916, 1076).to_image();
    assert!(compare_edges(&ui, &moved).0 < found / 4);
}
