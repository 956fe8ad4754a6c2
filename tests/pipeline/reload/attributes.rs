//! An attribute that is removed goes back to its default.

use uitk::{Attribute, Control, Data, ElementId, ElementType, Panel, Ui};

use super::*;
use crate::incremental::assert_same;

/// Types, what they always have, and the attributes to take away one by one.
const CASES: &[(&str, &str, &str)] = &[
    ("VisualElement Button Slider Tab", "", "enabled=false focusable=true tabindex=3 picking-mode=Ignore"),
    ("Button TextField", "", "focusable=false focus-index=-1 picking-mode=Position"),
    (
        "Label Button PopupWindow",
        r#"text="&lt;b>a\nb""#,
        "enable-rich-text=false parse-escape-sequences=true selectable=true language-direction=RTL",
    ),
    ("Label Button GroupBox HelpBox Toggle Foldout RadioButton", "", "text=Hi"),
    ("Button Tab", "", "icon-image=tile.png"),
    (
        "Image",
        r#"source="tile.png" style="width: 40px; --unity-image-tint-color: lime""#,
        "tint-color=red scale-mode=StretchToFill uv=0,0,2,2",
    ),
    ("HelpBox", "", "message-type=Error"),
    ("Toggle RadioButton", "", "value=true label=Hi"),
    ("Foldout", "", "value=false"),
    ("RadioButtonGroup", r#"choices="a,b""#, "value=1 label=Hi"),
    ("DropdownField", r#"choices="a,b""#, "index=1"),
    ("EnumField", "", "value=Red label=Hi choices=a,b"),
    (
        "Slider SliderInt",
        r#"value="4""#,
        "low-value=2 high-value=50 direction=Vertical inverted=true show-input-field=true fill=true",
    ),
    ("Slider ProgressBar IntegerField FloatField TextField", "", "value=4"),
    ("ProgressBar", r#"value="4""#, "low-value=2 high-value=50 title=Hi"),
    ("MinMaxSlider", "", "value=2,3 min-value=2 max-value=3 low-limit=1 high-limit=5"),
    ("Scroller", r#"value="4""#, "high-value=9 direction=Horizontal"),
    ("TextField", r#"value="Hello""#, "password=true max-length=2 multiline=true readonly=true"),
    ("TextField", r#"multiline="true""#, "placeholder-text=Hi vertical-scroller-visibility=AlwaysVisible"),
    ("Vector2Field RectIntField", "", "x=3 label=Hi"),
    (
        "ScrollView",
        "",
        "mode=Horizontal show-vertical-scroller=true horizontal-scroller-visibility=AlwaysVisible",
    ),
    (
        "ListView",
        r#"item-count="3" style="height: 200px; --unity-item-height: 30px""#,
        "fixed-item-height=40 virtualization-method=DynamicHeight show-border=true selected-index=1 show-foldout-header=true show-add-remove-footer=true horizontal-scrolling=true show-alternating-row-backgrounds=All",
    ),
    (
        "ListView",
        r#"show-foldout-header="true" show-add-remove-footer="true""#,
        "header-title=Hi show-bound-collection-size=false allow-add=false",
    ),
    ("Tab", "", "label=Hi closeable=true"),
    ("TabView", "", "reorderable=true"),
    (
        "TwoPaneSplitView",
        r#"style="height: 150px""#,
        "fixed-pane-index=1 fixed-pane-initial-dimension=30 orientation=Vertical",
    ),
];

#[test]
fn adding_and_removing_an_attribute_of_a_built_in_type_equals_a_cold_load() {
    for (types, fixed, attributes) in CASES {
        for kind in types.split(' ') {
            let children = if ["TabView", "TwoPaneSplitView"].contains(&kind) { "<Tab/><Tab/>" } else { "" };
            let files = |more: &str| {
                let element = format!(r#"<{kind} name="x" {fixed} {more}>{children}</{kind}>"#);
                Files::new(&element, "").with("tile.png", png(8, [200; 3]))
            };
            let (mut live, without) = (files("").show(), files("").show());
            let element = live.find("x").unwrap();
            for attribute in attributes.split(' ') {
                let with = files(&format!("{}\"", attribute.replace('=', "=\"")));
                for (files, cold, verb) in
                    [(&with, &mut with.show(), "with"), (&files(""), &mut files("").show(), "without")]
                {
                    files.load_into(&mut live);
                    let context = format!("{kind} {verb} {attribute}");
                    assert_same(&live, cold, &context);
                    let state = |panel: &mut Panel| {
                        (
                            *edit(panel, "x").focusing(),
                            named(panel, "x").is_pickable(),
                            named(panel, "x").value(),
                        )
                    };
                    assert_eq!(state(&mut live), state(cold), "{context}");
                }
            }
            assert_eq!((live.find("x").unwrap(), live.element_count()), (element, without.element_count()));
        }
    }
}

struct Dial {
    steps: i64,
    turns: Data,
    secret: u8,
}

impl Control for Dial {
    fn set_attribute(&mut self, _: &mut Ui, _: ElementId, attribute: Attribute) -> uitk::Result {
        if attribute.name == "steps" {
            self.steps = attribute.integer();
        }
        Ok(())
    }

    fn value(&self) -> Option<Data> {
        Some(self.turns.clone())
    }

    fn set_value(&mut self, _: &mut Ui, _: ElementId, value: Data) -> uitk::Result {
        self.turns = value;
        Ok(())
    }
}

#[test]
fn a_games_control_gets_its_default_back_and_keeps_its_private_state_if_it_declares_defaults() {
    let dial = ElementType::new("Game.Dial").control(|ui, dial| {
        let content = ui.edit(dial)?.add_part("VisualElement")?.id();
        ui.edit(dial)?.set_content_container(Some(content));
        Ok(Dial { steps: 12, turns: 0.into(), secret: 0 })
    });
    let elements =
        |steps| format!(r#"<g:Dial xmlns:g="Game" name="dial" {steps}><Button name="inner"/></g:Dial>"#);
    for (dial, secret) in [(dial.clone(), 0), (dial.attribute_defaults([("steps", "12")]), 7)] {
        let mut panel = Panel::new(Files::new(&elements(r#"steps="3""#), "").bundle());
        panel.register(dial);
        panel.add_document("main.uxml").unwrap();
        let [dial, inner] = ["dial", "inner"].map(|name| panel.find(name).unwrap());
        panel.with_control(dial, |dial: &mut Dial, _| Ok(std::mem::replace(&mut dial.secret, 7))).unwrap();
        panel.focus(inner).unwrap();
        write(&mut panel, "dial", 5);
        let count = panel.element_count();

        save(&mut panel, &elements(""));
        let control = panel.control::<Dial>(dial).unwrap();
        assert_eq!((control.steps, &control.turns, control.secret), (12, &5.into(), secret));
        assert_eq!((panel.focused(), panel.element_count()), (Some(inner), count));
        assert_eq!(
            named(&panel, "inner").parent().unwrap().id(),
            named(&panel, "dial").content_container().id()
        );
    }
}

#[test]
fn a_class_that_the_type_gives_stays_when_the_file_stops_repeating_it() {
    let mut panel = Files::new(r#"<Button name="x" class="unity-button big"/>"#, "").show();
    save(&mut panel, r#"<Button name="x"/>"#);
    assert_eq!(named(&panel, "x").classes().collect::<Vec<_>>(), ["unity-text-element", "unity-button"]);
}

#[test]
fn columns_follow_the_file() {
    let table = |columns: &str| {
        let view = r#"MultiColumnListView item-count="2" style="height: 150px""#;
        Files::new(&format!("<{view}>{columns}</MultiColumnListView>"), "")
    };
    let mut live = table("").show();
    for columns in [
        r#"<Columns resizable="false"><Column name="a" title="A" width="50"/></Columns>"#,
        r#"<Columns><Column name="b" title="B" width="70"/><Column name="a" title="C" width="60"/></Columns>"#,
        "",
    ] {
        table(columns).load_into(&mut live);
        assert_same(&live, &table(columns).show(), columns);
    }
}
