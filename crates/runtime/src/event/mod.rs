//! The events that handlers receive, and that [`Ui::drain`](crate::Ui::drain) hands out.
//!
//! An event trickles from the panel's root down to its target, then bubbles back up; its [`Route`] says
//! which of the two it does. The target always takes part in both.

pub(crate) mod context;
pub(crate) mod dispatch;
pub(crate) mod handlers;
mod motion;
pub(crate) mod queue;

use std::any::Any;
use std::ops::{Deref, Range};
use std::time::Duration;

use uitk_asset::{Name, Property};

pub use crate::control::collection::events::*;
pub use crate::reload::Reloaded;
use crate::{Direction, ElementId, Key, Modifiers, PointerButton, PointerId, Rect, TimerId};

/// A type that can be sent to an element. Implement it for events of your own.
pub trait Event: Any + Clone + Send {
    /// How it travels.
    const ROUTE: Route = Route::TRICKLES.union(Route::BUBBLES).union(Route::POLLED);
}

bitflags::bitflags! {
    /// Who sees an event besides its target.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Route: u8 {
        /// The ancestors' trickle handlers, from the root down.
        const TRICKLES = 1;
        /// The ancestors' controls and ordinary handlers, up to the root.
        const BUBBLES = 1 << 1;
        /// Not the disabled elements, the target included.
        const SKIPS_DISABLED = 1 << 2;
        /// [`Ui::drain`](crate::Ui::drain).
        const POLLED = 1 << 3;
    }
}

/// What every pointer event carries.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PointerData {
    /// Which pointer.
    pub pointer: PointerId,
    /// Where it is in the panel, in UI pixels.
    pub position: [f32; 2],
    /// The button that went down or up, if one did.
    pub button: Option<PointerButton>,
    /// 1 for a single click, 2 for a double one, and so on; 0 before any press.
    pub click_count: u32,
    /// The modifier keys that are held.
    pub modifiers: Modifiers,
}

macro_rules! routes {
    ($($event:ident: $($flag:ident)*;)*) => {$(
        impl Event for $event {
            const ROUTE: Route = Route::empty() $(.union(Route::$flag))*;
        }
    )*};
}

macro_rules! pointer_events {
    ($($(#[$doc:meta])* $event:ident: $($flag:ident)*;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct $event(pub PointerData);

        impl Deref for $event {
            type Target = PointerData;

            fn deref(&self) -> &PointerData {
                &self.0
            }
        }

        routes! { $event: POLLED $($flag)*; }
    )*};
}

pointer_events! {
    /// A button went down, or a finger touched.
    PointerDown: TRICKLES BUBBLES SKIPS_DISABLED;
    /// A button went up, or a finger lifted.
    PointerUp: TRICKLES BUBBLES SKIPS_DISABLED;
    /// The system took the pointer away in the middle of a gesture.
    PointerCancel: TRICKLES BUBBLES SKIPS_DISABLED;
    /// A pointer moved.
    PointerMove: TRICKLES BUBBLES;
    /// A pointer is about to move with its primary button held. The target is the holder of its capture, or
    /// else what it pressed. A ScrollView around that takes a touch over, unless this is stopped.
    PointerDrag: TRICKLES BUBBLES;
    /// The target became the topmost element under a pointer.
    PointerOver: TRICKLES BUBBLES;
    /// It stopped being that.
    PointerOut: TRICKLES BUBBLES;
    /// A pointer came over the target or one of its descendants.
    PointerEnter: TRICKLES;
    /// It is over none of them any more.
    PointerLeave: TRICKLES;
    /// The target captured a pointer.
    PointerCapture: TRICKLES BUBBLES;
    /// It lost the capture.
    PointerCaptureOut: TRICKLES BUBBLES;
    /// The primary button went down and up on the target, which can be any element.
    Click: TRICKLES BUBBLES SKIPS_DISABLED;
}

/// A Button was activated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clicked;

/// Layout changed the target's size or its place in its parent. Handlers may change layout again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GeometryChanged {
    /// The rectangle before, relative to the parent; zero if the element was not displayed.
    pub old: Rect,
    /// The rectangle now.
    pub new: Rect,
}

/// The custom properties declared on the target may have changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CustomStyleResolved;

macro_rules! transition_events {
    ($($(#[$doc:meta])* $event:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct $event {
            /// The longhand that is animated.
            pub property: Property,
            /// How many seconds of the transition had run, not counting its delay.
            pub elapsed: f32,
        }

        routes! { $event: BUBBLES POLLED; }
    )*};
}

transition_events! {
    /// A transition was created, and its delay begins.
    TransitionRun;
    /// A transition's delay is over.
    TransitionStart;
    /// A transition reached its end.
    TransitionEnd;
    /// A transition was interrupted.
    TransitionCancel;
}

macro_rules! animation_events {
    ($($(#[$doc:meta])* $event:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $event {
            /// The name of the `@keyframes`.
            pub name: Name,
            /// How many seconds of the animation had run, not counting its delay or pauses.
            pub elapsed: f32,
        }

        routes! { $event: BUBBLES POLLED; }
    )*};
}

animation_events! {
    /// An animation's delay is over.
    AnimationStart;
    /// An animation began an iteration other than its first. A long frame sends one for several.
    AnimationIteration;
    /// An animation reached its end.
    AnimationEnd;
    /// An animation was removed before its end.
    AnimationCancel;
}

routes! {
    Clicked: TRICKLES POLLED SKIPS_DISABLED;
    GeometryChanged: ;
    CustomStyleResolved: ;
}

/// The user changed the value of the target, which is a field. A handler on a container also hears the
/// fields inside it whose values are of this type.
#[derive(Clone, Debug, PartialEq)]
pub struct Changed<T> {
    /// The value before.
    pub old: T,
    /// The value now.
    pub new: T,
}

impl<T: Clone + Send + 'static> Event for Changed<T> {}

macro_rules! plain_events {
    ($($(#[$doc:meta])* $event:ident $({ $($(#[$field_doc:meta])* $field:ident: $type:ty,)* })? [$($flag:ident)*])*) => {$(
        plain_events!(@declare $(#[$doc])* $event $({ $($(#[$field_doc])* pub $field: $type,)* })?);
        routes! { $event: $($flag)*; }
    )*};
    (@declare $(#[$doc:meta])* $event:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $event;
    };
    (@declare $(#[$doc:meta])* $event:ident $fields:tt) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $event $fields
    };
}

plain_events! {
    /// Follows each [`Changed`], for whoever does not know the value's type.
    ValueChanged [BUBBLES POLLED]
    /// Style and layout are up to date. See [`await_layout`](crate::ElementMut::await_layout).
    LayoutSettled []
    /// The offset of the target, a ScrollView or a Scroller, has changed.
    Scrolled [POLLED]
    /// The user changed a bound field, and with it the target's data.
    DataEdited {
        /// Where in the data, such as `audio.volume`.
        path: String,
    } [BUBBLES POLLED]
    /// The wheel turned over the target. Stop it to say that something scrolled.
    Wheel {
        /// In lines; positive is toward later content.
        delta: [f32; 2],
        /// The modifier keys that are held.
        modifiers: Modifiers,
    } [TRICKLES BUBBLES SKIPS_DISABLED POLLED]
    /// A key went down or repeated. Unless this is stopped, arrows, Tab, Enter, Space and Escape then navigate.
    KeyDown {
        /// Which key.
        key: Key,
        /// The modifier keys that are held.
        modifiers: Modifiers,
    } [TRICKLES BUBBLES SKIPS_DISABLED POLLED]
    /// A key went up.
    KeyUp {
        /// Which key.
        key: Key,
        /// The modifier keys that are held.
        modifiers: Modifiers,
    } [TRICKLES BUBBLES SKIPS_DISABLED POLLED]
    /// Text was typed, or an input method committed it.
    TextInput {
        /// The text.
        text: String,
    } [TRICKLES BUBBLES SKIPS_DISABLED POLLED]
    /// An input method's unfinished text changed.
    Composition {
        /// The text, which is empty once composing is over.
        text: String,
        /// The bytes of it that are selected, or the caret.
        cursor: Option<Range<usize>>,
    } [TRICKLES BUBBLES SKIPS_DISABLED POLLED]
    /// An on-screen keyboard handed back the whole text of the field that is being edited.
    ReplaceText {
        /// The text.
        text: String,
    } [TRICKLES BUBBLES SKIPS_DISABLED POLLED]
    /// The user changed the text of the target, a text or numeric field, even if not yet its value.
    TextEdited [BUBBLES POLLED]
    /// The user confirmed the text of the target, a text or numeric field, as with Enter.
    Submitted [BUBBLES POLLED]
    /// The target began to take typed text. [`Ui::text_editing`](crate::Ui::text_editing) tells more.
    EditingStarted [BUBBLES POLLED]
    /// The target no longer takes typed text. If it has left the panel, the target is the panel's root.
    EditingStopped [BUBBLES POLLED]
    /// The user wants to move. Unless this is stopped, focus then does.
    NavigationMove {
        /// Where to.
        direction: Direction,
        /// The modifier keys that are held.
        modifiers: Modifiers,
    } [TRICKLES BUBBLES SKIPS_DISABLED POLLED]
    /// Enter, Space, or a gamepad's south button.
    NavigationSubmit [TRICKLES BUBBLES SKIPS_DISABLED POLLED]
    /// Escape, or a gamepad's east button.
    NavigationCancel [TRICKLES BUBBLES SKIPS_DISABLED POLLED]
    /// The target lost focus.
    FocusOut {
        /// The element that has it now.
        next: Option<ElementId>,
    } [TRICKLES BUBBLES POLLED]
    /// The target gained focus.
    FocusIn {
        /// The element that had it.
        previous: Option<ElementId>,
    } [TRICKLES BUBBLES POLLED]
    /// The target, an element or a composite around one, is no longer `:focus`.
    Blur [TRICKLES POLLED]
    /// The target became `:focus`.
    Focus [TRICKLES POLLED]
    /// The target joined the panel. It has no style or layout yet.
    AttachToPanel []
    /// The target left the panel, and still exists.
    DetachFromPanel []
    /// Children were added to the target, which is watched, or taken out, or reordered. One event stands for
    /// all such changes since the last.
    ChildrenChanged []
    /// The target's text changed, and one of its parts shows that.
    PartTextChanged []
    /// The user wants to close the target, a Tab. Stop this on the Tab to keep it.
    TabClosing [TRICKLES BUBBLES POLLED]
    /// The user closed a tab of the target, a TabView.
    TabClosed {
        /// The Tab, which has been removed.
        tab: ElementId,
        /// Where it was among the tabs.
        index: usize,
    } [TRICKLES BUBBLES POLLED]
    /// The user dragged a tab of the target, a TabView, to another place.
    TabReordered {
        /// Where it was among the tabs.
        from: usize,
        /// Where it is now.
        to: usize,
    } [TRICKLES BUBBLES POLLED]
    /// One of the target's timers is due.
    Tick {
        /// Which timer.
        timer: TimerId,
        /// The time since it last ran, or was started.
        elapsed: Duration,
    } [POLLED]
}
