//! The programs that `.ci/windows` judges; the first argument picks one. Each ends by itself within
//! 30 s and touches at most 96 MiB.

use std::hint::black_box;
use std::io::{self, Write};
use std::process::{Command, exit};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

const MIB: usize = 1 << 20;
const LONG: Duration = Duration::from_secs(30);

fn main() {
    let arguments: Vec<String> = env::args().collect();
    let mut lines = io::stdin().lines().map(Result::unwrap);
    match arguments[1].as_str() {
        "adds" => {
            let line = lines.next().unwrap();
            println!("{}", line.split(' ').map(|word| word.parse::<i64>().unwrap()).sum::<i64>());
        }
        "guesses" => println!("4"),
        "spins" => {
            let start = Instant::now();
            while start.elapsed() < LONG {}
        }
        "hoards" => {
            let _block = black_box(vec![1u8; 96 * MIB]);
            thread::sleep(LONG);
        }
        "floods" => (0..1024).for_each(|_| _ = io::stdout().write_all(&[b'7'; 8192])),
        "panics" => panic!("my own words"),
        // SAFETY: none; the address is never mapped, and the crash is what is wanted.
        "crashes" => unsafe { std::ptr::dangling_mut::<u8>().write_volatile(1) },
        "leaves-a-child" => {
            drop(Command::new(&arguments[0]).arg("lingers").spawn().unwrap());
            println!("3");
        }
        "lingers" => {
            thread::sleep(Duration::from_secs(2));
            fs::write("survivor", "").unwrap();
        }
        "echoes" => lines.for_each(|line| println!("{line}")),
        "echoes-until-2500" => {
            lines.for_each(|line| println!("{}", if line == "2500" { "oops" } else { &line }))
        }
        // An interactor: a message much longer than a pipe, and then many short ones.
        "asks" => {
            let numbers = (1..=3000).map(|number| number.to_string());
            for question in ["x".repeat(MIB)].into_iter().chain(numbers) {
                println!("{question}");
                if lines.next() != Some(question) {
                    exit(1);
                }
            }
        }
        // Checkers of both conventions, for which every even number is right.
        "testlib-checks" => exit(!is_even(&fs::read_to_string(&arguments[3]).unwrap()) as i32),
        "kattis-checks" if is_even(&lines.next().unwrap()) => exit(42),
        "kattis-checks" => {
            fs::write(arguments[4].clone() + "judgemessage.txt", "it is odd").unwrap();
            exit(43);
        }
        _ => exit(9),
    }
}

fn is_even(text: &str) -> bool {
    text.trim().parse::<i64>().is_ok_and(|number| number % 2 == 0)
}
