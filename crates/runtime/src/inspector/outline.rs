//! The tree of elements, and its search.
//!
//! The rows are a flat list of what is not inside a closed element, so a closed branch costs nothing, and only
//! the rows in view become elements.

use std::fmt::Write;

use rustc_hash::FxHashSet;

use super::markup::{self, FAINT};
use crate::controls::CollectionView;
use crate::event::{ItemChosen, NavigationMove, PointerDown, SelectionChanged};
use crate::{Direction, Element, ElementId, Modifiers, Panel, PointerId, Result, Ui};

const INDENT: f32 = 12.0;
/// Past this depth the selection's ancestors lose their indent, so that its own text stays in view.
const MAX_INDENTS: usize = 14;
/// About how many rows are open at first.
const FIRST_ROWS: usize = 32;

pub(super) struct Outline {
    pub list: ElementId,
    count: ElementId,
    /// Each element with its depth.
    rows: Vec<(ElementId, usize)>,
    open: FxHashSet<ElementId>,
    /// The selected element, then its ancestors, one of which takes over if it goes.
    pub path: Vec<ElementId>,
    /// In lower case. While there are any, the rows are the elements that have them all.
    terms: Vec<String>,
    pub is_stale: bool,
    must_scroll: bool,
}

impl Outline {
    pub fn new(own: &mut Panel, ui: &Ui) -> Result<Self> {
        let list = own.find("tree")?;
        // The view must not answer these as a list does.
        own.on_trickle(list, |(), cx, event: &NavigationMove| {
            if matches!(event.direction, Direction::Left | Direction::Right) {
                cx.stop_propagation();
            }
            Ok(())
        });
        own.on_trickle(list, |(), cx, _: &PointerDown| {
            if cx.get(cx.target())?.name() == "twisty" {
                cx.stop_propagation();
            }
            Ok(())
        });

        let root = ui.get(ui.root())?;
        let (mut open, mut shown, mut next) = (FxHashSet::from_iter([root.id()]), vec![root], 0);
        while let Some(element) = shown.get(next).copied() {
            next += 1;
            if shown.len() + element.children().len() <= FIRST_ROWS && element.is_displayed() {
                open.insert(element.id());
                shown.extend(element.children());
            }
        }
        let (rows, path, terms) = Default::default();
        let count = own.find("match-count")?;
        let mut outline = Self { list, count, rows, open, path, terms, is_stale: true, must_scroll: false };
        outline.select(root.children().next().unwrap_or(root));
        Ok(outline)
    }

    pub fn select(&mut self, element: Element) {
        self.path = element.with_ancestors().map(Element::id).collect();
        (self.is_stale, self.must_scroll) = (true, true);
        if self.terms.is_empty() {
            self.open.extend(&self.path[1..]);
        }
    }

    pub fn search(&mut self, ui: &Ui, query: &str) {
        self.terms = query.split_whitespace().map(str::to_lowercase).collect();
        self.is_stale = true;
        if let Some(selected) = self.selected(ui).filter(|_| self.terms.is_empty()) {
            self.select(selected);
        }
    }

    pub fn selected<'a>(&self, ui: &'a Ui) -> Option<Element<'a>> {
        self.path.iter().filter_map(|id| ui.get(*id).ok()).find(|element| element.is_attached())
    }

    pub fn element_in_row<'a>(&self, ui: &'a Ui, index: usize) -> Option<Element<'a>> {
        ui.get(self.rows.get(index)?.0).ok()
    }

    /// The element whose row is under the mouse.
    pub fn hovered<'a>(&self, own: &Ui, ui: &'a Ui) -> Option<Element<'a>> {
        self.element_of_part(own, ui, own.pick(own.pointer_position(PointerId::Mouse)?)?)
    }

    fn element_of_part<'a>(&self, own: &Ui, ui: &'a Ui, part: ElementId) -> Option<Element<'a>> {
        self.element_in_row(ui, own.control::<CollectionView>(self.list).ok()?.item_of(own, part)?)
    }

    /// Answers what the user did in the tree.
    pub fn react(&mut self, own: &mut Ui, ui: &Ui, presses: &[(ElementId, PointerDown)]) -> Result {
        for (_, SelectionChanged { index }) in own.drain() {
            self.is_stale = true;
            index.and_then(|index| self.element_in_row(ui, index)).inspect(|element| self.select(*element));
        }
        for (_, ItemChosen { index }) in own.drain() {
            self.element_in_row(ui, index).inspect(|element| self.toggle(*element, Modifiers::empty()));
        }
        for (part, press) in presses {
            if own.get(*part).is_ok_and(|part| part.name() == "twisty") {
                self.element_of_part(own, ui, *part)
                    .inspect(|element| self.toggle(*element, press.modifiers));
            }
        }
        for (target, NavigationMove { direction, modifiers }) in own.drain() {
            let is_in_tree = own.tree.common_ancestor(target, self.list) == Some(self.list);
            let Some(selected) = self.selected(ui).filter(|_| is_in_tree) else { continue };
            let is_open = self.open.contains(&selected.id()) && selected.children().len() > 0;
            match (direction, is_open) {
                (Direction::Left, true) | (Direction::Right, false) => self.toggle(selected, modifiers),
                (Direction::Left, false) => _ = selected.parent().inspect(|parent| self.select(*parent)),
                (Direction::Right, true) => {
                    _ = selected.children().next().inspect(|child| self.select(*child))
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// With Alt, its descendants follow.
    fn toggle(&mut self, element: Element, modifiers: Modifiers) {
        let was_open = self.open.contains(&element.id());
        let reach = if modifiers.contains(Modifiers::ALT) { usize::MAX } else { 1 };
        for branch in element.subtree().take(reach).filter(|element| element.children().len() > 0) {
            _ = if was_open { self.open.remove(&branch.id()) } else { self.open.insert(branch.id()) };
        }
        self.is_stale = true;
    }

    /// Lists the rows anew.
    pub fn refresh(&mut self, own: &mut Ui, ui: &Ui) -> Result {
        let root = ui.get(ui.root())?;
        self.path = self.selected(ui).unwrap_or(root).with_ancestors().map(Element::id).collect();
        self.open.retain(|element| ui.get(*element).is_ok());
        self.rows.clear();
        if self.terms.is_empty() {
            let mut waiting = vec![(root, 0)];
            while let Some((element, depth)) = waiting.pop() {
                self.rows.push((element.id(), depth));
                if element.children().len() > 0 && self.open.contains(&element.id()) {
                    waiting.extend(element.children().rev().map(|child| (child, depth + 1)));
                }
            }
        } else {
            let mut text = String::new();
            let found = root.subtree().filter(|element| has_all(*element, &self.terms, &mut text));
            self.rows.extend(found.map(|element| (element.id(), 0)));
        }
        let found = if self.terms.is_empty() { String::new() } else { format!("{} found", self.rows.len()) };
        own.edit(self.count)?.set_plain_text(found);

        let position = self.rows.iter().position(|(element, _)| *element == self.path[0]);
        let must_scroll = std::mem::take(&mut self.must_scroll);
        self.is_stale = false;
        own.with_control(self.list, |view: &mut CollectionView, own| {
            if view.item_count() != self.rows.len() {
                view.set_item_count(own, self.rows.len())?;
            }
            if !view.selection().eq(position) {
                view.set_selection(own, position)?;
            }
            position.filter(|_| must_scroll).map_or(Ok(()), |position| view.scroll_to_item(own, position))
        })
    }

    /// Fills the rows that are in view.
    pub fn fill_rows(&self, own: &mut Ui, ui: &Ui) -> Result {
        let outdent = self.path.len().saturating_sub(MAX_INDENTS);
        for (row, index) in own.control::<CollectionView>(self.list)?.bound_rows().collect::<Vec<_>>() {
            let Some(element) = self.element_in_row(ui, index) else { continue };
            let [twisty, title] = ["twisty", "title"].map(|name| own.get(row)?.find(name));
            let is_branch = self.terms.is_empty() && element.children().len() > 0;
            let mut twisty = own.edit(twisty?)?;
            twisty.set_class("leaf", !is_branch).set_checked(self.open.contains(&element.id()));
            twisty.style().margin_left(self.rows[index].1.saturating_sub(outdent) as f32 * INDENT);

            let text = element.text().filter(|text| !text.is_empty());
            let text = text.map(|text| format!("  {}", markup::colored(FAINT, text))).unwrap_or_default();
            own.edit(title?)?.set_text(markup::title(element) + &text);
            let is_forced = !ui.style.identity(element.node.index()).forced_states.is_empty();
            own.edit(row)?.set_class("undisplayed", !element.is_displayed()).set_class("forced", is_forced);
        }
        Ok(())
    }
}

/// Whether each term is in the element's selector or its text. `buffer` saves an allocation for each element.
fn has_all(element: Element, terms: &[String], buffer: &mut String) -> bool {
    buffer.clear();
    _ = write!(buffer, "{element} {}", element.text().unwrap_or_default());
    if buffer.is_ascii() {
        buffer.make_ascii_lowercase();
    } else {
        *buffer = buffer.to_lowercase();
    }
    terms.iter().all(|term| buffer.contains(term))
}
