//! Doing what assistive technology asks for, by the same events that a user's own input causes.

use accesskit::{Action, ActionData, ActionRequest, Node, ScrollUnit};

use super::built_in::DISCLOSURE_CLASS;
use super::describe::is_text_input;
use crate::controls::ScrollView;
use crate::event::dispatch::Dispatcher;
use crate::event::{NavigationMove, NavigationSubmit, ReplaceText, Route, Wheel};
use crate::input::{LINE_HEIGHT, LINES_PER_NOTCH};
use crate::{
    Data, Direction, ElementId, Event, Input, MAX_LAYOUT_PASSES, Modifiers, PointerButton, PointerId, Query,
    Result,
};

/// The finger that clicks for assistive technology.
const FINGER: PointerId = PointerId::Touch(u64::MAX);

/// Assistive technology asks something of the target. Unless this is stopped, the panel then does the usual:
/// it focuses, submits or taps, scrolls, replaces a text, or sets a number and reports the change.
#[derive(Clone, Debug, PartialEq)]
pub struct ActionRequested {
    /// What to do.
    pub action: Action,
    /// With what.
    pub data: Option<ActionData>,
}

impl Event for ActionRequested {
    const ROUTE: Route = Route::SKIPS_DISABLED.union(Route::POLLED);
}

impl Dispatcher<'_> {
    /// Returns whether anything was done.
    pub(crate) fn perform(&mut self, request: ActionRequest) -> bool {
        let ui = &*self.ui;
        let told = ui.accessibility.as_ref().and_then(|mirror| mirror.nodes.get(&request.target_node));
        let Some((element, id)) = told.and_then(|(element, _)| Some((*element, ui.tree.attached(*element)?)))
        else {
            return false;
        };
        if !ui.trap_allows(id) || !ui.is_shown(id) || !ui.element(id).is_enabled() {
            return false;
        }
        let node = ui.describe_node(id);
        let ActionRequest { action, data, .. } = request;
        if self.dispatch(element, ActionRequested { action, data: data.clone() }) {
            return true;
        }
        let is_done = node.supports_action(action) || action == Action::Blur;
        let is_done = is_done && self.do_the_usual(element, &node, action, data).unwrap_or(false);
        self.flush();
        is_done
    }

    fn do_the_usual(
        &mut self,
        element: ElementId,
        node: &Node,
        action: Action,
        data: Option<ActionData>,
    ) -> Result<bool> {
        Ok(match (action, data) {
            (Action::Focus, _) => self.give_focus(element)?,
            (Action::Blur, _) => {
                let has_focus = self.ui.focus_holders.contains(&element);
                has_focus.then(|| self.ui.blur()).is_some()
            }
            (Action::Click, _) => self.click(element)?,
            (Action::Expand | Action::Collapse, _) => {
                let toggle = self.ui.get(element)?.query(Query::Class(DISCLOSURE_CLASS)).next();
                self.click(toggle.unwrap_or(element))?
            }
            (Action::ScrollIntoView, _) => self.reveal(element).is_ok(),
            (Action::ScrollUp | Action::ScrollDown | Action::ScrollLeft | Action::ScrollRight, unit) => {
                let (rect, axis) = (
                    self.ui.get(element)?.layout(),
                    usize::from(matches!(action, Action::ScrollUp | Action::ScrollDown)),
                );
                let is_item = unit == Some(ActionData::ScrollUnit(ScrollUnit::Item));
                let lines =
                    if is_item { LINES_PER_NOTCH } else { [rect.width, rect.height][axis] / LINE_HEIGHT };
                let mut delta = [0.0; 2];
                delta[axis] =
                    if matches!(action, Action::ScrollUp | Action::ScrollLeft) { -lines } else { lines };
                self.dispatch(element, Wheel { delta, modifiers: Modifiers::empty() })
            }
            (Action::SetValue, Some(ActionData::Value(text))) if is_text_input(node.role()) => {
                self.replace_text(element, text.into())?
            }
            (Action::SetValue, Some(ActionData::NumericValue(number))) if is_text_input(node.role()) => {
                self.replace_text(element, number.to_string())?
            }
            (Action::SetValue, Some(ActionData::NumericValue(number))) => self.set_number(element, number)?,
            (Action::SetValue, Some(ActionData::Value(text))) => {
                self.set_number(element, text.trim().parse().unwrap_or(f64::NAN))?
            }
            (Action::Increment | Action::Decrement, _) => {
                let (sign, direction) = if action == Action::Increment {
                    (1.0, Direction::Right)
                } else {
                    (-1.0, Direction::Left)
                };
                match node.numeric_value().zip(node.numeric_value_step()) {
                    Some((value, step)) => self.set_number(element, value + sign * step)?,
                    None => {
                        self.give_focus(element)?
                            && self.dispatch_to_focus(NavigationMove {
                                direction,
                                modifiers: Modifiers::empty(),
                            })
                    }
                }
            }
            _ => false,
        })
    }

    /// Returns whether the element, or a part of it, has focus afterwards.
    fn give_focus(&mut self, element: ElementId) -> Result<bool> {
        let node = self.ui.tree.resolve(element)?;
        if self.ui.can_take_focus(node) {
            self.ui.focus(element)?;
            self.flush();
        }
        Ok(self.ui.focused().is_some_and(|focused| self.ui.tree.holds(node, focused.node)))
    }

    /// Rows, tabs and menu items take no focus, and are tapped instead.
    fn click(&mut self, element: ElementId) -> Result<bool> {
        if self.give_focus(element)?
            && self.ui.focus_holders.contains(&element)
            && self.dispatch_to_focus(NavigationSubmit)
        {
            return Ok(true);
        }
        self.reveal(element)?;
        let middle = self.ui.get(element)?.rect().center();
        if !self.ui.pick(middle).is_some_and(|hit| self.ui.tree.holds(element.node, hit.node)) {
            return Ok(false);
        }
        let position = middle.map(|coordinate| coordinate * self.ui.scale());
        for input in [Input::PointerDown, Input::PointerUp] {
            self.pointer_input(&input(FINGER, position, PointerButton::Primary));
        }
        Ok(true)
    }

    fn reveal(&mut self, element: ElementId) -> Result {
        let ancestors: Vec<_> =
            self.ui.tree.path_up(self.ui.tree.resolve(element)?).map(|node| self.ui.tree.id(node)).collect();
        for ancestor in ancestors.into_iter().skip(1) {
            if self.ui.control::<ScrollView>(ancestor).is_ok() {
                self.ui.with_control(ancestor, |view: &mut ScrollView, ui| view.scroll_to(ui, element))?;
                self.flush();
                self.settle(&mut { MAX_LAYOUT_PASSES });
            }
        }
        Ok(())
    }

    /// Focus then goes back to where it was, which makes a delayed field commit.
    fn replace_text(&mut self, field: ElementId, text: String) -> Result<bool> {
        let before = self.ui.focused();
        let is_done = self.give_focus(field)? && self.dispatch_to_focus(ReplaceText { text });
        match before.and_then(|before| self.ui.tree.attached(before)) {
            Some(before) => self.ui.set_focus(Some(before)),
            None => self.ui.blur(),
        }
        Ok(is_done)
    }

    fn set_number(&mut self, element: ElementId, number: f64) -> Result<bool> {
        if !number.is_finite() {
            return Ok(false);
        }
        if self.ui.value::<Data>(element)?.is_f64() {
            let old: f32 = self.ui.value(element)?;
            self.ui.set_value(element, number)?;
            self.ui.notify_change(element, old, self.ui.value(element)?);
        } else {
            let old: i32 = self.ui.value(element)?;
            self.ui.set_value(element, number.round() as i32)?;
            self.ui.notify_change(element, old, self.ui.value(element)?);
        }
        Ok(true)
    }
}
