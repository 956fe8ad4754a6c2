//! Unity's built-in element types and their attributes, as far as the importer needs them: to tell
//! built-in types from custom ones, to find attributes that name assets, and to catch slips.

use Kind::{Bool, Document, Image, Integer, Number, OneOf, Text};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Text,
    Bool,
    Integer,
    Number,
    OneOf(&'static [&'static str]),
    Image,
    Document,
}

/// Names, separated by spaces, that take the same kind of value.
type Group = &'static [(&'static str, Kind)];

const DIRECTION: Kind = OneOf(&["Horizontal", "Vertical"]);
const VISIBILITY: Kind = OneOf(&["Auto", "AlwaysVisible", "Hidden"]);

const COMMON: Group = &[
    ("name class style tooltip view-data-key usage-hints binding-path slot slot-name", Text),
    ("data-source data-source-path data-source-type content-container contentContainer", Text),
    ("enabled focusable", Bool),
    // These are our own, and Unity ignores them.
    ("accessible-label nav-left nav-right nav-up nav-down nav-next nav-previous", Text),
    ("autofocus", Bool),
    ("focus-scope", OneOf(&["None", "Screen", "Trap", "Passive"])),
    ("tabindex focus-index", Integer),
    ("picking-mode pickingMode", OneOf(&["Position", "Ignore"])),
    ("language-direction", OneOf(&["Inherit", "LTR", "RTL"])),
];
const CAPTION: Group = &[("text", Text)];
const TEXT: Group = &[
    ("text", Text),
    ("enable-rich-text parse-escape-sequences emoji-fallback-support display-tooltip-when-elided", Bool),
    ("selectable double-click-selects-word triple-click-selects-line", Bool),
    ("select-word-by-double-click select-line-by-triple-click", Bool),
];
const ICON: Group = &[("icon-image", Image)];
const FIELD: Group = &[("label value", Text)];
const TOGGLE: Group = &[("label text", Text), ("value toggle-on-label-click", Bool)];
const CHOICES: Group = &[("label choices", Text)];
const RANGE: Group = &[("value low-value high-value", Number)];
const INTEGER_RANGE: Group = &[("value low-value high-value page-size", Integer)];
const SLIDER: Group = &[
    ("label", Text),
    ("page-size", Number),
    ("direction", DIRECTION),
    ("inverted show-input-field fill", Bool),
];
const INPUT: Group = &[
    ("label value text mask-character placeholder-text keyboard-type", Text),
    ("multiline password readonly is-delayed hide-placeholder-on-focus emoji-fallback-support", Bool),
    (
        "select-all-on-focus select-all-on-mouse-up select-word-by-double-click select-line-by-triple-click",
        Bool,
    ),
    ("auto-correction hide-mobile-input hide-soft-keyboard support-expressions", Bool),
    ("max-length", Integer),
    ("vertical-scroller-visibility", VISIBILITY),
];
const COMPOSITE: Group =
    &[("label value", Text), ("is-delayed", Bool), ("x y z w h cx cy cz ex ey ez px py pz sx sy sz", Number)];
const SCROLL_VIEW: Group = &[
    ("mode", OneOf(&["Vertical", "Horizontal", "VerticalAndHorizontal"])),
    ("horizontal-scroller-visibility vertical-scroller-visibility", VISIBILITY),
    ("show-horizontal-scroller show-vertical-scroller", Bool),
    ("horizontal-page-size vertical-page-size mouse-wheel-scroll-size", Number),
    ("scroll-deceleration-rate elasticity elastic-animation-interval-ms", Number),
    ("nested-interaction-kind", OneOf(&["Default", "StopScrolling", "ForwardScrolling"])),
    ("touch-scroll-type", OneOf(&["Unrestricted", "Elastic", "Clamped"])),
];
const COLLECTION: Group = &[
    ("fixed-item-height item-height", Number),
    ("virtualization-method", OneOf(&["FixedHeight", "DynamicHeight"])),
    ("selection-type", OneOf(&["None", "Single", "Multiple"])),
    ("show-alternating-row-backgrounds", OneOf(&["None", "ContentOnly", "All"])),
    ("show-border reorderable horizontal-scrolling", Bool),
    ("item-template", Document),
];
const LIST: Group = &[
    ("show-foldout-header show-add-remove-footer allow-add allow-remove show-bound-collection-size", Bool),
    ("header-title", Text),
    ("reorder-mode", OneOf(&["Simple", "Animated"])),
    ("binding-source-selection-mode", OneOf(&["Manual", "AutoAssign"])),
];
const TREE: Group = &[("auto-expand", Bool)];
const SORTING: Group = &[("sorting-mode", OneOf(&["None", "Default", "Custom"])), ("sorting-enabled", Bool)];

const ELEMENTS: &[(&str, &[Group])] = &[
    ("VisualElement BindableElement Box IMGUIContainer", &[]),
    ("TemplateContainer Instance", &[&[("template", Text)]]),
    ("Label TextElement PopupWindow", &[TEXT]),
    ("Button", &[TEXT, ICON]),
    ("RepeatButton", &[TEXT, &[("delay interval", Integer)]]),
    (
        "Image",
        &[&[
            ("source", Image),
            ("tint-color uv", Text),
            ("scale-mode", OneOf(&["StretchToFill", "ScaleAndCrop", "ScaleToFit"])),
        ]],
    ),
    ("GroupBox", &[CAPTION]),
    ("HelpBox", &[CAPTION, &[("message-type", OneOf(&["None", "Info", "Warning", "Error"]))]]),
    ("Toggle RadioButton Foldout", &[TOGGLE]),
    ("RadioButtonGroup", &[CHOICES, &[("value", Integer)]]),
    ("ToggleButtonGroup", &[FIELD, &[("is-multiple-selection allow-empty-selection", Bool)]]),
    ("Slider", &[RANGE, SLIDER]),
    ("SliderInt", &[INTEGER_RANGE, SLIDER]),
    ("MinMaxSlider", &[FIELD, &[("min-value max-value low-limit high-limit", Number)]]),
    ("ProgressBar", &[RANGE, &[("title", Text)]]),
    ("Scroller", &[RANGE, &[("direction", DIRECTION)]]),
    ("TextField Hash128Field", &[INPUT]),
    ("IntegerField LongField UnsignedIntegerField UnsignedLongField", &[&[("value", Integer)], INPUT]),
    ("FloatField DoubleField", &[&[("value", Number)], INPUT]),
    ("Vector2Field Vector2IntField Vector3Field Vector3IntField Vector4Field", &[COMPOSITE]),
    ("RectField RectIntField BoundsField BoundsIntField", &[COMPOSITE]),
    ("DropdownField", &[CHOICES, FIELD, &[("index", Integer)]]),
    ("EnumField", &[FIELD, &[("type choices", Text), ("include-obsolete-values", Bool)]]),
    ("ScrollView", &[SCROLL_VIEW]),
    ("ListView", &[COLLECTION, LIST]),
    ("TreeView", &[COLLECTION, TREE]),
    ("MultiColumnListView", &[COLLECTION, LIST, SORTING]),
    ("MultiColumnTreeView", &[COLLECTION, TREE, SORTING]),
    ("TabView", &[&[("reorderable", Bool)]]),
    ("Tab", &[ICON, &[("label", Text), ("closeable", Bool)]]),
    (
        "TwoPaneSplitView",
        &[&[
            ("fixed-pane-index", Integer),
            ("fixed-pane-initial-dimension", Number),
            ("orientation", DIRECTION),
        ]],
    ),
];

const OBJECTS: &[(&str, &[Group])] = &[
    (
        "DataBinding",
        &[&[
            ("property data-source data-source-path data-source-type", Text),
            ("source-to-ui-converters ui-to-source-converters", Text),
            ("binding-mode", OneOf(&["TwoWay", "ToSource", "ToTarget", "ToTargetOnce"])),
            ("update-trigger", OneOf(&["WhenDirty", "OnSourceChanged", "EveryUpdate"])),
        ]],
    ),
    (
        "Columns",
        &[&[
            ("primary-column-name", Text),
            ("stretch-mode", OneOf(&["Grow", "GrowAndFill"])),
            ("reorderable resizable resize-preview", Bool),
        ]],
    ),
    (
        "Column",
        &[&[
            ("name title width min-width max-width binding-path", Text),
            ("visible stretchable sortable optional resizable", Bool),
            ("header-template cell-template", Document),
        ]],
    ),
    ("SortColumnDescriptions", &[]),
    (
        "SortColumnDescription",
        &[&[
            ("column-name", Text),
            ("column-index", Integer),
            ("direction", OneOf(&["Ascending", "Descending"])),
        ]],
    ),
];

/// A type in `UnityEngine.UIElements`.
pub(crate) struct BuiltIn {
    pub name: &'static str,
    pub is_element: bool,
    attributes: Vec<(&'static str, Kind)>,
}

impl BuiltIn {
    pub fn all() -> &'static [Self] {
        static ALL: std::sync::LazyLock<Vec<BuiltIn>> = std::sync::LazyLock::new(|| {
            let rows = ELEMENTS.iter().map(|row| (row, true)).chain(OBJECTS.iter().map(|row| (row, false)));
            let mut all = Vec::new();
            for ((names, groups), is_element) in rows {
                let groups = groups.iter().copied().chain(is_element.then_some(COMMON)).flatten();
                let attributes: Vec<_> =
                    groups.flat_map(|(names, kind)| names.split(' ').map(|name| (name, *kind))).collect();
                all.extend(names.split(' ').map(|name| BuiltIn {
                    name,
                    is_element,
                    attributes: attributes.clone(),
                }));
            }
            all
        });
        &ALL
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        Self::all().iter().find(|built_in| built_in.name == name)
    }

    pub fn attribute(&self, name: &str) -> Option<Kind> {
        self.attributes.iter().find(|(known, _)| *known == name).map(|(_, kind)| *kind)
    }

    pub fn attribute_names(&self) -> impl Iterator<Item = &'static str> {
        self.attributes.iter().map(|(name, _)| *name)
    }
}
