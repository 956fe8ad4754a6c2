//! Reading an element.

mod edit;
mod edit_content;
mod edit_hierarchy;
mod query;
pub(crate) mod recent_classes;
mod rules;
mod text_marks;

use std::fmt;

use glam::Vec2;
use uitk_asset::{ComputedValues, InlineStyle, Token};
use uitk_layout::NodeId;
use uitk_style::States;

pub use edit::ElementMut;
pub use query::Query;
pub(crate) use text_marks::Marked;
pub use text_marks::TextMarks;

use crate::geometry::text_frame;
use crate::tree::{Flags, Node};
use crate::{ElementId, Picture, Rect, Ui};

/// An element, to read. Styles and rectangles are those of the panel's last update or input.
///
/// It displays as a selector: `Button#play.wide`.
#[derive(Clone, Copy)]
pub struct Element<'a> {
    pub(crate) ui: &'a Ui,
    pub(crate) node: NodeId,
}

impl<'a> Element<'a> {
    pub(crate) fn new(ui: &'a Ui, node: NodeId) -> Self {
        Self { ui, node }
    }

    fn data(self) -> &'a Node {
        &self.ui.tree[self.node]
    }

    fn identity(self) -> &'a uitk_style::Identity {
        self.ui.style.identity(self.node.index())
    }

    /// Its handle.
    pub fn id(self) -> ElementId {
        self.ui.tree.id(self.node)
    }

    /// Its type, without the namespace.
    pub fn type_name(self) -> &'a str {
        &self.identity().type_name
    }

    /// Its name, which is empty if it has none.
    pub fn name(self) -> &'a str {
        self.identity().name.as_deref().unwrap_or_default()
    }

    /// Its classes, in the order that they were added.
    pub fn classes(self) -> impl Iterator<Item = &'a str> {
        self.identity().classes.iter().map(|class| class.as_str())
    }

    /// Whether it has a class.
    pub fn has_class(self, class: &str) -> bool {
        self.classes().any(|held| held == class)
    }

    /// Its pseudo-states.
    pub fn states(self) -> States {
        self.identity().states
    }

    /// Whether neither it nor an ancestor is disabled.
    pub fn is_enabled(self) -> bool {
        !self.states().contains(States::DISABLED)
    }

    /// Whether the panel's root is among its ancestors.
    pub fn is_attached(self) -> bool {
        self.data().flags.contains(Flags::ATTACHED)
    }

    /// Whether it has been laid out, and neither it nor an ancestor has `display: none`.
    pub fn is_displayed(self) -> bool {
        self.is_attached() && self.ui.layout.layout_box(self.node).displayed
    }

    /// Whether a pointer can hit the element itself.
    pub fn is_pickable(self) -> bool {
        !self.data().flags.contains(Flags::IGNORES_PICKING)
    }

    /// Whether it holds the capture of any pointer.
    pub fn has_pointer_capture(self) -> bool {
        self.ui.pointers.is_captured_by(self.id())
    }

    /// Whether a primary press that began on it or a descendant is still held.
    pub fn is_pressed(self) -> bool {
        let tree = &self.ui.tree;
        let mut pressed = self.ui.pointers.pressed().filter_map(|pressed| tree.attached(pressed));
        pressed.any(|pressed| tree.holds(self.node, pressed))
    }

    /// Its text as it was set, if it shows any.
    pub fn text(self) -> Option<&'a str> {
        self.ui.tree[self.ui.tree.text_holder(self.node)].content.text.as_ref().map(|text| &*text.source)
    }

    /// Its value, if it is a field. [`Ui::value`] gives it as a Rust type.
    pub fn value(self) -> Option<crate::Data> {
        self.data().control.as_ref()?.value()
    }

    /// The picture in its content box. One that has never been given any has none, or an empty one.
    pub fn picture(self) -> Option<&'a Picture> {
        self.data().content.graphics.as_ref().map(|graphics| &graphics.picture)
    }

    /// The target of the `<a>` or `<link>` in its text that lies at a position of the panel, in UI pixels.
    pub fn link_at(self, position: [f32; 2]) -> Option<&'a str> {
        let shaped = self.data().content.text.as_ref()?.shaped.as_ref()?;
        let content = self.ui.box_geometry(&self.ui.layout.layout_box(self.node), Vec2::ZERO).content_rect();
        let point = Vec2::from(self.to_local(position)) * self.ui.scale() - content.min;
        let frame = text_frame(content, self.ui.style.computed(self.node.index()), self.ui.scale());
        shaped.link_at(&frame, point.into()).map(|link| &*link.target)
    }

    /// An attribute as its document has it, also one that no control knows.
    pub fn attribute(self, name: &str) -> Option<&'a str> {
        let (document, position) = self.data().source.as_ref()?;
        let attributes = &document.nodes[*position as usize].attributes;
        attributes
            .iter()
            .find(|(key, _)| document.text(*key) == name)
            .map(|(_, value)| document.text(*value).as_str())
    }

    /// The element that it is a child of, inner parts of controls included.
    pub fn parent(self) -> Option<Self> {
        self.data().parent.map(|parent| self.ui.element(parent))
    }

    /// Itself, then its ancestors.
    pub fn with_ancestors(self) -> impl Iterator<Item = Self> {
        self.ui.tree.path_up(self.node).map(|node| self.ui.element(node))
    }

    /// Its parent, that one's parent, and so on.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        self.with_ancestors().skip(1)
    }

    /// Its children in order, inner parts included.
    pub fn children(self) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator {
        self.data().children.iter().map(|child| self.ui.element(*child))
    }

    /// The element that receives the children added to it: itself, or one of its inner parts.
    pub fn content_container(self) -> Self {
        self.ui.element(self.ui.tree.content_container(self.node))
    }

    /// The value of every property, transitions and values set from code included.
    pub fn style(self) -> &'a ComputedValues {
        self.ui.style.computed(self.node.index())
    }

    /// The values that code has set.
    pub fn inline_style(self) -> Option<&'a InlineStyle> {
        self.ui.style.inline_style(self.node.index())
    }

    /// The first value of a custom property, such as `--speed`, that a rule declares on this very element.
    pub fn custom_property(self, name: &str) -> Option<Token> {
        self.ui.style.custom_property(self.node.index(), name)?.into_iter().next()
    }

    /// The names of the sheets attached to it, in order.
    pub fn sheets(self) -> impl Iterator<Item = &'a str> {
        self.ui.style.sheets(self.node.index())
    }

    /// Its border box relative to its parent's, before transforms.
    pub fn layout(self) -> Rect {
        self.ui.to_ui_pixels(self.ui.layout.layout_box(self.node).rect)
    }

    /// The box inside its border and padding, relative to its own top left corner.
    pub fn content_rect(self) -> Rect {
        let content = self.ui.box_geometry(&self.ui.layout.layout_box(self.node), Vec2::ZERO).content_rect();
        Rect::from_physical(content.min, content.size(), self.ui.scale())
    }

    /// The upright rectangle around its border box in the panel, after transforms: Unity's `worldBound`.
    pub fn rect(self) -> Rect {
        self.bound_in_panel(Vec2::ZERO, self.ui.layout.layout_box(self.node).rect.size().into())
    }

    /// The upright rectangle in the panel around one that is relative to the element's top left corner.
    pub fn to_panel(self, rect: Rect) -> Rect {
        let scale = self.ui.scale();
        self.bound_in_panel(Vec2::new(rect.x, rect.y) * scale, Vec2::new(rect.width, rect.height) * scale)
    }

    fn bound_in_panel(self, corner: Vec2, size: Vec2) -> Rect {
        let own = uitk_render::Rect::at(corner, size);
        let world = own.transformed(self.ui.world_transform(self.node));
        Rect::from_physical(world.min, world.size(), self.ui.scale())
    }

    /// A position of the panel, relative to the element's top left corner and with transforms undone. It is
    /// not finite while a scale of zero flattens the element.
    pub fn to_local(self, position: [f32; 2]) -> [f32; 2] {
        let scale = self.ui.scale();
        (self.ui.world_transform(self.node).inverse().transform_point2(Vec2::from(position) * scale) / scale)
            .into()
    }
}

impl fmt::Display for Element<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.type_name())?;
        if !self.name().is_empty() {
            write!(f, "#{}", self.name())?;
        }
        self.classes().try_for_each(|class| write!(f, ".{class}"))
    }
}

impl fmt::Debug for Element<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
