//! One behaviour of the entry points for each argument.

use ojkit::prelude::{at_end, debug, input, print, print_line, println, read_line, read_vec};
use ojkit::prelude::{Bytes, Chars, Isize1, Usize1};
use std::hint::black_box;
use std::process::exit;

type Wide = i128;

macro_rules! every_kind {
    ($($input:tt)*) => {{
        $($input)* {
            n: usize, mut rows: [(i64, i64, Usize1); n], words: [Chars],
            (a, b): (u8, Isize1), wide: Wide, share: f64,
            last: std::num::NonZeroU8, bytes: Bytes,
        }
        rows.reverse();
        println!("{:?}", (rows, words, a, b, wide, share, last, bytes));
    }};
}

fn main() {
    match &*std::env::args().nth(1).unwrap() {
        "main-exit" => ojkit::main(|| echo_then(|| exit(3))),
        "main-panic" => ojkit::main(|| echo_then(|| panic!("bad input: {}", black_box(7)))),
        "main-error" => ojkit::main(|| "x".parse::<u8>().map(drop)),
        "thread-exit" => ojkit::main(|| echo_then(|| drop(std::thread::spawn(|| exit(3)).join()))),
        "no-entry" => echo_then(|| ()),
        "run-exit" => ojkit::run(|input, out| {
            out.int(input.int::<u8>());
            exit(3)
        }),
        "run-panic" => ojkit::run(|input, out| {
            out.int(input.int::<u8>());
            panic!("bad input: {}", black_box(7))
        }),
        "run-println" => ojkit::run(|input, out| {
            out.int(input.int::<u8>());
            print!("b");
            out.text("c");
        }),
        "run-prelude" => ojkit::run(|_, _| echo_then(|| ())),
        "run-dialogue" => ojkit::run(|input, out| {
            out.text("? 1\n");
            out.int(input.int::<u8>() + 1);
        }),
        "std-dialogue" => ojkit::main(|| {
            println!("? 1");
            let reply = std::io::stdin().lines().next().unwrap().unwrap();
            print!("{}", reply.parse::<u8>().unwrap() + 1);
        }),
        "rows" => ojkit::main(|| {
            while !at_end() {
                input! { n: usize }
                print_line(read_vec::<u8>(n));
                print_line(read_line());
            }
        }),
        "kinds" => ojkit::main(|| every_kind!(input!)),
        "proconio-kinds" => every_kind!(proconio::input!),
        "debug" => ojkit::main(|| {
            input! { n: u8 }
            println!("before");
            debug!("now", n, [n; 2]);
            println!("after");
            (0..1_000_000).for_each(|_| debug!(n));
        }),
        "endless" => ojkit::main(|| echo_then(|| (0..10_000_000).for_each(print_line))),
        "deep" => ojkit::main(|| {
            input! { depth: u64, heap_mib: usize }
            let heap = black_box(vec![0u8; heap_mib << 20]);
            println!("{} {}", descend(depth), heap.len() >> 20);
        }),
        other => panic!("there is no behaviour {other}"),
    }
}

fn echo_then(end: fn()) {
    input! { n: u8 }
    print!("{n}");
    end();
}

#[inline(never)]
fn descend(depth: u64) -> u64 {
    if depth == 0 { 0 } else { black_box(descend(depth - 1)) + 1 }
}
