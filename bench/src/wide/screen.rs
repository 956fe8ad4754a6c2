//! Screens of any size, in the built-in font and theme.

use std::time::Duration;

use uitk::asset::Dialect;
use uitk::{Bundle, Panel};
use uitk_importer::{import_sources, render_diagnostics};

use crate::peer::engine::UXML;
use crate::scene::{self, CARD_PARTS};

/// The name of every screen's document.
pub const DOCUMENT: &str = "screen.uxml";

const TILE: &[u8] = include_bytes!("tile.png");

const LIST_SHEET: &str = r#"
    Label { margin: 0; padding: 0; }
    #bar { flex-direction: row; flex-shrink: 0; }
    #field { width: 900px; }
    #list { flex-grow: 1; flex-basis: 0; }
    .cards .unity-scroll-view__content-container { flex-direction: row; flex-wrap: wrap; }
    .line { height: 20px; }
    .line:hover { background-color: var(--line); }
    .line:focus, .card:focus { color: var(--accent); }
    .fades { transition: background-color 1s linear; }
    .fades.lit { background-color: white; }
"#;

/// How a screen's elements are arranged.
#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Shape {
    /// The inventory's cards, which wrap.
    Cards,
    /// One column of labels, all siblings, each bound to its own value and able to take focus.
    Lines,
}

impl Shape {
    /// What the table calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Cards => "cards",
            Self::Lines => "lines",
        }
    }

    /// The markup of a scrolling list of about so many elements, under a text field and a bound label.
    pub fn markup(self, elements: usize) -> String {
        let bound = |attributes: &str, path: &str| {
            let binding = format!(r#"<DataBinding property="text" data-source-path="{path}"/>"#);
            format!("<Label {attributes}><Bindings>{binding}</Bindings></Label>")
        };
        let items: String = match self {
            Self::Cards => (0..elements / CARD_PARTS.len()).map(|index| scene::card(&UXML, index)).collect(),
            Self::Lines => (0..elements)
                .map(|index| {
                    bound(r#"class="line" focusable="true" tabindex="0""#, &format!("lines[{index}]"))
                })
                .collect(),
        };
        format!(
            r#"<VisualElement class="root">
                <VisualElement name="bar"><TextField name="field"/>{}</VisualElement>
                <ScrollView name="list" class="{}">{items}</ScrollView>
            </VisualElement>"#,
            bound(r#"name="gold""#, "gold"),
            self.name(),
        )
    }
}

/// The sheet that the shapes' markup needs.
pub fn list_sheet() -> String {
    scene::sheet() + LIST_SHEET
}

/// A document with these elements, that uses `screen.uss`.
pub fn document(elements: &str) -> String {
    format!(r#"<UXML xmlns="UnityEngine.UIElements"><Style src="screen.uss"/>{elements}</UXML>"#)
}

/// An imported screen, with the number of lines that its data has.
pub struct Screen {
    bundle: Bundle,
    lines: usize,
}

impl Screen {
    /// A list of about so many elements.
    pub fn new(shape: Shape, elements: usize) -> Self {
        let lines = if let Shape::Lines = shape { elements } else { 0 };
        Self { lines, ..Self::from_text(&shape.markup(elements), &list_sheet()) }
    }

    /// Any elements, with their sheet.
    pub fn from_text(elements: &str, sheet: &str) -> Self {
        let document = document(elements);
        let files = [(DOCUMENT, document.as_bytes()), ("screen.uss", sheet.as_bytes()), ("tile.png", TILE)];
        let import = import_sources(files, Dialect::Extended);
        assert!(!import.has_errors(), "{}", render_diagnostics(&import.diagnostics, false));
        Self { bundle: import.bundle, lines: 0 }
    }

    /// A panel that shows it, before its first frame.
    pub fn open(&self) -> Panel {
        let mut panel = Panel::new(self.bundle.clone());
        panel.add_document(DOCUMENT).expect("the bundle holds the document");
        let lines: Vec<_> = (0..self.lines).map(|index| format!("Line {index}")).collect();
        let root = panel.root();
        panel.set_data(root, &serde_json::json!({"gold": 0, "lines": lines})).expect("JSON is data");
        panel
    }

    /// The same, after it.
    pub fn show(&self) -> Panel {
        let mut panel = self.open();
        panel.update(Duration::ZERO);
        assert!(panel.problems().is_empty(), "{:?}", panel.problems());
        panel
    }
}
