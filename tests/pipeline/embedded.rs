//! The code that the build step writes, compiled for `tests/awkward`.

use uitk::{ElementId, Error, Panel, Result, Ui};

mod awkward {
    uitk::include_ui!("awkward");
}

fn text(ui: &Ui, element: ElementId) -> &str {
    ui.get(element).unwrap().text().unwrap()
}

#[test]
fn any_name_has_a_field() -> Result {
    let mut panel = Panel::<()>::new(awkward::bundle());
    let names = awkward::Names::add(&mut panel)?;
    let fields = [
        (names.r#type, "type"),
        (names.self_, "self"),
        (names._2nd_place, "2nd place"),
        (names.größe, "Größe"),
        (names.開始, "開始"),
        (names.root, "root"),
        (names.id, "id"),
        (names.unnamed, "?!"),
        (names.panic, "\"); panic!(\"\\\n```"),
        (names.play_button, "play_button"),
        // The low half of each name's CRC-32.
        (names.play_button_4d7f, "play-button"),
        (names.play_button_a22b, "playButton"),
    ];
    for (element, name) in fields {
        assert_eq!(panel.get(element)?.name(), name);
    }
    assert_eq!(names.row.map(|row| text(&panel, row)), ["0", "1"]);
    // The scroll view before it has a part of that name.
    assert_eq!(panel.get(names.unity_content_container)?.type_name(), "Label");
    assert_eq!(panel.get(names.id())?.name(), "names-container");

    let documents = [awkward::Result::DOCUMENT, awkward::Self_::DOCUMENT, awkward::shop::Card::DOCUMENT];
    assert_eq!(documents, ["result.uxml", "self.uxml", "shop/card.uxml"]);
    Ok(())
}

#[test]
fn an_instance_has_its_templates_struct() -> Result {
    let mut panel = Panel::<()>::new(awkward::bundle());
    let page = awkward::r#type::Card::open(&mut panel)?;
    let offer: awkward::shop::Card = page.offer;
    assert_eq!([text(&panel, offer.title), text(&panel, page.title)], ["offer", "slotted"]);
    assert_eq!(page.stock.map(|card| text(&panel, card.title)), ["0", "1"]);
    assert_eq!(panel.get(offer.id())?.name(), "offer");

    let [outer, inner] = [(); 2].map(|()| awkward::shop::Card::instantiate(&mut panel).unwrap());
    panel.edit(outer.top)?.add(inner.id())?;
    assert_eq!(awkward::shop::Card::find(&panel, outer.id())?, outer);
    assert!(matches!(awkward::shop::Card::find(&panel, page.id()), Err(Error::NotBuiltHere(_))));
    Ok(())
}
