//! The gamepads of the ready-made window.

use std::time::Duration;

use super::TICK;
use crate::Input;
use crate::gamepad::GamepadAdapter;

/// How often to look for a gamepad while there is none.
const SEARCH_INTERVAL: Duration = Duration::from_secs(1);

pub(super) struct Gamepads {
    library: gilrs::Gilrs,
    adapter: GamepadAdapter,
}

impl Gamepads {
    pub fn open() -> Option<Self> {
        let library = gilrs::Gilrs::new().inspect_err(|error| tracing::warn!("no gamepads: {error}")).ok()?;
        Some(Self { library, adapter: GamepadAdapter::default() })
    }

    pub fn poll(&mut self, elapsed: Duration) -> Vec<Input> {
        let mut inputs = self.adapter.advance(elapsed);
        while let Some(event) = self.library.next_event() {
            inputs.extend(self.adapter.translate(event.id, event.event));
        }
        inputs
    }

    /// gilrs cannot wake the event loop.
    pub fn next_poll(&self) -> Duration {
        if self.library.gamepads().next().is_some() { TICK } else { SEARCH_INTERVAL }
    }
}
