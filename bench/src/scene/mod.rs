//! The inventory scene: a title over a wrapping, clipped row of cards, in both engines' languages.

/// The viewport before any resize.
pub const SIZE: [u32; 2] = [1920, 1080];
/// A card's border box. Its height comes from its content.
pub const CARD_SIZE: [f32; 2] = [180.0, 123.0];
/// How many cards the first frame shows, in whole or in part.
pub const VISIBLE_CARDS: usize = 80;
/// A card's elements, by class.
pub const CARD_PARTS: [&str; 10] =
    ["card", "header", "icon", "name", "quantity", "desc", "track", "fill", "button", "label"];
/// The sizes that are measured.
pub const SCENES: [Scene; 2] = [Scene { cards: 100 }, Scene { cards: 1000 }];

const TITLE_HEIGHT: f32 = 40.0;
const CARD_MARGIN: f32 = 4.0;
const CARD_KINDS: usize = 40;
const STYLED_KINDS: usize = 120;

/// The scene at one size.
#[derive(Clone, Copy, PartialEq)]
pub struct Scene {
    /// How many cards the row holds.
    pub cards: usize,
}

/// How a markup language writes the scene's two kinds of element.
pub struct Syntax {
    /// From a class list and the children's markup.
    pub container: fn(&str, &str) -> String,
    /// From a class list and a text.
    pub label: fn(&str, &str) -> String,
}

impl Scene {
    /// How many elements the cards have. The few around them are not counted.
    pub fn elements(self) -> usize {
        self.cards * CARD_PARTS.len()
    }

    /// How far the cards can scroll in the first viewport. Blitz stops short of the last margin.
    pub fn scroll_range(self) -> f32 {
        let [width, height] = CARD_SIZE.map(|side| side + 2.0 * CARD_MARGIN);
        let rows = self.cards.div_ceil((SIZE[0] as f32 / width) as usize);
        rows as f32 * height - CARD_MARGIN - (SIZE[1] as f32 - TITLE_HEIGHT)
    }

    /// The root's markup. `scroller` wraps the cards in the classes `viewport` and `row`.
    pub fn markup(self, syntax: &Syntax, scroller: impl Fn(&str) -> String) -> String {
        let cards: String = (0..self.cards).map(|index| card(syntax, index)).collect();
        (syntax.container)("root", &((syntax.label)("title", "Inventory") + &scroller(&cards)))
    }
}

pub(crate) fn card(Syntax { container, label }: &Syntax, index: usize) -> String {
    let header = [
        container("icon", ""),
        label("name", &format!("Item {index}")),
        label("quantity", &format!("x{}", index % 99 + 1)),
    ];
    let parts = [
        container("header", &header.concat()),
        label("desc", &format!("A sturdy piece of gear found deep in the old mines {index}")),
        container("track", &container("fill", "")),
        container("button", &label("label", "Equip")),
    ];
    container(&format!("card kind-{}", index % CARD_KINDS), &parts.concat())
}

/// The 500 rules that both engines get.
pub fn sheet() -> String {
    let rules_of_kind = |kind: usize| {
        let [red, green, blue] = [37, 91, 53].map(|step| 70 + kind * step % 160);
        let color = format!("rgb({red}, {green}, {blue})");
        format!(
            ".kind-{kind} .icon {{ background-color: {color}; }}\n\
             .kind-{kind} > .desc {{ color: {color}; }}\n\
             .kind-{kind}:hover {{ border-color: {color}; }}\n\
             .util-{kind} {{ margin-left: {kind}px; }}\n"
        )
    };
    include_str!("look.css").to_owned() + &(0..STYLED_KINDS).map(rules_of_kind).collect::<String>()
}

/// DejaVu Sans.
pub fn font() -> &'static [u8] {
    dejavu::sans::regular()
}
