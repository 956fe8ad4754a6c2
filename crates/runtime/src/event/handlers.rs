//! The game's handlers. They live outside the tree, so that neither it nor the controls know the game's type.

use std::any::{Any, TypeId};
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Event;
use super::context::{Context, EventContext, Phase, Stop};
use super::dispatch::Listener;
use crate::tree::Flags;
use crate::{ElementId, Result, Ui};

/// A handle to a handler, for [`Panel::off`](crate::Panel::off).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HandlerId {
    element: ElementId,
    serial: u64,
}

type Callback<Game> = dyn FnMut(&mut Game, &mut Context<Game>, &dyn Any) -> Result + Send;

struct Handler<Game> {
    serial: u64,
    event: TypeId,
    phase: Phase,
    /// Taken out while it runs.
    callback: Option<Box<Callback<Game>>>,
}

pub(crate) struct Handlers<Game> {
    /// Each list is in the order of registration, and so of the serial numbers.
    by_element: FxHashMap<ElementId, Vec<Handler<Game>>>,
    next_serial: u64,
}

impl<Game> Default for Handlers<Game> {
    fn default() -> Self {
        Self { by_element: FxHashMap::default(), next_serial: 0 }
    }
}

impl<Game> Handlers<Game> {
    pub(crate) fn add<E: Event>(
        &mut self,
        ui: &mut Ui,
        element: ElementId,
        phase: Phase,
        mut handler: impl FnMut(&mut Game, &mut Context<Game>, &E) -> Result + Send + 'static,
    ) -> HandlerId {
        let serial = self.next_serial;
        self.next_serial += 1;
        if let Ok(node) = ui.tree.resolve(element) {
            ui.tree[node].flags.insert(Flags::HAS_HANDLERS);
            let callback: Box<Callback<Game>> = Box::new(move |game, cx, event| {
                event.downcast_ref().map_or(Ok(()), |event| handler(game, cx, event))
            });
            let handler = Handler { serial, event: TypeId::of::<E>(), phase, callback: Some(callback) };
            self.by_element.entry(element).or_default().push(handler);
        }
        HandlerId { element, serial }
    }

    pub(crate) fn remove(&mut self, id: HandlerId) {
        if let Some(handlers) = self.by_element.get_mut(&id.element)
            && let Ok(position) = handlers.binary_search_by_key(&id.serial, |handler| handler.serial)
        {
            handlers.remove(position);
        }
    }

    pub(crate) fn drop_orphans(&mut self, ui: &mut Ui) {
        for element in ui.events.orphaned_handlers.drain(..) {
            self.by_element.remove(&element);
        }
    }

    /// Those of an element's handlers that have one of these serial numbers.
    fn among(&mut self, element: ElementId, serials: Range<u64>) -> impl Iterator<Item = &mut Handler<Game>> {
        let handlers = self.by_element.get_mut(&element).map_or(&mut [][..], Vec::as_mut_slice);
        let first = handlers.partition_point(|handler| handler.serial < serials.start);
        handlers[first..].iter_mut().take_while(move |handler| handler.serial < serials.end)
    }
}

/// The handlers, with the state that they are lent for one call on the panel.
pub(crate) struct Lent<'a, Game> {
    pub handlers: &'a mut Handlers<Game>,
    pub game: &'a mut Game,
}

impl<Game> Listener for Lent<'_, Game> {
    fn call(&mut self, cx: &mut EventContext, event: &dyn Any) {
        let (element, phase) = (cx.current(), cx.progress.phase);
        // Handlers may add and remove others. Those added now wait for the next event.
        let mut serials = 0..self.handlers.next_serial;
        let hears = |handler: &&mut Handler<Game>| (handler.event, handler.phase) == (event.type_id(), phase);
        while cx.progress.stop != Stop::AtOnce && cx.ui.tree.resolve(element).is_ok() {
            let Some(handler) = self.handlers.among(element, serials.clone()).find(hears) else { return };
            let serial = handler.serial;
            serials.start = serial + 1;
            let Some(mut callback) = handler.callback.take() else { continue };
            let event_context = EventContext { ui: cx.ui, progress: cx.progress };
            let outcome =
                callback(self.game, &mut Context { event: event_context, handlers: self.handlers }, event);
            cx.ui.report_failure(element, outcome);
            if let Some(handler) = self.handlers.among(element, serial..serial + 1).next() {
                handler.callback = Some(callback);
            }
        }
    }
}
