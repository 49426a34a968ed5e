// Names by falling score, ties in their first order, then the median score.
use ojkit::prelude::{input, println};

fn main() {
    ojkit::main(solve);
}

fn solve() {
    input! { n: usize, mut rows: [(String, i64); n] }
    let mut scores: Vec<i64> = rows.iter().map(|row| row.1).collect();
    rows.sort_by_key(|row| std::cmp::Reverse(row.1));
    scores.sort_unstable();
    let names: Vec<&str> = rows.iter().map(|row| row.0.as_str()).collect();
    println!("{}\n{}", names.join(" "), scores[n / 2]);
}
