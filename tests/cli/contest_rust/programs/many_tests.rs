use ojkit::prelude::{input, print, println};

fn main() {
    ojkit::main(solve);
}

fn solve() {
    input! { t: usize }
    for _ in 0..t {
        one_test();
    }
}

fn one_test() {
    input! { n: usize, mut a: [i64; n] }
    a.sort();
    for (i, x) in a.iter().enumerate() {
        print!("{}{}", if i > 0 { " " } else { "" }, x);
    }
    println!();
}
