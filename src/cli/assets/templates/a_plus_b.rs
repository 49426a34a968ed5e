// A + B: the sum of two integers.

use ojkit::prelude::{input, print, println};

fn main() {
    ojkit::main(solve);
}

fn solve() {
    input! { a: i64, b: i64 }
    println!("{}", a + b);
}
