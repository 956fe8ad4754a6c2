//! Several panels on one screen.

use std::time::Duration;

use smallvec::SmallVec;
use uitk_asset::Cursor;

use crate::{Frame, Input, Panel, PointerId, Ui};

/// Panels that share a screen, borrowed to be fed and updated as one.
///
/// They lie by their [sorting order](Ui::set_sorting_order), and of equals the later is on top. Input that
/// one does not take goes on to the next. A stack holds nothing of its own, so make one when it is needed:
///
/// ```
/// # use uitk::{Bundle, Input, Panel, Stack};
/// # let (mut hud, mut menu) = (Panel::new(Bundle::default()), Panel::new(Bundle::default()));
/// let is_taken = Stack::new([&mut hud, &mut menu]).input(Input::Submit);
/// # assert!(!is_taken);
/// ```
pub struct Stack<'a, Game = ()> {
    /// The topmost first.
    pub(crate) panels: SmallVec<[&'a mut Panel<Game>; 8]>,
}

impl<'a, Game> From<&'a mut Panel<Game>> for Stack<'a, Game> {
    fn from(panel: &'a mut Panel<Game>) -> Self {
        Self::new([panel])
    }
}

impl<'a, Game> Stack<'a, Game> {
    /// Stacks these panels.
    pub fn new(panels: impl IntoIterator<Item = &'a mut Panel<Game>>) -> Self {
        let mut panels: SmallVec<[_; 8]> = panels.into_iter().collect();
        let order = |ui: &Ui| ui.settings().sorting_order + 0.0;
        panels.sort_by(|a, b| order(a).total_cmp(&order(b)));
        panels.reverse();
        Self { panels }
    }

    /// The panels in the order to draw them: the lowest first.
    pub fn panels(&self) -> impl DoubleEndedIterator<Item = &Panel<Game>> {
        self.panels.iter().rev().map(|panel| &**panel)
    }

    /// Offers an input to the panels until one takes it, and returns whether one did.
    ///
    /// A pointer goes to the panel that has captured it, or else from the top down. Keys and navigation go
    /// first to the topmost panel that has focus, and never below one with an open focus trap.
    pub fn input_with(&mut self, input: Input, game: &mut Game) -> bool {
        match input {
            Input::PointerMove(id, at) | Input::PointerDown(id, at, _) | Input::PointerUp(id, at, _) => {
                self.point(&input, id, at, game)
            }
            Input::PointerCancel(_) | Input::PointerLeave(_) | Input::Modifiers(_) => self
                .panels
                .iter_mut()
                .fold(false, |is_taken, panel| is_taken | panel.input_with(input.clone(), game)),
            Input::Wheel(_) => self.panels.iter_mut().any(|panel| panel.input_with(input.clone(), game)),
            _ => self.send_to_focus(&input, game),
        }
    }

    /// Updates every panel. The frame asks for whatever any of them does, and has the sum of their counters.
    pub fn update_with(&mut self, elapsed: Duration, game: &mut Game) -> Frame {
        let captor = self.captor(PointerId::Mouse);
        let (mut frame, mut is_covered) = (Frame::default(), captor.is_some());
        for (position, panel) in self.panels.iter_mut().enumerate() {
            panel.cover_mouse(is_covered && captor != Some(position));
            frame = frame.joined(panel.update_with(elapsed, game));
            is_covered |= panel.cursor().is_some();
        }
        frame
    }

    /// The cursor of the panel that has the mouse, if one has.
    pub fn cursor(&self) -> Option<&Cursor> {
        self.panel_with_mouse()?.cursor()
    }

    pub(crate) fn panel_with_mouse(&self) -> Option<&Panel<Game>> {
        self.panels().rfind(|panel| panel.cursor().is_some())
    }

    /// The panel that gets keys first, if any has focus.
    pub fn focused_panel(&self) -> Option<&Panel<Game>> {
        let reached = self.panels[..self.keyboard_reach()].iter();
        reached.map(|panel| &**panel).find(|panel| panel.focused().is_some())
    }

    fn captor(&self, pointer: PointerId) -> Option<usize> {
        self.panels.iter().position(|panel| panel.pointer_capture(pointer).is_some())
    }

    /// How many panels from the top can get keys.
    fn keyboard_reach(&self) -> usize {
        self.panels.iter().position(|panel| panel.trap().is_some()).map_or(self.panels.len(), |trap| trap + 1)
    }

    fn point(&mut self, input: &Input, pointer: PointerId, position: [f32; 2], game: &mut Game) -> bool {
        let captor = self.captor(pointer);
        let (mut is_taken, mut is_covered, mut is_below_trap) = (false, false, false);
        for (index, panel) in self.panels.iter_mut().enumerate() {
            if captor.map_or(!is_covered, |captor| captor == index) {
                if pointer == PointerId::Mouse {
                    panel.cover_mouse(false);
                }
                is_taken = panel.input_with(input.clone(), game);
                is_covered = is_taken || panel.pick_physical(position.into()).is_some();
            } else {
                // Under a dialog, focus stays where it will be wanted again.
                if matches!(input, Input::PointerDown(..)) && !is_below_trap {
                    panel.blur();
                }
                let is_release = matches!(input, Input::PointerUp(..));
                panel.dispatch(game, |dispatcher| dispatcher.pass_over(pointer, position, is_release));
            }
            is_below_trap |= panel.trap().is_some();
        }
        is_taken
    }

    fn send_to_focus(&mut self, input: &Input, game: &mut Game) -> bool {
        self.panels.iter_mut().for_each(|panel| panel.settle(game));
        let mut order: SmallVec<[_; 8]> = (0..self.keyboard_reach()).collect();
        order.sort_by_key(|index| {
            self.panels[*index].focused().is_none() && self.panels[*index].trap().is_none()
        });
        order.iter().enumerate().any(|(tried, index)| {
            let had_focus = self.panels[*index].focused().is_some();
            let is_taken = self.panels[*index].input_with(input.clone(), game);
            // Navigation that ran out of one panel has gone on in this one.
            if !had_focus && self.panels[*index].focused().is_some() {
                order[..tried].iter().for_each(|earlier| self.panels[*earlier].blur());
            }
            is_taken
        })
    }
}

impl Stack<'_> {
    /// [`input_with`](Self::input_with), for panels whose handlers need no state.
    pub fn input(&mut self, input: Input) -> bool {
        self.input_with(input, &mut ())
    }

    /// [`update_with`](Self::update_with), for panels whose handlers need no state.
    pub fn update(&mut self, elapsed: Duration) -> Frame {
        self.update_with(elapsed, &mut ())
    }
}

impl Ui {
    /// Sets where the panel lies in a [`Stack`]: a higher one is on top.
    pub fn set_sorting_order(&mut self, order: f32) {
        self.settings.sorting_order = order;
    }
}
