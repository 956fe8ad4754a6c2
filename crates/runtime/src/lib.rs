//! A retained UI library for games and tools, written in the UXML and USS of Unity's UI Toolkit.
//!
//! Screens are `.uxml` and `.uss` files. The `uitk import` command or a build script turns them into a [`Bundle`].
//! A [`Panel`] makes elements from that, takes the host's [`Input`], and in each update runs style, layout and
//! repaint for what has changed.
//!
//! ```no_run
//! use std::time::Duration;
//! use uitk::event::Clicked;
//! use uitk::{Bundle, Input, Panel, PointerId};
//!
//! let mut panel = Panel::<u32>::new(Bundle::load("ui.uitk")?);
//! panel.set_size([1280, 720]);
//! panel.add_document("shop.uxml")?;
//!
//! // A handler is lent the game's state, here a count, and the UI.
//! let (buy, bag) = (panel.find("buy")?, panel.find("bag")?);
//! panel.on(buy, move |potions, cx, _: &Clicked| {
//!     *potions += 1;
//!     cx.edit(bag)?.set_text(format!("{potions} potions"));
//!     Ok(())
//! });
//!
//! // In each frame of the game:
//! let mut potions = 0;
//! let is_taken = panel.input_with(Input::PointerMove(PointerId::Mouse, [40.0, 25.0]), &mut potions);
//! if panel.update_with(Duration::from_millis(16), &mut potions).needs_redraw {
//!     // Hand `panel.render_data()` to a renderer.
//! }
//! # Ok::<(), uitk::Error>(())
//! ```
//!
//! Lengths are UI pixels with y pointing down, unless they are said to be physical pixels, as a panel's size and
//! the positions of input are.
//!
//! # Where to look
//!
//! | To | See |
//! | --- | --- |
//! | Embed a folder of UI, with a struct of each document's named elements | [`include_ui!`] |
//! | Open a window with no code of your own for it | `window::Window` |
//! | Draw into your own wgpu render pass | `render::gpu::Renderer` |
//! | Find, read and change elements | [`Ui`], which a panel dereferences to; [`Element`] and [`ElementMut`] |
//! | Hear of clicks and changes | [`Panel::on`] or [`Ui::drain`], and [`event`] |
//! | Read and set fields, fill lists | [`Ui::value`], [`Ui::set_value`] and [`controls`] |
//! | Show the game's data | [`Ui::set_data`] and [`Binding`] |
//! | Write a control | [`Control`] and [`ElementType`] |
//! | See a saved file in the running game | [`Ui::hot_reload`] |
//! | Find out why something looks wrong | [`Ui::problems`] and [`Element::matched_rules`] |
//! | Test a screen with no window | [`Harness`] |
//!
//! # Cargo features
//!
//! | Feature | Adds |
//! | --- | --- |
//! | `wgpu` (default) | `render::gpu`, which draws into your render pass |
//! | `cpu` | `render::cpu`, which draws into an image with no GPU |
//! | `window` | `window`: input from winit, and a ready-made window |
//! | `hot-reload` | Following the source files. It alone links the importer into a game. |
//! | `inspector` | `Inspector`, which F12 opens |
//! | `system-clipboard` | `SystemClipboard` |
//! | `system-fonts` | Installed fonts, for characters that no bundled font has |
//! | `gilrs` | `gamepad`. On Linux it needs libudev's development files. |
//! | `accessibility` | An AccessKit tree |
//! | `screen-reader` | That tree in the ready-made window |
//! | `yoga` | `layout::YogaProcessor`. It needs a C++20 compiler and libclang. |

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
mod terminal;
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
pub use uitk_text::{InvalidFont, TextDirection, TextRect, edit};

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
pub use reload::BundleId;
pub use repaint::Canvas;
pub use schedule::TimerId;
pub use stack::Stack;
#[cfg(feature = "system-clipboard")]
pub use system_clipboard::SystemClipboard;
pub use tree::ElementId;
pub use ui::Ui;
