//! The panel: a [`Ui`], its handlers, and the two calls that drive them.

use std::fmt;
use std::ops::{Deref, DerefMut};
use std::time::Duration;

use uitk_asset::Bundle;

use crate::event::context::Phase;
use crate::event::dispatch::Dispatcher;
use crate::event::handlers::{Handlers, Lent};
use crate::{Context, ElementId, Event, Frame, HandlerId, Input, MAX_LAYOUT_PASSES, Result, Ui};

/// A surface full of UI. The host feeds it [`Input`], updates it once a frame, and draws its render data.
///
/// All that reads or edits elements is on [`Ui`], which a panel dereferences to. `Game` is the state that
/// handlers are lent; a program that polls with [`Ui::drain`] leaves it out.
pub struct Panel<Game = ()> {
    ui: Ui,
    handlers: Handlers<Game>,
    #[cfg(feature = "inspector")]
    pub(crate) inspector: Option<Box<crate::Inspector>>,
}

impl<Game> Panel<Game> {
    /// An empty panel of 1920 by 1080 pixels, with the built-in theme, that takes its assets from `bundle`.
    pub fn new(bundle: Bundle) -> Self {
        Self {
            ui: Ui::new(bundle),
            handlers: Handlers::default(),
            #[cfg(feature = "inspector")]
            inspector: None,
        }
    }

    /// Calls `handler` for each event of its type that is sent to `element` or bubbles up to it.
    ///
    /// The handler is dropped with the element. An error that it returns becomes a [`Problem`](crate::Problem).
    pub fn on<E: Event>(
        &mut self,
        element: ElementId,
        handler: impl FnMut(&mut Game, &mut Context<Game>, &E) -> Result + Send + 'static,
    ) -> HandlerId {
        self.handlers.add(&mut self.ui, element, Phase::Bubble, handler)
    }

    /// As [`on`](Self::on), but while the event is on its way down, before any control has seen it.
    pub fn on_trickle<E: Event>(
        &mut self,
        element: ElementId,
        handler: impl FnMut(&mut Game, &mut Context<Game>, &E) -> Result + Send + 'static,
    ) -> HandlerId {
        self.handlers.add(&mut self.ui, element, Phase::Trickle, handler)
    }

    /// Drops a handler.
    pub fn off(&mut self, handler: HandlerId) {
        self.handlers.remove(handler);
    }

    /// Dispatches one input, lending `game` to the handlers. Returns whether the UI took it; if not, it is
    /// for a panel below or for the game.
    pub fn input_with(&mut self, input: Input, game: &mut Game) -> bool {
        #[cfg(feature = "inspector")]
        if let Some(inspector) = &mut self.inspector {
            let routed = inspector.route(input, &mut self.ui);
            return routed.is_taken | routed.for_panel.is_some_and(|input| self.take_input(input, game));
        }
        self.take_input(input, game)
    }

    fn take_input(&mut self, input: Input, game: &mut Game) -> bool {
        self.settle(game);
        self.dispatch(game, |dispatcher| {
            let is_taken = dispatcher.input(input);
            dispatcher.run_bindings();
            dispatcher.announce_editing();
            is_taken
        })
    }

    /// Runs a frame, `elapsed` after the last one, lending `game` to the handlers.
    pub fn update_with(&mut self, elapsed: Duration, game: &mut Game) -> Frame {
        #[cfg(feature = "inspector")]
        if let Some(inspector) = &mut self.inspector {
            inspector.catch_up(&mut self.ui);
        }
        let frame = self.dispatch(game, |dispatcher| dispatcher.frame(elapsed));
        #[cfg(feature = "inspector")]
        if let Some(inspector) = &mut self.inspector {
            return inspector.follow(&self.ui, frame, elapsed);
        }
        frame
    }

    /// Catches up with edits, so that input meets the layout that they lead to.
    pub(crate) fn settle(&mut self, game: &mut Game) {
        self.dispatch(game, |dispatcher| {
            dispatcher.flush();
            dispatcher.settle(&mut { MAX_LAYOUT_PASSES });
            dispatcher.ui.check_focus();
            dispatcher.flush();
        });
    }

    pub(crate) fn dispatch<T>(&mut self, game: &mut Game, run: impl FnOnce(&mut Dispatcher) -> T) -> T {
        let listener = &mut Lent { handlers: &mut self.handlers, game };
        let result = run(&mut Dispatcher { ui: &mut self.ui, listener });
        self.handlers.drop_orphans(&mut self.ui);
        result
    }
}

impl Panel {
    /// [`input_with`](Self::input_with), for a panel whose handlers need no state.
    pub fn input(&mut self, input: Input) -> bool {
        self.input_with(input, &mut ())
    }

    /// [`update_with`](Self::update_with), for a panel whose handlers need no state.
    pub fn update(&mut self, elapsed: Duration) -> Frame {
        self.update_with(elapsed, &mut ())
    }
}

impl<Game> fmt::Debug for Panel<Game> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Panel").field(&self.ui).finish()
    }
}

impl<Game> Deref for Panel<Game> {
    type Target = Ui;

    fn deref(&self) -> &Ui {
        &self.ui
    }
}

impl<Game> DerefMut for Panel<Game> {
    fn deref_mut(&mut self) -> &mut Ui {
        &mut self.ui
    }
}
