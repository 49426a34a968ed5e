// A + B: the sum of two integers.

#[allow(unused_imports)]
use ojkit::prelude::{Bytes, Chars, Usize1, debug, input, print, print_line, println};

fn main() {
    ojkit::main(solve);
}

fn solve() {
    input! { a: i64, b: i64 }
    println!("{}", a + b);
}
