//! The simulated screen of a docked inspector: its size, its scale and its place in the window.

use glam::{Affine2, Vec2};

use super::BASE_DPI;
use super::tools::DOCK_WIDTH;
use crate::controls::DropdownField;
use crate::event::{Changed, Clicked};
use crate::{Display, ElementId, Result, Ui};

/// In the inspector's pixels: the height of the bar above the screen, and the least room around the screen.
const BAR_HEIGHT: f32 = 34.0;
const SURROUND: f32 = 16.0;

const FIT: &str = "Fit window";
/// Each name, size and density.
const PRESETS: [(&str, [u32; 2], f32); 5] = [
    ("Phone", [1080, 2340], 420.0),
    ("Tablet", [2048, 1536], 264.0),
    ("720p", [1280, 720], 96.0),
    ("1080p", [1920, 1080], 96.0),
    ("4K", [3840, 2160], 192.0),
];
const AUTOMATIC: &str = "Auto scale";
const SCALES: [f32; 7] = [0.5, 0.75, 1.0, 1.5, 2.0, 3.0, 4.0];

/// Where the inspected panel is in the window, in physical pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Placement {
    pub origin: Vec2,
    pub zoom: f32,
}

impl Default for Placement {
    fn default() -> Self {
        Self { origin: Vec2::ZERO, zoom: 1.0 }
    }
}

impl Placement {
    pub fn to_panel(self, position: [f32; 2]) -> [f32; 2] {
        ((Vec2::from(position) - self.origin) / self.zoom).into()
    }

    pub fn to_window(self) -> Affine2 {
        Affine2::from_scale_angle_translation(Vec2::splat(self.zoom), 0.0, self.origin)
    }
}

#[derive(Default)]
pub(super) struct Screen {
    /// Its size and density, once the host has said.
    pub window: Option<([u32; 2], f32)>,
    pub placement: Placement,
    /// The panel's size before it was docked.
    first_size: Option<[u32; 2]>,
    /// The chosen entry of the list of sizes.
    choice: String,
    is_rotated: bool,
    /// The density that the panel was last given.
    dpi: Option<f32>,
}

impl Screen {
    /// Until the host has said, the window is one in which the screen just fits.
    pub fn window_for(&self, ui: &Ui) -> ([u32; 2], f32) {
        let [width, height] = self.first_size.unwrap_or(ui.size());
        let around = |side: u32, more: f32| side.saturating_add((more + 2.0 * SURROUND) as u32);
        self.window.unwrap_or(([around(width, DOCK_WIDTH), around(height, BAR_HEIGHT)], BASE_DPI))
    }

    /// Sizes the panel, and places it beside a dock of this width, or else over the whole window.
    pub fn fit(&mut self, ui: &mut Ui, dock_width: Option<f32>) {
        let first_size = *self.first_size.get_or_insert(ui.size());
        let (window, window_dpi) = self.window_for(ui);
        let scale = window_dpi / BASE_DPI;
        let (left_out, top) = dock_width.map_or((0.0, 0.0), |width| (width * scale, BAR_HEIGHT * scale));
        let corner = Vec2::new(0.0, top.round());
        let room = Vec2::new(window[0] as f32 - left_out.round(), window[1] as f32 - corner.y).max(Vec2::ONE);

        let preset = PRESETS.iter().find(|(name, ..)| *name == self.choice).filter(|_| dock_width.is_some());
        let (mut size, dpi) = preset.map_or((first_size, window_dpi), |(_, size, dpi)| (*size, *dpi));
        if dock_width.is_none() || self.choice == FIT {
            size = room.as_uvec2().into();
            self.placement = Placement { origin: corner, zoom: 1.0 };
        } else {
            size.rotate_left(usize::from(self.is_rotated));
            let sides = Vec2::from(size.map(|side| side as f32));
            let zoom = ((room - 2.0 * SURROUND * scale).max(Vec2::ONE) / sides).min_element().min(1.0);
            self.placement = Placement { origin: (corner + (room - sides * zoom) / 2.0).round(), zoom };
        }
        if size != ui.size() {
            ui.set_size(size);
        }
        if self.dpi.replace(dpi) != Some(dpi) {
            ui.set_dpi(dpi);
        }
    }
}

/// A panel's size and scale.
type Extent = ([u32; 2], f32);

/// The bar that switches the screen, and the mats that hide what lies outside it.
pub(super) struct ScreenBar {
    size: ElementId,
    scale: ElementId,
    rotate: ElementId,
    summary: ElementId,
    frame: ElementId,
    /// With the inspected panel's extent, and the inspector's.
    shown: Option<(Placement, [Extent; 2])>,
}

impl ScreenBar {
    pub fn new(own: &mut Ui, screen: &mut Screen, ui: &Ui) -> Result<Self> {
        let bar = Self {
            size: own.find("screen-size")?,
            scale: own.find("screen-scale")?,
            rotate: own.find("rotate")?,
            summary: own.find("screen-summary")?,
            frame: own.find("screen")?,
            shown: None,
        };
        own.edit(own.find("screen-bar")?)?.style().display(Display::Flex).height(BAR_HEIGHT);
        own.edit(own.find("flip")?)?.style().display(Display::None);
        own.edit(bar.frame)?.style().display(Display::Flex);

        let first_size = *screen.first_size.get_or_insert(ui.size());
        let mut sizes: Vec<String> =
            PRESETS.iter().map(|(name, ..)| *name).chain([FIT]).map(Into::into).collect();
        let first = PRESETS.iter().position(|(_, size, dpi)| (*size, *dpi) == (first_size, BASE_DPI));
        if first.is_none() {
            sizes.insert(0, format!("{} × {}", first_size[0], first_size[1]));
        }
        if screen.choice.is_empty() {
            screen.choice = sizes[first.unwrap_or(0)].clone();
        }
        let scale_name = |scale: f32| format!("{scale}×");
        let scale = ui.dpi_and_fixed_scale().1.map_or(AUTOMATIC.into(), scale_name);
        let mut scales: Vec<_> = [AUTOMATIC.into()].into_iter().chain(SCALES.map(scale_name)).collect();
        scales.extend(Some(scale.clone()).filter(|scale| !scales.contains(scale)));
        for (field, choices, value) in [(bar.size, sizes, &screen.choice), (bar.scale, scales, &scale)] {
            own.with_control(field, |dropdown: &mut DropdownField, own| dropdown.set_choices(own, choices))?;
            own.set_value(field, value)?;
        }
        Ok(bar)
    }

    pub fn react(
        &self,
        clicks: &[(ElementId, Clicked)],
        changes: &[(ElementId, Changed<String>)],
        screen: &mut Screen,
        ui: &mut Ui,
    ) {
        screen.is_rotated ^= clicks.contains(&(self.rotate, Clicked));
        for (field, Changed { new, .. }) in changes {
            if *field == self.size {
                (screen.choice, screen.is_rotated) = (new.clone(), false);
            } else if *field == self.scale {
                ui.set_scale(new.trim_end_matches('×').parse::<f32>().ok());
            }
        }
    }

    pub fn show(&mut self, own: &mut Ui, screen: &Screen, ui: &Ui) -> Result {
        let shown = (screen.placement, [ui, &*own].map(|ui| (ui.size(), ui.scale())));
        if self.shown.replace(shown) == Some(shown) {
            return Ok(());
        }
        let (Placement { origin, zoom }, [width, height]) = (screen.placement, ui.size());
        let scale = (ui.scale() * 100.0).round() / 100.0;
        let summary = format!("{width} × {height} at {scale}×, shown at {:.0}%", zoom * 100.0);
        own.edit(self.summary)?.set_plain_text(summary);
        own.edit(self.rotate)?.set_enabled(screen.choice != FIT);

        // The mats are the borders of an element that covers the window up to the dock. It must not reach
        // further, because a border is drawn over at most half of its box.
        let end = (origin + Vec2::new(width as f32, height as f32) * zoom).floor();
        let beyond = (Vec2::from(own.size().map(|side| side as f32)) - end).max(Vec2::ZERO) / own.scale();
        let before = origin / own.scale();
        // The screen is in the middle, but for rounding.
        let right = beyond.x.min(before.x + 2.0 / own.scale());
        let mut frame = own.edit(self.frame)?;
        frame.style().border_left_width(before.x).border_top_width(before.y);
        frame.style().border_right_width(right).border_bottom_width(beyond.y).right(beyond.x - right);
        Ok(())
    }
}
