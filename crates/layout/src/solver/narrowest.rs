//! `min-content`: the least width that breaks no word and squeezes no box. Only grids ask for it.

use super::Solver;
use super::cache::{Kind, Known, Question};
use crate::geometry::X;
use crate::{Constraint, NodeId};

impl Solver<'_, '_> {
    /// The narrowest width, within the minimum and maximum, of a node whose sizing is resolved.
    pub fn narrowest(&mut self, node: NodeId) -> f32 {
        let parent_size = self.sizing(node).parent_size_inside();
        let question =
            Question { kind: Kind::Narrowest, limit: Known::NOTHING, across: Known::NOTHING, parent_size };
        self.ask(node, &question).size
    }

    #[inline(never)]
    pub fn work_out_narrowest(&mut self, node: NodeId) -> f32 {
        let content = if self.has_tracks(node) {
            self.narrowest_grid(node)
        } else if self.context.children(node).is_empty() {
            self.context.narrowest_width(node)
        } else {
            self.narrowest_items(node)
        };
        let sizing = self.sizing(node);
        sizing.clamp(X, content + sizing.inset.total()[X])
    }

    fn narrowest_items(&mut self, node: NodeId) -> f32 {
        let mut container = self.container(node, [Constraint::Unbounded; 2]);
        self.collect_all(node, &mut container);
        let is_one_row = container.main == X && !container.wraps();
        let mut total = if is_one_row { container.gaps(X, container.items.len()) } else { 0.0 };
        for index in container.items.clone() {
            let child = self.items[index].node;
            let sizing = self.sizing(child);
            let (margins, is_rigid) = (sizing.margin.total()[X], container.main == X && sizing.shrink == 0.0);
            let basis = sizing.basis[X].get().filter(|_| is_rigid).map(|basis| sizing.clamp(X, basis));
            let width = margins + basis.or(sizing.declared_width()).unwrap_or_else(|| self.narrowest(child));
            total = if is_one_row { total + width } else { total.max(width) };
        }
        self.close(&container);
        total.max(0.0)
    }
}
