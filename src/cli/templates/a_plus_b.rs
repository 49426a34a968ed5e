// A + B: the sum of two integers.

use ojkit::{Reader, Writer};
use proconio::input;

fn main() {
    ojkit::run(solve);
}

fn solve(input: &mut Reader, out: &mut Writer) {
    input! { from &mut *input, a: i64, b: i64 }
    out.int(a + b).newline();
}
