//! All that a panel holds, apart from the game's handlers.

mod assets;
mod documents;
mod media;
mod viewport;

use std::fmt;
use std::time::Duration;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use uitk_asset::{Bundle, Change, Name, PanelSettings, Theme};
use uitk_layout::{LayoutPass, LayoutProcessor, NodeId};
use uitk_render::RenderData;
use uitk_style::{Restyled, StylePass};
use uitk_text::TextEngine;

use crate::binding::Bindings;
use crate::control::Registry;
use crate::editing::Editing;
use crate::element::recent_classes::RecentClasses;
use crate::error::Problems;
use crate::event::queue::Events;
use crate::focus::{FocusMarks, Scopes};
use crate::frame::{Settling, Stopwatch, Totals};
use crate::input::{Pointers, Press};
use crate::localization::Localization;
use crate::reload::Reload;
use crate::repaint::Repaint;
use crate::schedule::Timers;
use crate::tooltip::Tooltip;
use crate::tree::{Building, ROOT, Tree, Walk};
use crate::{Counters, Element, ElementId, ElementMut, Modifiers, Problem, Query, Result};

/// A panel's elements, assets and settings. A [`Panel`](crate::Panel) and a handler's context dereference to it.
///
/// Edits take effect at the panel's next update or input.
pub struct Ui {
    /// The assets of all its bundles.
    pub(crate) bundle: Bundle,
    pub(crate) reload: Reload,
    #[cfg(feature = "hot-reload")]
    pub(crate) following: crate::hot_reload::Following,
    /// The assets that every panel has.
    built_in: Bundle,
    /// The names of the images that have changed since the elements that show them were last told.
    pub(crate) changed_images: FxHashSet<String>,
    pub(crate) settings: PanelSettings,
    viewport: viewport::Viewport,
    /// The sheet at the root.
    pub(crate) theme: Option<Name>,
    pub(crate) registry: Registry,

    pub(crate) tree: Tree,
    pub(crate) building: Building,
    pub(crate) style: StylePass,
    pub(crate) recent_classes: RecentClasses,
    pub(crate) layout: LayoutPass,
    pub(crate) settling: Settling,
    pub(crate) text: TextEngine,
    pub(crate) repaint: Repaint,

    pub(crate) events: Events,
    pub(crate) pointers: Pointers,
    /// Of any pointer, since each touch of a double tap is a new one.
    pub(crate) last_press: Option<Press>,
    pub(crate) modifiers: Modifiers,
    pub(crate) focused: Option<ElementId>,
    /// The elements that are `:focus`.
    pub(crate) focus_holders: SmallVec<[ElementId; 4]>,
    pub(crate) focus_marks: FocusMarks,
    pub(crate) scopes: Scopes,
    /// What had focus when a character key went down, if that was the last input.
    pub(crate) focus_at_key: Option<Option<ElementId>>,
    pub(crate) tooltip: Tooltip,
    #[cfg(feature = "accessibility")]
    pub(crate) accessibility: Option<crate::accessibility::Mirror>,
    pub(crate) timers: Timers,
    pub(crate) bindings: Bindings,
    pub(crate) localization: Localization,
    pub(crate) editing: Editing,
    /// The sum of the times that updates were given.
    pub(crate) now: Duration,
    /// Whether the size or the scale has changed since the last layout.
    pub(crate) is_resized: bool,
    pub(crate) laid_out_scale: f32,
    /// Whether another element may have come under a still pointer.
    pub(crate) has_moved: bool,
    /// The style pass's output. It is kept for its capacity.
    pub(crate) restyled: Vec<Restyled>,

    pub(crate) counters: Counters,
    pub(crate) totals: Totals,
    pub(crate) stopwatch: Stopwatch,
    /// Grows whenever an element is touched, so that an inspector knows when to look again.
    #[cfg(feature = "inspector")]
    pub(crate) edits: u64,
    pub(crate) problems: Problems,
}

impl Ui {
    pub(crate) fn new(bundle: Bundle) -> Self {
        let mut ui = Self {
            text: TextEngine::new(&bundle),
            reload: Reload::new(bundle.clone()),
            #[cfg(feature = "hot-reload")]
            following: Default::default(),
            bundle,
            built_in: assets::built_in(),
            changed_images: FxHashSet::default(),
            settings: PanelSettings::default(),
            viewport: viewport::Viewport::default(),
            theme: None,
            registry: Registry::default(),
            tree: Tree::default(),
            building: Building::default(),
            style: StylePass::default(),
            recent_classes: RecentClasses::default(),
            layout: LayoutPass::default(),
            settling: Settling::default(),
            repaint: Repaint::default(),
            events: Events::default(),
            pointers: Pointers::default(),
            last_press: None,
            modifiers: Modifiers::empty(),
            focused: None,
            focus_holders: SmallVec::new(),
            focus_marks: FocusMarks::default(),
            scopes: Scopes::default(),
            focus_at_key: None,
            tooltip: Tooltip::default(),
            #[cfg(feature = "accessibility")]
            accessibility: None,
            timers: Timers::default(),
            bindings: Bindings::default(),
            localization: Localization::default(),
            editing: Editing::default(),
            now: Duration::ZERO,
            is_resized: true,
            laid_out_scale: 1.0,
            has_moved: false,
            restyled: Vec::new(),
            counters: Counters::default(),
            totals: Totals::default(),
            stopwatch: Stopwatch::default(),
            #[cfg(feature = "inspector")]
            edits: 0,
            problems: Problems::default(),
        };
        ui.repaint.data.set_bundle(ui.bundle.clone());
        ui.repaint.data.set_built_in_images(ui.built_in.clone());
        let root = ui.create("PanelRootElement").node;
        ElementMut::new(&mut ui, root).set_name("unity-panel-container").set_pickable(false);
        ui.inherit_from_ancestors(root);
        ui.style.attach(root.index());
        ui.set_theme(Theme::BuiltIn).expect("the built-in theme is always there");
        ui
    }

    /// The element that holds the theme and the documents.
    pub fn root(&self) -> ElementId {
        self.tree.id(ROOT)
    }

    /// An element, to read.
    pub fn get(&self, element: ElementId) -> Result<Element<'_>> {
        Ok(self.element(self.tree.resolve(element)?))
    }

    /// An element, to change.
    pub fn edit(&mut self, element: ElementId) -> Result<ElementMut<'_>> {
        let node = self.tree.resolve(element)?;
        Ok(ElementMut::new(self, node))
    }

    /// The first element in the panel with this name.
    pub fn find(&self, name: &str) -> Result<ElementId> {
        self.element(ROOT).find(name)
    }

    /// The elements in the panel that fit a query, in hierarchy order.
    pub fn query<'a>(&'a self, query: Query<'a>) -> impl Iterator<Item = ElementId> {
        self.element(ROOT).query(query)
    }

    /// Destroys an element with its descendants and their handlers. Their handles become stale.
    pub fn remove(&mut self, element: ElementId) -> Result {
        self.remove_node(self.tree.resolve(element)?)
    }

    /// How many elements exist, in the panel or not.
    pub fn element_count(&self) -> usize {
        self.tree.len()
    }

    /// Replaces the layout processor, or with `None` goes back to taffy.
    pub fn set_layout_processor(&mut self, processor: Option<Box<dyn LayoutProcessor>>) {
        match processor {
            Some(processor) => self.layout.set_processor(processor),
            None => self.layout.clear_processor(),
        }
    }

    /// What to draw, as of the last update.
    pub fn render_data(&self) -> &RenderData {
        &self.repaint.data
    }

    /// What the panel has had to work around, each once and a thousand at most. They also go to `tracing` as
    /// warnings.
    pub fn problems(&self) -> &[Problem] {
        &self.problems.list
    }

    /// Takes the problems. One that happens again is then reported again.
    pub fn take_problems(&mut self) -> Vec<Problem> {
        std::mem::take(&mut self.problems.list)
    }

    pub(crate) fn element(&self, node: NodeId) -> Element<'_> {
        Element::new(self, node)
    }

    /// Says that assistive technology or an inspector may have to be told of an element again.
    #[inline]
    pub(crate) fn touch(&mut self, _node: NodeId) {
        #[cfg(feature = "inspector")]
        {
            self.edits += 1;
        }
        #[cfg(feature = "accessibility")]
        if let Some(mirror) = &mut self.accessibility {
            mirror.touch(_node);
        }
    }

    /// For a change that any element may depend on. Those outside the panel catch up when they return.
    pub(crate) fn invalidate_all(&mut self, change: Change) {
        let mut walk = Walk::from(ROOT);
        while let Some(node) = walk.next(&self.tree) {
            self.invalidate(node, change);
        }
    }
}

impl fmt::Debug for Ui {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Ui")
            .field("size", &self.size())
            .field("scale", &self.scale())
            .field("element_count", &self.element_count())
            .finish_non_exhaustive()
    }
}
