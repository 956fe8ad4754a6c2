//! A ScrollView's attributes.

use crate::Attribute;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum ScrollerVisibility {
    Auto,
    AlwaysVisible,
    Hidden,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Nesting {
    Default,
    StopScrolling,
    ForwardScrolling,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum TouchLimits {
    Unrestricted,
    Elastic,
    Clamped,
}

/// The arrays hold the horizontal axis, then the vertical one.
pub(super) struct Settings {
    /// The axes that the mode includes.
    pub axes: [bool; 2],
    pub visibility: [ScrollerVisibility; 2],
    /// What the older `show-*-scroller` attributes say, which wins over `visibility`.
    pub is_forced: [bool; 2],
    pub page: [Option<f64>; 2],
    pub wheel_line: Option<f64>,
    pub nesting: Nesting,
    pub touch_limits: TouchLimits,
    /// The share of its speed that a fling keeps after a second.
    pub deceleration_rate: f64,
    /// Roughly the seconds that an overshoot takes to spring back.
    pub elasticity: f64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            axes: [false, true],
            visibility: [ScrollerVisibility::Auto; 2],
            is_forced: [false; 2],
            page: [None; 2],
            wheel_line: None,
            nesting: Nesting::Default,
            touch_limits: TouchLimits::Clamped,
            deceleration_rate: 0.135,
            elasticity: 0.1,
        }
    }
}

/// Each mode's name in UXML, its part of a class, and its axes.
pub(super) const MODES: [(&str, &str, [bool; 2]); 3] = [
    ("Vertical", "vertical", [false, true]),
    ("Horizontal", "horizontal", [true, false]),
    ("VerticalAndHorizontal", "vertical-horizontal", [true, true]),
];

impl Settings {
    /// Returns whether the attribute is one of them.
    pub fn take(&mut self, attribute: Attribute) -> bool {
        use ScrollerVisibility::*;

        let axis = usize::from(attribute.name.contains("vertical"));
        let number = || f64::from(attribute.float());
        match attribute.name {
            "mode" => self.axes = attribute.choice(MODES.map(|(name, _, axes)| (name, axes))),
            "horizontal-scroller-visibility" | "vertical-scroller-visibility" => {
                self.visibility[axis] =
                    attribute.choice([("Auto", Auto), ("AlwaysVisible", AlwaysVisible), ("Hidden", Hidden)]);
            }
            "show-horizontal-scroller" | "show-vertical-scroller" => self.is_forced[axis] = attribute.bool(),
            "horizontal-page-size" | "vertical-page-size" => {
                self.page[axis] = Some(number()).filter(|size| *size > 0.0);
            }
            // UI Builder writes Unity's default of 18 into documents, and Unity reads that as unset.
            "mouse-wheel-scroll-size" => self.wheel_line = Some(number()).filter(|size| *size != 18.0),
            "nested-interaction-kind" => {
                self.nesting = attribute.choice([
                    ("Default", Nesting::Default),
                    ("StopScrolling", Nesting::StopScrolling),
                    ("ForwardScrolling", Nesting::ForwardScrolling),
                ]);
            }
            "touch-scroll-type" => {
                self.touch_limits = attribute.choice([
                    ("Unrestricted", TouchLimits::Unrestricted),
                    ("Elastic", TouchLimits::Elastic),
                    ("Clamped", TouchLimits::Clamped),
                ]);
            }
            "scroll-deceleration-rate" => self.deceleration_rate = number().clamp(0.0, 0.99),
            "elasticity" => self.elasticity = number().clamp(0.0, 10.0),
            _ => return false,
        }
        true
    }
}
