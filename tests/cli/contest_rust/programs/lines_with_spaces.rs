use ojkit::prelude::{input, print, println, read_line};

fn main() {
    ojkit::main(solve);
}

fn solve() {
    input! { n: usize }
    for case in 1..=n {
        let line = read_line();
        let words: Vec<_> = line.split_whitespace().rev().collect();
        println!("Case #{case}: {}", words.join(" "));
    }
}
