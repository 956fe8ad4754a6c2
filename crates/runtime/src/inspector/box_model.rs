//! The diagram of margin, border, padding and content.

use super::markup::pixels;
use crate::{Element, ElementId, Result, Ui};

const RINGS: [&str; 3] = ["margin", "border", "padding"];
const SIDES: [&str; 4] = ["top", "right", "bottom", "left"];

pub(super) struct BoxModel {
    /// The sides of each ring in turn.
    sides: Vec<ElementId>,
    content: ElementId,
}

impl BoxModel {
    pub fn new(own: &mut Ui) -> Result<Self> {
        let (mut holder, mut sides) = (own.find("box-model")?, Vec::new());
        for name in RINGS {
            let ring = own.edit(holder)?.add_instance("ring.uxml")?.add_class("ring").set_name(name).id();
            own.edit(own.get(ring)?.find("caption")?)?.set_plain_text(name);
            for side in SIDES {
                sides.push(own.get(ring)?.find(&format!("{side}-side"))?);
            }
            holder = own.get(ring)?.find("inside")?;
        }
        Ok(Self { sides, content: own.edit(holder)?.add_new("Label")?.set_name("content-box").id() })
    }

    pub fn show(&self, own: &mut Ui, element: Element) -> Result {
        let spacing = element.ui.layout.layout_box(element.node).spacing;
        let rings = [spacing.margin, spacing.border, spacing.padding];
        let widths = rings.into_iter().flat_map(|ring| [ring.top, ring.right, ring.bottom, ring.left]);
        for (label, width) in self.sides.iter().zip(widths) {
            let text =
                if width == 0.0 { "–".into() } else { pixels(width / element.ui.scale()).to_string() };
            own.edit(*label)?.set_plain_text(text);
        }
        let content = element.content_rect();
        own.edit(self.content)?.set_plain_text(format!(
            "{} × {}",
            pixels(content.width),
            pixels(content.height)
        ));
        Ok(())
    }
}
