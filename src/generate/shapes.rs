//! Arrays, strings, grids, trees and graphs.

use super::choices::{Gen, Table};
use std::collections::BTreeSet;

impl Gen {
    /// `len` values. The shrinker can take out any of them, if `len` was drawn too.
    ///
    /// ```
    /// assert_eq!(ojkit::generate::Gen::new(1).vec(4, |g| g.range(0..=9)).len(), 4);
    /// ```
    #[track_caller]
    pub fn vec<T>(&mut self, len: usize, item: impl FnMut(&mut Gen) -> T) -> Vec<T> {
        self.table(len, 1, item)
    }

    /// `height` rows of `width` values. The shrinker can take out any row or column.
    ///
    /// ```
    /// let maze = ojkit::generate::Gen::new(1).grid(2, 3, |g| g.choose(&['.', '#']));
    /// assert_eq!((maze.len(), maze[0].len()), (2, 3));
    /// ```
    #[track_caller]
    pub fn grid<T>(
        &mut self,
        height: usize,
        width: usize,
        cell: impl FnMut(&mut Gen) -> T,
    ) -> Vec<Vec<T>> {
        let mut cells = self.table(height, width, cell).into_iter();
        let rows = (0..height).map(|_| cells.by_ref().take(width).collect());
        rows.collect()
    }

    /// `len` characters of `alphabet`. They shrink toward its first.
    ///
    /// ```
    /// assert_eq!(ojkit::generate::Gen::new(1).string(3, "x"), "xxx");
    /// ```
    #[track_caller]
    pub fn string(&mut self, len: usize, alphabet: &str) -> String {
        let letters: Vec<char> = alphabet.chars().collect();
        self.vec(len, |g| g.choose(&letters)).into_iter().collect()
    }

    /// The numbers `0..len` in some order. It shrinks toward the sorted one.
    ///
    /// ```
    /// let mut order = ojkit::generate::Gen::new(1).permutation(4);
    /// order.sort();
    /// assert_eq!(order, [0, 1, 2, 3]);
    /// ```
    #[track_caller]
    pub fn permutation(&mut self, len: usize) -> Vec<usize> {
        let mut order: Vec<usize> = (0..len).collect();
        let mut at = 0;
        self.vec(len, |g| {
            order.swap(at, at - g.range(0..=at));
            at += 1;
        });
        order
    }

    /// The edges of a tree on the nodes `0..nodes`, from bushy to a single path.
    ///
    /// ```
    /// assert_eq!(ojkit::generate::Gen::new(1).tree(5).len(), 4);
    /// ```
    #[track_caller]
    pub fn tree(&mut self, nodes: usize) -> Vec<(usize, usize)> {
        let reach = self.choose(&[usize::MAX, 3, 1]);
        let mut node = 0usize;
        let parents = self.vec(nodes, |g| {
            let parent = g.range(node.saturating_sub(reach)..=node.saturating_sub(1));
            node += 1;
            parent
        });
        let names = self.permutation(nodes);
        (1..nodes).map(|v| (names[parents[v]], names[v])).collect()
    }

    /// `edges` edges on the nodes `0..nodes`, with no loop and no pair joined twice.
    /// Panics if there are not that many pairs.
    ///
    /// ```
    /// let triangle = ojkit::generate::Gen::new(1).graph(3, 3);
    /// assert!(triangle.len() == 3 && triangle.iter().all(|(a, b)| a != b));
    /// ```
    #[track_caller]
    pub fn graph(&mut self, nodes: usize, edges: usize) -> Vec<(usize, usize)> {
        self.add_edges(Vec::new(), nodes, edges)
    }

    /// Like [`graph`](Self::graph), and connected. Panics on fewer than `nodes - 1` edges.
    ///
    /// ```
    /// assert_eq!(ojkit::generate::Gen::new(1).connected_graph(4, 5).len(), 5);
    /// ```
    #[track_caller]
    pub fn connected_graph(&mut self, nodes: usize, edges: usize) -> Vec<(usize, usize)> {
        assert!(edges + 1 >= nodes, "too few edges to connect the nodes");
        let tree = self.tree(nodes);
        self.add_edges(tree, nodes, edges)
    }

    #[track_caller]
    fn add_edges(
        &mut self,
        mut edges: Vec<(usize, usize)>,
        nodes: usize,
        total: usize,
    ) -> Vec<(usize, usize)> {
        let pairs = nodes as u128 * nodes.saturating_sub(1) as u128 / 2;
        assert!(total as u128 <= pairs, "too many edges for a simple graph");
        let pair = |(a, b): (usize, usize)| (a.min(b), a.max(b));
        let mut taken: BTreeSet<_> = edges.iter().copied().map(pair).collect();
        // Drawing again would never end on a replay of zeros, so a clash takes the first free pair.
        let mut spare = (0..nodes).flat_map(|b| (0..b).map(move |a| (a, b)));
        let more = self.vec(total - edges.len(), |g| {
            let edge = (g.range(0..=nodes - 1), g.range(0..=nodes - 1));
            if edge.0 != edge.1 && taken.insert(pair(edge)) {
                return edge;
            }
            let free = spare.find(|&edge| taken.insert(edge));
            free.expect("the count of pairs was checked")
        });
        edges.extend(more);
        edges
    }

    #[track_caller]
    fn table<T>(
        &mut self,
        height: usize,
        width: usize,
        mut cell: impl FnMut(&mut Gen) -> T,
    ) -> Vec<T> {
        let place = self.place();
        let outer = self.open_table.replace(place);
        let mut edges = vec![self.choices.len()];
        let mut cells = Vec::new();
        for _ in 0..height * width {
            cells.push(cell(self));
            edges.push(self.choices.len());
        }
        self.open_table = outer;
        self.tables.push(Table { width, edges });
        cells
    }
}
