//! Picking and extents, by looking at every element.

use uitk::Element;
use uitk::asset::Overflow;

pub fn clips(element: Element) -> bool {
    element.style().layout.overflow != Overflow::Visible
}

/// The topmost element at a position. Any child with a `z-index` must be in a stacking context of its parent's.
pub fn pick(element: Element, position: [f32; 2]) -> Option<Element> {
    let ([x, y], size) = (element.to_local(position), element.layout());
    let is_over = (0.0..size.width).contains(&x) && (0.0..size.height).contains(&y);
    if !element.is_displayed() || !is_over && clips(element) {
        return None;
    }
    let mut children: Vec<_> = element.children().collect();
    children.sort_by_key(|child| child.style().composite.z_index.0.unwrap_or(0));
    let own = (is_over && element.is_pickable()).then_some(element);
    children.into_iter().rev().find_map(|child| pick(child, position)).or(own)
}

pub fn extent(element: Element) -> [f32; 2] {
    let size = |element: Element| [element.layout().width, element.layout().height];
    element.children().filter(|child| child.is_displayed()).fold(size(element), |[width, height], child| {
        let [x, y] = if clips(child) { size(child) } else { extent(child) };
        [width.max(child.layout().x + x), height.max(child.layout().y + y)]
    })
}
