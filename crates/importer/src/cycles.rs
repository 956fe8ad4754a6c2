//! Finding cycles among names.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;
use rustc_hash::FxHashMap;
use uitk_asset::Name;

/// Which edges of a graph lie on a cycle.
pub(crate) struct Cycles<'a> {
    /// Names that can reach each other share a number.
    groups: FxHashMap<&'a Name, usize>,
}

impl<'a> Cycles<'a> {
    pub fn of(edges: impl Iterator<Item = (&'a Name, &'a Name)>) -> Self {
        let mut graph = DiGraph::<&Name, ()>::new();
        let mut nodes = FxHashMap::default();
        for (from, to) in edges {
            let [from, to] =
                [from, to].map(|name| *nodes.entry(name).or_insert_with(|| graph.add_node(name)));
            graph.add_edge(from, to, ());
        }
        // Unlike Tarjan's, this search does not recurse.
        let groups = kosaraju_scc(&graph).into_iter().enumerate();
        let groups = groups.flat_map(|(group, nodes)| nodes.into_iter().map(move |node| (node, group)));
        Self { groups: groups.map(|(node, group)| (graph[node], group)).collect() }
    }

    /// Whether this edge of the graph leads back to its start.
    pub fn has(&self, from: &Name, to: &Name) -> bool {
        self.groups.get(from) == self.groups.get(to)
    }
}
