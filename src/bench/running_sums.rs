//! Reads a count and that many integers, and prints each running sum on a line, in the way that
//! the first argument names.

use std::io::{self, BufWriter, Write};

fn main() {
    match std::env::args().nth(1).as_deref() {
        Some("methods") => ojkit::run(with_methods),
        Some("print_line") => ojkit::main(with_print_line),
        Some("template") => ojkit::main(template::solve),
        Some("proconio") => with_proconio(),
        Some("split") => with_std(),
        _ => panic!("expected methods, print_line, template, proconio or split"),
    }
}

fn with_methods(input: &mut ojkit::Reader, out: &mut ojkit::Writer) {
    let count: usize = input.int();
    let mut sum = 0;
    for _ in 0..count {
        sum += input.int::<i64>();
        out.int(sum).newline();
    }
}

fn with_print_line() {
    use ojkit::prelude::{input, print_line};

    input! { count: usize }
    let mut sum = 0;
    for _ in 0..count {
        input! { value: i64 }
        sum += value;
        print_line(sum);
    }
}

mod template {
    use ojkit::prelude::{input, print, println};

    pub fn solve() {
        input! { count: usize }
        let mut sum = 0;
        for _ in 0..count {
            input! { value: i64 }
            sum += value;
            println!("{sum}");
        }
    }
}

#[proconio::fastout]
fn with_proconio() {
    proconio::input! { count: usize }
    let mut sum = 0;
    for _ in 0..count {
        proconio::input! { value: i64 }
        sum += value;
        println!("{sum}");
    }
}

fn with_std() {
    let text = io::read_to_string(io::stdin()).unwrap();
    let mut values = text.split_ascii_whitespace().map(|word| word.parse::<i64>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    let count = values.next().unwrap() as usize;
    let mut sum = 0;
    for value in values.take(count) {
        sum += value;
        writeln!(out, "{sum}").unwrap();
    }
}
