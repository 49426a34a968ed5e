use ojkit::prelude::{input, is_stdin_empty, print, println};

fn main() {
    ojkit::main(solve);
}

fn solve() {
    while !is_stdin_empty() {
        input! { a: i128, b: i128 }
        println!("{}", (a - b).abs());
    }
}
