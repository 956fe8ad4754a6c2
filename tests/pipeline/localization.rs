//! Switching locale while running.

use uitk::{Panel, Query, Translator};

use crate::support::*;

struct Phrases(&'static str, &'static [(&'static str, &'static str)]);

impl Translator for Phrases {
    fn locale(&self) -> &str {
        self.0
    }

    fn translate(&self, table: &str, key: &str) -> Option<String> {
        self.1.iter().find(|(known, _)| *known == format!("{table}{key}")).map(|(_, text)| text.to_string())
    }
}

const GERMAN: Phrases =
    Phrases("de", &[("Play", "Spielen"), ("Music", "Musik"), ("Menu/quit", "Beenden"), ("Score", "Punkte")]);
const FRENCH: Phrases = Phrases("fr", &[("Play", "Jouer")]);

const MENU: &str = r#"
    <Button text="Play"/><Toggle label="Music"/><Label name="score" text="Score"/>
    <Label text="Quit"><Bindings xmlns=""><UnityEngine.Localization.LocalizedString property="text" table="Menu/" entry="quit"/></Bindings></Label>"#;

fn texts(panel: &mut Panel) -> String {
    frame(panel);
    let elements = panel.query(Query::Class("unity-text-element"));
    elements.filter_map(|element| panel.get(element).unwrap().text()).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_new_locale_changes_the_documents_texts_and_not_the_programs() {
    let mut panel = panel(MENU, "");
    panel.set_translator(Some(Box::new(GERMAN)));
    assert_eq!(texts(&mut panel), "Spielen Musik Punkte Beenden");
    edit(&mut panel, "score").set_text("12");
    panel.set_translator(Some(Box::new(FRENCH)));
    assert_eq!(texts(&mut panel), "Jouer Music 12 Quit");
    panel.set_translator(None);
    assert_eq!(texts(&mut panel), "Play Music 12 Quit");
}

#[test]
fn elements_made_later_are_translated() {
    let mut panel = panel(MENU, "");
    let root = panel.root();
    panel.edit(root).unwrap().clear();
    panel.set_translator(Some(Box::new(GERMAN)));
    panel.add_document("main.uxml").unwrap();
    assert_eq!(texts(&mut panel), "Spielen Musik Punkte Beenden");
}

#[test]
fn written_choices_are_translated_and_their_values_are_not() {
    let fields = r#"<DropdownField name="written" choices="Play,Other,Music" index="0"/>
        <DropdownField name="given" choices="Play" index="0"/><RadioButtonGroup choices="Music,Other"/>"#;
    let mut ui = harness(fields, "");
    let given = ui.find("given").unwrap();
    ui.set_attribute(given, "choices", "Score").unwrap();
    ui.set_translator(Some(Box::new(GERMAN)));
    assert_eq!(texts(&mut ui), "Spielen Score Musik Other");

    ui.click("written").unwrap();
    assert_eq!(texts(&mut ui).trim_end(), "Spielen Score Musik Other Spielen Other Musik");
    for key in ["End", "Enter"] {
        ui.key(key).unwrap();
    }
    assert_eq!(texts(&mut ui), "Musik Score Musik Other");
    assert_eq!(read::<String>(&ui, "written"), "Music");
    ui.set_translator(None);
    assert_eq!(texts(&mut ui), "Music Score Music Other");
}

#[test]
fn the_titles_of_columns_and_the_label_of_an_empty_list_are_translated() {
    let table = r#"<MultiColumnListView item-count="0"><Columns><Column title="Score"/></Columns></MultiColumnListView>"#;
    let mut panel = panel(table, "");
    panel.set_translator(Some(Box::new(Phrases("de", &[("Score", "Punkte"), ("List is empty", "Leer")]))));
    assert_eq!(texts(&mut panel).trim(), "Punkte Leer");
}

#[test]
fn fallback_fonts_follow_the_locale() {
    struct Hebrew;

    impl Translator for Hebrew {
        fn locale(&self) -> &str {
            "he"
        }

        fn translate(&self, _: &str, _: &str) -> Option<String> {
            Some("שחק".into())
        }

        fn fallback_fonts(&self) -> Vec<String> {
            vec!["hebrew.ttf".into()]
        }
    }

    let Some(corpus) = test_data("corpus") else { return };
    let font = glob::glob(&format!("{}/sinanata*/**/*Hebrew*.ttf", corpus.display()))
        .unwrap()
        .next()
        .unwrap()
        .unwrap();
    let (font, main) = (std::fs::read(font).unwrap(), document(MENU));
    let files: [(&str, &[u8]); 3] = [
        ("main.uxml", main.as_bytes()),
        ("main.uss", b"#x { -unity-font: url('hebrew.ttf') }"),
        ("hebrew.ttf", &font),
    ];
    let mut panel = show(bundle_of(&files, uitk::asset::Dialect::Extended));
    panel.set_translator(Some(Box::new(Hebrew)));
    assert_eq!(texts(&mut panel), "שחק שחק שחק שחק");
    assert_eq!(panel.problems(), []);
    edit(&mut panel, "score").set_text("ש");
    panel.set_translator(None);
    frame(&mut panel);
    assert_eq!(panel.problems(), [uitk::Problem::MissingGlyph('ש')]);
}
