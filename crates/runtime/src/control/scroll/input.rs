//! What the wheel, keys and focus do to a ScrollView.

use std::any::Any;

use glam::{DVec2, Vec2};
use uitk_asset::Token;

use super::scroller::PAGE_SHARE;
use super::settings::Nesting;
use super::{Goal, ScrollView};
use crate::LINE_HEIGHT;
use crate::event::{FocusIn, KeyDown, NavigationMove, Wheel};
use crate::{Direction, EventContext, Key, Result, Ui};

impl ScrollView {
    pub(super) fn react(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        // Keys scroll a view that has been made focusable, for content with nothing to focus.
        let has_keys = cx.target() == self.element;
        let (distance, is_kept) = if event.is::<FocusIn>() && !has_keys {
            return self.aim(cx, Goal::Focus);
        } else if let Some(wheel) =
            event.downcast_ref().filter(|wheel: &&Wheel| !wheel.modifiers.has_command())
        {
            let mut lines = Vec2::from(wheel.delta).as_dvec2();
            if self.free_axes() == DVec2::X && lines.x == 0.0 {
                lines.x = lines.y;
            }
            (lines * self.line(cx)?, self.settings.nesting == Nesting::StopScrolling)
        } else if let Some(NavigationMove { direction, .. }) = event.downcast_ref().filter(|_| has_keys) {
            let lines = match direction {
                Direction::Left => DVec2::NEG_X,
                Direction::Right => DVec2::X,
                Direction::Up => DVec2::NEG_Y,
                Direction::Down => DVec2::Y,
                Direction::Next | Direction::Previous => return Ok(()),
            };
            (lines * self.line(cx)?, false)
        } else if let Some(KeyDown { key, .. }) = event.downcast_ref().filter(|_| has_keys) {
            let distance = match key {
                Key::PageUp => -self.viewport_size(cx)? * PAGE_SHARE,
                Key::PageDown => self.viewport_size(cx)? * PAGE_SHARE,
                Key::Home => -self.range,
                Key::End => self.range,
                _ => return Ok(()),
            };
            (distance * if self.settings.axes[1] { DVec2::Y } else { DVec2::X }, false)
        } else {
            return Ok(());
        };
        let offset = self.offset + distance * self.free_axes();
        if self.jump_to(cx, offset)? || is_kept {
            cx.stop_propagation();
        }
        Ok(())
    }

    /// 1 on each axis that the mode includes and that has a range, otherwise 0.
    pub(super) fn free_axes(&self) -> DVec2 {
        [0, 1].map(|axis| f64::from(self.settings.axes[axis] && self.range[axis] > 0.0)).into()
    }

    fn line(&self, ui: &Ui) -> Result<f64> {
        let mut path = ui.get(self.element)?.with_ancestors();
        let declared =
            path.find_map(|element| match element.custom_property("--unity-metrics-single_line-height")? {
                Token::Number(pixels) | Token::Dimension(pixels, _) => Some(f64::from(pixels)),
                _ => None,
            });
        Ok(self
            .settings
            .wheel_line
            .or(declared)
            .filter(|line| line.is_finite())
            .unwrap_or(LINE_HEIGHT.into()))
    }
}
