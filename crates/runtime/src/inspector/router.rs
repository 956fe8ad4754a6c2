//! Deciding whether an input is the inspector's or the game's.

use smallvec::SmallVec;

use super::Inspector;
use crate::{Input, Key, Modifiers, PointerButton, PointerId, Ui};

const TOGGLE: Key = Key::Function(12);

#[derive(Default)]
pub(super) struct Router {
    pub has_mouse: bool,
    modifiers: Modifiers,
    /// The buttons that are down, each with whether the inspector got the press. A gesture ends where it began.
    presses: SmallVec<[(PointerId, PointerButton, bool); 4]>,
    /// The keys that went down in the game, which has to see them go up.
    game_keys: SmallVec<[Key; 4]>,
    is_toggle_held: bool,
}

/// What becomes of an input.
pub(crate) struct Routed {
    /// Whether the inspector took it.
    pub is_taken: bool,
    /// What the inspected panel is to be fed.
    pub for_panel: Option<Input>,
}

impl Routed {
    const TAKEN: Self = Self { is_taken: true, for_panel: None };

    fn passed_on(input: Input) -> Self {
        Self { is_taken: false, for_panel: Some(input) }
    }
}

impl Inspector {
    pub(crate) fn route(&mut self, input: Input, ui: &mut Ui) -> Routed {
        let router = &mut self.router;
        let starts_picking = router.modifiers.has_command() && router.modifiers.contains(Modifiers::SHIFT);
        let starts_picking = starts_picking && input == Input::KeyDown(Key::Character('c'));
        match input {
            Input::KeyDown(TOGGLE) => self.is_open ^= !std::mem::replace(&mut router.is_toggle_held, true),
            Input::KeyUp(TOGGLE) => router.is_toggle_held = false,
            Input::Modifiers(held) => router.modifiers = held,
            _ => self.is_open |= starts_picking,
        }
        self.catch_up(ui);

        let has_keyboard = self.tools.as_ref().is_some_and(|tools| tools.has_keyboard);
        let game_keys = &mut self.router.game_keys;
        match input {
            Input::KeyDown(TOGGLE) | Input::KeyUp(TOGGLE) => Routed::TAKEN,
            _ if starts_picking => {
                self.tools.iter_mut().for_each(|tools| tools.set_picking(true));
                Routed::TAKEN
            }
            Input::PointerMove(id, at) | Input::PointerDown(id, at, _) | Input::PointerUp(id, at, _) => {
                self.route_pointer(input, id, at, ui)
            }
            Input::PointerCancel(_) | Input::PointerLeave(_) | Input::Modifiers(_) => {
                self.router.presses.retain(|(id, ..)| input != Input::PointerCancel(*id));
                self.router.has_mouse &= input != Input::PointerLeave(PointerId::Mouse);
                self.feed(input.clone(), ui);
                Routed::passed_on(input)
            }
            Input::Wheel(_) if self.router.has_mouse && self.is_open => self.feed(input, ui),
            Input::KeyUp(key) if game_keys.contains(&key) => {
                game_keys.retain(|held| *held != key);
                Routed::passed_on(input)
            }
            Input::KeyDown(_)
            | Input::KeyUp(_)
            | Input::Text(_)
            | Input::Composition(..)
            | Input::ReplaceText(_)
                if has_keyboard =>
            {
                self.feed(input, ui)
            }
            Input::KeyDown(key) if !game_keys.contains(&key) => {
                game_keys.push(key);
                Routed::passed_on(input)
            }
            _ => Routed::passed_on(input),
        }
    }

    fn route_pointer(&mut self, mut input: Input, id: PointerId, position: [f32; 2], ui: &mut Ui) -> Routed {
        let in_panel = self.placement().to_panel(position);
        let presses = &mut self.router.presses;
        let gesture = presses.iter().find(|(held, ..)| *held == id).map(|(.., is_ours)| *is_ours);
        let is_ours = gesture
            .unwrap_or_else(|| self.tools.as_ref().is_some_and(|tools| tools.wants_pointer_at(position)));
        if let Input::PointerDown(.., button) | Input::PointerUp(.., button) = input {
            presses.retain(|(held, held_button, _)| (*held, *held_button) != (id, button));
        }
        if let Input::PointerDown(.., button) = input {
            presses.push((id, button, is_ours));
            self.tools.iter_mut().for_each(|tools| tools.set_keyboard(is_ours));
        }
        let has_crossed =
            id == PointerId::Mouse && std::mem::replace(&mut self.router.has_mouse, is_ours) != is_ours;

        if is_ours {
            self.feed(input, ui);
            return Routed { is_taken: true, for_panel: has_crossed.then_some(Input::PointerLeave(id)) };
        }
        if has_crossed {
            self.feed(Input::PointerLeave(id), ui);
        }
        if let Input::PointerMove(_, at) | Input::PointerDown(_, at, _) | Input::PointerUp(_, at, _) =
            &mut input
        {
            *at = in_panel;
        }
        Routed::passed_on(input)
    }

    fn feed(&mut self, input: Input, ui: &mut Ui) -> Routed {
        if let Some(tools) = &mut self.tools {
            match tools.input(input, ui, self.screen.as_mut()) {
                Ok(stays_open) => self.is_open &= stays_open,
                Err(error) => tools.report(error),
            }
        }
        Routed::TAKEN
    }
}
