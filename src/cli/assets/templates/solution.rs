#[allow(unused_imports)]
use ojkit::prelude::{Bytes, Chars, Usize1, debug, input, print, print_line, println};

fn main() {
    ojkit::main(solve);
}

fn solve() {
    input! { n: usize }
    println!("{}", n);
}
