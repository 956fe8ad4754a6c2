//! The defaults of the built-in types' attributes, where they are not what an empty value reads as.

type Defaults = &'static [(&'static str, &'static str)];

const SELECTING: Defaults =
    &[("select-word-by-double-click", "true"), ("select-line-by-triple-click", "true")];
const TEXT: Defaults = &[
    ("enable-rich-text", "true"),
    ("double-click-selects-word", "true"),
    ("triple-click-selects-line", "true"),
];
const INPUT: Defaults = &[
    ("select-all-on-focus", "true"),
    ("select-all-on-mouse-up", "true"),
    ("vertical-scroller-visibility", "Hidden"),
];
const UNLIMITED: Defaults = &[("max-length", "-1"), ("maxLength", "-1")];
const NUMBER: Defaults = &[("max-length", "1000"), ("maxLength", "1000"), ("support-expressions", "true")];
const SCROLLING: Defaults = &[
    ("mouse-wheel-scroll-size", "18"),
    ("touch-scroll-type", "Clamped"),
    ("scroll-deceleration-rate", "0.135"),
    ("elasticity", "0.1"),
];
const COLLECTION: Defaults = &[
    ("selection-type", "Single"),
    ("selected-index", "-1"),
    ("show-bound-collection-size", "true"),
    ("allow-add", "true"),
    ("allow-remove", "true"),
];

pub(super) fn of(type_name: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    let groups: &[Defaults] = match type_name {
        "TextElement" | "PopupTextElement" | "Label" | "Button" | "RepeatButton" | "PopupWindow" => {
            &[TEXT, SELECTING]
        }
        "Toggle" | "RadioButton" => &[&[("toggle-on-label-click", "true")]],
        "Foldout" => &[&[("value", "true"), ("toggle-on-label-click", "true")]],
        "RadioButtonGroup" => &[&[("value", "-1")]],
        "DropdownField" => &[&[("index", "-1")]],
        "Slider" | "SliderInt" => &[&[("high-value", "10")]],
        "MinMaxSlider" => &[&[
            ("value", "0,10"),
            ("max-value", "10"),
            ("low-limit", "-3.4028235e38"),
            ("high-limit", "3.4028235e38"),
        ]],
        "ProgressBar" => &[&[("high-value", "100")]],
        "Scroller" => &[&[("direction", "Vertical")]],
        "ScrollView" => &[SCROLLING],
        "ListView" | "TreeView" | "MultiColumnListView" | "MultiColumnTreeView" => &[COLLECTION],
        "TwoPaneSplitView" => &[&[("fixed-pane-initial-dimension", "100")]],
        "TextField" => &[INPUT, SELECTING, UNLIMITED],
        _ if type_name.ends_with("Field") => &[INPUT, SELECTING, NUMBER],
        _ => &[],
    };
    groups.iter().copied().flatten().copied()
}
