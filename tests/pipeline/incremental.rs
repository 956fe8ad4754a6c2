//! After any edits, a panel equals one that was built from scratch.

use std::io::Cursor;
use std::ops::Range;
use std::time::Duration;

use fastrand::Rng;
use uitk::asset::{Dialect, ImageType};
use uitk::{Bundle, Color, Element, ElementId, Length, Panel, Property, Theme, Visibility};

use crate::support::*;

const RULES: [(&str, &str); 49] = [
    ("grid", "display: grid; grid-template-columns: auto 1fr; gap: 2px"),
    ("tiles", "display: grid; grid-template-columns: repeat(auto-fit, minmax(40px, 1fr)); place-items: end"),
    ("placed", "grid-area: 1 / 2 / span 2; inset: 2px; aspect-ratio: 4 / 3"),
    ("lined", "flex-direction: row; align-items: baseline"),
    ("row", "flex-direction: row"),
    ("wrap", "flex-direction: row; flex-wrap: wrap; gap: 3px"),
    ("grow", "flex-grow: 1; background-color: var(--back)"),
    ("fixed", "width: 41.5px; height: 33px; flex-shrink: 0; background-color: teal"),
    ("half", "width: 50%; padding: 2%"),
    ("floating", "position: absolute; left: 30%; top: 20px; background-color: #f808"),
    ("far", "margin-top: 130px"),
    ("clip", "overflow: hidden; max-height: 60px; text-overflow: ellipsis"),
    ("round", "border-radius: 9px; border-width: 1.5px; border-color: yellow red"),
    ("faint", "opacity: 0.6"),
    ("unseen", "opacity: 0"),
    ("hidden", "visibility: hidden"),
    ("gone", "display: none"),
    ("moved", "translate: 25% -14px"),
    ("turned", "rotate: 20deg; transform-origin: left top"),
    ("zoomed", "scale: 1.5 0.8"),
    ("big", "font-size: 130%; -unity-font-style: bold; white-space: normal"),
    ("centred", "align-items: center; justify-content: center; -unity-text-align: lower-right"),
    ("family", "font-family: Body, serif; font-weight: 330"),
    ("bolder", "font-weight: bolder; font-style: italic"),
    ("spaced", "line-height: 1.7; text-align: justify"),
    ("tight", "line-height: 80%; text-align: end"),
    ("typeset", "font: italic 600 17px/21px Body"),
    ("unity-font", "-unity-font: url('variable.ttf'); -unity-font-style: normal"),
    ("light", "--back: #eee; --ink: navy; --space: 5px"),
    ("shadowed", "text-shadow: 1px 1px 1px black; -unity-text-outline: 1px lime"),
    ("pictured", "background-image: url('tile.png'); -unity-slice-left: 2; -unity-slice-top: 2"),
    ("masking", "mask: graphic; background-color: #fffa; border-radius: 40%"),
    ("faded", "mask-image: url('tile.png')"),
    ("blurred", "filter: blur(1.5px) sepia(0.5)"),
    ("eased", "transition: width 1s, opacity 1s, translate 1s, rotate 1s, background-color 1s"),
    (
        "calculated",
        "width: clamp(20px, 50% - 1em, 90px); margin-left: calc(5% + 1px); translate: calc(10% - 2px) 0",
    ),
    ("relative", "padding: 0.2em 1vw; min-height: 1rem; border-color: currentColor; border-left-width: 1vh"),
    ("fluid", "font-size: calc(0.5em + 3vmin); color: oklch(70% 0.1 200)"),
    ("heir", "background-color: inherit; height: inherit; border-radius: inherit"),
    ("entering", "animation: enter 700ms 2 steps(3) alternate-reverse"),
    ("settling", "animation: settle 1s 200ms cubic-bezier(0.3, 0, 0.2, 1.4) both"),
    ("raised", "z-index: 2; background-color: #c33"),
    ("sunk", "z-index: -1; background-color: #36c"),
    ("lifted", "box-shadow: 12px 9px 6px 2px #0f0a, inset 0 0 4px red; transition: box-shadow 1s"),
    ("ringed", "outline: 2px solid; outline-offset: 9px; border-left: 3px solid"),
    ("graded", "background: conic-gradient(red, #0000) 0 0 / 20px 20px, linear-gradient(var(--back), gold)"),
    ("casting", "filter: drop-shadow(9px -6px 1px aqua); border-style: none solid"),
    ("frosted", "backdrop-filter: blur(2px)"),
    ("reset", "all: initial"),
];

const COMBINATIONS: &str = "
    @keyframes enter { from { opacity: 0; translate: 0 1em; width: 10% } }
    @keyframes settle { 40% { rotate: 9deg } to { color: orange; font-size: 1.2em; background-color: var(--back); left: 2vw } }
    :root { --back: #345; --ink: white; --space: 1px; }
    * { min-height: 4px; } VisualElement { padding: var(--space); } Label { color: var(--ink); }
    .row > Label { margin: 0; } .light .fixed { height: 12px; } .clip .round > * { background-color: purple; }
    :checked { border-left-width: 4px; border-left-color: aqua; } .grow:checked Label { letter-spacing: 20px; }
    :disabled > .fixed { width: 9px; } #special .half { width: 20%; } .fixed:hover Label { color: red; }
    .row > :nth-child(even), Label:nth-last-child(2 of :not(.gone)) { background-color: #226; } VisualElement:empty { min-width: 7px; }
    .fixed + *, .round ~ Label:not(:last-child) { margin-left: 3px; } :only-child:is(.grow, .clip > *) { padding-left: 5px; }
    .wrap, .centred { > :first-child { border-top-width: 2px; } :checked ~ & Label { color: orange; } }
    @media (width > 170px) { :root { --space: 2px; } .half { @media (orientation: portrait) or (--flag) { width: 70%; } } }
    @media (height > 140px) { @keyframes settle { to { min-height: max(1em, 20%); background-position: 30% 2px } }
        @font-face { font-family: Body; src: url(variable.ttf) } .wrap { gap: max(2px, 3%) } }
    @media (min-resolution: 1.1dppx), (--flag) { Label { margin-top: 1px; } }
    .row > Image, Image.round { --unity-image: url('tile.png'); }";

const TEXTS: [&str; 5] =
    ["", "Go", "A few words that can wrap", "<b>Two</b>\n<color=red>lines</color>", "Unbreakablylongword"];

fn bundle() -> Bundle {
    let rules: String =
        RULES.iter().map(|(class, declarations)| format!(".{class} {{ {declarations} }}\n")).collect();
    let mut tile = Cursor::new(Vec::new());
    let pixels =
        image::RgbaImage::from_fn(8, 8, |x, y| [x as u8 * 30, y as u8 * 30, 90, 120 + x as u8 * 16].into());
    pixels.write_to(&mut tile, image::ImageFormat::Png).unwrap();
    let (main, sheet) =
        (document(r#"<VisualElement name="top" style="flex-grow: 1"/>"#), rules + COMBINATIONS);
    let files: [(&str, &[u8]); 6] = [
        ("main.uxml", main.as_bytes()),
        ("main.uss", sheet.as_bytes()),
        ("extra.uss", b"@font-face { font-family: Body; src: url(variable.ttf) } :root { --space: 3px } Button { padding: 2px; color: green }"),
        ("card.uxml", br#"<UXML><Style src="extra.uss"/><Label text="Card"/><VisualElement class="row" content-container=""/></UXML>"#),
        ("variable.ttf", include_bytes!("../chromium/Inter-Variable.ttf")),
        ("tile.png", tile.get_ref()),
    ];
    bundle_of(&files, Dialect::Extended)
}

struct Scene {
    panel: Panel,
    /// Removed ones stay, so that edits also meet stale handles.
    elements: Vec<ElementId>,
    pointer: Option<[f32; 2]>,
}

impl Scene {
    fn new(bundle: &Bundle) -> Self {
        let mut panel = show(bundle.clone());
        panel.set_size([200, 160]);
        panel.set_backdrop_color(Color::rgb(40, 90, 60));
        Self { elements: vec![panel.find("top").unwrap()], panel, pointer: None }
    }

    /// Makes the edit that `seed` stands for. One that is refused is refused in both panels.
    fn edit(&mut self, seed: u64, only_adds: bool) -> uitk::Result {
        let random = &mut Rng::with_seed(seed);
        let [target, other] = [(); 2].map(|()| *random.choice(&self.elements).unwrap());
        let class = random.choice(RULES).unwrap().0;
        let top = self.elements[0];
        let kind = if only_adds { random.u8(..5) } else { random.u8(..36) };
        match kind {
            5 if target != top => return self.panel.remove(target),
            6 => self.panel.set_size([random.u32(100..240), random.u32(80..200)]),
            7 => self.panel.set_scale(random.choice([1.0, 1.0, 1.25, 0.75]).unwrap()),
            8 if random.u8(..3) == 0 => {
                self.panel.set_media_flag(uitk::MediaFlag::custom("flag"), random.bool())
            }
            8 => self.pointer = Some([random.f32() * 150.0, random.f32() * 100.0]),
            9 if random.bool() => {
                self.panel.set_theme(if random.bool() { Theme::None } else { Theme::BuiltIn })?
            }
            _ => {}
        }
        let mut element = self.panel.edit(target)?;
        match kind {
            0 | 1 => self.elements.push(element.add_new("VisualElement")?.add_class(class).id()),
            2 => self.elements.push(element.add_new("Label")?.set_text(random.choice(TEXTS).unwrap()).id()),
            3 => self.elements.push(
                element
                    .add_new(
                        random
                            .choice([
                                "Button",
                                "Image",
                                "Image",
                                "Slider",
                                "Foldout",
                                "TextField",
                                "ProgressBar",
                            ])
                            .unwrap(),
                    )?
                    .id(),
            ),
            4 => self.elements.push(element.add_instance("card.uxml")?.id()),
            10 | 11 => _ = element.insert(random.usize(..2), other)?,
            12 if target != top => _ = element.detach()?,
            13 | 14 => _ = element.set_text(random.choice(TEXTS).unwrap()),
            15 => _ = element.set_checked(random.bool()),
            16 => _ = element.set_enabled(random.bool()),
            17 => _ = element.set_name(random.choice(["special", ""]).unwrap()),
            18 if random.bool() => _ = element.add_sheet("extra.uss")?,
            18 => _ = element.remove_sheet("extra.uss"),
            19 => _ = element.style().translate((random.i32(-40..40), random.i32(-150..60))),
            20 => {
                _ = element
                    .style()
                    .width(random.choice([Length::Auto, Length::Px(70.3), Length::Percent(33.0)]).unwrap())
            }
            21 => _ = element.style().color(Color::rgb(random.u8(..), 200, 50)).font_size(random.i32(8..20)),
            22 => _ = element.style().shown(true).visibility(Visibility::Visible).opacity(random.f32()),
            23 => _ = element.style().image_type(ImageType::Filled).image_fill_amount(random.f32()),
            24 => _ = element.style().clear(),
            25 => _ = element.set_picture(random.choice(["tile.png", "absent.png"]).unwrap()),
            26.. => _ = element.toggle_class(class),
            _ => {}
        }
        Ok(())
    }

    fn come_to_rest(&mut self) {
        if let Some(position) = self.pointer {
            self.panel.input(move_to(position));
        }
        assert!((0..20).any(|_| !self.panel.update(Duration::from_secs(5)).needs_update));
    }
}

/// The seeds of a random test. For a longer search: `UITK_SEEDS=100..1000`.
pub fn seeds(usual: Range<u64>) -> Range<u64> {
    std::env::var("UITK_SEEDS").map_or(usual, |seeds| {
        seeds.split_once("..").map(|(from, to)| from.parse().unwrap()..to.parse().unwrap()).unwrap()
    })
}

#[track_caller]
pub fn assert_same<'a>(live: &'a Panel, fresh: &'a Panel, context: &str) {
    let elements = |panel: &'a Panel| panel.get(panel.root()).unwrap().subtree();
    let [live_boxes, fresh_boxes] = [live, fresh].map(|panel| {
        let describe = |element: Element| {
            let indent =
                "  ".repeat(std::iter::successors(element.parent(), |parent| parent.parent()).count());
            let boxes = [element.layout(), element.rect()].map(|rect| rect.to_array());
            // The order of classes means nothing, and a control may add its own when it is attached.
            let classes: std::collections::BTreeSet<_> = element.classes().collect();
            let (type_name, name, text, states) =
                (element.type_name(), element.name(), element.text(), element.states());
            format!("{indent}{type_name}#{name} {classes:?} {text:?} {states:?} {boxes:?}\n")
        };
        elements(panel).map(describe).collect::<String>()
    });
    for (a, b) in elements(live).zip(elements(fresh)) {
        for property in Property::ALL {
            assert_eq!(a.style().get(*property), b.style().get(*property), "{context}: {property:?} of {a}");
        }
    }
    assert!(live_boxes == fresh_boxes, "{context}\nlive:\n{live_boxes}fresh:\n{fresh_boxes}");
    let pictures = [picture(live), picture(fresh)];
    if pictures[0] != pictures[1] {
        for (name, picture) in ["live.png", "fresh.png"].iter().zip(pictures) {
            picture.save(std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)).unwrap();
        }
        panic!(
            "{context}: the pictures differ; see live.png and fresh.png in {}",
            env!("CARGO_TARGET_TMPDIR")
        );
    }
}

#[test]
fn random_edits_leave_styles_rectangles_and_pixels_as_in_a_fresh_build() {
    const OPENING_EDITS: usize = 14;
    let bundle = bundle();
    let seeds = seeds(60..100);
    let mut distinct_pictures = std::collections::HashSet::new();
    for seed in seeds.clone() {
        let random = &mut Rng::with_seed(seed);
        let edits: Vec<u64> = (0..110).map(|_| random.u64(..)).collect();
        let mut live = Scene::new(&bundle);
        for (step, edit) in edits.iter().enumerate() {
            live.edit(*edit, step < OPENING_EDITS).ok();
            if random.u8(..4) > 0 {
                live.panel.update(Duration::from_millis(random.u64(..400)));
            }
            if step >= OPENING_EDITS && random.u8(..6) == 0 {
                let mut fresh = Scene::new(&bundle);
                edits[..=step]
                    .iter()
                    .enumerate()
                    .for_each(|(step, edit)| _ = fresh.edit(*edit, step < OPENING_EDITS));
                live.come_to_rest();
                fresh.come_to_rest();
                assert_same(&live.panel, &fresh.panel, &format!("seed {seed}, step {step}"));
                distinct_pictures.insert(crc32fast::hash(&picture(&live.panel)));
            }
        }
    }
    assert!(
        distinct_pictures.len() > 5 * seeds.count(),
        "only {} pictures were compared",
        distinct_pictures.len()
    );
}
