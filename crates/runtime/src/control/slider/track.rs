//! A slider's track and dragger: where a fraction is shown, and which one a pointer means.

use uitk_asset::{Length, Property};

use crate::control::parts::add_family_part;
use crate::{ElementId, Field, Result, Ui};

pub(in crate::control) struct Track {
    pub container: ElementId,
    pub dragger: ElementId,
    pub dragger_border: ElementId,
    tracker: ElementId,
    fill: Option<ElementId>,
    pub is_vertical: bool,
    pub is_inverted: bool,
}

fn add_part(ui: &mut Ui, parent: ElementId, part: &str) -> Result<ElementId> {
    add_family_part(ui, parent, "VisualElement", "unity-base-slider", part)
}

impl Track {
    pub fn build(ui: &mut Ui, field: Field, owner: ElementId) -> Result<Self> {
        let container = add_part(ui, field.input, "drag-container")?;
        let tracker = add_part(ui, container, "tracker")?;
        let dragger_border = add_part(ui, container, "dragger-border")?;
        let dragger = add_part(ui, container, "dragger")?;
        for part in [container, dragger] {
            ui.edit(part)?.set_owner(owner).watch();
        }
        Ok(Self {
            container,
            dragger,
            dragger_border,
            tracker,
            fill: None,
            is_vertical: false,
            is_inverted: false,
        })
    }

    pub fn set_has_fill(&mut self, ui: &mut Ui, has_fill: bool) -> Result {
        if let Some(fill) = self.fill.take_if(|_| !has_fill) {
            ui.remove(fill)?;
        } else if has_fill && self.fill.is_none() {
            self.fill = Some(add_part(ui, self.tracker, "fill")?);
        }
        Ok(())
    }

    /// Whether the low end is the right or the bottom one.
    pub fn is_reversed(&self) -> bool {
        self.is_vertical != self.is_inverted
    }

    /// Turns a fraction from the low end into one from the left or top, or back.
    pub fn orient(&self, fraction: f64) -> f64 {
        if self.is_reversed() { 1.0 - fraction } else { fraction }
    }

    pub fn length_of(&self, ui: &Ui, part: ElementId) -> Result<f64> {
        let rect = ui.get(part)?.layout();
        Ok(f64::from(if self.is_vertical { rect.height } else { rect.width }))
    }

    /// How far the dragger can move.
    pub fn travel(&self, ui: &Ui) -> Result<f64> {
        let style = &ui.get(self.dragger)?.style().layout;
        let margins =
            if self.is_vertical { 0.0 } else { style.margin_left.pixels() + style.margin_right.pixels() };
        Ok((self.length_of(ui, self.container)? - self.length_of(ui, self.dragger)? - f64::from(margins))
            .max(0.0))
    }

    /// How far a position of the panel is beyond the dragger's middle at the start of its travel.
    pub fn distance_to(&self, ui: &Ui, position: [f32; 2]) -> Result<f64> {
        let axis = usize::from(self.is_vertical);
        let along = ui.get(self.container)?.to_local(position)[axis];
        Ok(f64::from(along - ui.get(self.dragger)?.layout().center()[axis]))
    }

    pub fn show(&self, ui: &mut Ui, fraction: f64) -> Result {
        let distance = ui.snap(self.orient(fraction) * self.travel(ui)?) as f32;
        for part in [self.dragger, self.dragger_border] {
            ui.edit(part)?.style().translate(if self.is_vertical {
                (0.0, distance)
            } else {
                (distance, 0.0)
            });
        }
        let Some(fill) = self.fill else { return Ok(()) };
        let high_side = match (self.is_vertical, self.is_inverted) {
            (false, false) => Property::Right,
            (false, true) => Property::Left,
            (true, false) => Property::Top,
            (true, true) => Property::Bottom,
        };
        let unfilled = Length::Percent(((1.0 - fraction) * 100.0) as f32);
        let inset = |side| if side == high_side { unfilled } else { Length::ZERO };
        let mut fill = ui.edit(fill)?;
        fill.style().left(inset(Property::Left)).right(inset(Property::Right));
        fill.style().top(inset(Property::Top)).bottom(inset(Property::Bottom));
        Ok(())
    }
}
