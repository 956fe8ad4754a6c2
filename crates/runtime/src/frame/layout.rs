//! The layout pass, as the frame runs it.

use glam::Vec2;
use rustc_hash::FxHashSet;
use uitk_asset::{Bundle, GridStyle, LayoutStyle};
use uitk_layout::{Constraint, LayoutTree, NodeId, Unsupported};
use uitk_render::RenderData;
use uitk_style::StylePass;
use uitk_text::TextEngine;

use crate::content::Placing;
use crate::event::GeometryChanged;
use crate::event::dispatch::Dispatcher;
use crate::geometry::text_frame;
use crate::tree::{Flags, ROOT, Tree};
use crate::{Problem, Rect, Ui};

/// How many elements a report of unstable layout names.
const NAMED_UNSTABLE_ELEMENTS: usize = 8;

struct Elements<'a> {
    tree: &'a mut Tree,
    style: &'a StylePass,
    text: &'a mut TextEngine,
    data: &'a RenderData,
    bundle: &'a Bundle,
    scale: f32,
    reference_pixels_per_unit: f32,
}

impl LayoutTree for Elements<'_> {
    fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.tree[node].parent
    }

    fn children(&self, node: NodeId) -> &[NodeId] {
        &self.tree[node].children
    }

    fn style(&self, node: NodeId) -> &LayoutStyle {
        &self.style.computed(node.index()).layout
    }

    fn grid_style(&self, node: NodeId) -> &GridStyle {
        &self.style.computed(node.index()).grid
    }

    fn has_content(&self, node: NodeId) -> bool {
        let content = &self.tree[node].content;
        content.text.is_some()
            || content.graphics.as_ref().is_some_and(|graphics| graphics.picture_source().is_some())
    }

    fn measure(&mut self, node: NodeId, width: Constraint, _: Constraint) -> [f32; 2] {
        let content = &mut self.tree[node].content;
        match (&mut content.text, &content.graphics) {
            (Some(text), _) => {
                text.shaped(self.text, self.style.computed(node.index()), self.scale).measure(width.limit())
            }
            (None, Some(graphics)) => graphics
                .picture_size(self.data, self.bundle, self.reference_pixels_per_unit)
                .map(|side| side * self.scale),
            (None, None) => [0.0; 2],
        }
    }

    fn narrowest_width(&mut self, node: NodeId) -> f32 {
        match &mut self.tree[node].content.text {
            Some(text) => {
                text.shaped(self.text, self.style.computed(node.index()), self.scale).narrowest_width()
            }
            None => self.measure(node, Constraint::Unbounded, Constraint::Unbounded)[0],
        }
    }

    fn baseline(&mut self, node: NodeId, size: [f32; 2]) -> Option<f32> {
        let (text, style) = (self.tree[node].content.text.as_mut()?, self.style.computed(node.index()));
        text.baseline_is_for = Some(Placing::of(style));
        let frame = text_frame(uitk_render::Rect::at(Vec2::ZERO, size.into()), style, self.scale);
        text.shaped(self.text, style, self.scale).first_baseline(&frame)
    }
}

impl Dispatcher<'_> {
    pub(super) fn lay_out(&mut self) {
        let ui = &mut *self.ui;
        let old_scale = ui.laid_out_scale;
        ui.run_layout();
        // Sending them all first lets handlers edit the tree freely.
        if old_scale != ui.scale() {
            ui.tell_unmoved_of_new_scale(old_scale);
        }
        for position in 0..ui.layout.changes().len() {
            let change = ui.layout.changes()[position];
            ui.tell_geometry(change.node, (change.old_rect, change.was_displayed), old_scale);
        }
        self.flush();
    }
}

impl Ui {
    fn tell_geometry(
        &mut self,
        node: NodeId,
        (old, was_displayed): (uitk_layout::Rect, bool),
        old_scale: f32,
    ) {
        if self.tree[node].flags.intersects(Flags::OBSERVED) {
            let now = self.layout.layout_box(node);
            let old = Rect::from_physical(old.position().into(), old.size().into(), old_scale);
            let new = self.to_ui_pixels(now.rect);
            if (new, now.displayed) != (old, was_displayed) {
                self.send(self.tree.id(node), GeometryChanged { old, new });
            }
        }
    }

    /// A box that keeps its physical pixels has another size in UI pixels, though layout lists no change.
    fn tell_unmoved_of_new_scale(&mut self, old_scale: f32) {
        let changed: FxHashSet<_> = self.layout.changes().iter().map(|change| change.node).collect();
        let unmoved: Vec<_> = self.tree.subtree(ROOT).filter(|node| !changed.contains(node)).collect();
        for node in unmoved.into_iter().rev() {
            let same = self.layout.layout_box(node);
            self.tell_geometry(node, (same.rect, same.displayed), old_scale);
        }
    }

    pub(super) fn needs_layout(&self) -> bool {
        self.layout.is_dirty() || self.is_resized
    }

    pub(crate) fn to_ui_pixels(&self, rect: uitk_layout::Rect) -> Rect {
        Rect::from_physical(rect.position().into(), rect.size().into(), self.scale())
    }

    fn run_layout(&mut self) {
        let _span = tracing::info_span!("layout").entered();
        let (size, scale) = (self.size().map(|side| side as f32), self.scale());
        let mut elements = Elements {
            tree: &mut self.tree,
            style: &self.style,
            text: &mut self.text,
            data: &self.repaint.data,
            bundle: &self.bundle,
            scale,
            reference_pixels_per_unit: self.settings.reference_pixels_per_unit,
        };
        self.layout.run(&mut elements, ROOT, size, scale);
        (self.is_resized, self.laid_out_scale) = (false, scale);
        self.has_moved = true;

        let work = self.layout.counters();
        self.counters.layout_passes += 1;
        self.counters.elements_laid_out += work.nodes_laid_out;
        self.counters.measure_calls += work.measure_calls;

        for change in self.layout.changes() {
            let now = self.layout.layout_box(change.node);
            let is_same_box =
                now.rect.size() == change.old_rect.size() && now.displayed == change.was_displayed;
            self.repaint.moved(change.node, !is_same_box || change.insets_changed);
        }
        for position in 0..self.layout.changes().len() {
            let node = self.layout.changes()[position].node;
            self.update_bounds_of(node);
            self.touch(node);
        }
        self.complete_indices();
        self.note_extent_changes();
        for position in 0..self.layout.unsupported().len() {
            let (node, what) = self.layout.unsupported()[position];
            let element = self.element(node).to_string();
            self.problems.report(match what {
                Unsupported::Grid => Problem::NoGrid(element),
                Unsupported::Calc => Problem::NoCalc(element),
            });
        }
    }

    pub(super) fn report_unstable_layout(&mut self) {
        // Those with handlers are the likely cause; the rest merely move with them.
        let mut changed: Vec<_> = self.layout.changes().iter().map(|change| change.node).collect();
        changed.retain(|node| self.tree[*node].flags.contains(Flags::ATTACHED));
        changed.sort_by_key(|node| !self.tree[*node].flags.intersects(Flags::OBSERVED));
        let described =
            changed.iter().take(NAMED_UNSTABLE_ELEMENTS).map(|node| self.element(*node).to_string());
        self.problems.report(Problem::UnstableLayout(described.collect()));
    }
}
