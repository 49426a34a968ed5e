use ojkit::prelude::{input, print, println};

fn main() {
    ojkit::main(solve);
}

fn solve() {
    input! { n: usize }
    let mut next = vec![vec![]; n];
    for v in 1..n {
        next[v - 1].push(v);
    }
    let mut size = vec![1u64; n];
    search(0, &next, &mut size);
    println!("{}", size[0]);
}

fn search(v: usize, next: &[Vec<usize>], size: &mut [u64]) {
    for &child in &next[v] {
        search(child, next, size);
        size[v] += size[child];
    }
}
