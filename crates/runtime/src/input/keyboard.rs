//! Keys, typed text and navigation, which go to the focused element.

use super::{Direction, Key, Modifiers};
use crate::event::dispatch::Dispatcher;
use crate::event::*;
use crate::tree::ROOT;

impl Dispatcher<'_> {
    /// Returns whether a control or a handler stopped the event.
    pub(crate) fn dispatch_to_focus(&mut self, event: impl Event) -> bool {
        let ui = &*self.ui;
        self.dispatch(ui.focused().unwrap_or_else(|| ui.tree.id(ui.trap().unwrap_or(ROOT))), event)
    }

    /// The same, but an open dialog takes the event whatever comes of it.
    pub(super) fn dispatch_navigation(&mut self, event: impl Event) -> bool {
        self.ui.trap().is_some() | self.dispatch_to_focus(event)
    }

    pub(super) fn key_down(&mut self, key: Key) -> bool {
        self.ui.focus_at_key = matches!(key, Key::Character(_)).then(|| self.ui.focused());
        self.dispatch_to_focus(KeyDown { key, modifiers: self.ui.modifiers }) || self.navigate_by_key(key)
    }

    fn navigate_by_key(&mut self, key: Key) -> bool {
        let modifiers = self.ui.modifiers;
        match key {
            Key::ArrowLeft => self.navigate(Direction::Left),
            Key::ArrowRight => self.navigate(Direction::Right),
            Key::ArrowUp => self.navigate(Direction::Up),
            Key::ArrowDown => self.navigate(Direction::Down),
            // Alt+Enter and Ctrl+Tab are the host's shortcuts.
            _ if modifiers.intersects(!Modifiers::SHIFT) => false,
            Key::Tab if modifiers.contains(Modifiers::SHIFT) => self.navigate(Direction::Previous),
            Key::Tab => self.navigate(Direction::Next),
            Key::Enter | Key::Character(' ') => self.dispatch_navigation(NavigationSubmit),
            Key::Escape => self.dispatch_navigation(NavigationCancel),
            _ => false,
        }
    }

    /// Focus moves unless the event is stopped. With nowhere to go, the input is not taken.
    pub(super) fn navigate(&mut self, direction: Direction) -> bool {
        let is_trapped = self.ui.trap().is_some();
        let is_stopped = self.dispatch_to_focus(NavigationMove { direction, modifiers: self.ui.modifiers });
        let has_moved = !is_stopped && self.ui.move_focus(direction);
        self.ui.tooltip.follows_focus |= has_moved;
        self.flush();
        is_stopped || has_moved || is_trapped
    }
}
