// The slow solution that is plainly right. `ojkit stress` takes what it prints as the answer.

use ojkit::prelude::{input, print, println};

fn main() {
    ojkit::main(solve);
}

fn solve() {
    input! { n: usize }
    println!("{}", n);
}
