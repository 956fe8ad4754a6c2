//! What the host feeds to a panel.

mod pick;
mod pointer;

pub(crate) use pointer::Pointers;

/// One input from the host. Positions are physical pixels from the panel's top left corner.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Input {
    /// A pointer is now at this position.
    PointerMove(PointerId, [f32; 2]),
    /// A button went down, or a finger touched, at this position.
    PointerDown(PointerId, [f32; 2], PointerButton),
    /// A button went up, or a finger lifted, at this position.
    PointerUp(PointerId, [f32; 2], PointerButton),
    /// The system took a pointer away, or the window lost focus: its gesture ends with no click.
    PointerCancel(PointerId),
    /// A pointer left the panel.
    PointerLeave(PointerId),
}

/// Which pointer. Each has its own hover, press and capture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PointerId {
    /// The mouse.
    Mouse,
    /// A finger or a pen, by the host's own number. It stops hovering when it lifts.
    Touch(u64),
}

/// A button of a pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PointerButton {
    /// The left mouse button, or a touch.
    Primary,
    /// The right mouse button.
    Secondary,
    /// The wheel's button.
    Middle,
}
