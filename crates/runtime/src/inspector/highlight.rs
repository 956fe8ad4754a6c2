//! Finding the element that the user points at, and marking it.

use glam::{Affine2, Vec2};
use uitk_asset::Color;
use uitk_layout::{Edges, NodeId};
use uitk_render::FillRule;
use uitk_render::kurbo::{BezPath, Stroke};

use super::markup::{self, pixels};
use super::screen::Placement;
use crate::{Canvas, Display, Element, ElementId, Result, Ui};

/// Of the margin, the border, the padding and the content, as browsers have them.
const FILLS: [[u8; 4]; 4] =
    [[246, 178, 107, 150], [255, 229, 153, 165], [147, 196, 125, 140], [111, 168, 220, 140]];
const OUTLINE: Color = Color::rgb(79, 157, 255);
/// Between the element and its label.
const GAP: f32 = 6.0;
/// A box that reaches further than this is no use to draw, and would lose all precision.
const MAX_REACH: f32 = 1e7;

/// The element at a physical position, whether or not it ignores picking.
///
/// Documents and overlays are often empty boxes over the whole panel. So the search first finds what is seen or
/// hit there, and lets such boxes count only inside that.
pub(super) fn element_at(ui: &Ui, position: [f32; 2]) -> Option<Element<'_>> {
    let is_solid = |node: NodeId| {
        let element = ui.element(node);
        let (visual, content) = (&element.style().visual, &ui.tree[node].content);
        let paints = content.text.is_some()
            || content.graphics.is_some()
            || visual.background_color.to_array()[3] > 0
            || visual.background_image != Default::default();
        element.is_pickable()
            || paints && element.with_ancestors().all(|above| above.style().composite.opacity > 0.0)
    };
    let solid = ui.pick_where(position.into(), is_solid);
    let is_within = |node| solid.is_none_or(|solid| ui.tree.holds(solid, node));
    ui.pick_where(position.into(), is_within).map(|node| ui.element(node))
}

/// The corners of the four boxes, the outermost first, in the inspector's pixels.
type Boxes = [[Vec2; 4]; 4];

pub(super) struct Highlight {
    canvas: ElementId,
    label: ElementId,
    /// With whether they are filled.
    shown: Option<(Boxes, bool)>,
    /// The element that the label names, and its panel's count of edits then.
    named: Option<(ElementId, u64)>,
}

impl Highlight {
    pub fn new(own: &Ui) -> Result<Self> {
        Ok(Self {
            canvas: own.find("highlight")?,
            label: own.find("highlight-label")?,
            shown: None,
            named: None,
        })
    }

    /// Marks an element with its boxes and a label, or else with an outline alone.
    pub fn show(&mut self, own: &mut Ui, target: Option<(Element, bool)>, placement: Placement) -> Result {
        let to_own = Affine2::from_scale(Vec2::splat(1.0 / own.scale())) * placement.to_window();
        let shown = target.and_then(|(element, is_filled)| Some((boxes(element, to_own)?, is_filled)));
        let labelled = target.filter(|_| shown.is_some_and(|(_, is_filled)| is_filled));
        let named = labelled.map(|(element, _)| (element.id(), element.ui.edits));
        if std::mem::replace(&mut self.named, named) != named
            && let Some((element, _)) = labelled
        {
            let size = element.layout();
            let text =
                format!("{}   {} × {}", markup::title(element), pixels(size.width), pixels(size.height));
            own.edit(self.label)?.set_text(text);
        }
        if std::mem::replace(&mut self.shown, shown) != shown {
            own.edit(self.label)?.style().display(if labelled.is_some() {
                Display::Flex
            } else {
                Display::None
            });
            let mut canvas = own.edit(self.canvas)?;
            match shown {
                Some((boxes, is_filled)) => canvas.set_drawing(move |canvas| draw(canvas, &boxes, is_filled)),
                None => canvas.clear_drawing(),
            };
        }
        Ok(())
    }

    /// Puts the label, once it has been laid out, above or below the element and between these two edges.
    pub fn place_label(&self, own: &mut Ui, [left, right]: [f32; 2]) -> Result {
        let Some(([outer, ..], true)) = self.shown else { return Ok(()) };
        let (min, max) =
            outer.iter().fold((Vec2::MAX, Vec2::MIN), |(min, max), at| (min.min(*at), max.max(*at)));
        let (label, bottom) = (own.get(self.label)?.layout(), own.size()[1] as f32 / own.scale());
        let above = min.y - GAP - label.height;
        let y = if above >= 0.0 { above } else { max.y + GAP }.min(bottom - label.height - GAP).max(0.0);
        let x = min.x.min(right - label.width - GAP).max(left + GAP);
        let [x, y] = [x, y].map(|side| own.snap(side.into()) as f32);
        if (label.x - x).abs().max((label.y - y).abs()) > 0.1 {
            own.edit(self.label)?.style().left(x).top(y);
        }
        Ok(())
    }
}

fn boxes(element: Element, to_own: Affine2) -> Option<Boxes> {
    let layout = element.ui.layout.layout_box(element.node);
    let transform = to_own * element.ui.world_transform(element.node);
    let inset = |(min, max): (Vec2, Vec2), edges: Edges, sign: f32| {
        let min = min + sign * Vec2::new(edges.left, edges.top).max(Vec2::ZERO);
        (min, (max - sign * Vec2::new(edges.right, edges.bottom).max(Vec2::ZERO)).max(min))
    };
    let border = (Vec2::ZERO, layout.rect.size().into());
    let padding = inset(border, layout.spacing.border, 1.0);
    let boxes = [
        inset(border, layout.spacing.margin, -1.0),
        border,
        padding,
        inset(padding, layout.spacing.padding, 1.0),
    ];
    let boxes = boxes.map(|(min, max)| {
        [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)]
            .map(|corner| transform.transform_point2(corner))
    });
    let is_near = boxes.as_flattened().iter().all(|corner| corner.abs().cmplt(Vec2::splat(MAX_REACH)).all());
    (element.is_displayed() && is_near).then_some(boxes)
}

fn draw(canvas: &mut Canvas, boxes: &Boxes, is_filled: bool) {
    let path = |quads: &[[Vec2; 4]]| {
        let mut path = BezPath::new();
        for quad in quads {
            let [first, rest @ ..] = quad.map(|corner| (f64::from(corner.x), f64::from(corner.y)));
            path.move_to(first);
            rest.into_iter().for_each(|corner| path.line_to(corner));
            path.close_path();
        }
        path
    };
    if !is_filled {
        return canvas.stroke(path(&boxes[1..2]), &Stroke::new(2.0), OUTLINE);
    }
    for (ring, [r, g, b, a]) in FILLS.into_iter().enumerate() {
        if boxes.get(ring + 1) != Some(&boxes[ring]) {
            canvas.fill(
                path(&boxes[ring..boxes.len().min(ring + 2)]),
                FillRule::EvenOdd,
                Color { r, g, b, a },
            );
        }
    }
}
