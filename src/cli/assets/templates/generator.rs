// Makes one valid input. Take all randomness from `g`, and draw a length before the things that
// it counts: then `ojkit stress` can shrink a failing input by itself.
// `g` also has chance, choose, string, grid, permutation, tree, graph and connected_graph.
// `ojkit stress --slow` takes each size up to the end of its range.

use ojkit::generate::{join, Gen};

fn main() {
    ojkit::generate::run(generate);
}

fn generate(g: &mut Gen) -> String {
    let n = g.size(1..=100);
    let values = g.vec(n, |g| g.range(1..=1_000_000_000));
    format!("{}\n{}\n", n, join(values, " "))
}
