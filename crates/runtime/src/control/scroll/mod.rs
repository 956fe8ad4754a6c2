//! ScrollView.
//!
//! The offset is an inline `translate` on the content container, so scrolling runs no layout. The range is
//! worked out when layout has settled, and only if the viewport or the content's extent may have changed.

mod bars;
mod input;
mod scroller;
mod settings;
mod touch;

use std::any::Any;

use glam::{DVec2, Vec2};

pub use scroller::Scroller;
use settings::{MODES, Settings};
pub(super) use touch::TOUCH_SLOP;

use super::parts::add_family_part;
use crate::event::{GeometryChanged, LayoutSettled, Scrolled};
use crate::{Attribute, Control, ElementId, EventContext, Result, States, Ui};

/// The range of content that is longer than the viewport by `excess`, which may be a rounding error.
fn range_for(excess: f64) -> f64 {
    if excess > 0.001 { excess } else { 0.0 }
}

/// Where to scroll once layout is up to date.
#[derive(Clone, Copy, PartialEq)]
enum Goal {
    Offset(DVec2),
    Element(ElementId),
    Focus,
}

/// A viewport onto content that can be larger. It sends [`Scrolled`] whenever its offset changes, and
/// [`LayoutSettled`] after it has worked out its range.
///
/// ```
/// # use uitk::{Bundle, Panel, controls::ScrollView};
/// # let mut panel = Panel::<()>::new(Bundle::default());
/// # let chat = panel.create("ScrollView");
/// let line = panel.edit(chat)?.add_new("Label")?.set_plain_text("Hello").id();
/// panel.with_control(chat, |view: &mut ScrollView, ui| view.scroll_to(ui, line))?;
/// # Ok::<(), uitk::Error>(())
/// ```
pub struct ScrollView {
    element: ElementId,
    viewport: ElementId,
    container: ElementId,
    /// Horizontal, then vertical.
    scrollers: [ElementId; 2],
    is_scroller_shown: [bool; 2],
    /// How often those have changed since layout came to rest, and which rest that was.
    scroller_changes: u8,
    layout_rest: u64,
    settings: Settings,
    offset: DVec2,
    range: DVec2,
    /// The height of content that is mostly not there, and where in it the container's top is.
    window: Option<(f64, f64)>,
    goal: Option<Goal>,
    touch: touch::Touch,
}

impl ScrollView {
    pub(super) fn new(ui: &mut Ui, element: ElementId) -> Result<Self> {
        let mut add_part =
            |parent, part| add_family_part(ui, parent, "VisualElement", "unity-scroll-view", part);
        let row = add_part(element, "content-and-vertical-scroll-container")?;
        let viewport = add_part(row, "content-viewport")?;
        let container = add_part(viewport, "content-container")?;
        ui.edit(viewport)?.set_pickable(false).set_owner(element).watch();
        ui.edit(container)?.set_clips(false).set_owner(element).watch_extent();
        // Scrolling makes it a stacking context, so it must be one at rest too.
        ui.edit(container)?.style().isolation(crate::asset::Isolation::Isolate);
        ui.edit(element)?.set_content_container(Some(container));

        let mut add_scroller = |parent, direction: &str| -> Result<ElementId> {
            let scroller = ui.edit(parent)?.add_part("Scroller")?.set_owner(element).id();
            let class = format!("unity-scroll-view__{direction}-scroller");
            ui.edit(scroller)?.add_class(&class).style().shown(false);
            ui.set_attribute(scroller, "direction", direction)?;
            ui.with_control(scroller, |scroller: &mut Scroller, ui| scroller.refuse_focus(ui))?;
            Ok(scroller)
        };
        let view = Self {
            element,
            viewport,
            container,
            scrollers: [add_scroller(element, "horizontal")?, add_scroller(row, "vertical")?],
            is_scroller_shown: [false; 2],
            scroller_changes: 0,
            layout_rest: 0,
            settings: Settings::default(),
            offset: DVec2::ZERO,
            range: DVec2::ZERO,
            window: None,
            goal: None,
            touch: touch::Touch::default(),
        };
        view.show_mode(ui)?;
        Ok(view)
    }

    /// The part that clips the content.
    pub fn viewport(&self) -> ElementId {
        self.viewport
    }

    /// How far the content is scrolled, across and down. A touch can take it out of the range.
    pub fn offset(&self) -> [f64; 2] {
        self.offset.into()
    }

    /// The largest offset, as of the last layout.
    pub fn range(&self) -> [f64; 2] {
        self.range.into()
    }

    /// Scrolls to an offset, within the range that the next layout gives. Infinity is the end.
    pub fn set_offset(&mut self, ui: &mut Ui, offset: [f64; 2]) -> Result {
        self.aim(ui, Goal::Offset(offset.into()))?;
        self.jump_to(ui, offset.into()).map(drop)
    }

    /// Scrolls the least distance that reveals a descendant, at the next update. It can be a new one.
    pub fn scroll_to(&mut self, ui: &mut Ui, descendant: ElementId) -> Result {
        ui.get(descendant)?;
        self.aim(ui, Goal::Element(descendant))
    }

    /// For content of which only the visible part exists: says how high the whole is, and how far down in it
    /// the content container begins. Only differences from the offset reach an `f32`, so both can be huge.
    pub fn set_virtual_content(&mut self, ui: &mut Ui, height: f64, container_top: f64) -> Result {
        let tame = |length: f64| if length.is_finite() { length.max(0.0) } else { 0.0 };
        let (height, container_top) = (tame(height), tame(container_top));
        if self.window.replace((height, container_top)).is_none_or(|(before, _)| before != height) {
            ui.edit(self.container)?.await_layout();
        }
        if ui.get(self.viewport)?.is_displayed() {
            self.range.y = range_for(height - self.viewport_size(ui)?.y);
            self.keep_in_range(ui)?;
        }
        self.show_offset(ui)
    }

    /// Adds to the offset, to keep the content still while what is before it changes size. A touch or a fling
    /// goes on undisturbed.
    pub fn shift_offset(&mut self, ui: &mut Ui, distance: [f64; 2]) -> Result {
        let distance = DVec2::from(distance).map(|side| if side.is_finite() { side } else { 0.0 });
        if let Some(Goal::Offset(goal)) = &mut self.goal {
            *goal += distance;
        }
        ui.edit(self.container)?.await_layout();
        self.move_to(ui, self.offset + distance).map(drop)
    }

    fn keep_in_range(&mut self, ui: &mut Ui) -> Result {
        if !self.touch.may_overshoot(self.settings.touch_limits) {
            self.move_to(ui, self.clamped(self.offset))?;
        }
        Ok(())
    }

    fn aim(&mut self, ui: &mut Ui, goal: Goal) -> Result {
        self.goal = Some(goal);
        ui.edit(self.container)?.await_layout();
        Ok(())
    }

    fn show_mode(&self, ui: &mut Ui) -> Result {
        let parts = [
            (self.element, ""),
            (self.viewport, "__content-viewport"),
            (self.container, "__content-container"),
        ];
        for (part, suffix) in parts {
            for (_, mode, axes) in MODES {
                ui.edit(part)?
                    .set_class(&format!("unity-scroll-view{suffix}--{mode}"), axes == self.settings.axes);
            }
        }
        Ok(())
    }

    fn viewport_size(&self, ui: &Ui) -> Result<DVec2> {
        let rect = ui.get(self.viewport)?.layout();
        Ok(Vec2::new(rect.width, rect.height).as_dvec2())
    }

    /// Where in the content the container's top left corner is.
    fn origin(&self) -> DVec2 {
        DVec2::new(0.0, self.window.map_or(0.0, |(_, top)| top))
    }

    fn clamped(&self, offset: DVec2) -> DVec2 {
        // `f64::max` turns NaN into zero.
        offset.map(|side| side.max(0.0)).min(self.range)
    }

    /// Ends any fling. Returns whether the offset changed.
    fn jump_to(&mut self, ui: &mut Ui, offset: DVec2) -> Result<bool> {
        self.touch.stop_gliding(ui);
        self.move_to(ui, self.clamped(offset))
    }

    /// Returns whether the offset changed.
    fn move_to(&mut self, ui: &mut Ui, offset: DVec2) -> Result<bool> {
        let has_moved = std::mem::replace(&mut self.offset, offset) != offset;
        if has_moved {
            ui.send(self.element, Scrolled);
            self.show_offset(ui)?;
        }
        Ok(has_moved)
    }

    fn show_offset(&self, ui: &mut Ui) -> Result {
        let shift = (self.origin() - self.offset).map(|side| ui.snap(side)).as_vec2();
        ui.edit(self.container)?.style().translate((shift.x, shift.y));
        for axis in (0..2).filter(|axis| self.is_scroller_shown[*axis]) {
            ui.with_control(self.scrollers[axis], |bar: &mut Scroller, ui| {
                bar.set_offset(ui, self.offset[axis])
            })?;
        }
        Ok(())
    }

    fn follow_layout(&mut self, ui: &mut Ui) -> Result {
        // A hidden view keeps its offset and its goal.
        if !ui.get(self.viewport)?.is_displayed() {
            return Ok(());
        }
        let viewport = self.viewport_size(ui)?;
        let mut content = Vec2::from(ui.get(self.container)?.extent()).as_dvec2();
        content.y = self.window.map_or(content.y, |(height, _)| height);
        self.range = (content - viewport).map(range_for);
        let is_layout_final = !self.update_scrollers(ui, viewport)?;

        match self.goal {
            Some(Goal::Offset(offset)) => _ = self.jump_to(ui, offset)?,
            Some(Goal::Element(element)) => self.reveal(ui, element)?,
            Some(Goal::Focus) => self.reveal_focus(ui)?,
            None => {}
        }
        self.keep_in_range(ui)?;
        ui.send(self.element, LayoutSettled);
        self.goal.take_if(|_| is_layout_final);
        self.show_offset(ui)
    }

    /// The corners of a displayed descendant in the content, if that is what `element` is.
    fn corners_of(&self, ui: &Ui, element: ElementId) -> Option<[DVec2; 2]> {
        let element = ui.get(element).ok().filter(|element| element.is_displayed())?;
        let mut ancestors = element.ancestors();
        let container = ancestors.find(|ancestor| ancestor.id() == self.container)?;
        let (rect, place) = (element.rect(), container.layout());
        let [a, b] = [[rect.x, rect.y], [rect.x + rect.width, rect.y + rect.height]]
            .map(|corner| (Vec2::from(container.to_local(corner)) + Vec2::new(place.x, place.y)).as_dvec2());
        (a.is_finite() && b.is_finite()).then(|| [a.min(b) + self.origin(), a.max(b) + self.origin()])
    }

    fn reveal(&mut self, ui: &mut Ui, element: ElementId) -> Result {
        let Some([start, end]) = self.corners_of(ui, element) else { return Ok(()) };
        // Between these two offsets it is wholly in view, or else fills the view.
        let end = end - self.viewport_size(ui)?;
        self.jump_to(ui, self.offset.max(start.min(end)).min(start.max(end))).map(drop)
    }

    /// Reveals the whole of a focused field if that fits, or else the part that has focus.
    fn reveal_focus(&mut self, ui: &mut Ui) -> Result {
        let room = self.viewport_size(ui)?;
        let Some(focused) = ui.focused() else { return Ok(()) };
        let path = ui.get(focused)?.with_ancestors();
        let fits =
            |element| self.corners_of(ui, element).is_some_and(|[start, end]| end.y - start.y <= room.y);
        let holder =
            path.filter(|element| element.states().contains(States::FOCUS) && fits(element.id())).last();
        self.reveal(ui, holder.map_or(focused, |holder| holder.id()))
    }
}

impl Control for ScrollView {
    fn set_attribute(&mut self, ui: &mut Ui, _: ElementId, attribute: Attribute) -> Result {
        if self.settings.take(attribute) {
            self.show_mode(ui)?;
            ui.edit(self.container)?.await_layout();
        }
        Ok(())
    }

    fn intercept(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        self.intercept_press(cx, event)
    }

    fn handle(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        self.follow_touch(cx, event)?;
        self.react(cx, event)
    }

    fn handle_part(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        let part = cx.current();
        if event.is::<GeometryChanged>() {
            cx.edit(self.container)?.await_layout();
        } else if event.is::<LayoutSettled>() && part == self.container {
            self.follow_layout(cx)?;
        } else if event.is::<Scrolled>() {
            let mut offset = self.offset;
            offset[usize::from(part == self.scrollers[1])] = cx.control::<Scroller>(part)?.offset();
            self.jump_to(cx, offset)?;
        }
        Ok(())
    }
}
