//! Sums a count and that many integers, with the reader that the first argument names.

use proconio::input;

fn main() {
    match std::env::args().nth(1).as_deref() {
        Some("proconio") => proconio_default(),
        Some("split") => read_and_split(),
        Some("input") => through_input(),
        Some("methods") => through_methods(),
        _ => panic!("expected proconio, split, input or methods"),
    }
}

fn proconio_default() {
    input! { count: usize }
    let next = |_| {
        input! { value: i64 }
        value
    };
    println!("{}", (0..count).map(next).sum::<i64>());
}

fn read_and_split() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut values = text.split_ascii_whitespace().map(|word| word.parse::<i64>().unwrap());
    let count = values.next().unwrap() as usize;
    println!("{}", values.take(count).sum::<i64>());
}

fn through_input() {
    ojkit::main(|| {
        ojkit::prelude::input! { count: usize }
        let next = |_| {
            ojkit::prelude::input! { value: i64 }
            value
        };
        println!("{}", (0..count).map(next).sum::<i64>());
    });
}

fn through_methods() {
    ojkit::run(|input, out| {
        let count: usize = input.int();
        out.int((0..count).map(|_| input.int::<i64>()).sum::<i64>()).newline();
    });
}
