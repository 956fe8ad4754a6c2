//! An inspector for a running panel, made with uitk itself.
//!
//! It has a panel of its own, which exists only while it is open. The inspected [`Panel`] offers it each input
//! first, and shows it each frame afterwards:
//!
//! ```text
//! input ─► router ─┬─► the inspected panel ─ frame ─┐
//!                  └─► tools ◄──────── reads ───────┘
//! ```

mod box_model;
mod details;
mod highlight;
mod lines;
mod markup;
mod outline;
mod pages;
mod router;
mod screen;
mod timeline;
mod tools;

use std::time::Duration;

use uitk_asset::Cursor;

use self::router::Router;
use self::screen::{Placement, Screen};
use self::tools::Tools;
use crate::{ElementId, Frame, Panel, Problem, Ui};

/// The density at which a pixel of the inspector is a physical one.
const BASE_DPI: f32 = 96.0;

/// Shows a panel's elements, their styles and the work of each frame. F12 opens and closes it.
///
/// ```
/// # let mut panel = uitk::Panel::<()>::new(uitk::Bundle::default());
/// panel.set_inspector(uitk::Inspector::new());
/// ```
///
/// From then on the panel feeds and updates it, and it is among the panel's [layers](Panel::layers).
#[derive(Default)]
pub struct Inspector {
    is_open: bool,
    /// Built at the first input or update after it is opened.
    tools: Option<Box<Tools>>,
    /// Only a docked inspector has one.
    screen: Option<Screen>,
    router: Router,
    /// What the program has asked to select.
    wanted: Option<ElementId>,
    /// Where the inspected panel was at the last frame, and whether the tools were over it.
    shown: (Placement, bool),
}

impl Inspector {
    /// A closed inspector. When open it lies over one side of the panel, which keeps its size.
    pub fn new() -> Self {
        Self::default()
    }

    /// An open inspector that shares a window with the panel. It shows the panel beside itself as a screen whose
    /// size and scale the user can switch, reduced if it does not fit. That starts at the panel's present size.
    ///
    /// Positions of input are then the window's. While it is closed, the panel fills the window.
    pub fn docked() -> Self {
        Self { is_open: true, screen: Some(Screen::default()), ..Self::default() }
    }

    /// Whether it is open.
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Opens or closes it. Closing releases the states that were forced.
    pub fn set_open(&mut self, is_open: bool) {
        self.is_open = is_open;
    }

    /// The element that it shows.
    pub fn selected(&self) -> Option<ElementId> {
        self.tools.as_ref()?.selected()
    }

    /// Opens it at an element.
    pub fn select(&mut self, element: ElementId) {
        (self.is_open, self.wanted) = (true, Some(element));
    }

    /// Tells a docked inspector the window's size in physical pixels, and its density.
    /// [`WindowAdapter`](crate::window::WindowAdapter) does this.
    pub fn set_window(&mut self, size: [u32; 2], dpi: f32) {
        if let Some(screen) = &mut self.screen {
            screen.window = Some((size, dpi));
        }
    }

    /// Its own elements, while it is open.
    pub fn ui(&self) -> Option<&Ui> {
        self.tools.as_ref().map(|tools| &*tools.panel)
    }

    /// The size and density of the surface that it shares with the panel.
    fn window(&self, ui: &Ui) -> ([u32; 2], f32) {
        match &self.screen {
            Some(screen) => screen.window_for(ui),
            None => (ui.size(), ui.dpi_and_fixed_scale().0.unwrap_or(BASE_DPI)),
        }
    }

    /// Where the inspected panel is drawn.
    #[cfg(feature = "wgpu")]
    pub(crate) fn view_of(&self, ui: &Ui) -> uitk_render::gpu::View {
        use glam::{Mat4, UVec2, Vec2};
        use uitk_render::gpu::View;

        let (Placement { origin, zoom }, viewport_size) = (self.placement(), UVec2::from(self.window(ui).0));
        if self.screen.is_none() || self.tools.is_none() {
            return View::Screen(viewport_size);
        }
        let per_pixel = Vec2::new(2.0, -2.0) / viewport_size.as_vec2().max(Vec2::ONE);
        let corner = origin * per_pixel + Vec2::new(-1.0, 1.0);
        let matrix =
            Mat4::from_translation(corner.extend(0.0)) * Mat4::from_scale((per_pixel * zoom).extend(1.0));
        View::World { panel_size: ui.size().into(), matrix, viewport_size }
    }

    /// From the inspected panel's physical pixels to the window's.
    pub(crate) fn placement(&self) -> Placement {
        self.screen.as_ref().map_or_else(Placement::default, |screen| screen.placement)
    }

    /// Its cursor, while it has the mouse.
    pub(crate) fn cursor(&self) -> Option<&Cursor> {
        self.ui().filter(|_| self.router.has_mouse).map(|own| own.cursor().unwrap_or(&Cursor::ARROW))
    }

    /// Carries out what has been asked for, before the panel takes input or runs a frame.
    pub(crate) fn catch_up(&mut self, ui: &mut Ui) {
        if !self.is_open
            && let Some(tools) = self.tools.take()
        {
            tools.close(ui);
        } else if self.is_open && self.tools.is_none() {
            let tools = Tools::open(ui, self.screen.as_mut());
            self.tools = Some(Box::new(tools.expect("the inspector's own documents have all that it names")));
        }
        let (size, dpi) = self.window(ui);
        if let Some(tools) = &mut self.tools {
            tools.panel.set_size(size);
            tools.panel.set_scale(dpi / BASE_DPI);
            if let Some(element) = self.wanted.take() {
                tools.reveal(ui, element);
            }
        }
        if let Some(screen) = &mut self.screen {
            screen.fit(ui, self.tools.as_ref().map(|tools| tools.dock_width()));
        }
    }

    /// Follows a frame of the inspected panel. The result also asks for what the inspector needs.
    pub(crate) fn follow(&mut self, ui: &Ui, mut frame: Frame, elapsed: Duration) -> Frame {
        let shown = (self.placement(), self.tools.is_some());
        frame.needs_redraw |= std::mem::replace(&mut self.shown, shown) != shown;
        let Some(tools) = &mut self.tools else { return frame };
        match tools.update(ui, self.screen.as_ref(), &frame, elapsed) {
            Ok(own) => Frame { counters: frame.counters, times: frame.times, ..frame.joined(own) },
            Err(error) => {
                tools.report(error);
                frame
            }
        }
    }
}

impl Tools {
    /// A fault of the inspector is its own panel's problem, not the game's.
    fn report(&mut self, error: crate::Error) {
        self.panel
            .problems
            .report(Problem::Handler { element: "the inspector".into(), error: error.to_string() });
    }
}

impl<Game> Panel<Game> {
    /// Gives the panel an inspector, in place of any that it has.
    pub fn set_inspector(&mut self, inspector: Inspector) {
        if let Some(tools) = self.inspector.replace(Box::new(inspector)).and_then(|old| old.tools) {
            tools.close(self);
        }
    }

    /// Its inspector, if it has been given one.
    pub fn inspector(&self) -> Option<&Inspector> {
        self.inspector.as_deref()
    }

    /// The same, to open or close.
    pub fn inspector_mut(&mut self) -> Option<&mut Inspector> {
        self.inspector.as_deref_mut()
    }

    /// The size and density of the window that it shares with a docked inspector.
    #[cfg(feature = "window")]
    pub(crate) fn docked_window(&self) -> Option<([u32; 2], f32)> {
        Some(self.inspector()?.screen.as_ref()?.window_for(self))
    }

    /// As [`Ui::cursor`], or the inspector's while that has the mouse.
    pub fn cursor(&self) -> Option<&Cursor> {
        self.inspector().and_then(Inspector::cursor).or_else(|| Ui::cursor(self))
    }
}
