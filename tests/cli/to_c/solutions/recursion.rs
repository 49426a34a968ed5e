// The sum of the subtree sizes in a path of n nodes, by a search that goes n calls deep.
use ojkit::prelude::{input, println};
use std::hint::black_box;

fn main() {
    ojkit::main(solve);
}

fn size(node: usize, children: &[Vec<usize>], total: &mut u64) -> u64 {
    // An array whose address is taken lives on Rust's own stack.
    let mut sizes = [1, 0];
    for &child in &children[node] {
        black_box(&mut sizes)[1] += size(child, children, total);
    }
    *total += sizes[0] + sizes[1];
    sizes[0] + sizes[1]
}

fn solve() {
    input! { n: usize }
    let children: Vec<Vec<usize>> = (1..=n).map(|next| (next..n).take(1).collect()).collect();
    let mut total = 0;
    size(0, &children, &mut total);
    println!("{}", total);
    std::process::exit(0);
}
