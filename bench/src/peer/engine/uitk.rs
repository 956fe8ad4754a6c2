//! uitk, through its public API.

use std::time::Duration;

use uitk::asset::{Dialect, Translate};
use uitk::{Bundle, ElementId, Length, Panel, Query};
use uitk_importer::{import_sources, render_diagnostics};

use super::{Appearance, Engine};
use crate::peer::scenario::Change;
use crate::scene::{self, SIZE, Scene, Syntax};

const DOCUMENT: &str = "inventory.uxml";
const FRAME_TIME: Duration = Duration::from_micros(16_667);

/// Picks the font, and takes the built-in theme's spacing off labels.
const BASE_SHEET: &str = r#"
    .root { -unity-font-definition: url("DejaVuSans.ttf"); }
    Label { margin: 0; padding: 0; }
"#;

pub(crate) const UXML: Syntax = Syntax {
    container: |class, children| format!(r#"<VisualElement class="{class}">{children}</VisualElement>"#),
    label: |class, text| format!(r#"<Label class="{class}" text="{text}"/>"#),
};

/// A panel that shows the scene.
pub struct Uitk(Panel);

/// The scene's source files, and the bundle file that they make.
pub struct Files {
    document: String,
    sheet: String,
    /// Static, as `include_bytes!` gives it to a game.
    bundle: &'static [u8],
}

impl Files {
    fn import(&self) -> Bundle {
        let sources = [
            (DOCUMENT, self.document.as_bytes()),
            ("inventory.uss", self.sheet.as_bytes()),
            ("DejaVuSans.ttf", scene::font()),
        ];
        let import = import_sources(sources, Dialect::Extended);
        assert!(import.diagnostics.is_empty(), "{}", render_diagnostics(&import.diagnostics, false));
        import.bundle
    }
}

impl Uitk {
    /// As [`load`](Engine::load), but it imports the source files first.
    pub fn load_from_source(files: &Files) -> Self {
        Self::show(files.import())
    }

    /// The panel.
    pub fn panel(&self) -> &Panel {
        &self.0
    }

    fn show(bundle: Bundle) -> Self {
        let mut panel = Panel::new(bundle);
        panel.set_size(SIZE);
        panel.add_document(DOCUMENT).expect("the bundle holds the document");
        panel.update(FRAME_TIME);
        assert!(panel.problems().is_empty(), "{:?}", panel.problems());
        Self(panel)
    }
}

impl Engine for Uitk {
    const NAME: &str = "uitk";
    type Input = Files;
    type Element = ElementId;
    type Drawing = u64;

    fn prepare(scene: Scene) -> Files {
        // As in Unity's ScrollView, the content is an element of its own that moves inside the viewport.
        let root = scene.markup(&UXML, |cards| (UXML.container)("viewport", &(UXML.container)("row", cards)));
        let document =
            format!(r#"<UXML xmlns="UnityEngine.UIElements"><Style src="inventory.uss"/>{root}</UXML>"#);
        let files = Files { document, sheet: BASE_SHEET.to_owned() + &scene::sheet(), bundle: &[] };
        Files { bundle: files.import().to_bytes().leak(), ..files }
    }

    fn load(files: &Files) -> Self {
        Self::show(Bundle::from_bytes(files.bundle).expect("this build wrote the bundle"))
    }

    fn frame(&mut self, subject: ElementId, change: &Change) {
        let panel = &mut self.0;
        let mut element = panel.edit(subject).expect("no scenario removes its subject");
        match change {
            Change::Nothing => {}
            Change::ToggleClass(class) => _ = element.toggle_class(class),
            Change::Text(text) => _ = element.set_text(text.as_str()),
            Change::Scroll(offset) => {
                element.style().translate(Translate { x: Length::ZERO, y: (-offset).into() });
            }
            Change::Resize(size) => panel.set_size(*size),
        }
        std::hint::black_box(panel.update(FRAME_TIME));
    }

    fn with_class(&self, class: &str) -> Vec<ElementId> {
        self.0.query(Query::Class(class)).collect()
    }

    fn appearance(&self, element: ElementId) -> Appearance {
        let element = self.0.get(element).expect("the element was just found");
        let style = element.style();
        Appearance {
            rect: element.rect().to_array(),
            background: style.visual.background_color.to_array(),
            text: element.text().map(|text| (text.to_owned(), style.inherited.color.to_array())),
        }
    }

    fn drawing(&self) -> u64 {
        self.0.render_data().revision()
    }
}
