//! Keys, typed text and navigation, which go to the focused element.

use super::{Direction, Key, Modifiers};
use crate::event::dispatch::Dispatcher;
use crate::event::*;

impl Dispatcher<'_> {
    /// Returns whether a control or a handler stopped the event.
    pub(super) fn dispatch_to_focus(&mut self, event: impl Event) -> bool {
        self.dispatch(self.ui.focused().unwrap_or(self.ui.root()), event)
    }

    /// A key that nothing stops goes on as navigation, if it stands for any.
    pub(super) fn key_down(&mut self, key: Key) -> bool {
        let modifiers = self.ui.modifiers;
        self.dispatch_to_focus(KeyDown { key, modifiers })
            || match key {
                Key::ArrowLeft => self.navigate(Direction::Left),
                Key::ArrowRight => self.navigate(Direction::Right),
                Key::ArrowUp => self.navigate(Direction::Up),
                Key::ArrowDown => self.navigate(Direction::Down),
                Key::Tab if modifiers.contains(Modifiers::SHIFT) => self.navigate(Direction::Previous),
                Key::Tab => self.navigate(Direction::Next),
                Key::Enter | Key::Character(' ') => self.dispatch_to_focus(NavigationSubmit),
                Key::Escape => self.dispatch_to_focus(NavigationCancel),
                _ => false,
            }
    }

    /// Focus moves unless the event is stopped.
    pub(super) fn navigate(&mut self, direction: Direction) -> bool {
        let is_taken = self.dispatch_to_focus(NavigationMove { direction, modifiers: self.ui.modifiers })
            || self.ui.move_focus(direction);
        self.flush();
        is_taken
    }
}
