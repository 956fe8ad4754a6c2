//! When a ScrollView shows its scrollers.
//!
//! As in Unity, the range is that of the layout with the scrollers as they are. So a scroller stays if text
//! overflows only because it wraps beside that scroller: finding out would lay all the content out twice more.

use glam::DVec2;

use super::settings::ScrollerVisibility;
use super::{ScrollView, Scroller, range_for};
use crate::{Result, Ui};

/// Showing a scroller can change the content so that none is needed. After this many changes before layout
/// comes to rest, one that is shown stays. Changes need not be in a row: nested views take turns.
const MAX_SCROLLER_CHANGES: u8 = 2;

impl ScrollView {
    /// Returns whether one appeared or disappeared, which changes the viewport.
    pub(super) fn update_scrollers(&mut self, ui: &mut Ui, viewport: DVec2) -> Result<bool> {
        if std::mem::replace(&mut self.layout_rest, ui.layout_rests()) != ui.layout_rests() {
            self.scroller_changes = 0;
        }
        let (was_shown, are_needless) = (self.is_scroller_shown, self.need_only_each_other(ui)?);
        for (axis, scroller) in self.scrollers.into_iter().enumerate() {
            let stays = was_shown[axis] && self.scroller_changes >= MAX_SCROLLER_CHANGES;
            let is_shown = match self.settings.visibility[axis] {
                _ if self.settings.is_forced[axis] => true,
                ScrollerVisibility::Auto => stays || self.range[axis] > 0.0 && !are_needless,
                ScrollerVisibility::AlwaysVisible => self.settings.axes[axis],
                ScrollerVisibility::Hidden => false,
            };
            self.is_scroller_shown[axis] = is_shown;
            ui.edit(scroller)?.style().shown(is_shown);
            ui.with_control(scroller, |scroller: &mut Scroller, ui| {
                scroller.fit(ui, viewport[axis], self.range[axis], self.settings.page[axis])
            })?;
        }
        if self.is_scroller_shown[0] {
            let corner = ui.get(self.scrollers[1])?.layout().width;
            ui.edit(self.scrollers[0])?.style().margin_right(corner);
        }

        let has_changed = self.is_scroller_shown != was_shown;
        if has_changed {
            self.scroller_changes = self.scroller_changes.saturating_add(1);
            ui.edit(self.container)?.await_layout();
        }
        Ok(has_changed)
    }

    /// Whether both could go, as all that each has to reveal is what the other covers.
    fn need_only_each_other(&self, ui: &Ui) -> Result<bool> {
        let are_automatic = self.settings.visibility == [ScrollerVisibility::Auto; 2]
            && self.settings.is_forced == [false; 2];
        if !are_automatic || self.is_scroller_shown != [true; 2] {
            return Ok(false);
        }
        let (horizontal, vertical) =
            (ui.get(self.scrollers[0])?.layout(), ui.get(self.scrollers[1])?.layout());
        let covered = DVec2::new(vertical.width.into(), horizontal.height.into());
        Ok((self.range - covered).map(range_for) == DVec2::ZERO)
    }
}
