//! Blitz, with incremental layout, painting into a recorded scene.

use anyrender::recording::RenderCommand;
use anyrender::{PaintScene, Scene as Recording};
use blitz_dom::util::ToColorColor;
use blitz_dom::{
    DocumentConfig, FontContext, NodeId, QualName, ScrollBehavior, StyleThreading, local_name, ns,
};
use blitz_html::HtmlDocument;
use blitz_traits::shell::{ColorScheme, Viewport};

use super::{Appearance, Engine};
use crate::peer::scenario::Change;
use crate::scene::{self, SIZE, Scene, Syntax};

/// Gives CSS the defaults of USS. The zero minimum also spares Blitz a measurement of each flex item.
const BASE_SHEET: &str = r#"
    html, body { height: 100%; margin: 0; font-family: "DejaVu Sans"; }
    div { box-sizing: border-box; min-width: 0; min-height: 0; }
    .card { border-style: solid; }
"#;

fn div(class: &str, content: &str) -> String {
    format!(r#"<div class="{class}">{content}</div>"#)
}

fn viewport([width, height]: [u32; 2]) -> Viewport {
    Viewport::new(width, height, 1.0, ColorScheme::Light)
}

fn rgba(color: impl ToColorColor) -> [u8; 4] {
    color.as_color_color().to_rgba8().to_u8_array()
}

/// A document that shows the scene.
pub struct Blitz {
    document: HtmlDocument,
    /// Kept between frames for its capacity.
    recording: Recording,
}

/// The scene's HTML, and its font, already registered.
pub struct Page {
    html: String,
    fonts: FontContext,
}

impl Blitz {
    fn update(&mut self) {
        self.document.resolve(0.0);
        let (width, height) = self.document.viewport().window_size;
        self.recording.reset();
        blitz_paint::paint_scene(&mut self.recording, &mut self.document, 1.0, width, height, 0, 0);
    }

    fn toggle_class(&mut self, element: NodeId, class: &str) {
        let held = self.document.tree()[element].attr(local_name!("class")).unwrap_or_default();
        let mut classes: Vec<_> = held.split(' ').collect();
        match classes.iter().position(|held| *held == class) {
            Some(position) => _ = classes.remove(position),
            None => classes.push(class),
        }
        let (name, value) = (QualName::new(None, ns!(), local_name!("class")), classes.join(" "));
        self.document.mutate().set_attribute(element, name, &value);
    }
}

impl Engine for Blitz {
    const NAME: &str = "Blitz";
    type Input = Page;
    type Element = NodeId;
    type Drawing = Vec<RenderCommand>;

    fn prepare(scene: Scene) -> Page {
        // In CSS the row can scroll its own content, which saves a level of layout.
        let root = scene.markup(&Syntax { container: div, label: div }, |cards| div("viewport row", cards));
        let sheet = scene::sheet();
        Page {
            html: format!("<!DOCTYPE html><style>{BASE_SHEET}{sheet}</style><body>{root}</body>"),
            fonts: blitz_dom::build_single_font_ctx(scene::font()),
        }
    }

    fn load(page: &Page) -> Self {
        let config = DocumentConfig {
            viewport: Some(viewport(SIZE)),
            font_ctx: Some(page.fonts.clone()),
            style_threading: StyleThreading::Sequential,
            incremental: Some(true),
            ..DocumentConfig::default()
        };
        let mut blitz =
            Self { document: HtmlDocument::from_html(&page.html, config), recording: Recording::new() };
        blitz.update();
        blitz
    }

    fn frame(&mut self, subject: NodeId, change: &Change) {
        match change {
            Change::Nothing => {}
            Change::ToggleClass(class) => self.toggle_class(subject, class),
            Change::Text(text) => {
                let text_node = self.document.tree()[subject].children[0];
                self.document.mutate().set_node_text(text_node, text);
            }
            Change::Scroll(offset) => {
                self.document.scroll_to(subject, 0.0, f64::from(*offset), ScrollBehavior::Instant);
            }
            Change::Resize(size) => self.document.set_viewport(viewport(*size)),
        }
        self.update();
    }

    fn with_class(&self, class: &str) -> Vec<NodeId> {
        self.document.query_selector_all(&format!(".{class}")).expect("a class is a selector").into_vec()
    }

    fn appearance(&self, element: NodeId) -> Appearance {
        let nodes = self.document.tree();
        let rect = self.document.get_client_bounding_rect(element).expect("the element was just found");
        let style = nodes[element].primary_styles().expect("a frame has styled it");
        let color = style.clone_color();
        let text = nodes[element].children.first().and_then(|child| nodes[*child].text_data());
        Appearance {
            rect: [rect.x, rect.y, rect.width, rect.height].map(|value| value as f32),
            background: rgba(style.clone_background_color().resolve_to_absolute(&color)),
            text: text.map(|text| (text.content.clone(), rgba(color))),
        }
    }

    fn drawing(&self) -> Vec<RenderCommand> {
        self.recording.commands.clone()
    }
}
