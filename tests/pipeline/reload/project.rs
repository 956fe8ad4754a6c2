//! A random project, and random edits of its files.

use fastrand::Rng;

use super::{Files, png};

type Attributes = &'static [(&'static str, &'static [&'static str])];

const TEXTS: &[&str] = &["Go", "Stop", "A few more words", "<b>Bold</b>"];
const FLAG: &[&str] = &["true", "false"];
const COMMON: Attributes = &[
    ("class", &["a", "b", "a b", "c", "b c"]),
    ("style", &["width: 90px", "padding: 3px; color: lime", "flex-direction: row"]),
    ("enabled", FLAG),
    ("picking-mode", &["Ignore", "Position"]),
];
/// Each type, whether it takes children, and its attributes.
const TYPES: &[(&str, bool, Attributes)] = &[
    ("VisualElement", true, &[]),
    ("VisualElement", true, &[]),
    ("Instance", true, &[]),
    ("Instance", true, &[]),
    ("Label", false, &[("text", TEXTS), ("enable-rich-text", FLAG)]),
    ("Label", false, &[("text", TEXTS)]),
    ("Button", false, &[("text", TEXTS), ("icon-image", &["tile.png"])]),
    ("Toggle", false, &[("label", TEXTS), ("text", TEXTS), ("value", FLAG)]),
    ("TextField", false, &[("label", TEXTS), ("value", TEXTS), ("multiline", FLAG)]),
    ("Slider", false, &[("value", &["2", "7"]), ("high-value", &["8", "50"]), ("show-input-field", FLAG)]),
    ("DropdownField", false, &[("choices", &["a,b", "c,d,e"]), ("index", &["0", "1"])]),
    ("Image", false, &[("source", &["tile.png", "icon.svg"]), ("tint-color", &["red", "aqua"])]),
    ("ScrollView", true, &[("mode", &["Horizontal", "Vertical"])]),
    ("Foldout", true, &[("text", TEXTS)]),
    ("GroupBox", true, &[("text", TEXTS)]),
    ("ListView", false, &[("item-template", &["row.uxml"]), ("show-border", FLAG)]),
    ("Gauge", true, &[("level", &["20", "60"]), ("caption", TEXTS)]),
];
const SELECTORS: &[&str] = &[
    ".a",
    ".b",
    ".c",
    "Label",
    ".a > .b",
    ".c Label",
    "#first",
    ":root",
    "*",
    "Toggle:checked",
    ".b:disabled",
    ".a:first-child",
    ".b + Label",
];
const DECLARATIONS: &[&str] = &[
    "color: var(--ink, red)",
    "--ink: yellow",
    "--ink: aqua",
    "padding: 2px",
    "margin-left: 7px",
    "font-size: 11px",
    "background-color: #246",
    "background-image: url('tile.png')",
    "background-image: url('icon.svg'); overflow: hidden",
    "flex-direction: row; flex-wrap: wrap",
    "border-width: 1px; border-color: orange",
    "display: grid; grid-template-columns: 1fr 80px",
    "z-index: 2; margin-top: -4px; background-color: #531",
    "animation: tint 1s -300ms linear paused",
    "color: aqua; > .b { padding: 0.5em }",
];
const KEYFRAMES: &[&str] =
    &["to { color: lime }", "from { padding-left: 20px }", "50% { color: var(--ink) }"];
/// The panel is 300 pixels wide.
const CONDITIONS: &[&str] = &["(width > 200px)", "(width > 400px)"];
/// Each can instantiate those after it.
const DOCUMENTS: [&str; 3] = ["main", "card", "row"];
/// Each can import those after it.
const SHEETS: [&str; 3] = ["main.uss", "extra.uss", "base.uss"];

#[derive(Clone, Default)]
struct Element {
    /// A position in [`TYPES`].
    kind: usize,
    attributes: Vec<(&'static str, String)>,
    /// Sheets and attribute overrides, as XML.
    extras: String,
    children: Vec<Element>,
}

impl Element {
    fn set(&mut self, name: &'static str, value: Option<impl ToString>) {
        self.attributes.retain(|(held, _)| *held != name);
        self.attributes.extend(value.map(|value| (name, value.to_string())));
    }

    /// Itself or a random descendant that takes children.
    fn container(&mut self, random: &mut Rng) -> &mut Self {
        let inner: Vec<_> =
            (0..self.children.len()).filter(|child| TYPES[self.children[*child].kind].1).collect();
        match random.choice(inner).filter(|_| random.u8(..3) > 0) {
            Some(child) => self.children[child].container(random),
            None => self,
        }
    }

    fn insert(&mut self, child: Self, random: &mut Rng) {
        let children = &mut self.container(random).children;
        children.insert(random.usize(..=children.len()), child);
    }

    fn clear_all(&mut self, name: &'static str) {
        self.set(name, None::<&str>);
        self.children.iter_mut().for_each(|child| child.clear_all(name));
    }

    fn contents(&self) -> String {
        let children = self.children.iter().map(|child| {
            let tag = TYPES[child.kind].0;
            let attribute =
                |(name, value): &(_, String)| format!(r#" {name}="{}""#, value.replace('<', "&lt;"));
            let attributes: String = child.attributes.iter().map(attribute).collect();
            let namespace = if tag == "Gauge" { "game:" } else { "" };
            format!("<{namespace}{tag}{attributes}>{}</{namespace}{tag}>\n", child.contents())
        });
        self.extras.clone() + &children.collect::<String>()
    }
}

pub struct Project {
    random: Rng,
    documents: [Element; 3],
    /// The imports and the rules of each.
    sheets: [(Vec<&'static str>, Vec<String>); 3],
    tile: Vec<u8>,
    icon_size: u32,
    /// Whether every element carries a `view-data-key` that stays its own through all edits.
    is_tracked: bool,
    last_key: u32,
}

impl Project {
    pub fn new(seed: u64, is_tracked: bool) -> Self {
        let (documents, sheets, tile) = (Default::default(), Default::default(), png(8, [200, 0, 0]));
        let random = Rng::with_seed(seed);
        let mut project = Self { random, documents, sheets, tile, icon_size: 10, is_tracked, last_key: 0 };
        for document in [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2] {
            let element = project.element(document);
            project.documents[document].insert(element, &mut project.random);
            project.edit_sheet();
        }
        project
    }

    pub(super) fn files(&self) -> Files {
        let icon = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{0}"><circle cx="5" cy="5" r="5" fill="teal"/></svg>"#,
            self.icon_size
        );
        let mut files = Files::none().with("tile.png", self.tile.clone()).with("icon.svg", icon);
        for (position, name) in DOCUMENTS.into_iter().enumerate() {
            let declare = |name| format!(r#"<Template name="{name}" src="{name}.uxml"/>"#);
            let head: String = DOCUMENTS[position + 1..].iter().map(declare).collect();
            let sheet = if position == 0 { r#"<Style src="main.uss"/>"# } else { "" };
            let body = self.documents[position].contents();
            let text = format!(
                r#"<UXML xmlns="UnityEngine.UIElements" xmlns:game="Game">{head}{sheet}{body}</UXML>"#
            );
            files = files.with(&format!("{name}.uxml"), text);
        }
        for (name, (imports, rules)) in SHEETS.into_iter().zip(&self.sheets) {
            let imports: String =
                imports.iter().map(|import| format!("@import url('{import}');\n")).collect();
            files = files.with(name, imports + &rules.join("\n"));
        }
        files
    }

    /// Everything that a failure needs to show.
    pub fn sources(&self) -> String {
        let texts = self.files().0.into_iter().filter(|(name, _)| name.contains(".u"));
        texts.map(|(name, text)| format!("{name}:\n{}\n", String::from_utf8_lossy(&text))).collect()
    }

    pub fn edit(&mut self) {
        match self.random.u8(..20) {
            0 => self.tile = png(self.random.u32(4..20), [self.random.u8(..), 90, 200]),
            1 => self.icon_size = self.random.u32(6..20),
            2..6 => self.edit_sheet(),
            number => self.edit_document([0, 0, 1, 2][usize::from(number % 4)]),
        }
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.random.usize(..items.len())]
    }

    fn element(&mut self, document: usize) -> Element {
        let fits = |kind: &usize| document < 2 || !["Instance", "ListView"].contains(&TYPES[*kind].0);
        let kind = self.pick(&(0..TYPES.len()).filter(fits).collect::<Vec<_>>());
        let mut element = self.bare_element(kind);
        element.set("template", (TYPES[kind].0 == "Instance").then(|| self.pick(&DOCUMENTS[document + 1..])));
        if TYPES[kind].0 == "ListView" {
            // A list keeps spare rows, which a cold load lacks, so it always has room for all its items.
            element.set("style", Some("height: 70px; flex-shrink: 0"));
            element.set("item-count", Some(2));
        }
        (0..3).for_each(|_| self.edit_attribute(&mut element));
        element
    }

    fn bare_element(&mut self, kind: usize) -> Element {
        self.last_key += 1;
        let mut element = Element { kind, ..Element::default() };
        element.set("view-data-key", self.is_tracked.then_some(self.last_key));
        element.set("name", self.random.bool().then(|| self.name()));
        element
    }

    fn name(&mut self) -> String {
        if self.is_tracked {
            format!("n{}", self.last_key)
        } else {
            self.pick(&["first", "second", "third"]).into()
        }
    }

    fn edit_attribute(&mut self, element: &mut Element) {
        let own = TYPES[element.kind].2;
        let (name, values) = self.pick(&[COMMON, own, own].concat());
        let is_fixed =
            TYPES[element.kind].0 == "ListView" && name == "style" || self.is_tracked && name == "enabled";
        if !is_fixed {
            element.set(name, (self.random.u8(..3) > 0).then(|| self.pick(values)));
        }
    }

    fn edit_sheet(&mut self) {
        let mut rule = match self.random.u8(..8) {
            0 => format!("@keyframes tint {{ {} }}", self.pick(KEYFRAMES)),
            _ => format!("{} {{ {} }}", self.pick(SELECTORS), self.pick(DECLARATIONS)),
        };
        if self.random.u8(..5) == 0 {
            rule = format!("@media {} {{ {rule} }}", self.pick(CONDITIONS));
        }
        let sheet = self.random.usize(..SHEETS.len());
        let (random, (imports, rules)) = (&mut self.random, &mut self.sheets[sheet]);
        let position = random.usize(..=rules.len());
        match random.u8(..7) {
            0 => *imports = SHEETS[sheet + 1..].iter().copied().filter(|_| random.bool()).collect(),
            1 => random.shuffle(rules),
            2 if position < rules.len() => drop(rules.remove(position)),
            3 if position < rules.len() => rules[position] = rule,
            _ => rules.insert(position, rule),
        }
    }

    fn edit_document(&mut self, document: usize) {
        let mut root = std::mem::take(&mut self.documents[document]);
        let action = self.random.u8(..if self.is_tracked { 14 } else { 20 });
        if action == 14 {
            root.clear_all("content-container");
            root.container(&mut self.random).set("content-container", Some("inner"));
        }
        let parent = root.container(&mut self.random);
        let position = self.random.usize(..=parent.children.len());
        match (action, parent.children.get_mut(position)) {
            (0..3, _) | (_, None) => parent.children.insert(position, self.element(document)),
            (3, _) => drop(parent.children.remove(position)),
            (4, _) => {
                let moved = parent.children.remove(position);
                root.insert(moved, &mut self.random);
            }
            (5, _) => self.random.shuffle(&mut parent.children),
            (6, _) => {
                let end = self.random.usize(position + 1..=parent.children.len());
                let kind = self.pick(&[0, 12]);
                let children = parent.children.drain(position..end).collect();
                parent.children.insert(position, Element { children, ..self.bare_element(kind) });
            }
            (7, Some(child)) => {
                let children = std::mem::take(&mut child.children);
                parent.children.splice(position..=position, children);
            }
            (8, _) => {
                let sheets = SHEETS.iter().filter(|_| self.random.u8(..3) == 0);
                parent.extras = sheets.map(|sheet| format!(r#"<Style src="{sheet}"/>"#)).collect();
            }
            (15, Some(child)) => child.set("name", self.random.bool().then(|| self.name())),
            (16, Some(child)) => {
                let mut other = self.element(document);
                other.attributes.retain(|(name, _)| *name != "name");
                other.attributes.extend(child.attributes.iter().filter(|(name, _)| *name == "name").cloned());
                other.children =
                    if TYPES[other.kind].1 { std::mem::take(&mut child.children) } else { Vec::new() };
                *child = other;
            }
            (17, Some(child)) => {
                let mut copy = child.clone();
                copy.clear_all("content-container");
                parent.children.insert(position, copy);
            }
            (18.., Some(child)) if TYPES[child.kind].0 == "Instance" => {
                let (name, text) = (self.name(), self.pick(&["One", "Two"]));
                child.extras = format!(r#"<AttributeOverrides element-name="{name}" text="{text}"/>"#);
            }
            (_, Some(child)) => self.edit_attribute(child),
        }
        self.documents[document] = root;
    }
}
