//! What uitk stores: values, the property table, style sheets, visual trees and bundles.
//!
//! Everything here is plain data. Lengths are UI pixels with y pointing down, and colours are sRGB with
//! straight alpha. Assets refer to each other by name.
//!
//! | To | Start at |
//! | --- | --- |
//! | Set styles from code | [`InlineStyle`], whose setters name the type of each value |
//! | Read an element's style | [`ComputedValues`] |
//! | Treat all properties alike | [`Property`] and [`Value`] |
//! | Load, combine or look into bundles | [`Bundle`] and [`Assets`] |
//!
//! Stored enums are written by position, so **variants are only ever appended**. Properties and keywords
//! carry explicit ids instead.

// What is `#[doc(hidden)]` here serves uitk's other crates, and may change in any release.

mod bundle;
mod font;
mod font_face;
mod image;
mod media;
mod name;
mod panel;
mod property;
mod selector;
mod sheet;
mod token;
mod value;
mod visual_tree;

pub use bundle::{Assets, Bundle, BundleError, FORMAT_VERSION};
pub use bytes::Bytes;
pub use font::{Font, FontMetrics, FontSource};
pub use font_face::FontFace;
pub use image::*;
pub use media::{MediaCondition, MediaFeature, MediaFlag, MediaPlace, MediaTerm, Screen};
pub use name::Name;
pub use panel::{DocumentSetup, PanelSettings, ScaleMode, ScreenMatch, Theme};
pub use property::*;
pub use selector::{Component, MAX_SELECTOR_DEPTH, Nth, PseudoClass, Selector};
pub use sheet::{Declaration, Declarations, Rule, StyleSheet};
pub use token::{Token, Unit};
pub use value::*;
pub use visual_tree::{
    DataObject, MAX_ATTRIBUTES, MAX_DEPTH, MAX_ELEMENTS, MAX_EXPANSION, Node, TextIndex, VisualTreeAsset,
};

/// Which declarations and values a sheet may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum Dialect {
    /// What Unity 6.3 accepts, misread as Unity misreads it.
    Unity,
    /// That, plus uitk's additions. Wrong values are dropped, as in CSS.
    Extended,
}

impl std::fmt::Display for Dialect {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(match self {
            Self::Unity => "unity",
            Self::Extended => "extended",
        })
    }
}
