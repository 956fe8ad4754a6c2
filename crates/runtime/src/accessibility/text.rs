//! The text of an input. Screen readers read it, and follow its caret, through a text run inside the node.

use accesskit::{Node, NodeId, Role, TextPosition, TextSelection};

use super::describe::is_text_input;
use crate::ElementId;

/// No element's slot has this bit.
const RUN_BIT: u64 = 1 << 31;

pub(super) fn run_id(element: ElementId) -> NodeId {
    NodeId(element.to_bits() | RUN_BIT)
}

/// The run for a node, if that is a text input with a value.
pub(super) fn run_of(node: &Node) -> Option<Node> {
    let text = node.value().filter(|_| is_text_input(node.role()))?;
    let mut run = Node::new(Role::TextRun);
    run.set_value(text);
    run.set_character_lengths(text.chars().map(|character| character.len_utf8() as u8).collect::<Vec<_>>());
    Some(run)
}

/// For the [`describe`](crate::Control::describe) of a text input whose value has been set: says between
/// which bytes of that the selection lies.
pub fn set_text_selection(node: &mut Node, element: ElementId, anchor: usize, caret: usize) {
    let [anchor, focus] = [anchor, caret].map(|byte| {
        let before = node.value().unwrap_or_default().char_indices().take_while(|(start, _)| *start < byte);
        TextPosition { node: run_id(element), character_index: before.count() }
    });
    node.set_text_selection(TextSelection { anchor, focus });
}
