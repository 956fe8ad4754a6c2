//! The tabs below the tree.

use uitk_style::States;

use super::box_model::BoxModel;
use super::details;
use super::lines::{Line, Lines};
use super::timeline::Timeline;
use crate::controls::ScrollView;
use crate::{Element, ElementId, Result, Ui};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Page {
    Styles,
    Layout,
    Computed,
    Variables,
    Frames,
}

/// Each name is that of the page's tab, and the class that the pages have while it shows.
const PAGES: [(Page, &str); 5] = [
    (Page::Styles, "styles"),
    (Page::Layout, "layout"),
    (Page::Computed, "computed"),
    (Page::Variables, "variables"),
    (Page::Frames, "frames"),
];

pub(super) struct Pages {
    pub current: Page,
    pub timeline: Timeline,
    /// In lower case.
    pub filter: String,
    lines: Lines,
    box_model: BoxModel,
    /// The button that forces each state.
    switches: Vec<(ElementId, States)>,
    /// The elements on which a state has been forced.
    forced: Vec<ElementId>,
    shown: Option<(Page, ElementId)>,
}

impl Pages {
    pub fn new(own: &mut Ui) -> Result<Self> {
        let mut switches = Vec::new();
        for (flag, state) in States::all().iter_names() {
            let name = details::pseudo_class(flag);
            let mut holder = own.edit(own.find("states")?)?;
            let mut switch = holder.add_new("Button")?;
            switch.set_name(&format!("force{name}")).add_class("state").set_tooltip(&format!("Force {name}"));
            switches.push((switch.set_plain_text(name).id(), state));
        }
        Ok(Self {
            current: Page::Styles,
            timeline: Timeline::default(),
            filter: String::new(),
            lines: Lines::new(own.find("lines")?),
            box_model: BoxModel::new(own)?,
            switches,
            forced: Vec::new(),
            shown: None,
        })
    }

    /// Answers a click on a tab or on a state.
    pub fn click(&mut self, button: Element, ui: &mut Ui, selected: Option<ElementId>) {
        if let Some((page, _)) = PAGES.iter().find(|(_, name)| *name == button.name()) {
            self.current = *page;
        }
        let state = self.switches.iter().find(|(switch, _)| *switch == button.id());
        if let Some(((_, state), element)) = state.zip(selected) {
            let slot = element.node.index();
            ui.style.force_states(slot, ui.style.identity(slot).forced_states ^ *state);
            self.forced.push(element);
        }
    }

    pub fn release_states(&self, ui: &mut Ui) {
        for element in &self.forced {
            if let Ok(node) = ui.tree.resolve(*element) {
                ui.style.force_states(node.index(), States::empty());
            }
        }
    }

    pub fn show(&mut self, own: &mut Ui, element: Element) -> Result {
        let shown = (self.current, element.id());
        if self.shown.replace(shown) != Some(shown) {
            for (page, name) in PAGES {
                own.edit(own.find(name)?)?.set_checked(page == self.current);
                own.edit(own.find("pages")?)?.set_class(name, page == self.current);
            }
            own.with_control(own.find("page")?, |view: &mut ScrollView, own| view.set_offset(own, [0.0; 2]))?;
        }
        let forced = element.ui.style.identity(element.node.index()).forced_states;
        for (switch, state) in &self.switches {
            own.edit(*switch)?.set_checked(forced.contains(*state));
        }

        let mut lines = match self.current {
            Page::Styles => details::styles(element, &self.filter),
            Page::Computed => details::computed(element, &self.filter),
            Page::Variables => details::variables(element, &self.filter),
            Page::Layout => {
                self.box_model.show(own, element)?;
                details::facts(element)
            }
            Page::Frames => {
                self.timeline.draw(own, own.find("chart")?)?;
                self.timeline.lines(element.ui)
            }
        };
        if lines.is_empty() {
            lines.push(Line::new("empty", "Nothing matches", ""));
        }
        self.lines.show(own, lines)
    }
}
