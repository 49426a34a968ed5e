//! One behaviour of the entry points for each argument.

use ojkit::prelude::{at_end, input, print, print_line, println, read_line, read_vec};
use std::hint::black_box;
use std::process::exit;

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
