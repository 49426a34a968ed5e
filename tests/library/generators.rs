use ojkit::generate::Gen;
use std::collections::BTreeSet;

fn assert_simple_and_connected(nodes: usize, edges: &[(usize, usize)]) {
    let pairs: BTreeSet<_> = edges.iter().map(|&(a, b)| (a.min(b), a.max(b))).collect();
    assert_eq!(pairs.len(), edges.len());
    assert!(pairs.iter().all(|&(a, b)| a < b && b < nodes));
    let mut part: Vec<usize> = (0..nodes).collect();
    for &(a, b) in edges {
        let (from, to) = (part[a], part[b]);
        part.iter_mut().filter(|p| **p == from).for_each(|p| *p = to);
    }
    assert!(part.iter().all(|&p| p == part[0]));
}

#[test]
fn trees_and_graphs_keep_their_promises() {
    for seed in 0..300 {
        let mut g = Gen::new(seed);
        let nodes = g.size(1..=25);
        let pairs = nodes * (nodes - 1) / 2;
        let tree = g.tree(nodes);
        assert_eq!(tree.len(), nodes - 1);
        assert_simple_and_connected(nodes, &tree);
        let count = g.range(nodes - 1..=pairs);
        let graph = g.connected_graph(nodes, count);
        assert_eq!(graph.len(), count);
        assert_simple_and_connected(nodes, &graph);
        assert_simple_and_connected(nodes, &g.graph(nodes, pairs));
    }
}

#[test]
fn every_value_and_every_order_comes_up() {
    let mut g = Gen::new(1);
    for (low, high) in [(-3, 4), (-9, -5), (5, 9), (0, 0)] {
        let seen: BTreeSet<i8> = (0..500).map(|_| g.range(low..=high)).collect();
        assert_eq!(seen, (low..=high).collect());
    }
    let orders: BTreeSet<_> = (0..1000).map(|_| g.permutation(4)).collect();
    assert_eq!(orders.len(), 24);
}
