//! Tooltips.
//!
//! The one that shows is a Label at the end of its element's document, so that the document's own sheets can
//! style it. It exists only while it shows.

use std::time::Duration;

use glam::Vec2;
use uitk_asset::Position;
use uitk_layout::NodeId;

use crate::asset::ZIndex;
use crate::event::dispatch::Dispatcher;
use crate::tree::ROOT;
use crate::{Element, ElementId, ElementMut, Input, PointerId, Rect, Result, Ui};

const CLASS: &str = "uitk-tooltip";
/// The room that a cursor takes below its point, in UI pixels.
const CURSOR_HEIGHT: f32 = 16.0;
/// The distance from what it describes, and from the panel's edges.
const GAP: f32 = 4.0;

pub(crate) struct Tooltip {
    delay: Option<Duration>,
    /// Whether navigation has moved focus since the mouse last moved.
    pub follows_focus: bool,
    /// The element whose tooltip is wanted.
    source: Option<ElementId>,
    state: State,
}

#[derive(Clone, Copy)]
enum State {
    /// Nothing shows until the source changes.
    Dismissed,
    Due(Duration),
    /// The label, and where the mouse was if it brought that up.
    Shown(ElementId, Option<Rect>),
}

impl Default for Tooltip {
    fn default() -> Self {
        Self {
            delay: Some(Duration::from_millis(500)),
            follows_focus: false,
            source: None,
            state: State::Dismissed,
        }
    }
}

impl<'a> Element<'a> {
    /// Its own tooltip, if it has one.
    pub fn tooltip(self) -> Option<&'a str> {
        self.ui.annotations(self.node)?.tooltip.as_deref()
    }
}

impl ElementMut<'_> {
    /// Sets the plain text that shows while the mouse rests on it or on a descendant, or navigation has left
    /// focus there. An empty one is none.
    pub fn set_tooltip(&mut self, text: &str) -> &mut Self {
        if self.as_ref().tooltip().unwrap_or_default() != text {
            self.annotations().tooltip = (!text.is_empty()).then(|| text.into());
        }
        self
    }
}

impl Ui {
    /// Sets how long it takes for a tooltip to show, at first half a second. With `None` none ever does.
    pub fn set_tooltip_delay(&mut self, delay: Option<Duration>) {
        self.tooltip.delay = delay;
    }

    /// The Label of the tooltip that shows now. Its class is `uitk-tooltip`.
    pub fn shown_tooltip(&self) -> Option<ElementId> {
        let State::Shown(label, _) = self.tooltip.state else { return None };
        self.tree.attached(label).map(|_| label)
    }

    pub(crate) fn time_to_tooltip(&self) -> Option<Duration> {
        let State::Due(time) = self.tooltip.state else { return None };
        Some(time.saturating_sub(self.now))
    }

    /// Before an input. Returns whether it is of a kind that puts the tooltip away, if the UI takes it.
    pub(crate) fn tell_tooltip(&mut self, input: &Input) -> bool {
        self.tooltip.follows_focus &= !matches!(input, Input::PointerMove(..));
        let dismisses = !matches!(input, Input::PointerMove(..) | Input::KeyUp(_));
        if dismisses {
            self.follow_tooltip_source();
        }
        dismisses
    }

    pub(crate) fn dismiss_tooltip(&mut self) {
        self.set_tooltip_state(State::Dismissed);
    }

    fn set_tooltip_state(&mut self, state: State) {
        if let State::Shown(label, _) = std::mem::replace(&mut self.tooltip.state, state) {
            // It may have gone with its document.
            self.remove(label).ok();
        }
    }

    fn follow_tooltip_source(&mut self) {
        let pointed_at = if self.tooltip.follows_focus { self.focused } else { self.pointers.resting_on() };
        let path =
            pointed_at.and_then(|element| self.tree.attached(element)).map(|node| self.tree.path_up(node));
        let source = path.and_then(|mut path| path.find(|node| self.element(*node).tooltip().is_some()));
        let source = source.zip(self.tooltip.delay).map(|(source, _)| self.tree.id(source));
        if std::mem::replace(&mut self.tooltip.source, source) != source {
            let due = source.and(self.tooltip.delay).map(|delay| self.now.saturating_add(delay));
            self.set_tooltip_state(due.map_or(State::Dismissed, State::Due));
        }
    }

    fn open_tooltip(&mut self, source: NodeId) -> Result {
        let is_document =
            |node: &NodeId| self.annotations(*node).is_some_and(|held| held.sorting_order.is_some());
        let holder = self.tree.path_up(source).find(is_document).unwrap_or(ROOT);
        let mouse = self.pointer_position(PointerId::Mouse).filter(|_| !self.tooltip.follows_focus);
        let cursor = mouse.map(|[x, y]| Rect { x, y, width: 0.0, height: CURSOR_HEIGHT });
        let mut holder = ElementMut::new(self, holder);
        let mut label = holder.add_part("Label")?;
        label.add_class(CLASS).set_pickable(false).style().position(Position::Absolute).left(0).top(0);
        label.style().z_index(ZIndex::TOP);
        self.tooltip.state = State::Shown(label.id(), cursor);
        Ok(())
    }

    /// Below what it describes if there is room, else above, and inside the panel. Returns whether it moved.
    fn place_tooltip(&mut self, label: ElementId, anchor: Rect) -> Result<bool> {
        let panel = self.element(ROOT).layout();
        let (room, rect) = (Vec2::new(panel.width, panel.height) - GAP, self.get(label)?.rect());
        let size = Vec2::new(rect.width, rect.height);
        let widest = (room.x - GAP).max(0.0);
        if size.x > widest + 1.0 && self.get(label)?.style().layout.max_width != widest.into() {
            self.edit(label)?.style().max_width(widest);
            return Ok(true);
        }
        let below = anchor.y + anchor.height + GAP;
        let y = if below + size.y <= room.y { below } else { anchor.y - GAP - size.y };
        let corner = Vec2::new(anchor.x, y).min(room - size).max(Vec2::splat(GAP));
        let corner = (corner * self.scale()).round() / self.scale();
        // Translating, unlike `left`, does not change the width that its text wraps at.
        let element = self.get(label)?;
        let local = element.parent().map_or(corner, |parent| parent.to_local(corner.into()).into());
        let offset = local - Vec2::new(element.layout().x, element.layout().y);
        let translate = (offset.x, offset.y).into();
        let has_moved = offset.is_finite() && element.style().composite.translate != translate;
        if has_moved {
            self.edit(label)?.style().translate(translate);
        }
        Ok(has_moved)
    }
}

impl Dispatcher<'_> {
    /// Shows, updates or removes the tooltip, once hover and focus are known.
    pub(crate) fn update_tooltip(&mut self, passes_left: &mut usize) -> Result {
        let was_shown = matches!(self.ui.tooltip.state, State::Shown(..));
        self.ui.follow_tooltip_source();
        if let Some(source) =
            self.ui.tooltip.source.filter(|_| self.ui.time_to_tooltip() == Some(Duration::ZERO))
        {
            self.ui.dismiss_tooltip();
            self.ui.open_tooltip(source.node)?;
        }
        let (State::Shown(label, cursor), Some(source)) = (self.ui.tooltip.state, self.ui.tooltip.source)
        else {
            if was_shown {
                self.settle(passes_left);
            }
            return Ok(());
        };
        let text = self.ui.annotations(source.node).and_then(|annotations| annotations.tooltip.clone());
        self.ui.edit(label)?.set_plain_text(text.unwrap_or_default());
        // It may first have to be narrowed, then moved.
        self.settle(passes_left);
        for _ in 0..2 {
            let anchor = cursor.unwrap_or(self.ui.get(source)?.rect());
            if self.ui.place_tooltip(label, anchor)? {
                self.settle(passes_left);
            }
        }
        Ok(())
    }
}
