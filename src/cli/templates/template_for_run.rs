use ojkit::{Reader, Writer};
use proconio::input;

fn main() {
    ojkit::run(solve);
}

fn solve(input: &mut Reader, out: &mut Writer) {
    input! { from &mut *input, n: usize }
    out.int(n).newline();
}
