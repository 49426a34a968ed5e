// The shortest distances from node 1.
use ojkit::prelude::{input, println};
use proconio::marker::Usize1;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

fn main() {
    ojkit::main(solve);
}

fn solve() {
    input! { n: usize, m: usize, edges: [(Usize1, Usize1, u64); m] }
    let mut next = vec![Vec::new(); n];
    for (a, b, length) in edges {
        next[a].push((b, length));
        next[b].push((a, length));
    }
    let mut best = vec![None; n];
    let mut waiting = BinaryHeap::from([Reverse((0, 0))]);
    while let Some(Reverse((distance, node))) = waiting.pop() {
        if best[node].is_none() {
            best[node] = Some(distance);
            waiting.extend(next[node].iter().map(|&(to, more)| Reverse((distance + more, to))));
        }
    }
    for distance in best {
        println!("{}", distance.map_or(-1, |distance| distance as i64));
    }
}
