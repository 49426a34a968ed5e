use proconio::input;
#[allow(unused_imports)]
use proconio::marker::{Bytes, Chars, Usize1};

fn main() {
    input! { n: usize }
    println!("{}", n);
}
