//! What lies around and just inside a box: shadows, the outline and the backdrop.

use bytemuck::Zeroable;
use glam::Vec2;
use uitk_asset::{BoxShadow, Color, VisualStyle};

use super::{Cut, Painter};
use crate::geometry::non_negative;
use crate::store::record::{Border, Image, Shadow, kind};
use crate::{BoxGeometry, Problem, Rect, RoundedRect};

/// A narrower blur is a sharp edge. It is a standard deviation, in pixels.
const LEAST_SIGMA: f32 = 0.3;

impl BoxGeometry {
    /// The border box with all that the shadows and the outline add to it.
    #[inline]
    pub fn ink_rect(&self, style: &VisualStyle) -> Rect {
        let outer = style.box_shadow.iter().filter(|shadow| !shadow.is_inset);
        let shadows = outer.filter_map(|shadow| Some(self.cast(self.rect.into(), shadow)?.extent()));
        let outline = self.outline_edges(style).map(|(outset, _)| self.rect.grown(outset));
        shadows.chain(outline).filter(|rect| !rect.is_empty()).fold(self.rect, Rect::union)
    }

    /// The shadow of a shape, or for an inset shadow the part that stays lit. Nothing if it is not a number.
    fn cast(&self, shape: RoundedRect, shadow: &BoxShadow) -> Option<Shadow> {
        let (offset, spread) = (Vec2::new(shadow.x, shadow.y) * self.scale, shadow.spread * self.scale);
        let spread = if shadow.is_inset { -spread } else { spread };
        // A box of no height is no shape, but its shadow can spread from where it is.
        let rect = if shadow.is_inset { shape.rect } else { self.rect }.grown(spread);
        let radii = shape.radii().map(|radius| spread_radius(radius, spread, shape.rect.size()));
        let sigma = non_negative(shadow.blur * self.scale) / 2.0;
        (offset + spread).is_finite().then(|| Shadow {
            shape: RoundedRect::new(Rect { min: rect.min + offset, max: rect.max + offset }, radii),
            sigma: if sigma < LEAST_SIGMA { 0.0 } else { sigma },
            is_inset: shadow.is_inset.into(),
            unused: [0; 2],
        })
    }

    /// How far the outline's outer edge is from the border box, and its width, in whole pixels.
    #[inline]
    fn outline_edges(&self, style: &VisualStyle) -> Option<(f32, f32)> {
        let width = non_negative(style.outline_width.pixels() * self.scale);
        (style.outline_style.is_drawn() && width > 0.0).then(|| {
            let width = width.floor().max(1.0);
            ((style.outline_offset.pixels() * self.scale).trunc() + width, width)
        })
    }
}

impl Shadow {
    /// Where its shape shows after the blur.
    fn extent(&self) -> Rect {
        if self.shape.rect.is_empty() {
            Rect::NOTHING
        } else {
            self.shape.rect.grown(Self::REACH * self.sigma)
        }
    }
}

/// A nearly sharp corner stays so, by <https://drafts.csswg.org/css-backgrounds-3/#shadow-shape>.
fn spread_radius(radius: Vec2, spread: f32, size: Vec2) -> Vec2 {
    let roundness = (2.0 * radius / size.max(Vec2::splat(1e-3))).min_element().min(1.0);
    radius.map(|radius| {
        let shortfall = if radius < spread { (1.0 - radius / spread).powi(3) } else { 0.0 };
        radius + spread * (1.0 - shortfall * (1.0 - roundness.powi(3)))
    })
}

impl Painter<'_> {
    /// Paints what goes beneath the background: the filtered scene, and the shadows that fall outside the box.
    #[inline]
    pub fn underlay(&mut self, geometry: &BoxGeometry, style: &VisualStyle) {
        if !style.backdrop_filter.is_empty() {
            self.backdrop(geometry, style);
        }
        if !style.box_shadow.is_empty() {
            self.shadows(geometry, style, false);
        }
    }

    /// Paints the inset shadows, which go between the background and the border.
    #[inline]
    pub fn inset_shadows(&mut self, geometry: &BoxGeometry, style: &VisualStyle) {
        if !style.box_shadow.is_empty() {
            self.shadows(geometry, style, true);
        }
    }

    /// Paints the outline. `text_color` is for one that has no colour of its own.
    #[inline]
    pub fn outline(&mut self, geometry: &BoxGeometry, style: &VisualStyle, text_color: Color) {
        let Some((outset, width)) = geometry.outline_edges(style) else { return };
        let radii = geometry.outline(style).radii();
        let radii = radii.map(|radius| if radius == Vec2::ZERO { radius } else { radius + outset });
        let ring = BoxGeometry { rect: geometry.rect.grown(outset), border: [width; 4], ..*geometry };
        let body = Border { widths: ring.border_widths(), colors: [[255; 4]; 4] };
        let color = style.outline_color.0.unwrap_or(text_color);
        self.push(kind::BORDER, RoundedRect::new(ring.rect, radii).into(), color, &[body]);
    }

    fn backdrop(&mut self, geometry: &BoxGeometry, style: &VisualStyle) {
        let data = &mut *self.data;
        let Some(texels) = data.pictures.backdrop(&style.backdrop_filter, geometry.scale, &mut data.glyphs)
        else {
            return Problem::TooManyBackdrops.report(&mut data.problems);
        };
        let body = Image { texels, ..Image::zeroed() };
        if self.push(kind::IMAGE, geometry.outline(style).into(), Color::WHITE, &[body]).is_some() {
            self.data.pictures.retain(texels.id);
        }
    }

    /// The first of a style's shadows is on top.
    fn shadows(&mut self, geometry: &BoxGeometry, style: &VisualStyle, are_inset: bool) {
        let outline = geometry.outline(style);
        let caster = if are_inset { outline.inset(geometry.border_widths()) } else { outline };
        // Two soft edges that meet would let through what is behind them both.
        let overlaps = !are_inset && outline.is_rounded() && style.background_color.a == 255;
        let edge = if overlaps { caster.inset([0.5; 4]) } else { caster };
        for shadow in style.box_shadow.iter().rev().filter(|shadow| shadow.is_inset == are_inset) {
            if let Some(body) = geometry.cast(caster, shadow) {
                let rect = if are_inset { caster.rect } else { body.extent().sanitized() };
                self.push(
                    kind::SHADOW,
                    Cut { rect, outline: Some(edge), reveal: None },
                    shadow.color,
                    &[body],
                );
            }
        }
    }
}
