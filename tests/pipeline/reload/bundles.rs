//! Several bundles on one panel.

use std::sync::Arc;

use uitk::Error;

use super::assets::FONT;
use super::*;

#[test]
fn the_bundle_added_last_wins_and_removing_it_brings_back_what_it_hid() {
    let page = |text: &str| Files::new(&format!(r#"<Label name="x" text="{text}"/>"#), "").bundle();
    let sheet = Files::none().with("main.uss", "Label { width: 9px }").bundle();
    let mut panel = show(page("base"));
    let label = panel.find("x").unwrap();
    let seen = |panel: &mut Panel| {
        frame(panel);
        format!("{} {}", panel.get(label).unwrap().text().unwrap(), value(panel, "x", "width"))
    };
    let [first, second] = [page("first"), sheet].map(|bundle| panel.add_bundle(bundle));
    assert_eq!(seen(&mut panel), "first 9px");
    panel.replace_bundle(page("new base"));
    panel.replace_added_bundle(first, page("edited")).unwrap();
    assert_eq!(seen(&mut panel), "edited 9px");
    panel.remove_bundle(first).unwrap();
    assert_eq!(seen(&mut panel), "new base 9px");
    panel.remove_bundle(second).unwrap();
    assert_eq!(seen(&mut panel), "new base auto");
    assert!(matches!(panel.remove_bundle(first), Err(Error::BundleRemoved)));
}

/// A screen with a sheet, a font, a picture for the atlas and one with a texture of its own.
fn shop(shade: u8) -> Bundle {
    let elements = r#"<Style src="shop.uss"/><Label name="title" text="Shop"/><Image source="small.png"/><Image source="large.png"/>"#;
    let files = Files::none()
        .with("shop.uxml", template(elements))
        .with("shop.uss", "Label { -unity-font-definition: url('shop.otf'); font-size: 200px; height: 50px } Image { height: 50px }")
        .with("shop.otf", FONT)
        .with("small.png", png(250, [shade, 0, 0]))
        .with("large.png", png(300, [0, shade, 0]));
    files.bundle()
}

#[test]
fn nothing_of_a_removed_bundle_is_held() {
    let mut panel = panel(r#"<Label text="Base"/>"#, "");
    let count = panel.element_count();
    let bundle = Bundle::from_bytes(shop(200).to_bytes()).unwrap();
    // All its files share one buffer.
    let file = bundle.files["shop.otf"].clone();
    let sheet = &bundle.sheets["shop.uss"];
    let assets = (
        Arc::downgrade(&bundle.documents["shop.uxml"]),
        Arc::downgrade(sheet),
        Arc::downgrade(&sheet.rules[0].declarations),
    );

    let id = panel.add_bundle(bundle);
    let root = panel.add_document("shop.uxml").unwrap();
    let mut label = edit(&mut panel, "title");
    let kept = label.add_new("Label").unwrap().set_text("Kept").id();
    frame(&mut panel);
    panel.edit(kept).unwrap().detach().unwrap();
    assert_eq!(panel.render_data().stats().pictures_held, 2);

    panel.remove_bundle(id).unwrap();
    frame(&mut panel);
    assert_eq!((texts(&panel).as_str(), panel.get(root).unwrap().children().len()), ("Base", 0));
    assert_eq!((panel.element_count(), panel.render_data().stats().pictures_held), (count + 2, 0));
    assert_eq!([assets.0.strong_count(), assets.1.strong_count(), assets.2.strong_count()], [0; 3]);
    assert!(file.is_unique(), "a font or a picture still holds the bundle's file");
}

#[test]
fn loading_and_unloading_reuses_the_atlases_and_does_not_grow_memory() {
    let mut panel = panel(r#"<Label text="Base"/>"#, "");
    let shops = [shop(100), shop(200)];
    let mut cycle = |times| {
        for shop in shops.iter().cycle().take(times) {
            let id = panel.add_bundle(shop.clone());
            let root = panel.add_document("shop.uxml").unwrap();
            frame(&mut panel);
            panel.remove_bundle(id).and_then(|()| panel.remove(root)).unwrap();
            frame(&mut panel);
        }
        panel.render_data().stats().atlas_pages
    };
    let pages = cycle(4);
    // Between them they would fill several pages of each atlas.
    let growth = allocation_counter::measure(|| assert_eq!(cycle(40), pages)).bytes_current;
    assert!(growth < 4096, "{growth} bytes");
}
