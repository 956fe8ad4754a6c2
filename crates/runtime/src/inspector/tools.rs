//! An open inspector: its panel, and the parts in it.

use std::time::Duration;

use uitk_asset::Bundle;

use super::highlight::{self, Highlight};
use super::outline::Outline;
use super::pages::{Page, Pages};
use super::screen::{Placement, Screen, ScreenBar};
use crate::event::{BindRow, Changed, Clicked, PointerDown, PointerMove, PointerUp, Submitted};
use crate::{Element, ElementId, Frame, Input, Key, Panel, PointerButton, PointerId, Result, Ui};

/// In the inspector's pixels, at first and at least.
pub(super) const DOCK_WIDTH: f32 = 440.0;
const MIN_DOCK_WIDTH: f32 = 340.0;
/// The most of the window that the dock takes.
const MAX_DOCK_SHARE: f32 = 0.8;

/// The tree and the pages follow a panel that keeps changing this often. The highlight follows every frame.
const REFRESH_INTERVAL: Duration = Duration::from_millis(100);

pub(super) struct Tools {
    pub panel: Panel,
    pub has_keyboard: bool,
    outline: Outline,
    pages: Pages,
    highlight: Highlight,
    screen_bar: Option<ScreenBar>,
    dock: Dock,
    shown_dock: Option<Dock>,
    /// Whether the panel's clock is the inspector's.
    has_lent_clock: bool,
    /// The inspected panel's count of edits, as last seen.
    edits: u64,
    /// Whether the inspected panel has changed since the last refresh, and how long ago that was.
    is_behind: bool,
    since_refresh: Duration,
}

#[derive(Clone, Copy, PartialEq)]
struct Dock {
    width: f32,
    is_left: bool,
    is_picking: bool,
}

impl Tools {
    pub fn open(ui: &mut Ui, screen: Option<&mut Screen>) -> Result<Self> {
        let bytes = &include_bytes!(concat!(env!("OUT_DIR"), "/inspector.uitk"))[..];
        let mut panel = Panel::new(Bundle::from_bytes(bytes)?);
        panel.add_document("inspector.uxml")?;
        // Menus and tooltips lie outside the document.
        let root = panel.root();
        panel.edit(root)?.add_sheet("inspector.uss")?;
        for icon in ["pick", "flip", "close", "rotate"] {
            let button = panel.find(icon)?;
            panel.edit(button)?.style().background_image(icon);
        }
        let grip = panel.find("grip")?;
        panel.on(grip, move |(), cx, press: &PointerDown| {
            cx.edit(grip)?.capture_pointer(press.pointer);
            Ok(())
        });
        panel.on(grip, move |(), cx, release: &PointerUp| {
            cx.edit(grip)?.release_pointer(release.pointer);
            Ok(())
        });
        #[cfg(feature = "system-clipboard")]
        if let Some(clipboard) = crate::SystemClipboard::open() {
            panel.set_clipboard(clipboard);
        }

        // On wasm32 `Instant` panics, so there only the host can give a clock.
        let has_lent_clock = !cfg!(target_family = "wasm") && ui.stopwatch.clock.is_none();
        if has_lent_clock {
            let start = std::time::Instant::now();
            ui.set_clock(move || start.elapsed());
        }
        Ok(Self {
            outline: Outline::new(&mut panel, ui)?,
            pages: Pages::new(&mut panel)?,
            highlight: Highlight::new(&panel)?,
            screen_bar: screen.map(|screen| ScreenBar::new(&mut panel, screen, ui)).transpose()?,
            panel,
            has_keyboard: false,
            dock: Dock { width: DOCK_WIDTH, is_left: false, is_picking: false },
            shown_dock: None,
            has_lent_clock,
            edits: ui.edits,
            is_behind: false,
            since_refresh: Duration::ZERO,
        })
    }

    /// Leaves the inspected panel as it was found.
    pub fn close(self, ui: &mut Ui) {
        self.pages.release_states(ui);
        if self.has_lent_clock {
            ui.clear_clock();
        }
    }

    pub fn selected(&self) -> Option<ElementId> {
        self.outline.path.first().copied()
    }

    /// Selects an element and shows it in its place in the tree.
    pub fn reveal(&mut self, ui: &Ui, element: ElementId) {
        if let Some(element) = ui.get(element).ok().filter(|element| element.is_attached()) {
            _ = self.panel.find("search").and_then(|search| self.panel.set_value(search, ""));
            self.outline.select(element);
            self.outline.search(ui, "");
        }
    }

    fn window_width(&self) -> f32 {
        self.panel.size()[0] as f32 / self.panel.scale()
    }

    pub fn dock_width(&self) -> f32 {
        self.dock.width.max(MIN_DOCK_WIDTH).min(self.window_width() * MAX_DOCK_SHARE).round()
    }

    pub fn set_picking(&mut self, is_picking: bool) {
        self.dock.is_picking = is_picking;
        self.has_keyboard |= is_picking;
    }

    pub fn set_keyboard(&mut self, has_keyboard: bool) {
        self.has_keyboard = has_keyboard;
        if !has_keyboard {
            self.panel.blur();
        }
    }

    /// Whether a pointer at this physical position is the inspector's.
    pub fn wants_pointer_at(&self, position: [f32; 2]) -> bool {
        self.dock.is_picking || self.panel.pick_physical(position.into()).is_some()
    }

    /// What a press at a physical position of the window would pick.
    fn pick<'a>(&self, ui: &'a Ui, position: [f32; 2], placement: Placement) -> Option<Element<'a>> {
        let is_over_panel = self.dock.is_picking && self.panel.pick_physical(position.into()).is_none();
        highlight::element_at(ui, placement.to_panel(position)).filter(|_| is_over_panel)
    }

    /// Returns whether the inspector is to stay open.
    pub fn input(&mut self, input: Input, ui: &mut Ui, screen: Option<&mut Screen>) -> Result<bool> {
        let placement = screen.as_ref().map_or_else(Placement::default, |screen| screen.placement);
        if let Input::PointerDown(_, position, PointerButton::Primary) = input
            && let Some(picked) = self.pick(ui, position, placement)
        {
            self.reveal(ui, picked.id());
            self.dock.is_picking = false;
            return self.panel.focus(self.outline.list).map(|()| true);
        } else if input == Input::KeyDown(Key::Escape) && std::mem::take(&mut self.dock.is_picking) {
            return Ok(true);
        }
        // The rows must be those that the input is aimed at, even if no frame has run since the last.
        if self.outline.is_stale {
            self.outline.refresh(&mut self.panel, ui)?;
            (self.is_behind, self.since_refresh) = (true, REFRESH_INTERVAL);
        }
        self.panel.input(input);
        self.react(ui, screen)
    }

    fn react(&mut self, ui: &mut Ui, screen: Option<&mut Screen>) -> Result<bool> {
        let own = &mut *self.panel;
        let (clicks, changes) = (own.drain::<Clicked>(), own.drain::<Changed<String>>());
        if let Some((bar, screen)) = self.screen_bar.as_ref().zip(screen) {
            bar.react(&clicks, &changes, screen, ui);
        }
        self.outline.is_stale |= !(clicks.is_empty() && changes.is_empty());
        for (field, Changed { new, .. }) in changes {
            match own.get(field)?.name() {
                "search" => self.outline.search(ui, &new),
                "filter" => self.pages.filter = new.trim().to_lowercase(),
                _ => {}
            }
        }
        for (field, Submitted) in own.drain() {
            if let Some(first) =
                self.outline.element_in_row(ui, 0).filter(|_| own.find("search").ok() == Some(field))
            {
                self.outline.select(first);
                own.focus(self.outline.list)?;
            }
        }
        let presses = own.drain();
        self.outline.react(own, ui, &presses)?;

        for (target, PointerMove(moved)) in own.drain() {
            if own.get(target).is_ok_and(|target| target.name() == "grip" && target.has_pointer_capture()) {
                let ([x, _], window) = (moved.position, own.size()[0] as f32 / own.scale());
                self.dock.width = if self.dock.is_left { x } else { window - x };
            }
        }
        for (button, Clicked) in clicks {
            let (button, selected) = (own.get(button)?, self.outline.selected(ui).map(Element::id));
            match button.name() {
                "close" => return Ok(false),
                "pick" => self.dock.is_picking ^= true,
                "flip" => self.dock.is_left ^= true,
                _ => self.pages.click(button, ui, selected),
            }
        }
        Ok(true)
    }

    /// Follows a frame of the inspected panel, and runs the inspector's own.
    pub fn update(
        &mut self,
        ui: &Ui,
        screen: Option<&Screen>,
        frame: &Frame,
        elapsed: Duration,
    ) -> Result<Frame> {
        self.is_behind |=
            self.pages.timeline.record(frame) | (std::mem::replace(&mut self.edits, ui.edits) != ui.edits);
        self.since_refresh = self.since_refresh.saturating_add(elapsed);
        if self.outline.is_stale || self.is_behind && self.since_refresh >= REFRESH_INTERVAL {
            self.refresh(ui)?;
        }
        self.show_dock()?;
        if let Some((bar, screen)) = self.screen_bar.as_mut().zip(screen) {
            bar.show(&mut self.panel, screen, ui)?;
        }
        let placement = screen.map_or_else(Placement::default, |screen| screen.placement);
        let target = self.highlighted(ui, placement);
        self.highlight.show(&mut self.panel, target, placement)?;

        // Which rows are in view, and how large the label is, is known only after layout.
        let first = self.panel.update(elapsed);
        if !self.panel.drain::<BindRow>().is_empty() {
            self.outline.fill_rows(&mut self.panel, ui)?;
        }
        let (dock, window) = (self.dock_width(), self.window_width());
        let free = if self.dock.is_left { [dock, window] } else { [0.0, window - dock] };
        self.highlight.place_label(&mut self.panel, free)?;
        let mut own = self.panel.update(Duration::ZERO);
        own.needs_redraw |= first.needs_redraw;
        let refresh = self.is_behind.then(|| REFRESH_INTERVAL.saturating_sub(self.since_refresh));
        own.next_timer = own.next_timer.into_iter().chain(refresh).min();
        Ok(own)
    }

    fn refresh(&mut self, ui: &Ui) -> Result {
        (self.is_behind, self.since_refresh) = (false, Duration::ZERO);
        self.outline.refresh(&mut self.panel, ui)?;
        self.outline.fill_rows(&mut self.panel, ui)?;
        self.pages.show(&mut self.panel, ui.get(self.outline.path[0])?)
    }

    fn show_dock(&mut self) -> Result {
        let dock = Dock { width: self.dock_width(), ..self.dock };
        if self.shown_dock.replace(dock) != Some(dock) {
            let own = &mut *self.panel;
            own.edit(own.find("dock")?)?.style().width(dock.width);
            own.edit(own.find("window")?)?.set_class("flipped", dock.is_left);
            own.edit(own.find("pick")?)?.set_checked(dock.is_picking);
        }
        Ok(())
    }

    /// The element to mark, and whether with all its boxes.
    fn highlighted<'a>(&self, ui: &'a Ui, placement: Placement) -> Option<(Element<'a>, bool)> {
        let own = &self.panel;
        let mouse = own.pointer_position(PointerId::Mouse).map(|at| at.map(|side| side * own.scale()));
        let picked = mouse.filter(|_| self.dock.is_picking).and_then(|at| self.pick(ui, at, placement));
        let selected = || self.outline.selected(ui).filter(|_| self.has_keyboard && !self.dock.is_picking);
        let pointed_at = picked.or_else(|| self.outline.hovered(own, ui)).map(|element| (element, true));
        pointed_at.or_else(|| Some((selected()?, self.pages.current == Page::Layout)))
    }
}
