//! The tree that a graph's first edges make: each joins a new node to an earlier one.

use super::super::expr::Span;
use super::super::{Graph, Id, Property};
use super::taken::Taken;
use super::{Drawer, Drawn, Stop};
use ojkit::generate::Gen;

#[derive(Clone, Default)]
pub struct Edges {
    /// In the order of joining.
    nodes: Vec<i128>,
    named: Taken,
    /// Of the edge that is being drawn.
    second_end: Option<i128>,
}

impl Drawer<'_> {
    /// `None` if `id` is no end of an edge, or if the tree is whole.
    pub(super) fn end_of_tree_edge(&mut self, g: &mut Gen, id: Id) -> Drawn<Option<i128>> {
        let description = self.description;
        let spanned = description.variables[id].series.iter().find_map(|&at| {
            let Property::Graph(graph) = &description.series[at].property else { return None };
            // A long path or a star is a hard case for any graph.
            let is_wanted = graph.is_connected || self.picker.shapes_trees();
            is_wanted.then_some((at, graph))
        });
        let Some((at, graph)) = spanned else { return Ok(None) };
        let ends = &description.series[at].members;
        if id == ends[1] {
            return Ok(self.edges[at].second_end.take());
        }
        self.edges[at].second_end = None;
        let Some([parent, child]) = self.next_edge(g, at, graph, id) else { return Ok(None) };
        let line = description.variables[id].line;
        let is_flipped = self.picker.flips(g, (line, id));
        let mut orders = [(parent, child), (child, parent)];
        orders.rotate_left(usize::from(is_flipped));
        for (first, second) in orders {
            if self.fits(id, first) && self.fits(ends[1], second) {
                self.edges[at].second_end = Some(second);
                return Ok(Some(first));
            }
        }
        Err(Stop::DeadEnd(line))
    }

    fn next_edge(&mut self, g: &mut Gen, at: usize, graph: &Graph, id: Id) -> Option<[i128; 2]> {
        let (first, count) = (self.values.get(&graph.first_node)?, self.values.get(&graph.nodes)?);
        let turn = self.values.turn_of(self.description, id).0;
        if turn as i128 >= count.saturating_sub(1) {
            return None;
        }
        let site = (self.description.variables[id].line, id);
        let (all, edges) = (Span { low: first, high: first + (count - 1) }, &mut self.edges[at]);
        // A turn that is drawn again keeps its new node.
        while edges.nodes.len() < turn + 2 {
            let wanted = self.picker.node(g, site, all);
            let mut free =
                [false, true].into_iter().flat_map(|it| edges.named.first_free(0, wanted, it));
            let node = free.find(|node| all.contains(*node))?;
            edges.named.insert(0, node);
            edges.nodes.push(node);
        }
        Some([edges.nodes[self.picker.parent(g, site, turn)], edges.nodes[turn + 1]])
    }
}
