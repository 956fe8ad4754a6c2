//! Reloading what is not a document.

use std::sync::Arc;

use uitk::asset::{Assets, DocumentSetup, Image, TextureFilter};
use uitk::{PanelSettings, Theme};

use super::*;
use crate::incremental::assert_same;

pub const FONT: &[u8] = include_bytes!("../../../crates/text/fonts/Inter-Regular.otf");

fn edited(bundle: &Bundle, edit: impl FnOnce(&mut Assets)) -> Bundle {
    let mut assets = Assets::clone(bundle);
    edit(&mut assets);
    Bundle::new(assets).unwrap()
}

/// Goes through the bundles and back, and finds each step equal to a cold load and unlike the step before.
fn check_each(bundles: &[Bundle]) {
    let open = |bundle: &Bundle| {
        let mut panel = Panel::new(bundle.clone());
        panel.set_size([200, 100]);
        panel.open_document("main.uxml").unwrap();
        come_to_rest(&mut panel);
        panel
    };
    let mut live = open(&bundles[0]);
    for (step, bundle) in bundles[1..].iter().chain(&bundles[..1]).enumerate() {
        let before = picture(&live);
        live.replace_bundle(bundle.clone());
        come_to_rest(&mut live);
        assert_same(&live, &open(bundle), &format!("step {step}"));
        assert!(picture(&live) != before, "step {step} changed nothing");
    }
}

#[test]
fn a_sheet_or_an_import_can_come_and_go() {
    let whole = Files::new(r#"<Label text="Hi"/>"#, "@import url('base.uss'); Label { color: red }")
        .with("base.uss", "Label { font-size: 30px }")
        .bundle();
    let without = |name| edited(&whole, |assets| drop(assets.sheets.remove(name)));
    check_each(&[without("main.uss"), whole.clone(), without("base.uss")]);
}

#[test]
fn a_picture_follows_its_file_and_its_import_settings() {
    let elements = r#"<Image source="a.png" style="align-self: flex-start"/>"#;
    let files = |size, color| Files::new(elements, "Image { scale: 3 }").with("a.png", png(size, color));
    let meta = "fileFormatVersion: 2\nguid: 0123456789abcdef0123456789abcdef\nTextureImporter:\n  textureType: 8\n  spriteMode: 1\n  spritePixelsToUnits: 25\n";
    let green = files(9, [0, 200, 0]);
    let absent = edited(&green.bundle(), |assets| assets.images.clear());
    let tinted = edited(&green.bundle(), |assets| {
        let Image::Texture(texture) = Arc::make_mut(assets.images.get_mut("a.png").unwrap()) else {
            unreachable!()
        };
        (texture.alpha, texture.filter) = (uitk::asset::AlphaSource::Grey, TextureFilter::Point);
    });
    check_each(&[
        absent,
        files(9, [200, 0, 0]).bundle(),
        green.bundle(),
        tinted,
        green.with("a.png.meta", meta).bundle(),
    ]);
}

#[test]
fn a_picture_follows_its_double() {
    let elements = r#"<Image source="a.png"/><Box style="height: 9px; background-image: url(a.png)"/>"#;
    let bundle = |color| {
        Files::new(elements, "").with("a.png", png(9, [9; 3])).with("a@2x.png", png(18, color)).bundle()
    };
    let shown = |color| {
        let mut panel: Panel = show(bundle(color));
        panel.set_scale(Some(2.0));
        frame(&mut panel);
        panel
    };
    let (mut panel, wanted) = (shown([200, 0, 0]), picture(&shown([0, 200, 0])));
    assert!(picture(&panel) != wanted);
    panel.replace_bundle(bundle([0, 200, 0]));
    frame(&mut panel);
    assert!(picture(&panel) == wanted);
}

#[test]
fn text_follows_its_font() {
    let files =
        Files::new(r#"<Label text="Hi"/>"#, "Label { -unity-font-definition: url('a.otf'); color: red }");
    let plain = files.with("a.otf", FONT).bundle();
    let with_font = |edit: fn(&mut uitk::asset::Font)| {
        edited(&plain, |assets| edit(Arc::make_mut(assets.fonts.get_mut("a.otf").unwrap())))
    };
    let broken = edited(&with_font(|font| font.scale = 2.0), |assets| {
        drop(assets.files.insert("a.otf".into(), vec![0].into()))
    });
    check_each(&[with_font(|font| font.spacing = 0.5), with_font(|font| font.scale = 2.0), broken]);
}

fn with_setup(scale: f32, theme: Option<Theme>, sheets: &[&str]) -> Bundle {
    let files = Files::new(r#"<Button text="Hi"/>"#, "")
        .with("dark.tss", "Button { color: lime }")
        .with("more.uss", "Button { color: red }");
    edited(&files.bundle(), |assets| {
        let sheets = sheets.iter().copied().map(Into::into).collect();
        let setup = DocumentSetup { dialect: Dialect::Extended, panel: Some("panel".into()), theme, sheets };
        assets.setups.insert("main.uxml".into(), setup.into());
        assets.panels.insert("panel".into(), PanelSettings { scale, ..PanelSettings::default() }.into());
    })
}

#[test]
fn an_opened_document_follows_its_settings_theme_and_sheets() {
    let dark = || Some(Theme::Sheet("dark.tss".into()));
    let blue = edited(&with_setup(2.0, dark(), &[]), |assets| {
        let other = Files::none().with("dark.tss", "Button { color: blue }").bundle();
        assets.sheets.extend(other.sheets.clone());
    });
    check_each(&[
        with_setup(1.0, None, &[]),
        with_setup(2.0, None, &[]),
        with_setup(2.0, dark(), &[]),
        blue,
        with_setup(2.0, dark(), &["more.uss"]),
    ]);
}

#[test]
fn a_setting_that_code_changed_stays() {
    let mut panel: Panel = Panel::new(with_setup(1.0, None, &[]));
    panel.open_document("main.uxml").unwrap();
    panel.set_theme(Theme::None).unwrap();
    panel.replace_bundle(with_setup(2.0, Some(Theme::Sheet("dark.tss".into())), &[]));
    assert_eq!((&panel.settings().theme, panel.scale()), (&Theme::None, 2.0));
}
