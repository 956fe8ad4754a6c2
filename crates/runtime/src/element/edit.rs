//! Changing an element's identity, style and state.

use std::fmt;

use uitk_asset::{Change, Declaration, InlineStyle};
use uitk_layout::NodeId;
use uitk_style::States;

use crate::tree::Flags;
use crate::{Element, ElementId, PointerId, Result, Ui};

/// An element, to change. Each change marks what it makes stale, and one that changes nothing redraws nothing.
pub struct ElementMut<'a> {
    pub(crate) ui: &'a mut Ui,
    pub(crate) node: NodeId,
}

impl<'a> ElementMut<'a> {
    pub(crate) fn new(ui: &'a mut Ui, node: NodeId) -> Self {
        ui.touch(node);
        Self { ui, node }
    }

    /// Its handle.
    pub fn id(&self) -> ElementId {
        self.ui.tree.id(self.node)
    }

    /// The same element, to read.
    pub fn as_ref(&self) -> Element<'_> {
        self.ui.element(self.node)
    }

    /// Sets the name that `#name` selects.
    pub fn set_name(&mut self, name: &str) -> &mut Self {
        self.ui.style.set_name(self.node.index(), (!name.is_empty()).then(|| name.into()));
        self
    }

    /// Adds a class, unless it has it.
    pub fn add_class(&mut self, class: &str) -> &mut Self {
        self.set_class(class, true)
    }

    /// Removes a class, if it has it.
    pub fn remove_class(&mut self, class: &str) -> &mut Self {
        self.set_class(class, false)
    }

    /// Adds a class that it lacks, or removes one that it has.
    pub fn toggle_class(&mut self, class: &str) -> &mut Self {
        self.set_class(class, !self.as_ref().has_class(class))
    }

    /// Adds or removes a class.
    pub fn set_class(&mut self, class: &str, is_present: bool) -> &mut Self {
        if self.as_ref().has_class(class) != is_present {
            let class = self.ui.recent_classes.name(class);
            self.ui.style.set_class(self.node.index(), class, is_present);
        }
        self
    }

    /// The values that win over every sheet, with a typed setter for each property.
    ///
    /// ```
    /// # use uitk::{Bundle, Color, Length, Panel};
    /// # let mut panel = Panel::<()>::new(Bundle::default());
    /// # let bar = panel.create("VisualElement");
    /// panel.edit(bar)?.style().width(Length::Percent(60.0)).height(6).background_color(Color::WHITE);
    /// # Ok::<(), uitk::Error>(())
    /// ```
    pub fn style(&mut self) -> &mut InlineStyle {
        self.ui.style.inline_style_mut(self.node.index())
    }

    /// Adds imported declarations, as if they stood at the end of its `style` attribute.
    pub fn add_declarations(&mut self, declarations: &[Declaration]) -> &mut Self {
        self.ui.style.append_declarations(self.node.index(), declarations);
        self
    }

    /// Attaches a sheet of the bundle, after those that it has.
    pub fn add_sheet(&mut self, name: &str) -> Result<&mut Self> {
        self.ui.add_sheet(self.node, &name.into(), false)?;
        Ok(self)
    }

    /// Detaches a sheet, if it has it.
    pub fn remove_sheet(&mut self, name: &str) -> &mut Self {
        self.ui.style.remove_sheet(self.node.index(), name);
        self
    }

    /// Enables or disables it. A disabled element and its descendants are `:disabled`, and take no clicks.
    pub fn set_enabled(&mut self, is_enabled: bool) -> &mut Self {
        if self.set_flag(Flags::DISABLED, !is_enabled) {
            self.ui.inherit_from_ancestors(self.node);
        }
        self
    }

    /// Sets whether a pointer can hit the element itself. Its children are not affected.
    pub fn set_pickable(&mut self, is_pickable: bool) -> &mut Self {
        self.ui.has_moved |= self.set_flag(Flags::IGNORES_PICKING, !is_pickable);
        self
    }

    /// With `false`, its `overflow` still acts on layout but clips nothing, as in a ScrollView's content.
    pub fn set_clips(&mut self, clips: bool) -> &mut Self {
        if self.set_flag(Flags::NEVER_CLIPS, !clips) && self.as_ref().is_attached() {
            self.ui.invalidate(self.node, Change::CLIP | Change::PICK);
        }
        self
    }

    /// Sets `:active`, as a control does while it is pressed.
    pub fn set_active(&mut self, is_active: bool) -> &mut Self {
        self.ui.style.set_states(self.node.index(), States::ACTIVE, is_active);
        self
    }

    /// Sets `:hover`, as a menu does on the item that keys have chosen. Pointers no longer change it.
    pub fn set_hovered(&mut self, is_hovered: bool) -> &mut Self {
        self.set_flag(Flags::OWNS_HOVER, true);
        self.ui.style.set_states(self.node.index(), States::HOVER, is_hovered);
        self
    }

    /// Sets `:checked`, as a control does while it is on.
    pub fn set_checked(&mut self, is_checked: bool) -> &mut Self {
        self.ui.style.set_states(self.node.index(), States::CHECKED, is_checked);
        self
    }

    /// Asks for the events that an element without handlers is otherwise spared, for its control or its owner:
    /// [`GeometryChanged`](crate::event::GeometryChanged), [`CustomStyleResolved`](crate::event::CustomStyleResolved),
    /// and those of attaching and detaching. [`ChildrenChanged`](crate::event::ChildrenChanged) is sent only after this.
    pub fn watch(&mut self) -> &mut Self {
        self.set_flag(Flags::WATCHED, true);
        self
    }

    /// Takes all of a pointer's events, until it is released or the element leaves the panel.
    pub fn capture_pointer(&mut self, pointer: PointerId) -> &mut Self {
        if self.as_ref().is_attached() {
            self.ui.set_pointer_capture(pointer, Some(self.id()));
        }
        self
    }

    /// Ends its capture of a pointer, if it has that.
    pub fn release_pointer(&mut self, pointer: PointerId) -> &mut Self {
        if self.ui.pointer_capture(pointer) == Some(self.id()) {
            self.ui.set_pointer_capture(pointer, None);
        }
        self
    }

    /// Returns whether that was a change.
    fn set_flag(&mut self, flag: Flags, is_set: bool) -> bool {
        let flags = &mut self.ui.tree[self.node].flags;
        let was_set = flags.contains(flag);
        flags.set(flag, is_set);
        was_set != is_set
    }
}

impl fmt::Debug for ElementMut<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(&self.as_ref(), f)
    }
}
