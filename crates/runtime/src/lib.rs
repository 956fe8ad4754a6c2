//! A retained UI library for games and tools, written in the UXML and USS of Unity's UI Toolkit.
//!
//! `uitk import` turns the source files into a [`Bundle`]. A [`Panel`] makes elements from it, takes the host's
//! [`Input`], and in each update runs style, layout and repaint for what changed. The result is retained
//! render data, which [`render::gpu`] draws into the host's wgpu render pass and [`render::cpu`] into an image.
//!
//! Lengths are UI pixels with y pointing down, unless they are said to be physical pixels.

#[cfg(feature = "accessibility")]
pub mod accessibility;
mod annotations;
mod binding;
mod content;
mod control;
pub mod controls;
mod editing;
mod element;
mod error;
pub mod event;
mod focus;
mod frame;
#[cfg(feature = "gilrs")]
pub mod gamepad;
#[doc(hidden)]
pub mod generated;
mod geometry;
mod harness;
mod hot_reload;
mod input;
#[cfg(feature = "inspector")]
mod inspector;
#[cfg(feature = "wgpu")]
mod layers;
mod localization;
mod panel;
mod rect;
mod reload;
mod repaint;
mod schedule;
mod stack;
#[cfg(feature = "system-clipboard")]
mod system_clipboard;
mod tooltip;
mod tree;
mod ui;
#[cfg(feature = "window")]
pub mod window;

/// A value of any type: that of a field, or a part of the data that elements are bound to.
pub use serde_json::Value as Data;
pub use uitk_asset as asset;
pub use uitk_asset::{
    Bundle, BundleError, Color, Display, Length, MediaFlag, PanelSettings, Property, Theme, Visibility,
};
pub use uitk_layout as layout;
pub use uitk_render as render;
pub use uitk_style::{Declared, MatchedRule, Origin, States};
pub use uitk_text::{TextDirection, TextRect, edit};

pub use binding::{Binding, BindingMode};
pub use content::{Picture, escape_markup};
pub use control::{Attribute, Clickable, Control, ElementType, Field, Object, Repeating};
pub use editing::{Clipboard, TextEditing, TextKind};
pub use element::{Element, ElementMut, Query, TextMarks};
pub use error::{Error, Problem, Result};
pub use event::Event;
pub use event::context::{Context, EventContext};
pub use event::handlers::HandlerId;
pub use focus::{FocusScope, Focusing, Neighbor};
pub use frame::{Counters, Frame, MAX_LAYOUT_PASSES, PassTimes};
pub use harness::{Harness, Target};
pub use hot_reload::Sources;
pub use input::{Direction, Input, Key, LINE_HEIGHT, Modifiers, PointerButton, PointerId, Stick};
#[cfg(feature = "inspector")]
pub use inspector::Inspector;
pub use localization::Translator;
pub use panel::Panel;
pub use rect::Rect;
pub use reload::{BundleId, Reloaded};
pub use repaint::Canvas;
pub use schedule::TimerId;
pub use stack::Stack;
#[cfg(feature = "system-clipboard")]
pub use system_clipboard::SystemClipboard;
pub use tree::ElementId;
pub use ui::Ui;
