//! The attributes that all collection views have.

use std::sync::Arc;

use crate::Attribute;

const DEFAULT_ITEM_HEIGHT: f32 = 22.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum SelectionType {
    None,
    #[default]
    Single,
    Multiple,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Stripes {
    #[default]
    None,
    ContentOnly,
    All,
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct Settings {
    item_height: Option<f32>,
    /// What `--unity-item-height` says.
    pub styled_item_height: Option<f32>,
    pub has_dynamic_heights: bool,
    pub selection: SelectionType,
    pub stripes: Stripes,
    pub has_border: bool,
    pub scrolls_horizontally: bool,
    pub is_reorderable: bool,
    pub animates_reordering: bool,
    pub template: Option<Arc<str>>,
    /// The type of an item's element, if there is no template.
    pub item_type: Option<Arc<str>>,
}

impl Settings {
    pub fn take(&mut self, attribute: Attribute) {
        match attribute.name {
            "fixed-item-height" | "item-height" => {
                self.item_height = Some(attribute.float()).filter(|height| *height > 0.0)
            }
            "virtualization-method" => {
                self.has_dynamic_heights =
                    attribute.choice([("FixedHeight", false), ("DynamicHeight", true)]);
            }
            "selection-type" => {
                use SelectionType::*;
                self.selection =
                    attribute.choice([("None", None), ("Single", Single), ("Multiple", Multiple)]);
            }
            "show-alternating-row-backgrounds" => {
                use Stripes::*;
                self.stripes = attribute.choice([("None", None), ("ContentOnly", ContentOnly), ("All", All)]);
            }
            "show-border" => self.has_border = attribute.bool(),
            "horizontal-scrolling" => self.scrolls_horizontally = attribute.bool(),
            "reorderable" => self.is_reorderable = attribute.bool(),
            "reorder-mode" => {
                self.animates_reordering = attribute.choice([("Simple", false), ("Animated", true)])
            }
            "item-template" => self.template = given_text(attribute),
            _ => {}
        }
    }

    pub fn item_height(&self) -> f64 {
        let given = self.item_height.or(self.styled_item_height).filter(|height| *height > 0.0);
        f64::from(given.unwrap_or(DEFAULT_ITEM_HEIGHT).clamp(1.0, 1e6))
    }

    /// Whether rows have handles, and make way for the one that is dragged.
    pub fn has_handles(&self) -> bool {
        self.is_reorderable && self.animates_reordering
    }

    /// Whether a row made under one set of settings serves under the other.
    pub fn makes_the_same_rows_as(&self, other: &Self) -> bool {
        (&self.template, &self.item_type, self.has_handles(), self.has_dynamic_heights)
            == (&other.template, &other.item_type, other.has_handles(), other.has_dynamic_heights)
    }
}

/// The value of an attribute, unless it is empty.
pub(super) fn given_text(attribute: Attribute) -> Option<Arc<str>> {
    Some(attribute.text()).filter(|text| !text.is_empty())
}
