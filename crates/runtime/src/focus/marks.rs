//! `:focus-within` and `:focus-visible`.

use smallvec::SmallVec;
use uitk_layout::NodeId;
use uitk_style::States;

use crate::{ElementId, Input, Modifiers, Ui};

#[derive(Default)]
pub(crate) struct FocusMarks {
    /// The elements that are `:focus-within`, outermost first. By the time that they lose it, they may no
    /// longer be each other's ancestors.
    within: SmallVec<[ElementId; 16]>,
    is_visible: bool,
    /// Whether a pointer was pressed since the last key or gamepad input. Focus that moves then does not show.
    is_pointer_in_use: bool,
}

impl Ui {
    /// Before the input is routed. As in browsers, a key also shows the focus that a click gave.
    pub(crate) fn note_input_device(&mut self, input: &Input) {
        match input {
            Input::PointerDown(..) => self.focus_marks.is_pointer_in_use = true,
            // A shortcut is not navigation.
            Input::KeyDown(_) if self.modifiers.intersects(!Modifiers::SHIFT) => {}
            Input::KeyDown(_) | Input::Navigate(_) | Input::Submit | Input::Cancel => {
                self.focus_marks.is_pointer_in_use = false;
                self.show_focus(true);
            }
            _ => {}
        }
    }

    pub(super) fn mark_new_focus(&mut self, focused: Option<NodeId>) {
        let path = focused.into_iter().flat_map(|node| self.tree.path_up(node));
        let mut new: SmallVec<[_; 16]> = path.map(|node| self.tree.id(node)).collect();
        new.reverse();
        let old = std::mem::take(&mut self.focus_marks.within);
        let shared = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
        for (path, is_within) in [(&old, false), (&new, true)] {
            for node in path[shared..].iter().filter_map(|element| self.tree.resolve(*element).ok()) {
                self.style.set_states(node.index(), States::FOCUS_WITHIN, is_within);
            }
        }
        self.focus_marks.within = new;
        self.show_focus(!self.focus_marks.is_pointer_in_use);
    }

    /// A field starts to take text only once it has heard of its focus.
    pub(crate) fn show_focus_in_text_field(&mut self) {
        if !self.focus_marks.is_visible && self.text_editing().is_some() {
            self.show_focus(true);
        }
    }

    fn show_focus(&mut self, is_visible: bool) {
        self.focus_marks.is_visible = is_visible;
        for node in self.focus_holders.iter().filter_map(|holder| self.tree.resolve(*holder).ok()) {
            self.style.set_states(node.index(), States::FOCUS_VISIBLE, is_visible);
        }
    }
}
