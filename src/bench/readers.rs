//! Sums a count and that many integers, with the reader that the first argument names.

use ojkit::Int;
use proconio::input;

fn main() {
    match std::env::args().nth(1).as_deref() {
        Some("proconio") => proconio_default(),
        Some("split") => read_and_split(),
        Some("input") => through_input(),
        Some("marker") => through_marker(),
        Some("methods") => through_methods(),
        _ => panic!("expected proconio, split, input, marker or methods"),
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
    ojkit::run(|input, out| {
        input! { from &mut *input, count: usize }
        let next = |_| {
            input! { from &mut *input, value: i64 }
            value
        };
        out.int((0..count).map(next).sum::<i64>()).newline();
    });
}

fn through_marker() {
    ojkit::run(|input, out| {
        input! { from &mut *input, count: usize }
        let next = |_| {
            input! { from &mut *input, value: Int<i64> }
            value
        };
        out.int((0..count).map(next).sum::<i64>()).newline();
    });
}

fn through_methods() {
    ojkit::run(|input, out| {
        let count: usize = input.int();
        out.int((0..count).map(|_| input.int::<i64>()).sum::<i64>()).newline();
    });
}
